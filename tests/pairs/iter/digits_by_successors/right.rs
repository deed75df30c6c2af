pub fn digit_sum(n: u16) -> u16 {
    std::iter::successors(Some(n), |&n| (n >= 10).then(|| n / 10))
        .map(|n| n % 10)
        .sum()
}
