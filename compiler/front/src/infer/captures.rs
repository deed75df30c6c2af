//! Decides which variables a closure copies when it is made. It shares all others with its maker.
//!
//! A closure's own state lives in bils locations, which copies of the closure would share.
//! Rust gives each copy its own, so a program that copies such a closure is refused.

use rustc_hash::FxHashSet;

use super::Checker;
use super::uses::{Access, each_use, route};
use crate::lang::LangTrait;
use crate::tree::{Closure, Expr, ExprKind, LocalId};
use crate::ty::{ClosureId, HAS_CLOSURE, Head, Predicate, Ty};
use crate::{Diagnostic, Span};

#[derive(Default)]
struct Closures {
    /// Those that own a variable and change it.
    stateful: FxHashSet<ClosureId>,
    /// Those that own a value that is not `Copy`.
    owning: FxHashSet<ClosureId>,
    /// The spans of loops and closures, whose code may run again.
    repeated: Vec<Span>,
    /// Variables that `move` closures take, and where.
    taken: Vec<(LocalId, Span)>,
}

impl Checker<'_> {
    /// `changes` counts the places that change each variable's own storage.
    pub(super) fn settle_captures(&mut self, body: &mut Expr, changes: &[usize]) {
        if self.closure_count == 0 {
            return;
        }
        let mut closures = Closures::default();
        self.visit_closures(body, changes, &mut closures);
        for (ty, span) in std::mem::take(&mut self.solver.copied_closures) {
            if holds(&ty, &closures.stateful) || holds(&ty, &closures.owning) {
                self.refuse(Diagnostic::unsupported(
                    span,
                    "a copy or a clone of a closure that owns state",
                ));
            }
        }
        let copyable = closures
            .stateful
            .difference(&closures.owning)
            .copied()
            .collect();
        self.refuse_copies(body, &copyable, &closures);
    }

    fn visit_closures(&mut self, expr: &mut Expr, changes: &[usize], closures: &mut Closures) {
        expr.children_mut(|child| self.visit_closures(child, changes, closures));
        if matches!(
            expr.kind,
            ExprKind::Closure(_) | ExprKind::Loop(..) | ExprKind::While(..) | ExprKind::ForRange(_)
        ) {
            closures.repeated.push(expr.span);
        }
        if let (ExprKind::Closure(closure), Head::Function(_, Some(id))) =
            (&mut expr.kind, expr.ty.head())
        {
            closure.copies = self.captures(closure, (*id, expr.span), changes, closures);
        }
    }

    fn captures(
        &mut self,
        closure: &Closure,
        (id, span): (ClosureId, Span),
        changes: &[usize],
        closures: &mut Closures,
    ) -> Vec<LocalId> {
        let mut uses: Vec<(LocalId, &Expr, Access)> = Vec::new();
        each_use(&closure.body, &mut |place, access| {
            uses.extend(
                route(place)
                    .local
                    .filter(|local| *local < closure.first_local)
                    .map(|local| (local, place, access)),
            );
        });
        uses.sort_by_key(|(local, ..)| *local);
        let mut copies = Vec::new();
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            let (local, ty) = (uses[0].0, self.locals[uses[0].0.0].ty.clone());
            let (mut changed_inside, mut moves_whole, mut moves_part, mut follows_part) =
                (0, false, false, false);
            for (_, place, access) in uses {
                let is_own = !route(place).behind_reference;
                let moves = is_own
                    && matches!(access, Access::Take | Access::TakeParts)
                    && self.is_moved(&place.ty);
                let is_whole = matches!(place.kind, ExprKind::Local(_)) && *access == Access::Take;
                changed_inside += usize::from(is_own && access.changes());
                moves_whole |= moves && is_whole;
                moves_part |= moves && !is_whole;
                follows_part |= !is_own && !matches!(ty.head(), Head::Ref(_));
            }
            let owns = closure.is_move || moves_whole;
            if changes[local.0] > 0 && (owns || changed_inside == 0) {
                copies.push(local);
            } else if changes[local.0] > changed_inside && (moves_part || follows_part) {
                let name = &self.locals[local.0].name;
                self.refuse(Diagnostic::unsupported(
                    span,
                    format!("a closure that captures parts of `{name}` in different ways"),
                ));
            }
            if owns && (changed_inside > 0 || holds(&ty, &closures.stateful)) {
                closures.stateful.insert(id);
            }
            // Under `move`, only the parts that are used are taken.
            let takes_whole = uses
                .iter()
                .any(|(_, place, _)| matches!(place.kind, ExprKind::Local(_)));
            let mut taken = uses
                .iter()
                .map(|(_, place, _)| if takes_whole { &ty } else { &place.ty });
            if (owns || moves_part)
                && (taken.any(|ty| self.is_moved(ty)) || holds(&ty, &closures.owning))
            {
                closures.owning.insert(id);
            }
            if closure.is_move {
                closures.taken.push((local, span));
            }
        }
        copies
    }

    /// A `&mut` is reborrowed where another value would be moved, and nothing is moved out of a slice.
    fn is_moved(&mut self, ty: &Ty) -> bool {
        let copy = Predicate::Implements(self.items.lang_trait(LangTrait::Copy), vec![ty.clone()]);
        !matches!(ty.head(), Head::Ref(_) | Head::Slice) && !self.solver.may_hold(&[copy])
    }

    fn refuse_copies(&self, body: &Expr, copyable: &FxHashSet<ClosureId>, closures: &Closures) {
        if copyable.is_empty() {
            return;
        }
        let within =
            |inner: Span, outer: Span| outer.start <= inner.start && inner.end <= outer.end;
        let (mut uses, mut copied) = (Vec::new(), Vec::new());
        let mut taken: Vec<_> = closures
            .taken
            .iter()
            .copied()
            .filter(|(local, _)| holds(&self.locals[local.0].ty, copyable))
            .collect();
        each_use(body, &mut |place, access| {
            let route = route(place);
            uses.extend(route.local.map(|local| (local, place.span)));
            if matches!(access, Access::Take | Access::TakeParts) && holds(&place.ty, copyable) {
                match route.local.filter(|_| !route.behind_reference) {
                    Some(local) => taken.push((local, place.span)),
                    None => copied.push(place.span),
                }
            }
        });
        for (local, span) in taken {
            let is_used_later = uses
                .iter()
                .any(|(used, at)| *used == local && at.start >= span.end);
            let repeats = |outer: &Span| {
                *outer != span && within(span, *outer) && !within(self.locals[local.0].span, *outer)
            };
            copied.extend((is_used_later || closures.repeated.iter().any(repeats)).then_some(span));
        }
        body.any(&mut |expr| {
            copied.extend(
                (matches!(expr.kind, ExprKind::Repeat(_)) && holds(&expr.ty, copyable))
                    .then_some(expr.span),
            );
            false
        });
        for span in copied {
            self.refuse(
                Diagnostic::unsupported(span, "a copy of a closure that owns state")
                    .help("borrow it with `&mut`"),
            );
        }
    }
}

/// Whether a value of the type owns one of the closures.
fn holds(ty: &Ty, closures: &FxHashSet<ClosureId>) -> bool {
    match ty.head() {
        Head::Function(_, id) => id.is_some_and(|id| closures.contains(&id)),
        Head::Ref(_) => false,
        _ => ty.has(HAS_CLOSURE) && ty.arguments().iter().any(|part| holds(part, closures)),
    }
}
