//! The rounds of the symbolic engines: lockstep, exploration, induction and recurrence.

use super::deepening::Deepening;
use super::{Engines, FIRST_SLICE};
use crate::clock::{Clock, Steps};
use crate::game::Game;
use crate::induction::Induction;
use crate::lockstep::Lockstep;
use crate::{Doubt, News, Proof, Verdict, recurrence};

pub(super) const OPEN_CHOICE: &str = "the outcome depends on a choice that is left open";

/// Most pairs are decided in the rounds before this one.
const HANDOVER_SLICE: Steps = 3 * FIRST_SLICE;

pub(super) struct Proofs<'a> {
    game: &'a Game,
    engines: Engines,
    /// Made in the first round, if the programs can be simplified.
    lockstep: Option<Lockstep>,
    /// Nothing once another job has taken it over.
    deepening: Option<Deepening<'a>>,
    induction: Induction,
    may_recur: bool,
}

impl<'a> Proofs<'a> {
    pub fn new(game: &'a Game, engines: Engines) -> Self {
        Proofs {
            game,
            engines,
            lockstep: None,
            deepening: Some(Deepening::new(game)),
            induction: Induction::default(),
            may_recur: true,
        }
    }

    /// Whether more steps would bring nothing.
    pub fn is_spent(&self, clock: &Clock) -> bool {
        let is_explored = self.deepening.as_ref().is_none_or(|it| it.is_spent(clock));
        if self.has_seen_a_choice() {
            return is_explored;
        }
        let is_out_of_step = self.lockstep.as_ref().is_none_or(Lockstep::has_given_up);
        is_explored && is_out_of_step && self.induction.is_spent() && !self.may_recur
    }

    fn has_seen_a_choice(&self) -> bool {
        self.deepening
            .as_ref()
            .is_some_and(Deepening::has_seen_a_choice)
    }

    pub fn round(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        if slice >= HANDOVER_SLICE {
            self.hand_over(clock);
        }
        if let Some(proof) = self.in_lockstep(slice, clock) {
            return Some(Verdict::Equivalent(proof));
        }
        let mut induction_may_help = true;
        if let Some(deepening) = &mut self.deepening {
            let share = share(deepening, slice, clock);
            if let Some(verdict) = clock.within(share, |clock| deepening.resume(clock)) {
                return Some(verdict);
            }
            if deepening.has_seen_a_choice() {
                return None;
            }
            induction_may_help =
                !deepening.may_finish || (deepening.has_met_a_bound() && slice > FIRST_SLICE * 9);
        }
        if induction_may_help
            && let Some(proof) = self.induction.resume(self.game, slice * 2, clock)
        {
            return Some(Verdict::Equivalent(proof));
        }
        if !self.may_recur {
            return None;
        }
        clock.within(slice, |clock| {
            let proof = recurrence::prove(self.game, clock);
            self.may_recur = clock.left() < slice / 2;
            proof.map(Verdict::Equivalent)
        })
    }

    /// Exploring lists that may be long can prove nothing, and goes much further when no round cuts it short.
    /// Hand-written bils stays here, since its integers need Z3.
    fn hand_over(&mut self, clock: &Clock) {
        if self.engines != Engines::Proofs || self.game.is_contextual() {
            return;
        }
        let is_endless =
            |it: &mut Deepening| it.gaps.long_lists && !it.gaps.calls && !it.has_seen_a_choice();
        if self.deepening.take_if(is_endless).is_some() {
            (clock.tell)(News::HandedOver(clock.now()));
        }
    }

    /// Its first attempt is quick either way, so that goes before all else.
    fn in_lockstep(&mut self, slice: Steps, clock: &mut Clock) -> Option<Proof> {
        if slice == FIRST_SLICE && self.lockstep.is_none() {
            self.lockstep = Lockstep::new(self.game, clock);
            return self.lockstep.as_mut()?.round(self.game, 0, clock);
        }
        self.lockstep.as_mut()?.round(self.game, 2 * slice, clock)
    }

    pub fn doubt(&self, clock: &Clock) -> Doubt {
        let deepening = self.deepening.as_ref();
        let mut stopped_by = String::from(if self.has_seen_a_choice() {
            OPEN_CHOICE
        } else if let Some(obstacle) = deepening.and_then(Deepening::obstacle) {
            obstacle
        } else if self.is_spent(clock) {
            "no proof was found"
        } else {
            "the time ran out before a proof was found"
        });
        if let Some(fault) = &clock.z3_fault {
            stopped_by += &format!("; Z3 might help, but {fault}");
        }
        Doubt {
            covered: Vec::from_iter(deepening.and_then(Deepening::coverage)),
            stopped_by,
            depends_on_choice: self.has_seen_a_choice(),
            is_final: false,
            inexact: self.game.inexact_functions(),
            size: deepening.and_then(Deepening::covered_size),
            stuck: self.lockstep.as_ref().and_then(Lockstep::stuck),
        }
    }
}

/// Work that is cut short starts again, so a search that may finish the proof gets all of the last round.
fn share(deepening: &Deepening, slice: Steps, clock: &Clock) -> Steps {
    if (deepening.may_finish || !deepening.gaps.has_bound()) && slice * 5 > clock.foreseen() {
        slice.max(clock.foreseen() * 9 / 10)
    } else if deepening.may_finish {
        slice * 3
    } else {
        slice
    }
}
