//! Which registers may still be read at each instruction of a function.

use bils::code::{Code, Operand, Register};

pub struct Liveness {
    /// For each instruction, in ascending order.
    before: Vec<Vec<Register>>,
    successors: Vec<Vec<usize>>,
}

impl Liveness {
    /// Walks back from each use of a register to its definition, so the cost is the size of the answer.
    pub fn new(code: &Code) -> Liveness {
        let mut successors = Vec::new();
        let mut predecessors = vec![Vec::new(); code.ops.len()];
        let mut uses = vec![Vec::new(); code.register_names.len()];
        for (index, op) in code.ops.iter().enumerate() {
            successors.push(op.successors(index));
            for next in &successors[index] {
                predecessors[*next].push(index);
            }
            for operand in op.operands() {
                if let Operand::Register(register) = operand {
                    uses[register.0 as usize].push(index);
                }
            }
        }
        let results: Vec<_> = code.ops.iter().map(|op| op.results()).collect();
        let mut before = vec![Vec::new(); code.ops.len()];
        for (register, mut pending) in (0..).map(Register).zip(uses) {
            while let Some(index) = pending.pop() {
                if before[index].last() != Some(&register) {
                    before[index].push(register);
                    let earlier = predecessors[index].iter();
                    pending
                        .extend(earlier.filter(|earlier| !results[**earlier].contains(&register)));
                }
            }
        }
        Liveness { before, successors }
    }

    pub fn before(&self, index: usize) -> &[Register] {
        &self.before[index]
    }

    pub fn is_live_before(&self, index: usize, register: Register) -> bool {
        self.before[index].binary_search(&register).is_ok()
    }

    pub fn is_live_after(&self, index: usize, register: Register) -> bool {
        self.successors[index]
            .iter()
            .any(|next| self.is_live_before(*next, register))
    }
}
