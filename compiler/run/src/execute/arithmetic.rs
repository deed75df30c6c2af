//! The instructions on words. Each leaves to the interpreter's code whatever it is not sure of, a panic included.

use bils::Int;
use bils::helper::{FloatOp, Format};

use super::processor::{Exit, Result};
use crate::instruction::{Bounds, Word, Words};
use crate::words::WordBank;

impl WordBank {
    /// The operands, if neither is negative or needs more than 64 bits. That is the common case, and the quick one.
    #[inline(always)]
    fn naturals(&self, words: &Words) -> Option<(u64, u64)> {
        let ([a, a_high], [b, b_high]) = (self.halves(words.a), self.halves(words.b));
        if a_high | b_high != 0 {
            std::hint::cold_path();
            return None;
        }
        Some((a, b))
    }

    #[inline(always)]
    pub(super) fn checked(
        &mut self,
        words: &Words,
        natural: impl FnOnce(u64, u64) -> Option<u64>,
    ) -> Result {
        let (a, b) = self.naturals(words).ok_or(Exit::Rare)?;
        let result = natural(a, b).ok_or(Exit::Rare)?;
        end_of_instruction();
        if result > words.bounds.greatest {
            return Err(Exit::Rare);
        }
        self.set(words.into, result.into());
        end_of_instruction();
        Ok(())
    }

    /// It panics where the quotient does not fit, which is never more than the dividend.
    #[inline(always)]
    pub(super) fn remainder(
        &mut self,
        words: &Words,
        natural: impl FnOnce(u64, u64) -> Option<u64>,
    ) -> Result {
        let (a, b) = self.naturals(words).ok_or(Exit::Rare)?;
        if a > words.bounds.greatest {
            return Err(Exit::Rare);
        }
        self.set(words.into, natural(a, b).ok_or(Exit::Rare)?.into());
        end_of_instruction();
        Ok(())
    }

    /// The rare cases of those two.
    pub(super) fn exact(
        &mut self,
        words: &Words,
        result: impl FnOnce(i128, i128) -> Option<i128>,
    ) -> Result {
        match result(self.get(words.a), self.get(words.b)) {
            Some(result) if words.bounds.contains(result) => self.set(words.into, result),
            _ => return Err(Exit::Slow),
        }
        Ok(())
    }

    /// For a signed type of up to 64 bits.
    #[inline(always)]
    pub(super) fn signed(
        &mut self,
        words: &Words,
        result: impl FnOnce(i64, i64) -> Option<i64>,
    ) -> Result {
        if let Some(a) = self.short(words.a)
            && let Some(b) = self.short(words.b)
            && let Some(result) = result(a, b)
            && fits_signed(result, words)
        {
            self.set(words.into, result.into());
            end_of_instruction();
            return Ok(());
        }
        Err(Exit::Slow)
    }

    /// It panics where the quotient does not fit.
    #[inline(always)]
    pub(super) fn signed_remainder(&mut self, words: &Words) -> Result {
        self.signed(words, |a, b| {
            if fits_signed(a, words) && b != -1 {
                a.checked_rem(b)
            } else {
                None
            }
        })
    }

    #[inline(never)]
    pub(super) fn fits(
        &mut self,
        words: &Words,
        exact: impl FnOnce(i128, i128) -> Option<i128>,
    ) -> Result {
        let result = exact(self.get(words.a), self.get(words.b)).ok_or(Exit::Slow)?;
        self.set(words.into, words.bounds.contains(result).into());
        Ok(())
    }

    #[inline(always)]
    pub(super) fn unsigned(&mut self, words: &Words, bits: impl FnOnce(u64, u64) -> u64) {
        let bits = bits(self.get(words.a) as u64, self.get(words.b) as u64);
        self.set(words.into, (bits & words.bounds.greatest).into());
        end_of_instruction();
    }

    #[inline(always)]
    pub(super) fn sign_extend(&mut self, words: &Words) {
        let spare = 64u32.wrapping_sub(words.bounds.bits());
        let bits = (self.get(words.a) as i64).wrapping_shl(spare);
        self.set(words.into, bits.wrapping_shr(spare).into());
    }

    #[inline(always)]
    fn places(&self, words: &Words) -> Result<u32> {
        match self.halves(words.b) {
            [places, 0] if places < words.bounds.bits().into() => Ok(places as u32),
            _ => Err(Exit::Slow),
        }
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, words: &Words) -> Result {
        let places = self.places(words)?;
        let bits = (self.get(words.a) as u64).wrapping_shl(places);
        self.set(words.into, words.bounds.wrap(bits));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, words: &Words) -> Result {
        let places = self.places(words)?;
        let value = words.bounds.wrap(self.get(words.a) as u64);
        if words.bounds.is_signed() {
            self.set(words.into, (value as i64).wrapping_shr(places).into());
        } else {
            self.set(words.into, (value as u64).wrapping_shr(places).into());
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn count(&mut self, words: &Words, count: impl FnOnce(u64) -> u32) {
        let bits = self.get(words.a) as u64 & u64::MAX >> (64 - words.bounds.bits());
        self.set(words.into, count(bits).into());
    }

    #[inline(always)]
    pub(super) fn on_floats(&mut self, words: &Words, result: impl FnOnce(f64, f64) -> f64) {
        self.set_float(words.into, result(self.float(words.a), self.float(words.b)));
    }

    #[inline(always)]
    pub(super) fn compare_floats(&mut self, words: &Words, test: impl FnOnce(f64, f64) -> bool) {
        self.set(
            words.into,
            test(self.float(words.a), self.float(words.b)).into(),
        );
    }

    #[inline(never)]
    pub(super) fn on_ranks(
        &mut self,
        into: Word,
        operands: [Word; 2],
        (op, format): &(FloatOp, Format),
    ) -> Result {
        let [a, b] = operands.map(|operand| Int::from(self.get(operand)));
        self.set(
            into,
            op.apply(*format, [&a, &b, &b])
                .try_into()
                .or(Err(Exit::Slow))?,
        );
        Ok(())
    }
}

/// Keeps the compiler from merging the ends of two instructions, which would cost each a jump.
#[inline(always)]
fn end_of_instruction() {
    std::hint::black_box(());
}

/// In wasm a checked product is a call, which operands of 32 bits can do without.
#[inline(always)]
pub(super) fn natural_product(a: u64, b: u64) -> Option<u64> {
    if cfg!(target_family = "wasm") && (a | b) >> 32 == 0 {
        return Some(a * b);
    }
    a.checked_mul(b)
}

#[inline(always)]
pub(super) fn signed_product(a: i64, b: i64) -> Option<i64> {
    if cfg!(target_family = "wasm") && i32::try_from(a).is_ok() && i32::try_from(b).is_ok() {
        return Some(a * b);
    }
    a.checked_mul(b)
}

/// The general multiplication and division are several times slower than those of 64 bits.
#[inline(always)]
pub(super) fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

#[inline(always)]
pub(super) fn quotient(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => a.checked_div(b).map(i128::from),
        _ => a.checked_div(b),
    }
}

/// Nothing where the quotient does not fit.
pub(super) fn remainder(a: i128, b: i128, bounds: Bounds) -> Option<i128> {
    let quotient = quotient(a, b).filter(|quotient| bounds.contains(*quotient))?;
    Some(a - quotient * b)
}

/// A negative number fits a signed type if its complement does.
#[inline(always)]
fn fits_signed(value: i64, words: &Words) -> bool {
    (value ^ (value >> 63)) as u64 <= words.bounds.greatest
}
