//! The instructions on lists.

use std::ops::Range;

use bils::helper::Fault;

use super::Result;
use crate::instruction::{Changed, Object, Slot, Word};
use crate::list::List;
use crate::memory::Memory;
use crate::meter::{Meter, Trap};
use crate::value::Value;

impl Memory {
    #[inline(always)]
    fn length(&mut self, list: Object) -> Result<usize> {
        Ok(self.object(list).list()?.len())
    }

    #[inline(always)]
    fn list_mut(&mut self, list: Object) -> Result<(&mut List, &mut Meter)> {
        Ok((self.objects[usize::from(list)].list_mut()?, &mut self.meter))
    }

    #[inline(always)]
    fn span(&mut self, list: Object, start: i128, end: i128) -> Result<Range<usize>> {
        let length = self.length(list)?;
        if 0 <= start && start <= end && end <= length as i128 {
            return Ok(start as usize..end as usize);
        }
        Err(self.panic(Fault::Range {
            start: start.into(),
            end: end.into(),
            length,
        }))
    }

    #[inline(never)]
    pub(super) fn push(&mut self, list: &Changed, value: Slot) -> Result {
        if let Slot::Int(word) = value {
            let (list, word) = (self.changed(list), self.words.get(word));
            let (list, meter) = self.list_mut(list)?;
            return Ok(list.push(Value::int(word), meter)?);
        }
        let (value, list) = (self.read(value), self.changed(list));
        let (list, meter) = self.list_mut(list)?;
        Ok(list.push(value, meter)?)
    }

    #[inline(never)]
    pub(super) fn cons(&mut self, list: &Changed, value: Slot) -> Result {
        let (front, list) = (List::new(vec![self.read(value)]), self.changed(list));
        let (list, meter) = self.list_mut(list)?;
        let back = std::mem::replace(list, front);
        Ok(list.append(back, meter)?)
    }

    #[inline(never)]
    pub(super) fn append(&mut self, list: &Changed, back: Slot) -> Result {
        let (Value::List(back), list) = (self.read(back), self.changed(list)) else {
            return Err(Trap::Stuck.into());
        };
        let (list, meter) = self.list_mut(list)?;
        Ok(list.append(back, meter)?)
    }

    #[inline(never)]
    pub(super) fn slice(&mut self, list: &Changed, start: Word, end: Word) -> Result {
        if let Slot::Object(whole) = list.from {
            let span = self.span(whole, self.words.get(start), self.words.get(end))?;
            let part = self.object(whole).list()?.window_on(span);
            self.set_object(list.into, Value::List(part));
            return Ok(());
        }
        let list = self.changed(list);
        let span = self.span(list, self.words.get(start), self.words.get(end))?;
        self.list_mut(list)?.0.slice(span);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn splice(&mut self, list: &Changed, start: Word, part: Slot) -> Result {
        let (part, list) = (self.read(part), self.changed(list));
        let (part, start) = (part.list()?, self.words.get(start));
        let end = start.checked_add(part.len() as i128).ok_or(Trap::Stuck)?;
        let start = self.span(list, start, end)?.start;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.splice(start, part, meter)?)
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, list: &Changed, index: Word, value: Slot) -> Result {
        let (value, list) = (self.read(value), self.changed(list));
        let index = self
            .span(list, self.words.get(index), self.words.get(index))?
            .start;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.insert(index, value, meter)?)
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, list: &Changed, start: Word, end: Word) -> Result {
        let list = self.changed(list);
        let span = self.span(list, self.words.get(start), self.words.get(end))?;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.remove(span, meter)?)
    }

    #[inline(never)]
    pub(super) fn find(&mut self, list: Object, key: Slot, into: Word) -> Result {
        let key = self.read(key);
        let (list, meter) = self.list_mut(list)?;
        let position = list.find(&key, meter);
        self.words.set(into, position as i128);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn repeat(&mut self, value: Slot, count: Word, into: Object) -> Result {
        let count = self
            .words
            .get(count)
            .max(0)
            .try_into()
            .unwrap_or(usize::MAX);
        let list = List::repeat(self.read(value), count, &mut self.meter)?;
        self.set_object(into, Value::List(list));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn compact(&mut self, list: &Changed) -> Result {
        let list = self.changed(list);
        let (list, meter) = self.list_mut(list)?;
        Ok(list.compact(meter)?)
    }
}
