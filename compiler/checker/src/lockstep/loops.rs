//! The variables of a loop at the start of any turn, as a certificate describes them.

use bils::Int;
use ir::Type;

use super::certificate::{Certificate, Member, Motion, Scope};
use super::entail::{Logic, Position, Reach};
use super::events::Event;
use super::subject::Side;
use super::values::{Leaf, Typed, assemble, fresh, leaves, with_length};
use super::walk::Walk;
use crate::game::same_values;
use crate::symbolic::Value;
use crate::term::{Node, Plan, Range, Sort, TRUE, Term, Terms, ZERO};

/// A leaf of a loop's variables.
pub(super) struct Variable {
    pub member: Member,
    /// With its value before the first turn.
    pub leaf: Leaf,
    pub current: Value,
    motion: Option<Motion>,
    /// The earlier variable that it goes with, or else itself. Nothing if its motion says all.
    pub leader: Option<usize>,
}

/// A loop of the left side, and its twin once that is found.
pub(super) struct Loop {
    scope: Scope,
    /// How many turns have been made.
    pub turns: Term,
    pub variables: Vec<Variable>,
}

/// The integer that a step is added to.
pub(super) fn measure(terms: &Terms, value: &Value) -> Option<Term> {
    match value {
        Value::Scalar(term) if terms.sort(*term) == Sort::Int => Some(*term),
        Value::Sequence(list) => Some(list.length),
        _ => None,
    }
}

/// Whether a variable is seen to move so from one value to the next.
pub(super) fn moves_so(terms: &mut Terms, motion: &Motion, current: &Value, next: &Value) -> bool {
    match motion {
        Motion::Fixed => current.is(next),
        Motion::Step(step) => match (measure(terms, current), measure(terms, next)) {
            (Some(current), Some(next)) => terms.offset(current, step.clone()) == next,
            _ => false,
        },
    }
}

impl Loop {
    pub fn new(terms: &mut Terms, scope: Scope) -> Loop {
        Loop {
            scope,
            turns: terms.variable(Sort::Int, Range::NATURAL),
            variables: Vec::new(),
        }
    }

    /// Adds a side's variables, and gives their values and ranges. `places` are those at which the sides enter.
    pub fn enter(
        &mut self,
        logic: &mut Logic,
        certificate: &Certificate,
        walk: &Walk,
        event: &Event,
        places: &[Position],
    ) -> (Vec<Value>, Vec<Term>) {
        let (side, first) = (walk.subject.side, self.variables.len());
        let mut invariants = Vec::new();
        for (number, leaf) in leaves(&event.inputs).into_iter().enumerate() {
            let member = Member {
                scope: self.scope,
                side,
                leaf: number,
            };
            let motion = certificate
                .motions
                .get(&(side, walk.function, event.index, number))
                .cloned();
            let mut variable = Variable {
                member,
                current: leaf.value.clone(),
                leaf,
                motion,
                leader: None,
            };
            match (&variable.motion, &variable.leaf.ty) {
                (Some(Motion::Fixed), _) => {}
                (Some(Motion::Step(step)), Type::Int) => {
                    variable.current = self
                        .stepped(&mut logic.terms, &variable.leaf, step)
                        .map_or(Value::Void, Value::Scalar);
                }
                _ => self.join_class(logic, certificate, &mut variable, places),
            }
            if let (Type::Int, Value::Scalar(term)) = (&variable.leaf.ty, &variable.current) {
                invariants.push(logic.terms.within(*term, &variable.leaf.bounds.range()));
            }
            self.variables.push(variable);
        }
        let values = self.variables[first..]
            .iter()
            .map(|variable| variable.current.clone());
        (assemble(&event.inputs, values.collect()), invariants)
    }

    fn stepped(&self, terms: &mut Terms, first: &Leaf, step: &Int) -> Option<Term> {
        let start = measure(terms, &first.value)?;
        Some(terms.combine([(start, Int::ONE), (self.turns, step.clone())], Int::ZERO))
    }

