//! Weakens the invariants until every clause keeps them, or a forbidden route becomes possible.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Clause, ClauseId, PointId, Premise, Route};
use super::invariant::{Effort, Guesser, Invariant};
use super::{Attempt, Failure, Result};
use crate::clock::Steps;
use crate::solve::{Answer, solve};
use crate::term::{FALSE, Linear, Model, Node, Postorder, Range, Sort, TRUE, Term, exponent_of};

/// How many points a run passes after a counterexample.
const FOLLOW_UP: u32 = 12;
const FIRST_FOLLOW_UPS: usize = 30;
const MAX_TESTS: usize = 60;
/// The price of guessing an invariant, for each pair of variables and each sample.
const GUESSING: Steps = 100;
/// The share of the attempt's time that one query may take, and one about a single fact.
const QUERY_SHARE: Steps = 4;
const FACT_SHARE: Steps = 16;

/// What a clause may assume, with the variables that its premises determine replaced.
pub(super) struct Hypothesis {
    pub formula: Term,
    pub replacements: FxHashMap<Term, Term>,
}

impl Attempt<'_, '_> {
    pub fn find_invariants(&mut self) -> Result {
        // Invariants only get weaker, so a forbidden route that is possible now ends the attempt.
        for clause in (0..self.clauses.len()).map(ClauseId) {
            if self.clauses[clause].target().is_none() {
                self.check(clause)?;
            }
        }
        loop {
            let before = (self.clauses.len(), self.changes);
            let mut clause = 0;
            while clause < self.clauses.len() {
                while !self.check(ClauseId(clause))? {
                    self.changes += 1;
                }
                clause += 1;
            }
            if before == (self.clauses.len(), self.changes) {
                return Ok(());
            }
        }
    }

    /// A run tries a guess about lists at one index only, so it may have gone on from a wrong one.
    pub fn check_guesses(&mut self) -> Result {
        for id in (0..self.clauses.len()).map(ClauseId) {
            let reached = self.clauses[id]
                .target()
                .filter(|target| !self.points[target.point].samples.is_empty());
            for (guess, holds) in reached
                .map(|target| target.guesses.clone())
                .unwrap_or_default()
            {
                let hypothesis = self.hypothesis(id);
                let holds = self
                    .world
                    .terms
                    .substitute(&[holds], &hypothesis.replacements)[0];
                let query = self.world.terms.unless(hypothesis.formula, holds);
                if let Answer::Possible(_) = self.ask(query, self.time / FACT_SHARE)? {
                    return Err(self.retract(id, guess));
                }
            }
        }
        Ok(())
    }

    pub fn ask(&mut self, formula: Term, patience: Steps) -> Result<Answer> {
        self.world.check(self.clock)?;
        Ok(self.clock.within(patience, |clock| {
            solve(&mut self.world.terms, formula, clock)
        }))
    }

    /// Whether the clause holds. If not, something has been weakened.
    fn check(&mut self, id: ClauseId) -> Result<bool> {
        let premises: Vec<_> = self.clauses[id]
            .route
            .premises
            .iter()
            .map(|premise| premise.point)
            .collect();
        premises.iter().for_each(|point| _ = self.invariant(*point));
        let versions: Vec<_> = premises
            .iter()
            .map(|point| self.points[*point].version)
            .collect();
        if self.clauses[id].proved.0 != versions {
            self.clauses[id].proved = (versions, FxHashSet::default());
        }
        let (facts, goals) = self.goals(id);
        let proved = &self.clauses[id].proved.1;
        if proved.contains(&FALSE) {
            return Ok(true);
        }
        let (facts, goals): (Vec<_>, Vec<_>) = facts
            .into_iter()
            .zip(goals)
            .filter(|(_, goal)| !proved.contains(goal))
            .unzip();
        if !goals.is_empty() {
            let hypothesis = self.hypothesis(id);
            if !self.establish(id, &hypothesis, &facts, &goals)? {
                return Ok(false);
            }
            self.clauses[id].proved.1.extend(goals);
        }
        let entry = self.clauses[id].target().map(|target| target.point);
        for exit in (0..self.points.len()).map(PointId) {
            let point = &self.points[exit];
            if point.is_exit() && !point.samples.is_empty() && point.scope.entry() == entry {
                self.continuation(id, exit)?;
            }
        }
        Ok(true)
    }

    /// What a clause must show, each with the target's fact that it is an instance of.
    fn goals(&mut self, id: ClauseId) -> (Vec<Option<Term>>, Vec<Term>) {
        let Some(target) = self.clauses[id]
            .target()
            .filter(|target| !self.points[target.point].samples.is_empty())
        else {
            return (vec![None], vec![FALSE]);
        };
        let (point, arguments) = (target.point, target.names.leaves.clone());
        let guesses: Vec<_> = target.guesses.iter().map(|(_, holds)| *holds).collect();
        let facts = self.invariant(point).facts;
        let instances = self.instantiate(point, &facts, &arguments);
        let facts = facts
            .into_iter()
            .map(Some)
            .chain(guesses.iter().map(|_| None))
            .collect();
        (facts, [instances, guesses].concat())
    }

