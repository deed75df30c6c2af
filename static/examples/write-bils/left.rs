fn distance(x: i32) -> i32 {
    if x < 10 { 10 - x } else { x - 10 }
}
