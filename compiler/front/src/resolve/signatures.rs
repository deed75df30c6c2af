//! The types and predicates that items declare.

use syntax::ast;

use super::{AliasId, DataId, FunctionId, ImplId, Items, Lower, Owner, Signature, TraitId, cached};
use crate::lang::LangType;
use crate::ty::{HAS_ERROR, Head, Predicate, Ty};
use crate::{Diagnostic, Name};

impl Items {
    fn lower(&self, owner: Owner) -> Lower<'_, '_> {
        Lower {
            items: self,
            scope: self.scope(owner),
            table: None,
        }
    }

    pub fn signature(&self, id: FunctionId) -> &Signature {
        cached(&self[id].signature, || {
            let (owner, syntax) = (Owner::Function(id), &self[id].syntax);
            self.errors.borrow_mut().extend(syntax.refused.clone());
            let mut lower = self.lower(owner);
            let mut predicates = match self[id].parent {
                Some(Owner::Impl(parent)) => self.impl_predicates(parent).to_vec(),
                Some(parent @ Owner::Trait(of_trait)) => {
                    self.require_whole(parent);

                    vec![Predicate::Implements(of_trait, self.parameters(parent))]
                }
                _ => Vec::new(),
            };
            predicates.extend(self.own_predicates(owner));
            let opaques = syntax.opaques.iter().enumerate().map(|(index, bounds)| {
                let mut promises = Vec::new();
                lower.bounds(
                    &Ty::new(Head::Opaque(id, index), self.parameters(owner)),
                    bounds,
                    &mut promises,
                );
                promises
            });
            let opaques = opaques.collect();
            let parameters = syntax
                .parameters
                .iter()
                .map(|(_, ty)| lower.ty(ty))
                .collect();
            Box::new(Signature {
                parameters,
                result: lower.ty(&syntax.result),
                predicates,
                opaques,
            })
        })
        .as_ref()
    }

    /// The type of a method's `self`. The rest of its signature may be refused without that being an error yet.
    pub fn receiver(&self, id: FunctionId) -> &Ty {
        cached(&self[id].receiver, || {
            self.lower(Owner::Function(id))
                .ty(&self[id].syntax.parameters[0].1)
        })
    }

    fn own_predicates(&self, owner: Owner) -> Vec<Predicate> {
        let mut lower = self.lower(owner);
        let mut predicates = Vec::new();
        for (subject, bounds) in self
            .generics(owner)
            .bounds
            .iter()
            .filter(|(_, bounds)| !bounds.is_empty())
        {
            let subject = lower.ty(subject);
            lower.bounds(&subject, bounds, &mut predicates);
        }
        predicates
    }

    /// The types of each variant's fields.
    pub fn fields(&self, id: DataId) -> &[Vec<Ty>] {
        let field = |field: &ast::Field| {
            if !self.in_library(self[id].module)
                && let Some(span) = field.ty.elided_reference()
            {
                let error = Diagnostic::new(
                    span,
                    "missing lifetime: a reference in a field must name one",
                );
                self.error(
                    error
                        .code("E0106")
                        .help("give the type a lifetime parameter, or own the value"),
                );
            }
            self.lower(Owner::Data(id)).ty(&field.ty)
        };
        let variant = |variant: &ast::Variant| variant.fields.iter().map(field).collect();
        cached(&self[id].fields, || {
            self[id]
                .syntax
                .variants
                .iter()
                .map(variant)
                .collect::<Vec<_>>()
        })
        .as_slice()
    }

    /// The parameter of a struct whose value lies at its end, so that it may be of no fixed size.
    pub fn tail_parameter(&self, id: DataId) -> Option<usize> {
        match self[id].lang {
            Some(LangType::Cell | LangType::RefCell) => return Some(0),
            Some(_) => return None,
            None if self[id].syntax.is_enum || self[id].syntax.generics.parameters.is_empty() => {
                return None;
            }
            None => {}
        }
        let mut last = self.fields(id)[0].last()?;
        while let Head::Data(inner, _) = last.head() {
            let tail =
                self.nested(self[id].syntax.ident.span, || self.tail_parameter(*inner))??;
            last = &last.arguments()[tail];
        }
        match last.head() {
            Head::Parameter(index, _) => Some(*index),
            _ => None,
        }
    }

    pub fn alias(&self, id: AliasId) -> Ty {
        let ty = &self[id].syntax.ty;
        let lowered = || self.nested(ty.span, || self.lower(Owner::Alias(id)).ty(ty));
        cached(&self[id].ty, || {
            lowered().unwrap_or_else(|| Head::Error.into())
        })
        .clone()
    }

    /// What holds of any implementation: the supertraits, and the bounds of the associated types.
    pub fn promises(&self, id: TraitId) -> &[Predicate] {
        let promises = || {
            let owner = Owner::Trait(id);
            let mut promises = self.own_predicates(owner);
            for (ident, bounds) in &self[id].syntax.types {
                let projection = Ty::new(
                    Head::Projection(id, ident.name.clone()),
                    self.parameters(owner),
                );
                self.lower(owner).bounds(&projection, bounds, &mut promises);
            }
            promises
        };
        cached(&self[id].promises, promises).as_slice()
    }

