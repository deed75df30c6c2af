//! The ways to align the sides and to guess invariants, tried from the cheapest on.

use std::collections::VecDeque;

use bils::code::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::invariant::Effort;
use super::{Attempt, Failure, Lessons};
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

const PACES: [(usize, Pace); 11] = [
    (0, Pace::Lockstep),
    (
        0,
        Pace::Unwinding {
            looping: 0,
            is_ahead: false,
        },
    ),
    (
        0,
        Pace::Unwinding {
            looping: 1,
            is_ahead: false,
        },
    ),
    (1, Pace::LoopsAsCalls),
    (
        2,
        Pace::Unwinding {
            looping: 0,
            is_ahead: true,
        },
    ),
    (
        2,
        Pace::Unwinding {
            looping: 1,
            is_ahead: true,
        },
    ),
    (2, Pace::LeftFirst),
    (3, Pace::Behind(0)),
    (3, Pace::Behind(1)),
    (4, Pace::Double(0)),
    (4, Pace::Double(1)),
];

/// How the sides' loops and recursive calls are matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// Turn for turn, and call for call.
    Lockstep,
    /// As in lockstep, but a recursive call is also matched with the rest of a loop.
    LoopsAsCalls,
    /// Not at all: the left runs first, so each side needs a closed form.
    LeftFirst,
    /// This side begins each loop one turn behind the other.
    Behind(usize),
    /// Two turns of this side for one of the other.
    Double(usize),
    /// One side takes a turn of its loop each time the other returns from a recursive call.
    /// It waits, with its frames, within that call. If it is ahead, its first turn matches the base case.
    Unwinding { looping: usize, is_ahead: bool },
}

impl Pace {
    /// The side that is carried into the other's recursive calls.
    pub fn carried(self) -> Option<usize> {
        if let Pace::Unwinding { looping, .. } = self {
            Some(looping)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alignment {
    pub pace: Pace,
    pub unrolled: u32,
    /// Whether printed text is carried through loops, which must then all be shown to end. If not, it
    /// must be the same wherever both sides go round.
    pub carries_text: bool,
}

struct Way {
    alignment: Alignment,
    effort: Effort,
    /// The cheapest way is tried next.
    cost: usize,
    time: Steps,
    lessons: Lessons,
}

/// The ways to a proof that are still to be tried.
pub(crate) struct Induction {
    pending: VecDeque<Way>,
    /// The functions found to be long loops, for each number of turns that is unrolled.
    loops: FxHashMap<u32, [FxHashSet<FunctionId>; 2]>,
    runs: usize,
    /// What attempts have met so far.
    has_recurred: [bool; 2],
    has_changed_lists: bool,
    has_read_items: bool,
    has_tested_items: bool,
    has_compared_text: bool,
}

impl Default for Induction {
    fn default() -> Self {
        let paces = PACES.map(|(cost, pace)| (cost, pace, UNROLLED));
        let others = OTHER_UNROLLINGS.map(|(cost, unrolled)| (cost, Pace::Lockstep, unrolled));
        let mut pending = VecDeque::new();
        for (rank, pace, unrolled) in paces.into_iter().chain(others) {
            for carries_text in [false, true] {
                pending.extend(EFFORTS.map(|(cost, effort)| Way {
                    alignment: Alignment {
                        pace,
                        unrolled,
                        carries_text,
                    },
                    effort,
                    cost: rank + cost + usize::from(carries_text),
                    time: FIRST_TIME,
                    lessons: Lessons::default(),
                }));
            }
        }
        Induction {
            pending,
            loops: FxHashMap::default(),
            runs: RUNS,
            has_recurred: [false; 2],
            has_changed_lists: false,
            has_read_items: false,
            has_tested_items: false,
            has_compared_text: false,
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

    /// After a proof: only the way that led to it, with this much time.
    #[cfg(test)]
    pub fn only_the_proving_way(&self, time: Steps) -> Self {
        let way = Way {
            time,
            lessons: Lessons::default(),
            ..self.pending[0]
        };
        Induction {
            pending: VecDeque::from([way]),
            loops: self.loops.clone(),
            ..*self
        }
    }

    /// Whether every way has failed for a reason other than time.
    #[cfg(test)]
    pub fn has_given_up(&self) -> bool {
        self.pending.is_empty()
    }

    /// Whether no way that suits the programs is left.
    pub fn is_spent(&self) -> bool {
        !self.pending.iter().any(|way| self.suits(way))
    }

    /// Begins attempts for as long as `slice`. The last one still gets its own time.
    pub fn resume(&mut self, game: &Game, slice: Steps, clock: &mut Clock) -> Option<Proof> {
        let end = clock.now() + slice;
        while clock.now() < end && !clock.expired() {
            let (next, _) = self
                .pending
                .iter()
                .enumerate()
                .filter(|(_, way)| self.suits(way))
                .min_by_key(|(_, way)| way.cost)?;
            let mut way = self.pending.remove(next)?;
            let (outcome, has_doubted) = clock.within(way.time, |clock| {
                let loops = self.loops.entry(way.alignment.unrolled).or_default();
                let mut attempt = Attempt::new(
                    game,
                    clock,
                    loops,
                    &mut way.lessons,
                    way.alignment,
                    way.effort,
                );
                let outcome = attempt.prove(self.runs);
                self.has_recurred =
                    [0, 1].map(|side| self.has_recurred[side] || attempt.has_recurred[side]);
                self.has_changed_lists |= attempt.has_changed_lists;
                self.has_read_items |= attempt.has_read_items;
                self.has_tested_items |= attempt.has_tested_items;
                self.has_compared_text |= attempt.has_compared_text;
                (outcome, attempt.has_doubted)
            });
            match outcome {
                Ok(proof) => {
                    self.pending.push_front(way);
                    return Some(proof);
                }
                Err(Failure::NewLoop | Failure::Learnt) => self.pending.push_front(way),
                Err(Failure::Misaligned | Failure::Exhausted(Exhausted::Memory)) => {
                    self.pending.retain(|other| {
                        other.alignment != way.alignment
                            || other.effort.prefixes != way.effort.prefixes
                    })
                }
                Err(Failure::TooWeak) if !has_doubted => {}
                Err(_) if way.time > clock.allowance() => {}
                Err(_) => {
                    // A way that still had hope when its time ran out is worth more than one that gave up facts.
                    let cost = way.cost
                        + usize::from(has_doubted) * 2
                        + usize::from(way.time > FIRST_TIME) * 3;
                    self.pending.push_front(Way {
                        cost,
                        time: way.time * 4,
                        ..way
                    })
                }
            }
        }
        None
    }

    /// Whether a way differs from the plainest one on what the programs were seen to do.
    fn suits(&self, way: &Way) -> bool {
        let Way {
            alignment:
                Alignment {
                    pace,
                    unrolled,
                    carries_text,
                },
            effort,
            ..
        } = *way;
        let has_loops = self.loops.values().flatten().any(|loops| !loops.is_empty());
        (self.has_changed_lists || !effort.prefixes)
            && (self.has_read_items || !effort.items)
            && (!effort.spans || (self.has_tested_items && pace == Pace::Lockstep))
            && (self.has_compared_text || !carries_text)
            && match pace {
                Pace::Lockstep => unrolled == UNROLLED || has_loops,
                Pace::LoopsAsCalls => self.has_recurred != [false; 2],
                Pace::Unwinding { looping, .. } => {
                    self.has_recurred[1 - looping] && !self.has_recurred[looping]
                }
                Pace::LeftFirst | Pace::Behind(_) | Pace::Double(_) => has_loops,
            }
    }
}
