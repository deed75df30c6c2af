//! Shows that no side runs for ever while the other waits.
//!
//! Where both sides go round a cycle, both run for ever or neither does. Each other cycle needs a
//! measure: a variable, or the difference of two, that falls on the way and has a lower bound.
//! A side that has visibly stopped also waits: the other has to get as far as stopping too.
//! Where text is carried and not compared, only a cycle on which the caller has control may be endless.
//!
//! Say that only the left side runs `while i < n { j = 0; while j < i { j += 1 } i += 1 }`. No edge raises `n - i`, and the
//! one that ends the outer turn lowers it, so that edge is taken away. The cycle that is left is the inner loop, on which
//! `i - j` falls. Then no cycle remains.

use bils::Int;
use side::Side;

use super::graph::{ClauseId, Point, PointId, Route};
use super::{Attempt, Failure, Result};
use crate::game::Label;
use crate::solve::Answer;
use crate::symbolic::Ending;
use crate::term::{FALSE, Term, ZERO};

/// Any fixed bound would do. This one lies beyond every integer type.
const FLOOR_BITS: usize = 130;
const QUERY_SHARE: u64 = 24;

/// The variables at one end of a clause. Several may have one label.
type Values = Vec<(Label, Term)>;

struct Edge {
    ends: [PointId; 2],
    values: [Values; 2],
    hypothesis: Term,
}

impl Attempt<'_, '_> {
    pub fn prove_termination(&mut self) -> Result {
        // A play in which the left side runs for ever is set aside, whatever it prints.
        if self.game.needs_left_return() {
            return self.rule_out_cycles(|route, _| !route.moved[Side::Left]);
        }
        if self.alignment.carries_text {
            return self.rule_out_cycles(|route, _| !route.meets_caller);
        }
        for side in Side::BOTH {
            self.rule_out_cycles(|route, target| {
                let thread = target.position.threads[side].as_ref();
                !route.moved[side]
                    && thread.is_some_and(|thread| thread.ending() != Some(Ending::Diverges))
            })?;
        }
        Ok(())
    }

    /// Shows that no run goes on forever along the routes that pass the test, given their targets.
    fn rule_out_cycles(&mut self, must_end: impl Fn(&Route, &Point) -> bool) -> Result {
        let mut edges = self.edges(must_end)?;
        while let Some(cycle) = take_component(&mut edges) {
            let falls = self.falling_edges(&cycle)?;
            let others = cycle.into_iter().zip(falls).filter(|(_, falls)| !falls);
            edges.extend(others.map(|(edge, _)| edge));
        }
        Ok(())
    }

    /// The clauses that pass the test and lie on cycles of such clauses.
    fn edges(&mut self, must_end: impl Fn(&Route, &Point) -> bool) -> Result<Vec<Edge>> {
        let mut steps = Vec::new();
        for (id, clause) in (0..).map(ClauseId).zip(&self.clauses) {
            if let Some(target) = clause.target()
                && !clause.proved.1.contains(&FALSE)
                && must_end(&clause.route, &self.points[target.point])
            {
                let ends = [clause.route.premises[0].point, target.point];
                steps.push((id, ends, target.names.leaves.clone()));
            }
        }
        let links: Vec<_> = steps.iter().map(|(_, ends, _)| *ends).collect();
        let mut edges = Vec::new();
        for (id, ends, arguments) in steps
            .into_iter()
            .filter(|(_, [from, to], _)| reach(&links, *to).contains(from))
        {
            let hypothesis = self.hypothesis(id);
            if self.ask(hypothesis.formula, self.time / QUERY_SHARE)? == Answer::Impossible {
                continue;
            }
            let values = [
                (ends[0], self.points[ends[0]].names.leaves.clone()),
                (ends[1], arguments),
            ]
            .map(|(point, leaves)| {
                let (point, terms) = (&self.points[point], &mut self.world.terms);
                let leaves =
                    terms.substitute(&leaves[point.inherited()..], &hypothesis.replacements);
                point
                    .labels
                    .iter()
                    .cloned()
                    .zip(leaves.into_iter().map(|leaf| terms.as_number(leaf)))
                    .collect()
            });
            edges.push(Edge {
                ends,
                values,
                hypothesis: hypothesis.formula,
            });
        }
        Ok(edges)
    }

