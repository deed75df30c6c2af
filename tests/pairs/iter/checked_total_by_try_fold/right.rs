pub fn total(sizes: &[u16; 4]) -> Option<u16> {
    sizes.iter().copied().try_fold(0, u16::checked_add)
}
