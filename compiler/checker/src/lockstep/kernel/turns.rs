//! The kernel's rules for loops.
//!
//! A loop that is an event has a twin, and its unknowns stand for the turn that both are in.
//!
//! A *pure* loop has no event in it and is shown to end, so it is no event itself. Past it, its unknowns stand for its last
//! turn, the one that leaves or panics. It needs no twin. If it has one, in whatever order, they go in step wherever both
//! run, and each keeps its own classes wherever it runs alone.

use side::Side;

use super::histories::{current_state, first_state};
use super::{Kernel, Match, Varying};
use crate::lockstep::certificate::{Claim, Member, Rank, Scope};
use crate::lockstep::entail::{Position, Reach};
use crate::lockstep::guess::histories;
use crate::lockstep::loops::{Loop, Party, Variable};
use crate::lockstep::summary::{Summary, summarise};
use crate::lockstep::universals::with_value;
use crate::lockstep::values::{leaves, measure, with_values};
use crate::lockstep::walk::{Event, Kind, Walk};
use crate::symbolic::Value;
use crate::term::{FALSE, Sort, TRUE, Term, Terms, ZERO};

/// A jump back, with the next value of each leaf.
struct Turn {
    back: Reach,
    next: Vec<Value>,
}

impl<'a> Kernel<'a, '_, '_> {
    pub(super) fn is_pure(&self, walk: &Walk, header: usize) -> bool {
        self.certificate.pure.contains_key(&walk.place(header))
    }

    /// Enters a loop that has no twin so far, and gives its position.
    pub(super) fn begin_loop(
        &mut self,
        walk: &mut Walk<'a>,
        entry: &Event<'a>,
        number: Term,
    ) -> usize {
        let scope = Scope::Loop(self.pair, walk.subject.side, entry.index);
        let is_pure = self.is_pure(walk, entry.index);
        let mut cycle = Loop::new(&mut self.logic.terms, scope, is_pure);
        let values = cycle.enter(&mut self.logic, self.certificate, walk, entry, &[]);
        walk.resume(entry, number, values);
        walk.assume(&entry.reach, &cycle.parties[0].invariants);
        self.findings.has_loops = true;
        self.loops.push(cycle);
        self.loops.len() - 1
    }

    /// Enters the right side's twin of a loop.
    pub(super) fn join_loop(
        &mut self,
        position: usize,
        left: &Walk,
        right: &mut Walk<'a>,
        entry: &Event<'a>,
        number: Term,
    ) {
        let cycle = &mut self.loops[position];
        let reach = cycle.parties[0].entry.reach.clone();
        let places = [(&right.record, &entry.reach), (&left.record, &reach)];
        let places = if cycle.is_pure { &places[..1] } else { &places };
        let values = cycle.enter(&mut self.logic, self.certificate, right, entry, places);
        right.resume(entry, number, values);
        if !cycle.is_pure {
            right.assume(&entry.reach, &cycle.parties[0].invariants);
        }
        right.assume(&entry.reach, &cycle.parties[1].invariants);
        if !cycle.is_pure {
            let headers = [
                left.place(cycle.parties[0].entry.index),
                right.place(entry.index),
            ];
            let relations = self.assumed_relations(position, headers);
            right.assume(&entry.reach, &relations);
            right.record.has_conclusions |= !relations.is_empty();
            for summary in 0..self.summaries.len() {
                self.compare_with_histories(&[&left.record, &right.record], position, summary);
            }
        }
    }

