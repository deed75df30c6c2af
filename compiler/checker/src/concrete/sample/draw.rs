//! Draws values at random. The parts of one input share a style, since many faults need all of them to be alike.

use bils::{Int, Value};
use fastrand::Rng;

use super::facts::Facts;
use super::phrases::Phrases;
use super::space::{Kind, Node, Number, Rule, saturated};
use crate::game::Game;
use crate::sampler::Sampler;
use crate::term::Range;

/// About how many items the lists of a new input have in all.
const ROOM: usize = 400;

pub(super) struct Generator {
    pub sampler: Sampler,
    pub phrases: Phrases,
    pub facts: Facts,
    style: Style,
    /// How many more items the input in hand may get.
    room: usize,
}

#[derive(Default)]
struct Style {
    /// Whether each value of a range is as likely as any other. Otherwise small ones and limits are preferred.
    is_uniform: bool,
    /// Whether numbers stay among those that have been accepted.
    is_cautious: bool,
    /// If there is one, uniform numbers lie within this distance of zero.
    bound: Option<i128>,
    longest: usize,
    /// The length that most lists have.
    common: usize,
}

impl Generator {
    pub fn new(game: &Game, slots: usize) -> Generator {
        let mut sampler = Sampler::new(game.literals());
        sampler.formats = game.float_formats();
        Generator {
            sampler,
            phrases: Phrases::new(game),
            facts: Facts::new(slots),
            style: Style::default(),
            room: 0,
        }
    }

    pub fn rng(&mut self) -> &mut Rng {
        &mut self.sampler.rng
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.sampler.rng.u32(..times) == 0
    }

    /// A number up to `most`, of which each power of two is as likely as the next.
    pub fn up_to(&mut self, most: usize) -> usize {
        let bits = self.rng().u32(..=most.max(1).ilog2() + 1);
        self.rng().usize(..=most.min((1 << bits) - 1))
    }

    /// Starts an input. Lists get longer as more have been `played`.
    pub fn begin(&mut self, played: u64) {
        self.sampler.begin();
        let is_uniform = played > 16 && self.one_in(3);
        let longest = match self.rng().u8(..16) {
            0 if played > 200 => 100,
            1..8 => 2 + 2 * played.max(1).ilog2() as usize,
            _ => 2 + played.max(1).ilog2() as usize / 2,
        };
        let is_cautious = self.one_in(8) != self.facts.often_rejects();
        let common = self.rng().usize(..=longest);
        let bound = match self.rng().u8(..4) {
            0 => Some(self.phrases.number(&mut self.sampler.rng).saturating_abs()),
            1 => Some(1 << self.rng().u32(2..24)),
            _ => None,
        };
        self.style = Style {
            bound,
            is_uniform,
            is_cautious,
            longest,
            common,
        };
        self.room = ROOM;
    }

    pub fn value(&mut self, node: &Node) -> Value {
        match &node.kind {
            Kind::Unit | Kind::Function(_) => node.filler(),
            Kind::Bool => Value::Bool(self.rng().bool()),
            Kind::Number(..) => Value::Int(self.number(node)),
            Kind::Tuple(parts) => Value::Tuple(parts.iter().map(|part| self.value(part)).collect()),
            Kind::Array(item, length) => Value::Tuple(self.items(item, *length)),
            Kind::Sum(parts, _) => {
                let Kind::Number(tags, _) = &parts[0].kind else {
                    return node.filler();
                };
                let tag = self.uniform(tags);
                self.variant(node, tag)
            }
            Kind::List(item, rule, lengths) => {
                if item.is_letter() && self.one_in(if *rule == Rule::Text { 2 } else { 4 }) {
                    return Value::List(self.phrase(item));
                }
                let Style {
                    longest, common, ..
                } = self.style;
                let length = if self.one_in(3) {
                    self.rng().usize(..=longest)
                } else {
                    common
                };
                let length = length
                    .min(self.room)
                    .clamp(*lengths.start(), *lengths.end());
                self.room = self.room.saturating_sub(length);
                Value::List(self.items(item, length))
            }
        }
    }

    /// A value of a sum with this tag.
    pub fn variant(&mut self, sum: &Node, tag: Int) -> Value {
        let mut value = sum.filler();
        let parts = super::space::parts(&mut value);
        parts[0] = Value::Int(tag);
        for index in 1..parts.len() {
            if sum.uses(parts, index) {
                parts[index] = self.value(sum.part(index));
            }
        }
        value
    }

