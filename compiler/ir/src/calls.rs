//! Finds the functions whose callers are all known, and whose parameters and results may therefore change.

use bils::Program;
use bils::code::{Constant, FunctionId, Op, Operand};

pub struct DirectCalls {
    /// For each constant, the function that it is, if that is only ever called by name.
    functions: Vec<Option<FunctionId>>,
    is_direct: Vec<bool>,
    results: Vec<usize>,
}

impl DirectCalls {
    pub fn new(program: &Program) -> DirectCalls {
        let mut functions: Vec<_> = program.constants.iter().map(as_function).collect();
        let mut is_value = |operand: Operand| {
            if let Operand::Constant(index) = operand {
                functions[index as usize] = None;
            }
        };
        for constant in &program.constants {
            if let Constant::Tuple(parts) | Constant::List(parts) = constant {
                parts
                    .iter()
                    .for_each(|part| is_value(Operand::Constant(*part)));
            }
        }
        for op in program.ops() {
            let callees = usize::from(matches!(op, Op::Call { .. }));
            op.operands()
                .into_iter()
                .skip(callees)
                .for_each(&mut is_value);
        }
        let mut is_direct = vec![false; program.functions.len()];
        for function in &mut functions {
            function.take_if(|function| function.0 == 0 || program.code(*function).names_itself());
            if let Some(function) = function {
                is_direct[function.0 as usize] = true;
            }
        }
        let mut calls = DirectCalls {
            functions,
            results: is_direct
                .iter()
                .map(|is_direct| usize::from(!is_direct))
                .collect(),
            is_direct,
        };
        while calls.count_results(program) {}
        calls
    }

    /// Whether it has learnt something. A function that only makes tail calls has as many as those on their other side.
    fn count_results(&mut self, program: &Program) -> bool {
        let before = self.results.clone();
        for (function, code) in program.functions.iter().enumerate() {
            for op in &code.ops {
                let callee = if let Op::Call { callee, .. } = op {
                    self.callee(*callee).map(|it| it.0 as usize)
                } else {
                    None
                };
                let (own, other, count) = match op {
                    Op::Return(values) => (Some(function), None, values.len()),
                    Op::Call {
                        into: Some(into), ..
                    } => (None, callee, into.len()),
                    Op::Call { into: None, .. } => (
                        Some(function),
                        callee,
                        callee
                            .map_or(1, |callee| self.results[callee])
                            .max(self.results[function]),
                    ),
                    _ => continue,
                };
                for function in own.into_iter().chain(other) {
                    self.results[function] = self.results[function].max(count);
                }
            }
        }
        self.results != before
    }

    /// How many values the function returns.
    pub fn results(&self, function: FunctionId) -> usize {
        self.results[function.0 as usize]
    }

    pub fn callee(&self, operand: Operand) -> Option<FunctionId> {
        match operand {
            Operand::Constant(index) => self.functions[index as usize],
            _ => None,
        }
    }

    pub fn is_direct(&self, function: FunctionId) -> bool {
        self.is_direct[function.0 as usize]
    }
}

fn as_function(constant: &Constant) -> Option<FunctionId> {
    match constant {
        Constant::Function(function) => Some(*function),
        _ => None,
    }
}
