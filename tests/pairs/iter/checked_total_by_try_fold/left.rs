pub fn total(sizes: &[u16; 4]) -> Option<u16> {
    let mut total: u16 = 0;
    for size in sizes {
        total = total.checked_add(*size)?;
    }
    Some(total)
}
