struct Cursor<'a, 'b> {
    rest: &'a [u8],
    count: &'b mut usize,
}
impl<'a> Iterator for Cursor<'a, '_> {
    type Item = &'a [u8];
    fn next(&mut self) -> Option<Self::Item> {
        let (&length, rest) = self.rest.split_first()?;
        let (piece, rest) = rest.split_at_checked(length as usize % 3)?;
        self.rest = rest;
        *self.count += 1;
        Some(piece)
    }
}
fn run(bytes: &[u8]) -> (Option<&[u8]>, usize) {
    let mut count = 0;
    let longest = Cursor { rest: bytes, count: &mut count }.max_by_key(|piece| piece.len());
    (longest, count)
}
