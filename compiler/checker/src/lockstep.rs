//! Proves an edit: two simplified programs that make the same calls and go round their loops together.
//!
//! Each function is walked once, with unknowns for what a loop changes and for what a call gives. Loops, calls and other
//! effects are *events*. Each event of the right side must have a twin on the left that happens under the same condition,
//! and the two then share their unknowns. So what is the same on both sides makes the same terms and costs nothing, an
//! edit is settled at the next event, and no loop has to be shown to end.
//!
//! ```text
//! for i in 0..v.len() { s += v[i] }        for x in v.iter() { total += x }
//! ```
//!
//! Here `i` and the iterator's index are both the number of turns `k`, and `s` and `total` share an unknown. It remains
//! to show that the sides go round again under the same condition, which is that `k < v.len()` and the sum fits, and that
//! they then add the same.
//!
//! A loop that has no event in it and is shown to end need not keep its place, nor have a twin. What it does can be told by a
//! *summary* of all its turns, and two such loops can be related by induction.
//!
//! `kernel` checks a certificate, which says how each variable moves and which go together. `guess` looks for one.

mod bounds;
mod cases;
mod certificate;
mod entail;
mod events;
mod explain;
mod flow;
mod guess;
mod kernel;
mod laws;
mod loops;
mod masks;
mod memory;
mod orders;
mod pieces;
mod relations;
mod repeats;
mod subject;
mod summary;
#[cfg(test)]
mod tests;
mod universals;
mod utf8;
mod values;
mod views;
mod walk;

pub(crate) use views::Lockstep;
