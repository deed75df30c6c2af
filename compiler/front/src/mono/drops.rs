//! Writes out the drops, at the ends of the scopes that elaboration has marked.
//!
//! Each variable or temporary that needs one becomes a *slot*: a variable at the top of its function, with a
//! flag that says whether it holds a value. A move clears the flag, and each way out of the slot's scope drops
//! it if the flag is set. A panic drops nothing, and `laws/unwinding.rs` finds where that could be seen.
//!
//! ```text
//! {                          a_is_set = false;
//!     let a = make();        a = make(); a_is_set = true;
//!     if c { take(a) }       if c { a_is_set = false; take(a) }
//! }                          if a_is_set { drop(a) }
//! ```

mod closures;
mod control;
mod exit;
mod parts;
mod patterns;
mod reuse;

use rustc_hash::FxHashMap;
use syntax::ast::FunctionKind;

use self::parts::Part;
use self::reuse::Flow;
use super::Instantiator;
use crate::lang::LangType;
use crate::resolve::FunctionId;
use crate::tree::{
    Body, Expr, ExprKind, Label, Lifetime, Local, LocalId, Pattern, ScopeId, Statement,
};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Span};

/// Why a function of the library is refused when it takes a value from behind a reference, or takes it twice.
const CARELESS: &str = "this function of std, on a value";

struct Dropper<'i, 'a> {
    instantiator: &'i mut Instantiator<'a>,
    locals: &'i mut Vec<Local>,
    frame: Frame,
    /// Each part that moves out of a slot, with the flag that says whether it is gone.
    moved_parts: Vec<(Part, LocalId)>,
    /// The slots that are never assigned once they have a value.
    fixed: Vec<LocalId>,
}

/// The state of one function or closure.
#[derive(Default)]
struct Frame {
    flags: FxHashMap<LocalId, LocalId>,
    /// The slots of the functions around a closure.
    captured: Vec<LocalId>,
    declarations: Vec<Statement>,
    /// The slots of each open scope, in the order in which they came to be.
    scopes: Vec<Vec<LocalId>>,
    /// The position among those of each scope that a temporary may name.
    positions: FxHashMap<ScopeId, usize>,
    /// How many scopes lie outside each loop or labelled block.
    depths: FxHashMap<Label, usize>,
    /// The label that stands for `return`, if there is one.
    exit: Option<Label>,
}

impl Instantiator<'_> {
    /// The body's types are concrete.
    pub(super) fn insert_drops(&mut self, function: FunctionId, body: &mut Body) {
        let (items, mut is_needed) = (self.items, false);
        body.types_mut(&mut |ty: &mut Ty, span| is_needed |= self.needs_drop(ty, span));
        if !is_needed {
            return;
        }
        let in_library = items.in_library(items[function].module);
        if in_library {
            self.remove_dead_branches(&mut body.value);
        } else {
            items.depends_on_edition.set(true);
        }
        let (frame, moved_parts, fixed) = Default::default();
        let mut dropper = Dropper {
            instantiator: self,
            locals: &mut body.locals,
            frame,
            moved_parts,
            fixed,
        };
        if in_library {
            let mut flow = Flow::default();
            dropper.follow_moves(&mut flow, &body.value);
            if flow.has_reuse {
                return dropper.refuse(body.value.span, CARELESS);
            }
        }
        dropper.function(&mut body.parameters, &mut body.value);
        if !dropper.moved_parts.is_empty() {
            dropper.split_drops(&mut body.value);
        }
    }

    /// What the library does for other types need not suit a value that needs a drop.
    fn remove_dead_branches(&mut self, expr: &mut Expr) {
        if let ExprKind::If(..) = expr.kind {
            let branch = self.settled(expr, &[]);
            if !std::ptr::eq(branch, expr) {
                *expr = branch.clone();
            }
        }
        expr.children_mut(|child| self.remove_dead_branches(child));
    }
}

impl Dropper<'_, '_> {
    fn refuse(&self, span: Span, what: &str) {
        self.instantiator.items.error(Diagnostic::unsupported(
            span,
            format!("{what} that needs `Drop`"),
        ));
    }

    /// Refuses a move out of a place that no slot owns.
    fn refuse_move(&self, span: Span) {
        if span.in_library() {
            self.refuse(span, CARELESS);
        } else {
            self.refuse(span, "moving this part out of a value");
        }
    }

    fn needs_drop(&mut self, expr: &Expr) -> bool {
        self.instantiator.needs_drop(&expr.ty, expr.span)
    }

    fn variable(&mut self, name: &str, ty: &Ty, span: Span) -> LocalId {
        self.locals.push(Local::hidden(name, ty.clone(), span));
        LocalId(self.locals.len() - 1)
    }

