pub fn f(spare: bool) -> u32 {
    256 + u32::from(spare)
}
