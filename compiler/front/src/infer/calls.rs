//! Calls and closures. A closure learns its signature from the parameter that it is passed to.

use syntax::ast::{self, ExprKind as A};

use super::coerce::Unfound;
use super::paths::Resolved;
use super::{Checker, failed};
use crate::tree::{Closure, Expr, ExprKind};
use crate::ty::{ClosureId, Head, Predicate, Ty};
use crate::{CallKind, Form, Span};

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let resolved = match &callee.kind {
            A::Path(path) => self.resolve(path),
            _ => Resolved::Value(self.expr(callee, None)),
        };
        let mut function = match resolved {
            Resolved::Function(instance) => {
                let (parameters, result) = self.instantiate(&instance, callee.span);
                let values = self.arguments(&parameters, &result, arguments, hint, span);
                return Expr::new(ExprKind::Call(instance, values), result, span);
            }
            Resolved::Variant(ty, variant) if self.form(&ty, variant) == Form::Tuple => {
                let fields = self.field_types(&ty, variant, span);
                let values = self.arguments(&fields, &ty, arguments, hint, span);
                return Expr::construct(ty, variant, values, span);
            }
            other => self.as_value(other, callee.span),
        };
        match self.autoderef(&mut function, |checker, ty| {
            checker.solver.call_signature(ty, span)
        }) {
            Ok(signature) => {
                let (parameters, result) = signature.signature();
                let values = self.arguments(parameters, result, arguments, hint, span);
                Expr::new(
                    ExprKind::CallValue(Box::new(function), values),
                    result.clone(),
                    span,
                )
            }
            Err(Unfound::Among(tried)) => self.report(
                callee.span,
                "E0618",
                format!("expected a function, found {}", self.describe(&tried[0])),
            ),
            Err(Unfound::Reported) => failed(span),
        }
    }

    pub(super) fn arguments(
        &mut self,
        parameters: &[Ty],
        result: &Ty,
        arguments: &[ast::Expr],
        hint: Option<&Ty>,
        span: Span,
    ) -> Vec<Expr> {
        if parameters.len() != arguments.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            self.report(
                span,
                "E0061",
                format!("this function takes {wanted} argument{plural}, but is given {given}"),
            );
            return Vec::new();
        }
        // A result is never of no fixed size, though a reference to it may become one.
        let hint = hint.filter(|hint| self.in_library() || !self.is_unsized(hint));
        let hints: Vec<Ty> = self.solver.probe(|solver| {
            if let Some(hint) = hint {
                solver.table.unify(result, hint);
            }
            // What is required of an unknown parameter is required of its own variable.
            let table = &solver.table;
            parameters
                .iter()
                .map(|ty| {
                    if table.is_unknown(ty) {
                        ty.clone()
                    } else {
                        table.resolve(ty)
                    }
                })
                .collect()
        });
        let mut values = vec![Expr::unit(span); arguments.len()];
        // Closures come last, since the other arguments often decide their parameters' types.
        for closures in [false, true] {
            for (index, argument) in arguments
                .iter()
                .enumerate()
                .filter(|(_, argument)| matches!(argument.kind, A::Closure(_)) == closures)
            {
                let hint = &hints[index];
                let mut value = self.expr(argument, Some(hint));
                if let Some(hint) = self.firm(Some(hint)) {
                    self.try_coerce(&mut value, &hint);
                }
                self.coerce(&mut value, &parameters[index]);
                values[index] = value;
            }
        }
        values
    }

    fn expected_signature(&mut self, hint: &Ty) -> Option<Ty> {
        self.solver.solve();
        let table = &self.solver.table;
        let hint = table.shallow(hint);
        if matches!(hint.head(), Head::Function(..)) {
            return Some(hint);
        }
        if self.items.lang_of(&hint) == Some(crate::LangType::Owning) {
            return Some(hint.inner().clone());
        }
        self.solver
            .pending()
            .iter()
            .find_map(|obligation| match &obligation.predicate {
                Predicate::Callable(ty, signature) if table.shallow(ty) == hint => {
                    Some(signature.clone())
                }
                _ => None,
            })
    }

    pub(super) fn closure(
        &mut self,
        closure: &ast::Closure,
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let written = closure
            .parameters
            .iter()
            .map(|(_, ty)| ty)
            .chain([&closure.result]);
        let types: Vec<Ty> = written
            .map(|ty| {
                ty.as_ref()
                    .map(|ty| self.written_type(ty))
                    .unwrap_or_else(|| self.variable())
            })
            .collect();
        if let Some(expected) = hint.and_then(|hint| self.expected_signature(hint)) {
            self.solver.table.unify_all(&types, expected.arguments());
        }
        self.closure_count += 1;
        let ty = Ty::new(
            Head::Function(CallKind::Pointer, Some(ClosureId(self.closure_count))),
            types,
        );
        let (parameter_types, result) = ty.signature();
        let (names, diverges) = (self.names.len(), std::mem::take(&mut self.diverges));
        let outer = (
            std::mem::take(&mut self.targets),
            std::mem::replace(&mut self.result, result.clone()),
        );
        let parameters = closure
            .parameters
            .iter()
            .zip(parameter_types)
            .map(|((pattern, _), ty)| self.declare(pattern, ty))
            .collect();
        let body = self.coerced(&closure.body, result);
        (self.targets, self.result, self.diverges) = (outer.0, outer.1, diverges);
        self.names.truncate(names);
        let closure = Closure {
            is_move: closure.is_move,
            owned: Vec::new(),
            parameters,
            body,
        };
        let closure = Expr::new(ExprKind::Closure(Box::new(closure)), ty, span);
        if !self.items.owning_closures.contains(&span) {
            return closure;
        }
        Closure::owning(self.items, closure)
    }
}
