//! What the entry wrapper keeps of a pool while it takes the input in and gives the result out.

use bils::{Expr, Name};
use front::ty::Ty;

use crate::Pool;
use crate::lower::StoreKind;

#[derive(Clone)]
pub struct OpenPool {
    pub pool: Pool,
    pub ty: Ty,
    /// Where its entries go: among the cells if a link is the index of one, and else among the allocations.
    pub store: StoreKind,
    pub input: Expr,
    pub length: Expr,
    /// The index of its first entry's counts.
    pub first_counts: Expr,
    pub renaming: Option<Renaming>,
}

#[derive(Clone)]
pub struct Renaming {
    /// The function from an index in the store to one in the result.
    pub number: Name,
    /// The location of the indices of the new entries that have been reached.
    pub reached: Name,
}
