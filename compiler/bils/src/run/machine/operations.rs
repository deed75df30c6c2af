//! The instructions that compute a value from their operands.

use std::rc::Rc;

use super::{Machine, Result, Scope};
use crate::code::{Compute, Operand};
use crate::helper::{Helper, SeqOp};
use crate::run::compute::{self, stuck};
use crate::run::datum::list::LEAF;
use crate::run::datum::{Closure, Datum, Location, replaced};

impl Machine<'_> {
    pub(super) fn read<'s>(&'s self, scope: &'s Scope, operand: &Operand) -> &'s Datum {
        match (operand, &scope.myself) {
            (Operand::Register(register), _) => &self.registers[scope.base + register.0 as usize],
            (Operand::Constant(index), _) => &self.constants[*index as usize],
            (Operand::Capture(index), Datum::Closure(closure)) => {
                &closure.captures[*index as usize]
            }
            _ => &scope.myself,
        }
    }

    pub(super) fn compute(&mut self, scope: &Scope, compute: &Compute) -> Result<Datum> {
        let read = |operand| self.read(scope, operand);
        Ok(match compute {
            Compute::Unary(op, operand) => compute::unary(*op, read(operand))?,
            Compute::Binary(op, left, right) => compute::binary(*op, read(left), read(right))?,
            Compute::Tuple(parts) => {
                Datum::Tuple(parts.iter().map(|part| read(part).clone()).collect())
            }
            Compute::Project(tuple, index) => read(tuple).part(*index)?,
            Compute::Update(tuple, index, value) => {
                Datum::Tuple(replaced(read(tuple).parts()?, *index, read(value)))
            }
            Compute::IsEmpty(list) => Datum::Bool(read(list).as_list()?.len() == 0),
            Compute::Head(list) => read(list)
                .as_list()?
                .get(0)
                .cloned()
                .map_or_else(stuck, Ok)?,
            Compute::Tail(list) => match read(list) {
                Datum::List(list) if list.len() > 0 => Datum::List(list.slice(1..list.len())),
                _ => return stuck(),
            },
            Compute::NewCell(value) => Datum::Cell(Rc::new(Location {
                content: read(value).clone().into(),
                may_be_in_cycle: false.into(),
            })),
            Compute::Load(cell) => match read(cell) {
                Datum::Cell(cell) => cell.content.borrow().clone(),
                _ => return stuck(),
            },
            Compute::Closure(function, captures) => {
                let captures = captures
                    .iter()
                    .map(|capture| read(capture).clone())
                    .collect();
                Datum::Closure(Rc::new(Closure {
                    function: *function,
                    captures,
                }))
            }
            Compute::Box(value) => Datum::Tuple([read(value).clone()].into()),
            Compute::Unbox(pointer) => read(pointer).part(0)?,
            Compute::Helper(Helper::OpenChoice, _) => {
                // A repeated call may choose otherwise, so it shows nothing.
                self.watch.forget();
                self.play.choices_made += 1;
                Datum::Bool(self.choices.get(self.play.choices_made - 1) == Some(&true))
            }
            Compute::Helper(helper, operands) => {
                let operands =
                    [0, 1, 2].map(|index| read(&operands[index.min(operands.len() - 1)]));
                let result = compute::helper(*helper, operands)?;
                if let (Helper::Float(op, format), Datum::Int(first)) =
                    (*helper, operands[0].clone())
                {
                    self.play.note_float(op, format, first);
                }
                result
            }
        })
    }
}

/// About how many were copied to make the value.
pub(super) fn items_made(compute: &Compute, value: &Datum) -> usize {
    match (compute, value) {
        (Compute::Load(_) | Compute::Project(..) | Compute::Head(_) | Compute::Tail(_), _) => 0,
        (Compute::Helper(Helper::Seq(SeqOp::Get | SeqOp::Slice), _), _) => 0,
        (Compute::Helper(Helper::Array(..), _), Datum::List(list)) => list.len(),
        (_, Datum::List(list)) => list.len().min(LEAF),
        (_, Datum::Tuple(parts)) => parts.len(),
        _ => 0,
    }
}
