//! Computations: those that can be done now, and the code for the others.

use bils::code::{Compute, Constant, Operand, Register};
use bils::helper::{ArrayOp, FloatOp, Helper, SeqOp};
use bils::{BinaryOp, Name, UnaryOp, Value};

use super::inline::Frame;
use super::state::State;
use super::value::{CellId, Kind, Partial};
use super::{Derivation, Result, Specialiser};

/// Whether it takes and gives only integers and booleans, and has no effect but to panic.
fn is_scalar(compute: &Compute) -> bool {
    match compute {
        Compute::Unary(..) => true,
        Compute::Binary(op, ..) => *op != BinaryOp::Cons,
        // A run has to tell that it called one of these.
        Compute::Helper(Helper::Float(FloatOp::Inexact(_) | FloatOp::Text(_), _), _) => false,
        Compute::Helper(helper, _) => matches!(
            helper,
            Helper::Sized(..)
                | Helper::Float(..)
                | Helper::Unicode(_)
                | Helper::Quotient
                | Helper::Remainder
                | Helper::Big
        ),
        _ => false,
    }
}

/// Whether an earlier result may stand for it. One that builds something may not, since sharing that would cost a copy.
fn is_reusable(compute: &Compute) -> bool {
    is_scalar(compute)
        || matches!(
            compute,
            Compute::Project(..)
                | Compute::IsEmpty(_)
                | Compute::Unbox(_)
                | Compute::Helper(
                    Helper::Seq(SeqOp::Len | SeqOp::Get | SeqOp::Slice)
                        | Helper::Array(ArrayOp::Get, _),
                    _
                )
        )
}

fn with_operands(compute: &Compute, operands: Vec<Operand>) -> Compute {
    let mut compute = compute.clone();
    for (place, operand) in compute.operands_mut().into_iter().zip(operands) {
        *place = operand;
    }
    compute
}

fn sequence(op: SeqOp, operands: &[Operand]) -> Compute {
    Compute::Helper(Helper::Seq(op), operands.to_vec())
}

