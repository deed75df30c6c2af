//! A shape and its names to a position: the inverse of [`super::describe`].

use std::rc::Rc;

use super::{ActionKind, Names, Shape, Token};
use crate::game::{Known, Threads};
use crate::symbolic::{
    Action, Closure, Content, Foreign, Frame, Heap, Output, Sequence, Thread, Value, World,
};
use crate::term::{Term, ZERO};

/// Fills a shape. `names` holds all the leaves, and is completed with new cells, functions and columns.
/// The cells are written into the `heaps`.
pub(crate) fn build(
    world: &mut World,
    shape: &Shape,
    names: &mut Names,
    heaps: [Heap; 2],
    foreigns: &mut usize,
) -> (Threads, Vec<Known>) {
    for side in &shape.cell_sides[names.cells.len()..] {
        names.cells.push((*side, world.new_cell()));
    }
    for (parameter, result) in shape.foreigns[names.foreigns.len()..].iter().cloned() {
        names.foreigns.push(Rc::new(Foreign {
            number: *foreigns,
            parameter,
            result,
        }));
        *foreigns += 1;
    }
    for (sort, range) in &shape.columns[names.columns.len()..] {
        names
            .columns
            .push(world.terms.variable(*sort, range.clone()));
    }
    let mut builder = Builder {
        tokens: shape.tokens.iter(),
        names,
        next_leaf: shape.given_leaves,
        closures: Vec::new(),
    };
    let blank = |(number, (parameter, result))| Known {
        functions: Default::default(),
        parameter,
        result,
        number,
    };
    let mut known: Vec<_> = shape.known.iter().cloned().enumerate().map(blank).collect();
    let mut threads: Threads = [None, None];
    for (side, heap) in heaps.into_iter().enumerate() {
        threads[side] = builder.thread(heap);
        if threads[side].is_none() {
            continue;
        }
        for known in known.iter_mut() {
            known.functions[side] = builder.value();
        }
    }
    for (side, cell) in &names.cells {
        let content = builder.value();
        threads[*side]
            .iter_mut()
            .for_each(|thread| thread.heap.set(*cell, content.clone()));
    }
    (threads, known)
}

struct Builder<'a> {
    tokens: std::slice::Iter<'a, Token>,
    names: &'a Names,
    next_leaf: usize,
    closures: Vec<Value>,
}

impl Builder<'_> {
    fn thread(&mut self, heap: Heap) -> Option<Thread> {
        let Token::Thread {
            action,
            has_output,
            frames,
        } = *self.tokens.next()?
        else {
            return None;
        };
        let action = match action {
            ActionKind::Return => Action::Return(self.value()),
            ActionKind::Call => {
                let argument = self.value();
                Action::Call(self.value(), argument)
            }
            ActionKind::End(ending) => Action::End(ending),
        };
        let output = Output(has_output.then(|| self.sequence()));
        let mut frames: Vec<_> = (0..frames)
            .map(|_| self.frame().expect("a shape is read as it was written"))
            .collect();
        frames.reverse();
        Some(Thread {
            action,
            frames,
            heap,
            output,
        })
    }

    fn frame(&mut self) -> Option<Frame> {
        let Token::Frame { next, registers } = *self.tokens.next()? else {
            return None;
        };
        let Value::Closure(closure) = self.value() else {
            return None;
        };
        Some(Frame {
            closure,
            next,
            registers: self.values(registers),
        })
    }

    fn values(&mut self, count: usize) -> Vec<Value> {
        (0..count).map(|_| self.value()).collect()
    }

    fn leaf(&mut self) -> Term {
        self.value()
            .scalar()
            .expect("a shape is read as it was written")
    }

    fn sequence(&mut self) -> Rc<Sequence> {
        self.value()
            .sequence()
            .expect("a shape is read as it was written")
            .clone()
    }

    fn value(&mut self) -> Value {
        match *self
            .tokens
            .next()
            .expect("a shape is read as it was written")
        {
            Token::Void | Token::Frame { .. } | Token::Thread { .. } => Value::Void,
            Token::Unit => Value::Unit,
            Token::Leaf => {
                self.next_leaf += 1;
                Value::Scalar(self.names.leaves[self.next_leaf - 1])
            }
            Token::Column(number) => Value::Scalar(self.names.columns[number]),
            Token::Tuple(count) => Value::Tuple(self.values(count).into()),
            Token::Items(count) => {
                let content = Content::Items(self.values(count));
                Value::Sequence(Sequence::new(self.leaf(), content))
            }
            Token::Table => {
                let content = Content::Table(self.value(), self.leaf());
                Value::Sequence(Sequence::new(self.leaf(), content))
            }
            Token::Appended => {
                let front = self.sequence();
                let content = Content::Overlay(front.clone(), front.length, self.sequence());
                Value::Sequence(Sequence::new(self.leaf(), content))
            }
            Token::Patched => {
                let content = Content::Overlay(self.sequence(), ZERO, self.sequence());
                Value::Sequence(Sequence::new(self.leaf(), content))
            }
            Token::Closure(function, count) => {
                let closure = Value::Closure(Closure::new(function, self.values(count)));
                self.closures.extend((count > 0).then(|| closure.clone()));
                closure
            }
            Token::Shared(number) => self.closures[number].clone(),
            Token::Foreign(number) => Value::Foreign(self.names.foreigns[number].clone()),
            Token::Choice(count) => {
                Value::Choice((0..count).map(|_| (self.leaf(), self.value())).collect())
            }
            Token::Cell(number) => Value::Cell(self.names.cells[number].1),
        }
    }
}
