//! The calls that are not inlined. Each goes to a copy of its callee that is specialised to what is known of the
//! closure and the argument: which closures they hold, and which cells those share.
//!
//! What is not known is passed as parameters. So is the content of each known cell, and if the callee may assign it,
//! the new content is one more result. A recursive function with a `&mut` parameter thereby becomes a pure one.

use bils::code::{Code, Compute, Constant, FunctionId, Op, Operand};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::BlockId;
use super::inline::Frame;
use super::state::State;
use super::value::{CellId, Identity, Kind, Partial};
use super::writes::Writes;
use super::{Derivation, Result, Specialiser};

/// A longer tuple of plain data is passed whole.
const MAX_SPLIT: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    /// The closure and then the argument, each before its parts.
    tokens: Vec<Token>,
    /// For each known cell, whether the callee may assign it.
    cells: Vec<bool>,
    /// Whether it is for a closure that exists at run time. That captures what is not known, and takes one argument.
    is_closure: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    Dynamic,
    Aggregate(Kind, usize),
    /// The closure with this number, in the order in which they end.
    Repeated(usize),
    Cell(usize),
}

impl Signature {
    pub fn of_whole_program() -> Signature {
        Signature {
            tokens: vec![Token::Aggregate(Kind::Closure(FunctionId(0)), 0)],
            cells: Vec::new(),
            is_closure: true,
        }
    }
}

/// Takes values apart into a signature and what fills it.
struct Description<'a> {
    writes: &'a Writes,
    is_closure: bool,
    tokens: Vec<Token>,
    leaves: Vec<Partial>,
    cells: IndexMap<CellId, bool, FxBuildHasher>,
    closures: FxHashMap<Identity, usize>,
    /// The functions of the closures around the current value.
    around: Vec<FunctionId>,
}

fn holds_closure(value: &Partial) -> bool {
    value.function().is_some()
        || value
            .parts(Kind::Tuple)
            .is_some_and(|parts| parts.iter().any(holds_closure))
}

impl<'a> Description<'a> {
    fn new(writes: &'a Writes, is_closure: bool) -> Self {
        Description {
            writes,
            is_closure,
            tokens: Vec::new(),
            leaves: Vec::new(),
            cells: IndexMap::default(),
            closures: FxHashMap::default(),
            around: Vec::new(),
        }
    }

    fn add(&mut self, value: &Partial, is_assigned: bool) {
        let kind = value.as_aggregate().map(|aggregate| aggregate.kind);
        match (value, kind) {
            (Partial::Cell(cell), _) if !self.is_closure => {
                let entry = self.cells.entry(*cell);
                self.tokens.push(Token::Cell(entry.index()));
                *entry.or_default() |= is_assigned;
            }
            _ if let Some(number) = self.closures.get(&value.identity()) => {
                self.tokens.push(Token::Repeated(*number))
            }
            // A closure within one of the same function may be a chain that grows with each call.
            (_, Some(Kind::Closure(function))) if !self.around.contains(&function) => {
                self.around.push(function);
                self.add_parts(value);
                self.around.pop();
                self.closures.insert(value.identity(), self.closures.len());
            }
            (_, Some(Kind::Frozen)) => self.add_parts(value),
            (_, Some(Kind::Tuple)) if holds_closure(value) => self.add_parts(value),
            _ => {
                self.tokens.push(Token::Dynamic);
                self.leaves.push(value.clone());
            }
        }
    }

    fn add_parts(&mut self, value: &Partial) {
        let aggregate = value.as_aggregate().expect("the caller has seen its kind");
        self.tokens
            .push(Token::Aggregate(aggregate.kind, aggregate.parts.len()));
        for (index, part) in (0..).zip(&aggregate.parts) {
            let assigns = |function| self.writes.may_assign(function, Operand::Capture(index));
            self.add(part, value.function().is_some_and(assigns));
        }
    }

    fn signature(&self) -> Signature {
        Signature {
            tokens: self.tokens.clone(),
            cells: self.cells.values().copied().collect(),
            is_closure: self.is_closure,
        }
    }
}

/// The inverse of a description.
struct Reading<'a> {
    tokens: std::slice::Iter<'a, Token>,
    leaves: std::vec::IntoIter<Operand>,
    cells: &'a [CellId],
    closures: Vec<Partial>,
}

impl Reading<'_> {
    /// After the last token comes a closure's argument, which is its last leaf.
    fn value(&mut self) -> Partial {
        match self.tokens.next().copied().unwrap_or(Token::Dynamic) {
            Token::Dynamic => Partial::Dynamic(
                self.leaves
                    .next()
                    .expect("there is a leaf for each such token"),
            ),
            Token::Repeated(number) => self.closures[number].clone(),
            Token::Cell(number) => Partial::Cell(self.cells[number]),
            Token::Aggregate(kind, size) => {
                let value = Partial::aggregate(kind, (0..size).map(|_| self.value()).collect());
                if let Kind::Closure(_) = kind {
                    self.closures.push(value.clone());
                }
                value
            }
        }
    }
}

