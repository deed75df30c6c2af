//! The equations of a proof, in the programs' own names.

use rustc_hash::FxHashMap;

use super::Attempt;
use super::graph::{Clause, PointId, Stage};
use crate::game::Label;
use crate::term::*;

const MAX_LINES: usize = 8;

/// `x__prep` and `x__place` hold the variable `x` at some stage.
fn name(label: &Label) -> String {
    format!(
        "{}.{}",
        ["left", "right"][label.side],
        label.name.replace("__prep", "").replace("__place", "")
    )
}

impl Attempt<'_, '_> {
    /// The equations among variables that change, at the points that plays come back to.
    pub fn explain(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        // The latest come first, since the earliest may only test the input.
        let (shared, lone): (Vec<_>, Vec<_>) = (0..self.points.len()).rev().partition(|id| {
            self.points[*id].is_shared()
                && !matches!(self.points[*id].stage, Stage::Answering { .. })
        });
        for id in shared.into_iter().chain(lone) {
            let (names, changing) = (self.names(id), self.changing(id));
            let point = &self.points[id];
            let terms = &self.world.terms;
            let Some(invariant) = &point.invariant else {
                continue;
            };
            let mut equations = invariant.equations.clone();
            // What relates two states may instead be a comparison of the sides' results that always holds.
            if equations.is_empty() && matches!(point.stage, Stage::Calling { .. }) {
                let is_equation = |fact: &&Term| matches!(terms.node(**fact), Node::Equals(..));
                let found = invariant.facts.iter().filter(is_equation);
                equations.extend(found.map(|fact| (TRUE, *fact)));
            }
            for (case, equation) in &equations {
                let plan = Plan::new(terms, [*case, *equation]);
                let is_proved = point.doubted.is_empty() || *case == TRUE;
                if !is_proved
                    || point.samples.len() < 3
                    || !plan
                        .unknowns(terms)
                        .any(|unknown| changing.contains(&unknown))
                    || plan.unknowns(terms).count() < 2
                    || !plan
                        .unknowns(terms)
                        .all(|unknown| names.contains_key(&unknown))
                {
                    continue;
                }
                let (definitions, texts) = terms.show(&[*case, *equation], &names);
                let line = if *case == TRUE {
                    texts[1].clone()
                } else {
                    format!("if {} then {}", texts[0], texts[1])
                };
                if definitions.is_empty() && !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        let (in_cases, general): (Vec<_>, Vec<_>) =
            lines.into_iter().partition(|line| line.starts_with("if "));
        general
            .into_iter()
            .chain(in_cases)
            .take(MAX_LINES)
            .collect()
    }

    /// The variables that get a new value on the way round, or on the way in if there is no short way round.
    fn changing(&self, id: PointId) -> Vec<Term> {
        let arriving = || {
            self.clauses.iter().filter_map(|clause| {
                Some((clause, clause.target().filter(|target| target.point == id)?))
            })
        };
        let goes_round = |clause: &Clause| clause.route.premises[0].point == id;
        let has_round = arriving().any(|(clause, _)| goes_round(clause));
        let arguments = arriving()
            .filter(|(clause, _)| goes_round(clause) == has_round)
            .flat_map(|(_, target)| {
                target
                    .names
                    .leaves
                    .iter()
                    .zip(&self.points[id].names.leaves)
            });
        let is_new = |argument: &Term, variable| {
            if has_round {
                argument != variable
            } else {
                !matches!(self.world.terms.node(*argument), Node::Variable(_))
            }
        };
        arguments
            .filter(|(argument, variable)| is_new(argument, *variable))
            .map(|(_, variable)| *variable)
            .collect()
    }

    /// A name that is taken is left out, and so is each equation that would need it.
    fn names(&mut self, id: PointId) -> FxHashMap<Term, String> {
        let point = &self.points[id];
        let entry = point
            .scope
            .entry()
            .filter(|_| point.inherited() > 0)
            .map_or(&[][..], |entry| &self.points[entry].labels);
        let old = entry.iter().map(|label| {
            if label.is_in_cell {
                format!("old({})", name(label))
            } else {
                name(label)
            }
        });
        let mut names = FxHashMap::<Term, String>::default();
        for (variable, name) in point
            .names
            .leaves
            .iter()
            .zip(old.chain(point.labels.iter().map(name)))
        {
            if names.values().all(|known| *known != name) {
                names.insert(self.world.terms.as_number(*variable), name.clone());
                names.insert(*variable, name);
            }
        }
        names
    }
}
