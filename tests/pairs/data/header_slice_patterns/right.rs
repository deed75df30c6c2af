pub fn length(header: [u8; 4]) -> Option<u16> {
    if header[0] != 0x7e || header[1] > 1 {
        return None;
    }
    let high = header[2] as u16;
    Some(if header[1] == 0 {
        high
    } else {
        high << 8 | header[3] as u16
    })
}
