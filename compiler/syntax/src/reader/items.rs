//! Reads items.

use std::rc::Rc;

use super::Reader;
use super::attributes::{is_exported, visibility};
use super::functions::Header;
use crate::ast::{
    Alias, Data, Field, Form, FunctionKind, Ident, Item, ItemKind, Namespace, Unread, Variant,
    Visibility,
};
use crate::{Diagnostic, EXTERN_ROOT, Span};

const TYPE: &[Namespace] = &[Namespace::Types];

impl Reader {
    pub(super) fn item(&mut self, item: &syn::Item, items: &mut Vec<Item>) {
        use syn::Item as S;
        let attributes = attributes(item);

        let (ident, vis, kind) = match item {
            S::Fn(it) => {
                let header = Header::plain(visibility(&it.vis), self.deep_refusal(attributes, it));
                (
                    &it.sig.ident,
                    &it.vis,
                    ItemKind::Function(self.lazy_function(header, &it.sig, Some(&it.block))),
                )
            }
            S::Const(it) => {
                let header =
                    Header::constant(visibility(&it.vis), self.deep_refusal(attributes, it));
                (
                    &it.ident,
                    &it.vis,
                    ItemKind::Function(self.constant(header, &it.ident, &it.ty, Some(&it.expr))),
                )
            }
            S::Static(it) => {
                let header = Header {
                    visibility: if is_exported(attributes) {
                        Visibility::Public
                    } else {
                        visibility(&it.vis)
                    },
                    kind: match it.mutability {
                        syn::StaticMutability::None => FunctionKind::Static,
                        _ => FunctionKind::StaticMut,
                    },
                    refused: self.deep_refusal(attributes, it),
                };
                (
                    &it.ident,
                    &it.vis,
                    ItemKind::Function(self.constant(header, &it.ident, &it.ty, Some(&it.expr))),
                )
            }
            S::Union(it) => (&it.ident, &it.vis, self.refused(TYPE, &it.ident, "unions")),
            S::Struct(it) => {
                let variants = vec![self.variant(&it.ident, &it.fields, false)];
                (
                    &it.ident,
                    &it.vis,
                    self.data(item, &it.ident, &it.generics, variants),
                )
            }
            S::Enum(it) => {
                let variants = it.variants.iter().map(|it| self.enum_variant(it)).collect();
                (
                    &it.ident,
                    &it.vis,
                    self.data(item, &it.ident, &it.generics, variants),
                )
            }
            S::Type(it) => (&it.ident, &it.vis, self.alias(it)),
            S::Trait(it) => (
                &it.ident,
                &it.vis,
                ItemKind::Trait(Rc::new(self.trait_item(it))),
            ),
            S::Mod(it) => (&it.ident, &it.vis, self.module(it)),
            S::Impl(it) => {
                let kind = ItemKind::Impl(Rc::new(self.impl_item(it)));
                return items.push(nameless(self.span(it.impl_token.span), kind));
            }
            S::Use(it) => return self.use_item(it, items),
            S::ExternCrate(it) => return items.push(self.extern_crate(it)),
            S::ForeignMod(block) => return self.foreign_items(block, items),
            S::Macro(definition) if definition.ident.is_some() => return,
            S::Macro(call) => return self.macro_items(&call.mac, items),
            _ => {
                let cause = Diagnostic::unsupported(self.span_of(item), "this kind of item");
                return items.push(unread(cause));
            }
        };
        items.push(Item {
            ident: self.ident(ident),
            visibility: visibility(vis),
            kind,
        });
    }

    fn refused(
        &self,
        namespaces: &'static [Namespace],
        ident: &syn::Ident,
        what: &str,
    ) -> ItemKind {
        ItemKind::Refused(
            namespaces,
            Diagnostic::unsupported(self.span(ident.span()), what),
        )
    }

    fn alias(&mut self, item: &syn::ItemType) -> ItemKind {
        if let Some(refusal) = self.deep_refusal(&item.attrs, item) {
            return ItemKind::Refused(TYPE, refusal);
        }
        ItemKind::Alias(Rc::new(Alias {
            generics: self.generics(&item.generics),
            ty: self.ty(&item.ty),
        }))
    }

    fn module(&mut self, module: &syn::ItemMod) -> ItemKind {
        let Some((_, content)) = &module.content else {
            self.note_macro_use(&module.attrs);
            return self.refused(TYPE, &module.ident, "a module whose file is not there");
        };
        if let Some(refusal) = self.refusal(&module.attrs) {
            return ItemKind::Refused(TYPE, refusal);
        }
        let mut items = Vec::new();
        content.iter().for_each(|item| self.item(item, &mut items));
        ItemKind::Module(items)
    }

