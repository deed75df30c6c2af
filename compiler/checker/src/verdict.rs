//! What a check finds.

use bils::helper::Inexact;
use bils::{Origin, TypeError};

use crate::{Alignment, Variable, Witness};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Equivalent(Proof),
    Inequivalent(Witness),
    /// On this witness a side reaches undefined behaviour.
    Undefined(Witness),
    Inconclusive(Doubt),
    IllTyped(TypeError),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proof {
    /// A phrase such as "proved by running both sides on all 256 inputs".
    pub method: String,
    /// Whether it was also shown that neither side ever returns.
    pub never_returns: bool,
    /// Whether it covers only one share of the inputs, and so is no proof without those of the others.
    pub is_of_one_share: bool,
    /// Whether the sides were taken to make their open choices alike, so that they have the same possible outcomes.
    pub matches_choices: bool,
    /// Whether it followed all paths with unknown inputs, and needed no invariant.
    pub is_by_evaluation: bool,
    /// What induction found to hold, and where.
    pub alignments: Vec<Alignment>,
}

impl Proof {
    pub(crate) fn by_evaluation() -> Proof {
        Proof {
            method: "proved for all inputs by symbolic evaluation".into(),
            is_by_evaluation: true,
            ..Proof::default()
        }
    }

    pub(crate) fn by_induction(alignments: Vec<Alignment>) -> Proof {
        Proof {
            method: "proved for all inputs by induction".into(),
            alignments,
            ..Proof::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doubt {
    /// Phrases such as "no witness in 500 sample runs".
    pub covered: Vec<String>,
    /// A phrase such as "the time ran out".
    pub stopped_by: String,
    /// Whether the sides differ for some answers of `open_choice` and not for others.
    pub depends_on_choice: bool,
    /// Whether it is shown that no other engine could decide the pair either.
    pub is_final: bool,
    /// The functions on floats that a proof has to take for unknown ones.
    pub inexact: Vec<Inexact>,
    /// How far the search was complete, if smaller inputs might let it finish.
    pub size: Option<Size>,
    pub stuck: Option<Stuck>,
}

/// How far the sides were shown to go in step. Each place is given by the origins around it, the innermost first.
#[derive(Clone, Debug, PartialEq)]
pub struct Stuck {
    /// The loops before it whose variables all have twins, by the left one.
    pub matched: Vec<Vec<Origin>>,
    pub at: Vec<Origin>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// A loop is not shown to go round as one of the other side does.
    Loop,
    /// Twin loops go round together, but these variables have no twins.
    Variables(Vec<Variable>),
    /// A call, a print or the like is not shown to have a twin.
    Effect,
    /// The sides are not shown to return together, or the same.
    Result,
    /// An open choice has no twin, or behaviour may be undefined.
    Choice,
}

impl Doubt {
    pub(crate) fn unconfirmed() -> Doubt {
        Doubt {
            stopped_by: "a difference was seen, but it could not be replayed within the limits of time and memory".into(),
            ..Doubt::default()
        }
    }
}

/// The bounds that a search reached, and within which no difference exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// Of each list in the input.
    pub length: Option<usize>,
    /// Of each loop and recursion.
    pub turns: Option<u32>,
}
