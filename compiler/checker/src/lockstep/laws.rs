//! Helpers that walk over a list. Each is an unknown function, of which a law is known.
//!
//! A call is no event. Calls whose arguments are shown equal share their result, on one side or across the two.

use bils::helper::Helper;
use ir::Type;
use side::Side;

use super::entail::Logic;
use super::utf8;
use super::values::{equality, same_lists};
use super::walk::{Event, Walk};
use crate::symbolic::{Sequence, Value};
use crate::term::{FALSE, Range, Sort, TRUE, Term, Terms};

/// A call is compared with only so many others by more than a glance.
const MOST_PROOFS: usize = 4;

#[derive(Default)]
pub(super) struct Calls(Vec<Call>);

struct Call {
    helper: Helper,
    arguments: Vec<Value>,
    /// Of its last argument. A search does not depend on the type of a map's values.
    ty: Type,
    result: Term,
    is_used_by: [bool; 2],
}

impl Calls {
    /// Resumes a walk that has come to such a helper.
    pub fn apply(&mut self, logic: &mut Logic, walk: &mut Walk, event: &Event, helper: Helper) {
        let arguments = Vec::from_iter(event.inputs.iter().map(|it| it.value.clone()));
        let (Some(list), Some(last)) = (arguments[0].sequence().cloned(), event.inputs.last())
        else {
            return walk.resume(event, event.reach.latest, vec![Value::Void]);
        };
        let position = self.same_call(logic, walk, event, helper, &arguments);
        let position = position.unwrap_or_else(|| {
            let result = match helper {
                Helper::IsUtf8 => logic.terms.unknown(Sort::Bool),
                _ => logic.terms.variable(Sort::Int, Range::new(0, u64::MAX)),
            };
            self.0.push(Call {
                helper,
                arguments,
                ty: last.ty.clone(),
                result,
                is_used_by: [false; 2],
            });
            self.0.len() - 1
        });
        let call = &mut self.0[position];
        call.is_used_by[walk.subject.side] = true;
        let laws = match helper {
            Helper::IsUtf8 => validity(logic, &list, call.result),
            _ => search(logic, &list, &last.value, call.result),
        };
        walk.resume(event, event.reach.latest, vec![Value::Scalar(call.result)]);
        walk.assume(&event.reach, &laws);
        walk.record.has_conclusions |= !laws.is_empty();
    }

    /// The position of an earlier call that gives the same.
    fn same_call(
        &self,
        logic: &mut Logic,
        walk: &Walk,
        event: &Event,
        helper: Helper,
        arguments: &[Value],
    ) -> Option<usize> {
        let ty = event.inputs.last()?.ty;
        // The right side mostly makes the left side's calls in their order. Any other is likely to repeat a recent one.
        let is_due = |position: &usize| {
            walk.subject.side == Side::Right && !self.0[*position].is_used_by[Side::Right]
        };
        let (mut order, rest): (Vec<_>, Vec<_>) = (0..self.0.len())
            .filter(|it| self.0[*it].helper == helper && self.0[*it].ty == *ty)
            .partition(is_due);
        order.extend(rest.into_iter().rev());
        let mut doubtful = Vec::new();
        for position in order {
            match same_arguments(&mut logic.terms, &self.0[position].arguments, arguments) {
                Some(TRUE) => return Some(position),
                Some(FALSE) | None => {}
                Some(same) => doubtful.push((position, same)),
            }
        }
        doubtful.truncate(MOST_PROOFS);
        let place = [(&walk.record, &event.reach)];
        let mut proved = doubtful.into_iter();
        Some(proved.find(|(_, same)| logic.proves(&place, *same))?.0)
    }
}

/// A search reads only the keys.
fn same_arguments(terms: &mut Terms, a: &[Value], b: &[Value]) -> Option<Term> {
    let ([a, key], [b, other]) = (a, b) else {
        return Some(equality(terms, &a[0], &b[0]));
    };
    let same_keys = same_lists(terms, [a.sequence()?, b.sequence()?], key_of);
    let same_key = equality(terms, key, other);
    Some(terms.and(same_key, same_keys))
}

fn key_of(entry: Value) -> Value {
    entry.parts().map_or(Value::Void, |parts| parts[0].clone())
}

/// `found` is the position of the first entry with the key, or else the length.
fn search(logic: &mut Logic, entries: &Sequence, key: &Value, found: Term) -> Vec<Term> {
    let terms = &mut logic.terms;
    let has_key = |terms: &mut Terms, index| {
        let own = key_of(terms.item(entries, index));
        equality(terms, &own, key)
    };
    let (is_inside, is_it) = (terms.less(found, entries.length), has_key(terms, found));
    let mut laws = vec![
        terms.at_most(found, entries.length),
        terms.implies(is_inside, is_it),
    ];
    // Two lists that differ do so only at some index.
    if key.is_flat() {
        let index = terms.variable(Sort::Int, Range::NATURAL);
        let (is_it, is_not_earlier) = (has_key(terms, index), terms.at_most(found, index));
        let is_first = terms.implies(is_it, is_not_earlier);
        laws.push(logic.universals.for_all(terms, index, is_first));
    }
    laws
}

/// Bytes are valid just if they are so at each index.
fn validity(logic: &mut Logic, bytes: &Sequence, is_valid: Term) -> Vec<Term> {
    if !logic.uses_universals() {
        return Vec::new();
    }
    let terms = &mut logic.terms;
    // If they are not, `fault` stands for an index at which they are not.
    let [index, fault] = [(); 2].map(|()| terms.variable(Sort::Int, Range::NATURAL));
    let [anywhere, at_fault] = [index, fault].map(|it| utf8::is_valid_at(terms, bytes, it));
    let (everywhere, somewhere) = (
        terms.implies(is_valid, anywhere),
        terms.implies(at_fault, is_valid),
    );
    vec![
        logic.universals.for_all(terms, index, everywhere),
        somewhere,
    ]
}
