fn run(mut rest: &[u8], grid: &mut [[u8; 2]; 2], mut own: Vec<u8>) -> (Vec<u8>, usize) {
    let mut total = 0;
    for x in rest {
        rest = &rest[1..];
        total += *x as usize + rest.len();
    }
    for (mut i, row) in grid.iter_mut().enumerate() {
        i += 1;
        for cell in row {
            *cell ^= i as u8;
        }
    }
    for pair in own.iter().copied().enumerate() {
        total += pair.0 * pair.1 as usize;
    }
    'outer: for x in &mut own {
        for &[a, b] in grid.iter() {
            if a > b {
                continue 'outer;
            }
            *x ^= a;
        }
    }
    let mut copy = grid[0];
    for ref mut x in copy {
        *x = x.wrapping_add(copy[1]);
        copy[1] = *x;
    }
    let mut at = 0;
    for x in &grid[at] {
        at = 1;
        own.push(*x ^ copy[at]);
    }
    (own, total)
}
