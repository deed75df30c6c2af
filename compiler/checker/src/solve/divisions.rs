//! Linear laws of division by an unknown, such as `(a - b) % b = a % b`, which a SAT solver takes long to find.

use crate::term::{Node, Postorder, TRUE, Term, Terms, ZERO};

/// The laws grow with the square of their number.
const MOST_REMAINDERS: usize = 24;
const MOST_QUOTIENTS: usize = 4;

/// What holds of the remainders in a formula. It is `true` if there are none, or too many.
pub(super) fn remainder_laws(terms: &mut Terms, postorder: &Postorder) -> Term {
    let mut remainders = Vec::new();
    for &term in &postorder.nodes {
        if let Node::Remainder(dividend, divisor) = *terms.node(term)
            && terms.value(divisor).is_none()
        {
            remainders.push([term, magnitude(terms, dividend), magnitude(terms, divisor)]);
        }
    }
    if remainders.len() > MOST_REMAINDERS {
        return TRUE;
    }
    let mut laws = Vec::new();
    for (index, &[remainder, dividend, divisor]) in remainders.iter().enumerate() {
        let (is_positive, is_below) = (terms.less(ZERO, divisor), terms.less(remainder, divisor));
        laws.push(terms.implies(is_positive, is_below));
        // For a quotient of 0, and of 1.
        for rest in [dividend, terms.subtract(dividend, divisor)] {
            let (fits, is_rest) = (terms.is_index(rest, divisor), terms.equal(remainder, rest));
            laws.push(terms.implies(fits, is_rest));
        }
        for &[other, other_dividend, other_divisor] in &remainders[..index] {
            let (same_divisor, same) = (
                terms.equal(divisor, other_divisor),
                terms.equal(remainder, other),
            );
            for near in [
                dividend,
                terms.add(dividend, divisor),
                terms.subtract(dividend, divisor),
            ] {
                let is_near = terms.equal(other_dividend, near);
                let applies = terms.and(same_divisor, is_near);
                laws.push(terms.implies(applies, same));
            }
        }
    }
    terms.all(laws)
}

/// What holds of the quotients in a formula: a dividend that is larger by at most the divisor adds 1 just if the remainder overflows.
///
/// So `(a + b - 1) / b` is `a / b`, and 1 more unless `a % b` is 0.
pub(super) fn quotient_laws(terms: &mut Terms, nodes: &[Term]) -> Term {
    let mut quotients = Vec::new();
    for &term in nodes {
        if let Node::Quotient(dividend, divisor) = *terms.node(term) {
            let (_, remainder) = terms.divide_magnitudes(dividend, divisor);
            quotients.push([
                term,
                remainder,
                magnitude(terms, dividend),
                magnitude(terms, divisor),
            ]);
        }
    }
    if quotients.len() > MOST_QUOTIENTS {
        return TRUE;
    }
    let mut laws = Vec::new();
    for &[quotient, remainder, dividend, divisor] in &quotients {
        let mut holds = vec![
            terms.less(remainder, divisor),
            terms.at_most(quotient, dividend),
        ];
        for &[other, _, other_dividend, other_divisor] in
            quotients.iter().filter(|it| it[0] != quotient)
        {
            let excess = terms.subtract(other_dividend, dividend);
            let conditions = [
                terms.equal(divisor, other_divisor),
                terms.at_most(ZERO, excess),
                terms.at_most(excess, divisor),
            ];
            let (applies, total) = (terms.all(conditions), terms.add(remainder, excess));
            let (fits, next) = (terms.less(total, divisor), terms.offset(quotient, 1));
            let expected = terms.ite(fits, quotient, next);
            let is_expected = terms.equal(other, expected);
            holds.push(terms.implies(applies, is_expected));
        }
        let (is_defined, holds) = (terms.less(ZERO, divisor), terms.all(holds));
        laws.push(terms.implies(is_defined, holds));
    }
    terms.all(laws)
}

fn magnitude(terms: &mut Terms, term: Term) -> Term {
    let (is_negative, negated) = (terms.is_negative(term), terms.subtract(ZERO, term));
    terms.ite(is_negative, negated, term)
}
