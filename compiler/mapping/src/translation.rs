//! What goes into the mapping and what comes out.

use std::rc::Rc;

use front::{Diagnostic, Edition, EntryName, Sample, Span};

use crate::{Boundary, Client, Shape, Side, Variable};

/// What arithmetic that overflows does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ints {
    #[default]
    Checked,
    Wrapping,
    Unbounded,
}

#[derive(Clone, Copy, Debug)]
pub struct RustSource<'a> {
    pub code: &'a std::rc::Rc<front::Expanded>,
    pub entry: Option<&'a str>,
    /// None is 2024, unless only 2021 accepts the pair.
    pub edition: Option<Edition>,
    /// Conditions on the entry's parameters. Those of the left side hold for both.
    pub assumptions: &'a [String],
}

/// One side of a pair.
pub enum Input<'a> {
    Rust(RustSource<'a>),
    /// A hand-written function of the boundary's arguments. It gets the Rust side's input guard.
    /// Its origins are kept as they are, so they must not be below [`FIRST_FOREIGN_ORIGIN`].
    Bils(bils::Expr),
}

pub const FIRST_FOREIGN_ORIGIN: u32 = 1 << 30;

/// An error, and the side whose text it points into.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub side: Side,
    pub diagnostic: Diagnostic,
}

/// The bils for one side (`T` is an expression) or for both (`T` is a pair).
#[derive(Debug)]
pub struct Translation<T> {
    pub bils: T,
    /// How it is to be read: by its traces, unless a side is hand-written.
    pub meaning: bils::Meaning,
    /// If there are assumptions: a function of the same input that returns `()` just where they are met.
    pub precondition: Option<bils::Expr>,
    /// Indexed by [`bils::Origin`].
    pub origins: Vec<OriginInfo>,
    pub variables: Vec<Variable>,
    pub boundary: Boundary,
    /// The same values as the right side takes and gives them: it may have `&[T]` for `Vec<T>`.
    pub right_boundary: Boundary,
    /// What stands in for the entries, if they are abstract types.
    pub client: Option<Client>,
    /// Each side's statics that can change, and that code outside the comparison may use too.
    pub shared_statics: [Vec<front::SharedStatic>; 2],
    /// Whether a side looks at the identity or the counts of an `Rc`.
    pub tells_handles_apart: bool,
    /// Whether a list of tags may be longer than the checker takes any list of numbers to be.
    pub lists_empty_enums: bool,
    /// Whether the same holds of a list of arrays, if a length that is an input is 0.
    pub lists_open_arrays: bool,
    /// What is compared on each Rust side.
    pub entries: [Option<EntryName>; 2],
    /// The sample chosen for each generic parameter of each entry, as Rust text.
    pub samples: [Vec<Sample>; 2],
    pub generality: front::Generality,
    /// The edition that each Rust side was read in.
    pub editions: [Option<Edition>; 2],
    /// Whether no edition was given, and 2021 may give the pair another meaning.
    pub depends_on_edition: bool,
    /// What std leaves open in the code reached. Not empty if and only if `open_choice` is used.
    pub open_choices: Vec<String>,
    /// The types of the numbers that each side's own code computes. A literal alone is not computed.
    pub number_types: [Vec<String>; 2],
    /// Whether the code reached has a place at which behaviour is undefined.
    pub may_be_undefined: bool,
    /// Whether it has a static that can change.
    pub has_statics: bool,
    /// Whether a side has a function of the user's besides its entry.
    pub has_helpers: bool,
    /// For each side that has one, a place where a panic may run a destructor whose work can be seen. The bils
    /// leaves that work out. Empty opposite hand-written bils, where a panic hides it.
    pub unwinds_at: Vec<(Side, Span)>,
    /// Whether the sides unwind alike, given that their bils is the same.
    pub(crate) unwinds_alike: bool,
    /// Why Hobbit's verdict on this text might not be about the Rust. Empty when it is exact.
    pub hobbit_limits: Vec<String>,
}

impl Translation<bils::Pair> {
    /// Whether the sides are the same, in their bils and in what the bils leaves out.
    pub fn is_same_program(&self) -> bool {
        self.bils.left == self.bils.right
            && self.shared_statics[0] == self.shared_statics[1]
            && (self.unwinds_at.is_empty() || self.unwinds_alike)
    }

    /// Whether either side has a raw pointer among its parameters.
    pub fn takes_pointers(&self) -> bool {
        !self.boundary.pointers.is_empty() || !self.right_boundary.pointers.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct OriginInfo {
    pub side: Side,
    /// In the user's text. Helpers, library code and the entry wrapper have none.
    pub span: Option<Span>,
    pub role: Role,
    pub rule: &'static Rule,
}

#[derive(Clone, Debug)]
pub enum Role {
    Function,
    Statement,
    Expression,
    /// A step that defines a helper.
    Support,
    /// A step that defines a library function. If the side has an open choice: with [`front::Program::describe`].
    Library(Option<Rc<str>>),
    /// A step of the entry wrapper: the guard, the locations, the call.
    Wrapper,
    /// A `_bot_`, with its message.
    Stop(Rc<str>),
    /// An `open_choice`, with what it is about.
    OpenChoice(Rc<str>, Chooser),
    /// A `_print_` in a traced translation. Its operand is the values of these variables, packed.
    Trace(Moment, Vec<Watched>),
}

/// When a trace is printed, in relation to its span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    BeforeStatement,
    StartOfTurn,
    EndOfFunction,
    /// It has only the variables that the closure captures.
    EndOfClosure,
}

/// A variable in a trace.
#[derive(Clone, Debug)]
pub struct Watched {
    pub name: Rc<str>,
    /// A map or a set in it is as the library keeps it: a list of pairs, and then its order.
    pub shape: Shape,
    /// If so, it is printed as a list, which is empty until it has a value.
    pub is_deferred: bool,
}

/// What really settles a choice that std leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chooser {
    /// std's code, from what it is given and how it is called.
    Code,
    /// Chance, or one function of std's whoever calls it.
    Local,
    /// Something that the library does not keep, such as what was reserved.
    History,
}

/// A rule of the mapping, as it is taught.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    /// Stable, and fit for a URL fragment.
    pub id: &'static str,
    pub title: &'static str,
    /// Two or three sentences. Code stands between backticks.
    pub text: &'static str,
    pub rust: &'static str,
    pub bils: &'static str,
}
