//! Blocks that take all their live values as parameters, and the way from them back to instructions.

use bils::code::{Code, Op, Operand, Register, Site};
use rustc_hash::FxHashMap;

pub(super) struct Block {
    pub parameters: Vec<Register>,
    pub ops: Vec<(Op, Site)>,
    pub exit: Exit,
    /// Of the exit.
    pub site: Site,
}

pub(super) enum Exit {
    /// Its last instruction leaves the function.
    None,
    Jump(Edge),
    /// The first is taken if the condition holds.
    Branch(Operand, [Edge; 2]),
}

pub(super) struct Edge {
    pub target: usize,
    pub arguments: Vec<Operand>,
}

impl Block {
    fn edges(&self) -> &[Edge] {
        match &self.exit {
            Exit::None => &[],
            Exit::Jump(edge) => std::slice::from_ref(edge),
            Exit::Branch(_, edges) => edges,
        }
    }
}

/// Gives `code` the instructions of the blocks, of which the first is the entry. Nothing if a loop has two ways in.
pub(super) fn assemble(blocks: Vec<Block>, mut code: Code) -> Option<Code> {
    let mut incoming = vec![Vec::new(); blocks.len()];
    for (source, block) in blocks.iter().enumerate() {
        for edge in block.edges() {
            incoming[edge.target].push((source, edge));
        }
    }
    let order = reverse_postorder(&blocks);
    if !is_reducible(&order, &incoming) {
        return None;
    }
    let aliases = Aliases::new(&blocks, &order, &incoming);
    let jump = |edge: &Edge| {
        let parameters = blocks[edge.target].parameters.iter().copied();
        let moves = parameters.zip(edge.arguments.iter().copied());
        Op::Join {
            moves: moves
                .filter(|(into, _)| !aliases.0.contains_key(into))
                .collect(),
            target: edge.target,
        }
    };
    (code.ops, code.sites) = (Vec::new(), Vec::new());
    let mut starts = vec![0; blocks.len()];
    for index in order {
        let block = &blocks[index];
        starts[index] = code.ops.len();
        for (op, site) in &block.ops {
            code.ops.push(op.clone());
            code.sites.push(site.clone());
        }
        if let Exit::Branch(condition, _) = block.exit {
            let otherwise = code.ops.len() + 2;
            code.ops.push(Op::Branch {
                condition,
                otherwise,
            });
        }
        code.ops.extend(block.edges().iter().map(jump));
        code.sites.resize(code.ops.len(), block.site.clone());
    }
    for op in &mut code.ops {
        if let Op::Join { target, .. } = op {
            *target = starts[*target];
        }
        for operand in op.operands_mut() {
            *operand = aliases.resolve(*operand);
        }
    }
    Some(code)
}

fn reverse_postorder(blocks: &[Block]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; blocks.len()]);
    let mut stack = vec![(0, blocks[0].edges().iter())];
    while let Some((block, edges)) = stack.last_mut() {
        match edges.next_back() {
            Some(edge) if std::mem::replace(&mut is_seen[edge.target], true) => {}
            Some(edge) => stack.push((edge.target, blocks[edge.target].edges().iter())),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Whether no jump back can be reached from the entry but by way of its target.
fn is_reducible(order: &[usize], incoming: &[Vec<(usize, &Edge)>]) -> bool {
    let mut ranks = vec![0; order.len()];
    for (rank, block) in order.iter().enumerate() {
        ranks[*block] = rank;
    }
    order.iter().all(|&header| {
        let sources = incoming[header].iter().map(|(source, _)| *source);
        let mut pending = Vec::from_iter(sources.filter(|it| ranks[*it] > ranks[header]));
        let mut is_seen = vec![false; order.len()];
        while let Some(block) = pending.pop() {
            if block != header && !std::mem::replace(&mut is_seen[block], true) {
                pending.extend(incoming[block].iter().map(|(source, _)| *source));
            }
        }
        !is_seen[0]
    })
}

/// The parameters that are only ever given one value besides their own, each with that value.
struct Aliases(FxHashMap<Register, Operand>);

impl Aliases {
    fn new(blocks: &[Block], order: &[usize], incoming: &[Vec<(usize, &Edge)>]) -> Aliases {
        let mut aliases = Aliases(FxHashMap::default());
        loop {
            let count = aliases.0.len();
            for &block in order {
                for (position, parameter) in blocks[block].parameters.iter().enumerate() {
                    if aliases.0.contains_key(parameter) {
                        continue;
                    }
                    let arguments = incoming[block]
                        .iter()
                        .map(|(_, edge)| aliases.resolve(edge.arguments[position]));
                    let mut values =
                        Vec::from_iter(arguments.filter(|it| *it != Operand::Register(*parameter)));
                    values.dedup();
                    if let [only] = values[..] {
                        aliases.0.insert(*parameter, only);
                    }
                }
            }
            if aliases.0.len() == count {
                return aliases;
            }
        }
    }

    fn resolve(&self, mut operand: Operand) -> Operand {
        while let Some(value) = operand.register().and_then(|it| self.0.get(&it)) {
            operand = *value;
        }
        operand
    }
}
