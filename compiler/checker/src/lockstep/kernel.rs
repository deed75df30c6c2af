//! Checks a certificate. It has no samples, and nothing that it is given is trusted.
//!
//! For each pair of functions that the whole programs lead to, it shows that
//! - each event has a twin, which a run gets to just if it gets to the event, and after the same events;
//! - twins are given equal values, or for a loop or a call values that go together as the certificate says;
//! - the sides jump back to twin loops together, and return together, again with such values;
//! - neither gets to undefined behaviour.
//!
//! So the sides go in step from event to event. Where neither gets to another, both panic. A call assumes of its
//! callees what is shown for them, which is sound since each call is a step of both sides.

mod classes;
mod turns;

use bils::code::FunctionId;

use super::bounds::Bounds;
use super::certificate::{Certificate, Claim, Pair, Place, Scope};
use super::entail::{Effort, Logic, Position, Reach};
use super::events::{Event, Kind, Tables};
use super::explain::Match;
use super::loops::Loop;
use super::memory::Memory;
use super::subject::{Side, Subject};
use super::values::{Typed, fresh, with_values};
use super::walk::Walk;
use crate::choices::{Choices, Route};
use crate::clock::Clock;
use crate::symbolic::Value;
use crate::term::FALSE;

/// The certificate is a proof if no claim is rejected, and there are no obstacles.
#[derive(Default)]
pub(super) struct Findings {
    pub rejected: Vec<Claim>,
    /// Where the sides are not shown to go in step.
    pub obstacles: Vec<Place>,
    /// The loops that have twins, in the order of the left side's walk.
    pub matches: Vec<Match>,
    pub has_loops: bool,
    pub has_choices: bool,
    pub wants_effort: bool,
}

pub(super) fn check(
    subjects: &[Subject; 2],
    certificate: &Certificate,
    choices: &Choices,
    effort: Effort,
    clock: &mut Clock,
) -> Findings {
    let mut findings = Findings::default();
    let mut pairs = vec![[FunctionId(0); 2]];
    let mut done = 0;
    while let Some(pair) = pairs.get(done).copied() {
        let mut kernel = Kernel {
            subjects,
            certificate,
            choices,
            pair,
            logic: Logic::new(effort, clock),
            tables: Tables::default(),
            memory: Memory::default(),
            loops: Vec::new(),
            pairs: &mut pairs,
            findings: &mut findings,
        };
        kernel.check_pair();
        kernel.logic.terms.settle(kernel.logic.clock);
        findings.wants_effort |= kernel.logic.wants_effort;
        done += 1;
    }
    findings
}

struct Kernel<'a, 'c, 'h> {
    subjects: &'a [Subject; 2],
    certificate: &'a Certificate,
    choices: &'a Choices,
    pair: Pair,
    logic: Logic<'c, 'h>,
    tables: Tables,
    memory: Memory,
    loops: Vec<Loop<'a>>,
    /// All that must be checked.
    pairs: &'c mut Vec<Pair>,
    findings: &'c mut Findings,
}

/// An event of the left side.
struct Twins<'a> {
    left: Event<'a>,
    outcome: Outcome,
    is_matched: bool,
}

enum Outcome {
    Values(Vec<Value>),
    /// By its position among the loops.
    Loop(usize),
}

impl<'a> Kernel<'a, '_, '_> {
    fn check_pair(&mut self) {
        let Some([mut left, mut right]) = self.begin() else {
            return self.obstacle(Side::Right, 0);
        };
        let mut all = self.walk_left(&mut left);
        while let Some(event) = right.next_event(&mut self.logic.terms, &mut self.tables) {
            match event.kind {
                Kind::Load => self.memory.load(&mut self.logic, &mut right, &event),
                Kind::LoopEnd => self.end_loop(&mut right, event.index),
                Kind::Loop if self.is_pure(&right, event.index) => {
                    self.enter_pure_loop(&left, &mut right, &event)
                }
                _ => self.match_event(&left, &mut right, &mut all, event),
            }
            if self.logic.clock.expired() {
                return self.obstacle(Side::Right, 0);
            }
        }
        for twins in all.iter().filter(|twins| !twins.is_matched) {
            self.rule_out(&left, twins.left.index, &twins.left.reach);
        }
        for cycle in std::mem::take(&mut self.loops) {
            self.check_loop([&left, &right], &cycle);
        }
        let returns = [&mut left, &mut right].map(|walk| walk.returning(&mut self.logic.terms));
        self.check_return([&left, &right], returns);
        for walk in [&left, &right] {
            for (index, reach) in &walk.dead_ends {
                self.rule_out(walk, *index, reach);
            }
        }
    }

