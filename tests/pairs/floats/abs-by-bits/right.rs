fn f(x: f32) -> f32 {
    f32::from_bits(x.to_bits() & 0x7fff_ffff)
}
