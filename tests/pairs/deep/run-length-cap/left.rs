pub fn encode(v: &[u8]) -> Vec<(u8, u8)> {
    let mut runs: Vec<(u8, u8)> = Vec::new();
    for &x in v {
        match runs.last_mut() {
            Some((item, n)) if *item == x && *n < 255 => *n += 1,
            _ => runs.push((x, 1)),
        }
    }
    runs
}
