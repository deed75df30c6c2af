//! Turns the operators that traits define into calls, and settles the intrinsics that only ask about types.

use syntax::ast::FunctionKind;

use super::Instantiator;
use super::glue::sequence;
use crate::Span;
use crate::intrinsic::{Intrinsic, Query};
use crate::lang::{LangFunction, LangTrait, LangType, Operator};
use crate::tree::{BindBy, Expr, ExprKind, Instance, Pattern, PatternKind, Statement};
use crate::ty::{Head, IntTy, Ty};

impl Instantiator<'_> {
    /// `changes` says that the expression is a place that is written to.
    pub(super) fn rewrite(&mut self, expr: &mut Expr, changes: bool) -> Option<()> {
        self.call_trait(expr, changes);
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::Call(instance, arguments) => {
                *instance = self.resolve(instance, span)?;
                if let Some(mut inlined) = self.inline(instance, arguments, span) {
                    self.rewrite(&mut inlined, false)?;
                    // A call gives a value, and a place in its stead could be written to.
                    *expr = if inlined.is_place() {
                        inlined.wrap(expr.ty.clone(), |place| ExprKind::Block(Vec::new(), place))
                    } else {
                        inlined
                    };
                    return Some(());
                }
                arguments
                    .iter_mut()
                    .try_for_each(|argument| self.rewrite(argument, false))?;
            }
            ExprKind::Function(instance) => *instance = self.resolve(instance, span)?,
            // The library writes through a `&mut` that it reaches by a shared path, as `Cell` does.
            ExprKind::Deref(base) => self.rewrite(base, changes && !span.in_library())?,
            ExprKind::Field(base, _) => self.rewrite(base, changes)?,
            ExprKind::Borrow(mutable, base) => self.rewrite(base, *mutable)?,
            ExprKind::Index(place, other) => self
                .rewrite(place, changes)
                .and(self.rewrite(other, false))?,
            ExprKind::Assign(place, value) | ExprKind::AssignOp { place, value, .. } => {
                self.rewrite(place, true).and(self.rewrite(value, false))?
            }
            ExprKind::Let(pattern, value) => {
                self.rewrite(value, pattern.any(&mut borrows_mutably))?
            }
            ExprKind::Match(value, arms) => {
                self.rewrite(
                    value,
                    arms.iter().any(|arm| arm.pattern.any(&mut borrows_mutably)),
                )?;
                arms.iter_mut()
                    .flat_map(|arm| arm.guard.iter_mut().chain([&mut arm.body]))
                    .try_for_each(|part| self.rewrite(part, false))?;
            }
            ExprKind::Block(statements, tail) => {
                statements
                    .iter_mut()
                    .try_for_each(|statement| self.rewrite_statement(statement))?;
                self.rewrite(tail, false)?;
            }
            ExprKind::If(condition, then, otherwise) => {
                self.rewrite(condition, false)?;
                // The library asks about types this way, and the other branch may make no sense for them.
                if let (ExprKind::Bool(holds), true) = (&condition.kind, span.in_library()) {
                    *expr = if *holds {
                        then.take()
                    } else {
                        otherwise.take()
                    };
                    return self.rewrite(expr, false);
                }
                self.rewrite(then, false)
                    .and(self.rewrite(otherwise, false))?;
            }
            _ => {
                let mut outcome = Some(());
                expr.children_mut(|child| outcome = outcome.and(self.rewrite(child, false)));
                outcome?;
            }
        }
        self.narrow_raw_place(expr);
        self.simplify(expr)
    }

    fn rewrite_statement(&mut self, statement: &mut Statement) -> Option<()> {
        match statement {
            Statement::Expr(expr) => self.rewrite(expr, false),
            Statement::Let {
                pattern,
                value,
                otherwise,
                ..
            } => {
                value
                    .iter_mut()
                    .try_for_each(|value| self.rewrite(value, pattern.any(&mut borrows_mutably)))?;
                otherwise
                    .iter_mut()
                    .try_for_each(|otherwise| self.rewrite(otherwise, false))
            }
        }
    }

    fn call_trait(&mut self, expr: &mut Expr, changes: bool) {
        let (ty, span) = (expr.ty.clone(), expr.span);
        let is_built_in = |operand: &Expr| operand.ty.is_scalar() || operand.ty.is_never();
        let through = |shared, unique, base: Expr, key: Option<Expr>| {
            let types = [&base]
                .into_iter()
                .chain(&key)
                .map(|operand| operand.ty.clone())
                .collect();
            let arguments = [base.borrow(changes)].into_iter().chain(key).collect();
            self.lang_call(
                if changes { unique } else { shared },
                types,
                arguments,
                Ty::reference(changes, ty.clone()),
                span,
            )
            .deref(ty.clone())
        };
        *expr = match &mut expr.kind {
            ExprKind::Deref(base) if self.items.lang_of(&base.ty) == Some(LangType::Box) => {
                base.take().field(0, ty)
            }
            ExprKind::Deref(base) if !matches!(base.ty.head(), Head::Ref(_)) => through(
                LangFunction::Deref,
                LangFunction::DerefMut,
                base.take(),
                None,
            ),
            ExprKind::Index(base, key)
                if !matches!(base.ty.head(), Head::Array | Head::Slice)
                    || key.ty.as_int() != Some(IntTy::USIZE) =>
            {
                through(
                    LangFunction::Index,
                    LangFunction::IndexMut,
                    base.take(),
                    Some(key.take()),
                )
            }
            ExprKind::CallValue(callee, _) => {
                // A generic function may be given a reference to a closure.
                while self.solver.is_pointer(&callee.ty) {
                    let target = callee.ty.inner().clone();
                    **callee = callee.take().deref(target);
                }
                return;
            }
            ExprKind::Unary(op, operand) if !is_built_in(operand) => self.lang_call(
                Operator::Unary(*op).method(),
                vec![operand.ty.clone()],
                vec![operand.take()],
                ty,
                span,
            ),
            ExprKind::Binary(op, left, right)
                if !op.is_lazy() && (!is_built_in(left) || !is_built_in(right)) =>
            {
                let method = Operator::Binary(*op).method();
                let types = vec![left.ty.clone(), right.ty.clone()];
                let operands = [left.take(), right.take()].map(|operand| {
                    if op.is_comparison() {
                        operand.borrow(false)
                    } else {
                        operand
                    }
                });
                self.lang_call(method, types, operands.into(), ty, span)
            }
            ExprKind::AssignOp {
                op, place, value, ..
            } if !is_built_in(place) || !is_built_in(value) => {
                let types = vec![place.ty.clone(), value.ty.clone()];
                if is_built_in(place)
                    && *value.ty.head() == Head::Ref(false)
                    && value.ty.inner().is_scalar()
                {
                    **value = value.take().deref(types[1].inner().clone());
                    return;
                }
                self.lang_call(
                    Operator::Assign(*op).method(),
                    types,
                    vec![place.take().borrow(true), value.take()],
                    ty,
                    span,
                )
            }
            _ => return,
        };
        expr.span = span;
    }

    /// The parts have been rewritten.
    fn simplify(&mut self, expr: &mut Expr) -> Option<()> {
        let (ty, span) = (expr.ty.clone(), expr.span);
        let simpler = match &mut expr.kind {
            ExprKind::ConstParameter(value) => match value.head() {
                Head::Const(value) if *ty.head() == Head::Bool => ExprKind::Bool(!value.is_zero()),
                Head::Const(value) => ExprKind::Int(value.clone()),
                _ => return None,
            },
            ExprKind::Deref(base) => match &mut base.kind {
                ExprKind::Borrow(_, place) if place.ty == ty => place.take().kind,
                _ => return Some(()),
            },
            ExprKind::Cast(operand) if operand.ty == ty && !operand.is_place() => {
                operand.take().kind
            }
            ExprKind::Unsize(pointer) if matches!(ty.inner().head(), Head::Dyn(..)) => {
                let known = self.implementors.entry(ty.inner().clone()).or_default();
                if !known.contains(pointer.ty.inner()) {
                    known.push(pointer.ty.inner().clone());
                }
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

    fn intrinsic(
        &mut self,
        instance: &Instance,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Option<ExprKind> {
        let (name, types) = (
            &self.items[instance.function].syntax.name,
            &instance.arguments,
        );
        if let Some(intrinsic) = Intrinsic::named(name) {
            return Some(ExprKind::Intrinsic(intrinsic, types.clone(), arguments));
        }
        let query = Query::named(name).expect("an intrinsic is one or the other");
        let subject = &types.first().cloned().unwrap_or_else(Ty::unit);
        let mut has_custom = |traits| ExprKind::Bool(self.has_custom(subject, traits, span));
        Some(match query {
            Query::MinValue => ExprKind::Int(subject.as_int()?.min()),
            Query::MaxValue => ExprKind::Int(subject.as_int()?.max()),
            Query::Bits => ExprKind::Int(subject.as_int()?.bits.into()),
            Query::IsSigned => ExprKind::Bool(subject.as_int()?.signed),
            Query::IsScalar => ExprKind::Bool(subject.is_scalar()),
            Query::SizeOf => ExprKind::Int(self.layout(subject, span)?.size.into()),
            Query::Discriminant => {
                ExprKind::Cast(Box::new(arguments.remove(0).deref(subject.clone())))
            }
            Query::MaxItems => {
                let most = (u64::MAX / 2).checked_div(self.least_size(subject, span));
                ExprKind::Int(most.unwrap_or(u64::MAX).into())
            }
            Query::IsLibrary => {
                let is_named = matches!(subject.head(), Head::Data(..) | Head::Dyn(..));
                ExprKind::Bool(!is_named || self.items.is_library_type(subject))
            }
            Query::HasCustomEq => has_custom(&[LangTrait::PartialEq]),
            Query::HasCustomOrder => ExprKind::Bool(self.has_custom_order(subject, span)),
            Query::HasCustomHash => has_custom(&[LangTrait::Hash, LangTrait::PartialEq]),
            Query::HasCustomBorrow => has_custom(&[LangTrait::Borrow]),
            Query::HasCustomClone => has_custom(&[LangTrait::Clone]),
            Query::HasCustomDisplay => has_custom(&[LangTrait::Display]),
            Query::HasCustomDebug => has_custom(&[LangTrait::Debug]),
            Query::HasCustomFused => has_custom(&[LangTrait::FusedIterator]),
            Query::HasCustomCloneFrom => ExprKind::Bool(self.has_custom_clone_from(subject, span)),
            Query::IsTransparent => ExprKind::Bool(self.is_transparent(subject, span)),
            Query::HasOneOrder => ExprKind::Bool(self.has_one_order(subject, span)),
            Query::RunDisplay => self.run_format(
                LangTrait::Display,
                LangFunction::DisplayText,
                arguments.remove(0),
            ),
            Query::RunDebug => self.run_format(
                LangTrait::Debug,
                LangFunction::DebugText,
                arguments.remove(0),
            ),
            Query::RunOtherFormat => ExprKind::Tuple(Vec::new()),
            Query::Unspecified => unspecified(arguments, span),
        })
    }

    /// Formats the value that a variable points to and drops the text, unless std alone would write it.
    fn run_format(&mut self, of_trait: LangTrait, text: LangFunction, value: Expr) -> ExprKind {
        let (ty, span) = (value.ty.inner().clone(), value.span);
        if !self.has_custom(&ty, &[of_trait], span) {
            return ExprKind::Tuple(Vec::new());
        }
        let string = self.items.lang_type(LangType::String, Vec::new());
        let call = self.lang_call(text, vec![ty], vec![value], string, span);
        sequence(vec![call], Expr::unit(span)).kind
    }
}

/// One answer to an open choice is undefined behaviour, on which the checker builds no verdict.
fn unspecified(what: Vec<Expr>, span: Span) -> ExprKind {
    let call = |intrinsic, ty: Head| {
        let kind = ExprKind::Intrinsic(intrinsic, Vec::new(), what.clone());
        Box::new(Expr::new(kind, ty.into(), span))
    };
    ExprKind::If(
        call(Intrinsic::OpenChoice, Head::Bool),
        call(Intrinsic::Undefined, Head::Never),
        Box::new(Expr::unit(span)),
    )
}

fn borrows_mutably(pattern: &Pattern) -> bool {
    matches!(pattern.kind, PatternKind::Bind(_, BindBy::Mut, _))
}
