//! Proofs by induction, for plays of any length.
//!
//! Plays are cut at *points*: where the sides go round a loop, and where the caller has control. The
//! positions at a point differ only in their integers and booleans. Running from a point to the next
//! ones gives *clauses*, some of which forbid a route because a difference would show on it. A
//! recursive call and a callback are cut off from the frames beneath them, and their exits relate what
//! they leave to what they began with.
//!
//! Each point's invariant is guessed from samples. A clause that does not keep it yields a new sample,
//! until all clauses hold. Then, if no side can run for ever while the other waits, the sides are
//! equivalent. The fixed point is that of Flanagan and Leino's Houdini (FME 2001).

mod equations;
mod explain;
mod fixpoint;
mod graph;
mod invariant;
mod play;
mod points;
mod seal;
mod simulate;
mod termination;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use bils::Int;
use bils::code::{Compute, FunctionId, Op};
use bils::helper::{Helper, Width};
use dashu_int::ops::Abs;
use rustc_hash::FxHashMap;

use crate::Proof;
use crate::clock::{Clock, Exhausted};
use crate::game::{Game, Shape};
use crate::sampler::Sampler;
use crate::symbolic::World;
use crate::term::{Range, Term};
use graph::{Clause, ClauseId, Point, PointId, Scope, Stage};
use invariant::Effort;

/// How many runs give the first samples, and how many points each may pass.
const RUNS: usize = 120;
const RUN_LENGTH: u32 = 24;
const MAX_LITERALS: usize = 12;
const FIRST_TIME: Duration = Duration::from_millis(600);
/// A loop that ends within this many turns needs no invariant. The second is enough for a loop over bits.
const UNROLLED: [u32; 2] = [3, 66];

const EFFORTS: [Effort; 4] = [
    Effort { cases: false, algebra: false },
    Effort { cases: false, algebra: true },
    Effort { cases: true, algebra: false },
    Effort { cases: true, algebra: true },
];

