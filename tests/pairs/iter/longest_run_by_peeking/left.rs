pub fn longest_run(items: [u8; 5]) -> usize {
    let mut items = items.iter().peekable();
    let mut best = 0;
    while let Some(first) = items.next() {
        let mut run = 1;
        while items.next_if_eq(&first).is_some() {
            run += 1;
        }
        best = best.max(run);
    }
    best
}
