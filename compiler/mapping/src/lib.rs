//! The typed core to bils: one module for each family of rules.

mod shape;
mod translation;

pub use shape::*;
pub use translation::*;
