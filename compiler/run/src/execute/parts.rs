//! The general walk along a route into a value, for all that `near.rs` leaves. A box on the way takes no step.

use std::rc::Rc;

use bils::helper::Fault;

use super::processor::{Exit, Result};
use crate::instruction::{Route, Slot, Word};
use crate::memory::Memory;
use crate::meter::{Meter, Trap};
use crate::value::list::List;
use crate::value::{Chained, Kind, Scalar, Value};
use crate::words::WordBank;

/// Where a route leads, for a read.
enum Found<'a> {
    Stored(&'a Value),
    Scalar(Scalar, i64),
    /// The box in a [`Kind::Link`].
    Target(&'a Chained),
}

/// Where a route leads, for a write. Each value on the way has one owner.
pub(super) enum Place<'a> {
    Stored(&'a mut Value),
    Item(&'a mut List, usize),
    /// Of a pair that lies in its value.
    Half(&'a mut Value, usize),
}

enum Miss {
    Trap(Trap),
    OutOfBounds { step: u8, length: usize },
}

const STUCK: Miss = Miss::Trap(Trap::Stuck);

impl From<Trap> for Miss {
    fn from(trap: Trap) -> Miss {
        Miss::Trap(trap)
    }
}

type Walk<T> = std::result::Result<T, Miss>;

impl Route {
    #[inline(always)]
    fn position(&self, bank: &WordBank, step: u8, length: usize) -> Walk<usize> {
        match bank.halves(self.index(step)) {
            [index, 0] if index < length as u64 => Ok(index as usize),
            _ => Err(Miss::OutOfBounds { step, length }),
        }
    }

    #[inline(always)]
    fn find<'a>(&self, objects: &'a [Value], bank: &WordBank) -> Walk<Found<'a>> {
        let (mut value, mut step) = (&objects[usize::from(self.root)], 0);
        while step < self.depth() {
            let is_last = step + 1 == self.depth();
            let parts = match value {
                Value::Node(Kind::Tuple | Kind::Box, _, Chained(parts)) => parts,
                Value::List(list) => {
                    let index = self.position(bank, step, list.len())?;
                    match list.stored(index) {
                        Some(item) => (value, step) = (item, step + 1),
                        None if is_last => {
                            let (scalar, word) = list.packed(index).ok_or(STUCK)?;
                            return Ok(Found::Scalar(scalar, word));
                        }
                        None => return Err(STUCK),
                    }
                    continue;
                }
                Value::Node(Kind::Link, tag, target) => {
                    match (self.position(bank, step, 2)?, is_last) {
                        (0, true) => return Ok(Found::Scalar(Scalar::Int, (*tag).into())),
                        (0, false) => return Err(STUCK),
                        (_, true) => return Ok(Found::Target(target)),
                        (_, false) => {
                            step += 1;
                            &target.0
                        }
                    }
                }
                // With one more case here, the compiler would make a table of jumps, which is slower.
                _ if is_last => {
                    let Value::Pair(scalars, words) = value else {
                        return Err(STUCK);
                    };
                    let index = self.position(bank, step, 2)?;
                    return Ok(Found::Scalar(scalars[index], words[index]));
                }
                _ => return Err(STUCK),
            };
            if let [content] = &**parts {
                value = content;
            } else {
                value = &parts[self.position(bank, step, parts.len())?];
                step += 1;
            }
        }
        Ok(Found::Stored(value))
    }

    #[inline(always)]
    fn place<'a>(
        &self,
        objects: &'a mut [Value],
        bank: &WordBank,
        meter: &mut Meter,
    ) -> Walk<Place<'a>> {
        let (mut value, mut step) = (&mut objects[usize::from(self.root)], 0);
        while step < self.depth() {
            let is_last = step + 1 == self.depth();
            if is_last && matches!(value, Value::Pair(..) | Value::Node(Kind::Link, ..)) {
                return Ok(Place::Half(value, self.position(bank, step, 2)?));
            }
            let parts = match value {
                Value::Node(Kind::Tuple | Kind::Box, _, Chained(parts)) => parts,
                Value::List(list) => {
                    let index = self.position(bank, step, list.len())?;
                    if is_last {
                        return Ok(Place::Item(list, index));
                    }
                    step += 1;
                    let may_change_key = bank.halves(self.index(step))[0] == 0;
                    value = list.stored_mut(index, may_change_key, meter)?;
                    continue;
                }
                Value::Node(Kind::Link, _, Chained(parts))
                    if self.position(bank, step, 2)? == 1 =>
                {
                    step += 1;
                    parts
                }
                _ => return Err(STUCK),
            };
            if Rc::get_mut(parts).is_none() {
                unshare(parts, meter)?;
            }
            let parts = Rc::get_mut(parts).ok_or(STUCK)?;
            if parts.len() == 1 {
                value = &mut parts[0];
            } else {
                value = &mut parts[self.position(bank, step, parts.len())?];
                step += 1;
            }
        }
        Ok(Place::Stored(value))
    }
}

