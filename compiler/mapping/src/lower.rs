//! One function's typed tree to bils. Lowering an expression adds statements and gives a term.

mod control;
mod counting;
mod data;
mod expression;
mod fields;
mod float;
mod function;
mod intrinsic;
mod lending;
mod operator;
mod order;
mod pattern;
mod place;
mod store;
mod trace;
mod unsize;
mod variable;

use std::rc::Rc;

use bils::{Binder, Expr, ExprKind, Mark, Name, Step, StepKind, Stop};
use front::tree::{self, Local, LocalId};
use front::ty::Ty;
use front::{Span, limits};
use rustc_hash::FxHashMap;

pub use crate::context::stores::StoreKind;
pub use order::definitions;
pub use place::Place;

use trace::Tracer;

use crate::context::Context;
use crate::flow::{self, Label, Statement};
use crate::names::Names;
use crate::{Role, Rule, rules, term};

pub struct Lowering<'c, 'p> {
    pub context: &'c mut Context<'p>,
    pub names: Names,
    statements: Vec<Statement>,
    locals: &'p [Local],
    places: FxHashMap<LocalId, Place>,
    /// The user's variables that are in scope, for a trace.
    visible: Vec<LocalId>,
    tracer: Tracer<'p>,
    parameters: Vec<LocalId>,
    /// Where `break` and `continue` go.
    loops: FxHashMap<tree::Label, (Label, Label)>,
    /// Where `return` goes.
    exit: Label,
    label_count: usize,
    /// The getters named here. They are quiet until the function ends, when their names are free again.
    getters: Vec<Name>,
    /// The innermost piece of the user's text. A library function has none.
    span: Option<Span>,
    /// Where to report what cannot be translated.
    cause: Span,
    /// The position of the function. The entry wrapper has none.
    position: Option<usize>,
    /// The positions of the functions that it uses.
    callees: Vec<usize>,
    /// Those of the entry wrapper, if this is it.
    pub pools: Vec<crate::boundary::OpenPool>,
}

impl Drop for Lowering<'_, '_> {
    fn drop(&mut self) {
        for getter in &self.getters {
            self.context.quiet.remove(getter);
        }
    }
}

impl<'c, 'p> Lowering<'c, 'p> {
    pub fn new(context: &'c mut Context<'p>, locals: &'p [Local], cause: Span) -> Self {
        let (statements, places, visible, parameters, loops, getters) = Default::default();
        let names = context.names.sibling();
        Lowering {
            context,
            names,
            statements,
            locals,
            places,
            visible,
            tracer: Tracer::default(),
            parameters,
            loops,
            exit: Label(0),
            label_count: 1,
            getters,
            span: None,
            cause,
            position: None,
            callees: Vec::new(),
            pools: Vec::new(),
        }
    }

