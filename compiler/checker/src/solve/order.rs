//! Small domains for integers that are only moved and compared.
//!
//! Such a formula cannot tell two assignments apart that order the unknowns and its constants alike.
//! So with N unknowns it is enough to keep each constant, and up to N points in each gap between those.

use std::collections::BTreeSet;

use bils::Int;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::term::{Linear, Model, Node, Postorder, Range, Sort, Term, Terms, bit_length};

const MAX_POINTS: usize = 1024;

pub(super) struct Reduced {
    pub formula: Term,
    /// The values kept, in order. In the formula each is written as its index.
    points: Vec<Int>,
    /// Each unknown that was reduced, and the one that stands for it.
    stand_ins: Vec<(Term, Term)>,
}

impl Reduced {
    pub fn restore(&self, terms: &Terms, mut model: Model) -> Model {
        for (unknown, stand_in) in &self.stand_ins {
            let index = usize::try_from(terms.value_in(&model, *stand_in)).unwrap_or(0);
            model.insert(*unknown, self.points[index].clone());
        }
        model
    }
}

/// The one or two terms that a comparison is between, if it does no arithmetic.
pub(super) fn compared(terms: &Terms, node: &Node) -> Option<(Term, Option<Term>)> {
    let (Node::AtMost(subject, bound) | Node::Equals(subject, bound)) = node else {
        return None;
    };
    let is_order = bound.is_zero() || (*bound == Int::NEG_ONE && matches!(node, Node::AtMost(..)));
    match terms.node(*subject) {
        Node::Sum(Linear { parts, constant }) => match &parts[..] {
            [(a, m), (b, n)]
                if m.is_one() && *n == Int::NEG_ONE && constant.is_zero() && is_order =>
            {
                Some((*a, Some(*b)))
            }
            _ => None,
        },
        _ => Some((*subject, None)),
    }
}

/// The unknowns that are only moved and compared, with each other and with constants, and what they move into.
pub(super) fn ordered_terms(terms: &Terms, postorder: &Postorder) -> FxHashSet<Term> {
    let mut neighbours = FxHashMap::<Term, Vec<Term>>::default();
    let mut link = |a: Term, b: Term| {
        if terms.value(a).is_none() && terms.value(b).is_none() {
            neighbours.entry(a).or_default().push(b);
            neighbours.entry(b).or_default().push(a);
        }
    };
    let mut computed = Vec::new();
    let mut is_read = FxHashSet::default();
    for &term in postorder.nodes.iter().rev() {
        let node = terms.node(term);
        match (node, compared(terms, node)) {
            (_, Some((a, b))) => [a].into_iter().chain(b).for_each(|part| {
                link(a, part);
                is_read.insert(part);
            }),
            (Node::Sum(_), _) if !is_read.contains(&term) => {}
            (Node::Ite(_, a, b), _) => [*a, *b].into_iter().for_each(|arm| {
                link(term, arm);
                is_read.insert(arm);
            }),
            (Node::Variable(_), _) => {}
            _ => {
                computed.push(term);
                node.for_each_part(|part| {
                    computed.push(part);
                    is_read.insert(part);
                });
            }
        }
    }
    while let Some(term) = computed.pop() {
        computed.extend(neighbours.remove(&term).into_iter().flatten());
    }
    let mut pending: Vec<_> = postorder.unknowns(terms).collect();
    let mut ordered = FxHashSet::default();
    while let Some(term) = pending.pop() {
        if let Some(next) = neighbours.remove(&term) {
            ordered.insert(term);
            pending.extend(next);
        }
    }
    ordered
}

