pub fn length(header: [u8; 4]) -> Option<u16> {
    match header {
        [0x7e, 0, short, _] => Some(short.into()),
        [0x7e, 1, rest @ ..] => Some(u16::from_be_bytes(rest)),
        _ => None,
    }
}
