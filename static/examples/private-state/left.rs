pub struct Switch {
    is_on: bool,
}

impl Switch {
    pub fn new() -> Self {
        Switch { is_on: false }
    }

    pub fn press(&mut self) -> bool {
        self.is_on = !self.is_on;
        self.is_on
    }
}
