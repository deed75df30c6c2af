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

mod conform;

use bils::Value;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::space::{Kind, Node, Number, Rule, measure};
use crate::term::Range;
pub(super) use conform::Rigour;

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
