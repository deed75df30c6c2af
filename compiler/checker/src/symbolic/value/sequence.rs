//! Lists whose length is a term.
//!
//! While the length has a small bound, the list holds an item for each place that it may have, so
//! lists of different lengths merge place by place. Otherwise it records how it was made.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::symbolic::Value;
use crate::term::{FALSE, ONE, Range, Sort, TRUE, Term, Terms, ZERO};

const MAX_ITEMS: usize = 1 << 16;
/// Each item of a window at an unknown offset is a choice among those that it may be. With more choices in all, it stays lazy.
const MAX_CHOICES: usize = 1 << 18;

pub(crate) struct Sequence {
    pub length: Term,
    pub content: Content,
    pub depth: usize,
}

#[derive(Clone)]
pub(crate) enum Content {
    Items(Vec<Value>),
    /// The rows of an unknown table from an offset on. Each scalar of the value names a column.
    /// A list within a row is a stretch of another table, whose offset and length are columns.
    Table(Value, Term),
    Repeated(Value),
    /// Another's items from an offset on.
    Window(Rc<Sequence>, Term),
    /// The first, with the second laid over it from an offset on.
    Overlay(Rc<Sequence>, Term, Rc<Sequence>),
    Either(Term, Rc<Sequence>, Rc<Sequence>),
}

type Fetched = FxHashMap<(*const Sequence, Term), Value>;

impl Sequence {
    pub fn new(length: Term, content: Content) -> Rc<Sequence> {
        let depth = match &content {
            Content::Items(items) => items.iter().map(Value::depth).max().unwrap_or(0),
            Content::Table(row, _) | Content::Repeated(row) => row.depth(),
            Content::Window(inner, _) => inner.depth,
            Content::Overlay(a, _, b) | Content::Either(_, a, b) => a.depth.max(b.depth),
        };
        Rc::new(Sequence {
            length,
            content,
            depth: depth + 1,
        })
    }

    pub fn items(&self) -> Option<&[Value]> {
        if let Content::Items(items) = &self.content {
            Some(items)
        } else {
            None
        }
    }

    pub fn table(&self) -> Option<(&Value, Term)> {
        if let Content::Table(row, offset) = &self.content {
            Some((row, *offset))
        } else {
            None
        }
    }

    /// The two parts, if it is one list after another.
    pub fn as_appended(&self) -> Option<(&Rc<Sequence>, &Rc<Sequence>)> {
        match &self.content {
            Content::Overlay(front, start, back) if *start == front.length => Some((front, back)),
            _ => None,
        }
    }

    pub(in crate::symbolic) fn map_scalars(
        self: &Rc<Self>,
        change: &mut impl FnMut(Term) -> Term,
    ) -> Value {
        let content = match &self.content {
            Content::Items(items) => {
                Content::Items(items.iter().map(|item| item.map_scalars(change)).collect())
            }
            Content::Table(row, offset) => Content::Table(row.map_scalars(change), *offset),
            _ => return Value::Sequence(self.clone()),
        };
        Value::Sequence(Sequence::new(change(self.length), content))
    }
}

impl Terms {
    pub fn list(&mut self, items: Vec<Value>) -> Rc<Sequence> {
        Sequence::new(self.int(items.len()), Content::Items(items))
    }

    /// The index, if it is a known one.
    pub fn small(&self, term: Term) -> Option<usize> {
        usize::try_from(self.value(term)?).ok()
    }

    /// The places below `count` that the index may name.
    pub fn places(&self, index: Term, count: usize) -> std::ops::Range<usize> {
        let Range { low, high } = self.range(index);
        let clamp = |end| usize::try_from(Range::new(0, count).nearest(end)).unwrap_or(count);
        low.clone().map_or(0, clamp)..high.as_ref().map_or(count, |high| clamp(high + 1))
    }

    pub fn is_place(&mut self, index: Term, place: usize) -> Term {
        let place = self.int(place);
        self.equal(index, place)
    }

