//! Small changes to a script. What they leave outside its domain is repaired afterwards.

use std::ops::Range;

use bils::{Int, Value};

use super::corpus::Entry;
use super::draw::{Generator, nearest, set_first_number, spelled};
use super::script::{Script, Sketch, value_of};
use super::space::{Kind, Node, measure};
use super::trace::Comparison;

/// A mutation makes no list longer than this. That is left to [`super::stretch`].
const LONGEST: usize = 300;

impl Generator {
    /// `donor` may give parts. If `has_turns`, the moves themselves may change, and not only their values.
    pub fn mutant(&mut self, parent: &Entry, donor: &Script, has_turns: bool) -> Sketch {
        let mut sketch = Sketch::from(parent.script.clone());
        for _ in 0..1 + self.up_to(3) {
            let count = sketch.script.len();
            if has_turns && (count == 0 || self.one_in(3)) {
                self.change_moves(&mut sketch, donor);
            } else if self.one_in(3)
                && let Some(comparison) = parent.comparison(self.rng())
            {
                self.use_comparison(&mut sketch.script, comparison);
            } else if count > 0 {
                let index = self.rng().usize(..count);
                let node = &sketch.script.roles[index].node;
                let is_alike = |other: &usize| std::rc::Rc::ptr_eq(&donor.roles[*other].node, node);
                let other = (index..donor.len())
                    .chain(0..index.min(donor.len()))
                    .find(is_alike);
                let other = other.map(|other| donor.moves[other].value());
                self.change(node, value_of(&mut sketch.script.moves[index]), other);
            }
        }
        sketch
    }

    /// A part of a list of this length. It is likely to be short, and is empty only if the list is.
    pub fn span(&mut self, length: usize) -> Range<usize> {
        let count = length.min(1 + self.up_to(length));
        let start = self.rng().usize(..=length - count);
        start..start + count
    }

    /// A place between the items of a list, which is likely to be an end.
    fn gap(&mut self, length: usize) -> Range<usize> {
        let place = match self.rng().u8(..4) {
            0 => 0,
            1 => length,
            _ => self.rng().usize(..=length),
        };
        place..place
    }

    fn change_moves(&mut self, sketch: &mut Sketch, donor: &Script) {
        let script = &mut sketch.script;
        let (span, gap) = (self.span(script.len()), self.gap(script.len()));
        match self.rng().u8(..6) {
            0 => script.splice(span, &Script::default(), 0),
            1 if script.len() < LONGEST => {
                script.splice(span.clone(), &script.part(span), 2 + self.up_to(7))
            }
            2 if script.len() < LONGEST => script.splice(gap, &script.part(span), 1),
            3 if script.len() < LONGEST => {
                script.splice(gap, &donor.part(self.span(donor.len())), 1)
            }
            _ => (sketch.new_calls, sketch.place) = (1 + self.up_to(3), gap.start.max(1)),
        }
    }

    /// Goes down to some part, and changes that. `donor` is the same part of another value.
    fn change(&mut self, node: &Node, value: &mut Value, donor: Option<&Value>) {
        if let Some(donor) = donor
            && self.one_in(24)
        {
            return value.clone_from(donor);
        }
        let theirs = match donor {
            Some(Value::Tuple(parts) | Value::List(parts)) => &parts[..],
            _ => &[],
        };
        let (items, theirs_at) = match (&node.kind, &mut *value) {
            (_, Value::Bool(truth)) => return *truth ^= true,
            (_, Value::Int(number)) => return *number = self.changed_number(node, number),
            (Kind::Sum(..), _) if self.one_in(3) => return *value = self.value(node),
            (_, Value::Tuple(items) | Value::List(items)) => match node.item() {
                Some(item) if items.is_empty() || self.one_in(2) => {
                    return self.change_items(item, items, theirs);
                }
                Some(_) => (items, Some(self.rng().usize(..theirs.len().max(1)))),
                None => (items, None),
            },
            _ => return,
        };
        let index = self.part_to_change(node, items);
        if matches!(node.kind, Kind::Sum(..)) && index == 0 {
            // A variant needs fields of its own.
            *value = self.value(node);
        } else {
            self.change(
                node.part(index),
                &mut items[index],
                theirs.get(theirs_at.unwrap_or(index)),
            );
        }
    }

    /// A list holds more to change than a scalar does, and a constant nothing.
    fn part_to_change(&mut self, node: &Node, parts: &[Value]) -> usize {
        if node.item().is_some() {
            return self.rng().usize(..parts.len());
        }
        let weight = |index: usize| match &node.part(index).kind {
            _ if !node.uses(parts, index) => 0,
            Kind::Number(range, _) if range.only_value().is_some() => 0,
            Kind::Unit | Kind::Function(_) => 0,
            Kind::List(..) | Kind::Array(..) => 3,
            _ => 1,
        };
        let mut left = self
            .rng()
            .usize(..(0..parts.len()).map(weight).sum::<usize>().max(1));
        for index in 0..parts.len() {
            match left.checked_sub(weight(index)) {
                Some(rest) => left = rest,
                None => return index,
            }
        }
        0
    }

