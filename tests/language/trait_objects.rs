trait Counter {
    fn bump(&mut self, by: u8);
    fn read(&self) -> u8;
    fn twice(&mut self) {
        self.bump(1);
        self.bump(1);
    }
}
struct Up(u8);
struct Flags {
    bits: u8,
}
impl Counter for Up {
    fn bump(&mut self, by: u8) {
        self.0 = self.0.wrapping_add(by);
    }
    fn read(&self) -> u8 {
        self.0
    }
}
impl Counter for Flags {
    fn bump(&mut self, by: u8) {
        self.bits ^= by;
    }
    fn read(&self) -> u8 {
        self.bits
    }
    fn twice(&mut self) {}
}
fn run(a: u8, up: bool) -> (u8, u8, u8) {
    let (mut x, mut y) = (Up(a), Flags { bits: a });
    let chosen: &mut dyn Counter = if up { &mut x } else { &mut y };
    chosen.bump(3);
    chosen.twice();
    let mut all = vec![make(up), make(!up)];
    all.iter_mut().for_each(|counter| counter.bump(a));
    (x.read(), y.read(), all.iter().map(|counter| counter.read()).fold(0, |a, b| a ^ b))
}
fn make(up: bool) -> Box<dyn Counter> {
    match up {
        true => Box::new(Up(1)),
        false => Box::new(Flags { bits: 1 }),
    }
}
