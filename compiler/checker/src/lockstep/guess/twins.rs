//! Guesses which pure loops are twins, by how much their instructions have in common.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bils::code::{Compute, Op, Operand};
use rustc_hash::FxHashMap;
use side::Side;

use crate::lockstep::certificate::Place;
use crate::lockstep::subject::Subject;

/// So many are tried for each loop.
const CANDIDATES: usize = 3;

/// For each of these loops on the right, the likeliest on the left. Of those that look alike, the one as far along is first.
pub(super) fn candidates(
    subjects: &[Subject; 2],
    mut loops: Vec<Place>,
) -> FxHashMap<Place, Vec<Place>> {
    loops.sort_by_key(|place| (place.function.0, place.index));
    let [left, right] = Side::BOTH.map(|side| {
        let own = loops.iter().filter(|place| place.side == side);
        Vec::from_iter(own.map(|place| (*place, features(&subjects[side], *place))))
    });
    let mut twins = FxHashMap::default();
    for (position, (place, own)) in right.iter().enumerate() {
        let mut order = Vec::from_iter(0..left.len());
        order.sort_by_cached_key(|index| {
            let other = &left[*index].1;
            let percent = 100 * own.intersection(other).count() / own.union(other).count().max(1);
            (Reverse(percent), index.abs_diff(position))
        });
        let likeliest = order.into_iter().take(CANDIDATES);
        twins.insert(*place, likeliest.map(|index| left[index].0).collect());
    }
    twins
}

/// A loop's operations, and the names and constants that they read.
fn features(subject: &Subject, place: Place) -> BTreeSet<String> {
    let code = subject.program.code(place.function);
    let mut features = BTreeSet::new();
    for index in subject.flows[place.function.0 as usize].body(place.index) {
        match &code.ops[index] {
            Op::Let(_, Compute::Helper(helper, _)) => features.insert(format!("{helper:?}")),
            Op::Let(_, Compute::Binary(op, ..)) => features.insert(format!("{op:?}")),
            _ => continue,
        };
        for operand in code.ops[index].operands() {
            features.extend(match operand {
                Operand::Register(register) => code.register_names[register.0 as usize]
                    .as_ref()
                    .map(|it| it.to_string()),
                Operand::Constant(index) => {
                    Some(format!("{:?}", subject.program.constants[index as usize]))
                }
                Operand::Capture(_) | Operand::Myself => None,
            });
        }
    }
    features
}
