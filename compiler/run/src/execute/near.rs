//! The quick paths of the instructions on objects. Each covers the common forms of value, and a route is followed by code that
//! is made for its shape. It gives nothing for any other case, and has then changed nothing that is live.

use std::rc::Rc;

use super::parts::Place;
use crate::instruction::{Changed, Object, Route, Shape, Slot, Word};
use crate::memory::Memory;
use crate::value::{Chained, Kind, Scalar, Value};
use crate::words::WordBank;

/// What the next step is taken in.
#[derive(Clone, Copy)]
enum Holder<'a> {
    Value(&'a Value),
    /// The box in a [`Kind::Link`].
    Target(&'a [Value]),
}

impl Route {
    #[inline(always)]
    fn index_at(&self, bank: &WordBank, step: u8) -> Option<usize> {
        match bank.halves(self.index(step)) {
            [position, 0] => position.try_into().ok(),
            _ => None,
        }
    }

    /// The holder of the part, and the index of the last step.
    #[inline(always)]
    fn holder<'a>(
        &self,
        shape: Shape,
        root: &'a Value,
        bank: &WordBank,
    ) -> Option<(Holder<'a>, usize)> {
        let (mut holder, mut index) = (Holder::Value(root), self.index_at(bank, 0)?);
        for step in 1..shape.depth() {
            holder = match holder {
                Holder::Value(Value::Node(Kind::Link, _, target))
                    if !shape.is_list(step - 1) && index == 1 =>
                {
                    Holder::Target(&target.0)
                }
                _ => Holder::Value(holder.part(shape.is_list(step - 1), index)?),
            };
            index = self.index_at(bank, step)?;
        }
        Some((holder, index))
    }

    #[inline(always)]
    fn word(&self, shape: Shape, root: &Value, bank: &WordBank) -> Option<i128> {
        let (holder, index) = self.holder(shape, root, bank)?;
        match holder {
            Holder::Value(list) if shape.ends_in_list() => list.list().ok()?.word(index),
            _ if let Some(parts) = holder.fields() => field(parts, index)?.word().ok(),
            Holder::Value(Value::Pair(_, words)) => Some((*words.get(index)?).into()),
            Holder::Value(Value::Node(Kind::Link, tag, _)) if index == 0 => Some((*tag).into()),
            _ => None,
        }
    }

    #[inline(always)]
    fn unshared<'a>(
        &self,
        shape: Shape,
        root: &'a mut Value,
        bank: &WordBank,
    ) -> Option<Place<'a>> {
        let (mut value, mut index) = (root, self.index_at(bank, 0)?);
        // Whether the last step has led into the box of the value, which is a link.
        let mut is_inside = false;
        for step in 1..shape.depth() {
            let next = self.index_at(bank, step)?;
            if shape.is_list(step - 1) {
                value = value.list_mut().ok()?.unshared_item(index, next == 0)?;
            } else if !is_inside && index == 1 && matches!(value, Value::Node(Kind::Link, ..)) {
                is_inside = true;
            } else {
                value = unshared_field(value, std::mem::take(&mut is_inside), index)?;
            }
            index = next;
        }
        if shape.ends_in_list() {
            return Some(Place::Item(value.list_mut().ok()?, index));
        }
        if !is_inside && matches!(value, Value::Pair(..) | Value::Node(Kind::Link, ..)) {
            return Some(Place::Half(value, index));
        }
        unshared_field(value, is_inside, index).map(Place::Stored)
    }
}

impl<'a> Holder<'a> {
    #[inline(always)]
    fn fields(self) -> Option<&'a [Value]> {
        match self {
            Holder::Value(Value::Node(Kind::Tuple | Kind::Box, _, Chained(parts))) => Some(parts),
            Holder::Target(parts) => Some(parts),
            Holder::Value(_) => None,
        }
    }

    #[inline(always)]
    fn part(self, is_list: bool, index: usize) -> Option<&'a Value> {
        match self {
            Holder::Value(list) if is_list => list.list().ok()?.stored(index),
            _ => field(self.fields()?, index),
        }
    }
}