impl Specialiser<'_> {
    /// The result, if it takes no code.
    pub(super) fn fold(
        &mut self,
        state: &State,
        compute: &Compute,
        values: &[Partial],
    ) -> Option<Partial> {
        match (compute, values) {
            (Compute::Tuple(_), _) => Some(Partial::aggregate(Kind::Tuple, values.to_vec())),
            (Compute::Closure(function, _), _) => {
                Some(Partial::closure(*function, values.to_vec()))
            }
            (Compute::Project(_, index), [Partial::Aggregate(tuple)]) => {
                tuple.parts.get(*index).cloned()
            }
            (Compute::Update(_, index, _), [tuple @ Partial::Aggregate(_), value]) => {
                let mut parts = tuple.parts(Kind::Tuple)?.to_vec();
                *parts.get_mut(*index)? = value.clone();
                Some(Partial::aggregate(Kind::Tuple, parts))
            }
            (Compute::Load(_), [Partial::Cell(cell)]) => Some(state.cell(*cell)),
            (Compute::Load(_), [Partial::Aggregate(frozen)]) => Some(frozen.parts[0].clone()),
            (Compute::Load(_), [Partial::Dynamic(cell)]) => {
                let (_, content) = state.loads.iter().find(|(loaded, _)| loaded == cell)?;
                Some(Partial::Dynamic(*content))
            }
            (Compute::Binary(BinaryOp::Cons, ..), [head, tail]) => self.literal(head, tail),
            (
                Compute::Helper(Helper::Array(ArrayOp::Get, 2..), _),
                [array @ Partial::Aggregate(_), index],
            ) => array
                .parts(Kind::Tuple)?
                .get(self.position(index)?)
                .cloned(),
            _ => {
                let operands = values
                    .iter()
                    .map(|value| self.without_code(value))
                    .collect::<Option<_>>()?;
                self.fold_operands(state, &with_operands(compute, operands))
                    .map(Partial::Dynamic)
            }
        }
    }

    fn fold_operands(&mut self, state: &State, compute: &Compute) -> Option<Operand> {
        let operands = compute.operands();
        let constant = match (compute, self.known(*operands.first()?)) {
            (Compute::IsEmpty(_), Some(Constant::List(items))) => Constant::Bool(items.is_empty()),
            (Compute::Helper(Helper::Seq(SeqOp::Len), _), Some(Constant::List(items))) => {
                Constant::Int(items.len().into())
            }
            (Compute::Unary(UnaryOp::Not, inner), None)
                if let Some(Compute::Unary(UnaryOp::Not, twice)) =
                    self.graph.definition(*inner) =>
            {
                return Some(*twice);
            }
            _ if let Some(result) = self.evaluate(compute, &operands) => result,
            _ => return self.graph.computed(state.block, compute),
        };
        Some(self.constant(constant))
    }

    /// Nothing if an operand is unknown, or it panics.
    fn evaluate(&self, compute: &Compute, operands: &[Operand]) -> Option<Constant> {
        if !is_scalar(compute) {
            return None;
        }
        let mut values = Vec::new();
        for operand in operands {
            values.push(match self.known(*operand)? {
                Constant::Unit => Value::Unit,
                Constant::Bool(value) => Value::Bool(*value),
                Constant::Int(value) => Value::Int(value.clone()),
                _ => return None,
            });
        }
        match bils::run::evaluate(compute, &values).ok()? {
            Value::Bool(value) => Some(Constant::Bool(value)),
            Value::Int(value) => Some(Constant::Int(value)),
            _ => None,
        }
    }

    pub(super) fn known(&self, operand: Operand) -> Option<&Constant> {
        Some(&self.constants[operand.constant()? as usize])
    }

    fn position(&self, index: &Partial) -> Option<usize> {
        match index {
            Partial::Dynamic(index) if let Some(Constant::Int(index)) = self.known(*index) => {
                index.try_into().ok()
            }
            _ => None,
        }
    }

    fn literal(&mut self, head: &Partial, tail: &Partial) -> Option<Partial> {
        let tail = match tail {
            Partial::Literal(tail) => Some(*tail),
            Partial::Dynamic(tail) if self.known(*tail) == Some(&Constant::List(Vec::new())) => {
                None
            }
            _ => return None,
        };
        let head = self.without_code(head)?.constant()?;
        Some(Partial::Literal(self.literals.insert_full((head, tail)).0))
    }

    pub(super) fn truth(&self, state: &State, condition: &Partial) -> Option<bool> {
        let Partial::Dynamic(condition) = *condition else {
            return None;
        };
        match (self.known(condition), self.graph.definition(condition)) {
            (Some(Constant::Bool(value)), _) => Some(*value),
            (_, Some(Compute::Unary(UnaryOp::Not, opposite))) => self
                .graph
                .answer(state.block, *opposite)
                .map(|answer| !answer),
            _ => self.graph.answer(state.block, condition),
        }
    }

    /// Splits the states until none has a choice in the slot.
    pub(super) fn choose(&mut self, slot: u32, states: Vec<State>) -> Vec<State> {
        let mut chosen = Vec::new();
        for mut state in states {
            let callee = state.slots.get(slot);
            let (Some([Partial::Dynamic(index), first, second]), Some(choices)) =
                (callee.choice(), &self.graph.choices)
            else {
                chosen.push(state);
                continue;
            };
            let test = Compute::Binary(BinaryOp::Equal, *index, choices.indices[0]);
            let is_first = match self.fold_operands(&state, &test) {
                Some(known) => known,
                None => self.graph.compute_once(state.block, test),
            };
            let arms = match self.truth(&state, &Partial::Dynamic(is_first)) {
                Some(true) => vec![(state.block, first)],
                Some(false) => vec![(state.block, second)],
                None => {
                    let [holds, fails] = self.graph.branch(state.block, is_first);
                    vec![(holds, first), (fails, second)]
                }
            };
            for (block, closure) in arms {
                state.block = block;
                state.slots.set(slot, closure.clone());
                chosen.extend(self.choose(slot, vec![state.clone()]));
            }
        }
        chosen
    }

    /// A new cell, unless it must exist at run time.
    pub(super) fn known_cell(
        &mut self,
        frame: &Frame,
        index: usize,
        into: Register,
        state: &mut State,
        content: &Partial,
    ) -> Option<Partial> {
        if !self
            .writes
            .may_assign(frame.function, Operand::Register(into))
        {
            return Some(Partial::aggregate(Kind::Frozen, vec![content.clone()]));
        }
        let cell = CellId(self.context(Derivation::NewCell(frame.context, index)));
        if self.lessons.escaping.contains(&cell) {
            return None;
        }
        state.set_cell(cell, content.clone());
        Some(Partial::Cell(cell))
    }

    /// Gives a value the name of a variable that holds it, unless it has one.
    pub(super) fn name(&mut self, value: &Partial, name: &Name) {
        match value {
            Partial::Dynamic(Operand::Register(register)) => {
                self.graph.code.register_names[register.0 as usize]
                    .get_or_insert_with(|| name.clone());
            }
            Partial::Cell(cell) => _ = self.cell_names.entry(*cell).or_insert_with(|| name.clone()),
            _ => {}
        }
    }

    pub(super) fn emit(
        &mut self,
        state: &mut State,
        compute: &Compute,
        values: &[Partial],
    ) -> Result<Partial> {
        match (compute, values) {
            (Compute::Helper(Helper::Seq(SeqOp::Set), _), [list, index, item]) => {
                return self.set(state, list, index, item);
            }
            (Compute::Helper(Helper::Seq(SeqOp::Splice), _), [whole, start, part]) => {
                if let Some(result) = self.write_back(state, whole, start, part)? {
                    return Ok(result);
                }
            }
            _ => {}
        }
        let compute = with_operands(compute, self.materialise_all(state.block, values)?);
        let result = match compute {
            Compute::Load(cell) => {
                let content = self.graph.compute(state.block, compute);
                state.loads.push((cell, content));
                content
            }
            _ if is_reusable(&compute) => self.graph.compute_once(state.block, compute),
            _ => self.graph.compute(state.block, compute),
        };
        Ok(Partial::Dynamic(result))
    }

    /// The list that a slice was cut from, and its start there.
    fn source_of_slice(&self, slice: &Partial) -> Option<[Operand; 2]> {
        let Partial::Dynamic(slice) = slice else {
            return None;
        };
        match self.graph.definition(*slice)? {
            Compute::Helper(Helper::Seq(SeqOp::Slice), operands) => {
                Some([operands[0], operands[1]])
            }
            _ => None,
        }
    }

    /// A write through `&mut v[a..b]` changes the slice and then splices it into `v`. That would copy the slice, so
    /// here the index is only checked, and the write is put off.
    fn set(
        &mut self,
        state: &mut State,
        list: &Partial,
        index: &Partial,
        item: &Partial,
    ) -> Result<Partial> {
        let values = [list.clone(), index.clone(), item.clone()];
        if self.source_of_slice(list).is_some() {
            let operands = self.materialise_all(state.block, &values[..2])?;
            self.graph
                .compute_once(state.block, sequence(SeqOp::Get, &operands));
            return Ok(Partial::aggregate(Kind::ChangedSlice, values.to_vec()));
        }
        let operands = self.materialise_all(state.block, &values)?;
        Ok(Partial::Dynamic(
            self.graph
                .compute(state.block, sequence(SeqOp::Set, &operands)),
        ))
    }

    /// Splicing such a slice back where it came from writes one item of the whole.
    fn write_back(
        &mut self,
        state: &mut State,
        whole: &Partial,
        start: &Partial,
        part: &Partial,
    ) -> Result<Option<Partial>> {
        if let Some([slice, Partial::Dynamic(index), item]) = part.parts(Kind::ChangedSlice)
            && let Some([source, offset]) = self.source_of_slice(slice)
            && whole.is(&Partial::Dynamic(source))
            && start.is(&Partial::Dynamic(offset))
        {
            let index = self
                .graph
                .compute_once(state.block, Compute::Binary(BinaryOp::Add, offset, *index));
            return self
                .set(state, whole, &Partial::Dynamic(index), item)
                .map(Some);
        }
        Ok(None)
    }
}
