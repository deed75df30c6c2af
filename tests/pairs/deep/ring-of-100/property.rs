pub fn inputs() -> impl Strategy<Value = Vec<u8>> {
    any::<Vec<u8>>()
}

pub fn call(entries: Vec<u8>) -> String {
    let mut log = Log::new();
    entries.into_iter().for_each(|entry| log.add(entry));
    log.count().to_string()
}
