fn is_even(n: u8) -> bool {
    n % 2 == 0
}
