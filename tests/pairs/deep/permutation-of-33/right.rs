pub fn cycles(p: &[usize]) -> u32 {
    let (mut seen, mut count) = (0u32, 0);
    for start in 0..p.len() {
        if seen >> start & 1 == 0 {
            count += 1;
            let mut i = start;
            while seen >> i & 1 == 0 {
                seen |= 1 << i;
                i = p[i];
            }
        }
    }
    count
}
