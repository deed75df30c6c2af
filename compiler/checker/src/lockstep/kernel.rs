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

use bils::code::FunctionId;
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::certificate::{Certificate, Member, Pair, Scope};
use super::entail::{Effort, Guarded, Logic, Position, Reach};
use super::events::{Event, Kind, Tables};
use super::explain::Equation;
use super::loops::Loop;
use super::subject::{Side, Subject};
use super::values::{Leaf, Typed, assemble, fresh, leaves};
use super::walk::Walk;
use crate::choices::{Choices, Route};
use crate::clock::Clock;
use crate::game::same_values;
use crate::symbolic::Value;
use crate::term::{FALSE, Term};

/// An instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub side: Side,
    pub function: FunctionId,
    pub index: usize,
}

/// The certificate is a proof if there are no splits and no obstacles.
#[derive(Default)]
pub(super) struct Findings {
    /// For each class that is not shown to go together, its parts that do.
    pub splits: Vec<Vec<Vec<Member>>>,
    /// Where the sides are not shown to go in step.
    pub obstacles: Vec<Place>,
    pub equations: Vec<Equation>,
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
    /// All that must be checked.
    pairs: &'c mut Vec<Pair>,
    findings: &'c mut Findings,
}

/// An event of the left side.
struct Twins<'a> {
    left: Event<'a>,
    outputs: Vec<Value>,
    right: Option<Event<'a>>,
    /// If it is a loop: with what holds at the start of each turn.
    cycle: Option<(Loop, Vec<Term>)>,
}

