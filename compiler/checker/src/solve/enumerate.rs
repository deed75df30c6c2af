//! Runs a circuit on every assignment of its inputs, 64 at a time, if the time is enough for that.

use super::Answer;
use super::blast::Blasted;
use super::circuit::{Gate, Wire};
use crate::clock::Clock;

const MAX_INPUTS: usize = 30;
const GATES_PER_MICROSECOND: u128 = 400;
/// The first inputs, which take all their values within one word: bit `n` spells the number `n`.
const LANES: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

fn filled(is_on: bool) -> u64 {
    if is_on { u64::MAX } else { 0 }
}

pub(super) fn solve(blasted: &Blasted, clock: &Clock) -> Answer {
    let used = blasted.circuit.cone(blasted.output);
    let gates: Vec<_> = blasted
        .circuit
        .gates
        .iter()
        .enumerate()
        .filter(|(index, _)| used[*index])
        .collect();
    let inputs = gates
        .iter()
        .filter(|(_, gate)| matches!(gate, Gate::Input(_)))
        .count();
    let spare = inputs.saturating_sub(LANES.len());
    if inputs > MAX_INPUTS
        || (gates.len() as u128) << spare > clock.left().as_micros() * GATES_PER_MICROSECOND
    {
        return Answer::Unknown;
    }
    let mut words = vec![0; used.len()];
    let read = |words: &[u64], wire: Wire| words[wire.gate()] ^ filled(wire.is_negated());
    for block in 0..1u32 << spare {
        if block % 64 == 63 && clock.expired() {
            return Answer::Unknown;
        }
        let mut inputs = LANES
            .into_iter()
            .chain((0..spare).map(|place| filled(block >> place & 1 == 1)));
        for &(index, gate) in &gates {
            let of = |wire| read(&words, wire);
            words[index] = match *gate {
                Gate::Off => 0,
                Gate::Input(_) => inputs.next().expect("the inputs were counted"),
                Gate::And(a, b) => of(a) & of(b),
                Gate::Xor(a, b) => of(a) ^ of(b),
                Gate::Select(condition, a, b) => (of(condition) & of(a)) | (of(!condition) & of(b)),
            };
        }
        let holds = read(&words, blasted.output);
        if holds != 0 {
            return Answer::Possible(
                blasted.model(|gate| words[gate] >> holds.trailing_zeros() & 1 == 1),
            );
        }
    }
    Answer::Impossible
}
