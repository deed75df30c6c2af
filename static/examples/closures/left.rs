fn count_large(a: u8, b: u8) -> u8 {
    let mut count = 0;
    let mut see = |n: u8| count += u8::from(n > 99);
    see(a);
    see(b);
    count
}
