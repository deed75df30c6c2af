//! The simplifier. Each pass takes a [`Program`] to one that its caller cannot tell from it.

mod box_nodes;
mod calls;
mod collapse;
mod flatten_nests;
mod liveness;
mod prune;
mod show;
mod sink_cells;
mod specialise;
mod split_phases;
mod types;

use bils::Program;

pub use calls::DirectCalls;
pub use collapse::{collapse, without_fast_paths};
pub use liveness::Liveness;
pub use show::show;
pub use types::{Type, Types};

pub type Pass = fn(&Program) -> Program;

/// The passes for a program that is to be run. Nodes are recognised by their helpers' text, so they
/// are boxed before those are inlined, and pruning removes what inlining has left over.
pub const FOR_RUNNING: [(&str, Pass); 4] = [
    ("index searches", collapse::index_searches),
    ("box nodes", box_nodes::box_nodes),
    ("specialise", specialise::specialise_with_choices),
    ("prune", prune::prune),
];

/// A proof has no use for boxes. It needs both sides to make their cells at the same point.
pub const FOR_PROVING: [(&str, Pass); 3] = [
    ("specialise", specialise::specialise),
    ("prune", prune::prune),
    ("sink cells", sink_cells::sink_cells),
];

/// After those, for a proof between loops that are written in different shapes.
pub const RESTRUCTURING: [(&str, Pass); 2] = [
    ("flatten nests", flatten_nests::flatten_nests),
    ("split phases", split_phases::split_phases),
];

pub fn simplify(program: &Program, passes: &[(&str, Pass)]) -> Program {
    let mut program = program.clone();
    for (_, pass) in passes {
        program = pass(&program);
    }
    program
}
