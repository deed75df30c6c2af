//! Operators and helpers on concrete values.

use std::rc::Rc;

use super::Halt;
use super::datum::list::List;
use super::datum::{Datum, replaced};
use crate::helper::{ArrayOp, Fault, FloatOp, Helper, SeqOp, quotient, remainder};
use crate::{BinaryOp, Int, Stop, UnaryOp};

/// A run that makes a larger product or a longer list is given up.
const MAX_WORDS: usize = 1 << 9;
const MAX_LENGTH: usize = 1 << 20;

type Result<T> = std::result::Result<T, Box<Halt>>;

impl From<Fault> for Box<Halt> {
    fn from(fault: Fault) -> Self {
        Box::new(Halt::Stopped {
            stop: Stop::Panic,
            fault: Some(fault),
            stack: Vec::new(),
        })
    }
}

pub(super) fn stuck<T>() -> Result<T> {
    Err(Box::new(Halt::Stuck))
}

impl Datum {
    pub fn int(&self) -> Result<&Int> {
        if let Datum::Int(value) = self {
            Ok(value)
        } else {
            stuck()
        }
    }

    pub fn bool(&self) -> Result<bool> {
        if let Datum::Bool(value) = self {
            Ok(*value)
        } else {
            stuck()
        }
    }

    pub fn parts(&self) -> Result<&[Datum]> {
        if let Datum::Tuple(parts) = self {
            Ok(parts)
        } else {
            stuck()
        }
    }

    pub fn as_list(&self) -> Result<&List> {
        if let Datum::List(list) = self {
            Ok(list)
        } else {
            stuck()
        }
    }

    pub fn part(&self, index: usize) -> Result<Datum> {
        self.parts()?.get(index).cloned().map_or_else(stuck, Ok)
    }

    fn array(&self, length: usize) -> Result<&[Datum]> {
        match length {
            0 => Ok(&[]),
            1 => Ok(std::slice::from_ref(self)),
            _ => self.parts()?.get(..length).map_or_else(stuck, Ok),
        }
    }
}

fn pack(parts: Rc<[Datum]>) -> Datum {
    if parts.len() < 2 {
        parts.first().cloned().unwrap_or_default()
    } else {
        Datum::Tuple(parts)
    }
}

fn bounded(list: List) -> Result<Datum> {
    if list.len() > MAX_LENGTH {
        return Err(Box::new(Halt::Unfinished));
    }
    Ok(Datum::List(list))
}

fn position(index: &Datum, length: usize) -> Result<usize> {
    let index = index.int()?;
    let position = usize::try_from(index)
        .ok()
        .filter(|position| *position < length);
    position.ok_or_else(|| {
        Fault::Index {
            index: index.clone(),
            length,
        }
        .into()
    })
}

fn range(start: &Int, end: &Int, length: usize) -> Result<(usize, usize)> {
    match (usize::try_from(start), usize::try_from(end)) {
        (Ok(start), Ok(end)) if start <= end && end <= length => Ok((start, end)),
        _ => Err(Fault::Range {
            start: start.clone(),
            end: end.clone(),
            length,
        }
        .into()),
    }
}

pub(super) fn unary(op: UnaryOp, operand: &Datum) -> Result<Datum> {
    Ok(match op {
        UnaryOp::Negate => Datum::Int(Int::ZERO - operand.int()?),
        _ => Datum::Bool(!operand.bool()?),
    })
}

pub(super) fn binary(op: BinaryOp, left: &Datum, right: &Datum) -> Result<Datum> {
    use BinaryOp::*;
    Ok(match (op, left, right) {
        (Cons, _, _) => bounded(List::repeat(left, 1).append(right.as_list()?))?,
        (Equal | NotEqual, Datum::Unit, Datum::Unit) => Datum::Bool(op == Equal),
        (_, Datum::Bool(a), Datum::Bool(b)) => Datum::Bool(match op {
            And => a & b,
            Or => a | b,
            Implies => !a | b,
            Equal => a == b,
            NotEqual => a != b,
            _ => return stuck(),
        }),
        (_, Datum::Int(a), Datum::Int(b)) => match op {
            Add => Datum::Int(a + b),
            Subtract => Datum::Int(a - b),
            Multiply if a.as_sign_words().1.len() + b.as_sign_words().1.len() > MAX_WORDS => {
                return Err(Box::new(Halt::Unfinished));
            }
            Multiply => Datum::Int(a * b),
            Divide => Datum::Int(quotient(a, b)?),
            Modulo => Datum::Int(remainder(a, b)?),
            Equal => Datum::Bool(a == b),
            NotEqual => Datum::Bool(a != b),
            Less => Datum::Bool(a < b),
            LessEqual => Datum::Bool(a <= b),
            Greater => Datum::Bool(a > b),
            GreaterEqual => Datum::Bool(a >= b),
            And | Or | Implies | Cons => return stuck(),
        },
        _ => return stuck(),
    })
}

