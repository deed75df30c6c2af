pub fn after_padding(bytes: [u8; 4]) -> Option<u8> {
    let mut rest = bytes.into_iter();
    rest.by_ref().take_while(|b| *b == 0).count();
    rest.next()
}
