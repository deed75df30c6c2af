pub fn summary(values: [u8; 4]) -> (u8, bool) {
    (
        values.into_iter().max().unwrap(),
        values.iter().all(|v| v % 2 == 0),
    )
}
