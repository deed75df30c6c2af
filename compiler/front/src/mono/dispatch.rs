//! A `dyn` type is an enum of the types that the program converts to it, and its methods match on that.

use super::Instantiator;
use super::derive::Builder;
use crate::lang::LangType;
use crate::resolve::Owner;
use crate::tree::{Arm, BindBy, Body, Expr, ExprKind, Instance, Pattern, PatternKind};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Span};

impl Instantiator<'_> {
    /// Whether its body has a case for each type behind a `dyn`.
    pub fn depends_on_implementors(&self, instance: &Instance) -> bool {
        self.is_dispatched(instance)
            || self.downcast_binding(instance).is_some()
            || self.is_glue(instance) && matches!(instance.arguments[0].head(), Head::Dyn(..))
    }

    /// For a pointer that is unsized.
    pub(super) fn note_implementor(&mut self, pointer: &Ty, to: &Ty, span: Span) {
        let (mut from, mut to) = (pointer.inner(), to.inner());
        while let Head::Data(id, _) = to.head()
            && let Some(tail) = self.items.tail_parameter(*id)
        {
            (from, to) = (&from.arguments()[tail], &to.arguments()[tail]);
        }
        if !matches!(to.head(), Head::Dyn(..)) {
            return;
        }
        let is_owner = matches!(
            self.items.lang_of(pointer),
            Some(LangType::Box | LangType::Rc)
        );
        if is_owner && self.needs_drop(from, span) {
            self.want(|it| it.drops_objects = true);
        }
        let known = self.implementors.entry(to.clone()).or_default();
        if !known.contains(from) {
            known.push(from.clone());
        }
    }

    pub(super) fn is_dispatched(&self, instance: &Instance) -> bool {
        let function = &self.items[instance.function];
        if !matches!(function.parent, Some(Owner::Trait(_)))
            || !matches!(instance.arguments[0].head(), Head::Dyn(..))
            || !function.syntax.has_self
        {
            return false;
        }
        let signature = self.items.signature(instance.function);
        let others = || signature.parameters[1..].iter().chain([&signature.result]);
        self.solver.is_pointer(&signature.parameters[0])
            && function.syntax.generics.parameters.is_empty()
            && !others().any(mentions_self)
    }

    pub(super) fn dispatch(&mut self, instance: &Instance) -> Body {
        let span = self.items[instance.function].syntax.ident.span;
        let receiver = self.signature(instance, span).0.remove(0);
        if self.items.lang_of(&receiver) == Some(LangType::Rc)
            && self.is_allocated(receiver.inner())
        {
            self.items.error(Diagnostic::unsupported(
                span,
                "`self: Rc<Self>` on a `dyn` value, in a program that tells `Rc`s apart",
            ));
        }
        let (parameters, result) = self.signature(instance, span);
        let mut builder = Builder::new(&parameters, span);
        let (object, pointer) = (&instance.arguments[0], &parameters[0]);
        let implementors = self.implementors.get(object).into_iter().flatten();
        let arms = implementors.enumerate().map(|(variant, ty)| {
            let own_pointer = Ty::new(pointer.head().clone(), vec![ty.clone()]);
            let (pattern, receiver) = match pointer.head() {
                Head::Ref(mutable) => builder.bind(
                    "object",
                    ty,
                    if *mutable { BindBy::Mut } else { BindBy::Ref },
                ),
                _ => {
                    let (pattern, value) = builder.bind("object", ty, BindBy::Value);
                    (pattern, Expr::construct(own_pointer, 0, vec![value], span))
                }
            };
            let types = [ty]
                .into_iter()
                .chain(&instance.arguments[1..])
                .cloned()
                .collect();
            let arguments = [receiver]
                .into_iter()
                .chain((1..parameters.len()).map(|index| builder.parameter(index)))
                .collect();
            let call = ExprKind::Call(
                Instance {
                    function: instance.function,
                    arguments: types,
                },
                arguments,
            );
            let pattern = Pattern::new(
                PatternKind::Variant(variant, vec![(0, pattern)]),
                object.clone(),
                span,
            );
            Arm {
                pattern,
                guard: None,
                body: Expr::new(call, result.clone(), span),
            }
        });
        let arms = arms.collect();
        let value = builder
            .parameter(0)
            .deref(object.clone())
            .wrap(result, |object| ExprKind::Match(object, arms));
        builder.finish(value)
    }
}

fn mentions_self(ty: &Ty) -> bool {
    match ty.head() {
        Head::Parameter(index, _) => *index == 0,
        Head::Projection(..) => false,
        _ => ty.arguments().iter().any(mentions_self),
    }
}
