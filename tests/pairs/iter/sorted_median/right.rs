pub fn median(values: [i32; 5]) -> i32 {
    *values
        .iter()
        .filter(|&v| values.iter().filter(|&w| w <= v).count() >= 3)
        .min()
        .unwrap()
}
