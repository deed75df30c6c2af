//! Operations on the ranks of floats.
//!
//! Signs and comparisons are integer arithmetic on ranks. Whatever rounds is a node of its own, after the
//! identities that hold for every float, NaN and `-0.0` included.

use bils::Int;
use bils::helper::{FloatOp, Format, MAX_PRECISION, Notation, Rounding};

use super::{Node, Range, Sort, Term, Terms, ZERO};

/// No text of a float is longer than this and its precision.
const LONGEST_TEXT: usize = 330;

impl Range {
    pub fn ranks(format: Format) -> Range {
        Range::new(format.least(), format.nan())
    }
}

impl Terms {
    /// For a text, this is its length.
    pub fn float(&mut self, op: FloatOp, format: Format, operands: &[Term]) -> Term {
        let [a, b, c] = [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]);
        if let (Some(a), Some(b), Some(c)) = (self.value(a), self.value(b), self.value(c))
            && !matches!(op, FloatOp::Inexact(_))
        {
            let sort = if op.is_test() { Sort::Bool } else { Sort::Int };
            return self.constant(sort, op.apply(format, [a, b, c]));
        }
        match op {
            FloatOp::Is => self.within(a, &Range::ranks(format)),
            FloatOp::IsNan => self.is_nan(format, a),
            FloatOp::Equal => {
                let below = self.float_at_most(format, a, b);
                let above = self.float_at_most(format, b, a);
                self.and(below, above)
            }
            FloatOp::Less => self.float_less(format, a, b),
            FloatOp::LessEqual => self.float_at_most(format, a, b),
            FloatOp::Greater => self.float_less(format, b, a),
            FloatOp::GreaterEqual => self.float_at_most(format, b, a),
            FloatOp::Neg => {
                let opposite = self.opposite(a);
                self.unless_nan(format, a, opposite)
            }
            FloatOp::Abs => {
                let (is_negative, opposite) = (self.is_negative(a), self.opposite(a));
                let magnitude = self.ite(is_negative, opposite, a);
                self.unless_nan(format, a, magnitude)
            }
            FloatOp::Sub => {
                let negated = self.float(FloatOp::Neg, format, &[b]);
                self.float(FloatOp::Add, format, &[a, negated])
            }
            _ => match self.float_identity(op, format, a, b) {
                Some(simpler) => simpler,
                None => self.float_node(op, format, [a, b, c]),
            },
        }
    }

    pub fn is_nan(&mut self, format: Format, rank: Term) -> Term {
        let is_number = self.within(rank, &Range::new(format.least(), format.infinity()));
        self.not(is_number)
    }

    /// The rank with the other sign, unless this is NaN.
    fn opposite(&mut self, rank: Term) -> Term {
        self.combine([(rank, Int::NEG_ONE)], Int::NEG_ONE)
    }

    fn unless_nan(&mut self, format: Format, operand: Term, result: Term) -> Term {
        let (is_nan, nan) = (self.is_nan(format, operand), self.int(format.nan()));
        self.ite(is_nan, nan, result)
    }

    fn are_numbers(&mut self, format: Format, a: Term, b: Term) -> Term {
        let (a, b) = (self.is_nan(format, a), self.is_nan(format, b));
        let either = self.or(a, b);
        self.not(either)
    }

    /// `a <= b`, given that neither is NaN.
    fn ranks_ascend(&mut self, a: Term, b: Term) -> Term {
        let minus_zero = self.int(-1);
        // A known zero is taken as the one that settles it, which leaves a plain bound on the other operand.
        if a == ZERO {
            return self.at_most(minus_zero, b);
        } else if b == minus_zero {
            return self.at_most(a, ZERO);
        }
        let (first, second) = (self.equal(a, ZERO), self.equal(b, minus_zero));
        let (are_zeros, ascend) = (self.and(first, second), self.at_most(a, b));
        self.or(ascend, are_zeros)
    }

    fn float_at_most(&mut self, format: Format, a: Term, b: Term) -> Term {
        let (are_numbers, ascend) = (self.are_numbers(format, a, b), self.ranks_ascend(a, b));
        self.and(are_numbers, ascend)
    }

    fn float_less(&mut self, format: Format, a: Term, b: Term) -> Term {
        let (are_numbers, descend) = (self.are_numbers(format, a, b), self.ranks_ascend(b, a));
        self.unless(are_numbers, descend)
    }

    fn float_identity(&mut self, op: FloatOp, format: Format, a: Term, b: Term) -> Option<Term> {
        let is_commutative = matches!(op, FloatOp::Add | FloatOp::Mul);
        let (a, b) = match self.value(a) {
            Some(_) if is_commutative => (b, a),
            _ => (a, b),
        };
        if let Node::Float(FloatOp::Round(inner), own, operands) = self.node(a)
            && *own == format
        {
            match (op, inner) {
                (FloatOp::Round(_), _) => return Some(a),
                (FloatOp::ToInt(_), Rounding::Trunc) => {
                    return Some(self.float(op, format, &operands.clone()));
                }
                _ => {}
            }
        }
        let known = format.value(self.value(b)?);
        match op {
            FloatOp::Add if known == 0.0 && known.is_sign_negative() => {
                Some(self.unless_nan(format, a, a))
            }
            FloatOp::Mul if known == 1.0 => Some(self.unless_nan(format, a, a)),
            FloatOp::Mul if known == -1.0 => Some(self.float(FloatOp::Neg, format, &[a])),
            FloatOp::Mul if known == 2.0 => Some(self.float(FloatOp::Add, format, &[a, a])),
            FloatOp::Div => {
                let factor = self.int(exact_reciprocal(format, known)?);
                Some(self.float(FloatOp::Mul, format, &[a, factor]))
            }
            _ => None,
        }
    }

    fn float_node(&mut self, op: FloatOp, format: Format, mut operands: [Term; 3]) -> Term {
        if matches!(op, FloatOp::Add | FloatOp::Mul | FloatOp::MulAdd) && operands[0] > operands[1]
        {
            operands.swap(0, 1);
        }
        let range = self.float_range(op, format, operands[0], operands[1]);
        let operands = operands[..op.operands().len()].to_vec();
        self.intern(Node::Float(op, format, operands), Sort::Int, range)
    }

    fn float_range(&self, op: FloatOp, format: Format, a: Term, b: Term) -> Range {
        let numbers = |format: Format| Range::new(format.least(), format.infinity());
        let operand = self.range(a);
        let holds_no_nan = |format| operand.meet(&numbers(format)) == *operand;
        let image = || operand.map(|end| op.apply(format, [end; 3]));
        match op {
            FloatOp::FromInt => image().meet(&numbers(format)),
            FloatOp::Round(_) | FloatOp::ToInt(_) if holds_no_nan(format) => image(),
            FloatOp::Convert if holds_no_nan(format.other()) => image(),
            FloatOp::ToInt(width) => Range::new(width.least(), width.greatest()),
            FloatOp::Text(_) => {
                let precision = self.range(b).high.clone().unwrap_or(MAX_PRECISION.into());
                Range::new(
                    1,
                    Range::new(0, MAX_PRECISION).nearest(precision) + LONGEST_TEXT,
                )
            }
            _ => Range::ranks(format),
        }
    }

    /// An unknown table that holds every text of every float, and where in it this one starts.
    pub fn place_of_text(
        &mut self,
        notation: Notation,
        format: Format,
        rank: Term,
        precision: Term,
    ) -> (Term, Term) {
        let table = match self.float_texts {
            Some(table) => table,
            None => self.variable(Sort::Int, Range::new(b'-', b'n')),
        };
        self.float_texts = Some(table);
        let (shortest, most) = (self.int(-1), self.int(MAX_PRECISION));
        let (is_shortest, is_too_great) = (self.is_negative(precision), self.less(most, precision));
        let precision = self.ite(is_too_great, most, precision);
        let precision = self.ite(is_shortest, shortest, precision);
        let room = Int::from(2 * (MAX_PRECISION + 1));
        let kind = Int::from(2 * notation as u8 + format as u8);
        let parts = [(rank, &room * &room * 4), (precision, room.clone())];
        (table, self.combine(parts, kind * &room * &room))
    }
}

/// Only a power of two has one.
fn exact_reciprocal(format: Format, value: f64) -> Option<Int> {
    let (reciprocal, is_power) = (1.0 / value, value.is_normal() && value.to_bits() << 12 == 0);
    let rank = format.rank(reciprocal);
    (is_power && format.value(&rank) == reciprocal).then_some(rank)
}