/// A box with one value is passed without a step.
#[inline(always)]
fn field(parts: &[Value], index: usize) -> Option<&Value> {
    if parts.len() < 2 {
        return None;
    }
    parts.get(index)
}

#[inline(always)]
fn unshared_field(value: &mut Value, is_inside: bool, index: usize) -> Option<&mut Value> {
    let parts = match value {
        Value::Node(Kind::Tuple | Kind::Box, _, Chained(parts)) => parts,
        Value::Node(Kind::Link, _, Chained(parts)) if is_inside => parts,
        _ => return None,
    };
    if parts.len() < 2 {
        return None;
    }
    Rc::get_mut(parts)?.get_mut(index)
}

impl Memory {
    #[inline(always)]
    pub(super) fn length_word(&self, list: Object) -> Option<i128> {
        Some(self.objects.get(usize::from(list))?.list().ok()?.len() as i128)
    }

    #[inline(always)]
    pub(super) fn get_word(&self, bank: &WordBank, route: &Route, shape: Shape) -> Option<i128> {
        let root = self.objects.get(usize::from(route.root))?;
        // The loop learns a shape only as it runs, so the commonest two get code of their own here.
        match shape {
            Shape::FIELD => route.word(Shape::FIELD, root, bank),
            Shape::ITEM => route.word(Shape::ITEM, root, bank),
            _ => route.word(shape, root, bank),
        }
    }

    #[inline(always)]
    pub(super) fn get_length(&self, bank: &WordBank, route: &Route, shape: Shape) -> Option<i128> {
        let root = self.objects.get(usize::from(route.root))?;
        let (holder, index) = route.holder(shape, root, bank)?;
        Some(holder.part(shape.ends_in_list(), index)?.list().ok()?.len() as i128)
    }

    #[inline(always)]
    pub(super) fn get_object(
        &mut self,
        bank: &WordBank,
        route: &Route,
        shape: Shape,
        into: Object,
    ) -> Option<()> {
        let [root, into] = self.two_objects(route.root, into)?;
        let (holder, index) = route.holder(shape, root, bank)?;
        into.let_go()?;
        match holder {
            Holder::Value(Value::Node(Kind::Link, _, target))
                if !shape.ends_in_list() && index == 1 =>
            {
                into.put(Value::Node(Kind::Box, 0, target.clone()))
            }
            Holder::Value(Value::List(list)) if shape.ends_in_list() && list.is_narrow() => {
                let (scalar, word) = list.packed(index)?;
                if index >= list.len() {
                    return None;
                }
                into.replace_scalar(scalar, word.into())?
            }
            _ => holder
                .part(shape.ends_in_list(), index)?
                .copy_to(|part| into.put(part)),
        }
        Some(())
    }

