pub fn gaps(times: &[u32]) -> Vec<u32> {
    times.windows(2).map(|w| w[1].abs_diff(w[0])).collect()
}
