//! The variables of a loop at the start of any turn, as a certificate describes them.

use bils::Int;
use ir::Type;
use side::Side;

use super::certificate::{Certificate, History, Member, Motion, Scope};
use super::entail::{Logic, Position, Reach};
use super::orders::Claim;
use super::values::{
    Leaf, assemble, equality, fresh, leaves, measure, scalar_or_length, with_length,
};
use super::walk::{Event, Walk};
use crate::symbolic::Value;
use crate::term::{FALSE, Node, Postorder, Range, Sort, TRUE, Term, Terms, ZERO};

/// A loop, or two that are twins.
pub(super) struct Loop<'a> {
    scope: Scope,
    pub is_pure: bool,
    /// Whether the right side may hold terms about its last turn. A twin would then check no other.
    pub is_exposed: bool,
    /// How many turns have been made.
    pub turns: Term,
    pub variables: Vec<Variable>,
    /// The left side's first.
    pub parties: Vec<Party<'a>>,
    /// The table of each history that a relation speaks of, at the start of any turn.
    pub histories: Vec<(History, Term)>,
}

/// A leaf of a loop's variables.
pub(super) struct Variable {
    pub member: Member,
    /// With its value before the first turn.
    pub leaf: Leaf,
    pub current: Value,
    pub motion: Option<Motion>,
    /// The earlier variable that it goes with, or else itself. Nothing if its motion says all.
    pub leader: Option<usize>,
}

/// One side's loop.
pub(super) struct Party<'a> {
    pub side: Side,
    pub entry: Event<'a>,
    pub claims: Vec<Claim>,
    /// For each rank that rises, that it is within its limit.
    pub limits: Vec<Claim>,
    /// What holds at the start of each turn.
    pub invariants: Vec<Term>,
    /// The position of its summary.
    pub summary: Option<usize>,
}

/// What an integer or a length is seen to gain on a path, if that is a constant.
pub(super) fn step(terms: &mut Terms, path: &[Term], [current, next]: [&Value; 2]) -> Option<Int> {
    let (current, next) = (measure(terms, current)?, measure(terms, next)?);
    let mut gain = terms.subtract(next, current);
    // An iterator may have moved in one arm of a branch, whose condition is tested again before the jump back.
    if terms.value(gain).is_none() {
        let tests = path.iter().flat_map(|test| terms.conjuncts(*test));
        let outcomes = tests.map(|test| match terms.literal(test) {
            (atom, true) => (atom, TRUE),
            (atom, false) => (atom, FALSE),
        });
        let outcomes = outcomes.collect();
        gain = terms.substitute(&[gain], &outcomes)[0];
    }
    terms.value(gain).cloned()
}

impl Variable {
    /// Its value after so many turns, if the first turn has a motion of its own.
    pub fn after(&self, terms: &mut Terms, turns: Term) -> Option<Term> {
        let start = self.leaf.value.scalar()?;
        let later = match (self.motion.as_ref()?, &self.leaf.ty) {
            (Motion::Delayed { first, step }, Type::Int) => {
                terms.combine([(start, Int::ONE), (turns, step.clone())], first - step)
            }
            (Motion::Flips, Type::Bool) => terms.not(start),
            _ => return None,
        };
        let is_first = terms.equal(turns, ZERO);
        Some(terms.ite(is_first, start, later))
    }
}

impl<'a> Loop<'a> {
    pub fn new(terms: &mut Terms, scope: Scope, is_pure: bool) -> Self {
        Loop {
            scope,
            is_pure,
            is_exposed: false,
            turns: terms.variable(Sort::Int, Range::NATURAL),
            variables: Vec::new(),
            parties: Vec::new(),
            histories: Vec::new(),
        }
    }

    pub fn variables_of(&self, side: Side) -> impl Iterator<Item = &Variable> {
        self.variables
            .iter()
            .filter(move |it| it.member.side == side)
    }

    /// Whether its motion says all about it, or it goes with a variable of the other side.
    pub fn is_shared(&self, own: &Variable) -> bool {
        let mut others = self.variables_of(own.member.side.other());
        own.leader.is_none() || others.any(|it| it.leader == own.leader)
    }

    /// Adds a side's loop, and gives the values of its variables. At `places` they are compared with the other side's.
    pub fn enter(
        &mut self,
        logic: &mut Logic,
        certificate: &Certificate,
        walk: &Walk,
        entry: &Event<'a>,
        places: &[Position],
    ) -> Vec<Value> {
        let (place, starts) = (walk.place(entry.index), leaves(&entry.inputs));
        let mut party = Party {
            side: place.side,
            entry: entry.clone(),
            claims: Vec::new(),
            limits: Vec::new(),
            invariants: Vec::new(),
            summary: None,
        };
        for (number, leaf) in starts.iter().cloned().enumerate() {
            let mut variable = Variable {
                member: Member {
                    scope: self.scope,
                    side: place.side,
                    leaf: number,
                },
                current: leaf.value.clone(),
                leaf,
                motion: certificate.motions.get(&(place, number)).cloned(),
                leader: None,
            };
            match (&variable.motion, &variable.leaf.ty) {
                (Some(Motion::Fixed), _) => {}
                (Some(Motion::Step(step)), Type::Int) => {
                    let current = self.stepped(&mut logic.terms, &variable.leaf, step);
                    variable.current = current.map_or(Value::Void, Value::Scalar);
                }
                (Some(Motion::Delayed { .. }), Type::Int) | (Some(Motion::Flips), Type::Bool) => {
                    let current = variable.after(&mut logic.terms, self.turns);
                    variable.current = current.map_or(Value::Void, Value::Scalar);
                }
                _ => self.join_class(logic, certificate, &mut variable, places),
            }
            party
                .invariants
                .extend(self.facts(&mut logic.terms, &variable));
            self.variables.push(variable);
        }
        let values = Vec::from_iter(self.variables_of(place.side).map(|it| it.current.clone()));
        for order in certificate.orders.get(&place).into_iter().flatten() {
            if let Some(claim) = Claim::new(&mut logic.terms, walk, &starts, *order)
                && let Some(holds) = claim.at(&mut logic.terms, &values)
            {
                party.invariants.push(holds);
                party.claims.push(claim);
            }
        }
        for rank in certificate.pure.get(&place).into_iter().flatten() {
            if let Some(order) = rank.limit() {
                party
                    .limits
                    .extend(Claim::new(&mut logic.terms, walk, &starts, order));
            }
        }
        self.parties.push(party);
        assemble(&entry.inputs, values)
    }