impl Specialiser<'_> {
    fn function_for(&mut self, signature: Signature) -> Result<FunctionId> {
        self.spend(signature.tokens.len())?;
        Ok(FunctionId(self.signatures.insert_full(signature).0 as u32))
    }

    pub(super) fn residual_closure(
        &mut self,
        block: BlockId,
        closure: &Partial,
    ) -> Result<Operand> {
        let mut description = Description::new(&self.writes, true);
        description.add(closure, false);
        let (signature, leaves) = (description.signature(), description.leaves);
        let function = self.function_for(signature)?;
        if leaves.is_empty() {
            return Ok(self.constant(Constant::Function(function)));
        }
        let captures = self.materialise_all(block, &leaves)?;
        Ok(self
            .graph
            .compute(block, Compute::Closure(function, captures)))
    }

    /// Calls the callee of the frame at `base`, which then holds the result.
    pub(super) fn residual_call(&mut self, base: u32, states: Vec<State>) -> Result<Vec<State>> {
        let Some(mut state) = State::merge(&mut self.graph, states) else {
            return Ok(Vec::new());
        };
        let (closure, argument) = (state.slots.get(base), state.slots.get(base + 1));
        let (callee, values, assigned) = if closure.function().is_some() {
            self.direct_callee(&state, &closure, &argument)?
        } else {
            (
                self.materialise(state.block, &closure)?,
                vec![argument],
                Vec::new(),
            )
        };
        let arguments = self.materialise_all(state.block, &values)?;
        let into: Vec<_> = (0..=assigned.len())
            .map(|_| self.graph.code.new_register(None))
            .collect();
        let result = |at: usize| Partial::Dynamic(Operand::Register(into[at]));
        state.slots.set(base, result(0));
        for (at, cell) in (1..).zip(assigned) {
            state.set_cell(cell, result(at));
        }
        state.loads.clear();
        self.graph.emit(
            state.block,
            Op::Call {
                into: Some(into),
                callee,
                arguments,
            },
        );
        Ok(vec![state])
    }

    /// The specialised function, its arguments, and the cells whose contents it returns.
    fn direct_callee(
        &mut self,
        state: &State,
        closure: &Partial,
        argument: &Partial,
    ) -> Result<(Operand, Vec<Partial>, Vec<CellId>)> {
        let mut description = Description::new(&self.writes, false);
        description.add(closure, false);
        match argument.parts(Kind::Tuple) {
            Some(parts) if parts.len() <= MAX_SPLIT => description.add_parts(argument),
            _ => description.add(argument, false),
        }
        let signature = description.signature();
        let Description {
            mut leaves, cells, ..
        } = description;
        let function = self.function_for(signature)?;
        let mut assigned = Vec::new();
        for (number, (cell, is_assigned)) in cells.into_iter().enumerate() {
            let inner = CellId(self.context(Derivation::Parameter(function, number)));
            self.lessons.aliases.insert((inner, cell));
            if let Some(name) = self.cell_names.get(&cell).cloned() {
                self.name(&Partial::Cell(inner), &name);
            }
            leaves.push(state.cell(cell));
            if is_assigned {
                assigned.push(cell);
            }
        }
        Ok((
            self.constant(Constant::Function(function)),
            leaves,
            assigned,
        ))
    }

    pub(super) fn residual_function(&mut self, residual: FunctionId) -> Result<Code> {
        let signature = self.signatures[residual.0 as usize].clone();
        let count = signature
            .tokens
            .iter()
            .filter(|token| **token == Token::Dynamic)
            .count() as u32;
        let leaves: Vec<_> = if signature.is_closure {
            self.graph.code.capture_names = vec!["captured".into(); count as usize];
            (0..count)
                .map(Operand::Capture)
                .chain([self.parameter()])
                .collect()
        } else {
            (0..count).map(|_| self.parameter()).collect()
        };
        let (mut state, mut cells) = (State::default(), Vec::new());
        for number in 0..signature.cells.len() {
            let cell = CellId(self.context(Derivation::Parameter(residual, number)));
            state.set_cell(cell, Partial::Dynamic(self.parameter()));
            cells.push(cell);
        }
        let mut reading = Reading {
            tokens: signature.tokens.iter(),
            leaves: leaves.into_iter(),
            cells: &cells,
            closures: Vec::new(),
        };
        let closure = reading.value();
        let function = closure
            .function()
            .expect("a signature begins with its closure");
        state.slots.set(0, closure);
        state.slots.set(1, reading.value());
        self.graph.code.name = self.source.code(function).name.clone();

        let context = self.context(Derivation::Root(residual));
        let frame = Frame {
            function,
            context,
            base: 0,
            first_in_chain: 0,
            caller: None,
        };
        for state in self.run(&frame, vec![state])?.returns {
            let assigned = cells
                .iter()
                .zip(&signature.cells)
                .filter(|(_, is_assigned)| **is_assigned);
            let mut results = vec![state.slots.get(0)];
            results.extend(assigned.map(|(cell, _)| state.cell(*cell)));
            let results = self.materialise_all(state.block, &results)?;
            self.graph.emit(state.block, Op::Return(results));
        }
        self.finish()
    }

    fn parameter(&mut self) -> Operand {
        self.graph.code.parameters += 1;
        Operand::Register(self.graph.code.new_register(None))
    }
}
