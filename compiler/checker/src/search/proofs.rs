//! The rounds of the symbolic engines: exploration, induction and recurrence.

use super::{FIRST_SLICE, stretch};
use crate::clock::{Clock, Exhausted, MILLION, Steps};
use crate::explore::{Depth, Explorer, Gaps, Interruption};
use crate::game::Game;
use crate::induction::Induction;
use crate::lockstep::Lockstep;
use crate::{Doubt, News, Proof, Size, Verdict, recurrence};

pub(super) const OPEN_CHOICE: &str = "the outcome depends on a choice that is left open";

const FIRST_DEPTH: Depth = Depth {
    turns: 2,
    length: 1,
    calls: 2,
    answers: 6,
};
/// An open choice leaves no proof, so exploring can then only come upon a witness.
const AFTER_CHOICE: Steps = 300 * MILLION;
/// A query that is left undecided with this many steps to spare would be so with any number.
const AMPLE: Steps = 1000 * MILLION;

pub(super) struct Proofs<'a> {
    game: &'a Game,
    /// Made in the first round, if the programs can be simplified.
    lockstep: Option<Lockstep>,
    induction: Induction,
    may_recur: bool,
    /// The next depth to explore, if exploring can still tell more.
    depth: Option<Depth>,
    /// The greatest depth at which no difference exists, and the bounds that were reached there.
    covered: Option<(Depth, Gaps)>,
    latest_gaps: Gaps,
    /// Whether exploring has met no bound, and only waits for a solver.
    may_finish: bool,
    /// The steps that have gone into the present depth, in attempts that met a bound and so could prove nothing.
    stalled: Steps,
    /// The step at which the sides were seen to differ for some answers of `open_choice`.
    choice_seen_at: Option<Steps>,
    ran_out_of_memory: bool,
}

impl<'a> Proofs<'a> {
    pub fn new(game: &'a Game) -> Self {
        Proofs {
            game,
            lockstep: None,
            induction: Induction::default(),
            may_recur: true,
            depth: Some(FIRST_DEPTH),
            covered: None,
            latest_gaps: Gaps::default(),
            may_finish: false,
            stalled: 0,
            choice_seen_at: None,
            ran_out_of_memory: false,
        }
    }

    /// Whether more steps would bring nothing.
    pub fn is_spent(&self, clock: &Clock) -> bool {
        if self.choice_seen_at.is_some() {
            return self.depth.is_none() || self.left_after_choice(clock) == 0;
        }
        // The depth after one that takes this long would not fit.
        let is_stalled = self.depth.is_none() || self.stalled >= clock.allowance() / 3;
        let is_out_of_step = self.lockstep.as_ref().is_none_or(Lockstep::has_given_up);
        is_stalled && is_out_of_step && self.induction.is_spent() && !self.may_recur
    }

    fn left_after_choice(&self, clock: &Clock) -> Steps {
        match self.choice_seen_at {
            Some(step) => (step + stretch(AFTER_CHOICE, clock)).saturating_sub(clock.now()),
            None => Steps::MAX,
        }
    }