    /// The associated types that a `dyn` type must name: its trait's, and those of the supertraits that are left open.
    pub fn object_types(&self, id: TraitId, arguments: &[Ty]) -> Vec<Ty> {
        let (mut open, mut fixed) = (Vec::new(), Vec::new());
        for implied in self.with_supertraits(vec![Predicate::Implements(id, arguments.to_vec())]) {
            let Predicate::Implements(id, arguments) = implied else {
                continue;
            };
            let names = self[id]
                .syntax
                .types
                .iter()
                .map(|(ident, _)| ident.name.clone());
            open.extend(names.map(|name| Ty::new(Head::Projection(id, name), arguments.clone())));
            for promise in self.promises(id) {
                if let Predicate::Equals(projection, _) = promise {
                    fixed.push(projection.substitute(&arguments));
                }
            }
        }
        open.retain(|projection| !fixed.contains(projection));
        open
    }

    /// What a `dyn` type says of the type behind it.
    pub fn dyn_promises(&self, object: &Ty, subject: &Ty) -> Vec<Predicate> {
        let Head::Dyn(id, _) = *object.head() else {
            return Vec::new();
        };
        let (own, types) = object
            .arguments()
            .split_at(self.generics(Owner::Trait(id)).parameters.len());
        let arguments: Vec<Ty> = std::iter::once(subject).chain(own).cloned().collect();
        let bindings = self.object_types(id, &arguments).into_iter().zip(types);
        let bindings =
            bindings.map(|(projection, bound)| Predicate::Equals(projection, bound.clone()));
        bindings
            .chain([Predicate::Implements(id, arguments.clone())])
            .collect()
    }

    /// The types of a variant's fields, at the arguments of its type. A tuple is variant 0.
    pub fn field_types(&self, ty: &Ty, variant: usize) -> Vec<Ty> {
        match ty.head() {
            Head::Data(id, _) => self.fields(*id)[variant]
                .iter()
                .map(|field| field.substitute(ty.arguments()))
                .collect(),
            _ => ty.arguments().to_vec(),
        }
    }

    /// The declaration of a struct or an enum.
    pub fn declaration(&self, ty: &Ty) -> Option<&ast::Data> {
        if let Head::Data(id, _) = ty.head() {
            Some(&self[*id].syntax)
        } else {
            None
        }
    }

    /// The predicates, and those that follow from them by supertraits.
    pub fn with_supertraits(&self, mut predicates: Vec<Predicate>) -> Vec<Predicate> {
        const MOST: usize = 1000;
        let mut next = 0;
        while next < MOST
            && let Some(predicate) = predicates.get(next).cloned()
        {
            next += 1;
            let Predicate::Implements(id, arguments) = predicate else {
                continue;
            };
            let of_self = self
                .promises(id)
                .iter()
                .filter(|promise| matches!(promise.subject().head(), Head::Parameter(0, _)));
            for implied in of_self.map(|promise| promise.substitute(&arguments)) {
                if !predicates.contains(&implied) {
                    predicates.push(implied);
                }
            }
        }
        predicates
    }

    /// The implementing type, then the trait's arguments. An impl for a type that we refuse has none.
    pub fn impl_header(&self, id: ImplId) -> Option<&[Ty]> {
        let header = || {
            let (syntax, reported) = (&self[id].syntax, self.errors.borrow().len());
            let mut lower = self.lower(Owner::Impl(id));
            let self_type = lower.ty(&syntax.self_type);
            let header = match (
                self[id].of_trait,
                syntax
                    .of_trait
                    .as_ref()
                    .and_then(|path| path.segments.last()),
            ) {
                (Some(of_trait), Some(segment)) => {
                    lower.arguments(Owner::Trait(of_trait), vec![self_type], segment)
                }
                _ => vec![self_type],
            };
            if !self.in_library(self[id].module) {
                self.errors.borrow_mut().truncate(reported);
            }
            Some(header).filter(|header| !header.iter().any(|ty| ty.has(HAS_ERROR)))
        };
        cached(&self[id].header, header).as_deref()
    }

    pub fn impl_predicates(&self, id: ImplId) -> &[Predicate] {
        let predicates = || {
            self.errors
                .borrow_mut()
                .extend(self[id].syntax.refused.clone());
            self.check_members(id);
            self.own_predicates(Owner::Impl(id))
        };
        cached(&self[id].predicates, predicates).as_slice()
    }

    pub fn impl_type(&self, id: ImplId, name: &Name) -> Ty {
        let syntax = &self[id].syntax;
        let types = cached(&self[id].types, || {
            syntax
                .types
                .iter()
                .map(|(_, ty)| self.lower(Owner::Impl(id)).ty(ty))
                .collect()
        });
        match syntax
            .types
            .iter()
            .position(|(ident, _)| ident.name == *name)
        {
            Some(index) => types[index].clone(),
            None => self.missing_member(id, name),
        }
    }

    pub fn missing_member(&self, id: ImplId, name: &str) -> Ty {
        if name == "len"
            && self[id]
                .of_trait
                .is_some_and(|id| self.in_library(self[id].module))
        {
            let error = Diagnostic::unsupported(
                self[id].syntax.self_type.span,
                "a `len` that asks `size_hint`",
            );
            return self.error(error.help("define `len` in this impl"));
        }
        let message = format!("not all trait items implemented, missing: `{name}`");
        self.error(Diagnostic::new(self[id].syntax.self_type.span, message).code("E0046"))
    }

    /// The declared type of a const parameter.
    pub fn const_parameter_type(&self, owner: Owner, index: usize) -> Option<Ty> {
        match index.checked_sub(self.inherited_count(owner)) {
            Some(own) => Some(
                self.lower(owner).ty(self
                    .generics(owner)
                    .parameters
                    .get(own)?
                    .const_type
                    .as_ref()?),
            ),
            None => self.const_parameter_type(self.parent(owner)?, index),
        }
    }
}