    fn place(&self, side: Side, index: usize) -> Place {
        Place {
            side,
            function: self.pair[side as usize],
            index,
        }
    }

    fn obstacle(&mut self, side: Side, index: usize) {
        self.findings.obstacles.push(self.place(side, index));
    }

    fn rule_out(&mut self, walk: &Walk, index: usize, reach: &Reach) {
        if !self.logic.proves(&[(&walk.record, reach)], FALSE) {
            self.obstacle(walk.subject.side, index);
        }
    }

    fn is_direct(&self) -> bool {
        self.subjects[0].calls.is_direct(self.pair[0])
    }

    /// Twin closures have equal captures and are given equal arguments.
    fn begin(&mut self) -> Option<[Walk<'a>; 2]> {
        let ([left, right], [f, g]) = (self.subjects, self.pair);
        let parameters = [left.parameters(f), right.parameters(g)];
        let (arguments, captures) = if self.is_direct() {
            (
                self.related(Scope::Parameters(self.pair), &parameters, None),
                Vec::new(),
            )
        } else {
            let ([own], [other]) = (parameters[0].as_slice(), parameters[1].as_slice()) else {
                return None;
            };
            // The type of an argument that nothing reads may be unknown.
            let is_unread = |argument: &Typed| *argument.ty == ir::Type::Unit;
            let model = if is_unread(own) { other } else { own };
            if own.ty != other.ty && !is_unread(own) && !is_unread(other) {
                return None;
            }
            let bounds = if own.bounds == other.bounds {
                own.bounds
            } else {
                &Bounds::Any
            };
            let argument = fresh(&mut self.logic.terms, model.ty, bounds);
            let count = left.program.code(f).capture_names.len() as u32;
            let captures = (0..count).map(|index| {
                fresh(
                    &mut self.logic.terms,
                    left.types.capture(f, index),
                    &Bounds::Any,
                )
            });
            ([vec![argument.clone()], vec![argument]], captures.collect())
        };
        let [first, second] = arguments;
        Some([
            Walk::new(left, f, first, captures.clone()),
            Walk::new(right, g, second, captures),
        ])
    }

    fn unknown_outputs(&mut self, event: &Event) -> Vec<Value> {
        event
            .outputs
            .iter()
            .map(|output| fresh(&mut self.logic.terms, output.ty, output.bounds))
            .collect()
    }

    /// Gives the events that need twins. The number of each is its position, counted from 1.
    fn walk_left(&mut self, walk: &mut Walk<'a>) -> Vec<Twins<'a>> {
        let mut all = Vec::new();
        while let Some(event) = walk.next_event(&mut self.logic.terms, &mut self.tables) {
            let number = self.logic.terms.int(all.len() + 1);
            let outcome = match event.kind {
                Kind::Load => {
                    self.memory.load(&mut self.logic, walk, &event);
                    continue;
                }
                Kind::LoopEnd => {
                    self.end_loop(walk, event.index);
                    continue;
                }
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
            });
        }
        all
    }

    /// Finds the twin of an event of the right side, and resumes its walk.
    fn match_event(
        &mut self,
        left: &Walk,
        right: &mut Walk<'a>,
        all: &mut [Twins<'a>],
        event: Event<'a>,
    ) {
        let is_twin = |twins: &Twins| {
            let places = [
                (&left.record, &twins.left.reach),
                (&right.record, &event.reach),
            ];
            !twins.is_matched && self.are_twins([&twins.left, &event], places)
        };
        let Some(position) = all.iter().position(is_twin) else {
            self.rule_out(right, event.index, &event.reach);
            let outputs = self.unknown_outputs(&event);
            return right.resume(&event, self.logic.terms.int(-1), outputs);
        };
        let (twins, number) = (&mut all[position], self.logic.terms.int(position + 1));
        twins.is_matched = true;
        self.expose_loops(&twins.left);
        let mut outputs = match &twins.outcome {
            Outcome::Loop(cycle) => return self.join_loop(*cycle, left, right, &event, number),
            Outcome::Values(outputs) => outputs.clone(),
        };
        match (twins.left.kind, event.kind) {
            (Kind::Call(f), Kind::Call(g)) => {
                self.require([f, g]);
                let arguments = [
                    self.as_parameters(Side::Left, f, &twins.left),
                    self.as_parameters(Side::Right, g, &event),
                ];
                let places = [
                    (&left.record, &twins.left.reach),
                    (&right.record, &event.reach),
                ];
                self.check_classes(Scope::Parameters([f, g]), &arguments, &places);
                let models = [twins.left.outputs.clone(), event.outputs.clone()];
                [_, outputs] = self.related(Scope::Results([f, g]), &models, Some(&outputs));
                self.findings.has_loops = true;
            }
            (Kind::Closure(f) | Kind::Constant(f), Kind::Closure(g) | Kind::Constant(g)) => {
                self.require([f, g])
            }
            (Kind::Choice, _) => self.findings.has_choices = true,
            _ => {}
        }
        right.resume(&event, number, outputs);
    }

    fn as_parameters(&self, side: Side, callee: FunctionId, call: &Event) -> Vec<Typed<'a>> {
        let parameters = self.subjects[side as usize]
            .parameters(callee)
            .into_iter()
            .zip(&call.inputs);
        parameters
            .map(|(parameter, argument)| Typed {
                value: argument.value.clone(),
                ..parameter
            })
            .collect()
    }

