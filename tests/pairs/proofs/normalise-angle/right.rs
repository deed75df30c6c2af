fn normalise(degrees: i32) -> i32 {
    degrees.rem_euclid(360)
}
