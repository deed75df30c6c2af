//! `seq_find`, through an index that a list's buffer keeps once it has been searched.

use bils::run::key_index::{KeyIndex, LONGEST_SCAN, mix};

use super::List;
use super::buffer::Buffer;
use crate::meter::Meter;
use crate::value::{Chained, Kind, Value};

/// The fuel for a look-up, and for each entry of a new index.
const LOOK_UP_COST: i64 = 24;

impl List {
    pub fn find(&self, key: &Value, meter: &mut Meter) -> usize {
        meter.fuel -= LOOK_UP_COST;
        let (buffer, window) = (&*self.buffer, self.window());
        let holds_key = |position: usize| {
            window.contains(&position)
                && buffer.with_key(position, |own| are_alike(own, key)) == Some(true)
        };
        let found = if self.len() <= LONGEST_SCAN {
            window.clone().find(|position| holds_key(*position))
        } else {
            let mut index = match buffer.keys.take() {
                Some(index) if !index.is_stale(buffer.items.len()) => index,
                _ => buffer.new_index(meter),
            };
            let found = index.find(hash(0, key), holds_key, |position| buffer.hash_at(position));
            buffer.keys.set(Some(index));
            found
        };
        found.map_or(self.len(), |position| position - window.start)
    }
}

impl Buffer {
    /// Nothing past the end, or for an entry that has been let go of.
    #[inline(always)]
    fn with_key<T>(&self, position: usize, user: impl FnOnce(&Value) -> T) -> Option<T> {
        match self.items.stored(position)? {
            Value::Node(Kind::Tuple, _, Chained(parts)) => parts.first().map(user),
            Value::Pair([scalar, _], [word, _]) => Some(user(&scalar.value(*word))),
            entry => entry.part(0).ok().as_ref().map(user),
        }
    }

    fn hash_at(&self, position: usize) -> Option<u32> {
        self.with_key(position, |key| hash(0, key))
    }

    fn new_index(&self, meter: &mut Meter) -> Box<KeyIndex> {
        meter.fuel -= LOOK_UP_COST * self.items.len() as i64;
        let hashes = (0..self.items.len()).map(|at| self.hash_at(at).unwrap_or(0));
        Box::new(KeyIndex::new(hashes))
    }

    /// Must follow each write of one item. Any other change must drop the index.
    #[inline(always)]
    pub(super) fn note_write(&mut self, position: usize) {
        if self.keys.get_mut().is_some() {
            self.add_key(position);
        }
    }

    #[inline(never)]
    fn add_key(&mut self, position: usize) {
        let hash = self.hash_at(position);
        if let (Some(hash), Some(index)) = (hash, self.keys.get_mut()) {
            index.add(hash, position);
        }
    }
}

fn are_alike(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (
            Value::Node(Kind::Tuple, _, Chained(one)),
            Value::Node(Kind::Tuple, _, Chained(other)),
        ) => one.iter().zip(other.iter()).all(|(a, b)| are_alike(a, b)),
        (Value::Pair(_, one), Value::Pair(_, other)) => one == other,
        (Value::List(one), Value::List(other)) => match (one.as_bytes(), other.as_bytes()) {
            (Some(one), Some(other)) => one == other,
            _ => {
                one.len() == other.len()
                    && one.iter().zip(other.iter()).all(|(a, b)| are_alike(&a, &b))
            }
        },
        _ if one.arity().is_some() => one
            .parts()
            .zip(other.parts())
            .all(|(a, b)| are_alike(&a, &b)),
        _ => one.word().ok() == other.word().ok(),
    }
}

/// It does not depend on the form of a tuple or of a list's buffer.
fn hash(so_far: u32, value: &Value) -> u32 {
    match value {
        Value::Node(Kind::Tuple, _, Chained(parts)) => parts.iter().fold(so_far, hash),
        Value::Pair(_, words) => words
            .iter()
            .fold(so_far, |so_far, word| hash_word(so_far, (*word).into())),
        Value::List(list) => {
            let counted = mix(so_far, list.len() as u64);
            match list.as_bytes() {
                Some(bytes) => bytes
                    .iter()
                    .fold(counted, |so_far, byte| mix(so_far, (*byte).into())),
                None => list
                    .iter()
                    .fold(counted, |so_far, item| hash(so_far, &item)),
            }
        }
        _ => hash_word(so_far, value.word().unwrap_or(0)),
    }
}

fn hash_word(so_far: u32, word: i128) -> u32 {
    mix(so_far, word as u64 ^ ((word >> 64) as u64).rotate_left(31))
}