    fn require(&mut self, pair: Pair) {
        if !self.pairs.contains(&pair) {
            self.pairs.push(pair);
        }
    }

    fn route(&self, side: Side, index: usize) -> Route<'a> {
        let program = &self.subjects[side as usize].program;
        self.choices
            .route(&program.code(self.pair[side as usize]).sites[index])
    }

    fn are_alike_choices(&self, left: usize, right: usize) -> bool {
        let (left, right) = (self.route(Side::Left, left), self.route(Side::Right, right));
        // A map gives the same order each time, which the library forgets. So it counts which map is walked.
        let is_other_map = left.is_random()
            && self.subjects.iter().any(|it| it.random_places > 1)
            && left.user.map(|it| it.1) != right.user.map(|it| it.1);
        left.is_choice() && left.is_like(&right) && !is_other_map
    }

    fn are_twins(&mut self, [left, right]: [&Event; 2], places: [Position; 2]) -> bool {
        let types =
            |values: &[Typed<'_>]| Vec::from_iter(values.iter().map(|value| value.ty.clone()));
        let are_alike = match (left.kind, right.kind) {
            (Kind::Call(callee), Kind::Call(_))
                if self.subjects[0].may_choose[callee.0 as usize]
                    && !self
                        .route(Side::Left, left.index)
                        .is_like(&self.route(Side::Right, right.index)) =>
            {
                false
            }
            (Kind::Loop, Kind::Loop) | (Kind::Call(_), Kind::Call(_)) => {
                return self.logic.coincide(places[0], places[1]);
            }
            (Kind::Closure(_) | Kind::Constant(_), Kind::Closure(_) | Kind::Constant(_)) => true,
            (Kind::Choice, Kind::Choice) => self.are_alike_choices(left.index, right.index),
            (own, other) => own == other,
        };
        are_alike
            && types(&left.inputs) == types(&right.inputs)
            && types(&left.outputs) == types(&right.outputs)
            && self.logic.coincide(places[0], places[1])
            && left
                .inputs
                .iter()
                .zip(&right.inputs)
                .all(|(a, b)| self.are_equal(&places, &a.value, &b.value))
    }

    fn check_return(&mut self, walks: [&Walk; 2], returns: [Option<(Reach, Vec<Value>)>; 2]) {
        let last = |side: usize| walks[side].code.ops.len() - 1;
        let [(left, own), (right, other)] = match returns {
            [Some(left), Some(right)] => [left, right],
            [Some((reach, _)), None] => return self.rule_out(walks[0], last(0), &reach),
            [None, Some((reach, _))] => return self.rule_out(walks[1], last(1), &reach),
            [None, None] => return,
        };
        let places = [(&walks[0].record, &left), (&walks[1].record, &right)];
        if !self.logic.coincide(places[0], places[1]) {
            self.obstacle(Side::Right, last(1));
        }
        let results = [(0, own), (1, other)].map(|(side, values)| {
            with_values(&self.subjects[side].results(self.pair[side]), values)
        });
        if self.is_direct() {
            return self.check_classes(Scope::Results(self.pair), &results, &places);
        }
        let (a, b) = (&results[0][0], &results[1][0]);
        if a.ty != b.ty || !self.are_equal(&places, &a.value, &b.value) {
            self.obstacle(Side::Right, last(1));
        }
    }
}
