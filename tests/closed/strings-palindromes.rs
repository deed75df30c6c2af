fn is_palindrome(text: &str) -> bool {
    text.chars().eq(text.chars().rev())
}

fn binary(mut n: u32) -> String {
    let mut digits = String::new();
    while n > 0 {
        digits.insert(0, if n % 2 == 1 { '1' } else { '0' });
        n /= 2;
    }
    digits
}

pub fn f() -> u64 {
    let mut total = 0;
    for n in 1..260_000u32 {
        let reversed: String = n.to_string().chars().rev().collect();
        if is_palindrome(&binary(n)) {
            total += reversed.parse::<u64>().unwrap();
        }
    }
    total
}