impl<'a> Kernel<'a, '_, '_> {
    fn check_pair(&mut self) {
        let Some([mut left, mut right]) = self.begin() else {
            return self.obstacle(Side::Right, 0);
        };
        let mut all = self.walk_left(&mut left);
        while let Some(event) = right.next_event(&mut self.logic.terms, &mut self.tables) {
            self.match_event(&left, &mut right, &mut all, event);
            if self.logic.clock.expired() {
                return self.obstacle(Side::Right, 0);
            }
        }
        for twins in &all {
            match (&twins.right, &twins.cycle) {
                (None, _) => self.rule_out(&left, twins.left.index, &twins.left.reach),
                (Some(event), Some((cycle, _))) => {
                    self.check_turn([&left, &right], [&twins.left, event], cycle)
                }
                (Some(_), None) => {}
            }
        }
        self.check_return([&left, &right]);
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

    /// Values for both sides that are equal where they go together. The left side's may be given.
    fn related(
        &mut self,
        scope: Scope,
        models: &[Vec<Typed>; 2],
        given: Option<&[Value]>,
    ) -> [Vec<Value>; 2] {
        let mut classes = FxHashMap::default();
        [Side::Left, Side::Right].map(|side| {
            let mut models = models[side as usize].clone();
            let given = given.filter(|_| side == Side::Left);
            for (model, value) in models.iter_mut().zip(given.into_iter().flatten()) {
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

    fn unknown_outputs(&mut self, event: &Event) -> Vec<Value> {
        event
            .outputs
            .iter()
            .map(|output| fresh(&mut self.logic.terms, output.ty, output.bounds))
            .collect()
    }

    fn walk_left(&mut self, walk: &mut Walk<'a>) -> Vec<Twins<'a>> {
        let mut all = Vec::new();
        while let Some(event) = walk.next_event(&mut self.logic.terms, &mut self.tables) {
            let (outputs, cycle) = if event.kind == Kind::Loop {
                let mut cycle =
                    Loop::new(&mut self.logic.terms, Scope::Loop(self.pair, event.index));
                let (outputs, invariants) =
                    cycle.enter(&mut self.logic, self.certificate, walk, &event, &[]);
                (outputs, Some((cycle, invariants)))
            } else if let Kind::Call(callee) = event.kind {
                let [outputs, _] = self.related(
                    Scope::Results([callee, callee]),
                    &[event.outputs.clone(), Vec::new()],
                    None,
                );
                (outputs, None)
            } else {
                (self.unknown_outputs(&event), None)
            };
            walk.resume(&event, self.logic.terms.int(all.len() + 1), outputs.clone());
            all.push(Twins {
                left: event,
                outputs,
                right: None,
                cycle,
            });
        }
        for Twins {
            left: event, cycle, ..
        } in &mut all
        {
            let Some((cycle, invariants)) = cycle else {
                continue;
            };
            if let Some((back, _)) = walk.ending(&mut self.logic.terms, Some(event.index)) {
                invariants.extend(cycle.earlier_turns(
                    &mut self.logic.terms,
                    walk,
                    &event.reach,
                    &back,
                ));
            }
            for holds in invariants {
                let invariant = Guarded {
                    path: event.reach.path.clone(),
                    holds: *holds,
                };
                walk.record
                    .invariants
                    .push((event.reach.events + 1, invariant));
            }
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
            twins.right.is_none() && self.are_twins([&twins.left, &event], places)
        };
        let Some(position) = all.iter().position(is_twin) else {
            self.rule_out(right, event.index, &event.reach);
            let outputs = self.unknown_outputs(&event);
            return right.resume(&event, self.logic.terms.int(-1), outputs);
        };
        let twins = &mut all[position];
        let places = [
            (&left.record, &twins.left.reach),
            (&right.record, &event.reach),
        ];
        let mut invariants = Vec::new();
        let outputs = match (twins.left.kind, event.kind, &mut twins.cycle) {
            (.., Some((cycle, known))) => {
                let (outputs, own) =
                    cycle.enter(&mut self.logic, self.certificate, right, &event, &places);
                invariants = [&known[..], &own].concat();
                outputs
            }
            (Kind::Call(f), Kind::Call(g), _) => {
                self.require([f, g]);
                self.check_classes(
                    Scope::Parameters([f, g]),
                    &[
                        self.as_parameters(Side::Left, f, &twins.left),
                        self.as_parameters(Side::Right, g, &event),
                    ],
                    &places,
                );
                let models = [twins.left.outputs.clone(), event.outputs.clone()];
                let [_, outputs] =
                    self.related(Scope::Results([f, g]), &models, Some(&twins.outputs));
                outputs
            }
            (Kind::Closure(f) | Kind::Constant(f), Kind::Closure(g) | Kind::Constant(g), _) => {
                self.require([f, g]);
                twins.outputs.clone()
            }
            _ => twins.outputs.clone(),
        };
        self.findings.has_loops |= matches!(event.kind, Kind::Loop | Kind::Call(_));
        self.findings.has_choices |= event.kind == Kind::Choice;
        right.resume(&event, self.logic.terms.int(position + 1), outputs);
        invariants
            .into_iter()
            .for_each(|invariant| right.assume(invariant));
        twins.right = Some(event);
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

    /// They must have the same type.
    fn are_equal(&mut self, places: &[Position], a: &Value, b: &Value) -> bool {
        a.is(b) || {
            let same = same_values(&mut self.logic.terms, a, b);
            self.logic.proves(places, same)
        }
    }

    /// Where both sides jump back to a loop, or return. Nothing if they do not do so together, or never do.
    fn endings(
        &mut self,
        walks: [&Walk; 2],
        headers: [Option<usize>; 2],
    ) -> Option<[(Reach, Vec<Value>); 2]> {
        let endings = [0, 1].map(|side| walks[side].ending(&mut self.logic.terms, headers[side]));
        let index = |side: usize| headers[side].unwrap_or(walks[side].code.ops.len() - 1);
        match endings {
            [Some(left), Some(right)] => {
                if !self
                    .logic
                    .coincide((&walks[0].record, &left.0), (&walks[1].record, &right.0))
                {
                    self.obstacle(Side::Right, index(1));
                }
                return Some([left, right]);
            }
            [Some((reach, _)), None] => self.rule_out(walks[0], index(0), &reach),
            [None, Some((reach, _))] => self.rule_out(walks[1], index(1), &reach),
            [None, None] => {}
        }
        None
    }

    fn check_turn(&mut self, walks: [&Walk; 2], events: [&Event; 2], cycle: &Loop) {
        let Some([(left, left_next), (right, right_next)]) =
            self.endings(walks, events.map(|event| Some(event.index)))
        else {
            return;
        };
        let terms = &mut self.logic.terms;
        let changes = [
            cycle.changes(terms, Side::Left, &events[0].inputs, left_next),
            cycle.changes(terms, Side::Right, &events[1].inputs, right_next),
        ];
        let [Some(own), Some(other)] = changes else {
            return self.obstacle(Side::Right, events[1].index);
        };
        let mut classes = vec![Vec::new(); cycle.variables.len()];
        for (variable, change) in cycle.variables.iter().zip(own.into_iter().chain(other)) {
            if let Some(leader) = variable.leader {
                classes[leader].push((variable.member, change));
            }
        }
        let places = [(&walks[0].record, &left), (&walks[1].record, &right)];
        classes
            .into_iter()
            .for_each(|class| self.check_class(class, &places));
        self.findings
            .equations
            .extend(Equation::all(cycle, walks, events));
    }

    fn check_return(&mut self, walks: [&Walk; 2]) {
        let Some([(left, own), (right, other)]) = self.endings(walks, [None, None]) else {
            return;
        };
        let places = [(&walks[0].record, &left), (&walks[1].record, &right)];
        let results = [(0, own), (1, other)].map(|(side, values)| {
            let models = self.subjects[side]
                .results(self.pair[side])
                .into_iter()
                .zip(values);
            Vec::from_iter(models.map(|(model, value)| Typed { value, ..model }))
        });
        if self.is_direct() {
            return self.check_classes(Scope::Results(self.pair), &results, &places);
        }
        let (a, b) = (&results[0][0], &results[1][0]);
        if a.ty != b.ty || !self.are_equal(&places, &a.value, &b.value) {
            self.obstacle(Side::Right, walks[1].code.ops.len() - 1);
        }
    }

    fn check_classes(&mut self, scope: Scope, values: &[Vec<Typed>; 2], places: &[Position]) {
        let mut classes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for side in [Side::Left, Side::Right] {
            for (leaf, Leaf { value, ty, .. }) in
                leaves(&values[side as usize]).into_iter().enumerate()
            {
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

    fn check_class(&mut self, class: Vec<(Member, Value)>, places: &[Position]) {
        let mut groups: Vec<(Vec<Member>, Value)> = Vec::new();
        for (member, value) in class {
            let same = groups.iter().position(|(_, known)| known.is(&value));
            match same.or_else(|| {
                groups
                    .iter()
                    .position(|(_, known)| self.are_equal(places, known, &value))
            }) {
                Some(group) => groups[group].0.push(member),
                None => groups.push((vec![member], value)),
            }
        }
        if groups.len() > 1 {
            self.findings
                .splits
                .push(groups.into_iter().map(|(members, _)| members).collect());
        }
    }
}
