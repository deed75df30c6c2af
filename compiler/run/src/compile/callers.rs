//! Which calls may lead back into their caller. Each function has registers of its own, so only those calls must save any.

use bils::Program;
use bils::code::{FunctionId, Op};
use ir::DirectCalls;
use rustc_hash::FxHashSet;

pub(super) struct Callers {
    /// For each function, those that call it by name.
    by_name: Vec<Vec<FunctionId>>,
    /// Those that may come to call a closure, which could be any function.
    open: FxHashSet<FunctionId>,
}

impl Callers {
    pub fn new(program: &Program, calls: &DirectCalls) -> Callers {
        let (mut by_name, mut open) = (vec![Vec::new(); program.functions.len()], Vec::new());
        for (caller, code) in (0..).map(FunctionId).zip(&program.functions) {
            for op in &code.ops {
                if let Op::Call { callee, .. } = op {
                    match calls.callee(*callee) {
                        Some(callee) => by_name[callee.0 as usize].push(caller),
                        None => open.push(caller),
                    }
                }
            }
        }
        Callers {
            open: with_callers(&by_name, open),
            by_name,
        }
    }

    /// The function, and those that may lead to it by name.
    pub fn of(&self, function: FunctionId) -> FxHashSet<FunctionId> {
        with_callers(&self.by_name, vec![function])
    }

    pub fn is_open(&self, function: FunctionId) -> bool {
        self.open.contains(&function)
    }
}

fn with_callers(
    by_name: &[Vec<FunctionId>],
    mut pending: Vec<FunctionId>,
) -> FxHashSet<FunctionId> {
    let mut found = FxHashSet::default();
    while let Some(function) = pending.pop() {
        if found.insert(function) {
            pending.extend(&by_name[function.0 as usize]);
        }
    }
    found
}
