macro_rules! first {
    ($($e:expr),+ $(,)?) => { [$($e),+][0] };
}

pub fn pick(a: u8, b: u8) -> u8 {
    first!(a, a / b,)
}