    fn read(&self, id: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(id), self.locals[id.0].ty.clone(), span)
    }

    fn declare(&self, id: LocalId, value: Option<Expr>) -> Statement {
        let Local { ty, span, .. } = &self.locals[id.0];
        Statement::Let {
            pattern: Pattern::bind(id, ty.clone(), *span),
            value,
            otherwise: None,
            span: *span,
        }
    }

    /// Evaluates `value` now, and gives what reads it later.
    fn keep(&mut self, name: &str, value: Expr) -> (Statement, Expr) {
        let (id, span) = (self.variable(name, &value.ty, value.span), value.span);
        (self.declare(id, Some(value)), self.read(id, span))
    }

    fn declare_at_top(&mut self, id: LocalId, value: Option<Expr>) {
        (self.locals[id.0].assignable, self.locals[id.0].changes) = (true, true);
        self.frame.declarations.push(self.declare(id, value));
    }

    /// A new flag, which starts as `false`.
    fn flag(&mut self, name: &str, span: Span) -> LocalId {
        let flag = self.variable(name, &Head::Bool.into(), span);
        self.declare_at_top(flag, Some(truth(false, span)));
        flag
    }

    /// Makes the variable a slot of the given scope, or else of the innermost.
    fn open_slot(&mut self, slot: LocalId, scope: Option<usize>) {
        let Local { name, span, .. } = self.locals[slot.0].clone();
        if !self.locals[slot.0].assignable {
            self.fixed.push(slot);
        }
        self.declare_at_top(slot, None);
        let flag = self.flag(&format!("{name}__live"), span);
        self.locals[flag.0].flag_of = Some(slot);
        self.frame.flags.insert(slot, flag);
        let scope = scope.unwrap_or(self.frame.scopes.len() - 1);
        self.frame.scopes[scope].push(slot);
    }

    fn mark(&self, slot: LocalId, is_live: bool, span: Span) -> Expr {
        let Some(&flag) = self.frame.flags.get(&slot) else {
            self.refuse(span, "a closure that takes or replaces a value");
            return Expr::unit(span);
        };
        assign(self.read(flag, span), truth(is_live, span))
    }

    fn fill(&self, slot: LocalId, value: Expr) -> Vec<Expr> {
        let span = value.span;
        vec![
            assign(self.read(slot, span), value),
            self.mark(slot, true, span),
        ]
    }

    fn release(&self, slot: LocalId) -> Expr {
        let span = self.locals[slot.0].span;
        let call = self
            .instantiator
            .drop_call(self.read(slot, span).borrow(true));
        let then = Box::new(Expr::sequence(vec![self.mark(slot, false, span)], call));
        let is_live = self
            .frame
            .flags
            .get(&slot)
            .map_or(truth(false, span), |flag| self.read(*flag, span));
        is_live.wrap(Ty::unit(), |is_live| {
            ExprKind::If(is_live, then, Box::new(Expr::unit(span)))
        })
    }

    /// The drops for leaving all but the first `depth` scopes.
    fn unwind(&self, depth: usize) -> Vec<Expr> {
        self.frame.scopes[depth..]
            .iter()
            .flatten()
            .rev()
            .map(|slot| self.release(*slot))
            .collect()
    }

    /// Works in a new scope, and gives the drops for its end.
    fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Expr>) {
        self.frame.scopes.push(Vec::new());
        let result = work(self);
        let drops = self.unwind(self.frame.scopes.len() - 1);
        self.frame.scopes.pop();
        (result, drops)
    }

    /// Makes `expr` run the steps before it gives its value.
    fn follow(&mut self, expr: &mut Expr, mut steps: Vec<Expr>) {
        if steps.is_empty() || expr.ty.is_never() {
            return;
        }
        *expr = if expr.ty.is_unit() {
            steps.insert(0, expr.take());
            Expr::sequence(steps, Expr::unit(expr.span))
        } else {
            let (first, value) = self.keep("value", expr.take());
            Expr::block(
                [first]
                    .into_iter()
                    .chain(steps.into_iter().map(Statement::Expr))
                    .collect(),
                value,
            )
        };
    }

    /// Opens the scope that a condition or a `let` holds, if it has one, and takes its mark off.
    fn open_held(&mut self, expr: &mut Expr) {
        if let ExprKind::Held(id, inner) = &mut expr.kind {
            self.frame
                .positions
                .insert(*id, self.frame.scopes.len() - 1);
            *expr = inner.take();
        }
    }

    fn function(&mut self, parameters: &mut [Pattern], body: &mut Expr) {
        // A closure may assign to a variable that it has borrowed, and move out of one that it owns.
        let inner = Frame {
            flags: self.frame.flags.clone(),
            captured: self.frame.flags.keys().copied().collect(),
            ..Frame::default()
        };
        let outer = std::mem::replace(&mut self.frame, inner);
        self.label_exit(body);
        let ((), drops) = self.scope(|this| {
            let entry = parameters
                .iter_mut()
                .flat_map(|parameter| this.parameter(parameter))
                .collect();
            this.expr(body);
            *body = Expr::block(entry, body.take());
        });
        self.follow(body, drops);
        *body = Expr::block(
            std::mem::replace(&mut self.frame, outer).declarations,
            body.take(),
        );
    }

    fn expr(&mut self, expr: &mut Expr) {
        let (span, is_owned) = (expr.span, self.needs_drop(expr));
        match &mut expr.kind {
            ExprKind::Move(place) if is_owned => match self.source(place) {
                Some(part) if matches!(place.kind, ExprKind::Local(_)) => {
                    *expr = Expr::sequence(vec![self.give_up(part, span)], expr.take());
                }
                Some(part) => {
                    let note = self.give_up(part, span);
                    self.follow(expr, vec![note]);
                }
                None => self.refuse_move(span),
            },
            ExprKind::Construct { base: Some(_), .. } if is_owned => self.update(expr),
            ExprKind::Temporary(..) => {
                self.temporary(expr);
            }
            ExprKind::Assign(..) => self.assignment(expr),
            ExprKind::Closure(_) => self.closure(expr),
            ExprKind::Construct { .. }
                if self.instantiator.items.lang_of(&expr.ty) == Some(LangType::Owning) =>
            {
                self.owning(expr)
            }
            _ => self.control(expr),
        }
    }

    /// `S { a, ..base }` moves the other fields out of the base.
    fn update(&mut self, expr: &mut Expr) {
        let (ty, span, may_jump) = (expr.ty.clone(), expr.span, expr.may_jump());
        let ExprKind::Construct {
            fields,
            base: Some(base),
            ..
        } = &mut expr.kind
        else {
            return;
        };
        fields.iter_mut().for_each(|(_, field)| self.expr(field));
        let whole = match self.source(base) {
            Some(whole) if !may_jump => whole,
            _ => return self.refuse_move(span),
        };
        let mut notes = Vec::new();
        let types = self.instantiator.field_types(&ty, 0, span);
        for (index, field) in types.iter().enumerate() {
            let is_given = fields.iter().any(|(own, _)| *own == index);
            if !is_given && self.instantiator.needs_drop(field, span) {
                notes.push(self.give_up(whole.field(0, index), span));
            }
        }
        self.follow(expr, notes);
    }

    /// Gives a temporary that needs a drop its slot.
    fn temporary(&mut self, expr: &mut Expr) -> Option<LocalId> {
        let ExprKind::Temporary(lifetime, value) = &mut expr.kind else {
            return None;
        };
        self.expr(value);
        let (ty, span) = (value.ty.clone(), value.span);
        // A static is never dropped.
        let is_static = matches!(&value.kind, ExprKind::Call(it, _)
            if self.instantiator.items[it.function].syntax.kind == FunctionKind::Static);
        if is_static || !self.needs_drop(value) {
            return None;
        }
        let scope = match lifetime {
            Lifetime::Until(id) => self.frame.positions[id],
            Lifetime::After(id) => self.frame.positions[id] - 1,
        };
        let slot = self.variable("temporary", &ty, span);
        self.open_slot(slot, Some(scope));
        *expr = Expr::sequence(
            self.fill(slot, value.take()),
            self.read(slot, span).borrow(true),
        )
        .deref(ty);
        Some(slot)
    }

    /// The old value is dropped once the new one is ready.
    fn assignment(&mut self, expr: &mut Expr) {
        let ExprKind::Assign(place, value) = &mut expr.kind else {
            return;
        };
        self.expr(value);
        self.expr(place);
        if !self.needs_drop(place) {
            return;
        }
        let (first, value) = self.keep("value", value.take());
        let mut statements = vec![first];
        if let ExprKind::Local(slot) = place.kind {
            statements.extend(
                [self.release(slot)]
                    .into_iter()
                    .chain(self.fill(slot, value))
                    .map(Statement::Expr),
            );
        } else if self.part_at(place).is_some() {
            let drop = self.instantiator.drop_call((**place).clone().borrow(true));
            statements.extend([drop, assign(place.take(), value)].map(Statement::Expr));
        } else {
            let (ty, (second, pointer)) = (
                place.ty.clone(),
                self.keep("place", place.take().borrow(true)),
            );
            statements.push(second);
            statements.extend(
                [
                    self.instantiator.drop_call(pointer.clone()),
                    assign(pointer.deref(ty), value),
                ]
                .map(Statement::Expr),
            );
        }
        *expr = Expr::block(statements, Expr::unit(expr.span));
    }
}

fn truth(holds: bool, span: Span) -> Expr {
    Expr::new(ExprKind::Bool(holds), Head::Bool.into(), span)
}

fn assign(place: Expr, value: Expr) -> Expr {
    place.wrap(Ty::unit(), |place| ExprKind::Assign(place, Box::new(value)))
}
