//! Rust text to a typed, monomorphic core. `stages.rs` says how.

mod abstract_type;
mod borrowck;
mod constant;
mod elaborate;
mod entry;
mod float;
mod ids;
mod infer;
mod interface;
mod intrinsic;
mod lang;
mod library;
pub mod limits;
mod mono;
mod needs;
mod print;
mod program;
mod resolve;
mod solve;
mod source;
mod stages;
mod statics;
pub mod tree;
pub mod ty;
mod validate;
pub mod walk;

pub use abstract_type::{
    AbstractType, CallSyntax, Contents, Fallibility, Gap, Input, Operation, OperationSignature,
    Output, Passing,
};
pub use entry::samples::{Generality, Sample};
pub use entry::universal::Bounds;
pub use entry::{EntryName, Route};
pub use interface::{Interface, Member, MemberKind, Struct};
pub use lang::LangType;
pub use needs::{Needs, Tracking};
pub use program::{Data, Function, Program, SharedStatic, Unwinding, Variant};
pub use source::Source;
pub use stages::Stage;
pub use syntax::ast::Form;
pub use syntax::{
    Assumption, Build, Diagnostic, Expanded, FileId, Int, Name, SourceMap, Span, expand,
    passes_guards, syntax_tree, without_preamble,
};

/// The name of the entry function's last parameter in a program that calls C. See `library/ffi/calls.rs`.
pub const C_PARAMETER: &str = "c__functions";

/// The entry that the mapping writes for an abstract type. Its closures share one state, so its borrows are not checked.
pub const CLIENT: &str = "the::client";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    E2021,
    #[default]
    E2024,
}

/// How often, and with what access, a function value may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CallKind {
    Pointer,
    Fn,
    FnMut,
    FnOnce,
}
