//! Looks for a certificate.
//!
//! A walk of each side alone shows which variables count. All others are first taken to go together, and each class
//! that the kernel rejects is split, as in Alpern, Wegman and Zadeck's value numbering (POPL 1988).
//!
//! If that is no proof, it claims more, and drops what the kernel rejects, as in Flanagan and Leino's Houdini (FME 2001):
//! first that loops are pure, and then every order among a loop's integers, their first values and what they are compared with.
//! Last it claims relations between the variables of twins, has the pure loops summarised, and has lemmas sought among those
//! that have no twin. After that come the histories of lists that are used as stacks.

mod first_turn;
pub(super) mod histories;
pub(super) mod lemmas;
mod loops;
mod relations;
mod twins;

use std::rc::Rc;

use bils::code::FunctionId;
use rustc_hash::FxHashMap;

use super::certificate::{Certificate, Claim, Member, Place, Relation};
use super::entail::Effort;
use super::explain;
use super::kernel::{self, Findings};
use super::subject::Subject;
use crate::clock::Clock;
use crate::game::Game;
use crate::{Proof, Stuck};
use loops::Guesses;

/// Orders are added for so many loops up to an obstacle.
const NEAREST_LOOPS: usize = 3;
/// Histories are tried for so many lists.
const LISTS_WITH_HISTORIES: usize = 2;

pub(super) struct Guesser {
    pub subjects: [Subject; 2],
    /// The guesses that have not been claimed yet. They are slow to check, and most proofs need none.
    spare: Guesses,
    has_claimed_purity: bool,
    /// The attempts with universal facts that are yet to be made, the next last.
    quantified: Vec<Certificate>,
    /// Those with histories, which come after them.
    with_histories: Vec<Certificate>,
    /// The attempt that came furthest.
    best: Option<(Certificate, Findings)>,
    next: Option<(Certificate, Effort)>,
}

