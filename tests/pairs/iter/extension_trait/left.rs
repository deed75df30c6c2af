pub fn rises(values: [i32; 4]) -> usize {
    let mut count = 0;
    for i in 1..4 {
        count += (values[i] > values[i - 1]) as usize;
    }
    count
}
