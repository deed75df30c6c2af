//! Helpers: operations defined in plain bils, which the evaluators recognise and run in one step.

mod arithmetic;
mod definition;
mod float;
mod key;
mod name;
mod unicode;

pub use arithmetic::{Fault, quotient, remainder};
pub use definition::ZERO;
pub use float::{FloatOp, Format, Inexact, MAX_PRECISION, Notation, Rounding, Support};
pub use key::Key;
pub use unicode::Table;

/// A range of integers with a name, such as `i32` or `usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Width {
    pub name: &'static str,
    pub signed: bool,
    pub bits: u32,
}

/// A helper with several operands takes them as one tuple, in the order shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Helper {
    /// Named like `add_i32`.
    Sized(SizedOp, Width),
    /// Named like `add_f64`.
    Float(FloatOp, Format),
    /// Named like `array_get_10`. An array is a tuple, its one element, or `()`.
    Array(ArrayOp, usize),
    /// Named like `seq_get`. A sequence is a list.
    Seq(SeqOp),
    /// `seq_find_int (seq, key)`: the position of the first pair that starts with the key, or else the length.
    Find(Key),
    /// `alike_int (a, b)`: whether they are equal in every part.
    Alike(Key),
    /// `quotient (a, b)` truncates, and panics on zero.
    Quotient,
    /// `remainder (a, b)` has the sign of `a`, and panics on zero.
    Remainder,
    /// `big (high, low)` is `high * 2^32 + low`, for literals that Hobbit cannot read.
    Big,
    /// `open_choice ()` is defined as `false`, but a verdict must hold for either answer at each call.
    OpenChoice,
    /// `hash_seed v` is `v`. It marks where a hash map gets its seed, and where it is walked in the order that comes of that.
    HashSeed,
    /// `fast_path ()` is `true`. Where it is asked, the Rust library has a slower way to the same result.
    FastPath,
    /// `is_utf8 bytes`: whether a list of bytes is valid UTF-8.
    IsUtf8,
    /// Named like `unicode_alphabetic`.
    Unicode(Table),
}

/// Every one is defined for all integers, not only those within the width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SizedOp {
    /// `v`: whether it is within the width.
    Is,
    /// `v`, wrapped into the width.
    Wrap,
    /// `(a, b)`: the exact result, or a panic if it is outside the width.
    Add,
    Sub,
    Mul,
    /// `v`: the exact result, or a panic if it is outside the width.
    Neg,
    /// `(a, b)`: truncating. Panics if `b` is zero or the quotient is outside the width.
    Div,
    Rem,
    /// `(a, b)`: the exact result, wrapped.
    WrappingAdd,
    WrappingSub,
    WrappingMul,
    /// `(a, b)`: whether the exact result is within the width.
    AddFits,
    SubFits,
    MulFits,
    /// `(v, n)`: shifts the wrapped `v`, and wraps. Panics unless `0 <= n < bits`.
    Shl,
    Shr,
    /// `(v, n)`: the same, with `n` taken modulo the number of bits.
    WrappingShl,
    WrappingShr,
    /// `(a, b)`, on the wrapped operands.
    And,
    Or,
    Xor,
    /// `v`, on the wrapped operand.
    Not,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ArrayOp {
    /// `(array, index)`; panics out of bounds.
    Get,
    /// `(array, index, value)`: the changed array; panics out of bounds.
    Set,
    /// `value`, in every element.
    Repeat,
    /// `(test, array)`: whether the pure function `test` holds for every element.
    All,
    /// `array`, as a sequence.
    ToSeq,
    /// `seq`, as an array; panics if its length is another.
    FromSeq,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SeqOp {
    /// `seq`
    Len,
    /// `(seq, index)`; panics out of bounds.
    Get,
    /// `(seq, index, value)`: the changed sequence; panics out of bounds.
    Set,
    /// `(seq, start, end)`; panics unless `0 <= start <= end <= len`.
    Slice,
    /// `(seq, start, part)`: `seq` with as many elements as `part` has replaced; panics past the end.
    Splice,
    /// `(front, back)`
    Append,
    /// `(seq, value)`: with `value` added at the end.
    Push,
    /// `(seq, index, value)`: with `value` added before that index; panics unless `0 <= index <= len`.
    Insert,
    /// `(seq, start, end)`: without that slice; panics unless `0 <= start <= end <= len`.
    Remove,
    /// `(value, count)`; empty if `count` is not positive.
    Repeat,
    /// `(test, seq)`: whether the pure function `test` holds for every element.
    All,
    /// `seq` itself, rebuilt. Hobbit misreads a symbolic list that is matched twice, and a slice that is
    /// kept must not hold on to the list that it is cut from.
    Copy,
    /// `(change, seq)`: what the pure function `change` gives for each element.
    Map,
}

impl Helper {
    /// Whether it gives a value for all operands, and never panics.
    pub fn is_total(self) -> bool {
        match self {
            Helper::Sized(op, _) => !matches!(
                op,
                SizedOp::Add
                    | SizedOp::Sub
                    | SizedOp::Mul
                    | SizedOp::Neg
                    | SizedOp::Div
                    | SizedOp::Rem
                    | SizedOp::Shl
                    | SizedOp::Shr
            ),
            Helper::Array(op, _) => matches!(op, ArrayOp::Repeat | ArrayOp::ToSeq),
            Helper::Seq(op) => matches!(
                op,
                SeqOp::Len | SeqOp::Append | SeqOp::Push | SeqOp::Repeat | SeqOp::Copy
            ),
            Helper::Quotient | Helper::Remainder => false,
            Helper::Float(..)
            | Helper::Find(_)
            | Helper::Alike(_)
            | Helper::Unicode(_)
            | Helper::Big
            | Helper::OpenChoice
            | Helper::HashSeed
            | Helper::FastPath
            | Helper::IsUtf8 => true,
        }
    }
}

fn name_in<T: PartialEq>(table: &[(T, &'static str)], key: T) -> &'static str {
    table
        .iter()
        .find(|(entry, _)| *entry == key)
        .expect("each table names every case")
        .1
}
