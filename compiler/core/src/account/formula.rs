//! A comparison of polynomials as text, which begins with a variable of the left side if it has one.

use std::fmt;

use bils::Int;
use checker::{Comparison, Relation, Variable};

/// A variable's side, and the words for it.
type Factor = (usize, String);
type Monomial = (Int, Vec<Factor>);

pub(super) struct Formula<'a> {
    comparison: &'a Comparison,
    monomials: Vec<Monomial>,
}

impl<'a> Formula<'a> {
    /// `value` gives a variable's value if that is known, and else what to write for it.
    pub fn new(
        comparison: &'a Comparison,
        value: &impl Fn(&Variable) -> Result<usize, Factor>,
    ) -> Formula<'a> {
        let mut monomials: Vec<Monomial> = Vec::new();
        for (coefficient, variables) in &comparison.monomials {
            let (mut coefficient, mut factors) = (coefficient.clone(), Vec::new());
            for variable in variables {
                match value(variable) {
                    Ok(known) => coefficient *= Int::from(known),
                    Err(factor) => factors.push(factor),
                }
            }
            match monomials.iter_mut().find(|it| it.1 == factors) {
                Some((sum, _)) => *sum += coefficient,
                None => monomials.push((coefficient, factors)),
            }
        }
        if let Relation::Congruent(modulus) = &comparison.relation {
            for (coefficient, factors) in &mut monomials {
                let remainder = (&*coefficient % modulus + modulus) % modulus;
                // A constant goes to the right, where it should be positive.
                let is_far = &remainder * 2 + u8::from(factors.is_empty()) > *modulus;
                *coefficient = if is_far {
                    remainder - modulus
                } else {
                    remainder
                };
            }
        }
        monomials.retain(|it| it.0 != Int::ZERO);
        Formula {
            comparison,
            monomials,
        }
    }

    /// Whether it holds, if no variable is left in it.
    pub fn truth(&self) -> Option<bool> {
        let holds = match (&self.monomials[..], &self.comparison.relation) {
            ([], _) => true,
            ([(constant, factors)], relation) if factors.is_empty() => {
                *relation == Relation::AtMost && *constant < Int::ZERO
            }
            _ => return None,
        };
        Some(holds != self.comparison.is_negated)
    }
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = |monomial: &Monomial| monomial.1.first().map(|factor| factor.0);
        let has_both = [0, 1]
            .iter()
            .all(|own| self.monomials.iter().any(|it| side(it) == Some(*own)));
        let leader = self
            .monomials
            .iter()
            .find(|it| side(it) == Some(0) || side(it).is_some() && !has_both);
        let is_flipped = leader.is_some_and(|it| it.0 < Int::ZERO);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for monomial in &self.monomials {
            let coefficient = if is_flipped {
                -&monomial.0
            } else {
                monomial.0.clone()
            };
            let goes_left = match side(monomial) {
                Some(side) => coefficient > Int::ZERO && (side == 0 || !has_both),
                None => false,
            };
            if goes_left {
                left.push((coefficient, &monomial.1[..]));
            } else {
                right.push((-coefficient, &monomial.1[..]));
            }
        }
        let Comparison {
            relation,
            is_negated,
            ..
        } = self.comparison;
        let symbol = match (relation, is_negated, is_flipped) {
            (Relation::AtMost, false, false) => "≤",
            (Relation::AtMost, false, true) => "≥",
            (Relation::AtMost, true, false) => ">",
            (Relation::AtMost, true, true) => "<",
            (_, false, _) => "=",
            (_, true, _) => "≠",
        };
        write!(out, "{} {symbol} {}", sum(left), sum(right))?;
        match relation {
            Relation::Congruent(modulus) => write!(out, " (modulo {})", number(modulus)),
            _ => Ok(()),
        }
    }
}

fn sum(mut monomials: Vec<(Int, &[Factor])>) -> String {
    monomials.sort_by_key(|(coefficient, factors)| (*coefficient < Int::ZERO, factors.is_empty()));
    let mut text = String::new();
    for (coefficient, factors) in monomials {
        let is_negative = coefficient < Int::ZERO;
        text += match (text.is_empty(), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        let size = if is_negative {
            -coefficient
        } else {
            coefficient
        };
        let mut words = Vec::from_iter(factors.iter().map(|it| it.1.clone()));
        if size != Int::ONE || words.is_empty() {
            words.insert(0, number(&size));
        }
        if text == "-" && !factors.is_empty() {
            text += &format!("({})", words.join(" × "));
        } else {
            text += &words.join(" × ");
        }
    }
    if text.is_empty() { "0".into() } else { text }
}

fn number(value: &Int) -> String {
    match (17..=128).find(|exponent| Int::ONE << *exponent == *value) {
        Some(exponent) => format!("2^{exponent}"),
        None => value.to_string(),
    }
}
