//! Turns the syntax of types and bounds into types and predicates.

use syntax::ast::{self, Ident, Path, Segment, TypeKind};

use super::{Definition, Items, Namespace, Owner, Scope, TraitId};
use crate::lang::LangTrait;
use crate::solve::Table;
use crate::ty::{HAS_ERROR, Head, IntTy, Predicate, Ty};
use crate::{CallKind, Diagnostic, Span, limits};

pub(crate) struct Lower<'a, 't> {
    pub items: &'a Items,
    pub scope: Scope,
    /// Inside a body, what is left out is inferred.
    pub table: Option<&'t mut Table>,
}

impl Lower<'_, '_> {
    pub fn ty(&mut self, ty: &ast::Type) -> Ty {
        let items = self.items;
        let lowered = match &ty.kind {
            TypeKind::Path(path) => self.path_type(path, path.segments.len(), false),
            TypeKind::Ref(_, mutable, target) => Ty::reference(*mutable, self.ty(target)),
            TypeKind::Tuple(parts) => Ty::tuple(self.types(parts)),
            TypeKind::Array(element, length) => {
                Ty::new(Head::Array, vec![self.ty(element), self.length(length)])
            }
            TypeKind::Slice(element) => Ty::slice(self.ty(element)),
            TypeKind::Function(parameters, result) => {
                Ty::function(CallKind::Pointer, self.types(parameters), self.ty(result))
            }
            TypeKind::Anonymous(own) => match self.scope.owner {
                Some(owner) => items.parameters(owner)[items.inherited_count(owner) + own].clone(),
                None => Head::Error.into(),
            },
            TypeKind::Opaque(index, _) => match self.scope.owner {
                Some(owner @ Owner::Function(id)) => {
                    Ty::new(Head::Opaque(id, *index), items.parameters(owner))
                }
                _ => Head::Error.into(),
            },
            TypeKind::Dyn(bounds, _) => self.dyn_type(bounds, ty.span),
            TypeKind::Const(_) => items
                .error(Diagnostic::new(ty.span, "expected a type, found a constant").code("E0747")),
            TypeKind::Never => Head::Never.into(),
            TypeKind::Infer => self.hole(ty.span),
            TypeKind::Refused(refusal) => items.error((**refusal).clone()),
        };
        if lowered.size() > limits::TYPE_SIZE {
            return items.error(Diagnostic::new(
                ty.span,
                format!(
                    "this type has more parts than the limit of {}",
                    limits::TYPE_SIZE
                ),
            ));
        }
        lowered
    }

    fn types(&mut self, types: &[ast::Type]) -> Vec<Ty> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    fn hole(&mut self, span: Span) -> Ty {
        match &mut self.table {
            Some(table) => table.variable(),
            None => self.items.error(
                Diagnostic::new(
                    span,
                    "the placeholder `_` is not allowed in an item's signature",
                )
                .code("E0121"),
            ),
        }
    }

    pub fn length(&mut self, length: &ast::Expr) -> Ty {
        self.constant(length, &Ty::int(IntTy::USIZE))
    }

    fn constant(&mut self, value: &ast::Expr, ty: &Ty) -> Ty {
        match &value.kind {
            ast::ExprKind::Ignore => return self.hole(value.span),
            ast::ExprKind::Path(path) => {
                if let Some(parameter) = path
                    .as_ident()
                    .and_then(|ident| self.parameter(&ident.name))
                {
                    return parameter;
                }
            }
            ast::ExprKind::Block(block) if block.statements.is_empty() && block.scope.is_none() => {
                if let Some(tail) = &block.tail {
                    return self.constant(tail, ty);
                }
            }
            _ => {}
        }
        self.items
            .anonymous_constant(self.scope, value, ty)
            .map_or(Head::Error, Head::Const)
            .into()
    }

    /// The generic parameter of this name, unless an item in a block hides it.
    pub fn parameter(&self, name: &str) -> Option<Ty> {
        let (from, outer) = (
            self.scope.module,
            self.items.scope(self.scope.owner?).module,
        );
        let is_hidden = |namespace| self.items.is_hidden_by_block(from, outer, name, namespace);
        let mut owners = std::iter::successors(self.scope.owner, |owner| self.items.parent(*owner));
        owners.find_map(|owner| {
            let own = &self.items.generics(owner).parameters;
            let index = own
                .iter()
                .position(|parameter| *parameter.ident.name == *name)?;
            let namespace = if own[index].const_type.is_some() {
                Namespace::Values
            } else {
                Namespace::Types
            };
            if is_hidden(namespace) {
                return None;
            }
            Some(
                Head::Parameter(
                    self.items.inherited_count(owner) + index,
                    own[index].ident.name.clone(),
                )
                .into(),
            )
        })
    }

    /// The trait, impl or data type that `Self` refers to.
    fn container(&self) -> Option<Owner> {
        self.scope
            .owner
            .map(|owner| self.items.parent(owner).unwrap_or(owner))
    }

    pub fn self_type(&mut self, span: Span) -> Ty {
        let items = self.items;
        match self.container() {
            Some(Owner::Trait(_)) => Head::Parameter(0, "Self".into()).into(),
            Some(owner @ Owner::Data(id)) => items.data_type(id, items.parameters(owner)),
            Some(owner @ Owner::Impl(id)) => {
                let mut lower = Lower {
                    items,
                    scope: items.scope(owner),
                    table: None,
                };
                items
                    .nested(span, || lower.ty(&items[id].syntax.self_type))
                    .unwrap_or_else(|| Head::Error.into())
            }
            _ => items.error(
                Diagnostic::new(span, "cannot find type `Self` in this scope").code("E0411"),
            ),
        }
    }

