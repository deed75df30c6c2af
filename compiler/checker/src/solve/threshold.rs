//! One bit for each integer that is only moved and compared: whether it reaches a threshold.
//!
//! This is the zero-one principle of sorting networks, for any formula. Each comparison becomes an
//! unknown boolean that may not contradict the bits. The threshold can lie anywhere, so it is put
//! between the two sides of the youngest comparison that finds them unequal. The result holds wherever
//! the formula does: if it is impossible then so is the formula, and a model of it shows nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::compared;
use crate::term::{FALSE, Node, Postorder, Sort, TRUE, Term, Terms};

pub(super) fn weaken(
    terms: &mut Terms,
    postorder: &Postorder,
    ordered: &FxHashSet<Term>,
    formula: Term,
) -> Term {
    let mut constants = FxHashMap::default();
    let mut rebuilt: Vec<Term> = Vec::new();
    let (mut consistent, mut is_separated) = (TRUE, TRUE);
    for &term in &postorder.nodes {
        let node = terms.node(term).clone();
        let of = |part: &Term| rebuilt[postorder.position(*part)];
        let mut bit = |terms: &mut Terms, part: Term| match terms.value(part) {
            Some(_) => *constants
                .entry(part)
                .or_insert_with(|| terms.unknown(Sort::Bool)),
            None => of(&part),
        };
        let new = match (
            &node,
            compared(terms, &node).filter(|(a, _)| ordered.contains(a)),
        ) {
            (Node::Variable(_), _) if ordered.contains(&term) => terms.unknown(Sort::Bool),
            (Node::Ite(condition, a, b), _) if ordered.contains(&term) => {
                let [a, b] = [*a, *b].map(|arm| bit(terms, arm));
                terms.ite(of(condition), a, b)
            }
            (Node::AtMost(_, bound) | Node::Equals(_, bound), Some((a, b))) => {
                let is_strict = b.is_some() && !bound.is_zero();
                let b = b.unwrap_or_else(|| terms.int(bound.clone()));
                let [a, b] = [a, b].map(|side| bit(terms, side));
                let (holds, above, below) = (
                    terms.unknown(Sort::Bool),
                    terms.unless(a, b),
                    terms.unless(b, a),
                );
                let separates = terms.or(above, below);
                let denials = if matches!(node, Node::Equals(..)) {
                    [separates, FALSE]
                } else {
                    [above, below]
                };
                let contradicts = terms.ite(holds, denials[0], denials[1]);
                consistent = terms.unless(consistent, contradicts);
                let is_unequal = if is_strict { holds } else { terms.not(holds) };
                is_separated = terms.ite(is_unequal, separates, is_separated);
                holds
            }
            // The difference within a comparison, which nothing else reads.
            (Node::Sum(sum), _) if sum.parts.iter().any(|(part, _)| ordered.contains(part)) => term,
            _ => terms.rebuild(term, of),
        };
        rebuilt.push(new);
    }
    terms.all([
        rebuilt[postorder.position(formula)],
        consistent,
        is_separated,
    ])
}
