pub fn value(line: &str) -> Option<&str> {
    line.split_once('=').map(|(_, value)| value)
}
