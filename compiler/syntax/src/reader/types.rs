//! Reads types, paths and generics.

use super::{ImplTrait, Reader};
use crate::ast::{GenericParameter, Generics, Ident, Lifetime, Path, Segment, Type, TypeKind};
use crate::{Diagnostic, EXTERN_ROOT, LIBRARY_ROOT, Span};

impl Reader {
    pub(super) fn ty(&mut self, ty: &syn::Type) -> Type {
        let (kind, span) = match ty {
            syn::Type::Path(ty) => {
                let path = self.path(ty.qself.as_ref(), &ty.path);
                let span = path.span;
                (TypeKind::Path(path), span)
            }
            syn::Type::Reference(ty) => {
                let target = self.ty(&ty.elem);
                let span = self.span(ty.and_token.span).to(target.span);
                (
                    TypeKind::Ref(
                        lifetime_or_elided(&ty.lifetime),
                        ty.mutability.is_some(),
                        Box::new(target),
                    ),
                    span,
                )
            }
            syn::Type::Ptr(ty) => {
                let target = self.ty(&ty.elem);
                let span = self.span(ty.star_token.span).to(target.span);
                let mutable = matches!(ty.mutability, syn::PointerMutability::Mut(_));
                let mut path = Path::new(
                    &[
                        LIBRARY_ROOT,
                        "ptr",
                        if mutable {
                            "MutPointer"
                        } else {
                            "ConstPointer"
                        },
                    ],
                    span,
                );
                path.segments[2].arguments.push(target);
                (TypeKind::Path(path), span)
            }
            syn::Type::Tuple(ty) => {
                let parts = ty.elems.iter().map(|part| self.ty(part)).collect();
                (
                    TypeKind::Tuple(parts),
                    self.span(ty.paren_token.span.join()),
                )
            }
            syn::Type::Array(ty) => {
                let kind =
                    TypeKind::Array(Box::new(self.ty(&ty.elem)), Box::new(self.expr(&ty.len)));
                (kind, self.span(ty.bracket_token.span.join()))
            }
            syn::Type::Slice(ty) => (
                TypeKind::Slice(Box::new(self.ty(&ty.elem))),
                self.span(ty.bracket_token.span.join()),
            ),
            syn::Type::FnPtr(function) if function.variadic.is_none() => {
                let span = self.span_of(ty);
                let parameters = function
                    .inputs
                    .iter()
                    .map(|input| self.ty(&input.ty))
                    .collect();
                (
                    TypeKind::Function(
                        parameters,
                        Box::new(self.result_type(&function.output, span)),
                    ),
                    span,
                )
            }
            syn::Type::TraitObject(object) => {
                let bounds = self.bounds(&object.bounds);
                (
                    TypeKind::Dyn(bounds, outlived(&object.bounds)),
                    self.span_of(ty),
                )
            }
            syn::Type::ImplTrait(bounded) => return self.impl_trait(bounded),
            syn::Type::Never(_) => (TypeKind::Never, self.span_of(ty)),
            syn::Type::Infer(_) => (TypeKind::Infer, self.span_of(ty)),
            syn::Type::Macro(call) => {
                let cause = Box::new(self.unexpanded(&call.mac));
                (TypeKind::Refused(cause), self.span_of(ty))
            }
            syn::Type::Paren(ty) => return self.ty(&ty.elem),
            _ => return refused(self.span_of(ty), "this kind of type"),
        };
        Type { kind, span }
    }

