//! Circuits for the operations on floats.
//!
//! Each takes its operands apart, computes `significand * 2^exponent` in units of the least float, and rounds that.
//! Where bits are shifted out, the lowest that stays is set if any of them was: it is *sticky*.

use bils::Int;
use bils::helper::{FloatOp, Format, Rounding, Width};

use crate::solve::circuit::{Circuit, OFF, Wire, Word, bit, constant, resized};

/// Holds every exponent, with its sign.
const EXPONENT_WIDTH: usize = 16;

/// The magnitude is `significand * 2^exponent` units. The significand has no sign bit.
#[derive(Clone)]
struct Number {
    negative: Wire,
    significand: Vec<Wire>,
    exponent: Word,
}

struct Operand {
    number: Number,
    /// The rank of its magnitude.
    magnitude: Word,
    nan: Wire,
    infinite: Wire,
    zero: Wire,
}

struct Builder<'a> {
    circuit: &'a mut Circuit,
    format: Format,
}

/// Nothing if the operation has no circuit.
pub(in crate::solve) fn operate(
    circuit: &mut Circuit,
    op: FloatOp,
    format: Format,
    operands: &[&Word],
) -> Option<Word> {
    let mut builder = Builder { circuit, format };
    if op == FloatOp::FromInt {
        return Some(builder.nearest_to_int(operands[0]));
    }
    let source = if op == FloatOp::Convert {
        format.other()
    } else {
        format
    };
    let operands: Vec<_> = operands
        .iter()
        .map(|rank| builder.unpack(source, rank))
        .collect();
    Some(match (op, &operands[..]) {
        (FloatOp::Add, [a, b]) => builder.add(a, b),
        (FloatOp::Mul, [a, b]) => builder.multiply(a, b),
        (FloatOp::Div, [a, b]) => builder.divide(a, b),
        (FloatOp::Round(rounding), [a]) => builder.whole(a, rounding),
        (FloatOp::ToInt(width), [a]) => builder.saturate(a, width),
        (FloatOp::Convert, [a]) => {
            let mut number = a.number.clone();
            let change = format.unit_bits() as i64 - source.unit_bits() as i64;
            number.exponent = builder.offset(&number.exponent, change);
            builder.pack(number, a.infinite, a.nan)
        }
        _ => return None,
    })
}

fn natural(bits: &[Wire]) -> Word {
    [bits, &[OFF]].concat()
}

fn known(value: impl Into<Int>) -> Word {
    constant(&value.into(), 130)
}

fn sign(word: &[Wire]) -> Wire {
    bit(word, usize::MAX)
}

fn shifted_up(bits: &[Wire], places: usize) -> Vec<Wire> {
    [&vec![OFF; places], bits].concat()
}

