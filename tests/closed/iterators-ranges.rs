pub fn f() -> u64 {
    let triples = (1..200u64)
        .flat_map(|a| (a..200).map(move |b| (a, b)))
        .filter(|&(a, b)| (b..300).any(|c| a * a + b * b == c * c))
        .count();
    let squares: u64 = (0..16_000_000u64)
        .filter(|n| n % 3 != 0)
        .map(|n| n * n % 1001)
        .sum();
    squares + triples as u64
}
