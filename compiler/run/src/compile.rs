//! A program to bytecode.

mod access;
mod arithmetic;
mod callers;
mod coalesce;
mod condition;
mod control;
mod layout;
mod link;
mod operands;
mod operations;
mod parts;
mod release;
mod shortcuts;
mod sorts;

use std::rc::Rc;

use bils::Program;
use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand, Register, Site};
use ir::{DirectCalls, Liveness};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::instruction::{Bytecode, Copying, Instruction, Object, RESULT, SCRATCH, Slot, Word};
use crate::value::Value;
use crate::value::list::List;
use access::Access;
use callers::Callers;
use sorts::{Sort, Sorts};

/// Nothing if the program needs more registers than there are, or has an integer that fits none.
pub(crate) fn compile(program: &Program) -> Option<Bytecode> {
    let calls = DirectCalls::new(program);
    let functions: Vec<_> = program.functions.iter().map(Function::new).collect();
    let mut compiler = Compiler {
        sorts: Sorts::new(program, &functions, &calls),
        callers: Callers::new(program, &calls),
        calls,
        constants: constants(program)?,
        bytecode: Bytecode {
            instructions: vec![Instruction::Answer],
            sources: Vec::new(),
            sites: vec![Site::default()],
            step_sites: FxHashMap::default(),
            entries: Vec::new(),
            accessors: control::accessors(program),
            operations: FxHashMap::default(),
            floats: Vec::new(),
            lists: Vec::new(),
            constants: Vec::new(),
            objects: usize::from(RESULT) + 1,
        },
        words: usize::from(SCRATCH) + 1,
        slots: Vec::new(),
        results: FxHashMap::default(),
        constant_words: FxHashMap::default(),
        constant_objects: FxHashMap::default(),
    };
    for (id, function) in (0..).map(FunctionId).zip(&functions) {
        compiler.assign_slots(id, function);
    }
    for (id, function) in (0..).map(FunctionId).zip(&functions) {
        Emitter::new(&mut compiler, id, function).function();
    }
    if compiler.words.max(compiler.bytecode.objects) > 1 << Word::BITS {
        return None;
    }
    let constants = compiler
        .constant_words
        .iter()
        .map(|(value, word)| (*word, *value));
    layout::lay_out(&mut compiler.bytecode, &constants.collect());
    let instructions = &mut compiler.bytecode.instructions;
    instructions.resize(instructions.len().next_power_of_two(), Instruction::Answer);
    Some(compiler.bytecode)
}

fn constants(program: &Program) -> Option<Vec<Value>> {
    let mut values: Vec<Value> = Vec::new();
    for constant in &program.constants {
        let part = |index: &u32| values[*index as usize].clone();
        values.push(match constant {
            Constant::Unit => Value::Unit,
            Constant::Bool(value) => Value::Bool(*value),
            Constant::Int(value) => Value::int(value.try_into().ok()?),
            Constant::Tuple(parts) => Value::tuple(parts.iter().map(part).collect()),
            Constant::List(items) => Value::List(List::new(items.iter().map(part).collect())),
            Constant::Function(function) => Value::closure(function.0, Rc::new([])),
        });
    }
    Some(values)
}

/// A function that reads only registers and constants.
struct Function {
    code: Code,
    /// The registers that are set from its closure as it begins, each with the operand that it stands for.
    from_closure: Vec<(Operand, Register)>,
    /// For each instruction, the access that takes its place.
    accesses: Vec<Option<Access>>,
    liveness: Liveness,
    /// The instruction that computes each register.
    definitions: Vec<Option<usize>>,
}

impl Function {
    fn new(code: &Code) -> Function {
        let mut code = code.clone();
        let mut ops = std::mem::take(&mut code.ops);
        let mut from_closure = FxHashMap::default();
        for operand in ops.iter_mut().flat_map(Op::operands_mut) {
            if let Operand::Capture(_) | Operand::Myself = operand {
                *operand = Operand::Register(
                    *from_closure
                        .entry(*operand)
                        .or_insert_with(|| code.new_register(None)),
                );
            }
        }
        let mut definitions = vec![None; code.register_names.len()];
        for (index, op) in ops.iter().enumerate() {
            if let Op::Let(into, _) = op {
                definitions[into.0 as usize] = Some(index);
            }
        }
        code.ops = ops;
        let (accesses, liveness) = access::fuse(&code, &definitions);
        Function {
            code,
            from_closure: from_closure.into_iter().collect(),
            accesses,
            liveness,
            definitions,
        }
    }

