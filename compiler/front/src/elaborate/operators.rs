//! Turns each operator, dereference and indexing that is not built in into a call of its trait's method.
//!
//! `v[i].x = 1` becomes `(*deref_mut(&mut v))[i].x = 1`: how the whole place is used chooses between `deref` and
//! `deref_mut` at each step. A `Box` is built in, as it is in rustc.

use super::Context;
use super::mutability::wording;
use super::uses::{Access, each_operand};
use crate::lang::{LangFunction, Operator};
use crate::tree::{BindBy, Expr, ExprKind, Pattern, PatternKind};
use crate::ty::{Head, IntTy, Predicate, Ty};
use crate::{CallKind, Diagnostic};

pub(super) fn desugar(context: &mut Context, body: &mut Expr) {
    context.desugar(body, Access::Take);
}

impl Context<'_, '_> {
    fn desugar(&mut self, expr: &mut Expr, access: Access) {
        if expr.is_place() {
            let access = self.effective_access(expr, access);
            return self.desugar_place(expr, access);
        }
        self.desugar_operator(expr);
        each_operand(expr, access, &mut |operand, access| {
            self.desugar(operand, access)
        });
    }

    /// `Read`, `Assign` or `BorrowMut`: what the steps on the way to a place must allow.
    fn effective_access(&mut self, place: &Expr, access: Access) -> Access<'static> {
        let borrows_mutably = |pattern: &&Pattern| {
            pattern.any(&mut |part| matches!(part.kind, PatternKind::Bind(_, BindBy::Mut, _)))
        };
        match access {
            Access::Assign => Access::Assign,
            Access::BorrowMut => Access::BorrowMut,
            Access::Match(patterns) if patterns.iter().any(borrows_mutably) => Access::BorrowMut,
            // It is reborrowed.
            Access::Take if *place.ty.head() == Head::Ref(true) && !self.in_library => {
                Access::BorrowMut
            }
            Access::Call if self.is_behind_users_trait(place) => self.callee_access(place),
            _ => Access::Read,
        }
    }

    /// The library's `deref` and `deref_mut` lead to the same closure, and the user's need not.
    fn is_behind_users_trait(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Deref(base) | ExprKind::Index(base, _)
                if matches!(base.ty.head(), Head::Data(..))
                    && !self.items.is_library_type(&base.ty) =>
            {
                true
            }
            ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => {
                self.is_behind_users_trait(base)
            }
            _ => false,
        }
    }

    fn callee_access(&mut self, callee: &Expr) -> Access<'static> {
        let signature = self.solver.call_signature(&callee.ty, callee.span);
        match signature.as_ref().map(Ty::head) {
            Some(Head::Function(CallKind::FnMut, _)) => Access::BorrowMut,
            Some(Head::Function(_, Some(_))) => {
                let what = "a call of a closure through your own `Deref` or `Index`";
                self.items.error(Diagnostic::unsupported(callee.span, what));
                Access::Read
            }
            _ => Access::Read,
        }
    }

    fn desugar_place(&mut self, place: &mut Expr, access: Access) {
        match &mut place.kind {
            ExprKind::Local(_) => {}
            ExprKind::Field(base, _) => self.desugar_place(base, access),
            // The library writes through a `&mut` that it reaches by a shared path, as `Cell` does.
            ExprKind::Deref(base) if self.in_library && matches!(base.ty.head(), Head::Ref(_)) => {
                self.desugar_place(base, Access::Read)
            }
            ExprKind::Deref(base) => {
                self.desugar_place(base, access);
                if !self.solver.is_pointer(&base.ty) {
                    let base = base.take();
                    self.overload(
                        place,
                        [LangFunction::Deref, LangFunction::DerefMut],
                        access,
                        base,
                        None,
                    );
                }
            }
            ExprKind::Index(base, key) => {
                self.desugar_place(base, access);
                self.desugar(key, Access::Take);
                let is_list = matches!(base.ty.head(), Head::Array | Head::Slice);
                if !is_list || key.ty.as_int() != Some(IntTy::USIZE) {
                    let (base, key) = (base.take(), Some(key.take()));
                    self.overload(
                        place,
                        [LangFunction::Index, LangFunction::IndexMut],
                        access,
                        base,
                        key,
                    );
                }
            }
            ExprKind::Temporary(_, value) => self.desugar(value, Access::Take),
            _ => self.desugar(place, Access::Take),
        }
    }

    fn overload(
        &mut self,
        place: &mut Expr,
        [shared, unique]: [LangFunction; 2],
        access: Access,
        base: Expr,
        key: Option<Expr>,
    ) {
        let mutable = access.changes();
        let types: Vec<Ty> = [&base]
            .into_iter()
            .chain(&key)
            .map(|it| it.ty.clone())
            .collect();
        if mutable && !self.in_library {
            let needed = Predicate::Implements(self.items.trait_of(unique), types.clone());
            if !self.solver.may_hold(&[needed]) {
                let (action, code) = wording(access);
                self.report(
                    place.span,
                    code,
                    format!("cannot {action} what is in a `{}`", base.ty),
                );
            }
        }
        let arguments = [base.borrow(mutable)].into_iter().chain(key).collect();
        let (method, reference) = (
            if mutable { unique } else { shared },
            Ty::reference(mutable, place.ty.clone()),
        );
        place.kind = ExprKind::Deref(Box::new(
            self.call(method, types, arguments, reference, place.span),
        ));
    }

    fn desugar_operator(&mut self, expr: &mut Expr) {
        let (operator, operands) = match &mut expr.kind {
            ExprKind::Unary(op, operand) => (Operator::Unary(*op), vec![operand]),
            ExprKind::Binary(op, left, right) if !op.is_lazy() => {
                (Operator::Binary(*op), vec![left, right])
            }
            ExprKind::AssignOp(op, place, value) => (Operator::Assign(*op), vec![place, value]),
            _ => return,
        };
        if operands
            .iter()
            .all(|it| it.ty.is_scalar() || it.ty.is_never() || self.solver.is_number(&it.ty))
        {
            return;
        }
        let types = operands.iter().map(|operand| operand.ty.clone()).collect();
        let arguments =
            operands
                .into_iter()
                .enumerate()
                .map(|(position, operand)| match operator {
                    Operator::Binary(op) if op.is_comparison() => operand.take().borrow(false),
                    Operator::Assign(_) if position == 0 => operand.take().borrow(true),
                    _ => operand.take(),
                });
        let arguments = arguments.collect();
        *expr = self.call(
            operator.method(),
            types,
            arguments,
            expr.ty.clone(),
            expr.span,
        );
    }
}
