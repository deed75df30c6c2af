//! A position taken apart into its shape and the terms, cells and functions that fill it.
//!
//! Both sides are numbered together. Numbering each alone would lose which of the caller's values is which.

mod build;

use std::rc::Rc;

use bils::code::FunctionId;
use bils::{Name, Type};
use rustc_hash::FxHashMap;

pub(crate) use build::build;

use super::{Game, Known, Threads};
use crate::symbolic::{
    Action, Cell, Closure, Content, Ending, Foreign, Frame, Output, Sequence, Thread, Value,
};
use crate::term::{Range, Sort, Term, Terms, ZERO};

const MAX_TOKENS: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Token {
    Void,
    Unit,
    Leaf,
    Column(usize),
    Tuple(usize),
    Items(usize),
    Table,
    /// A table whose first items are those of another.
    Patched,
    /// A table, and the items after it.
    Appended,
    Closure(FunctionId, usize),
    /// The closure with this number, met before.
    Shared(usize),
    Foreign(usize),
    Choice(usize),
    Cell(usize),
    Frame {
        next: usize,
        registers: usize,
    },
    Thread {
        action: ActionKind,
        has_output: bool,
        frames: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ActionKind {
    Return,
    Call,
    End(Ending),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    tokens: Vec<Token>,
    known: Vec<(Type, Type)>,
    /// The first leaves are given beside the position, and stand nowhere in it.
    given_leaves: usize,
    pub leaves: Vec<Sort>,
    cell_sides: Vec<usize>,
    foreigns: Vec<(Type, Type)>,
    columns: Vec<(Sort, Range)>,
}

/// What fills a shape, in the order met.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub leaves: Vec<Term>,
    /// Each with its side.
    pub cells: Vec<(usize, Cell)>,
    /// The variable that each cell was first met as.
    pub cell_labels: Vec<Rc<str>>,
    pub foreigns: Vec<Rc<Foreign>>,
    pub columns: Vec<Term>,
}

/// The variable that a leaf is, or is part of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub side: usize,
    pub name: Rc<str>,
    pub is_in_cell: bool,
}

pub(crate) struct Description {
    pub shape: Shape,
    pub names: Names,
    /// For the leaves that were not given.
    pub labels: Vec<Label>,
    /// For each column, the first list that has it.
    pub lists: FxHashMap<Term, Label>,
}

/// Turns a list into one of items or a table, or gives up.
pub(crate) type Seal<'a> = &'a mut dyn FnMut(&Rc<Sequence>) -> Option<Rc<Sequence>>;

/// The `given` names come first in the result, and the contents of the given cells are described too.
pub(crate) fn describe(
    game: &Game,
    threads: &Threads,
    known: &[Known],
    given: Names,
    seal: Seal,
) -> Option<Description> {
    let shape = Shape {
        given_leaves: given.leaves.len(),
        ..Shape::default()
    };
    let out = Description {
        shape,
        names: given,
        labels: Vec::new(),
        lists: FxHashMap::default(),
    };
    let mut describer = Describer {
        game,
        out,
        seal,
        closures: FxHashMap::default(),
        side: 0,
        is_in_cell: false,
    };
    for (side, thread) in threads.iter().enumerate() {
        describer.side = side;
        let Some(thread) = thread else {
            describer.push(Token::Void)?;
            continue;
        };
        describer.thread(thread)?;
        known
            .iter()
            .try_for_each(|known| describer.value(&known.functions[side], "function"))?;
    }
    describer.is_in_cell = true;
    let mut next = 0;
    while let Some(&(side, cell)) = describer.out.names.cells.get(next) {
        describer.side = side;
        let name = describer.out.names.cell_labels[next].clone();
        describer.value(
            &threads[side]
                .as_ref()
                .map_or(Value::Void, |thread| thread.heap.get(cell)),
            &name,
        )?;
        next += 1;
    }
    let mut out = describer.out;
    out.shape.known = known
        .iter()
        .map(|known| (known.parameter.clone(), known.result.clone()))
        .collect();
    out.shape.cell_sides = out.names.cells.iter().map(|(side, _)| *side).collect();
    out.shape.foreigns = out
        .names
        .foreigns
        .iter()
        .map(|foreign| (foreign.parameter.clone(), foreign.result.clone()))
        .collect();
    Some(out)
}