/// How the sides' loops and recursive calls are matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    /// Turn for turn, and call for call.
    Lockstep,
    /// As in lockstep, but a recursive call is also matched with the rest of a loop.
    LoopsAsCalls,
    /// Not at all: the left runs first, so each side needs a closed form.
    LeftFirst,
    /// Two turns of this side for one of the other.
    Double(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Alignment {
    pace: Pace,
    unrolled: u32,
}

#[derive(Debug)]
enum Failure {
    /// A loop was found, at which the points must be cut.
    NewLoop,
    /// The positions have too many shapes.
    Misaligned,
    /// The invariants allow a difference.
    TooWeak,
    Exhausted(Exhausted),
}

impl From<Exhausted> for Failure {
    fn from(exhausted: Exhausted) -> Self {
        Failure::Exhausted(exhausted)
    }
}

type Result<T = ()> = std::result::Result<T, Failure>;

/// The ways to a proof that are still to be tried, each with the time that it gets.
pub(crate) struct Induction {
    pending: VecDeque<(Alignment, Effort, Duration)>,
    /// The functions found to be long loops, for each number of turns that is unrolled.
    loops: FxHashMap<u32, [BTreeSet<FunctionId>; 2]>,
    runs: usize,
}

impl Default for Induction {
    fn default() -> Self {
        let paces = [Pace::Lockstep, Pace::LoopsAsCalls, Pace::LeftFirst, Pace::Double(0), Pace::Double(1)];
        let mut ways = Vec::new();
        for (rank, alignment) in paces
            .map(|pace| (pace, UNROLLED[0]))
            .into_iter()
            .chain([(Pace::Lockstep, UNROLLED[1])])
            .enumerate()
        {
            let alignment = Alignment { pace: alignment.0, unrolled: alignment.1 };
            ways.extend(
                EFFORTS
                    .into_iter()
                    .enumerate()
                    .map(|(cost, effort)| (rank + 2 * cost, (alignment, effort, FIRST_TIME))),
            );
        }
        ways.sort_by_key(|(cost, _)| *cost);
        Induction {
            pending: ways.into_iter().map(|(_, way)| way).collect(),
            loops: FxHashMap::default(),
            runs: RUNS,
        }
    }
}

impl Induction {
    /// Leaves it to the solvers to find what is wrong with a proof.
    #[cfg(test)]
    pub fn without_runs() -> Self {
        Induction { runs: 0, ..Induction::default() }
    }

    /// Begins attempts for as long as `slice`. The last one still gets its own time.
    pub fn resume(&mut self, game: &Game, slice: Duration, clock: &mut Clock) -> Option<Proof> {
        let end = clock.now() + slice;
        while clock.now() < end && !clock.expired() {
            let (alignment, effort, time) = self.pending.pop_front()?;
            let loops = self.loops.entry(alignment.unrolled).or_default();
            let (outcome, has_doubted, has_met_recursion) = clock.within(time, |clock| {
                let mut attempt = Attempt::new(game, clock, loops, alignment, effort);
                let outcome = attempt.prove(self.runs);
                (outcome, attempt.has_doubted, attempt.has_met_recursion)
            });
            let has_no_loops = loops.iter().all(BTreeSet::is_empty);
            match outcome {
                Ok(invariants) => {
                    return Some(Proof {
                        method: "proved for all inputs by induction".into(),
                        invariants,
                        never_returns: false,
                    });
                }
                Err(Failure::NewLoop) => self.pending.push_front((alignment, effort, time)),
                Err(Failure::Misaligned | Failure::Exhausted(Exhausted::Memory)) => {
                    self.pending.retain(|way| way.0 != alignment)
                }
                Err(Failure::TooWeak) if !has_doubted => {
                    let is_the_same = |other: Alignment| {
                        has_no_loops || (other.pace == Pace::LoopsAsCalls && !has_met_recursion)
                    };
                    self.pending.retain(|way| {
                        !(alignment.pace == Pace::Lockstep && way.1 == effort && is_the_same(way.0))
                    });
                }
                Err(_) => self.pending.push_back((alignment, effort, time * 4)),
            }
        }
        None
    }
}

struct Attempt<'a, 'h> {
    game: &'a Game,
    clock: &'a mut Clock<'h>,
    /// How long the whole attempt may take.
    time: Duration,
    alignment: Alignment,
    effort: Effort,
    loops: &'a mut [BTreeSet<FunctionId>; 2],
    world: World,
    /// How many functions the caller has made.
    foreigns: usize,
    points: Vec<Point>,
    index: FxHashMap<(Scope, Stage, Shape), PointId>,
    clauses: Vec<Clause>,
    /// The clauses made for the point, or the exit, that is being expanded.
    fresh_clauses: Vec<ClauseId>,
    sampler: Sampler,
    landmarks: BTreeSet<Int>,
    widths: Vec<Width>,
    /// For a variable and a range, the variable that stands for it within that range.
    narrowed: FxHashMap<(Term, Range), Term>,
    /// Counts each change to an invariant or to a clause's target.
    changes: u64,
    has_doubted: bool,
    has_met_recursion: bool,
}

impl<'a, 'h> Attempt<'a, 'h> {
    fn new(
        game: &'a Game,
        clock: &'a mut Clock<'h>,
        loops: &'a mut [BTreeSet<FunctionId>; 2],
        alignment: Alignment,
        effort: Effort,
    ) -> Self {
        let mut literals = game.literals();
        literals.sort_by_key(|literal| literal.clone().abs());
        let sized = game.programs.iter().flat_map(|program| program.ops()).filter_map(|op| match op {
            Op::Let(_, Compute::Helper(Helper::Sized(_, width), _)) => Some(*width),
            _ => None,
        });
        let widths: BTreeSet<_> = sized.collect();
        let limits = widths.iter().flat_map(|width| [width.least(), width.greatest()]);
        let chosen =
            literals.iter().take(MAX_LITERALS).chain(literals.iter().rev().take(MAX_LITERALS / 3)).cloned();
        Attempt {
            landmarks: chosen.chain(limits).chain([-1, 0, 1].map(Int::from)).collect(),
            widths: widths.into_iter().collect(),
            sampler: Sampler::new(literals),
            time: clock.left(),
            game,
            clock,
            alignment,
            effort,
            loops,
            world: World::default(),
            foreigns: 0,
            points: Vec::new(),
            index: FxHashMap::default(),
            clauses: Vec::new(),
            fresh_clauses: Vec::new(),
            narrowed: FxHashMap::default(),
            changes: 0,
            has_doubted: false,
            has_met_recursion: false,
        }
    }

    /// Gives the equations on which the proof rests.
    fn prove(&mut self, runs: usize) -> Result<Vec<String>> {
        let start = self.add_start().ok_or(Failure::Misaligned)?;
        self.simulate(start, Vec::new(), 0)?;
        for run in 0..runs {
            self.sampler.begin();
            self.simulate(start, Vec::new(), if run % 4 == 3 { RUN_LENGTH } else { RUN_LENGTH / 3 })?;
        }
        self.find_invariants()?;
        self.prove_termination()?;
        Ok(self.explain())
    }
}
