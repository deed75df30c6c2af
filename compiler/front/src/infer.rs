//! Type inference for one body. One pass builds the typed tree, and `finish` checks what needs final types.

mod breakpoints;
mod calls;

mod coerce;
mod control;

mod exhaustive;
mod expressions;
mod finish;

mod lacking;
mod methods;
mod operators;
mod paths;
mod patterns;
mod pointers;
mod unsatisfied;

use syntax::ast;

use crate::lang::LangFunction;
use crate::resolve::{FunctionId, Items, Lower, ModuleId, Owner, Scope};
use crate::solve::Solver;
use crate::tree::{Body, Checked, Expr, ExprKind, Instance, Label, Local, LocalId};
use crate::ty::{HAS_OPAQUE, Head, Predicate, Ty};
use crate::{Diagnostic, Name, Span};

struct Checker<'a> {
    items: &'a Items,
    solver: Solver<'a>,
    scope: Scope,
    /// The function whose blocks hold the items that the body declares.
    function: Option<FunctionId>,
    locals: Vec<Local>,

    /// The variables in scope, innermost last.
    names: Vec<Variable>,
    targets: Vec<Target>,
    label_count: usize,
    closure_count: usize,
    /// What `return` gives.
    result: Ty,
    /// Whether control cannot reach the place being checked.
    diverges: bool,
}

struct Variable {
    name: Name,
    id: LocalId,
    /// Where it was declared. An item of a block inside that hides it.
    module: ModuleId,
}

/// A loop or a labelled block that a `break` may leave.
struct Target {
    name: Option<Name>,
    label: Label,
    is_loop: bool,
    /// `while` and `for` take no value.
    ty: Option<Ty>,
    is_left: bool,
}

/// An expression that stands outside any body, such as an array's length.
pub(crate) fn constant(items: &Items, scope: Scope, value: &ast::Expr, ty: &Ty) -> Option<Body> {
    let reported = items.errors.borrow().len();
    let mut checker = Checker::new(items, scope, Vec::new());
    if let Some(Owner::Function(id)) = scope.owner {
        checker.function = Some(id);
    }
    let value = checker.coerced(value, ty);
    let body = Body {
        breakpoints: Vec::new(),
        locals: Vec::new(),
        parameters: Vec::new(),
        result: ty.clone(),
        value,
    };
    checker
        .finish(body, Vec::new(), reported)
        .map(|(checked, _)| checked.body)
}

/// A function's body, with the solver that knows its bounds. Its operators, dereferences and indexings may
/// still be a trait's.
pub(crate) fn function(items: &Items, id: FunctionId) -> Option<(Checked, Solver<'_>)> {
    let (syntax, reported) = (&items[id].syntax, items.errors.borrow().len());
    let signature = items.signature(id);
    let value = syntax.body.as_ref()?;
    let mut checker = Checker::new(
        items,
        items.scope(Owner::Function(id)),
        signature.predicates.clone(),
    );
    checker.function = Some(id);
    let hidden: Vec<Ty> = signature
        .opaques
        .iter()
        .map(|_| checker.variable())
        .collect();
    for promise in signature.opaques.iter().flatten() {
        checker.solver.require(
            &promise.map(|ty| reveal(ty, id, &hidden)),
            syntax.result.span,
        );
    }
    checker.result = checker.normalize(&reveal(&signature.result, id, &hidden), syntax.result.span);
    let parameters =
        syntax
            .parameters
            .iter()
            .zip(&signature.parameters)
            .map(|((pattern, _), ty)| {
                let ty = checker.normalize(ty, pattern.span);
                checker.declare(pattern, &ty)
            });
    let parameters = parameters.collect();
    let result = checker.result.clone();
    let value = checker.coerced(value, &result);
    checker.finish(
        Body {
            breakpoints: breakpoints::of(&value),
            locals: Vec::new(),
            parameters,
            result,
            value,
        },
        hidden,
        reported,
    )
}

fn reveal(ty: &Ty, function: FunctionId, hidden: &[Ty]) -> Ty {
    match ty.head() {
        Head::Opaque(owner, index) if *owner == function => hidden[*index].clone(),
        _ if ty.has(HAS_OPAQUE) => ty.map(|part| reveal(part, function, hidden)),
        _ => ty.clone(),
    }
}

