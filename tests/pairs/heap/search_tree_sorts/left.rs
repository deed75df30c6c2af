pub fn ordered(keys: [u8; 3]) -> Vec<u8> {
    let mut keys = keys.to_vec();
    keys.sort();
    keys
}
