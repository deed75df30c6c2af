pub fn f(a: i8) -> i8 {
    a % (a / 127)
}
