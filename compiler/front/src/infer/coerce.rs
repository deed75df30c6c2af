//! The conversions that Rust makes unasked: reborrowing, dereferencing and unsizing.

use syntax::ast;

use super::Checker;
use crate::lang::{LangTrait, LangType};
use crate::tree::{Expr, ExprKind};
use crate::ty::{HAS_ERROR, Head, Predicate, Ty};
use crate::{CallKind, Diagnostic, Span};

const MOST_DEREFERENCES: usize = 32;

impl Checker<'_> {
    pub(super) fn coerced(&mut self, expr: &ast::Expr, ty: &Ty) -> Expr {
        let mut value = self.expr(expr, Some(ty));
        self.coerce(&mut value, ty);
        value
    }

    pub(super) fn coerce(&mut self, value: &mut Expr, ty: &Ty) {
        if !self.try_coerce(value, ty) {
            let mut culprit = &*value;
            while let ExprKind::Block(_, tail) = &culprit.kind {
                culprit = tail;
            }
            self.mismatch(ty, &value.ty, culprit.span);
        }
    }

    pub(super) fn expect(&mut self, wanted: &Ty, found: &Ty, span: Span) {
        if !self.solver.table.unify(wanted, found) {
            self.mismatch(wanted, found, span);
        }
    }

    fn mismatch(&self, wanted: &Ty, found: &Ty, span: Span) {
        if ![wanted, found]
            .iter()
            .any(|ty| self.solver.table.resolve(ty).has(HAS_ERROR))
        {
            let message = format!(
                "mismatched types: expected {}, found {}",
                self.describe(wanted),
                self.describe(found)
            );
            self.refuse(Diagnostic::new(span, message).code("E0308"));
        }
    }

    pub(super) fn try_coerce(&mut self, value: &mut Expr, ty: &Ty) -> bool {
        let (from, to) = (self.known(&value.ty), self.known(ty));
        if from.is_never() || from == to {
            return true;
        }
        match (from.head(), to.head()) {
            (Head::Ref(false), Head::Ref(true)) => false,
            (Head::Ref(_) | Head::Data(..), _) if self.raw_pointer(&to).is_some() => {
                self.coerce_to_raw(value, &from, &to)
            }
            (Head::Ref(was_mutable), Head::Ref(mutable)) => {
                let unsizes = self.unsizes(from.inner(), to.inner(), value.span);
                let mut steps = vec![self.known(from.inner())];
                while !unsizes && !self.solver.table.unify(&steps[steps.len() - 1], to.inner()) {
                    match self.dereferenced(&steps[steps.len() - 1].clone(), value.span) {
                        Some(next) if steps.len() < MOST_DEREFERENCES => steps.push(next),
                        _ => return false,
                    }
                }
                if was_mutable != mutable || steps.len() > 1 {
                    *value = steps
                        .into_iter()
                        .fold(value.take(), Expr::deref)
                        .borrow(*mutable);
                }
                if unsizes {
                    *value = value.take().wrap(to, ExprKind::Unsize);
                }
                true
            }
            (Head::Data(a, _), Head::Data(b, _))
                if a == b
                    && matches!(
                        self.items.lang_of(&from),
                        Some(
                            LangType::Box
                                | LangType::Rc
                                | LangType::Weak
                                | LangType::Ref
                                | LangType::RefMut
                        )
                    )
                    && self.unsizes(from.inner(), to.inner(), value.span) =>
            {
                *value = value.take().wrap(to, ExprKind::Unsize);
                true
            }
            _ => self.solver.table.unify(&from, &to),
        }
    }

    fn unsizes(&mut self, from: &Ty, to: &Ty, span: Span) -> bool {
        let to = self.known(to);
        if !self.is_unsized(&to) {
            return false;
        }
        let from = self.known(from);
        let conditions = match (from.head(), to.head()) {
            (Head::Array, Head::Slice) => return self.solver.table.unify(from.inner(), to.inner()),
            _ if self.items.lang_of(&to) == Some(LangType::Owning) => {
                if self.is_unsized(&from) || self.solver.table.is_unknown(&from) {
                    return false;
                }
                vec![Predicate::Callable(from, to.inner().clone())]
            }
            (Head::Data(a, _), Head::Data(b, _))
                if a == b
                    && let Some(tail) = self.items.tail_parameter(*a) =>
            {
                let (mut others, mut wanted) = (from.arguments().to_vec(), to.arguments().to_vec());
                return self.unsizes(&others.remove(tail), &wanted.remove(tail), span)
                    && self.solver.table.unify_all(&others, &wanted);
            }
            (a, b) if a == b || self.solver.table.is_unknown(&from) => return false,
            (_, Head::Function(..)) => vec![Predicate::Callable(from, to)],
            (_, Head::Dyn(..)) => {
                let promised = self.items.dyn_promises(&to, &from);
                if !self.solver.may_hold(&promised) {
                    return false;
                }
                promised
            }
            _ => return false,
        };
        conditions
            .iter()
            .for_each(|condition| self.solver.require(condition, span));
        true
    }

    pub(super) fn is_unsized(&self, ty: &Ty) -> bool {
        let ty = self.solver.table.shallow(ty);
        match ty.head() {
            Head::Slice | Head::Dyn(..) => true,
            Head::Function(kind, _) => *kind != CallKind::Pointer,
            _ if self.items.lang_of(&ty) == Some(LangType::Owning) => self.is_unsized(ty.inner()),
            Head::Data(id, _) if let Some(tail) = self.items.tail_parameter(*id) => {
                self.is_unsized(&ty.arguments()[tail])
            }
            _ => self.items.lang_of(&ty) == Some(LangType::Str),
        }
    }

    /// The type of `*value`.
    pub(super) fn dereferenced(&mut self, ty: &Ty, span: Span) -> Option<Ty> {
        let ty = self.known(ty);
        if self.solver.is_pointer(&ty) {
            return Some(self.known(ty.inner()));
        }
        if !matches!(
            ty.head(),
            Head::Data(..)
                | Head::Parameter(..)
                | Head::Projection(..)
                | Head::Opaque(..)
                | Head::Dyn(..)
        ) {
            return None;
        }
        let deref = self.items.lang_trait(LangTrait::Deref);
        if !self
            .solver
            .may_hold(&[Predicate::Implements(deref, vec![ty.clone()])])
        {
            return None;
        }
        let target = self.normalize(
            &Ty::new(Head::Projection(deref, "Target".into()), vec![ty]),
            span,
        );
        Some(self.known(&target))
    }

    /// Dereferences the value until `accept` takes its type.
    pub(super) fn autoderef<T>(
        &mut self,
        value: &mut Expr,
        mut accept: impl FnMut(&mut Self, &Ty) -> Option<T>,
    ) -> Result<T, Unfound> {
        let mut steps = vec![self.required(&value.ty, value.span)];
        while steps.len() < MOST_DEREFERENCES {
            let ty = self.required(&steps[steps.len() - 1].clone(), value.span);
            if *ty.head() == Head::Error {
                return Err(Unfound::Reported);
            }
            if let Some(found) = accept(self, &ty) {
                *value = steps.into_iter().skip(1).fold(value.take(), Expr::deref);
                return Ok(found);
            }
            let Some(next) = self.dereferenced(&ty, value.span) else {
                break;
            };
            steps.push(next);
        }
        Err(Unfound::Among(steps))
    }

    /// A hint that a value may be converted to, which one of no fixed size is not.
    pub(super) fn firm(&mut self, hint: Option<&Ty>) -> Option<Ty> {
        let hint = self.known(hint?);
        (!self.is_unsized(&hint) && !self.solver.table.is_unknown(&hint)).then_some(hint)
    }

    /// Brings one more branch to the type of those before it, or those to its type.
    pub(super) fn join(
        &mut self,
        joined: &mut Option<Ty>,
        branches: &mut [Expr],
        hint: Option<&Ty>,
    ) {
        let Some((last, earlier)) = branches.split_last_mut() else {
            return;
        };
        if self.known(&last.ty).is_never() {
            return;
        }
        let Some(ty) = joined.clone() else {
            let hint = self.firm(hint).filter(|hint| self.try_coerce(last, hint));
            *joined = Some(hint.unwrap_or_else(|| last.ty.clone()));
            return;
        };
        if self.try_coerce(last, &ty) {
            return;
        }
        if earlier
            .iter_mut()
            .all(|branch| self.try_coerce(branch, &last.ty))
        {
            *joined = Some(last.ty.clone());
        } else {
            self.coerce(last, &ty);
        }
    }
}

pub(super) enum Unfound {
    Reported,
    /// The types that were tried.
    Among(Vec<Ty>),
}
