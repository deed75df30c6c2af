pub fn f(a: i16, b: u8) -> f64 {
    let h = mix((a as u32) << 8 | b as u32);
    let root = f64::from(h).sqrt();
    root - f64::from(0xc391934e_u32).sqrt()
}

fn mix(mut x: u32) -> u32 {
    x = x.wrapping_mul(0x7feb_352d);
    x ^= x >> 15;
    x = x.wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}
