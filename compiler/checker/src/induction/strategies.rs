//! Tries strategies from the cheapest on. Each says how to align the sides, and which invariants to guess.

use std::collections::VecDeque;

use bils::code::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};
use side::Side;

use super::invariant::Effort;
use super::{Attempt, Failure, Refinement};
use crate::Proof;
use crate::clock::{Clock, Exhausted, MILLION, Steps};
use crate::game::Game;

/// How many runs give the first samples.
const RUNS: usize = 120;
const FIRST_TIME: Steps = 600 * MILLION;
/// A loop that ends within this many turns needs no invariant.
const UNROLLED: u32 = 3;
/// Each with its cost. With none a short loop can match a long one, and the other is enough for a loop over bits.
const OTHER_UNROLLINGS: [(usize, u32); 2] = [(2, 0), (5, 66)];

/// Each with its cost.
const EFFORTS: [(usize, Effort); 9] = [
    (0, PLAIN),
    (
        1,
        Effort {
            prefixes: true,
            ..PLAIN
        },
    ),
    (
        1,
        Effort {
            items: true,
            ..PLAIN
        },
    ),
    (
        2,
        Effort {
            algebra: true,
            ..PLAIN
        },
    ),
    (
        2,
        Effort {
            items: true,
            spans: true,
            ..PLAIN
        },
    ),
    (
        3,
        Effort {
            cases: true,
            ..PLAIN
        },
    ),
    (
        5,
        Effort {
            cases: true,
            prefixes: true,
            ..PLAIN
        },
    ),
    (
        5,
        Effort {
            cases: true,
            items: true,
            ..PLAIN
        },
    ),
    (
        6,
        Effort {
            cases: true,
            algebra: true,
            ..PLAIN
        },
    ),
];
const PLAIN: Effort = Effort {
    cases: false,
    algebra: false,
    prefixes: false,
    items: false,
    spans: false,
};

const INTERLEAVINGS: [(usize, Interleaving); 11] = [
    (0, Interleaving::Lockstep),
    (
        0,
        Interleaving::Unwinding {
            looping: Side::Left,
            is_ahead: false,
        },
    ),
    (
        0,
        Interleaving::Unwinding {
            looping: Side::Right,
            is_ahead: false,
        },
    ),
    (1, Interleaving::LoopsAsCalls),
    (
        2,
        Interleaving::Unwinding {
            looping: Side::Left,
            is_ahead: true,
        },
    ),
    (
        2,
        Interleaving::Unwinding {
            looping: Side::Right,
            is_ahead: true,
        },
    ),
    (2, Interleaving::LeftFirst),
    (3, Interleaving::Behind(Side::Left)),
    (3, Interleaving::Behind(Side::Right)),
    (4, Interleaving::Double(Side::Left)),
    (4, Interleaving::Double(Side::Right)),
];

/// How the sides' loops and recursive calls are matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interleaving {
    /// Turn for turn, and call for call.
    Lockstep,
    /// As in lockstep, but a recursive call is also matched with the rest of a loop.
    LoopsAsCalls,
    /// Not at all: the left runs first, so each side needs a closed form.
    LeftFirst,
    /// This side begins each loop one turn behind the other.
    Behind(Side),
    /// Two turns of this side for one of the other.
    Double(Side),
    /// One side takes a turn of its loop each time the other returns from a recursive call.
    /// It waits, with its frames, within that call. If it is ahead, its first turn matches the base case.
    Unwinding { looping: Side, is_ahead: bool },
}

