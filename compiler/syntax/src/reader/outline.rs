//! A file as a flat list of items, each with its tokens, whether or not we can read what they say.
//!
//! That is enough to tell that an item outside the supported Rust is the same in two versions.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{
    Attribute, GenericArgument, GenericParam, ImplItem, Item, PathArguments, Token, UseTree,
};

use super::Reader;
use super::attributes::listed;
use super::items::attributes;
use crate::Span;

/// How the attributes begin that only speak to a reader or a linter.
const REMARKS: [&str; 4] = ["doc = ", "allow (", "expect (", "warn ("];

/// An item, a member of an inherent `impl`, one name of a `use`, or one trait of a `derive`.
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
    /// What a reader would call it.
    pub label: String,
    /// Whether code in another file may name it, or what it expands to.
    pub is_public: bool,
    /// Whether the linker exports it by name, whatever its visibility.
    pub is_symbol: bool,
    /// Its tokens without documentation, after those of the headers around it.
    pub text: String,
    /// For a struct or an enum, its tokens in an order that keeps only what its users can tell.
    pub unordered: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PieceKind {
    /// Its label is `Type as Trait`.
    TraitImpl,
    /// Its label is `Type as Trait` too.
    Derive,
    /// An import under no attribute. Its label is the name that it brings in.
    Import,
    Other,
}

struct Outliner<'a> {
    reader: &'a mut Reader,
    pieces: Vec<Piece>,
}