    fn defined_at(&self, operand: Operand) -> Option<usize> {
        self.definitions[operand.register()?.0 as usize]
    }

    fn definition(&self, operand: Operand) -> Option<&Compute> {
        match &self.code.ops[self.defined_at(operand)?] {
            Op::Let(_, compute) => Some(compute),
            _ => None,
        }
    }

    /// What the instruction reads, or the access in its place.
    fn operands(&self, index: usize) -> Vec<Operand> {
        match &self.accesses[index] {
            Some(access) => access.operands(),
            None => self.code.ops[index].operands(),
        }
    }
}

struct Compiler {
    calls: DirectCalls,
    callers: Callers,
    sorts: Sorts,
    constants: Vec<Value>,
    bytecode: Bytecode,
    /// How many word registers are taken.
    words: usize,
    /// For each register of each function.
    slots: Vec<Vec<Slot>>,
    /// Where the functions that are called by name leave the result at a position.
    results: FxHashMap<(usize, Sort), Slot>,
    constant_words: FxHashMap<i128, Word>,
    constant_objects: FxHashMap<u32, Object>,
}

impl Compiler {
    /// A number wraps once the bank is full, and the bytecode is then thrown away.
    fn new_word(&mut self) -> Word {
        self.words += 1;
        (self.words - 1) as Word
    }

    fn new_object(&mut self) -> Object {
        self.bytecode.objects += 1;
        (self.bytecode.objects - 1) as Object
    }

    fn new_slot(&mut self, sort: Sort) -> Slot {
        match sort {
            Sort::Int => Slot::Int(self.new_word()),
            Sort::Bool => Slot::Bool(self.new_word()),
            Sort::Float(format) => Slot::Float(format, self.new_word()),
            Sort::Any => Slot::Object(self.new_object()),
        }
    }

    fn assign_slots(&mut self, id: FunctionId, function: &Function) {
        let count = function.code.register_names.len() as u32;
        let sorts: Vec<_> = (0..count)
            .map(|register| self.sorts.of(id, Register(register)))
            .collect();
        let mut shared = FxHashMap::default();
        let mut slots = Vec::new();
        for (class, sort) in coalesce::classes(function, &sorts).into_iter().zip(sorts) {
            slots.push(*shared.entry(class).or_insert_with(|| self.new_slot(sort)));
        }
        self.slots.push(slots);
    }

    /// Where a function leaves a result. `None` is any function that is not called by name.
    fn result(&mut self, function: Option<FunctionId>, position: usize) -> Slot {
        let Some(function) = function else {
            return Slot::Object(RESULT);
        };
        let key = (position, self.sorts.of_result(function, position));
        if !self.results.contains_key(&key) {
            let slot = self.new_slot(key.1);
            self.results.insert(key, slot);
        }
        self.results[&key]
    }

    fn constant_word(&mut self, value: i128) -> Word {
        if !self.constant_words.contains_key(&value) {
            let register = self.new_word();
            self.bytecode
                .constants
                .push((Slot::Int(register), Value::int(value)));
            self.constant_words.insert(value, register);
        }
        self.constant_words[&value]
    }

    fn constant(&mut self, index: u32) -> Slot {
        match self.constants[index as usize].clone() {
            Value::Int(word) => Slot::Int(self.constant_word(word.get())),
            Value::Bool(value) => Slot::Bool(self.constant_word(value.into())),
            value => {
                if !self.constant_objects.contains_key(&index) {
                    let register = self.new_object();
                    self.bytecode
                        .constants
                        .push((Slot::Object(register), value));
                    self.constant_objects.insert(index, register);
                }
                Slot::Object(self.constant_objects[&index])
            }
        }
    }
}

/// Compiles one function.
///
/// An object register is emptied as soon as it is dead, so that each value's owners are just those that need it.
struct Emitter<'a> {
    compiler: &'a mut Compiler,
    id: FunctionId,
    function: &'a Function,
    /// The functions that may lead to this one by name.
    callers: FxHashSet<FunctionId>,
    /// Of the current instruction of the source.
    index: usize,
    /// Where its bytecode begins.
    start: usize,
    /// The object registers that this one reads for the last time, and that have not been taken out yet.
    dying: Vec<Object>,
    /// For each instruction of the source, whether the branch after it does its work.
    is_fused: Vec<bool>,
    /// The positions that jumps name until they are linked: that of each instruction of the source, and then others.
    labels: Vec<u32>,
    /// What dies on the way to an arm of a branch, by the arm's first instruction.
    dead_on_arrival: FxHashMap<usize, Vec<Object>>,
}

