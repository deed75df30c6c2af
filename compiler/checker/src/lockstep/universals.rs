//! Facts that hold for every natural number, and the instances of them that a query is given.
//!
//! Such a fact is a formula with a *bound* variable, which nothing else mentions. Any instance is sound, so it does not
//! matter to a proof's truth which are chosen. They are chosen by triggers, as in Detlefs, Nelson and Saxe's Simplify (2005):
//! `v[j + 1] > 0` has the trigger `v[j + 1]`, and a query that reads `v[n]` gets its instance for `j = n - 1`.

use bils::Int;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::term::{Node, Postorder, Range, Sort, TRUE, Term, Terms, ZERO};

/// A query gets no more.
const MOST_INSTANCES: usize = 48;

/// An entry of a table, at an index that rises or falls with a variable: `rest + step * variable`.
#[derive(Clone)]
pub(super) struct Access {
    pub table: Term,
    rest: Term,
    pub step: Int,
}

impl Access {
    /// Nothing unless the step is 1 or -1.
    pub fn new(terms: &mut Terms, entry: Term, variable: Term) -> Option<Access> {
        let Node::Entry(table, index) = *terms.node(entry) else {
            return None;
        };
        let (rest, step) = split(terms, index, variable)?;
        Some(Access { table, rest, step })
    }

    /// The value of the variable for which it is at this index.
    pub fn solve(&self, terms: &mut Terms, index: Term) -> Term {
        let distance = terms.subtract(index, self.rest);
        terms.scale(distance, self.step.clone())
    }
}

/// Writes a term as `rest + step * variable`, if the step is 1 or -1.
pub(super) fn split(terms: &mut Terms, term: Term, variable: Term) -> Option<(Term, Int)> {
    let mut sum = terms.linear(term);
    let position = sum.parts.iter().position(|(part, _)| *part == variable)?;
    let (_, step) = sum.parts.remove(position);
    (step.is_one() || step == Int::NEG_ONE).then(|| (terms.sum(sum), step))
}

/// The table entries in the formulas.
pub(super) fn entries(terms: &Terms, formulas: &[Term]) -> Vec<Term> {
    let mut found = Postorder::new(terms, formulas.iter().copied()).nodes;
    found.retain(|term| matches!(terms.node(*term), Node::Entry(..)));
    found
}

/// Of the entries whose indices differ only by a constant, the lowest.
pub(super) fn lowest_entries(terms: &Terms, formulas: &[Term]) -> Vec<Term> {
    let all = entries(terms, formulas);
    let is_below = |a: Term, b: Term| match (terms.node(a), terms.node(b)) {
        (Node::Entry(table, index), Node::Entry(other, later)) if table == other => {
            let distance = terms.difference(*index, *later);
            distance.parts.is_empty() && distance.constant < Int::ZERO
        }
        _ => false,
    };
    let mut lowest = all.clone();
    lowest.retain(|entry| !all.iter().any(|other| is_below(*other, *entry)));
    lowest
}

pub(super) fn with_value(terms: &mut Terms, term: Term, variable: Term, value: Term) -> Term {
    terms.substitute(&[term], &FxHashMap::from_iter([(variable, value)]))[0]
}

/// The bound variables, each with its triggers.
#[derive(Default)]
pub(super) struct Universals(FxHashMap<Term, Vec<Access>>);

impl Universals {
    /// The fact that the formula holds for every natural value of the variable.
    pub fn for_all(&mut self, terms: &mut Terms, variable: Term, formula: Term) -> Term {
        let triggers = lowest_entries(terms, &[formula]);
        self.for_all_with(terms, variable, formula, &triggers)
    }

    pub fn for_all_with(
        &mut self,
        terms: &mut Terms,
        variable: Term,
        formula: Term,
        triggers: &[Term],
    ) -> Term {
        let triggers = triggers
            .iter()
            .filter_map(|entry| Access::new(terms, *entry, variable))
            .collect();
        let bound = terms.variable(Sort::Int, Range::NATURAL);
        self.0.insert(bound, triggers);
        with_value(terms, formula, variable, bound)
    }

    pub fn is_bound(&self, variable: Term) -> bool {
        self.0.contains_key(&variable)
    }
}

/// Makes the instances for one query, round by round.
pub(super) struct Instantiation {
    /// Each with its bound variable.
    facts: Vec<(Term, Term)>,
    /// The entries that have triggered nothing yet, each with the position of the fact that brought it.
    pending: Vec<(Term, Option<usize>)>,
    seen: FxHashSet<Term>,
    made: FxHashSet<(usize, Term)>,
}

impl Instantiation {
    /// The entries of the earlier seeds come first, in case there is no room for all.
    pub fn new(terms: &Terms, facts: &[(Term, Term)], seeds: &[Term]) -> Instantiation {
        let mut instantiation = Instantiation {
            facts: facts.to_vec(),
            pending: Vec::new(),
            seen: FxHashSet::default(),
            made: FxHashSet::default(),
        };
        for seed in seeds {
            instantiation.note(terms, *seed, None);
        }
        instantiation
    }

    fn note(&mut self, terms: &Terms, formula: Term, source: Option<usize>) {
        for entry in entries(terms, &[formula]) {
            if self.seen.insert(entry) {
                self.pending.push((entry, source));
            }
        }
    }

    /// No fact triggers itself, which would go on without end.
    pub fn round(&mut self, terms: &mut Terms, universals: &Universals) -> Vec<Term> {
        let mut instances = Vec::new();
        for (entry, source) in std::mem::take(&mut self.pending) {
            let Node::Entry(table, index) = *terms.node(entry) else {
                continue;
            };
            for position in (0..self.facts.len()).filter(|it| Some(*it) != source) {
                let (bound, formula) = self.facts[position];
                for trigger in universals.0[&bound].iter().filter(|it| it.table == table) {
                    let value = trigger.solve(terms, index);
                    if self.made.len() == MOST_INSTANCES || !self.made.insert((position, value)) {
                        continue;
                    }
                    let is_natural = terms.at_most(ZERO, value);
                    let holds = with_value(terms, formula, bound, value);
                    let instance = terms.implies(is_natural, holds);
                    if instance != TRUE {
                        self.note(terms, instance, Some(position));
                        instances.push(instance);
                    }
                }
            }
        }
        instances
    }
}
