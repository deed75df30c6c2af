pub fn count_set(flags: [bool; 4]) -> u8 {
    let mut count = 0;
    for i in 0..4 {
        if !flags[i] {
            continue;
        }
        count += 1;
    }
    count
}
