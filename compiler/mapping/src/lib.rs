//! The typed core to bils. `translate` drives it: `lower` and `flow` make the functions, and `boundary` wraps them.

mod boundary;
mod client;
mod context;
mod digits;
mod flow;
mod layout;
mod lower;
mod names;
mod rules;
mod shape;
mod term;
mod translate;
mod translation;
mod variables;

pub use client::{Client, Continuation, STATE, Survivor};
pub use digits::with_unknown_digits;
pub use layout::Fields;
pub use rules::ALL as RULES;
pub use shape::{
    Boundary, DataShape, FunctionShape, Link, LinkKind, Parameter, Pool, Shape, StdKind,
    VariantShape,
};
pub use side::Side;
pub use translate::{pair_with_open_lengths, trace_pair, translate_pair, translate_side};
pub use translation::{
    Chooser, FIRST_FOREIGN_ORIGIN, Input, Ints, Moment, OriginInfo, Problem, Role, Rule,
    RustSource, Translation, Watched,
};
pub use variables::{Holder, Variable};

const TOO_DEEP: &str =
    "code whose bils would nest too deeply; split the function, or shorten its chain of cases";
