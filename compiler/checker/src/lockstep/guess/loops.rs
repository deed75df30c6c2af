//! Guesses how a side's loops move, from a walk of that side alone.

use std::cmp::Ordering;
use std::rc::Rc;

use bils::code::{Compute, FunctionId, Op, Operand};
use bils::helper::{Helper, SeqOp};
use bils::{BinaryOp, Int};

use super::first_turn;
use super::relations::of_items;
use crate::clock::Clock;
use crate::lockstep::bounds::Bounds;
use crate::lockstep::certificate::{
    Certificate, LeafId, Motion, Order, Place, Quantity, Rank, Relation,
};
use crate::lockstep::loops::step;
use crate::lockstep::subject::Subject;
use crate::lockstep::values::{Typed, fresh, leaves, measure, with_values};
use crate::lockstep::walk::{Kind, Tables, Walk};
use crate::term::{Terms, ZERO};

/// Orders are claimed for so many of a loop's variables, and of the values from before it.
const MOST_ORDERED: usize = 6;

/// What a walk of a side alone suggests.
#[derive(Default)]
pub(super) struct Guesses {
    /// The motions that loops are seen to have, and the orders and ranks that they may have.
    pub certificate: Certificate,
    /// The loops that only count and change lists. A summary says all about those.
    pub simple: Vec<Place>,
    pub item_rules: Vec<(Place, Rc<Relation>)>,
    /// The motions in which the first turn differs from the others.
    pub first_motions: Vec<((Place, usize), Motion)>,
}

pub(super) fn describe(
    Guesses {
        certificate,
        simple,
        item_rules,
        first_motions,
    }: &mut Guesses,
    subject: &Subject,
    function: FunctionId,
    clock: &Clock,
) {
    let (terms, tables) = (&mut Terms::default(), &mut Tables::default());
    let any = |terms: &mut Terms, models: &[Typed]| {
        Vec::from_iter(
            models
                .iter()
                .map(|model| fresh(terms, model.ty, model.bounds)),
        )
    };
    let count = subject.program.code(function).capture_names.len() as u32;
    let captures =
        (0..count).map(|index| fresh(terms, subject.types.capture(function, index), &Bounds::Any));
    let captures = captures.collect();
    let mut walk = Walk::new(
        subject,
        function,
        any(terms, &subject.parameters(function)),
        captures,
    );
    let mut loops = Vec::new();
    while let Some(event) = walk.next_event(terms, tables) {
        if event.kind == Kind::LoopEnd {
            continue;
        }
        let outputs = any(terms, &event.outputs);
        walk.resume(&event, ZERO, outputs.clone());
        if event.kind == Kind::Loop {
            loops.push((event, outputs));
        }
    }
    for (event, current) in loops {
        let Some((back, next)) = walk.turns.get(&event.index).cloned() else {
            continue;
        };
        let [current, next] =
            [current, next].map(|values| leaves(&with_values(&event.inputs, values)));
        let place = walk.place(event.index);
        let limits = limits(&walk, event.index);
        let rising = |leaf| limits.iter().map(move |limit| Rank::Rises(leaf, *limit));
        let (mut counters, mut others, mut ranks) = (Vec::new(), Vec::new(), Vec::new());
        for (leaf, (current, next)) in current.iter().zip(&next).enumerate() {
            if current.value.is(&next.value) {
                certificate.motions.insert((place, leaf), Motion::Fixed);
            } else if let Some(step) = step(terms, &back.path, [&current.value, &next.value]) {
                match step.cmp(&Int::ZERO) {
                    Ordering::Less => ranks.push(Rank::Falls(leaf)),
                    Ordering::Equal => {}
                    Ordering::Greater => ranks.extend(rising(leaf)),
                }
                certificate
                    .motions
                    .insert((place, leaf), Motion::Step(step));
                counters.push(leaf);
            } else if measure(terms, &next.value).is_some() {
                others.push(leaf);
                let rule = next.value.sequence().and_then(|list| {
                    of_items(
                        terms,
                        LeafId {
                            side: place.side,
                            number: leaf,
                        },
                        list,
                    )
                });
                item_rules.extend(rule.map(|rule| (place, Rc::new(Relation::Formula(rule)))));
            }
        }
        for (leaf, motion) in first_turn::motions(terms, [&leaves(&event.inputs), &current, &next])
        {
            if !certificate.motions.contains_key(&(place, leaf)) {
                first_motions.push(((place, leaf), motion));
            }
        }
        if others
            .iter()
            .all(|leaf| current[*leaf].value.sequence().is_some())
        {
            simple.push(place);
        }
        for &leaf in others.iter().take(MOST_ORDERED) {
            ranks.extend(rising(leaf).chain([Rank::Falls(leaf), Rank::Shrinks(leaf)]));
        }
        if let [low, high] = others[..] {
            ranks.extend([Rank::Narrows(low, high), Rank::Narrows(high, low)]);
        }
        let is_silent = |index: usize| {
            matches!(
                Kind::of(subject, &walk.code.ops[index]),
                None | Some(Kind::Load | Kind::Law(_))
            )
        };
        if walk.flow.body(event.index).all(is_silent) {
            certificate.pure.insert(place, ranks);
        }
        certificate
            .orders
            .insert(place, orders(&counters, &others, &limits));
    }
    terms.settle(clock);
}

/// How a counter stands to its first value, or to another counter, is known already.
fn orders(counters: &[usize], others: &[usize], limits: &[Operand]) -> Vec<Order> {
    let mut orders = Vec::new();
    let mut add = |leaf: usize, other: Quantity| {
        let own = Quantity::Current(leaf);
        orders.extend([Order(own, other), Order(other, own)]);
    };
    let all = Vec::from_iter(others.iter().chain(counters).copied().take(MOST_ORDERED));
    for (position, &leaf) in all.iter().enumerate() {
        for limit in limits {
            add(leaf, Quantity::Outer(*limit));
        }
        if position < others.len() {
            add(leaf, Quantity::First(leaf));
            for later in &all[position + 1..] {
                add(leaf, Quantity::Current(*later));
            }
        }
    }
    orders
}

/// The values from before a loop that it compares, or whose length it takes.
fn limits(walk: &Walk, header: usize) -> Vec<Operand> {
    use BinaryOp::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
    let body = || walk.flow.body(header).map(|index| &walk.code.ops[index]);
    let inner = Vec::from_iter(body().flat_map(Op::results));
    let mut limits = Vec::new();
    for op in body() {
        let operands = match op {
            Op::Let(
                _,
                Compute::Binary(Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual, a, b),
            ) => vec![*a, *b],
            Op::Let(_, Compute::Helper(Helper::Seq(SeqOp::Len | SeqOp::Get), operands)) => {
                vec![operands[0]]
            }
            _ => continue,
        };
        for operand in operands {
            if !limits.contains(&operand)
                && operand.register().is_none_or(|it| !inner.contains(&it))
            {
                limits.push(operand);
            }
        }
    }
    limits.truncate(MOST_ORDERED);
    limits
}