    /// Enters a pure loop of the right side, as the twin of the first that the certificate names and that has none.
    pub(super) fn enter_pure_loop(&mut self, left: &Walk, right: &mut Walk<'a>, entry: &Event<'a>) {
        let candidates = self.certificate.twins.get(&right.place(entry.index));
        let twin = candidates.into_iter().flatten().find_map(|candidate| {
            let is_it = |cycle: &Loop| match &cycle.parties[..] {
                [only] => only.side == Side::Left && left.place(only.entry.index) == *candidate,
                _ => false,
            };
            // Two pairs that nest in opposite ways would each be checked only in the other's last turn.
            let is_crossed = |cycle: &Loop| match &cycle.parties[..] {
                [own, other] => {
                    left.flow.is_within(own.entry.index, candidate.index)
                        && right.flow.is_within(entry.index, other.entry.index)
                }
                _ => false,
            };
            let position = self.loops.iter().position(is_it)?;
            let cycle = &self.loops[position];
            (cycle.is_pure && !cycle.is_exposed && !self.loops.iter().any(is_crossed))
                .then_some(position)
        });
        match twin {
            Some(position) => self.join_loop(position, left, right, entry, entry.reach.latest),
            None => _ = self.begin_loop(right, entry, entry.reach.latest),
        }
    }

    /// An event of the left side has got its twin. A loop then lends the right side its invariants, and a write its value.
    pub(super) fn expose_loops(&mut self, event: &Event) {
        if matches!(event.kind, Kind::Loop | Kind::NewCell | Kind::Store) {
            for cycle in &mut self.loops {
                cycle.is_exposed |= cycle.parties[0].entry.reach.events < event.reach.events;
            }
        }
    }

    /// Notes what is known once a walk has been through all of a loop. The right side's is given the left side's walk.
    pub(super) fn end_loop(&mut self, left: Option<&Walk>, walk: &mut Walk, header: usize) {
        let is_it = |party: &Party| party.side == walk.subject.side && party.entry.index == header;
        let mut loops = self.loops.iter_mut();
        let Some(cycle) = loops.find(|cycle| cycle.parties.last().is_some_and(is_it)) else {
            return;
        };
        let (terms, last) = (&mut self.logic.terms, cycle.parties.len() - 1);
        let entry = cycle.parties[last].entry.reach.clone();
        let Some((back, next)) = walk.turns.get(&header).cloned() else {
            return;
        };
        // On the right, an event within it may have given older unknowns that change from turn to turn.
        let tells_unknowns_apart =
            walk.subject.side == Side::Left || cycle.is_pure && back.events == entry.events + 1;
        if tells_unknowns_apart {
            let facts = cycle.earlier_turns(terms, walk, &entry, &back);
            walk.assume(&entry, &facts);
            cycle.parties[last].invariants.extend(facts);
        }
        if !cycle.is_pure {
            return;
        }
        let goes_back = walk.record.condition(terms, &entry, &back);
        walk.conclude(&entry, terms.not(goes_back));
        if self.certificate.has_summaries && tells_unknowns_apart {
            let next = values_of(&cycle.parties[last].entry, next);
            let (summary, facts) = summarise(&mut self.logic, walk, cycle, [&entry, &back], &next);
            walk.assume(&entry, &facts);
            cycle.parties[last].summary = Some(self.summaries.len());
            self.summaries.push(summary);
            let is_related = self.certificate.related.contains(&walk.place(header));
            let records = Vec::from_iter(left.into_iter().chain([&*walk]).map(|it| &it.record));
            self.add_lemmas(&records, is_related);
            for position in 0..self.loops.len() {
                self.compare_with_histories(&records, position, self.summaries.len() - 1);
            }
        }
    }

