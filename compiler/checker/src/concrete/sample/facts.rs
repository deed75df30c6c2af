//! Learns what the accepted inputs have in common, and changes a rejected one to be like them.
//!
//! An input is *accepted* if the left side returns on it. Whether an assumption or an `assert!` turns the others away
//! makes no difference. The facts are likely invariants in the manner of Daikon: all that has held so far, out of
//!
//! - bounds on each number and each length, and the numbers themselves while they are few;
//! - bounds on the difference of any two, which give `k <= v.len()`, equal lengths and square matrices;
//! - that a list ascends, descends, or has no item twice.
//!
//! After `[0]`, `[1, 0]` and `[2, 0, 1]`, items are at least 0, less than the length, and distinct. So a rejected
//! `[5, 5, 5, 5]` becomes a permutation. A fact that holds by chance is dropped once an input without it is accepted.

use bils::Value;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::draw::{Generator, nearest};
use super::space::{Kind, LONGEST, Node, Number, Rule, measure};
use crate::term::Range;

/// Differences are kept among so many slots.
const RELATED: usize = 24;
const FEW: usize = 12;

/// The least and the greatest.
type Span = (i128, i128);

pub(super) struct Facts {
    seen: Vec<Option<Seen>>,
    /// At `[a][b]`, the most by which a measure of slot `a` has exceeded one of `b` in the same value.
    excess: Vec<[Option<i128>; RELATED]>,
    /// A moving average of how many inputs in 1,024 are not accepted.
    rejections: u32,
}

pub(super) struct Seen {
    span: Span,
    /// The different measures, up to one more than [`FEW`].
    measures: Vec<i128>,
    ascends: bool,
    descends: bool,
    is_distinct: bool,
}

impl Seen {
    fn new(measure: i128) -> Seen {
        Seen {
            span: (measure, measure),
            measures: Vec::new(),
            ascends: true,
            descends: true,
            is_distinct: true,
        }
    }

    pub fn hull(&self) -> Range {
        Range::new(self.span.0, self.span.1)
    }

    pub fn is_few(&self) -> bool {
        self.measures.len() <= FEW
    }

    pub fn choose(&self, rng: &mut Rng) -> i128 {
        self.measures[rng.usize(..self.measures.len())]
    }
}

/// The spans of the slots that have been met in one value.
#[derive(Default)]
struct Spans([Option<Span>; RELATED]);

impl Spans {
    fn note(&mut self, slot: usize, measure: i128) {
        if let Some(span) = self.0.get_mut(slot) {
            widen(span.get_or_insert((measure, measure)), measure);
        }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, Span)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(slot, span)| Some((slot, (*span)?)))
    }
}

fn widen(span: &mut Span, measure: i128) {
    *span = (span.0.min(measure), span.1.max(measure));
}

/// An array has its length for a measure, so that its items can be related to that.
fn measure_of(node: &Node, value: &Value) -> Option<i128> {
    match node.kind {
        Kind::Array(_, length) => Some(length as i128),
        Kind::Number(_, Number::Child) | Kind::List(_, Rule::Tree, _) => None,
        _ => measure(value),
    }
}

impl Facts {
    pub fn new(slots: usize) -> Facts {
        Facts {
            seen: (0..slots).map(|_| None).collect(),
            excess: vec![[None; RELATED]; RELATED],
            rejections: 0,
        }
    }

    pub fn seen(&self, node: &Node) -> Option<&Seen> {
        self.seen[node.slot].as_ref()
    }

    pub fn count(&mut self, is_accepted: bool) {
        self.rejections = self.rejections - self.rejections / 64 + if is_accepted { 0 } else { 16 };
    }

    pub fn often_rejects(&self) -> bool {
        self.rejections > 128
    }

    pub fn learn(&mut self, node: &Node, accepted: &mut Value) {
        let mut spans = Spans::default();
        node.visit(accepted, &mut |node, value| {
            let Some(measure) = measure_of(node, value) else {
                return;
            };
            spans.note(node.slot, measure);
            let seen = self.seen[node.slot].get_or_insert_with(|| Seen::new(measure));
            widen(&mut seen.span, measure);
            if seen.is_few() && !seen.measures.contains(&measure) {
                seen.measures.push(measure);
            }
            if let Value::List(items) | Value::Tuple(items) = value {
                seen.ascends = seen.ascends && items.is_sorted();
                seen.descends = seen.descends && items.iter().rev().is_sorted();
                seen.is_distinct = seen.is_distinct && {
                    let mut met = FxHashSet::default();
                    items.iter().all(|item| met.insert(item))
                };
            }
        });
        for (a, (_, greatest)) in spans.iter() {
            for (b, (least, _)) in spans.iter() {
                let excess = &mut self.excess[a][b];
                *excess = Some(greatest.saturating_sub(least)).max(*excess);
            }
        }
    }

    /// Where the slot may lie beside the spans met so far. A wide gap is taken for chance, and a bound of a little
    /// less than the other for a strict one.
    fn beside(&self, slot: usize, spans: &Spans) -> Span {
        let mut allowed = (i128::MIN, i128::MAX);
        if slot >= RELATED {
            return allowed;
        }
        let tight = |excess: Option<i128>| excess.filter(|it| (-2..=1).contains(it));
        for (other, (least, greatest)) in spans.iter() {
            if let Some(excess) = tight(self.excess[slot][other]) {
                allowed.1 = allowed.1.min(least.saturating_add(excess));
            }
            if let Some(excess) = tight(self.excess[other][slot]) {
                allowed.0 = allowed.0.max(greatest.saturating_sub(excess));
            }
        }
        allowed
    }
}

/// How closely a value is made to follow the facts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rigour {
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
