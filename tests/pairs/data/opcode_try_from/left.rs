#[derive(Debug, Clone, Copy)]
#[repr(u8)]
pub enum Op {
    Load = 1,
    Store,
    Halt = 15,
}

pub struct Unknown(pub u8);

pub fn decode(word: u16) -> Result<(Op, u16), Unknown> {
    let op: Op = ((word >> 12) as u8).try_into()?;
    Ok((op, word & 0xfff))
}

impl TryFrom<u8> for Op {
    type Error = Unknown;
    fn try_from(code: u8) -> Result<Self, Self::Error> {
        match code {
            1 => Ok(Op::Load),
            2 => Ok(Op::Store),
            15 => Ok(Op::Halt),
            _ => Err(Unknown(code)),
        }
    }
}
