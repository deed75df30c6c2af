//! Finds the binding that holds each of a point's unknowns.

use std::rc::Rc;

use bils::{Name, Program};

use crate::induction::Attempt;
use crate::induction::graph::{Point, PointId, Stage};
use crate::symbolic::{Action, Cell, Closure, Sequence, Thread, Value};
use crate::term::{Sort, Term, Terms};
use crate::{Access, Variable};

#[derive(Default)]
pub(super) struct Variables {
    scalars: Vec<(Variable, Term)>,
    lists: Vec<(Variable, Rc<Sequence>)>,
    /// Two ways to one value.
    pub aliases: Vec<[Variable; 2]>,
}

impl Attempt<'_, '_> {
    /// At the end of a call, these are its result and what it was given.
    pub(super) fn variables(&self, id: PointId) -> Variables {
        let mut found = Variables::default();
        let point = &self.points[id];
        let start = match (&point.stage, point.scope.entry()) {
            (Stage::RecursionEnds, Some(entry)) => Some(&self.points[entry]),
            _ => None,
        };
        let result = |side: usize| {
            let callee = start?.position.threads[side].as_ref()?.paused_at()?;
            let name = self.game.programs[side].code(callee).name.as_ref()?;
            Some(Variable::new(side, name).then(Access::Returned))
        };
        let mut positions = vec![(&point.position, true)];
        positions.extend(start.map(|start| (&start.position, false)));
        for (position, is_current) in positions {
            for (side, thread) in position.threads.iter().enumerate() {
                let Some(thread) = thread else { continue };
                let mut walk = Walk {
                    terms: &self.world.terms,
                    program: &self.game.programs[side],
                    side,
                    thread,
                    reads_cells: is_current,
                    cells: Vec::new(),
                    closures: Vec::new(),
                    found: &mut found,
                };
                walk.thread(result(side));
                for known in &position.known {
                    walk.value(&known.functions[side], None);
                }
            }
        }
        // The end of a call has unknowns of its own for those of its start.
        if let Some(start) = start {
            let starts = &start.names.leaves;
            for (_, term) in &mut found.scalars {
                if let Some(index) = starts.iter().position(|it| it == term) {
                    *term = point.names.leaves[index];
                }
            }
        }
        found.drop_ambiguous();
        found
    }
}

impl Variables {
    pub fn of(&self, term: Term) -> Option<&Variable> {
        self.scalars.iter().find(|it| it.1 == term).map(|it| &it.0)
    }

    pub fn term(&self, variable: &Variable) -> Option<Term> {
        self.scalars
            .iter()
            .find(|it| it.0 == *variable)
            .map(|it| it.1)
    }

    /// Whether any part of the variable's binding is here.
    pub fn has(&self, variable: &Variable) -> bool {
        let is_kin =
            |other: &Variable| (other.side, &other.binding) == (variable.side, &variable.binding);
        self.scalars.iter().any(|it| is_kin(&it.0))
    }

    pub fn length_of(&self, list: &Variable) -> Term {
        let found = self.lists.iter().find(|it| it.0 == *list);
        found.expect("it is one of these lists").1.length
    }

    /// The lists, one of each side, that are the same stretch of the same table.
    pub fn equal_lists(&self, point: &Point) -> Vec<[Variable; 2]> {
        let Some(invariant) = &point.invariant else {
            return Vec::new();
        };
        let resolved = |mut term: Term| {
            for (index, value) in invariant.definitions.iter().rev() {
                if point.names.leaves[*index] == term {
                    term = *value;
                }
            }
            term
        };
        let stretch = |list: &Sequence| {
            let (row, offset) = list.table()?;
            Some((row.scalars(), resolved(offset), resolved(list.length)))
        };
        let mut pairs = Vec::new();
        for (left, own) in self.lists.iter().filter(|it| it.0.side == 0) {
            for (right, other) in self.lists.iter().filter(|it| it.0.side == 1) {
                if stretch(own).is_some() && stretch(own) == stretch(other) {
                    pairs.push([left.clone(), right.clone()]);
                }
            }
        }
        pairs
    }

