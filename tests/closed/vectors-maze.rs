use std::collections::VecDeque;

const SIDE: usize = 1200;

pub fn f() -> u64 {
    let mut seed = 7u32;
    let mut walls = Vec::with_capacity(SIDE * SIDE);
    for _ in 0..SIDE * SIDE {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        walls.push(seed >> 24 < 50);
    }
    let mut distance: Vec<Option<u32>> = vec![None; SIDE * SIDE];
    let mut queue = VecDeque::new();
    distance[SIDE * SIDE / 2 + SIDE / 2] = Some(0);
    queue.push_back((SIDE / 2, SIDE / 2));
    while let Some((row, column)) = queue.pop_front() {
        let here = distance[row * SIDE + column].unwrap();
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (r, c) = (row as i32 + down, column as i32 + right);
            if r < 0 || c < 0 || r >= SIDE as i32 || c >= SIDE as i32 {
                continue;
            }
            let cell = r as usize * SIDE + c as usize;
            if !walls[cell] && distance[cell].is_none() {
                distance[cell] = Some(here + 1);
                queue.push_back((r as usize, c as usize));
            }
        }
    }
    distance
        .iter()
        .flatten()
        .map(|&steps| u64::from(steps))
        .sum()
}
