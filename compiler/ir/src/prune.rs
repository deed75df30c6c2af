//! Removes the instructions, parameters, results, constants and functions that nothing needs, and numbers
//! the rest in the order in which they are met. A call whose results are only returned becomes a tail call.

use bils::Program;
use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand, Register};
use bils::helper::Helper;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::DirectCalls;

pub(crate) fn prune(program: &Program) -> Program {
    let calls = DirectCalls::new(program);
    let mut pruning = Pruning {
        needed: needed(program, &calls),
        program,
        calls,
        functions: vec![FunctionId(0)],
        function_numbers: FxHashMap::default(),
        constants: Vec::new(),
        constant_numbers: FxHashMap::default(),
    };
    let mut functions = Vec::new();
    while let Some(function) = pruning.functions.get(functions.len()) {
        functions.push(pruning.function(*function));
    }
    Program {
        functions,
        constants: pruning.constants,
        meaning: program.meaning.clone(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Always,
    Register(FunctionId, Register),
    Result(FunctionId, usize),
}

/// Whether the instruction matters even if its result does not.
fn has_effect(compute: &Compute) -> bool {
    !compute.is_total()
        || matches!(
            compute,
            Compute::Helper(Helper::OpenChoice | Helper::HashSeed, _)
        )
}

fn needed(program: &Program, calls: &DirectCalls) -> FxHashSet<Need> {
    let mut edges: FxHashMap<Need, Vec<Need>> = FxHashMap::default();
    for (function, code) in (0..).map(FunctionId).zip(&program.functions) {
        let own = |register: Register| Need::Register(function, register);
        let mut needs = |user: Need, used: Need| edges.entry(user).or_default().push(used);
        if !calls.is_direct(function) {
            needs(Need::Always, own(Register(0)));
            needs(Need::Always, Need::Result(function, 0));
        }
        for op in &code.ops {
            let operands = op.operands();
            // What makes each operand needed.
            let users: Vec<Need> = match op {
                Op::Let(into, compute) if !has_effect(compute) => vec![own(*into); operands.len()],
                Op::Join { moves, .. } => moves.iter().map(|(into, _)| own(*into)).collect(),
                Op::Return(values) => (0..values.len())
                    .map(|at| Need::Result(function, at))
                    .collect(),
                Op::Call { into, callee, .. } if let Some(callee) = calls.callee(*callee) => {
                    for (at, result) in into.iter().flatten().enumerate() {
                        needs(own(*result), Need::Result(callee, at));
                    }
                    let parameters = (0..).map(|at| Need::Register(callee, Register(at)));
                    std::iter::once(Need::Always)
                        .chain(parameters)
                        .take(operands.len())
                        .collect()
                }
                _ => vec![Need::Always; operands.len()],
            };
            for (user, operand) in users.into_iter().zip(operands) {
                if let Operand::Register(register) = operand {
                    needs(user, own(register));
                }
            }
            // Until this pass has run, the two sides of a tail call have one result each.
            if let Op::Call {
                into: None, callee, ..
            } = op
            {
                for either in [function].into_iter().chain(calls.callee(*callee)) {
                    needs(Need::Always, Need::Result(either, 0));
                }
            }
        }
    }
    let (mut needed, mut pending) = (FxHashSet::default(), vec![Need::Always]);
    while let Some(need) = pending.pop() {
        if needed.insert(need) {
            pending.extend(edges.remove(&need).unwrap_or_default());
        }
    }
    needed
}

struct Pruning<'a> {
    program: &'a Program,
    calls: DirectCalls,
    needed: FxHashSet<Need>,
    /// The old numbers, in their new order.
    functions: Vec<FunctionId>,
    function_numbers: FxHashMap<FunctionId, FunctionId>,
    constants: Vec<Constant>,
    constant_numbers: FxHashMap<u32, u32>,
}

impl Pruning<'_> {
    fn function(&mut self, function: FunctionId) -> Code {
        let old = self.program.code(function);
        let mut new = Code {
            name: old.name.clone(),
            helper: old.helper,
            diverges: old.diverges,
            capture_names: old.capture_names.clone(),
            ..Code::default()
        };
        let mut numbers = FxHashMap::default();
        let mut renumber = |new: &mut Code, register: &mut Register| {
            let name = &old.register_names[register.0 as usize];
            *register = *numbers
                .entry(*register)
                .or_insert_with(|| new.new_register(name.clone()));
        };
        for mut parameter in (0..old.parameters).map(Register) {
            if self.needed.contains(&Need::Register(function, parameter)) {
                renumber(&mut new, &mut parameter);
                new.parameters += 1;
            }
        }
        let mut positions = Vec::new();
        for (op, site) in old.ops.iter().zip(&old.sites) {
            positions.push(new.ops.len());
            let Some(mut op) = self.needed_part(function, op) else {
                continue;
            };
            for register in op.results_mut() {
                renumber(&mut new, register);
            }
            for operand in op.operands_mut() {
                match operand {
                    Operand::Register(register) => renumber(&mut new, register),
                    Operand::Constant(index) => *index = self.constant(*index),
                    Operand::Capture(_) | Operand::Myself => {}
                }
            }
            if let Op::Let(_, Compute::Closure(function, _)) = &mut op {
                *function = self.number(*function);
            }
            // Nothing jumps to the instruction after a call, so only the call comes to this return.
            if let (Op::Return(values), Some(Op::Call { into, .. })) = (&op, new.ops.last_mut())
                && into
                    .take_if(|into| {
                        into.iter()
                            .map(|it| Operand::Register(*it))
                            .eq(values.iter().copied())
                    })
                    .is_some()
            {
                continue;
            }
            new.ops.push(op);
            new.sites.push(site.clone());
        }
        for target in new.ops.iter_mut().filter_map(Op::target_mut) {
            *target = positions[*target];
        }
        for (register, carried) in &old.carried {
            if let Some(register) = numbers.get(register) {
                new.carried.insert(*register, carried.clone());
            }
        }
        new
    }

    fn needed_part(&self, function: FunctionId, op: &Op) -> Option<Op> {
        let is_needed =
            |register: Register| self.needed.contains(&Need::Register(function, register));
        let mut op = op.clone();
        match &mut op {
            Op::Let(into, compute) if !is_needed(*into) && !has_effect(compute) => return None,
            Op::Join { moves, .. } => moves.retain(|(into, _)| is_needed(*into)),
            Op::Return(values) => self.keep(values, |at| Need::Result(function, at)),
            Op::Call {
                into,
                callee,
                arguments,
            } if let Some(callee) = self.calls.callee(*callee) => {
                self.keep(arguments, |at| Need::Register(callee, Register(at as u32)));
                if let Some(into) = into {
                    self.keep(into, |at| Need::Result(callee, at));
                }
            }
            _ => {}
        }
        Some(op)
    }

    fn keep<T>(&self, items: &mut Vec<T>, need: impl Fn(usize) -> Need) {
        let mut position = 0;
        items.retain(|_| {
            position += 1;
            self.needed.contains(&need(position - 1))
        });
    }

    fn number(&mut self, function: FunctionId) -> FunctionId {
        *self.function_numbers.entry(function).or_insert_with(|| {
            self.functions.push(function);
            FunctionId(self.functions.len() as u32 - 1)
        })
    }

    fn constant(&mut self, index: u32) -> u32 {
        if let Some(number) = self.constant_numbers.get(&index) {
            return *number;
        }
        let mut constant = self.program.constants[index as usize].clone();
        match &mut constant {
            Constant::Tuple(parts) | Constant::List(parts) => {
                parts
                    .iter_mut()
                    .for_each(|part| *part = self.constant(*part));
            }
            Constant::Function(function) => *function = self.number(*function),
            Constant::Unit | Constant::Bool(_) | Constant::Int(_) => {}
        }
        self.constants.push(constant);
        let number = self.constants.len() as u32 - 1;
        self.constant_numbers.insert(index, number);
        number
    }
}
