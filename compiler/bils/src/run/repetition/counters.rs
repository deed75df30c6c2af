//! Proves that a call never returns although its state never repeats, as when a counter only grows or wraps.
//!
//! It is abstract interpretation from the state at hand. All paths are followed up to the next call of the same function,
//! and the state is widened to cover those calls too, until it covers them already. For `while i != 7 { i += 2 }` on a
//! `u32` that is now 1000, it becomes "even, from 1000 to `u32::MAX`". No such `i` is 7, so no path returns.
//!
//! One path does overflow there. So this loop is not shown to be endless, but only [`Fate::NeverReturns`]. With
//! `wrapping_add` no path panics. The argument fails as soon as a path returns, prints, calls the caller, has undefined
//! behaviour, or uses a function or a location that is not known.

use std::collections::HashMap;
use std::rc::Rc;

use super::Fate;
use super::abstraction::{Abstract, operate};
use crate::Stop;
use crate::code::{Compute, FunctionId, Op, Operand, Program, Register};
use crate::run::datum::Datum;

/// A call that is about to be made, with the contents of all locations.
#[derive(Clone)]
struct Call {
    callee: Abstract,
    argument: Abstract,
    heap: Vec<Abstract>,
}

#[derive(Clone)]
struct Frame {
    function: FunctionId,
    captures: Rc<[Abstract]>,
    registers: Vec<Abstract>,
    next: usize,
}

#[derive(Clone)]
struct Path {
    frames: Vec<Frame>,
    heap: Vec<Abstract>,
}

struct Analysis<'a> {
    program: &'a Program,
    constants: &'a [Datum],
    function: FunctionId,
    /// How many more steps it may take.
    allowance: u64,
    may_panic: bool,
    paths: Vec<Path>,
    /// Those of the function that the paths have reached.
    calls: Vec<Call>,
}

/// Nothing if the call is not shown never to return.
pub(super) fn fate(
    program: &Program,
    constants: &[Datum],
    callee: &Datum,
    argument: &Datum,
    mut allowance: u64,
) -> Option<Fate> {
    let mut call = import(callee, argument, &mut allowance);
    let Abstract::Closure(function, _) = call.callee else {
        return None;
    };
    let mut analysis = Analysis {
        program,
        constants,
        function,
        allowance,
        may_panic: false,
        paths: Vec::new(),
        calls: Vec::new(),
    };
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        let frames = vec![analysis.frame(&call.callee, call.argument.clone())?];
        analysis.paths.push(Path {
            frames,
            heap: call.heap.clone(),
        });
        while let Some(path) = analysis.paths.pop() {
            analysis.follow(path)?;
        }
        // A location that a turn has made is in no part of the old state, so what leads to it becomes unknown.
        for next in analysis.calls.drain(..) {
            let old = [&mut call.callee, &mut call.argument]
                .into_iter()
                .chain(&mut call.heap);
            for (old, new) in old.zip([&next.callee, &next.argument].into_iter().chain(&next.heap))
            {
                *old = old.widened(new, &mut has_grown);
            }
        }
    }
    Some(if analysis.may_panic {
        Fate::NeverReturns
    } else {
        Fate::Diverges
    })
}

fn import(callee: &Datum, argument: &Datum, allowance: &mut u64) -> Call {
    let (mut numbers, mut values) = (HashMap::new(), Vec::new());
    let mut pending = vec![callee.clone(), argument.clone()];
    while let Some(datum) = pending.get(values.len()).cloned() {
        values.push(Abstract::of(&datum, allowance, &mut |cell| {
            let Datum::Cell(cell) = cell else {
                return Abstract::Unknown;
            };
            let count = numbers.len();
            Abstract::Cell(*numbers.entry(Rc::as_ptr(cell)).or_insert_with(|| {
                pending.push(cell.content.borrow().clone());
                count
            }))
        }));
    }
    let heap = values.split_off(2);
    Call {
        callee: values[0].clone(),
        argument: values[1].clone(),
        heap,
    }
}

impl Frame {
    /// Any number of values but one travel as a tuple.
    fn unpack(&mut self, into: &[Register], value: Abstract) {
        for (index, register) in into.iter().enumerate() {
            self.registers[register.0 as usize] = if into.len() == 1 {
                value.clone()
            } else {
                part(&value, index)
            };
        }
    }
}

fn pack(values: Vec<Abstract>) -> Abstract {
    match &values[..] {
        [only] => only.clone(),
        _ => Abstract::Tuple(values.into()),
    }
}

fn part(tuple: &Abstract, index: usize) -> Abstract {
    match tuple {
        Abstract::Tuple(parts) => parts.get(index).cloned().unwrap_or_default(),
        _ => Abstract::Unknown,
    }
}

