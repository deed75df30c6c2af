//! The simplifier. Each pass takes a [`Program`] to one that its caller cannot tell from it.

mod box_nodes;
mod calls;
mod index_searches;
mod liveness;
mod prune;
mod show;
mod specialise;
mod types;
mod utf8_tests;

use bils::Program;

pub use calls::DirectCalls;
pub use liveness::Liveness;
pub use show::show;
pub use types::{Type, Types};

pub type Pass = fn(&Program) -> Program;

/// The passes for a program that is to be run. Nodes are recognised by their helpers' text, so they
/// are boxed before those are inlined, and pruning removes what inlining has left over.
pub const FOR_RUNNING: [(&str, Pass); 4] = [
    ("index searches", index_searches::index_searches),
    ("box nodes", box_nodes::box_nodes),
    ("specialise", specialise::specialise),
    ("prune", prune::prune),
];

/// A proof knows a search and a test for UTF-8 by their laws, and has no use for boxes.
pub const FOR_PROVING: [(&str, Pass); 4] = [
    ("index searches", index_searches::index_searches),
    ("collapse UTF-8 tests", utf8_tests::collapse_utf8_tests),
    ("specialise", specialise::specialise),
    ("prune", prune::prune),
];

pub fn simplify(program: &Program, passes: &[(&str, Pass)]) -> Program {
    let mut program = program.clone();
    for (_, pass) in passes {
        program = pass(&program);
    }
    program
}
