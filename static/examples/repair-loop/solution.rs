fn largest(values: [i32; 3]) -> i32 {
    let mut best = values[0];
    for i in 1..3 {
        if values[i] > best {
            best = values[i];
        }
    }
    best
}
