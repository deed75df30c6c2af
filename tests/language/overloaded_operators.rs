use std::ops::{AddAssign, Deref, DerefMut, Index, IndexMut, Mul, Neg, Not};
fn run(a: i8, b: usize) -> ([i8; 4], usize, bool) {
    let mut grid = Grid([a, 1, 2, 3]);
    grid[(b % 2, 1)] ^= 5;
    grid += 1;
    grid.reverse();
    let grid = 2 * &-grid;
    (*grid, grid.len(), !grid)
}
struct Grid([i8; 4]);
impl Index<(usize, usize)> for Grid {
    type Output = i8;
    fn index(&self, (r, c): (usize, usize)) -> &i8 {
        &self.0[r * 2 + c]
    }
}
impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (r, c): (usize, usize)) -> &mut i8 {
        &mut self.0[r * 2 + c]
    }
}
impl Deref for Grid {
    type Target = [i8; 4];
    fn deref(&self) -> &[i8; 4] {
        &self.0
    }
}
impl DerefMut for Grid {
    fn deref_mut(&mut self) -> &mut [i8; 4] {
        &mut self.0
    }
}
impl AddAssign<i8> for Grid {
    fn add_assign(&mut self, step: i8) {
        self.0[0] += step;
    }
}
impl Neg for Grid {
    type Output = Grid;
    fn neg(self) -> Grid {
        Grid(self.0.map(|x| -x))
    }
}
impl Not for Grid {
    type Output = bool;
    fn not(self) -> bool {
        self.0[0] == 0
    }
}
impl Mul<&Grid> for i8 {
    type Output = Grid;
    fn mul(self, grid: &Grid) -> Grid {
        Grid(grid.0.map(|x| x * self))
    }
}
