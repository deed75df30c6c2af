pub fn purge(values: &mut Vec<i32>) {
    let mut i = 0;
    while i < values.len() {
        if values[i] < 0 {
            values.remove(i);
        }
        i += 1;
    }
}
