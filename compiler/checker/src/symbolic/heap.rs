//! The contents of cells, as a tree that copies share, so that a merge visits only what changed.

use std::rc::Rc;

use super::{Cell, Value};
use crate::term::{Term, Terms};

const DIGIT_BITS: u32 = 4;
const FANOUT: usize = 1 << DIGIT_BITS;
const LEVELS: u32 = 6;

#[derive(Clone, Default)]
pub(crate) enum Heap {
    #[default]
    Empty,
    Leaf(Value),
    Fork(Rc<[Heap; FANOUT]>),
}

fn digits(cell: Cell) -> impl Iterator<Item = usize> {
    (0..LEVELS)
        .rev()
        .map(move |level| (cell.0 >> (level * DIGIT_BITS)) as usize % FANOUT)
}

impl Heap {
    pub fn get(&self, cell: Cell) -> Value {
        fn child(heap: &Heap, digit: usize) -> &Heap {
            if let Heap::Fork(children) = heap {
                &children[digit]
            } else {
                heap
            }
        }
        if let Heap::Leaf(value) = digits(cell).fold(self, child) {
            value.clone()
        } else {
            Value::Void
        }
    }

    pub fn set(&mut self, cell: Cell, value: Value) {
        let mut heap = self;
        for digit in digits(cell) {
            if let Heap::Empty = heap {
                *heap = Heap::Fork(Rc::default());
            }
            let Heap::Fork(children) = heap else {
                unreachable!("leaves are only at the last level")
            };
            heap = &mut Rc::make_mut(children)[digit];
        }
        *heap = Heap::Leaf(value);
    }

    /// A cell that only one of them has is out of the other's reach, so it is kept as it is.
    pub fn merge(terms: &mut Terms, condition: Term, a: &Heap, b: &Heap) -> Heap {
        match (a, b) {
            (Heap::Leaf(a), Heap::Leaf(b)) => Heap::Leaf(terms.merge(condition, a, b)),
            (Heap::Fork(a), Heap::Fork(b)) if !Rc::ptr_eq(a, b) => {
                Heap::Fork(Rc::new(std::array::from_fn(|digit| {
                    Heap::merge(terms, condition, &a[digit], &b[digit])
                })))
            }
            (Heap::Empty, _) => b.clone(),
            _ => a.clone(),
        }
    }
}
