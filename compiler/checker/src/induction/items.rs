//! Variables for the list items that a turn reads, so that an invariant can say `previous = v[i - 1]`.
//!
//! What a point reads is known only once it has been played from. The attempt then starts again, and
//! gives that point one more variable for each item.

use bils::Int;

use super::abstraction::ListAbstraction;
use super::graph::{Point, PointId, Read};
use super::spans::{Spans, tested_properties};
use super::{Attempt, Failure, Result};
use crate::game::{Description, Label, Names};
use crate::term::{Linear, Node, Postorder, Term, Terms, ZERO};

const MAX_READS: usize = 5;
const MAX_PROPERTIES: usize = 3;

impl Read {
    /// The column and the index.
    fn place(&self, terms: &mut Terms, spans: &mut Spans, names: &Names) -> (Term, Term) {
        if let Some(property) = self.span_of {
            return (
                spans.table(terms, names.columns[self.column], property),
                ZERO,
            );
        }
        let parts = self
            .parts
            .iter()
            .map(|(leaf, multiple)| (names.leaves[*leaf], multiple.clone()));
        (
            names.columns[self.column],
            terms.combine(parts, self.constant.clone()),
        )
    }

    /// Adds the item to the leaves of a position.
    pub fn describe(
        &self,
        abstraction: &mut ListAbstraction,
        spans: &mut Spans,
        position: &mut Description,
    ) {
        let (column, index) = self.place(abstraction.terms, spans, &position.names);
        let item = abstraction.entry(column, index);
        position.names.leaves.push(item);
        position.shape.leaves.push(abstraction.terms.sort(item));
        position.labels.push(self.label(position, column));
    }

    /// Such as `v[i - 1]`.
    fn label(&self, position: &Description, column: Term) -> Label {
        let given = position.names.leaves.len() - 1 - position.labels.len();
        let labels = self
            .parts
            .iter()
            .filter_map(|(leaf, _)| position.labels.get(leaf.checked_sub(given)?));
        let parts: Vec<_> = labels
            .filter(|label| !label.name.ends_with(".start"))
            .collect();
        let step = if self.constant.is_zero() {
            String::new()
        } else {
            format!(" - {}", -&self.constant)
        };
        let is_plain = self.parts.iter().all(|(_, multiple)| multiple.is_one());
        match (position.lists.get(&column), &parts[..]) {
            (Some(list), [index]) if is_plain => Label {
                name: format!("{}[{}{step}]", list.name, index.name).into(),
                ..(*index).clone()
            },
            _ => Label {
                side: 0,
                name: if self.span_of.is_some() {
                    "span"
                } else {
                    "item"
                }
                .into(),
                is_in_cell: false,
            },
        }
    }
}

impl Attempt<'_, '_> {
    /// For each item of a point: its column, its index and its variable.
    pub fn items(&mut self, id: PointId) -> Vec<[Term; 3]> {
        let Point { reads, names, .. } = &self.points[id];
        let variables = &names.leaves[names.leaves.len() - reads.len()..];
        let places = reads
            .iter()
            .map(|read| read.place(&mut self.world.terms, &mut self.spans, names));
        places
            .zip(variables)
            .map(|((column, index), variable)| [column, index, *variable])
            .collect()
    }

    /// Notes what a point's loop tests of its items before it goes on. With a new property, all starts again.
    pub fn note_properties(&mut self, id: PointId) -> Result {
        let known = self.refinement.properties.len();
        for clause in self.points[id]
            .clauses
            .iter()
            .map(|clause| &self.clauses[*clause])
        {
            if clause.target().is_none_or(|target| target.point != id) {
                continue;
            }
            for property in tested_properties(&self.world.terms, clause.route.condition) {
                self.observed.has_tested_items = true;
                let properties = &mut self.refinement.properties;
                if self.effort.spans
                    && properties.len() < MAX_PROPERTIES
                    && !properties.contains(&property)
                {
                    properties.push(property);
                }
            }
        }
        if self.refinement.properties.len() == known {
            return Ok(());
        }
        self.refinement.reads.clear();
        Err(Failure::Learnt)
    }

    /// Notes what the clauses of a point without items read. An item further on than the index says nothing yet.
    pub fn note_reads(&mut self, id: PointId) -> Result {
        let (terms, point) = (&self.world.terms, &self.points[id]);
        let clauses = point.clauses.iter().map(|clause| &self.clauses[*clause]);
        let roots = clauses.flat_map(|clause| {
            let arguments = clause.target().into_iter().flat_map(|target| {
                &target.names.leaves
                    [..target.names.leaves.len() - self.points[target.point].reads.len()]
            });
            let guesses = clause
                .target()
                .into_iter()
                .flat_map(|target| target.guesses.iter().map(|(_, holds)| holds));
            arguments
                .chain(guesses)
                .chain([&clause.route.condition])
                .copied()
        });
        let number = |all: &[Term], term| all.iter().position(|known| *known == term);
        let reads = Postorder::new(terms, roots)
            .nodes
            .into_iter()
            .filter_map(|term| {
                let Node::Entry(column, index) = *terms.node(term) else {
                    return None;
                };
                let Linear { parts, constant } =
                    Some(terms.linear(index)).filter(|index| index.constant <= Int::ZERO)?;
                let parts = parts
                    .into_iter()
                    .map(|(part, multiple)| Some((number(&point.names.leaves, part)?, multiple)));
                Some(Read {
                    column: number(&point.names.columns, column)?,
                    parts: parts.collect::<Option<_>>()?,
                    constant,
                    span_of: None,
                })
            });
        let mut reads: Vec<_> = reads.take(MAX_READS).collect();
        self.observed.has_read_items |= !reads.is_empty();
        if self.effort.spans {
            // What an earlier turn learnt of its item carries over to those after it.
            for mut read in reads
                .clone()
                .into_iter()
                .filter(|read| read.constant.is_zero())
            {
                read.constant = Int::NEG_ONE;
                if !reads.contains(&read) {
                    reads.push(read);
                }
            }
            for column in 0..point.names.columns.len() {
                for property in 0..self.refinement.properties.len() {
                    reads.push(Read {
                        column,
                        parts: Vec::new(),
                        constant: Int::ZERO,
                        span_of: Some(property),
                    });
                }
            }
        }
        if !self.effort.items || reads.is_empty() || !point.reads.is_empty() {
            return Ok(());
        }
        self.refinement
            .reads
            .insert((point.stage.clone(), point.shape.clone()), reads);
        Err(Failure::Learnt)
    }
}
