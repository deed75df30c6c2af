pub fn f(spare: bool) -> u32 {
    let (mut i, end) = (0u8, 256 + u32::from(spare));
    while u32::from(i) < end {
        i += 1;
    }
    end
}