impl<'a> Emitter<'a> {
    fn new(compiler: &'a mut Compiler, id: FunctionId, function: &'a Function) -> Self {
        Emitter {
            callers: compiler.callers.of(id),
            compiler,
            id,
            function,
            index: 0,
            start: 0,
            dying: Vec::new(),
            is_fused: vec![false; function.code.ops.len()],
            labels: vec![0; function.code.ops.len()],
            dead_on_arrival: FxHashMap::default(),
        }
    }

    fn function(&mut self) {
        let start = self.here();
        self.compiler.bytecode.entries.push(start);
        let (ops, liveness) = (&self.function.code.ops, &self.function.liveness);
        if ops.is_empty() {
            return;
        }
        self.start = start as usize;
        self.prologue();
        self.fuse_conditions();
        for (index, op) in ops.iter().enumerate() {
            self.index = index;
            self.start = self.here() as usize;
            self.labels[index] = self.here();
            for register in self.dead_on_arrival.remove(&index).unwrap_or_default() {
                self.emit(Instruction::Drop(register));
            }
            let results = op.results();
            let read = self
                .function
                .operands(index)
                .into_iter()
                .filter_map(Operand::register);
            self.dying = self.objects(
                read.filter(|it| results.contains(it) || !liveness.is_live_after(index, *it)),
            );
            self.op(op);
            self.drop_dying();
        }
        link::link(
            &mut self.compiler.bytecode.instructions,
            start as usize,
            &self.labels,
        );
    }

    fn here(&self) -> u32 {
        self.compiler.bytecode.instructions.len() as u32
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn emit(&mut self, instruction: Instruction) {
        self.compiler.bytecode.instructions.push(instruction);
        self.compiler
            .bytecode
            .sites
            .push(self.function.code.sites[self.index].clone());
    }

    fn drop_dying(&mut self) {
        for register in std::mem::take(&mut self.dying) {
            self.emit(Instruction::Drop(register));
        }
    }

    /// Takes back the last instruction if it is the copy of a word, and no jump leads past it.
    fn take_copy(&mut self) -> Option<Copying> {
        let bytecode = &mut self.compiler.bytecode;
        let &Instruction::MoveWord(copying) = bytecode.instructions[self.start..].last()? else {
            return None;
        };
        bytecode.instructions.pop();
        bytecode.sites.pop();
        Some(copying)
    }

    /// Takes back the saving of a word, if only moves of objects have come after it.
    fn take_saved_word(&mut self) -> Option<Word> {
        let bytecode = &mut self.compiler.bytecode;
        let is_apart =
            |it: &Instruction| matches!(it, Instruction::MoveLast { .. } | Instruction::Drop(_));
        let position = self.start
            + bytecode.instructions[self.start..]
                .iter()
                .rposition(|it| !is_apart(it))?;
        let Instruction::SaveWord(word) = bytecode.instructions[position] else {
            return None;
        };
        bytecode.instructions.remove(position);
        bytecode.sites.remove(position);
        Some(word)
    }

    fn emit_copy(&mut self, copying: Copying) {
        match self.take_copy() {
            Some(first) => self.emit(Instruction::MoveWords([first, copying])),
            None => self.emit(Instruction::MoveWord(copying)),
        }
    }

    fn emit_move(&mut self, from: Slot, into: Slot) {
        match (from, into) {
            (Slot::Int(from) | Slot::Bool(from), Slot::Int(into) | Slot::Bool(into)) => {
                self.emit_copy(Copying { from, into })
            }
            (Slot::Float(a, from), Slot::Float(b, into)) if a == b => {
                self.emit_copy(Copying { from, into })
            }
            (Slot::Last(from), Slot::Object(into)) => {
                self.emit(Instruction::MoveLast { from, into })
            }
            (Slot::Last(from), Slot::Nowhere) => self.emit(Instruction::Drop(from)),
            _ => self.emit(Instruction::Move { from, into }),
        }
    }
}
