pub fn oldest(values: [u8; 3]) -> Option<u8> {
    values.into_iter().find(|v| *v > 9)
}
