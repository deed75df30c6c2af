//! Texts as a parser would meet them: the programs' own words, numerals, runs, and fields with separators.
//!
//! Letters drawn one by one almost never spell a keyword or repeat ten times.

use bils::code::{Compute, Constant, Op, Operand};
use bils::{BinaryOp, Program};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::space::saturated;
use crate::game::Game;

/// Signs, digits, letters and white space, which std's parsers and classes treat apart.
const COMMON: &[u8] = b"+-00119 aabzAZ";
/// One of each length in UTF-8, white space and a digit beyond ASCII, and letters whose other case is longer.
const UNUSUAL: [char; 8] = ['é', 'É', '€', '😀', '\u{a0}', '٣', 'ß', 'İ'];
const MAX_FIELDS: usize = 8;
const LONGEST_RUN: usize = 18;

pub(super) struct Phrases {
    texts: Vec<Vec<i128>>,
    numbers: Vec<i128>,
    /// The literals that may be ASCII characters, and those of them that may be separators.
    letters: Vec<u8>,
    separators: Vec<u8>,
}

impl Phrases {
    pub fn new(game: &Game) -> Phrases {
        let numbers: Vec<_> = game.literals().iter().map(saturated).collect();
        let bytes = numbers.iter().filter_map(|it| u8::try_from(*it).ok());
        let letters: Vec<_> = bytes
            .filter(|it| it.is_ascii_graphic() || it.is_ascii_whitespace())
            .collect();
        Phrases {
            texts: game.programs.iter().flat_map(written_lists).collect(),
            numbers,
            separators: letters
                .iter()
                .copied()
                .filter(|it| !it.is_ascii_alphanumeric())
                .collect(),
            letters,
        }
    }

    pub fn is_separator(&self, letter: Option<i128>) -> bool {
        self.separators
            .iter()
            .any(|it| Some(i128::from(*it)) == letter)
    }

    pub fn phrase(&self, rng: &mut Rng) -> Vec<i128> {
        if rng.bool() {
            return (0..rng.usize(1..=3))
                .flat_map(|_| self.piece(rng))
                .collect();
        }
        // The fields are alike, so that a text is likely to be wrong in one place at most.
        let separator = rng.choice(&self.separators).copied().unwrap_or(b' ');
        let mut fields = vec![self.piece(rng); rng.usize(1..=MAX_FIELDS)];
        if rng.bool() {
            let odd = rng.usize(..fields.len());
            fields[odd] = self.piece(rng);
        }
        fields.join(&i128::from(separator))
    }

    /// The bytes of a word, or the items of a table.
    pub fn piece(&self, rng: &mut Rng) -> Vec<i128> {
        let text = match rng.u8(..16) {
            0..5 if !self.texts.is_empty() => {
                return self.texts[rng.usize(..self.texts.len())].clone();
            }
            5 | 6 => return vec![self.letter(rng, false).into(); rng.usize(2..=LONGEST_RUN)],
            7 | 8 => (rng.u32(..1000) >> rng.u32(..10)).to_string(),
            9 => self
                .number(rng)
                .saturating_add(rng.i128(-1..=1))
                .to_string(),
            10 => self.unusual(rng).to_string(),
            _ => return vec![self.letter(rng, false).into()],
        };
        text.bytes().map(i128::from).collect()
    }

    /// One of the programs', or the limit of a type.
    pub fn number(&self, rng: &mut Rng) -> i128 {
        let limit = 1i128 << ((8 << rng.u32(..4)) - rng.u32(..2));
        match rng.u8(..4) {
            0 => limit,
            1 => -limit,
            _ => rng.choice(&self.numbers).copied().unwrap_or(limit),
        }
    }

    fn unusual(&self, rng: &mut Rng) -> char {
        let code = match rng.u8(..4) {
            0 => u32::try_from(self.number(rng)).ok(),
            1 => Some(rng.u32(..=u32::from(char::MAX)) >> rng.u32(..13)),
            _ => None,
        };
        code.and_then(char::from_u32)
            .unwrap_or(UNUSUAL[rng.usize(..UNUSUAL.len())])
    }

    /// An ASCII character. Unless `is_uniform`, it is likely to mean something to the programs.
    pub fn letter(&self, rng: &mut Rng, is_uniform: bool) -> u8 {
        let known = match rng.u8(..16) {
            0 => Some(rng.u8(..128)),
            _ if is_uniform => None,
            1..7 => rng.choice(&self.letters).copied(),
            7..13 => rng.choice(COMMON).copied(),
            13 => Some(rng.u8(b'a'..=b'z')),
            _ => None,
        };
        known.unwrap_or_else(|| rng.u8(b' '..=b'~'))
    }
}

/// The lists of integers that stand in the program's text.
fn written_lists(program: &Program) -> Vec<Vec<i128>> {
    let constant = |operand: &Operand| {
        if let Operand::Constant(index) = operand {
            Some(&program.constants[*index as usize])
        } else {
            None
        }
    };
    let mut lists = Vec::new();
    for code in &program.functions {
        let mut numbers = FxHashMap::default();
        for op in &code.ops {
            let Op::Let(into, Compute::Binary(BinaryOp::Cons, head, tail)) = op else {
                continue;
            };
            let Some(Constant::Int(head)) = constant(head) else {
                continue;
            };
            let number = numbers.get(tail).copied().unwrap_or(lists.len());
            lists.resize(lists.len().max(number + 1), Vec::new());
            lists[number].insert(0, saturated(head));
            numbers.insert(Operand::Register(*into), number);
        }
    }
    lists
}
