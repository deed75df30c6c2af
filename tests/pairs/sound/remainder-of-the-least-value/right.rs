pub fn f(a: i8) -> i8 {
    a.wrapping_rem(a / 127)
}
