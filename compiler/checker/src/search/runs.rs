//! The rounds of the engines that only run the programs: sampling and exhaustion.

use super::{Engines, stretch};
use crate::clock::{Clock, MILLION, Steps};
use crate::concrete::{Exhaustion, Sampling, Tally};
use crate::game::Game;
use crate::{News, Verdict};

/// So few inputs are run before anything else is tried.
const FEW_INPUTS: u64 = 1024;
const FIRST_SCRIPTS: u64 = 60;
/// Sampling ends once it has found nothing new for a stretch of this length.
const STALE: Steps = 3000 * MILLION;
/// Less work than this is done before other jobs could start on it.
const WORTH_SPLITTING: Steps = 200 * MILLION;
const SPLITS_AFTER: Steps = 500 * MILLION;
/// A run that is cut short starts again, which a program with one input has no reason to do soon.
const ONLY_RUN: Steps = 4000 * MILLION;
/// How many cores the shares are expected to have. The true number would make the course of a check depend on the machine.
const CORES: u64 = 2;

pub(crate) struct Runs<'a> {
    game: &'a Game,
    engines: Engines,
    pub sampling: Sampling<'a>,
    /// None if there are too many inputs.
    exhaustion: Option<Exhaustion<'a>>,
    /// The steps of sampling since it last found something new.
    fruitless: Steps,
}

impl<'a> Runs<'a> {
    pub fn new(game: &'a Game, engines: Engines, clock: &Clock) -> Self {
        let mut exhaustion = Exhaustion::new(game, clock);
        if let (Some(exhaustion), Engines::Share { index, shares }) = (&mut exhaustion, engines) {
            exhaustion.keep_share(index, shares);
        }
        Runs {
            game,
            engines,
            sampling: Sampling::new(game, clock),
            exhaustion,
            fruitless: 0,
        }
    }

    /// The few runs that settle most pairs that differ.
    pub fn open(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        if self.inputs() == Some(1) && self.engines == Engines::Proofs {
            if let Some(verdict) = self.exhaust(slice / 10, clock) {
                return Some(verdict);
            }
            // A long run is the search's to make. Giving up the rest of the slice has that job start at once.
            clock.spend(slice);
        } else if self.inputs().is_some_and(|count| count <= FEW_INPUTS)
            && let Some(verdict) = self.exhaust(slice, clock)
        {
            return Some(verdict);
        }
        clock.within(slice / 6, |clock| {
            self.sampling.resume(FIRST_SCRIPTS, clock)
        })
    }

    pub fn round(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        let is_alone = self.engines == Engines::All;
        if self.inputs() == Some(1)
            && !is_alone
            && let Some(verdict) = self.exhaust(slice + ONLY_RUN, clock)
        {
            return Some(verdict);
        }
        let is_split = self.unfinished().is_some_and(Exhaustion::is_split);
        let share = if is_split { slice / 16 } else { slice / 2 };
        if let Some(verdict) = self.sample(share.min(self.sampling_left(clock)), clock) {
            return Some(verdict);
        }
        // Its first inputs tell how long all would take.
        if let Some(verdict) = self.exhaust(slice / 8, clock) {
            return Some(verdict);
        }
        if !self.may_exhaust(clock) {
            return None;
        }
        self.split(clock);
        self.exhaust(slice * 3, clock)
    }

    /// Whether more steps would bring nothing.
    pub fn is_spent(&self, clock: &Clock) -> bool {
        self.sampling_left(clock) == 0 && !self.may_exhaust(clock)
    }

    /// Whether every input was run, and some rule out a proof while none is a witness.
    pub fn has_shown_undecidable(&self) -> bool {
        self.tally().is_some_and(|tally| tally.depends_on_choice)
    }

    pub fn has_seen_a_return(&self) -> bool {
        self.sampling.returned || self.exhaustion.as_ref().is_some_and(|it| it.tally.returned)
    }

    pub fn coverage(&self, clock: &Clock) -> Vec<String> {
        if let (Some(count), Some(_)) = (self.inputs(), self.tally()) {
            return vec![format!("none of the {count} inputs is a witness")];
        }
        let mut phrases = vec![format!(
            "no witness in {} sample runs",
            self.sampling.played
        )];
        if let Some(exhaustion) = self.unfinished()
            && !(self.sampling.has_met_a_choice || exhaustion.tally.rules_out_proof())
            && let seconds = exhaustion.whole_cost() / CORES / (1000 * MILLION)
            && (clock.allowance() / (2000 * MILLION)..600).contains(&seconds)
        {
            phrases.push(format!(
                "all {} inputs could be run with a timeout of about {} s",
                exhaustion.count,
                (2 * seconds + 1).next_multiple_of(10)
            ));
        }
        phrases
    }

    fn inputs(&self) -> Option<u64> {
        Some(self.exhaustion.as_ref()?.count)
    }

    fn unfinished(&self) -> Option<&Exhaustion<'a>> {
        self.exhaustion.as_ref().filter(|it| !it.is_done())
    }

    /// What the runs have shown, once they are all made.
    fn tally(&self) -> Option<&Tally> {
        let exhaustion = self.exhaustion.as_ref()?;
        (exhaustion.is_done() && !exhaustion.is_split()).then_some(&exhaustion.tally)
    }

    fn sampling_left(&self, clock: &Clock) -> Steps {
        if matches!(self.engines, Engines::Share { .. }) || self.tally().is_some() {
            return 0;
        }
        // Most of what an open choice touches can be neither proved nor refuted.
        let stale = if self.sampling.has_met_a_choice {
            STALE / 3
        } else {
            STALE
        };
        stretch(stale, clock).saturating_sub(self.fruitless)
    }

    fn sample(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        let (start, progress) = (clock.now(), self.sampling.progress());
        let verdict = clock.within(slice, |clock| self.sampling.resume(u64::MAX, clock));
        if self.sampling.progress() > progress {
            self.fruitless = 0;
        }
        self.fruitless += clock.now() - start;
        verdict
    }

    /// Whether the inputs that remain may be run in time.
    fn may_exhaust(&self, clock: &Clock) -> bool {
        let Some(exhaustion) = self.unfinished() else {
            return false;
        };
        let cores = if self.engines == Engines::All {
            1
        } else {
            CORES
        };
        exhaustion.is_split() || exhaustion.forecast() <= clock.allowance() * cores
    }

    /// The symbolic engines lose most of their core to the shares, so they first get a fair chance.
    fn split(&mut self, clock: &Clock) {
        if let (Some(exhaustion), Engines::Runs { shares }) = (&mut self.exhaustion, self.engines)
            && !exhaustion.is_split()
            && exhaustion.count >= shares.into()
            && exhaustion.forecast() >= WORTH_SPLITTING
            && clock.now() >= SPLITS_AFTER
        {
            exhaustion.keep_share(0, shares);
            (clock.tell)(News::Split(clock.now()));
        }
    }

    fn exhaust(&mut self, slice: Steps, clock: &mut Clock) -> Option<Verdict> {
        let exhaustion = self.exhaustion.as_mut().filter(|it| !it.is_done())?;
        match clock.within(slice, |clock| exhaustion.resume(self.game, clock)) {
            Ok(verdict) => verdict,
            Err(()) => {
                self.exhaustion = None;
                None
            }
        }
    }
}
