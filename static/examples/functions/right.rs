fn perimeter(width: i32, height: i32) -> i32 {
    2 * width + 2 * height
}
