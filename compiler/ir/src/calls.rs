//! Finds the functions whose callers are all known, and whose parameters and results may therefore change.

use bils::Program;
use bils::code::{Constant, FunctionId, Op, Operand};

pub struct DirectCalls {
    /// For each constant, the function that it is, if that is only ever called by name.
    functions: Vec<Option<FunctionId>>,
    is_direct: Vec<bool>,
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
        DirectCalls {
            functions,
            is_direct,
        }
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
