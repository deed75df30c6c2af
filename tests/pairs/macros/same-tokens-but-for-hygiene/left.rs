macro_rules! offset {
    ($e:expr) => {{
        let x = 1;
        x ^ $e
    }};
}

pub fn flip(x: u8) -> u8 {
    offset!(x)
}

pub fn other() {}
