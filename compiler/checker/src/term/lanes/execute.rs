//! The loops that carry out the instructions.
//!
//! All of it is inlined into [`run`], of which there is a copy for each width of the processor's vectors.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use bils::helper::{FloatOp, Format, Rounding};

use super::{Instruction, LANES, Op, Size};
use crate::term::BitOp;

pub(super) struct Registers {
    pub narrow: Vec<Vec<Wrapping<u64>>>,
    wide: Vec<Vec<Wrapping<u128>>>,
}

impl Registers {
    pub fn new([narrow, wide]: [usize; 2]) -> Registers {
        Registers {
            narrow: vec![vec![Wrapping(0); LANES]; narrow],
            wide: vec![vec![Wrapping(0); LANES]; wide],
        }
    }
}

/// Runs the batch whose first lane has this number.
#[cfg_attr(
    target_arch = "x86_64",
    multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))
)]
pub(super) fn run(code: &[Instruction], registers: &mut Registers, first: u64) {
    let Registers { narrow, wide } = registers;
    for instruction in code {
        let (into, [a, b, c]) = (
            instruction.into.index,
            instruction.operands.map(|it| it.index),
        );
        if instruction.into.size == Size::Wide {
            let mut out = std::mem::take(&mut wide[into]);
            match instruction.op {
                Op::Constant(word) => out.fill(Wrapping(word)),
                Op::Resize => map(&mut out, &narrow[a], |a| Wrapping(a.0.into())),
                op => on_words(op, &mut out, [&wide[a], &wide[b], &wide[c]], Wrapping(1)),
            }
            wide[into] = out;
            continue;
        }
        let mut out = std::mem::take(&mut narrow[into]);
        match instruction.op {
            Op::Number => (out.iter_mut().zip(first..)).for_each(|(out, number)| out.0 = number),
            Op::Constant(word) => out.fill(Wrapping(word as u64)),
            Op::Resize => map(&mut out, &wide[a], |a| Wrapping(a.0 as u64)),
            Op::DivideSmall => zip(&mut out, &narrow[a], &narrow[b], divide_small),
            Op::Float(op, format) => {
                let operands = [&*narrow[a], &narrow[b], &narrow[c]];
                match format {
                    Format::F32 => on_floats(op, Format::F32, &mut out, operands),
                    Format::F64 => on_floats(op, Format::F64, &mut out, operands),
                }
            }
            op => on_words(
                op,
                &mut out,
                [&narrow[a], &narrow[b], &narrow[c]],
                Wrapping(1),
            ),
        }
        narrow[into] = out;
    }
}

#[inline(always)]
fn on_words<W>(op: Op, out: &mut [W], [a, b, c]: [&[W]; 3], one: W)
where
    W: Copy + Default + Ord,
    W: Add<Output = W> + Sub<Output = W> + Mul<Output = W> + Div<Output = W>,
    W: BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W>,
    W: Shl<usize, Output = W> + Shr<usize, Output = W>,
{
    let zero = W::default();
    let flag = |holds| if holds { one } else { zero };
    match op {
        Op::Add => zip(out, a, b, |a, b| a + b),
        Op::Subtract => zip(out, a, b, |a, b| a - b),
        Op::Multiply => zip(out, a, b, |a, b| a * b),
        Op::ShiftLeft(places) => map(out, a, |a| a << places as usize),
        Op::ShiftRight(places) => map(out, a, |a| a >> places as usize),
        Op::Bits(BitOp::And) => zip(out, a, b, |a, b| a & b),
        Op::Bits(BitOp::Or) => zip(out, a, b, |a, b| a | b),
        Op::Bits(BitOp::Xor) => zip(out, a, b, |a, b| a ^ b),
        Op::Divide => zip(out, a, b, |a, b| if b == zero { zero } else { a / b }),
        Op::AtMost => zip(out, a, b, |a, b| flag(a <= b)),
        Op::Equals => zip(out, a, b, |a, b| flag(a == b)),
        Op::Select => zip3(out, [a, b, c], |a, b, c| c ^ ((b ^ c) & (zero - a))),
        _ => unreachable!("`run` takes the others"),
    }
}

