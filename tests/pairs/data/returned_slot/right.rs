pub fn end([first, second]: &mut [u8; 2], last: bool) -> &mut u8 {
    if last { second } else { first }
}
