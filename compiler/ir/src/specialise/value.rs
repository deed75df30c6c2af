//! What is known of a value before the program runs.

use std::rc::Rc;

use bils::code::{FunctionId, Operand};

use super::Context;

#[derive(Clone, Default)]
pub(super) enum Partial {
    /// Nothing reads it.
    #[default]
    Unset,
    /// A register, capture or constant of the residual function.
    Dynamic(Operand),
    Aggregate(Rc<Aggregate>),
    /// A cell whose content the state knows.
    Cell(CellId),
    /// A list of constants, by its number among the literals.
    Literal(usize),
}

/// A value that is built only if something needs it whole.
pub(super) struct Aggregate {
    pub kind: Kind,
    pub parts: Vec<Partial>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Tuple,
    /// A function of the source, with its captures.
    Closure(FunctionId),
    /// A cell that is never assigned, with its content.
    Frozen,
    /// A slice, an index within it, and the item that is written there.
    ChangedSlice,
    /// An index of 0 or 1, and the two closures that it chooses between. It goes by the function of the first.
    Choice(FunctionId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct CellId(pub Context);

/// Equal for two values only if they are the same one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Unset,
    Dynamic(Operand),
    Aggregate(*const Aggregate),
    Cell(CellId),
    Literal(usize),
}

impl Partial {
    pub fn aggregate(kind: Kind, parts: Vec<Partial>) -> Partial {
        Partial::Aggregate(Rc::new(Aggregate { kind, parts }))
    }

    pub fn closure(function: FunctionId, captures: Vec<Partial>) -> Partial {
        Partial::aggregate(Kind::Closure(function), captures)
    }

    pub fn identity(&self) -> Identity {
        match self {
            Partial::Unset => Identity::Unset,
            Partial::Dynamic(operand) => Identity::Dynamic(*operand),
            Partial::Aggregate(aggregate) => Identity::Aggregate(Rc::as_ptr(aggregate)),
            Partial::Cell(cell) => Identity::Cell(*cell),
            Partial::Literal(number) => Identity::Literal(*number),
        }
    }

    pub fn is(&self, other: &Partial) -> bool {
        self.identity() == other.identity()
    }

    pub fn as_aggregate(&self) -> Option<&Aggregate> {
        match self {
            Partial::Aggregate(aggregate) => Some(aggregate),
            _ => None,
        }
    }

    /// Its parts, if it is an aggregate of this kind.
    pub fn parts(&self, kind: Kind) -> Option<&[Partial]> {
        let aggregate = self.as_aggregate()?;
        (aggregate.kind == kind).then_some(&aggregate.parts)
    }

    /// Its parts, if it is an aggregate of the same kind and size as the model.
    pub fn parts_like(&self, model: &Aggregate) -> Option<&[Partial]> {
        self.parts(model.kind)
            .filter(|parts| parts.len() == model.parts.len())
    }

    /// Its parts, if it is a choice.
    pub fn choice(&self) -> Option<&[Partial]> {
        let aggregate = self.as_aggregate()?;
        matches!(aggregate.kind, Kind::Choice(_)).then_some(&aggregate.parts)
    }

    pub fn function(&self) -> Option<FunctionId> {
        match self.as_aggregate()?.kind {
            Kind::Closure(function) => Some(function),
            _ => None,
        }
    }
}
