pub fn flip(x: u8) -> u8 {
    ({
        let x = 1;
        x ^ x
    })
}

pub fn other() {}