    /// A binding has several values at once in a recursion, or if the caller holds several objects.
    fn drop_ambiguous(&mut self) {
        let all = self.scalars.clone();
        let is_clear = |variable: &Variable| all.iter().filter(|it| it.0 == *variable).count() < 2;
        self.scalars.retain(|it| is_clear(&it.0));
        self.lists.retain(|it| is_clear(&it.0.then(Access::Length)));
        self.aliases.retain(|it| is_clear(&it[0]));
    }
}

struct Walk<'a> {
    terms: &'a Terms,
    program: &'a Program,
    side: usize,
    thread: &'a Thread,
    reads_cells: bool,
    cells: Vec<Cell>,
    closures: Vec<*const Closure>,
    found: &'a mut Variables,
}

impl Walk<'_> {
    fn variable(&self, name: Option<&Name>) -> Option<Variable> {
        Some(Variable::new(self.side, name?))
    }

    fn thread(&mut self, result: Option<Variable>) {
        match &self.thread.action {
            Action::Return(value) => self.value(value, result),
            Action::Call(callee, argument) => {
                self.value(callee, None);
                if let Value::Closure(callee) = callee {
                    self.argument(callee, argument);
                }
            }
            Action::End(_) => {}
        }
        for frame in &self.thread.frames {
            self.closure(&frame.closure);
            let names = &self.program.code(frame.closure.function).register_names;
            for (value, name) in frame.registers.iter().zip(names) {
                self.value(value, self.variable(name.as_ref()));
            }
        }
    }

    fn argument(&mut self, callee: &Closure, argument: &Value) {
        let code = self.program.code(callee.function);
        let whole = self.variable(code.register_names[0].as_ref());
        let Some(parts) = argument.parts() else {
            return self.value(argument, whole);
        };
        for (index, part) in parts.iter().enumerate() {
            let within = whole.as_ref().map(|it| it.then(Access::Part(index)));
            self.value(part, self.variable(code.parameter_name(index)).or(within));
        }
    }

    fn closure(&mut self, closure: &Rc<Closure>) {
        if self.closures.contains(&Rc::as_ptr(closure)) {
            return;
        }
        self.closures.push(Rc::as_ptr(closure));
        let names = &self.program.code(closure.function).capture_names;
        for (capture, name) in closure.captures.iter().zip(names) {
            self.value(capture, self.variable(Some(name)));
        }
    }

    fn value(&mut self, value: &Value, holder: Option<Variable>) {
        match (value, holder) {
            (Value::Scalar(term), Some(mut variable)) => {
                variable.is_boolean = self.terms.sort(*term) == Sort::Bool;
                match self.found.of(*term) {
                    Some(known) if *known == variable => {}
                    Some(known) => self.found.aliases.push([known.clone(), variable]),
                    None => self.found.scalars.push((variable, *term)),
                }
            }
            (Value::Sequence(list), Some(variable)) => {
                self.value(
                    &Value::Scalar(list.length),
                    Some(variable.then(Access::Length)),
                );
                self.found.lists.push((variable, list.clone()));
            }
            (Value::Tuple(parts), holder) => {
                for (index, part) in parts.iter().enumerate() {
                    self.value(part, holder.as_ref().map(|it| it.then(Access::Part(index))));
                }
            }
            (Value::Closure(closure), holder) => {
                self.closure(closure);
                if let ([Value::Cell(cell)], Some(holder)) = (&closure.captures[..], holder)
                    && self.reads_cells
                    && !holder.path.contains(&Access::Captured)
                {
                    self.value(
                        &self.thread.heap.get(*cell),
                        Some(holder.then(Access::Captured)),
                    );
                }
            }
            (Value::Cell(cell), holder) if self.reads_cells && !self.cells.contains(cell) => {
                self.cells.push(*cell);
                self.value(&self.thread.heap.get(*cell), holder);
            }
            _ => {}
        }
    }
}
