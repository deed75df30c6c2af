pub fn f() -> u64 {
    let limit = 4_000_000;
    let mut is_prime = vec![true; limit + 1];
    let mut primes = Vec::new();
    for n in 2..=limit {
        if is_prime[n] {
            primes.push(n as u64);
            for multiple in (n * n..=limit).step_by(n) {
                is_prime[multiple] = false;
            }
        }
    }
    primes.iter().sum::<u64>() + primes.len() as u64
}