impl<'a> Checker<'a> {
    fn new(items: &'a Items, scope: Scope, assumed: Vec<Predicate>) -> Checker<'a> {
        let mut solver = Solver::new(items, assumed);
        solver.table.generic_literals = items.in_library(scope.module);
        let (function, locals, names, targets, label_count, closure_count) = Default::default();
        let (result, diverges) = (Head::Error.into(), false);
        Checker {
            items,
            solver,
            scope,
            function,
            locals,
            names,
            targets,
            label_count,
            closure_count,
            result,
            diverges,
        }
    }

    fn in_library(&self) -> bool {
        self.items.in_library(self.scope.module)
    }

    fn lower(&mut self) -> Lower<'a, '_> {
        Lower {
            items: self.items,
            scope: self.scope,
            table: Some(&mut self.solver.table),
        }
    }

    fn written_type(&mut self, ty: &ast::Type) -> Ty {
        let lowered = self.lower().ty(ty);
        self.normalize(&lowered, ty.span)
    }

    fn normalize(&mut self, ty: &Ty, span: Span) -> Ty {
        self.solver.normalize(ty, span)
    }

    fn variable(&mut self) -> Ty {
        self.solver.table.variable()
    }

    /// The type with its head as well known as it can be by now.
    fn known(&mut self, ty: &Ty) -> Ty {
        let ty = self.solver.table.shallow(ty);
        if matches!(ty.head(), Head::Variable(_)) {
            self.solver.solve();
        }
        self.solver.table.shallow(&ty)
    }

    /// As `known`, where the head is needed to go on.
    fn required(&mut self, ty: &Ty, span: Span) -> Ty {
        let ty = self.known(ty);
        if self.solver.table.is_unknown(&ty) {
            let error = Head::Error.into();
            if self.solver.failed.is_empty() {
                self.report(span, "E0282", "type annotations needed");
            }
            self.solver.table.unify(&ty, &error);
            return error;
        }
        ty
    }

    fn report(&self, span: Span, code: &'static str, message: impl Into<String>) -> Expr {
        self.refuse(Diagnostic::new(span, message).code(code))
    }

    fn refuse(&self, diagnostic: Diagnostic) -> Expr {
        let span = diagnostic.span;
        self.items.error(diagnostic);
        failed(span)
    }

    /// The type as a message names it.
    fn describe(&self, ty: &Ty) -> String {
        if self.solver.table.is_integer_variable(ty) {
            "integer".into()
        } else if self.solver.table.is_float_variable(ty) {
            "floating-point number".into()
        } else {
            format!("`{}`", self.solver.table.resolve(ty))
        }
    }

    fn new_local(&mut self, name: &str, ty: &Ty, assignable: bool, span: Span) -> LocalId {
        // What follows `#` tells apart the variables that we make up.
        let (shown, hidden) = name
            .split_once('#')
            .map_or((name, false), |(shown, _)| (shown, true));
        self.locals.push(Local {
            flag_of: None,
            name: shown.into(),
            ty: ty.clone(),
            span,
            assignable,
            is_deferred: false,
            changes: false,
            hidden,
        });
        LocalId(self.locals.len() - 1)
    }

    fn local(&self, id: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(id), self.locals[id.0].ty.clone(), span)
    }

    /// The types of the function's parameters and of its result. Its bounds become obligations.
    fn instantiate(&mut self, instance: &Instance, span: Span) -> (Vec<Ty>, Ty) {
        let signature = self.items.signature(instance.function);
        if let Some(caller) = self.function
            && !self.items.in_library(self.items[instance.function].module)
        {
            self.items[caller]
                .mentions
                .borrow_mut()
                .push(instance.function);
        }
        for predicate in &signature.predicates {
            self.solver
                .require(&predicate.substitute(&instance.arguments), span);
        }
        let mut at_arguments = |ty: &Ty| self.normalize(&ty.substitute(&instance.arguments), span);
        (
            signature.parameters.iter().map(&mut at_arguments).collect(),
            at_arguments(&signature.result),
        )
    }

    /// Calls a method of one of the library's traits on values that have the right types.
    fn call_lang(&mut self, method: LangFunction, types: Vec<Ty>, argument: Expr) -> Expr {
        let instance = Instance {
            function: self.items.lang_function(method),
            arguments: types,
        };
        let span = argument.span;
        let (_, result) = self.instantiate(&instance, span);
        Expr::new(ExprKind::Call(instance, vec![argument]), result, span)
    }
}

/// Stands for an expression whose error has been reported.
fn failed(span: Span) -> Expr {
    Expr::new(ExprKind::Tuple(Vec::new()), Head::Error.into(), span)
}
