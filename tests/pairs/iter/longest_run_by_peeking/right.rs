pub fn longest_run(items: [u8; 5]) -> usize {
    items
        .windows(2)
        .fold((1, 1), |(best, run), w| {
            let run = if w[0] == w[1] { run + 1 } else { 1 };
            (run.max(best), run)
        })
        .0
}