    pub(super) fn check_loop(&mut self, walks: [&Walk; 2], cycle: &Loop) {
        let mut turns = Vec::new();
        for party in &cycle.parties {
            let walk = walks[party.side];
            let turn = walk.turns.get(&party.entry.index).map(|(back, next)| Turn {
                back: back.clone(),
                next: values_of(&party.entry, next.clone()),
            });
            self.check_orders(walk, party, turn.as_ref());
            if let Some(turn) = &turn {
                self.check_first_motions(walk, cycle, party, turn);
            }
            if cycle.is_pure
                && let Some(turn) = &turn
            {
                self.check_purity(walk, cycle, party, turn);
                self.check_turns(cycle, &[(party, turn)], &[(&walk.record, &turn.back)]);
            }
            turns.push(turn);
        }
        let ([left, right], [own, other]) = (&cycle.parties[..], &turns[..]) else {
            return;
        };
        self.findings.matches.push(Match::new(cycle, walks));
        let records = walks.map(|walk| &walk.record);
        let headers = [
            walks[0].place(left.entry.index),
            walks[1].place(right.entry.index),
        ];
        if !cycle.is_pure {
            let (first, entries) = (
                first_state(cycle),
                [
                    (records[0], &left.entry.reach),
                    (records[1], &right.entry.reach),
                ],
            );
            self.check_relations(cycle, headers, &first, &entries, TRUE);
        }
        let go_together = match (own, other) {
            (Some(own), Some(other)) => {
                let places = [(records[0], &own.back), (records[1], &other.back)];
                self.check_turns(cycle, &[(left, own), (right, other)], &places);
                if !cycle.is_pure {
                    let leaves = [own.next.clone(), other.next.clone()];
                    let (next, known) = self.next_state(cycle, leaves, &places);
                    self.check_relations(cycle, headers, &next, &places, known);
                    if self.certificate.asks_for_histories {
                        let states = [&first_state(cycle), &current_state(cycle), &next];
                        let found = histories::relations(&mut self.logic.terms, cycle, states);
                        self.findings
                            .histories
                            .extend(found.into_iter().map(|it| (headers, it)));
                    }
                }
                let entries = cycle
                    .is_pure
                    .then_some([&left.entry.reach, &right.entry.reach]);
                self.logic.coincide_from(entries, places[0], places[1])
            }
            (Some(turn), None) => self.logic.proves(&[(records[0], &turn.back)], FALSE),
            (None, Some(turn)) => self.logic.proves(&[(records[1], &turn.back)], FALSE),
            (None, None) => true,
        };

        let shares_all = cycle.variables.iter().all(|it| cycle.is_shared(it));
        if !go_together && cycle.is_pure {
            self.findings.rejected.push(Claim::Twins(headers));
        } else if !go_together {
            self.findings.obstacles.push(headers[1]);
        } else if shares_all && left.entry.reach.path == right.entry.reach.path {
            self.findings.alike.extend(headers);
        }
        if !shares_all {
            let varying = cycle
                .variables
                .iter()
                .filter(|it| it.leader.is_some())
                .map(|it| Varying {
                    is_shared: cycle.is_shared(it),
                    side: it.member.side,
                    leaf: it.member.leaf,
                    ty: it.leaf.ty.clone(),
                });
            self.findings.unshared.push((headers, varying.collect()));
        }
    }

    /// Each variable that moves in its own way in the first turn gets the value that its motion gives it.
    fn check_first_motions(&mut self, walk: &Walk, cycle: &Loop, party: &Party, turn: &Turn) {
        let following = self.logic.terms.offset(cycle.turns, 1);
        for (variable, next) in cycle.variables_of(party.side).zip(&turn.next) {
            if let Some(claimed) = variable.after(&mut self.logic.terms, following) {
                let goal = next
                    .scalar()
                    .map_or(FALSE, |next| self.logic.terms.equal(next, claimed));
                if !self.logic.proves(&[(&walk.record, &turn.back)], goal) {
                    let claim = Claim::Motion(walk.place(party.entry.index), variable.member.leaf);
                    self.findings.rejected.push(claim);
                }
            }
        }
    }

    /// Each holds when the loop begins, and each turn that goes back keeps it.
    fn check_orders(&mut self, walk: &Walk, party: &Party, turn: Option<&Turn>) {
        let entry = &party.entry;
        let first = Vec::from_iter(leaves(&entry.inputs).into_iter().map(|leaf| leaf.value));
        let moments = [
            Some((&entry.reach, &first)),
            turn.map(|it| (&it.back, &it.next)),
        ];
        for claim in &party.claims {
            let holds = moments.iter().flatten().all(|(reach, values)| {
                let goal = claim.at(&mut self.logic.terms, values).unwrap_or(FALSE);
                self.logic.proves(&[(&walk.record, reach)], goal)
            });
            if !holds {
                self.findings
                    .rejected
                    .push(Claim::Order(walk.place(entry.index), claim.order));
            }
        }
    }

