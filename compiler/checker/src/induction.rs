//! Proofs by induction.

use std::collections::BTreeSet;

use bils::code::FunctionId;

use crate::Proof;
use crate::clock::Clock;
use crate::game::Game;

#[derive(Default)]
pub(crate) struct Induction {
    pub long_loops: [BTreeSet<FunctionId>; 2],
}

impl Induction {
    pub fn resume(&mut self, _: &Game, _: &mut Clock) -> Option<Proof> {
        None
    }
}
