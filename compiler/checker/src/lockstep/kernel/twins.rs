//! The kernel's rules for events and their twins.
//!
//! An event mostly has one twin. One that is no loop may have several, on different paths, as when a call that ends both
//! arms of a branch is moved behind it.

use bils::code::FunctionId;
use side::Side;

use super::Kernel;
use crate::choices::Route;
use crate::lockstep::certificate::{Pair, Place, Scope};
use crate::lockstep::entail::{Position, Reach};
use crate::lockstep::values::{Typed, fresh, with_values};
use crate::lockstep::walk::{Event, Kind, Walk};
use crate::symbolic::Value;
use crate::term::{FALSE, Term};

/// An event of the left side.
pub(super) struct Twins<'a> {
    left: Event<'a>,
    outcome: Outcome,
    /// Whether one event of the right side coincides with it.
    is_matched: bool,
    /// The other places at which the right side does the same, if both get there.
    partners: Vec<Reach>,
}

enum Outcome {
    Values(Vec<Value>),
    /// By its position among the loops.
    Loop(usize),
}

impl<'a> Kernel<'a, '_, '_> {
    /// Gives the events that need twins. The number of each is its position, counted from 1.
    pub(super) fn walk_left(&mut self, walk: &mut Walk<'a>) -> Vec<Twins<'a>> {
        let mut all = Vec::new();
        while let Some(event) = walk.next_event(&mut self.logic.terms, &mut self.tables) {
            let number = self.logic.terms.int(all.len() + 1);
            let outcome = match event.kind {
                Kind::Load => {
                    self.memory.load(&mut self.logic, walk, &event);
                    continue;
                }
                Kind::Law(helper) => {
                    self.calls.apply(&mut self.logic, walk, &event, helper);
                    continue;
                }
                Kind::LoopEnd => {
                    self.end_loop(None, walk, event.index);
                    continue;
                }
                Kind::Loop if self.skip_repeat(walk, &event) => continue,
                Kind::Loop if self.is_pure(walk, event.index) => {
                    self.begin_loop(walk, &event, event.reach.latest);
                    continue;
                }
                Kind::Loop => Outcome::Loop(self.begin_loop(walk, &event, number)),
                Kind::Call(callee) => {
                    let models = [event.outputs.clone(), Vec::new()];
                    let [outputs, _] =
                        self.related(Scope::Results([callee, callee]), &models, None);
                    Outcome::Values(outputs)
                }
                _ => Outcome::Values(self.unknown_outputs(&event)),
            };
            if let Outcome::Values(outputs) = &outcome {
                self.memory.note(&event, number, outputs);
                walk.resume(&event, number, outputs.clone());
            }
            all.push(Twins {
                left: event,
                outcome,
                is_matched: false,
                partners: Vec::new(),
            });
        }
        all
    }

    fn unknown_outputs(&mut self, event: &Event) -> Vec<Value> {
        event
            .outputs
            .iter()
            .map(|output| fresh(&mut self.logic.terms, output.ty, output.bounds))
            .collect()
    }

    /// Finds the twins of an event of the right side, and resumes its walk.
    pub(super) fn match_event(
        &mut self,
        left: &Walk,
        right: &mut Walk<'a>,
        all: &mut [Twins<'a>],
        event: Event<'a>,
    ) {
        let own = (&right.record, &event.reach);
        let open = Vec::from_iter(
            (0..all.len())
                .filter(|it| !all[*it].is_matched && self.are_alike(&all[*it].left, &event)),
        );
        let only = open.iter().copied().find(|it| {
            let other = &all[*it].left;
            let places = [(&left.record, &other.reach), own];
            self.logic.coincide(places[0], places[1])
                && self.have_equal_inputs([other, &event], &places)
        });
        let positions = match only {
            Some(position) => vec![position],
            None => self.partners(left, all, open, own, &event),
        };
        let mut merged: Option<(Term, Vec<Value>)> = None;
        for position in positions {
            let (twins, number) = (&mut all[position], self.logic.terms.int(position + 1));
            twins.is_matched = only.is_some();
            twins.partners.push(event.reach.clone());
            self.expose_loops(&twins.left);
            let outputs = match &twins.outcome {
                Outcome::Loop(cycle) => return self.join_loop(*cycle, left, right, &event, number),
                Outcome::Values(outputs) => outputs,
            };
            let places = [(&left.record, &twins.left.reach), own];
            let outputs = self.pair_up([&twins.left, &event], &places, outputs);
            let terms = &mut self.logic.terms;
            let is_taken = terms.all(twins.left.reach.path.iter().copied());
            merged = Some(match merged {
                None => (number, outputs),
                Some((other_number, others)) => {
                    let values = outputs
                        .iter()
                        .zip(&others)
                        .map(|(a, b)| terms.merge(is_taken, a, b))
                        .collect();
                    (terms.ite(is_taken, number, other_number), values)
                }
            });
        }
        let (number, outputs) = merged.unwrap_or_else(|| {
            self.rule_out(right, event.index, &event.reach);
            (self.logic.terms.int(-1), self.unknown_outputs(&event))
        });
        right.resume(&event, number, outputs);
    }

    /// Those of the candidates that may happen together with the event, and then do the same, if one of them always does.
    fn partners(
        &mut self,
        left: &Walk,
        all: &[Twins],
        mut candidates: Vec<usize>,
        own: Position,
        event: &Event,
    ) -> Vec<usize> {
        candidates.retain(|position| {
            let other = &all[*position].left;
            let places = [(&left.record, &other.reach), own];
            let same_past = self
                .logic
                .terms
                .equal(other.reach.latest, event.reach.latest);
            event.kind != Kind::Loop
                && same_past != FALSE
                && self.logic.proves(&places, same_past)
                && self.have_equal_inputs([other, event], &places)
                && !self.logic.proves(&places, FALSE)
        });
        let reaches = Vec::from_iter(candidates.iter().map(|it| &all[*it].left.reach));
        if reaches.is_empty() || !self.logic.leads_to_one(own, &left.record, &reaches) {
            candidates.clear();
        }
        candidates
    }

    /// Wherever the left side gets to the event, the right gets to a twin.
    pub(super) fn check_followed(&mut self, [left, right]: [&Walk; 2], twins: &Twins) {
        let (own, partners) = (
            (&left.record, &twins.left.reach),
            Vec::from_iter(&twins.partners),
        );
        if !twins.is_matched && !self.logic.leads_to_one(own, &right.record, &partners) {
            self.obstacle(Side::Left, twins.left.index);
        }
    }

    /// Checks what twins need of their callees, and gives the right one's outputs.
    fn pair_up(
        &mut self,
        [left, right]: [&Event; 2],
        places: &[Position],
        outputs: &[Value],
    ) -> Vec<Value> {
        match (left.kind, right.kind) {
            (Kind::Call(f), Kind::Call(g)) => {
                self.require([f, g]);
                self.findings.has_loops = true;
                let arguments = [
                    self.as_parameters(Side::Left, f, left),
                    self.as_parameters(Side::Right, g, right),
                ];
                self.check_classes(Scope::Parameters([f, g]), &arguments, places);
                let models = [left.outputs.clone(), right.outputs.clone()];
                let [_, results] = self.related(Scope::Results([f, g]), &models, Some(outputs));
                return results;
            }
            (Kind::Closure(f) | Kind::Constant(f), Kind::Closure(g) | Kind::Constant(g)) => {
                self.require([f, g])
            }
            (Kind::Choice, _) => self.findings.has_choices = true,
            (Kind::NewCell, _) => {
                let cells = [(Side::Left, left), (Side::Right, right)].map(|(side, event)| Place {
                    side,
                    function: self.pair[side],
                    index: event.index,
                });
                self.findings.cells.push(cells);
            }
            _ => {}
        }
        outputs.to_vec()
    }

    fn as_parameters(&mut self, side: Side, callee: FunctionId, call: &Event) -> Vec<Typed<'a>> {
        let subject = &self.subjects[side];
        let mut values = Vec::from_iter(call.inputs.iter().map(|it| it.value.clone()));
        if let Some(mask) = &subject.masks[callee.0 as usize]
            && let Some(masked) = mask.apply(&mut self.logic.terms, &values[mask.parameter])
        {
            values[mask.parameter] = masked;
        }
        with_values(&subject.parameters(callee), values)
    }

    fn require(&mut self, pair: Pair) {
        if !self.pairs.contains(&pair) {
            self.pairs.push(pair);
        }
    }

    fn route(&self, side: Side, index: usize) -> Route<'a> {
        let program = &self.subjects[side].program;
        self.choices
            .route(&program.code(self.pair[side]).sites[index])
    }