    /// No turn that goes back has an event, and each brings an integer or a length nearer to a bound.
    fn check_purity(&mut self, walk: &Walk, cycle: &Loop, party: &Party, turn: &Turn) {
        let place = walk.place(party.entry.index);
        let current = Vec::from_iter(cycle.variables_of(party.side).map(|it| it.current.clone()));
        let ends = self.certificate.pure[&place].iter().any(|rank| {
            let terms = &mut self.logic.terms;
            let goal = match *rank {
                Rank::Shrinks(leaf) => party
                    .summary
                    .and_then(|it| has_shrunk(terms, &self.summaries[it], leaf)),
                Rank::Narrows(low, high) => narrows(terms, [low, high], [&current, &turn.next]),
                Rank::Falls(_) | Rank::Rises(..) => {
                    progress(terms, party, *rank, [&current, &turn.next])
                }
            };
            goal.is_some_and(|goal| self.logic.proves(&[(&walk.record, &turn.back)], goal))
        });
        if !ends || turn.back.latest != party.entry.reach.latest {
            self.findings.rejected.push(Claim::Pure(place));
        }
    }

    /// Each variable moves as it should, and those of a class go together.
    fn check_turns(&mut self, cycle: &Loop, turns: &[(&Party, &Turn)], places: &[Position]) {
        let mut classes: Vec<Vec<(Member, Value)>> = vec![Vec::new(); cycle.variables.len()];
        for (party, turn) in turns {
            let Some(changes) = cycle.changes(
                &mut self.logic.terms,
                party.side,
                &turn.back.path,
                &turn.next,
            ) else {
                return self.obstacle(party.side, party.entry.index);
            };
            for (Variable { member, leader, .. }, change) in changes {
                if let Some(leader) = leader {
                    classes[*leader].push((*member, change));
                }
            }
        }
        for class in classes {
            self.check_class(class, places);
        }
    }
}

/// That a rank is within its bound, and moves towards it.
fn progress(terms: &mut Terms, party: &Party, rank: Rank, values: [&[Value]; 2]) -> Option<Term> {
    let (Rank::Falls(leaf) | Rank::Rises(leaf, _)) = rank else {
        return None;
    };
    let [current, next] = values.map(|values| measure(terms, values.get(leaf)?));
    let (current, next) = (current?, next?);
    let (moves, is_bounded) = match rank.limit() {
        Some(order) => {
            let limit = party.limits.iter().find(|it| it.order == order)?;
            (terms.less(current, next), limit.at(terms, values[0])?)
        }
        None => {
            let least = terms.int(i128::MIN);
            (terms.less(next, current), terms.at_most(least, current))
        }
    };
    Some(terms.and(moves, is_bounded))
}

fn narrows(terms: &mut Terms, leaves: [usize; 2], values: [&[Value]; 2]) -> Option<Term> {
    let [current, next] = values.map(|values| {
        let [low, high] = leaves.map(|leaf| measure(terms, values.get(leaf)?));
        Some(terms.subtract(high?, low?))
    });
    let (is_open, narrows) = (terms.at_most(ZERO, current?), terms.less(next?, current?));
    Some(terms.and(is_open, narrows))
}

/// That an integer is nearer to 0 than in the turn before, if there was one.
fn has_shrunk(terms: &mut Terms, summary: &Summary, leaf: usize) -> Option<Term> {
    let series = summary.series.iter().find(|it| it.leaf == leaf)?;
    if terms.sort(series.value) != Sort::Int {
        return None;
    }
    let [before, now] = [terms.offset(summary.turns, -1), summary.turns].map(|turn| {
        let value = with_value(terms, series.value, summary.turn, turn);
        let (is_negative, opposite) = (terms.less(value, ZERO), terms.scale(value, -1));
        terms.ite(is_negative, opposite, value)
    });
    let (is_first, is_nearer) = (terms.equal(summary.turns, ZERO), terms.less(now, before));
    Some(terms.or(is_first, is_nearer))
}

/// The leaves of the values that a jump brings to a loop.
fn values_of(entry: &Event, values: Vec<Value>) -> Vec<Value> {
    let leaves = leaves(&with_values(&entry.inputs, values));
    leaves.into_iter().map(|leaf| leaf.value).collect()
}
