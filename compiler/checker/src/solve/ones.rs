//! Takes the number of ones in an integer for an unknown function, of which a few laws are known.
//!
//! As a term that number is a sum of bits, each with a quotient and a remainder for elimination to work through. Writing the
//! top bit of `x` as `ones(x)` less its other bits makes those cancel: the count for `x / 2` becomes `ones(x) - x % 2`.

use rustc_hash::FxHashMap;

use crate::term::{BitOp, Node, Postorder, Range, Sort, Term, Terms, ZERO, bit_length};

/// Fewer are no burden.
const FEWEST_BITS: usize = 8;

/// An integer, and the unknown for its number of ones.
struct Count {
    whole: Term,
    ones: Term,
}

/// A formula that can hold if this one can.
pub(super) fn abstracted(terms: &mut Terms, formula: Term, postorder: &Postorder) -> Term {
    let (mut counts, mut replacements) = (Vec::new(), FxHashMap::default());
    for &top in &postorder.nodes {
        let Some((whole, bits)) = counted(terms, postorder, top) else {
            continue;
        };
        let ones = terms.variable(Sort::Int, Range::new(0, bits));
        let (half, lowest) = (terms.div(whole, &2.into()), terms.bit_field(whole, 0, 1));
        let others = terms.count_ones(whole, bits - 1);
        replacements.insert(top, terms.subtract(ones, others));
        // A long sum is one part of those around it, so nothing in it would cancel.
        replacements.insert(terms.count_ones(whole, bits), ones);
        replacements.insert(terms.count_ones(half, bits), terms.subtract(ones, lowest));
        counts.push(Count { whole, ones });
    }
    if counts.is_empty() {
        return formula;
    }
    let mut conditions = vec![formula];
    for count in &counts {
        conditions.extend(laws(terms, count, &counts));
    }
    let lawful = terms.all(conditions);
    terms.substitute(&[lawful], &replacements)[0]
}

/// A natural number and its width, if the term is its top bit, and the formula reads the lower bits too.
fn counted(terms: &mut Terms, postorder: &Postorder, top: Term) -> Option<(Term, usize)> {
    let Node::Div(whole, _) = *terms.node(top) else {
        return None;
    };
    let range = terms.range(whole);
    let bits = bit_length(range.high.as_ref()?);
    if !range.is_natural() || bits < FEWEST_BITS || *terms.range(top) != Range::new(0, 1) {
        return None;
    }
    let is_counted = terms.bit_field(whole, bits - 1, 1) == top
        && (1..bits).all(|place| postorder.nodes.contains(&terms.bit_field(whole, place, 1)));
    is_counted.then_some((whole, bits))
}

/// Only 0 has none, equal integers have equally many, `x / 2` lacks the lowest bit, and `x & (x - 1)` the lowest one.
fn laws(terms: &mut Terms, own: &Count, all: &[Count]) -> Vec<Term> {
    let (is_zero, has_none) = (terms.equal(own.whole, ZERO), terms.equal(own.ones, ZERO));
    let mut laws = vec![terms.equal(is_zero, has_none)];
    for other in all.iter().filter(|it| it.whole != own.whole) {
        let (half, lowest) = (
            terms.div(other.whole, &2.into()),
            terms.bit_field(other.whole, 0, 1),
        );
        let mut cases = vec![
            (terms.equal(own.whole, other.whole), other.ones),
            (
                terms.equal(own.whole, half),
                terms.subtract(other.ones, lowest),
            ),
        ];
        if let Node::Bits(BitOp::And, a, b, _) = *terms.node(own.whole)
            && [a, b].contains(&other.whole)
        {
            let mask = if a == other.whole { b } else { a };
            let below = terms.offset(other.whole, -1);
            cases.push((terms.equal(mask, below), terms.offset(other.ones, -1)));
        }
        for (condition, ones) in cases {
            let has_those = terms.equal(own.ones, ones);
            laws.push(terms.implies(condition, has_those));
        }
    }
    laws
}
