fn f(_x: f32) -> bool {
    false
}
