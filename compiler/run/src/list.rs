//! A list is a window on a buffer. It is changed in place if nothing else uses that buffer, and else copied first.

use std::ops::Range;
use std::rc::Rc;

use crate::meter::{Meter, Trap};
use crate::value::Value;

#[derive(Clone)]
pub(crate) struct List {
    buffer: Rc<Buffer>,
    start: u32,
    length: u32,
}

/// It takes the narrowest form that holds its items.
enum Buffer {
    Bools(Vec<bool>),
    Bytes(Vec<u8>),
    Words(Vec<i64>),
    Values(Vec<Value>),
}

/// The same code for the vector of each form.
macro_rules! each_form {
    ($buffer:expr, $items:ident => $body:expr) => {
        match $buffer {
            Buffer::Bools($items) => $body,
            Buffer::Bytes($items) => $body,
            Buffer::Words($items) => $body,
            Buffer::Values($items) => $body,
        }
    };
}

trait Item: Clone + Default {
    /// Gives back a value that does not fit.
    fn pack(value: Value) -> Result<Self, Value>;
    fn unpack(&self) -> Value;
    fn buffer(items: Vec<Self>) -> Buffer;
    fn items(buffer: &Buffer) -> Option<&[Self]>;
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
            fn buffer(items: Vec<Self>) -> Buffer {
                Buffer::$form(items)
            }
            fn items(buffer: &Buffer) -> Option<&[Self]> {
                match buffer {
                    Buffer::$form(items) => Some(items),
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

fn packed<T: Item>(values: &[Value]) -> Option<Buffer> {
    let items = values.iter().map(|value| T::pack(value.clone()).ok());
    items.collect::<Option<_>>().map(T::buffer)
}

impl Buffer {
    fn new(values: Vec<Value>) -> Buffer {
        let narrow = packed::<u8>(&values)
            .or_else(|| packed::<bool>(&values))
            .or_else(|| packed::<i64>(&values));
        narrow.unwrap_or(Buffer::Values(values))
    }
}

fn copied<T: Item>(items: &[T], room_in_front: usize, meter: &mut Meter) -> Result<Buffer, Trap> {
    meter.allocate::<T>(room_in_front + items.len() + 8)?;
    let mut copy = Vec::with_capacity(room_in_front + items.len());
    copy.resize(room_in_front, T::default());
    copy.extend_from_slice(items);
    Ok(T::buffer(copy))
}

fn resize<T: Item>(items: &mut Vec<T>, length: usize, meter: &mut Meter) -> Result<(), Trap> {
    meter.allocate::<T>(length.saturating_sub(items.len()))?;
    items.resize(length, T::default());
    Ok(())
}

/// Whether the source has the same form.
fn overwrite<T: Item>(items: &mut [T], source: &List, meter: &mut Meter) -> bool {
    let Some(new) = T::items(&source.buffer) else {
        return false;
    };
    meter.copy::<T>(items.len());
    items.clone_from_slice(&new[source.window()]);
    true
}

impl List {
    pub fn new(values: Vec<Value>) -> List {
        List::whole(Buffer::new(values))
    }

    fn whole(buffer: Buffer) -> List {
        let length = each_form!(&buffer, items => items.len() as u32);
        List {
            buffer: Rc::new(buffer),
            start: 0,
            length,
        }
    }

    pub fn repeat(value: Value, count: usize, meter: &mut Meter) -> Result<List, Trap> {
        fn repeated<T: Item>(item: &T, count: usize, meter: &mut Meter) -> Result<Buffer, Trap> {
            meter.allocate::<T>(count.saturating_add(8))?;
            Ok(T::buffer(vec![item.clone(); count]))
        }
        each_form!(Buffer::new(vec![value]), items => repeated(&items[0], count, meter))
            .map(List::whole)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length as usize
    }

    fn window(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    /// The index must be within the list, here and below.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Value {
        each_form!(&*self.buffer, items => items[self.start as usize + index].unpack())
    }

    /// As an integer register holds the item. Nothing if there is none, or it is no word.
    #[inline(always)]
    pub fn word(&self, index: i128) -> Option<i128> {
        let index = u32::try_from(index)
            .ok()
            .filter(|index| *index < self.length)?;
        let index = self.start as usize + index as usize;
        Some(match &*self.buffer {
            Buffer::Bools(items) => (*items.get(index)?).into(),
            Buffer::Bytes(items) => (*items.get(index)?).into(),
            Buffer::Words(items) => (*items.get(index)?).into(),
            Buffer::Values(items) => items.get(index)?.word().ok()?,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Gives it a buffer of its own that holds just its items.
    #[inline(never)]
    fn detach(&mut self, room_in_front: usize, meter: &mut Meter) -> Result<(), Trap> {
        let copy = each_form!(&*self.buffer, items => copied(&items[self.window()], room_in_front, meter))?;
        (self.buffer, self.start) = (Rc::new(copy), room_in_front as u32);
        Ok(())
    }

    /// So that it does not keep a longer list from being changed in place.
    pub fn compact(&mut self, meter: &mut Meter) -> Result<(), Trap> {
        if each_form!(&*self.buffer, items => items.len()) > self.len() {
            self.detach(0, meter)?;
        }
        Ok(())
    }

    /// The buffer, and where the list starts in it.
    #[inline(always)]
    fn own(&mut self, meter: &mut Meter) -> Result<(&mut Buffer, usize), Trap> {
        if Rc::strong_count(&self.buffer) > 1 {
            self.detach(0, meter)?;
        }
        Ok((
            Rc::get_mut(&mut self.buffer).ok_or(Trap::Stuck)?,
            self.start as usize,
        ))
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        let (buffer, start) = self.own(meter)?;
        match each_form!(buffer, items => Item::pack(value).map(|item| items[start + index] = item))
        {
            Ok(()) => Ok(()),
            Err(value) => self.set_wider(index, value, meter),
        }
    }

    /// Whether its buffer has a narrow form that holds the word.
    #[inline(always)]
    pub fn set_word(&mut self, index: usize, word: i128, meter: &mut Meter) -> Result<bool, Trap> {
        match self.own(meter)? {
            (Buffer::Bools(items), start) => items[start + index] = word != 0,
            (Buffer::Bytes(items), start) if let Ok(byte) = word.try_into() => {
                items[start + index] = byte
            }
            (Buffer::Words(items), start) if let Ok(word) = word.try_into() => {
                items[start + index] = word
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline(never)]
    fn set_wider(&mut self, index: usize, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        if let Buffer::Bytes(bytes) = &*self.buffer
            && let Ok(word) = i64::pack(value.clone())
        {
            meter.allocate::<i64>(self.len())?;
            let mut words: Vec<i64> = bytes[self.window()]
                .iter()
                .map(|byte| (*byte).into())
                .collect();
            words[index] = word;
            *self = List::whole(Buffer::Words(words));
            return Ok(());
        }
        meter.allocate::<Value>(self.len())?;
        let mut values: Vec<_> = self.iter().collect();
        values[index] = value;
        *self = List::new(values);
        Ok(())
    }

    /// Lets go of an item that will be overwritten before it is read.
    #[inline]
    pub fn release(&mut self, index: usize, meter: &mut Meter) -> Result<(), Trap> {
        if let (Buffer::Values(items), start) = self.own(meter)? {
            items[start + index] = Value::Unit;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        fn push<T: Item>(
            items: &mut Vec<T>,
            end: usize,
            value: Value,
            meter: &mut Meter,
        ) -> Result<(), Value> {
            if items.len() != end || items.len() == items.capacity() {
                return Err(value);
            }
            items.push(T::pack(value)?);
            meter.bytes += size_of::<T>();
            Ok(())
        }
        let length = self.len();
        let (buffer, start) = self.own(meter)?;
        match each_form!(buffer, items => push(items, start + length, value, meter)) {
            Ok(()) => self.length += 1,
            Err(value) => {
                self.grow(1, meter)?;
                self.set(length, value, meter)?;
            }
        }
        Ok(())
    }

    /// Adds items at the end, which must then be overwritten.
    #[inline(never)]
    fn grow(&mut self, count: usize, meter: &mut Meter) -> Result<(), Trap> {
        // A queue moves along its buffer.
        if self.start > 2 * self.length + 16 {
            self.detach(0, meter)?;
        }
        let length = self.len() + count;
        let (buffer, start) = self.own(meter)?;
        each_form!(buffer, items => resize(items, start + length, meter))?;
        self.length = length as u32;
        Ok(())
    }

    pub fn append(&mut self, mut back: List, meter: &mut Meter) -> Result<(), Trap> {
        let (count, length) = (back.len(), self.len());
        if length == 0 {
            *self = back;
        } else if length < count && (self.owners() > 1 || back.owners() == 1) {
            if back.owners() > 1 || back.start < self.length {
                back.detach(length + count / 2, meter)?;
            }
            (back.start, back.length) = (back.start - self.length, back.length + self.length);
            back.splice(0, self, meter)?;
            *self = back;
        } else if count > 0 {
            self.grow(count, meter)?;
            self.splice(length, &back, meter)?;
        }
        Ok(())
    }

    /// Overwrites the items from `first` on.
    pub fn splice(&mut self, first: usize, part: &List, meter: &mut Meter) -> Result<(), Trap> {
        let is_there = Rc::ptr_eq(&self.buffer, &part.buffer)
            && self.window().start + first == part.window().start;
        if is_there || part.len() == 0 {
            return Ok(());
        }
        let (buffer, start) = self.own(meter)?;
        if !each_form!(buffer, items => overwrite(&mut items[start + first..][..part.len()], part, meter))
        {
            meter.copy::<Value>(part.len());
            for (index, item) in (first..).zip(part.iter()) {
                self.set(index, item, meter)?;
            }
        }
        Ok(())
    }

    pub fn slice(&mut self, range: Range<usize>) {
        let old = self.window();
        (self.start, self.length) = (self.start + range.start as u32, range.len() as u32);
        let new = self.window();
        // What is cut off may be all that keeps another value from being changed in place.
        if let Some(buffer) = Rc::get_mut(&mut self.buffer) {
            each_form!(&mut *buffer, items => items.truncate(new.end));
            if let Buffer::Values(items) = buffer {
                items[old.start..new.start].fill(Value::Unit);
            }
        }
    }

    pub fn owners(&self) -> usize {
        Rc::strong_count(&self.buffer)
    }

    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.buffer).addr()
    }

    /// The size of its buffer.
    pub fn bytes(&self) -> usize {
        size_of::<Buffer>() * 2 + each_form!(&*self.buffer, items => size_of_val(items.as_slice()))
    }

    /// Those in its buffer that may hold others.
    pub fn values(&self) -> &[Value] {
        Value::items(&self.buffer).unwrap_or_default()
    }

    pub fn values_if_unshared(&mut self) -> Option<&mut [Value]> {
        match Rc::get_mut(&mut self.buffer)? {
            Buffer::Values(items) => Some(items),
            _ => None,
        }
    }
}
