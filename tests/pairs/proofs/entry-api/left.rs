use std::collections::HashMap;
fn frequencies(text: &str) -> HashMap<String, usize> {
    let mut m: HashMap<String, usize> = HashMap::new();
    for w in text.split_whitespace() {
        if m.contains_key(w) {
            *m.get_mut(w).unwrap() += 1;
        } else {
            m.insert(w.to_string(), 1);
        }
    }
    m
}
