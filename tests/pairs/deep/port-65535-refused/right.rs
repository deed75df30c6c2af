pub fn port(line: &str) -> Option<u32> {
    let (key, value) = line.split_once('=')?;
    if key.trim() != "listen_port" {
        return None;
    }
    let port: u32 = value.trim().parse().ok()?;
    (port < 65535).then_some(port)
}
