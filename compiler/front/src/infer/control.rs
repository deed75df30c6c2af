//! Blocks, branches, loops and jumps.

use syntax::ast::{self, ExprKind as A};

use super::{Checker, Target, failed};
use crate::Diagnostic;
use crate::Name;
use crate::Span;
use crate::lang::{LangFunction, LangType};
use crate::tree::{Arm, BinaryOp, Expr, ExprKind, For, Instance, Label, Pattern, Statement};
use crate::ty::{Head, Ty};

impl Checker<'_> {
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (names, scope) = (self.names.len(), self.scope);
        let result = check(self);
        self.names.truncate(names);
        self.scope = scope;
        result
    }

    /// Checks code that may not run, and says whether it diverges.
    fn optional<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer = std::mem::take(&mut self.diverges);
        let result = self.scoped(check);
        (result, std::mem::replace(&mut self.diverges, outer))
    }

    fn with_target<T>(
        &mut self,
        name: &Option<Name>,
        is_loop: bool,
        ty: Option<Ty>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Target) {
        self.label_count += 1;
        self.targets.push(Target {
            name: name.clone(),
            label: Label(self.label_count),
            is_loop,
            ty,
            is_left: false,
        });
        let (result, _) = self.optional(check);
        (
            result,
            self.targets.pop().expect("the target was pushed above"),
        )
    }

    pub(super) fn block(&mut self, block: &ast::Block, hint: Option<&Ty>, span: Span) -> Expr {
        if block.label.is_none() {
            let (value, diverges) = self.optional(|checker| checker.statements(block, hint, span));
            self.diverges |= diverges;
            return value;
        }
        let ty = self.firm(hint).unwrap_or_else(|| self.variable());
        let (mut body, target) =
            self.with_target(&block.label, false, Some(ty.clone()), |checker| {
                checker.statements(block, hint, span)
            });
        self.coerce(&mut body, &ty);
        if target.is_left {
            body.wrap(ty, |body| ExprKind::Labelled(target.label, body))
        } else {
            body
        }
    }

    fn statements(&mut self, block: &ast::Block, hint: Option<&Ty>, span: Span) -> Expr {
        match (block.scope, self.function) {
            (Some(scope), Some(function)) => self.scope.module = self.items[function].blocks[scope],
            (Some(_), None) => {
                return self.refuse(Diagnostic::unsupported(
                    span,
                    "an item inside this constant",
                ));
            }
            (None, _) => {}
        }
        let statements: Vec<Statement> = block
            .statements
            .iter()
            .map(|statement| self.statement(statement))
            .collect();
        let (tail, ty) = match &block.tail {
            Some(tail) => {
                let (mut tail, mut ty) = ([self.expr(tail, hint)], None);
                self.join(&mut ty, &mut tail, hint);
                let [tail] = tail;
                (tail, ty)
            }
            None => (Expr::unit(span), (!self.diverges).then(Ty::unit)),
        };
        let block = ExprKind::Block(statements, Box::new(tail));
        Expr {
            is_implicit: false,
            ..Expr::new(block, ty.unwrap_or_else(|| Head::Never.into()), span)
        }
    }

    fn statement(&mut self, statement: &ast::Statement) -> Statement {
        let binding = match statement {
            ast::Statement::Expr {
                expr,
                has_semicolon: true,
            } => {
                return Statement::Expr(self.expr(expr, None));
            }
            ast::Statement::Expr { expr, .. } => {
                return Statement::Expr(self.coerced(expr, &Ty::unit()));
            }
            ast::Statement::Let(binding) => binding,
        };
        let ty = binding
            .ty
            .as_ref()
            .map(|ty| self.written_type(ty))
            .unwrap_or_else(|| self.variable());
        let value = binding.value.as_ref().map(|value| self.coerced(value, &ty));
        let otherwise = binding.otherwise.as_ref().map(|otherwise| {
            self.optional(|checker| checker.coerced(otherwise, &Head::Never.into()))
                .0
        });

        let pattern = if otherwise.is_some() {
            self.declare_refutable(&binding.pattern, &ty)
        } else {
            self.declare(&binding.pattern, &ty)
        };
        if value.is_none() {
            pattern
                .variables()
                .into_iter()
                .for_each(|id| self.locals[id.0].is_deferred = true);
        }
        Statement::Let {
            pattern,
            value,
            otherwise: otherwise.map(Box::new),
            span: binding.span,
        }
    }

    /// A condition, whose `let`s stay in scope.
    fn condition(&mut self, condition: &ast::Expr) -> Expr {
        let kind = match &condition.kind {
            A::Let(pattern, value) => {
                let value = self.expr(value, None);
                ExprKind::Let(
                    Box::new(self.declare_refutable(pattern, &value.ty)),
                    Box::new(value),
                )
            }
            A::Binary(BinaryOp::And, left, right) => {
                let (left, diverges) = (self.condition(left), self.diverges);
                let right = self.condition(right);
                self.diverges = diverges;
                ExprKind::Binary(BinaryOp::And, Box::new(left), Box::new(right))
            }
            _ => return self.coerced(condition, &Head::Bool.into()),
        };
        Expr::new(kind, Head::Bool.into(), condition.span)
    }

    pub(super) fn branch(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Expr,
        otherwise: Option<&ast::Expr>,
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let unit = Ty::unit();
        let hint = if otherwise.is_some() {
            self.firm(hint)
        } else {
            None
        };
        let (condition, (then, then_diverges)) = self.scoped(|checker| {
            (
                checker.condition(condition),
                checker.optional(|checker| checker.expr(then, hint.as_ref())),
            )
        });
        let mut branches = [then, Expr::unit(span)];
        let mut ty = None;
        self.join(&mut ty, &mut branches[..1], hint.as_ref());
        if let Some(otherwise) = otherwise {
            let (otherwise, diverges) =
                self.optional(|checker| checker.expr(otherwise, ty.as_ref().or(hint.as_ref())));
            self.diverges |= then_diverges && diverges;
            branches[1] = otherwise;
            self.join(&mut ty, &mut branches, hint.as_ref());
        } else if ty
            .replace(unit.clone())
            .is_some_and(|ty| !self.solver.table.unify(&ty, &unit))
        {
            return self.report(span, "E0317", "`if` may be missing an `else` clause");
        }
        let [then, otherwise] = branches.map(Box::new);
        Expr::new(
            ExprKind::If(Box::new(condition), then, otherwise),
            ty.unwrap_or_else(|| Head::Never.into()),
            span,
        )
    }

    pub(super) fn match_arms(
        &mut self,
        scrutinee: &ast::Expr,
        arms: &[ast::Arm],
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let (scrutinee, hint) = (self.expr(scrutinee, None), self.firm(hint));
        let (mut heads, mut bodies, mut ty, mut all_diverge) = (Vec::new(), Vec::new(), None, true);
        for arm in arms {
            let (body, diverges) = self.optional(|checker| {
                let pattern = checker.declare_refutable(&arm.pattern, &scrutinee.ty);
                heads.push((
                    pattern,
                    arm.guard.as_ref().map(|guard| checker.condition(guard)),
                ));
                checker.expr(&arm.body, ty.as_ref().or(hint.as_ref()))
            });
            all_diverge &= diverges;
            bodies.push(body);
            self.join(&mut ty, &mut bodies, hint.as_ref());
        }
        self.diverges |= all_diverge;
        let arms = heads
            .into_iter()
            .zip(bodies)
            .map(|((pattern, guard), body)| Arm {
                pattern,
                guard,
                body,
            });
        Expr::new(
            ExprKind::Match(Box::new(scrutinee), arms.collect()),
            ty.unwrap_or_else(|| Head::Never.into()),
            span,
        )
    }

    pub(super) fn endless_loop(
        &mut self,
        name: &Option<Name>,
        body: &ast::Expr,
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let ty = self.firm(hint).unwrap_or_else(|| self.variable());
        let (body, target) = self.with_target(name, true, Some(ty.clone()), |checker| {
            checker.coerced(body, &Ty::unit())
        });
        Expr::new(
            ExprKind::Loop(target.label, Box::new(body)),
            if target.is_left {
                ty
            } else {
                Head::Never.into()
            },
            span,
        )
    }

    pub(super) fn while_loop(
        &mut self,
        name: &Option<Name>,
        condition: &ast::Expr,
        body: &ast::Expr,
        span: Span,
    ) -> Expr {
        let check = |checker: &mut Self| {
            (
                checker.condition(condition),
                checker.coerced(body, &Ty::unit()),
            )
        };
        let ((condition, body), target) = self.with_target(name, true, None, check);
        Expr::new(
            ExprKind::While(target.label, Box::new(condition), Box::new(body)),
            Ty::unit(),
            span,
        )
    }

    pub(super) fn for_loop(
        &mut self,
        name: &Option<Name>,
        pattern: &ast::Pattern,
        items: &ast::Expr,
        body: &ast::Expr,
        span: Span,
    ) -> Expr {
        let items = self.expr(items, None);
        let (iterator, item) = self.iteration(&items);
        let check = |checker: &mut Self| {
            (
                checker.declare(pattern, &item),
                checker.coerced(body, &Ty::unit()),
            )
        };
        let ((pattern, body), Target { label, .. }) = self.with_target(name, true, None, check);
        let each = For {
            label,
            pattern,
            items,
            iterator,
            body,
        };
        Expr::new(ExprKind::For(Box::new(each)), Ty::unit(), span)
    }

    /// The types of the iterator that a `for` makes, and of its items.
    fn iteration(&mut self, items: &Expr) -> (Ty, Ty) {
        let ty = self.known(&items.ty);
        // Most loops count, and the solver would take long to say so.
        if matches!(
            self.items.lang_of(&ty),
            Some(LangType::Range | LangType::RangeInclusive)
        ) && self.solver.is_integer(ty.inner())
        {
            return (ty.clone(), ty.inner().clone());
        }
        let iterator = self.lang_result(LangFunction::IntoIter, ty, items.span);
        let next = self.lang_result(LangFunction::Next, iterator.clone(), items.span);
        (iterator, next.inner().clone())
    }

    fn lang_result(&mut self, method: LangFunction, subject: Ty, span: Span) -> Ty {
        let instance = Instance {
            function: self.items.lang_function(method),
            arguments: vec![subject],
        };
        self.instantiate(&instance, span).1
    }

    fn variant(&self, ty: &Ty, name: &str) -> usize {
        self.items.library_variant(ty, name)
    }

    fn target(&self, name: &Option<Name>, span: Span) -> Result<usize, Expr> {
        let is_meant = |target: &Target| {
            if name.is_some() {
                target.name == *name
            } else {
                target.is_loop
            }
        };
        self.targets
            .iter()
            .rposition(is_meant)
            .ok_or_else(|| match name {
                Some(name) => {
                    self.report(span, "E0426", format!("use of undeclared label `'{name}`"))
                }
                None => self.report(span, "E0268", "`break` or `continue` outside of a loop"),
            })
    }

    pub(super) fn break_out(
        &mut self,
        name: &Option<Name>,
        value: Option<&ast::Expr>,
        span: Span,
    ) -> Expr {
        let index = match self.target(name, span) {
            Ok(index) => index,
            Err(error) => return error,
        };
        let Target {
            label, ty, is_left, ..
        } = &mut self.targets[index];
        *is_left = true;
        let (label, ty) = (*label, ty.clone());
        if ty.is_none() && value.is_some() {
            return self.report(
                span,
                "E0571",
                "`break` with a value from a `while` or `for` loop",
            );
        }
        let value = self.value_or_unit(value, &ty.unwrap_or_else(Ty::unit), span);
        value.wrap(Head::Never.into(), |value| ExprKind::Break(label, value))
    }

    pub(super) fn continue_loop(&mut self, name: &Option<Name>, span: Span) -> Expr {
        match self.target(name, span).map(|index| &self.targets[index]) {
            Ok(Target {
                label,
                is_loop: true,
                ..
            }) => Expr::new(ExprKind::Continue(*label), Head::Never.into(), span),
            Ok(_) => self.report(span, "E0696", "`continue` pointing to a labeled block"),
            Err(error) => error,
        }
    }

    pub(super) fn value_or_unit(&mut self, value: Option<&ast::Expr>, ty: &Ty, span: Span) -> Expr {
        self.coerced(
            value.unwrap_or(&ast::Expr {
                kind: A::Tuple(Vec::new()),
                span,
            }),
            ty,
        )
    }

    /// `value?` is a `match` that returns the failure.
    pub(super) fn question_mark(&mut self, value: &ast::Expr, span: Span) -> Expr {
        let value = self.expr(value, None);
        let ty = self.required(&value.ty, span);
        let (good, bad) = match self.items.lang_of(&ty) {
            Some(LangType::Option) => ("Some", "None"),
            Some(LangType::Result) => ("Ok", "Err"),
            Some(LangType::ControlFlow) => ("Continue", "Break"),
            _ if *ty.head() == Head::Error => return failed(span),
            _ => {
                return self.report(
                    span,
                    "E0277",
                    format!(
                        "the `?` operator cannot be applied to type {}",
                        self.describe(&ty)
                    ),
                );
            }
        };
        let returned = ty.map(|_| self.variable());
        if !self.solver.table.unify(&returned, &self.result.clone()) {
            let (kind, result) = (ty.short_name(), self.describe(&self.result));
            return self.report(
                span,
                "E0277",
                format!("this `?` needs a function that returns `{kind}`, not {result}"),
            );
        }
        let (mut cause, mut converted) = (Vec::new(), Vec::new());
        let mut inner = ty.inner().clone();
        if self.items.lang_of(&ty) == Some(LangType::ControlFlow) {
            self.expect(returned.inner(), &inner, span);
            let reason = self.new_local("reason#", &inner, false, span);
            cause.push(Pattern::bind(reason, inner, span));
            converted.push(self.local(reason, span));
            inner = ty.arguments()[1].clone();
        } else if let (Some(from), Some(to)) = (ty.arguments().get(1), returned.arguments().get(1))
        {
            let error = self.new_local("error#", from, false, span);
            cause.push(Pattern::bind(error, from.clone(), span));
            converted.push(self.call_lang(
                LangFunction::From,
                vec![to.clone(), from.clone()],
                self.local(error, span),
            ));
        }
        let (good, bad) = (self.variant(&ty, good), self.variant(&ty, bad));
        let content = self.new_local("value#", &inner, false, span);
        let success = Pattern::variant(
            ty.clone(),
            good,
            vec![Pattern::bind(content, inner.clone(), span)],
            span,
        );
        let leave = Expr::construct(returned, bad, converted, span)
            .wrap(Head::Never.into(), ExprKind::Return);
        let arms = vec![
            Arm {
                pattern: success,
                guard: None,
                body: self.local(content, span),
            },
            Arm {
                pattern: Pattern::variant(ty, bad, cause, span),
                guard: None,
                body: leave,
            },
        ];
        value.wrap(inner, |value| ExprKind::Match(value, arms))
    }
}