    fn changed_number(&mut self, node: &Node, number: &Int) -> Int {
        let sign = if self.one_in(2) { 1 } else { -1 };
        let bits = match &node.kind {
            Kind::Number(range, _) => range.bits().unwrap_or(34),
            _ => 1,
        };
        let changed = match self.rng().u8(..10) {
            0 | 1 => number + sign,
            2 => number + sign * self.rng().i32(2..=16),
            3 => number + (Int::from(sign) << self.rng().usize(..bits)),
            4 => match self.rng().u8(..5) {
                0 => -number,
                1 => number * 2,
                2 => number / 2,
                3 => number * 10 + self.rng().u8(..10),
                _ => number / 10,
            },
            _ => return self.number(node),
        };
        nearest(node, changed)
    }

    fn change_items(&mut self, item: &Node, items: &mut Vec<Value>, donor: &[Value]) {
        let (span, gap) = (self.span(items.len()), self.gap(items.len()));
        let longest = LONGEST.max(items.len());
        match self.rng().u8(..16) {
            0 | 1 => {
                items.drain(span);
            }
            2..=4 => {
                items.splice(gap, self.piece(item));
            }
            5 => {
                items.splice(span, self.piece(item));
            }
            6 => {
                items.splice(gap, items[span].to_vec());
            }
            7 if super::space::size(&Value::List(items[span.clone()].to_vec())) < LONGEST => {
                let count = span.len() * (1 + self.up_to(15));
                let copies: Vec<_> = items[span.clone()]
                    .iter()
                    .cycle()
                    .take(count)
                    .cloned()
                    .collect();
                items.splice(span.end..span.end, copies);
            }
            8 => {
                items.splice(span, donor[self.span(donor.len())].to_vec());
            }
            9 => {
                items.splice(gap.start.., donor[self.gap(donor.len()).start..].to_vec());
            }
            _ if items.is_empty() => *items = self.piece(item),
            10 => {
                let copy = items[self.rng().usize(..items.len())].clone();
                items[span].fill(copy);
            }
            // The length stays, and so do the fields of a text.
            11 | 12 => {
                let span = if self.one_in(3) { 0..items.len() } else { span };
                let is_separator =
                    |it: &Value| item.is_letter() && self.phrases.is_separator(measure(it));
                let places: Vec<_> = span.filter(|index| !is_separator(&items[*index])).collect();
                for (place, new) in places.into_iter().zip(self.piece(item).iter().cycle()) {
                    items[place] = new.clone();
                }
            }
            13 => {
                let other = self.rng().usize(..items.len());
                items.swap(span.start, other);
            }
            _ => self.arrange(item, items),
        }
        items.truncate(longest);
    }

    /// Gives the items an order that chance seldom does, and that programs assume or test for.
    pub fn arrange(&mut self, item: &Node, items: &mut [Value]) {
        let length = items.len();
        match self.rng().u8(..8) {
            0 | 1 => items.sort(),
            2 => {
                items.sort();
                items.reverse();
            }
            3 => self.rng().shuffle(items),
            4 => (0..length / 2).for_each(|index| items[length - 1 - index] = items[index].clone()),
            kind => {
                self.count_up(item, items);
                match kind {
                    5 => self.rng().shuffle(items),
                    6 if self.one_in(2) => items.reverse(),
                    _ => {}
                }
            }
        }
    }

    /// Makes the items ascend strictly, by the first number in each.
    pub fn count_up(&mut self, item: &Node, items: &mut [Value]) {
        let start = match (self.rng().u8(..3), items.first()) {
            (2, Some(Value::Int(first))) => first.clone(),
            (start, _) => start.min(1).into(),
        };
        for (index, value) in items.iter_mut().enumerate() {
            set_first_number(item, value, &start + index);
        }
    }

    /// Tries to turn a comparison round: where one operand stands in the input, the other takes its place.
    /// This is the input-to-state correspondence of RedQueen (Aschermann and others, NDSS 2019).
    fn use_comparison(&mut self, script: &mut Script, (a, b): Comparison) {
        let (a, b) = if self.one_in(4) { (b, a) } else { (a, b) };
        let step = if a == b || self.one_in(3) {
            self.rng().i128(-1..=1)
        } else {
            0
        };
        let ways = [(a, b.saturating_add(step)), (b, a.saturating_add(step))];
        if !self.one_in(4)
            && ways
                .iter()
                .any(|(old, new)| self.replace(script, *old, *new))
        {
            return;
        }
        if ways
            .iter()
            .any(|(old, new)| self.respell(script, *old, *new))
        {
            return;
        }
        // The operand may be a sum or a multiple of numbers, or the length of a part of a list.
        let divisor = if self.one_in(2) {
            1
        } else {
            1 + self.up_to(31) as i128
        };
        let difference = ways[0].1.saturating_sub(a) / divisor;
        let takes_list = self.one_in(2);
        let is_candidate = |value: &Value| match value {
            Value::List(_) => takes_list,
            _ => !takes_list && measure(value).is_some(),
        };
        self.at_some(script, &is_candidate, &mut |this, node, value| {
            let now = measure(value).unwrap_or(0);
            this.set_measure(node, value, now.saturating_add(difference));
        });
    }

