//! Guesses that each item of a list was added by a turn like the one that adds the next.
//!
//! If one side pushes `x` to `items`, and the other adds the node `(x, head)` to `nodes` and points `head` at it, then with
//! `j` for the length of `items`, and the history `H` of `head`, the guess for each item is
//!
//! ```text
//! 0 <= H[j + 1] < nodes.len()        nodes[H[j + 1]] = (items[j], H[j])
//! ```
//!
//! The same gives `H[j + 1] = H[j] + items[j]` for a running total, and tells where a second stack has its top.

use std::rc::Rc;

use bils::Int;
use rustc_hash::FxHashMap;
use side::Side;

use crate::lockstep::certificate::{Formula, History, LeafId, Relation, Symbol, Vocabulary};
use crate::lockstep::loops::Loop;
use crate::lockstep::relations::State;
use crate::lockstep::universals::with_value;
use crate::lockstep::values::scalar_or_length;
use crate::term::{Node, ONE, Postorder, Range, Sort, Term, Terms, ZERO};

/// A loop with more leaves that change gets no guess.
const MOST_LEAVES: usize = 8;
/// The turn that adds an item is sought among so many values of each of so many unknowns, such as the caller's choice.
const SELECTOR_VALUES: u8 = 12;
const MOST_SELECTORS: usize = 2;

/// For each side that has a list which may grow, the guesses for the first. One that both have counts as the left's last.
pub(in crate::lockstep) fn relations(
    terms: &mut Terms,
    cycle: &Loop,
    [first, current, next]: [&State; 3],
) -> Vec<Vec<Rc<Relation>>> {
    let (mut shared, lone): (Vec<_>, Vec<_>) =
        cycle.variables.iter().partition(|it| cycle.is_shared(it));
    shared.retain(|it| {
        it.member.side == Side::Left && it.leader.is_some() && it.current.sequence().is_some()
    });
    let leaves = Vec::from_iter(lone.into_iter().chain(shared).map(|it| LeafId {
        side: it.member.side,
        number: it.member.leaf,
    }));
    if leaves.len() > MOST_LEAVES || cycle.variables.iter().all(|it| cycle.is_shared(it)) {
        return Vec::new();
    }
    let state = Vec::from_iter(
        leaves
            .iter()
            .filter_map(|leaf| scalar_or_length(current.leaf(*leaf)?)),
    );
    let mut sets = Vec::new();
    for side in Side::BOTH {
        let found = leaves.iter().filter(|it| it.side == side).find_map(|list| {
            let gain = terms.subtract(next.list(*list)?.length, current.list(*list)?.length);
            let selectors = selectors(terms, gain, &state, MOST_SELECTORS)?;
            let turn = Turn {
                list: *list,
                first,
                current,
                next,
                selectors,
            };
            Guess::new(terms, turn).relations(&leaves)
        });
        sets.extend(found);
    }
    sets
}

/// Values for unknowns outside the state, under which the gain is 1.
fn selectors(
    terms: &mut Terms,
    gain: Term,
    state: &[Term],
    most: usize,
) -> Option<FxHashMap<Term, Term>> {
    if gain == ONE {
        return Some(FxHashMap::default());
    }
    let is_free = |it: &Term| matches!(terms.node(*it), Node::Variable(_)) && !state.contains(it);
    let selector = Postorder::new(terms, [gain])
        .nodes
        .into_iter()
        .find(is_free)?;
    let (range, most) = (terms.range(selector).clone(), most.checked_sub(1)?);
    let mut values = (0..SELECTOR_VALUES)
        .map(Int::from)
        .filter(|it| range.contains(it));
    values.find_map(|value| {
        let value = terms.constant(terms.sort(selector), value);
        let gain = with_value(terms, gain, selector, value);
        let mut found = selectors(terms, gain, state, most)?;
        found.insert(selector, value);
        Some(found)
    })
}

/// A turn that adds an item to `list`.
struct Turn<'a> {
    list: LeafId,
    first: &'a State,
    current: &'a State,
    next: &'a State,
    selectors: FxHashMap<Term, Term>,
}

