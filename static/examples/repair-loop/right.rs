fn largest(values: [i32; 3]) -> i32 {
    let mut best = 0;
    for i in 0..3 {
        if values[i] > best {
            best = values[i];
        }
    }
    best
}
