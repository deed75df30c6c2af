//! What the caller of a check may know about the inputs, beyond their types.
//!
//! It steers only the search for a witness: no verdict rests on it.

use bils::Value;
use bils::helper::{Format, Width};

#[derive(Default)]
pub struct Hints {
    /// That of the whole program.
    pub domain: Domain,
    /// First arguments to begin with.
    pub examples: Vec<Value>,
    pub guide: Option<Box<dyn Guide>>,
}

/// The values of a type that the programs' guards let in. A part that does not fit the type counts as `Any`.
///
/// To *pack* parts is to make `()` of none, the part itself of one, and a tuple of more.
#[derive(Clone, Debug, Default)]
pub enum Domain {
    #[default]
    Any,
    Integer(Width),
    /// Both ends are included.
    Between(i64, i64),
    Float(Format),
    /// A Unicode scalar value.
    Character,
    /// The bytes of valid UTF-8.
    Text,
    /// The parts, packed.
    Product(Vec<Domain>),
    /// The index of a variant and then the fields of each, packed. Those of the other variants hold 0, `false` or `[]`.
    Sum(Vec<Vec<Domain>>),
    /// So many items, packed.
    Array(Box<Domain>, usize),
    List(Box<Domain>),
    /// A list whose items ascend.
    Set(Box<Domain>),
    /// A list of pairs whose first parts ascend.
    Map(Box<Domain>),
    /// A list of nodes, with the root last.
    Tree(Box<Domain>),
    /// Within a node, the index of an earlier one.
    Child,
    /// Its parameter and its result.
    Function(Box<Domain>, Box<Domain>),
}

/// For an argument with indices into its own lists, which random numbers seldom get right.
pub trait Guide {
    /// How far from the plainest kind the argument is. Of two witnesses, the one of lower rank is better.
    fn rank(&self, argument: &Value) -> u32;

    fn highest_rank(&self) -> u32;

    /// An argument of at most this rank, with the numbers of one that was drawn at random.
    fn repair(&self, drawn: Value, rank: u32, seed: u64) -> Value;

    /// Arguments that are like this one, and smaller or of lower rank.
    fn simpler(&self, argument: &Value) -> Vec<Value>;
}
