use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub fn f() -> u64 {
    let nodes = 320_000;
    let mut edges: Vec<Vec<(usize, u64)>> = vec![Vec::new(); nodes];
    for from in 0..nodes {
        for k in 1..=4 {
            edges[from].push((
                (from * (2 * k + 1) + k * k) % nodes,
                (from * k % 97 + 1) as u64,
            ));
        }
    }
    let mut distance = vec![u64::MAX; nodes];
    let mut heap = BinaryHeap::new();
    distance[0] = 0;
    heap.push(Reverse((0, 0)));
    while let Some(Reverse((so_far, node))) = heap.pop() {
        if so_far > distance[node] {
            continue;
        }
        for &(next, weight) in &edges[node] {
            if so_far + weight < distance[next] {
                distance[next] = so_far + weight;
                heap.push(Reverse((so_far + weight, next)));
            }
        }
    }
    distance.iter().filter(|&&d| d != u64::MAX).sum()
}