impl Reader {
    /// The pieces are in the order in which they start.
    pub(super) fn outline(&mut self, input: ParseStream) -> syn::Result<Vec<Piece>> {
        let attributes = input.call(Attribute::parse_inner)?;
        let mut outliner = Outliner {
            reader: self,
            pieces: Vec::new(),
        };
        while !input.is_empty() {
            outliner.item(&quote!(#(#attributes)*), input.parse()?);
        }
        outliner.pieces.sort_by_key(|piece| piece.span.start);
        Ok(outliner.pieces)
    }
}

impl Outliner<'_> {
    fn item(&mut self, around: &TokenStream, mut item: Item) {
        let span = self.reader.span_of(&item);
        if let Item::Impl(block) = &mut item {
            elide_lifetimes(block);
        }
        let (label, is_public) = match &mut item {
            Item::Mod(syn::ItemMod {
                attrs,
                vis,
                ident,
                content: Some((_, content)),
                ..
            }) => {
                let around = quote!(#around #(#attrs)* #vis mod #ident);
                return content.drain(..).for_each(|item| self.item(&around, item));
            }
            Item::Impl(block) if block.trait_.is_none() => return self.members(around, block),
            Item::Impl(syn::ItemImpl {
                trait_: Some((path, _)),
                self_ty,
                ..
            }) => {
                let label = format!("{} as {}", as_written(self_ty), as_written(path));
                return self.add(
                    PieceKind::TraitImpl,
                    span,
                    label,
                    true,
                    quote!(#around #item),
                );
            }
            Item::Use(import) => {
                let prefix = import.leading_colon.to_token_stream();
                return self.imports(around, import, prefix, &import.tree);
            }
            Item::Struct(syn::ItemStruct {
                attrs, vis, ident, ..
            })
            | Item::Enum(syn::ItemEnum {
                attrs, vis, ident, ..
            }) => {
                for derive in listed(attrs, "derive") {
                    let label = format!("{ident} as {}", as_written(&derive));
                    let (span, tokens) =
                        (self.reader.span_of(&derive), quote!(#around #ident #derive));
                    self.add(PieceKind::Derive, span, label, is_written(vis), tokens);
                }
                attrs.retain(|attribute| !attribute.path().is_ident("derive"));
                let (label, is_public) = (ident.to_string(), is_written(vis));
                self.add(
                    PieceKind::Other,
                    span,
                    label,
                    is_public,
                    quote!(#around #item),
                );
                sort_parts(&mut item);
                self.last().unordered = Some(without_docs(quote!(#around #item)));
                return;
            }
            Item::Fn(syn::ItemFn {
                vis,
                sig: syn::Signature { ident, .. },
                ..
            })
            | Item::Const(syn::ItemConst { vis, ident, .. })
            | Item::Static(syn::ItemStatic { vis, ident, .. })
            | Item::Type(syn::ItemType { vis, ident, .. })
            | Item::Trait(syn::ItemTrait { vis, ident, .. })
            | Item::Union(syn::ItemUnion { vis, ident, .. })
            | Item::Mod(syn::ItemMod { vis, ident, .. })
            | Item::ExternCrate(syn::ItemExternCrate { vis, ident, .. }) => {
                (ident.to_string(), is_written(vis))
            }
            Item::Macro(syn::ItemMacro {
                attrs,
                ident: Some(ident),
                ..
            }) => {
                let is_exported = attrs.iter().any(|it| it.path().is_ident("macro_export"));
                (format!("{ident}!"), is_exported)
            }
            Item::Macro(call) => (format!("{}!(…)", as_written(&call.mac.path)), true),
            Item::ForeignMod(_) => ("extern".into(), false),
            _ => ("an item of an unknown kind".into(), true),
        };
        self.add(
            PieceKind::Other,
            span,
            label,
            is_public,
            quote!(#around #item),
        );
        self.last().is_symbol = attributes(&item).iter().any(names_a_symbol);
    }

    fn last(&mut self) -> &mut Piece {
        self.pieces.last_mut().expect("one was just added")
    }

    fn members(&mut self, around: &TokenStream, block: &mut syn::ItemImpl) {
        for member in std::mem::take(&mut block.items) {
            let (name, is_public) = match &member {
                ImplItem::Fn(it) => (it.sig.ident.to_string(), is_written(&it.vis)),
                ImplItem::Const(it) => (it.ident.to_string(), is_written(&it.vis)),
                _ => ("…".into(), true),
            };
            let label = format!("{}::{name}", as_written(&block.self_ty));
            let (span, tokens) = (self.reader.span_of(&member), quote!(#around #block #member));
            self.add(PieceKind::Other, span, label, is_public, tokens);
        }
    }

    fn imports(
        &mut self,
        around: &TokenStream,
        item: &syn::ItemUse,
        prefix: TokenStream,
        tree: &UseTree,
    ) {
        let label = match tree {
            UseTree::Path(syn::UsePath { ident, tree, .. }) => {
                return self.imports(around, item, quote!(#prefix #ident ::), tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.imports(around, item, prefix.clone(), tree);
                }
                return;
            }
            UseTree::Name(name) if name.ident == "self" => {
                let names = prefix
                    .clone()
                    .into_iter()
                    .filter(|it| matches!(it, TokenTree::Ident(_)));
                as_written(&names.last())
            }
            UseTree::Name(name) => name.ident.to_string(),
            UseTree::Rename(name) => name.rename.to_string(),
            UseTree::Glob(_) => as_written(&quote!(#prefix *)),
        };
        let syn::ItemUse { attrs, vis, .. } = item;
        let kind = if attrs.iter().all(|it| it.path().is_ident("doc")) {
            PieceKind::Import
        } else {
            PieceKind::Other
        };
        let (span, tokens) = (
            self.reader.span_of(tree),
            quote!(#around #(#attrs)* #vis use #prefix #tree),
        );
        self.add(kind, span, label, is_written(vis), tokens);
    }

    fn add(
        &mut self,
        kind: PieceKind,
        span: Span,
        label: String,
        is_public: bool,
        tokens: TokenStream,
    ) {
        let text = without_docs(tokens);
        self.pieces.push(Piece {
            kind,
            span,
            label,
            is_public,
            is_symbol: false,
            text,
            unordered: None,
        });
    }
}

/// Writes `impl<'a> Trait for Type<'a>` as `impl Trait for Type<'_>`, if that is the lifetime's only use.
fn elide_lifetimes(block: &mut syn::ItemImpl) {
    let text = without_docs(block.to_token_stream());
    let syn::Type::Path(syn::TypePath { path, .. }) = &mut *block.self_ty else {
        return;
    };
    let Some(PathArguments::AngleBracketed(list)) =
        path.segments.last_mut().map(|it| &mut it.arguments)
    else {
        return;
    };
    for argument in &mut list.args {
        if let GenericArgument::Lifetime(used) = argument
            && text.matches(&format!("{used} ")).count() == 2
        {
            let is_it = |it: &GenericParam| matches!(it, GenericParam::Lifetime(own) if own.lifetime == *used && own.bounds.is_empty());
            let parameters = &mut block.generics.params;
            if parameters.iter().any(is_it) {
                *parameters = parameters.iter().filter(|it| !is_it(it)).cloned().collect();
                used.ident = syn::Ident::new("_", used.ident.span());
            }
        }
    }
}

/// Named fields are matched by name, and so are the variants of an enum that cannot be cast to an integer.
fn sort_parts(item: &mut Item) {
    fn sort<T: Clone, K: Ord>(list: &mut Punctuated<T, Token![,]>, key: impl Fn(&T) -> K) {
        let mut parts: Vec<T> = list.iter().cloned().collect();
        parts.sort_by_key(key);
        *list = parts.into_iter().collect();
    }
    let sort_fields = |fields: &mut syn::Fields| {
        if let syn::Fields::Named(fields) = fields {
            sort(&mut fields.named, |field| field.ident.clone());
        }
    };
    if !listed(attributes(item), "repr").is_empty() {
        return;
    }
    match item {
        Item::Struct(it) => sort_fields(&mut it.fields),
        Item::Enum(it) if it.variants.iter().any(|variant| !variant.fields.is_empty()) => {
            it.variants
                .iter_mut()
                .for_each(|variant| sort_fields(&mut variant.fields));
            sort(&mut it.variants, |variant| variant.ident.clone());
        }
        _ => {}
    }
}

fn names_a_symbol(attribute: &Attribute) -> bool {
    let path = attribute.path();
    ["no_mangle", "export_name", "unsafe"]
        .iter()
        .any(|name| path.is_ident(name))
}

fn is_written(visibility: &syn::Visibility) -> bool {
    !matches!(visibility, syn::Visibility::Inherited)
}

/// As a person would write it, whatever the layout in the file.
fn as_written(syntax: &impl ToTokens) -> String {
    let mut text = syntax.to_token_stream().to_string();
    for (loose, tight) in [
        (" ::", "::"),
        (":: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ,", ","),
        ("& ", "&"),
    ] {
        text = text.replace(loose, tight);
    }
    text
}

pub(crate) fn without_docs(tokens: TokenStream) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let inner = without_docs(group.stream());
                let is_doc = group.delimiter() == Delimiter::Bracket
                    && REMARKS.iter().any(|it| inner.starts_with(it));
                match text.strip_suffix("# ").or(text.strip_suffix("# ! ")) {
                    Some(before) if is_doc => text.truncate(before.len()),
                    _ => {
                        let brackets = Group::new(group.delimiter(), TokenStream::new());
                        text += &format!("{brackets} ({inner}) ");
                    }
                }
            }
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => text.push(mark.as_char()),
            token => text += &format!("{token} "),
        }
    }
    text
}
