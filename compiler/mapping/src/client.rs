//! An abstract type as closures over private state.
//!
//! The type's *client* is a Rust function that is added to each side's file and compared in its place. It holds a
//! value in the variable `state`, and returns a closure for each operation:
//!
//! ```text
//! let mut state = Counter::new();
//! let inc = || Counter::inc(&mut state);
//! let get = || Counter::get(&mut state);
//! (inc, get)
//! ```
//!
//! One variable stands for any number of values. Values that share nothing do not affect each other, so all that
//! matters of one is the calls that built it, and the caller can make those again. An operation on two values sets
//! the first aside and calls back, for the caller to build the second, to any depth. If a call leaves several values,
//! the caller chooses which to go on with. Where values may share a cell this shows differences but proves nothing,
//! and that is a gap.

mod text;
mod translate;

use crate::Side;

use front::{
    AbstractType, Contents, Fallibility, Gap, Operation, OperationSignature, Output, Passing,
};

pub use text::STATE;
use text::client_text;
pub(crate) use translate::translate;

/// What both sides' clients do.
#[derive(Clone, Debug)]
pub struct Client {
    /// Each has the operations that are compared, in the same order, and only those.
    pub types: [AbstractType; 2],
    /// What a client could do besides. If there is any, agreement proves nothing.
    pub gaps: Vec<Gap>,
    /// On either side.
    contents: Contents,
    /// Whether the right side lacks an operation that the left offers.
    pub has_lost_operation: bool,
}

/// A value that the client has after a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Survivor {
    Result,
    /// By its position among the operands.
    Operand(usize),
}

/// Which values the caller may go on with after a call.
#[derive(Clone, Debug, PartialEq)]
pub enum Continuation {
    Nothing,
    One(Survivor),
    /// The closure's last parameter is a position in these. Any beyond them means the last.
    Choice(Vec<Survivor>),
    /// The result during a callback, which is the closure's last parameter, and then the operand.
    Visit,
}

impl Client {
    /// Pairs the operations by name.
    pub(crate) fn new(mut types: [AbstractType; 2]) -> Client {
        let [left, right] = types
            .each_mut()
            .map(|it| std::mem::take(&mut it.operations));
        let [a, b] = types.each_ref().map(|it| it.contents);
        let mut client = Client {
            gaps: Vec::new(),
            has_lost_operation: false,
            contents: Contents {
                cells: a.cells || b.cells,
                aliases: a.aliases || b.aliases,
                loans: a.loans || b.loans,
                destructors: a.destructors || b.destructors,
            },
            types,
        };
        for Gap { name, cause } in [&client.types[0].gaps[..], &client.types[1].gaps].concat() {
            client.add_gap(&name, &cause);
        }
        if client.types.iter().any(|it| it.has_unread_impls) {
            client.add_gap("impl", "the file may have one that is not read");
        }
        for old in &left {
            let count = |all: &[Operation]| all.iter().filter(|it| it.name == old.name).count();
            match right.iter().find(|new| new.name == old.name) {
                // The operation `drop` runs it.
                _ if old.name.ends_with(" as Drop>::drop") => {}
                None if old.is_offered => client.lose(old, "only the left side has it"),
                None => {}
                Some(new) if !(old.is_offered || new.is_offered && is_implied(old)) => {}
                Some(_) if count(&left) + count(&right) > 2 => {
                    client.add_gap(&old.name, "several functions have this name");
                }
                Some(new) if !new.is_offered && !is_implied(new) => {
                    client.lose(old, "it is no longer public");
                }
                Some(new) => match client.check(old, new) {
                    Ok(()) => client.add(old, new),
                    Err(cause) => client.add_gap(&old.name, &cause),
                },
            }
        }
        client.note_limits();
        client
    }

    fn add(&mut self, old: &Operation, new: &Operation) {
        self.types[0].operations.push(old.clone());
        self.types[1].operations.push(new.clone());
    }

    fn lose(&mut self, old: &Operation, cause: &str) {
        self.has_lost_operation = true;
        self.add_gap(&old.name, cause);
    }

    pub(crate) fn add_gap(&mut self, name: &str, cause: &str) {
        if self.gaps.iter().all(|gap| gap.name != name) {
            self.gaps.push(Gap {
                name: name.to_owned(),
                cause: cause.to_owned(),
            });
        }
    }

    /// The error is why the operation is left out.
    fn check(&self, old: &Operation, new: &Operation) -> Result<(), String> {
        let (old, new) = (old.signature.as_ref()?, new.signature.as_ref()?);
        let form = |it: &OperationSignature| {
            let is_value = |input| matches!(input, &front::Input::Value(_));
            let fallibility = match &it.output {
                Output::Value(own) => Some(std::mem::discriminant(own)),
                _ => None,
            };
            let inputs: Vec<bool> = it.inputs.iter().map(is_value).collect();
            (
                inputs,
                it.operands(),
                std::mem::discriminant(&it.output),
                fallibility,
            )
        };
        let values = old.operands().len() + usize::from(old.gives_value());
        let is_move = old.operands() == [Passing::Moved];
        let cause = if form(old) != form(new) {
            "its two signatures differ"
        } else if self.contents.loans {
            "the type holds a `&mut` or a raw pointer"
        } else if self.types[0].text.is_none() && (values > 1 || is_move) {
            "it moves or makes a value of a hidden type"
        } else if self.contents.destructors && values > 1 && !is_move {
            "it has several values that need `Drop`"
        } else {
            return Ok(());
        };
        Err(cause.to_owned())
    }

