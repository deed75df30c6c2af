//! The plain data that the core and its shells exchange. The page links this and not the compiler.
//!
//! Every offset counts bytes of UTF-8 in the text as it was given.

mod account;
pub mod calls;
mod conditions;
pub mod hobbit;
pub mod lesson;
pub mod link;
mod listing;
pub mod message;
mod next;
mod plan;
pub mod prose;
pub mod race;
mod report;
mod sources;

pub use account::{Excerpt, Remark, RemarkKind};
pub use conditions::{Conditions, quote_all};
pub use listing::{Compiled, Fold, Link, Listing, Parameter, Rule, View};
pub use next::{Change, NextStep};
pub use plan::{Part, Plan};
pub use report::{
    Diagnostic, Label, Moment, Outcome, OutcomeKind, Repair, Report, Run, Step, Trace, Verdict,
    Witness,
};
pub use side::Side;
pub use sources::{
    Edition, File, Ints, Language, MAX_SOURCE_BYTES, Package, Place, Source, Sources, Span,
    decode_source,
};
