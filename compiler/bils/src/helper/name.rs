//! The widths, and the name of each helper.

use super::{ArrayOp, FloatOp, Helper, Key, SeqOp, SizedOp, Table, Width, name_in};
use crate::Int;

impl Width {
    pub const ALL: [Width; 12] = {
        const fn width(name: &'static str, bits: u32) -> Width {
            Width {
                name,
                signed: name.as_bytes()[0] == b'i',
                bits,
            }
        }
        [
            width("u8", 8),
            width("u16", 16),
            width("u32", 32),
            width("u64", 64),
            width("u128", 128),
            width("usize", 64),
            width("i8", 8),
            width("i16", 16),
            width("i32", 32),
            width("i64", 64),
            width("i128", 128),
            width("isize", 64),
        ]
    };

    pub fn named(name: &str) -> Option<Width> {
        Width::ALL.into_iter().find(|width| width.name == name)
    }

    /// The width with the same bits and no sign.
    pub(super) fn unsigned(self) -> Width {
        Width::ALL
            .into_iter()
            .find(|other| other.name[1..] == self.name[1..])
            .unwrap_or(self)
    }

    pub fn least(self) -> Int {
        if self.signed {
            -(Int::ONE << (self.bits as usize - 1))
        } else {
            Int::ZERO
        }
    }

    pub fn greatest(self) -> Int {
        Int::from(u128::MAX >> (128 - self.bits + u32::from(self.signed)))
    }
}

impl SizedOp {
    pub const NAMES: [(SizedOp, &'static str); 25] = [
        (SizedOp::Is, "is"),
        (SizedOp::Wrap, "wrap"),
        (SizedOp::Add, "add"),
        (SizedOp::Sub, "sub"),
        (SizedOp::Mul, "mul"),
        (SizedOp::Neg, "neg"),
        (SizedOp::Div, "div"),
        (SizedOp::Rem, "rem"),
        (SizedOp::WrappingAdd, "wrapping_add"),
        (SizedOp::WrappingSub, "wrapping_sub"),
        (SizedOp::WrappingMul, "wrapping_mul"),
        (SizedOp::AddFits, "add_fits"),
        (SizedOp::SubFits, "sub_fits"),
        (SizedOp::MulFits, "mul_fits"),
        (SizedOp::Shl, "shl"),
        (SizedOp::Shr, "shr"),
        (SizedOp::WrappingShl, "wrapping_shl"),
        (SizedOp::WrappingShr, "wrapping_shr"),
        (SizedOp::And, "and"),
        (SizedOp::Or, "or"),
        (SizedOp::Xor, "xor"),
        (SizedOp::Not, "not"),
        (SizedOp::CountOnes, "count_ones"),
        (SizedOp::LeadingZeros, "leading_zeros"),
        (SizedOp::TrailingZeros, "trailing_zeros"),
    ];
}

impl ArrayOp {
    pub const NAMES: [(ArrayOp, &'static str); 6] = [
        (ArrayOp::Get, "array_get"),
        (ArrayOp::Set, "array_set"),
        (ArrayOp::Repeat, "array_repeat"),
        (ArrayOp::All, "array_all"),
        (ArrayOp::ToSeq, "array_to_seq"),
        (ArrayOp::FromSeq, "array_from_seq"),
    ];
}

impl SeqOp {
    pub const NAMES: [(SeqOp, &'static str); 13] = [
        (SeqOp::Len, "seq_len"),
        (SeqOp::Get, "seq_get"),
        (SeqOp::Set, "seq_set"),
        (SeqOp::Slice, "seq_slice"),
        (SeqOp::Splice, "seq_splice"),
        (SeqOp::Append, "seq_append"),
        (SeqOp::Push, "seq_push"),
        (SeqOp::Insert, "seq_insert"),
        (SeqOp::Remove, "seq_remove"),
        (SeqOp::Repeat, "seq_repeat"),
        (SeqOp::All, "seq_all"),
        (SeqOp::Copy, "seq_copy"),
        (SeqOp::Map, "seq_map"),
    ];
}

const OTHER_NAMES: [(Helper, &str); 7] = [
    (Helper::Quotient, "quotient"),
    (Helper::Remainder, "remainder"),
    (Helper::Big, "big"),
    (Helper::OpenChoice, "open_choice"),
    (Helper::HashSeed, "hash_seed"),
    (Helper::FastPath, "fast_path"),
    (Helper::IsUtf8, "is_utf8"),
];

fn named_in<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table
        .iter()
        .find(|(_, entry)| *entry == name)
        .map(|(key, _)| *key)
}

impl Helper {
    pub fn name(self) -> String {
        match self {
            Helper::Sized(op, width) => format!("{}_{}", name_in(&SizedOp::NAMES, op), width.name),
            Helper::Float(op, format) => op.name(format),
            Helper::Array(op, length) => format!("{}_{length}", name_in(&ArrayOp::NAMES, op)),
            Helper::Seq(op) => name_in(&SeqOp::NAMES, op).into(),
            Helper::Find(key) => format!("seq_find_{}", key.name()),
            Helper::Alike(key) => format!("alike_{}", key.name()),
            Helper::Unicode(table) => name_in(&Table::NAMES, table).into(),
            _ => name_in(&OTHER_NAMES, self).into(),
        }
    }