impl Turn<'_> {
    /// A scalar or a length, before the turn and after it.
    fn change(&self, terms: &mut Terms, leaf: LeafId) -> Option<[Term; 2]> {
        let [before, after] = [self.current, self.next].map(|it| scalar_or_length(it.leaf(leaf)?));
        Some([before?, terms.substitute(&[after?], &self.selectors)[0]])
    }

    /// The scalars of a list's last item after it.
    fn top(&self, terms: &mut Terms, leaf: LeafId) -> Option<Vec<Term>> {
        let last = self.change(terms, leaf)?[1];
        let last = terms.offset(last, -1);
        let item = terms.item(self.next.list(leaf)?, last);
        item.is_flat()
            .then(|| terms.substitute(&item.scalars(), &self.selectors))
    }
}

/// Restates the turn as the one that added the item at `index`.
struct Guess<'a> {
    terms: &'a mut Terms,
    turn: Turn<'a>,
    vocabulary: Vocabulary,
    index: Term,
    /// From the unknowns and the tables of the turn to terms of the vocabulary.
    unknowns: FxHashMap<Term, Term>,
    tables: FxHashMap<Term, Term>,
    claims: Vec<Term>,
    /// The scalars that the turn computes for the tops of lists, each with its side.
    computed: Vec<(Side, Term)>,
}

impl<'a> Guess<'a> {
    fn new(terms: &'a mut Terms, turn: Turn<'a>) -> Self {
        let mut own = Terms::default();
        let index = own.variable(Sort::Int, Range::NATURAL);
        Guess {
            terms,
            vocabulary: Vocabulary {
                list: turn.list,
                terms: own,
                symbols: vec![(index, Symbol::Index)],
            },
            turn,
            index,
            unknowns: FxHashMap::default(),
            tables: FxHashMap::default(),
            claims: Vec::new(),
            computed: Vec::new(),
        }
    }

    fn relations(mut self, leaves: &[LeafId]) -> Option<Vec<Rc<Relation>>> {
        let (list, current) = (self.turn.list, self.turn.current);
        // The lists that the turn may add to, and the leaves that need a history, since the index does not tell their value.
        let (mut lists, mut recorded) = (Vec::new(), Vec::new());
        for &leaf in leaves {
            let [before, after] = self.turn.change(self.terms, leaf)?;
            let is_list = current.list(leaf).is_some();
            let keeps_pace =
                self.terms.sort(before) == Sort::Int && self.terms.subtract(after, before) == ONE;
            let earlier = if keeps_pace {
                self.index
            } else {
                self.history(leaf, before, self.index)
            };
            self.unknowns.insert(before, earlier);
            recorded.extend((!keeps_pace).then_some(leaf));
            if is_list {
                self.name_columns(leaf);
                lists.extend((before != after).then_some(leaf));
            } else if keeps_pace {
                self.claim_pace(leaf);
            }
        }
        // Views say all about lists that only keep pace.
        if recorded.is_empty() {
            return None;
        }
        // What the turn is given can be read off the item that it adds.
        for (column, value) in self.turn.top(self.terms, list)?.into_iter().enumerate() {
            if matches!(self.terms.node(value), Node::Variable(_))
                && !self.unknowns.contains_key(&value)
            {
                let item = self.read(Symbol::Column(list, column), value, self.index);
                self.unknowns.insert(value, item);
            }
        }
        for &leaf in &recorded {
            self.claim_history(leaf);
        }
        for leaf in lists {
            self.claim_top(leaf, &recorded);
        }
        let vocabulary = Rc::new(self.vocabulary);
        let formulas = self.claims.into_iter().map(|holds| {
            Relation::Formula(Formula {
                vocabulary: vocabulary.clone(),
                holds,
            })
        });
        recorded.retain(|leaf| current.list(*leaf).is_some());
        let lengths = recorded
            .into_iter()
            .map(|leaf| Relation::Ascends(History { list, leaf }));
        Some(formulas.chain(lengths).map(Rc::new).collect())
    }

    /// How a history starts, and how each entry comes from the one before.
    fn claim_history(&mut self, leaf: LeafId) -> Option<()> {
        let [before, after] = self.turn.change(self.terms, leaf)?;
        let following = self.vocabulary.terms.offset(self.index, 1);
        let [start, next] = [ZERO, following].map(|index| self.history(leaf, before, index));
        self.claim_equal(next, after);
        self.claim_equal(start, scalar_or_length(self.turn.first.leaf(leaf)?)?);
        Some(())
    }

