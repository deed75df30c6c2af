//! Gives the lists at a point one of finitely many shapes.
//!
//! A list that was changed becomes a new unknown table. That forgets its items, so lists that seem
//! equal become the same table. Each such guess comes with the formula that must be proved for it.
//!
//! After `a.push(x)` on the left and `b.push(x)` on the right, both become one table `t`, under the guess
//! `Equal(0, 1)`. Its formula is that the lengths are equal, and so are the items at an unknown index.
//! If that fails, the guess is refuted, and the next attempt gives each list a table of its own.

use std::rc::Rc;

use crate::game::same_values;
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{Node, Postorder, Sort, Term, Terms, ZERO};

/// How many changes of a list are looked through.
const MAX_CHANGES: usize = 200;

/// Lists are numbered in the order met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guess {
    Equal(usize, usize),
    /// The second begins as the first does.
    Agree(usize, usize),
    /// The items stay within the ranges of the table that the list was made from.
    InRange(usize),
}

/// So many of a list's first items, which a new table holds.
pub(super) struct Prefix {
    number: usize,
    length: Term,
    row: Value,
}

pub(super) struct ListAbstraction<'a> {
    pub terms: &'a mut Terms,
    pub refuted: &'a [Guess],
    /// Whether a list of so many items is kept item by item.
    pub keeps: &'a dyn Fn(usize) -> bool,
    /// Whether the unchanged end of a list is kept, and lists of different lengths may share a table.
    pub splits: bool,
    /// Each list met, and what it became.
    pub abstracted: Vec<[Rc<Sequence>; 2]>,
    pub prefixes: Vec<Prefix>,
    pub guesses: Vec<(Guess, Term)>,
}

