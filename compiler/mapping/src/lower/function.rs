//! Functions and closures, and the order in which the functions are defined.

use bils::{Binder, Expr, Mark, Step, StepKind, Stop};
use front::tree::{self, Closure, ExprKind as Rust, Instance, Pattern};
use front::ty::{Head, Ty};
use front::{Function, Program};

use super::variable::Style;
use super::{Lowering, Place};
use crate::context::Context;
use crate::term::{self, apply, var};
use crate::{Role, rules};

/// Callees come before their callers, except around a cycle.
fn definition_order(program: &Program) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; program.functions.len()]);
    let mut path = vec![(0, 0)];
    is_seen[0] = true;
    while let Some((position, visited)) = path.pop() {
        let Some(&callee) = program.functions[position].callees.get(visited) else {
            order.push(position);
            continue;
        };
        path.push((position, visited + 1));
        if !std::mem::replace(&mut is_seen[callee], true) {
            path.push((callee, 0));
        }
    }
    // The library's functions go first where they can, so that the user's stand together.
    let mut is_early = vec![false; order.len().max(is_seen.len())];
    for &position in &order {
        let function = &program.functions[position];
        is_early[position] = function.span.library.is_some()
            && function.callees.iter().all(|&callee| callee == position || is_early[callee]);
    }
    order.sort_by_key(|&position| !is_early[position]);
    order
}

fn is_literal(function: &Function) -> bool {
    function.is_constant && matches!(function.body.value.kind, Rust::Int(_) | Rust::Bool(_))
}

/// The steps that define every function of the program.
pub fn definitions(context: &mut Context) -> Vec<Step> {
    let (program, mut locations, mut steps) = (context.program, Vec::new(), Vec::new());
    for position in definition_order(program) {
        let function = &program.functions[position];
        let span = function.span.library.is_none().then_some(function.span);
        let step = Lowering::new(context, &function.body.locals, function.reached_from)
            .at(function.span, |this| this.definition(position));
        let mark = match span {
            Some(_) => context.mark(span, Role::Function, &rules::FUNCTION),
            None => context.mark(None, Role::Support, &rules::LIBRARY),
        };
        steps.push(Step { mark, ..step });
        let names = &mut context.functions[position];
        names.is_defined = true;
        if names.is_called_early {
            let kinds = [
                StepKind::Ref(names.later.clone(), term::fun(Binder::Ignore, term::bot(Stop::Plain))),
                StepKind::Do(term::assign(&names.later, var(&names.name))),
            ];
            let [location, filling] = kinds.map(|kind| Step {
                kind,
                mark: context.mark(span, Role::Statement, &rules::MUTUAL_RECURSION),
            });
            locations.push(location);
            steps.push(filling);
        }
    }
    locations.extend(steps);
    locations
}

impl Lowering<'_, '_> {
    fn definition(&mut self, position: usize) -> Step {
        let (function, name) =
            (&self.context.program.functions[position], self.context.functions[position].name.clone());
        if is_literal(function) {
            return StepKind::Let(term::binder(&name), self.value(&function.body.value)).into();
        }
        self.current = Some((position, false));
        self.parameters = function.body.parameters.iter().filter_map(Pattern::variable).collect();
        let (parameter, body) =
            self.callable(&function.body.parameters, &function.body.value, Style::Location);
        term::let_fun(&name, self.current.is_some_and(|(_, is_recursive)| is_recursive), parameter, body)
    }

    fn callable(&mut self, parameters: &[Pattern], body: &tree::Expr, style: Style) -> (Binder, Expr) {
        let exit = self.label();
        let outer_exit = std::mem::replace(&mut self.exit, exit);
        let (statements, parameter) = self.apart(|this| {
            let whole = (parameters.len() > 1).then(|| this.names.reusable("params"));
            let binders: Vec<_> = parameters.iter().map(|pattern| this.binder_for(pattern, style)).collect();
            if let Some(whole) = &whole {
                this.step(StepKind::LetTuple(binders.clone(), var(whole)));
            }
            for (pattern, binder) in parameters.iter().zip(&binders) {
                if this.fits(&pattern.ty) {
                    this.take_up(pattern, binder, style);
                }
            }
            this.jump(exit, body, Mark::default());
            whole.map(Binder::Name).or(binders.into_iter().next()).unwrap_or(Binder::Unit)
        });
        self.exit = outer_exit;
        (parameter, self.structured(exit, statements))
    }

    pub(super) fn closure(&mut self, closure: &Closure) -> Expr {
        let mut originals = Vec::new();
        for id in &closure.copies {
            if let Some(Place::Ref(name)) = self.places.get(id).cloned() {
                let copy = self.location(&self.locals[id.0].name, term::deref(&name));
                originals.extend(self.places.insert(*id, copy).map(|original| (*id, original)));
            }
        }
        // The maker's variables may be gone by the time that it runs, so a trace leaves them out.
        let visible = std::mem::take(&mut self.visible);
        let (parameter, body) = self.callable(&closure.parameters, &closure.body, Style::Name);
        self.visible = visible;
        self.places.extend(originals);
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
        let names = &mut self.context.functions[position];
        match &mut self.current {
            Some((current, is_recursive)) if *current == position => *is_recursive = true,
            _ if names.is_defined => {}
            _ => {
                names.is_called_early = true;
                return term::deref(&names.later);
            }
        }
        var(&names.name)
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