    pub fn round(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        if let Some(proof) = self.in_lockstep(slice, clock) {
            return Some(Verdict::Equivalent(proof));
        }
        let share = self.share(slice, clock).min(self.left_after_choice(clock));
        if let Some(verdict) = clock.within(share, |clock| self.explore(clock)) {
            return Some(verdict);
        }
        if self.choice_seen_at.is_some() {
            return None;
        }
        let has_met_a_bound = self.depth != Some(FIRST_DEPTH);
        let induction_may_help = !self.may_finish || (has_met_a_bound && slice > FIRST_SLICE * 9);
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

    /// Its first attempt is quick either way, so that goes before all else.
    fn in_lockstep(&mut self, slice: Steps, clock: &mut Clock) -> Option<Proof> {
        if slice == FIRST_SLICE && self.lockstep.is_none() {
            self.lockstep = Lockstep::new(self.game, clock);
            return self.lockstep.as_mut()?.round(self.game, 0, clock);
        }
        self.lockstep.as_mut()?.round(self.game, 2 * slice, clock)
    }

    /// Work that is cut short starts again, so a search that may finish the proof gets all of the last round.
    fn share(&self, slice: Steps, clock: &Clock) -> Steps {
        if (self.may_finish || !self.latest_gaps.has_bound()) && slice * 5 > clock.foreseen() {
            slice.max(clock.foreseen() * 9 / 10)
        } else if self.may_finish {
            slice * 3
        } else {
            slice
        }
    }

    fn explore(&mut self, clock: &mut Clock) -> Option<Verdict> {
        while let Some(depth) = self.depth {
            if clock.expired() {
                return None;
            }
            let (start, budget) = (clock.now(), clock.left());
            let mut explorer = Explorer::new(self.game, depth, clock);
            let outcome = explorer.run();
            let gaps = explorer.gaps;
            let used = clock.now() - start;
            self.may_finish = gaps.undecided && !gaps.has_bound();
            if gaps.choice {
                self.choice_seen_at.get_or_insert(clock.now());
            }
            if gaps.has_bound() {
                self.stalled += used;
            }
            match outcome {
                Err(Interruption::Found(verdict)) => return Some(*verdict),
                Err(Interruption::Exhausted(Exhausted::Time)) => return None,
                Err(Interruption::Exhausted(Exhausted::Memory)) => {
                    (self.depth, self.ran_out_of_memory) = (None, true)
                }
                Ok(()) if gaps == Gaps::default() => {
                    return Some(Verdict::Equivalent(Proof::by_evaluation()));
                }
                Ok(()) => {
                    self.depth = deepened(depth, &gaps);
                    self.latest_gaps = gaps.clone();
                    if !(gaps.undecided || gaps.choice || gaps.lost) {
                        (self.covered, self.stalled) = (Some((depth, gaps)), 0);
                        (clock.tell)(News::Covered(self.coverage().unwrap_or_default()));
                    } else if self.depth == Some(depth) {
                        if budget >= AMPLE && used < budget / 16 {
                            self.depth = None;
                        }
                        return None;
                    }
                }
            }
        }
        None
    }

    fn coverage(&self) -> Option<String> {
        let (depth, gaps) = self.covered.as_ref()?;
        let bounds = [
            gaps.length
                .then(|| format!("sequences up to length {}", depth.length)),
            gaps.turns
                .then(|| format!("loops and recursion up to {} turns", depth.turns)),
            gaps.calls.then(|| format!("up to {} calls", depth.calls)),
            gaps.answers
                .then(|| format!("up to {} callbacks", depth.answers)),
        ];
        let bounds: Vec<_> = bounds.into_iter().flatten().collect();
        Some(format!("no difference with {}", bounds.join(", ")))
    }

    fn covered_size(&self) -> Option<Size> {
        let (depth, gaps) = self.covered.as_ref()?;
        if self.choice_seen_at.is_some() || gaps.calls {
            return None;
        }
        Some(Size {
            length: gaps.length.then_some(depth.length),
            turns: gaps.turns.then_some(depth.turns),
        })
    }

    pub fn doubt(&self, clock: &Clock) -> Doubt {
        let (gaps, depends_on_choice) = (&self.latest_gaps, self.choice_seen_at.is_some());
        let mut stopped_by = String::from(match () {
            () if depends_on_choice => OPEN_CHOICE,
            () if self.ran_out_of_memory => "the search reached its memory limit",
            () if gaps.lost && self.depth.is_none() => {
                "some plays could not be followed to their end"
            }
            () if gaps.undecided && self.depth.is_none() => "no solver could decide a query",
            () if gaps.undecided => "the time ran out while a solver was at work",
            () if self.is_spent(clock) => "no proof was found",
            () => "the time ran out before a proof was found",
        });
        if let Some(fault) = &clock.z3_fault {
            stopped_by += &format!("; Z3 might help, but {fault}");
        }
        let covered = if depends_on_choice {
            None
        } else {
            self.coverage()
        };
        Doubt {
            covered: Vec::from_iter(covered),
            stopped_by,
            depends_on_choice,
            is_final: false,
            inexact: self.game.inexact_functions(),
            size: self.covered_size(),
            stuck: self.lockstep.as_ref().and_then(Lockstep::stuck),
        }
    }
}

/// Raises the bounds that were reached. Nothing if neither that nor more time can help.
fn deepened(depth: Depth, gaps: &Gaps) -> Option<Depth> {
    let grown = |bound: u32, is_reached: bool| {
        if is_reached {
            bound.saturating_add((bound / 2).max(1))
        } else {
            bound
        }
    };
    let deeper = Depth {
        turns: grown(depth.turns, gaps.turns),
        length: grown(depth.length as u32, gaps.length) as usize,
        calls: depth.calls + u32::from(gaps.calls),
        answers: grown(depth.answers, gaps.answers),
    };
    (deeper != depth || gaps.undecided).then_some(deeper)
}
