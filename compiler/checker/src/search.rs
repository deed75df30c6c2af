//! Shares the time among the engines, in rounds that grow, until one of them has a verdict.

use std::time::Duration;

use crate::clock::{Clock, Exhausted};
use crate::concrete::{Exhaustion, Sampling, shrink};
use crate::explore::{Depth, Explorer, Gaps, Interruption};
use crate::game::Game;
use crate::induction::Induction;
use crate::{Doubt, Proof, Size, Verdict, Witness, recurrence};

const FIRST_SLICE: Duration = Duration::from_millis(30);
const FIRST_DEPTH: Depth = Depth {
    turns: 2,
    length: 1,
    calls: 2,
    answers: 6,
};
const SHRINKING_TIME: Duration = Duration::from_millis(400);
const PLAINER_SCRIPTS: u64 = 600;
/// So few inputs are run before anything else is tried.
const FEW_INPUTS: u64 = 1024;

pub(crate) struct Search<'a> {
    game: &'a Game,
    pub sampling: Sampling<'a>,
    exhaustion: Option<Exhaustion>,
    induction: Induction,
    /// The next depth to explore, if exploring can still tell more.
    depth: Option<Depth>,
    /// The greatest depth at which no difference exists, and the bounds that were reached there.
    covered: Option<(Depth, Gaps)>,
    latest_gaps: Gaps,
    /// Whether exploring has met no bound, and only waits for a solver.
    may_finish: bool,
    ran_out_of_memory: bool,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, clock: &Clock) -> Self {
        Search {
            game,
            sampling: Sampling::new(game, clock),
            exhaustion: Exhaustion::new(game, clock),
            induction: Induction::default(),
            depth: Some(FIRST_DEPTH),
            covered: None,
            latest_gaps: Gaps::default(),
            may_finish: false,
            ran_out_of_memory: false,
        }
    }

    pub fn run(&mut self, clock: &mut Clock) -> Verdict {
        let Some(mut verdict) = self.decide(clock) else {
            return Verdict::Inconclusive(self.doubt(clock));
        };
        if let Verdict::Inequivalent(witness) | Verdict::Undefined(witness) = &mut verdict {
            *witness = self.shrunk(witness.clone(), clock);
        }
        if let Verdict::Inequivalent(witness) = &mut verdict
            && let Some(plainer) = self.plainer(self.game.rank(&witness.script), clock)
        {
            *witness = self.shrunk(plainer, clock);
        }
        if let Verdict::Inequivalent(witness) = &mut verdict
            && self.game.needs_return_of(0)
            && !self.game.is_contextual()
        {
            witness.end_at(witness.parting());
        }
        verdict
    }

    fn shrunk(&self, witness: Witness, clock: &mut Clock) -> Witness {
        clock.within(SHRINKING_TIME, |clock| shrink(self.game, witness, clock))
    }

    /// Looks for a witness of a lower rank than the one found.
    fn plainer(&mut self, found: u32, clock: &mut Clock) -> Option<Witness> {
        for rank in 0..found {
            self.sampling.rank = Some(rank);
            let verdict = clock.within(SHRINKING_TIME / 2, |clock| {
                self.sampling.resume(PLAINER_SCRIPTS, clock)
            });
            if let Some(Verdict::Inequivalent(witness)) = verdict
                && self.game.rank(&witness.script) < found
            {
                return Some(witness);
            }
        }
        None
    }

    /// The first verdict that an engine gives in time. Its witness is not yet made small.
    pub fn decide(&mut self, clock: &mut Clock) -> Option<Verdict> {
        let mut slice = FIRST_SLICE;
        while !clock.expired() {
            if let Some(verdict) = self.round(slice, clock) {
                return Some(verdict);
            }
            slice = slice.saturating_mul(3);
        }
        None
    }

    pub fn has_seen_a_return(&self) -> bool {
        self.sampling.returned
            || self
                .exhaustion
                .as_ref()
                .is_some_and(|exhaustion| exhaustion.returned)
    }

    fn round(&mut self, slice: Duration, clock: &mut Clock) -> Option<Verdict> {
        let (scripts, sampling) = if slice == FIRST_SLICE {
            (60, slice / 6)
        } else {
            (u64::MAX, slice / 2)
        };
        let has_few_inputs = self
            .exhaustion
            .as_ref()
            .is_some_and(|exhaustion| exhaustion.count <= FEW_INPUTS);
        None.or_else(|| has_few_inputs.then(|| self.exhaust(slice, clock))?)
            .or_else(|| clock.within(sampling, |clock| self.sampling.resume(scripts, clock)))
            .or_else(|| clock.within(self.share(slice, clock), |clock| self.explore(clock)))
            .or_else(|| self.exhaust(slice, clock))
            .or_else(|| {
                let has_met_a_bound = self.depth != Some(FIRST_DEPTH);
                let may_help = !self.may_finish || (has_met_a_bound && slice > FIRST_SLICE * 9);
                may_help
                    .then(|| self.induction.resume(self.game, slice * 2, clock))?
                    .map(Verdict::Equivalent)
            })
            .or_else(|| {
                clock
                    .within(slice, |clock| recurrence::prove(self.game, clock))
                    .map(Verdict::Equivalent)
            })
    }

    /// Work that is cut short starts again, so a search that may finish the proof gets all of the last round.
    fn share(&self, slice: Duration, clock: &Clock) -> Duration {
        if (self.may_finish || !self.latest_gaps.has_bound()) && slice * 5 > clock.left() {
            clock.left() * 9 / 10
        } else if self.may_finish {
            slice * 3
        } else {
            slice
        }
    }

    fn exhaust(&mut self, slice: Duration, clock: &mut Clock) -> Option<Verdict> {
        let exhaustion = self.exhaustion.as_mut()?;
        let slice = if exhaustion.forecast() < clock.left() {
            slice * 3
        } else {
            slice / 8
        };
        clock
            .within(slice, |clock| exhaustion.resume(self.game, clock))
            .unwrap_or_else(|()| {
                self.exhaustion = None;
                None
            })
    }

    fn explore(&mut self, clock: &mut Clock) -> Option<Verdict> {
        while let Some(depth) = self.depth.filter(|_| !clock.expired()) {
            let mut explorer = Explorer::new(self.game, depth, clock);
            let outcome = explorer.run();
            let gaps = explorer.gaps;
            self.may_finish = gaps.undecided && !gaps.has_bound();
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
                        self.covered = Some((depth, gaps));
                        clock.host.progress(&self.coverage());
                    } else if self.depth == Some(depth) {
                        return None;
                    }
                }
            }
        }
        None
    }

    fn coverage(&self) -> String {
        let runs = format!("{} sample runs", self.sampling.played);
        let Some((depth, gaps)) = &self.covered else {
            return format!("no difference in {runs}");
        };
        let bounds = [
            gaps.length
                .then(|| format!("sequences up to length {}", depth.length)),
            gaps.turns
                .then(|| format!("loops and recursion up to {} turns", depth.turns)),
            gaps.calls.then(|| format!("up to {} calls", depth.calls)),
            gaps.answers
                .then(|| format!("up to {} callbacks", depth.answers)),
        ];
        format!(
            "no difference with {}, nor in {runs}",
            bounds.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )
    }

    fn covered_size(&self) -> Option<Size> {
        let (depth, gaps) = self.covered.as_ref()?;
        if self.latest_gaps.choice || gaps.calls {
            return None;
        }
        Some(Size {
            length: gaps.length.then_some(depth.length),
            turns: gaps.turns.then_some(depth.turns),
        })
    }

    fn doubt(&self, clock: &Clock) -> Doubt {
        let gaps = &self.latest_gaps;
        let mut stopped_by = String::from(match () {
            () if gaps.choice => "the outcome depends on a choice that is left open",
            () if self.ran_out_of_memory => "the search reached its memory limit",
            () if gaps.lost && self.depth.is_none() => {
                "some plays could not be followed to their end"
            }
            () if gaps.undecided => "the time ran out while a solver was at work",
            () => "the time ran out before a proof was found",
        });
        if let Some(fault) = &clock.z3_fault {
            stopped_by += &format!("; Z3 might help, but {fault}");
        }
        Doubt {
            covered: if gaps.choice {
                String::new()
            } else {
                self.coverage()
            },
            stopped_by,
            depends_on_choice: gaps.choice,
            inexact: self.game.inexact_functions(),
            size: self.covered_size(),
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
