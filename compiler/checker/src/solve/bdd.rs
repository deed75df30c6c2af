//! A circuit to a binary decision diagram, given up once it grows large.
//!
//! Bits of the same place are neighbours in the order, which keeps sums, counts and comparisons small.

use biodivine_lib_bdd::{Bdd, BddVariableSet, op_function};

use super::Answer;
use super::blast::Blasted;
use super::circuit::{Gate, Wire};
use crate::clock::{Clock, Steps};

const MAX_INPUTS: usize = 1024;
const MAX_NODES: usize = 20_000;
const MAX_LIVE_NODES: usize = 10_000_000;
/// The price of each node of an operation's result and operands.
const NODE: Steps = 60;

pub(super) fn solve(blasted: &Blasted, clock: &Clock) -> Answer {
    if clock.expired() {
        return Answer::Unknown;
    }
    build(blasted, clock).unwrap_or_else(|| {
        // For the operation that outgrew its limit.
        clock.spend(NODE * MAX_NODES as Steps);
        Answer::Unknown
    })
}

fn build(blasted: &Blasted, clock: &Clock) -> Option<Answer> {
    let used = blasted.circuit.cone(blasted.output);
    let gates = || {
        blasted
            .circuit
            .gates
            .iter()
            .copied()
            .enumerate()
            .filter(|(index, _)| used[*index])
    };
    let mut last_use = vec![usize::MAX; used.len()];
    let mut inputs = Vec::new();
    for (index, gate) in gates() {
        gate.inputs()
            .for_each(|input| last_use[input.gate()] = index);
        if let Gate::Input(place) = gate {
            if inputs.len() == MAX_INPUTS {
                return None;
            }
            inputs.insert(
                inputs.partition_point(|(higher, _)| *higher >= place),
                (place, index),
            );
        }
    }
    let set = BddVariableSet::new_anonymous(inputs.len() as u16);
    let mut variables = vec![None; used.len()];
    inputs
        .iter()
        .zip(set.variables())
        .for_each(|((_, gate), variable)| variables[*gate] = Some(variable));

    let mut diagrams: Vec<Option<Bdd>> = vec![None; used.len()];
    let mut live = 0;
    for (index, gate) in gates() {
        let of = |wire: Wire| diagrams[wire.gate()].as_ref();
        let and = |a: Wire, b: Wire| {
            let sign =
                |value: Option<bool>, wire: Wire| value.map(|value| value != wire.is_negated());
            Bdd::binary_op_with_limit(MAX_NODES, of(a)?, of(b)?, |x, y| {
                op_function::and(sign(x, a), sign(y, b))
            })
        };
        let diagram = match gate {
            Gate::Off => set.mk_false(),
            Gate::Input(_) => set.mk_var(variables[index]?),
            Gate::And(a, b) => and(a, b)?,
            Gate::Xor(a, b) => {
                Bdd::binary_op_with_limit(MAX_NODES, of(a)?, of(b)?, op_function::xor)?
            }
            Gate::Select(c, a, b) => {
                Bdd::binary_op_with_limit(MAX_NODES, &and(c, a)?, &and(!c, b)?, op_function::or)?
            }
        };
        let operands: usize = gate.inputs().filter_map(of).map(Bdd::size).sum();
        clock.spend(NODE * (diagram.size() + operands + 8) as Steps);
        live += diagram.size();
        diagrams[index] = Some(diagram);
        for input in gate
            .inputs()
            .filter(|input| last_use[input.gate()] == index)
        {
            live -= diagrams[input.gate()]
                .take()
                .map_or(0, |diagram| diagram.size());
        }
        if live > MAX_LIVE_NODES || clock.expired() {
            return None;
        }
    }
    let output = diagrams[blasted.output.gate()].take()?;
    let output = if blasted.output.is_negated() {
        output.not()
    } else {
        output
    };
    Some(
        output
            .sat_witness()
            .map_or(Answer::Impossible, |valuation| {
                Answer::Possible(blasted.model(|gate| {
                    variables[gate].is_some_and(|variable| valuation.value(variable))
                }))
            }),
    )
}