    fn impl_trait(&mut self, ty: &syn::TypeImplTrait) -> Type {
        let span = self.span_of(ty);
        let bounds = self.bounds(&ty.bounds);
        let (outlives, state) = (outlived(&ty.bounds), &mut self.function);
        match state.impl_trait {
            ImplTrait::Refused => refused(span, "`impl Trait` in this position"),
            ImplTrait::Result => {
                state.opaques.push(bounds);
                Type {
                    kind: TypeKind::Opaque(state.opaques.len() - 1, outlives),
                    span,
                }
            }
            ImplTrait::Parameter => {
                let name = bounds
                    .first()
                    .map_or("impl".into(), |bound| format!("impl {bound}"));
                let ty = Type {
                    kind: TypeKind::Anonymous(state.generics.parameters.len()),
                    span,
                };
                let ident = Ident {
                    name: name.into(),
                    span,
                };
                state.generics.parameters.push(GenericParameter {
                    ident,
                    const_type: None,
                    default: None,
                    outlives,
                });
                state.generics.bounds.push((ty.clone(), bounds));
                ty
            }
        }
    }

    pub(super) fn result_type(&mut self, result: &syn::ReturnType, span: Span) -> Type {
        match result {
            syn::ReturnType::Default => Type {
                kind: TypeKind::Tuple(Vec::new()),
                span,
            },
            syn::ReturnType::Type(_, ty) => self.ty(ty),
        }
    }

    pub(super) fn path(&mut self, qualifier: Option<&syn::QSelf>, path: &syn::Path) -> Path {
        let mut span = self.span(path.segments[0].ident.span());
        let mut segments: Vec<Segment> = path
            .segments
            .iter()
            .map(|segment| self.segment(segment, &mut span))
            .collect();
        // In `<T>::name` the `::` is the one after the qualifier.
        let is_global = path.leading_colon.is_some() && qualifier.is_none_or(|it| it.position > 0);
        if is_global {
            segments.insert(0, Segment::new(EXTERN_ROOT, span));
        }
        let qualifier = qualifier.map(|qualifier| {
            span = self.span(qualifier.lt_token.span).to(span);
            let own = segments.split_off(qualifier.position + usize::from(is_global));
            let before = std::mem::replace(&mut segments, own);
            let of_trait = (!before.is_empty()).then_some(Path {
                qualifier: None,
                segments: before,
                span,
            });
            Box::new((self.ty(&qualifier.ty), of_trait))
        });
        Path {
            qualifier,
            segments,
            span,
        }
    }

    /// Extends `span` to the segment's end.
    fn segment(&mut self, source: &syn::PathSegment, span: &mut Span) -> Segment {
        let mut segment = Segment::from(self.ident(&source.ident));
        *span = span.to(segment.ident.span);
        match &source.arguments {
            syn::PathArguments::None => {}
            syn::PathArguments::AngleBracketed(list) => {
                *span = span.to(self.span(list.gt_token.span));
                self.generic_arguments(&mut segment, list);
            }
            syn::PathArguments::Parenthesized(call) => {
                let list_span = self.span(call.paren_token.span.join());
                let parameters = call.inputs.iter().map(|input| self.ty(&input.ty)).collect();
                let result = self.result_type(&call.output, list_span);
                *span = span.to(result.span);
                segment.arguments.push(Type {
                    kind: TypeKind::Tuple(parameters),
                    span: list_span,
                });
                segment.bindings.push((
                    Ident {
                        name: "Output".into(),
                        span: result.span,
                    },
                    result,
                ));
            }
        }
        segment
    }

    pub(super) fn generic_arguments(
        &mut self,
        segment: &mut Segment,
        list: &syn::AngleBracketedGenericArguments,
    ) {
        for argument in &list.args {
            match argument {
                syn::GenericArgument::Lifetime(it) => segment.lifetimes.push(lifetime(it)),
                syn::GenericArgument::Type(ty) => segment.arguments.push(self.ty(ty)),
                syn::GenericArgument::Const(value) => {
                    segment.arguments.push(self.const_argument(value))
                }
                syn::GenericArgument::AssocType(binding) => segment
                    .bindings
                    .push((self.ident(&binding.ident), self.ty(&binding.ty))),
                syn::GenericArgument::Constraint(constraint) => segment.constraints.push((
                    self.ident(&constraint.ident),
                    self.bounds(&constraint.bounds),
                )),
                _ => segment.arguments.push(refused(
                    self.span_of(argument),
                    "this kind of generic argument",
                )),
            }
        }
    }

