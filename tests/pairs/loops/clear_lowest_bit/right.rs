pub fn ones(x: u16) -> u32 {
    x.count_ones()
}
