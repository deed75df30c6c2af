//! Which types have something to do when they are dropped, and the body that does it.

use rustc_hash::FxHashSet;

use super::Instantiator;
use super::derive::Builder;
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Arm, BindBy, Body, Expr, ExprKind, Instance, Pattern, PatternKind};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Span, limits};

impl Instantiator<'_> {
    fn implements_drop(&self, ty: &Ty) -> bool {
        let items = self.items;
        let mut headers = items[items.lang_trait(LangTrait::Drop)]
            .impls
            .iter()
            .filter_map(|id| items.impl_header(*id));
        headers.any(|header| header[0].head() == ty.head())
    }

    /// Whether a value of the type may own one that implements `Drop`.
    pub fn needs_drop(&mut self, ty: &Ty, span: Span) -> bool {
        if !matches!(
            ty.head(),
            Head::Data(..) | Head::Tuple | Head::Array | Head::Slice
        ) {
            return false;
        }
        if let Some(known) = self.droppable.get(ty) {
            return *known;
        }
        let found = !self.destructors(ty, span).is_empty();
        self.droppable.insert(ty.clone(), found);
        found
    }

    /// The types that implement `Drop`, among this one and those that it may own.
    pub(super) fn destructors(&mut self, ty: &Ty, span: Span) -> Vec<Ty> {
        let (mut seen, mut waiting, mut found) =
            (FxHashSet::default(), vec![ty.clone()], Vec::new());
        while let Some(ty) = waiting.pop()
            && self.items.errors.borrow().len() < limits::ERRORS
        {
            if !seen.insert(ty.clone()) {
                continue;
            }
            let has_own = matches!(ty.head(), Head::Data(..)) && self.implements_drop(&ty);
            match ty.head() {
                Head::Data(id, _) if !self.items.is_library_type(&ty) => {
                    for variant in 0..self.items[*id].syntax.variants.len() {
                        waiting.extend(self.field_types(&ty, variant, span));
                    }
                }
                // The library's guards only borrow what their arguments name.
                _ if has_own => {}
                Head::Data(..) | Head::Tuple | Head::Array | Head::Slice => {
                    waiting.extend_from_slice(ty.arguments())
                }
                _ => {}
            }
            if has_own {
                found.push(ty);
            }
        }
        found
    }

    /// The library's other containers copy and forget their items freely.
    pub fn check_container(&mut self, ty: &Ty, span: Span) {
        let is_careless = match self.items.lang_of(ty) {
            Some(LangType::Option | LangType::Result | LangType::Box) => false,
            _ => self.items.is_library_type(ty) || matches!(ty.head(), Head::Array | Head::Slice),
        };
        if is_careless
            && ty
                .arguments()
                .iter()
                .any(|part| self.needs_drop(part, span))
        {
            self.items.error(Diagnostic::unsupported(
                span,
                format!("`{ty}`, whose items need `Drop`"),
            ));
        }
    }

    pub(super) fn drop_call(&self, pointer: Expr) -> Expr {
        let function = self.items.lang_function(LangFunction::DropInPlace);
        let (instance, span) = (
            Instance {
                function,
                arguments: vec![pointer.ty.inner().clone()],
            },
            pointer.span,
        );
        Expr::new(ExprKind::Call(instance, vec![pointer]), Ty::unit(), span)
    }

    /// The type's own `drop` runs first, and then those of its fields in order.
    pub(super) fn glue(&mut self, instance: &Instance) -> Option<Body> {
        if instance.function != self.items.lang_function(LangFunction::DropInPlace) {
            return None;
        }
        let (ty, span) = (
            &instance.arguments[0],
            self.items[instance.function].syntax.ident.span,
        );
        let mut builder = Builder::new(&[Ty::reference(true, ty.clone())], span);
        let (pointer, mut steps) = (builder.parameter(0), Vec::new());
        if self.implements_drop(ty) {
            steps.push(self.lang_call(
                LangFunction::Drop,
                vec![ty.clone()],
                vec![pointer.clone()],
                Ty::unit(),
                span,
            ));
        }
        let (mut arms, mut has_parts) = (Vec::new(), false);
        for variant in 0..self
            .items
            .declaration(ty)
            .map_or(1, |data| data.variants.len())
        {
            let (mut patterns, mut drops) = (Vec::new(), Vec::new());
            for (index, field) in self.field_types(ty, variant, span).iter().enumerate() {
                if self.needs_drop(field, span) {
                    let (pattern, part) = builder.bind("part", field, BindBy::Mut);
                    patterns.push((index, pattern));
                    drops.push(self.drop_call(part));
                    has_parts = true;
                }
            }
            let pattern = Pattern::new(PatternKind::Variant(variant, patterns), ty.clone(), span);
            arms.push(Arm {
                pattern,
                guard: None,
                body: Expr::sequence(drops, Expr::unit(span)),
            });
        }
        if has_parts {
            steps.push(
                pointer
                    .deref(ty.clone())
                    .wrap(Ty::unit(), |value| ExprKind::Match(value, arms)),
            );
        }
        Some(builder.finish(Expr::sequence(steps, Expr::unit(span))))
    }
}
