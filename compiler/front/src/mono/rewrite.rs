//! Picks the function behind each call, settles what the types decide, and drops the marks of elaboration.

use syntax::ast::FunctionKind;

use super::Instantiator;
use crate::Diagnostic;
use crate::lang::{LangType, Operator};
use crate::tree::{Closure, Expr, ExprKind, Instance, Intrinsic, Local};
use crate::ty::{Head, IntTy, Ty};

impl Instantiator<'_> {
    /// Its drops have been written out. `locals` are the variables of its function.
    pub(super) fn rewrite(&mut self, expr: &mut Expr, locals: &[Local]) -> Option<()> {
        expr.unmark();
        self.fold_operator(expr);
        let (ty, span) = (expr.ty.clone(), expr.span);
        match &mut expr.kind {
            // A static with a cell in it is made once, so that all of its uses share the cell.
            ExprKind::Call(instance, _)
                if self.items[instance.function].syntax.kind == FunctionKind::Static
                    && self.reaches_shared_state(&ty, span) =>
            {
                let place = ExprKind::Intrinsic(
                    Intrinsic::StaticPlace,
                    vec![ty.clone()],
                    vec![expr.take()],
                );
                *expr = Expr::new(place, Ty::reference(true, ty.clone()), span).deref(ty);
                return Some(());
            }
            ExprKind::Unsize(handle) if self.is_index_handle(&ty) => {
                expr.kind = self.unsized_handle(handle.take(), &ty);
                return self.rewrite(expr, locals);
            }
            ExprKind::Call(instance, arguments) => {
                let assigned = self.assignment_operator(instance);
                self.compare_live_cells(instance, arguments);
                *instance = self.resolve(instance, span)?;
                if let Some(mut inlined) = self.inline(instance, arguments, span) {
                    self.rewrite(&mut inlined, locals)?;
                    // A call gives a value, and a place in its stead could be written to.
                    if inlined.is_place() {
                        inlined.enclose(|place| ExprKind::Block(Vec::new(), place));
                    }
                    *expr = inlined;
                    return Some(());
                }
                arguments
                    .iter_mut()
                    .try_for_each(|argument| self.rewrite(argument, locals))?;
                if let Some(kind) =
                    assigned.and_then(|op| super::compound::built_in(op, arguments, locals))
                {
                    expr.kind = kind;
                }
            }
            ExprKind::Function(instance) => *instance = self.resolve(instance, span)?,
            ExprKind::If(condition, then, otherwise) => {
                self.rewrite(condition, locals)?;
                // The library asks about types this way, and the other branch may make no sense for them.
                if let (ExprKind::Bool(holds), true) = (&condition.kind, span.in_library()) {
                    *expr = if *holds {
                        then.take()
                    } else {
                        otherwise.take()
                    };
                    return self.rewrite(expr, locals);
                }
                self.rewrite(then, locals)
                    .and(self.rewrite(otherwise, locals))?;
            }
            _ => {
                let mut outcome = Some(());
                expr.children_mut(|child| outcome = outcome.and(self.rewrite(child, locals)));
                outcome?;
            }
        }
        self.narrow_raw_place(expr);
        self.simplify(expr)
    }

    fn operator(&self, instance: &Instance) -> Option<Operator> {
        Operator::of_method(self.items[instance.function].lang?)
    }

    /// An operator of a generic function is a call, which at scalar types is the built-in operator again.
    fn fold_operator(&self, expr: &mut Expr) {
        let ExprKind::Call(instance, arguments) = &mut expr.kind else {
            return;
        };
        let Some(operator) = self.operator(instance) else {
            return;
        };
        if !instance.arguments.iter().all(Ty::is_scalar) {
            return;
        }
        let mut operand = |position: usize| {
            let (argument, ty) = (arguments[position].take(), &instance.arguments[position]);
            let is_borrowed = matches!(operator, Operator::Binary(op) if op.is_comparison());
            Box::new(if is_borrowed {
                argument.deref(ty.clone())
            } else {
                argument
            })
        };
        expr.kind = match operator {
            Operator::Unary(op) => ExprKind::Unary(op, operand(0)),
            Operator::Binary(op) => ExprKind::Binary(op, operand(0), operand(1)),
            Operator::Assign(_) => return,
        };
    }

    /// The operator, if this is `+=` or the like on a scalar, with a scalar or a reference to one.
    fn assignment_operator(&self, instance: &Instance) -> Option<crate::tree::BinaryOp> {
        let (Operator::Assign(op), [place, value]) =
            (self.operator(instance)?, &instance.arguments[..])
        else {
            return None;
        };
        let value = if *value.head() == Head::Ref(false) {
            value.inner()
        } else {
            value
        };
        (place.is_scalar() && value.is_scalar()).then_some(op)
    }

    /// A pointer to a function, as one to a `dyn` function that may own something.
    fn as_owning(&mut self, pointer: Expr, to: &Ty) -> Option<ExprKind> {
        let retyped = |value| ExprKind::Intrinsic(Intrinsic::Retype, Vec::new(), vec![value]);
        let source = pointer.ty.inner().clone();
        if self.items.lang_of(&source) == Some(LangType::Owning) {
            return Some(retyped(pointer));
        }
        if !matches!(source.head(), Head::Function(..)) {
            let what = format!("`{source}` as a `dyn` function, where a closure needs `Drop`");
            self.items
                .error(Diagnostic::unsupported(pointer.span, what));
            return None;
        }
        let function = match pointer.ty.head() {
            Head::Ref(_) => pointer.deref(source),
            _ => pointer.field(0, source),
        };
        let owning = Closure::owning(self.items, function);
        Some(match to.head() {
            Head::Ref(true) => retyped(owning.borrow(true)),
            _ => retyped(owning),
        })
    }

    /// The parts have been rewritten.
    pub(super) fn simplify(&mut self, expr: &mut Expr) -> Option<()> {
        let (ty, span) = (expr.ty.clone(), expr.span);
        let simpler = match &mut expr.kind {
            // The library's `0` and `1` for any `T: Number`.
            ExprKind::Int(value) if let Some(float) = ty.as_float() => {
                ExprKind::Float(float.nearest_to(value)?.into())
            }
            ExprKind::ConstParameter(value) => match value.head() {
                Head::Const(value) if *ty.head() == Head::Bool => ExprKind::Bool(!value.is_zero()),
                Head::Const(_)
                    if ty.as_int() == Some(IntTy::USIZE) && value.as_open_length().is_some() =>
                {
                    ExprKind::Intrinsic(Intrinsic::OpenLength, vec![value.clone()], Vec::new())
                }
                Head::Const(value) => ExprKind::Int(value.clone()),
                _ => return None,
            },
            ExprKind::Deref(base)
                if matches!(
                    self.items.lang_of(&base.ty),
                    Some(LangType::Box | LangType::Owning)
                ) =>
            {
                ExprKind::Field(Box::new(base.take()), 0)
            }
            ExprKind::Deref(base) => match &mut base.kind {
                ExprKind::Borrow(_, place) if place.ty == ty => place.take().kind,
                _ => return Some(()),
            },
            ExprKind::Cast(operand) if operand.ty == ty && !operand.is_place() => {
                operand.take().kind
            }
            ExprKind::CallValue(callee, _) => {
                // A generic function may be given a pointer to a closure.
                while self.solver.is_pointer(&callee.ty) {
                    let target = callee.ty.inner().clone();
                    **callee = callee.take().deref(target);
                    self.simplify(callee)?;
                }
                return Some(());
            }
            ExprKind::Unsize(pointer)
                if self.items.lang_of(ty.inner()) == Some(LangType::Owning) =>
            {
                self.as_owning(pointer.take(), &ty)?
            }
            ExprKind::Unsize(pointer) => {
                self.note_implementor(&pointer.ty, &ty, span);
                return Some(());
            }
            ExprKind::Call(instance, arguments)
                if self.items[instance.function].syntax.kind == FunctionKind::Intrinsic =>
            {
                self.intrinsic(instance, std::mem::take(arguments), span)?
            }
            _ => return Some(()),
        };
        expr.kind = simpler;
        Some(())
    }
}
