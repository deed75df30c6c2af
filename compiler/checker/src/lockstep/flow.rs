//! The shape of a function's control flow: its loops, and an order in which to walk it.

use bils::Stop;
use bils::code::{Code, Op};

pub(super) struct Flow {
    /// For each instruction, the headers of the loops around it, the outermost first. A loop holds what can jump back to it.
    loops: Vec<Vec<usize>>,
    /// For each instruction, its place in a topological order in which all of a loop comes before what follows it.
    pub ranks: Vec<usize>,
    /// For each instruction, whether all that can follow it is a panic.
    pub is_doomed: Vec<bool>,
}

impl Flow {
    pub fn new(code: &Code) -> Flow {
        let count = code.ops.len();
        let mut predecessors = vec![Vec::new(); count];
        let mut is_doomed = vec![false; count];
        for (index, op) in code.ops.iter().enumerate().rev() {
            let successors = op.successors(index);
            is_doomed[index] = match op {
                Op::Stop(stop) => !matches!(stop, Stop::Undefined),
                Op::Let(..) | Op::Branch { .. } | Op::Join { .. } => {
                    successors.iter().all(|next| is_doomed[*next])
                }
                _ => false,
            };
            for next in successors {
                predecessors[next].push(index);
            }
        }
        let mut loops = vec![Vec::new(); count];
        for header in 0..count {
            let mut pending =
                Vec::from_iter(predecessors[header].iter().filter(|it| **it >= header));
            if !pending.is_empty() {
                loops[header].push(header);
            }
            while let Some(&index) = pending.pop() {
                if loops[index].last() != Some(&header) {
                    loops[index].push(header);
                    pending.extend(&predecessors[index]);
                }
            }
        }
        let mut order = Vec::from_iter(0..count);
        order.sort_by_cached_key(|index| [&loops[*index][..], &[*index]].concat());
        let mut ranks = vec![0; count];
        for (rank, index) in order.into_iter().enumerate() {
            ranks[index] = rank;
        }
        Flow {
            loops,
            ranks,
            is_doomed,
        }
    }

    pub fn is_header(&self, index: usize) -> bool {
        self.is_within(index, index)
    }

    pub fn is_within(&self, index: usize, header: usize) -> bool {
        self.loops[index].contains(&header)
    }

    /// The instructions of a loop, with those of the loops within it.
    pub fn body(&self, header: usize) -> impl Iterator<Item = usize> {
        (header..self.loops.len()).filter(move |index| self.is_within(*index, header))
    }
}
