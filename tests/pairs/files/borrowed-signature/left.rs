fn total(v: &Vec<u32>, name: String) -> usize {
    let mut n = name.len();
    for x in v {
        if *x > 0 {
            n += 1;
        }
    }
    n
}
