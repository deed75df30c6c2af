macro_rules! half { ($($e:tt)+) => { $($e)+ / 2 }; }

pub fn middle(a: u8, b: u8) -> u16 {
    half!(a as u16 + b as u16)
}
