//! What is known at one place of the residual code, and how several such states become one.

use std::rc::Rc;

use bils::code::Operand;
use rustc_hash::FxHashMap;

use super::choice;
use super::graph::{BlockId, Graph};
use super::value::{CellId, Identity, Partial};

#[derive(Clone, Default)]
pub(super) struct State {
    /// Where its code goes.
    pub block: BlockId,
    /// The frames of all the functions that are being inlined.
    pub slots: Store,
    cells: Store,
    /// Cells that exist at run time, each with what was loaded from it since it could last have changed.
    pub loads: Vec<(Operand, Operand)>,
    /// For how many more instructions it gets code of its own, instead of merging with the others.
    pub apart_for: u8,
}

impl State {
    pub fn cell(&self, cell: CellId) -> Partial {
        self.cells.get(cell.0.0)
    }

    pub fn set_cell(&mut self, cell: CellId, value: Partial) {
        self.cells.set(cell.0.0, value);
    }

    /// The cells of this state that may hold something else in a later one.
    pub fn cells_changed_in(&self, later: &State) -> Vec<CellId> {
        let mut keys = Vec::new();
        self.cells.differences(&later.cells, 0, &mut keys);
        keys.into_iter()
            .map(|key| CellId(super::Context(key)))
            .collect()
    }

    /// Makes the states jump to a new block. A value on which they differ is a phi there.
    pub fn merge(graph: &mut Graph, mut states: Vec<State>) -> Option<State> {
        if states.len() < 2 {
            return states.pop();
        }
        let block = graph.join(states.iter().map(|state| state.block).collect());
        let mut merger = Merger {
            graph,
            block,
            states: &states,
            merged: FxHashMap::default(),
            kept: Vec::new(),
        };
        let mut loads = states[0].loads.clone();
        loads.retain(|load| states.iter().all(|state| state.loads.contains(load)));
        Some(State {
            block,
            slots: merger.stores(states.iter().map(|state| &state.slots).collect()),
            cells: merger.stores(states.iter().map(|state| &state.cells).collect()),
            loads,
            apart_for: 0,
        })
    }
}

const DIGIT_BITS: u32 = 4;
const FANOUT: usize = 1 << DIGIT_BITS;
const LEVELS: u32 = 6;

/// A map from numbers to values, as a trie that copies share, so that a merge visits only what has changed.
#[derive(Clone)]
pub(super) enum Store {
    /// A value, or above the last level a part that holds nothing.
    Leaf(Partial),
    Fork(Rc<[Store; FANOUT]>),
}

impl Default for Store {
    fn default() -> Store {
        Store::Leaf(Partial::Unset)
    }
}

fn digits(key: u32) -> impl Iterator<Item = usize> {
    assert!(
        key >> (LEVELS * DIGIT_BITS) == 0,
        "the steps run out before the keys"
    );
    (0..LEVELS)
        .rev()
        .map(move |level| (key >> (level * DIGIT_BITS)) as usize % FANOUT)
}

impl Store {
    pub fn get(&self, key: u32) -> Partial {
        match digits(key).fold(self, Store::child) {
            Store::Leaf(value) => value.clone(),
            Store::Fork(_) => unreachable!("the last level holds leaves"),
        }
    }

    pub fn set(&mut self, key: u32, value: Partial) {
        let mut store = self;
        for digit in digits(key) {
            if let Store::Leaf(_) = store {
                *store = Store::Fork(Rc::default());
            }
            let Store::Fork(children) = store else {
                unreachable!("it has just been made a fork")
            };
            store = &mut Rc::make_mut(children)[digit];
        }
        *store = Store::Leaf(value);
    }

    fn child(&self, digit: usize) -> &Store {
        match self {
            Store::Fork(children) => &children[digit],
            Store::Leaf(_) => self,
        }
    }

    fn is(&self, other: &Store) -> bool {
        match (self, other) {
            (Store::Fork(a), Store::Fork(b)) => Rc::ptr_eq(a, b),
            (Store::Leaf(a), Store::Leaf(b)) => a.is(b),
            _ => false,
        }
    }

    fn differences(&self, other: &Store, prefix: u32, keys: &mut Vec<u32>) {
        match self {
            Store::Leaf(Partial::Unset) => {}
            _ if self.is(other) => {}
            Store::Leaf(_) => keys.push(prefix),
            Store::Fork(children) => {
                for (digit, child) in children.iter().enumerate() {
                    child.differences(
                        other.child(digit),
                        prefix << DIGIT_BITS | digit as u32,
                        keys,
                    );
                }
            }
        }
    }
}

struct Merger<'a> {
    graph: &'a mut Graph,
    block: BlockId,
    states: &'a [State],
    /// So that what each state holds in several places is still one value.
    merged: FxHashMap<Vec<Identity>, Partial>,
    /// Values that only those keys name. If they were freed, others could get their identities.
    kept: Vec<Vec<Partial>>,
}

impl Merger<'_> {
    fn stores(&mut self, stores: Vec<&Store>) -> Store {
        if stores.iter().all(|store| store.is(stores[0])) {
            return stores[0].clone();
        }
        let mut leaves = Vec::new();
        for store in &stores {
            match store {
                // What one of the states lacks is not read again.
                Store::Leaf(Partial::Unset) => return Store::default(),
                Store::Leaf(value) => leaves.push(value),
                Store::Fork(_) => {}
            }
        }
        if !leaves.is_empty() {
            return Store::Leaf(self.values(leaves));
        }
        let child = |digit| self.stores(stores.iter().map(|store| store.child(digit)).collect());
        Store::Fork(Rc::new(std::array::from_fn(child)))
    }

    fn values(&mut self, values: Vec<&Partial>) -> Partial {
        if values.iter().all(|value| value.is(values[0])) {
            return values[0].clone();
        }
        let identities: Vec<_> = values.iter().map(|value| value.identity()).collect();
        if let Some(merged) = self.merged.get(&identities) {
            return merged.clone();
        }
        let merged = match self.aggregates(&values).or_else(|| self.choice(&values)) {
            Some(merged) => merged,
            None => self
                .graph
                .phi(self.block, values.into_iter().cloned().collect()),
        };
        self.merged.insert(identities, merged.clone());
        merged
    }

    fn choice(&mut self, values: &[&Partial]) -> Option<Partial> {
        let is_shared = |cell| {
            !self
                .states
                .iter()
                .any(|it| it.cell(cell).is(&Partial::Unset))
        };
        let (kind, columns) = choice::columns(self.graph.choices.as_ref()?, &is_shared, values)?;
        let parts = columns
            .each_ref()
            .map(|column| self.values(column.iter().collect()));
        self.kept.extend(columns);
        Some(Partial::aggregate(kind, parts.into()))
    }

    /// Aggregates of one kind merge part by part.
    fn aggregates(&mut self, values: &[&Partial]) -> Option<Partial> {
        let model = values[0].as_aggregate()?;
        let rows: Vec<_> = values
            .iter()
            .map(|value| value.parts_like(model))
            .collect::<Option<_>>()?;
        let columns =
            (0..model.parts.len()).map(|at| self.values(rows.iter().map(|row| &row[at]).collect()));
        Some(Partial::aggregate(model.kind, columns.collect()))
    }
}