    /// What the operations that are compared may do beyond what one variable shows.
    fn note_limits(&mut self) {
        let Contents {
            cells,
            aliases,
            destructors,
            ..
        } = self.contents;
        if destructors && self.types[0].text.is_none() {
            self.add_gap("drop", "the hidden type may have a destructor");
        }
        for index in 0..self.count() {
            let (name, signature) = (
                self.name(index).to_owned(),
                self.signature(Side::Left, index),
            );
            let has_two_operands = signature.operands().len() > 1;
            let has_two_values = signature.gives_value()
                && self.continuation(index) != Continuation::One(Survivor::Result);
            if cells && (has_two_operands || aliases && has_two_values) {
                self.add_gap(&name, "the values may share a cell");
            } else if cells && signature.takes_callback() {
                self.add_gap(&name, "its callback may use the value's cells");
            }
        }
    }

    /// Whether an iterator whose type the interface does not define is asked for its items.
    pub fn hides_iterator(&self) -> bool {
        self.signatures()
            .any(|it| matches!(it.output, Output::Items(_)))
            || (0..self.count()).any(|index| self.name(index) == "Iterator::next")
    }

    pub fn count(&self) -> usize {
        self.types[0].operations.len()
    }

    pub fn name(&self, index: usize) -> &str {
        &self.types[0].operations[index].name
    }

    pub fn signature(&self, side: Side, index: usize) -> &OperationSignature {
        let signature = &self.types[side].operations[index].signature;
        signature.as_ref().expect("any other is a gap")
    }

    pub(crate) fn signatures(&self) -> impl Iterator<Item = &OperationSignature> {
        (0..self.count()).map(|index| self.signature(Side::Left, index))
    }

    /// The same client with some of its operations. The constructor of a hidden type always stays.
    pub(crate) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Client {
        let mut client = self.clone();
        for own in &mut client.types {
            let is_hidden = own.text.is_none();
            let all = std::mem::take(&mut own.operations).into_iter().enumerate();
            let kept = all.filter(|(index, _)| is_kept(*index) || is_hidden && *index == 0);
            own.operations = kept.map(|(_, operation)| operation).collect();
        }
        client
    }

    /// The constructor that the client's own parameters go to, if it is the only one and the value always stays.
    /// Otherwise `state` is an `Option` that starts empty, and each constructor has a closure.
    pub fn opening(&self) -> Option<usize> {
        if self.types[0].text.is_none() {
            return Some(0);
        }
        let mut found = None;
        for (index, signature) in self.signatures().enumerate() {
            let keeps_value = match (&signature.operands()[..], &signature.output) {
                ([], Output::Value(Fallibility::Never)) => found.replace(index).is_none(),
                ([Passing::Shared], Output::Value(Fallibility::Never)) => !self.contents.cells,
                ([] | [Passing::Shared | Passing::Mutable], _) => !signature.gives_value(),
                _ => false,
            };
            if !keeps_value || self.contents.destructors || signature.takes_callback() {
                return None;
            }
        }
        found
    }

    /// The operations that have a closure, in the order in which those are returned.
    pub fn closures(&self) -> Vec<usize> {
        let opening = self.opening();
        (0..self.count())
            .filter(|it| Some(*it) != opening)
            .collect()
    }

    pub fn continuation(&self, index: usize) -> Continuation {
        let signature = self.signature(Side::Left, index);
        let operands = signature.operands();
        let mut survivors = Vec::from_iter(signature.gives_value().then_some(Survivor::Result));
        for (position, passing) in operands.iter().enumerate() {
            if *passing == Passing::Mutable || *passing == Passing::Shared && self.contents.cells {
                survivors.push(Survivor::Operand(position));
            }
        }
        let lent = operands.iter().position(|it| *it == Passing::Shared);
        let is_certain = matches!(signature.output, Output::Value(Fallibility::Never));
        let may_share = self.contents.cells && self.contents.aliases && is_certain;
        match (&survivors[..], lent) {
            ([], None) => Continuation::Nothing,
            ([], Some(position)) => Continuation::One(Survivor::Operand(position)),
            ([only], _) => Continuation::One(*only),
            ([Survivor::Result, _], _) if may_share && operands.len() == 1 => Continuation::Visit,
            _ => Continuation::Choice(survivors),
        }
    }
}

/// Whether a client can call it although the file does not write it out.
fn is_implied(operation: &Operation) -> bool {
    operation.name.starts_with('<') || operation.name == "drop"
}
