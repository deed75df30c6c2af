//! Formulas with operations on floats. Those start as unknown functions, and are opened up to their bits in stages.
//!
//! `x + y < z && z <= y + w && w = x` has no model, whatever `+` is. With `u` and `v` for the two sums, that follows
//! from the law that equal operands give equal results, in either order.

mod circuit;

use bils::Int;
use bils::helper::{FloatOp, Format};
use rustc_hash::FxHashMap;

pub(super) use circuit::operate;

use super::{Answer, guess, solve_plain};
use crate::clock::Clock;
use crate::term::{Node, Postorder, Sort, Term, Terms};

/// How many pairs of operations are compared.
const MAX_PAIRS: usize = 300;

/// The size of an operation's circuit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Free,
    Small,
    Large,
    /// It has none, and stays unknown.
    Endless,
}

struct Operation {
    result: Term,
    op: FloatOp,
    format: Format,
    operands: Vec<Term>,
}

impl Operation {
    fn cost(&self) -> Cost {
        match self.op {
            FloatOp::Round(_) | FloatOp::FromInt | FloatOp::ToInt(_) | FloatOp::Convert => {
                Cost::Small
            }
            FloatOp::Add | FloatOp::Mul | FloatOp::Div => Cost::Large,
            _ => Cost::Endless,
        }
    }
}

pub(super) fn solve(
    terms: &mut Terms,
    formula: Term,
    may_sweep: bool,
    clock: &mut Clock,
) -> Answer {
    let postorder = Postorder::new(terms, [formula]);
    let mut operations = Vec::new();
    for &result in &postorder.nodes {
        if let Node::Float(op, format, operands) = terms.node(result).clone() {
            operations.push(Operation {
                result,
                op,
                format,
                operands,
            });
        }
    }
    if operations.is_empty() {
        return solve_plain(terms, formula, may_sweep, clock);
    }
    if let Some(model) = guess(terms, &postorder, formula) {
        return Answer::Possible(model);
    }
    let mut stages = vec![Cost::Free, Cost::Small, Cost::Large];
    stages.retain(|stage| *stage == Cost::Free || operations.iter().any(|it| it.cost() == *stage));
    // A query with little time is one of many, and would spend all of it on building the circuit.
    if !may_sweep {
        stages.retain(|stage| *stage < Cost::Large);
    }
    for (index, &stage) in stages.iter().enumerate() {
        let unknown: Vec<_> = operations.iter().filter(|it| it.cost() > stage).collect();
        let weaker = with_unknown(terms, formula, &unknown);
        let is_last = index + 1 == stages.len();
        let time = if is_last {
            clock.left()
        } else {
            clock.left() / 2
        };
        match clock.within(time, |clock| solve_plain(terms, weaker, may_sweep, clock)) {
            Answer::Impossible => return Answer::Impossible,
            Answer::Possible(model)
                if terms.evaluate(&[formula], &model) == Some(vec![Int::ONE]) =>
            {
                return Answer::Possible(model);
            }
            _ => {}
        }
    }
    Answer::Unknown
}

/// The formula with a variable for each of the operations, and with their laws. It has a model if the formula does.
fn with_unknown(terms: &mut Terms, mut formula: Term, unknown: &[&Operation]) -> Term {
    let mut pairs = 0;
    for (index, operation) in unknown.iter().enumerate() {
        let law = law_of(terms, operation);
        formula = terms.and(formula, law);
        for other in unknown[..index].iter().rev() {
            if (other.op, other.format) == (operation.op, operation.format) && pairs < MAX_PAIRS {
                pairs += 1;
                let law = congruence(terms, operation, other);
                formula = terms.and(formula, law);
            }
        }
    }
    let mut variables = FxHashMap::default();
    for operation in unknown {
        let range = terms.range(operation.result).clone();
        variables.insert(operation.result, terms.variable(Sort::Int, range));
    }
    terms.substitute(&[formula], &variables)[0]
}

/// When the result is NaN, and which sign it has otherwise.
fn law_of(terms: &mut Terms, operation: &Operation) -> Term {
    let Operation {
        result,
        op,
        format,
        ref operands,
    } = *operation;
    let is_nan = terms.is_nan(format, result);
    let signs: Vec<_> = operands
        .iter()
        .map(|operand| terms.is_negative(*operand))
        .collect();
    let is_negative = terms.is_negative(result);
    let has_its_sign = match op {
        FloatOp::Mul | FloatOp::Div => {
            let expected = terms.differ(signs[0], signs[1]);
            terms.equal(is_negative, expected)
        }
        FloatOp::Add => {
            let (like_first, like_second) = (
                terms.equal(is_negative, signs[0]),
                terms.equal(is_negative, signs[1]),
            );
            terms.or(like_first, like_second)
        }
        FloatOp::Rem | FloatOp::Sqrt | FloatOp::Round(_) => terms.equal(is_negative, signs[0]),
        _ => return crate::term::TRUE,
    };
    let mut laws = vec![terms.or(is_nan, has_its_sign)];
    for operand in operands {
        let takes_nan = terms.is_nan(format, *operand);
        laws.push(terms.implies(takes_nan, is_nan));
    }
    if op == FloatOp::Sqrt {
        let minus_zero = terms.int(-1);
        let (too_low, takes_nan) = (
            terms.less(operands[0], minus_zero),
            terms.is_nan(format, operands[0]),
        );
        let has_no_root = terms.or(too_low, takes_nan);
        laws.push(terms.equal(is_nan, has_no_root));
    }
    terms.all(laws)
}

/// Equal operands give equal results. For a product or a quotient that also holds of the magnitudes.
fn congruence(terms: &mut Terms, one: &Operation, other: &Operation) -> Term {
    let mut parts = |operation: &Operation| -> Vec<Term> {
        let mut parts = [&[operation.result], &operation.operands[..]].concat();
        if matches!(operation.op, FloatOp::Mul | FloatOp::Div) {
            for part in &mut parts {
                *part = terms.float(FloatOp::Abs, operation.format, &[*part]);
            }
        }
        parts
    };
    let (first, mut second) = (parts(one), parts(other));
    let mut same_operands = all_equal(terms, &first[1..], &second[1..]);
    if matches!(one.op, FloatOp::Add | FloatOp::Mul | FloatOp::MulAdd) {
        second.swap(1, 2);
        let swapped = all_equal(terms, &first[1..], &second[1..]);
        same_operands = terms.or(same_operands, swapped);
    }
    let same_results = terms.equal(first[0], second[0]);
    terms.implies(same_operands, same_results)
}

fn all_equal(terms: &mut Terms, first: &[Term], second: &[Term]) -> Term {
    let equations: Vec<_> = first
        .iter()
        .zip(second)
        .map(|(a, b)| terms.equal(*a, *b))
        .collect();
    terms.all(equations)
}
