//! Reads functions and constants, and the traits, impls and `extern` blocks that hold them.

use std::rc::Rc;

use super::attributes::visibility;
use super::patterns::binding;
use super::types::{lifetime_or_elided, named_type};
use super::{FunctionState, ImplTrait, Reader};
use crate::ast::{
    Expr, Function, FunctionKind, Ident, Impl, Item, ItemKind, LazyFunction, Namespace, Pattern,
    Trait, Type, TypeKind, Visibility,
};
use crate::{Diagnostic, FileId};

/// What is known of a function or a constant from the text around it.
pub(super) struct Header {
    pub visibility: Visibility,
    pub kind: FunctionKind,
    pub refused: Option<Diagnostic>,
}

impl Header {
    pub fn plain(visibility: Visibility, refused: Option<Diagnostic>) -> Header {
        Header {
            visibility,
            kind: FunctionKind::Plain,
            refused,
        }
    }

    pub fn constant(visibility: Visibility, refused: Option<Diagnostic>) -> Header {
        Header {
            visibility,
            kind: FunctionKind::Const,
            refused,
        }
    }
}

impl Reader {
    /// Leaves one of the library's as text, if it has a body.
    pub(super) fn lazy_function(
        &mut self,
        header: Header,
        signature: &syn::Signature,
        block: Option<&syn::Block>,
    ) -> Rc<LazyFunction> {
        let (Some(file), Some(block)) = (&self.unread, block) else {
            let function = self.function(header, signature, block);
            return self.keep(function);
        };
        let (first, last) = (signature.fn_token.span, block.brace_token.span.close());
        let text = &file[first.byte_range().start..last.byte_range().end];
        LazyFunction::unread(
            self.ident(&signature.ident).name,
            header.visibility,
            text,
            self.span(first),
        )
    }

    fn keep(&self, function: Function) -> Rc<LazyFunction> {
        match self.unread {
            Some(_) => LazyFunction::encoded(function),
            None => LazyFunction::ready(function),
        }
    }

    pub(super) fn function(
        &mut self,
        mut header: Header,
        signature: &syn::Signature,
        block: Option<&syn::Block>,
    ) -> Function {
        let outer = self.open_function();
        let ident = self.ident(&signature.ident);
        self.function.generics = self.generics(&signature.generics);
        self.function.impl_trait = ImplTrait::Parameter;
        let parameters = signature
            .inputs
            .iter()
            .map(|input| self.parameter(input))
            .collect();
        self.function.impl_trait = ImplTrait::Result;
        let result = self.result_type(&signature.output, ident.span);
        self.function.impl_trait = ImplTrait::Refused;
        if signature.asyncness.is_some() {
            header.refused = Some(Diagnostic::unsupported(ident.span, "`async` code"));
        } else if signature.variadic.is_some() {
            header.refused = Some(Diagnostic::unsupported(ident.span, "a variadic function"));
        }
        let body = block.map(|block| self.block(block, None));
        let mut function = self.close_function(outer, header, ident, result, body);
        function.parameters = parameters;
        function.has_self = matches!(signature.inputs.first(), Some(syn::FnArg::Receiver(_)));
        function.span = self.span(signature.fn_token.span).to(function.span);
        function
    }

    fn parameter(&mut self, input: &syn::FnArg) -> (Pattern, Type) {
        let receiver = match input {
            syn::FnArg::Typed(typed) => return (self.pattern(&typed.pat), self.ty(&typed.ty)),
            syn::FnArg::Receiver(receiver) => receiver,
        };
        let span = self.span(receiver.self_token.span);
        let ty = match &receiver.kind {
            syn::ReceiverKind::Reference(_, lifetime, mutable) => Type {
                kind: TypeKind::Ref(
                    lifetime_or_elided(lifetime),
                    mutable.is_some(),
                    Box::new(named_type("Self", span)),
                ),
                span,
            },
            syn::ReceiverKind::Typed(_, ty) => self.ty(ty),
            _ => named_type("Self", span),
        };
        (
            binding(
                Ident {
                    name: "self".into(),
                    span,
                },
                receiver.mutability.is_some(),
            ),
            ty,
        )
    }

    pub(super) fn constant(
        &mut self,
        header: Header,
        ident: &syn::Ident,
        ty: &syn::Type,
        value: Option<&syn::Expr>,
    ) -> Rc<LazyFunction> {
        let outer = self.open_function();
        let (ident, result) = (self.ident(ident), self.ty(ty));
        let body = value.map(|value| self.expr(value));
        let function = self.close_function(outer, header, ident, result, body);
        self.keep(function)
    }

    /// Gives the state of the function around this one.
    pub(super) fn open_function(&mut self) -> FunctionState {
        let fresh = FunctionState {
            is_open: true,
            ..FunctionState::default()
        };
        std::mem::replace(&mut self.function, fresh)
    }

    pub(super) fn close_function(
        &mut self,
        outer: FunctionState,
        header: Header,
        ident: Ident,
        result: Type,
        body: Option<Expr>,
    ) -> Function {
        let FunctionState {
            generics,
            opaques,
            scopes,
            ..
        } = std::mem::replace(&mut self.function, outer);
        Function {
            span: ident
                .span
                .to(body.as_ref().map_or(result.span, |body| body.span)),
            ident,
            visibility: header.visibility,
            kind: header.kind,
            refused: header.refused,
            generics,
            has_self: false,
            parameters: Vec::new(),
            result,
            opaques,
            body,
            scopes,
        }
    }

