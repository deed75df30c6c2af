//! bils, the ML-like input language of the Hobbit equivalence checker.

pub mod helper;
mod tree;

pub use tree::*;
