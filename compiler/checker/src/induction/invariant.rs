//! Guesses an invariant: all the facts of a few kinds that hold in every sample.
//!
//! Nothing here has to be right. Each fact is proved before a verdict rests on it.

use std::collections::BTreeSet;

use bils::Int;
use bils::helper::Width;
use dashu_int::ops::Abs;
use rustc_hash::FxHashSet;

use super::equations::{Equation, Template, copies, solve_one};
use crate::term::{
    Node, ONE, Postorder, Range, Sort, TRUE, Term, Terms, ascending, floor_mod, gcd,
};

/// A number further from zero is taken for a type's limit, which makes no case worth telling apart.
const LARGEST_CASE: i32 = 1 << 14;
const MAX_CASES: usize = 40;
/// A variable with so few values is taken for a tag.
const MAX_TAGS: usize = 3;
const MAX_ORDERED: usize = 24;

/// Which costly kinds of fact are guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    /// Facts that hold where a test does.
    pub cases: bool,
    /// Equations with products, or that hold after wrapping.
    pub algebra: bool,
    /// Lists that agree, or were changed, only up to some place.
    pub prefixes: bool,
    /// Facts about the items that the next turn reads. It does not go with `prefixes`.
    pub items: bool,
    /// With `items`: facts about how far a list is sorted, or its items are in a range.
    pub spans: bool,
}

#[derive(Clone, Default)]
pub(super) struct Invariant {
    pub facts: Vec<Term>,
    /// For each variable, the range that the facts give it.
    pub ranges: Vec<Range>,
    /// Variables that the facts determine. Each term uses only variables that are free, or defined before it.
    pub definitions: Vec<(usize, Term)>,
    /// The equations among the facts, each with the case in which it holds.
    pub equations: Vec<(Term, Term)>,
}

pub(super) struct Guesser<'a> {
    pub terms: &'a mut Terms,
    pub variables: &'a [Term],
    /// So many of the variables hold the values at the start of a call.
    pub inherited: usize,
    pub samples: &'a [Vec<Int>],
    /// Tests from the program, said of the variables.
    pub tests: Vec<Term>,
    /// The numbers at which a bound may lie.
    pub thresholds: &'a BTreeSet<Int>,
    pub widths: &'a [Width],
    pub doubted: &'a FxHashSet<Term>,
    pub effort: Effort,
    /// The variables whose new values are wrapped, each with the number of bits.
    pub wrapping: Vec<(usize, usize)>,
}

/// Some of the samples, and the value of each test in each of them.
struct Evidence<'a> {
    samples: Vec<&'a [Int]>,
    outcomes: Vec<&'a [bool]>,
}

