fn f() -> u32 {
    let mut n = 0;
    let mut v: Vec<u8> = (0..21).rev().collect();
    v.sort_by_key(|a| {
        n += 1;
        *a
    });
    n
}
