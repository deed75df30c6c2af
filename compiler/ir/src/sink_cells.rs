//! Makes each cell as late as it can be made, so that it does not matter where its variable was declared.
//!
//! `c = ref(v); x = load(c); if x then return; f(c)` becomes `if v then return; c = ref(v); f(c)`.

use bils::Program;
use bils::code::{Code, Compute, Op, Operand, Register};
use rustc_hash::FxHashMap;

use crate::Liveness;

pub(crate) fn sink_cells(program: &Program) -> Program {
    let mut sunk = program.clone();
    for code in &mut sunk.functions {
        if code
            .ops
            .iter()
            .any(|op| matches!(op, Op::Let(_, Compute::NewCell(_))))
        {
            sink(code);
        }
    }
    sunk
}

fn sink(code: &mut Code) {
    let liveness = Liveness::new(code);
    // For each instruction, those that now stand in its place: the cells that have sunk to it, and then itself.
    let mut places: Vec<Vec<usize>> = (0..code.ops.len()).map(|index| vec![index]).collect();
    let mut contents = FxHashMap::default();
    // The later cell goes first, and the earlier is put before it. One that another holds stays where it is needed.
    for index in (0..code.ops.len()).rev() {
        let Op::Let(cell, Compute::NewCell(content)) = code.ops[index] else {
            continue;
        };
        let (end, loads) = first_need(code, &liveness, index, cell);
        places[index].pop();
        places[end].insert(0, index);
        for load in loads {
            places[load].pop();
            contents.insert(code.ops[load].results()[0], content);
        }
    }
    let (mut starts, mut order) = (Vec::new(), Vec::<usize>::new());
    for place in places {
        starts.push(order.len());
        order.extend(place);
    }
    code.ops = order.iter().map(|index| code.ops[*index].clone()).collect();
    code.sites = order
        .iter()
        .map(|index| code.sites[*index].clone())
        .collect();
    for op in &mut code.ops {
        if let Some(target) = op.target_mut() {
            *target = starts[*target];
        }
        for operand in op.operands_mut() {
            while let Some(content) = operand.register().and_then(|it| contents.get(&it)) {
                *operand = *content;
            }
        }
    }
}

/// The first instruction that does more than load the cell, or at which its paths part or meet others. With the loads before.
///
/// Only a `Join` leads to where paths meet, so each instruction on the way is reached from the one before it alone.
fn first_need(
    code: &Code,
    liveness: &Liveness,
    start: usize,
    cell: Register,
) -> (usize, Vec<usize>) {
    let (mut index, mut loads) = (start + 1, Vec::new());
    loop {
        let op = &code.ops[index];
        let mut onward = op.successors(index);
        onward.retain(|next| liveness.is_live_before(*next, cell));
        let is_used = op.operands().contains(&Operand::Register(cell));
        let is_load = is_used && matches!(op, Op::Let(_, Compute::Load(_)));
        match onward[..] {
            [next] if (is_load || !is_used) && !matches!(op, Op::Join { .. }) => {
                loads.extend(is_load.then_some(index));
                index = next;
            }
            _ => return (index, loads),
        }
    }
}
