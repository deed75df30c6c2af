//! Looks for a certificate.
//!
//! A walk of each side alone shows which variables count. All others are first taken to go together, and each class
//! that the kernel rejects is split, as in Alpern, Wegman and Zadeck's value numbering (POPL 1988).

use bils::code::FunctionId;

use super::bounds::Bounds;
use super::certificate::{Certificate, Motion};
use super::entail::Effort;
use super::events::{Kind, Tables};
use super::kernel::{self, Findings};
use super::loops::{measure, moves_so};
use super::subject::Subject;
use super::values::{Typed, fresh, leaves};
use super::walk::Walk;
use crate::Proof;
use crate::clock::Clock;
use crate::game::Game;
use crate::term::{Terms, ZERO};

pub(crate) struct Lockstep {
    subjects: [Subject; 2],
    /// It has motions, and no colours.
    start: Certificate,
    /// Whether the latest attempt might have got further with more effort.
    pub wants_effort: bool,
}

impl Lockstep {
    pub fn new(game: &Game, clock: &Clock) -> Option<Lockstep> {
        let subjects = Subject::both(game, clock)?;
        let mut start = Certificate::default();
        for subject in &subjects {
            for function in 0..subject.program.functions.len() {
                add_motions(&mut start, subject, FunctionId(function as u32), clock);
            }
        }
        Some(Lockstep {
            subjects,
            start,
            wants_effort: false,
        })
    }

    pub fn prove(&mut self, game: &Game, effort: Effort, clock: &mut Clock) -> Option<Proof> {
        let (_, findings) = self.search(game, effort, clock)?;
        self.wants_effort = findings.wants_effort;
        if !findings.obstacles.is_empty() {
            return None;
        }
        let mut invariants = Vec::new();
        for equation in findings.equations.iter().map(ToString::to_string) {
            if !invariants.contains(&equation) {
                invariants.push(equation);
            }
        }
        let proof = if findings.has_loops {
            Proof::by_induction(invariants)
        } else {
            Proof::by_evaluation()
        };
        Some(Proof {
            matches_choices: findings.has_choices,
            ..proof
        })
    }

    /// A certificate none of whose classes the kernel splits, unless the steps run out.
    pub(super) fn search(
        &self,
        game: &Game,
        effort: Effort,
        clock: &mut Clock,
    ) -> Option<(Certificate, Findings)> {
        let mut certificate = self.start.clone();
        let mut colours = 1..;
        while !clock.expired() {
            let findings = self.check(game, &certificate, effort, clock);
            if findings.splits.is_empty() {
                return Some((certificate, findings));
            }
            // A class of parameters may be split in several ways at once, by several calls.
            for groups in findings.splits {
                for group in groups {
                    let mut recoloured = rustc_hash::FxHashMap::default();
                    for member in group {
                        let colour = *recoloured
                            .entry(certificate.colour(member))
                            .or_insert_with(|| colours.next());
                        certificate.set_colour(member, colour?);
                    }
                }
            }
        }
        None
    }

    pub(super) fn check(
        &self,
        game: &Game,
        certificate: &Certificate,
        effort: Effort,
        clock: &mut Clock,
    ) -> Findings {
        kernel::check(&self.subjects, certificate, &game.choices, effort, clock)
    }
}

fn add_motions(
    certificate: &mut Certificate,
    subject: &Subject,
    function: FunctionId,
    clock: &Clock,
) {
    let (terms, tables) = (&mut Terms::default(), &mut Tables::default());
    let any = |terms: &mut Terms, models: &[Typed]| {
        Vec::from_iter(
            models
                .iter()
                .map(|model| fresh(terms, model.ty, model.bounds)),
        )
    };
    let count = subject.program.code(function).capture_names.len() as u32;
    let captures = (0..count)
        .map(|index| fresh(terms, subject.types.capture(function, index), &Bounds::Any))
        .collect();
    let mut walk = Walk::new(
        subject,
        function,
        any(terms, &subject.parameters(function)),
        captures,
    );
    let mut loops = Vec::new();
    while let Some(event) = walk.next_event(terms, tables) {
        let outputs = any(terms, &event.outputs);
        walk.resume(&event, ZERO, outputs.clone());
        if event.kind == Kind::Loop {
            loops.push((event, outputs));
        }
    }
    for (event, current) in loops {
        let Some((_, next)) = walk.ending(terms, Some(event.index)) else {
            continue;
        };
        let [current, next] = [current, next].map(|values| {
            leaves(&Vec::from_iter(
                event
                    .inputs
                    .iter()
                    .zip(values)
                    .map(|(model, value)| Typed { value, ..*model }),
            ))
        });
        for (number, (current, next)) in current.iter().zip(&next).enumerate() {
            let ends = measure(terms, &next.value).zip(measure(terms, &current.value));
            let step = ends
                .map(|(next, current)| terms.difference(next, current))
                .filter(|step| step.parts.is_empty());
            let motion = match step {
                _ if moves_so(terms, &Motion::Fixed, &current.value, &next.value) => Motion::Fixed,
                Some(step) => Motion::Step(step.constant),
                None => continue,
            };
            certificate
                .motions
                .insert((subject.side, function, event.index, number), motion);
        }
    }
    terms.settle(clock);
}
