use std::fmt::Write;
pub fn f(n: u8) -> String {
    let mut w = Quoted(String::new());
    write!(w, "n={}", n).unwrap();
    w.0
}
struct Quoted(String);
impl Write for Quoted {
    fn write_str(&mut self, s: &str) -> std::fmt::Result {
        self.0.push('>');
        self.0.push_str(s);
        Ok(())
    }
}
