fn run(a: u8) -> (u8, u8, u8) {
    use outer::Mode::{self, *};
    fn local(a: u8) -> u8 {
        a ^ 1
    }
    let mode: Mode = if a > 2 { Fast } else { Slow(a) };
    (
        renamed(a),
        local(crate::local(a)),
        match mode {
            Fast => 0,
            Slow(n) => n,
        },
    )
}
use outer::inner::shift as renamed;
fn local(a: u8) -> u8 {
    a / 2
}
mod outer {
    pub enum Mode {
        Fast,
        Slow(Byte),
    }
    type Byte = u8;
    const STEP: u8 = 1;
    pub(crate) mod inner {
        pub fn shift(a: u8) -> u8 {
            super::super::local(a) >> super::STEP
        }
    }
}
