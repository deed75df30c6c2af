//! Finds uses after a move, conflicting borrows, and references that outlive their owner.
//!
//! This is rustc's check by non-lexical lifetimes (RFC 2094), with one difference: where we know less than rustc, we
//! leave a constraint out. So an error here is one in rustc too, and some of rustc's go unseen.
//!
//! ```text
//! 1  let first = v.first();     the loan of `v` has region 'a, and the signature of `first` makes 'a outlive 'b,
//! 2  v.push(0);                 which is in the type `Option<&'b u8>` of `first`
//! 3  use(first);
//! ```
//!
//! `first` is live from 1 to 3, so the loan is too, and the mutable borrow at 2 conflicts with it.
//!
//! `build` turns a body into a control-flow `graph` of accesses to places, and collects which `regions` outlive which.
//! `moves` then follows each move through the graph, and `loans` each borrow. A closure has a graph of its own.

mod build;
mod faults;
mod graph;
mod loans;
mod moves;
mod regions;
mod signatures;
mod traits;

pub(crate) use self::build::check;
pub(crate) use self::faults::assigned_twice;
