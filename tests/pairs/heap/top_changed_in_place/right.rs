pub fn lowered(_items: [u8; 3], new: u8) -> Option<u8> {
    Some(new)
}
