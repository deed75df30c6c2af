//! The equations of a proof, by the places at which they hold.
//!
//! Several points may lie at one place, each for positions of one shape. A fact is told only if it holds at all of
//! them that have its variables.

mod formulas;
mod variables;

use bils::Origin;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Attempt;
use super::graph::{Clause, Point, PointId, Stage};
use crate::symbolic::Thread;
use crate::term::{Node, Postorder, TRUE, Term};
use crate::{Alignment, Fact, Moment};
use variables::Variables;

/// A proof with more is too involved to tell, and to compare them all would be slow.
const MOST_POINTS_AT_A_PLACE: usize = 32;

type Place = (Moment, [Vec<Origin>; 2]);

impl Attempt<'_, '_> {
    pub fn explain(&mut self) -> Vec<Alignment> {
        let mut groups: Vec<(Place, Vec<PointId>)> = Vec::new();
        for (id, point) in (0..).map(PointId).zip(&self.points) {
            let Some(place) = self.place_of(point) else {
                continue;
            };
            match groups.iter_mut().find(|(known, _)| *known == place) {
                Some((_, points)) => points.push(id),
                None => groups.push((place, vec![id])),
            }
        }
        let mut alignments = Vec::new();
        for ((moment, places), points) in groups {
            let facts = if points.len() <= MOST_POINTS_AT_A_PLACE {
                self.common_facts(&points, moment)
            } else {
                Vec::new()
            };
            alignments.push(Alignment {
                moment,
                places,
                facts,
            });
        }
        alignments
    }

    /// Nothing if the point is not reached, or a side has ended there.
    fn place_of(&self, point: &Point) -> Option<Place> {
        if point.samples.is_empty() {
            return None;
        }
        let stage = match (&point.stage, point.scope.entry()) {
            (Stage::RecursionEnds, Some(entry)) => {
                return Some((Moment::Return, self.place_of(&self.points[entry])?.1));
            }
            (stage, _) => stage,
        };
        let origins = |side: usize| match &point.position.threads[side] {
            Some(thread) => self.origins(side, thread),
            None => Vec::new(),
        };
        let is_in_play =
            |thread: &Option<Thread>| thread.as_ref().is_some_and(|it| it.ending().is_none());
        match stage {
            Stage::RecursionBegins { movers } => {
                let places = [0, 1].map(|side| {
                    if movers[side] {
                        origins(side)
                    } else {
                        Vec::new()
                    }
                });
                Some((Moment::Call, places))
            }
            _ if !point.position.threads.iter().all(is_in_play) => None,
            Stage::Running { movers, .. } => {
                let places = [0, 1].map(origins);
                match [0, 1].map(|side| movers[side] && !places[side].is_empty()) {
                    [true, true] => Some((Moment::Turn, places)),
                    [true, false] => Some((Moment::LoneTurn(0), places)),
                    [false, true] => Some((Moment::LoneTurn(1), places)),
                    [false, false] => None,
                }
            }
            Stage::Calling { .. } | Stage::CallbackBegins => {
                Some((Moment::Caller, Default::default()))
            }
            Stage::Answering { .. } | Stage::RecursionEnds => None,
        }
    }

    /// Of the function that it is about to call, and of the calls that wait for it.
    fn origins(&self, side: usize, thread: &Thread) -> Vec<Origin> {
        let program = &self.game.programs[side];
        let Some(function) = thread.paused_at() else {
            return Vec::new();
        };
        let mut origins = Vec::from_iter(program.code(function).origin);
        for frame in thread.frames.iter().rev() {
            let sites = &program.code(frame.closure.function).sites;
            origins.extend(sites[frame.next.saturating_sub(1)].origin);
        }
        origins
    }

