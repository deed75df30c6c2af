//! What raw pointers point to. Each place whose address is taken becomes a block, which reads and writes it.

use crate::ffi::calls::C;
use crate::ffi::given::set_aside;
use crate::ffi::words::{Source, Word, load, load_slice, spliced, store, store_slice};
use crate::intrinsics::{alloc, numbers_cells, retype, shared, size_of, tracks_identity, undefined};

/// Blocks are counted from 1, so that null is in block 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Address {
    pub block: usize,
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// A copy of what a `&` refers to, which cannot change while the pointer is valid.
    Shared,
    Place,
    /// A place whose variable has gone out of scope.
    Dead,
    /// A place on the heap whose owner has moved, so that we have lost sight of it.
    Moved,
    /// A `Box` that was given up, or what C has allocated. It outlives the entry function.
    Lasting,
    /// Whatever an integer that was cast to a pointer leads to.
    Numbered,
}

pub(crate) struct Block {
    pub kind: Kind,
    pub size: usize,
    pub words: fn() -> Vec<Word>,
    pub fill: fn(Source),
    /// Its words when C last had it.
    pub seen: Vec<Word>,
}

pub(crate) struct World {
    pub blocks: Vec<Block>,
    /// The blocks that C has been given, in that order.
    pub exposed: Vec<usize>,
    pub c: C,
}

pub(crate) fn world() -> &mut World {
    shared()
}

/// The blocks from here on are not memory. An address in one only tells which cell or which `Rc` it was made from.
pub(crate) const TOKENS: usize = 1 << 32;

pub(crate) fn is_token(block: usize) -> bool {
    if numbers_cells() {
        block >= TOKENS
    } else if tracks_identity() {
        block >= TOKENS
    } else {
        false
    }
}

pub(crate) fn block(number: usize) -> &mut Block {
    if is_token(number) {
        undefined("not supported: a cell or an `Rc` is used through a raw pointer");
    }
    &mut world().blocks[number - 1]
}

pub(crate) fn beyond_the_model() -> ! {
    undefined("not supported: memory is used at another type than it holds")
}

pub(crate) fn add_block(
    kind: Kind,
    size: usize,
    words: fn() -> Vec<Word>,
    fill: fn(Source),
) -> Address {
    world().blocks.push(Block {
        kind,
        size,
        words,
        fill,
        seen: Vec::new(),
    });
    Address {
        block: world().blocks.len(),
        offset: 0,
    }
}

pub(crate) fn of_shared(words: Vec<Word>, size: usize) -> Address {
    add_block(Kind::Shared, size, move || words, |_| {})
}

pub(crate) fn of_place<T>(place: &mut T) -> Address {
    of_view(
        size_of::<T>(),
        || store(Vec::new(), 0, &*place),
        |source| *place = load(source, 0),
    )
}

pub(crate) fn of_slice<T>(items: &mut [T]) -> Address {
    let fill = |source: Source| *items = load_slice(source, 0, items.len()).items;
    of_view(
        items.len() * size_of::<T>(),
        || store_slice(Vec::new(), 0, &*items),
        fill,
    )
}

/// A place that has a block already keeps it. It is found by changing the place, and seeing which block changes.
fn of_view(size: usize, words: fn() -> Vec<Word>, fill: fn(Source)) -> Address {
    for number in 1..world().blocks.len() + 1 {
        let known = *block(number);
        if size > 0
            && known.size == size
            && (known.kind == Kind::Place || known.kind == Kind::Lasting)
        {
            let (own, before) = (words(), (known.words)());
            let mut probe = own;
            if probe.is_empty() {
                probe.push(Word::integer(0, 1, 0));
            } else {
                probe[0].value ^= 1;
            }
            fill(Some(&probe));
            let after = (known.words)();
            fill(Some(&own));
            if after != before && after == probe {
                return Address {
                    block: number,
                    offset: 0,
                };
            }
        }
    }
    add_block(Kind::Place, size, words, fill)
}

fn accessed(address: Address, size: usize) -> Block {
    if address.block == 0 {
        set_aside();
        undefined("an access through a null pointer");
    }
    let target = *block(address.block);
    if target.kind == Kind::Dead {
        undefined("an access to a variable that has gone out of scope");
    } else if target.kind == Kind::Moved {
        owner_has_moved();
    } else if target.kind == Kind::Numbered && size > 0 {
        undefined("not supported: memory is used through an address that was an integer");
    } else if address.offset > target.size || size > target.size - address.offset {
        set_aside();
        undefined("an access through a pointer that is out of bounds");
    }
    target
}

pub(crate) fn owner_has_moved() -> ! {
    undefined("not supported: heap memory is used through a pointer after its owner has moved")
}

pub(crate) fn read(address: Address, size: usize) -> Vec<Word> {
    (accessed(address, size).words)()
}

fn written(address: Address, size: usize) -> Block {
    let target = accessed(address, size);
    if target.kind == Kind::Shared {
        set_aside();
        undefined("a write through a pointer that was made from a `&`");
    }
    target
}

pub(crate) fn write(address: Address, size: usize, new: Vec<Word>) {
    let target = written(address, size);
    (target.fill)(Some(&spliced(&(target.words)(), address.offset, size, new)));
}

/// A write that gives all the words of the block.
pub(crate) fn replace(address: Address, size: usize, all: Vec<Word>) {
    (written(address, size).fill)(Some(&all));
}

/// `*pointer`, or the field that lies `offset` bytes into it.
pub(crate) fn place<T>(address: Address, offset: usize) -> &mut T {
    let (address, size) = (
        Address {
            offset: address.offset.wrapping_add(offset),
            ..address
        },
        size_of::<T>(),
    );
    accessed(address, size);
    let get = || load::<T>(Some(&read(address, size)), address.offset);
    retype((get, |value: T| {
        write(address, size, store(Vec::new(), address.offset, &value))
    }))
}

/// The compiler declares one before each variable whose address is taken.
pub(crate) struct Scope(&mut Vec<usize>);

pub(crate) fn new_scope() -> Scope {
    Scope(alloc(Vec::new()))
}

pub(crate) fn held_by<P>(pointer: P, scope: &Scope) -> P {
    scope.0.push(retype::<P, Address>(pointer).block);
    pointer
}

pub(crate) fn leave_scope(scope: &Scope) {
    for index in 0..scope.0.len() {
        block(scope.0[index]).kind = Kind::Moved;
    }
}

/// What the variable came to hold after the last call is nothing that C can see.
impl Drop for Scope {
    fn drop(&mut self) {
        for index in 0..self.0.len() {
            let held = block(self.0[index]);
            if held.kind == Kind::Place {
                held.kind = Kind::Dead;
                if !held.seen.is_empty() {
                    (held.fill)(Some(&held.seen));
                }
            }
        }
    }
}
