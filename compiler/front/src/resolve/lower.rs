//! Turns the syntax of types and bounds into types and predicates.

mod bounds;

use syntax::ast::{self, Path, Segment, TypeKind};

use super::{Definition, Items, Namespace, Owner, Scope};
use crate::solve::Table;
use crate::ty::{Head, IntTy, Ty};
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

        let ty = match definition {
            Definition::Data(id) => {
                items.require_whole(Owner::Data(id));
                items.data_type(id, arguments(Owner::Data(id)))
            }
            Definition::Alias(id) => items.alias(id).substitute(&arguments(Owner::Alias(id))),
            Definition::Primitive(ty) => ty,
            _ => match items.primitive(&segment.ident.name) {
                Some(primitive) if used == 1 => primitive,
                _ => {
                    let message = format!("expected a type, found `{}`", segment.ident.name);
                    items.error(Diagnostic::new(segment.ident.span, message).code("E0573"))
                }
            },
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
}
