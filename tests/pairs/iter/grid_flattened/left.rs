pub fn alive(grid: &[[bool; 3]; 3]) -> usize {
    let mut count = 0;
    for y in 0..3 {
        for x in 0..3 {
            if (x, y) != (1, 1) && grid[y][x] {
                count += 1;
            }
        }
    }
    count
}
