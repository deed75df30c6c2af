pub struct P {
    pub a: u8,
    pub b: u8,
}

pub fn f(p: &mut P) {
    p.a = p.b;
}
