//! bils, the ML-like input language of the Hobbit equivalence checker.

pub mod code;
pub mod helper;
mod lex;
mod meaning;
mod operator;
mod parse;
mod print;
pub mod run;
mod scopes;
mod tree;
mod types;
mod value;

pub use code::Program;
pub use lex::KEYWORDS;
pub use lex::ParseError;
pub use meaning::Meaning;
pub use parse::{MAX_NESTING, Parsed, parse_expr, parse_pair};
pub use print::{Printed, print_expr, print_pair};
pub use tree::{
    BinaryOp, Binder, Binding, Expr, ExprKind, Function, Int, Invariant, Mark, Name, Origin, Pair,
    Step, StepKind, Stop, Type, UnaryOp,
};
pub use types::{TypeError, check_expr, check_pair};
pub use value::{Move, Value};
