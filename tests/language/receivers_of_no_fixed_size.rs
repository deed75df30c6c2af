fn run(bytes: [u8; 5], word: String) -> (u16, u8) {
    let kind = match word.as_ref() {
        "" => 0,
        "a" => 1,
        _ => const { 1 + 1 },
    };
    let mut old = [kind; 2];
    let taken: &[u8] = &std::mem::replace(&mut old, [0; 2]);
    let kind = taken[0];
    (u16::from_le_bytes(bytes[1..3].try_into().unwrap()), kind)
}
