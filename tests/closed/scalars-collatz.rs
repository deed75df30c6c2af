fn steps(mut n: u64) -> u32 {
    let mut count = 0;
    while n != 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        count += 1;
    }
    count
}

pub fn f() -> u64 {
    let (mut best, mut longest) = (1, 0);
    for start in 1..600_000 {
        let length = steps(start);
        if length > longest {
            best = start;
            longest = length;
        }
    }
    best * 1000 + longest as u64
}
