//! Calls to C. The entry function's caller plays C, through two callbacks: one is shown each call with all
//! the memory that C has been given, and the other answers an integer for each thing that C decides.

use crate::ffi::memory::{Address, Kind, add_block, block, owner_has_moved, world};
use crate::ffi::words::{Source, Word, load, spliced, store, zeros};
use crate::intrinsics::{alloc, size_of, undefined};
use crate::ptr::{self, MutPointer};

/// A word's offset, its size (0 for a pointer), the number by which C knows its block, and its value.
type Shown = (usize, usize, usize, i64);

/// The first is given a function's name, its arguments and the memory. After the answers it is given no
/// name, the result and the memory as C has left it.
pub(crate) type C = (fn(&str, Vec<Shown>, Vec<Vec<Shown>>), fn() -> i64);

/// C's memory is taken to be as large as the program needs.
const ENDLESS: usize = 1 << 32;

/// The compiler writes its body: `begin`, a call of the entry function, and `end`.
pub(crate) fn entry(c: C) {}

pub(crate) fn begin(c: C) {
    world().c = c;
}

/// C can still read the memory that outlives the call.
pub(crate) fn end<T>(result: T) -> T {
    let (mut lasting, mut index, mut is_seen) = (Vec::new(), 0, false);
    while index < world().exposed.len() {
        let known = *block(world().exposed[index]);
        is_seen |= known.kind == Kind::Lasting;
        lasting.push(if known.kind == Kind::Lasting {
            shown((known.words)())
        } else {
            Vec::new()
        });
        index += 1;
    }
    if is_seen {
        (world().c.0)("return", Vec::new(), lasting);
    }
    result
}

pub(crate) fn answer() -> i64 {
    (world().c.1)()
}

pub(crate) fn call<R>(name: &str, arguments: Vec<Word>) -> R {
    show(name, arguments);
    for index in 0..world().exposed.len() {
        let known = *block(world().exposed[index]);
        if known.kind == Kind::Moved {
            owner_has_moved();
        }
        (known.fill)(None);
    }
    let result = load(None, 0);
    show("", store(Vec::new(), 0, &result));
    result
}

/// C has no answer to give, so both sides stop alike if it does.
pub(crate) fn call_for_good(name: &str, arguments: Vec<Word>) -> ! {
    show(name, arguments);
    panic!("a C function that does not return")
}

pub(crate) fn no_arguments() -> Vec<Word> {
    Vec::new()
}
pub(crate) fn with_value<T>(words: Vec<Word>, value: T) -> Vec<Word> {
    store(words, 0, &value)
}
pub(crate) fn with_reference<T>(words: Vec<Word>, value: &T) -> Vec<Word> {
    with_value(words, ptr::from_ref(value))
}
pub(crate) fn with_place<T>(words: Vec<Word>, place: &mut T) -> Vec<Word> {
    with_value(words, ptr::from_mut(place))
}
/// Memory that C gave as `void *` gets its type here, so that C can fill it.
pub(crate) fn with_pointer<T>(words: Vec<Word>, pointer: MutPointer<T>) -> Vec<Word> {
    if !pointer.is_null()
        && block(pointer.0.block).size == ENDLESS
        && (block(pointer.0.block).words)().is_empty()
    {
        (block(pointer.0.block).fill)(Some(&zeros::<T>(pointer.0.offset)));
    }
    with_value(words, pointer)
}

fn show(name: &str, words: Vec<Word>) {
    let (words, mut memory) = (shown(words), Vec::new());
    while memory.len() < world().exposed.len() {
        let known = block(world().exposed[memory.len()]);
        known.seen = (known.words)();
        memory.push(shown(known.seen));
    }
    (world().c.0)(name, words, memory);
}

fn shown(words: Vec<Word>) -> Vec<Shown> {
    let mut all = Vec::new();
    for index in 0..words.len() {
        let word = words[index];
        let number = if word.block == 0 {
            0
        } else {
            expose(word.block)
        };
        all.push((
            word.at,
            if word.is_pointer { 0 } else { word.size },
            number,
            word.value,
        ));
    }
    all
}

/// Equal copies are one block to C, and a new variable takes the place of a dead one, as it may on a stack.
fn expose(number: usize) -> usize {
    let (new, mut free) = (*block(number), 0);
    if new.kind == Kind::Numbered {
        undefined("not supported: C is given an address that was an integer");
    }
    for index in 0..world().exposed.len() {
        let known = *block(world().exposed[index]);
        let are_copies = known.kind == Kind::Shared && new.kind == Kind::Shared;
        if world().exposed[index] == number || are_copies && (known.words)() == (new.words)() {
            return index + 1;
        } else if free == 0
            && known.kind == Kind::Dead
            && new.kind == Kind::Place
            && known.size == new.size
        {
            free = index + 1;
        }
    }
    if free == 0 {
        world().exposed.push(number);
        return world().exposed.len();
    }
    world().exposed[free - 1] = number;
    free
}

/// Null, a place for a `T` in the memory that C has been given, or new memory.
pub(crate) fn answered_address<T>(is_mutable: bool) -> Address {
    let mut choice = answer() as u32;
    if choice == 0 {
        return Address {
            block: 0,
            offset: 0,
        };
    }
    for index in 0..world().exposed.len() {
        let number = world().exposed[index];
        let (known, words) = (*block(number), (block(number).words)());
        for start in 0..words.len() {
            let offset = words[start].at;
            if known.kind != Kind::Dead
                && !(is_mutable && known.kind == Kind::Shared)
                && holds::<T>(&words, start)
            {
                choice -= 1;
                if choice == 0 {
                    return Address {
                        block: number,
                        offset,
                    };
                }
            }
        }
    }
    allocated::<T>()
}

fn holds<T>(words: &Vec<Word>, start: usize) -> bool {
    let wanted = zeros::<T>(words[start].at);
    let mut fits = start + wanted.len() <= words.len();
    for index in 0..wanted.len() {
        fits = fits
            && Word {
                block: 0,
                value: 0,
                ..words[start + index]
            } == wanted[index];
    }
    fits
}

/// Only its first `T` is known to be initialised.
fn allocated<T>() -> Address {
    let words = alloc(Vec::<Word>::new());
    let fill = |source: Source| match source {
        Some(new) => *words = *new,
        None => {
            let first = store(Vec::new(), 0, &load::<T>(None, 0));
            let size = if first.is_empty() { 0 } else { size_of::<T>() };
            for index in 0..words.len() {
                let word = words[index];
                if word.at >= size && word.is_pointer {
                    words[index] = Word::pointer(word.at, answered_address::<()>(true));
                } else if word.at >= size {
                    words[index] = Word::integer(word.at, word.size, answer());
                }
            }
            *words = spliced(&*words, 0, size, first);
        }
    };
    let address = add_block(Kind::Lasting, ENDLESS, || *words, fill);
    world().exposed.push(address.block);
    fill(None);
    address
}
