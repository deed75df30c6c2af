//! Builds at run time a value that so far was only known.

use bils::code::{Code, Compute, Constant, Operand};
use bils::helper::{Helper, SeqOp};

use super::graph::{BlockId, Graph};
use super::value::{Kind, Partial};
use super::{Result, Specialiser};

impl Specialiser<'_> {
    /// The operand for a value that is one already, or is constant.
    pub(super) fn without_code(&mut self, value: &Partial) -> Option<Operand> {
        match value {
            Partial::Dynamic(operand) => Some(*operand),
            Partial::Literal(number) => {
                let links = std::iter::successors(Some(self.literals[*number]), |(_, tail)| {
                    Some(self.literals[(*tail)?])
                });
                let items: Vec<_> = links.map(|(head, _)| head).collect();
                self.steps_left = self.steps_left.saturating_sub(items.len() / 16);
                Some(self.constant(Constant::List(items)))
            }
            _ => {
                let parts = value.parts(Kind::Tuple)?.iter();
                let parts = parts
                    .map(|part| self.without_code(part)?.constant())
                    .collect::<Option<_>>()?;
                Some(self.constant(Constant::Tuple(parts)))
            }
        }
    }

    pub(super) fn materialise_all(
        &mut self,
        block: BlockId,
        values: &[Partial],
    ) -> Result<Vec<Operand>> {
        values
            .iter()
            .map(|value| self.materialise(block, value))
            .collect()
    }

    pub(super) fn materialise(&mut self, block: BlockId, value: &Partial) -> Result<Operand> {
        self.spend(1)?;
        if let Some(operand) = self.without_code(value) {
            return Ok(operand);
        }
        let aggregate = match value {
            Partial::Aggregate(aggregate) => aggregate,
            Partial::Cell(cell) => {
                // This attempt goes on only to find more such cells.
                self.lessons.escaping.insert(*cell);
                self.lessons.is_refuted = true;
                return Ok(Operand::Register(self.graph.code.new_register(None)));
            }
            _ => unreachable!("only a value that nothing reads is unset"),
        };
        let build = match aggregate.kind {
            Kind::Closure(_) => return self.residual_closure(block, value),
            Kind::Choice(function) => {
                if let Some(choices) = &mut self.graph.choices {
                    choices.escaping.insert(function);
                }
                // This attempt goes on only to find the cells that escape with it.
                self.lessons.is_refuted = true;
                Compute::Tuple
            }
            Kind::Tuple => Compute::Tuple,
            Kind::Frozen => |parts: Vec<Operand>| Compute::NewCell(parts[0]),
            Kind::ChangedSlice => |parts| Compute::Helper(Helper::Seq(SeqOp::Set), parts),
        };
        let parts = self.materialise_all(block, &aggregate.parts)?;
        Ok(match aggregate.kind {
            Kind::ChangedSlice => self.graph.compute_once(block, build(parts)),
            _ => self.graph.compute(block, build(parts)),
        })
    }

    /// Ends the residual function. The phis that it reads get their inputs, which may read more of them.
    pub(super) fn finish(&mut self) -> Result<Code> {
        let blocks = self.graph.order().into_iter();
        let mut read: Vec<_> = blocks
            .flat_map(|block| self.graph.reads(block, 0))
            .collect();
        while let Some(operand) = read.pop() {
            let Some((register, phi)) = operand
                .register()
                .and_then(|it| self.graph.phis.remove_entry(&it))
            else {
                continue;
            };
            for (block, input) in self
                .graph
                .predecessors(phi.block)
                .into_iter()
                .zip(&phi.inputs)
            {
                let start = self.graph.length(block);
                let value = self.materialise(block, input)?;
                self.graph.add_move(block, register, value);
                read.extend(self.graph.reads(block, start));
                read.push(value);
            }
        }
        let next = Graph::new(self.graph.choices.take());
        Ok(std::mem::replace(&mut self.graph, next).into_code())
    }
}
