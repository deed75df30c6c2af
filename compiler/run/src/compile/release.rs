//! Lets a part of a larger value be changed in place.
//!
//! `t[i][j] = x` reads a row, changes it and writes it back:
//!
//! ```text
//! row = seq_get(t, i)
//! new = seq_set(row, j, x)    // `t` still holds the row, so this would copy it
//! u = seq_set(t, i, new)
//! ```
//!
//! If all that is left to do with `t` is to overwrite that item, it may let go of the item first.

use bils::BinaryOp;
use bils::code::{Compute, Op, Operand};
use bils::helper::{ArrayOp, Helper, SeqOp};
use rustc_hash::FxHashSet;

use super::{Emitter, Function};
use crate::instruction::Instruction;

/// How many instructions are searched for the write back.
const MAX_DISTANCE: usize = 400;

/// The operand that a computation changes in place, if it is that operand's last use.
pub(super) fn changed_operand(compute: &Compute) -> Option<Operand> {
    match compute {
        Compute::Update(tuple, ..) => Some(*tuple),
        Compute::Binary(BinaryOp::Cons, _, list) | Compute::Tail(list) => Some(*list),
        Compute::Helper(Helper::Seq(SeqOp::Len | SeqOp::Get | SeqOp::Repeat), _) => None,
        Compute::Helper(Helper::Seq(_) | Helper::Array(ArrayOp::Set, 2..), operands) => {
            Some(operands[0])
        }
        _ => None,
    }
}

/// Where a value lies in the one that it was read from.
#[derive(Clone, Copy)]
enum Part {
    Field(usize),
    /// At an index, which may count from the start of a slice.
    Item(Operand, Option<Operand>),
    /// Of a cell.
    Content,
    /// Of a box, which is never written.
    Target,
}

impl Function {
    fn parent(&self, value: Operand) -> Option<(Operand, Part)> {
        match self.definition(value)? {
            Compute::Project(tuple, index) => Some((*tuple, Part::Field(*index))),
            Compute::Load(cell) => Some((*cell, Part::Content)),
            Compute::Unbox(pointer) => Some((*pointer, Part::Target)),
            Compute::Helper(
                Helper::Seq(SeqOp::Get) | Helper::Array(ArrayOp::Get, 2..),
                operands,
            ) => Some(match self.definition(operands[0]) {
                Some(Compute::Helper(Helper::Seq(SeqOp::Slice), cut)) => {
                    (cut[0], Part::Item(operands[1], Some(cut[1])))
                }
                _ => (operands[0], Part::Item(operands[1], None)),
            }),
            _ => None,
        }
    }

    fn is_live_at(&self, index: usize, operand: Operand) -> bool {
        operand
            .register()
            .is_none_or(|register| self.liveness.is_live_before(index, register))
    }

    /// Whether on each path from the instruction on, the part is overwritten before anything may read it.
    fn is_overwritten(&self, start: usize, parent: Operand, part: Part) -> bool {
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(index) = pending.pop() {
            if !seen.insert(index) {
                continue;
            }
            let op = &self.code.ops[index];
            let is_done = match part {
                Part::Content => matches!(op, Op::Store { cell, .. } if *cell == parent),
                _ => !self.is_live_at(index, parent),
            };
            if is_done {
                continue;
            }
            let goes_back = matches!(op, Op::Join { target, .. } if *target <= index);
            if goes_back || seen.len() > MAX_DISTANCE || self.may_read(op, parent, part) {
                return false;
            }
            pending.extend(op.successors(index));
        }
        true
    }

    fn may_read(&self, op: &Op, parent: Operand, part: Part) -> bool {
        if let Part::Content = part {
            // Another name may stand for the same cell.
            return matches!(
                op,
                Op::Let(_, Compute::Load(_)) | Op::Call { .. } | Op::Return(_)
            );
        }
        match (op, part) {
            _ if !op.operands().contains(&parent) => false,
            (Op::Let(_, Compute::Project(_, other)), Part::Field(index)) => *other == index,
            (Op::Let(_, Compute::Update(_, written, value)), Part::Field(index)) => {
                *written != index || *value == parent
            }
            (Op::Let(_, Compute::Helper(Helper::Seq(SeqOp::Len), _)), _) => false,
            (
                Op::Let(
                    _,
                    Compute::Helper(
                        Helper::Seq(SeqOp::Set) | Helper::Array(ArrayOp::Set, _),
                        operands,
                    ),
                ),
                Part::Item(index, offset),
            ) => {
                let is_same = match offset {
                    Some(offset) => {
                        self.definition(operands[1])
                            == Some(&Compute::Binary(BinaryOp::Add, offset, index))
                    }
                    None => operands[1] == index,
                };
                !is_same || operands[2] == parent
            }
            _ => true,
        }
    }
}

impl Emitter<'_> {
    /// Before an operand is changed in place or passed on, takes it out of the values that it was read from.
    pub(super) fn release(&mut self, operand: Operand) {
        let (function, index) = (self.function, self.index);
        if operand
            .register()
            .is_none_or(|register| function.liveness.is_live_after(index, register))
        {
            return;
        }
        let ancestors = std::iter::successors(function.parent(operand), |(parent, _)| {
            function.parent(*parent)
        });
        // The outermost goes first, since letting go of a part is itself a change.
        for (parent, part) in Vec::from_iter(ancestors).into_iter().rev() {
            let indices = match part {
                Part::Item(index, offset) => [Some(index), offset],
                _ => [None, None],
            };
            let is_at_hand = indices
                .into_iter()
                .flatten()
                .chain([parent])
                .all(|it| function.is_live_at(index, it));
            if !is_at_hand
                || parent.register().is_none()
                || !function.is_overwritten(index, parent, part)
            {
                continue;
            }
            let parent = self.container(parent);
            let instruction = match part {
                Part::Field(index) => Instruction::ReleasePart {
                    tuple: parent,
                    index: index as u32,
                },
                Part::Item(index, offset) => Instruction::ReleaseItem {
                    items: parent,
                    index: self.word(index),
                    offset: match offset {
                        Some(offset) => self.word(offset),
                        None => self.compiler.constant_word(0),
                    },
                },
                Part::Content => Instruction::ReleaseCell(parent),
                Part::Target => continue,
            };
            self.emit(instruction);
        }
    }
}
