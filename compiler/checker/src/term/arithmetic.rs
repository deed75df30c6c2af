//! Division, wrapping and bit operations.

use bils::Int;
use bils::helper::Width;
use dashu_int::ops::Abs;

use super::{
    BitOp, Linear, Node, ONE, Range, Sort, Term, Terms, ZERO, bit_length, exponent_of, floor_div,
    floor_mod, power_of_two,
};

/// How many nested remainders are looked through when a remainder is taken.
const UNWRAP_DEPTH: usize = 3;
/// Enough for a product of two 64-bit numbers. A wider dividend would make circuits large.
const MAX_UNWRAPPED_BITS: usize = 130;

impl BitOp {
    pub fn apply(self, a: &Int, b: &Int, bits: usize) -> Int {
        let result = match self {
            BitOp::And => a & b,
            BitOp::Or => a | b,
            BitOp::Xor => a ^ b,
        };
        result & (power_of_two(bits) - 1)
    }
}

impl Terms {
    /// Rounds down. The divisor is positive.
    pub fn div(&mut self, term: Term, divisor: &Int) -> Term {
        let Linear { parts, constant } = self.linear(term);
        let (whole, parts): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|(_, multiple)| (multiple % divisor).is_zero());
        let (carried, constant) = if (&constant % divisor).is_zero() {
            (constant / divisor, Int::ZERO)
        } else {
            (Int::ZERO, constant)
        };
        let rest = self.sum(Linear { parts, constant });
        let (rest, total) = match self.node(rest) {
            Node::Div(inner, first) => (*inner, first * divisor),
            _ => (rest, divisor.clone()),
        };
        let range = self.range(rest).map(|end| floor_div(end, &total));
        let quotient = self.intern(Node::Div(rest, total), Sort::Int, range);
        let whole = whole
            .into_iter()
            .map(|(part, multiple)| (part, multiple / divisor));
        self.combine(whole.chain([(quotient, Int::ONE)]), carried)
    }

    /// From 0 to below the modulus, which is positive.
    pub fn modulo(&mut self, term: Term, modulus: &Int) -> Term {
        let without_turns = |terms: &mut Terms, term| {
            let turns = terms.range(term).map(|end| floor_div(end, modulus));
            turns
                .only_value()
                .map(|turns| terms.offset(term, -turns * modulus))
        };
        if let Some(same) = without_turns(self, term) {
            return same;
        }
        let congruent = self.congruent(term, modulus, UNWRAP_DEPTH);
        without_turns(self, congruent).unwrap_or_else(|| {
            let step = power_of_two(
                self.trailing_zeros(congruent)
                    .min(modulus.trailing_zeros().unwrap_or(0)),
            );
            self.intern(
                Node::Mod(congruent, modulus.clone()),
                Sort::Int,
                Range::new(0, modulus - step),
            )
        })
    }

    /// A term with the same remainder, with no remainders inside that make no difference to it.
    fn congruent(&mut self, term: Term, modulus: &Int, depth: usize) -> Term {
        let Linear { parts, constant } = self.linear(term);
        let mut sum = Linear {
            parts: Vec::new(),
            constant,
        };
        for (part, multiple) in parts {
            let mut product = ONE;
            for factor in self.factors(part) {
                let factor = match self.node(factor) {
                    Node::Mod(inner, outer)
                        if depth > 0 && (outer * &multiple % modulus).is_zero() =>
                    {
                        self.congruent(*inner, modulus, depth - 1)
                    }
                    _ => factor,
                };
                product = if product == ONE {
                    factor
                } else {
                    self.multiply(product, factor)
                };
            }
            sum.add(&self.linear(product), &multiple);
        }
        let mut sum = sum.tidied();
        let half = (modulus - 1) / 2;
        for multiple in sum
            .parts
            .iter_mut()
            .map(|(_, multiple)| multiple)
            .chain([&mut sum.constant])
        {
            *multiple = floor_mod(&(&*multiple + &half), modulus) - &half;
        }
        self.sum(sum)
    }

    pub fn wrap(&mut self, term: Term, width: Width) -> Term {
        let least = width.least();
        let shifted = self.offset(term, -&least);
        let wrapped = self.modulo(shifted, &power_of_two(width.bits as usize));
        self.offset(wrapped, least)
    }

    pub fn is_negative(&mut self, term: Term) -> Term {
        self.less(term, ZERO)
    }

    fn negated_if(&mut self, condition: Term, term: Term) -> Term {
        let negated = self.scale(term, -1);
        self.ite(condition, negated, term)
    }

    /// The quotient, rounded towards zero, and the remainder. Neither means anything if `b` is zero.
    pub fn truncating_division(&mut self, a: Term, b: Term) -> (Term, Term) {
        let (a_negative, b_negative) = (self.is_negative(a), self.is_negative(b));
        let same_sign = self.equal(a_negative, b_negative);
        let signs_differ = self.not(same_sign);
        let (quotient, remainder) = self.divide_magnitudes(a, b);
        (
            self.negated_if(signs_differ, quotient),
            self.negated_if(a_negative, remainder),
        )
    }

    pub fn divide_magnitudes(&mut self, a: Term, b: Term) -> (Term, Term) {
        if let Some(divisor) = self.value(b).map(|value| value.clone().abs()) {
            let is_negative = self.is_negative(a);
            let magnitude = self.negated_if(is_negative, a);
            if divisor.is_zero() {
                return (ZERO, magnitude);
            }
            return (
                self.div(magnitude, &divisor),
                self.modulo(magnitude, &divisor),
            );
        }
        let range = self.range(a).magnitude().hull(&Range::point(Int::ZERO));
        let divisor = self.range(b).magnitude();
        let below_divisor = match &divisor.high {
            Some(high) if divisor.is_at_least(&Int::ONE) => Some(high - 1),
            _ => None,
        };
        let remainder_range = range.meet(&Range {
            low: None,
            high: below_divisor,
        });
        let quotient = self.intern(Node::Quotient(a, b), Sort::Int, range);
        let a = self.without_remainders(a, b);
        (
            quotient,
            self.intern(Node::Remainder(a, b), Sort::Int, remainder_range),
        )
    }

    /// A term that leaves the same remainder by `divisor`, with `x` for each `x % divisor` in it.
    fn without_remainders(&mut self, term: Term, divisor: Term) -> Term {
        let Linear { parts, constant } = self.linear(term);
        let mut plain = Vec::new();
        for (part, multiple) in parts {
            let product = self.factors(part).into_iter().fold(ONE, |product, factor| {
                match *self.node(factor) {
                    Node::Remainder(inner, by)
                        if by == divisor && self.range(inner).is_natural() =>
                    {
                        self.multiply(product, inner)
                    }
                    _ => self.multiply(product, factor),
                }
            });
            plain.push((product, multiple));
        }
        let plain = self.combine(plain, constant);
        let is_narrow = self
            .range(plain)
            .bits()
            .is_some_and(|bits| bits <= MAX_UNWRAPPED_BITS);
        if is_narrow && self.range(term).is_natural() && self.range(plain).is_natural() {
            plain
        } else {
            term
        }
    }

    /// How many low bits are zero in every value of the term, as far as its outermost nodes show.
    fn trailing_zeros(&self, term: Term) -> usize {
        let of_sum = |term| {
            let Linear { parts, constant } = self.linear(term);
            let multiples = parts
                .iter()
                .map(|(_, multiple)| multiple)
                .chain([&constant]);
            multiples.filter_map(Int::trailing_zeros).min().unwrap_or(0)
        };
        match self.node(term) {
            Node::Mod(inner, modulus) => of_sum(*inner).min(modulus.trailing_zeros().unwrap_or(0)),
            _ => of_sum(term),
        }
    }

    /// Bits `start..start + count` of the term, moved down.
    pub fn bit_field(&mut self, term: Term, start: usize, count: usize) -> Term {
        let shifted = self.div(term, &power_of_two(start));
        self.modulo(shifted, &power_of_two(count))
    }

    pub fn count_ones(&mut self, term: Term, bits: usize) -> Term {
        let ones =
            Vec::from_iter((0..bits).map(|place| (self.bit_field(term, place, 1), Int::ONE)));
        self.combine(ones, Int::ZERO)
    }

    pub fn has_bit(&mut self, term: Term, place: usize) -> Term {
        let bit = self.bit_field(term, place, 1);
        self.equal(bit, ONE)
    }

    /// The operation on the low `bits` of each operand, as a natural number.
    pub fn bitwise(&mut self, op: BitOp, a: Term, b: Term, bits: usize) -> Term {
        let size = power_of_two(bits);
        let [a, b] = [a, b].map(|operand| self.modulo(operand, &size));
        if let (Some(a), Some(b)) = (self.value(a), self.value(b)) {
            return self.int(op.apply(a, b, bits));
        } else if a == b {
            return if op == BitOp::Xor { ZERO } else { a };
        }
        let [a_high, b_high] =
            [a, b].map(|operand| self.range(operand).high.clone().unwrap_or(&size - 1));
        for (one, other, other_high) in [(a, b, &b_high), (b, a, &a_high)] {
            if other == ZERO || bit_length(other_high) <= self.trailing_zeros(one) {
                return if op == BitOp::And {
                    ZERO
                } else {
                    self.add(a, b)
                };
            }
            let start = other_high.trailing_zeros().unwrap_or(0);
            let run = self
                .value(other)
                .and_then(|mask| exponent_of(&((mask >> start) + 1)));
            match (op, run, self.node(one)) {
                (BitOp::And, Some(count), _) => {
                    let field = self.bit_field(one, start, count);
                    return self.scale(field, power_of_two(start));
                }
                (BitOp::Xor, Some(count), _) if count == bits => return self.subtract(other, one),
                (BitOp::Xor, _, &Node::Bits(BitOp::Xor, x, y, inner))
                    if inner <= bits && (x == other || y == other) =>
                {
                    return if x == other { y } else { x };
                }
                _ => {}
            }
        }
        let used = bit_length(&a_high).max(bit_length(&b_high));
        let high = if op == BitOp::And {
            a_high.min(b_high)
        } else {
            power_of_two(used) - 1
        };
        self.intern(
            Node::Bits(op, a.min(b), a.max(b), bits),
            Sort::Int,
            Range::new(0, high),
        )
    }
}
