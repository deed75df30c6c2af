//! Symbolic values, and how two of them merge.

pub(super) mod sequence;

use std::rc::Rc;

use bils::Type;
use bils::code::FunctionId;

use super::Sequence;
use crate::term::{FALSE, TRUE, Term, Terms};

#[derive(Clone, Default)]
pub(crate) enum Value {
    /// No execution that is still running reads this.
    #[default]
    Void,
    Unit,
    /// An integer or a boolean.
    Scalar(Term),
    Tuple(Rc<[Value]>),
    Sequence(Rc<Sequence>),
    Closure(Rc<Closure>),
    Foreign(Rc<Foreign>),
    /// Functions that do not merge, each with the condition under which it is the one.
    Choice(Rc<[(Term, Value)]>),
    Cell(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(pub u32);

pub(crate) struct Closure {
    pub function: FunctionId,
    pub captures: Vec<Value>,
    /// How deep closures nest within it.
    pub depth: usize,
}

/// A function of the caller's.
pub(crate) struct Foreign {
    pub number: usize,
    pub parameter: Type,
    pub result: Type,
}

impl Closure {
    pub fn new(function: FunctionId, captures: Vec<Value>) -> Rc<Closure> {
        let depth = 1 + captures.iter().map(Value::depth).max().unwrap_or(0);
        Rc::new(Closure {
            function,
            captures,
            depth,
        })
    }
}

impl Value {
    pub fn scalar(&self) -> Option<Term> {
        if let Value::Scalar(term) = self {
            Some(*term)
        } else {
            None
        }
    }

    pub fn parts(&self) -> Option<&[Value]> {
        if let Value::Tuple(parts) = self {
            Some(parts)
        } else {
            None
        }
    }

    pub fn sequence(&self) -> Option<&Rc<Sequence>> {
        if let Value::Sequence(sequence) = self {
            Some(sequence)
        } else {
            None
        }
    }

    /// The elements of an array, which is a tuple, its one element, or `()`.
    pub fn array(&self, length: usize) -> Option<&[Value]> {
        if length < 2 {
            Some(&std::slice::from_ref(self)[..length])
        } else {
            self.parts()
        }
    }

    /// Passes over values recurse, so evaluation is cut before this grows large.
    pub fn depth(&self) -> usize {
        match self {
            Value::Closure(closure) => closure.depth,
            Value::Sequence(sequence) => sequence.depth,
            Value::Tuple(parts) => parts.iter().map(Value::depth).max().unwrap_or(0),
            Value::Choice(options) => options
                .iter()
                .map(|(_, option)| option.depth())
                .max()
                .unwrap_or(0),
            _ => 0,
        }
    }

    /// Whether the two are one value, as far as a glance shows.
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Void, Value::Void) | (Value::Unit, Value::Unit) => true,
            (Value::Scalar(a), Value::Scalar(b)) => a == b,
            (Value::Cell(a), Value::Cell(b)) => a == b,
            (Value::Tuple(a), Value::Tuple(b)) => Rc::ptr_eq(a, b),
            (Value::Sequence(a), Value::Sequence(b)) => Rc::ptr_eq(a, b),
            (Value::Closure(a), Value::Closure(b)) => Rc::ptr_eq(a, b),
            (Value::Choice(a), Value::Choice(b)) => Rc::ptr_eq(a, b),
            (Value::Foreign(a), Value::Foreign(b)) => a.number == b.number,
            _ => false,
        }
    }

    /// Whether one function can stand for either: they have the same code, and the same cells.
    pub fn merges_with(&self, other: &Value) -> bool {
        let (Value::Closure(a), Value::Closure(b)) = (self, other) else {
            return self.is(other);
        };
        let differ = |pair| matches!(pair, (&Value::Cell(a), &Value::Cell(b)) if a != b);
        a.function == b.function && !a.captures.iter().zip(&b.captures).any(differ)
    }

    pub fn is_flat(&self) -> bool {
        self.parts()
            .map_or(matches!(self, Value::Unit | Value::Scalar(_)), |parts| {
                parts.iter().all(Value::is_flat)
            })
    }

    pub fn pack(mut parts: Vec<Value>) -> Value {
        if parts.len() < 2 {
            parts.pop().unwrap_or(Value::Unit)
        } else {
            Value::Tuple(parts.into())
        }
    }

    /// The inverse of [`Value::pack`].
    pub fn unpack(&self, count: usize) -> Vec<Value> {
        self.array(count)
            .map_or_else(|| vec![Value::Void; count], <[Value]>::to_vec)
    }

    /// The functions that this may be, each with its condition.
    pub fn options(&self) -> Vec<(Term, Value)> {
        if let Value::Choice(options) = self {
            options.to_vec()
        } else {
            vec![(TRUE, self.clone())]
        }
    }

    /// The same tuples and lists, with other scalars. It serves for inputs, which hold no closures.
    pub fn map_scalars(&self, change: &mut impl FnMut(Term) -> Term) -> Value {
        match self {
            Value::Scalar(term) => Value::Scalar(change(*term)),
            Value::Tuple(parts) => {
                Value::Tuple(parts.iter().map(|part| part.map_scalars(change)).collect())
            }
            Value::Sequence(sequence) => sequence.map_scalars(change),
            _ => self.clone(),
        }
    }

    pub fn scalars(&self) -> Vec<Term> {
        let mut scalars = Vec::new();
        self.map_scalars(&mut |term| {
            scalars.push(term);
            term
        });
        scalars
    }
}

impl Terms {
    /// The value that is `a` where the condition holds, and `b` elsewhere.
    pub fn merge(&mut self, condition: Term, a: &Value, b: &Value) -> Value {
        match (a, b) {
            (Value::Void, only) | (only, Value::Void) => only.clone(),
            _ if condition == TRUE || a.is(b) => a.clone(),
            _ if condition == FALSE => b.clone(),
            (Value::Scalar(a), Value::Scalar(b)) => Value::Scalar(self.ite(condition, *a, *b)),
            (Value::Tuple(a), Value::Tuple(b)) => {
                Value::Tuple(self.merge_all(condition, a, b).into())
            }
            (Value::Sequence(a), Value::Sequence(b)) => self.merge_sequences(condition, a, b),
            (Value::Closure(first), Value::Closure(second)) if a.merges_with(b) => {
                let captures = self.merge_all(condition, &first.captures, &second.captures);
                Value::Closure(Closure::new(first.function, captures))
            }
            _ => self.merge_functions(condition, a, b),
        }
    }

    fn merge_all(&mut self, condition: Term, a: &[Value], b: &[Value]) -> Vec<Value> {
        a.iter()
            .zip(b)
            .map(|(a, b)| self.merge(condition, a, b))
            .collect()
    }

    fn merge_functions(&mut self, condition: Term, a: &Value, b: &Value) -> Value {
        let mut options: Vec<(Term, Value)> = Vec::new();
        for (side, value) in [(condition, a), (self.not(condition), b)] {
            for (guard, option) in value.options() {
                let guard = self.and(side, guard);
                match options
                    .iter_mut()
                    .find(|(_, known)| known.merges_with(&option))
                {
                    _ if guard == FALSE => {}
                    Some((known_guard, known)) => {
                        *known = self.merge(guard, &option, known);
                        *known_guard = self.or(*known_guard, guard);
                    }
                    None => options.push((guard, option)),
                }
            }
        }
        if options.len() == 1 {
            options.remove(0).1
        } else {
            Value::Choice(options.into())
        }
    }
}
