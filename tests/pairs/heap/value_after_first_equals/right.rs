pub fn value(line: &str) -> Option<&str> {
    line.split('=').nth(1)
}
