struct Metres(u8);
impl Metres {
    fn get(&self) -> u8 {
        self.0
    }
}
struct Feet(u8);
impl Feet {
    fn get(&self) -> u8 {
        self.0 / 4
    }
}
trait Measure {
    type Unit;
    fn measure(self) -> Self::Unit;
}
impl Measure for u8 {
    type Unit = Feet;
    fn measure(self) -> Feet {
        Feet(self)
    }
}

pub fn yards(x: u8) -> u8 {
    x.measure().get()
}

pub fn metres(x: u8) -> u8 {
    Metres(x).get()
}
