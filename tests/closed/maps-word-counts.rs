use std::collections::HashMap;

fn word(mut n: u64) -> String {
    let mut word = String::new();
    for _ in 0..3 {
        word.push((b'a' + (n % 26) as u8) as char);
        n /= 26;
    }
    word
}

pub fn f() -> u64 {
    let words: Vec<String> = (0..350_000u64).map(|n| word(n * n % 15_013)).collect();
    let text = words.join(" ");
    let mut counts: HashMap<&str, u64> = HashMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_insert(0) += 1;
    }
    let score: u64 = words
        .iter()
        .take(5000)
        .map(|word| counts[word.as_str()])
        .sum();
    score * 100_000 + counts.len() as u64
}
