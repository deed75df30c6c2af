//! Bytecode for jumps and calls.

use bils::Program;
use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand, Register};

use super::Emitter;
use crate::instruction::{ARGUMENT, Accessor, CLOSURE, Instruction, Object, SCRATCH, Saved, Slot};

/// For each function, what it does if it only gets or sets the one cell that it captures.
pub(super) fn accessors(program: &Program) -> Vec<Option<Accessor>> {
    const CELL: Operand = Operand::Capture(0);
    let is_unit = |operand: Operand| {
        operand
            .constant()
            .is_some_and(|it| program.constants[it as usize] == Constant::Unit)
    };
    let accessor = |code: &Code| match &code.ops[..] {
        [Op::Let(content, Compute::Load(CELL)), Op::Return(values)]
            if *values == [Operand::Register(*content)] =>
        {
            Some(Accessor::Get)
        }
        [
            Op::Store {
                cell: CELL,
                value: Operand::Register(Register(0)),
            },
            Op::Return(values),
        ] if matches!(values[..], [value] if is_unit(value)) => Some(Accessor::Set),
        _ => None,
    };
    program.functions.iter().map(accessor).collect()
}

impl Emitter<'_> {
    /// This function, if it is called by name.
    fn direct(&self) -> Option<FunctionId> {
        self.compiler.calls.is_direct(self.id).then_some(self.id)
    }

    pub(super) fn prologue(&mut self) {
        let is_live = |register: Register| self.function.liveness.is_live_before(0, register);
        if self.direct().is_some() {
            let parameters = (0..self.function.code.parameters).map(Register);
            self.dying = self.objects(parameters.filter(|parameter| !is_live(*parameter)));
            return self.drop_dying();
        }
        let argument = if is_live(Register(0)) {
            self.slot_of(Register(0))
        } else {
            Slot::Nowhere
        };
        self.emit_move(Slot::Last(ARGUMENT), argument);
        for (operand, register) in &self.function.from_closure {
            let into = self.slot_of(*register);
            match operand {
                _ if !is_live(*register) => {}
                Operand::Capture(index) => self.emit(Instruction::Capture {
                    index: *index,
                    into,
                }),
                _ => self.emit_move(Slot::Object(CLOSURE), into),
            }
        }
        self.emit(Instruction::Drop(CLOSURE));
    }

    pub(super) fn op(&mut self, op: &Op) {
        match op {
            Op::Let(..) if self.is_fused[self.index] => self.dying.clear(),
            Op::Let(into, _) if let Some(access) = &self.function.accesses[self.index] => {
                self.access(*into, access)
            }
            Op::Let(into, compute) => self.compute(*into, compute),
            Op::Store { cell, value } => {
                let (cell, value) = (self.container(*cell), self.source(*value));
                self.emit(Instruction::Store { cell, value });
            }
            Op::Print(value) => {
                let value = self.source(*value);
                self.emit(Instruction::Print(value));
            }
            Op::Write(text) => {
                let text = self.source(*text);
                self.emit(Instruction::Output(text));
            }
            Op::Stop(stop) => self.emit(Instruction::Stop(*stop)),
            Op::Branch {
                condition,
                otherwise,
            } => self.branch(*condition, *otherwise),
            Op::Join { moves, target } => {
                let mut slots = Vec::new();
                for (into, value) in moves {
                    if self.function.liveness.is_live_before(*target, *into) {
                        slots.push((self.slot(*value), self.slot_of(*into)));
                    }
                }
                self.move_all(slots);
                // A jump back has room after it for the jump out of the loop: see `link.rs`.
                let jumps = if *target <= self.index {
                    2
                } else {
                    usize::from(*target != self.index + 1)
                };
                for _ in 0..jumps {
                    self.emit(Instruction::Jump(*target as u32));
                }
            }
            Op::Return(values) => {
                let values = values.iter().map(|value| self.slot(*value)).collect();
                self.leave(values);
            }
            Op::Call {
                into,
                callee,
                arguments,
            } => self.call_or_access(into.as_deref(), *callee, arguments),
        }
    }

    /// Moves each value to its slot as if all at once, and drops what is dying and not moved.
    fn move_all(&mut self, mut moves: Vec<(Slot, Slot)>) {
        let is_moved =
            |object: &mut u16| moves.iter().any(|(from, _)| *from == Slot::Object(*object));
        let moved = self.dying.extract_if(.., is_moved).collect();
        self.drop_dying();
        self.dying = moved;
        for (kept, _) in moves.extract_if(.., |(from, into)| from == into) {
            self.last_use(kept);
        }
        while !moves.is_empty() {
            let is_read =
                |moves: &[(Slot, Slot)], slot: Slot| moves.iter().any(|(from, _)| *from == slot);
            let Some(free) = moves.iter().position(|(_, into)| !is_read(&moves, *into)) else {
                self.break_cycle(&mut moves);
                continue;
            };
            let (from, into) = moves.swap_remove(free);
            let from = if is_read(&moves, from) {
                from
            } else {
                self.last_use(from)
            };
            self.emit_move(from, into);
        }
    }

    /// Puts aside the value that the first move overwrites.
    fn break_cycle(&mut self, moves: &mut [(Slot, Slot)]) {
        let blocked = moves[0].1;
        let spare = match blocked {
            Slot::Int(_) => Slot::Int(self.compiler.new_word()),
            Slot::Float(format, _) => Slot::Float(format, self.compiler.new_word()),
            Slot::Bool(_) => Slot::Bool(self.compiler.new_word()),
            _ => {
                let spare = self.compiler.new_object();
                self.dying.push(spare);
                Slot::Object(spare)
            }
        };
        let from = self.last_use(blocked);
        self.emit_move(from, spare);
        for (from, _) in moves.iter_mut().filter(|(from, _)| *from == blocked) {
            *from = spare;
        }
    }

    fn leave(&mut self, values: Vec<Slot>) {
        let function = self.direct();
        let moves = values.into_iter().enumerate();
        let moves = moves
            .map(|(position, value)| (value, self.compiler.result(function, position)))
            .collect();
        self.move_all(moves);
        let first = self.take_copy().unwrap_or_default();
        self.emit(Instruction::Return(first));
    }

    /// A reference that exists at run time is two closures, and most only load or store a cell. That needs no call.
    fn call_or_access(
        &mut self,
        into: Option<&[Register]>,
        callee: Operand,
        arguments: &[Operand],
    ) {
        for argument in arguments {
            self.release(*argument);
        }
        let may_access = self.compiler.calls.callee(callee).is_none()
            && self.compiler.bytecode.accessors.iter().any(Option::is_some);
        let (Some(&[result]), &[argument], true) = (into, arguments, may_access) else {
            return self.call(into, callee, arguments);
        };
        let result = self.slot_if_read(result);
        let mut dying = self.dying.clone();
        dying.retain(|object| Slot::Object(*object) != result);
        let [accessed, end] = [self.new_label(), self.new_label()];
        let access = Instruction::Access {
            closure: self.container(callee),
            argument: self.slot(argument),
            into: result,
            target: accessed as u32,
        };
        self.emit(access);
        self.call(into, callee, arguments);
        self.drop_dying();
        self.emit(Instruction::Jump(end as u32));
        self.labels[accessed] = self.here();
        self.dying = dying;
        self.drop_dying();
        self.labels[end] = self.here();
    }

    fn call(&mut self, into: Option<&[Register]>, callee: Operand, arguments: &[Operand]) {
        let direct = self.compiler.calls.callee(callee);
        let mut moves = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let parameter = direct.map_or(Slot::Object(ARGUMENT), |function| {
                self.compiler.slots[function.0 as usize][position]
            });
            moves.push((self.slot(*argument), parameter));
        }
        if direct.is_none() {
            moves.push((self.slot(callee), Slot::Object(CLOSURE)));
        }
        let may_come_back =
            direct.is_none_or(|it| self.callers.contains(&it) || self.compiler.callers.is_open(it));
        let (mut words, objects) = match into {
            Some(into) if may_come_back => self.save(into, &moves),
            _ => Default::default(),
        };
        self.move_all(moves);
        // A tail call must leave its results where this function would.
        let is_tail = into.is_none() && direct.is_some() == self.direct().is_some();
        let call = match direct {
            Some(FunctionId(target)) => {
                let first = self.take_copy().unwrap_or_default();
                if is_tail {
                    Instruction::TailCall { first, target }
                } else {
                    let saved = self.take_saved_word();
                    if saved.is_some() {
                        words.pop();
                    }
                    Instruction::Call {
                        saved: saved.unwrap_or(SCRATCH),
                        first,
                        target,
                    }
                }
            }
            None => Instruction::CallClosure { is_tail },
        };
        self.emit(call);
        let Some(into) = into else {
            if !is_tail {
                let result = self.result_to_take(direct, 0);
                self.leave(vec![result]);
            }
            return;
        };
        let mut moves = Vec::new();
        for (position, register) in into.iter().enumerate() {
            let result = self.result_to_take(direct, position);
            if self.function.liveness.is_live_after(self.index, *register) {
                moves.push((result, self.slot_of(*register)));
            }
        }
        self.move_all(moves);
        for saved in words.into_iter().rev() {
            let first = self.take_copy().unwrap_or_default();
            self.emit(match saved.count {
                1 => Instruction::RestoreWord(saved.words[0], first),
                _ => Instruction::RestoreWords(saved, first),
            });
        }
        for object in objects.into_iter().rev() {
            self.emit(Instruction::RestoreObject(object));
        }
    }

    fn result_to_take(&mut self, callee: Option<FunctionId>, position: usize) -> Slot {
        let result = self.compiler.result(callee, position);
        if let Slot::Object(object) = result {
            self.dying.push(object);
        }
        result
    }

    /// Saves the registers that are live across a call, and gives them. They are then dead until it returns.
    fn save(
        &mut self,
        results: &[Register],
        arguments: &[(Slot, Slot)],
    ) -> (Vec<Saved>, Vec<Object>) {
        let (mut words, mut objects) = (Vec::new(), Vec::new());
        let live = self.function.liveness.before(self.index + 1).iter();
        for register in live.filter(|it| !results.contains(it)) {
            match self.slot_of(*register) {
                Slot::Int(word) | Slot::Bool(word) | Slot::Float(_, word) => words.push(word),
                slot @ Slot::Object(object) => {
                    objects.push(object);
                    if arguments.iter().any(|(from, _)| *from == slot) {
                        self.emit(Instruction::SaveObject(object));
                        self.dying.push(object);
                    } else {
                        self.emit(Instruction::SaveLast(object));
                    }
                }
                Slot::Last(_) | Slot::Nowhere => unreachable!("these are no register's slot"),
            }
        }
        let groups: Vec<_> = words.chunks(Saved::MOST).map(Saved::new).collect();
        for saved in &groups {
            self.emit(match saved.count {
                1 => Instruction::SaveWord(saved.words[0]),
                _ => Instruction::SaveWords(*saved),
            });
        }
        (groups, objects)
    }
}