impl Shape {
    /// A measure of the memory that it takes.
    pub fn size(&self) -> usize {
        self.tokens.len() + 4 * (self.known.len() + self.foreigns.len())
    }

    /// For each list, how many items it has room for. A table has no such number.
    pub fn list_sizes(&self) -> impl Iterator<Item = Option<usize>> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Items(count) => Some(Some(*count)),
            Token::Table => Some(None),
            _ => None,
        })
    }
}

impl Description {
    /// Completes the shape with what only the terms know.
    pub fn with_sorts(mut self, terms: &Terms) -> Description {
        self.shape.leaves = self
            .names
            .leaves
            .iter()
            .map(|leaf| terms.sort(*leaf))
            .collect();
        self.shape.columns = self
            .names
            .columns
            .iter()
            .map(|column| (terms.sort(*column), terms.range(*column).clone()))
            .collect();
        self
    }
}

struct Describer<'a> {
    game: &'a Game,
    out: Description,
    seal: Seal<'a>,
    closures: FxHashMap<*const Closure, usize>,
    side: usize,
    is_in_cell: bool,
}

fn number<T>(list: &mut Vec<T>, item: T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    list.iter()
        .position(|known| is_same(known, &item))
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}

impl Describer<'_> {
    fn push(&mut self, token: Token) -> Option<()> {
        self.out.shape.tokens.push(token);
        (self.out.shape.tokens.len() <= MAX_TOKENS).then_some(())
    }

    fn leaf(&mut self, term: Term, name: &str) -> Option<()> {
        self.out.names.leaves.push(term);
        self.out.labels.push(Label {
            side: self.side,
            name: name.into(),
            is_in_cell: self.is_in_cell,
        });
        self.push(Token::Leaf)
    }

    fn thread(&mut self, thread: &Thread) -> Option<()> {
        self.push(Token::Thread {
            action: match thread.action {
                Action::Return(_) => ActionKind::Return,
                Action::Call(..) => ActionKind::Call,
                Action::End(ending) => ActionKind::End(ending),
            },
            has_output: !thread.output.is_empty(),
            frames: thread.frames.len(),
        })?;
        match &thread.action {
            Action::Return(value) => self.value(value, "result")?,
            Action::Call(callee, argument) => {
                self.argument(callee, argument)?;
                self.value(callee, "function")?;
            }
            Action::End(_) => {}
        }
        if let Output(Some(text)) = &thread.output {
            self.value(&Value::Sequence(text.clone()), "printed")?;
        }
        for Frame {
            closure,
            next,
            registers,
        } in thread.frames.iter().rev()
        {
            self.push(Token::Frame {
                next: *next,
                registers: registers.len(),
            })?;
            self.value(&Value::Closure(closure.clone()), "function")?;
            let names = &self.game.programs[self.side]
                .code(closure.function)
                .register_names;
            for (value, name) in registers.iter().zip(names) {
                self.value(value, name.as_deref().unwrap_or("operand"))?;
            }
        }
        Some(())
    }

    /// Labels the argument, or each part of it, as the callee names it.
    fn argument(&mut self, callee: &Value, argument: &Value) -> Option<()> {
        let Value::Closure(closure) = callee else {
            return self.value(argument, "argument");
        };
        let code = self.game.programs[self.side].code(closure.function);
        let whole: Name = code.register_names[0]
            .clone()
            .unwrap_or_else(|| "argument".into());
        let Some(parts) = argument.parts() else {
            return self.value(argument, &whole);
        };
        self.push(Token::Tuple(parts.len()))?;
        parts.iter().enumerate().try_for_each(|(index, part)| {
            let name = code.parameter_name(index);
            self.value(
                part,
                &name.map_or_else(|| format!("{whole}.{index}"), |name| name.to_string()),
            )
        })
    }

    fn value(&mut self, value: &Value, name: &str) -> Option<()> {
        match value {
            Value::Void => self.push(Token::Void),
            Value::Unit => self.push(Token::Unit),
            Value::Scalar(term) => self.leaf(*term, name),
            Value::Tuple(parts) => {
                self.push(Token::Tuple(parts.len()))?;
                parts
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, part)| self.value(part, &format!("{name}.{index}")))
            }
            Value::Sequence(sequence) => {
                let sequence = (self.seal)(sequence)?;
                self.sequence(&sequence, name)
            }
            Value::Closure(closure) => {
                if let Some(number) = self.closures.get(&Rc::as_ptr(closure)) {
                    return self.push(Token::Shared(*number));
                }
                self.push(Token::Closure(closure.function, closure.captures.len()))?;
                let names = &self.game.programs[self.side]
                    .code(closure.function)
                    .capture_names;
                closure
                    .captures
                    .iter()
                    .zip(names)
                    .try_for_each(|(capture, name)| self.value(capture, name))?;
                if !closure.captures.is_empty() {
                    self.closures
                        .insert(Rc::as_ptr(closure), self.closures.len());
                }
                Some(())
            }
            Value::Foreign(foreign) => {
                let number = number(&mut self.out.names.foreigns, foreign.clone(), |a, b| {
                    a.number == b.number
                });
                self.push(Token::Foreign(number))
            }
            Value::Choice(options) => {
                self.push(Token::Choice(options.len()))?;
                options.iter().try_for_each(|(guard, option)| {
                    self.leaf(*guard, name)
                        .and_then(|()| self.value(option, name))
                })
            }
            Value::Cell(cell) => {
                let number = number(&mut self.out.names.cells, (self.side, *cell), PartialEq::eq);
                self.out
                    .names
                    .cell_labels
                    .resize(self.out.names.cells.len(), name.into());
                self.push(Token::Cell(number))
            }
        }
    }

    fn sequence(&mut self, sequence: &Sequence, name: &str) -> Option<()> {
        match &sequence.content {
            Content::Items(items) => {
                self.push(Token::Items(items.len()))?;
                items
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, item)| self.value(item, &format!("{name}[{index}]")))?;
            }
            Content::Table(row, offset) => {
                self.push(Token::Table)?;
                self.row(row)?;
                let label = Label {
                    side: self.side,
                    name: name.into(),
                    is_in_cell: false,
                };
                row.scalars()
                    .into_iter()
                    .for_each(|column| _ = self.out.lists.entry(column).or_insert(label.clone()));
                self.leaf(*offset, &format!("{name}.start"))?;
            }
            Content::Overlay(base, ZERO, patch) if base.table().and(patch.table()).is_some() => {
                self.push(Token::Patched)?;
                self.sequence(base, &format!("old({name})"))?;
                self.sequence(patch, &format!("changed({name})"))?;
            }
            _ => {
                let (front, back) = sequence.as_appended()?;
                front.table().and(back.items())?;
                self.push(Token::Appended)?;
                self.sequence(front, &format!("old({name})"))?;
                self.sequence(back, &format!("added({name})"))?;
            }
        }
        self.leaf(sequence.length, &format!("{name}.len()"))
    }

    fn row(&mut self, row: &Value) -> Option<()> {
        match row {
            Value::Unit => self.push(Token::Unit),
            Value::Scalar(column) => {
                let number = number(&mut self.out.names.columns, *column, PartialEq::eq);
                self.push(Token::Column(number))
            }
            Value::Tuple(parts) => self
                .push(Token::Tuple(parts.len()))
                .and_then(|()| parts.iter().try_for_each(|part| self.row(part))),
            Value::Sequence(list) => {
                let (inner, offset) = list.table()?;
                self.push(Token::Table)?;
                [inner, &Value::Scalar(offset), &Value::Scalar(list.length)]
                    .into_iter()
                    .try_for_each(|part| self.row(part))
            }
            _ => None,
        }
    }
}
