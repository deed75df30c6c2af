//! Sums and products, kept as polynomials while those stay small.

use bils::Int;

use super::{Node, ONE, Range, Sort, Term, Terms};

/// A longer sum is one part of the sums and products made from it.
const MAX_PARTS: usize = 48;
const MAX_DEGREE: usize = 12;

/// A constant plus multiples of terms. The terms are in order, and no multiple is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub parts: Vec<(Term, Int)>,
    pub constant: Int,
}

impl Linear {
    /// Adds a multiple of another. Only [`Linear::tidied`] restores the order.
    pub fn add(&mut self, other: &Linear, factor: &Int) {
        self.parts.extend(
            other
                .parts
                .iter()
                .map(|(part, multiple)| (*part, multiple * factor)),
        );
        self.constant += &other.constant * factor;
    }

    pub fn tidied(mut self) -> Linear {
        self.parts.sort_unstable_by_key(|(part, _)| *part);
        self.parts.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += &later.1;
            }
            is_same
        });
        self.parts.retain(|(_, multiple)| !multiple.is_zero());
        self
    }

    /// The parts and the constant, as multiples of terms.
    fn monomials(&self) -> impl Iterator<Item = (Term, &Int)> {
        let parts = self.parts.iter().map(|(part, multiple)| (*part, multiple));
        parts
            .chain([(ONE, &self.constant)])
            .filter(|(_, multiple)| !multiple.is_zero())
    }
}

impl Terms {
    pub fn linear(&self, term: Term) -> Linear {
        self.note_visits(1);
        match self.node(term) {
            Node::Constant(_, value) => Linear {
                parts: Vec::new(),
                constant: value.clone(),
            },
            Node::Sum(sum) if sum.parts.len() <= MAX_PARTS => sum.clone(),
            _ => Linear {
                parts: vec![(term, Int::ONE)],
                constant: Int::ZERO,
            },
        }
    }

    pub fn difference(&self, a: Term, b: Term) -> Linear {
        let mut difference = self.linear(a);
        difference.add(&self.linear(b), &Int::NEG_ONE);
        difference.tidied()
    }

    pub fn sum(&mut self, sum: Linear) -> Term {
        let sum = sum.tidied();
        if let [(part, multiple)] = &sum.parts[..]
            && multiple.is_one()
            && sum.constant.is_zero()
        {
            return *part;
        }
        let ranges = sum
            .parts
            .iter()
            .map(|(part, multiple)| self.range(*part).scaled(multiple));
        let range = ranges.fold(Range::point(sum.constant.clone()), |total, range| {
            total.plus(&range)
        });
        self.intern(Node::Sum(sum), Sort::Int, range)
    }

    /// The constant plus the multiples of any terms.
    pub fn combine(&mut self, parts: impl IntoIterator<Item = (Term, Int)>, constant: Int) -> Term {
        let mut sum = Linear {
            parts: Vec::new(),
            constant,
        };
        for (part, multiple) in parts {
            sum.add(&self.linear(part), &multiple);
        }
        self.sum(sum)
    }

    pub fn add(&mut self, a: Term, b: Term) -> Term {
        self.combine([(a, Int::ONE), (b, Int::ONE)], Int::ZERO)
    }

    pub fn subtract(&mut self, a: Term, b: Term) -> Term {
        self.sum(self.difference(a, b))
    }

    pub fn offset(&mut self, term: Term, amount: impl Into<Int>) -> Term {
        self.combine([(term, Int::ONE)], amount.into())
    }

    pub fn scale(&mut self, term: Term, factor: impl Into<Int>) -> Term {
        self.combine([(term, factor.into())], Int::ZERO)
    }

    pub fn multiply(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.linear(a), self.linear(b));
        if left.parts.len() * right.parts.len() > MAX_PARTS {
            return self.monomial(a, b);
        }
        let mut product = Linear::default();
        for (a, m) in left.monomials() {
            for (b, n) in right.monomials() {
                let monomial = self.monomial(a, b);
                product.add(&self.linear(monomial), &(m * n));
            }
        }
        self.sum(product)
    }

    pub(super) fn factors(&self, term: Term) -> Vec<Term> {
        if let Node::Product(factors) = self.node(term) {
            factors.clone()
        } else {
            vec![term]
        }
    }

    fn monomial(&mut self, a: Term, b: Term) -> Term {
        if a == ONE || b == ONE {
            return if a == ONE { b } else { a };
        }
        let mut all = [self.factors(a), self.factors(b)].concat();
        if all.len() > MAX_DEGREE {
            all = vec![a, b];
        }
        all.sort_unstable();
        let mut range = Range::point(Int::ONE);
        for same in all.chunk_by(Term::eq) {
            let factor = self.range(same[0]);
            let factor = if same.len() % 2 == 0 {
                factor.magnitude()
            } else {
                factor.clone()
            };
            range = same
                .iter()
                .fold(range, |range, _| range.times(&factor).simplified());
        }
        self.intern(Node::Product(all), Sort::Int, range)
    }
}
