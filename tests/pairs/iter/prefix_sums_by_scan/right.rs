pub fn prefix(values: [u32; 4]) -> [u32; 4] {
    let mut sums = values.iter().scan(0, |total, v| {
        *total += v;
        Some(*total)
    });
    std::array::from_fn(|_| sums.next().unwrap())
}
