//! Which cells a function, or one in its text, may assign. A cell is only ever named or captured, so this is exact.

use bils::Program;
use bils::code::{Compute, FunctionId, Op, Operand};
use rustc_hash::FxHashSet;

pub(super) struct Writes(FxHashSet<(FunctionId, Operand)>);

impl Writes {
    pub fn new(program: &Program) -> Writes {
        let mut writes = Writes(FxHashSet::default());
        // A function comes after the one in whose text it stands.
        for (number, code) in program.functions.iter().enumerate().rev() {
            let function = FunctionId(number as u32);
            for op in &code.ops {
                match op {
                    Op::Store { cell, .. } => _ = writes.0.insert((function, *cell)),
                    Op::Let(_, Compute::Closure(inner, captures)) => {
                        for (index, capture) in (0..).zip(captures) {
                            if writes.may_assign(*inner, Operand::Capture(index)) {
                                writes.0.insert((function, *capture));
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        writes
    }

    pub fn may_assign(&self, function: FunctionId, cell: Operand) -> bool {
        self.0.contains(&(function, cell))
    }
}
