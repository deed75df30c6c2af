//! Settles a body's types, and then checks all that depends on them.

use super::{Checker, exhaustive};
use crate::constant::{self, Value};
use crate::solve::{Kind, Solver};
use crate::tree::{
    Body, Checked, Expr, ExprKind, FloatRange, Pattern, PatternKind, Statement, UnaryOp,
};
use crate::ty::{FloatTy, HAS_ERROR, Head, IntTy, Ty};
use crate::walk::PartMut;
use crate::{Diagnostic, Int, Span, limits};

impl<'a> Checker<'a> {
    /// `reported` is the number of errors that there were before this body.
    pub(super) fn finish(
        mut self,
        mut body: Body,
        hidden: Vec<Ty>,
        reported: usize,
    ) -> Option<(Checked, Solver<'a>)> {
        let items = self.items;
        let is_clean = || items.errors.borrow().len() == reported;
        self.settle_obligations(is_clean());
        body.locals = std::mem::take(&mut self.locals);
        let mut spoilt = None;
        body.types_mut(&mut |ty: &mut Ty, span| {
            *ty = self.solver.table.resolve(ty);
            spoilt = spoilt.or(ty.has(HAS_ERROR).then_some(span));
        });
        if let Some(span) = spoilt
            && items.errors.borrow().is_empty()
        {
            self.refuse(Diagnostic::new(
                span,
                format!(
                    "this type has more parts than the limit of {}",
                    limits::TYPE_SIZE
                ),
            ));
        }
        if spoilt.is_some() || !is_clean() {
            return None;
        }
        self.locals = std::mem::take(&mut body.locals);
        body.parameters
            .iter_mut()
            .for_each(|pattern| self.finish_pattern(pattern));
        self.must_match_all(&body.parameters);
        self.finish_expr(&mut body.value);
        body.locals = self.locals;
        let hidden = hidden
            .iter()
            .map(|ty| self.solver.table.resolve(ty))
            .collect();
        is_clean().then_some((Checked { body, hidden }, self.solver))
    }

    fn settle_obligations(&mut self, is_clean: bool) {
        self.solver.solve();
        self.solver
            .table
            .fall_back(Kind::Integer, &Ty::int(IntTy::I32));
        self.solver
            .table
            .fall_back(Kind::Float, &Head::Float(FloatTy::F64).into());
        self.solver.solve();
        let failed = std::mem::take(&mut self.solver.failed);
        failed
            .iter()
            .for_each(|obligation| self.unsatisfied(obligation));
        if is_clean && failed.is_empty() && self.refuse_rivalled() {
            return;
        }
        // What is still unknown belongs to code that never gives a value.
        self.solver.table.fall_back(Kind::General, &Ty::unit());
        self.solver.solve();
        if is_clean
            && failed.is_empty()
            && let Some(open) = self
                .solver
                .failed
                .iter()
                .chain(self.solver.pending())
                .next()
        {
            self.report(open.span, "E0282", "type annotations needed");
        }
    }

    fn finish_expr(&mut self, expr: &mut Expr) {
        expr.parts_mut(&mut |part| match part {
            PartMut::Expr(child) => self.finish_expr(child),
            PartMut::Pattern(pattern) => self.finish_pattern(pattern),
        });
        let (ty, span) = (&expr.ty, expr.span);
        match &mut expr.kind {
            ExprKind::Int(value) if ty.as_int().is_some_and(|int| !int.contains(value)) => {
                self.refuse(Diagnostic::new(
                    span,
                    format!("literal out of range for `{ty}`"),
                ));
            }
            ExprKind::Float(value)
                if ty
                    .as_float()
                    .is_some_and(|float| value.at(float).is_infinite()) =>
            {
                self.refuse(Diagnostic::new(
                    span,
                    format!("literal out of range for `{ty}`"),
                ));
            }
            ExprKind::Unary(UnaryOp::Neg, operand)
                if operand.ty.as_int().is_some_and(|int| !int.signed) =>
            {
                self.report(
                    span,
                    "E0600",
                    format!("cannot apply unary operator `-` to type `{ty}`"),
                );
            }
            // `pointer as _`
            ExprKind::Cast(operand)
                if self.raw_pointer(&operand.ty).is_some() && operand.ty != *ty =>
            {
                match self.raw_pointer(ty) {
                    Some(_) => **operand = self.repointed(operand.take(), ty),
                    None if ty.as_int().is_some() => **operand = self.numbered(operand.take()),
                    None => {
                        let message = format!("casting `{}` as `{ty}` is invalid", operand.ty);
                        self.report(span, "E0606", message);
                    }
                }
            }
            ExprKind::Cast(operand) if !self.may_cast(&operand.ty, ty) => {
                let error = Diagnostic::new(
                    span,
                    format!("casting `{}` as `{ty}` is invalid", operand.ty),
                );
                self.refuse(match ty.head() {
                    Head::Char => error
                        .code("E0604")
                        .help("only `u8` can be: try `char::from_u32`"),
                    Head::Bool => error.code("E0054").help("compare it with zero"),
                    _ => error.code(
                        if operand.ty.is_scalar() || self.solver.is_pointer(&operand.ty) {
                            "E0606"
                        } else {
                            "E0605"
                        },
                    ),
                });
            }
            _ if self.in_library() => {}
            ExprKind::Match(scrutinee, arms) => {
                let unguarded = arms
                    .iter()
                    .filter(|arm| arm.guard.is_none())
                    .map(|arm| &arm.pattern);
                if let Some(missed) = exhaustive::missed(self.items, &scrutinee.ty, unguarded) {
                    self.report(
                        scrutinee.span,
                        "E0004",
                        format!("non-exhaustive patterns: {missed}"),
                    );
                }
            }
            ExprKind::Block(statements, _) => {
                self.must_match_all(statements.iter().filter_map(|statement| match statement {
                    Statement::Let {
                        pattern,
                        otherwise: None,
                        ..
                    } => Some(pattern),
                    _ => None,
                }))
            }
            ExprKind::Closure(closure) => self.must_match_all(&closure.parameters),
            ExprKind::For(each) => self.must_match_all([&each.pattern]),
            _ => {}
        }
    }

