//! Calls: the order in which arguments are borrowed, and how a signature relates them to the result.

use super::{Builder, Value, holders};
use crate::borrowck::graph::{Access, BorrowKind, Event, Place};
use crate::borrowck::regions::Annotated;
use crate::lang::LangFunction;
use crate::tree::{Expr, ExprKind, Instance};
use crate::ty::{Head, Predicate};
use crate::{CallKind, Span};

impl Builder<'_, '_, '_> {
    pub(super) fn call(&mut self, call: &Expr, instance: &Instance, arguments: &[Expr]) -> Value {
        let values = match (self.types.items[instance.function].lang, arguments) {
            (Some(LangFunction::DerefMut | LangFunction::IndexMut), _) => self.operands(call),
            (Some(LangFunction::IntoIter), [items]) if call.is_implicit => {
                vec![self.loop_head(items)]
            }
            // `&raw const` is a mutable borrow in the tree, so that it sees later changes.
            (
                Some(LangFunction::FromMut),
                [
                    Expr {
                        kind: ExprKind::Borrow(_, place),
                        is_implicit: true,
                        span,
                        ..
                    },
                ],
            ) => {
                let place = self.place(place);
                vec![self.borrow(&place, BorrowKind::Shared, *span)]
            }
            _ => self.arguments(arguments),
        };
        let result = self.annotate(&call.ty);
        if result.has_regions || values.iter().any(|value| value.ty.has_regions) {
            self.relate(instance, &values, &result, call.span);
        }
        self.produce(result, &holders(&values), call.span)
    }

    /// A `for` moves even a `&mut`.
    fn loop_head(&mut self, items: &Expr) -> Value {
        if !items.is_place() || *items.ty.head() != Head::Ref(true) {
            return self.value(items);
        }
        let place = self.place(items);
        if place.is_behind_reference() || place.steps().any(|step| step.is_in_list()) {
            return self.take(&place, items.span);
        }
        let (ty, _) = self.type_of(&place);
        self.read(Event::new(&place, Access::Move), ty, items.span)
    }

    /// A mutable borrow that is not written out takes effect only once all the arguments have their values.
    fn arguments(&mut self, arguments: &[Expr]) -> Vec<Value> {
        let (mut values, mut reserved) = (Vec::new(), Vec::new());
        for (index, argument) in arguments.iter().enumerate() {
            let (place, is_written) = match &argument.kind {
                ExprKind::Borrow(true, place) if argument.is_implicit => (self.place(place), false),
                _ if argument.is_place() && *argument.ty.head() == Head::Ref(true) => {
                    let target = argument.clone().deref(argument.ty.inner().clone());
                    (self.place(&target), true)
                }
                _ => {
                    values.push(self.value(argument));
                    continue;
                }
            };
            let (event, ty) = self.loan(&place, BorrowKind::Reserved);
            values.push(self.read(
                Event {
                    may_move: is_written,
                    ..event
                },
                ty,
                argument.span,
            ));
            reserved.push((index, place, is_written));
        }
        for (index, place, may_move) in reserved {
            let span = arguments[index].span;
            self.consume(&[values[index].holder], span);
            let (event, ty) = self.loan(&place, BorrowKind::Mutable);
            values[index] = self.read(Event { may_move, ..event }, ty, span);
        }
        values
    }

    fn relate(&mut self, instance: &Instance, values: &[Value], result: &Annotated, span: Span) {
        let items = self.types.items;
        let types: Vec<Annotated> = instance
            .arguments
            .iter()
            .map(|ty| self.annotate(ty))
            .collect();
        let is_generic = types.iter().any(|ty| ty.has_regions);
        // `v.len()` and its like are most calls, and nothing can flow through them.
        if !is_generic && !result.has_regions && items.in_library(items[instance.function].module) {
            return;
        }
        let mut signature = self.types.signature(instance.function, types);
        for (value, parameter) in values.iter().zip(&signature.parameters) {
            self.types.regions.subtype(&value.ty, parameter);
            // `&'a T` implies `T: 'a`.
            if let (Head::Ref(_), [region], [target]) = (
                parameter.erased.head(),
                &parameter.own[..],
                &parameter.arguments[..],
            ) {
                self.types.regions.outlive_all(target, *region);
            }
        }
        self.types.regions.subtype(&signature.result, result);
        if !is_generic {
            return;
        }
        for predicate in &items.signature(instance.function).predicates {
            self.types.require(&mut signature.substitution, predicate);
            if let Predicate::Callable(callee, wanted) = predicate {
                self.meet_bound(&callee.substitute(&instance.arguments), wanted, span);
            }
        }
    }

    pub(super) fn call_value(&mut self, call: &Expr, callee: &Expr, arguments: &[Expr]) -> Value {
        let place = self.place(callee);
        let function = match self.call_kind(callee) {
            CallKind::Pointer | CallKind::FnOnce => self.take(&place, callee.span),
            CallKind::Fn => self.borrow(&place, BorrowKind::Shared, callee.span),
            CallKind::FnMut => {
                self.require_mutable(&place, callee);
                self.borrow(&place, BorrowKind::Mutable, callee.span)
            }
        };
        let (mut values, result) = (self.arguments(arguments), self.annotate(&call.ty));
        if let Head::Function(_, Some(id)) = callee.ty.head()
            && self
                .closures
                .get(id)
                .is_some_and(|facts| !facts.is_higher_ranked)
        {
            let closure = self.annotate(&callee.ty);
            for (value, parameter) in values.iter().zip(&closure.arguments) {
                self.types.regions.subtype(&value.ty, parameter);
            }
            self.types
                .regions
                .subtype(&closure.arguments[arguments.len()], &result);
        }
        values.push(function);
        self.produce(result, &holders(&values), call.span)
    }

    fn call_kind(&mut self, callee: &Expr) -> CallKind {
        if let Head::Function(_, Some(id)) = callee.ty.head() {
            return self
                .closures
                .get(id)
                .map_or(CallKind::Fn, |facts| facts.kind());
        }
        let signature = self.types.solver.call_signature(&callee.ty, callee.span);
        match signature.as_ref().map(|ty| ty.head()) {
            Some(Head::Function(kind, _)) => *kind,
            _ => CallKind::Fn,
        }
    }

    fn require_mutable(&mut self, place: &Place, callee: &Expr) {
        let may_consume = matches!(callee.ty.head(), Head::Function(_, Some(id)) if self.closures[id].may_consume);
        let local = self.frame.graph[place.root]
            .local
            .map(|id| &self.locals[id.0]);
        if let Some(local) = local
            && !local.assignable
            && !local.hidden
            && !may_consume
            && !place.is_behind_reference()
            && self.is_reachable()
        {
            self.errors.push(crate::borrowck::faults::immutable_callee(
                local,
                callee.span,
            ));
        }
    }
}
