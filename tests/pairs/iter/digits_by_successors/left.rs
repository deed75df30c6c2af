pub fn digit_sum(mut n: u16) -> u16 {
    let mut sum = 0;
    while n > 0 {
        sum += n % 10;
        n /= 10;
    }
    sum
}