    pub(super) fn foreign_items(&mut self, block: &syn::ItemForeignMod, items: &mut Vec<Item>) {
        let kind = if self.file == FileId::LIBRARY {
            FunctionKind::Intrinsic
        } else {
            FunctionKind::Foreign
        };
        for item in &block.items {
            let (ident, vis, kind) = match item {
                syn::ForeignItem::Fn(item) => {
                    let ident = &item.sig.ident;
                    let mut refused = self.refusal(&block.attrs).or(self.refusal(&item.attrs));
                    if self.survey.symbols.iter().any(|symbol| ident == symbol) {
                        let what = "a C function that this file defines too";
                        refused = Some(Diagnostic::unsupported(self.span(ident.span()), what));
                    }
                    let header = Header {
                        visibility: visibility(&item.vis),
                        kind,
                        refused,
                    };
                    (
                        ident,
                        &item.vis,
                        ItemKind::Function(self.lazy_function(header, &item.sig, None)),
                    )
                }
                syn::ForeignItem::Static(item) => {
                    let refusal =
                        Diagnostic::unsupported(self.span(item.ident.span()), "a foreign static");
                    (
                        &item.ident,
                        &item.vis,
                        ItemKind::Refused(&[Namespace::Values], refusal),
                    )
                }
                syn::ForeignItem::Macro(call) => {
                    items.extend(self.unread_items(&call.mac));
                    continue;
                }
                _ => continue,
            };
            items.push(Item {
                ident: self.ident(ident),
                visibility: visibility(vis),
                kind,
            });
        }
    }

    pub(super) fn trait_item(&mut self, item: &syn::ItemTrait) -> Trait {
        let ident = self.ident(&item.ident);
        let mut generics = self.generics(&item.generics);
        generics.bounds.insert(
            0,
            (
                named_type("Self", ident.span),
                self.bounds(&item.supertraits),
            ),
        );
        let (mut types, mut functions, mut refused) =
            (Vec::new(), Vec::new(), self.refusal(&item.attrs));
        for member in &item.items {
            match member {
                syn::TraitItem::Fn(it) => {
                    let header =
                        Header::plain(Visibility::Public, self.deep_refusal(&it.attrs, it));
                    functions.push(self.lazy_function(header, &it.sig, it.default.as_ref()));
                }
                syn::TraitItem::Const(it) => {
                    let header =
                        Header::constant(Visibility::Public, self.deep_refusal(&it.attrs, it));
                    let value = it.default.as_ref().map(|(_, value)| value);
                    functions.push(self.constant(header, &it.ident, &it.ty, value));
                }
                syn::TraitItem::Type(it) if it.generics.type_params().next().is_none() => {
                    refused = refused.or(self.deep_refusal(&it.attrs, it));
                    types.push((self.ident(&it.ident), self.bounds(&it.bounds)));
                }
                syn::TraitItem::Macro(call) => {
                    self.may_hold_impls(self.span_of(&call.mac), "a macro in a trait")
                }
                _ => {
                    refused = Some(Diagnostic::unsupported(
                        self.span_of(member),
                        "this kind of item in a trait",
                    ))
                }
            }
        }
        Trait {
            ident,
            generics,
            types,
            functions,
            refused,
        }
    }

    pub(super) fn impl_item(&mut self, item: &syn::ItemImpl) -> Impl {
        self.impls.push(self.span(item.impl_token.span).start);
        let of_trait = item.trait_.as_ref().map(|(path, _)| self.path(None, path));
        let seen_by = |vis| {
            if of_trait.is_some() {
                Visibility::Public
            } else {
                visibility(vis)
            }
        };
        let (mut types, mut functions, mut refused) =
            (Vec::new(), Vec::new(), self.refusal(&item.attrs));
        for member in &item.items {
            match member {
                syn::ImplItem::Fn(it) => {
                    let header = Header::plain(seen_by(&it.vis), self.deep_refusal(&it.attrs, it));
                    functions.push(self.lazy_function(header, &it.sig, Some(&it.block)));
                }
                syn::ImplItem::Const(it) => {
                    let header =
                        Header::constant(seen_by(&it.vis), self.deep_refusal(&it.attrs, it));
                    functions.push(self.constant(header, &it.ident, &it.ty, Some(&it.expr)));
                }
                syn::ImplItem::Type(it) => {
                    refused = refused.or(self.deep_refusal(&it.attrs, it));
                    types.push((self.ident(&it.ident), self.ty(&it.ty)));
                }
                // A method that we cannot see would win over a trait's.
                _ if of_trait.is_none() => {
                    self.may_hold_impls(self.span_of(member), "this kind of item")
                }
                syn::ImplItem::Macro(call) => refused = Some(self.unexpanded(&call.mac)),
                _ => {
                    refused = Some(Diagnostic::unsupported(
                        self.span_of(member),
                        "this kind of item in an `impl`",
                    ))
                }
            }
        }
        let (generics, self_type) = (self.generics(&item.generics), self.ty(&item.self_ty));
        Impl {
            generics,
            of_trait,
            self_type,
            types,
            functions,
            refused,
        }
    }
}
