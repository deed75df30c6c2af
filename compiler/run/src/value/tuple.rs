//! Tuples. The commonest pairs lie in the value itself, so that a list of them has no pointer to follow.

use std::rc::Rc;

use super::{Chained, Kind, Value};
use crate::meter::{Meter, Trap};

/// What a part of a [`Value::Pair`], or an item of a narrow list, stands for.
#[derive(Clone, Copy)]
pub(crate) enum Scalar {
    Unit,
    Bool,
    Int,
}

impl Scalar {
    #[inline(always)]
    fn of(value: &Value) -> Option<(Scalar, i64)> {
        match value {
            Value::Int(word) => Some((Scalar::Int, word.get().try_into().ok()?)),
            Value::Bool(value) => Some((Scalar::Bool, (*value).into())),
            Value::Unit => Some((Scalar::Unit, 0)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(self, word: i64) -> Value {
        match self {
            Scalar::Int => Value::int(word.into()),
            Scalar::Bool => Value::Bool(word != 0),
            Scalar::Unit => Value::Unit,
        }
    }
}

impl Value {
    #[inline(always)]
    pub fn pair(first: Value, second: Value, meter: &mut Meter) -> Result<Value, Trap> {
        if let (Some((a, x)), Some((b, y))) = (Scalar::of(&first), Scalar::of(&second)) {
            // This spares them a call.
            std::mem::forget((first, second));
            return Ok(Value::Pair([a, b], [x, y]));
        }
        match (first, second) {
            (Value::Int(tag), Value::Node(Kind::Box, _, target))
                if let Ok(tag) = tag.get().try_into() =>
            {
                Ok(Value::Node(Kind::Link, tag, target))
            }
            (first, second) => {
                meter.allocate::<Value>(3)?;
                Ok(Value::node(Kind::Tuple, Rc::new([first, second])))
            }
        }
    }

    /// Outside a run, where nothing is counted.
    pub fn tuple(parts: Vec<Value>) -> Value {
        match <[Value; 2]>::try_from(parts) {
            Ok([first, second]) => {
                Value::pair(first, second, &mut Meter::default()).unwrap_or_default()
            }
            Err(parts) => Value::node(Kind::Tuple, parts.into()),
        }
    }

    /// Nothing if it is no tuple.
    #[inline(always)]
    pub fn arity(&self) -> Option<usize> {
        match self {
            Value::Node(Kind::Tuple, _, Chained(parts)) => Some(parts.len()),
            Value::Pair(..) | Value::Node(Kind::Link, ..) => Some(2),
            _ => None,
        }
    }

    pub fn part(&self, index: usize) -> Result<Value, Trap> {
        match (self, index) {
            (Value::Pair(scalars, words), 0..2) => Ok(scalars[index].value(words[index])),
            (Value::Node(Kind::Link, tag, _), 0) => Ok(Value::int((*tag).into())),
            (Value::Node(Kind::Link, _, target), 1) => {
                Ok(Value::Node(Kind::Box, 0, target.clone()))
            }
            (Value::Node(Kind::Tuple, _, Chained(parts)), _) => {
                parts.get(index).cloned().ok_or(Trap::Stuck)
            }
            _ => Err(Trap::Stuck),
        }
    }

    /// None if it is no tuple.
    pub fn parts(&self) -> impl Iterator<Item = Value> {
        (0..self.arity().unwrap_or(0)).filter_map(|index| self.part(index).ok())
    }

    /// Hands on the box of a link, which keeps its tag.
    #[inline(always)]
    pub fn take_target(&mut self, receiver: impl FnOnce(Value)) -> Option<()> {
        let Value::Node(Kind::Link, tag, _) = *self else {
            return None;
        };
        let target = self.take_parts()?;
        self.put(Value::Pair([Scalar::Int, Scalar::Unit], [tag.into(), 0]));
        receiver(Value::Node(Kind::Box, 0, target));
        Some(())
    }

    /// The inverse, with a box that is taken out of the source.
    #[inline(always)]
    pub fn give_target(&mut self, source: &mut Value) -> Option<()> {
        let (&Value::Pair([Scalar::Int, _], [tag, _]), Value::Node(Kind::Box, ..)) =
            (&*self, &*source)
        else {
            return None;
        };
        let tag = tag.try_into().ok()?;
        self.put(Value::Node(Kind::Link, tag, source.take_parts()?));
        Some(())
    }

    /// Of a pair that lies in its value.
    #[inline(always)]
    pub fn set_half(&mut self, index: usize, part: Value, meter: &mut Meter) -> Result<(), Trap> {
        *self = match index {
            0 => Value::pair(part, self.part(1)?, meter)?,
            _ => Value::pair(self.part(0)?, part, meter)?,
        };
        Ok(())
    }
}
