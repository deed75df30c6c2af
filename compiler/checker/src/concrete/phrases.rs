//! Lists as a parser would meet them: the programs' own texts, runs of one item, and fields with separators.
//!
//! Items drawn one by one almost never spell a keyword or repeat ten times.

use bils::code::{Compute, Constant, Op, Operand};
use bils::{BinaryOp, Int, Program};
use rustc_hash::FxHashMap;

use crate::game::Game;
use crate::sampler::Sampler;
use crate::term::Range;

/// Signs, digits, letters and white space, which std's parsers and classes treat apart.
const COMMON: &[u8] = b"+-0019 aZ";
const MAX_PIECES: usize = 5;
const LONGEST_RUN: usize = 18;

pub(super) struct Phrases {
    texts: Vec<Vec<Int>>,
    /// The literals that may be characters.
    letters: Vec<Int>,
}

impl Phrases {
    pub fn new(game: &Game) -> Phrases {
        let mut letters = game.literals();
        letters
            .retain(|literal| Range::new(b' ', b'~').contains(literal) || *literal == b'\n'.into());
        Phrases {
            texts: game.programs.iter().flat_map(written_lists).collect(),
            letters,
        }
    }

    pub fn draw(&self, sampler: &mut Sampler, range: &Range) -> Vec<Int> {
        let count = sampler.rng.usize(1..=MAX_PIECES);
        let mut list = Vec::new();
        if sampler.rng.bool() {
            (0..count.min(3)).for_each(|_| list.extend(self.piece(sampler, range)));
        } else {
            // The fields are alike, so that a list is likely to be wrong in one place at most.
            let (separator, field) = (self.letter(sampler, range), self.piece(sampler, range));
            list = vec![field; count].join(&separator);
            let place = if sampler.rng.bool() {
                0
            } else {
                sampler.rng.usize(..=list.len())
            };
            list.splice(
                place..place,
                sampler.rng.bool().then(|| self.letter(sampler, range)),
            );
        }
        list.into_iter().map(|item| range.nearest(item)).collect()
    }

    fn piece(&self, sampler: &mut Sampler, range: &Range) -> Vec<Int> {
        match sampler.rng.u8(..6) {
            0..2 if !self.texts.is_empty() => {
                self.texts[sampler.rng.usize(..self.texts.len())].clone()
            }
            2 => vec![self.letter(sampler, range); sampler.rng.usize(2..=LONGEST_RUN)],
            _ => vec![self.letter(sampler, range)],
        }
    }

    fn letter(&self, sampler: &mut Sampler, range: &Range) -> Int {
        let known = match sampler.rng.u8(..5) {
            0 | 1 => sampler.rng.choice(&self.letters).cloned(),
            2 | 3 => sampler.rng.choice(COMMON).map(|byte| (*byte).into()),
            _ => None,
        };
        known.unwrap_or_else(|| sampler.draw(range))
    }
}

/// The lists of integers that stand in the program's text.
fn written_lists(program: &Program) -> Vec<Vec<Int>> {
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
            lists[number].insert(0, head.clone());
            numbers.insert(Operand::Register(*into), number);
        }
    }
    lists
}