impl ListAbstraction<'_> {
    /// A column's entry, said of the list that it was made from. Beyond that list's end any value will do.
    pub fn entry(&mut self, column: Term, index: Term) -> Term {
        let terms = &mut *self.terms;
        for Prefix { number, row, .. } in self.prefixes.iter().filter(|prefix| prefix.row.is_flat())
        {
            let Some(place) = row.scalars().iter().position(|known| *known == column) else {
                continue;
            };
            let list = &self.abstracted[*number][0];
            let (is_inside, item) = (terms.is_index(index, list.length), terms.item(list, index));
            let any = terms.constant(terms.sort(column), terms.range(column).nearest(0.into()));
            return terms.ite(
                is_inside,
                item.scalars().get(place).copied().unwrap_or(any),
                any,
            );
        }
        terms.entry(column, index)
    }

    pub fn abstract_list(&mut self, list: &Rc<Sequence>) -> Option<Rc<Sequence>> {
        if let Some([_, abstracted]) = self
            .abstracted
            .iter()
            .find(|[known, _]| Rc::ptr_eq(known, list))
            .cloned()
        {
            // It takes a number all the same, so that a guess means the same wherever it is made.
            self.abstracted.push([list.clone(), abstracted.clone()]);
            return Some(abstracted);
        }
        let index = self.terms.unknown(Sort::Int);
        let item = self.terms.item(list, index);
        let abstracted = match (&list.content, row_like(self.terms, &item)) {
            (Content::Table(..), _) | (Content::Items(_), None) => list.clone(),
            (Content::Items(items), _) if (self.keeps)(items.len()) => list.clone(),
            _ if self.keeps_suffix(list) => list.clone(),
            (_, blank) => Sequence::new(list.length, self.content(list, &item, index, blank?)),
        };
        self.abstracted.push([list.clone(), abstracted.clone()]);
        Some(abstracted)
    }

    /// A text that was begun before a loop, as `name + ": "` is, must still be known after it.
    fn keeps_suffix(&self, list: &Sequence) -> bool {
        let Some((front, back)) = list.as_appended() else {
            return false;
        };
        front.table().is_some() && back.items().is_some_and(|items| (self.keeps)(items.len()))
    }

    /// `item` is the list's at `index`, which stands for every place. `blank` is a row that needs no guess.
    fn content(&mut self, list: &Rc<Sequence>, item: &Value, index: Term, blank: Value) -> Content {
        if let Some(content) = self.earlier_content(list, item, index) {
            return content;
        }
        let mut changes_left = MAX_CHANGES;
        let changed = if self.splits {
            changed_prefix(self.terms, list, &mut changes_left)
        } else {
            None
        };
        let length = changed.as_ref().map_or(list.length, |(_, length)| *length);
        let is_inside = [length, list.length].map(|length| self.terms.is_index(index, length));
        let is_inside = self.terms.all(is_inside);
        let row = self
            .shared_row(item, index, is_inside)
            .or_else(|| self.row_in_range(list, item, is_inside))
            .unwrap_or(blank);
        self.prefixes.push(Prefix {
            number: self.abstracted.len(),
            length,
            row: row.clone(),
        });
        match (changed, Content::Table(row, ZERO)) {
            (Some((base, _)), patch) => Content::Overlay(base, ZERO, Sequence::new(length, patch)),
            (None, whole) => whole,
        }
    }

    /// That of an equal list, or of an unchanged table that begins with this list.
    fn earlier_content(
        &mut self,
        list: &Rc<Sequence>,
        item: &Value,
        index: Term,
    ) -> Option<Content> {
        let (terms, number) = (&mut *self.terms, self.abstracted.len());
        for (other, [earlier, abstracted]) in self.abstracted.iter().enumerate() {
            let theirs = terms.item(earlier, index);
            let guess = if self.splits && earlier.table().is_some() {
                Guess::Agree(other, number)
            } else {
                Guess::Equal(other, number)
            };
            if abstracted.items().is_some()
                || !are_alike(terms, &theirs, item)
                || self.refuted.contains(&guess)
            {
                continue;
            }
            let (is_inside, same) = (
                terms.is_index(index, list.length),
                same_values(terms, &theirs, item),
            );
            let mut holds = terms.implies(is_inside, same);
            if let Guess::Equal(..) = guess {
                let same_length = terms.equal(earlier.length, list.length);
                holds = terms.and(same_length, holds);
            }
            self.guesses.push((guess, holds));
            return Some(abstracted.content.clone());
        }
        None
    }

    /// A new table that holds other lists' first items, if this list agrees with each of those.
    fn shared_row(&mut self, item: &Value, index: Term, is_inside: Term) -> Option<Value> {
        if !self.splits {
            return None;
        }
        let (terms, number) = (&mut *self.terms, self.abstracted.len());
        let is_open = |prefix: &&Prefix| {
            prefix.row.is_flat()
                && are_alike(terms, &prefix.row, item)
                && !self.refuted.contains(&Guess::Agree(prefix.number, number))
        };
        let Prefix {
            number: first, row, ..
        } = self.prefixes.iter().find(is_open)?;
        let mut conditions = vec![in_range(terms, item, row)];
        for prefix in self
            .prefixes
            .iter()
            .filter(|prefix| prefix.row.scalars() == row.scalars())
        {
            let earlier = &self.abstracted[prefix.number][0];
            let is_theirs = [prefix.length, earlier.length].map(|length| terms.less(index, length));
            let (is_theirs, theirs) = (terms.all(is_theirs), terms.item(earlier, index));
            let same = same_values(terms, &theirs, item);
            conditions.push(terms.implies(is_theirs, same));
        }
        let agrees = terms.all(conditions);
        self.guesses.push((
            Guess::Agree(*first, number),
            terms.implies(is_inside, agrees),
        ));
        Some(row.clone())
    }

    fn row_in_range(&mut self, list: &Sequence, item: &Value, is_inside: Term) -> Option<Value> {
        let (terms, guess) = (&mut *self.terms, Guess::InRange(self.abstracted.len()));
        let source =
            source_row(list).filter(|row| row.is_flat() && !self.refuted.contains(&guess))?;
        let row = source.map_scalars(&mut |column| {
            terms.variable(terms.sort(column), terms.range(column).clone())
        });
        let in_range = in_range(terms, item, &row);
        self.guesses
            .push((guess, terms.implies(is_inside, in_range)));
        Some(row)
    }
}

