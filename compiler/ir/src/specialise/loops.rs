//! A function that may call itself last, as a loop.
//!
//! The body is first run on the state at entry. Whatever differs where it jumps back becomes a phi, and the body is run
//! again, until the state at the header covers each of those jumps.

use std::collections::BTreeMap;

use bils::Binding;
use bils::code::{Carried, Register, Site};

use super::graph::{BlockId, Graph};
use super::inline::{Exits, Frame};
use super::state::State;
use super::value::{CellId, Kind, Partial};
use super::{Result, Specialiser};

/// What a loop changes.
pub(super) type Variance = BTreeMap<Variable, Pattern>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    Slot(u32),
    Cell(CellId),
}

#[derive(Clone, Default)]
pub(super) enum Pattern {
    #[default]
    Fixed,
    Varies,
    /// It stays an aggregate of one kind.
    Parts(Vec<Pattern>),
}

impl State {
    fn get(&self, variable: Variable) -> Partial {
        match variable {
            Variable::Slot(slot) => self.slots.get(slot),
            Variable::Cell(cell) => self.cell(cell),
        }
    }

    fn set(&mut self, variable: Variable, value: Partial) {
        match variable {
            Variable::Slot(slot) => self.slots.set(slot, value),
            Variable::Cell(cell) => self.set_cell(cell, value),
        }
    }
}

impl Specialiser<'_> {
    pub(super) fn run_loop(&mut self, frame: &Frame, states: Vec<State>) -> Result<Exits> {
        let Some(entry) = State::merge(&mut self.graph, states) else {
            return Ok(Exits::default());
        };
        let (closure, size) = (entry.slots.get(frame.base), self.graph.size);
        let argument = Variable::Slot(frame.slot(Register(0)));
        let mut variance = self
            .lessons
            .loops
            .remove(&frame.context)
            .unwrap_or_default();
        loop {
            self.graph.size = size;
            let header = self.header(&entry, &variance);
            let mut exits = self.run_body(frame, vec![header.clone()])?;
            let goes_back = |state: &mut State| state.slots.get(frame.base).is(&closure);
            let back: Vec<_> = exits.calls.extract_if(.., goes_back).collect();
            let mut has_grown = false;
            for state in &back {
                let cells = header
                    .cells_changed_in(state)
                    .into_iter()
                    .map(Variable::Cell);
                for variable in cells.chain([argument]) {
                    let pattern = variance.entry(variable).or_default();
                    has_grown |= pattern.widen(
                        &self.graph,
                        header.block,
                        &header.get(variable),
                        &state.get(variable),
                    );
                }
            }
            if has_grown {
                continue;
            }
            self.note_carried(frame, &header, &variance);
            for state in back {
                self.graph.jump(state.block, header.block);
                for (variable, pattern) in &variance {
                    pattern.feed(
                        &mut self.graph,
                        header.block,
                        &header.get(*variable),
                        &state.get(*variable),
                    );
                }
            }
            self.lessons.loops.insert(frame.context, variance);
            return Ok(exits);
        }
    }

    fn header(&mut self, entry: &State, variance: &Variance) -> State {
        let mut header = entry.clone();
        header.block = self.graph.join(vec![entry.block]);
        header.loads.clear();
        header.apart_for = 0;
        for (variable, pattern) in variance {
            let value = pattern.generalise(&mut self.graph, header.block, &entry.get(*variable));
            if let Variable::Cell(cell) = variable
                && let Some(name) = self.cell_names.get(cell).cloned()
            {
                self.name(&value, &name);
            }
            header.set(*variable, value);
        }
        header
    }

    /// Says which variable of the source each of the header's phis is a part of, for a proof to be told by.
    fn note_carried(&mut self, frame: &Frame, header: &State, variance: &Variance) {
        let code = self.source.code(frame.function);
        let site = Site {
            origin: code.origin,
            caller: frame.caller.clone(),
        };
        for (variable, pattern) in variance {
            let mut waiting = vec![(pattern, header.get(*variable), Some(Vec::new()))];
            while let Some((pattern, value, path)) = waiting.pop() {
                if let (Pattern::Parts(patterns), Some(whole)) = (pattern, value.as_aggregate()) {
                    for (index, (own, part)) in patterns.iter().zip(&whole.parts).enumerate() {
                        let path = match &path {
                            Some(path) if whole.kind == Kind::Tuple => {
                                Some([path, &[index][..]].concat())
                            }
                            _ => None,
                        };
                        waiting.push((own, part.clone(), path));
                    }
                } else if let Some(register) = phi_of(&self.graph, header.block, &value) {
                    let part = path.and_then(|path| {
                        let (name, path) = match (variable, path.split_first()) {
                            (Variable::Cell(cell), _) => (self.cell_names.get(cell)?, &path[..]),
                            (_, Some((first, rest)))
                                if let Some(name) = code.parameter_name(*first) =>
                            {
                                (name, rest)
                            }
                            _ => (code.register_names[0].as_ref()?, &path[..]),
                        };
                        Some((Binding(name.clone()), path.to_vec()))
                    });
                    let site = site.clone();
                    self.graph
                        .code
                        .carried
                        .insert(register, Carried { site, part });
                }
            }
        }
    }
}

