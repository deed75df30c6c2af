//! Passes over terms: evaluation and substitution. None recurses, since terms can be very deep.

use bils::Int;
use dashu_int::ops::Abs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, ONE, Term, Terms, ZERO, bit_length, floor_div, floor_mod};

/// A product that needs more bits is not evaluated.
const MAX_BITS: usize = 1 << 14;

/// Values of unknowns. One that is left out takes the value in its range that is nearest to 0.
pub(crate) type Model = FxHashMap<Term, Int>;

/// The values in tables, by table and index.
pub(crate) type Entries = FxHashMap<(Term, Int), Int>;

/// All the nodes under some roots, parts first.
pub(crate) struct Postorder {
    pub nodes: Vec<Term>,
    position: FxHashMap<Term, usize>,
}

impl Postorder {
    pub fn new(terms: &Terms, roots: impl IntoIterator<Item = Term>) -> Postorder {
        let mut position = FxHashMap::with_capacity_and_hasher(64, Default::default());
        let mut is_new = |term| position.insert(term, 0).is_none();
        let mut order: Vec<_> = roots.into_iter().filter(|root| is_new(*root)).collect();
        let mut next = 0;
        while let Some(&term) = order.get(next) {
            terms
                .node(term)
                .for_each_part(|part| order.extend(is_new(part).then_some(part)));
            next += 1;
        }
        order.sort_unstable();
        terms.note_visits(order.len() + 4);
        order
            .iter()
            .enumerate()
            .for_each(|(index, term)| _ = position.insert(*term, index));
        Postorder {
            nodes: order,
            position,
        }
    }

    pub fn position(&self, term: Term) -> usize {
        self.position[&term]
    }

    pub fn unknowns<'a>(&'a self, terms: &'a Terms) -> impl Iterator<Item = Term> + 'a {
        self.nodes
            .iter()
            .copied()
            .filter(|term| terms.node(*term).is_unknown())
    }

    /// The value of each node. `unknown` is asked once for each variable and each different table entry.
    pub fn evaluate(&self, terms: &Terms, unknown: impl FnMut(Term) -> Int) -> Option<Vec<Int>> {
        self.evaluate_with(terms, &mut Entries::default(), unknown)
    }

    /// The same, with the table entries that earlier evaluations have read.
    pub fn evaluate_with(
        &self,
        terms: &Terms,
        entries: &mut Entries,
        mut unknown: impl FnMut(Term) -> Int,
    ) -> Option<Vec<Int>> {
        terms.note_visits(self.nodes.len());
        let mut values: Vec<Int> = Vec::with_capacity(self.nodes.len());
        for &term in &self.nodes {
            let of = |part: &Term| &values[self.position(*part)];
            let magnitude = |part| of(part).clone().abs();
            let value = match terms.node(term) {
                Node::Constant(_, value) => value.clone(),
                Node::Variable(_) => unknown(term),
                Node::Entry(table, index) => entries
                    .entry((*table, of(index).clone()))
                    .or_insert_with(|| unknown(term))
                    .clone(),
                Node::Not(a) => of(a).is_zero().into(),
                Node::And(a, b) => (of(a).is_one() && of(b).is_one()).into(),
                Node::AtMost(a, bound) => (of(a) <= bound).into(),
                Node::Equals(a, value) => (of(a) == value).into(),
                Node::Sum(sum) => sum
                    .parts
                    .iter()
                    .fold(sum.constant.clone(), |total, (part, multiple)| {
                        total + of(part) * multiple
                    }),
                Node::Product(factors) => Some(factors.iter().map(of).product())
                    .filter(|product| bit_length(product) <= MAX_BITS)?,
                Node::Ite(condition, a, b) => {
                    of(if of(condition).is_zero() { b } else { a }).clone()
                }
                Node::Div(a, divisor) => floor_div(of(a), divisor),
                Node::Mod(a, modulus) => floor_mod(of(a), modulus),
                Node::Quotient(_, b) if of(b).is_zero() => Int::ZERO,
                Node::Quotient(a, b) => magnitude(a) / magnitude(b),
                Node::Remainder(a, b) if of(b).is_zero() => magnitude(a),
                Node::Remainder(a, b) => magnitude(a) % magnitude(b),
                Node::Bits(op, a, b, bits) => op.apply(of(a), of(b), *bits),
                Node::Float(op, format, operands) => op.apply(
                    *format,
                    [0, 1, 2].map(|index| of(&operands[index.min(operands.len() - 1)])),
                ),
            };
            values.push(value);
        }
        Some(values)
    }
}

impl Terms {
    /// The formulas whose conjunction this is, each once.
    pub fn conjuncts(&self, formula: Term) -> Vec<Term> {
        let (mut pending, mut seen, mut found) = (vec![formula], FxHashSet::default(), Vec::new());
        while let Some(part) = pending.pop() {
            match *self.node(part) {
                _ if !seen.insert(part) => {}
                Node::And(a, b) => pending.extend([a, b]),
                _ => found.push(part),
            }
        }
        self.note_visits(seen.len());
        found
    }

