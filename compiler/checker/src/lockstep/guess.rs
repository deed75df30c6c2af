//! Looks for a certificate.
//!
//! A walk of each side alone shows which variables count. All others are first taken to go together, and each class
//! that the kernel rejects is split, as in Alpern, Wegman and Zadeck's value numbering (POPL 1988).
//!
//! If that is no proof, it claims more, and drops what the kernel rejects, as in Flanagan and Leino's Houdini (FME 2001):
//! first that loops are pure, and then every order among a loop's integers, their first values and what they are compared with.
//! Last it has the pure loops summarised, and lemmas sought among those that have no twin.

pub(super) mod lemmas;
mod loops;
mod twins;

use bils::code::FunctionId;
use rustc_hash::FxHashMap;

use super::certificate::{Certificate, Claim, Member, Place};
use super::entail::Effort;
use super::explain;
use super::kernel::{self, Findings};
use super::subject::Subject;
use crate::clock::Clock;
use crate::game::Game;
use crate::{Proof, Stuck};

/// Orders are added for so many loops up to an obstacle.
const NEAREST_LOOPS: usize = 3;

pub(super) struct Guesser {
    pub subjects: [Subject; 2],
    /// The guesses that have not been claimed yet. They are slow to check, and most proofs need none.
    spare: Certificate,
    simple_loops: Vec<Place>,
    has_claimed_purity: bool,
    /// The attempts with summaries that are yet to be made, the next last.
    summarising: Vec<Certificate>,
    /// The attempt that came furthest.
    best: Option<(Certificate, Findings)>,
    next: Option<(Certificate, Effort)>,
}

impl Guesser {
    pub fn new(subjects: [Subject; 2], clock: &Clock) -> Guesser {
        let (mut spare, mut simple_loops) = (Certificate::default(), Vec::new());
        for subject in &subjects {
            for function in 0..subject.program.functions.len() {
                loops::describe(
                    &mut spare,
                    &mut simple_loops,
                    subject,
                    FunctionId(function as u32),
                    clock,
                );
            }
        }
        let first = Certificate {
            motions: std::mem::take(&mut spare.motions),
            ..Certificate::default()
        };
        let summarising = vec![Certificate {
            has_summaries: true,
            ..first.clone()
        }];
        Guesser {
            subjects,
            has_claimed_purity: spare.pure.is_empty(),
            spare,
            simple_loops,
            summarising,
            best: None,
            next: Some((first, Effort::Linear)),
        }
    }

    /// Nothing once it has given up.
    pub fn next_effort(&self) -> Option<Effort> {
        self.next.as_ref().map(|(_, effort)| *effort)
    }

    pub fn stuck(&self) -> Option<Stuck> {
        explain::stuck(&self.subjects, &self.best.as_ref()?.1)
    }

    /// The certificate of the proof, once there is one.
    #[cfg(test)]
    pub(super) fn certificate(&self) -> &Certificate {
        &self.best.as_ref().unwrap().0
    }

    /// One that seeks lemmas is made again if the steps run out.
    pub fn attempt(&mut self, game: &Game, clock: &mut Clock) -> Option<Proof> {
        let (first, effort) = self.next.take()?;
        let mut certificate = first.clone();
        let Some(findings) = self.weaken(game, &mut certificate, effort, clock) else {
            self.next = (effort == Effort::Quantified).then_some((first, effort));
            return None;
        };
        if effort == Effort::Linear && !first.pure.is_empty() {
            self.summarising = self.with_summaries(&certificate, &findings);
        }
        let proof = findings
            .obstacles
            .is_empty()
            .then(|| explain::proof(&findings));
        if self
            .best
            .as_ref()
            .is_none_or(|(_, best)| findings.obstacles.len() <= best.obstacles.len())
        {
            self.best = Some((certificate, findings));
        }
        if proof.is_none() && effort != Effort::Exact {
            self.next = self.stronger();
        }
        proof
    }

