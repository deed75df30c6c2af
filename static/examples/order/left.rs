fn is_even(n: u8) -> bool {
    if n == 0 { true } else { is_odd(n - 1) }
}

fn is_odd(n: u8) -> bool {
    if n == 0 { false } else { is_even(n - 1) }
}