    /// They are drawn one by one, or else from a few.
    pub fn items(&mut self, item: &Node, count: usize) -> Vec<Value> {
        if count < 3 || !self.one_in(4) {
            return (0..count).map(|_| self.value(item)).collect();
        }
        let few = self.rng().usize(2..=4);
        let few: Vec<_> = (0..few).map(|_| self.value(item)).collect();
        (0..count)
            .map(|_| few[self.rng().usize(..few.len())].clone())
            .collect()
    }

    pub fn number(&mut self, node: &Node) -> Int {
        let Kind::Number(range, number) = &node.kind else {
            return Int::ZERO;
        };
        if self.style.is_cautious
            && let Some(seen) = self.facts.seen(node)
        {
            if seen.is_few() && self.sampler.rng.bool() {
                return seen.choose(&mut self.sampler.rng).into();
            }
            let hull = seen.hull();
            return self.number_in(node, &hull);
        }
        let is_letter = match number {
            Number::Child => return Int::ZERO,
            Number::Byte => true,
            Number::Character => !self.one_in(4),
            Number::Integer | Number::Tag | Number::Other => false,
        };
        if is_letter {
            let letter = self
                .phrases
                .letter(&mut self.sampler.rng, self.style.is_uniform);
            return range.nearest(letter.into());
        }
        self.number_in(node, range)
    }

    /// The range is a part of the node's.
    pub fn number_in(&mut self, node: &Node, range: &Range) -> Int {
        let number = if node.is(Number::Other) && !self.sampler.formats.is_empty() {
            self.sampler.draw(range)
        } else if node.is(Number::Byte) {
            self.uniform(range)
        } else if self.style.is_uniform {
            let near = self
                .style
                .bound
                .map(|bound| range.meet(&Range::new(-bound, bound)));
            self.uniform(near.as_ref().filter(|it| !it.is_empty()).unwrap_or(range))
        } else {
            self.sampler.draw_whole(range)
        };
        nearest(node, number)
    }

    fn uniform(&mut self, range: &Range) -> Int {
        match range.ends() {
            Some((low, high)) => self.rng().i128(saturated(low)..=saturated(high)).into(),
            None => range.nearest(self.rng().i32(..).into()),
        }
    }

    /// A text as a parser would meet it.
    pub fn phrase(&mut self, item: &Node) -> Vec<Value> {
        let phrase = self.phrases.phrase(&mut self.sampler.rng);
        spelled(item, &phrase)
    }

    /// A few items that belong together.
    pub fn piece(&mut self, item: &Node) -> Vec<Value> {
        let is_number = matches!(item.kind, Kind::Number(..));
        if (item.is_letter() && !self.one_in(3)) || (is_number && self.one_in(16)) {
            let piece = self.phrases.piece(&mut self.sampler.rng);
            return spelled(item, &piece);
        }
        let count = 1 + self.up_to(3);
        self.items(item, count)
    }
}

/// The items for the bytes of a text, or for a table of the programs'.
pub(super) fn spelled(item: &Node, bytes: &[i128]) -> Vec<Value> {
    let number = |number: i128| Value::Int(nearest(item, number.into()));
    if item.is(Number::Character)
        && let Ok(bytes) = bytes.iter().map(|it| u8::try_from(*it)).collect()
        && let Ok(text) = String::from_utf8(bytes)
    {
        return text
            .chars()
            .map(|it| number(u32::from(it).into()))
            .collect();
    }
    bytes.iter().copied().map(number).collect()
}

pub(super) fn set_first_number(node: &Node, value: &mut Value, new: Int) {
    let mut new = Some(new);
    node.visit(value, &mut |node, value| {
        if let Value::Int(number) = value
            && !node.is(Number::Tag)
            && let Some(new) = new.take()
        {
            *number = nearest(node, new);
        }
    });
}

/// The closest number that the node allows.
pub(super) fn nearest(node: &Node, number: Int) -> Int {
    match &node.kind {
        Kind::Number(_, Number::Character) if (0xd800..=0xdfff).contains(&saturated(&number)) => {
            0xe000.into()
        }
        Kind::Number(range, _) if !range.contains(&number) => range.nearest(number),
        _ => number,
    }
}