fn in_range(terms: &mut Terms, item: &Value, row: &Value) -> Term {
    let pairs = item.scalars().into_iter().zip(row.scalars());
    let each: Vec<_> = pairs
        .map(|(scalar, column)| terms.within(scalar, &terms.range(column).clone()))
        .collect();
    terms.all(each)
}

/// The table that the list was made from, and the place from which on it has that table's items.
fn changed_prefix(
    terms: &mut Terms,
    list: &Rc<Sequence>,
    allowance: &mut usize,
) -> Option<(Rc<Sequence>, Term)> {
    *allowance = allowance.checked_sub(1)?;
    match &list.content {
        Content::Table(..) => Some((list.clone(), ZERO)),
        Content::Window(inner, ZERO) => changed_prefix(terms, inner, allowance),
        Content::Overlay(under, start, over) if *start != under.length => {
            let (base, earlier) = changed_prefix(terms, under, allowance)?;
            let end = terms.add(*start, over.length);
            let is_further = terms.less(earlier, end);
            Some((base, terms.ite(is_further, end, earlier)))
        }
        Content::Either(condition, a, b) => {
            let ((base, first), (other, second)) = (
                changed_prefix(terms, a, allowance)?,
                changed_prefix(terms, b, allowance)?,
            );
            Rc::ptr_eq(&base, &other).then(|| (base, terms.ite(*condition, first, second)))
        }
        _ => None,
    }
}

fn source_row(mut list: &Sequence) -> Option<&Value> {
    loop {
        match &list.content {
            Content::Table(row, _) => return Some(row),
            Content::Window(inner, _)
            | Content::Overlay(inner, ..)
            | Content::Either(_, inner, _) => list = inner,
            Content::Items(_) | Content::Repeated(_) => return None,
        }
    }
}

/// New columns for a table of such items. Nothing if they hold functions, or a list that is known to be empty.
fn row_like(terms: &mut Terms, item: &Value) -> Option<Value> {
    Some(match item {
        Value::Unit => Value::Unit,
        Value::Scalar(scalar) => Value::Scalar(column_like(terms, *scalar)),
        Value::Tuple(parts) => Value::Tuple(
            parts
                .iter()
                .map(|part| row_like(terms, part))
                .collect::<Option<_>>()?,
        ),
        Value::Sequence(list) => {
            let item = any_item(terms, list);
            let (row, length) = (row_like(terms, &item)?, column_like(terms, list.length));
            terms.stretch(row, length)
        }
        _ => return None,
    })
}

/// It keeps the term's range if that is some column's, so that there are finitely many.
fn column_like(terms: &mut Terms, term: Term) -> Term {
    let has_its_range = |part: Term| {
        matches!(terms.node(part), Node::Entry(..)) && terms.range(part) == terms.range(term)
    };
    if Postorder::new(terms, [term])
        .nodes
        .into_iter()
        .any(has_its_range)
    {
        terms.variable(terms.sort(term), terms.range(term).clone())
    } else {
        terms.unknown(terms.sort(term))
    }
}

fn any_item(terms: &mut Terms, list: &Sequence) -> Value {
    let index = terms.unknown(Sort::Int);
    terms.item(list, index)
}

/// Whether two values without functions are seen to have one type.
fn are_alike(terms: &mut Terms, a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Unit, Value::Unit) => true,
        (Value::Scalar(a), Value::Scalar(b)) => terms.sort(*a) == terms.sort(*b),
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| are_alike(terms, a, b))
        }
        (Value::Sequence(a), Value::Sequence(b)) => {
            let [a, b] = [a, b].map(|list| any_item(terms, list));
            are_alike(terms, &a, &b)
        }
        _ => false,
    }
}
