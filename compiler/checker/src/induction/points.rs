//! Finds the point that a position belongs to, and joins a call's exits to the frames that made it.

use side::Side;

use super::abstraction::{Guess, ListAbstraction};
use super::graph::{
    Clause, ClauseId, Continuation, Place, Point, PointId, Position, Premise, Route, Scope, Stage,
    Target,
};
use super::{Attempt, Failure, Result};
use crate::game::{Description, Game, Label, Names, Shape, Threads, build, describe};
use crate::symbolic::{Action, Heap, Thread, Value};
use crate::term::{FALSE, TRUE};

const MAX_POINTS: usize = 400;
const MAX_CLAUSES: usize = 6000;
const MAX_VARIABLES: usize = 300;
/// A route is cut once it has passed this many calls.
const MAX_CALLS: usize = 3;

impl Attempt<'_, '_> {
    /// The route must be impossible.
    pub fn forbid(&mut self, route: Route) {
        self.add_clause(route, None);
    }

    fn add_clause(&mut self, mut route: Route, target: Option<Box<Target>>) {
        if self.effort.spans {
            let mut roots = vec![route.condition];
            roots.extend(target.iter().flat_map(|target| &target.names.leaves));
            let facts = self
                .spans
                .facts(&mut self.world.terms, &self.refinement.properties, roots);
            route.condition = self.world.terms.and(route.condition, facts);
        }
        if route.condition != FALSE {
            self.fresh_clauses.push(ClauseId(self.clauses.len()));
            self.clauses.push(Clause {
                route,
                target,
                proved: Default::default(),
            });
        }
    }

    pub fn go(&mut self, route: Route, scope: Scope, stage: Stage, position: Position) -> Result {
        self.arrive(route, scope, stage, position, None)
    }

    /// Starts a call without the frames beneath it, so that any depth of calls has the same points.
    pub fn call(
        &mut self,
        route: Route,
        stage: Stage,
        mut position: Position,
        continuation: Stage,
    ) -> Result {
        let callers = position.threads.clone();
        for (side, thread) in Side::BOTH.into_iter().zip(&mut position.threads) {
            let is_carried = stage != Stage::CallbackBegins
                && self.alignment.interleaving.carried() == Some(side);
            let Some(thread) = thread else {
                continue;
            };
            if is_carried {
                continue;
            }
            thread.frames.clear();
            let enters = matches!(stage, Stage::RecursionBegins { movers } if movers[side]);
            if !enters && thread.ending().is_none() {
                thread.action = Action::Return(Value::Void);
            }
        }
        self.arrive(
            route,
            Scope::Root,
            stage,
            position,
            Some((callers, continuation)),
        )
    }

    fn arrive(
        &mut self,
        route: Route,
        scope: Scope,
        stage: Stage,
        position: Position,
        caller: Option<(Threads, Stage)>,
    ) -> Result {
        match self.locate(&route, scope, stage, &position) {
            Some(target) => self.add_clause(route, Some(Box::new(Target { caller, ..target }))),
            None => self.forbid(route),
        }
        if self.points.len() > MAX_POINTS || self.clauses.len() > MAX_CLAUSES {
            Err(Failure::Misaligned)
        } else {
            Ok(())
        }
    }

    /// Notes that a guess about the lists at a clause's target is wrong. The points rest on it, so all starts again.
    pub fn retract(&mut self, clause: ClauseId, guess: Guess) -> Failure {
        if let Some(target) = self.clauses[clause].target() {
            let Point {
                stage, position, ..
            } = &self.points[target.point];
            self.refinement
                .refuted
                .entry(Place::of(stage, position))
                .or_default()
                .push(guess);
        }
        Failure::Learnt
    }

