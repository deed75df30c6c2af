//! What the shells call. It takes and returns the plain data of [`api`], and does no I/O.
//!
//! Deep programs need a large stack: see [`STACK_BYTES`].

mod account;
mod assume;
mod calls;
mod choices;
mod code;
mod compare;
mod generic;
mod hints;
mod hobbit;
mod job;
mod listing;
mod next;
mod outline;
mod own_code;
mod plan;
mod repair;
mod run;
mod scan;
mod shortcut;
mod subject;
mod trace;
mod unwinding;
mod vacuity;
mod views;
pub mod witness;

pub use calls::call;
pub use code::{gather, missing_modules, self_contained};
pub use hobbit::interpret;
pub use job::{Engines, Host, compare, compare_with, work};
pub use listing::{compile, compile_side, list, pair_file};
pub use plan::{Purpose, plan};
pub use run::run;
pub use views::{syntax_tree, view};

/// Enough for the deepest program within the limits, on a native thread.
pub const STACK_BYTES: usize = 512 << 20;
