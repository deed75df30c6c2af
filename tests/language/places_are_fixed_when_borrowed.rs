fn run(mut grid: [[u8; 2]; 2], mut i: usize) -> ([[u8; 2]; 2], u8) {
    i %= 2;
    let mut cursor = &mut grid[i];
    i = 1 - i;
    cursor[i] = 9;
    let mut spare = [1, 2];
    let cell = &mut cursor[0];
    cursor = &mut spare;
    cursor[i] ^= *cell;
    *cell = 7;
    let outer = &mut cursor;
    outer[0] ^= 1;
    (grid, spare[0] ^ spare[1])
}
