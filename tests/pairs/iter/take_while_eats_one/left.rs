pub fn after_padding(bytes: [u8; 4]) -> Option<u8> {
    bytes.into_iter().skip_while(|b| *b == 0).next()
}
