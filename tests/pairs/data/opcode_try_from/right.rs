#[derive(Debug, Clone, Copy)]
#[repr(u8)]
pub enum Op {
    Load = 1,
    Store,
    Halt = 15,
}

pub struct Unknown(pub u8);

pub fn decode(word: u16) -> Result<(Op, u16), Unknown> {
    let code = (word / 4096) as u8;
    [Op::Load, Op::Store, Op::Halt]
        .into_iter()
        .find(|&op| op as u8 == code)
        .map(|op| (op, word % 4096))
        .ok_or(Unknown(code))
}
