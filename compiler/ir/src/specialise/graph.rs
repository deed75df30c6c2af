//! A residual function while it is built: basic blocks in SSA form.
//!
//! Blocks that an abandoned attempt at a loop has made stay here, and nothing leads to them.

use bils::code::{Code, Compute, Op, Operand, Register, Site};
use rustc_hash::FxHashMap;

use super::choice::Choices;
use super::value::Partial;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BlockId(usize);

#[derive(Default)]
struct Block {
    /// The entry is its own. Any other block's is an earlier one.
    dominator: BlockId,
    /// Those that jump to it. A loop's header has its entry first.
    predecessors: Vec<BlockId>,
    ops: Vec<(Op, Site)>,
    exit: Exit,
}

#[derive(Default)]
enum Exit {
    /// Its last instruction returns or stops.
    #[default]
    None,
    Jump(BlockId, Vec<(Register, Operand)>),
    Branch(Operand, [BlockId; 2]),
}

/// A register that has one value for each predecessor of its block. They are materialised only if it is read.
pub(super) struct Phi {
    pub block: BlockId,
    pub inputs: Vec<Partial>,
}

pub(super) struct Graph {
    /// All but its instructions.
    pub code: Code,
    blocks: Vec<Block>,
    pub phis: FxHashMap<Register, Phi>,
    definitions: FxHashMap<Register, Compute>,
    /// Where each computation has been made, with its result.
    available: FxHashMap<Compute, Vec<(BlockId, Register)>>,
    /// Where each condition has been tested, with the answer.
    tested: FxHashMap<Operand, Vec<(BlockId, bool)>>,
    /// How many instructions it has.
    pub size: usize,
    /// Given to each instruction that is emitted.
    pub site: Site,
    /// Nothing if different closures always merge to a phi.
    pub choices: Option<Choices>,
}

/// How many of the latest places of a computation are looked at.
const CANDIDATES: usize = 4;

impl Graph {
    pub fn new(choices: Option<Choices>) -> Graph {
        Graph {
            code: Code::default(),
            blocks: vec![Block::default()],
            phis: FxHashMap::default(),
            definitions: FxHashMap::default(),
            available: FxHashMap::default(),
            tested: FxHashMap::default(),
            size: 0,
            site: Site::default(),
            choices,
        }
    }

