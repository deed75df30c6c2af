//! The `_print_`s by which a stepper follows a run. Only a traced translation has them.

use std::rc::Rc;

use bils::helper::SeqOp;
use bils::{BinaryOp, Expr, Name, StepKind, UnaryOp};
use front::tree::{self, Breakpoint, Closure, ExprKind as Rust, LocalId};
use front::ty::{Head, Ty};
use front::{Function, LangType, Span, Tracking};
use rustc_hash::FxHashMap;

use super::{Lowering, Place};
use crate::{
    DataShape, Moment, Role, Shape, StdKind, VariantShape, Watched, boundary, rules, term,
};

/// What tracing one function takes. It is empty if the function is not traced.
#[derive(Default)]
pub(super) struct Tracer<'p> {
    breakpoints: &'p [Breakpoint],
    /// The spans that have stopped on the way here. Elaboration gives one span to several nodes.
    pub passed: Vec<Span>,
    /// Where each variable is named for the last time.
    last_uses: FxHashMap<LocalId, u32>,
    /// For each variable that is declared without a value, the location that says whether it has one yet.
    assigned: FxHashMap<LocalId, Name>,
    /// The innermost function or closure.
    pub frame: Frame,
}

#[derive(Default)]
pub(super) struct Frame {
    body: Span,
    /// The variables that outlast it: a function's parameters, or what a closure captures.
    outer: Vec<LocalId>,
    is_closure: bool,
}

impl<'p> Tracer<'p> {
    pub fn new(function: &'p Function) -> Tracer<'p> {
        let body = &function.body;
        let mut last_uses = FxHashMap::default();
        body.value.any(&mut |expr| {
            if let Rust::Local(id) = expr.kind {
                let last = last_uses.entry(id).or_insert(0);
                *last = expr.span.start.max(*last);
            }
            false
        });
        let parameters = body.parameters.iter().filter_map(tree::Pattern::variable);
        Tracer {
            breakpoints: &body.breakpoints,
            last_uses,
            frame: Frame {
                body: body.value.span,
                outer: parameters.collect(),
                is_closure: false,
            },
            ..Tracer::default()
        }
    }

    fn is_on(&self) -> bool {
        !self.breakpoints.is_empty()
    }

    /// Whether the variables of the block at this span stay in view after it, for the function's last stop.
    pub fn keeps_variables(&self, block: Span) -> bool {
        self.is_on() && block == self.frame.body
    }
}

impl Lowering<'_, '_> {
    /// Stops before the expression, if it is a breakpoint.
    pub(super) fn trace_expression(&mut self, expr: &tree::Expr) {
        self.trace_statement(expr.span);
        // The `let` that takes a turn's item comes in a block around the body, with the body's span.
        let is_around = matches!(&expr.kind, Rust::Block(_, last)
            if last.span == expr.span && matches!(last.kind, Rust::Block(..)));
        for breakpoint in self.tracer.breakpoints {
            if let Breakpoint::Turn { whole, body } = *breakpoint
                && body == expr.span
                && !is_around
            {
                self.stop_once(whole, Moment::StartOfTurn);
            }
        }
    }

    pub(super) fn trace_statement(&mut self, span: Span) {
        if self
            .tracer
            .breakpoints
            .contains(&Breakpoint::Statement(span))
        {
            self.stop_once(span, Moment::BeforeStatement);
        }
    }

    fn stop_once(&mut self, span: Span, moment: Moment) {
        if !self.tracer.passed.contains(&span) {
            self.tracer.passed.push(span);
            self.print(span, moment, self.visible.clone());
        }
    }

    /// Stops at the end of a function or a closure, once its result has been computed.
    pub(super) fn trace_end(&mut self, result: Expr) -> Expr {
        if !self.tracer.is_on() {
            return result;
        }
        let result = self.named("result", result);
        let Frame {
            body,
            ref outer,
            is_closure,
        } = self.tracer.frame;
        let brace = Span {
            start: body.end.saturating_sub(1),
            ..body
        };
        if is_closure {
            self.print(brace, Moment::EndOfClosure, outer.clone());
        } else {
            self.print(brace, Moment::EndOfFunction, self.visible.clone());
        }
        result
    }

    /// Puts just the closure's captures in view, and gives the frame around it.
    pub(super) fn enter_closure(&mut self, closure: &Closure) -> Frame {
        let mut captured = Vec::new();
        if self.tracer.is_on() {
            let own = closure.variables();
            closure.body.any(&mut |expr| {
                if let Rust::Local(id) = expr.kind
                    && !own.contains(&id)
                    && !captured.contains(&id)
                    && self.places.contains_key(&id)
                    && !self.locals[id.0].is_drop_flag()
                {
                    captured.push(id);
                }
                false
            });
        }
        self.visible.clone_from(&captured);
        let frame = Frame {
            body: closure.body.span,
            outer: captured,
            is_closure: true,
        };
        std::mem::replace(&mut self.tracer.frame, frame)
    }

