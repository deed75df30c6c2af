//! Seeded floats of the kinds at which programs go wrong.

use bils::Int;
use bils::helper::{Format, Width};

use super::Sampler;
use crate::term::{Range, bit_length};

/// How often a float is drawn again for lying outside the range.
const ATTEMPTS: usize = 4;

impl Sampler {
    /// A rank in the range, if that looks like a float's. Nothing else tells, since in bils a float is an integer.
    pub(super) fn draw_float(&mut self, range: &Range) -> Option<Int> {
        let exact = Format::ALL
            .into_iter()
            .find(|format| *range == Range::ranks(*format));
        let format = exact.or_else(|| self.likely_format(range))?;
        for _ in 0..ATTEMPTS {
            let rank = self.float(format);
            if range.contains(&rank) && Range::ranks(format).contains(&rank) {
                return Some(rank);
            }
        }
        None
    }

    /// For a range that an assumption has narrowed, or that is not known.
    fn likely_format(&mut self, range: &Range) -> Option<Format> {
        if self.formats.is_empty() || self.rng.u8(..4) == 0 {
            return None;
        }
        let Some((low, high)) = range.ends() else {
            let format = self.rng.choice(&self.formats).copied();
            return if self.rng.u8(..4) > 0 { format } else { None };
        };
        if Width::ALL
            .iter()
            .any(|width| *range == Range::new(width.least(), width.greatest()))
        {
            return None;
        }
        let bits = bit_length(low).max(bit_length(high));
        self.formats.iter().copied().find(|format| {
            bits > format.fraction_bits() && range.meet(&Range::ranks(*format)) == *range
        })
    }

    fn float(&mut self, format: Format) -> Int {
        if self.rng.u8(..8) < self.smallness {
            let divisor = [1.0, 1.0, 2.0, 10.0, 10.0, 100.0][self.rng.usize(..6)];
            let spread = self.spread * self.rng.i32(1..4);
            return format.rank(f64::from(self.rng.i32(-spread..=spread)) / divisor);
        }
        let (fraction_bits, infinity) = (format.fraction_bits(), format.infinity());
        let near = self.rng.i8(-1..=1) * i8::from(self.rng.bool());
        let magnitude: Int = match self.rng.u8(..12) {
            0 => return format.nan().into(),
            1 => Int::ZERO,
            2 => [1, 1 << fraction_bits, infinity - 1, infinity, infinity][self.rng.usize(..5)]
                .into(),
            3 | 4 => return self.named_float(format) + near,
            5 => return self.rng.choice(&self.recent).cloned().unwrap_or_default() + near,
            // Here whole numbers overflow an integer type, or cease to be floats.
            6 => format.rank((1u128 << self.rng.u32(..66)) as f64) + near,
            7 => format.rank((self.rng.u64(..) >> self.rng.u32(..64)) as f64),
            8 => format.rank(f64::from(self.rng.u8(..)) + 0.5) + near,
            9 | 10 => {
                let digits = self.rng.u32(..1_000_000) >> self.rng.u32(..20);
                let exponent = self.rng.i32(-8..4) * [1, 1, 1, 5][self.rng.usize(..4)];
                format
                    .parse(&format!("{digits}e{exponent}"))
                    .unwrap_or_default()
            }
            _ => self.rng.i64(0..infinity).into(),
        };
        if self.rng.u8(..3) == 0 {
            -1 - magnitude
        } else {
            magnitude
        }
    }

    /// One of the programs' floats, or of their integers as a float.
    fn named_float(&mut self, format: Format) -> Int {
        let literal = self.rng.choice(&self.literals).cloned().unwrap_or_default();
        match i32::try_from(&literal) {
            Ok(small) if bit_length(&literal) <= format.fraction_bits() => {
                format.rank(small.into())
            }
            _ => literal,
        }
    }
}
