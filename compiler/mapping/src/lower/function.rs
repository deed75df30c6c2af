//! Functions, closures and calls.

use bils::{Binder, Expr, Mark, Step, StepKind};
use front::Function;
use front::tree::{self, Closure, ExprKind as Rust, Instance, Pattern};
use front::ty::{Head, Ty};

use super::Lowering;
use super::trace::Tracer;
use super::variable::Style;
use crate::Holder;
use crate::term::{self, apply, var};

pub(super) fn is_literal(function: &Function) -> bool {
    function.is_constant && matches!(function.body.value.kind, Rust::Int(_) | Rust::Bool(_))
}

impl Lowering<'_, '_> {
    pub(super) fn definition(&mut self, position: usize) -> Step {
        let (function, name) = (
            &self.context.program.functions[position],
            self.context.functions[position].clone(),
        );
        if is_literal(function) {
            return StepKind::Let(term::binder(&name), self.value(&function.body.value)).into();
        }
        self.position = Some(position);
        if !function.span.in_library()
            && let Some(own) = function.path.last()
        {
            self.note_variable(&name, Holder::Function(own.clone()), &function.body.result);
        }
        self.parameters = function
            .body
            .parameters
            .iter()
            .filter_map(Pattern::variable)
            .collect();
        if self.context.is_traced && !function.is_constant {
            self.tracer = Tracer::new(function);
        }
        let (parameter, body) = self.callable(
            &function.body.parameters,
            &function.body.value,
            Style::Location,
        );
        term::let_fun(&name, self.callees.contains(&position), parameter, body)
    }

    fn callable(
        &mut self,
        parameters: &[Pattern],
        body: &tree::Expr,
        style: Style,
    ) -> (Binder, Expr) {
        let exit = self.label();
        let outer_exit = std::mem::replace(&mut self.exit, exit);
        let (statements, parameter) = self.apart(|this| {
            let whole = (parameters.len() > 1).then(|| this.names.reusable("params"));
            let binders: Vec<_> = parameters
                .iter()
                .map(|pattern| this.binder_for(pattern, style))
                .collect();
            if let Some(whole) = &whole {
                this.step(StepKind::LetTuple(binders.clone(), var(whole)));
            }
            for (pattern, binder) in parameters.iter().zip(&binders) {
                if this.fits(&pattern.ty) {
                    this.take_up(pattern, binder, style);
                }
            }
            this.jump(exit, body, Mark::default());
            whole
                .map(Binder::Name)
                .or(binders.into_iter().next())
                .unwrap_or(Binder::Unit)
        });
        self.exit = outer_exit;
        (parameter, self.structured(exit, statements))
    }

    pub(super) fn closure(&mut self, closure: &Closure) -> Expr {
        let visible = std::mem::take(&mut self.visible);
        let frame = self.enter_closure(closure);
        let (parameter, body) = self.callable(&closure.parameters, &closure.body, Style::Name);
        (self.visible, self.tracer.frame) = (visible, frame);
        term::fun(parameter, body)
    }

    /// The function that a value of a callable type is, or that it leads to through pointers.
    pub fn function_behind(&mut self, value: Expr, ty: &Ty) -> Expr {
        match ty.head() {
            Head::Ref(_) | Head::Data(..) if !ty.arguments().is_empty() => {
                let target = self.read(Self::target(value, ty));
                self.function_behind(target, ty.inner())
            }
            _ => value,
        }
    }

    pub(super) fn function_value(&mut self, instance: &Instance) -> Expr {
        let position = self.context.program.position(instance);
        self.callees.push(position);
        var(&self.context.functions[position])
    }

    pub(super) fn call(&mut self, instance: &Instance, argument: Expr) -> Expr {
        let callee = self.function_value(instance);
        if is_literal(&self.context.program.functions[self.context.program.position(instance)]) {
            callee
        } else {
            apply(callee, argument)
        }
    }
}
