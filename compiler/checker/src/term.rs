//! Terms over mathematical integers and booleans. Equal terms are one node, and each knows its range.
//!
//! Every constructor normalises, so that much of what is equal is seen to be so without a solver.

mod arithmetic;
mod bounds;
mod float;
mod lanes;
mod linear;
mod logic;
mod numbering;
mod range;
mod show;
mod traverse;
mod unicode;

use std::cell::Cell;

use bils::Int;
use bils::helper::{FloatOp, Format};
use rustc_hash::FxHashMap;

use crate::clock::{Clock, Steps};

pub(crate) use bounds::Bounds;
pub(crate) use lanes::Lanes;
pub(crate) use linear::Linear;
pub(crate) use numbering::Numbering;
pub(crate) use range::{
    Range, ascending, bit_length, exponent_of, floor_div, floor_mod, gcd, power_of_two,
};
pub(crate) use traverse::{Entries, Model, Postorder};

/// A node's parts are always older than the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term(u32);

pub(crate) const FALSE: Term = Term(0);
pub(crate) const TRUE: Term = Term(1);
pub(crate) const ZERO: Term = Term(2);
pub(crate) const ONE: Term = Term(3);

/// Some 400 MB.
const MAX_WEIGHT: usize = 2_000_000;
/// The prices of making or finding a node, and of one look at a node in a pass over many.
const MAKING: Steps = 250;
const VISIT: Steps = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Bool,
    Int,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BitOp {
    And,
    Or,
    Xor,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// As a value, `false` is 0 and `true` is 1.
    Constant(Sort, Int),
    Variable(u32),
    /// An unknown table, named by a variable whose sort and range its entries share, at an index.
    Entry(Term, Term),
    Not(Term),
    And(Term, Term),
    AtMost(Term, Int),
    Equals(Term, Int),
    Sum(Linear),
    /// Two or more factors, in order.
    Product(Vec<Term>),
    Ite(Term, Term, Term),
    /// Rounds down. The divisor is above 1.
    Div(Term, Int),
    Mod(Term, Int),
    /// `|a| / |b|`, or 0 if `b` is 0.
    Quotient(Term, Term),
    /// `|a| mod |b|`, or `|a|` if `b` is 0.
    Remainder(Term, Term),
    /// On this many low bits of each operand.
    Bits(BitOp, Term, Term, usize),
    /// On the ranks of floats. Only an operation that rounds, or the length of a text.
    Float(FloatOp, Format, Vec<Term>),
}

impl Node {
    pub fn for_each_part(&self, mut visit: impl FnMut(Term)) {
        match self {
            Node::Constant(..) | Node::Variable(_) => {}
            Node::Not(a)
            | Node::AtMost(a, _)
            | Node::Equals(a, _)
            | Node::Div(a, _)
            | Node::Mod(a, _) => visit(*a),
            Node::Entry(_, index) => visit(*index),
            Node::And(a, b)
            | Node::Quotient(a, b)
            | Node::Remainder(a, b)
            | Node::Bits(_, a, b, _) => {
                [*a, *b].into_iter().for_each(visit);
            }
            Node::Ite(a, b, c) => [*a, *b, *c].into_iter().for_each(visit),
            Node::Sum(sum) => sum.parts.iter().for_each(|(part, _)| visit(*part)),
            Node::Product(parts) | Node::Float(_, _, parts) => {
                parts.iter().copied().for_each(visit)
            }
        }
    }

    /// Whether it is beyond linear arithmetic, and so slow to reason about.
    pub fn is_costly(&self) -> bool {
        matches!(
            self,
            Node::Product(_) | Node::Quotient(..) | Node::Remainder(..) | Node::Bits(..)
        )
    }

    /// Whether a model gives its value.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Node::Variable(_) | Node::Entry(..))
    }
}

struct Facts {
    node: Node,
    sort: Sort,
    range: Range,
}

pub(crate) struct Terms {
    facts: Vec<Facts>,
    known: FxHashMap<Node, Term>,
    weight: usize,
    /// The work on terms that no clock has paid for yet.
    unpaid: Cell<Steps>,
    /// The table of the texts of floats, once one is written.
    float_texts: Option<Term>,
    /// The unknown that stands for each of Unicode's tables, once it is read.
    unicode_tables: FxHashMap<bils::helper::Table, Term>,
}

impl Default for Terms {
    fn default() -> Terms {
        let mut terms = Terms {
            facts: Vec::new(),
            known: FxHashMap::default(),
            weight: 0,
            unpaid: Cell::new(0),
            float_texts: None,
            unicode_tables: FxHashMap::default(),
        };
        for sort in [Sort::Bool, Sort::Int] {
            terms.constant(sort, Int::ZERO);
            terms.constant(sort, Int::ONE);
        }
        terms
    }
}

impl Terms {
    pub fn node(&self, term: Term) -> &Node {
        &self.facts[term.0 as usize].node
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.facts[term.0 as usize].sort
    }

    pub fn range(&self, term: Term) -> &Range {
        &self.facts[term.0 as usize].range
    }

    pub fn value(&self, term: Term) -> Option<&Int> {
        if let Node::Constant(_, value) = self.node(term) {
            Some(value)
        } else {
            None
        }
    }

    pub fn is_full(&self) -> bool {
        self.weight > MAX_WEIGHT
    }

    /// Puts the work since the last call on the clock.
    pub fn settle(&self, clock: &Clock) {
        clock.spend(self.unpaid.take());
    }

    fn note_visits(&self, count: usize) {
        self.unpaid.update(|steps| steps + VISIT * count as Steps);
    }

    pub fn constant(&mut self, sort: Sort, value: Int) -> Term {
        self.note_visits(1);
        let node = Node::Constant(sort, value.clone());
        self.known
            .get(&node)
            .copied()
            .unwrap_or_else(|| self.insert(node, sort, Range::point(value)))
    }

    pub fn int(&mut self, value: impl Into<Int>) -> Term {
        self.constant(Sort::Int, value.into())
    }

    /// A new unknown, or the constant if the range allows only one.
    pub fn variable(&mut self, sort: Sort, range: Range) -> Term {
        self.intern(Node::Variable(self.facts.len() as u32), sort, range)
    }

    pub fn unknown(&mut self, sort: Sort) -> Term {
        self.variable(
            sort,
            if sort == Sort::Bool {
                Range::new(0, 1)
            } else {
                Range::ALL
            },
        )
    }

    pub fn entry(&mut self, table: Term, index: Term) -> Term {
        self.intern(
            Node::Entry(table, index),
            self.sort(table),
            self.range(table).clone(),
        )
    }

    fn intern(&mut self, node: Node, sort: Sort, range: Range) -> Term {
        self.unpaid.update(|steps| steps + MAKING);
        if let Some(value) = range.only_value() {
            return self.constant(sort, value.clone());
        }
        self.known
            .get(&node)
            .copied()
            .unwrap_or_else(|| self.insert(node, sort, range.simplified()))
    }

    fn insert(&mut self, node: Node, sort: Sort, range: Range) -> Term {
        let term = Term(self.facts.len() as u32);
        self.weight += match &node {
            Node::Sum(sum) => 1 + sum.parts.len() / 3,
            Node::Constant(_, value) => 1 + bit_length(value) / 256,
            _ => 1,
        };
        self.known.insert(node.clone(), term);
        self.facts.push(Facts { node, sort, range });
        term
    }
}
