//! The instructions on lists.

use std::ops::Range;

use bils::helper::Fault;

use super::processor::Result;
use crate::instruction::{Changed, Object, Slot, Word};
use crate::memory::Memory;
use crate::meter::{Meter, Trap};
use crate::value::Value;
use crate::value::list::List;
use crate::words::WordBank;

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
    pub(super) fn push(&mut self, bank: &WordBank, list: &Changed, value: Slot) -> Result {
        let (value, list) = (self.read(bank, value), self.changed(bank, list));
        let (list, meter) = self.list_mut(list)?;
        Ok(list.push(value, meter)?)
    }

    #[inline(never)]
    pub(super) fn cons(&mut self, bank: &WordBank, list: &Changed, value: Slot) -> Result {
        let (front, list) = (
            List::new(vec![self.read(bank, value)]),
            self.changed(bank, list),
        );
        let (list, meter) = self.list_mut(list)?;
        let back = std::mem::replace(list, front);
        Ok(list.append(back, meter)?)
    }

    #[inline(never)]
    pub(super) fn append(&mut self, bank: &WordBank, list: &Changed, back: Slot) -> Result {
        let (Value::List(back), list) = (self.read(bank, back), self.changed(bank, list)) else {
            return Err(Trap::Stuck.into());
        };
        let (list, meter) = self.list_mut(list)?;
        Ok(list.append(back, meter)?)
    }

    #[inline(never)]
    pub(super) fn slice(
        &mut self,
        bank: &WordBank,
        list: &Changed,
        start: Word,
        end: Word,
    ) -> Result {
        if let Slot::Object(whole) = list.from {
            let span = self.span(whole, bank.get(start), bank.get(end))?;
            let part = self.object(whole).list()?.window_on(span);
            self.set_object(list.into, Value::List(part));
            return Ok(());
        }
        let list = self.changed(bank, list);
        let span = self.span(list, bank.get(start), bank.get(end))?;
        self.list_mut(list)?.0.slice(span);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn splice(
        &mut self,
        bank: &WordBank,
        list: &Changed,
        start: Word,
        part: Slot,
    ) -> Result {
        let (part, list) = (self.read(bank, part), self.changed(bank, list));
        let (part, start) = (part.list()?, bank.get(start));
        let end = start.checked_add(part.len() as i128).ok_or(Trap::Stuck)?;
        let start = self.span(list, start, end)?.start;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.splice(start, part, meter)?)
    }

    #[inline(never)]
    pub(super) fn insert(
        &mut self,
        bank: &WordBank,
        list: &Changed,
        index: Word,
        value: Slot,
    ) -> Result {
        let (value, list) = (self.read(bank, value), self.changed(bank, list));
        let index = self.span(list, bank.get(index), bank.get(index))?.start;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.insert(index, value, meter)?)
    }

    #[inline(never)]
    pub(super) fn remove(
        &mut self,
        bank: &WordBank,
        list: &Changed,
        start: Word,
        end: Word,
    ) -> Result {
        let list = self.changed(bank, list);
        let span = self.span(list, bank.get(start), bank.get(end))?;
        let (list, meter) = self.list_mut(list)?;
        Ok(list.remove(span, meter)?)
    }

    #[inline(never)]
    pub(super) fn find(
        &mut self,
        bank: &mut WordBank,
        list: Object,
        key: Slot,
        into: Word,
    ) -> Result {
        let key = self.read(bank, key);
        let (list, meter) = self.list_mut(list)?;
        let position = list.find(&key, meter);
        bank.set(into, position as i128);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn repeat(
        &mut self,
        bank: &WordBank,
        value: Slot,
        count: Word,
        into: Object,
    ) -> Result {
        let count = bank.get(count).max(0).try_into().unwrap_or(usize::MAX);
        let list = List::repeat(self.read(bank, value), count, &mut self.meter)?;
        self.set_object(into, Value::List(list));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn compact(&mut self, bank: &WordBank, list: &Changed) -> Result {
        let list = self.changed(bank, list);
        let (list, meter) = self.list_mut(list)?;
        Ok(list.compact(meter)?)
    }
}
