pub fn by_score(rows: &mut [(u8, char)]) {
    rows.sort_by_key(|row| row.0);
    rows.reverse();
}