impl Analysis<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.allowance = self.allowance.checked_sub(steps as u64)?;
        Some(())
    }

    fn frame(&mut self, callee: &Abstract, argument: Abstract) -> Option<Frame> {
        let Abstract::Closure(function, captures) = callee else {
            return None;
        };
        let code = self.program.code(*function);
        self.spend(1 + code.register_names.len() / 8)?;
        let registers = vec![Abstract::Unknown; code.register_names.len()];
        let mut frame = Frame {
            function: *function,
            captures: captures.clone(),
            registers,
            next: 0,
        };
        frame.unpack(
            &Vec::from_iter((0..code.parameters).map(Register)),
            argument,
        );
        Some(frame)
    }

    fn read(&mut self, frame: &Frame, operand: Operand) -> Abstract {
        match operand {
            Operand::Register(register) => frame.registers[register.0 as usize].clone(),
            Operand::Capture(index) => frame.captures[index as usize].clone(),
            Operand::Myself => Abstract::Closure(frame.function, frame.captures.clone()),
            Operand::Constant(index) => Abstract::of(
                &self.constants[index as usize],
                &mut self.allowance,
                &mut |_| Abstract::Unknown,
            ),
        }
    }

    /// Goes on until the path panics or calls the function. Fails if it may do anything else.
    fn follow(&mut self, mut path: Path) -> Option<()> {
        let program = self.program;
        loop {
            self.spend(1)?;
            let frame = path.frames.last_mut()?;
            let op = &program.code(frame.function).ops[frame.next];
            frame.next += 1;
            let mut values: Vec<_> = op
                .operands()
                .into_iter()
                .map(|it| self.read(frame, it))
                .collect();
            match op {
                Op::Let(into, compute) => match self.compute(compute, values, &mut path.heap)? {
                    Some(value) => frame.registers[into.0 as usize] = value,
                    None => return Some(()),
                },
                Op::Store { .. } => match values[0] {
                    Abstract::Cell(index) => path.heap[index] = values.pop()?,
                    _ => return None,
                },
                Op::Print(_) => {}
                Op::Write(_) | Op::Stop(Stop::Undefined) => return None,
                Op::Stop(_) => {
                    self.may_panic = true;
                    return Some(());
                }
                Op::Call { into, .. } => {
                    let argument = pack(values.split_off(1));
                    let callee = values.pop()?;
                    if matches!(callee, Abstract::Closure(function, _) if function == self.function)
                    {
                        self.spend(path.heap.len())?;
                        self.calls.push(Call {
                            callee,
                            argument,
                            heap: path.heap,
                        });
                        return Some(());
                    }
                    if into.is_none() {
                        path.frames.pop();
                    }
                    path.frames.push(self.frame(&callee, argument)?);
                }
                Op::Return(_) => {
                    path.frames.pop();
                    let caller = path.frames.last_mut()?;
                    let results = program.code(caller.function).ops[caller.next - 1].results();
                    caller.unpack(&results, pack(values));
                }
                Op::Branch { otherwise, .. } => match values[0].truth() {
                    Some(true) => {}
                    Some(false) => frame.next = *otherwise,
                    None => {
                        let registers: usize =
                            path.frames.iter().map(|it| it.registers.len()).sum();
                        self.spend((registers + path.heap.len()) / 8)?;
                        self.paths.push(path.clone());
                        path.frames.last_mut()?.next = *otherwise;
                    }
                },
                Op::Join { moves, target } => {
                    for ((into, _), value) in moves.iter().zip(values) {
                        frame.registers[into.0 as usize] = value;
                    }
                    frame.next = *target;
                }
            }
        }
    }

    /// The inner option is empty if it always panics.
    fn compute(
        &mut self,
        compute: &Compute,
        values: Vec<Abstract>,
        heap: &mut Vec<Abstract>,
    ) -> Option<Option<Abstract>> {
        Some(Some(match (compute, &values[..]) {
            (Compute::Tuple(_) | Compute::Box(_), _) => Abstract::Tuple(values.into()),
            (Compute::Closure(function, _), _) => Abstract::Closure(*function, values.into()),
            (Compute::Project(_, index), [tuple]) => part(tuple, *index),
            (Compute::Unbox(_), [pointer]) => part(pointer, 0),
            (Compute::Update(_, index, _), [Abstract::Tuple(parts), new]) => {
                let mut parts = parts.to_vec();
                *parts.get_mut(*index)? = new.clone();
                Abstract::Tuple(parts.into())
            }
            (Compute::Update(..), _) => Abstract::Unknown,
            (Compute::NewCell(_), _) => {
                heap.extend(values);
                Abstract::Cell(heap.len() - 1)
            }
            (Compute::Load(_), [Abstract::Cell(index)]) => heap[*index].clone(),
            (Compute::Load(_), _) => return None,
            _ => {
                let effect = operate(compute, &values, &mut self.allowance)?;
                self.may_panic |= effect.may_panic;
                return Some(effect.result);
            }
        }))
    }
}