    fn are_alike_choices(&self, left: usize, right: usize) -> bool {
        let (left, right) = (self.route(Side::Left, left), self.route(Side::Right, right));
        left.is_choice() && left.is_like(&right)
    }

    /// Whether they are of one kind, and take and give the same types where those must be equal.
    fn are_alike(&self, left: &Event, right: &Event) -> bool {
        let have_same_types = |own: &[Typed], other: &[Typed]| {
            own.iter().map(|it| it.ty).eq(other.iter().map(|it| it.ty))
        };
        let is_same_kind = match (left.kind, right.kind) {
            (Kind::Loop, Kind::Loop) => return true,
            (Kind::Call(callee), Kind::Call(_)) => {
                return !self.subjects[0].may_choose[callee.0 as usize]
                    || self
                        .route(Side::Left, left.index)
                        .is_like(&self.route(Side::Right, right.index));
            }
            (Kind::Closure(_) | Kind::Constant(_), Kind::Closure(_) | Kind::Constant(_)) => true,
            (Kind::Choice, Kind::Choice) => self.are_alike_choices(left.index, right.index),
            (own, other) => own == other,
        };
        is_same_kind
            && have_same_types(&left.inputs, &right.inputs)
            && have_same_types(&left.outputs, &right.outputs)
    }

    /// Those of a loop or a call need only go together, which is checked by their classes.
    fn have_equal_inputs(&mut self, [left, right]: [&Event; 2], places: &[Position]) -> bool {
        let mut inputs = left.inputs.iter().zip(&right.inputs);
        matches!(left.kind, Kind::Loop | Kind::Call(_))
            || inputs.all(|(a, b)| self.are_equal(places, &a.value, &b.value))
    }
}
