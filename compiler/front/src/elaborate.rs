//! Elaboration: says once, in the tree, what Rust leaves implicit about order, places, temporaries and moves.
//!
//! It works on a generic body, as rustc does when it builds MIR, and keeps the structured control flow. Afterwards
//! operands and places are evaluated from left to right, every operator is built in, and closures share all the
//! variables that they name. The later stages rely on that, and decide none of it again.

mod captures;
mod closure_copies;
mod consumption;
mod loops;
mod moves;
mod mutability;
mod operators;
mod rereads;
mod temporaries;
pub(crate) mod uses;

use crate::lang::LangFunction;
use crate::resolve::Items;
use crate::solve::Solver;
use crate::tree::{Body, Expr, ExprKind, Instance, Local, LocalId, Pattern, ScopeId, Statement};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Name, Span};

/// What the passes share.
struct Context<'s, 'a> {
    items: &'a Items,
    /// It knows the bounds of the body's generic parameters.
    solver: &'s mut Solver<'a>,
    locals: Vec<Local>,
    in_library: bool,
    scope_count: usize,
}

pub(crate) fn elaborate(solver: &mut Solver, body: &mut Body, in_library: bool) {
    let mut context = Context::new(solver, body, in_library);
    let value = &mut body.value;
    // The others then meet fewer kinds of loop.
    loops::lower(&mut context, value, loops::Lists::Counted);
    // Temporaries are extended by how an expression is written, which the rewriting below obscures.
    temporaries::assign_scopes(&mut context, value);
    operators::desugar(&mut context, value);
    consumption::move_callees(&mut context, value);
    // Only now is each mutable borrow in the tree, and the next two must know what can change.
    mutability::check(&mut context, value);
    rereads::expose(&mut context, value);
    captures::bind(&mut context, value);
    // The variables that the others have added move too.
    moves::mark(&mut context, value);
    body.locals = context.locals;
}

/// The body as rustc's borrow checker sees it, before the rewriting that only the bils needs.
pub(crate) fn for_borrowck(solver: &mut Solver, mut body: Body) -> Body {
    let mut context = Context::new(solver, &mut body, false);
    loops::lower(&mut context, &mut body.value, loops::Lists::Iterated);
    temporaries::assign_scopes(&mut context, &mut body.value);
    operators::desugar(&mut context, &mut body.value);
    body.locals = context.locals;
    body
}

/// For a body that the compiler has written, which may use operators but leaves nothing else implicit.
pub(crate) fn desugar_operators(solver: &mut Solver, body: &mut Body) {
    let mut context = Context::new(solver, body, true);
    operators::desugar(&mut context, &mut body.value);
    body.locals = context.locals;
}

impl<'s, 'a> Context<'s, 'a> {
    fn new(solver: &'s mut Solver<'a>, body: &mut Body, in_library: bool) -> Self {
        Context {
            items: solver.items,
            solver,
            locals: std::mem::take(&mut body.locals),
            in_library,
            scope_count: 0,
        }
    }

    fn report(&self, span: Span, code: &'static str, message: impl Into<String>) {
        self.items.error(Diagnostic::new(span, message).code(code));
    }

    fn new_scope(&mut self) -> ScopeId {
        self.scope_count += 1;
        ScopeId(self.scope_count)
    }

    fn new_local(&mut self, name: impl Into<Name>, ty: &Ty, span: Span) -> LocalId {
        self.locals.push(Local::hidden(name, ty.clone(), span));
        LocalId(self.locals.len() - 1)
    }

    fn read(&self, id: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(id), self.locals[id.0].ty.clone(), span)
    }

    /// A `let` that evaluates the value into a new variable.
    fn keep(&mut self, name: impl Into<Name>, value: Expr) -> (Statement, LocalId) {
        let (id, span) = (self.new_local(name, &value.ty, value.span), value.span);
        (
            Statement::binding(Pattern::bind(id, value.ty.clone(), span), value),
            id,
        )
    }

    fn call(
        &self,
        function: LangFunction,
        types: Vec<Ty>,
        arguments: Vec<Expr>,
        result: Ty,
        span: Span,
    ) -> Expr {
        let instance = Instance {
            function: self.items.lang_function(function),
            arguments: types,
        };
        Expr::new(ExprKind::Call(instance, arguments), result, span)
    }

    /// Whether a place holds one value for as long as its variable lives.
    fn is_constant(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Local(id) => {
                let local = &self.locals[id.0];
                !local.assignable && !local.is_deferred && !local.changes
            }
            ExprKind::Deref(pointer) if *pointer.ty.head() == Head::Ref(true) => false,
            ExprKind::Field(base, _) | ExprKind::Deref(base) => self.is_constant(base),
            _ => false,
        }
    }

    /// Whether a place is reached through a reference that may be made to point elsewhere.
    fn may_be_repointed(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Deref(pointer) if matches!(pointer.ty.head(), Head::Ref(_)) => {
                !self.is_constant(pointer)
            }
            ExprKind::Field(base, _) | ExprKind::Index(base, _) | ExprKind::Deref(base) => {
                self.may_be_repointed(base)
            }
            _ => false,
        }
    }
}