pub(super) fn reduce(
    terms: &mut Terms,
    postorder: &Postorder,
    ordered: &FxHashSet<Term>,
    formula: Term,
) -> Option<Reduced> {
    let unknowns: Vec<_> = postorder
        .unknowns(terms)
        .filter(|unknown| ordered.contains(unknown))
        .collect();
    let points = points(terms, postorder, ordered, &unknowns)?;
    let own_bits = |unknown: &Term| terms.range(*unknown).bits().unwrap_or(usize::MAX);
    if unknowns.iter().map(own_bits).max()? <= bit_length(&points.len().into()) + 1 {
        return None;
    }
    // The index of the last point that is at most the value.
    let index = |value: &Int| Int::from(points.partition_point(|point| point <= value)) - 1;
    let mut stand_ins = Vec::new();
    let mut rebuilt: Vec<Term> = Vec::new();
    for &term in &postorder.nodes {
        let node = terms.node(term).clone();
        let of = |part: &Term| rebuilt[postorder.position(*part)];
        let new = match (
            &node,
            compared(terms, &node).filter(|(a, _)| ordered.contains(a)),
        ) {
            (Node::Variable(_), _) if ordered.contains(&term) => {
                let Range { low, high } = terms.range(term);
                let low = low.as_ref().map_or(Int::ZERO, |low| index(&(low - 1)) + 1);
                let high = high.as_ref().map_or((points.len() - 1).into(), index);
                let stand_in = terms.variable(Sort::Int, Range::new(low, high));
                stand_ins.push((term, stand_in));
                stand_in
            }
            (Node::Ite(condition, a, b), _) if ordered.contains(&term) => {
                let [a, b] = [a, b].map(|arm| {
                    terms
                        .value(*arm)
                        .map(index)
                        .map_or(of(arm), |index| terms.int(index))
                });
                terms.ite(of(condition), a, b)
            }
            (Node::AtMost(_, bound) | Node::Equals(_, bound), Some((a, b))) => {
                let b = b
                    .map(|b| terms.offset(of(&b), bound.clone()))
                    .unwrap_or_else(|| terms.int(index(bound)));
                if matches!(node, Node::AtMost(..)) {
                    terms.at_most(of(&a), b)
                } else {
                    terms.equal(of(&a), b)
                }
            }
            _ => terms.rebuild(term, of),
        };
        rebuilt.push(new);
    }
    Some(Reduced {
        formula: rebuilt[postorder.position(formula)],
        points,
        stand_ins,
    })
}

fn points(
    terms: &Terms,
    postorder: &Postorder,
    ordered: &FxHashSet<Term>,
    unknowns: &[Term],
) -> Option<Vec<Int>> {
    // A cut at `c` parts the values up to `c` from those above.
    let mut cuts = BTreeSet::new();
    for &term in &postorder.nodes {
        let node = terms.node(term);
        let is_tested = matches!(compared(terms, node), Some((a, None)) if ordered.contains(&a));
        match node {
            Node::AtMost(_, bound) if is_tested => cuts.extend([bound.clone()]),
            Node::Equals(_, value) if is_tested => cuts.extend([value - 1, value.clone()]),
            Node::Ite(_, a, b) if ordered.contains(&term) => {
                cuts.extend(
                    [a, b]
                        .into_iter()
                        .filter_map(|arm| terms.value(*arm))
                        .flat_map(|value| [value - 1, value.clone()]),
                );
            }
            Node::Variable(_) if ordered.contains(&term) => {
                let Range { low, high } = terms.range(term);
                cuts.extend(low.iter().map(|low| low - 1).chain(high.clone()));
            }
            _ => {}
        }
    }
    let lows = [None]
        .into_iter()
        .chain(cuts.iter().map(|cut| Some(cut + 1)));
    let highs = cuts.iter().cloned().map(Some).chain([None]);
    let mut points = Vec::new();
    for gap in lows.zip(highs).map(|(low, high)| Range { low, high }) {
        let dwellers = unknowns
            .iter()
            .filter(|unknown| !terms.range(**unknown).meet(&gap).is_empty())
            .count();
        let count = if gap.only_value().is_some() {
            1
        } else {
            dwellers
        };
        // The points nearest to zero make the best witnesses.
        let last = gap.nearest(gap.nearest(Int::ZERO) + count - 1);
        points.extend(
            (0..count)
                .rev()
                .map(|back| &last - back)
                .filter(|point| gap.contains(point)),
        );
        if points.len() > MAX_POINTS {
            return None;
        }
    }
    Some(points)
}