    fn join_class(
        &self,
        logic: &mut Logic,
        certificate: &Certificate,
        variable: &mut Variable,
        places: &[Position],
    ) {
        let Leaf {
            value: first,
            ty,
            bounds,
            ..
        } = &variable.leaf;
        let colour = certificate.colour(variable.member);
        for (index, leader) in self.variables.iter().enumerate() {
            if leader.leader != Some(index)
                || leader.leaf.ty != *ty
                || certificate.colour(leader.member) != colour
            {
                continue;
            }
            let same_start = same_values(&mut logic.terms, &leader.leaf.value, first);
            let places = if leader.member.side == variable.member.side {
                &[]
            } else {
                places
            };
            // Without the places it is only worth a look.
            let starts_alike =
                same_start == TRUE || (!places.is_empty() && logic.proves(places, same_start));
            variable.current = match (ty, first, &leader.leaf.value, &leader.current) {
                _ if starts_alike => leader.current.clone(),
                (Type::Int, Value::Scalar(own), Value::Scalar(start), Value::Scalar(now)) => {
                    Value::Scalar(logic.terms.combine(
                        [(*own, Int::ONE), (*now, Int::ONE), (*start, Int::NEG_ONE)],
                        Int::ZERO,
                    ))
                }
                _ => continue,
            };
            variable.leader = Some(index);
            return;
        }
        variable.leader = Some(self.variables.len());
        variable.current = fresh(&mut logic.terms, ty, bounds);
        if let (Some(Motion::Step(step)), Value::Sequence(list)) =
            (&variable.motion, &variable.current)
            && let Some(length) = self.stepped(&mut logic.terms, &variable.leaf, step)
        {
            variable.current = with_length(list, length);
        }
    }

    /// What must be equal within a class for each of a side's variables, given their next values. Nothing if one of them
    /// does not move as it should.
    pub fn changes(
        &self,
        terms: &mut Terms,
        side: Side,
        models: &[Typed],
        next: Vec<Value>,
    ) -> Option<Vec<Value>> {
        let next: Vec<_> = models
            .iter()
            .zip(next)
            .map(|(model, value)| Typed { value, ..*model })
            .collect();
        let own = self
            .variables
            .iter()
            .filter(|variable| variable.member.side == side);
        let mut changes = Vec::new();
        for (variable, Leaf { value: next, .. }) in own.zip(leaves(&next)) {
            if variable
                .motion
                .as_ref()
                .is_some_and(|motion| !moves_so(terms, motion, &variable.current, &next))
            {
                return None;
            }
            changes.push(match (&variable.leaf.ty, &variable.current, &next) {
                (Type::Int, Value::Scalar(current), Value::Scalar(next)) => {
                    Value::Scalar(terms.subtract(*next, *current))
                }
                _ => next,
            });
        }
        Some(changes)
    }

    /// If this is not the first turn, the one before went back. That says something wherever its path or its checks
    /// depend only on the number of turns and on what came before the loop, whose unknowns are older.
    pub fn earlier_turns(
        &self,
        terms: &mut Terms,
        walk: &Walk,
        entry: &Reach,
        back: &Reach,
    ) -> Vec<Term> {
        let checks = walk.record.checks[entry.checks..]
            .iter()
            .filter(|check| back.path.starts_with(&check.path));
        let mut conditions: Vec<_> = back
            .path
            .iter()
            .flat_map(|test| terms.conjuncts(*test))
            .chain(checks.map(|check| check.holds))
            .collect();
        conditions.retain(|condition| {
            let plan = Plan::new(terms, [*condition]);
            let is_old = |unknown: Term| match terms.node(unknown) {
                Node::Entry(table, _) => *table < self.turns,
                _ => unknown <= self.turns,
            };
            plan.order.contains(&self.turns) && plan.unknowns(terms).all(is_old)
        });
        let (before, is_first) = (terms.offset(self.turns, -1), terms.equal(self.turns, ZERO));
        // The number of the turn before is an unknown of its own, so that terms keep the range that they were made for.
        let previous = terms.variable(Sort::Int, Range::NATURAL);
        let mut held =
            terms.substitute(&conditions, &[(self.turns, previous)].into_iter().collect());
        if held.is_empty() {
            return held;
        }
        held.push(terms.equal(previous, before));
        held.into_iter()
            .map(|condition| terms.or(is_first, condition))
            .collect()
    }
}
