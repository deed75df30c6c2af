//! Lets an invariant say that a list is sorted, or that all its items are in a range.
//!
//! For a property of indices, a column's *span* is the first index from 0 on that lacks it, or 2^64
//! if none below that does. A point gets a variable for each span. So `i <= span` says that a loop has
//! seen the property hold `i` times, and `len <= span` that it holds throughout. Each clause is told
//! what the spans mean for the entries that it reads.

use bils::Int;
use rustc_hash::FxHashMap;

use crate::term::{Node, Postorder, Range, Sort, TRUE, Term, Terms, ZERO};

/// The facts grow with the square of this. To leave some out only makes a clause harder to prove.
const MAX_ENTRIES: usize = 12;

/// What may be true of an index `i` of a column `c`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Property {
    /// `c[i] <= c[i + 1]`
    Ascends,
    Inside(Range),
    Outside(Range),
}

/// The properties that a route with this condition has tested, and found to hold.
pub(super) fn tested_properties(terms: &Terms, condition: Term) -> Vec<Property> {
    let is_item = |term: &Term| column_of(terms, *term).is_some();
    let mut found = Vec::new();
    for conjunct in terms.conjuncts(condition) {
        let (atom, holds) = terms.literal(conjunct);
        let range = match terms.node(atom) {
            Node::AtMost(item, bound) if is_item(item) => Range {
                low: None,
                high: Some(bound.clone()),
            },
            Node::Equals(item, value) if is_item(item) => Range::point(value.clone()),
            Node::AtMost(difference, _) if is_within_a_column(terms, *difference) => {
                found.push(Property::Ascends);
                continue;
            }
            _ => continue,
        };
        found.push(if holds {
            Property::Inside(range)
        } else {
            Property::Outside(range)
        });
    }
    found
}

/// Whether the sum is of two entries of one column.
fn is_within_a_column(terms: &Terms, sum: Term) -> bool {
    match &terms.linear(sum).parts[..] {
        [(a, _), (b, _)] => column_of(terms, *a).is_some_and(|a| Some(a) == column_of(terms, *b)),
        _ => false,
    }
}

/// It looks through a choice such as an iterator's, of an item or a filler.
fn column_of(terms: &Terms, term: Term) -> Option<Term> {
    let column = |term: Term| match *terms.node(term) {
        Node::Entry(column, _) => Some(column),
        _ => None,
    };
    match *terms.node(term) {
        Node::Ite(_, a, b) => column(a).or(column(b)),
        _ => column(term),
    }
}

fn longest_span() -> Int {
    Int::ONE << 64
}

struct Entry {
    item: Term,
    column: Term,
    index: Term,
}

/// For each column and the number of each property, a table whose entry 0 is the span.
#[derive(Default)]
pub(super) struct Spans(FxHashMap<(Term, usize), Term>);

impl Spans {
    pub fn table(&mut self, terms: &mut Terms, column: Term, property: usize) -> Term {
        let new = || terms.variable(Sort::Int, Range::new(0, longest_span()));
        *self.0.entry((column, property)).or_insert_with(new)
    }

    /// What is true of the entries under these roots, whatever their columns hold.
    pub fn facts(&mut self, terms: &mut Terms, properties: &[Property], roots: Vec<Term>) -> Term {
        let mut entries = Vec::new();
        for item in Postorder::new(terms, roots).nodes {
            if let Node::Entry(column, index) = *terms.node(item)
                && terms.sort(column) == Sort::Int
                && !self.0.values().any(|table| *table == column)
            {
                entries.push(Entry {
                    item,
                    column,
                    index,
                });
            }
        }
        entries.truncate(MAX_ENTRIES);
        let mut facts = Vec::new();
        for entry in &entries {
            for (number, property) in properties.iter().enumerate() {
                let table = self.table(terms, entry.column, number);
                let span = terms.entry(table, ZERO);
                let holds = match property {
                    Property::Ascends => {
                        facts.push(order_facts(terms, span, entry, &entries));
                        continue;
                    }
                    Property::Inside(range) => terms.within(entry.item, range),
                    Property::Outside(range) => {
                        let is_inside = terms.within(entry.item, range);
                        terms.not(is_inside)
                    }
                };
                let is_within = terms.is_index(entry.index, span);
                facts.push(terms.implies(is_within, holds));
                facts.push(fails_at_end(terms, span, entry.index, holds));
            }
        }
        terms.all(facts)
    }
}

/// How an entry compares with those after it, up to the span of [`Property::Ascends`].
fn order_facts(terms: &mut Terms, span: Term, first: &Entry, entries: &[Entry]) -> Term {
    let mut facts = TRUE;
    for second in entries
        .iter()
        .filter(|it| it.column == first.column && it.item != first.item)
    {
        let is_ordered = terms.at_most(first.item, second.item);
        let steps = [
            (ZERO, first.index),
            (first.index, second.index),
            (second.index, span),
        ];
        let steps = steps.map(|(a, b)| terms.at_most(a, b));
        let is_within = terms.all(steps);
        let ascends = terms.implies(is_within, is_ordered);
        facts = terms.and(facts, ascends);
        if terms.offset(first.index, 1) == second.index {
            let descends = fails_at_end(terms, span, first.index, is_ordered);
            facts = terms.and(facts, descends);
        }
    }
    facts
}

/// `holds` says that the index has the property.
fn fails_at_end(terms: &mut Terms, span: Term, index: Term, holds: Term) -> Term {
    let longest = terms.int(longest_span());
    let impossible = [terms.equal(index, span), terms.less(span, longest), holds];
    let impossible = terms.all(impossible);
    terms.not(impossible)
}
