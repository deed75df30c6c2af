//! What instructions hold. Some are packed, so that an instruction takes 16 bytes.

use bils::helper::Format;

use super::{Object, Word};

/// A register of either bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Slot {
    Int(Word),
    Bool(Word),
    /// The word holds the bits of an `f64`, and the value is that float's rank.
    Float(Format, Word),
    Object(Object),
    /// An object that is read for the last time, and so is taken out.
    Last(Object),
    /// For a result that nothing reads.
    Nowhere,
}

/// The range of an integer type.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Bounds {
    /// Its greatest value, or that of `u64` if that is less.
    pub greatest: u64,
    /// Its number of bits, plus one if it is signed.
    code: u8,
}

impl Bounds {
    pub const U64: Bounds = Bounds::new(64, false);
    /// All that a word can hold.
    pub const ALL: Bounds = Bounds::new(128, true);

    pub const fn new(bits: u32, is_signed: bool) -> Bounds {
        Bounds {
            greatest: u64::MAX >> 64u32.saturating_sub(bits - is_signed as u32),
            code: bits as u8 + is_signed as u8,
        }
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from(self.code & !1)
    }

    #[inline(always)]
    pub fn is_signed(self) -> bool {
        self.code & 1 == 1
    }

    pub fn is_short_signed(self) -> bool {
        self.is_signed() && self.bits() <= 64
    }

    #[inline(always)]
    pub fn contains(self, value: i128) -> bool {
        match self.bits() {
            128 => self.is_signed() || value >= 0,
            _ => self.wrap(value as u64) == value,
        }
    }

    /// Only for up to 64 bits.
    #[inline(always)]
    pub fn wrap(self, bits: u64) -> i128 {
        if !self.is_signed() {
            return (bits & self.greatest).into();
        }
        let spare = 64u32.wrapping_sub(self.bits());
        (bits as i64).wrapping_shl(spare).wrapping_shr(spare).into()
    }
}

/// The result's register, and the operands'. An operation of one operand ignores `b`.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Words {
    pub into: Word,
    pub a: Word,
    pub b: Word,
    pub bounds: Bounds,
}

impl Words {
    pub fn new(into: Word, a: Word, b: Word) -> Words {
        Words {
            into,
            a,
            b,
            bounds: Bounds::ALL,
        }
    }

    pub fn swapped(self) -> Words {
        Words {
            a: self.b,
            b: self.a,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub a: Word,
    pub b: Word,
    pub target: u32,
}

/// The operands of a shortcut that makes a word and then jumps on it.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Tested {
    /// Its outcomes, and above them the shape of a read.
    code: u8,
    pub into: Word,
    /// Of either bank, in the order in which the first instruction has them.
    pub operands: [u16; 3],
    pub other: Word,
    pub target: u32,
}

impl Tested {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;

    /// The test has the word first.
    pub fn new(shape: Shape, operands: [u16; 3], test: Test, outcomes: u8) -> Tested {
        Tested {
            code: shape.0 << 3 | outcomes,
            into: test.a,
            operands,
            other: test.b,
            target: test.target,
        }
    }

    /// A bit for each of less, equal and greater, which is set if the jump is taken when the word is so to `other`.
    #[inline(always)]
    pub fn outcomes(&self) -> u8 {
        self.code & 7
    }

    /// That of a read.
    #[inline(always)]
    pub fn route(&self) -> Route {
        let [root, first, second] = self.operands;
        Route {
            shape: Shape(self.code >> 3),
            root,
            indices: [first, second, 0, 0],
        }
    }
}

/// An instruction that changes a value first moves it to the register of its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Changed {
    pub from: Slot,
    pub into: Object,
}

/// The most steps of a route.
pub(crate) const MAX_DEPTH: usize = 4;

/// Which steps of a route are expected to be in lists: a bit for each, the first lowest, and a 1 above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(pub u8);

impl Shape {
    pub const EMPTY: Shape = Shape(0b1);
    pub const FIELD: Shape = Shape(0b10);
    pub const ITEM: Shape = Shape(0b11);

    pub fn new(are_lists: impl DoubleEndedIterator<Item = bool>) -> Shape {
        Shape(are_lists.rfold(1, |later, is_list| later << 1 | u8::from(is_list)))
    }

    #[inline(always)]
    pub fn depth(self) -> u8 {
        (self.0 | 1).ilog2() as u8
    }

    #[inline(always)]
    pub fn is_list(self, step: u8) -> bool {
        self.0 >> step & 1 == 1
    }

    #[inline(always)]
    pub fn ends_in_list(self) -> bool {
        self.is_list(self.depth().saturating_sub(1))
    }
}

/// The way from an object to a part of it. Each step is the register of an index into a tuple or a list.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Route {
    pub shape: Shape,
    pub root: Object,
    indices: [Word; MAX_DEPTH],
}

impl Route {
    /// No step is expected to be in a list.
    pub fn new(root: Object, steps: &[Word]) -> Route {
        let mut indices = [0; MAX_DEPTH];
        indices[..steps.len()].copy_from_slice(steps);
        Route {
            shape: Shape::new(steps.iter().map(|_| false)),
            root,
            indices,
        }
    }

    #[inline(always)]
    pub fn depth(&self) -> u8 {
        self.shape.depth()
    }

    #[inline(always)]
    pub fn index(&self, step: u8) -> Word {
        self.indices[usize::from(step) % MAX_DEPTH]
    }

    /// The root and the first two steps.
    pub fn operands(&self) -> [u16; 3] {
        [self.root, self.index(0), self.index(1)]
    }

    pub fn leads_to_same(&self, other: &Route) -> bool {
        (self.root, self.indices, self.depth()) == (other.root, other.indices, other.depth())
    }
}

/// The copy of a word. The default changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Copying {
    pub from: Word,
    pub into: Word,
}

/// A few words that a caller needs after a call.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Saved {
    pub count: u8,
    pub words: [Word; Saved::MOST],
}

impl Saved {
    pub const MOST: usize = 5;

    pub fn new(some: &[Word]) -> Saved {
        let mut words = [0; Saved::MOST];
        words[..some.len()].copy_from_slice(some);
        Saved {
            count: some.len() as u8,
            words,
        }
    }

    #[inline(always)]
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word> {
        (0..usize::from(self.count).min(Saved::MOST)).map(|at| self.words[at])
    }
}
