//! Finds what a path stands for in an expression or a pattern.

use syntax::ast::{FunctionKind, Path, Segment};

use super::{Checker, failed};
use crate::resolve::LIBRARY;
use crate::resolve::std_index;
use crate::resolve::{Definition, FunctionId, Namespace, Owner, TraitId};
use crate::tree::{Closure, Expr, ExprKind, Instance, LocalId, Pattern};
use crate::ty::{Head, Ty};
use crate::{CallKind, Diagnostic, Form, Span};
use syntax::LIBRARY_ROOT;

pub(super) enum Resolved {
    /// A variable, a constant or a const parameter.
    Value(Expr),
    Function(Instance),
    /// A variant or a struct, of this type.
    Variant(Ty, usize),
}

impl Checker<'_> {
    pub(super) fn path_value(&mut self, path: &Path) -> Expr {
        let resolved = self.resolve(path);
        self.as_value(resolved, path.span)
    }

    pub(super) fn as_value(&mut self, resolved: Resolved, span: Span) -> Expr {
        match resolved {
            Resolved::Value(value) => value,
            Resolved::Function(instance) => {
                let (parameters, result) = self.instantiate(&instance, span);
                Expr::new(
                    ExprKind::Function(instance),
                    Ty::function(CallKind::Pointer, parameters, result),
                    span,
                )
            }
            Resolved::Variant(ty, variant) => match self.form(&ty, variant) {
                Form::Unit => Expr::construct(ty, variant, Vec::new(), span),
                Form::Tuple => self.constructor(ty, variant, span),
                Form::Named => {
                    self.report(span, "E0533", "expected a value, found a struct variant")
                }
            },
        }
    }

    pub(super) fn form(&self, ty: &Ty, variant: usize) -> Form {
        self.items
            .declaration(ty)
            .map_or(Form::Tuple, |data| data.variants[variant].form)
    }

    /// A constructor used as a value is a closure that applies it.
    fn constructor(&mut self, ty: Ty, variant: usize, span: Span) -> Expr {
        let types = self.field_types(&ty, variant, span);
        let locals: Vec<LocalId> = types
            .iter()
            .map(|ty| self.new_local("field#", ty, false, span))
            .collect();
        let parameters = locals
            .iter()
            .zip(&types)
            .map(|(id, ty)| Pattern::bind(*id, ty.clone(), span))
            .collect();
        let body = Expr::construct(
            ty.clone(),
            variant,
            locals.iter().map(|id| self.local(*id, span)).collect(),
            span,
        );
        let closure = Closure {
            is_move: false,
            owned: Vec::new(),
            parameters,
            body,
        };
        Expr::new(
            ExprKind::Closure(Box::new(closure)),
            Ty::function(CallKind::Pointer, types, ty),
            span,
        )
    }

    pub(super) fn resolve(&mut self, path: &Path) -> Resolved {
        self.try_resolve(path)
            .unwrap_or_else(|| Resolved::Value(failed(path.span)))
    }

    fn try_resolve(&mut self, path: &Path) -> Option<Resolved> {
        let (items, span, count) = (self.items, path.span, path.segments.len());
        let last = path.segments.last()?;
        if let Some(ident) = path.as_ident() {
            if let Some(variable) = self
                .names
                .iter()
                .rfind(|variable| variable.name == ident.name)
                && !items.is_hidden_by_block(
                    self.scope.module,
                    variable.module,
                    &ident.name,
                    Namespace::Values,
                )
            {
                return Some(Resolved::Value(self.local(variable.id, span)));
            }
            if let Some(value) = self.const_parameter(&ident.name, span) {
                return Some(Resolved::Value(value));
            }
            if &*ident.name == "Self" {
                return self
                    .variant_path(path)
                    .map(|(ty, variant)| Resolved::Variant(ty, variant));
            }
        }
        if let (Some((subject, Some(of_trait))), 1) = (path.qualifier.as_deref(), count) {
            let subject = self.written_type(subject);
            let (id, arguments) = self.lower().trait_reference(subject, of_trait)?;
            return self.trait_member(id, arguments, of_trait, last);
        }
        if path.qualifier.is_some() || count > 1 && self.lower().starts_at_type(path) {
            return self.type_member(path);
        }
        let names = path.segments.iter().map(|segment| &segment.ident);
        match items.resolve(self.scope.module, names, Namespace::Values) {
            Ok((Definition::Function(id), used)) if used == count => {
                Some(self.function(id, Vec::new(), last))
            }
            Ok((Definition::Variant(id, variant), used)) if used == count => {
                let owner = Owner::Data(id);
                items.require_whole(owner);
                let arguments = match path
                    .segments
                    .iter()
                    .rfind(|segment| !segment.arguments.is_empty())
                {
                    Some(segment) => self.lower().arguments(owner, Vec::new(), segment),
                    None => self.solver.fresh_arguments(owner),
                };
                let ty = self.normalize(&items.data_type(id, arguments), span);
                Some(Resolved::Variant(ty, variant))
            }
            Ok((Definition::Trait(id), used)) if used + 1 == count => {
                let mut arguments = self.solver.fresh_arguments(Owner::Trait(id));
                if !path.segments[used - 1].arguments.is_empty() {
                    arguments = self.lower().arguments(
                        Owner::Trait(id),
                        arguments[..1].to_vec(),
                        &path.segments[used - 1],
                    );
                }
                self.trait_member(id, arguments, path, last)
            }
            Ok((_, used)) if used < count => self.type_member(path),
            Ok(_) => Some(Resolved::Value(self.report(
                span,
                "E0423",
                format!("expected a value, found `{path}`"),
            ))),
            Err(mut error) => {
                if count == 1 && error.code == Some("E0425") {
                    error.help = crate::resolve::near_name(
                        &last.ident.name,
                        self.names.iter().map(|variable| &variable.name),
                    )
                    .or(error.help);
                }
                Some(Resolved::Value(self.refuse(error)))
            }
        }
    }

    fn const_parameter(&mut self, name: &str, span: Span) -> Option<Expr> {
        let parameter = self.lower().parameter(name)?;
        let Head::Parameter(index, _) = parameter.head() else {
            return None;
        };
        let ty = self.items.const_parameter_type(self.scope.owner?, *index)?;
        Some(Expr::new(ExprKind::ConstParameter(parameter), ty, span))
    }

    /// `path` starts as the trait's does.
    fn trait_member(
        &mut self,
        id: TraitId,
        arguments: Vec<Ty>,
        path: &Path,
        segment: &Segment,
    ) -> Option<Resolved> {
        let (name, span) = (&segment.ident.name, segment.ident.span);
        let sees_all = self.in_library() || &*path.segments[0].ident.name == LIBRARY_ROOT;
        if let Some(function) = self.items.member_named(&self.items[id].functions, name)
            && (sees_all || !self.items.is_library_only(function))
        {
            return Some(self.function(function, arguments, segment));
        }
        let in_std = self.items.in_library(self.items[id].module)
            && std_index::members(name).next().is_some();
        self.refuse(if in_std {
            Diagnostic::unsupported(span, format!("`{name}`, which is part of std"))
        } else {
            let of_trait = &self.items[id].syntax.ident.name;
            Diagnostic::new(span, format!("cannot find `{name}` in trait `{of_trait}`"))
                .code("E0576")
        });
        None
    }

    /// `Type::name`
    fn type_member(&mut self, path: &Path) -> Option<Resolved> {
        let last = path.segments.last()?;
        let ty = self.path_type(path, path.segments.len() - 1);
        if let Head::Data(id, _) = ty.head()
            && let Some(variant) = self.items.variant_named(*id, &last.ident.name)
        {
            return Some(Resolved::Variant(ty, variant));
        }
        // A macro's expansion may use what only the library sees.
        let from = if &*path.segments[0].ident.name == LIBRARY_ROOT && path.qualifier.is_none() {
            LIBRARY
        } else {
            self.scope.module
        };
        let outer = std::mem::replace(&mut self.scope.module, from);
        let found = self.associated_function(&ty, &last.ident);
        self.scope.module = outer;
        let (function, arguments) = found?;
        Some(self.function(function, arguments, last))
    }

    fn path_type(&mut self, path: &Path, count: usize) -> Ty {
        let ty = self.lower().path_type(path, count, true);
        let ty = self.normalize(&ty, path.span);
        self.known(&ty)
    }

    pub(super) fn instance(
        &mut self,
        function: FunctionId,
        inherited: Vec<Ty>,
        segment: &Segment,
    ) -> Instance {
        let arguments = self
            .lower()
            .arguments(Owner::Function(function), inherited, segment);
        Instance {
            function,
            arguments: arguments
                .iter()
                .map(|ty| self.normalize(ty, segment.ident.span))
                .collect(),
        }
    }

    fn function(
        &mut self,
        function: FunctionId,
        inherited: Vec<Ty>,
        segment: &Segment,
    ) -> Resolved {
        let instance = self.instance(function, inherited, segment);
        let (kind, span) = (self.items[function].syntax.kind, segment.ident.span);
        if !matches!(
            kind,
            FunctionKind::Const | FunctionKind::Static | FunctionKind::StaticMut
        ) {
            return Resolved::Function(instance);
        }
        let (_, ty) = self.instantiate(&instance, span);
        let value = Expr::new(ExprKind::Call(instance, Vec::new()), ty.clone(), span);
        if kind != FunctionKind::StaticMut {
            return Resolved::Value(value);
        }
        let place = self.library_call(
            crate::lang::LangFunction::StaticPlace,
            &ty,
            vec![value],
            span,
        );
        Resolved::Value(place.deref(ty))
    }

    /// The type and the variant that stand before braces.
    pub(super) fn variant_path(&mut self, path: &Path) -> Option<(Ty, usize)> {
        let count = path.segments.len();
        let used = match self.lower().starts_at_type(path) {
            true => usize::from(path.qualifier.is_none()),
            false => match self.items.resolve(
                self.scope.module,
                path.segments.iter().map(|segment| &segment.ident),
                Namespace::Types,
            ) {
                Ok((Definition::Variant(..), _)) => 0,
                Ok((_, used)) => used,
                Err(_) => count,
            },
        };
        if used < count {
            return match self.resolve(path) {
                Resolved::Variant(ty, variant) => Some((ty, variant)),
                Resolved::Value(value) if *value.ty.head() == Head::Error => None,
                _ => self.not_a_struct(path),
            };
        }
        let ty = self.path_type(path, count);
        match self.items.declaration(&ty) {
            Some(data) if !data.is_enum => Some((ty, 0)),
            _ if *ty.head() == Head::Error => None,
            _ => self.not_a_struct(path),
        }
    }

    fn not_a_struct<T>(&self, path: &Path) -> Option<T> {
        self.report(
            path.span,
            "E0574",
            format!("expected a struct or a variant, found `{path}`"),
        );
        None
    }
}
