pub fn power(base: u8, exponent: u8) -> u8 {
    match exponent {
        0 => 1,
        e if e % 2 == 0 => power(base.wrapping_mul(base), e / 2),
        e => base.wrapping_mul(power(base, e - 1)),
    }
}