    /// Whether the path starts at a type that no module holds.
    pub fn starts_at_type(&self, path: &Path) -> bool {
        let first = || &path.segments[0].ident.name;
        path.qualifier.is_some() || &**first() == "Self" || self.parameter(first()).is_some()
    }

    /// The type that the first `count` segments name. An expression may leave out generic arguments.
    pub fn path_type(&mut self, path: &Path, count: usize, in_expression: bool) -> Ty {
        let segments = &path.segments[..count];
        let (base, used) = match path.qualifier.as_deref() {
            Some((subject, None)) => (self.ty(subject), 0),
            Some((subject, Some(of_trait))) => {
                let subject = self.ty(subject);
                let Some((id, arguments)) = self.trait_reference(subject, of_trait) else {
                    return Head::Error.into();
                };
                let Some(Segment { ident, .. }) = segments.first() else {
                    return arguments[0].clone();
                };
                (
                    self.projection(id, arguments, ident)
                        .unwrap_or_else(|| self.no_associated_type(ident)),
                    1,
                )
            }
            None if &*segments[0].ident.name == "Self" => (self.self_type(path.span), 1),
            None => match self.parameter(&segments[0].ident.name) {
                Some(parameter) => (parameter, 1),
                None => self.named_type(segments, in_expression),
            },
        };
        let is_self = path.qualifier.is_none() && &*segments[0].ident.name == "Self";
        let rest = segments.iter().enumerate().skip(used);
        rest.fold(base, |base, (index, segment)| {
            self.associated_type(base, &segment.ident, is_self && index == 1)
        })
    }

    fn named_type(&mut self, segments: &[Segment], in_expression: bool) -> (Ty, usize) {
        let items = self.items;
        let names = segments.iter().map(|segment| &segment.ident);
        let (definition, used) = match items.resolve(self.scope.module, names, Namespace::Types) {
            Ok(found) => found,
            Err(error) => return (items.error(error), segments.len()),
        };
        let segment = &segments[used - 1];
        let mut arguments = |owner| match in_expression && segment.arguments.is_empty() {
            true => (0..items.parameter_count(owner))
                .map(|_| self.hole(segment.ident.span))
                .collect(),
            false => self.arguments(owner, Vec::new(), segment),
        };
        let primitive = || items.primitive(&segment.ident.name).filter(|_| used == 1);
        let ty = match definition {
            Definition::Data(id) => {
                items.require_whole(Owner::Data(id));
                items.data_type(id, arguments(Owner::Data(id)))
            }
            Definition::Alias(id) => items.alias(id).substitute(&arguments(Owner::Alias(id))),
            Definition::Primitive(ty) => ty,
            _ => primitive().unwrap_or_else(|| {
                let message = format!("expected a type, found `{}`", segment.ident.name);
                items.error(Diagnostic::new(segment.ident.span, message).code("E0573"))
            }),
        };
        (ty, used)
    }

    /// Extends the inherited arguments with those that the segment gives the owner.
    pub fn arguments(
        &mut self,
        owner: Owner,
        mut arguments: Vec<Ty>,
        segment: &Segment,
    ) -> Vec<Ty> {
        let items = self.items;
        let (parameters, span) = (&items.generics(owner).parameters, segment.ident.span);
        let miscount = || {
            let (name, wanted, given) = (
                &segment.ident.name,
                parameters.len(),
                segment.arguments.len(),
            );
            let message =
                format!("`{name}` takes {wanted} generic argument(s), but {given} were supplied");
            items.error(Diagnostic::new(span, message).code("E0107"))
        };
        if segment.arguments.len() > parameters.len() {
            miscount();
        }
        for (index, parameter) in parameters.iter().enumerate() {
            let const_type = items.const_parameter_type(owner, arguments.len());
            let argument = match (segment.arguments.get(index), &parameter.default) {
                (Some(given), _) => self.argument(given, const_type),
                (None, Some(default)) => {
                    let mut lower = Lower {
                        items,
                        scope: items.scope(owner),
                        table: None,
                    };
                    let default = items.nested(span, || lower.argument(default, const_type));
                    default.map_or_else(
                        || Head::Error.into(),
                        |default| default.substitute(&arguments),
                    )
                }
                (None, None) if matches!(owner, Owner::Function(_)) => self.hole(span),
                (None, None) => miscount(),
            };
            arguments.push(argument);
        }
        arguments
    }

    fn argument(&mut self, given: &ast::Type, const_type: Option<Ty>) -> Ty {
        match (&given.kind, const_type) {
            (TypeKind::Const(value), Some(ty)) => self.constant(value, &ty),
            (TypeKind::Path(path), Some(ty)) => self.constant(
                &ast::Expr {
                    kind: ast::ExprKind::Path(path.clone()),
                    span: path.span,
                },
                &ty,
            ),
            _ => self.ty(given),
        }
    }

    fn trait_named(&self, path: &Path) -> Result<TraitId, Diagnostic> {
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
                    None => drop(self.no_associated_type(ident)),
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
    fn projection(&mut self, id: TraitId, arguments: Vec<Ty>, ident: &Ident) -> Option<Ty> {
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

    fn projection_among(&mut self, subject: &Ty, bounds: &[Path], ident: &Ident) -> Option<Ty> {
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
    fn associated_type(&mut self, base: Ty, ident: &Ident, is_self: bool) -> Ty {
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

    fn no_associated_type(&self, ident: &Ident) -> Ty {
        self.items.error(
            Diagnostic::new(
                ident.span,
                format!("associated type `{}` not found", ident.name),
            )
            .code("E0220"),
        )
    }

    fn dyn_type(&mut self, bounds: &[Path], span: Span) -> Ty {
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
