//! Which functions differ between two versions of a file.
//!
//! A real file holds functions that cannot be translated, so the text decides first: a function is unchanged if
//! every item that it may reach, going by names alone, has the same tokens. The bils decides for the rest.

use std::collections::HashSet;

use api::{Side, Sources};
use mapping::{Input, RustSource};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ImplItem, Item, TraitItem};

use crate::subject::{self, Diagnostics};

const AMBIGUOUS: &str = "Several functions have this name. Compare a function that calls each.";
const OF_TRAIT: &str = "A trait's method is compared only through the functions that call it.";

pub struct Change {
    pub name: String,
    /// Why the function cannot be the entry of a comparison, if it cannot.
    pub obstacle: Option<&'static str>,
}

/// The functions that both Rust texts define and whose reachable code differs, then such methods of traits.
pub fn changed_functions(sources: &Sources) -> Result<Vec<Change>, Diagnostics> {
    let (old, new) = match Side::BOTH.map(|side| Version::read(side, sources)) {
        [Ok(old), Ok(new)] => (old, new),
        results => {
            return Err(results
                .into_iter()
                .filter_map(Result::err)
                .flatten()
                .collect());
        }
    };
    let has_same_bils = |name: &str| {
        let [left, right] = Side::BOTH.map(|side| {
            Input::Rust(RustSource {
                entry: Some(name),
                ..subject::rust_source(sources, side)
            })
        });
        // An error is for the comparison of that function to report.
        mapping::translate_pair(left, right, subject::ints_of(sources.ints))
            .is_ok_and(|it| it.bils.left == it.bils.right && it.boundary.samples.is_empty())
    };
    let mut changes = Vec::new();
    let mut seen = HashSet::new();
    for name in old.functions.iter().filter(|name| seen.insert(*name)) {
        let counts =
            [&old, &new].map(|version| version.functions.iter().filter(|it| *it == name).count());
        let is_unique = counts == [1, 1];
        if counts[1] > 0
            && old.reach(name, true) != new.reach(name, true)
            && !(is_unique && has_same_bils(name))
        {
            changes.push(Change {
                name: name.clone(),
                obstacle: (!is_unique).then_some(AMBIGUOUS),
            });
        }
    }
    for method in &old.trait_methods {
        // Nothing can clear these, so an edit that any code may reach, such as a `use`, does not count.
        let is_same = new.trait_methods.contains(method)
            && old.reach(&method.text, false) == new.reach(&method.text, false);
        if !is_same
            && new
                .trait_methods
                .iter()
                .any(|other| other.name == method.name)
        {
            changes.push(Change {
                name: method.name.clone(),
                obstacle: Some(OF_TRAIT),
            });
        }
    }
    Ok(changes)
}

#[derive(Default)]
struct Version {
    functions: Vec<String>,
    trait_methods: Vec<TraitMethod>,
    pieces: Vec<Piece>,
}

/// A method with a body, in a trait or in an `impl` of one.
#[derive(PartialEq)]
struct TraitMethod {
    name: String,
    text: String,
}

/// An item, or one member of an `impl`.
struct Piece {
    /// Code with any of these words may reach it. With none, any code may.
    names: Vec<String>,
    /// Its tokens, after those of the headers around it.
    text: String,
}

