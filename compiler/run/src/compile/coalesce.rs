//! Lets registers share a slot where that saves a move, unless one is set while another is live.

use bils::code::{Op, Register};

use super::Function;
use super::access::{Access, changed_operand};
use super::sorts::Sort;

/// Larger classes are not worth the time that their test takes.
const MAX_CLASS: usize = 256;

/// For each register, the number of its class.
pub(super) fn classes(function: &Function, sorts: &[Sort]) -> Vec<usize> {
    let (ops, liveness) = (&function.code.ops, &function.liveness);
    // For each register, the instructions that come right after it is set.
    let mut starts = vec![Vec::new(); sorts.len()];
    let from_closure = function.from_closure.iter().map(|(_, register)| *register);
    for register in (0..function.code.parameters)
        .map(Register)
        .chain(from_closure)
    {
        starts[register.0 as usize].push(0);
    }
    let mut wishes = Vec::new();
    for (index, op) in ops.iter().enumerate() {
        for register in op.results() {
            starts[register.0 as usize].extend(op.successors(index));
        }
        match op {
            Op::Let(into, _) if let Some(access) = &function.accesses[index] => {
                if let Access::Write(path, _) = access {
                    wishes.push((false, *into, path.root));
                }
            }
            Op::Let(into, compute) => {
                wishes.extend(changed_operand(compute).map(|from| (false, *into, from)))
            }
            Op::Join { moves, target } => wishes.extend(
                moves
                    .iter()
                    .map(|(into, from)| (*target <= index, *into, *from)),
            ),
            _ => {}
        }
    }
    // Those that go round a loop come first.
    wishes.sort_by_key(|(goes_back, ..)| !goes_back);

    let mut classes: Vec<usize> = (0..sorts.len()).collect();
    let mut members: Vec<Vec<Register>> = (0..sorts.len() as u32)
        .map(|register| vec![Register(register)])
        .collect();
    for (_, into, from) in wishes {
        let Some(from) = from.register() else {
            continue;
        };
        let [a, b] = [into, from].map(|register| classes[register.0 as usize]);
        let overwrites = |set: usize, other: usize| {
            let mut places = members[set]
                .iter()
                .flat_map(|register| &starts[register.0 as usize]);
            places.any(|place| {
                liveness
                    .before(*place)
                    .iter()
                    .any(|live| classes[live.0 as usize] == other)
            })
        };
        let is_small = members[a].len() + members[b].len() <= MAX_CLASS;
        if a != b && sorts[a] == sorts[b] && is_small && !overwrites(a, b) && !overwrites(b, a) {
            for register in std::mem::take(&mut members[b]) {
                classes[register.0 as usize] = a;
                members[a].push(register);
            }
        }
    }
    classes
}
