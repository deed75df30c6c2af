//! Which types have something to do when they are dropped, and the body that does it.

use rustc_hash::FxHashSet;

use super::Instantiator;
use super::derive::Builder;
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Arm, BindBy, Body, Expr, ExprKind, Instance, Pattern, PatternKind};
use crate::ty::{Head, Ty};
use crate::{Span, Tracking, limits};

impl Instantiator<'_> {
    fn implements(&self, lang: LangTrait, ty: &Ty) -> bool {
        let items = self.items;
        let mut impls = items[items.lang_trait(lang)].impls.iter();
        impls.any(|id| {
            items
                .impl_header(*id)
                .is_some_and(|header| header[0].head() == ty.head())
        })
    }

    /// Whether dropping it runs code of its own, whatever it holds.
    fn has_destructor(&self, ty: &Ty) -> bool {
        let needs = self.items.needs;
        match ty.head() {
            Head::Dyn(..) => needs.drops_objects,
            Head::Data(..) if self.is_handle(ty) => needs.tracking == Tracking::Counts,
            Head::Data(..) => self.implements(LangTrait::Drop, ty),
            _ => false,
        }
    }

    fn is_handle(&self, ty: &Ty) -> bool {
        matches!(self.items.lang_of(ty), Some(LangType::Rc | LangType::Weak))
    }

    /// The types of the values that go when this one does.
    pub(super) fn owned_types(&mut self, ty: &Ty, span: Span) -> Vec<Ty> {
        match (ty.head(), self.items.lang_of(ty)) {
            (_, Some(LangType::Weak | LangType::ManuallyDrop)) => Vec::new(),
            (Head::Data(..), _) if self.implements(LangTrait::Owner, ty) => ty.arguments().to_vec(),
            (Head::Data(id, _), _) => (0..self.items[*id].syntax.variants.len())
                .flat_map(|variant| self.field_types(ty, variant, span))
                .collect(),
            (Head::Tuple | Head::Array | Head::Slice, _) => ty.arguments().to_vec(),
            _ => Vec::new(),
        }
    }

    /// Whether a value of the type may own one that has a destructor.
    pub fn needs_drop(&mut self, ty: &Ty, span: Span) -> bool {
        if !matches!(
            ty.head(),
            Head::Data(..) | Head::Dyn(..) | Head::Tuple | Head::Array | Head::Slice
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

    /// Whether dropping it may do more than count handles.
    pub fn drops_visibly(&mut self, ty: &Ty, span: Span) -> bool {
        let destructors = self.destructors(ty, span);
        destructors.iter().any(|part| !self.is_handle(part))
    }

    /// The types that have a destructor, among this one and those that it may own.
    pub(super) fn destructors(&mut self, ty: &Ty, span: Span) -> Vec<Ty> {
        let (mut seen, mut waiting, mut found) =
            (FxHashSet::default(), vec![ty.clone()], Vec::new());
        while let Some(ty) = waiting.pop()
            && self.items.errors.borrow().len() < limits::ERRORS
        {
            if ty.is_scalar() || self.droppable.get(&ty) == Some(&false) || !seen.insert(ty.clone())
            {
                continue;
            }
            waiting.extend(self.owned_types(&ty, span));
            if self.has_destructor(&ty) {
                found.push(ty);
            }
        }
        if found.is_empty() {
            self.droppable
                .extend(seen.into_iter().map(|ty| (ty, false)));
        }
        found
    }

    pub(super) fn drop_call(&self, pointer: Expr) -> Expr {
        let (types, span) = (vec![pointer.ty.inner().clone()], pointer.span);
        self.lang_call(
            LangFunction::DropInPlace,
            types,
            vec![pointer],
            Ty::unit(),
            span,
        )
    }

    pub(super) fn is_glue(&self, instance: &Instance) -> bool {
        instance.function == self.items.lang_function(LangFunction::DropInPlace)
    }

    /// The type's own `drop` runs first, and then those of its parts in order.
    pub(super) fn glue(&mut self, instance: &Instance) -> Option<Body> {
        if !self.is_glue(instance) {
            return None;
        }
        let (ty, span) = (
            &instance.arguments[0],
            self.items[instance.function].syntax.ident.span,
        );
        let mut builder = Builder::new(&[Ty::reference(true, ty.clone())], span);
        let pointer = builder.parameter(0);
        let call = |this: &Self, function, ty: &Ty, pointer: &Expr| {
            let (types, arguments) = (vec![ty.clone()], vec![pointer.clone()]);
            this.lang_call(function, types, arguments, Ty::unit(), span)
        };
        let mut steps = Vec::new();
        match ty.head() {
            _ if !self.needs_drop(ty, span) => {}
            Head::Slice => steps.push(call(self, LangFunction::DropItems, ty.inner(), &pointer)),
            Head::Array => {
                let slice = Ty::reference(true, Ty::slice(ty.inner().clone()));
                steps.push(self.drop_call(pointer.wrap(slice, ExprKind::Unsize)));
            }
            _ if self.implements(LangTrait::Owner, ty) => {
                steps.push(call(self, LangFunction::Release, ty, &pointer));
            }
            _ => {
                if self.implements(LangTrait::Drop, ty) {
                    steps.push(call(self, LangFunction::Drop, ty, &pointer));
                }
                steps.extend(self.drop_fields(&mut builder, pointer));
            }
        }
        Some(builder.finish(Expr::sequence(steps, Expr::unit(span))))
    }

    /// The types of each variant's fields. A `dyn` type has a variant for each type behind it.
    pub(super) fn variants_of(&mut self, ty: &Ty, span: Span) -> Vec<Vec<Ty>> {
        if let Head::Dyn(..) = ty.head() {
            let known = self.implementors.get(ty).into_iter().flatten();
            return known.map(|own| vec![own.clone()]).collect();
        }
        let declaration = self.items.declaration(ty);
        (0..declaration.map_or(1, |data| data.variants.len()))
            .map(|variant| self.field_types(ty, variant, span))
            .collect()
    }

    fn drop_fields(&mut self, builder: &mut Builder, pointer: Expr) -> Option<Expr> {
        let (ty, span) = (pointer.ty.inner().clone(), pointer.span);
        let (mut arms, mut has_parts) = (Vec::new(), false);
        for (variant, fields) in self.variants_of(&ty, span).into_iter().enumerate() {
            let (mut patterns, mut drops) = (Vec::new(), Vec::new());
            for (index, field) in fields.iter().enumerate() {
                if self.needs_drop(field, span) {
                    let (pattern, part) = builder.bind("part", field, BindBy::Mut);
                    patterns.push((index, pattern));
                    drops.push(self.drop_call(part));
                    has_parts = true;
                }
            }
            arms.push(Arm {
                pattern: Pattern::new(PatternKind::Variant(variant, patterns), ty.clone(), span),
                guard: None,
                body: Expr::sequence(drops, Expr::unit(span)),
            });
        }
        let value = pointer.deref(ty);
        has_parts.then(|| value.wrap(Ty::unit(), |value| ExprKind::Match(value, arms)))
    }
}
