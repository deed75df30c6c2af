use std::fmt::Write;
fn f() -> u8 {
    let mut w = W(0);
    write!(w, "a").unwrap();
    w.0
}
struct W(u8);
impl W {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        self.0 += 1;
        Ok(())
    }
}
impl Write for W {
    fn write_str(&mut self, _: &str) -> std::fmt::Result {
        self.0 += 10;
        Ok(())
    }
}
