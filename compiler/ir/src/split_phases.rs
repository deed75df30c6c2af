//! Turns the flags of a loop into control flow, so that each of its phases is a loop of its own.
//!
//! A *flag* is a variable that is only ever given constants, and that the loop tests. Each block is copied for the values
//! that the flags have there, and what they decide is folded. So `for x in a.chain(b) { body }`, which is
//! `loop { if !done { if let Some(x) = a.next() { .. } done = true } b.next() .. }`, becomes a loop over `a` and one over `b`.

mod blocks;

use bils::code::{Code, Compute, Constant, Op, Operand, Register};
use bils::{BinaryOp, Program, Value};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Liveness;
use blocks::{Block, Edge, Exit};

/// A function is left as it is if it would get more instructions than this multiple of its own, and a few.
const GROWTH: (usize, usize) = (3, 100);

pub(crate) fn split_phases(program: &Program) -> Program {
    let mut split = program.clone();
    for code in &mut split.functions {
        let flags = flags(code);
        if !flags.is_empty()
            && let Some(copy) = Copier::new(code, flags, &mut split.constants).run()
        {
            *code = copy;
        }
    }
    split
}

/// The flags of the loops, and the registers that pass their values on.
fn flags(code: &Code) -> FxHashSet<Register> {
    let mut inputs: FxHashMap<Register, Vec<Operand>> = FxHashMap::default();
    let (mut carried, mut tested) = (Vec::new(), Vec::new());
    for (index, op) in code.ops.iter().enumerate() {
        match op {
            Op::Join { moves, target } => {
                for (into, value) in moves {
                    inputs.entry(*into).or_default().push(*value);
                    carried.extend((*target <= index).then_some(*into));
                }
            }
            Op::Branch { .. }
            | Op::Let(_, Compute::Binary(BinaryOp::Equal | BinaryOp::NotEqual, ..)) => {
                tested.extend(op.operands().into_iter().filter_map(Operand::register));
            }
            _ => {}
        }
    }
    let mut flags = FxHashSet::default();
    for sources in tested.into_iter().filter_map(|it| sources(&inputs, it)) {
        if sources.iter().any(|it| carried.contains(it)) {
            flags.extend(sources);
        }
    }
    flags
}

/// The registers whose values may be moved to this one, if all those values begin as constants.
fn sources(
    inputs: &FxHashMap<Register, Vec<Operand>>,
    variable: Register,
) -> Option<Vec<Register>> {
    let (mut found, mut next) = (vec![variable], 0);
    while let Some(register) = found.get(next) {
        next += 1;
        for input in inputs.get(register)? {
            match input {
                Operand::Constant(_) => {}
                Operand::Register(source) if found.contains(source) => {}
                _ => found.push(input.register()?),
            }
        }
    }
    Some(found)
}

/// Where a block begins, and the constants that live registers hold there.
type Version = (usize, Vec<(Register, Operand)>);

struct Copier<'a> {
    old: &'a Code,
    new: Code,
    flags: FxHashSet<Register>,
    liveness: Liveness,
    constants: &'a mut Vec<Constant>,
    versions: IndexSet<Version, FxBuildHasher>,
    /// What each old register is in the block that is being copied.
    values: FxHashMap<Register, Operand>,
}

impl<'a> Copier<'a> {
    fn new(old: &'a Code, flags: FxHashSet<Register>, constants: &'a mut Vec<Constant>) -> Self {
        let mut new = old.clone();
        new.register_names.truncate(old.parameters as usize);
        new.carried.clear();
        Copier {
            old,
            new,
            flags,
            liveness: Liveness::new(old),
            constants,
            versions: IndexSet::from_iter([(0, Vec::new())]),
            values: FxHashMap::default(),
        }
    }

