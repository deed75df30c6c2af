fn rob(v: &[u32]) -> u64 {
    let mut dp = vec![0u64; v.len() + 2];
    for i in 0..v.len() {
        dp[i + 2] = dp[i + 1].max(dp[i] + v[i] as u64);
    }
    dp[v.len() + 1]
}
