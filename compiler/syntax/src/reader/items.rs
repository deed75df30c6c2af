//! Reads items.

use std::rc::Rc;

use syn::punctuated::Punctuated;

use super::guard::reaches_out;
use super::patterns::binding;
use super::types::named_type;
use super::{FunctionState, ImplTrait, Reader};
use crate::ast::{
    Alias, Data, Expr, Field, Form, Function, FunctionKind, Ident, Impl, Item, ItemKind,
    LazyFunction, Module, Trait, Type, TypeKind, Variant, Visibility,
};
use crate::{Diagnostic, Name, Span};

impl Reader {
    pub(super) fn module(&mut self, attributes: &[syn::Attribute], source: &[syn::Item]) -> Module {
        let mut items = Vec::new();
        source.iter().for_each(|item| self.item(item, &mut items));
        Module {
            items,
            unsupported: self.unsupported(attributes),
        }
    }

    pub(super) fn item(&mut self, item: &syn::Item, items: &mut Vec<Item>) {
        let first = items.len();
        self.unconditional_item(item, items);
        if self.survey.conditions.is_empty() {
            return;
        }
        let span = self.span_of(item);
        let conditions = &self.survey.conditions;
        let next = conditions.partition_point(|condition| condition.start < span.start);
        let Some(&condition) = conditions
            .get(next)
            .filter(|condition| condition.start < span.end)
        else {
            return;
        };
        let attributes = attributes(item);
        if attributes.iter().any(is_for_tests) {
            return items.truncate(first);
        }
        let is_own = attributes
            .iter()
            .any(|attribute| attribute.path().is_ident("cfg"));
        let refusal = Diagnostic::unsupported(condition, "conditional compilation");
        // A function stays among those that can be compared, so that the next is not taken in its stead.
        if let [
            Item {
                kind: ItemKind::Function(function),
                ident,
                visibility,
            },
        ] = &mut items[first..]
        {
            let kind = TypeKind::Refused(Box::new(refusal.clone()));
            Rc::get_mut(function)
                .and_then(LazyFunction::get_mut)
                .expect("the function was just read")
                .result
                .kind = kind;
            let name = Item {
                ident: ident.clone(),
                visibility: *visibility,
                kind: ItemKind::Refused(refusal),
            };
            return items.insert(first, name);
        }
        for item in &mut items[first..] {
            match &mut item.kind {
                ItemKind::Module(_) if !is_own => {}
                ItemKind::Impl(block) => Rc::get_mut(block)
                    .into_iter()
                    .for_each(|block| block.refused = Some(refusal.clone())),
                ItemKind::Glob(_) => item.kind = ItemKind::Opaque(refusal.clone()),
                _ => item.kind = ItemKind::Refused(refusal.clone()),
            }
        }
    }

