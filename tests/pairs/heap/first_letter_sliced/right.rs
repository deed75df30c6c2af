pub fn capitalise(word: &str) -> String {
    if word.is_empty() {
        return "".into();
    }
    format!("{}{}", word[..1].to_ascii_uppercase(), &word[1..])
}
