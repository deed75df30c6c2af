pub fn count_set(flags: [bool; 4]) -> u8 {
    let (mut i, mut count) = (0, 0);
    while i < 4 {
        if !flags[i] {
            continue;
        }
        count += 1;
        i += 1;
    }
    count
}
