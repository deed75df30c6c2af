pub fn power(base: u8, exponent: u8) -> u8 {
    let mut result = 1u8;
    for _ in 0..exponent {
        result = result.wrapping_mul(base);
    }
    result
}
