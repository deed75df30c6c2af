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
mod histories;
mod lemmas;
mod relations;
mod repeats;
mod turns;
mod twins;

use std::rc::Rc;

use bils::code::FunctionId;
use ir::Type;
use side::Side;

use super::bounds::Bounds;
use super::certificate::{Certificate, Claim, Pair, Place, Relation, Scope};
use super::entail::{Effort, Logic, Reach};
use super::laws::Calls;
use super::loops::Loop;
use super::memory::Memory;
use super::subject::Subject;
use super::summary::Summary;
use super::values::{Typed, fresh, with_values};
use super::walk::{Kind, Tables, Walk};
use crate::choices::Choices;
use crate::clock::Clock;
use crate::symbolic::Value;
use crate::term::FALSE;
use crate::{Fact, Variable};

/// The certificate is a proof if no claim is rejected, and there are no obstacles.
#[derive(Default)]
pub(super) struct Findings {
    pub rejected: Vec<Claim>,
    /// Where the sides are not shown to go in step.
    pub obstacles: Vec<Place>,
    /// The loops that have twins, in the order of the left side's walk.
    pub matches: Vec<Match>,
    /// Those of them that are on one path, go round together, and whose variables all go with one of the other side.
    pub alike: Vec<Place>,
    /// For twins where some variable goes with none of the other side: all whose motion does not say everything.
    pub unshared: Vec<([Place; 2], Vec<Varying>)>,
    /// If the certificate asks for them: for twins, sets of relations that are worth claiming.
    pub histories: Vec<([Place; 2], Vec<Rc<Relation>>)>,
    /// The instructions that make twin cells, which always hold the same.
    pub cells: Vec<[Place; 2]>,
    pub has_loops: bool,
    pub has_choices: bool,
    pub wants_effort: bool,
}

pub(super) struct Varying {
    pub is_shared: bool,
    pub side: Side,
    pub leaf: usize,
    pub ty: ir::Type,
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
            calls: Calls::default(),
            loops: Vec::new(),
            summaries: Vec::new(),
            related: Vec::new(),
            pairs: &mut pairs,
            findings: &mut findings,
        };
        kernel.check_pair();
        kernel.logic.terms.settle(kernel.logic.clock);
        if kernel.findings.rejected.is_empty() && kernel.findings.obstacles.is_empty() {
            kernel.logic.audit();
        }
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
    calls: Calls,
    loops: Vec<Loop<'a>>,
    summaries: Vec<Summary>,
    /// The positions of those among which lemmas are sought.
    related: Vec<usize>,
    /// All that must be checked.
    pairs: &'c mut Vec<Pair>,
    findings: &'c mut Findings,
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
                Kind::Law(helper) => self
                    .calls
                    .apply(&mut self.logic, &mut right, &event, helper),
                Kind::LoopEnd => self.end_loop(Some(&left), &mut right, event.index),
                Kind::Loop if self.skip_repeat(&mut right, &event) => {}
                Kind::Loop if self.is_pure(&right, event.index) => {
                    self.enter_pure_loop(&left, &mut right, &event)
                }
                _ => self.match_event(&left, &mut right, &mut all, event),
            }
            if self.logic.clock.expired() {
                return self.obstacle(Side::Right, 0);
            }
        }
        for twins in &all {
            self.check_followed([&left, &right], twins);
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

    fn obstacle(&mut self, side: Side, index: usize) {
        let function = self.pair[side];
        self.findings.obstacles.push(Place {
            side,
            function,
            index,
        });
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

/// Twin loops.
pub(super) struct Match {
    pub places: [Place; 2],
    /// If so, the kernel has not looked at the relations that the certificate claims for them.
    pub is_pure: bool,
    pub facts: Vec<Fact>,
    /// What each side's leaves are in the source, with their types.
    pub leaves: [Vec<Option<(Variable, Type)>>; 2],
    /// The variables that change, and go with none of the other side. Nothing for one that is no part of a binding.
    pub alone: Vec<(Side, Option<Variable>)>,
}
