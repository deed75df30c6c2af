pub fn gaps(times: &[u32]) -> Vec<u32> {
    let mut gaps = Vec::with_capacity(times.len());
    for i in 0..times.len() - 1 {
        gaps.push(times[i].abs_diff(times[i + 1]));
    }
    gaps
}