impl Guesser<'_> {
    pub fn guess(mut self) -> Invariant {
        let numbers: Vec<_> = self
            .variables
            .iter()
            .map(|variable| self.terms.as_number(*variable))
            .collect();
        let mut invariant = Invariant {
            ranges: vec![Range::ALL; numbers.len()],
            ..Invariant::default()
        };
        let samples: Vec<_> = self.samples.iter().map(Vec::as_slice).collect();
        let mut free: Vec<_> = (0..numbers.len()).collect();
        let mut equations = copies(&samples, &mut free);
        let mut distinct = free.clone();
        equations.extend(self.equations(&samples, &mut free, self.effort.algebra));
        for equation in equations.iter().rev() {
            let (value, fact) = equation.terms(self.terms, &numbers);
            if !self.doubted.contains(&fact) {
                let is_number = self.terms.sort(self.variables[equation.variable]) == Sort::Int;
                let value = if is_number {
                    value
                } else {
                    self.terms.equal(value, ONE)
                };
                invariant.definitions.push((equation.variable, value));
                invariant.equations.push((TRUE, fact));
                invariant.facts.push(fact);
            }
        }
        for &index in &distinct {
            let range = self.range(&samples, index);
            let facts = self.bounds(numbers[index], &range);
            if facts.iter().all(|fact| !self.doubted.contains(fact)) {
                invariant.ranges[index] = range;
            }
            invariant
                .facts
                .extend(
                    facts
                        .into_iter()
                        .chain(self.congruence(&samples, index, numbers[index])),
                );
        }
        // How these compare with others is seldom needed, and hard to prove or to refute.
        let mut intricate: Vec<_> = (0..numbers.len())
            .filter(|index| self.wraps(*index))
            .collect();
        intricate.extend(
            equations
                .iter()
                .filter(|equation| equation.has_products())
                .map(|equation| equation.variable),
        );
        if !self.effort.cases {
            distinct.retain(|index| !intricate.contains(index));
            let is_intricate = |unknown| {
                intricate
                    .iter()
                    .any(|index| self.variables[*index] == unknown)
            };
            self.tests.retain(|test| {
                !Postorder::new(self.terms, [*test])
                    .unknowns(self.terms)
                    .any(is_intricate)
            });
        }
        let cases = if self.effort.cases {
            self.cases(&samples, &distinct, &numbers)
        } else {
            Vec::new()
        };
        let outcomes = self.outcomes();
        let evidence = Evidence {
            samples,
            outcomes: outcomes.iter().map(Vec::as_slice).collect(),
        };
        invariant
            .facts
            .extend(self.comparisons(&evidence, &distinct, &numbers));
        let general: FxHashSet<_> = invariant.facts.iter().copied().collect();
        let mut seen = Vec::new();
        for (case, holds) in cases
            .into_iter()
            .flat_map(|case| [(case, true), (case, false)])
        {
            let chosen: Vec<_> = (0..outcomes.len())
                .filter(|place| outcomes[*place][case] == holds)
                .collect();
            if seen.len() == MAX_CASES {
                break;
            } else if chosen.is_empty() || chosen.len() == outcomes.len() || seen.contains(&chosen)
            {
                continue;
            }
            seen.push(chosen.clone());
            let evidence = Evidence {
                samples: chosen
                    .iter()
                    .map(|place| evidence.samples[*place])
                    .collect(),
                outcomes: chosen
                    .iter()
                    .map(|place| evidence.outcomes[*place])
                    .collect(),
            };
            let case = if holds {
                self.tests[case]
            } else {
                self.terms.not(self.tests[case])
            };
            let (equations, others) = self.within_case(&evidence, &distinct, &free, &numbers);
            invariant
                .equations
                .extend(equations.iter().map(|fact| (case, *fact)));
            for fact in equations
                .into_iter()
                .chain(others)
                .filter(|fact| !general.contains(fact))
            {
                invariant.facts.push(self.terms.implies(case, fact));
            }
        }
        let mut kept = FxHashSet::from_iter([TRUE]);
        invariant
            .facts
            .retain(|fact| !self.doubted.contains(fact) && kept.insert(*fact));
        invariant
    }

    fn equations(
        &self,
        samples: &[&[Int]],
        free: &mut Vec<usize>,
        has_algebra: bool,
    ) -> Vec<Equation> {
        let is_preferred = |index: usize| {
            index >= self.inherited && self.terms.sort(self.variables[index]) == Sort::Int
        };
        let solve = |free: &mut Vec<usize>, has_products, width| {
            Vec::from_iter(std::iter::from_fn(|| {
                solve_one(
                    samples,
                    free,
                    Template {
                        has_products,
                        width,
                    },
                    is_preferred,
                )
            }))
        };
        if !has_algebra {
            return solve(free, false, None);
        }
        let mut equations = Vec::new();
        for has_products in [false, true] {
            // Small samples never wrap, so they fit exact equations that only a huge input would refute.
            let wrapping: Vec<_> = free.extract_if(.., |index| self.wraps(*index)).collect();
            equations.extend(solve(free, has_products, None));
            free.extend(wrapping);
            for width in self.widths.iter().filter(|width| {
                self.wrapping
                    .iter()
                    .any(|(_, bits)| *bits == width.bits as usize)
            }) {
                equations.extend(solve(free, has_products, Some(*width)));
            }
            equations.extend(solve(free, has_products, None));
        }
        equations
    }

    fn wraps(&self, index: usize) -> bool {
        self.wrapping.iter().any(|(wrapping, _)| *wrapping == index)
    }

    /// The equations and the other facts of some of the samples.
    fn within_case(
        &mut self,
        evidence: &Evidence,
        distinct: &[usize],
        free: &[usize],
        numbers: &[Term],
    ) -> (Vec<Term>, Vec<Term>) {
        let mut left = free.to_vec();
        let mut equations = copies(&evidence.samples, &mut left);
        let varying: Vec<_> = distinct
            .iter()
            .copied()
            .filter(|index| left.contains(index) || !free.contains(index))
            .collect();
        equations.extend(self.equations(&evidence.samples, &mut left, self.effort.algebra));
        let mut others = self.comparisons(evidence, &varying, numbers);
        for index in varying {
            let Range { low, high } = self.range(&evidence.samples, index);
            let is_small = |end: &Int| end.clone().abs() <= LARGEST_CASE.into();
            others.extend(self.bounds(
                numbers[index],
                &Range {
                    low: low.filter(is_small),
                    high: high.filter(is_small),
                },
            ));
        }
        (
            equations
                .iter()
                .map(|equation| equation.terms(self.terms, numbers).1)
                .collect(),
            others,
        )
    }

    /// The thresholds around a variable's values. The numbers that it is compared with are thresholds too.
    fn range(&self, samples: &[&[Int]], index: usize) -> Range {
        let mut thresholds = self.thresholds.clone();
        for test in &self.tests {
            if let Node::AtMost(term, bound) | Node::Equals(term, bound) = self.terms.node(*test)
                && *term == self.variables[index]
                && bound.clone().abs() <= LARGEST_CASE.into()
            {
                thresholds.extend([bound.clone(), bound + 1]);
            }
        }
        let values = || samples.iter().map(|sample| &sample[index]);
        Range {
            low: values()
                .min()
                .and_then(|least| thresholds.range(..=least).next_back().cloned()),
            high: values()
                .max()
                .and_then(|greatest| thresholds.range(greatest..).next().cloned()),
        }
    }

    fn bounds(&mut self, number: Term, range: &Range) -> [Term; 2] {
        let halves = [
            Range {
                high: None,
                ..range.clone()
            },
            Range {
                low: None,
                ..range.clone()
            },
        ];
        halves.map(|half| self.terms.within(number, &half))
    }

    fn congruence(&mut self, samples: &[&[Int]], index: usize, number: Term) -> Option<Term> {
        let first = &samples[0][index];
        let step = samples.iter().fold(Int::ZERO, |step, sample| {
            gcd(&step, &(&sample[index] - first))
        });
        Range::new(2, 16).contains(&step).then(|| {
            let (remainder, expected) = (
                self.terms.modulo(number, &step),
                self.terms.int(floor_mod(first, &step)),
            );
            self.terms.equal(remainder, expected)
        })
    }

    /// How the variables are ordered, and the tests that always go one way.
    fn comparisons(
        &mut self,
        evidence: &Evidence,
        indices: &[usize],
        numbers: &[Term],
    ) -> Vec<Term> {
        let mut facts = Vec::new();
        let indices = indices
            .iter()
            .copied()
            .filter(|index| numbers[*index] == self.variables[*index]);
        let indices: Vec<_> = indices.take(MAX_ORDERED).collect();
        for (a, b) in indices
            .iter()
            .flat_map(|a| indices.iter().map(move |b| (*a, *b)))
            .filter(|(a, b)| a != b)
        {
            let mut excesses = evidence
                .samples
                .iter()
                .map(|sample| &sample[a] - &sample[b]);
            let most = excesses.try_fold(Int::NEG_ONE, |most, excess| {
                (excess <= Int::ONE).then(|| most.max(excess))
            });
            if let Some(most) = most {
                let limit = self.terms.offset(numbers[b], most);
                facts.push(self.terms.at_most(numbers[a], limit));
            }
        }
        for (place, test) in self.tests.iter().enumerate() {
            let first = evidence.outcomes[0][place];
            if evidence
                .outcomes
                .iter()
                .all(|outcomes| outcomes[place] == first)
            {
                facts.push(if first { *test } else { self.terms.not(*test) });
            }
        }
        facts
    }

    /// Adds tests for booleans and tags, and gives the places of all the tests that may make a case.
    fn cases(&mut self, samples: &[&[Int]], distinct: &[usize], numbers: &[Term]) -> Vec<usize> {
        let own = self.tests.len();
        for &index in distinct {
            let values = ascending(samples.iter().map(|sample| sample[index].clone()));
            if values.len() > MAX_TAGS {
                continue;
            }
            for value in values.iter().skip(usize::from(values.len() == 2)) {
                let value = self.terms.int(value.clone());
                self.tests.push(self.terms.equal(numbers[index], value));
            }
        }
        let is_case = |place: &usize| match self.terms.node(self.tests[*place]) {
            Node::AtMost(_, bound) | Node::Equals(_, bound) => {
                bound.clone().abs() <= LARGEST_CASE.into()
            }
            _ => true,
        };
        (own..self.tests.len())
            .chain((0..own).filter(is_case))
            .collect()
    }

    /// For each sample, the outcome of each test.
    fn outcomes(&self) -> Vec<Vec<bool>> {
        let postorder = Postorder::new(self.terms, self.tests.iter().copied());
        let outcomes = self.samples.iter().map(|sample| {
            let value_of = |unknown| {
                self.variables
                    .iter()
                    .position(|variable| *variable == unknown)
                    .map_or(Int::ZERO, |index| sample[index].clone())
            };
            let values = postorder.evaluate(self.terms, value_of);
            self.tests
                .iter()
                .map(|test| {
                    values
                        .as_ref()
                        .is_some_and(|values| values[postorder.position(*test)].is_one())
                })
                .collect()
        });
        outcomes.collect()
    }
}
