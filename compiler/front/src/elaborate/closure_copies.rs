//! Refuses to copy a closure that owns state.
//!
//! Its state lives in bils locations, which copies of the closure would share. Rust gives each copy its own.

use rustc_hash::FxHashSet;

use super::Context;
use super::uses::{Access, each_place, route};
use crate::lang::LangType;
use crate::resolve::Items;
use crate::tree::{BindBy, Expr, ExprKind, LocalId};
use crate::ty::{ClosureId, HAS_CLOSURE, Head, Ty};
use crate::{Diagnostic, Span};

/// What the closures of one body own.
#[derive(Default)]
pub(super) struct Owners {
    /// Those that own a value and change it.
    stateful: FxHashSet<ClosureId>,
    /// Those that own a value that is not `Copy`, and so are only ever moved or cloned.
    unique: FxHashSet<ClosureId>,
    /// Those that own a value whose clone could be told from the value itself.
    distinct: FxHashSet<ClosureId>,
    /// The variables that closures take, and where.
    taken: Vec<(LocalId, Ty, Span)>,
}

impl Owners {
    /// Notes that a closure of this type, at the span, takes the value of a place.
    pub fn note(
        &mut self,
        context: &mut Context,
        closure: &Ty,
        place: &Expr,
        is_changed: bool,
        span: Span,
    ) {
        let Head::Function(_, Some(id)) = *closure.head() else {
            return;
        };
        if is_changed || holds(&place.ty, &self.stateful) {
            self.stateful.insert(id);
        }
        if context.solver.is_moved(&place.ty) || holds(&place.ty, &self.unique) {
            self.unique.insert(id);
            if !is_plain(context.items, &place.ty) {
                self.distinct.insert(id);
            }
        }
        self.taken.extend(
            route(place)
                .local
                .map(|local| (local, place.ty.clone(), span)),
        );
    }

    pub fn refuse_copies(self, context: &mut Context, body: &mut Expr) {
        for (ty, span) in std::mem::take(&mut context.solver.copied_closures) {
            if holds(&ty, &self.stateful) || holds(&ty, &self.distinct) {
                let what = "a copy or a clone of a closure that owns state";
                context.items.error(Diagnostic::unsupported(span, what));
            }
        }
        for span in self.implicit_copies(context, body) {
            let refusal = Diagnostic::unsupported(span, "a copy of a closure that owns state");
            context.items.error(refusal.help("borrow it with `&mut`"));
        }
    }

    /// Taking such a closure is a copy if the original may be used again.
    fn implicit_copies(mut self, context: &Context, body: &mut Expr) -> Vec<Span> {
        let copyable: FxHashSet<ClosureId> =
            self.stateful.difference(&self.unique).copied().collect();
        let (mut copies, mut uses, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
        if copyable.is_empty() {
            return copies;
        }
        each_place(body, Access::Take, &mut |place, access| {
            let route = route(place);
            uses.extend(route.local.map(|local| (local, place.span)));
            let is_taken = match access {
                Access::Take | Access::TakeFields => true,
                Access::Match(patterns) => patterns
                    .iter()
                    .any(|pattern| pattern.any(&mut |part| part.binds_in_place(BindBy::Value))),
                _ => false,
            };
            match route.local {
                _ if !is_taken || matches!(place.kind, ExprKind::Temporary(..)) => {}
                Some(local) if !route.behind_reference => {
                    self.taken.push((local, place.ty.clone(), place.span))
                }
                _ => copies.extend(holds(&place.ty, &copyable).then_some(place.span)),
            }
        });
        body.any(&mut |expr| {
            match expr.kind {
                ExprKind::Closure(_)
                | ExprKind::Loop(..)
                | ExprKind::While(..)
                | ExprKind::ForRange(_) => repeated.push(expr.span),
                ExprKind::Repeat(_) if holds(&expr.ty, &copyable) => copies.push(expr.span),
                _ => {}
            }
            false
        });
        let within =
            |inner: Span, outer: Span| outer.start <= inner.start && inner.end <= outer.end;
        for (local, ty, span) in self.taken {
            let declared = context.locals[local.0].span;
            let is_used_later = uses
                .iter()
                .any(|(used, at)| *used == local && at.start >= span.end);
            let repeats =
                |outer: &Span| *outer != span && within(span, *outer) && !within(declared, *outer);
            if holds(&ty, &copyable) && (is_used_later || repeated.iter().any(repeats)) {
                copies.push(span);
            }
        }
        copies
    }
}

/// Whether a clone of the type runs none of the user's code, counts nothing and has no cell of its own.
fn is_plain(items: &Items, ty: &Ty) -> bool {
    let is_container = matches!(
        items.lang_of(ty),
        Some(
            LangType::String
                | LangType::Vec
                | LangType::VecDeque
                | LangType::Box
                | LangType::Option
        )
    ) || matches!(ty.head(), Head::Tuple | Head::Array | Head::Slice);
    ty.is_scalar()
        || matches!(ty.head(), Head::Ref(false) | Head::Const(_))
        || is_container && ty.arguments().iter().all(|part| is_plain(items, part))
}

/// Whether a value of the type owns one of the closures.
fn holds(ty: &Ty, closures: &FxHashSet<ClosureId>) -> bool {
    match ty.head() {
        Head::Function(_, id) => id.is_some_and(|id| closures.contains(&id)),
        Head::Ref(_) => false,
        _ => ty.has(HAS_CLOSURE) && ty.arguments().iter().any(|part| holds(part, closures)),
    }
}
