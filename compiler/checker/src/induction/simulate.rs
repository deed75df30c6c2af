//! Runs the clauses on seeded values, which gives samples far more cheaply than a solver does.

use bils::Int;

use super::graph::{ClauseId, Continuation, PointId};
use super::{Attempt, Failure, Result};
use crate::term::{Entries, Model, Postorder, Term};

/// A run adds samples to a point until it has this many. One that breaks the invariant is always added.
const MAX_SAMPLES: usize = 150;

/// The exit at which a call ended, and the values there.
type Ending = Option<(PointId, Vec<Int>)>;

impl Attempt<'_, '_> {
    /// Runs on from a sample, through at most `fuel` points.
    pub fn simulate(&mut self, point: PointId, sample: Vec<Int>, mut fuel: u32) -> Result {
        self.sampler.begin();
        self.visit(point, sample, &mut fuel).map(drop)
    }

    fn visit(&mut self, id: PointId, sample: Vec<Int>, fuel: &mut u32) -> Result<Ending> {
        self.world.check(self.clock)?;
        self.record(id, &sample)?;
        let point = &self.points[id];
        if point.is_exit() && (point.clauses.is_empty() || self.sampler.rng.bool()) {
            return Ok(Some((id, sample)));
        } else if *fuel == 0 {
            return Ok(None);
        }
        *fuel -= 1;
        let model = point.names.leaves.iter().copied().zip(sample).collect();
        let mut entries = Entries::default();
        for [column, index, variable] in self.items(id) {
            let mut values = self
                .world
                .terms
                .evaluate(&[index, variable], &model)
                .into_iter()
                .flatten();
            entries.extend(
                values
                    .next()
                    .map(|index| (column, index))
                    .zip(values.next()),
            );
        }
        self.follow(&self.points[id].clauses.clone(), model, entries, fuel)
    }

    fn record(&mut self, id: PointId, sample: &[Int]) -> Result {
        if self.points[id].samples.is_empty() {
            self.expand(id)?;
        }
        let point = &mut self.points[id];
        let is_news = match &point.invariant {
            Some(invariant) => {
                let model = point
                    .names
                    .leaves
                    .iter()
                    .copied()
                    .zip(sample.iter().cloned())
                    .collect();
                self.world
                    .terms
                    .evaluate(&invariant.facts, &model)
                    .ok_or(Failure::TooWeak)?
                    .iter()
                    .any(Int::is_zero)
            }
            None => {
                point.samples.len() < MAX_SAMPLES
                    && !point.samples.iter().any(|known| known == sample)
            }
        };
        if is_news {
            point.samples.push(sample.to_vec());
            point.invariant = None;
        }
        Ok(())
    }

    /// Takes one of the clauses whose conditions hold. What the model lacks is drawn at random.
    fn follow(
        &mut self,
        clauses: &[ClauseId],
        mut model: Model,
        mut entries: Entries,
        fuel: &mut u32,
    ) -> Result<Ending> {
        let mut roots = Vec::new();
        for clause in clauses.iter().map(|clause| &self.clauses[*clause]) {
            roots.push(clause.route.condition);
            if let Some(target) = clause.target() {
                roots.extend(
                    target
                        .names
                        .leaves
                        .iter()
                        .chain(target.guesses.iter().map(|(_, holds)| holds)),
                );
            }
        }
        let terms = &self.world.terms;
        let postorder = Postorder::new(terms, roots);
        let draw = |unknown| {
            model
                .entry(unknown)
                .or_insert_with(|| self.sampler.draw(terms.range(unknown)))
                .clone()
        };
        let Some(values) = postorder.evaluate_with(terms, &mut entries, draw) else {
            return Ok(None);
        };
        let value = |term: Term| &values[postorder.position(term)];

        let open: Vec<_> = clauses
            .iter()
            .copied()
            .filter(|clause| value(self.clauses[*clause].route.condition).is_one())
            .collect();
        let targets: Option<Vec<_>> = open
            .iter()
            .map(|clause| Some((*clause, self.clauses[*clause].target()?)))
            .collect();
        let Some((clause, target)) = self.sampler.rng.choice(targets.ok_or(Failure::TooWeak)?)
        else {
            return Ok(None);
        };
        if let Some((guess, _)) = target
            .guesses
            .iter()
            .find(|(_, holds)| value(*holds).is_zero())
        {
            return Err(self.retract(clause, *guess));
        }
        let (point, sample) = (
            target.point,
            target
                .names
                .leaves
                .iter()
                .map(|leaf| value(*leaf).clone())
                .collect(),
        );
        let ending = self.visit(point, sample, fuel)?;
        match ending {
            Some((exit, sample)) if self.points[point].scope.entry() == Some(point) => {
                let Continuation {
                    variables, clauses, ..
                } = self.continuation(clause, exit)?;
                model.extend(
                    variables
                        .into_iter()
                        .zip(sample.into_iter().skip(self.points[exit].inherited())),
                );
                self.follow(&clauses, model, entries, fuel)
            }
            ending => Ok(ending),
        }
    }
}
