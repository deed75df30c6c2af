//! The items of one kind. Each entry that is compiled gets a copy of them all, in which it keeps what it finds out.
//! Most are the library's and are never looked at, so those are copied, and even made, only when they are.

use std::cell::OnceCell;
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Table<T> {
    originals: Rc<Originals<T>>,
    /// One for each of the originals.
    copies: Vec<OnceCell<Box<T>>>,
    /// These come after the originals.
    own: Vec<T>,
}

struct Originals<T> {
    made: Vec<T>,
    /// These come after those that are made.
    deferred: Vec<OnceCell<Box<T>>>,
    /// Given a position among the deferred.
    make: Box<dyn Fn(usize) -> T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table {
            originals: Rc::new(Originals {
                made: Vec::new(),
                deferred: Vec::new(),
                make: Box::new(|_| unreachable!("none is deferred")),
            }),
            copies: Vec::new(),
            own: Vec::new(),
        }
    }
}

impl<T: Clone> Table<T> {
    pub fn len(&self) -> usize {
        self.copies.len() + self.own.len()
    }

    pub fn push(&mut self, item: T) {
        self.own.push(item);
    }

    /// The positions of those that are not the library's.
    pub fn own_positions(&self) -> Range<usize> {
        self.copies.len()..self.len()
    }

    /// Those that are not the library's.
    pub fn own(&self) -> &[T] {
        &self.own
    }

    /// Ends the library's part, with the items so far.
    pub fn share(&mut self) {
        self.share_with(0, |_| unreachable!("none is deferred"));
    }

    /// Ends the library's part, with the items so far and `count` more that `make` gives on demand.
    pub fn share_with(&mut self, count: usize, make: impl Fn(usize) -> T + 'static) {
        assert!(self.copies.is_empty(), "there is one library");
        self.copies = vec![OnceCell::new(); self.own.len() + count];
        self.originals = Rc::new(Originals {
            made: std::mem::take(&mut self.own),
            deferred: vec![OnceCell::new(); count],
            make: Box::new(make),
        });
    }

    fn original(&self, position: usize) -> &T {
        let originals = &*self.originals;
        match position.checked_sub(originals.made.len()) {
            None => &originals.made[position],
            Some(later) => {
                originals.deferred[later].get_or_init(|| Box::new((originals.make)(later)))
            }
        }
    }
}

impl<T: Clone> Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, position: usize) -> &T {
        match self.copies.get(position) {
            Some(copy) => copy.get_or_init(|| Box::new(self.original(position).clone())),
            None => &self.own[position - self.copies.len()],
        }
    }
}

impl<T: Clone> IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, position: usize) -> &mut T {
        if let Some(own) = position.checked_sub(self.copies.len()) {
            return &mut self.own[own];
        }
        let _ = &self[position];
        self.copies[position]
            .get_mut()
            .expect("reading it has made the copy")
    }
}
