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
mod plan;
pub mod prose;
pub mod race;
mod report;
mod sources;

pub use account::{Excerpt, Remark, RemarkKind};
pub use conditions::{Change, Conditions, NextStep, quote_all};
pub use listing::*;
pub use plan::{Part, Plan};
pub use report::*;
pub use side::Side;
pub use sources::*;