    /// The helper that a name, or its copy `name__suffix`, suggests. Only the definition can confirm it.
    pub fn named(name: &str) -> Option<Helper> {
        let name = name.split_once("__").map_or(name, |(name, _)| name);
        if let Some((op, format)) = FloatOp::named(name) {
            return Some(Helper::Float(op, format));
        }
        if let Some(key) = name.strip_prefix("seq_find_") {
            return Key::named(key).map(Helper::Find);
        }
        if let Some(key) = name.strip_prefix("alike_") {
            return Key::named(key).map(Helper::Alike);
        }
        named_in(&OTHER_NAMES, name)
            .or_else(|| named_in(&SeqOp::NAMES, name).map(Helper::Seq))
            .or_else(|| named_in(&Table::NAMES, name).map(Helper::Unicode))
            .or_else(|| {
                let (stem, last) = name.rsplit_once('_')?;
                match Width::named(last) {
                    Some(width) => Some(Helper::Sized(named_in(&SizedOp::NAMES, stem)?, width)),
                    None => Some(Helper::Array(
                        named_in(&ArrayOp::NAMES, stem)?,
                        last.parse().ok()?,
                    )),
                }
            })
    }

    /// The names of its operands. Several are passed as one tuple.
    pub fn operands(self) -> &'static [&'static str] {
        use SizedOp::*;
        match self {
            Helper::Sized(Is | Wrap | Neg | Not | CountOnes | LeadingZeros | TrailingZeros, _) => {
                &["v"]
            }
            Helper::Sized(Shl | Shr | WrappingShl | WrappingShr, _) => &["v", "n"],
            Helper::Sized(..) | Helper::Quotient | Helper::Remainder | Helper::Alike(_) => {
                &["a", "b"]
            }
            Helper::Find(_) => &["seq", "key"],
            Helper::Float(op, _) => op.operands(),
            Helper::Array(ArrayOp::Get, _) => &["a", "i"],
            Helper::Array(ArrayOp::Set, _) => &["a", "i", "v"],
            Helper::Array(ArrayOp::Repeat, _) => &["v"],
            Helper::Array(ArrayOp::All, _) => &["test", "a"],
            Helper::Array(ArrayOp::ToSeq, _) => &["a"],
            Helper::Array(ArrayOp::FromSeq, _) | Helper::Seq(SeqOp::Len | SeqOp::Copy) => &["seq"],
            Helper::Seq(SeqOp::Get) => &["seq", "i"],
            Helper::Seq(SeqOp::Set | SeqOp::Insert) => &["seq", "i", "v"],
            Helper::Seq(SeqOp::Slice | SeqOp::Remove) => &["seq", "start", "stop"],
            Helper::Seq(SeqOp::Splice) => &["seq", "start", "part"],
            Helper::Seq(SeqOp::Append) => &["front", "back"],
            Helper::Seq(SeqOp::Push) => &["seq", "v"],
            Helper::Seq(SeqOp::Repeat) => &["v", "count"],
            Helper::Seq(SeqOp::All) => &["test", "seq"],
            Helper::Seq(SeqOp::Map) => &["change", "seq"],
            Helper::Big => &["high", "low"],
            Helper::OpenChoice | Helper::FastPath => &["()"],
            Helper::HashSeed => &["seed"],
            Helper::IsUtf8 => &["bytes"],
            Helper::Unicode(_) => &["code"],
        }
    }
}
