//! Changes a rejected input to be like the accepted ones.

use bils::Value;
use rustc_hash::FxHashSet;

use super::{Seen, Span, Spans, measure_of};
use crate::concrete::sample::draw::{Generator, nearest};
use crate::concrete::sample::space::{Kind, LONGEST, Node};
use crate::term::Range;

/// How closely a value is made to follow the facts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rigour {
    /// A list may be longer than any so far, and a number may be a new one between the known ones.
    Loose,
    Strict,
}

impl Generator {
    /// The value needs [`Generator::repair`] afterwards.
    pub fn conform(&mut self, node: &Node, value: &mut Value, rigour: Rigour) {
        let mut spans = Spans::default();
        let relates = rigour == Rigour::Strict || !self.one_in(4);
        self.conform_part(node, value, rigour, relates.then_some(&mut spans));
    }

    fn conform_part(
        &mut self,
        node: &Node,
        value: &mut Value,
        rigour: Rigour,
        mut spans: Option<&mut Spans>,
    ) {
        let allowed = self.allowed(node, rigour, spans.as_deref());
        if let (Some(now), Some(allowed)) = (measure_of(node, value), allowed) {
            self.confine(node, value, now, allowed, rigour);
        }
        if let (Some(spans), Some(measure)) = (&mut spans, measure_of(node, value)) {
            spans.note(node.slot, measure);
        }
        let (Value::Tuple(items) | Value::List(items)) = value else {
            return;
        };
        let for_items = node
            .item()
            .and_then(|item| self.allowed(item, rigour, spans.as_deref()));
        for index in 0..items.len() {
            if node.uses(items, index) {
                self.conform_part(
                    node.part(index),
                    &mut items[index],
                    rigour,
                    spans.as_deref_mut(),
                );
            }
        }
        let Some(&Seen {
            ascends,
            descends,
            is_distinct,
            ..
        }) = self.facts.seen(node)
        else {
            return;
        };
        if is_distinct {
            make_distinct(node.part(0), items, for_items);
        }
        if ascends || descends {
            items.sort();
        }
        if descends && (!ascends || self.one_in(2)) {
            items.reverse();
        }
    }

    fn allowed(&self, node: &Node, rigour: Rigour, spans: Option<&Spans>) -> Option<Span> {
        let mut own = self.facts.seen(node)?.span;
        if let (Kind::List(..), Rigour::Loose) = (&node.kind, rigour) {
            own.1 = LONGEST as i128;
        }
        let Some(beside) = spans.map(|spans| self.facts.beside(node.slot, spans)) else {
            return Some(own);
        };
        // What is bounded by another grows with it, as an index does with its list.
        if beside.1 < i128::MAX && rigour == Rigour::Loose && node.item().is_none() {
            own.1 = beside.1;
        }
        let both = (own.0.max(beside.0), own.1.min(beside.1));
        Some(if both.0 <= both.1 { both } else { own })
    }

    fn confine(
        &mut self,
        node: &Node,
        value: &mut Value,
        now: i128,
        (low, high): Span,
        rigour: Rigour,
    ) {
        let is_outside = now < low || now > high;
        match (value, self.facts.seen(node)) {
            (Value::List(items), _) if is_outside => {
                self.resize(node.part(0), items, now.clamp(low, high) as usize)
            }
            (Value::Int(number), Some(seen))
                if rigour == Rigour::Strict && seen.is_few() && !seen.measures.contains(&now) =>
            {
                *number = nearest(
                    node,
                    seen.choose(&mut self.sampler.rng).clamp(low, high).into(),
                );
            }
            (Value::Int(number), _) if is_outside && low <= high => {
                *number = self.number_in(node, &Range::new(low, high))
            }
            _ => {}
        }
    }
}

/// A number that comes again gives way to a free one. Any other item is left out.
fn make_distinct(item: &Node, items: &mut Vec<Value>, allowed: Option<Span>) {
    let mut met = FxHashSet::default();
    let repeats: Vec<bool> = items.iter().map(|it| !met.insert(it.clone())).collect();
    let numbers = match item.kind {
        Kind::Number(..) => allowed,
        _ => None,
    };
    let numbers = numbers.into_iter().flat_map(|(low, high)| low..=high);
    let mut free = numbers
        .map(|it| Value::Int(nearest(item, it.into())))
        .take(2 * items.len())
        .filter(|it| !met.contains(it));
    let mut repeats = repeats.into_iter();
    items.retain_mut(|it| {
        repeats.next() == Some(false) || free.next().map(|new| *it = new).is_some()
    });
}
