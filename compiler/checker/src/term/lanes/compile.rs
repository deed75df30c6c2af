//! A formula to instructions, each of which writes a register of its own.

use bils::Int;
use bils::helper::FloatOp;
use rustc_hash::FxHashMap;

use super::{Instruction, Op, Register, Size};
use crate::term::numbering::Digit;
use crate::term::{
    BitOp, Linear, Node, Numbering, Postorder, Range, Term, Terms, bit_length, exponent_of,
    floor_div, floor_mod, power_of_two,
};

const MAX_TERMS: usize = 20_000;
/// Of the operands of [`Op::DivideSmall`].
const SMALL_BITS: usize = 52;
/// Of a number, with room for a digit's start to be added.
const NUMBER_BITS: usize = 50;

/// The code, and the narrow register that says where the formula holds.
pub(super) fn compile(
    terms: &Terms,
    formula: Term,
    numbering: &Numbering,
) -> Option<(Vec<Instruction>, Register)> {
    let postorder = Postorder::new(terms, [formula]);
    if postorder.nodes.len() > MAX_TERMS {
        return None;
    }
    let mut compiler = Compiler {
        terms,
        numbering,
        code: Vec::new(),
        known: FxHashMap::default(),
        registers: FxHashMap::default(),
    };
    for (&term, size) in postorder.nodes.iter().zip(sizes(terms, &postorder)) {
        let register = compiler.term(term, size)?;
        let register = compiler.resize(register, size);
        compiler.registers.insert(term, register);
    }
    let result = compiler.registers[&formula];
    Some((compiler.code, result))
}

/// A term is wide only if its range is too long for 64 bits, and more than 64 of its bits are read.
fn sizes(terms: &Terms, postorder: &Postorder) -> Vec<Size> {
    let mut sizes = vec![Size::Narrow; postorder.nodes.len()];
    for (index, &term) in postorder.nodes.iter().enumerate().rev() {
        if size_for(terms.range(term)) == Some(Size::Narrow) {
            sizes[index] = Size::Narrow;
        }
        let read = match terms.node(term) {
            Node::Sum(_) | Node::Product(_) | Node::Ite(..) | Node::Bits(..) => sizes[index],
            Node::Mod(_, modulus) if exponent_of(modulus).is_some() => sizes[index],
            _ => Size::Wide,
        };
        terms.node(term).for_each_part(|part| {
            let size = &mut sizes[postorder.position(part)];
            *size = read.max(*size);
        });
    }
    sizes
}

/// The size whose words tell all the values of a range apart.
fn size_for(range: &Range) -> Option<Size> {
    let (low, high) = range.ends()?;
    size_holding(&(high - low))
}

fn size_holding(greatest: &Int) -> Option<Size> {
    match bit_length(greatest) {
        ..=64 => Some(Size::Narrow),
        65..=128 => Some(Size::Wide),
        _ => None,
    }
}

impl Size {
    fn bits(self) -> usize {
        match self {
            Size::Narrow => 64,
            Size::Wide => 128,
        }
    }

    fn residue(self, value: &Int) -> Int {
        floor_mod(value, &power_of_two(self.bits()))
    }
}

/// A register that holds a true value, from 0 to `greatest`.
struct Natural {
    register: Register,
    greatest: Int,
}

struct Compiler<'a> {
    terms: &'a Terms,
    numbering: &'a Numbering,
    code: Vec<Instruction>,
    /// So that nothing is computed twice, such as a quotient and again for its remainder.
    known: FxHashMap<(Op, Size, Vec<Register>), Register>,
    registers: FxHashMap<Term, Register>,
}