/// Operands that the helper lacks repeat its last one.
pub(super) fn helper(helper: Helper, [a, b, c]: [&Datum; 3]) -> Result<Datum> {
    Ok(match helper {
        Helper::Sized(op, width) => {
            let result = op.apply(width, a.int()?, b.int()?)?;
            if op.is_test() {
                Datum::Bool(!result.is_zero())
            } else {
                Datum::Int(result)
            }
        }
        Helper::Float(FloatOp::Text(notation), format) => {
            let text = notation.text(format, a.int()?, b.int()?);
            Datum::list(text.bytes().map(|byte| Datum::Int(byte.into())))
        }
        Helper::Float(op, format) => {
            let result = op.apply(format, [a.int()?, b.int()?, c.int()?]);
            if op.is_test() {
                Datum::Bool(!result.is_zero())
            } else {
                Datum::Int(result)
            }
        }
        Helper::Unicode(table) if table.is_test() => Datum::Bool(table.apply(a.int()?) != 0),
        Helper::Unicode(table) => Datum::Int(table.apply(a.int()?).into()),
        Helper::Quotient => Datum::Int(quotient(a.int()?, b.int()?)?),
        Helper::Remainder => Datum::Int(remainder(a.int()?, b.int()?)?),
        Helper::Big => Datum::Int((a.int()? << 32) + b.int()?),
        Helper::Array(ArrayOp::Get, length) => a.array(length)?[position(b, length)?].clone(),
        Helper::Array(ArrayOp::Set, length) => {
            pack(replaced(a.array(length)?, position(b, length)?, c))
        }
        Helper::Array(ArrayOp::Repeat, length) => {
            pack(std::iter::repeat_n(a.clone(), length).collect())
        }
        Helper::Array(ArrayOp::ToSeq, length) => Datum::list(a.array(length)?.iter().cloned()),
        Helper::Array(ArrayOp::FromSeq, expected) => match a.as_list()? {
            items if items.len() == expected => pack(items.iter().cloned().collect()),
            items => {
                return Err(Fault::Length {
                    expected,
                    found: items.len(),
                }
                .into());
            }
        },
        Helper::Seq(op) => sequence(op, [a, b, c])?,
        Helper::Find(_) => Datum::Int(a.as_list()?.find(b).into()),
        Helper::Array(ArrayOp::All, _)
        | Helper::Alike(_)
        | Helper::HashSeed
        | Helper::FastPath
        | Helper::IsUtf8
        | Helper::OpenChoice => {
            return stuck();
        }
    })
}

fn sequence(op: SeqOp, [a, b, c]: [&Datum; 3]) -> Result<Datum> {
    if op == SeqOp::Repeat {
        return match usize::try_from(b.int()?.max(&Int::ZERO)) {
            Ok(count @ 0..=MAX_LENGTH) => Ok(Datum::List(List::repeat(a, count))),
            _ => Err(Box::new(Halt::Unfinished)),
        };
    }
    let list = a.as_list()?;
    Ok(match op {
        SeqOp::Len => Datum::Int(list.len().into()),
        SeqOp::Get => list
            .get(position(b, list.len())?)
            .cloned()
            .unwrap_or_default(),
        SeqOp::Set => Datum::List(list.set(position(b, list.len())?, c)),
        SeqOp::Slice => {
            let (start, end) = range(b.int()?, c.int()?, list.len())?;
            Datum::List(list.slice(start..end))
        }
        SeqOp::Splice => {
            let part = c.as_list()?;
            let (start, end) = range(b.int()?, &(b.int()? + part.len()), list.len())?;
            Datum::List(
                list.slice(0..start)
                    .append(part)
                    .append(&list.slice(end..list.len())),
            )
        }
        SeqOp::Append => bounded(list.append(b.as_list()?))?,
        SeqOp::Push => bounded(list.push(b))?,
        SeqOp::Insert => {
            let (at, _) = range(b.int()?, b.int()?, list.len())?;
            bounded(
                list.slice(0..at)
                    .push(c)
                    .append(&list.slice(at..list.len())),
            )?
        }
        SeqOp::Remove => {
            let (start, end) = range(b.int()?, c.int()?, list.len())?;
            Datum::List(list.slice(0..start).append(&list.slice(end..list.len())))
        }
        SeqOp::Copy => a.clone(),
        SeqOp::Repeat | SeqOp::All | SeqOp::Map => return stuck(),
    })
}
