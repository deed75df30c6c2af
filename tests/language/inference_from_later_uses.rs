fn run(a: u8) -> (u8, i64, Vec<u16>, u32, i32) {
    let mut total = 250;
    let mut wide = Default::default();
    let mut seen = Vec::new();
    let unused = 1 << 30;
    let same = |x| x;
    for step in 0..3 {
        total += step;
        seen.push(step.into());
    }
    wide += i64::from(a);
    total ^= same(a);
    (total, wide, seen, (!0 as u32) >> 1, (unused + (a % 2) as i32 * unused) / 2)
}
