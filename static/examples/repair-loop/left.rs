fn largest(values: [i32; 3]) -> i32 {
    let [a, b, c] = values;
    let ab = if a > b { a } else { b };
    if ab > c { ab } else { c }
}
