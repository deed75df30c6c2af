//! Finds that a loop has the instructions of an earlier one, as when `contains_key` and `insert` each search a map.
//!
//! If both start from equal values, they make the same turns. So the later one may begin with the last turn of the earlier, and
//! never jumps back. The earlier one may compute more, since each copy has kept only what its own results need.

use bils::code::{Op, Operand, Register};
use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{Kind, Walk};

/// What must be equal for one loop to repeat another. In each pair the later loop's comes first.
pub(super) struct Repeat {
    /// For each of the later loop's variables, the position of the earlier one's.
    pub variables: Vec<usize>,
    /// What the loops read and do not change.
    pub inputs: Vec<[Register; 2]>,
}

/// The loops are given by their headers, the later first.
pub(super) fn repeat(walk: &Walk, headers: [usize; 2]) -> Option<Repeat> {
    let mut matcher = Matcher {
        walk,
        headers,
        varying: headers.map(|header| varying(walk, header)),
        registers: FxHashMap::default(),
        targets: Vec::new(),
        pending: Vec::new(),
        inputs: Vec::new(),
    };
    let variables = matcher.jump(headers)?;
    while let Some(indices) = matcher.pending.pop() {
        matcher.block(indices)?;
    }
    Some(Repeat {
        variables,
        inputs: matcher.inputs,
    })
}

/// The registers of a loop that may differ from turn to turn.
fn varying(walk: &Walk, header: usize) -> FxHashSet<Register> {
    let mut varying = FxHashSet::from_iter(walk.phis(header));
    for op in walk.flow.body(header).map(|index| &walk.code.ops[index]) {
        let mut operands = op.operands().into_iter().filter_map(Operand::register);
        let is_computed = matches!(op, Op::Let(..)) && is_silent(walk, op);
        if !is_computed || operands.any(|it| varying.contains(&it)) {
            varying.extend(op.results());
        }
    }
    varying
}

fn is_silent(walk: &Walk, op: &Op) -> bool {
    matches!(Kind::of(walk.subject, op), None | Some(Kind::Law(_)))
}

struct Matcher<'a, 'w> {
    walk: &'w Walk<'a>,
    headers: [usize; 2],
    varying: [FxHashSet<Register>; 2],
    /// From the later loop's to the earlier one's.
    registers: FxHashMap<Register, Register>,
    targets: Vec<[usize; 2]>,
    /// The blocks that are yet to be compared, by their first instructions.
    pending: Vec<[usize; 2]>,
    inputs: Vec<[Register; 2]>,
}

impl Matcher<'_, '_> {
    /// Compares instructions up to the next jump, and passes over those that only the earlier loop has.
    fn block(&mut self, [mut later, mut earlier]: [usize; 2]) -> Option<()> {
        let ops = &self.walk.code.ops;
        loop {
            if !is_silent(self.walk, &ops[later]) || !is_silent(self.walk, &ops[earlier]) {
                return None;
            }
            match (&ops[later], &ops[earlier]) {
                (own, other @ Op::Let(..)) => {
                    later += usize::from(self.are_same(own, other));
                    earlier += 1;
                }
                (
                    Op::Branch {
                        condition,
                        otherwise,
                    },
                    Op::Branch {
                        condition: test,
                        otherwise: other,
                    },
                ) => {
                    self.operand([*condition, *test])?;
                    self.arm([later + 1, earlier + 1])?;
                    return self.arm([*otherwise, *other]);
                }
                (
                    Op::Join { moves, target },
                    Op::Join {
                        moves: others,
                        target: other,
                    },
                ) => {
                    let positions = self.jump([*target, *other])?;
                    let mut pairs = moves.iter().zip(positions);
                    return pairs.try_for_each(|((_, own), position)| {
                        self.operand([*own, others[position].1])
                    });
                }
                _ => return None,
            }
        }
    }

    /// Both leave their loops, or both go on.
    fn arm(&mut self, indices: [usize; 2]) -> Option<()> {
        let [later, earlier] =
            [0, 1].map(|it| self.walk.flow.is_within(indices[it], self.headers[it]));
        if later && earlier {
            self.pending.push(indices);
        }
        (later == earlier).then_some(())
    }

    /// For each register that the later jump sets, the position of the earlier one's.
    fn jump(&mut self, [later, earlier]: [usize; 2]) -> Option<Vec<usize>> {
        // Targets correspond one to one, so that the loops are always in the same turn.
        if !self.targets.contains(&[later, earlier]) {
            if self
                .targets
                .iter()
                .any(|known| known[0] == later || known[1] == earlier)
            {
                return None;
            }
            self.targets.push([later, earlier]);
            self.pending.push([later, earlier]);
        }
        let [own, others] = [later, earlier].map(|target| self.walk.phis(target));
        let name = |register: Register| &self.walk.code.register_names[register.0 as usize];
        // The earlier loop may have more, and the names then tell which. A wrong pairing fails at an operand.
        let (mut candidates, mut positions) = (0..others.len(), Vec::new());
        for &phi in &own {
            let position = candidates
                .find(|it| own.len() == others.len() || name(others[*it]) == name(phi))?;
            self.registers.insert(phi, others[position]);
            positions.push(position);
        }
        Some(positions)
    }

    fn are_same(&mut self, own: &Op, other: &Op) -> bool {
        let mut copy = own.clone();
        for (operand, theirs) in copy.operands_mut().into_iter().zip(other.operands()) {
            *operand = theirs;
        }
        let (Op::Let(register, compute), Op::Let(theirs, expected)) = (copy, other) else {
            return false;
        };
        let known = self.inputs.len();
        let mut pairs = own.operands().into_iter().zip(other.operands());
        if compute == *expected && pairs.all(|(own, other)| self.operand([own, other]).is_some()) {
            self.registers.insert(register, *theirs);
            return true;
        }
        self.inputs.truncate(known);
        false
    }

    fn operand(&mut self, operands: [Operand; 2]) -> Option<()> {
        let [Operand::Register(own), Operand::Register(other)] = operands else {
            return (operands[0] == operands[1]).then_some(());
        };
        if let Some(known) = self.registers.get(&own) {
            return (*known == other).then_some(());
        }
        if self.varying[0].contains(&own) || self.varying[1].contains(&other) {
            return None;
        }
        self.inputs.push([own, other]);
        Some(())
    }
}
