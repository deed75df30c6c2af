//! What the caller of a check may know about the first argument, beyond its type.

use bils::Value;

/// For an argument with indices into its own lists, which random numbers seldom get right. It steers only the search
/// for a witness: no verdict rests on it.
pub trait Guide {
    /// How far from the plainest kind the argument is. Of two witnesses, the one of lower rank is better.
    fn rank(&self, argument: &Value) -> u32;

    fn highest_rank(&self) -> u32;

    /// An argument of at most this rank, with the numbers of one that was drawn at random.
    fn repair(&self, drawn: Value, rank: u32, seed: u64) -> Value;

    /// Arguments that are like this one, and smaller or of lower rank.
    fn simpler(&self, argument: &Value) -> Vec<Value>;
}