    fn replace(&mut self, script: &mut Script, old: i128, new: i128) -> bool {
        self.at_some(
            script,
            &|value| measure(value) == Some(old),
            &mut |this, node, value| this.set_measure(node, value, new),
        )
    }

    /// Changes one of the parts that pass the test, or now and then all. False if there is none.
    fn at_some(
        &mut self,
        script: &mut Script,
        test: &dyn Fn(&Value) -> bool,
        change: &mut dyn FnMut(&mut Self, &Node, &mut Value),
    ) -> bool {
        let mut count = 0;
        for (node, value) in script.values() {
            node.visit(value, &mut |_, value| count += usize::from(test(value)));
        }
        if count == 0 {
            return false;
        }
        let chosen = match self.rng().u8(..6) {
            0 => 0..count,
            1 => 0..1,
            2 => count - 1..count,
            _ => {
                let one = self.rng().usize(..count);
                one..one + 1
            }
        };
        let mut met = 0;
        for (node, value) in script.values() {
            node.visit(value, &mut |node, value| {
                if test(value) {
                    if chosen.contains(&met) {
                        change(self, node, value);
                    }
                    met += 1;
                }
            });
        }
        true
    }

    fn set_measure(&mut self, node: &Node, value: &mut Value, measure: i128) {
        match value {
            Value::Int(number) => *number = nearest(node, measure.into()),
            Value::List(items) if (0..=LONGEST as i128).contains(&measure) => {
                // Long lists of long lists would be too large.
                let most = LONGEST * 16 / items.first().map_or(1, super::space::size);
                let (old, new) = (items.len(), most.min(measure as usize));
                if old == 0 || self.one_in(2) {
                    self.resize(node.part(0), items, new);
                } else if new > old {
                    let place = self.rng().usize(..old);
                    items.splice(place..place, vec![items[place].clone(); new - old]);
                } else {
                    let place = self.rng().usize(..=new);
                    items.drain(place..place + old - new);
                }
            }
            _ => {}
        }
    }

    /// Replaces a number where a text or a list of bytes spells it. False if none does.
    fn respell(&mut self, script: &mut Script, old: i128, new: i128) -> bool {
        let (mut is_done, keeps_width) = (false, !self.one_in(3));
        for (node, value) in script.values() {
            node.visit(value, &mut |node, value| {
                let (Some(item), Value::List(items) | Value::Tuple(items)) = (node.item(), value)
                else {
                    return;
                };
                if is_done || !item.is_letter() {
                    return;
                }
                let mut places = numerals(items, old, new, keeps_width);
                if places.is_empty() || self.one_in(4) {
                    for [old, new] in spellings([old, new]) {
                        let old = spelled(item, &old);
                        let windows = items.windows(old.len().max(1)).enumerate();
                        let found = windows.filter(|(_, it)| **it == old).take(8);
                        places.extend(
                            found.map(|(start, _)| (start..start + old.len(), new.clone())),
                        );
                    }
                }
                if let Some((place, new)) = self.rng().choice(places) {
                    items.splice(place, spelled(item, &new));
                    is_done = true;
                }
            });
        }
        is_done
    }
}

/// Each run of digits that reads as `old`, with the digits of `new`. Those may get zeros in front to fill the run.
fn numerals(
    letters: &[Value],
    old: i128,
    new: i128,
    keeps_width: bool,
) -> Vec<(Range<usize>, Vec<i128>)> {
    let digit = |letter: &Value| {
        Some(measure(letter)? - i128::from(b'0')).filter(|it| (0..10).contains(it))
    };
    let (mut places, mut start) = (Vec::new(), 0);
    for run in letters.chunk_by(|a, b| digit(a).is_some() && digit(b).is_some()) {
        let number = run.iter().try_fold(0i128, |sum, it| {
            sum.checked_mul(10)?.checked_add(digit(it)?)
        });
        if number == old.checked_abs() && number.is_some() {
            let (width, new) = (
                if keeps_width { run.len() } else { 0 },
                new.saturating_mul(if old < 0 { -1 } else { 1 }),
            );
            let text = format!("{new:0width$}");
            places.push((
                start..start + run.len(),
                text.bytes().map(i128::from).collect(),
            ));
        }
        start += run.len();
    }
    places
}

/// Both as hexadecimal numerals, as characters, and as bytes in either order.
fn spellings(numbers: [i128; 2]) -> [[Vec<i128>; 2]; 4] {
    let bits = 128 - (numbers[0] | numbers[1]).leading_zeros() as usize;
    let width = bits.div_ceil(8).next_power_of_two();
    let character = |number| u32::try_from(number).ok().and_then(char::from_u32);
    let all = [
        numbers.map(|it| format!("{it:x}").into_bytes()),
        numbers.map(|it| String::from_iter(character(it)).into_bytes()),
        numbers.map(|it| it.to_le_bytes()[..width].to_vec()),
        numbers.map(|it| it.to_be_bytes()[16 - width..].to_vec()),
    ];
    all.map(|both| both.map(|bytes| bytes.into_iter().map(i128::from).collect()))
}
