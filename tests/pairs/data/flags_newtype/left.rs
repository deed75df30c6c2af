#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode(u8);

pub fn may_edit(mode: Mode, owner: bool) -> bool {
    let mut wanted = Mode::READ | Mode::WRITE;
    if !owner {
        wanted |= Mode::SHARED;
    }
    mode & wanted == wanted
}

impl Mode {
    const READ: Self = Self(1);
    const WRITE: Self = Self(1 << 1);
    const SHARED: Self = Mode(1 << 4);
}

impl std::ops::BitOr for Mode {
    type Output = Self;
    fn bitor(self, rhs: Self) -> Self {
        Self(self.0 | rhs.0)
    }
}

impl std::ops::BitAnd for Mode {
    type Output = Mode;
    fn bitand(self, rhs: Mode) -> Self::Output {
        Self(self.0 & rhs.0)
    }
}

impl core::ops::BitOrAssign for Mode {
    fn bitor_assign(&mut self, rhs: Self) {
        *self = *self | rhs;
    }
}
