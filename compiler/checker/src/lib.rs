//! Decides whether two bils programs are equivalent. It knows no Rust and does no I/O.

mod host;
mod verdict;
mod witness;

pub use host::Host;
pub use verdict::{Doubt, Proof, Verdict};
pub use witness::{Witness, replay};

use bils::{Pair, TypeError};

pub fn check(pair: &Pair, _host: &mut dyn Host) -> Verdict {
    match bils::check_pair(pair) {
        Ok(_) => Verdict::Inconclusive(Doubt { stopped_by: "no engine applies".into(), ..Doubt::default() }),
        Err(error) => Verdict::IllTyped(error),
    }
}

/// What each side computes, as text, with its branches merged. `parameters` names the argument's parts.
pub fn symbolic_results(pair: &Pair, _parameters: &[String]) -> Result<[String; 2], TypeError> {
    bils::check_pair(pair).map(|_| Default::default())
}
