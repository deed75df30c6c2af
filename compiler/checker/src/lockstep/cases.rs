//! Proves a goal about each item one case at a time, where it speaks of lists that were merged from several paths.
//!
//! After a turn that may push, pop or only read, item `j` is `if pushes then (if j = n then x else v[j]) else v[j]`. One query
//! about that would get the instances that each arm calls for, and try them all together. Each case alone is small, and a goal
//! that is false mostly fails in the first.

use super::entail::{Logic, Position};
use super::relations::Indices;
use super::universals::{split, with_value};
use crate::term::{FALSE, Node, Postorder, TRUE, Term, Terms};

/// After so many splits, what is left of a goal is proved as it is.
const MOST_SPLITS: usize = 128;

struct Case {
    tests: Vec<Term>,
    goal: Term,
}

pub(super) fn proves(logic: &mut Logic, places: &[Position], goal: Term, indices: Indices) -> bool {
    let (mut pending, mut splits) = (
        vec![Case {
            tests: Vec::new(),
            goal,
        }],
        0,
    );
    while let Some(case) = pending.pop() {
        let terms = &mut logic.terms;
        match next_condition(terms, case.goal, indices) {
            Some(condition) if splits < MOST_SPLITS => {
                splits += 1;
                let mut holds = case.with(terms, condition, TRUE);
                if let Some(place) = place_of(terms, condition, indices.outer) {
                    holds.goal = with_value(terms, holds.goal, indices.outer, place);
                }
                pending.extend([case.with(terms, condition, FALSE), holds]);
            }
            _ if logic.proves_on(places, &case.tests, case.goal) => {}
            _ => return false,
        }
    }
    true
}

impl Case {
    fn with(&self, terms: &mut Terms, condition: Term, value: Term) -> Case {
        let test = terms.equal(condition, value);
        Case {
            tests: [&self.tests[..], &[test]].concat(),
            goal: with_value(terms, self.goal, condition, value),
        }
    }
}

/// The oldest that has no index, which a program has tested first. Or else one that puts the index at a place.
fn next_condition(terms: &mut Terms, goal: Term, indices: Indices) -> Option<Term> {
    let postorder = Postorder::new(terms, [goal]);
    let (mut has_index, mut conditions) = (Vec::new(), Vec::new());
    for term in &postorder.nodes {
        let (node, mut own) = (
            terms.node(*term),
            [indices.outer, indices.inner].contains(term),
        );
        node.for_each_part(|part| own |= has_index[postorder.position(part)]);
        has_index.push(own);
        if let Node::Ite(condition, ..) = *node {
            conditions.push((
                has_index[postorder.position(condition)],
                terms.literal(condition).0,
            ));
        }
    }
    conditions.sort_unstable();
    let mut conditions = conditions.into_iter();
    let found = conditions
        .find(|(has_index, it)| !has_index || place_of(terms, *it, indices.outer).is_some());
    Some(found?.1)
}

/// A term that the index equals where the condition holds.
fn place_of(terms: &mut Terms, condition: Term, index: Term) -> Option<Term> {
    let Node::Equals(sum, value) = terms.node(condition).clone() else {
        return None;
    };
    let ((rest, step), value) = (split(terms, sum, index)?, terms.int(value));
    let distance = terms.subtract(value, rest);
    Some(terms.scale(distance, step))
}
