//! Bounds, associated types and `dyn` types: all that names a trait.

use syntax::ast::{Ident, Path, TypeKind};

use super::Lower;
use crate::lang::LangTrait;
use crate::resolve::{Definition, Namespace, Owner, TraitId};
use crate::ty::{HAS_ERROR, Head, Predicate, Ty};
use crate::{CallKind, Diagnostic, Span};

impl Lower<'_, '_> {
    pub(super) fn trait_named(&self, path: &Path) -> Result<TraitId, Diagnostic> {
        let names = path.segments.iter().map(|segment| &segment.ident);
        match self
            .items
            .resolve(self.scope.module, names, Namespace::Types)?
        {
            (Definition::Trait(id), used) if used == path.segments.len() => {
                self.items.require_whole(Owner::Trait(id));
                Ok(id)
            }
            _ => Err(
                Diagnostic::new(path.span, format!("expected a trait, found `{path}`"))
                    .code("E0404"),
            ),
        }
    }

    pub fn trait_reference(&mut self, subject: Ty, path: &Path) -> Option<(TraitId, Vec<Ty>)> {
        let id = self
            .trait_named(path)
            .map_err(|error| self.items.error(error))
            .ok()?;
        Some((
            id,
            self.arguments(Owner::Trait(id), vec![subject], path.segments.last()?),
        ))
    }

    pub fn bounds(&mut self, subject: &Ty, bounds: &[Path], predicates: &mut Vec<Predicate>) {
        for bound in bounds {
            let Some((id, arguments)) = self.trait_reference(subject.clone(), bound) else {
                continue;
            };
            let segment = &bound.segments[bound.segments.len() - 1];
            let call_kind = match self.items[id].lang {
                Some(LangTrait::Fn) => Some(CallKind::Fn),
                Some(LangTrait::FnMut) => Some(CallKind::FnMut),
                Some(LangTrait::FnOnce) => Some(CallKind::FnOnce),
                Some(LangTrait::Sized | LangTrait::Send | LangTrait::Sync | LangTrait::Unpin) => {
                    continue;
                }
                _ => None,
            };
            if let (Some(kind), Some((_, result))) = (call_kind, segment.bindings.first()) {
                let signature =
                    Ty::function(kind, arguments[1].arguments().to_vec(), self.ty(result));
                predicates.push(Predicate::Callable(subject.clone(), signature));
                continue;
            }
            predicates.push(Predicate::Implements(id, arguments.clone()));
            for (ident, ty) in &segment.bindings {
                match self.projection(id, arguments.clone(), ident) {
                    Some(projection) => predicates.push(Predicate::Equals(projection, self.ty(ty))),
                    None => {
                        self.no_associated_type(ident);
                    }
                }
            }
            for (ident, bounds) in &segment.constraints {
                let projection = self
                    .projection(id, arguments.clone(), ident)
                    .unwrap_or_else(|| self.no_associated_type(ident));
                self.bounds(&projection, bounds, predicates);
            }
        }
    }

    /// The associated type of this name, in the trait or in one of its supertraits.
    pub(super) fn projection(
        &mut self,
        id: TraitId,
        arguments: Vec<Ty>,
        ident: &Ident,
    ) -> Option<Ty> {
        let items = self.items;
        if items[id]
            .syntax
            .types
            .iter()
            .any(|(declared, _)| declared.name == ident.name)
        {
            return Some(Ty::new(Head::Projection(id, ident.name.clone()), arguments));
        }
        let mut lower = Lower {
            items,
            scope: items.scope(Owner::Trait(id)),
            table: None,
        };
        let supertraits = &items[id].syntax.generics.bounds[0].1;
        let self_type = lower.self_type(ident.span);
        let found = items.nested(ident.span, || {
            lower.projection_among(&self_type, supertraits, ident)
        })??;
        Some(found.substitute(&arguments))
    }

    pub(super) fn projection_among(
        &mut self,
        subject: &Ty,
        bounds: &[Path],
        ident: &Ident,
    ) -> Option<Ty> {
        bounds.iter().find_map(|bound| {
            // The name is looked for first, since the bound's arguments may mention the type sought.
            let id = self.trait_named(bound).ok()?;
            let found = self.projection(id, self.items.parameters(Owner::Trait(id)), ident)?;
            let (_, arguments) = self
                .items
                .nested(ident.span, || self.trait_reference(subject.clone(), bound))??;
            Some(found.substitute(&arguments))
        })
    }