/// The register that the value is, if that is a phi of this block.
fn phi_of(graph: &Graph, block: BlockId, value: &Partial) -> Option<Register> {
    let Partial::Dynamic(operand) = value else {
        return None;
    };
    let register = operand.register()?;
    (graph.phis.get(&register)?.block == block).then_some(register)
}

impl Pattern {
    /// The value at the header, given the one at entry.
    fn generalise(&self, graph: &mut Graph, header: BlockId, entry: &Partial) -> Partial {
        match (self, entry) {
            (Pattern::Fixed, _) | (_, Partial::Unset) => entry.clone(),
            (Pattern::Parts(patterns), Partial::Aggregate(aggregate))
                if patterns.len() == aggregate.parts.len() =>
            {
                let parts = patterns.iter().zip(&aggregate.parts);
                let parts = parts.map(|(pattern, part)| pattern.generalise(graph, header, part));
                Partial::aggregate(aggregate.kind, parts.collect())
            }
            _ => graph.phi(header, vec![entry.clone()]),
        }
    }

    /// Makes it cover a value that comes back to the header, and says whether it did not before.
    fn widen(
        &mut self,
        graph: &Graph,
        header: BlockId,
        assumed: &Partial,
        found: &Partial,
    ) -> bool {
        if assumed.is(found) || phi_of(graph, header, assumed).is_some() {
            return false;
        }
        if let Some(model) = assumed.as_aggregate()
            && let Some(parts) = found.parts_like(model)
        {
            let mut patterns = match self {
                Pattern::Varies => return true,
                Pattern::Parts(patterns) => std::mem::take(patterns),
                Pattern::Fixed => vec![Pattern::Fixed; parts.len()],
            };
            let mut has_grown = false;
            for (pattern, (assumed, found)) in
                patterns.iter_mut().zip(model.parts.iter().zip(parts))
            {
                has_grown |= pattern.widen(graph, header, assumed, found);
            }
            // An aggregate that is only rebuilt stays the very same one.
            let is_fixed = patterns
                .iter()
                .all(|pattern| matches!(pattern, Pattern::Fixed));
            *self = if is_fixed {
                Pattern::Fixed
            } else {
                Pattern::Parts(patterns)
            };
            return has_grown;
        }
        *self = Pattern::Varies;
        true
    }

    /// Gives the header's phis their inputs for one jump back.
    fn feed(&self, graph: &mut Graph, header: BlockId, assumed: &Partial, found: &Partial) {
        if let Some(register) = phi_of(graph, header, assumed) {
            graph
                .phis
                .entry(register)
                .and_modify(|phi| phi.inputs.push(found.clone()));
        } else if let (Pattern::Parts(patterns), Some(assumed), Some(found)) =
            (self, assumed.as_aggregate(), found.as_aggregate())
        {
            for (pattern, (assumed, found)) in
                patterns.iter().zip(assumed.parts.iter().zip(&found.parts))
            {
                pattern.feed(graph, header, assumed, found);
            }
        }
    }
}
