//! The kernel's rule for a loop that repeats an earlier one of its own side. It is no event, and needs no twin.

use bils::code::Register;

use super::Kernel;
use crate::lockstep::repeats::{Repeat, repeat};
use crate::lockstep::values::equality;
use crate::lockstep::walk::{Event, Walk};

use crate::term::{FALSE, Term, Terms};

/// Of the earlier loops with the same instructions, so many are put to the solver.
const MOST_TRIED: usize = 3;

impl Kernel<'_, '_, '_> {
    /// If the loop is shown to be a repeat, resumes the walk at its last turn.
    pub(super) fn skip_repeat(&mut self, walk: &mut Walk, entry: &Event) -> bool {
        if self.certificate.is_hasty {
            return false;
        }
        let parties = self.loops.iter().rev().flat_map(|cycle| &cycle.parties);
        let finished = parties.filter(|it| {
            it.side == walk.subject.side && !walk.flow.is_within(entry.index, it.entry.index)
        });
        let mut candidates = Vec::new();
        for earlier in finished.map(|party| &party.entry) {
            if let Some(found) = repeat(walk, [entry.index, earlier.index]) {
                let goal = is_repeated(&mut self.logic.terms, walk, [entry, earlier], &found);
                candidates.extend((goal != FALSE).then_some((earlier.index, found, goal)));
            }
        }
        for (header, found, goal) in candidates.into_iter().take(MOST_TRIED) {
            if self.logic.proves(&[(&walk.record, &entry.reach)], goal) {
                let phis = walk.phis(header);
                let last = found
                    .variables
                    .iter()
                    .map(|it| walk.registers[phis[*it].0 as usize].clone());
                walk.resume(entry, entry.reach.latest, last.collect());
                return true;
            }
        }
        false
    }
}

/// That the run has been through the earlier loop, with the same values.
fn is_repeated(
    terms: &mut Terms,
    walk: &Walk,
    [later, earlier]: [&Event; 2],
    found: &Repeat,
) -> Term {
    let typed =
        |register: Register| walk.typed(register, walk.registers[register.0 as usize].clone());
    let mut pairs = Vec::from_iter(found.inputs.iter().map(|pair| pair.map(typed)));
    for (own, position) in later.inputs.iter().zip(&found.variables) {
        pairs.push([own.clone(), earlier.inputs[*position].clone()]);
    }
    let mut conditions = earlier.reach.path.clone();
    for [own, other] in pairs {
        if own.ty != other.ty {
            return FALSE;
        }
        conditions.push(equality(terms, &own.value, &other.value));
    }
    terms.all(conditions)
}
