const MODULUS: u64 = 1_000_000_007;

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result * base % MODULUS;
        }
        base = base * base % MODULUS;
        exponent >>= 1;
    }
    result
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn f() -> u64 {
    let mut total = 0u64;
    for n in 1..700_000 {
        let inverse = power(n, MODULUS - 2);
        total = total
            .wrapping_mul(31)
            .wrapping_add(inverse ^ gcd(inverse, n));
    }
    total
}