    /// A read, and the release of the same part.
    #[inline(always)]
    pub(super) fn take_object(
        &mut self,
        bank: &WordBank,
        route: &Route,
        shape: Shape,
        into: Object,
    ) -> Option<()> {
        let [root, into] = self.two_objects(route.root, into)?;
        into.let_go()?;
        let part = match route.unshared(shape, root, bank)? {
            Place::Stored(part) => part,
            Place::Item(list, index) => list.unshared_item(index, false)?,
            Place::Half(link, 1) => return link.take_target(|target| into.put(target)),
            Place::Half(..) => return None,
        };
        part.move_to(|part| into.put(part));
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_word(
        &mut self,
        bank: &WordBank,
        route: &Route,
        shape: Shape,
        value: Slot,
    ) -> Option<()> {
        let (scalar, word) = bank.scalar(value)?;
        match route.unshared(shape, self.objects.get_mut(usize::from(route.root))?, bank)? {
            Place::Item(list, index) => list.overwrite_word(index, scalar, word)?,
            Place::Stored(part) => part.replace_scalar(scalar, word)?,
            Place::Half(Value::Pair(scalars, words), index @ 0..2) => {
                (words[index], scalars[index]) = (word.try_into().ok()?, scalar)
            }
            Place::Half(..) => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_part(
        &mut self,
        bank: &WordBank,
        route: &Route,
        shape: Shape,
        value: Slot,
    ) -> Option<()> {
        let (Slot::Object(register) | Slot::Last(register)) = value else {
            return None;
        };
        let [root, source] = self.two_objects(route.root, register)?;
        let part = match (route.unshared(shape, root, bank)?, value) {
            (Place::Stored(part), _) => part,
            (Place::Item(list, index), _) if let Value::Int(word) = source => {
                return list.overwrite_word(index, Scalar::Int, word.get());
            }
            (Place::Item(list, index), _) => list.unshared_item(index, true)?,
            (Place::Half(pair, 1), Slot::Last(_)) => return pair.give_target(source),
            (Place::Half(..), _) => return None,
        };
        part.let_go()?;
        match value {
            Slot::Last(_) => source.move_to(|value| part.put(value)),
            _ => source.copy_to(|value| part.put(value)),
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn move_object(&mut self, from: Object, into: Object) -> Option<()> {
        let [from, into] = self.two_objects(from, into)?;
        into.let_go()?;
        from.move_to(|value| into.put(value));
        Some(())
    }

    /// For a list that stays in its register.
    #[inline(always)]
    pub(super) fn push_word(&mut self, bank: &WordBank, list: Object, value: Slot) -> Option<()> {
        let (scalar, word) = bank.scalar(value)?;
        let list = self.objects.get_mut(usize::from(list))?.list_mut().ok()?;
        list.push_word(scalar, word, &mut self.meter)
    }

    #[inline(always)]
    pub(super) fn push_last(&mut self, list: Object, value: Object) -> Option<()> {
        let registers = [list, value].map(usize::from);
        let [list, value] = self.objects.get_disjoint_mut(registers).ok()?;
        list.list_mut().ok()?.push_last(value, &mut self.meter)
    }

    #[inline(always)]
    pub(super) fn prepend_byte(
        &mut self,
        bank: &WordBank,
        list: &Changed,
        index: Word,
        value: Slot,
    ) -> Option<()> {
        let (Slot::Int(byte), 0) = (value, bank.get(index)) else {
            return None;
        };
        if list.from != Slot::Last(list.into) {
            return None;
        }
        let list = self
            .objects
            .get_mut(usize::from(list.into))?
            .list_mut()
            .ok()?;
        list.prepend_byte(bank.get(byte).try_into().ok()?)
    }

    #[inline(always)]
    pub(super) fn make_pair(
        &mut self,
        bank: &WordBank,
        [first, second]: [Word; 2],
        into: Object,
    ) -> Option<()> {
        let words = [bank.short(first)?, bank.short(second)?];
        let into = self.objects.get_mut(usize::from(into))?;
        into.let_go()?;
        into.put(Value::Pair([Scalar::Int; 2], words));
        Some(())
    }

    #[inline(always)]
    fn two_objects(&mut self, one: Object, other: Object) -> Option<[&mut Value; 2]> {
        self.objects
            .get_disjoint_mut([one, other].map(usize::from))
            .ok()
    }
}

impl WordBank {
    /// What a value would hold of a word register.
    #[inline(always)]
    fn scalar(&self, slot: Slot) -> Option<(Scalar, i128)> {
        match slot {
            Slot::Int(word) => Some((Scalar::Int, self.get(word))),
            Slot::Bool(word) => Some((Scalar::Bool, (self.get(word) != 0).into())),
            Slot::Float(format, word) => {
                Some((Scalar::Int, format.rank_of(self.float(word)).into()))
            }
            _ => None,
        }
    }
}
