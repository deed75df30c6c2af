//! Terms as comparisons of polynomials. What has no such form is not told.

use bils::Int;
use rustc_hash::FxHashMap;

use super::variables::Variables;
use crate::term::{FALSE, Node, ONE, Postorder, Sort, TRUE, Term, Terms, ZERO, gcd};
use crate::{Comparison, Fact, Relation, Variable};

const MOST_MONOMIALS: usize = 8;

type Monomials = Vec<(Int, Vec<Variable>)>;

/// Facts that follow from the formula's holding in that case.
pub(super) fn facts(
    terms: &mut Terms,
    variables: &Variables,
    case: Term,
    formula: Term,
) -> Vec<Fact> {
    if let Some(fact) = implication(terms, variables, case, formula) {
        return vec![fact];
    }
    // One that compares truth values is told for each value of a boolean in it.
    let is_boolean = |unknown: &Term| terms.sort(*unknown) == Sort::Bool;
    let Some(flag) = Postorder::new(terms, [formula])
        .unknowns(terms)
        .find(is_boolean)
    else {
        return Vec::new();
    };
    let mut facts = Vec::new();
    for (value, holds) in [(TRUE, flag), (FALSE, terms.not(flag))] {
        let rest = terms.substitute(&[formula], &FxHashMap::from_iter([(flag, value)]))[0];
        let case = terms.and(case, holds);
        facts.extend(implication(terms, variables, case, rest));
    }
    facts
}

fn implication(terms: &Terms, variables: &Variables, case: Term, formula: Term) -> Option<Fact> {
    let reader = Reader { terms, variables };
    let last = reader.comparison(formula, true)?;
    if let (TRUE, [(a, left), (b, right)], Relation::Equal, false) =
        (case, &last.monomials[..], &last.relation, last.is_negated)
        && let ([left], [right]) = (&left[..], &right[..])
        && *a == -b
        && left.is_boolean == right.is_boolean
    {
        return Some(Fact::Equal([left.clone(), right.clone()]));
    }
    let mut comparisons = Vec::new();
    for condition in terms.conjuncts(case).into_iter().filter(|it| *it != TRUE) {
        comparisons.push(reader.comparison(condition, false)?);
    }
    comparisons.push(last);
    Some(Fact::Implication(comparisons))
}

struct Reader<'a> {
    terms: &'a Terms,
    variables: &'a Variables,
}

impl Reader<'_> {
    /// If it `may_weaken`, an equation with a remainder in it becomes a congruence.
    fn comparison(&self, formula: Term, may_weaken: bool) -> Option<Comparison> {
        let (atom, is_negated) = match self.terms.node(formula) {
            Node::Not(atom) => (*atom, true),
            _ => (formula, false),
        };
        let (subject, bound, relation, is_negated) = match self.terms.node(atom) {
            Node::Variable(_) => (atom, Int::ONE, Relation::Equal, is_negated),
            Node::Equals(subject, value) | Node::AtMost(subject, value)
                if let Node::Mod(dividend, modulus) = self.terms.node(*subject) =>
            {
                let (remainder, is_negated) = match self.terms.node(atom) {
                    Node::Equals(..) => (value.clone(), is_negated),
                    _ if *value == Int::ZERO && is_negated && *modulus == Int::from(2) => {
                        (Int::ONE, false)
                    }
                    _ if *value == Int::ZERO => (Int::ZERO, is_negated),
                    _ if *value == modulus - 2 => (modulus - 1, !is_negated),
                    _ => return None,
                };
                (
                    *dividend,
                    remainder,
                    Relation::Congruent(modulus.clone()),
                    is_negated,
                )
            }
            Node::Equals(subject, value) => (*subject, value.clone(), Relation::Equal, is_negated),
            Node::AtMost(subject, bound) => (*subject, bound.clone(), Relation::AtMost, is_negated),
            _ => return None,
        };
        let mut modulus = None;
        let mut monomials = self.polynomial(subject, &mut modulus)?;
        if bound != Int::ZERO {
            monomials.push((-bound, Vec::new()));
        }
        let relation = match (relation, modulus) {
            (relation, None) => relation,
            (Relation::Congruent(own), Some(inner)) if gcd(&own, &inner) == own => {
                Relation::Congruent(own)
            }
            (Relation::Equal, Some(modulus))
                if may_weaken && !is_negated && modulus != Int::ONE =>
            {
                Relation::Congruent(modulus)
            }
            _ => return None,
        };
        Some(Comparison {
            monomials,
            relation,
            is_negated,
        })
    }

    /// It equals the term, or is congruent to it by the modulus that it leaves.
    fn polynomial(&self, term: Term, modulus: &mut Option<Int>) -> Option<Monomials> {
        let monomials = match self.terms.node(term) {
            Node::Constant(_, value) => vec![(value.clone(), Vec::new())],
            Node::Variable(_) => vec![(Int::ONE, vec![self.variables.of(term)?.clone()])],
            Node::Ite(flag, ONE, ZERO) => vec![(Int::ONE, vec![self.variables.of(*flag)?.clone()])],
            Node::Mod(dividend, own) => {
                *modulus = Some(gcd(own, modulus.as_ref().unwrap_or(own)));
                self.polynomial(*dividend, modulus)?
            }
            Node::Sum(sum) => {
                let mut all = Vec::new();
                for (part, multiple) in &sum.parts {
                    let own = self.polynomial(*part, modulus)?.into_iter();
                    all.extend(own.map(|(coefficient, factors)| (coefficient * multiple, factors)));
                }
                if sum.constant != Int::ZERO {
                    all.push((sum.constant.clone(), Vec::new()));
                }
                all
            }
            Node::Product(factors) => {
                let mut all = vec![(Int::ONE, Vec::new())];
                for factor in factors {
                    let own = self.polynomial(*factor, modulus)?;
                    let mut products = Vec::new();
                    for (a, first) in all.iter().take(MOST_MONOMIALS + 1) {
                        products.extend(
                            own.iter()
                                .map(|(b, second)| (a * b, [&first[..], second].concat())),
                        );
                    }
                    all = products;
                }
                all
            }
            _ => return None,
        };
        (monomials.len() <= MOST_MONOMIALS).then_some(monomials)
    }
}