    fn unconditional_item(&mut self, item: &syn::Item, items: &mut Vec<Item>) {
        use syn::Item as S;
        let refused = |reader: &Reader, ident: &syn::Ident, what| {
            ItemKind::Refused(Diagnostic::unsupported(reader.span(ident.span()), what))
        };
        let (ident, vis, kind) = match item {
            S::Fn(item) => {
                let is_test = item
                    .attrs
                    .iter()
                    .any(|attribute| attribute.path().is_ident("test"));
                let kind = if is_test {
                    FunctionKind::Test
                } else {
                    FunctionKind::Plain
                };
                let function = self.defined(&item.sig, visibility(&item.vis), kind, &item.block);
                (&item.sig.ident, &item.vis, ItemKind::Function(function))
            }
            S::Const(item) => {
                let constant = self.constant(
                    &item.ident,
                    visibility(&item.vis),
                    &item.ty,
                    Some(&item.expr),
                );
                (&item.ident, &item.vis, ItemKind::Function(constant))
            }
            S::Static(item) if matches!(item.mutability, syn::StaticMutability::None) => {
                let constant = self.constant(
                    &item.ident,
                    visibility(&item.vis),
                    &item.ty,
                    Some(&item.expr),
                );
                (&item.ident, &item.vis, ItemKind::Function(constant))
            }
            S::Static(item) => (
                &item.ident,
                &item.vis,
                refused(self, &item.ident, "`static mut`"),
            ),
            S::Union(item) => (&item.ident, &item.vis, refused(self, &item.ident, "unions")),
            S::Struct(item) => {
                let variants = vec![self.variant(&item.ident, &item.fields, false)];
                (
                    &item.ident,
                    &item.vis,
                    self.data(&item.ident, &item.attrs, &item.generics, false, variants),
                )
            }
            S::Enum(item) => {
                let variants = item.variants.iter().map(|variant| Variant {
                    discriminant: variant
                        .discriminant
                        .as_ref()
                        .map(|(_, value)| self.expr(value)),
                    is_default: variant
                        .attrs
                        .iter()
                        .any(|attribute| attribute.path().is_ident("default")),
                    ..self.variant(&variant.ident, &variant.fields, true)
                });
                let variants = variants.collect();
                (
                    &item.ident,
                    &item.vis,
                    self.data(&item.ident, &item.attrs, &item.generics, true, variants),
                )
            }
            S::Type(item) => {
                let alias = Alias {
                    generics: self.generics(&item.generics),
                    ty: self.ty(&item.ty),
                };
                (&item.ident, &item.vis, ItemKind::Alias(Rc::new(alias)))
            }
            S::Trait(item) => (
                &item.ident,
                &item.vis,
                ItemKind::Trait(Rc::new(self.trait_item(item))),
            ),
            S::Mod(item) => {
                let kind = match &item.content {
                    Some((_, content)) => ItemKind::Module(self.module(&item.attrs, content)),
                    None => refused(self, &item.ident, "a module in another file"),
                };
                (&item.ident, &item.vis, kind)
            }
            S::Impl(item) => {
                let kind = ItemKind::Impl(Rc::new(self.impl_item(item)));
                return items.push(nameless(self.span(item.impl_token.span), kind));
            }
            S::Use(item) => {
                return self.imports(&item.tree, &mut Vec::new(), visibility(&item.vis), items);
            }
            S::ForeignMod(block) => return self.foreign_items(block, items),
            S::Macro(call) if call.ident.is_none() => {
                if self.survey.macros_reach_out || reaches_out(call.mac.tokens.clone()) {
                    let span = self.span_of(&call.mac.path);
                    let refusal = Diagnostic::unsupported(
                        span,
                        "a macro that may define `impl`, `use` or `const` items",
                    );
                    items.push(nameless(span, ItemKind::Opaque(refusal)));
                }
                return;
            }
            _ => return,
        };
        items.push(Item {
            ident: self.ident(ident),
            visibility: visibility(vis),
            kind,
        });
    }

