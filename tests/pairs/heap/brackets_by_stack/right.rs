pub fn balanced(text: [u8; 6]) -> bool {
    text.iter().try_fold(0u32, |depth, byte| match byte {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    }) == Some(0)
}
