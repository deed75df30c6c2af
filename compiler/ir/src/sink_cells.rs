//! Makes each cell as late as it can be made, so that it does not matter where its variable was declared.
//!
//! `c = ref(v); x = load(c); if x then return; f(c)` becomes `if v then return; c = ref(v); f(c)`.

use std::collections::BTreeSet;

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
    let (mut sunk, mut contents) = (Vec::new(), FxHashMap::default());
    for (index, op) in code.ops.iter().enumerate() {
        let Op::Let(cell, Compute::NewCell(content)) = *op else {
            continue;
        };
        let Some(life) = Life::new(code, &liveness, index, cell) else {
            continue;
        };
        places[index].pop();
        sunk.push((life.first_need, life.start, index));
        for load in life.early_loads {
            places[load].pop();
            contents.insert(code.ops[load].results()[0], content);
        }
    }
    // Cells that sink to one place are made in the order of their use.
    sunk.sort_unstable();
    for (_, start, index) in sunk.into_iter().rev() {
        places[start].insert(0, index);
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

/// The part of a function in which a cell has to exist.
struct Life {
    /// The instruction before which it is made. No other leads into that part.
    start: usize,
    /// The loads outside it, which all give the cell's first content.
    early_loads: Vec<usize>,
    /// The first instruction that does more than load the cell, and the cell's position among its operands.
    first_need: (usize, usize),
}

impl Life {
    /// The part begins as all that can follow a need, and grows backwards until it has one entrance.
    fn new(code: &Code, liveness: &Liveness, made: usize, cell: Register) -> Option<Life> {
        let successors = |index: usize| {
            let mut all = code.ops[index].successors(index);
            all.retain(|next| liveness.is_live_before(*next, cell));
            all
        };
        let live = (0..code.ops.len()).filter(|index| liveness.is_live_before(*index, cell));
        let (mut loads, mut needs) = (Vec::new(), Vec::new());
        let mut predecessors = FxHashMap::<usize, Vec<usize>>::default();
        for index in live.chain([made]) {
            for next in successors(index) {
                predecessors.entry(next).or_default().push(index);
            }
            let op = &code.ops[index];
            match op
                .operands()
                .iter()
                .position(|it| *it == Operand::Register(cell))
            {
                Some(_) if matches!(op, Op::Let(_, Compute::Load(_))) => loads.push(index),
                Some(position) => needs.push((index, position)),
                None => {}
            }
        }
        let first_need = *needs.first()?;
        let mut pending = Vec::from_iter(needs.iter().map(|(index, _)| *index));
        let (mut inside, mut entrances) = (BTreeSet::new(), BTreeSet::new());
        loop {
            while let Some(index) = pending.pop() {
                if inside.insert(index) {
                    pending.extend(successors(index));
                    entrances.extend(predecessors[&index].iter().map(|from| (*from, index)));
                }
            }
            entrances.retain(|(from, _)| !inside.contains(from));
            // Only a `Join` leads to where paths meet, so a cell cannot be made between it and its target.
            let &(from, to) = entrances.last()?;
            if entrances.len() == 1 && !matches!(code.ops[from], Op::Join { .. }) {
                loads.retain(|load| !inside.contains(load));
                return Some(Life {
                    start: to,
                    early_loads: loads,
                    first_need,
                });
            }
            pending.push(from);
        }
    }
}
