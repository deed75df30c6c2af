//! What a formula says about the ranges of its variables.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Linear, Node, Range, Term, Terms};

/// How many alternatives within alternatives are looked into.
const MAX_DEPTH: usize = 12;
const MAX_PARTS: usize = 3;
const MAX_VISITS: usize = 200_000;

/// The variables whose range is narrower than their own.
pub(crate) type Bounds = BTreeMap<Term, Range>;

impl Terms {
    /// Ranges that hold wherever the formula does, or nothing if it is seen never to hold.
    pub fn bounds(&self, formula: Term) -> Option<Bounds> {
        self.bounds_of((formula, true), MAX_DEPTH, &mut 0)
    }

    fn bounds_of(&self, claim: (Term, bool), depth: usize, visits: &mut usize) -> Option<Bounds> {
        let mut bounds = Bounds::new();
        let mut seen = FxHashSet::default();
        let (mut pending, mut sums) = (vec![claim], Vec::new());
        while *visits < MAX_VISITS
            && let Some((formula, holds)) = pending.pop()
        {
            *visits += 1;
            if seen.contains(&(formula, !holds)) {
                return None;
            } else if !seen.insert((formula, holds)) {
                continue;
            }
            let mut found = Vec::new();
            match (self.node(formula), holds) {
                (Node::Constant(_, value), _) if value.is_one() != holds => return None,
                (Node::Not(inner), _) => pending.push((*inner, !holds)),
                (Node::And(a, b), true) => pending.extend([(*b, true), (*a, true)]),
                (Node::And(a, b), false) if self.is_among(*a, &seen, visits) => {
                    pending.push((*b, false))
                }
                (Node::And(a, b), false) if self.is_among(*b, &seen, visits) => {
                    pending.push((*a, false))
                }
                (Node::And(a, b), false) if depth > 0 => {
                    found.extend(self.either([*a, *b], depth - 1, visits)?)
                }
                (Node::Variable(_), _) => found.push((formula, Range::point(holds.into()))),
                _ => found.extend(self.confinement((formula, holds))),
            }
            for (term, range) in found {
                match self.node(term) {
                    Node::Sum(_) if depth == MAX_DEPTH => sums.push((term, range)),
                    Node::Variable(_) => {
                        let known = bounds
                            .entry(term)
                            .or_insert_with(|| self.range(term).clone());
                        *known = known.meet(&range);
                        if known.is_empty() {
                            return None;
                        }
                    }
                    _ => {}
                }
            }
        }
        for (sum, range) in sums.iter().chain(sums.iter().rev()) {
            self.propagate(*sum, range, &mut bounds)?;
        }
        bounds.retain(|variable, range| range != self.range(*variable));
        Some(bounds)
    }

    /// Whether each conjunct of the formula is one of the claims. A loop that tests each item in turn leaves
    /// `p && (!p || q) && (!p || !q || r)`, which bounds the later items only by way of the earlier tests.
    fn is_among(
        &self,
        formula: Term,
        claims: &FxHashSet<(Term, bool)>,
        visits: &mut usize,
    ) -> bool {
        let mut pending = vec![formula];
        while let Some(conjunct) = pending.pop() {
            *visits += 1;
            match *self.node(conjunct) {
                _ if claims.contains(&(conjunct, true)) => {}
                Node::Not(inner) if claims.contains(&(inner, false)) => {}
                Node::And(a, b) if *visits < MAX_VISITS => pending.extend([a, b]),
                _ => return false,
            }
        }
        true
    }

    /// Narrows each variable of a short sum to what the other parts leave it. Nothing if that is no value.
    fn propagate(&self, sum: Term, range: &Range, bounds: &mut Bounds) -> Option<()> {
        let Linear { parts, constant } = self.linear(sum);
        if parts.len() > MAX_PARTS {
            return Some(());
        }
        for (variable, sign) in parts.iter() {
            if !matches!(self.node(*variable), Node::Variable(_)) || !(sign * sign).is_one() {
                continue;
            }
            let known = |part: &Term| bounds.get(part).unwrap_or(self.range(*part));
            let others = parts.iter().filter(|(part, _)| part != variable);
            let left = others.fold(
                range.map(|end| end - &constant),
                |left, (part, multiple)| left.plus(&known(part).scaled(&-multiple)),
            );
            let narrowed = left.scaled(sign).meet(known(variable));
            if narrowed.is_empty() {
                return None;
            }
            bounds.insert(*variable, narrowed);
        }
        Some(())
    }

    /// The bounds where at least one of two formulas is false.
    fn either(&self, [a, b]: [Term; 2], depth: usize, visits: &mut usize) -> Option<Bounds> {
        // The younger formula is often the smaller, and if it bounds nothing the other does not matter.
        let Some(first) = self.bounds_of((b, false), depth, visits) else {
            return self.bounds_of((a, false), depth, visits);
        };
        if first.is_empty() {
            return Some(first);
        }
        let Some(second) = self.bounds_of((a, false), depth, visits) else {
            return Some(first);
        };
        let mut shared = Bounds::new();
        for (variable, range) in first {
            shared.extend(
                second
                    .get(&variable)
                    .map(|other| (variable, range.hull(other))),
            );
        }
        Some(shared)
    }
}
