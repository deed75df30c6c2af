pub fn median(mut values: [i32; 5]) -> i32 {
    values.sort_unstable();
    values[2]
}