impl Interleaving {
    /// The side that is carried into the other's recursive calls.
    pub fn carried(self) -> Option<Side> {
        if let Interleaving::Unwinding { looping, .. } = self {
            Some(looping)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alignment {
    pub interleaving: Interleaving,
    pub unrolled: u32,
    /// Whether printed text is carried through loops, which must then all be shown to end. If not, it
    /// must be the same wherever both sides go round.
    pub carries_text: bool,
}

struct Strategy {
    alignment: Alignment,
    effort: Effort,
    /// The cheapest strategy is tried next.
    cost: usize,
    time: Steps,
    refinement: Refinement,
}

/// The strategies that are still to be tried.
pub(crate) struct Induction {
    pending: VecDeque<Strategy>,
    /// The functions found to be long loops, for each number of turns that is unrolled.
    loops: FxHashMap<u32, [FxHashSet<FunctionId>; 2]>,
    runs: usize,
    observed: Observed,
}

/// What the programs were seen to do, which decides the strategies that are worth trying.
#[derive(Clone, Copy, Default)]
pub(super) struct Observed {
    pub has_recurred: [bool; 2],
    pub has_changed_lists: bool,
    pub has_read_items: bool,
    pub has_tested_items: bool,
    pub has_compared_text: bool,
}

impl Observed {
    fn add(&mut self, more: Observed) {
        for side in Side::BOTH {
            self.has_recurred[side] |= more.has_recurred[side];
        }
        self.has_changed_lists |= more.has_changed_lists;
        self.has_read_items |= more.has_read_items;
        self.has_tested_items |= more.has_tested_items;
        self.has_compared_text |= more.has_compared_text;
    }
}

impl Default for Induction {
    fn default() -> Self {
        let interleavings =
            INTERLEAVINGS.map(|(cost, interleaving)| (cost, interleaving, UNROLLED));
        let others =
            OTHER_UNROLLINGS.map(|(cost, unrolled)| (cost, Interleaving::Lockstep, unrolled));
        let mut pending = VecDeque::new();
        for (rank, interleaving, unrolled) in interleavings.into_iter().chain(others) {
            for carries_text in [false, true] {
                pending.extend(EFFORTS.map(|(cost, effort)| Strategy {
                    alignment: Alignment {
                        interleaving,
                        unrolled,
                        carries_text,
                    },
                    effort,
                    cost: rank + cost + usize::from(carries_text),
                    time: FIRST_TIME,
                    refinement: Refinement::default(),
                }));
            }
        }
        Induction {
            pending,
            loops: FxHashMap::default(),
            runs: RUNS,
            observed: Observed::default(),
        }
    }
}

impl Induction {
    /// Leaves it to the solvers to find what is wrong with a proof.
    #[cfg(test)]
    pub fn without_runs() -> Self {
        Induction {
            runs: 0,
            ..Induction::default()
        }
    }

    /// After a proof: only the strategy that led to it, with this much time.
    #[cfg(test)]
    pub fn only_the_proving_strategy(&self, time: Steps) -> Self {
        let strategy = Strategy {
            time,
            refinement: Refinement::default(),
            ..self.pending[0]
        };
        Induction {
            pending: VecDeque::from([strategy]),
            loops: self.loops.clone(),
            ..*self
        }
    }

    /// Whether every strategy has failed for a reason other than time.
    #[cfg(test)]
    pub fn has_given_up(&self) -> bool {
        self.pending.is_empty()
    }

    /// Whether no strategy that suits the programs is left.
    pub fn is_spent(&self) -> bool {
        !self.pending.iter().any(|strategy| self.suits(strategy))
    }

    /// Begins attempts for as long as `slice`. The last one still gets its own time.
    pub fn resume(&mut self, game: &Game, slice: Steps, clock: &mut Clock) -> Option<Proof> {
        let end = clock.now() + slice;
        while clock.now() < end && !clock.expired() {
            let (next, _) = self
                .pending
                .iter()
                .enumerate()
                .filter(|(_, strategy)| self.suits(strategy))
                .min_by_key(|(_, strategy)| strategy.cost)?;
            let mut strategy = self.pending.remove(next)?;
            let (outcome, has_doubted) = clock.within(strategy.time, |clock| {
                let loops = self.loops.entry(strategy.alignment.unrolled).or_default();
                let mut attempt = Attempt::new(
                    game,
                    clock,
                    loops,
                    &mut strategy.refinement,
                    strategy.alignment,
                    strategy.effort,
                );
                let outcome = attempt.prove(self.runs);
                self.observed.add(attempt.observed);
                (outcome, attempt.has_doubted)
            });
            match outcome {
                Ok(proof) => {
                    self.pending.push_front(strategy);
                    return Some(proof);
                }
                Err(Failure::NewLoop | Failure::Learnt) => self.pending.push_front(strategy),
                Err(Failure::Misaligned | Failure::Exhausted(Exhausted::Memory)) => {
                    self.pending.retain(|other| {
                        other.alignment != strategy.alignment
                            || other.effort.prefixes != strategy.effort.prefixes
                    })
                }
                Err(Failure::TooWeak) if !has_doubted => {}
                Err(_) if strategy.time > clock.allowance() => {}
                Err(_) => {
                    // A strategy that still had hope when its time ran out is worth more than one that gave up facts.
                    let cost = strategy.cost
                        + usize::from(has_doubted) * 2
                        + usize::from(strategy.time > FIRST_TIME) * 3;
                    self.pending.push_front(Strategy {
                        cost,
                        time: strategy.time * 4,
                        ..strategy
                    })
                }
            }
        }
        None
    }

    /// Whether a strategy differs from the plainest one on what the programs were seen to do.
    fn suits(&self, strategy: &Strategy) -> bool {
        let Strategy {
            alignment:
                Alignment {
                    interleaving,
                    unrolled,
                    carries_text,
                },
            effort,
            ..
        } = *strategy;
        let has_loops = self.loops.values().flatten().any(|loops| !loops.is_empty());
        (self.observed.has_changed_lists || !effort.prefixes)
            && (self.observed.has_read_items || !effort.items)
            && (!effort.spans
                || (self.observed.has_tested_items && interleaving == Interleaving::Lockstep))
            && (self.observed.has_compared_text || !carries_text)
            && match interleaving {
                Interleaving::Lockstep => unrolled == UNROLLED || has_loops,
                Interleaving::LoopsAsCalls => self.observed.has_recurred != [false; 2],
                Interleaving::Unwinding { looping, .. } => {
                    self.observed.has_recurred[looping.other()]
                        && !self.observed.has_recurred[looping]
                }
                Interleaving::LeftFirst | Interleaving::Behind(_) | Interleaving::Double(_) => {
                    has_loops
                }
            }
    }
}
