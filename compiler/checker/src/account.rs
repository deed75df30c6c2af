//! What a proof has shown on its way, as plain data. Whoever knows the source puts it into words.
//!
//! A prover may leave out whatever it likes, and must list only what it has proved.

use bils::{Binding, Int, Name, Origin};

/// A place of each side at which the proof relates them.
#[derive(Clone, Debug, PartialEq)]
pub struct Alignment {
    pub moment: Moment,
    /// Each by the origins around it, the innermost first.
    pub places: [Vec<Origin>; 2],
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Two loops have made the same number of turns.
    SameTurn,
    /// Two loops begin a turn together, though not always the same one.
    Turn,
    /// This side's loop begins a turn, while the other side waits.
    LoneTurn(usize),
    /// A recursive call begins, on each side that has a place.
    Call,
    /// Such a call returns.
    Return,
    /// The caller has control: between its calls, or in a callback.
    Caller,
}

/// A part of a side's state.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub side: usize,
    pub binding: Binding,
    pub path: Vec<Access>,
    pub is_boolean: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// Of a tuple.
    Part(usize),
    /// The contents of the one location that a function captures.
    Captured,
    /// What a function is returning.
    Returned,
    /// Of a list.
    Length,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Equal([Variable; 2]),
    /// Each turn adds this to it.
    Step(Variable, Int),
    /// The first has gained this multiple of what the second has.
    Gains([Variable; 2], Int),
    /// A list is these others, one after another. Each comes with whether it is reversed.
    Concatenation(Variable, Vec<(Variable, bool)>),
    /// The last holds wherever all the others do.
    Implication(Vec<Comparison>),
}

/// A polynomial against zero. A boolean in it counts as 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Each is a coefficient and its factors.
    pub monomials: Vec<(Int, Vec<Variable>)>,
    pub relation: Relation,
    pub is_negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    Equal,
    AtMost,
    Congruent(Int),
}

impl Variable {
    pub fn new(side: usize, name: &Name) -> Variable {
        Variable {
            side,
            binding: Binding(name.clone()),
            path: Vec::new(),
            is_boolean: false,
        }
    }

    pub fn then(&self, access: Access) -> Variable {
        let mut part = self.clone();
        part.path.push(access);
        part
    }
}