    /// The best attempt, with more claims or else with more effort.
    fn stronger(&mut self) -> Option<(Certificate, Effort)> {
        let (best, findings) = self.best.as_ref()?;
        let mut certificate = best.clone();
        certificate.colours.clear();
        if !std::mem::replace(&mut self.has_claimed_purity, true) {
            certificate.pure = self.spare.pure.clone();
            certificate.twins =
                twins::candidates(&self.subjects, certificate.pure.keys().copied().collect());
            return Some((certificate, Effort::Linear));
        }
        let obstacle = findings.obstacles[0];
        let earlier = findings.matches.iter().filter(|found| {
            let own = found.places[obstacle.side as usize];
            own.function == obstacle.function && own.index <= obstacle.index
        });
        for place in earlier
            .rev()
            .take(NEAREST_LOOPS)
            .flat_map(|found| found.places)
        {
            certificate
                .orders
                .extend(self.spare.orders.remove_entry(&place));
        }
        if certificate.orders.len() > best.orders.len() && !best.has_summaries {
            return Some((certificate, Effort::Linear));
        }
        if let Some(certificate) = self.summarising.pop() {
            return Some((certificate, Effort::Quantified));
        }
        findings
            .wants_effort
            .then_some((certificate, Effort::Exact))
    }

    /// The attempts that follow on one with pure loops. In the first, all loops that found no match are pure, and related.
    ///
    /// A loop may have missed its twin only for what an earlier one did, such as filling a list. Pure twins cannot use that,
    /// so in the second only the simple ones are pure.
    fn with_summaries(&self, base: &Certificate, findings: &Findings) -> Vec<Certificate> {
        let mut all = Certificate {
            has_summaries: true,
            colours: FxHashMap::default(),
            ..base.clone()
        };
        for (place, ranks) in &self.spare.pure {
            if !findings.alike.contains(place) {
                all.pure.insert(*place, ranks.clone());
                all.related.insert(*place);
            }
        }
        let mut simple = all.clone();
        simple
            .pure
            .retain(|place, _| !all.related.contains(place) || self.simple_loops.contains(place));
        let mut sides = all
            .related
            .iter()
            .filter(|it| !simple.pure.contains_key(it))
            .map(|it| it.side);
        let is_on_both_sides = sides
            .next()
            .is_some_and(|first| sides.any(|side| side != first));
        if is_on_both_sides {
            vec![simple, all]
        } else {
            vec![all]
        }
    }

    /// Drops claims until the kernel rejects none, unless the steps run out.
    fn weaken(
        &self,
        game: &Game,
        certificate: &mut Certificate,
        effort: Effort,
        clock: &mut Clock,
    ) -> Option<Findings> {
        let mut colours = 0;
        while !clock.expired() {
            let findings = self.check(game, certificate, effort, clock);
            if findings.rejected.is_empty() && (findings.obstacles.is_empty() || !clock.expired()) {
                return Some(findings);
            }
            // Twins may fail to go together only for the classes that are about to be split, or the orders about to go.
            let is_settled = findings
                .rejected
                .iter()
                .all(|it| matches!(it, Claim::Twins(_)));
            let mut has_new_twins = false;
            for claim in findings.rejected {
                match claim {
                    Claim::Class(groups) => groups
                        .into_iter()
                        .for_each(|it| recolour(certificate, it, &mut colours)),
                    Claim::Order(place, order) => certificate
                        .orders
                        .get_mut(&place)?
                        .retain(|it| *it != order),
                    Claim::Pure(place) => {
                        has_new_twins |= certificate.pure.remove(&place).is_some()
                    }
                    Claim::Twins([left, right]) if is_settled => {
                        certificate.twins.get_mut(&right)?.retain(|it| *it != left);
                        has_new_twins = true;
                    }
                    Claim::Twins(_) => {}
                }
            }
            if has_new_twins {
                certificate.colours.clear();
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

/// A class of parameters may be split in several ways at once, by several calls. So members that have parted stay apart.
fn recolour(certificate: &mut Certificate, group: Vec<Member>, colours: &mut u32) {
    let mut recoloured = FxHashMap::default();
    for member in group {
        let colour = recoloured
            .entry(certificate.colour(member))
            .or_insert_with(|| {
                *colours += 1;
                *colours
            });
        certificate.set_colour(member, *colour);
    }
}
