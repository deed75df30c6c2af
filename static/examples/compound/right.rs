fn set(cells: [u8; 3], i: usize) -> [u8; 3] {
    let [a, b, c] = cells;
    match i {
        0 => [9, b, c],
        1 => [a, 9, c],
        2 => [a, b, 9],
        _ => panic!("no such cell"),
    }
}
