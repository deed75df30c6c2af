#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode(u8);

pub fn may_edit(Mode(bits): Mode, owner: bool) -> bool {
    bits & 3 == 3 && (owner || bits & 0x10 != 0)
}