    fn foreign_items(&mut self, block: &syn::ItemForeignMod, items: &mut Vec<Item>) {
        let kind = if self.file == crate::FileId::LIBRARY {
            FunctionKind::Intrinsic
        } else {
            FunctionKind::Foreign
        };
        for item in &block.items {
            let (ident, vis, kind) = match item {
                syn::ForeignItem::Fn(item)
                    if item.attrs.iter().any(|it| it.path().is_ident("link_name")) =>
                {
                    let refusal =
                        Diagnostic::unsupported(self.span(item.sig.ident.span()), "`link_name`");
                    (&item.sig.ident, &item.vis, ItemKind::Refused(refusal))
                }
                syn::ForeignItem::Fn(item) => {
                    let function = self.function(&item.sig, visibility(&item.vis), kind, None);
                    (
                        &item.sig.ident,
                        &item.vis,
                        ItemKind::Function(LazyFunction::ready(function)),
                    )
                }
                syn::ForeignItem::Static(item) => {
                    let refusal =
                        Diagnostic::unsupported(self.span(item.ident.span()), "a foreign static");
                    (&item.ident, &item.vis, ItemKind::Refused(refusal))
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

    fn imports(
        &self,
        tree: &syn::UseTree,
        prefix: &mut Vec<Ident>,
        visibility: Visibility,
        items: &mut Vec<Item>,
    ) {
        let (last, rename) = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(self.ident(&path.ident));
                self.imports(&path.tree, prefix, visibility, items);
                prefix.pop();
                return;
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.imports(tree, prefix, visibility, items));
            }
            syn::UseTree::Glob(glob) => {
                let item = nameless(
                    self.span(glob.star_token.span),
                    ItemKind::Glob(prefix.clone()),
                );
                return items.push(Item { visibility, ..item });
            }
            syn::UseTree::Name(name) => (&name.ident, None),
            syn::UseTree::Rename(name) => (&name.ident, Some(self.ident(&name.rename))),
        };
        let mut path = prefix.clone();
        if last != "self" || path.is_empty() {
            path.push(self.ident(last));
        }
        let ident = rename.unwrap_or_else(|| path[path.len() - 1].clone());
        items.push(Item {
            ident,
            visibility,
            kind: ItemKind::Use(path),
        });
    }

    fn defined(
        &mut self,
        signature: &syn::Signature,
        visibility: Visibility,
        kind: FunctionKind,
        block: &syn::Block,
    ) -> Rc<LazyFunction> {
        let Some(file) = &self.unread else {
            return LazyFunction::ready(self.function(signature, visibility, kind, Some(block)));
        };
        let (first, last) = (signature.fn_token.span, block.brace_token.span.close());
        let text = &file[first.byte_range().start..last.byte_range().end];
        LazyFunction::unread(
            self.ident(&signature.ident).name,
            visibility,
            text,
            self.span(first),
        )
    }

    pub(super) fn function(
        &mut self,
        signature: &syn::Signature,
        visibility: Visibility,
        kind: FunctionKind,
        block: Option<&syn::Block>,
    ) -> Function {
        let outer = std::mem::take(&mut self.function);
        let ident = self.ident(&signature.ident);
        self.function.generics = self.generics(&signature.generics);
        self.function.impl_trait = ImplTrait::Parameter;
        let parameters = signature.inputs.iter().map(|input| match input {
            syn::FnArg::Typed(typed) => (self.pattern(&typed.pat), self.ty(&typed.ty)),
            syn::FnArg::Receiver(receiver) => {
                let span = self.span(receiver.self_token.span);
                let ty = match &receiver.kind {
                    syn::ReceiverKind::Reference(_, _, mutable) => Type {
                        kind: TypeKind::Ref(mutable.is_some(), Box::new(named_type("Self", span))),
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
        });
        let parameters = parameters.collect();
        self.function.impl_trait = ImplTrait::Result;
        let mut result = self.result_type(&signature.output, ident.span);
        self.function.impl_trait = ImplTrait::Refused;
        if signature.asyncness.is_some() || signature.variadic.is_some() {
            let what = if signature.asyncness.is_some() {
                "`async` code"
            } else {
                "a variadic function"
            };
            result.kind = TypeKind::Refused(Box::new(Diagnostic::unsupported(ident.span, what)));
        }
        let body = block.map(|block| self.block(block, None));
        let span = self
            .span(signature.fn_token.span)
            .to(body.as_ref().map_or(result.span, |body| body.span));
        let FunctionState {
            generics,
            opaques,
            scopes,
            ..
        } = std::mem::replace(&mut self.function, outer);
        let has_self = matches!(signature.inputs.first(), Some(syn::FnArg::Receiver(_)));
        Function {
            ident,
            visibility,
            kind,
            generics,
            has_self,
            parameters,
            result,
            opaques,
            body,
            scopes,
            span,
        }
    }

    fn constant(
        &mut self,
        ident: &syn::Ident,
        visibility: Visibility,
        ty: &syn::Type,
        value: Option<&syn::Expr>,
    ) -> Rc<LazyFunction> {
        let outer = std::mem::take(&mut self.function);
        let (ident, result) = (self.ident(ident), self.ty(ty));
        let body: Option<Expr> = value.map(|value| self.expr(value));
        let span = ident
            .span
            .to(body.as_ref().map_or(result.span, |body| body.span));
        let FunctionState {
            generics,
            opaques,
            scopes,
            ..
        } = std::mem::replace(&mut self.function, outer);
        let (kind, has_self, parameters) = (FunctionKind::Const, false, Vec::new());
        LazyFunction::ready(Function {
            ident,
            visibility,
            kind,
            generics,
            has_self,
            parameters,
            result,
            opaques,
            body,
            scopes,
            span,
        })
    }

    fn data(
        &mut self,
        ident: &syn::Ident,
        attributes: &[syn::Attribute],
        generics: &syn::Generics,
        is_enum: bool,
        variants: Vec<Variant>,
    ) -> ItemKind {
        let derives = self.listed(attributes, "derive");
        let repr = self.listed(attributes, "repr");
        let mut reprs = attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident("repr"))
            .peekable();
        let is_plain = |repr: &syn::Attribute| {
            repr.parse_args::<syn::Ident>()
                .is_ok_and(|word| word == "C" || word == "transparent")
        };
        let has_c_layout = !is_enum
            && (reprs.peek().is_some() || variants[0].fields.len() < 2)
            && reprs.all(is_plain);
        ItemKind::Data(Rc::new(Data {
            has_c_layout,
            ident: self.ident(ident),
            generics: self.generics(generics),
            is_enum,
            variants,
            derives,
            repr,
        }))
    }

    fn variant(&mut self, ident: &syn::Ident, fields: &syn::Fields, in_enum: bool) -> Variant {
        let form = match fields {
            syn::Fields::Named(_) => Form::Named,
            syn::Fields::Unnamed(_) => Form::Tuple,
            syn::Fields::Unit => Form::Unit,
        };
        let fields = fields.iter().enumerate().map(|(index, field)| Field {
            name: field
                .ident
                .as_ref()
                .map_or_else(|| index.to_string().into(), |ident| self.ident(ident).name),
            visibility: if in_enum {
                Visibility::Public
            } else {
                visibility(&field.vis)
            },
            ty: self.ty(&field.ty),
        });
        let fields = fields.collect();
        Variant {
            ident: self.ident(ident),
            form,
            fields,
            discriminant: None,
            is_default: false,
        }
    }

    fn trait_item(&mut self, item: &syn::ItemTrait) -> Trait {
        let ident = self.ident(&item.ident);
        let mut generics = self.generics(&item.generics);
        generics.bounds.insert(
            0,
            (
                named_type("Self", ident.span),
                self.bounds(&item.supertraits),
            ),
        );
        let (mut types, mut functions, mut refused) = (Vec::new(), Vec::new(), None);
        for member in &item.items {
            match member {
                syn::TraitItem::Fn(syn::TraitItemFn { sig, default, .. }) => {
                    functions.push(match default {
                        Some(block) => {
                            self.defined(sig, Visibility::Public, FunctionKind::Plain, block)
                        }
                        None => LazyFunction::ready(self.function(
                            sig,
                            Visibility::Public,
                            FunctionKind::Plain,
                            None,
                        )),
                    })
                }
                syn::TraitItem::Const(member) => {
                    let value = member.default.as_ref().map(|(_, value)| value);
                    functions.push(self.constant(
                        &member.ident,
                        Visibility::Public,
                        &member.ty,
                        value,
                    ));
                }
                syn::TraitItem::Type(member) if member.generics.type_params().next().is_none() => {
                    types.push((self.ident(&member.ident), self.bounds(&member.bounds)))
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
            unsupported: self.unsupported(&item.attrs),
            refused,
        }
    }

    fn impl_item(&mut self, item: &syn::ItemImpl) -> Impl {
        let of_trait = item.trait_.as_ref().map(|(path, _)| self.path(None, path));
        let seen_by = |vis| {
            if of_trait.is_some() {
                Visibility::Public
            } else {
                visibility(vis)
            }
        };
        let (mut types, mut functions, mut refused) = (Vec::new(), Vec::new(), None);
        for member in &item.items {
            match member {
                syn::ImplItem::Fn(member) => functions.push(self.defined(
                    &member.sig,
                    seen_by(&member.vis),
                    FunctionKind::Plain,
                    &member.block,
                )),
                syn::ImplItem::Const(member) => functions.push(self.constant(
                    &member.ident,
                    seen_by(&member.vis),
                    &member.ty,
                    Some(&member.expr),
                )),
                syn::ImplItem::Type(member) => {
                    types.push((self.ident(&member.ident), self.ty(&member.ty)))
                }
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
            unsupported: self.unsupported(&item.attrs),
            refused,
        }
    }

    fn unsupported(&self, attributes: &[syn::Attribute]) -> Vec<Name> {
        self.listed(attributes, "unsupported")
            .into_iter()
            .map(|ident| ident.name)
            .collect()
    }

    /// The last word of each path in the attributes of this name.
    fn listed(&self, attributes: &[syn::Attribute], name: &str) -> Vec<Ident> {
        let named = attributes
            .iter()
            .filter(|attribute| attribute.path().is_ident(name));
        let lists = named.flat_map(|list| {
            list.parse_args_with(Punctuated::<syn::Path, syn::Token![,]>::parse_terminated)
        });
        lists
            .flatten()
            .filter_map(|path| Some(self.ident(&path.segments.last()?.ident)))
            .collect()
    }
}

fn nameless(span: Span, kind: ItemKind) -> Item {
    Item {
        ident: Ident {
            name: "_".into(),
            span,
        },
        visibility: Visibility::Private,
        kind,
    }
}

fn visibility(visibility: &syn::Visibility) -> Visibility {
    match visibility {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Restricted(_) => Visibility::Crate,
        syn::Visibility::Inherited => Visibility::Private,
    }
}

fn is_for_tests(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute
            .parse_args::<syn::Ident>()
            .is_ok_and(|condition| condition == "test")
}

fn attributes(item: &syn::Item) -> &[syn::Attribute] {
    match item {
        syn::Item::Const(item) => &item.attrs,
        syn::Item::Enum(item) => &item.attrs,
        syn::Item::Fn(item) => &item.attrs,
        syn::Item::Impl(item) => &item.attrs,
        syn::Item::Macro(item) => &item.attrs,
        syn::Item::Mod(item) => &item.attrs,
        syn::Item::Static(item) => &item.attrs,
        syn::Item::Struct(item) => &item.attrs,
        syn::Item::Trait(item) => &item.attrs,
        syn::Item::Type(item) => &item.attrs,
        syn::Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
