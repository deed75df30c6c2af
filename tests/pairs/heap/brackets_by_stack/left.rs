pub fn balanced(text: [u8; 6]) -> bool {
    let mut open = Vec::new();
    for byte in text {
        match byte {
            b'(' => open.push(byte),
            b')' if open.pop().is_none() => return false,
            _ => {}
        }
    }
    open.is_empty()
}
