fn is_palindrome(s: &str) -> bool {
    assert!(s.len() <= 4 && s.is_ascii());

    let cleaned: Vec<char> = s
        .chars()
        .filter(|c| c.is_ascii_alphanumeric())
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let reversed: Vec<char> = cleaned.iter().rev().cloned().collect();
    cleaned == reversed
}