    fn must_match_all<'p>(&self, patterns: impl IntoIterator<Item = &'p Pattern>) {
        for pattern in patterns.into_iter().filter(|pattern| !pattern.is_plain()) {
            if let Some(missed) = exhaustive::missed(self.items, &pattern.ty, [pattern].into_iter())
            {
                self.report(
                    pattern.span,
                    "E0005",
                    format!("refutable pattern: {missed}"),
                );
            }
        }
    }

    fn may_cast(&mut self, from: &Ty, to: &Ty) -> bool {
        let is_plain_enum = self.items.declaration(from).is_some_and(|data| {
            data.is_enum
                && data
                    .variants
                    .iter()
                    .all(|variant| variant.fields.is_empty())
        });
        match to.head() {
            _ if from == to || from.is_never() => true,
            Head::Function(..) => matches!(from.head(), Head::Function(..)),
            Head::Char => from.as_int() == Some(IntTy::U8),
            _ if self.solver.is_number(from) => self.solver.is_number(to),
            _ => self.solver.is_integer(to) && (from.is_scalar() || is_plain_enum),
        }
    }

    fn finish_pattern(&mut self, pattern: &mut Pattern) {
        let (ty, span) = (pattern.ty.clone(), pattern.span);
        let kind = match &mut pattern.kind {
            PatternKind::Constant(value) => self
                .evaluate(value)
                .and_then(|value| value.pattern(self.items, &ty, span))
                .map(|pattern| pattern.kind),
            PatternKind::Between {
                start,
                end,
                inclusive,
            } => {
                let inclusive = *inclusive;
                let [start, end] =
                    [start, end].map(|end| end.as_mut().map(|end| self.evaluate(end)));
                self.between(start, end, inclusive, &ty, span)
            }
            _ => return pattern.children_mut(|child| self.finish_pattern(child)),
        };
        if kind.is_none() {
            self.refuse(Diagnostic::unsupported(span, "this constant as a pattern"));
        }
        pattern.kind = kind.unwrap_or(PatternKind::Any);
    }

    fn evaluate(&mut self, value: &mut Expr) -> Option<Value> {
        self.finish_expr(value);
        constant::evaluate_in(self.items, &[], value)
    }

    fn between(
        &self,
        start: Option<Option<Value>>,
        end: Option<Option<Value>>,
        inclusive: bool,
        ty: &Ty,
        span: Span,
    ) -> Option<PatternKind> {
        if ty.as_float().is_some() {
            let range = FloatRange {
                inclusive: inclusive || end.is_none(),
                start: start.map_or(Some(f64::NEG_INFINITY), |start| start?.into_float())?,
                end: end.map_or(Some(f64::INFINITY), |end| end?.into_float())?,
            };
            if !range.contains(range.start) {
                self.report_empty_range(span);
            }
            return Some(PatternKind::Float(range));
        }
        let (least, greatest) = ty.scalar_range()?;
        let start = start.map_or(Some(least), |start| start?.into_int())?;
        let end = end.map_or(Some(greatest), |end| {
            Some(end?.into_int()? - Int::from(!inclusive))
        })?;
        if start > end {
            self.report_empty_range(span);
        }
        Some(PatternKind::Range(start, end))
    }

    fn report_empty_range(&self, span: Span) {
        self.report(
            span,
            "E0030",
            "the lower bound of this range is not below its upper bound",
        );
    }
}
