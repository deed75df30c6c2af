//! Takes a divisor or a factor case by case, if the formula leaves it few values, such as the powers of two.
//!
//! In each case the operation has a constant operand, which the other engines find easy.

use bils::Int;
use rustc_hash::FxHashMap;

use super::{Answer, solve};
use crate::clock::Clock;
use crate::term::{Node, Postorder, Sort, TRUE, Term, Terms};

/// As many as a `u128` has powers of two, and a few more.
const MAX_CASES: usize = 130;
const MAX_VARIABLES: usize = 4;

pub(super) fn solve_by_cases(
    terms: &mut Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &mut Clock,
) -> Answer {
    let conjuncts = terms.conjuncts(formula);
    for variable in operand_variables(terms, postorder) {
        let is_own = |conjunct: &Term| {
            Postorder::new(terms, [*conjunct])
                .unknowns(terms)
                .all(|it| it == variable)
        };
        let own: Vec<_> = conjuncts.iter().copied().filter(is_own).collect();
        let condition = terms.all(own);
        if let Some(values) = few_values(terms, variable, condition, clock) {
            return each_case(terms, formula, variable, values, clock);
        }
    }
    Answer::Unknown
}

/// The integers on which a divisor or a factor depends.
fn operand_variables(terms: &Terms, postorder: &Postorder) -> Vec<Term> {
    let mut operands = Vec::new();
    for term in &postorder.nodes {
        match terms.node(*term) {
            Node::Quotient(_, divisor) | Node::Remainder(_, divisor) => operands.push(*divisor),
            Node::Product(factors) => operands.extend(factors),
            _ => {}
        }
    }
    let postorder = Postorder::new(terms, operands);
    let integers = postorder
        .unknowns(terms)
        .filter(|it| terms.sort(*it) == Sort::Int);
    integers.take(MAX_VARIABLES).collect()
}

/// All the values that meet a condition on this variable alone, unless they are many.
fn few_values(
    terms: &mut Terms,
    variable: Term,
    mut condition: Term,
    clock: &mut Clock,
) -> Option<Vec<Int>> {
    if condition == TRUE
        && terms
            .range(variable)
            .count()
            .is_none_or(|count| count > MAX_CASES.into())
    {
        return None;
    }
    let mut values = Vec::new();
    // The condition may hold a product of its own, so these queries must not come back here.
    while values.len() <= MAX_CASES {
        let value = match super::solve_plain(terms, condition, false, clock) {
            Answer::Impossible => return Some(values),
            Answer::Unknown => return None,
            Answer::Possible(model) => terms.value_in(&model, variable),
        };
        let constant = terms.int(value.clone());
        let is_found = terms.equal(variable, constant);
        condition = terms.unless(condition, is_found);
        values.push(value);
    }
    None
}

fn each_case(
    terms: &mut Terms,
    formula: Term,
    variable: Term,
    values: Vec<Int>,
    clock: &mut Clock,
) -> Answer {
    for value in values {
        let replacement = FxHashMap::from_iter([(variable, terms.int(value.clone()))]);
        let case = terms.substitute(&[formula], &replacement)[0];
        match solve(terms, case, clock) {
            Answer::Impossible => {}
            Answer::Unknown => return Answer::Unknown,
            Answer::Possible(mut model) => {
                model.insert(variable, value);
                return Answer::Possible(model);
            }
        }
    }
    Answer::Impossible
}