    /// `Base::Name`, where the trait is left unsaid.
    pub(super) fn associated_type(&mut self, base: Ty, ident: &Ident, is_self: bool) -> Ty {
        let items = self.items;
        if base.has(HAS_ERROR) {
            return base;
        }
        let mut found = match self.container() {
            Some(owner @ Owner::Trait(id)) if is_self => {
                self.projection(id, items.parameters(owner), ident)
            }
            Some(Owner::Impl(id)) if is_self => {
                self.projection_among(&base, items[id].syntax.of_trait.as_slice(), ident)
            }
            _ => None,
        };
        if let Head::Projection(id, name) = base.head() {
            let owner = Owner::Trait(*id);
            let mut lower = Lower {
                items,
                scope: items.scope(owner),
                table: None,
            };
            let own = Ty::new(base.head().clone(), items.parameters(owner));
            let declared = items[*id]
                .syntax
                .types
                .iter()
                .find(|(declared, _)| declared.name == *name);
            let promised =
                declared.and_then(|(_, bounds)| lower.projection_among(&own, bounds, ident));
            found = found.or(promised.map(|ty| ty.substitute(base.arguments())));
        }
        let owners = std::iter::successors(self.scope.owner, |owner| items.parent(*owner));
        for (subject, bounds) in owners.flat_map(|owner| &items.generics(owner).bounds) {
            let TypeKind::Path(path) = &subject.kind else {
                continue;
            };
            // Only a subject that is spelt like the base is lowered, for others may mention the type sought.
            let last = path.segments.last().map(|segment| &segment.ident.name);
            let is_alike = match base.head() {
                Head::Parameter(_, name) | Head::Projection(_, name) => last == Some(name),
                _ => false,
            };
            if found.is_none()
                && is_alike
                && items.nested(ident.span, || self.ty(subject)) == Some(base.clone())
            {
                found = self.projection_among(&base, bounds, ident);
            }
        }
        found.unwrap_or_else(|| self.no_associated_type(ident))
    }

    pub(super) fn no_associated_type(&self, ident: &Ident) -> Ty {
        self.items.error(
            Diagnostic::new(
                ident.span,
                format!("associated type `{}` not found", ident.name),
            )
            .code("E0220"),
        )
    }

    pub(super) fn dyn_type(&mut self, bounds: &[Path], span: Span) -> Ty {
        let mut predicates = Vec::new();
        let reported = self.items.errors.borrow().len();
        self.bounds(&Ty::unit(), bounds, &mut predicates);
        if predicates.is_empty() && self.items.errors.borrow().len() == reported {
            let id = self.items.lang_trait(LangTrait::NoMethods);
            predicates.push(Predicate::Implements(id, vec![Ty::unit()]));
        }
        let refused = || {
            self.items
                .error(Diagnostic::unsupported(span, "this `dyn` type"))
        };
        let (id, arguments, bindings) = match &predicates[..] {
            [Predicate::Callable(_, signature)] => {
                if self.items.owning_closures.is_empty() || span.in_library() {
                    return signature.clone();
                }
                return self
                    .items
                    .lang_type(crate::LangType::Owning, vec![signature.clone()]);
            }
            [Predicate::Implements(id, arguments), bindings @ ..] => (*id, arguments, bindings),
            _ => return refused(),
        };
        let syntax = &self.items[id].syntax;
        let open = self.items.object_types(id, arguments);
        let types = open.iter().filter_map(|wanted| {
            bindings.iter().find_map(|binding| match binding {
                Predicate::Equals(projection, ty) if projection == wanted => Some(ty),
                _ => None,
            })
        });
        let types: Vec<&Ty> = types.collect();
        if types.len() != bindings.len() || types.len() != open.len() {
            return refused();
        }
        Ty::new(
            Head::Dyn(id, syntax.ident.name.clone()),
            arguments[1..].iter().chain(types).cloned().collect(),
        )
    }
}
