//! What a search hands to the kernel. It is plain data, and nothing in it has to be right.

use std::rc::Rc;

use bils::Int;
use bils::code::{FunctionId, Operand};
use rustc_hash::{FxHashMap, FxHashSet};
use side::Side;

use crate::term::{Term, Terms};

#[derive(Clone, Default)]
pub(super) struct Certificate {
    /// For a leaf of a loop's variables, by its number.
    pub motions: FxHashMap<(Place, usize), Motion>,
    /// What is claimed at the start of each turn of a loop.
    pub orders: FxHashMap<Place, Vec<Order>>,
    /// The same of two loops, if they are events and twins.
    pub relations: FxHashMap<[Place; 2], Vec<Rc<Relation>>>,
    /// The loops that are claimed to have no event in them, and to end by one of these ranks.
    pub pure: FxHashMap<Place, Vec<Rank>>,
    /// For a pure loop of the right side: its twin is the first of these that has none yet.
    pub twins: FxHashMap<Place, Vec<Place>>,
    /// Whether the pure loops are to be summarised.
    pub has_summaries: bool,
    /// Those among which lemmas are to be sought.
    pub related: FxHashSet<Place>,
    /// Leaves of one scope, type and colour are claimed to go together. Any other has the colour 0.
    pub colours: FxHashMap<Member, u32>,
    /// Whether no equation within a side is sought: between variables that each go with one of the other side, or between the
    /// inputs of a loop and of an earlier one that it may repeat.
    pub is_hasty: bool,
    /// Whether relations with histories are to be guessed, which takes the terms of both sides' turns.
    pub asks_for_histories: bool,
}

/// Something that a certificate says, and the kernel has not been able to show.
pub(super) enum Claim {
    /// That a class goes together. These parts of it do.
    Class(Vec<Vec<Member>>),
    Motion(Place, usize),
    Order(Place, Order),
    Relation([Place; 2], Rc<Relation>),
    Pure(Place),
    Twins([Place; 2]),
}

/// A leaf of a loop's variables that each turn moves in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rank {
    Falls(usize),
    /// It stays at most this value from before the loop.
    Rises(usize, Operand),
    /// It stays below the second, and comes nearer to that.
    Narrows(usize, usize),
    /// It has come nearer to 0 wherever the loop goes on. This needs a summary.
    Shrinks(usize),
}

/// An instruction. A loop is named by its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub side: Side,
    pub function: FunctionId,
    pub index: usize,
}

/// That the first is at most the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order(pub Quantity, pub Quantity);

/// An integer, or a list's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    /// A leaf of the loop's variables, by its number.
    Current(usize),
    /// The same before the first turn.
    First(usize),
    /// As it was when the loop began.
    Outer(Operand),
}

/// Among the leaves of twin loops, which are given by their numbers.
pub(super) enum Relation {
    /// The left one, an integer or a length, has gained this multiple of what the right one has.
    Gains {
        leaves: [usize; 2],
        ratio: Int,
    },
    View(View),
    Formula(Formula),
    /// No entry of the history exceeds the next.
    Ascends(History),
}

/// That a list of one side is some lists of the other, one after another.
pub(super) struct View {
    pub side: Side,
    pub whole: usize,
    /// Their items stand for its items' scalars from this one on.
    pub column: usize,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub leaf: usize,
    pub is_reversed: bool,
}

/// A leaf of one of two twin loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LeafId {
    pub side: Side,
    pub number: usize,
}

/// For each length, the value that a leaf had when `list` was last so long. It is a ghost variable: only relations read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct History {
    pub list: LeafId,
    /// A scalar, or a list that stands for its length.
    pub leaf: LeafId,
}

/// If it speaks of an index, it holds at each index of its vocabulary's list.
pub(super) struct Formula {
    pub vocabulary: Rc<Vocabulary>,
    pub holds: Term,
}

/// The terms of some formulas, and what their unknowns stand for.
pub(super) struct Vocabulary {
    pub list: LeafId,
    pub terms: Terms,
    pub symbols: Vec<(Term, Symbol)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Index,
    /// An integer, or a list's length.
    Measure(LeafId),
    /// The table of one scalar of a list's items. It is 0 outside the list.
    Column(LeafId, usize),
    /// The table of this leaf's history, by the length of the vocabulary's list.
    History(LeafId),
}

/// What each turn of a loop does to a variable.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Motion {
    Fixed,
    /// It adds this to an integer, or to a list's length.
    Step(Int),
    /// The first turn adds `first` to an integer, and each later one `step`. So it is in `step_by`, which skips before an item.
    Delayed {
        first: Int,
        step: Int,
    },
    /// The first turn negates a boolean, and the later ones leave it so.
    Flips,
}

/// A function of each side.
pub(super) type Pair = [FunctionId; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub scope: Scope,
    pub side: Side,
    pub leaf: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    /// With the header of the loop, or of the left twin. Integers that go together change by the same amount. Other values are
    /// equal, if they start so.
    Loop(Pair, Side, usize),
    /// Here and below, values that go together are equal.
    Parameters(Pair),
    Results(Pair),
}

impl Rank {
    pub fn limit(self) -> Option<Order> {
        match self {
            Rank::Falls(_) | Rank::Narrows(..) | Rank::Shrinks(_) => None,
            Rank::Rises(leaf, limit) => {
                Some(Order(Quantity::Current(leaf), Quantity::Outer(limit)))
            }
        }
    }
}

impl Certificate {
    pub fn colour(&self, member: Member) -> u32 {
        self.colours.get(&member.key()).copied().unwrap_or(0)
    }

    pub fn set_colour(&mut self, member: Member, colour: u32) {
        self.colours.insert(member.key(), colour);
    }
}

impl Member {
    /// The left side is walked before the twins of its calls are known, so its results have one colour for all.
    fn key(self) -> Member {
        match (self.scope, self.side) {
            (Scope::Results([left, _]), Side::Left) => Member {
                scope: Scope::Results([left, left]),
                ..self
            },
            _ => self,
        }
    }
}