#[inline(never)]
fn unshare(parts: &mut Rc<[Value]>, meter: &mut Meter) -> std::result::Result<(), Trap> {
    meter.allocate::<Value>(parts.len() + 1)?;
    Rc::make_mut(parts);
    Ok(())
}

/// Returns from an instruction unless the walk has come to its end.
macro_rules! arrive {
    ($memory:ident, $bank:ident, $route:ident, $walk:expr) => {
        match $walk {
            Ok(end) => end,
            Err(miss) => return Err($memory.missed($bank, $route, miss)),
        }
    };
}

impl Memory {
    #[cold]
    fn missed(&mut self, bank: &WordBank, route: &Route, miss: Miss) -> Exit {
        match miss {
            Miss::Trap(trap) => trap.into(),
            Miss::OutOfBounds { step, length } => {
                self.failed_step = step;
                let index = bank.get(route.index(step)).into();
                self.panic(Fault::Index { index, length })
            }
        }
    }

    #[inline(never)]
    pub(super) fn read_part(&mut self, bank: &mut WordBank, route: &Route, into: Slot) -> Result {
        let part = match arrive!(self, bank, route, route.find(&self.objects, bank)) {
            _ if into == Slot::Nowhere => return Ok(()),
            Found::Stored(value) if let Slot::Int(into) | Slot::Bool(into) = into => {
                bank.set(into, value.word()?);
                return Ok(());
            }
            Found::Stored(value) => value.clone(),
            Found::Scalar(scalar, word) => scalar.value(word),
            Found::Target(target) => Value::Node(Kind::Box, 0, target.clone()),
        };
        Ok(self.write(bank, into, part)?)
    }

    #[inline(never)]
    pub(super) fn read_length(&mut self, bank: &mut WordBank, route: &Route, into: Word) -> Result {
        let Found::Stored(list) = arrive!(self, bank, route, route.find(&self.objects, bank))
        else {
            return Err(Trap::Stuck.into());
        };
        bank.set(into, list.list()?.len() as i128);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn write_part(&mut self, bank: &WordBank, route: &Route, value: Slot) -> Result {
        let (value, meter) = (self.read(bank, value), &mut self.meter);
        let place = route.place(&mut self.objects, bank, meter);
        match arrive!(self, bank, route, place) {
            Place::Stored(part) => part.overwrite(value),
            Place::Item(list, index) => list.set(index, value, meter)?,
            Place::Half(pair, index) => pair.set_half(index, value, meter)?,
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn release(&mut self, bank: &WordBank, route: &Route) -> Result {
        let meter = &mut self.meter;
        let place = route.place(&mut self.objects, bank, meter);
        match arrive!(self, bank, route, place) {
            Place::Stored(part) => part.overwrite(Value::Unit),
            Place::Item(list, index) => list.release(index, meter)?,
            Place::Half(link, 1) => _ = link.take_target(drop),
            Place::Half(..) => {}
        }
        Ok(())
    }
}
