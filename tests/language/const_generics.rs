fn run(a: [[i8; 2]; 3]) -> ([[i8; 3]; 2], i8, usize) {
    let mut ring = Ring::<i8, 2>::new();
    for row in a {
        ring.push(row[0]);
    }
    (transpose(a), ring.items[0], Ring::<u8, { 2 + 3 }>::CAPACITY)
}
fn transpose<T: Copy + Default, const R: usize, const C: usize>(grid: [[T; C]; R]) -> [[T; R]; C] {
    let mut out = [[T::default(); R]; C];
    for r in 0..R {
        for c in 0..C {
            out[c][r] = grid[r][c];
        }
    }
    out
}
struct Ring<T, const N: usize> {
    items: [T; N],
    next: usize,
}
impl<T: Copy + Default, const N: usize> Ring<T, N> {
    const CAPACITY: usize = N;
    fn new() -> Self {
        Self { items: [T::default(); N], next: 0 }
    }
    fn push(&mut self, item: T) {
        self.items[self.next % N] = item;
        self.next += 1;
    }
}