    fn run(mut self) -> Option<Code> {
        let (mut blocks, mut size) = (Vec::new(), 0);
        while let Some((start, known)) = self.versions.get_index(blocks.len()).cloned() {
            self.values = known.into_iter().collect();
            let mut parameters = Vec::new();
            for register in self.liveness.before(start).to_vec() {
                if blocks.is_empty() {
                    self.values.insert(register, Operand::Register(register));
                } else if !self.values.contains_key(&register) {
                    parameters.push(self.define(register));
                }
            }
            let block = self.copy(start, parameters);
            size += block.ops.len() + 1;
            if size > GROWTH.0 * self.old.ops.len() + GROWTH.1 {
                return None;
            }
            blocks.push(block);
        }
        blocks::assemble(blocks, self.new)
    }

    fn define(&mut self, old: Register) -> Register {
        let new = self
            .new
            .new_register(self.old.register_names[old.0 as usize].clone());
        if let Some(carried) = self.old.carried.get(&old) {
            self.new.carried.insert(new, carried.clone());
        }
        self.values.insert(old, Operand::Register(new));
        new
    }

    fn copy(&mut self, mut index: usize, parameters: Vec<Register>) -> Block {
        let mut ops = Vec::new();
        let exit = loop {
            let mut op = self.old.ops[index].clone();
            for operand in op.operands_mut() {
                *operand = operand.register().map_or(*operand, |it| self.values[&it]);
            }
            match op {
                Op::Join { moves, target } => break Exit::Jump(self.edge(target, &moves)),
                Op::Branch {
                    condition,
                    otherwise,
                } => match self.value(condition) {
                    Some(Value::Bool(holds)) => index = if holds { index + 1 } else { otherwise },
                    _ => {
                        break Exit::Branch(
                            condition,
                            [index + 1, otherwise].map(|it| self.edge(it, &[])),
                        );
                    }
                },
                Op::Let(into, ref compute) if let Some(constant) = self.fold(compute) => {
                    self.values.insert(into, constant);
                    index += 1;
                }
                _ => {
                    for result in op.results_mut() {
                        *result = self.define(*result);
                    }
                    let is_last = op.successors(index).is_empty();
                    ops.push((op, self.old.sites[index].clone()));
                    if is_last {
                        break Exit::None;
                    }
                    index += 1;
                }
            }
        };
        Block {
            parameters,
            ops,
            exit,
            site: self.old.sites[index].clone(),
        }
    }

    /// A constant that is moved to anything but a flag is passed as any value is.
    fn edge(&mut self, target: usize, moves: &[(Register, Operand)]) -> Edge {
        let (mut known, mut arguments) = (Vec::new(), Vec::new());
        for register in self.liveness.before(target) {
            let moved = moves.iter().find(|(into, _)| into == register);
            let value = moved.map_or_else(|| self.values[register], |(_, value)| *value);
            if value.constant().is_some() && (moved.is_none() || self.flags.contains(register)) {
                known.push((*register, value));
            } else {
                arguments.push(value);
            }
        }
        let (target, _) = self.versions.insert_full((target, known));
        Edge { target, arguments }
    }

    fn value(&self, operand: Operand) -> Option<Value> {
        match &self.constants[operand.constant()? as usize] {
            Constant::Bool(value) => Some(Value::Bool(*value)),
            Constant::Int(value) => Some(Value::Int(value.clone())),
            _ => None,
        }
    }

    /// Only tests are folded, so a copy has no constant that could start more copies.
    fn fold(&mut self, compute: &Compute) -> Option<Operand> {
        if !matches!(compute, Compute::Unary(..) | Compute::Binary(..)) {
            return None;
        }
        let values: Option<Vec<_>> = compute
            .operands()
            .into_iter()
            .map(|it| self.value(it))
            .collect();
        let Value::Bool(holds) = bils::run::evaluate(compute, &values?).ok()? else {
            return None;
        };
        let constant = Constant::Bool(holds);
        let position = self
            .constants
            .iter()
            .position(|it| *it == constant)
            .unwrap_or_else(|| {
                self.constants.push(constant);
                self.constants.len() - 1
            });
        Some(Operand::Constant(position as u32))
    }
}
