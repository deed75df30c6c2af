pub fn f(n: i32) -> Vec<u8> {
    Vec::with_capacity(n as usize)
}
