//! Small changes to a script. What they leave outside its domain is repaired afterwards.

use std::ops::Range;

use bils::{Int, Value};

use super::corpus::Entry;
use super::draw::{Generator, nearest, spelled};
use super::script::{Plan, Script, value_of};
use super::space::{Kind, Node, measure, parts};
use super::trace::Comparison;

/// A mutation makes no list longer than this. That is left to [`super::stretch`].
const LONGEST: usize = 300;

impl Generator {
    /// `donor` may give parts. If `has_turns`, the moves themselves may change, and not only their values.
    pub fn mutant(&mut self, parent: &Entry, donor: &Script, has_turns: bool) -> Plan {
        let mut plan = Plan::from(parent.script.clone());
        for _ in 0..1 + self.up_to(3) {
            let count = plan.script.len();
            if has_turns && (count == 0 || self.one_in(3)) {
                self.change_moves(&mut plan, donor);
            } else if self.one_in(3)
                && let Some(comparison) = parent.comparison(self.rng())
            {
                self.use_comparison(&mut plan.script, comparison);
            } else if count > 0 {
                let index = self.rng().usize(..count);
                let node = &plan.script.roles[index].node;
                let is_alike = |other: &usize| std::rc::Rc::ptr_eq(&donor.roles[*other].node, node);
                let other = (index..donor.len())
                    .chain(0..index.min(donor.len()))
                    .find(is_alike);
                let other = other.map(|other| donor.moves[other].value());
                self.change(node, value_of(&mut plan.script.moves[index]), other);
            }
        }
        plan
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

    fn change_moves(&mut self, plan: &mut Plan, donor: &Script) {
        let script = &mut plan.script;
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
            _ => (plan.new_calls, plan.place) = (1 + self.up_to(3), gap.start.max(1)),
        }
    }

    /// Goes down to some part, and changes that. `donor` is the same part of another value.
    fn change(&mut self, node: &Node, value: &mut Value, donor: Option<&Value>) {
        if let Some(donor) = donor.filter(|_| self.one_in(24)) {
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
        // A list holds more to change than a scalar does.
        let [first, second] = [(); 2].map(|()| self.rng().usize(..items.len()));
        let prefers_second = matches!(items[second], Value::List(_)) || !node.uses(items, first);
        let index = if prefers_second { second } else { first };
        if matches!(node.kind, Kind::Sum(..)) && (index == 0 || !node.uses(items, index)) {
            *value = self.value(node);
        } else {
            // An enum's field that is not in use holds a filler, which repair makes valid.
            self.change(
                node.part(index),
                &mut items[index],
                theirs.get(theirs_at.unwrap_or(index)),
            );
        }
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
        match self.rng().u8(..14) {
            0 | 1 => drop(items.drain(span)),
            2..=4 => drop(items.splice(gap, self.piece(item))),
            5 => drop(items.splice(span, self.piece(item))),
            6 => drop(items.splice(gap, items[span].to_vec())),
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
            8 => drop(items.splice(span, donor[self.span(donor.len())].to_vec())),
            9 => drop(items.splice(gap.start.., donor[self.gap(donor.len()).start..].to_vec())),
            _ if items.is_empty() => *items = self.piece(item),
            10 => {
                let copy = items[self.rng().usize(..items.len())].clone();
                items[span].fill(copy);
            }
            11 => {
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
            let mut next = Some(&start + index);
            item.visit(value, &mut |node, value| {
                if let Value::Int(number) = value
                    && let Some(next) = next.take()
                {
                    *number = nearest(node, next);
                }
            });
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
        // The operand may be a sum, or a multiple, of something in the input.
        let divisor = if self.one_in(2) {
            1
        } else {
            1 + self.up_to(31) as i128
        };
        let difference = ways[0].1.saturating_sub(a) / divisor;
        self.at_some(script, &|_| true, &mut |this, node, value| {
            let now = measure(value).unwrap_or(0);
            this.set_measure(node, value, now.saturating_add(difference));
        });
    }

    fn replace(&mut self, script: &mut Script, old: i128, new: i128) -> bool {
        self.at_some(
            script,
            &|measure| measure == old,
            &mut |this, node, value| this.set_measure(node, value, new),
        )
    }

    /// Changes one of the numbers and lists whose measure passes the test, or now and then all. False if there is none.
    fn at_some(
        &mut self,
        script: &mut Script,
        test: &dyn Fn(i128) -> bool,
        change: &mut dyn FnMut(&mut Self, &Node, &mut Value),
    ) -> bool {
        let mut count = 0;
        for (node, value) in script.values() {
            node.visit(value, &mut |_, value| {
                count += usize::from(measure(value).is_some_and(test))
            });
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
                if measure(value).is_some_and(test) {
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
                self.resize(node.part(0), items, most.min(measure as usize));
            }
            _ => {}
        }
    }

    /// Replaces a number where a text or a list of bytes spells it. False if none does.
    fn respell(&mut self, script: &mut Script, old: i128, new: i128) -> bool {
        let (mut is_done, first) = (false, self.rng().usize(..SPELLINGS));
        for (node, value) in script.values() {
            node.visit(value, &mut |node, value| {
                let Some(item) = node.item().filter(|item| item.is_letter() && !is_done) else {
                    return;
                };
                for spelling in (first..SPELLINGS).chain(0..first) {
                    let [old, new] = spellings(spelling, [old, new]).map(|it| spelled(item, &it));
                    let found = parts(value)
                        .windows(old.len().max(1))
                        .position(|it| it == old);
                    if let (Some(start), Value::List(items) | Value::Tuple(items)) =
                        (found, &mut *value)
                    {
                        items.splice(start..start + old.len(), new);
                        return is_done = true;
                    }
                }
            });
        }
        is_done
    }
}

const SPELLINGS: usize = 5;

/// As a decimal or hexadecimal numeral, as a character, or as bytes in either order.
fn spellings(kind: usize, numbers: [i128; 2]) -> [Vec<i128>; 2] {
    let bits = 128 - (numbers[0] | numbers[1]).leading_zeros() as usize;
    let width = bits.div_ceil(8).next_power_of_two();
    numbers.map(|number| {
        let bytes = match kind {
            0 => number.to_string().into_bytes(),
            1 => format!("{number:x}").into_bytes(),
            2 => {
                String::from_iter(u32::try_from(number).ok().and_then(char::from_u32)).into_bytes()
            }
            3 => number.to_le_bytes()[..width].to_vec(),
            _ => number.to_be_bytes()[16 - width..].to_vec(),
        };
        bytes.into_iter().map(i128::from).collect()
    })
}
