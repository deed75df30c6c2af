//! Tuples. The commonest pairs lie in the value itself, so that a list of them has no pointer to follow.

use std::rc::Rc;

use super::Value;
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
            (Value::Int(tag), Value::Box(target)) if let Ok(tag) = tag.get().try_into() => {
                Ok(Value::Link(tag, target))
            }
            (first, second) => {
                meter.allocate::<Value>(3)?;
                Ok(Value::Tuple(Rc::new([first, second])))
            }
        }
    }

    /// Outside a run, where nothing is counted.
    pub fn tuple(parts: Vec<Value>) -> Value {
        match <[Value; 2]>::try_from(parts) {
            Ok([first, second]) => {
                Value::pair(first, second, &mut Meter::default()).unwrap_or_default()
            }
            Err(parts) => Value::Tuple(parts.into()),
        }
    }

    /// Nothing if it is no tuple.
    #[inline(always)]
    pub fn arity(&self) -> Option<usize> {
        match self {
            Value::Tuple(parts) => Some(parts.len()),
            Value::Pair(..) | Value::Link(..) => Some(2),
            _ => None,
        }
    }

    pub fn part(&self, index: usize) -> Result<Value, Trap> {
        match (self, index) {
            (Value::Pair(scalars, words), 0..2) => Ok(scalars[index].value(words[index])),
            (Value::Link(tag, _), 0) => Ok(Value::int((*tag).into())),
            (Value::Link(_, target), 1) => Ok(Value::Box(target.clone())),
            (Value::Tuple(parts), _) => parts.get(index).cloned().ok_or(Trap::Stuck),
            _ => Err(Trap::Stuck),
        }
    }

    /// None if it is no tuple.
    pub fn parts(&self) -> impl Iterator<Item = Value> {
        (0..self.arity().unwrap_or(0)).filter_map(|index| self.part(index).ok())
    }

    /// Of a pair that lies in its value.
    #[inline(always)]
    pub fn set_half(&mut self, index: usize, part: Value, meter: &mut Meter) -> Result<(), Trap> {
        match (&mut *self, index, part) {
            (Value::Link(_, old), 1, Value::Box(new)) => *old = new,
            // This is a link that has let go of its box.
            (&mut Value::Pair([Scalar::Int, _], [tag, _]), 1, Value::Box(new))
                if let Ok(tag) = tag.try_into() =>
            {
                self.overwrite(Value::Link(tag, new))
            }
            (_, 0, part) => *self = Value::pair(part, self.part(1)?, meter)?,
            (_, _, part) => *self = Value::pair(self.part(0)?, part, meter)?,
        }
        Ok(())
    }
}
