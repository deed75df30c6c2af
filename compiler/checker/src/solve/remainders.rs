//! Linear laws of remainders by an unknown, such as `(a - b) % b = a % b`, which a SAT solver takes long to find.

use crate::term::{Node, Plan, TRUE, Term, Terms, ZERO};

/// The laws grow with the square of their number.
const MOST_REMAINDERS: usize = 24;

/// What holds of the remainders in a formula. It is `true` if there are none, or too many.
pub(super) fn laws(terms: &mut Terms, plan: &Plan) -> Term {
    let mut remainders = Vec::new();
    for &term in &plan.order {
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

fn magnitude(terms: &mut Terms, term: Term) -> Term {
    let (is_negative, negated) = (terms.is_negative(term), terms.subtract(ZERO, term));
    terms.ite(is_negative, negated, term)
}