    fn extern_crate(&mut self, item: &syn::ItemExternCrate) -> Item {
        let name = self.ident(&item.ident);
        let path = match &*name.name {
            "self" => vec![Ident {
                name: "crate".into(),
                ..name
            }],
            other => {
                if !matches!(other, "std" | "core" | "alloc") {
                    self.note_macro_use(&item.attrs);
                }
                vec![extern_root(name.span), name]
            }
        };
        let ident = item
            .rename
            .as_ref()
            .map_or(&item.ident, |(_, rename)| rename);
        Item {
            ident: self.ident(ident),
            visibility: visibility(&item.vis),
            kind: ItemKind::Use(path),
        }
    }

    fn use_item(&mut self, item: &syn::ItemUse, items: &mut Vec<Item>) {
        let (first, mut prefix) = (items.len(), Vec::new());
        if item.leading_colon.is_some() {
            prefix.push(extern_root(self.span(item.use_token.span)));
        }
        self.imports(&item.tree, &mut prefix, visibility(&item.vis), items);
        let Some(refusal) = self.refusal(&item.attrs) else {
            return;
        };
        for import in &mut items[first..] {
            let every = &Namespace::ALL;
            match import.kind {
                ItemKind::Glob(_) => *import = unread(refusal.clone()),
                _ => import.kind = ItemKind::Refused(every, refusal.clone()),
            }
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
            syn::UseTree::Name(name) => (self.ident(&name.ident), None),
            syn::UseTree::Rename(name) => (self.ident(&name.ident), Some(self.ident(&name.rename))),
        };
        let ident = match (rename, prefix.last()) {
            (Some(rename), _) => rename,
            (None, Some(outer)) if &*last.name == "self" => outer.clone(),
            (None, _) => last.clone(),
        };
        let path = prefix.iter().cloned().chain([last]).collect();
        items.push(Item {
            ident,
            visibility,
            kind: ItemKind::Use(path),
        });
    }

    fn data(
        &mut self,
        item: &syn::Item,
        ident: &syn::Ident,
        generics: &syn::Generics,
        variants: Vec<Variant>,
    ) -> ItemKind {
        let (attributes, is_enum) = (attributes(item), matches!(item, syn::Item::Enum(_)));
        let repr = self.repr(attributes);
        let has_c_layout = !is_enum
            && (!repr.is_empty() || variants[0].fields.len() < 2)
            && repr
                .iter()
                .all(|word| matches!(&*word.name, "C" | "transparent"));
        ItemKind::Data(Rc::new(Data {
            ident: self.ident(ident),
            generics: self.generics(generics),
            is_enum,
            variants,
            derives: self.derives(attributes),
            repr,
            has_c_layout,
            refused: self.deep_refusal(attributes, item),
        }))
    }

    fn enum_variant(&mut self, variant: &syn::Variant) -> Variant {
        Variant {
            discriminant: variant
                .discriminant
                .as_ref()
                .map(|(_, value)| self.expr(value)),
            is_default: variant
                .attrs
                .iter()
                .any(|attribute| attribute.path().is_ident("default")),
            ..self.variant(&variant.ident, &variant.fields, true)
        }
    }

    fn variant(&mut self, ident: &syn::Ident, fields: &syn::Fields, in_enum: bool) -> Variant {
        let form = match fields {
            syn::Fields::Named(_) => Form::Named,
            syn::Fields::Unnamed(_) => Form::Tuple,
            syn::Fields::Unit => Form::Unit,
        };
        let fields = fields.iter().enumerate().map(|(index, field)| Field {
            name: match &field.ident {
                Some(ident) => self.ident(ident).name,
                None => index.to_string().into(),
            },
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
}

pub(super) fn nameless(span: Span, kind: ItemKind) -> Item {
    Item {
        ident: Ident {
            name: "_".into(),
            span,
        },
        visibility: Visibility::PRIVATE,
        kind,
    }
}

/// Stands for text that may define any name.
fn unread(cause: Diagnostic) -> Item {
    nameless(
        cause.span,
        ItemKind::Unread(Rc::new(Unread { cause, names: None })),
    )
}

fn extern_root(span: Span) -> Ident {
    Ident {
        name: EXTERN_ROOT.into(),
        span,
    }
}

pub(crate) fn attributes(item: &syn::Item) -> &[syn::Attribute] {
    match item {
        syn::Item::Const(item) => &item.attrs,
        syn::Item::Enum(item) => &item.attrs,
        syn::Item::ExternCrate(item) => &item.attrs,
        syn::Item::Fn(item) => &item.attrs,
        syn::Item::ForeignMod(item) => &item.attrs,
        syn::Item::Impl(item) => &item.attrs,
        syn::Item::Macro(item) => &item.attrs,
        syn::Item::Mod(item) => &item.attrs,
        syn::Item::Static(item) => &item.attrs,
        syn::Item::Struct(item) => &item.attrs,
        syn::Item::Trait(item) => &item.attrs,
        syn::Item::Type(item) => &item.attrs,
        syn::Item::Union(item) => &item.attrs,
        syn::Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
