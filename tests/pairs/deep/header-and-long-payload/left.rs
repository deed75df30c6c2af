pub fn payload(p: &[u8]) -> Option<usize> {
    if p.len() < 5 || u32::from_be_bytes([p[0], p[1], p[2], p[3]]) != 0xCAFE_F00D {
        return None;
    }
    let n = p[4] as usize;
    (p.len() == 5 + n).then_some(n)
}
