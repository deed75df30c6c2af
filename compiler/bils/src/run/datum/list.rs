//! The interpreter's lists. Each operation leaves its operands as they are, and takes logarithmic time.
//!
//! A list is a window on a rope: an AVL tree whose leaves hold the items. Most lists are one leaf, and cost a single
//! allocation, where the persistent vectors of libraries allocate a whole chunk for each.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::{Datum, replaced};
use crate::run::key_index::KeyIndex;

/// The most items that are copied to keep them in one leaf.
pub(in crate::run) const LEAF: usize = 32;

#[derive(Clone)]
pub(in crate::run) struct List {
    rope: Rope,
    start: u32,
    end: u32,
}

#[derive(Clone)]
pub(in crate::run) enum Rope {
    Leaf(Rc<[Datum]>),
    Branch(Rc<Branch>),
}

pub(in crate::run) struct Branch {
    pub halves: [Rope; 2],
    length: usize,
    height: u8,
    holds_closure: bool,
    /// Of a rope in which a key has been looked for. A rope that is made from it by `set` or `push` takes it over.
    keys: Cell<Option<Box<KeyIndex>>>,
}

impl From<Rope> for List {
    fn from(rope: Rope) -> List {
        let end = rope.len() as u32;
        List {
            rope,
            start: 0,
            end,
        }
    }
}

impl FromIterator<Datum> for List {
    fn from_iter<I: IntoIterator<Item = Datum>>(items: I) -> List {
        let items: Rc<[Datum]> = items.into_iter().collect();
        if items.len() <= LEAF {
            Rope::Leaf(items)
        } else {
            Rope::of(&items)
        }
        .into()
    }
}

