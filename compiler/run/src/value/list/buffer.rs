//! Where a list's items are kept.

use std::cell::Cell;
use std::ops::Range;

use bils::run::key_index::KeyIndex;

use super::tree::Tree;
use crate::meter::{Meter, Trap};
use crate::value::Value;

pub(super) struct Buffer {
    pub items: Items,
    pub keys: Cell<Option<Box<KeyIndex>>>,
    /// How many bytes have been shifted far, for changes in the middle.
    pub shifted: usize,
}

/// A flat buffer takes the narrowest form that holds its items.
#[repr(u8)]
pub(super) enum Items {
    Bools(Vec<bool>),
    Bytes(Vec<u8>),
    Words(Vec<i64>),
    Values(Vec<Value>),
    Tree(Box<Tree>),
}

/// The same code for the vector of each flat form, and other code for a tree.
macro_rules! each_form {
    ($form:expr, $items:ident => $flat:expr, $tree:pat => $otherwise:expr) => {
        match $form {
            Items::Bools($items) => $flat,
            Items::Bytes($items) => $flat,
            Items::Words($items) => $flat,
            Items::Values($items) => $flat,
            Items::Tree($tree) => $otherwise,
        }
    };
}
pub(super) use each_form;

pub(super) trait Item: Clone + Default {
    /// Gives back a value that does not fit.
    fn pack(value: Value) -> Result<Self, Value>;
    fn unpack(&self) -> Value;
    fn form(items: Vec<Self>) -> Items;
    fn of(form: &Items) -> Option<&[Self]>;
}

macro_rules! item {
    ($item:ty, $form:ident, |$value:ident| $pack:expr, |$packed:ident| $unpack:expr) => {
        impl Item for $item {
            #[inline(always)]
            fn pack($value: Value) -> Result<Self, Value> {
                $pack
            }
            #[inline(always)]
            fn unpack(&self) -> Value {
                let $packed = self;
                $unpack
            }
            fn form(items: Vec<Self>) -> Items {
                Items::$form(items)
            }
            fn of(form: &Items) -> Option<&[Self]> {
                match form {
                    Items::$form(items) => Some(items),
                    _ => None,
                }
            }
        }
    };
}

item!(
    bool,
    Bools,
    |value| if let Value::Bool(item) = value {
        Ok(item)
    } else {
        Err(value)
    },
    |item| Value::Bool(*item)
);
item!(u8, Bytes, |value| narrow(value), |item| Value::int(
    (*item).into()
));
item!(i64, Words, |value| narrow(value), |item| Value::int(
    (*item).into()
));
item!(Value, Values, |value| Ok(value), |item| item.clone());

#[inline(always)]
fn narrow<T: TryFrom<i128>>(value: Value) -> Result<T, Value> {
    match value {
        Value::Int(word) if let Ok(item) = word.get().try_into() => Ok(item),
        _ => Err(value),
    }
}

impl From<Items> for Buffer {
    #[inline]
    fn from(items: Items) -> Buffer {
        Buffer {
            items,
            keys: Cell::new(None),
            shifted: 0,
        }
    }
}

impl Items {
    pub fn new(values: Vec<Value>) -> Items {
        fn packed<T: Item>(values: &[Value]) -> Option<Items> {
            let items = values.iter().map(|value| T::pack(value.clone()).ok());
            items.collect::<Option<_>>().map(T::form)
        }
        let narrow = packed::<u8>(&values)
            .or_else(|| packed::<bool>(&values))
            .or_else(|| packed::<i64>(&values));
        narrow.unwrap_or(Items::Values(values))
    }

    pub fn repeat(value: Value, count: usize, meter: &mut Meter) -> Result<Items, Trap> {
        fn repeated<T: Item>(item: T, count: usize, meter: &mut Meter) -> Result<Items, Trap> {
            meter.allocate::<T>(count.saturating_add(8))?;
            Ok(T::form(vec![item; count]))
        }
        match value {
            Value::Bool(item) => repeated(item, count, meter),
            Value::Int(word) if let Ok(byte) = u8::try_from(word.get()) => {
                repeated(byte, count, meter)
            }
            Value::Int(word) if let Ok(word) = i64::try_from(word.get()) => {
                repeated(word, count, meter)
            }
            _ => repeated(value, count, meter),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        each_form!(self, items => items.len(), tree => tree.len())
    }

    /// Nothing past the end, or in a narrow form.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> Option<&Value> {
        match self {
            Items::Values(items) => items.get(index),
            Items::Tree(tree) => {
                std::hint::cold_path();
                tree.find(index)
            }
            _ => None,
        }
    }

    /// The size of one.
    pub fn width(&self) -> usize {
        fn width<T>(_: &[T]) -> usize {
            size_of::<T>()
        }
        each_form!(self, items => width(items), _ => size_of::<Value>())
    }

    /// A flat copy of some, after so many fillers, and with room for so many more.
    pub fn copy(
        &self,
        range: Range<usize>,
        fillers: usize,
        room: usize,
        meter: &mut Meter,
    ) -> Result<Items, Trap> {
        fn copy<T: Item>(
            items: &[T],
            fillers: usize,
            room: usize,
            meter: &mut Meter,
        ) -> Result<Items, Trap> {
            meter.allocate::<T>(fillers + items.len() + room + 8)?;
            let mut copy = Vec::with_capacity(fillers + items.len() + room);
            copy.resize(fillers, T::default());
            copy.extend_from_slice(items);
            Ok(T::form(copy))
        }
        each_form!(self, items => copy(&items[range], fillers, room, meter), tree => {
            let items: Vec<Value> = range.map(|index| tree.get(index).clone()).collect();
            copy(&items, fillers, room, meter)
        })
    }

    /// Any new ones are fillers.
    pub fn resize(&mut self, length: usize) {
        each_form!(self, items => items.resize(length, Default::default()), tree => {
            for index in (length..tree.len()).rev() {
                tree.remove(index);
            }
            for index in tree.len()..length {
                tree.insert(index, Value::Unit);
            }
        })
    }
}
