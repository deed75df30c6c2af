//! Rust text to a typed, monomorphic core. The only crate that sees syn.

mod check;
mod constant;
mod diagnostic;
mod items;
mod library;
pub mod limits;
mod mono;
mod program;
mod solve;
mod source;
mod syntax;
pub mod tree;
pub mod ty;
pub mod walk;

pub use diagnostic::{Diagnostic, Span};
pub use program::{Data, Function, Program, Variant};
pub use source::{Source, entry_names};
pub use syntax::syntax_tree;

/// The name of the entry function's last parameter in a program that calls C. See `library/ffi/calls.rs`.
pub const C_PARAMETER: &str = "c__functions";

pub type Int = dashu_int::IBig;
pub type Name = std::rc::Rc<str>;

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