    fn establish(
        &mut self,
        id: ClauseId,
        hypothesis: &Hypothesis,
        facts: &[Option<Term>],
        goals: &[Term],
    ) -> Result<bool> {
        let goals = self.world.terms.substitute(goals, &hypothesis.replacements);
        let all = self.world.terms.all(goals.iter().copied());
        // A forbidden route cannot be dropped as a fact can, so it is worth more patience.
        let mut queries = vec![(
            None,
            all,
            if facts == [None] {
                QUERY_SHARE / 2
            } else {
                QUERY_SHARE
            },
        )];
        let mut is_established = true;
        while let Some((fact, goal, share)) = queries.pop() {
            let query = self.world.terms.unless(hypothesis.formula, goal);
            match (self.ask(query, self.time / share)?, fact) {
                (Answer::Impossible, _) => {}
                (Answer::Possible(model), _) => {
                    return self.learn(id, hypothesis, &model).map(|()| false);
                }
                (Answer::Unknown, None) if facts.len() > 1 => {
                    queries.extend(
                        facts
                            .iter()
                            .zip(&goals)
                            .map(|(fact, goal)| (Some(*fact), *goal, FACT_SHARE)),
                    );
                }
                (Answer::Unknown, fact) => {
                    self.has_doubted = true;
                    let doubted = fact.unwrap_or(facts[0]).zip(self.clauses[id].target());
                    let (fact, target) = doubted.ok_or(Failure::TooWeak)?;
                    self.points[target.point].doubted.insert(fact);
                    self.points[target.point].invariant = None;
                    is_established = false;
                }
            }
        }
        Ok(is_established)
    }

    /// Takes in a model in which the clause fails.
    fn learn(&mut self, id: ClauseId, hypothesis: &Hypothesis, model: &Model) -> Result {
        let target = self.clauses[id].target().ok_or(Failure::TooWeak)?;
        let roots: Vec<_> = target
            .names
            .leaves
            .iter()
            .chain(target.guesses.iter().map(|(_, holds)| holds))
            .copied()
            .collect();
        let roots = self
            .world
            .terms
            .substitute(&roots, &hypothesis.replacements);
        let mut sample = self
            .world
            .terms
            .evaluate(&roots, model)
            .ok_or(Failure::TooWeak)?;
        let outcomes = sample.split_off(target.names.leaves.len());
        match target
            .guesses
            .iter()
            .zip(outcomes)
            .find(|(_, outcome)| outcome.is_zero())
        {
            Some(((guess, _), _)) => Err(self.retract(id, *guess)),
            None => {
                // Runs from the start seldom get past a strict guard, so those from here must make up for them.
                let point = target.point;
                let runs = if self.points[point].samples.is_empty() {
                    FIRST_FOLLOW_UPS
                } else {
                    1
                };
                (0..runs).try_for_each(|_| self.simulate(point, sample.clone(), FOLLOW_UP))
            }
        }
    }

    fn instantiate(&mut self, point: PointId, roots: &[Term], arguments: &[Term]) -> Vec<Term> {
        let pairs = self.points[point]
            .names
            .leaves
            .iter()
            .copied()
            .zip(arguments.iter().copied());
        self.world.terms.substitute(roots, &pairs.collect())
    }

    pub fn hypothesis(&mut self, id: ClauseId) -> Hypothesis {
        let Route {
            premises,
            condition,
            ..
        } = self.clauses[id].route.clone();
        let (mut replacements, mut conjuncts) = (FxHashMap::default(), Vec::new());
        for Premise {
            point,
            arguments,
            first_free,
        } in premises
        {
            let Invariant {
                facts,
                ranges,
                definitions,
                ..
            } = self.invariant(point);
            let terms = &mut self.world.terms;
            let mut values = terms.substitute(&arguments, &replacements);
            for (value, range) in values.iter_mut().zip(ranges).skip(first_free) {
                if terms.sort(*value) == Sort::Int && range != Range::ALL {
                    let narrowed = self.narrowed.entry((*value, range.clone()));
                    *value = *narrowed.or_insert_with(|| terms.variable(Sort::Int, range));
                }
            }
            for (index, definition) in definitions
                .into_iter()
                .filter(|(index, _)| *index >= first_free)
            {
                values[index] = self.instantiate(point, &[definition], &values)[0];
            }
            conjuncts.extend(self.instantiate(point, &facts, &values));
            replacements.extend(arguments.into_iter().zip(values).skip(first_free));
        }
        conjuncts.extend(self.world.terms.substitute(&[condition], &replacements));
        Hypothesis {
            formula: self.world.terms.all(conjuncts),
            replacements,
        }
    }

