//! Remembers the answers about types that are wholly known. Each adapter of a chain asks again about all before it.

use rustc_hash::FxHashMap;

use super::{Answer, Solver, Step};
use crate::ty::{HAS_VARIABLE, Predicate, Ty};

/// A question that is being decided, or that has no sure answer, has nothing here and goes the long way.
#[derive(Default)]
pub(super) struct Memo {
    holds: FxHashMap<Predicate, bool>,
    projections: FxHashMap<Ty, Option<Ty>>,
}

impl Solver<'_> {
    /// The step for a predicate, if a sure answer is known or can be found now.
    pub(super) fn recall(&mut self, predicate: &Predicate, depth: usize) -> Option<Step> {
        // A type with no parts is as quickly decided as looked up.
        if self
            .table
            .shallow(predicate.subject())
            .arguments()
            .is_empty()
        {
            return None;
        }
        let holds = match predicate {
            Predicate::Implements(..) => self.surely_holds(predicate, depth).then_some(true)?,
            Predicate::Equals(projection, wanted) => {
                let found = self.sure_projection(projection, depth)?;
                self.table.unify(&found, wanted)
            }
            Predicate::Callable(..) => return None,
        };
        Some(if holds {
            Step::Reduced(Vec::new())
        } else {
            Step::Fails
        })
    }

    fn surely_holds(&mut self, predicate: &Predicate, depth: usize) -> bool {
        let mut is_open = false;
        let predicate = predicate.map(|ty| {
            let ty = self.table.resolve(ty);
            is_open |= ty.has(HAS_VARIABLE);
            ty
        });
        if is_open {
            return false;
        }
        if let Some(known) = self.memo.holds.get(&predicate) {
            return *known;
        }
        self.memo.holds.insert(predicate.clone(), false);
        let holds = self.probe(|solver| solver.is_sure(predicate.clone(), depth));
        self.memo.holds.insert(predicate, holds);
        holds
    }

    fn sure_projection(&mut self, projection: &Ty, depth: usize) -> Option<Ty> {
        let projection = self.table.resolve(projection);
        if projection.has(HAS_VARIABLE) {
            return None;
        }
        if let Some(known) = self.memo.projections.get(&projection) {
            return known.clone();
        }
        self.memo.projections.insert(projection.clone(), None);
        let found = self.probe(|solver| {
            let variable = solver.table.variable();
            let is_sure = solver.is_sure(
                Predicate::Equals(projection.clone(), variable.clone()),
                depth,
            );
            let ty = solver.table.resolve(&variable);
            (is_sure && !ty.has(HAS_VARIABLE)).then_some(ty)
        });
        self.memo.projections.insert(projection, found.clone());
        found
    }

    /// That a closure is `Copy` is only assumed, and must be noted at each place.
    fn is_sure(&mut self, predicate: Predicate, depth: usize) -> bool {
        let copies = self.copied_closures.len();
        self.decide(vec![predicate], depth) == Answer::Yes && self.copied_closures.len() == copies
    }
}
