// The slice is fixed when the loop starts, and each pass has its own item.
fn for_over_slices(mut a: [u8; 3], b: &[u8]) -> (Vec<u8>, [u8; 3]) {
    let mut seen = Vec::new();
    let mut current = b;
    for x in current {
        current = &[];
        seen.push(*x);
    }
    let mut kept = Vec::new();
    for (i, x) in a.iter_mut().enumerate() {
        if i == 1 {
            continue;
        }
        kept.push(x);
    }
    for x in &mut kept {
        **x ^= 1;
    }
    let mut later: Vec<Box<dyn Fn() -> u8>> = Vec::new();
    'outer: for (i, x) in b.iter().copied().enumerate() {
        for &y in &a {
            if x == y {
                continue 'outer;
            }
        }
        later.push(Box::new(move || x ^ i as u8));
    }
    seen.extend(later.iter().map(|f| f()));
    seen.push(current.len() as u8);
    (seen, a)
}