    pub fn invariant(&mut self, id: PointId) -> Invariant {
        if let Some(invariant) = &self.points[id].invariant {
            return invariant.clone();
        }
        let (tests, wrapping) = (self.tests(id), self.wrapping(id));
        let point = &mut self.points[id];
        let size = point.names.leaves.len().pow(2) * point.samples.len();
        self.clock.spend(GUESSING * size as Steps);
        let guesser = Guesser {
            terms: &mut self.world.terms,
            variables: &point.names.leaves,
            inherited: point.inherited(),
            samples: &point.samples,
            tests,
            thresholds: &self.thresholds,
            widths: &self.widths,
            doubted: &point.doubted,
            effort: self.effort,
            wrapping,
        };
        let invariant = guesser.guess();
        point.version += 1;
        self.changes += 1;
        point.invariant.insert(invariant).clone()
    }

    /// The variables of a point that get a wrapped value there or elsewhere, each with the number of bits.
    fn wrapping(&self, id: PointId) -> Vec<(usize, usize)> {
        let (terms, point) = (&self.world.terms, &self.points[id]);
        let bits = |term: &Term| {
            if let Node::Mod(_, size) = terms.node(*term) {
                exponent_of(size).filter(|bits| *bits >= 8)
            } else {
                None
            }
        };
        let mut wrapping = Vec::new();
        let clauses = if self.effort.algebra {
            &self.clauses[..]
        } else {
            &[]
        };
        for target in clauses.iter().filter_map(Clause::target) {
            let there = &self.points[target.point];
            for (label, argument) in there
                .labels
                .iter()
                .zip(&target.names.leaves[there.inherited()..])
            {
                let Some(bits) = Postorder::new(terms, [*argument])
                    .nodes
                    .iter()
                    .rev()
                    .find_map(bits)
                else {
                    continue;
                };
                let namesakes = (point.inherited()..)
                    .zip(&point.labels)
                    .filter(|(_, own)| *own == label);
                for (index, _) in namesakes {
                    if !wrapping.contains(&(index, bits)) {
                        wrapping.push((index, bits));
                    }
                }
            }
        }
        wrapping
    }

    /// The comparisons in the clauses around a point that can be said of its variables, and the
    /// equations by which a clause computes one of its variables from the others.
    fn tests(&mut self, id: PointId) -> Vec<Term> {
        let (terms, point) = (&mut self.world.terms, &self.points[id]);
        let variables = &point.names.leaves;
        let mut found = Vec::new();
        for clause in &self.clauses {
            let premises = clause.route.premises.iter().filter(|premise| {
                premise.point == id || Some(premise.point) == point.scope.entry()
            });
            let arriving = clause
                .target()
                .filter(|target| target.point == id)
                .map(|target| &target.names.leaves);
            for arguments in premises.map(|premise| &premise.arguments).chain(arriving) {
                let leaves = clause
                    .target()
                    .into_iter()
                    .flat_map(|target| target.names.leaves.iter().copied());
                let postorder = Postorder::new(terms, leaves.chain([clause.route.condition]));
                let is_test =
                    |term: &Term| matches!(terms.node(*term), Node::AtMost(..) | Node::Equals(..));
                let tests: Vec<_> = postorder.nodes.into_iter().filter(is_test).collect();
                let pairs = arguments.iter().copied().zip(variables.iter().copied());
                let (plain, computed): (Vec<_>, Vec<_>) = pairs
                    .filter(|(argument, _)| terms.value(*argument).is_none())
                    .partition(|(argument, _)| terms.node(*argument).is_unknown());
                let renaming: FxHashMap<_, _> = plain.into_iter().rev().collect();
                let values = terms.substitute(
                    &computed
                        .iter()
                        .map(|(argument, _)| *argument)
                        .collect::<Vec<_>>(),
                    &renaming,
                );
                found.extend(
                    computed
                        .iter()
                        .zip(values)
                        .map(|((_, variable), value)| terms.equal(*variable, value)),
                );
                // After `i < n` and a step of one, `i - 1 < n` holds.
                let mut earlier = Vec::new();
                for (argument, variable) in &computed {
                    let Linear { parts, constant } = terms.linear(*argument);
                    if let [(old, multiple)] = &parts[..]
                        && multiple.is_one()
                        && terms.node(*old).is_unknown()
                    {
                        earlier.push((*old, terms.offset(*variable, -constant)));
                    }
                }
                found.extend(
                    terms.substitute(
                        &tests,
                        &earlier
                            .into_iter()
                            .chain(renaming)
                            .chain(computed)
                            .collect(),
                    ),
                );
            }
        }
        let mut seen = FxHashSet::from_iter([TRUE, FALSE]);
        let found = found
            .into_iter()
            .map(|test| terms.literal(test).0)
            .filter(|test| seen.insert(*test));
        let Effort { cases, algebra, .. } = self.effort;
        found
            .filter(|test| {
                let postorder = Postorder::new(terms, [*test]);
                // A bound on a product is seldom needed, and slow to prove or to refute.
                let is_costly = matches!(terms.node(*test), Node::AtMost(..))
                    && postorder
                        .nodes
                        .iter()
                        .any(|term| matches!(terms.node(*term), Node::Product(_)));
                (!is_costly || cases && algebra)
                    && postorder
                        .unknowns(terms)
                        .all(|unknown| variables.contains(&unknown))
            })
            .take(MAX_TESTS)
            .collect()
    }
}
