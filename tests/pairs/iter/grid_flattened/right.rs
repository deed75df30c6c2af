pub fn alive(grid: &[[bool; 3]; 3]) -> usize {
    grid.iter()
        .flat_map(|row| row.iter())
        .filter(|cell| **cell)
        .count()
        - usize::from(grid[1][1])
}
