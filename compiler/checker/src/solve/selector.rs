//! Takes a long `match` arm by arm.
//!
//! A *selector* is a term that is compared with many constants. For `x = 1 ? a : x = 2 ? b : …` against the same arms
//! in another order, the range of `x` is halved until it settles every such comparison. Each half keeps only its own
//! arms, and in the end both sides are one arm, which is mostly the same term.

use bils::Int;
use rustc_hash::FxHashMap;

use super::{Answer, solve};
use crate::clock::Clock;
use crate::term::{FALSE, Node, Postorder, Range, TRUE, Term, Terms, ascending};

/// The other engines are quick enough with fewer.
const MANY_COMPARISONS: usize = 24;

/// Nothing unless the formula has a selector that accounts for most of it.
pub(super) fn solve_by_arms(
    terms: &mut Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &mut Clock,
) -> Option<Answer> {
    let selector = selector(terms, postorder)?;
    let range = terms.range(selector).clone();
    // An index into a table is compared as often, but leaves most of a formula as it is.
    for half in halves(terms, postorder, selector, &range)? {
        let rest = settled(terms, postorder, formula, selector, &half);
        if 3 * Postorder::new(terms, [rest]).nodes.len() > 2 * postorder.nodes.len() {
            return None;
        }
    }
    Some(solve_within(terms, formula, selector, &range, clock))
}

fn selector(terms: &Terms, postorder: &Postorder) -> Option<Term> {
    let mut counts = FxHashMap::<Term, usize>::default();
    for term in &postorder.nodes {
        if let Node::AtMost(subject, _) | Node::Equals(subject, _) = terms.node(*term) {
            *counts.entry(*subject).or_default() += 1;
        }
    }
    let (selector, count) = counts
        .into_iter()
        .max_by_key(|&(term, count)| (count, term))?;
    (count >= MANY_COMPARISONS).then_some(selector)
}

/// Whether the formula can hold with the selector in the range.
fn solve_within(
    terms: &mut Terms,
    formula: Term,
    selector: Term,
    range: &Range,
    clock: &mut Clock,
) -> Answer {
    terms.settle(clock);
    if clock.expired() {
        return Answer::Unknown;
    }
    let postorder = Postorder::new(terms, [formula]);
    let Some(halves) = halves(terms, &postorder, selector, range) else {
        let inside = terms.within(selector, range);
        let arm = terms.and(formula, inside);
        return solve(terms, arm, clock);
    };
    for half in halves {
        let rest = settled(terms, &postorder, formula, selector, &half);
        match solve_within(terms, rest, selector, &half, clock) {
            Answer::Impossible => {}
            answer => return answer,
        }
    }
    Answer::Impossible
}

/// The range in two parts with about as many comparisons each. Nothing if it settles them all.
fn halves(
    terms: &Terms,
    postorder: &Postorder,
    selector: Term,
    range: &Range,
) -> Option<[Range; 2]> {
    // A cut at `c` parts the values up to `c` from those above.
    let mut cuts: Vec<Int> = Vec::new();
    for term in &postorder.nodes {
        match terms.node(*term) {
            Node::AtMost(subject, bound) if *subject == selector => cuts.push(bound.clone()),
            Node::Equals(subject, value) if *subject == selector => {
                cuts.extend([value - 1, value.clone()])
            }
            _ => {}
        }
    }
    cuts.retain(|cut| range.contains(cut) && range.contains(&(cut + 1)));
    let cuts = ascending(cuts);
    let middle = cuts.iter().nth(cuts.len() / 2)?;
    Some([
        Range {
            low: range.low.clone(),
            high: Some(middle.clone()),
        },
        Range {
            low: Some(middle + 1),
            high: range.high.clone(),
        },
    ])
}

/// The formula without the comparisons that the selector's range settles.
fn settled(
    terms: &mut Terms,
    postorder: &Postorder,
    formula: Term,
    selector: Term,
    range: &Range,
) -> Term {
    let mut outcomes = FxHashMap::default();
    for &term in &postorder.nodes {
        let outcome = match terms.node(term) {
            Node::AtMost(subject, _) | Node::Equals(subject, _) if *subject != selector => continue,
            Node::AtMost(_, bound) if range.is_at_most(bound) => TRUE,
            Node::AtMost(_, bound) if range.is_at_least(&(bound + 1)) => FALSE,
            Node::Equals(_, value) if range.only_value() == Some(value) => TRUE,
            Node::Equals(_, value) if !range.contains(value) => FALSE,
            _ => continue,
        };
        outcomes.insert(term, outcome);
    }
    terms.substitute(&[formula], &outcomes)[0]
}
