pub struct Tagged {
    pub id: u32,
    pub note: u8,
}

impl PartialEq for Tagged {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub fn tag(id: u32) -> Tagged {
    Tagged { id, note: 0 }
}