impl List {
    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    fn window(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// It may have more items than the list.
    pub fn into_rope(self) -> Rope {
        self.rope
    }

    pub fn holds_closure(&self) -> bool {
        self.rope.holds_closure()
    }

    pub fn get(&self, index: usize) -> Option<&Datum> {
        (index < self.len()).then(|| self.rope.get(self.start as usize + index))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Datum> {
        self.window().map(|index| self.rope.get(index))
    }

    /// The index is in bounds.
    pub fn set(&self, index: usize, value: &Datum) -> List {
        let position = self.start as usize + index;
        let rope = self.rope.set(position, value);
        self.rope.hand_keys_on(&rope, position);
        List { rope, ..*self }
    }

    /// As `seq_find`.
    pub fn find(&self, key: &Datum) -> usize {
        let holds_key = |position: usize| {
            self.window().contains(&position) && key_of(self.rope.get(position)).is_alike(key)
        };
        let found = match &self.rope {
            // A short window is not worth an index of its whole rope.
            Rope::Branch(branch) if self.len() > LEAF => {
                let hash_at = |position: usize| key_of(self.rope.get(position)).hash(0);
                let mut keys = match branch.keys.take() {
                    Some(keys) if !keys.is_stale(branch.length) => keys,
                    _ => Box::new(KeyIndex::new((0..branch.length).map(hash_at))),
                };
                let found = keys.find(key.hash(0), holds_key, |at| {
                    (at < branch.length).then(|| hash_at(at))
                });
                branch.keys.set(Some(keys));
                found
            }
            _ => self.window().find(|position| holds_key(*position)),
        };
        found.map_or(self.len(), |position| position - self.start as usize)
    }

    /// The range is in bounds.
    pub fn slice(&self, range: Range<usize>) -> List {
        List {
            rope: self.rope.clone(),
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }

    pub fn append(&self, back: &List) -> List {
        if self.len() + back.len() <= LEAF {
            return self.iter().chain(back.iter()).cloned().collect();
        }
        join(
            self.rope.slice(self.window()),
            back.rope.slice(back.window()),
        )
        .into()
    }

    pub fn push(&self, item: &Datum) -> List {
        if self.len() < LEAF {
            return self.iter().chain([item]).cloned().collect();
        }
        let longer = self.append(&List::repeat(item, 1));
        if self.start == 0 {
            self.rope.hand_keys_on(&longer.rope, self.len());
        }
        longer
    }

    pub fn repeat(item: &Datum, count: usize) -> List {
        if count <= LEAF {
            return std::iter::repeat_n(item.clone(), count).collect();
        }
        let half = List::repeat(item, count / 2);
        half.append(&half).append(&List::repeat(item, count % 2))
    }
}

impl Rope {
    fn of(items: &[Datum]) -> Rope {
        if items.len() <= LEAF {
            return Rope::Leaf(items.into());
        }
        let (front, back) = items.split_at(items.len() / 2);
        branch(Rope::of(front), Rope::of(back))
    }

    fn len(&self) -> usize {
        match self {
            Rope::Leaf(items) => items.len(),
            Rope::Branch(branch) => branch.length,
        }
    }

    fn height(&self) -> u8 {
        match self {
            Rope::Leaf(_) => 0,
            Rope::Branch(branch) => branch.height,
        }
    }

    fn holds_closure(&self) -> bool {
        match self {
            // The items have one type.
            Rope::Leaf(items) if matches!(items.first(), Some(Datum::Int(_) | Datum::Bool(_))) => {
                false
            }
            Rope::Leaf(items) => items.iter().any(Datum::holds_closure),
            Rope::Branch(branch) => branch.holds_closure,
        }
    }

    /// Hands its index on to a new rope, whose items are its own but for one.
    fn hand_keys_on(&self, new: &Rope, changed: usize) {
        if let (Rope::Branch(own), Rope::Branch(other)) = (self, new)
            && let Some(mut keys) = own.keys.take()
        {
            keys.add(key_of(new.get(changed)).hash(0), changed);
            other.keys.set(Some(keys));
        }
    }

    /// Only one that is higher than some other is asked.
    fn halves(&self) -> [Rope; 2] {
        match self {
            Rope::Leaf(_) => unreachable!("a leaf has the least height"),
            Rope::Branch(branch) => branch.halves.clone(),
        }
    }

    fn get(&self, mut index: usize) -> &Datum {
        let mut rope = self;
        loop {
            let [front, back] = match rope {
                Rope::Leaf(items) => return &items[index],
                Rope::Branch(branch) => &branch.halves,
            };
            if index < front.len() {
                rope = front;
            } else {
                (rope, index) = (back, index - front.len());
            }
        }
    }

    fn set(&self, index: usize, value: &Datum) -> Rope {
        let [front, back] = match self {
            Rope::Leaf(items) => return Rope::Leaf(replaced(items, index, value)),
            Rope::Branch(branch) => &branch.halves,
        };
        match index.checked_sub(front.len()) {
            None => branch(front.set(index, value), back.clone()),
            Some(index) => branch(front.clone(), back.set(index, value)),
        }
    }

    fn slice(&self, range: Range<usize>) -> Rope {
        let [front, back] = match self {
            _ if range.len() == self.len() => return self.clone(),
            Rope::Leaf(items) => return Rope::Leaf(items[range].into()),
            Rope::Branch(branch) => &branch.halves,
        };
        let middle = front.len();
        if range.end <= middle {
            front.slice(range)
        } else if range.start >= middle {
            back.slice(range.start - middle..range.end - middle)
        } else {
            join(
                front.slice(range.start..middle),
                back.slice(0..range.end - middle),
            )
        }
    }
}

fn key_of(entry: &Datum) -> &Datum {
    match entry {
        Datum::Tuple(parts) => &parts[0],
        _ => entry,
    }
}

fn branch(front: Rope, back: Rope) -> Rope {
    Rope::Branch(Rc::new(Branch {
        length: front.len() + back.len(),
        height: front.height().max(back.height()) + 1,
        holds_closure: front.holds_closure() || back.holds_closure(),
        halves: [front, back],
        keys: Cell::default(),
    }))
}

/// Goes down the side of the higher rope that faces the other, so that a pushed item joins the last leaf.
fn join(front: Rope, back: Rope) -> Rope {
    match (&front, &back) {
        _ if front.len() == 0 => back,
        _ if back.len() == 0 => front,
        (Rope::Leaf(a), Rope::Leaf(b)) if a.len() + b.len() <= LEAF => {
            Rope::Leaf(a.iter().chain(b.iter()).cloned().collect())
        }
        _ if front.height() > back.height() => {
            let [outer, inner] = front.halves();
            balanced(outer, join(inner, back))
        }
        _ if back.height() > front.height() => {
            let [inner, outer] = back.halves();
            balanced(join(front, inner), outer)
        }
        _ => branch(front, back),
    }
}

/// The heights differ by at most two.
fn balanced(front: Rope, back: Rope) -> Rope {
    if back.height() > front.height() + 1 {
        let [inner, outer] = back.halves();
        if inner.height() <= outer.height() {
            return branch(branch(front, inner), outer);
        }
        let [a, b] = inner.halves();
        branch(branch(front, a), branch(b, outer))
    } else if front.height() > back.height() + 1 {
        let [outer, inner] = front.halves();
        if inner.height() <= outer.height() {
            return branch(outer, branch(inner, back));
        }
        let [a, b] = inner.halves();
        branch(branch(outer, a), branch(b, back))
    } else {
        branch(front, back)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(list: &List) -> Vec<usize> {
        let number = |item: &Datum| usize::try_from(item.int().unwrap()).unwrap();
        list.iter().map(number).collect()
    }

    fn is_balanced(rope: &Rope) -> bool {
        match rope {
            Rope::Leaf(items) => items.len() <= LEAF,
            Rope::Branch(branch) => {
                let [front, back] = &branch.halves;
                front.height().abs_diff(back.height()) <= 1
                    && is_balanced(front)
                    && is_balanced(back)
            }
        }
    }

    #[test]
    fn a_list_does_as_a_vector_does_and_stays_balanced() {
        let mut rng = fastrand::Rng::with_seed(1);
        let start: List = (0..100).map(|it: usize| Datum::Int(it.into())).collect();
        let mut made = vec![(start, Vec::from_iter(0..100))];
        for step in 0..3000 {
            let [(list, model), (other, more)] =
                [(); 2].map(|()| &made[rng.usize(made.len().saturating_sub(20)..made.len())]);
            let (item, at) = (Datum::Int(step.into()), rng.usize(..=model.len()));
            let next = match rng.u8(..6) {
                0 if at < model.len() => (
                    list.set(at, &item),
                    [&model[..at], &[step], &model[at + 1..]].concat(),
                ),
                1 => (list.slice(at / 4..at), model[at / 4..at].to_vec()),
                2 | 3 if model.len() + more.len() < 3000 => {
                    (list.append(other), [&model[..], more].concat())
                }
                4 => (List::repeat(&item, at), vec![step; at]),
                _ => (list.push(&item), [&model[..], &[step]].concat()),
            };
            assert_eq!(numbers(&next.0), next.1);
            assert!(is_balanced(&next.0.rope));
            made.push(next);
        }
    }

    #[test]
    fn every_version_of_a_list_finds_its_own_keys() {
        let mut rng = fastrand::Rng::with_seed(2);
        let key = |number: usize| Datum::Int(number.into());
        let entry = |number| Datum::Tuple([key(number), Datum::Unit].into());
        let mut made = vec![(
            (0..100).map(entry).collect::<List>(),
            Vec::from_iter(0..100),
        )];
        for _ in 0..5000 {
            let (list, mut model) =
                made[rng.usize(made.len().saturating_sub(4)..made.len())].clone();
            let (number, at) = (rng.usize(..300), rng.usize(..model.len()));
            let position = model.iter().position(|it| *it == number);
            assert_eq!(list.find(&key(number)), position.unwrap_or(model.len()));
            let list = match rng.u8(..40) {
                0..12 => {
                    model[at] = number;
                    list.set(at, &entry(number))
                }
                12..22 if model.len() > 1 => {
                    model.pop();
                    list.slice(0..model.len())
                }
                22 if model.len() > 1 => {
                    model.remove(0);
                    list.slice(1..list.len())
                }
                _ => {
                    model.push(number);
                    list.push(&entry(number))
                }
            };
            made.push((list, model));
        }
    }
}
