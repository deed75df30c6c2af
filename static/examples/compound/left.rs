fn set(mut cells: [u8; 3], i: usize) -> [u8; 3] {
    cells[i] = 9;
    cells
}
