//! What a proof has shown of two loops, in the names of their variables.

use super::events::Event;
use super::loops::{Loop, Variable};
use super::subject::Side;
use super::walk::Walk;

/// A variable of each side that are equal at the start of each turn.
#[derive(PartialEq)]
pub(super) struct Equation([String; 2]);

impl Equation {
    pub fn all(cycle: &Loop, walks: [&Walk; 2], events: [&Event; 2]) -> Vec<Equation> {
        let name = |variable: &Variable| {
            let (side, path) = (variable.member.side as usize, &variable.leaf.path);
            let register = walks[side].phis(events[side].index)[path[0]];
            let name = walks[side].code.register_names[register.0 as usize].as_ref()?;
            Some(
                path[1..]
                    .iter()
                    .fold(name.to_string(), |name, index| format!("{name}.{index}")),
            )
        };
        let (left, right): (Vec<_>, Vec<_>) = cycle
            .variables
            .iter()
            .partition(|variable| variable.member.side == Side::Left);
        let mut equations = Vec::new();
        for other in right {
            let twins = left
                .iter()
                .filter(|own| own.current.is(&other.current) && !own.current.is(&own.leaf.value));
            if let Some((own, other)) = twins.filter_map(|own| name(own)).next().zip(name(other)) {
                equations.push(Equation([own, other]));
            }
        }
        equations
    }
}

impl std::fmt::Display for Equation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "left.{} = right.{}", self.0[0], self.0[1])
    }
}
