pub fn by_score(rows: &mut [(u8, char)]) {
    rows.sort_by(|a, b| b.0.cmp(&a.0));
}