impl Builder<'_> {
    fn any(&mut self, wires: &[Wire]) -> Wire {
        wires
            .iter()
            .fold(OFF, |any, wire| self.circuit.or(any, *wire))
    }

    fn offset(&mut self, exponent: &[Wire], change: i64) -> Word {
        self.circuit
            .add(exponent, &known(change), false, EXPONENT_WIDTH)
    }

    fn flipped_if(&mut self, condition: Wire, word: &[Wire]) -> Word {
        word.iter()
            .map(|wire| self.circuit.xor(*wire, condition))
            .collect()
    }

    fn unpack(&mut self, format: Format, rank: &[Wire]) -> Operand {
        let fraction_bits = format.fraction_bits();
        let magnitude = self.flipped_if(sign(rank), rank);
        let nan = !self.circuit.at_most(&magnitude, &known(format.infinity()));
        let bits = resized(&magnitude, fraction_bits + format.exponent_bits());
        let (fraction, field) = bits.split_at(fraction_bits);
        let is_normal = self.any(field);
        let exponent = self
            .circuit
            .add(&natural(field), &[is_normal, OFF], true, EXPONENT_WIDTH);
        Operand {
            number: Number {
                negative: sign(rank),
                significand: [fraction, &[is_normal]].concat(),
                exponent,
            },
            infinite: self.circuit.equal(&magnitude, &known(format.infinity())),
            zero: self.circuit.equal(&magnitude, &[OFF]),
            magnitude,
            nan,
        }
    }

    /// By a natural number of places. The lowest bit is sticky.
    fn shift_down(&mut self, bits: &[Wire], places: &[Wire]) -> Vec<Wire> {
        let mut bits = bits.to_vec();
        let stages = bits.len().ilog2() as usize + 1;
        let past_the_end = self.any(&places[stages..]);
        for (stage, &is_taken) in places[..stages].iter().chain([&past_the_end]).enumerate() {
            let distance = bits.len().min(1 << stage);
            let mut moved = resized(&natural(&bits[distance..]), bits.len());
            moved[0] = self.any(&bits[..bits.len().min(distance + 1)]);
            bits = self
                .circuit
                .select_word(is_taken, &moved, &bits, bits.len());
        }
        bits
    }

    /// The same number with its highest bit set, unless it is zero.
    fn normalise(&mut self, mut number: Number) -> Number {
        let width = number.significand.len();
        let mut places = Vec::new();
        for stage in (0..=width.ilog2()).rev() {
            let has_room = !self.any(&number.significand[width - (1 << stage)..]);
            let moved = shifted_up(&number.significand, 1 << stage);
            number.significand =
                self.circuit
                    .select_word(has_room, &moved, &number.significand, width);
            places.insert(0, has_room);
        }
        number.exponent =
            self.circuit
                .add(&number.exponent, &natural(&places), true, EXPONENT_WIDTH);
        number
    }

    /// The rank of the nearest float, unless the result is infinite or NaN anyway.
    fn pack(&mut self, number: Number, infinite: Wire, nan: Wire) -> Word {
        let (format, number) = (self.format, self.normalise(number));
        let is_zero = !sign(&number.significand);
        let kept = format.fraction_bits() + 1;
        let exponent = self.offset(
            &number.exponent,
            number.significand.len() as i64 - kept as i64,
        );
        let padded = shifted_up(
            &number.significand,
            (kept + 2).saturating_sub(number.significand.len()),
        );
        let (low, high) = padded.split_at(padded.len() - kept - 1);
        let bits = [&[self.any(low)], high].concat();

        // A subnormal float has fewer digits.
        let is_subnormal = sign(&exponent);
        let lack = self.circuit.add(&[OFF], &exponent, true, EXPONENT_WIDTH);
        let places = self
            .circuit
            .select_word(is_subnormal, &lack, &[OFF], EXPONENT_WIDTH);
        let bits = self.shift_down(&bits, &places);
        let has_no_exponent = self.circuit.or(is_subnormal, is_zero);
        let exponent = self
            .circuit
            .select_word(has_no_exponent, &[OFF], &exponent, EXPONENT_WIDTH);

        // The highest bit of the significand, and a carry from rounding, each add one to the exponent's field.
        let up = self.rounds_up(&bits, Rounding::TiesEven, number.negative);
        let width = kept + EXPONENT_WIDTH;
        let rounded = self
            .circuit
            .add(&natural(&bits[2..]), &[up, OFF], false, kept + 2);
        let magnitude = self
            .circuit
            .add(&shifted_up(&exponent, kept - 1), &rounded, false, width);
        let infinity = known(format.infinity());
        let overflows = self.circuit.at_most(&infinity, &magnitude);
        let infinite = self.circuit.or(infinite, overflows);
        let width = kept + format.exponent_bits();
        let mut magnitude = self
            .circuit
            .select_word(infinite, &infinity, &magnitude, width);
        magnitude[width - 1] = OFF;
        let rank = self.flipped_if(number.negative, &magnitude);
        self.circuit
            .select_word(nan, &known(format.nan()), &rank, width)
    }

    /// The first two bits are the sticky one and the half. The rest are a whole magnitude.
    fn rounds_up(&mut self, bits: &[Wire], rounding: Rounding, negative: Wire) -> Wire {
        let (sticky, half, odd) = (bits[0], bits[1], bits[2]);
        let (first, second) = match rounding {
            Rounding::Trunc => return OFF,
            Rounding::TiesAway => return half,
            Rounding::TiesEven => (half, self.circuit.or(sticky, odd)),
            Rounding::Floor => (negative, self.circuit.or(sticky, half)),
            Rounding::Ceil => (!negative, self.circuit.or(sticky, half)),
        };
        self.circuit.and(first, second)
    }

    fn select(&mut self, condition: Wire, a: &Number, b: &Number) -> Number {
        Number {
            negative: self.circuit.select(condition, a.negative, b.negative),
            significand: self.circuit.select_word(
                condition,
                &a.significand,
                &b.significand,
                a.significand.len(),
            ),
            exponent: self
                .circuit
                .select_word(condition, &a.exponent, &b.exponent, EXPONENT_WIDTH),
        }
    }

    fn add(&mut self, a: &Operand, b: &Operand) -> Word {
        const GUARD_BITS: usize = 3;
        let ascend = self.circuit.at_most(&a.magnitude, &b.magnitude);
        let large = self.select(ascend, &b.number, &a.number);
        let small = self.select(ascend, &a.number, &b.number);
        let gap = self
            .circuit
            .add(&large.exponent, &small.exponent, true, EXPONENT_WIDTH);
        let first = natural(&shifted_up(&large.significand, GUARD_BITS));
        let second = natural(&self.shift_down(&shifted_up(&small.significand, GUARD_BITS), &gap));
        let subtracts = self.circuit.xor(large.negative, small.negative);
        let [sum, difference] =
            [false, true].map(|minus| self.circuit.add(&first, &second, minus, first.len()));
        let significand = self
            .circuit
            .select_word(subtracts, &difference, &sum, first.len());
        let is_zero = !self.any(&significand);
        let cancels = self.circuit.and(subtracts, is_zero);
        let number = Number {
            negative: self.circuit.and(large.negative, !cancels),
            exponent: self.offset(&large.exponent, -(GUARD_BITS as i64)),
            significand,
        };
        let infinite = self.circuit.or(a.infinite, b.infinite);
        let invalid = self.circuit.and(infinite, cancels);
        let nan = self.any(&[a.nan, b.nan, invalid]);
        self.pack(number, infinite, nan)
    }

    fn multiply(&mut self, a: &Operand, b: &Operand) -> Word {
        let (x, y) = (&a.number, &b.number);
        let exponent = self
            .circuit
            .add(&x.exponent, &y.exponent, false, EXPONENT_WIDTH);
        let width = 2 * x.significand.len();
        let product =
            self.circuit
                .multiply(&natural(&x.significand), &natural(&y.significand), width);
        let number = Number {
            negative: self.circuit.xor(x.negative, y.negative),
            significand: resized(&product, width),
            exponent: self.offset(&exponent, -(self.format.unit_bits() as i64)),
        };
        let (infinite, zero) = (
            self.circuit.or(a.infinite, b.infinite),
            self.circuit.or(a.zero, b.zero),
        );
        let invalid = self.circuit.and(infinite, zero);
        let nan = self.any(&[a.nan, b.nan, invalid]);
        self.pack(number, infinite, nan)
    }

    fn divide(&mut self, a: &Operand, b: &Operand) -> Word {
        let (x, y) = (
            self.normalise(a.number.clone()),
            self.normalise(b.number.clone()),
        );
        let places = x.significand.len() + 2;
        let dividend = natural(&shifted_up(&x.significand, places));
        let (quotient, remainder) = self.circuit.divide(&dividend, &natural(&y.significand));
        let significand = [&[self.any(&remainder)], &quotient[..=places]].concat();
        let exponent = self
            .circuit
            .add(&x.exponent, &y.exponent, true, EXPONENT_WIDTH);
        let number = Number {
            negative: self.circuit.xor(x.negative, y.negative),
            significand: self.circuit.select_word(
                b.infinite,
                &[OFF],
                &significand,
                significand.len(),
            ),
            exponent: self.offset(
                &exponent,
                self.format.unit_bits() as i64 - places as i64 - 1,
            ),
        };
        let (zeros, infinities) = (
            self.circuit.and(a.zero, b.zero),
            self.circuit.and(a.infinite, b.infinite),
        );
        let nan = self.any(&[a.nan, b.nan, zeros, infinities]);
        let infinite = self.circuit.or(a.infinite, b.zero);
        self.pack(number, infinite, nan)
    }

    fn nearest_to_int(&mut self, value: &[Wire]) -> Word {
        let number = Number {
            negative: sign(value),
            significand: self.circuit.magnitude(value),
            exponent: constant(&self.format.unit_bits().into(), EXPONENT_WIDTH),
        };
        self.pack(number, OFF, OFF)
    }

    /// How many of the significand's bits lie after the point, if it had this many more.
    fn fraction_places(&mut self, number: &Number, more: usize) -> Word {
        self.circuit.add(
            &known(self.format.unit_bits() + more),
            &number.exponent,
            true,
            EXPONENT_WIDTH,
        )
    }

    fn whole(&mut self, a: &Operand, rounding: Rounding) -> Word {
        let places = self.fraction_places(&a.number, 0);
        let bits = self.shift_down(&shifted_up(&a.number.significand, 2), &places);
        let up = self.rounds_up(&bits, rounding, a.number.negative);
        let rounded = Number {
            negative: a.number.negative,
            significand: self
                .circuit
                .add(&natural(&bits[2..]), &[up, OFF], false, bits.len() - 2),
            exponent: constant(&self.format.unit_bits().into(), EXPONENT_WIDTH),
        };
        let number = self.select(sign(&places), &a.number, &rounded);
        self.pack(number, a.infinite, a.nan)
    }

    fn saturate(&mut self, a: &Operand, width: Width) -> Word {
        let bits = width.bits as usize;
        let places = self.fraction_places(&a.number, bits);
        let shifted = self.shift_down(&shifted_up(&a.number.significand, bits + 1), &places);
        let size = shifted.len() + 1;
        let magnitude = self.circuit.select_word(
            sign(&places),
            &known(Int::ONE << bits),
            &natural(&shifted[1..]),
            size,
        );
        let negated = self.circuit.add(&[OFF], &magnitude, true, size);
        let mut value = self
            .circuit
            .select_word(a.number.negative, &negated, &magnitude, size);
        let (least, greatest) = (known(width.least()), known(width.greatest()));
        let (too_low, too_high) = (
            self.circuit.at_most(&value, &least),
            self.circuit.at_most(&greatest, &value),
        );
        for (condition, instead) in [(too_low, least), (too_high, greatest), (a.nan, vec![OFF])] {
            value = self
                .circuit
                .select_word(condition, &instead, &value, bits + 1);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sampler::Sampler;
    use crate::term::Range;

    /// With known operands every gate folds away, and what is left is the result.
    #[test]
    fn each_circuit_computes_what_a_run_does() {
        let mut sampler = Sampler::new(Vec::new());
        for format in Format::ALL {
            for op in FloatOp::all() {
                let range = match op {
                    FloatOp::FromInt => Range::new(i128::MIN, i128::MAX),
                    FloatOp::Convert => Range::ranks(format.other()),
                    _ => Range::ranks(format),
                };
                let is_binary = op.operands().len() == 2;
                for _ in 0..if is_binary { 3000 } else { 300 } {
                    sampler.begin();
                    let [a, b] = [(); 2].map(|()| sampler.draw(&range));
                    let words = [&known(a.clone()), &known(b.clone())];
                    let operands = &words[..1 + usize::from(is_binary)];
                    let Some(result) = operate(&mut Circuit::default(), op, format, operands)
                    else {
                        break;
                    };
                    let expected = known(op.apply(format, [&a, &b, &b]));
                    assert!(
                        resized(&result, expected.len()) == expected,
                        "{op:?} {format:?} of {a}, {b}"
                    );
                }
            }
        }
    }
}
