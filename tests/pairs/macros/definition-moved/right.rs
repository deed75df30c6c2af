macro_rules! step {
    () => {
        1
    };
}

macro_rules! step {
    () => {
        2
    };
}

pub fn next(x: u8) -> u8 {
    x.wrapping_add(step!())
}

pub fn other() -> u8 {
    step!()
}
