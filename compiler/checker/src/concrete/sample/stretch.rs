//! Makes one thing in a script large: a list, a number, or a run of calls.
//!
//! No gradient leads to the 256th item, at which a `u8` counter overflows. So sizes are taken from around the limits
//! of the integer types, the programs' constants, and the operands of their comparisons.

use std::ops::RangeInclusive;

use bils::Value;

use super::corpus::Entry;
use super::draw::{Generator, nearest, set_first_number};
use super::script::Script;
use super::space::{Kind, Node, saturated, size};
use crate::game::Game;

/// Sizes are tried in classes, each of which gets as much work as the next.
const CLASSES: [RangeInclusive<usize>; 5] = [
    8..=99,
    100..=1999,
    2000..=19_999,
    20_000..=149_999,
    150_000..=1 << 25,
];
const LIMITS: [usize; 4] = [1 << 7, 1 << 8, 1 << 15, 1 << 16];
/// Of a script, in scalars and in moves.
const MAX_SIZE: usize = 1 << 20;
const MAX_MOVES: usize = 140_000;

pub(super) struct Class {
    pub sizes: RangeInclusive<usize>,
    /// The limits and the constants among them.
    marks: Vec<usize>,
}

pub(super) fn classes(game: &Game) -> Vec<Class> {
    let literals = game.literals();
    let literals = literals
        .iter()
        .filter_map(|it| usize::try_from(saturated(it).unsigned_abs()).ok());
    let marks: Vec<_> = literals.chain(LIMITS).collect();
    let class = |sizes: RangeInclusive<usize>| Class {
        marks: marks
            .iter()
            .copied()
            .filter(|mark| sizes.contains(mark))
            .collect(),
        sizes,
    };
    CLASSES.map(class).into()
}

impl Generator {
    /// A size of the class, at or just past a mark.
    pub fn size_in(&mut self, class: &Class, parent: &Entry) -> usize {
        let compared = parent
            .comparison(self.rng())
            .and_then(|(a, b)| usize::try_from(a.max(b)).ok());
        let mark = match self.rng().u8(..8) {
            0 | 1 if compared.is_some_and(|it| class.sizes.contains(&it)) => compared,
            2 => None,
            _ => self.rng().choice(&class.marks).copied(),
        };
        let Some(mark) = mark else {
            let least = *class.sizes.start();
            return self
                .rng()
                .usize(least..=(4 * least).max(*class.sizes.end()).min(12 * least));
        };
        match self.rng().u8(..8) {
            0 => mark - 1,
            1 | 2 => mark,
            3..=5 => mark + 1,
            6 => mark + 2,
            _ => mark + self.rng().usize(..=mark),
        }
    }

    pub fn stretch(&mut self, script: &mut Script, size: usize, has_turns: bool) {
        let mut counts = [0; 2];
        for (node, value) in script.values() {
            node.visit(value, &mut |node, _| {
                if let Some(target) = target(node, size) {
                    counts[target] += 1;
                }
            });
        }
        if has_turns && (counts == [0; 2] || !self.one_in(3)) {
            return self.repeat_moves(script, size);
        }
        let kind = usize::from(counts[0] == 0 || (counts[1] > 0 && self.one_in(5)));
        // The first is the outermost. Numbers may all have to be large, as two bounds of a loop.
        let first = if self.one_in(3) {
            0
        } else {
            self.rng().usize(..counts[kind].max(1))
        };
        let chosen = first..if self.one_in(4) { first + 2 } else { first + 1 };
        let mut met = 0;
        for (node, value) in script.values() {
            node.visit(value, &mut |node, value| {
                if target(node, size) != Some(kind) {
                    return;
                }
                match value {
                    _ if !chosen.contains(&met) => {}
                    Value::List(items) => self.lengthen(node.part(0), items, size),
                    _ => *value = Value::Int(nearest(node, size.into())),
                }
                met += 1;
            });
        }
    }

    fn repeat_moves(&mut self, script: &mut Script, times: usize) {
        let mut span = self.span(script.len());
        // The first call most often only makes what the others use.
        if span.start == 0 && script.len() > 1 && !self.one_in(4) {
            span = 1..span.end.max(2);
        }
        let part = script.part(span.clone());
        if part.len() * times <= MAX_MOVES && part.size() * times <= MAX_SIZE {
            script.splice(span.clone(), &part, times);
            // Equal arguments would fill no set.
            let (counts, draws) = (self.one_in(4), self.one_in(5));
            let repeated = script.values().skip(span.start).take(part.len() * times);
            for (index, (node, value)) in repeated.enumerate() {
                if counts {
                    set_first_number(node, value, (index / part.len()).into());
                } else if draws {
                    *value = self.value(node);
                }
            }
        }
    }

    fn lengthen(&mut self, item: &Node, items: &mut Vec<Value>, count: usize) {
        if items.is_empty() {
            *items = self.piece(item);
        }
        let largest = items.iter().map(size).max().unwrap_or(1);
        if count * largest > MAX_SIZE || items.is_empty() {
            return;
        }
        let mut span = self.span(items.len());
        if self.one_in(4) {
            span = 0..items.len();
        }
        // The longer the period, the more a run of it costs, and the less often it is tried.
        if span.len() * count * largest > MAX_SIZE || self.rng().usize(..span.len() + 8) >= 6 {
            span.end = span.start + 1;
        }
        match self.rng().u8(..10) {
            0 | 1 => *items = vec![items[span.start].clone(); count],
            2 => *items = vec![self.value(item); count],
            3 => self.resize(item, items, count),
            4 => {
                self.resize(item, items, count);
                self.arrange(item, items);
            }
            5 => {
                items.resize(count, items[span.start].clone());
                self.count_up(item, items);
            }
            // The rest stays around the run, which has that length, or gives it to the whole.
            6 => repeat(items, span, count),
            7 => {
                let missing = count.saturating_sub(items.len());
                let run: Vec<_> = items[span.clone()]
                    .iter()
                    .cycle()
                    .take(missing)
                    .cloned()
                    .collect();
                items.splice(span.end..span.end, run);
            }
            8 => {
                *items = items[span.clone()]
                    .iter()
                    .cycle()
                    .take(span.len() * count)
                    .cloned()
                    .collect()
            }
            // Brackets that open need as many that close.
            _ => {
                let later = self.rng().usize(span.start..items.len());
                repeat(items, later..later + 1, count);
                if later > span.start {
                    repeat(items, span.start..span.start + 1, count);
                }
            }
        }
    }
}

/// 0 for a list that may have this length, and 1 for a number that may have this value.
fn target(node: &Node, size: usize) -> Option<usize> {
    match &node.kind {
        Kind::List(_, _, lengths) if size <= lengths.end() + 1 => Some(0),
        Kind::Number(range, _) if range.contains(&(size - 1).into()) && !node.is_letter() => {
            Some(1)
        }
        _ => None,
    }
}

fn repeat(items: &mut Vec<Value>, span: std::ops::Range<usize>, times: usize) {
    let run: Vec<_> = items[span.clone()]
        .iter()
        .cycle()
        .take(span.len() * times)
        .cloned()
        .collect();
    items.splice(span, run);
}
