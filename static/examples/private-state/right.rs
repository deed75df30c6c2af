pub struct Switch {
    presses: u8,
}

impl Switch {
    pub fn new() -> Self {
        Switch { presses: 0 }
    }

    pub fn press(&mut self) -> bool {
        self.presses = self.presses.wrapping_add(1);
        self.presses % 2 == 1
    }
}
