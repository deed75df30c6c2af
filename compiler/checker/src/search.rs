//! Shares a job's steps among its engines, in rounds that grow, until one has a verdict or none can go on.

mod deepening;
mod proofs;
mod runs;

use crate::clock::{Clock, MILLION, Steps};
use crate::concrete::{confirm, shrink};
use crate::game::Game;
use crate::lockstep::Lockstep;
use crate::{Doubt, Verdict, Witness};

use deepening::Deepening;
use proofs::Proofs;
pub(crate) use runs::Runs;

const FIRST_SLICE: Steps = 30 * MILLION;
const SHRINKING: Steps = 400 * MILLION;
const PLAINER_SCRIPTS: u64 = 600;

/// The engines that one job runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engines {
    All,
    /// The first few runs, and then the symbolic engines. An easy pair needs no other job.
    Proofs,
    /// The same, where only a proof counts. A difference then gives a final doubt, and no witness.
    OnlyProofs,
    /// That engine alone, so that a test sees what it would prove if no run came first.
    Lockstep,
    /// Exploration alone, which the job with `Proofs` has handed over.
    Exploration,
    /// Sampling and exhaustion. If it splits the inputs into this many shares, it keeps the first.
    Runs {
        shares: u8,
    },
    /// Exhaustion of one share of the inputs.
    Share {
        index: u8,
        shares: u8,
    },
}

impl Engines {
    /// Whether the symbolic engines are among them.
    pub fn can_prove(self) -> bool {
        matches!(self, Engines::All | Engines::Proofs | Engines::OnlyProofs)
    }

    fn can_run(self) -> bool {
        !matches!(self, Engines::Proofs | Engines::OnlyProofs)
    }
}

pub(crate) struct Search<'a> {
    game: &'a Game,
    engines: Engines,
    pub runs: Runs<'a>,
    proofs: Proofs<'a>,
    /// That of a job which only explores.
    deepening: Deepening<'a>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, engines: Engines, clock: &Clock) -> Self {
        Search {
            game,
            engines,
            runs: Runs::new(game, engines, clock),
            proofs: Proofs::new(game, engines),
            deepening: Deepening::new(game),
        }
    }

    pub fn run(&mut self, clock: &mut Clock) -> Verdict {
        let Some(mut verdict) = self.decide(clock) else {
            return Verdict::Inconclusive(self.doubt(clock));
        };
        if let Verdict::Inequivalent(witness) | Verdict::Undefined(witness) = &mut verdict {
            match self.engines {
                Engines::OnlyProofs => {
                    return Verdict::Inconclusive(Doubt {
                        is_final: true,
                        ..Doubt::default()
                    });
                }
                Engines::All => {}
                _ => clock.mark_finding(),
            }
            *witness = self.shrunk(witness.clone(), clock);
        }
        if let Verdict::Inequivalent(witness) = &mut verdict
            && let Some(plainer) = self.plainer(self.game.rank(&witness.script), clock)
        {
            *witness = self.shrunk(plainer, clock);
        }
        let is_undefined = matches!(verdict, Verdict::Undefined(_));
        if let Verdict::Inequivalent(witness) | Verdict::Undefined(witness) = &mut verdict {
            match confirm(self.game, witness, is_undefined, clock) {
                Some(confirmed) => *witness = confirmed,
                None => return Verdict::Inconclusive(Doubt::unconfirmed()),
            }
        }
        if let Verdict::Inequivalent(witness) = &mut verdict
            && self.game.needs_left_return()
            && !self.game.is_contextual()
        {
            witness.end_at(witness.parting());
        }
        verdict
    }

    fn shrunk(&self, witness: Witness, clock: &mut Clock) -> Witness {
        clock.within(SHRINKING, |clock| shrink(self.game, witness, clock))
    }

    /// Looks for a witness of a lower rank than the one found.
    fn plainer(&mut self, found: u32, clock: &mut Clock) -> Option<Witness> {
        let sampling = &mut self.runs.sampling;
        for rank in 0..found {
            sampling.rank = Some(rank);
            let verdict = clock.within(SHRINKING / 2, |clock| {
                sampling.resume(PLAINER_SCRIPTS, clock)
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
        if self.engines == Engines::Lockstep {
            let mut lockstep = Lockstep::new(self.game, clock)?;
            // The second round is the one with all solvers.
            let slice = clock.allowance() / 20;
            let proof = (0..2).find_map(|_| lockstep.round(self.game, slice, clock));
            return proof.map(Verdict::Equivalent);
        }
        if self.engines == Engines::Exploration {
            // A query gets a quarter of the budget, and here it may take half of the timeout.
            return clock.within(clock.allowance() * 2, |clock| self.deepening.resume(clock));
        }
        let (proves, runs) = (self.engines.can_prove(), self.engines.can_run());
        if proves && let Some(verdict) = self.runs.open(FIRST_SLICE, clock) {
            return Some(verdict);
        }
        let mut slice = FIRST_SLICE;
        loop {
            let may_prove = proves && !self.proofs.is_spent(clock);
            let may_run = runs && !self.runs.is_spent(clock);
            if clock.expired() || self.runs.has_shown_undecidable() || !(may_prove || may_run) {
                return None;
            }
            if may_prove && let Some(verdict) = self.proofs.round(slice, clock) {
                return Some(verdict);
            }
            if may_run && let Some(verdict) = self.runs.round(slice, clock) {
                return Some(verdict);
            }
            slice = (slice * 3).min(clock.allowance().max(FIRST_SLICE));
        }
    }

    fn doubt(&self, clock: &Clock) -> Doubt {
        if self.runs.has_shown_undecidable() {
            return Doubt {
                stopped_by: proofs::OPEN_CHOICE.into(),
                depends_on_choice: true,
                is_final: true,
                ..Doubt::default()
            };
        }
        match self.engines {
            Engines::All => {
                let mut doubt = self.proofs.doubt(clock);
                doubt.covered.splice(0..0, self.runs.coverage(clock));
                doubt
            }
            Engines::Proofs | Engines::OnlyProofs | Engines::Lockstep => self.proofs.doubt(clock),
            Engines::Exploration => Doubt {
                covered: Vec::from_iter(self.deepening.coverage()),
                size: self.deepening.covered_size(),
                ..Doubt::default()
            },
            Engines::Runs { .. } | Engines::Share { .. } => Doubt {
                covered: self.runs.coverage(clock),
                ..Doubt::default()
            },
        }
    }
}

/// How long to go on with a search that shows nothing new: `steps` under the usual timeout of 10 s, and twice
/// as long under four times that.
fn stretch(steps: Steps, clock: &Clock) -> Steps {
    let seconds = clock.allowance() as f64 / 1e9;
    (steps as f64 * (seconds / 10.0).sqrt()) as Steps
}