type Word = Wrapping<u64>;

/// A float from 2^52 to 2^53 is a whole number, and its low bits are how far it lies above 2^52. The quotient of
/// two numbers below that is too far from the next whole number to be rounded up to it.
#[inline(always)]
fn divide_small(a: Word, b: Word) -> Word {
    const BIAS: f64 = (1u64 << 52) as f64;
    let float = |word: Word| f64::from_bits(word.0 | BIAS.to_bits()) - BIAS;
    let quotient = Wrapping(((float(a) / float(b)).floor() + BIAS).to_bits() ^ BIAS.to_bits());
    if b.0 == 0 { Wrapping(0) } else { quotient }
}

/// As [`FloatOp::apply`] does.
#[inline(always)]
fn on_floats(op: FloatOp, format: Format, out: &mut [Word], [a, b, c]: [&[Word]; 3]) {
    let value = |word: Word| format.value_at(word.0 as i64);
    let rank = |value: f64| Wrapping(format.rank_of(value) as u64);
    match op {
        FloatOp::Add => zip(out, a, b, |a, b| rank(value(a) + value(b))),
        FloatOp::Mul => zip(out, a, b, |a, b| rank(value(a) * value(b))),
        FloatOp::Div => zip(out, a, b, |a, b| rank(value(a) / value(b))),
        FloatOp::Rem => zip(out, a, b, |a, b| rank(value(a) % value(b))),
        FloatOp::Sqrt => map(out, a, |a| rank(value(a).sqrt())),
        FloatOp::MulAdd => zip3(out, [a, b, c], |a, b, c| match format {
            Format::F32 => rank(
                (value(a) as f32)
                    .mul_add(value(b) as f32, value(c) as f32)
                    .into(),
            ),
            Format::F64 => rank(value(a).mul_add(value(b), value(c))),
        }),
        FloatOp::Round(Rounding::Floor) => map(out, a, |a| rank(value(a).floor())),
        FloatOp::Round(Rounding::Ceil) => map(out, a, |a| rank(value(a).ceil())),
        FloatOp::Round(Rounding::Trunc) => map(out, a, |a| rank(value(a).trunc())),
        FloatOp::Round(Rounding::TiesAway) => map(out, a, |a| rank(value(a).round())),
        FloatOp::Round(Rounding::TiesEven) => map(out, a, |a| rank(value(a).round_ties_even())),
        FloatOp::FromInt => map(out, a, |a| match format {
            Format::F32 => rank((a.0 as i64 as f32).into()),
            Format::F64 => rank(a.0 as i64 as f64),
        }),
        FloatOp::Convert => map(out, a, |a| rank(format.other().value_at(a.0 as i64))),
        FloatOp::ToInt(width) if width.signed => {
            let greatest = i64::MAX >> (64 - width.bits);
            map(out, a, |a| {
                Wrapping((value(a) as i64).min(greatest).max(-1 - greatest) as u64)
            })
        }
        FloatOp::ToInt(width) => {
            let greatest = u64::MAX >> (64 - width.bits);
            map(out, a, |a| Wrapping((value(a) as u64).min(greatest)))
        }
        _ => unreachable!("the others are not compiled"),
    }
}

#[inline(always)]
fn map<A: Copy, W>(out: &mut [W], a: &[A], compute: impl Fn(A) -> W) {
    for (out, a) in out[..LANES].iter_mut().zip(&a[..LANES]) {
        *out = compute(*a);
    }
}

#[inline(always)]
fn zip<W: Copy>(out: &mut [W], a: &[W], b: &[W], compute: impl Fn(W, W) -> W) {
    zip3(out, [a, b, b], |a, b, _| compute(a, b));
}

#[inline(always)]
fn zip3<W: Copy>(out: &mut [W], [a, b, c]: [&[W]; 3], compute: impl Fn(W, W, W) -> W) {
    let (out, a, b, c) = (&mut out[..LANES], &a[..LANES], &b[..LANES], &c[..LANES]);
    for lane in 0..LANES {
        out[lane] = compute(a[lane], b[lane], c[lane]);
    }
}
