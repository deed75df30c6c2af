enum Option {
    None,
    Some(u8),
}
struct Vec(u8);
fn run(a: u8) -> u8 {
    let max = |a: u8, b: u8| a ^ b;
    match if a > 1 { Option::Some(a) } else { Option::None } {
        Option::Some(n) => Vec(n).len(),
        Option::None => max(a, 4),
    }
}
impl Vec {
    fn len(&self) -> u8 {
        self.0 / 2
    }
}
