//! Lets a part of a larger value be changed in place.
//!
//! `t[i].push(x)` reads a row, changes it and writes it back:
//!
//! ```text
//! row = read(t, [i])
//! new = seq_push(row, x)    // `t` still holds the row, so this would copy it
//! u = write(t, [i], new)
//! ```
//!
//! If all that is left to do with `t` is to overwrite that item, it may let go of the item first.

use bils::BinaryOp;
use bils::code::{Compute, Op, Operand};
use bils::helper::{Helper, SeqOp};
use rustc_hash::FxHashSet;

use super::access::{Access, Step};
use super::{Emitter, Function};
use crate::instruction::{Bounds, Instruction, MAX_DEPTH, Route, Slot, Words};

/// How many instructions are searched for the write back.
const MAX_DISTANCE: usize = 400;

/// Where a value lies in one that it was read from.
#[derive(Clone)]
enum Part {
    /// The first step may be an index that counts from the start of a slice.
    Within(Vec<Step>, Option<Operand>),
    /// Of a cell.
    Content,
}

impl Function {
    /// The values that hold this one, the outermost first.
    fn holders(&self, mut value: Operand) -> Vec<(Operand, Part)> {
        let (mut holders, mut below) = (Vec::new(), Vec::new());
        while let Some(index) = self.defined_at(value) {
            let part = match (&self.accesses[index], &self.code.ops[index]) {
                (Some(Access::Read(path)), _) => {
                    below.splice(0..0, path.steps.iter().copied());
                    let steps = below.clone();
                    match self.definition(path.root) {
                        Some(Compute::Helper(Helper::Seq(SeqOp::Slice), cut)) => {
                            // No path leads through a slice.
                            below.clear();
                            value = cut[0];
                            Part::Within(steps, Some(cut[1]))
                        }
                        _ => {
                            value = path.root;
                            Part::Within(steps, None)
                        }
                    }
                }
                (None, Op::Let(_, Compute::Load(cell))) => {
                    value = *cell;
                    below.clear();
                    Part::Content
                }
                _ => break,
            };
            holders.push((value, part));
        }
        holders.reverse();
        holders
    }

    fn is_live_at(&self, index: usize, operand: Operand) -> bool {
        operand
            .register()
            .is_none_or(|register| self.liveness.is_live_before(index, register))
    }

    /// The largest part around this one that the holder may let go of before the instruction.
    fn releasable(&self, index: usize, holder: Operand, part: Part) -> Option<Part> {
        if holder.register().is_none() || !self.is_live_at(index, holder) {
            return None;
        }
        let Part::Within(steps, offset) = &part else {
            return self.is_overwritten(index, holder, &part).then_some(part);
        };
        if offset.is_some_and(|offset| !self.is_live_at(index, offset)) {
            return None;
        }
        let indexed = steps.iter().enumerate();
        let indexed = indexed.filter(|(_, step)| **step != Step::Target);
        for (last, step) in indexed.take(MAX_DEPTH) {
            if matches!(step, Step::Item(at) if !self.is_live_at(index, *at)) {
                return None;
            }
            let around = Part::Within(steps[..=last].to_vec(), *offset);
            if self.is_overwritten(index, holder, &around) {
                return Some(around);
            }
        }
        None
    }

    /// Whether on each path from the instruction on, the part is overwritten before anything may read it.
    fn is_overwritten(&self, start: usize, holder: Operand, part: &Part) -> bool {
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(index) = pending.pop() {
            if !seen.insert(index) {
                continue;
            }
            let op = &self.code.ops[index];
            let is_done = match part {
                Part::Content => matches!(op, Op::Store { cell, .. } if *cell == holder),
                Part::Within(..) => !self.is_live_at(index, holder),
            };
            if is_done {
                continue;
            }
            let goes_back = matches!(op, Op::Join { target, .. } if *target <= index);
            if goes_back || seen.len() > MAX_DISTANCE || self.may_read(index, holder, part) {
                return false;
            }
            pending.extend(op.successors(index));
        }
        true
    }

    fn may_read(&self, index: usize, holder: Operand, part: &Part) -> bool {
        let Part::Within(steps, offset) = part else {
            // Another name may stand for the same cell.
            return matches!(
                self.code.ops[index],
                Op::Let(_, Compute::Load(_)) | Op::Call { .. } | Op::Return(_)
            );
        };
        if !self.operands(index).contains(&holder) {
            return false;
        }
        match &self.accesses[index] {
            Some(Access::Read(path)) => !are_apart(&path.steps, steps),
            Some(Access::Length(path) | Access::Check(path)) => {
                path.steps.len() >= steps.len() && !are_apart(&path.steps, steps)
            }
            Some(Access::Write(path, value)) => {
                *value == holder || !self.leads_to(&path.steps, steps, *offset)
            }
            Some(Access::Absorbed) | None => true,
        }
    }

    /// Whether the written part is the released one, or holds it.
    fn leads_to(&self, written: &[Step], released: &[Step], offset: Option<Operand>) -> bool {
        match (offset, written, released) {
            (None, ..) => released.starts_with(written),
            (Some(offset), [Step::Item(sum), written @ ..], [Step::Item(index), released @ ..]) => {
                self.definition(*sum) == Some(&Compute::Binary(BinaryOp::Add, offset, *index))
                    && released.starts_with(written)
            }
            _ => false,
        }
    }
}

/// Whether the paths lead to parts of which neither holds the other, whatever their indices are.
fn are_apart(one: &[Step], other: &[Step]) -> bool {
    let mut pairs = one.iter().zip(other);
    pairs.any(|pair| matches!(pair, (Step::Field(a), Step::Field(b)) if a != b))
}

impl Emitter<'_> {
    /// Before an operand is changed in place or passed on, takes it out of the values that it was read from.
    pub(super) fn release(&mut self, operand: Operand) {
        let (function, index) = (self.function, self.index);
        let Some(register) = operand.register() else {
            return;
        };
        if function.liveness.is_live_after(index, register)
            || !matches!(self.slot_of(register), Slot::Object(_))
        {
            return;
        }
        // The outermost goes first, since letting go of a part is itself a change.
        for (holder, part) in function.holders(operand) {
            let Some(part) = function.releasable(index, holder, part) else {
                continue;
            };
            let holder = self.container(holder);
            let Part::Within(steps, offset) = part else {
                self.emit(Instruction::ReleaseCell(holder));
                continue;
            };
            let mut indices: Vec<_> = steps.iter().filter_map(|it| self.index_of(*it)).collect();
            if let Some(offset) = offset {
                let sum = Words {
                    into: self.compiler.new_word(),
                    a: self.word(offset),
                    b: indices[0],
                    bounds: Bounds::U64,
                };
                self.emit(Instruction::WrappingAdd(sum));
                indices[0] = sum.into;
            }
            self.emit(Instruction::Release(Route::new(holder, &indices)));
        }
    }
}