    pub(super) fn trace_unassigned(&mut self, id: LocalId) {
        if self.tracer.is_on()
            && let Place::Ref(flag) = self.location("is_assigned", term::boolean(false))
        {
            self.tracer.assigned.insert(id, flag);
        }
    }

    pub(super) fn trace_assignment(&mut self, target: &tree::Expr) {
        if let Rust::Local(id) = target.kind
            && let Some(flag) = self.tracer.assigned.get(&id)
        {
            self.perform(term::assign(flag, term::boolean(true)));
        }
    }

    fn print(&mut self, span: Span, moment: Moment, ids: Vec<LocalId>) {
        let (mut variables, mut values): (Vec<Watched>, Vec<Expr>) = Default::default();
        for id in ids {
            let (local, place) = (&self.locals[id.0], self.places[&id].clone());
            // A borrow that has ended may name an element that is gone.
            let is_alive = self
                .tracer
                .last_uses
                .get(&id)
                .is_some_and(|last| *last >= span.start)
                || self.tracer.frame.outer.contains(&id) && !local.changes;
            let is_borrow = *local.ty.head() == Head::Ref(true);
            if is_borrow && !is_alive {
                continue;
            }
            let mut shape = Shape::Never;
            let mut value = self.closed(|this| {
                let (own, value) = if is_borrow {
                    let target = Place::Behind(this.read(place));
                    let (target, value) = this.snapshot(local.ty.inner(), target);
                    (Shape::Mut(Box::new(target)), value)
                } else {
                    this.snapshot(&local.ty, place)
                };
                shape = own;
                value
            });
            let flag = self.tracer.assigned.get(&id);
            let is_deferred = flag.is_some();
            if let Some(flag) = flag {
                let held = term::binary(BinaryOp::Cons, value, term::nil());
                value = term::choose(term::deref(flag), held, term::nil());
            }
            if let Some(shadowed) = variables.iter().position(|it| it.name == local.name) {
                variables.remove(shadowed);
                values.remove(shadowed);
            }
            let name = local.name.clone();
            variables.push(Watched {
                name,
                shape,
                is_deferred,
            });
            values.push(value);
        }
        let mark = self
            .context
            .mark(Some(span), Role::Trace(moment, variables), &rules::VARIABLE);
        self.step(StepKind::Do(Expr {
            mark,
            ..term::unary(UnaryOp::Print, term::pack(values))
        }));
    }

    /// The value in a place, with the contents of the cells that its fields and pointers lead to.
    fn snapshot(&mut self, ty: &Ty, place: Place) -> (Shape, Expr) {
        let plain = boundary::traced_shape(&self.context.layouts, ty);
        if !plain.any(&|part| matches!(part, Shape::Opaque(_))) {
            return (plain, self.read(place));
        }
        let (layouts, needs) = (&self.context.layouts, self.context.program.needs);
        let is_struct = !layouts.is_recursive(ty)
            && layouts
                .data(ty)
                .is_some_and(|it| !it.in_library && !it.is_enum);
        let (lang, contents) = match layouts.lang(ty) {
            _ if *ty.head() == Head::Ref(false) => {
                let (shape, value) = self.snapshot(ty.inner(), place);
                return (Shape::Ref(Box::new(shape)), value);
            }
            _ if is_struct => return self.snapshot_of_struct(ty, place),
            Some(LangType::Rc) if needs.tracking == Tracking::Value => (LangType::Rc, place),
            Some(lang @ (LangType::Cell | LangType::RefCell)) if needs.numbers_cells => {
                let (store, index) = (self.cell_store(ty), self.read(place));
                let entry = self.in_store(&store, SeqOp::Get, vec![index]);
                let contents = if lang == LangType::Cell {
                    entry
                } else {
                    term::part(entry, 0, 2)
                };
                (lang, Place::Value(contents))
            }
            Some(lang @ (LangType::Cell | LangType::RefCell)) => {
                let slot = self.field(place, ty, 0, 0);
                (lang, Place::Behind(self.read(slot)))
            }
            _ => return (plain, self.read(place)),
        };
        let (inner, value) = self.snapshot(ty.inner(), contents);
        let shape = Shape::Std {
            kind: StdKind::Container,
            lang,
            path: format!("std::{}", lang.path()),
            arguments: Vec::new(),
            inner: Box::new(inner),
        };
        (shape, value)
    }

    fn snapshot_of_struct(&mut self, ty: &Ty, place: Place) -> (Shape, Expr) {
        let variant = &self.context.program.data[ty].variants[0];
        let (mut fields, mut values) = (Vec::new(), Vec::new());
        for (index, (name, field_type)) in variant.fields.iter().enumerate() {
            let field = self.field(place.clone(), ty, 0, index);
            let (shape, value) = self.snapshot(field_type, field);
            fields.push((name.to_string(), shape));
            values.push(value);
        }
        let name = variant.name.to_string();
        let data = DataShape {
            paths: [name.clone(), name.clone()],
            arguments: Vec::new(),
            lang: None,
            is_enum: false,
            variants: vec![VariantShape {
                name,
                form: variant.form,
                fields,
            }],
        };
        (Shape::Data(Rc::new(data)), term::pack(values))
    }
}
