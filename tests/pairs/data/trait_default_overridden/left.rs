pub enum Parcel {
    Letter(u16),
    Crate(u16),
}

pub fn postage(parcel: Parcel) -> u32 {
    match parcel {
        Parcel::Letter(g) => Letter(g).price(),
        Parcel::Crate(g) => Crate(g).price(),
    }
}

trait Priced {
    const RATE: u32;
    fn grams(&self) -> u16;
    fn price(&self) -> u32 {
        Self::RATE * u32::from(self.grams())
    }
}

struct Letter(u16);
struct Crate(u16);

impl Priced for Letter {
    const RATE: u32 = 2;
    fn grams(&self) -> u16 {
        self.0
    }
}

impl Priced for Crate {
    const RATE: u32 = 3;
    fn grams(&self) -> u16 {
        self.0
    }
    fn price(&self) -> u32 {
        (Self::RATE * self.0 as u32).min(90_000)
    }
}