impl Guesser {
    pub fn new(subjects: [Subject; 2], clock: &Clock) -> Guesser {
        let mut spare = Guesses::default();
        for subject in &subjects {
            for function in 0..subject.program.functions.len() {
                loops::describe(&mut spare, subject, FunctionId(function as u32), clock);
            }
        }
        let first = Certificate {
            motions: std::mem::take(&mut spare.certificate.motions),
            is_hasty: true,
            ..Certificate::default()
        };

        Guesser {
            subjects,
            has_claimed_purity: spare.certificate.pure.is_empty(),
            spare,
            quantified: Vec::new(),
            with_histories: Vec::new(),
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

    /// If the steps run out, one that seeks lemmas is taken up again without the claims that it has dropped.
    pub fn attempt(&mut self, game: &Game, clock: &mut Clock) -> Option<Proof> {
        let (first, effort) = self.next.take()?;
        let mut certificate = first.clone();
        let Some(findings) = self.weaken(game, &mut certificate, effort, clock) else {
            self.next = (effort == Effort::Quantified).then_some((certificate, effort));
            return None;
        };
        // Most edits need no equation within a side, and the search for one is slow to fail. So it comes second.
        if first.is_hasty && !findings.obstacles.is_empty() {
            let mut thorough = Certificate {
                is_hasty: false,
                asks_for_histories: true,
                ..first
            };
            thorough.motions.extend(self.spare.first_motions.drain(..));
            self.next = Some((thorough, effort));
            return self.attempt(game, clock);
        }
        if effort == Effort::Linear {
            self.plan_quantified(&certificate, &findings, first.pure.is_empty());
            self.plan_histories(&certificate, &findings);
        }
        let proof = findings
            .obstacles
            .is_empty()
            .then(|| explain::proof(&self.subjects, &certificate, &findings));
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
            certificate.pure = self.spare.certificate.pure.clone();
            certificate.twins =
                twins::candidates(&self.subjects, certificate.pure.keys().copied().collect());
            return Some((certificate, Effort::Linear));
        }
        let obstacle = findings.obstacles[0];
        let earlier = findings.matches.iter().filter(|found| {
            let own = found.places[obstacle.side];
            own.function == obstacle.function && own.index <= obstacle.index
        });
        for place in earlier
            .rev()
            .take(NEAREST_LOOPS)
            .flat_map(|found| found.places)
        {
            certificate
                .orders
                .extend(self.spare.certificate.orders.remove_entry(&place));
        }
        if certificate.orders.len() > best.orders.len() && !best.has_summaries {
            return Some((certificate, Effort::Linear));
        }
        if let Some(certificate) = self.quantified.pop().or_else(|| self.with_histories.pop()) {
            return Some((certificate, Effort::Quantified));
        }
        findings
            .wants_effort
            .then_some((certificate, Effort::Exact))
    }

    /// Plans the attempts that follow on this one. One without pure loops comes first, if relations may be all that it lacks.
    fn plan_quantified(
        &mut self,
        base: &Certificate,
        findings: &Findings,
        has_no_pure_loops: bool,
    ) {
        let mut related = Certificate {
            relations: self.relations(findings),
            colours: FxHashMap::default(),
            ..base.clone()
        };
        if has_no_pure_loops {
            let is_worth_it =
                !related.relations.is_empty() || self.spare.certificate.pure.is_empty();
            self.quantified.retain(|it| it.has_summaries);
            self.quantified.extend(is_worth_it.then_some(related));
        } else {
            related.has_summaries = true;
            self.quantified.retain(|it| !it.has_summaries);
            self.quantified
                .splice(0..0, self.with_summaries(related, findings));
        }
    }

    /// Each attempt has the histories of one list.
    fn plan_histories(&mut self, base: &Certificate, findings: &Findings) {
        if findings.histories.is_empty() {
            return;
        }
        let attempt = |set: &([Place; 2], Vec<Rc<Relation>>)| Certificate {
            relations: FxHashMap::from_iter([set.clone()]),
            has_summaries: true,
            asks_for_histories: false,
            ..base.clone()
        };
        let sets = findings.histories.iter().take(LISTS_WITH_HISTORIES);
        self.with_histories = sets.rev().map(attempt).collect();
    }

    fn relations(&self, findings: &Findings) -> FxHashMap<[Place; 2], Vec<Rc<Relation>>> {
        let mut all = FxHashMap::default();
        for (places, variables) in &findings.unshared {
            let rules = self
                .spare
                .item_rules
                .iter()
                .filter(|(place, _)| places.contains(place));
            let between = relations::between(variables).into_iter().map(Rc::new);
            let own = Vec::from_iter(between.chain(rules.map(|(_, rule)| rule.clone())));
            all.extend((!own.is_empty()).then_some((*places, own)));
        }
        all
    }

    /// In the last of them, which is made first, all loops that found no match are pure, and related by lemmas.
    ///
    /// A loop may have missed its twin only for what an earlier one did, such as filling a list. Pure twins cannot use that,
    /// so in the other only the simple ones are pure.
    fn with_summaries(&self, mut all: Certificate, findings: &Findings) -> Vec<Certificate> {
        for (place, ranks) in &self.spare.certificate.pure {
            if !findings.alike.contains(place) {
                all.pure.insert(*place, ranks.clone());
                all.related.insert(*place);
            }
        }
        let mut simple = all.clone();
        simple
            .pure
            .retain(|place, _| !all.related.contains(place) || self.spare.simple.contains(place));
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
        let mut colours = certificate.colours.values().copied().max().unwrap_or(0);
        while !clock.expired() {
            let findings = self.check(game, certificate, effort, clock);
            if findings.rejected.is_empty() && findings.obstacles.is_empty() {
                return Some(findings);
            }
            if clock.expired() {
                break;
            }
            if findings.rejected.is_empty() {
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
                    Claim::Motion(place, leaf) => _ = certificate.motions.remove(&(place, leaf))?,
                    Claim::Order(place, order) => certificate
                        .orders
                        .get_mut(&place)?
                        .retain(|it| *it != order),
                    Claim::Relation(places, relation) => certificate
                        .relations
                        .get_mut(&places)?
                        .retain(|it| !Rc::ptr_eq(it, &relation)),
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
