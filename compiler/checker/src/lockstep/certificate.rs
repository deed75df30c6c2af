//! What a search hands to the kernel. It is plain data, and nothing in it has to be right.

use bils::Int;
use bils::code::FunctionId;
use rustc_hash::FxHashMap;

use super::subject::Side;

#[derive(Clone, Debug, Default)]
pub(super) struct Certificate {
    /// For a leaf of a loop's variables: by its side, function, header and number.
    pub motions: FxHashMap<(Side, FunctionId, usize, usize), Motion>,
    /// Leaves of one scope, type and colour are claimed to go together. Any other has the colour 0.
    pub colours: FxHashMap<Member, u32>,
}

/// What each turn of a loop does to a variable.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Motion {
    Fixed,
    /// It adds this to an integer, or to a list's length.
    Step(Int),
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
    /// With the header of the left side's loop. Integers that go together change by the same amount. Other values are
    /// equal, if they start so.
    Loop(Pair, usize),
    /// Here and below, values that go together are equal.
    Parameters(Pair),
    Results(Pair),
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
