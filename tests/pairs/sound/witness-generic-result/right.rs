pub fn f<T: Default>() -> (T, u8) {
    (T::default(), { 2 })
}