    fn locate(
        &mut self,
        route: &Route,
        scope: Scope,
        stage: Stage,
        position: &Position,
    ) -> Option<Target> {
        let refuted = self
            .refinement
            .refuted
            .entry(Place::of(&stage, position))
            .or_default();
        let inherited = scope
            .entry()
            .map(|entry| self.points[entry].names.clone())
            .unwrap_or_default();
        // A list whose number of items changes on the way may grow for ever.
        let counts: Vec<_> = self.points[route.premises[0].point]
            .shape
            .list_sizes()
            .collect();
        let keeps =
            |count| !self.effort.prefixes && (counts.is_empty() || counts.contains(&Some(count)));
        let mut abstraction = ListAbstraction {
            terms: &mut self.world.terms,
            refuted,
            keeps: &keeps,
            splits: self.effort.prefixes,
            abstracted: Vec::new(),
            prefixes: Vec::new(),
            guesses: Vec::new(),
        };
        let described = describe(
            self.game,
            &position.threads,
            &position.known,
            inherited.clone(),
            &mut |list| abstraction.abstract_list(list),
        )?;
        let mut described = described.with_sorts(abstraction.terms);
        let reads = self
            .refinement
            .reads
            .get(&(stage.clone(), described.shape.clone()))
            .cloned()
            .unwrap_or_default();
        reads
            .iter()
            .for_each(|read| read.describe(&mut abstraction, &mut self.spans, &mut described));
        let guesses = abstraction.guesses;
        self.observed.has_changed_lists |= !abstraction.prefixes.is_empty();
        let Description {
            shape,
            names,
            labels,
            ..
        } = described;
        if names.leaves.len() > MAX_VARIABLES {
            return None;
        }
        let inherited = Names {
            cell_labels: names.cell_labels.clone(),
            ..inherited
        };
        let key = (scope, stage, shape);
        let point = self
            .index
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.add_point(key, inherited, labels));
        self.points[point].reads = reads;
        Some(Target {
            point,
            names,
            guesses,
            ..Target::default()
        })
    }

    pub fn add_point(
        &mut self,
        key: (Scope, Stage, Shape),
        mut names: Names,
        labels: Vec<Label>,
    ) -> PointId {
        let id = PointId(self.points.len());
        self.index.insert(key.clone(), id);
        let (scope, stage, shape) = key;
        let scope = match stage {
            Stage::RecursionBegins { .. } => Scope::Recursion(id),
            Stage::CallbackBegins => Scope::Callback(id),
            _ => scope,
        };
        let position = self.fill(&shape, &mut names, Default::default());
        let (samples, clauses, doubted) = Default::default();
        self.points.push(Point {
            scope,
            stage,
            shape,
            names,
            labels,
            reads: Vec::new(),
            position,
            samples,
            clauses,
            invariant: None,
            version: 0,
            doubted,
        });
        id
    }

    /// A position of the shape, with a new variable for each leaf that `names` lacks.
    fn fill(&mut self, shape: &Shape, names: &mut Names, heaps: [Heap; 2]) -> Position {
        let sorts = &shape.leaves[names.leaves.len()..];
        names
            .leaves
            .extend(sorts.iter().map(|sort| self.world.terms.unknown(*sort)));
        let (threads, known) = build(&mut self.world, shape, names, heaps, &mut self.foreigns);
        Position { threads, known }
    }

    /// What follows a call that ends at this exit.
    pub fn continuation(&mut self, clause: ClauseId, exit: PointId) -> Result<Continuation> {
        let Clause { route, target, .. } = &self.clauses[clause];
        let Some(
            target @ Target {
                caller: Some((callers, stage)),
                ..
            },
        ) = target.as_deref()
        else {
            return Ok(Continuation {
                exit,
                variables: Vec::new(),
                clauses: Vec::new(),
            });
        };
        if let Some(continuation) = target
            .continuations
            .iter()
            .find(|continuation| continuation.exit == exit)
        {
            return Ok(continuation.clone());
        }
        let (mut route, callers, mut stage, mut names) = (
            route.clone(),
            callers.clone(),
            stage.clone(),
            target.names.clone(),
        );
        let heaps = callers.each_ref().map(|thread| {
            thread
                .as_ref()
                .map(|thread| thread.heap.clone())
                .unwrap_or_default()
        });
        let first_free = names.leaves.len();
        let mut position = self.fill(&self.points[exit].shape.clone(), &mut names, heaps);
        for (side, caller) in Side::BOTH.into_iter().zip(callers) {
            let thread = &mut position.threads[side];
            if let Stage::Running { movers, .. } = &mut stage
                && self.alignment.interleaving.carried() == Some(side)
            {
                movers[side] = thread
                    .as_ref()
                    .is_some_and(|thread| thread.paused_at().is_some());
                continue;
            }
            let has_run = matches!(stage, Stage::Running { movers, .. } if movers[side]);
            route.moved[side] |= has_run;
            if thread
                .as_ref()
                .is_some_and(|thread| thread.ending().is_some())
            {
                continue;
            }
            *thread = thread.take().zip(caller).map(|(ended, caller)| Thread {
                action: if has_run { ended.action } else { caller.action },
                frames: caller.frames,
                heap: ended.heap,
                output: ended.output,
            });
        }
        route.premises.push(Premise {
            point: exit,
            arguments: names.leaves.clone(),
            first_free,
        });
        match stage {
            _ if route.premises.len() > MAX_CALLS => {
                self.go(route.clone(), route.scope, stage, position)?
            }
            Stage::Answering { answer, result } => {
                self.await_answer(route, position, answer, result)?
            }
            _ => self.play(route, &stage, position)?,
        }
        let continuation = Continuation {
            exit,
            variables: names.leaves.split_off(first_free),
            clauses: std::mem::take(&mut self.fresh_clauses),
        };
        if let Some(target) = &mut self.clauses[clause].target {
            target.continuations.push(continuation.clone());
        }
        Ok(continuation)
    }

    /// Makes the clauses that start at a point.
    pub fn expand(&mut self, id: PointId) -> Result {
        let mut condition = TRUE;
        for [column, index, variable] in self.items(id) {
            let terms = &mut self.world.terms;
            let entry = terms.entry(column, index);
            let is_the_item = terms.equal(entry, variable);
            condition = terms.and(condition, is_the_item);
        }
        let Point {
            scope,
            stage,
            names,
            position,
            ..
        } = &self.points[id];
        for (side, thread) in position.threads.iter().enumerate() {
            // A function that waits twice at one place is in a recursion, and no turn was long enough to show it.
            let frames = thread.iter().flat_map(|thread| &thread.frames);
            let places: Vec<_> = frames
                .map(|frame| (frame.closure.function, frame.next))
                .collect();
            if let Some(again) =
                (0..places.len()).find(|index| places[..*index].contains(&places[*index]))
                && self.loops[side].insert(places[again].0)
            {
                return Err(Failure::NewLoop);
            }
        }
        let premises = vec![Premise {
            point: id,
            arguments: names.leaves.clone(),
            first_free: 0,
        }];
        let route = Route {
            scope: *scope,
            premises,
            condition,
            moved: [false; 2],
            meets_caller: false,
            lone_turns: 0,
            answers: 0,
        };
        self.play(route, &stage.clone(), position.clone())?;
        self.points[id].clauses = std::mem::take(&mut self.fresh_clauses);
        self.note_properties(id)?;
        self.note_reads(id)
    }

    /// The point at which both programs start.
    pub fn add_start(&mut self) -> Option<PointId> {
        let start = describe(
            self.game,
            &Game::start(),
            &[],
            Names::default(),
            &mut |_| None,
        )?;
        let stage = Stage::Running {
            movers: [true; 2],
            result: self.game.ty.clone(),
        };
        Some(self.add_point(
            (Scope::Root, stage, start.shape),
            Names::default(),
            Vec::new(),
        ))
    }
}
