//! The compiler sends the library's calls on the user's own iterators through these.

use crate::intrinsics::{open_choice, unspecified};
use crate::laws::{is_pure, is_total};

/// Comes before each call on an iterator that overrides a method such as `nth` or `fold`.
pub(crate) fn overridden() {
    unspecified("which of an iterator's overridden methods the adapters and consumers call");
}

/// Marks a consumer of which std's version asks for `size_hint`.
pub(crate) fn asks_size_hint<I>() {}

/// Whether any such consumer draws on an `I`. The compiler answers once it has the whole program.
pub(crate) fn is_asked_size_hint<I>() -> bool {
    true
}

/// Stands for `next` on an iterator that has its own `size_hint`, which std may ask between any two items.
pub(crate) fn hinted_next<I: Iterator>(iter: &mut I) -> Option<I::Item> {
    if is_asked_size_hint::<I>() && !is_pure(I::size_hint) {
        unspecified("when `size_hint` is called");
    } else if is_asked_size_hint::<I>()
        && (is_total(I::size_hint) || open_choice("when `size_hint` is called"))
    {
        let (lower, upper) = I::size_hint(&*iter);
        let item = I::next(iter);
        let is_wrong = if item.is_some() {
            upper == Some(0)
        } else {
            lower > 0
        };
        if is_wrong {
            unspecified("what comes of a wrong `size_hint`");
        }
        return item;
    }
    I::next(iter)
}

/// Stands for `len`, which some of std's adapters take from `size_hint`.
pub(crate) fn hinted_len<I: ExactSizeIterator>(iter: &I) -> usize {
    if !is_pure(I::len) || !is_pure(I::size_hint) {
        unspecified("when `len` and `size_hint` are called");
    }
    let len = I::len(iter);
    if I::size_hint(iter) != (len, Some(len)) {
        unspecified("which of `len` and `size_hint` is used where they disagree");
    }
    len
}