    /// Finds a measure that no edge raises and some edge lowers, and says which edges do.
    fn falling_edges(&mut self, edges: &[Edge]) -> Result<Vec<bool>> {
        let variables = common_variables(edges);
        let singles = variables
            .iter()
            .flat_map(|variable| [[Some(variable), None], [None, Some(variable)]]);
        let differences = variables
            .iter()
            .flat_map(|a| variables.iter().map(move |b| [Some(a), Some(b)]));
        'measures: for measure in singles.chain(differences) {
            let mut levels = Vec::new();
            for (index, edge) in edges.iter().enumerate() {
                let [before, after] = [0, 1].map(|end| {
                    let [added, subtracted] =
                        measure.map(|part| part.map_or(ZERO, |values| values[index][end]));
                    self.world.terms.subtract(added, subtracted)
                });
                let never_rises = self.world.terms.at_most(after, before);
                if !self.follows(edge, never_rises)? {
                    continue 'measures;
                }
                levels.push((before, after));
            }
            let mut falls = Vec::new();
            for (edge, (before, after)) in edges.iter().zip(levels) {
                let terms = &mut self.world.terms;
                let floor = terms.int(-(Int::ONE << FLOOR_BITS));
                let (is_lower, is_bounded) =
                    (terms.less(after, before), terms.at_most(floor, before));
                let goal = terms.and(is_lower, is_bounded);
                falls.push(self.follows(edge, goal)?);
            }
            if falls.contains(&true) {
                return Ok(falls);
            }
        }
        Err(Failure::TooWeak)
    }

    fn follows(&mut self, edge: &Edge, goal: Term) -> Result<bool> {
        // Every edge that is kept may be possible, so there is nothing to ask.
        if goal == FALSE {
            return Ok(false);
        }
        let query = self.world.terms.unless(edge.hypothesis, goal);
        let answer = self.ask(query, self.time / QUERY_SHARE)?;
        self.has_doubted |= answer == Answer::Unknown;
        Ok(answer == Answer::Impossible)
    }
}

/// The variables that all the points have, each as its values at the two ends of each edge.
/// They are matched by label, and by how many before them have that label.
fn common_variables(edges: &[Edge]) -> Vec<Vec<[Term; 2]>> {
    let first = &edges[0].values[0];
    let variables = first.iter().enumerate().filter_map(|(index, (label, _))| {
        let earlier = first[..index]
            .iter()
            .filter(|(known, _)| known == label)
            .count();
        let find = |values: &Values| {
            Some(
                values
                    .iter()
                    .filter(|(known, _)| known == label)
                    .nth(earlier)?
                    .1,
            )
        };
        edges
            .iter()
            .map(|edge| Some([find(&edge.values[0])?, find(&edge.values[1])?]))
            .collect()
    });
    variables.collect()
}

/// The points that the links lead to from one, and that one.
fn reach(links: &[[PointId; 2]], start: PointId) -> Vec<PointId> {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&point) = reached.get(next) {
        for [from, to] in links {
            if *from == point && !reached.contains(to) {
                reached.push(*to);
            }
        }
        next += 1;
    }
    reached
}

/// Takes out the edges within one strongly connected component, if any has an edge.
fn take_component(edges: &mut Vec<Edge>) -> Option<Vec<Edge>> {
    let links: Vec<_> = edges.iter().map(|edge| edge.ends).collect();
    let [start, _] = *links
        .iter()
        .find(|[from, to]| reach(&links, *to).contains(from))?;
    let reversed: Vec<_> = links.iter().map(|[from, to]| [*to, *from]).collect();
    let (after, before) = (reach(&links, start), reach(&reversed, start));
    Some(
        edges
            .extract_if(.., |edge| {
                edge.ends
                    .iter()
                    .all(|end| after.contains(end) && before.contains(end))
            })
            .collect(),
    )
}