    /// Means nothing where the index is out of bounds.
    pub fn pick(&mut self, items: &[Value], index: Term) -> Value {
        self.places(index, items.len())
            .rev()
            .fold(Value::Void, |later, place| {
                let is_here = self.is_place(index, place);
                self.merge(is_here, &items[place], &later)
            })
    }

    pub fn replace(&mut self, items: &[Value], index: Term, value: &Value) -> Vec<Value> {
        let mut items = items.to_vec();
        for place in self.places(index, items.len()) {
            let is_here = self.is_place(index, place);
            items[place] = self.merge(is_here, value, &items[place]);
        }
        items
    }

    /// Means nothing where the index is out of bounds.
    pub fn item(&mut self, sequence: &Sequence, index: Term) -> Value {
        self.fetch(sequence, index, &mut Fetched::default())
    }

    fn fetch(&mut self, sequence: &Sequence, index: Term, fetched: &mut Fetched) -> Value {
        let key = (std::ptr::from_ref(sequence), index);
        if let Some(known) = fetched.get(&key) {
            return known.clone();
        }
        let (condition, first, second) = match &sequence.content {
            Content::Items(items) => return self.pick(items, index),
            Content::Repeated(item) => return item.clone(),
            Content::Table(row, offset) => {
                let index = self.add(index, *offset);
                return self.row_at(row, index);
            }
            Content::Window(inner, offset) => {
                let index = self.add(index, *offset);
                return self.fetch(inner, index, fetched);
            }
            Content::Overlay(under, start, over) => {
                let inner = self.subtract(index, *start);
                let is_covered = if over.length == ONE {
                    self.equal(inner, ZERO)
                } else {
                    self.is_index(inner, over.length)
                };
                (is_covered, (over, inner), (under, index))
            }
            Content::Either(condition, a, b) => (*condition, (a, index), (b, index)),
        };
        let [first, second] =
            [(first, FALSE), (second, TRUE)].map(|((sequence, index), excluded)| {
                if condition == excluded {
                    Value::Void
                } else {
                    self.fetch(sequence, index, fetched)
                }
            });
        let item = self.merge(condition, &first, &second);
        fetched.insert(key, item.clone());
        item
    }

    fn row_at(&mut self, row: &Value, index: Term) -> Value {
        match row {
            Value::Scalar(column) => Value::Scalar(self.entry(*column, index)),
            Value::Tuple(parts) => {
                Value::Tuple(parts.iter().map(|part| self.row_at(part, index)).collect())
            }
            Value::Sequence(list) => {
                let (inner, offset) = list.table().expect("a list within a row is a stretch");
                let content = Content::Table(inner.clone(), self.entry(offset, index));
                Value::Sequence(Sequence::new(self.entry(list.length, index), content))
            }
            _ => row.clone(),
        }
    }

    /// The length of a list that the caller gives, which fits in a 64-bit memory unless its rows take no room.
    pub fn any_length(&mut self, row: &Value) -> Term {
        let longest = if row.scalars().is_empty() {
            u64::MAX
        } else {
            // No 64-bit machine gives a program more bytes of address space.
            1 << 56
        };
        self.variable(Sort::Int, Range::new(0, longest))
    }

    /// A list with the rows of a table, from any offset on.
    pub fn stretch(&mut self, row: Value, length: Term) -> Value {
        let offset = self.variable(Sort::Int, Range::NATURAL);
        Value::Sequence(Sequence::new(length, Content::Table(row, offset)))
    }

    pub fn is_index(&mut self, index: Term, length: Term) -> Term {
        let (above, below) = (self.at_most(ZERO, index), self.less(index, length));
        self.and(above, below)
    }

    /// `capacity` bounds the length in every execution that is still running.
    pub fn sequence(
        &mut self,
        length: Term,
        content: Content,
        capacity: Option<usize>,
    ) -> Rc<Sequence> {
        let lazy = Sequence::new(length, content);
        let Some(capacity) = capacity.filter(|capacity| *capacity <= MAX_ITEMS) else {
            return lazy;
        };
        let count = self.places(length, capacity + 1).end.saturating_sub(1);
        let items = (0..count).map(|place| {
            let place = self.int(place);
            self.item(&lazy, place)
        });
        Sequence::new(length, Content::Items(items.collect()))
    }

