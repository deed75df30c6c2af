//! Iterative deepening: explores again and again, each time past the bounds that the last search reached.

use super::stretch;
use crate::clock::{Clock, Exhausted, MILLION, Steps};
use crate::explore::{Depth, Explorer, Gaps, Interruption};
use crate::game::Game;
use crate::{News, Proof, Size, Verdict};

const FIRST_DEPTH: Depth = Depth {
    turns: 2,
    length: 1,
    settled_length: None,
    calls: 2,
    answers: 6,
};
/// An open choice leaves no proof, so exploring can then only come upon a witness.
const AFTER_CHOICE: Steps = 300 * MILLION;
/// A query that is left undecided with this many steps to spare would be so with any number.
const AMPLE: Steps = 1000 * MILLION;

pub(super) struct Deepening<'a> {
    game: &'a Game,
    /// The next depth to explore, if exploring can still tell more.
    depth: Option<Depth>,
    /// The greatest depth at which no difference exists, and the bounds that were reached there.
    covered: Option<(Depth, Gaps)>,
    /// Those of the latest search that came to its end.
    pub gaps: Gaps,
    /// Whether exploring has met no bound, and only waits for a solver.
    pub may_finish: bool,
    /// The steps that have gone into the present depth, in attempts that met a bound and so could prove nothing.
    stalled: Steps,
    /// The step at which the sides were seen to differ for some answers of `open_choice`.
    choice_seen_at: Option<Steps>,
    ran_out_of_memory: bool,
}

impl<'a> Deepening<'a> {
    pub fn new(game: &'a Game) -> Self {
        Deepening {
            game,
            depth: Some(FIRST_DEPTH),
            covered: None,
            gaps: Gaps::default(),
            may_finish: false,
            stalled: 0,
            choice_seen_at: None,
            ran_out_of_memory: false,
        }
    }

    /// Goes on until the budget ends, or more steps would bring nothing.
    pub fn resume(&mut self, clock: &mut Clock) -> Option<Verdict> {
        while let Some(depth) = self.depth
            && !clock.expired()
        {
            let (start, budget) = (clock.now(), clock.left());
            let (outcome, gaps) = clock.within(self.left_after_choice(clock), |clock| {
                let mut explorer = Explorer::new(self.game, depth, clock);
                (explorer.run(), explorer.gaps)
            });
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
                    (self.depth, self.ran_out_of_memory) = (None, true);
                    return None;
                }
                Ok(()) if gaps == Gaps::default() => {
                    return Some(Verdict::Equivalent(Proof::by_evaluation()));
                }
                Ok(()) => {}
            }
            self.depth = deepened(depth, &gaps);
            self.gaps = gaps.clone();
            if !(gaps.undecided || gaps.choice || gaps.lost) {
                (self.covered, self.stalled) = (Some((depth, gaps)), 0);
                (clock.tell)(News::Covered(self.coverage().unwrap_or_default()));
            } else if self.depth == Some(depth) {
                if budget >= AMPLE && used < budget / 16 {
                    self.depth = None;
                }
                return None;
            } else if self.is_spent(clock) {
                return None;
            }
        }
        None
    }

    pub fn is_spent(&self, clock: &Clock) -> bool {
        // The depth after one that takes this long would not fit.
        let is_stalled = self.stalled >= clock.allowance() / 3;
        self.depth.is_none() || is_stalled || self.left_after_choice(clock) == 0
    }

    pub fn has_met_a_bound(&self) -> bool {
        self.depth != Some(FIRST_DEPTH)
    }

    pub fn has_seen_a_choice(&self) -> bool {
        self.choice_seen_at.is_some()
    }

    fn left_after_choice(&self, clock: &Clock) -> Steps {
        match self.choice_seen_at {
            Some(step) => (step + stretch(AFTER_CHOICE, clock)).saturating_sub(clock.now()),
            None => Steps::MAX,
        }
    }

    /// What kept it from going further, unless that was a bound.
    pub fn obstacle(&self) -> Option<&'static str> {
        if self.ran_out_of_memory {
            Some("the search reached its memory limit")
        } else if self.gaps.lost && self.depth.is_none() {
            Some("some plays could not be followed to their end")
        } else if self.gaps.undecided && self.depth.is_none() {
            Some("no solver could decide a query")
        } else if self.gaps.undecided {
            Some("the time ran out while a solver was at work")
        } else {
            None
        }
    }

    pub fn coverage(&self) -> Option<String> {
        let (depth, gaps) = self.covered.as_ref()?;
        if self.has_seen_a_choice() {
            return None;
        }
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

    pub fn covered_size(&self) -> Option<Size> {
        let (depth, gaps) = self.covered.as_ref()?;
        if self.has_seen_a_choice() || gaps.calls {
            return None;
        }
        Some(Size {
            length: gaps.length.then_some(depth.length),
            turns: gaps.turns.then_some(depth.turns),
        })
    }
}

/// Raises the bounds that were reached. Nothing if neither that nor more time can help.
fn deepened(depth: Depth, gaps: &Gaps) -> Option<Depth> {
    let mut deeper = depth;
    if gaps.turns {
        deeper.turns = depth.turns.saturating_add(depth.turns / 2);
    }
    if gaps.length {
        // Each item may multiply the work, so lengths grow slowly. One pass over the longest list must fit in the turns.
        deeper.length += (depth.length / 4).max(1);
        deeper.turns = deeper.turns.max(deeper.length as u32 + 1);
    }
    if gaps.calls {
        deeper.calls += 1;
    }
    if gaps.answers {
        deeper.answers = depth.answers.saturating_add(depth.answers / 2);
    }
    if gaps.is_only_length() {
        deeper.settled_length = Some(depth.length);
    }
    (deeper != depth || gaps.undecided).then_some(deeper)
}
