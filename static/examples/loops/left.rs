fn sum_to(n: u8) -> u32 {
    let mut total = 0;
    let mut next = n as u32;
    while next > 0 {
        total += next;
        next -= 1;
    }
    total
}
