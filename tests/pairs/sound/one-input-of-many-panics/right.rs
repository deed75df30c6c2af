pub fn f(a: i16, b: u8) -> u32 {
    let h = mix((a as u32) << 8 | b as u32);
    let root = f64::from(h).sqrt();
    let gap = u64::from(h ^ 0x76533499);
    (root as u64 * gap / gap) as u32
}

fn mix(mut x: u32) -> u32 {
    x = x.wrapping_mul(0x7feb_352d);
    x ^= x >> 15;
    x = x.wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}
