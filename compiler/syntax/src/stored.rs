//! The library as the build stores it. Impls are most of it and a program needs few, so each is encoded by itself.

use serde::{Deserialize, Serialize};

use crate::ast::Item;

#[derive(Serialize, Deserialize)]
pub struct Library<'a> {
    /// All but the impls.
    pub items: Vec<Item>,
    #[serde(borrow)]
    pub impls: Vec<Impl<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Impl<'a> {
    /// From the library's root, as `a::b`.
    pub module: &'a str,
    /// The last name of the trait's path.
    pub of_trait: Option<&'a str>,
    /// The names of its functions with spaces between them, unless it has a trait.
    pub names: &'a str,
    pub function_count: usize,
    /// An [`ast::Impl`](crate::ast::Impl) without its functions.
    pub header: &'a [u8],
    /// A list of byte strings, each a [`LazyFunction`](crate::ast::LazyFunction).
    pub functions: &'a [u8],
}
