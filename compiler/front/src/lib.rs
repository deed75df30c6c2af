//! Rust text to a typed, monomorphic core. The only crate that sees syn.

mod diagnostic;

pub use diagnostic::{Diagnostic, Span};

/// How a struct or a variant writes its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Unit,
    Tuple,
    Named,
}

/// How often, and with what access, a function value may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CallKind {
    Pointer,
    Fn,
    FnMut,
    FnOnce,
}
