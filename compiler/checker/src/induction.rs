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
//!
//! ```text
//! left:  s = 0; i = 0; while i < n { s += 2; i += 1 }; s
//! right: t = 0; j = 0; while j < n { t += 1; j += 1 }; 2 * t
//! ```
//!
//! One point joins the two loop heads. Its samples `(s, i, t, j)` are `(0, 0, 0, 0)`, `(2, 1, 1, 1)`
//! and so on, which suggest `i = j`, `s = 2 * t` and `i <= 4`. The clause that goes round both loops
//! breaks the last, so the solver's model joins the samples and that bound widens. The other two hold,
//! and rule out the forbidden routes: one loop ends alone, or the results differ.

mod abstraction;
mod equations;
mod explain;
mod fixpoint;
mod graph;
mod invariant;
mod items;
mod play;
mod points;
mod simulate;
mod spans;
mod strategies;
mod termination;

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
use abstraction::Guess;
use graph::{Clause, ClauseId, Place, Point, PointId, Read, Scope, Stage};
use invariant::Effort;
use spans::{Property, Spans};
use strategies::{Alignment, Interleaving, Observed};

pub(crate) use strategies::Induction;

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
    /// The abstraction of lists was refined, and the points depend on it.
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

/// What earlier attempts by the same strategy have found out about lists.
#[derive(Default)]
struct Refinement {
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
    refinement: &'a mut Refinement,
    world: World,
    /// How many functions the caller has made.
    foreigns: usize,
    points: Vec<Point>,
    index: FxHashMap<(Scope, Stage, Shape), PointId>,
    clauses: Vec<Clause>,
    /// The clauses made for the point, or the exit, that is being expanded.
    fresh_clauses: Vec<ClauseId>,
    sampler: Sampler,
    /// The widening thresholds: the numbers that a guessed bound may be.
    thresholds: BTreeSet<Int>,
    widths: Vec<Width>,
    /// For a variable and a range, the variable that stands for it within that range.
    narrowed: FxHashMap<(Term, Range), Term>,
    spans: Spans,
    /// Counts each change to an invariant or to a clause's target.
    changes: u64,
    has_doubted: bool,
    observed: Observed,
}

impl<'a, 'h> Attempt<'a, 'h> {
    fn new(
        game: &'a Game,
        clock: &'a mut Clock<'h>,
        loops: &'a mut [FxHashSet<FunctionId>; 2],
        refinement: &'a mut Refinement,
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
        // Each threshold that a bound has to pass costs a query.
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
            thresholds: ascending(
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
            refinement,
            world: World::default(),
            foreigns: 0,
            points: Vec::new(),
            index: FxHashMap::default(),
            clauses: Vec::new(),
            fresh_clauses: Vec::new(),
            narrowed: FxHashMap::default(),
            changes: 0,
            has_doubted: false,
            observed: Observed::default(),
            spans: Spans::default(),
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
        for id in (0..self.points.len()).map(PointId) {
            for _ in 0..runs {
                let point = &self.points[id];
                let source = match point.scope.entry() {
                    Some(entry) if point.is_exit() => entry,
                    _ => id,
                };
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