    fn block(&mut self, dominator: BlockId) -> BlockId {
        self.blocks.push(Block {
            dominator,
            ..Block::default()
        });
        BlockId(self.blocks.len() - 1)
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if a > b { &mut a } else { &mut b };
            *later = self.blocks[later.0].dominator;
        }
        a
    }

    fn dominates(&self, earlier: BlockId, mut block: BlockId) -> bool {
        while block > earlier {
            block = self.blocks[block.0].dominator;
        }
        block == earlier
    }

    /// A new block that these jump to.
    pub fn join(&mut self, predecessors: Vec<BlockId>) -> BlockId {
        let dominator = predecessors
            .iter()
            .fold(predecessors[0], |a, b| self.common_dominator(a, *b));
        let block = self.block(dominator);
        for predecessor in predecessors {
            self.jump(predecessor, block);
        }
        block
    }

    pub fn jump(&mut self, from: BlockId, to: BlockId) {
        self.blocks[from.0].exit = Exit::Jump(to, Vec::new());
        self.blocks[to.0].predecessors.push(from);
    }

    /// The blocks in which the condition holds, and does not.
    pub fn branch(&mut self, from: BlockId, condition: Operand) -> [BlockId; 2] {
        let arms = [self.block(from), self.block(from)];
        self.blocks[from.0].exit = Exit::Branch(condition, arms);
        self.tested
            .entry(condition)
            .or_default()
            .extend(arms.into_iter().zip([true, false]));
        self.size += 1;
        arms
    }

    pub fn phi(&mut self, block: BlockId, inputs: Vec<Partial>) -> Partial {
        let register = self.code.new_register(None);
        self.phis.insert(register, Phi { block, inputs });
        Partial::Dynamic(Operand::Register(register))
    }

    pub fn emit(&mut self, block: BlockId, op: Op) {
        self.size += 1;
        self.blocks[block.0].ops.push((op, self.site.clone()));
    }

    pub fn compute(&mut self, block: BlockId, compute: Compute) -> Operand {
        let register = self.code.new_register(None);
        self.definitions.insert(register, compute.clone());
        self.emit(block, Op::Let(register, compute));
        Operand::Register(register)
    }

    /// As `compute`, for a computation whose result may stand for any later one.
    pub fn compute_once(&mut self, block: BlockId, compute: Compute) -> Operand {
        if let Some(earlier) = self.computed(block, &compute) {
            return earlier;
        }
        let result = self.compute(block, compute.clone());
        let places = self.available.entry(compute).or_default();
        places.extend(result.register().map(|register| (block, register)));
        result
    }

    /// The result of the same computation on every path to the block.
    pub fn computed(&self, block: BlockId, compute: &Compute) -> Option<Operand> {
        self.dominating(block, self.available.get(compute)?)
            .map(Operand::Register)
    }

    pub fn answer(&self, block: BlockId, condition: Operand) -> Option<bool> {
        self.dominating(block, self.tested.get(&condition)?)
    }

    fn dominating<T: Copy>(&self, block: BlockId, places: &[(BlockId, T)]) -> Option<T> {
        let mut latest = places.iter().rev().take(CANDIDATES);
        latest
            .find(|(place, _)| self.dominates(*place, block))
            .map(|(_, found)| *found)
    }

    pub fn definition(&self, operand: Operand) -> Option<&Compute> {
        self.definitions.get(&operand.register()?)
    }

    pub fn predecessors(&self, block: BlockId) -> Vec<BlockId> {
        self.blocks[block.0].predecessors.clone()
    }

    /// Makes a block set a phi as it jumps.
    pub fn add_move(&mut self, block: BlockId, into: Register, value: Operand) {
        if let Exit::Jump(_, moves) = &mut self.blocks[block.0].exit {
            moves.push((into, value));
            moves.sort();
        }
    }

    /// The blocks that can be reached. Each follows those that jump forward to it, and the first arm of a branch comes
    /// right after it.
    pub fn order(&self) -> Vec<BlockId> {
        let (mut order, mut ready) = (Vec::new(), vec![BlockId(0)]);
        let mut arrivals = vec![0; self.blocks.len()];
        while let Some(block) = ready.pop() {
            order.push(block);
            match self.blocks[block.0].exit {
                Exit::Branch(_, [then, otherwise]) => ready.extend([otherwise, then]),
                Exit::Jump(target, _) if target > block => {
                    arrivals[target.0] += 1;
                    let predecessors = self.blocks[target.0].predecessors.iter();
                    if arrivals[target.0] == predecessors.filter(|from| **from < target).count() {
                        ready.push(target);
                    }
                }
                Exit::Jump(..) | Exit::None => {}
            }
        }
        order
    }

    /// What the block reads, from the instruction at `start` on, but for its moves.
    pub fn reads(&self, block: BlockId, start: usize) -> Vec<Operand> {
        let Block { ops, exit, .. } = &self.blocks[block.0];
        let mut operands: Vec<_> = ops[start..]
            .iter()
            .flat_map(|(op, _)| op.operands())
            .collect();
        if let Exit::Branch(condition, _) = exit {
            operands.push(*condition);
        }
        operands
    }

    pub fn length(&self, block: BlockId) -> usize {
        self.blocks[block.0].ops.len()
    }

    pub fn into_code(mut self) -> Code {
        let order = self.order();
        let mut positions = vec![0; self.blocks.len()];
        for id in order {
            positions[id.0] = self.code.ops.len();
            let Block { mut ops, exit, .. } = std::mem::take(&mut self.blocks[id.0]);
            let last = match exit {
                Exit::None => None,
                Exit::Jump(BlockId(target), moves) => Some(Op::Join { moves, target }),
                Exit::Branch(condition, [_, BlockId(otherwise)]) => Some(Op::Branch {
                    condition,
                    otherwise,
                }),
            };
            ops.extend(last.map(|op| (op, Site::default())));
            for (op, site) in ops {
                self.code.ops.push(op);
                self.code.sites.push(site);
            }
        }
        for target in self.code.ops.iter_mut().filter_map(Op::target_mut) {
            *target = positions[*target];
        }
        self.code
    }
}