    pub fn window(&mut self, whole: &Rc<Sequence>, start: Term, length: Term) -> Rc<Sequence> {
        match (&whole.content, self.small(start), self.small(length)) {
            _ if start == ZERO && length == whole.length => whole.clone(),
            (Content::Items(items), Some(start), Some(count))
                if start.saturating_add(count) <= items.len() =>
            {
                self.list(items[start..start + count].to_vec())
            }
            (Content::Items(items), ..) => {
                let starts = self.places(start, items.len());
                let capacity = items.len() - starts.start;
                let is_small = capacity.saturating_mul(starts.len()) <= MAX_CHOICES;
                self.sequence(
                    length,
                    Content::Window(whole.clone(), start),
                    is_small.then_some(capacity),
                )
            }
            (Content::Table(row, offset), ..) => Sequence::new(
                length,
                Content::Table(row.clone(), self.add(*offset, start)),
            ),
            _ => Sequence::new(length, Content::Window(whole.clone(), start)),
        }
    }

    pub fn splice(
        &mut self,
        whole: &Rc<Sequence>,
        start: Term,
        part: &Rc<Sequence>,
    ) -> Rc<Sequence> {
        match (whole.items(), part.items()) {
            _ if start == ZERO && part.length == whole.length => part.clone(),
            (Some(items), Some([item])) if part.length == ONE => Sequence::new(
                whole.length,
                Content::Items(self.replace(items, start, item)),
            ),
            (items, _) => self.sequence(
                whole.length,
                Content::Overlay(whole.clone(), start, part.clone()),
                items.map(<[_]>::len),
            ),
        }
    }

    pub fn append(&mut self, front: &Rc<Sequence>, back: &Rc<Sequence>) -> Rc<Sequence> {
        let length = self.add(front.length, back.length);
        match front.items().zip(back.items()) {
            _ if front.length == ZERO => back.clone(),
            Some((a, b))
                if self.small(front.length) == Some(a.len()) && a.len() + b.len() <= MAX_ITEMS =>
            {
                Sequence::new(length, Content::Items([a, b].concat()))
            }
            both => {
                let capacity = both.map(|(a, b)| a.len() + b.len());
                self.sequence(
                    length,
                    Content::Overlay(front.clone(), front.length, back.clone()),
                    capacity,
                )
            }
        }
    }

    pub fn repeat(&mut self, item: &Value, count: Term) -> Rc<Sequence> {
        let is_negative = self.is_negative(count);
        let length = self.ite(is_negative, ZERO, count);
        let most = self
            .range(length)
            .high
            .as_ref()
            .and_then(|high| usize::try_from(high).ok());
        let capacity = most.filter(|most| *most <= 256 || self.value(length).is_some());
        self.sequence(length, Content::Repeated(item.clone()), capacity)
    }

    pub(in crate::symbolic) fn merge_sequences(
        &mut self,
        condition: Term,
        a: &Rc<Sequence>,
        b: &Rc<Sequence>,
    ) -> Value {
        let content = match (&a.content, &b.content) {
            (Content::Items(a), Content::Items(b)) => {
                let item =
                    |items: &[Value], place: usize| items.get(place).cloned().unwrap_or_default();
                let places = 0..a.len().max(b.len());
                Content::Items(
                    places
                        .map(|place| self.merge(condition, &item(a, place), &item(b, place)))
                        .collect(),
                )
            }
            (Content::Items(none), other) | (other, Content::Items(none)) if none.is_empty() => {
                other.clone()
            }
            (Content::Table(row, from), Content::Table(other, to))
                if row.scalars() == other.scalars() =>
            {
                Content::Table(row.clone(), self.ite(condition, *from, *to))
            }
            _ => Content::Either(condition, a.clone(), b.clone()),
        };
        Value::Sequence(Sequence::new(
            self.ite(condition, a.length, b.length),
            content,
        ))
    }
}
