//! Gives the lists at a point one of finitely many shapes.
//!
//! A list that was changed becomes a new unknown table. That forgets its items, so lists that seem
//! equal become the same table. Each such guess comes with the formula that must be proved for it.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::game::same_values;
use crate::symbolic::*;
use crate::term::*;

/// Lists are numbered in the order met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Guess {
    Equal(usize, usize),
    /// The items stay within the ranges of the table that the list was made from.
    InRange(usize),
}

pub(super) struct Sealer<'a> {
    pub terms: &'a mut Terms,
    pub refuted: &'a BTreeSet<Guess>,
    /// Whether a list of so many items is kept item by item.
    pub keeps: &'a dyn Fn(usize) -> bool,
    /// Each list met, and what it became.
    pub sealed: Vec<[Rc<Sequence>; 2]>,
    pub guesses: Vec<(Guess, Term)>,
}

impl Sealer<'_> {
    pub fn seal(&mut self, list: &Rc<Sequence>) -> Option<Rc<Sequence>> {
        if let Some([_, sealed]) = self.sealed.iter().find(|[known, _]| Rc::ptr_eq(known, list)) {
            return Some(sealed.clone());
        }
        let index = self.terms.unknown(Sort::Int);
        let item = self.terms.item(list, index);
        let sealed = match &list.content {
            Content::Table(..) => list.clone(),
            Content::Items(items) if !is_flat(&item) || (self.keeps)(items.len()) => list.clone(),
            _ if is_flat(&item) => Sequence::new(list.length, self.table(list, &item, index)),
            _ => return None,
        };
        self.sealed.push([list.clone(), sealed.clone()]);
        Some(sealed)
    }

    fn table(&mut self, list: &Rc<Sequence>, item: &Value, index: Term) -> Content {
        let number = self.sealed.len();
        for (other, [earlier, sealed]) in self.sealed.iter().enumerate() {
            let guess = Guess::Equal(other, number);
            if let Content::Table(row, offset) = &sealed.content
                && are_alike(self.terms, row, item)
                && !self.refuted.contains(&guess)
            {
                let [a, b] = [earlier, list].map(|list| Value::Sequence(list.clone()));
                self.guesses.push((guess, same_values(self.terms, &a, &b)));
                return Content::Table(row.clone(), *offset);
            }
        }
        let (terms, guess) = (&mut *self.terms, Guess::InRange(number));
        let Some(source) = source_row(list).filter(|_| !self.refuted.contains(&guess)) else {
            return Content::Table(item.map_scalars(&mut |scalar| terms.unknown(terms.sort(scalar))), ZERO);
        };
        let row =
            source.map_scalars(&mut |column| terms.variable(terms.sort(column), terms.range(column).clone()));
        let pairs = item.scalars().into_iter().zip(row.scalars());
        let in_range: Vec<_> =
            pairs.map(|(scalar, column)| terms.within(scalar, &terms.range(column).clone())).collect();
        let (is_inside, in_range) = (terms.is_index(index, list.length), terms.all(in_range));
        self.guesses.push((guess, terms.implies(is_inside, in_range)));
        Content::Table(row, ZERO)
    }
}

fn source_row(mut list: &Sequence) -> Option<&Value> {
    loop {
        match &list.content {
            Content::Table(row, _) => return Some(row),
            Content::Window(inner, _) | Content::Overlay(inner, ..) | Content::Either(_, inner, _) => {
                list = inner
            }
            Content::Items(_) | Content::Repeated(_) => return None,
        }
    }
}

fn is_flat(value: &Value) -> bool {
    value.parts().map_or(matches!(value, Value::Unit | Value::Scalar(_)), |parts| parts.iter().all(is_flat))
}

/// Whether two flat values have one type.
fn are_alike(terms: &Terms, a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Unit, Value::Unit) => true,
        (Value::Scalar(a), Value::Scalar(b)) => terms.sort(*a) == terms.sort(*b),
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| are_alike(terms, a, b))
        }
        _ => false,
    }
}
