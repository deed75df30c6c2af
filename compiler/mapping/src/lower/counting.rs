//! `for` loops that become a plain count: over a range, or over the elements of a slice.

use bils::{BinaryOp, Binder, Expr, Mark, Name};
use front::tree::{self, ExprKind as Rust, ForRange, PatternKind};
use front::ty::{Head, Ty};

use super::variable::Style;
use super::{Lowering, Place};
use crate::flow::{self, Statement};
use crate::{Role, rules, term};

/// Whether it only reads a part of a variable that never changes.
fn is_fixed(expr: &tree::Expr, locals: &[tree::Local]) -> bool {
    match &expr.kind {
        Rust::Local(id) => !locals[id.0].changes,
        Rust::Borrow(false, whole) | Rust::Field(whole, _) => is_fixed(whole, locals),
        Rust::Deref(pointer) => *pointer.ty.head() == Head::Ref(false) && is_fixed(pointer, locals),
        _ => false,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn for_range(&mut self, range: &ForRange) -> Expr {
        let variable = range.pattern.variable();
        let stem = variable.map_or("count".into(), |id| self.locals[id.0].name.clone());
        // A closure that is made in the body may outlive its pass, so each pass then has its own variable.
        let has_closure = range.body.any(&mut |part| matches!(part.kind, Rust::Closure(_)));
        let counts_itself = variable.filter(|id| !self.locals[id.0].changes && !has_closure);
        let start = self.value(&range.start);
        let counter = self.counter(
            &if counts_itself == variable { stem.to_string() } else { format!("{stem}__next") },
            start,
        );
        let end = self.value(&range.end);
        let end =
            if is_fixed(&range.end, self.locals) { end } else { self.named(&format!("{stem}__end"), end) };
        let op = if range.inclusive { BinaryOp::LessEqual } else { BinaryOp::Less };
        self.count(
            range.label,
            &counter,
            term::binary(op, term::deref(&counter), end),
            &range.body,
            &mut |this| match counts_itself {
                Some(id) => this.introduce(id, Place::Ref(counter.clone())),
                None => this.destructure(&range.pattern, term::deref(&counter), Style::Location),
            },
        )
    }

    /// The loop that a block stands for, if that is a `for` over `iter()` or `iter_mut()` of a slice.
    pub(super) fn for_elements(&mut self, statements: &[tree::Statement], last: &tree::Expr) -> Option<Expr> {
        let (
            [tree::Statement::Let { pattern: state, value: Some(items), .. }],
            Rust::While(label, condition, body),
        ) = (statements, &last.kind)
        else {
            return None;
        };
        let Rust::Let(some, _) = &condition.kind else { return None };
        let PatternKind::Variant(_, fields) = &some.kind else { return None };
        // Only a `for` makes a hidden iterator in the user's code, and so nothing else can use it.
        state.variable().filter(|id| self.locals[id.0].hidden && &*self.locals[id.0].name == "iter")?;
        let counted = self.receiver(items, "enumerate");
        let items = counted.unwrap_or(items);
        let items = self.receiver(items, "copied").unwrap_or(items);
        let slice =
            self.receiver(items, "iter").or_else(|| self.receiver(items, "iter_mut")).filter(|slice| {
                matches!(slice.ty.head(), Head::Ref(_)) && *slice.ty.inner().head() == Head::Slice
            })?;
        let is_mutable = *slice.ty.head() == Head::Ref(true);
        let mut pointer = slice;
        while let Rust::Borrow(_, target) = &pointer.kind
            && let Rust::Deref(same) = &target.kind
            && same.ty == pointer.ty
        {
            pointer = same;
        }
        if let Rust::Unsize(array) = &pointer.kind
            && array.ty.head() == pointer.ty.head()
        {
            pointer = array;
        }
        let container = pointer.ty.inner();
        let whole = match &pointer.kind {
            Rust::Borrow(true, target) => self.place(target, true),
            _ => Self::target(self.value(pointer), &pointer.ty),
        };
        let whole = match whole {
            Place::Value(_) if is_fixed(pointer, self.locals) => whole,
            Place::Value(items) => Place::Value(self.named("items", items)),
            _ => self.pinned(whole),
        };
        let (pattern, body) = self.item_pattern(&fields[0].1, body);
        let counter = self.counter("index", term::int(0));
        let test = term::binary(BinaryOp::Less, term::deref(&counter), self.length(whole.clone(), container));
        Some(self.count(*label, &counter, test, body, &mut |this| {
            let element = Self::element(whole.clone(), container, term::deref(&counter), true);
            let item = if is_mutable { this.borrow_mutably(element) } else { this.read(element) };
            let item = if counted.is_some() { term::pack(vec![term::deref(&counter), item]) } else { item };
            this.destructure(pattern, item, Style::Name);
        }))
    }

    /// The pattern that the user wrote, which the front end may have moved into the body.
    fn item_pattern<'e>(
        &self,
        item: &'e tree::Pattern,
        body: &'e tree::Expr,
    ) -> (&'e tree::Pattern, &'e tree::Expr) {
        if let Some(id) = item.variable().filter(|id| self.locals[id.0].hidden)
            && let Rust::Block(statements, rest) = &body.kind
            && let [tree::Statement::Let { pattern, value: Some(value), otherwise: None, .. }] =
                &statements[..]
            && matches!(value.kind, Rust::Local(read) if read == id)
        {
            return (pattern, rest);
        }
        (item, body)
    }

    /// The one argument of a call to a library function with this name.
    fn receiver<'e>(&self, call: &'e tree::Expr, method: &str) -> Option<&'e tree::Expr> {
        let Rust::Call(instance, arguments) = &call.kind else { return None };
        let function = &self.context.program.functions[self.context.program.position(instance)];
        let is_meant =
            function.span.library.is_some() && function.path.last().is_some_and(|name| &**name == method);
        arguments.first().filter(|_| is_meant && arguments.len() == 1)
    }

    fn counter(&mut self, name: &str, start: Expr) -> Name {
        let Place::Ref(name) = self.location(name, start) else { unreachable!("a location is a `ref`") };
        self.link_last_step(&rules::FOR);
        name
    }

    fn count(
        &mut self,
        label: tree::Label,
        counter: &Name,
        test: Expr,
        body: &tree::Expr,
        bind: &mut dyn FnMut(&mut Self),
    ) -> Expr {
        self.region(&Ty::unit(), |this, done| {
            this.repeat(&rules::FOR, |this, again| {
                this.when(test, &rules::FOR, &mut |this| {
                    bind(this);
                    let advance = this.label();
                    this.loops.insert(label, (done, advance));
                    let (body, ()) = this.apart(|this| this.effect(body));
                    if flow::exits(&body).jumps.contains(&advance) {
                        this.statements.push(Statement::Block { label: advance, result: Binder::Unit, body });
                    } else {
                        this.statements.extend(body);
                    }
                    this.perform(term::assign(
                        counter,
                        term::binary(BinaryOp::Add, term::deref(counter), term::int(1)),
                    ));
                    let mark = this.here(Role::Expression, &rules::FOR);
                    this.go_to(again, mark);
                });
                this.go_to(done, Mark::default());
            });
        })
    }
}