    /// That the item which the turn leaves on top of a list stays where a history points, or else at the same index.
    fn claim_top(&mut self, list: LeafId, recorded: &[LeafId]) -> Option<()> {
        let (top, [_, length]) = (
            self.turn.top(self.terms, list)?,
            self.turn.change(self.terms, list)?,
        );
        let last = self.terms.offset(length, -1);
        let following = self.vocabulary.terms.offset(self.index, 1);
        let mut address = self.index;
        for &leaf in recorded.iter().filter(|it| it.side == list.side) {
            let [before, after] = self.turn.change(self.terms, leaf)?;
            if after == last || leaf == list {
                let entry = self.history(leaf, before, following);
                address = self.vocabulary.terms.offset(entry, -i8::from(leaf == list));
            }
            if after == last && leaf != list {
                self.claim_bottom(list, leaf);
            }
        }
        if address != self.index {
            self.claim_inside(list, address);
        } else if list != self.turn.list {
            self.claim_pace(list);
        }
        for (column, value) in top.into_iter().enumerate() {
            let item = self.read(Symbol::Column(list, column), value, address);
            self.claim_equal(item, value);
            if !matches!(
                self.terms.node(value),
                Node::Variable(_) | Node::Constant(..)
            ) {
                self.claim_alike(list.side, item);
            }
        }
        Some(())
    }

    /// That with no items a pointer leads to a node like its first, as one to the `Nil` of an enum does.
    fn claim_bottom(&mut self, nodes: LeafId, pointer: LeafId) -> Option<()> {
        let first = self.turn.first.leaf(pointer)?.scalar()?;
        let node = self.terms.item(self.turn.first.list(nodes)?, first);
        if !node.is_flat() {
            return None;
        }
        let address = self.history(pointer, first, ZERO);
        self.claim_inside(nodes, address);
        for (column, value) in node.scalars().into_iter().enumerate() {
            let item = self.read(Symbol::Column(nodes, column), value, address);
            self.claim_equal(item, value);
        }
        Some(())
    }

    fn claim_inside(&mut self, list: LeafId, address: Term) {
        let length = self.unknown(Symbol::Measure(list), Sort::Int);
        self.claims
            .push(self.vocabulary.terms.is_index(address, length));
    }

    /// That an integer or a length is the number of items.
    fn claim_pace(&mut self, leaf: LeafId) {
        let [own, count] =
            [leaf, self.turn.list].map(|it| self.unknown(Symbol::Measure(it), Sort::Int));
        self.claims.push(self.vocabulary.terms.equal(own, count));
    }

    /// That a computed scalar is the same as those of the other side.
    fn claim_alike(&mut self, side: Side, item: Term) {
        let own = &mut self.vocabulary.terms;
        for &(other_side, other) in &self.computed {
            if other_side != side && own.sort(other) == own.sort(item) {
                self.claims.push(own.equal(item, other));
            }
        }
        self.computed.push((side, item));
    }

    /// That a term of the vocabulary is one of the turn, if that can be restated.
    fn claim_equal(&mut self, own: Term, value: Term) -> Option<()> {
        let terms = &mut self.vocabulary.terms;
        for unknown in Postorder::new(self.terms, [value]).unknowns(self.terms) {
            if let Node::Entry(table, index) = *self.terms.node(unknown) {
                let index = terms.import(self.terms, index, &self.unknowns)?;
                self.unknowns
                    .insert(unknown, terms.entry(*self.tables.get(&table)?, index));
            }
        }
        let value = terms.import(self.terms, value, &self.unknowns)?;
        self.claims
            .extend((own != value).then(|| terms.equal(own, value)));
        Some(())
    }

    fn name_columns(&mut self, list: LeafId) -> Option<()> {
        let (row, _) = self.turn.current.list(list)?.table()?;
        for (column, table) in row.scalars().into_iter().enumerate() {
            let own = self.unknown(Symbol::Column(list, column), self.terms.sort(table));
            self.tables.insert(table, own);
        }
        Some(())
    }

    fn history(&mut self, leaf: LeafId, model: Term, index: Term) -> Term {
        self.read(Symbol::History(leaf), model, index)
    }

    /// An entry of a table, which has the sort of `model`.
    fn read(&mut self, symbol: Symbol, model: Term, index: Term) -> Term {
        let table = self.unknown(symbol, self.terms.sort(model));
        self.vocabulary.terms.entry(table, index)
    }

    fn unknown(&mut self, symbol: Symbol, sort: Sort) -> Term {
        let Vocabulary { terms, symbols, .. } = &mut self.vocabulary;
        if let Some((known, _)) = symbols.iter().find(|it| it.1 == symbol) {
            return *known;
        }
        let unknown = terms.unknown(sort);
        symbols.push((unknown, symbol));
        unknown
    }
}
