//! The iterators over a map, a set or a heap that is borrowed. Making one takes constant time.

use crate::collections::map::Order;
use crate::intrinsics::local_choice;
use crate::iter::flags::TRUSTED;

/// Any position in a range that is not empty.
fn any_position(start: usize, end: usize) -> usize {
    let mut index = start;
    while index + 1 < end
        && local_choice("the order of the items in a hash map, a hash set or a heap")
    {
        index += 1;
    }
    index
}

/// Gives the references of a list, in the order `O`.
pub struct Iter<T, O> {
    pub(crate) items: [T],
    pub(crate) front: usize,
    pub(crate) back: usize,
}

impl<T, O> Iter<T, O> {
    pub(crate) fn new(items: &[T]) -> Self {
        Iter {
            items: *items,
            front: 0,
            back: items.len(),
        }
    }
}
impl<T, O: Order> Iterator for Iter<T, O> {
    type Item = T;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<T> {
        let index = self.front;
        if index >= self.back {
            return None;
        }
        if O::IS_HASHED {
            let chosen = any_position(index, self.back);
            if chosen != index {
                self.items.swap(index, chosen);
            }
        }
        self.front = index + 1;
        Some(self.items[index])
    }
    fn count(self) -> usize {
        self.len()
    }
    fn last(mut self) -> Option<T> {
        self.next_back()
    }
}
impl<T, O: Order> DoubleEndedIterator for Iter<T, O> {
    fn next_back(&mut self) -> Option<T> {
        if O::IS_HASHED {
            return self.next();
        }
        if self.front >= self.back {
            return None;
        }
        self.back -= 1;
        Some(self.items[self.back])
    }
}
impl<T, O: Order> ExactSizeIterator for Iter<T, O> {
    fn len(&self) -> usize {
        self.back - self.front
    }
}
impl<T, O> Clone for Iter<T, O> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T, O> Default for Iter<T, O> {
    fn default() -> Self {
        Iter::new(<&[T]>::default())
    }
}

/// Gives the entries of a map in the order `O`. It moves those of a hash map, whose places mean nothing.
pub struct IterMut<'a, K, V, O>(pub(crate) crate::slice::IterMut<(K, V)>);

impl<K, V, O: Order> Iterator for IterMut<K, V, O> {
    type Item = (&K, &mut V);
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<(&K, &mut V)> {
        if O::IS_HASHED {
            let chosen = any_position(self.0.front, self.0.back);
            if chosen != self.0.front {
                self.0.slice.swap(self.0.front, chosen);
            }
        }
        let entry = self.0.next()?;
        Some((&entry.0, &mut entry.1))
    }
}
impl<K, V, O: Order> DoubleEndedIterator for IterMut<K, V, O> {
    fn next_back(&mut self) -> Option<(&K, &mut V)> {
        let entry = self.0.next_back()?;
        Some((&entry.0, &mut entry.1))
    }
}
impl<K, V, O: Order> ExactSizeIterator for IterMut<K, V, O> {
    fn len(&self) -> usize {
        self.0.len()
    }
}
impl<K, V, O> Default for IterMut<K, V, O> {
    fn default() -> Self {
        IterMut(crate::slice::IterMut::default())
    }
}

#[derive(Clone, Default)]
pub struct Keys<I>(pub(crate) I);

impl<K, V, I: ExactSizeIterator<Item = (K, V)>> Iterator for Keys<I> {
    type Item = K;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<K> {
        Some(self.0.next()?.0)
    }
    fn count(self) -> usize {
        self.len()
    }
    fn last(self) -> Option<K> {
        Some(self.0.last()?.0)
    }
}
impl<K, V, I: ExactSizeIterator<Item = (K, V)> + DoubleEndedIterator> DoubleEndedIterator
    for Keys<I>
{
    fn next_back(&mut self) -> Option<K> {
        Some(self.0.next_back()?.0)
    }
}
impl<K, V, I: ExactSizeIterator<Item = (K, V)>> ExactSizeIterator for Keys<I> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone, Default)]
pub struct Values<I>(pub(crate) I);

impl<K, V, I: ExactSizeIterator<Item = (K, V)>> Iterator for Values<I> {
    type Item = V;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<V> {
        Some(self.0.next()?.1)
    }
    fn count(self) -> usize {
        self.len()
    }
    fn last(self) -> Option<V> {
        Some(self.0.last()?.1)
    }
}
impl<K, V, I: ExactSizeIterator<Item = (K, V)> + DoubleEndedIterator> DoubleEndedIterator
    for Values<I>
{
    fn next_back(&mut self) -> Option<V> {
        Some(self.0.next_back()?.1)
    }
}
impl<K, V, I: ExactSizeIterator<Item = (K, V)>> ExactSizeIterator for Values<I> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

/// Some of a collection's items. std finds them as it goes, so it does not know how many there are.
#[derive(Clone, Default)]
pub struct Selection<I>(pub(crate) I);

impl<I: Iterator> Iterator for Selection<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
    fn count(self) -> usize {
        self.0.count()
    }
    fn last(self) -> Option<I::Item> {
        self.0.last()
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Selection<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.next_back()
    }
}