impl Compiler<'_> {
    /// The register may be of the other size. It is narrow in place of wide only if it holds the true value.
    fn term(&mut self, term: Term, size: Size) -> Option<Register> {
        let terms = self.terms;
        Some(match terms.node(term) {
            Node::Constant(_, value) => self.constant(value, size),
            Node::Variable(_) => {
                let digit = self.numbering.digits.iter().find(|it| it.unknown == term)?;
                self.digit(digit, size)
            }
            Node::Entry(..) => return None,
            Node::Not(a) => {
                let operands = [self.read(*a, size), self.constant(&Int::ONE, size)];
                self.emit(Op::Bits(BitOp::Xor), &operands)
            }
            Node::And(a, b) => self.on_terms(Op::Bits(BitOp::And), &[*a, *b], size),
            Node::AtMost(a, bound) => self.compare(Op::AtMost, *a, bound)?,
            Node::Equals(a, value) => self.compare(Op::Equals, *a, value)?,
            Node::Sum(sum) => self.sum(sum, size),
            Node::Product(factors) => {
                let mut product = self.read(factors[0], size);
                for factor in &factors[1..] {
                    let factor = self.read(*factor, size);
                    product = self.emit(Op::Multiply, &[product, factor]);
                }
                product
            }
            Node::Ite(condition, a, b) => self.on_terms(Op::Select, &[*condition, *a, *b], size),
            Node::Div(a, divisor) => {
                let (dividend, skipped) = self.above_multiple(*a, divisor)?;
                let quotient = self.divide_by(&dividend, divisor)?;
                let quotient = self.resize(quotient, size);
                self.offset(quotient, &skipped)
            }
            Node::Mod(a, modulus) if exponent_of(modulus).is_some() => {
                let a = self.read(*a, size);
                self.mask(a, &(modulus - 1))
            }
            Node::Mod(a, modulus) => {
                let (dividend, _) = self.above_multiple(*a, modulus)?;
                self.remainder_by(&dividend, modulus)?
            }
            Node::Quotient(a, b) => {
                let (a, b) = (self.magnitude(*a)?, self.magnitude(*b)?);
                self.divide(&a, &b)
            }
            Node::Remainder(a, b) => {
                let (a, b) = (self.magnitude(*a)?, self.magnitude(*b)?);
                self.remainder(&a, &b)
            }
            Node::Bits(op, a, b, bits) => {
                let (result, mask) = (
                    self.on_terms(Op::Bits(*op), &[*a, *b], size),
                    power_of_two(*bits) - 1,
                );
                let fits =
                    |it: &Term| terms.range(*it).is_natural() && terms.range(*it).is_at_most(&mask);
                if fits(a) && fits(b) {
                    result
                } else {
                    self.mask(result, &mask)
                }
            }
            Node::Float(op, format, operands) => {
                let fits = |it: &Term| terms.range(*it).bits().is_some_and(|bits| bits <= 64);
                if !(can_compute(*op) && operands.iter().all(fits)) {
                    return None;
                }
                self.on_terms(Op::Float(*op, *format), operands, Size::Narrow)
            }
        })
    }

    fn emit(&mut self, op: Op, operands: &[Register]) -> Register {
        self.emit_sized(op, operands[0].size, operands)
    }

    fn emit_sized(&mut self, op: Op, size: Size, operands: &[Register]) -> Register {
        let key = (op, size, operands.to_vec());
        *self.known.entry(key).or_insert_with(|| {
            let into = Register {
                size,
                index: self.code.len(),
            };
            let operand = |place| *operands.get(place).or(operands.first()).unwrap_or(&into);
            self.code.push(Instruction {
                op,
                into,
                operands: [0, 1, 2].map(operand),
            });
            into
        })
    }

    fn on_terms(&mut self, op: Op, operands: &[Term], size: Size) -> Register {
        let operands: Vec<_> = operands.iter().map(|it| self.read(*it, size)).collect();
        self.emit(op, &operands)
    }

    fn constant(&mut self, value: &Int, size: Size) -> Register {
        let word = size.residue(value).try_into().expect("a residue fits");
        self.emit_sized(Op::Constant(word), size, &[])
    }

    /// Widening is right only for a register that holds a true value.
    fn resize(&mut self, register: Register, size: Size) -> Register {
        if register.size == size {
            register
        } else {
            self.emit_sized(Op::Resize, size, &[register])
        }
    }

    /// The term modulo this size. One that is narrow and is read as wide has a short range.
    fn read(&mut self, term: Term, size: Size) -> Register {
        let register = self.registers[&term];
        if register.size >= size {
            return self.resize(register, size);
        }
        let (low, high) = self.terms.range(term).ends().expect("its range is short");
        if *low >= Int::ZERO && bit_length(high) <= 64 {
            return self.resize(register, size);
        }
        let above_low = self.offset(register, &-low);
        let widened = self.resize(above_low, size);
        self.offset(widened, low)
    }

    fn offset(&mut self, register: Register, amount: &Int) -> Register {
        if register.size.residue(amount).is_zero() {
            return register;
        }
        let amount = self.constant(amount, register.size);
        self.emit(Op::Add, &[register, amount])
    }

    fn mask(&mut self, register: Register, ones: &Int) -> Register {
        if bit_length(ones) >= register.size.bits() {
            return register;
        }
        let ones = self.constant(ones, register.size);
        self.emit(Op::Bits(BitOp::And), &[register, ones])
    }

    fn scale(&mut self, register: Register, factor: &Int) -> Register {
        match exponent_of(&register.size.residue(factor)) {
            Some(0) => register,
            Some(places) => self.emit(Op::ShiftLeft(places as u32), &[register]),
            None => {
                let factor = self.constant(factor, register.size);
                self.emit(Op::Multiply, &[register, factor])
            }
        }
    }

    fn sum(&mut self, sum: &Linear, size: Size) -> Register {
        let (added, subtracted): (Vec<_>, Vec<_>) =
            sum.parts.iter().partition(|(_, it)| *it > Int::ZERO);
        let mut total = (!sum.constant.is_zero() || added.is_empty())
            .then(|| self.constant(&sum.constant, size));
        for (op, sign, parts) in [(Op::Add, 1, added), (Op::Subtract, -1, subtracted)] {
            for (part, multiple) in parts {
                let part = self.read(*part, size);
                let part = self.scale(part, &(multiple * sign));
                total = Some(total.map_or(part, |total| self.emit(op, &[total, part])));
            }
        }
        total.expect("it has a constant or a part")
    }

    /// The true value of the term less `base`, which is not above its range.
    fn above(&mut self, term: Term, base: &Int) -> Option<Natural> {
        let greatest = self.terms.range(term).high.as_ref()? - base;
        let register = self.read(term, size_holding(&greatest)?);
        Some(Natural {
            register: self.offset(register, &-base),
            greatest,
        })
    }

    /// The term less a multiple of the divisor that makes it natural, and that multiple's quotient.
    fn above_multiple(&mut self, term: Term, divisor: &Int) -> Option<(Natural, Int)> {
        let skipped = floor_div(self.terms.range(term).low.as_ref()?, divisor).min(Int::ZERO);
        Some((self.above(term, &(&skipped * divisor))?, skipped))
    }

    fn compare(&mut self, op: Op, term: Term, with: &Int) -> Option<Register> {
        let range = self.terms.range(term);
        if !range.contains(with) {
            let holds = op == Op::AtMost && range.is_at_most(with);
            return Some(self.constant(&holds.into(), Size::Narrow));
        }
        // Equal residues show equal values, wherever the range lies.
        let (value, with) = if op == Op::Equals {
            (self.read(term, size_for(range)?), with.clone())
        } else {
            let base = range.low.as_ref()?;
            (self.above(term, base)?.register, with - base)
        };
        let with = self.constant(&with, value.size);
        Some(self.emit(op, &[value, with]))
    }

    fn magnitude(&mut self, term: Term) -> Option<Natural> {
        let range = self.terms.range(term);
        let greatest = range.magnitude().high?;
        let size = size_holding(&greatest)?;
        let mut register = self.read(term, size);
        if !range.is_natural() {
            let is_negative = self.compare(Op::AtMost, term, &Int::NEG_ONE)?;
            let is_negative = self.resize(is_negative, size);
            let zero = self.constant(&Int::ZERO, size);
            let negated = self.emit(Op::Subtract, &[zero, register]);
            register = self.emit(Op::Select, &[is_negative, negated, register]);
        }
        Some(Natural { register, greatest })
    }

    fn natural(&mut self, value: &Int) -> Option<Natural> {
        Some(Natural {
            register: self.constant(value, size_holding(value)?),
            greatest: value.clone(),
        })
    }

    fn divide_by(&mut self, dividend: &Natural, divisor: &Int) -> Option<Register> {
        let register = dividend.register;
        match exponent_of(divisor) {
            Some(0) => Some(register),
            Some(places) if places < register.size.bits() => {
                Some(self.emit(Op::ShiftRight(places as u32), &[register]))
            }
            _ => {
                let divisor = self.natural(divisor)?;
                Some(self.divide(dividend, &divisor))
            }
        }
    }

    fn remainder_by(&mut self, dividend: &Natural, divisor: &Int) -> Option<Register> {
        if exponent_of(divisor).is_some() {
            return Some(self.mask(dividend.register, &(divisor - 1)));
        }
        let divisor = self.natural(divisor)?;
        Some(self.remainder(dividend, &divisor))
    }

    fn divide(&mut self, a: &Natural, b: &Natural) -> Register {
        let size = a.register.size.max(b.register.size);
        let operands = [a, b].map(|it| self.resize(it.register, size));
        if [a, b]
            .iter()
            .all(|it| bit_length(&it.greatest) <= SMALL_BITS)
        {
            self.emit(Op::DivideSmall, &operands)
        } else {
            self.emit(Op::Divide, &operands)
        }
    }

    fn remainder(&mut self, a: &Natural, b: &Natural) -> Register {
        let quotient = self.divide(a, b);
        let [a, b] = [a, b].map(|it| self.resize(it.register, quotient.size));
        let multiple = self.emit(Op::Multiply, &[quotient, b]);
        self.emit(Op::Subtract, &[a, multiple])
    }

    /// As [`Numbering::model`] does.
    fn digit(&mut self, digit: &Digit, size: Size) -> Register {
        let small = |register| Natural {
            register,
            greatest: power_of_two(NUMBER_BITS),
        };
        let number = small(self.emit_sized(Op::Number, Size::Narrow, &[]));
        let turns = self.divide_by(&number, &digit.stride.into());
        let turns = self.offset(turns.expect("a stride is small"), &digit.start.into());
        let place = self.remainder_by(&small(turns), &digit.count.into());
        let place = self.resize(place.expect("a count is small"), size);
        self.offset(place, &digit.low)
    }
}

fn can_compute(op: FloatOp) -> bool {
    match op {
        FloatOp::ToInt(width) => width.bits <= 64,
        FloatOp::Add | FloatOp::Mul | FloatOp::Div | FloatOp::Rem | FloatOp::Sqrt => true,
        FloatOp::MulAdd | FloatOp::Round(_) | FloatOp::FromInt | FloatOp::Convert => true,
        _ => false,
    }
}
