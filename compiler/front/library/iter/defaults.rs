//! The adapters around a default iterator.

use crate::iter::{Chain, Cloned, Copied, Enumerate, Flatten, Fuse, Rev};

impl<I: Default> Default for Cloned<I> {
    fn default() -> Self {
        Cloned { iter: I::default() }
    }
}
impl<I: Default> Default for Copied<I> {
    fn default() -> Self {
        Copied { iter: I::default() }
    }
}
impl<I: Default> Default for Rev<I> {
    fn default() -> Self {
        Rev { iter: I::default() }
    }
}
impl<I: Default> Default for Enumerate<I> {
    fn default() -> Self {
        Enumerate {
            iter: I::default(),
            count: 0,
        }
    }
}
impl<I: Default> Default for Fuse<I> {
    fn default() -> Self {
        Fuse {
            iter: I::default(),
            done: false,
        }
    }
}
impl<A: Default, B: Default> Default for Chain<A, B> {
    fn default() -> Self {
        Chain {
            a: A::default(),
            b: B::default(),
            a_done: false,
            b_done: false,
        }
    }
}
impl<I: Default + Iterator> Default for Flatten<I>
where
    I::Item: IntoIterator,
{
    fn default() -> Self {
        I::default().flatten()
    }
}