    fn label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count)
    }

    fn refuse(&mut self, what: impl std::fmt::Display) {
        self.context.refuse(self.span.unwrap_or(self.cause), what);
    }

    /// Refuses a type whose values are too large to write out.
    fn fits(&mut self, ty: &Ty) -> bool {
        let fits = self.context.layouts.size(ty) <= limits::VALUE_SIZE;
        if !fits {
            self.refuse(format_args!(
                "values of `{ty}`, which hold more than {} scalars",
                limits::VALUE_SIZE
            ));
        }
        fits
    }

    /// Runs `work` for the text at the span, unless that is the library's.
    fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.span;
        self.span = if span.in_library() { outer } else { Some(span) };
        let result = work(self);
        self.span = outer;
        result
    }

    fn here(&mut self, role: Role, rule: &'static Rule) -> Mark {
        self.span
            .map(|span| self.context.mark(Some(span), role, rule))
            .unwrap_or_default()
    }

    /// Links a term to the user's text, unless a smaller piece of it has done so.
    fn marked(&mut self, mut expr: Expr, rule: &'static Rule) -> Expr {
        if expr.mark.origin.is_none() {
            expr.mark.origin = self.here(Role::Expression, rule).origin;
        }
        expr
    }

    /// Links the last term of a block, which is all that stays in place when the block is opened.
    fn marked_within(&mut self, block: Expr, rule: &'static Rule) -> Expr {
        let ExprKind::Block(steps, last) = block.kind else {
            return self.marked(block, rule);
        };
        Expr::block(steps, self.marked(*last, rule))
    }

    pub fn bot(&mut self, stop: Stop, message: impl Into<Rc<str>>) -> Expr {
        let (message, findings): (Rc<str>, _) = (message.into(), &mut self.context.findings);
        // What std leaves unspecified ends in such a stop too, behind a choice of the same name.
        let is_unspecified = findings.open_choices.iter().any(|what| **what == *message);
        findings.may_be_undefined |= matches!(stop, Stop::Undefined) && !is_unspecified;
        let rule = if matches!(stop, Stop::Rejected) {
            &rules::WRAPPER
        } else {
            &rules::PANIC
        };
        Expr {
            mark: self.context.mark(self.span, Role::Stop(message), rule),
            ..term::bot(stop)
        }
    }

    pub fn step(&mut self, step: impl Into<Step>) {
        self.statements.push(Statement::Step(step.into()));
    }

    /// The statements so far, which must all be steps.
    pub fn take_steps(&mut self) -> Vec<Step> {
        let step = |statement| match statement {
            Statement::Step(step) => step,
            _ => unreachable!("the entry wrapper has no jumps"),
        };
        self.statements.drain(..).map(step).collect()
    }

    /// Moves the steps of a block out of it, so that the text stays flat.
    fn opened(&mut self, expr: Expr) -> Expr {
        let ExprKind::Block(steps, result) = expr.kind else {
            return expr;
        };
        self.statements
            .extend(steps.into_iter().map(Statement::Step));
        *result
    }

    /// Evaluates a term of type `()`.
    pub fn perform(&mut self, effect: Expr) {
        let effect = self.opened(effect);
        if !term::is_pure(&effect) {
            self.step(StepKind::Do(effect));
        }
    }

    /// Evaluates a term now, and gives one that may be repeated and moved.
    pub fn named(&mut self, name: &str, value: Expr) -> Expr {
        let value = self.opened(value);
        if term::is_atomic(&value) {
            return value;
        }
        let name = self.names.fresh(name);
        self.step(StepKind::Let(term::binder(&name), value));
        term::var(&name)
    }

    /// Keeps the statements that `work` makes apart.
    fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let (outer, visible) = (std::mem::take(&mut self.statements), self.visible.len());
        let passed = self.tracer.passed.len();
        let result = work(self);
        self.visible.truncate(visible);
        self.tracer.passed.truncate(passed);
        (std::mem::replace(&mut self.statements, outer), result)
    }

    fn are_quiet(&self, statements: &[Statement]) -> bool {
        statements.iter().all(|statement| match statement {
            Statement::Step(step) => self.context.is_quiet(term::step_body(step)),
            _ => false,
        })
    }

    /// Whether a term may be evaluated after statements that Rust runs after it.
    fn may_wait(&self, earlier: &Expr, later: &[Statement]) -> bool {
        later.is_empty()
            || term::is_atomic(earlier)
            || matches!(earlier.kind, ExprKind::Fun(..))
            || self.are_quiet(later) && self.context.is_quiet(earlier)
    }

    /// Terms that give Rust's values when they are evaluated in this order.
    fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e tree::Expr>) -> Vec<Expr> {
        let mut values: Vec<Expr> = Vec::new();
        for expr in exprs {
            let (statements, value) = self.apart(|this| this.value(expr));
            if !statements.is_empty()
                && !values
                    .iter()
                    .all(|earlier| self.may_wait(earlier, &statements))
            {
                values = values
                    .into_iter()
                    .map(|earlier| self.named("operand", earlier))
                    .collect();
            }
            self.statements.extend(statements);
            values.push(value);
        }
        values
    }

    fn structured(&mut self, label: Label, statements: Vec<Statement>) -> Expr {
        flow::structure(&mut self.names, label, statements).unwrap_or_else(|| {
            self.refuse(crate::TOO_DEEP);
            term::unit()
        })
    }

    /// One term for all that `work` does. It must not jump out.
    pub fn closed(&mut self, work: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (mut statements, value) = self.apart(work);
        if statements.is_empty() {
            return value;
        }
        let label = self.label();
        statements.push(Statement::Jump(label, value, Mark::default()));
        self.structured(label, statements)
    }

    /// Code that ends by jumping to the label with its value, or to a label outside.
    fn region(&mut self, ty: &Ty, work: impl FnOnce(&mut Self, Label)) -> Expr {
        let label = self.label();
        let (body, ()) = self.apart(|this| work(this, label));
        if flow::exits(&body)
            .jumps
            .iter()
            .all(|target| *target == label)
        {
            return self.structured(label, body);
        }
        let name = (!ty.is_unit() && !ty.is_never()).then(|| self.names.fresh("value"));
        self.statements.push(Statement::Block {
            label,
            result: name.as_ref().map_or(Binder::Unit, term::binder),
            body,
        });
        name.as_ref().map_or_else(term::unit, term::var)
    }

    fn jump(&mut self, label: Label, expr: &tree::Expr, mark: Mark) {
        let mut value = if expr.ty.is_unit() {
            self.effect(expr);
            term::unit()
        } else {
            self.value(expr)
        };
        if label == self.exit && !expr.ty.is_never() {
            value = self.trace_end(value);
        }
        self.statements.push(Statement::Jump(label, value, mark));
    }

    fn go_to(&mut self, label: Label, mark: Mark) {
        self.statements
            .push(Statement::Jump(label, term::unit(), mark));
    }
}