    /// That it is within its bounds, and that a pure loop with no turns leaves it as it was.
    fn facts(&self, terms: &mut Terms, variable: &Variable) -> Vec<Term> {
        let (Variable { leaf, current, .. }, mut facts) = (variable, Vec::new());
        if let (Type::Int, Value::Scalar(term)) = (&leaf.ty, current) {
            facts.push(terms.within(*term, &leaf.bounds.range()));
        }

        if self.is_pure
            && let Some((first, current)) =
                scalar_or_length(&leaf.value).zip(scalar_or_length(current))
        {
            let (is_first, is_same) = (terms.equal(self.turns, ZERO), terms.equal(first, current));
            facts.push(terms.implies(is_first, is_same));
        }
        facts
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
        let colour = certificate.colour(variable.member);
        for (index, leader) in self.variables.iter().enumerate() {
            if leader.leader == Some(index)
                && leader.leaf.ty == variable.leaf.ty
                && certificate.colour(leader.member) == colour
                && let Some(current) = self.following(logic, leader, variable, places)
            {
                (variable.leader, variable.current) = (Some(index), current);
                return;
            }
        }
        variable.leader = Some(self.variables.len());
        variable.current = fresh(&mut logic.terms, &variable.leaf.ty, &variable.leaf.bounds);
        if let Value::Sequence(list) = &variable.current {
            let length = match &variable.motion {
                Some(Motion::Step(step)) => self.stepped(&mut logic.terms, &variable.leaf, step),
                // That a list fits in memory must not be what shows a loop to end.
                _ if self.is_pure && matches!(variable.leaf.ty, Type::List(_)) => {
                    Some(logic.terms.variable(Sort::Int, Range::NATURAL))
                }
                _ => None,
            };
            variable.current = with_length(list, length.unwrap_or(list.length));
        }
    }

    /// The value that a variable has if it goes with the leader. Nothing if it cannot.
    fn following(
        &self,
        logic: &mut Logic,
        leader: &Variable,
        own: &Variable,
        places: &[Position],
    ) -> Option<Value> {
        let is_across = leader.member.side != own.member.side;
        // The left side may not get to a pure loop, and the leader's unknown must then still fit the right side's run.
        let stands_in = is_across && self.is_pure;
        if stands_in
            && (leader.motion != own.motion || !leader.leaf.bounds.covers(&own.leaf.bounds))
        {
            return None;
        }
        let same_start = equality(&mut logic.terms, &leader.leaf.value, &own.leaf.value);
        if same_start == TRUE || is_across && logic.proves(places, same_start) {
            return Some(leader.current.clone());
        }
        if own.leaf.ty != Type::Int || stands_in {
            return None;
        }
        let parts = [
            (own.leaf.value.scalar()?, Int::ONE),
            (leader.current.scalar()?, Int::ONE),
            (leader.leaf.value.scalar()?, Int::NEG_ONE),
        ];
        Some(Value::Scalar(logic.terms.combine(parts, Int::ZERO)))
    }

    /// What must be equal within a class for each of a side's variables, given their next values. Nothing if one of them
    /// does not move as it should.
    pub fn changes(
        &self,
        terms: &mut Terms,
        side: Side,
        path: &[Term],
        next: &[Value],
    ) -> Option<Vec<(&Variable, Value)>> {
        let mut changes = Vec::new();
        for (variable, next) in self.variables_of(side).zip(next) {
            let moves_so = match &variable.motion {
                Some(Motion::Fixed) => variable.current.is(next),
                Some(Motion::Step(claimed)) => {
                    step(terms, path, [&variable.current, next]).as_ref() == Some(claimed)
                }
                // The solver checks these.
                Some(Motion::Delayed { .. } | Motion::Flips) | None => true,
            };
            if !moves_so {
                return None;
            }
            let change = match (&variable.leaf.ty, &variable.current, next) {
                (Type::Int, Value::Scalar(current), Value::Scalar(next)) => {
                    Value::Scalar(terms.subtract(*next, *current))
                }
                _ => next.clone(),
            };
            changes.push((variable, change));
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
        let checks = walk.record.checks[entry.checks..back.checks].iter();
        let checks = checks.filter(|check| back.path.starts_with(&check.path));
        let tests = back.path.iter().flat_map(|test| terms.conjuncts(*test));
        let mut conditions = Vec::from_iter(tests.chain(checks.map(|check| check.holds)));
        conditions.retain(|condition| {
            let postorder = Postorder::new(terms, [*condition]);
            let is_old = |unknown: Term| match terms.node(unknown) {
                Node::Entry(table, _) => *table < self.turns,
                _ => unknown <= self.turns,
            };
            postorder.nodes.contains(&self.turns) && postorder.unknowns(terms).all(is_old)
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