    fn common_facts(&mut self, points: &[PointId], moment: Moment) -> Vec<Fact> {
        let all = Vec::from_iter(points.iter().map(|id| (*id, self.variables(*id))));
        let mut facts = Vec::new();
        // The latest come first, since the earliest may have met only the first turn.
        for (id, variables) in all.iter().rev() {
            let changing = self.changing(*id);
            let mut found = Vec::new();
            for pair in variables.equal_lists(&self.points[*id]) {
                let holds = |(other, own): &(PointId, Variables)| {
                    !pair.iter().all(|list| own.has(list))
                        || own.equal_lists(&self.points[*other]).contains(&pair)
                };
                let is_changed = changing.contains(&variables.length_of(&pair[0]));
                if (moment == Moment::Caller || is_changed) && all.iter().all(holds) {
                    found.push(Fact::Equal(pair));
                }
            }
            for (case, equation) in self.equations(*id, moment) {
                let terms = &mut self.world.terms;
                let formula = terms.implies(case, equation);
                let unknowns = Vec::from_iter(Postorder::new(terms, [formula]).unknowns(terms));
                if unknowns.iter().any(|unknown| changing.contains(unknown))
                    && all
                        .iter()
                        .all(|other| self.holds_at(formula, &unknowns, variables, other))
                {
                    found.extend(formulas::facts(
                        &mut self.world.terms,
                        variables,
                        case,
                        equation,
                    ));
                }
            }
            found.extend(variables.aliases.iter().cloned().map(Fact::Equal));
            for fact in found {
                if !facts.contains(&fact) {
                    facts.push(fact);
                }
            }
        }
        facts
    }

    /// Those that the point's invariant has, each with the case in which it holds.
    fn equations(&mut self, id: PointId, moment: Moment) -> Vec<(Term, Term)> {
        let (Some(invariant), terms) = (&self.points[id].invariant, &mut self.world.terms) else {
            return Vec::new();
        };
        let mut equations = invariant.equations.clone();
        equations
            .retain(|(case, equation)| invariant.facts.contains(&terms.implies(*case, *equation)));
        // What relates two states may instead be a remainder, or a comparison of the sides' results that always holds.
        if moment == Moment::Caller {
            for fact in &invariant.facts {
                let has_remainder = Postorder::new(terms, [*fact])
                    .nodes
                    .iter()
                    .any(|it| matches!(terms.node(*it), Node::Mod(..)));
                if has_remainder || matches!(terms.node(*fact), Node::Equals(..)) {
                    equations.push((TRUE, *fact));
                }
            }
        }
        equations
    }

    /// Whether a formula about one point's variables is part of another's invariant, or that lacks one of them.
    fn holds_at(
        &mut self,
        formula: Term,
        unknowns: &[Term],
        own: &Variables,
        (id, other): &(PointId, Variables),
    ) -> bool {
        let mut renamed = FxHashMap::default();
        for unknown in unknowns {
            let Some(variable) = own.of(*unknown) else {
                return false;
            };
            match other.term(variable) {
                Some(term) => _ = renamed.insert(*unknown, term),
                None => return !other.has(variable),
            }
        }
        let (point, terms) = (&self.points[*id], &mut self.world.terms);
        let Some(invariant) = &point.invariant else {
            return false;
        };
        let mut formula = terms.substitute(&[formula], &renamed)[0];
        if invariant.facts.contains(&formula) {
            return true;
        }
        for (index, value) in invariant.definitions.iter().rev() {
            let definition = FxHashMap::from_iter([(point.names.leaves[*index], *value)]);
            formula = terms.substitute(&[formula], &definition)[0];
        }
        formula == TRUE
    }

    /// The variables that get a new value on the way round, or on the way in if there is no short way round.
    fn changing(&self, id: PointId) -> FxHashSet<Term> {
        let mut arriving = Vec::new();
        for clause in &self.clauses {
            if let Some(target) = clause.target().filter(|target| target.point == id) {
                arriving.push((clause, target));
            }
        }
        let goes_round = |clause: &Clause| clause.route.premises[0].point == id;
        let has_round = arriving.iter().any(|(clause, _)| goes_round(clause));
        let mut changing = FxHashSet::default();
        for (_, target) in arriving.iter().filter(|it| goes_round(it.0) == has_round) {
            for (argument, variable) in target
                .names
                .leaves
                .iter()
                .zip(&self.points[id].names.leaves)
            {
                let is_new = if has_round {
                    argument != variable
                } else {
                    !matches!(self.world.terms.node(*argument), Node::Variable(_))
                };
                if is_new {
                    changing.insert(*variable);
                }
            }
        }
        changing
    }
}