    fn const_argument(&mut self, value: &syn::Expr) -> Type {
        let value = self.expr(value);
        Type {
            span: value.span,
            kind: TypeKind::Const(Box::new(value)),
        }
    }

    /// Leaves out lifetimes and `?Sized`, which do not change what code does.
    pub(super) fn bounds<'a>(
        &mut self,
        bounds: impl IntoIterator<Item = &'a syn::TypeParamBound>,
    ) -> Vec<Path> {
        let traits = bounds.into_iter().filter_map(|bound| match bound {
            syn::TypeParamBound::Trait(bound) if bound.maybe.is_none() => {
                Some(self.path(None, &bound.path))
            }
            _ => None,
        });
        traits.collect()
    }

    pub(super) fn generics(&mut self, source: &syn::Generics) -> Generics {
        let mut generics = Generics::default();
        for parameter in &source.params {
            match parameter {
                syn::GenericParam::Lifetime(it) => generics
                    .lifetimes
                    .push(it.lifetime.ident.to_string().into()),
                syn::GenericParam::Type(parameter) => {
                    let ident = self.ident(&parameter.ident);
                    generics.bounds.push((
                        named_type(&ident.name, ident.span),
                        self.bounds(&parameter.bounds),
                    ));
                    let default = parameter.default.as_ref().map(|(_, ty)| self.ty(ty));
                    generics.parameters.push(GenericParameter {
                        ident,
                        const_type: None,
                        default,
                        outlives: outlived(&parameter.bounds),
                    });
                }
                syn::GenericParam::Const(parameter) => generics.parameters.push(GenericParameter {
                    ident: self.ident(&parameter.ident),
                    const_type: Some(self.ty(&parameter.ty)),
                    default: parameter
                        .default
                        .as_ref()
                        .map(|(_, value)| self.const_argument(value)),
                    outlives: None,
                }),
            }
        }
        for predicate in source
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates)
        {
            if let syn::WherePredicate::Type(predicate) = predicate {
                let subject = self.ty(&predicate.bounded_ty);
                if let TypeKind::Path(path) = &subject.kind
                    && let Some(ident) = path.as_ident()
                    && let Some(parameter) = generics
                        .parameters
                        .iter_mut()
                        .find(|it| it.ident.name == ident.name)
                {
                    parameter.outlives = parameter.outlives.take().or(outlived(&predicate.bounds));
                }
                generics
                    .bounds
                    .push((subject, self.bounds(&predicate.bounds)));
            }
        }
        generics
    }
}

fn lifetime(lifetime: &syn::Lifetime) -> Lifetime {
    match &*lifetime.ident.to_string() {
        "static" => Lifetime::Static,
        "_" => Lifetime::Elided,
        name => Lifetime::Named(name.into()),
    }
}

pub(super) fn lifetime_or_elided(written: &Option<syn::Lifetime>) -> Lifetime {
    written.as_ref().map_or(Lifetime::Elided, lifetime)
}

/// The `'a` of `Trait + 'a`.
fn outlived<'a>(bounds: impl IntoIterator<Item = &'a syn::TypeParamBound>) -> Option<Lifetime> {
    bounds.into_iter().find_map(|bound| match bound {
        syn::TypeParamBound::Lifetime(it) => Some(lifetime(it)),
        _ => None,
    })
}

pub(super) fn named_type(name: &str, span: Span) -> Type {
    Type {
        kind: TypeKind::Path(Path::new(&[name], span)),
        span,
    }
}

fn refused(span: Span, what: &str) -> Type {
    Type {
        kind: TypeKind::Refused(Box::new(Diagnostic::unsupported(span, what))),
        span,
    }
}
