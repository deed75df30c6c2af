fn is_palindrome(s: &str) -> bool {
    assert!(s.len() <= 4 && s.is_ascii());

    let it = s
        .bytes()
        .filter(u8::is_ascii_alphanumeric)
        .map(|b| b.to_ascii_lowercase());
    it.clone().eq(it.rev())
}
