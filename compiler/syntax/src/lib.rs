//! Rust text to the tree that the front end reads. It is a crate so that the front end's build can use it too.

pub mod ast;
mod diagnostic;
mod expand;
pub mod limits;
mod operator;
mod reader;
pub mod stored;

pub use diagnostic::{Diagnostic, FileId, Span};
pub use expand::{Build, Expanded, SourceFile, SourceMap, expand};
pub use reader::{
    Assumption, Piece, PieceKind, outline, parse_assumption, parse_library, passes_guards,
    syntax_tree, without_preamble,
};

/// Starts a path at the library's root, whatever the user has named `std`.
pub const LIBRARY_ROOT: &str = "$library";

/// The name before a leading `::`, whose members are the crates.
pub const EXTERN_ROOT: &str = "";

pub type Int = dashu_int::IBig;
pub type Name = std::rc::Rc<str>;
