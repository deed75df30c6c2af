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
mod items;
mod play;
mod points;
mod seal;
mod simulate;
mod spans;
mod termination;
mod ways;

use std::collections::BTreeSet;

use bils::Int;
use bils::code::{Compute, FunctionId, Op};
use bils::helper::{Helper, Width};
use dashu_int::ops::Abs;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Proof;
use crate::clock::{Clock, Exhausted, Steps};
use crate::game::{Game, Shape};
use crate::sampler::Sampler;
use crate::symbolic::World;
use crate::term::{Range, Term, ascending};
use graph::{Clause, ClauseId, Place, Point, PointId, Scope, Stage};
use invariant::Effort;
use items::Read;
use seal::Guess;
use spans::{Property, Spans};
use ways::{Alignment, Pace};

pub(crate) use ways::Induction;

/// How many points each of the first runs may pass.
const RUN_LENGTH: u32 = 24;
/// Further runs may take only a quarter of the time.
const FEWEST_RUNS: usize = 6;
/// A point with fewer gets runs that start from its own samples, or for an exit from its entry's.
const FEW_SAMPLES: usize = 40;
const MAX_LITERALS: usize = 12;

#[derive(Debug)]
enum Failure {
    /// A loop was found, at which the points must be cut.
    NewLoop,
    /// There is a new lesson, on which the points depend.
    Learnt,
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

/// What earlier attempts in the same way have found out about lists.
#[derive(Default)]
struct Lessons {
    refuted: FxHashMap<Place, Vec<Guess>>,
    reads: FxHashMap<(Stage, Shape), Vec<Read>>,
    properties: Vec<Property>,
}

struct Attempt<'a, 'h> {
    game: &'a Game,
    clock: &'a mut Clock<'h>,
    /// How long the whole attempt may take.
    time: Steps,
    alignment: Alignment,
    effort: Effort,
    loops: &'a mut [FxHashSet<FunctionId>; 2],
    lessons: &'a mut Lessons,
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
    spans: Spans,
    /// Counts each change to an invariant or to a clause's target.
    changes: u64,
    has_doubted: bool,
    has_recurred: [bool; 2],
    has_changed_lists: bool,
    has_read_items: bool,
    has_tested_items: bool,
    has_compared_text: bool,
}

impl<'a, 'h> Attempt<'a, 'h> {
    fn new(
        game: &'a Game,
        clock: &'a mut Clock<'h>,
        loops: &'a mut [FxHashSet<FunctionId>; 2],
        lessons: &'a mut Lessons,
        alignment: Alignment,
        effort: Effort,
    ) -> Self {
        let mut literals = game.literals();
        literals.sort_unstable_by_key(|literal| (literal.clone().abs(), literal.signum()));
        let sized = game
            .programs
            .iter()
            .flat_map(|program| program.ops())
            .filter_map(|op| match op {
                Op::Let(_, Compute::Helper(Helper::Sized(_, width), _)) => Some(*width),
                _ => None,
            });
        let used: Vec<_> = sized.collect();
        let widths: Vec<_> = Width::ALL
            .into_iter()
            .rev()
            .filter(|width| used.contains(width))
            .collect();
        let limits = widths
            .iter()
            .flat_map(|width| [width.least(), width.greatest()]);
        // Each landmark that a bound has to pass costs a query.
        let count = if effort.cases && effort.algebra {
            MAX_LITERALS
        } else {
            0
        };
        let chosen = literals
            .iter()
            .take(count)
            .chain(literals.iter().rev().take(count / 3))
            .flat_map(|literal| [literal.clone(), literal + 1]);
        Attempt {
            landmarks: ascending(
                chosen
                    .chain(limits)
                    .chain([-1, 0, 1, i64::MAX].map(Int::from)),
            ),
            widths,
            sampler: Sampler::new(literals),
            time: clock.left(),
            game,
            clock,
            alignment,
            effort,
            loops,
            lessons,
            world: World::default(),
            foreigns: 0,
            points: Vec::new(),
            index: FxHashMap::default(),
            clauses: Vec::new(),
            fresh_clauses: Vec::new(),
            narrowed: FxHashMap::default(),
            changes: 0,
            has_doubted: false,
            has_recurred: [false; 2],
            has_changed_lists: false,
            has_read_items: false,
            has_tested_items: false,
            spans: Spans::default(),
            has_compared_text: false,
        }
    }

    fn prove(&mut self, runs: usize) -> Result<Proof> {
        match self.establish_invariants(runs) {
            Err(Failure::TooWeak) => return self.check_guesses().and(Err(Failure::TooWeak)),
            outcome => outcome?,
        }
        self.prove_termination()?;
        let is_one_call = self.points[1..]
            .iter()
            .all(|point| point.stage == Stage::Calling { may_repeat: false });
        Ok(if is_one_call {
            Proof::by_evaluation()
        } else {
            Proof::by_induction(self.explain())
        })
    }

    fn establish_invariants(&mut self, runs: usize) -> Result {
        let start = self.add_start().ok_or(Failure::Misaligned)?;
        self.simulate(start, Vec::new(), 0)?;
        for run in 0..runs {
            if run >= FEWEST_RUNS && self.clock.left() < self.time * 3 / 4 {
                break;
            }
            self.simulate(
                start,
                Vec::new(),
                if run % 4 == 3 {
                    RUN_LENGTH
                } else {
                    RUN_LENGTH / 3
                },
            )?;
        }
        for id in 0..self.points.len() {
            for _ in 0..runs {
                let point = &self.points[id];
                let source = point
                    .scope
                    .entry()
                    .filter(|_| point.is_exit())
                    .unwrap_or(id);
                let is_wanted = (1..FEW_SAMPLES).contains(&point.samples.len())
                    && self.clock.left() > self.time / 2;
                let sample = self
                    .sampler
                    .rng
                    .choice(&self.points[source].samples)
                    .filter(|sample| is_wanted && !sample.is_empty());
                let Some(sample) = sample else { break };
                self.simulate(source, sample.clone(), RUN_LENGTH / 3)?;
            }
        }
        self.find_invariants()
    }
}
