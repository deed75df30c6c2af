//! Calls and returns, and the registers that are saved around them. Where a stack is full, the case is a rare one.

use super::processor::{Exit, Flow, Processor, Result};
use crate::Observer;
use crate::instruction::{CLOSURE, Copying, Object, Saved, Word};
use crate::memory::{Frame, Memory};
use crate::meter::Trap;

const CALL_COST: u8 = 16;

#[inline(always)]
fn has_room<T>(stack: &Vec<T>, count: usize) -> Result {
    if stack.capacity() - stack.len() < count {
        return Err(Exit::Rare);
    }
    Ok(())
}

/// Unlike `Vec::push`, it has no call that its caller would have to prepare for.
#[inline(always)]
fn push<T>(stack: &mut Vec<T>, item: T) -> Result {
    if stack.len() == stack.capacity() {
        return Err(Exit::Rare);
    }
    stack.push(item);
    Ok(())
}

impl Memory {
    pub(super) fn grow_stacks(&mut self) {
        self.frames.reserve(1);
        self.saved_words.reserve(Saved::MOST);
        self.saved_objects.reserve(1);
    }

    /// An object that is saved for the last time leaves its register empty.
    #[inline(always)]
    pub(super) fn save_object(&mut self, from: Object, is_last: bool) -> Result {
        let register = self.objects.get_mut(usize::from(from)).ok_or(Trap::Stuck)?;
        let stack = &mut self.saved_objects;
        has_room(stack, 1)?;
        if is_last {
            register.move_to(|value| value.push_within(stack));
        } else {
            register.copy_to(|value| value.push_within(stack));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn restore_object(&mut self, into: Object) -> Option<()> {
        let into = self.objects.get_mut(usize::from(into))?;
        into.let_go()?;
        self.saved_objects
            .last_mut()?
            .move_to(|value| into.put(value));
        std::mem::forget(self.saved_objects.pop());
        Some(())
    }
}

impl<O: Observer + ?Sized> Processor<'_, O> {
    #[inline(always)]
    pub fn call(&mut self, saved: Word, first: &Copying, target: u32) -> Result<Flow> {
        let frame = Frame {
            next: self.next,
            saved,
            halves: self.bank.halves(saved),
        };
        push(&mut self.memory.frames, frame)?;
        Ok(self.tail_call(first, target))
    }

    #[inline(always)]
    pub fn tail_call(&mut self, first: &Copying, target: u32) -> Flow {
        self.bank.copy(first);
        self.go(target, CALL_COST)
    }

    #[inline(always)]
    pub fn call_closure(&mut self, is_tail: bool) -> Result<Flow> {
        let (function, _) = self.memory.object(CLOSURE).as_closure().ok_or(Exit::Slow)?;
        if !is_tail {
            push(&mut self.memory.frames, Frame::returning_to(self.next))?;
        }
        Ok(self.go(self.bytecode.entries[function], CALL_COST))
    }

    #[inline(always)]
    pub fn leave(&mut self, first: &Copying) -> Result<Flow> {
        self.bank.copy(first);
        let frame = self.memory.frames.pop().ok_or(Trap::Stuck)?;
        self.bank.set_halves(frame.saved, frame.halves);
        Ok(Flow::Jump(frame.next))
    }

    #[inline(always)]
    pub fn save_word(&mut self, word: Word) -> Result {
        push(&mut self.memory.saved_words, self.bank.halves(word))
    }

    #[inline(always)]
    pub fn save_words(&mut self, saved: &Saved) -> Result {
        has_room(&self.memory.saved_words, Saved::MOST)?;
        for word in saved.words() {
            self.save_word(word)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn restore_words(&mut self, words: impl Iterator<Item = Word>, first: &Copying) -> Result {
        self.bank.copy(first);
        for word in words {
            let halves = self.memory.saved_words.pop().ok_or(Trap::Stuck)?;
            self.bank.set_halves(word, halves);
        }
        Ok(())
    }
}