impl Version {
    fn read(side: Side, sources: &Sources) -> Result<Version, Diagnostics> {
        let source = &sources[side];
        subject::check_size(side, source)?;
        let locate = |errors: Vec<_>| {
            errors
                .into_iter()
                .map(|it| subject::located(side, source, it))
                .collect()
        };
        let functions = front::Source::parse(&source.text, None)
            .map_err::<Diagnostics, _>(locate)?
            .entry_names();
        let mut version = Version {
            functions,
            ..Version::default()
        };
        match syn::parse_file(&source.text) {
            Ok(syn::File { attrs, items, .. }) => version.add_items(&quote!(#(#attrs)*), items),
            Err(_) => version.pieces.push(Piece {
                names: Vec::new(),
                text: source.text.clone(),
            }),
        }
        Ok(version)
    }

    fn add_items(&mut self, around: &TokenStream, items: Vec<Item>) {
        for item in items {
            let names = match item {
                Item::Mod(syn::ItemMod {
                    attrs,
                    vis,
                    ident,
                    content: Some((_, items)),
                    ..
                }) => {
                    self.add_items(&quote!(#around #(#attrs)* #vis #ident), items);
                    continue;
                }
                Item::Impl(block) => {
                    self.add_members(around, block);
                    continue;
                }
                Item::Fn(ref function) => function.sig.ident.to_token_stream(),
                Item::Const(syn::ItemConst { ref ident, .. })
                | Item::Static(syn::ItemStatic { ref ident, .. })
                | Item::Struct(syn::ItemStruct { ref ident, .. })
                | Item::Enum(syn::ItemEnum { ref ident, .. }) => ident.to_token_stream(),
                // Its `impl` may be reached by the name of the type that it stands for.
                Item::Type(syn::ItemType {
                    ref ident, ref ty, ..
                }) => quote!(#ident #ty),
                Item::Trait(syn::ItemTrait {
                    ref ident,
                    ref items,
                    ..
                }) => {
                    for member in items {
                        if let TraitItem::Fn(
                            function @ syn::TraitItemFn {
                                default: Some(_), ..
                            },
                        ) = member
                        {
                            self.add_trait_method(
                                format!("{ident}::{}", function.sig.ident),
                                function,
                            );
                        }
                    }
                    let members = items.iter().filter_map(|member| match member {
                        TraitItem::Fn(function) => Some(&function.sig.ident),
                        TraitItem::Const(constant) => Some(&constant.ident),
                        _ => None,
                    });
                    quote!(#ident #(#members)*)
                }
                _ => TokenStream::new(),
            };
            self.add(names, quote!(#around #item));
        }
    }

    fn add_members(&mut self, around: &TokenStream, mut block: syn::ItemImpl) {
        let members = std::mem::take(&mut block.items);
        // Operators, `for` and `?` call a trait's methods without naming them.
        let ty = &block.self_ty;
        let implied = block.trait_.as_ref().map(|(path, _)| quote!(#path #ty));
        if let Some(names) = &implied {
            self.add(names.clone(), quote!(#around #block));
        }
        for member in members {
            if let (Some((path, _)), ImplItem::Fn(function)) = (&block.trait_, &member) {
                let name = format!(
                    "<{} as {}>::{}",
                    as_written(ty),
                    as_written(path),
                    function.sig.ident
                );
                self.add_trait_method(name, function);
            }
            let names = match &member {
                ImplItem::Fn(syn::ImplItemFn {
                    sig: syn::Signature { ident, .. },
                    ..
                })
                | ImplItem::Const(syn::ImplItemConst { ident, .. })
                | ImplItem::Type(syn::ImplItemType { ident, .. }) => quote!(#ident #implied),
                _ => TokenStream::new(),
            };
            self.add(names, quote!(#around #block #member));
        }
    }

    fn add_trait_method(&mut self, name: String, function: impl ToTokens) {
        self.trait_methods.push(TraitMethod {
            name,
            text: without_docs(function.to_token_stream()),
        });
    }

    fn add(&mut self, names: TokenStream, tokens: TokenStream) {
        // An `impl` inside a body holds for the whole file.
        let names = if holds_impl(tokens.clone(), false) {
            TokenStream::new()
        } else {
            names
        };
        let names = words(&without_docs(names)).map(String::from).collect();
        self.pieces.push(Piece {
            names,
            text: without_docs(tokens),
        });
    }

    /// The text of each piece that the code may reach, in the file's order.
    fn reach(&self, code: &str, with_nameless: bool) -> Vec<&str> {
        let mut mentioned: HashSet<&str> = words(code).collect();
        loop {
            let is_reached = |piece: &&Piece| {
                with_nameless && piece.names.is_empty()
                    || piece.names.iter().any(|name| mentioned.contains(&**name))
            };
            let reached: Vec<_> = self
                .pieces
                .iter()
                .filter(is_reached)
                .map(|piece| &*piece.text)
                .collect();
            let known = mentioned.len();
            mentioned.extend(reached.iter().flat_map(|text| words(text)));
            if mentioned.len() == known {
                return reached;
            }
        }
    }
}

/// Whether an `impl` block stands between braces. The `impl` of a type follows a sign, as in `x: &impl Ord`.
fn holds_impl(tokens: TokenStream, is_body: bool) -> bool {
    let mut may_start_item = is_body;
    tokens.into_iter().any(|token| {
        let starts_item = may_start_item;
        may_start_item = match &token {
            TokenTree::Punct(mark) => is_body && mark.as_char() == ';',
            TokenTree::Ident(word) => is_body && word == "unsafe",
            _ => is_body,
        };
        match token {
            TokenTree::Group(group) => {
                holds_impl(group.stream(), group.delimiter() == Delimiter::Brace)
            }
            token => starts_item && token.to_string() == "impl",
        }
    })
}

/// As a person would write it, whatever the layout in the file.
fn as_written(syntax: &impl ToTokens) -> String {
    let tight = [
        (" :: ", "::"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ,", ","),
        ("& ", "&"),
    ];
    tight.iter().fold(
        syntax.to_token_stream().to_string(),
        |text, (loose, tight)| text.replace(loose, tight),
    )
}

/// Those inside strings too, since a format string may name a constant.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|it| !it.is_empty())
}

fn without_docs(tokens: TokenStream) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let inner = without_docs(group.stream());
                let before = text.strip_suffix("# ").or(text.strip_suffix("# ! "));
                match before.filter(|_| {
                    group.delimiter() == Delimiter::Bracket && inner.starts_with("doc = ")
                }) {
                    Some(before) => text.truncate(before.len()),
                    None => {
                        text += &format!(
                            "{} ({inner}) ",
                            Group::new(group.delimiter(), TokenStream::new())
                        )
                    }
                }
            }
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => text.push(mark.as_char()),
            token => text += &format!("{token} "),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use api::Source;

    use super::*;

    /// Every function here has floats, so the bils decides nothing.
    const OLD: &str = r#"
        const SCALE: f64 = 1.0;
        struct Length(f64);
        type Span = Length;
        impl std::ops::Neg for Span { type Output = f64; fn neg(self) -> f64 { 2.0 } }
        struct Area(f64);
        impl Area { fn half(&self) -> f64 { 3.0 } }
        trait Unit { fn unit(&self) -> f64 { 4.0 } }
        impl Unit for u8 {}
        mod inner { pub fn leaf() -> f64 { 5.0 } }
        fn shown(x: f64) -> String { format!("{SCALE}") }
        fn negated() -> f64 { -Length(0.5) }
        fn halved(area: Area) -> f64 { area.half() }
        fn single() -> f64 { 7u8.unit() }
        fn root() -> f64 { inner::leaf() }"#;

    fn changed_in(old: &str, from: &str, to: &str) -> Vec<String> {
        let (left, right) = (Source::rust(old), Source::rust(old.replace(from, to)));
        let changes = changed_functions(&Sources {
            left,
            right,
            ..Sources::default()
        })
        .unwrap();
        let mut names: Vec<_> = changes.into_iter().map(|change| change.name).collect();
        names.sort();
        names
    }

    fn changed(from: &str, to: &str) -> Vec<String> {
        changed_in(OLD, from, to)
    }

    #[test]
    fn a_change_counts_for_the_functions_that_may_reach_it() {
        assert_eq!(changed("1.0", "9.0"), ["shown"]);
        assert_eq!(
            changed("2.0", "9.0"),
            ["<Span as std::ops::Neg>::neg", "negated"]
        );
        assert_eq!(changed("3.0", "9.0"), ["Area::half", "halved"]);
        assert_eq!(changed("4.0", "9.0"), ["Unit::unit", "single"]);
        assert_eq!(changed("5.0", "9.0"), ["inner::leaf", "root"]);
        assert_eq!(changed("mod inner {", "use std::fmt; mod inner {").len(), 7);
    }

    #[test]
    fn an_impl_inside_a_body_may_be_reached_from_anywhere() {
        let block = "impl G { fn m(&self) -> u8 { 1 } }";
        for holder in [
            "const _: () = { BLOCK };",
            "static S: u8 = { let x = 0; #[allow(unused)] BLOCK x };",
        ] {
            let old = format!(
                "struct G; fn f() -> u8 {{ G.m() }} {}",
                holder.replace("BLOCK", block)
            );
            assert_eq!(changed_in(&old, "1", "2"), ["f"], "{holder}");
        }
        let old =
            "fn f() -> f64 { 0.5 } trait T { const N: u8 = 1; fn m(x: &impl Ord) -> impl Ord; }";
        assert!(changed_in(old, "1", "2").is_empty());
    }

    #[test]
    fn a_traits_method_counts_though_no_function_calls_it() {
        let old = "const N: u8 = 1; struct S(u8); impl Default for S { fn default() -> S { S(N) } } fn f() {}";
        assert_eq!(changed_in(old, "1", "2"), ["<S as Default>::default"]);
    }

    #[test]
    fn a_modules_visibility_counts_for_what_it_holds() {
        let old = "fn f() -> u8 { u8::MAX } use a::*; mod a { mod u8 { pub const MAX: u8 = 3; } }";
        assert_eq!(changed_in(old, "mod u8", "pub mod u8"), ["f"]);
    }

    #[test]
    fn comments_and_layout_are_no_change() {
        assert!(changed("fn half", "/// Said.\n fn /* so */ half").is_empty());
    }
}
