pub struct Log {
    entries: Vec<u8>,
}
impl Log {
    pub fn new() -> Log {
        Log {
            entries: Vec::new(),
        }
    }
    pub fn add(&mut self, entry: u8) {
        if self.entries.len() == 100 {
            self.entries.remove(0);
        }
        self.entries.push(entry);
    }
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}
