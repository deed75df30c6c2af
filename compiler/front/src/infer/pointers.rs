//! Raw pointers, which are structs of the library. Their casts and dereferences are calls.

use syntax::ast;

use super::Checker;
use crate::Span;
use crate::elaborate::uses::route;
use crate::lang::{LangFunction, LangType};
use crate::tree::{Expr, ExprKind, Instance};
use crate::ty::{Head, IntTy, Ty};

impl Checker<'_> {
    /// Whether a raw pointer is `*mut`.
    pub(super) fn raw_pointer(&self, ty: &Ty) -> Option<bool> {
        match self.items.lang_of(ty)? {
            LangType::ConstPointer => Some(false),
            LangType::MutPointer => Some(true),
            _ => None,
        }
    }

    pub(super) fn library_call(
        &mut self,
        path: LangFunction,
        pointee: &Ty,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let instance = Instance {
            function: self.items.lang_function(path),
            arguments: vec![pointee.clone()],
        };
        let (_, result) = self.instantiate(&instance, span);
        Expr::new(ExprKind::Call(instance, arguments), result, span)
    }

    fn address(&self, pointer: Expr) -> Expr {
        pointer.field(0, self.items.lang_type(LangType::Address, Vec::new()))
    }

    pub(super) fn raw_place(&mut self, pointer: Expr, pointee: &Ty, span: Span) -> Expr {
        let arguments = vec![
            self.address(pointer),
            Expr::new(ExprKind::Int(0.into()), Ty::int(IntTy::USIZE), span),
        ];
        self.library_call(LangFunction::Place, pointee, arguments, span)
            .deref(pointee.clone())
    }

    /// `*&raw mut STATIC` is the static itself, which then needs no layout in memory.
    pub(super) fn addressed_static(&self, mut written: &ast::Expr, pointer: &Expr) -> Option<Expr> {
        while let ast::ExprKind::Expansion(_, _, inner) = &written.kind {
            written = inner;
        }
        let ast::ExprKind::RawBorrow(_, target) = &written.kind else {
            return None;
        };
        if !matches!(target.kind, ast::ExprKind::Path(_)) {
            return None;
        }
        let mut place = None;
        pointer.any(&mut |part| {
            if let ExprKind::Call(instance, _) = &part.kind
                && self.items[instance.function].lang == Some(LangFunction::StaticPlace)
            {
                place = Some(part.clone().deref(part.ty.inner().clone()));
            }
            place.is_some()
        });
        place
    }

    /// The same address, as another type of pointer.
    pub(super) fn repointed(&self, pointer: Expr, ty: &Ty) -> Expr {
        let span = pointer.span;
        Expr::construct(ty.clone(), 0, vec![self.address(pointer)], span)
    }

    /// The pointer's address as a `usize`.
    pub(super) fn numbered(&self, pointer: Expr) -> Expr {
        let span = pointer.span;
        let instance = Instance {
            function: self.items.lang_function(LangFunction::AddressNumber),
            arguments: Vec::new(),
        };
        let call = ExprKind::Call(instance, vec![self.address(pointer)]);
        Expr::new(call, Ty::int(IntTy::USIZE), span)
    }

    /// From a reference or a `*mut`, to the raw pointer `to`.
    pub(super) fn coerce_to_raw(&mut self, value: &mut Expr, from: &Ty, to: &Ty) -> bool {
        let was_mutable = if let Head::Ref(mutable) = from.head() {
            Some(*mutable)
        } else {
            self.raw_pointer(from)
        };
        if was_mutable < self.raw_pointer(to) {
            return false;
        }
        if self.is_unsized(to.inner()) && !self.is_unsized(from.inner()) {
            self.refuse(crate::Diagnostic::unsupported(
                value.span,
                "a raw pointer to a value of no fixed size",
            ));
            return true;
        }
        if !self.solver.table.unify(from.inner(), to.inner()) {
            return false;
        }
        if let Head::Ref(mutable) = from.head() {
            let (path, span) = (
                if *mutable {
                    LangFunction::FromMut
                } else {
                    LangFunction::FromRef
                },
                value.span,
            );
            *value = self.library_call(path, from.inner(), vec![value.take()], span);
        }
        if was_mutable != self.raw_pointer(to) {
            *value = self.repointed(value.take(), to);
        }
        true
    }

    pub(super) fn cast_to_raw(&mut self, operand: &ast::Expr, ty: &Ty) -> Expr {
        let mut value = self.expr(operand, None);
        if matches!(value.kind, ExprKind::Int(_)) {
            self.solver.table.unify(&value.ty, &Ty::int(IntTy::USIZE));
        }
        let from = self.known(&value.ty);
        if matches!(&value.kind, ExprKind::Int(value) if value.is_zero()) {
            let null = self.library_call(LangFunction::Null, ty.inner(), Vec::new(), value.span);
            return self.repointed(null, ty);
        } else if self.solver.is_integer(&from) {
            let (usize, span) = (Ty::int(IntTy::USIZE), value.span);
            let number = value.wrap(usize, ExprKind::Cast);
            let pointer = self.library_call(LangFunction::AtNumber, ty.inner(), vec![number], span);
            return self.repointed(pointer, ty);
        } else if self.try_coerce(&mut value, ty) {
            return value;
        } else if self.raw_pointer(&from).is_some() {
            return self.repointed(value, ty);
        }
        self.coerce(&mut value, ty);
        value
    }

    /// `&raw const` of a place that may change sees the changes.
    pub(super) fn raw_borrow(&mut self, mutable: bool, place: &ast::Expr) -> Expr {
        let mut place = self.expr(place, None);
        place.types_mut(&mut |ty: &mut Ty, _| *ty = self.solver.table.resolve(ty));
        let (route, pointee) = (route(&place), place.ty.clone());
        let may_change = route.behind_reference
            || route
                .local
                .is_some_and(|id| self.locals[id.0].assignable || self.locals[id.0].is_deferred);
        let mut value = place.borrow(mutable || may_change && !route.behind_shared);
        let ty = self.items.lang_type(
            if mutable {
                LangType::MutPointer
            } else {
                LangType::ConstPointer
            },
            vec![pointee],
        );
        self.coerce(&mut value, &ty);
        value
    }
}