    pub fn value_in(&self, model: &Model, unknown: Term) -> Int {
        model
            .get(&unknown)
            .cloned()
            .unwrap_or_else(|| self.range(unknown).nearest(Int::ZERO))
    }

    pub fn evaluate(&self, roots: &[Term], model: &Model) -> Option<Vec<Int>> {
        let postorder = Postorder::new(self, roots.iter().copied());
        // An entry that the model lacks may lie where one of the model's own does.
        let known = Postorder::new(
            self,
            model
                .keys()
                .copied()
                .filter(|unknown| matches!(self.node(*unknown), Node::Entry(..))),
        );
        let (mut entries, value) = (Entries::default(), |unknown| self.value_in(model, unknown));
        known.evaluate_with(self, &mut entries, value)?;
        let values = postorder.evaluate_with(self, &mut entries, value)?;
        Some(
            roots
                .iter()
                .map(|root| values[postorder.position(*root)].clone())
                .collect(),
        )
    }

    /// The roots, normalised anew with some of their nodes replaced.
    pub fn substitute(
        &mut self,
        roots: &[Term],
        replacements: &FxHashMap<Term, Term>,
    ) -> Vec<Term> {
        let postorder = Postorder::new(self, roots.iter().copied());
        let mut rebuilt: Vec<Term> = Vec::with_capacity(postorder.nodes.len());
        for &term in &postorder.nodes {
            let of = |part: &Term| rebuilt[postorder.position(*part)];
            let mut changed = false;
            self.node(term)
                .for_each_part(|part| changed |= of(&part) != part);
            rebuilt.push(match replacements.get(&term) {
                Some(replacement) => *replacement,
                None if changed => self.rebuild(term, of),
                None => term,
            });
        }
        roots
            .iter()
            .map(|root| rebuilt[postorder.position(*root)])
            .collect()
    }

    /// A term of another's, with these of its nodes replaced. Nothing if it holds any other unknown, or a sort does not fit.
    pub fn import(
        &mut self,
        from: &Terms,
        root: Term,
        replacements: &FxHashMap<Term, Term>,
    ) -> Option<Term> {
        let postorder = Postorder::new(from, [root]);
        let mut copies: Vec<Option<Term>> = Vec::new();
        for &term in &postorder.nodes {
            let (node, mut is_whole) = (from.node(term), true);
            node.for_each_part(|part| is_whole &= copies[postorder.position(part)].is_some());
            copies.push(match replacements.get(&term) {
                Some(own) => (self.sort(*own) == from.sort(term)).then_some(*own),
                None if node.is_unknown() || !is_whole => None,
                None => Some(self.build(node.clone(), |part| {
                    copies[postorder.position(*part)].unwrap_or(ZERO)
                })),
            });
        }
        copies.pop()?
    }

    pub fn rebuild(&mut self, term: Term, of: impl Fn(&Term) -> Term) -> Term {
        match self.node(term) {
            Node::Constant(..) | Node::Variable(_) => term,
            node => self.build(node.clone(), of),
        }
    }

    fn build(&mut self, node: Node, of: impl Fn(&Term) -> Term) -> Term {
        match node {
            Node::Constant(sort, value) => self.constant(sort, value),
            Node::Variable(_) => unreachable!("a variable has no parts to build it from"),
            Node::Entry(table, index) => self.entry(table, of(&index)),
            Node::Not(a) => self.not(of(&a)),
            Node::And(a, b) => self.and(of(&a), of(&b)),
            Node::AtMost(a, bound) => {
                let bound = self.int(bound);
                self.at_most(of(&a), bound)
            }
            Node::Equals(a, value) => {
                let value = self.int(value);
                self.equal(of(&a), value)
            }
            Node::Sum(sum) => self.combine(
                sum.parts.into_iter().map(|(part, n)| (of(&part), n)),
                sum.constant,
            ),
            Node::Product(factors) => factors
                .iter()
                .fold(ONE, |product, factor| self.multiply(product, of(factor))),
            Node::Ite(condition, a, b) => self.ite(of(&condition), of(&a), of(&b)),
            Node::Div(a, divisor) => self.div(of(&a), &divisor),
            Node::Mod(a, modulus) => self.modulo(of(&a), &modulus),
            Node::Quotient(a, b) => self.divide_magnitudes(of(&a), of(&b)).0,
            Node::Remainder(a, b) => self.divide_magnitudes(of(&a), of(&b)).1,
            Node::Bits(op, a, b, bits) => self.bitwise(op, of(&a), of(&b), bits),
            Node::Float(op, format, operands) => {
                self.float(op, format, &operands.iter().map(of).collect::<Vec<_>>())
            }
        }
    }
}
