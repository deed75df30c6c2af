pub fn end(pair: &mut [u8; 2], last: bool) -> &mut u8 {
    &mut pair[last as usize]
}
