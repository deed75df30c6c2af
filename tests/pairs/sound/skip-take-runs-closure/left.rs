pub fn f(x: u8) -> u8 {
    [x].iter().map(|x| 100 / x).skip(1).take(3).sum()
}
