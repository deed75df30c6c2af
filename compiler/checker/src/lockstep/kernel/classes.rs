//! The kernel's rules for values that are claimed to go together.

use rustc_hash::FxHashMap;
use side::Side;

use super::Kernel;
use crate::lockstep::cases;
use crate::lockstep::certificate::{Claim, Member, Scope};
use crate::lockstep::entail::Position;
use crate::lockstep::pieces;
use crate::lockstep::values::{Leaf, Typed, assemble, equality, fresh, leaves, row};
use crate::symbolic::Value;
use crate::term::{TRUE, Term};

/// Lists that were made in more steps are first compared by their pieces.
const MOST_AT_ONCE: usize = 4;

impl Kernel<'_, '_, '_> {
    /// Values for both sides that are equal where they go together. The left side's may be given.
    pub(super) fn related(
        &mut self,
        scope: Scope,
        models: &[Vec<Typed>; 2],
        given: Option<&[Value]>,
    ) -> [Vec<Value>; 2] {
        let mut classes = FxHashMap::default();
        Side::BOTH.map(|side| {
            let mut models = models[side].clone();
            let given = if side == Side::Left { given } else { None };
            for (model, value) in models.iter_mut().zip(given.unwrap_or_default()) {
                model.value = value.clone();
            }
            let mut values = Vec::new();
            for (
                leaf,
                Leaf {
                    value, ty, bounds, ..
                },
            ) in leaves(&models).into_iter().enumerate()
            {
                let colour = self.certificate.colour(Member { scope, side, leaf });
                let first = || {
                    if given.is_some() {
                        value
                    } else {
                        fresh(&mut self.logic.terms, &ty, &bounds)
                    }
                };
                values.push(
                    classes
                        .entry((colour, ty.clone()))
                        .or_insert_with(first)
                        .clone(),
                );
            }
            assemble(&models, values)
        })
    }

    pub(super) fn check_classes(
        &mut self,
        scope: Scope,
        values: &[Vec<Typed>; 2],
        places: &[Position],
    ) {
        let mut classes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for side in Side::BOTH {
            for (leaf, Leaf { value, ty, .. }) in leaves(&values[side]).into_iter().enumerate() {
                let member = Member { scope, side, leaf };
                classes
                    .entry((self.certificate.colour(member), ty))
                    .or_default()
                    .push((member, value));
            }
        }
        classes
            .into_values()
            .for_each(|class| self.check_class(class, places));
    }

    pub(super) fn check_class(&mut self, class: Vec<(Member, Value)>, places: &[Position]) {
        let alone = class.into_iter().map(|(member, value)| Group {
            members: vec![member],
            value,
        });
        // What is equal with no solver's help comes together first.
        let terms = &mut self.logic.terms;
        let groups = merged(alone, |a, b| equality(terms, &a.value, &b.value) == TRUE);
        let groups = merged(groups, |a, b| {
            (!self.certificate.is_hasty || a.complements(b))
                && self.are_equal(places, &a.value, &b.value)
        });
        if groups.len() > 1 {
            let parts = groups.into_iter().map(|group| group.members);
            self.findings.rejected.push(Claim::Class(parts.collect()));
        }
    }

    /// They must have the same type.
    pub(super) fn are_equal(&mut self, places: &[Position], a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Sequence(_), _) if a.is(b) => return true,
            (Value::Tuple(a), Value::Tuple(b)) => {
                return a
                    .iter()
                    .zip(b.iter())
                    .all(|(a, b)| self.are_equal(places, a, b));
            }
            (Value::Sequence(a), Value::Sequence(b))
                if a.depth.min(b.depth) > MOST_AT_ONCE
                    && pieces::are_equal(&mut self.logic, places, [a, b]) =>
            {
                return true;
            }
            _ => {}
        }
        if self.logic.has_inner_facts
            && let Some(same) = self.same_rows(a, b)
            && self.logic.proves(places, same)
        {
            return true;
        }
        let same = equality(&mut self.logic.terms, a, b);
        if a.is_flat() && self.loops.iter().any(|it| !it.histories.is_empty()) {
            let indices = self.any_indices();
            return cases::proves(&mut self.logic, places, same, indices);
        }
        self.logic.proves(places, same)
    }

    /// That two values are equal, in the terms in which facts about the items of a list of lists are put.
    fn same_rows(&mut self, a: &Value, b: &Value) -> Option<Term> {
        let (terms, inner) = (&mut self.logic.terms, self.logic.inner);
        let (a, b) = (row(terms, a, inner)?, row(terms, b, inner)?);
        let equations = Vec::from_iter(a.into_iter().zip(b).map(|(a, b)| terms.equal(a, b)));
        Some(terms.all(equations))
    }
}

/// Members of a class that have equal values.
struct Group {
    members: Vec<Member>,
    value: Value,
}

impl Group {
    /// Whether just one of the two has a member of some side.
    fn complements(&self, other: &Group) -> bool {
        let has = |group: &Group, side| group.members.iter().any(|it| it.side == side);
        Side::BOTH
            .into_iter()
            .any(|side| has(self, side) != has(other, side))
    }
}

/// Adds each group to the first earlier one that it goes with.
fn merged(
    all: impl IntoIterator<Item = Group>,
    mut go_together: impl FnMut(&Group, &Group) -> bool,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for group in all {
        match groups.iter_mut().find(|known| go_together(known, &group)) {
            Some(known) => known.members.extend(group.members),
            None => groups.push(group),
        }
    }
    groups
}
