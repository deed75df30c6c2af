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

/// The functions that both Rust texts define, and whose reachable code differs.
pub fn changed_functions(sources: &Sources) -> Result<Vec<String>, Diagnostics> {
    let (old, new) = match Side::BOTH.map(|side| Version::read(side, sources)) {
        [Ok(old), Ok(new)] => (old, new),
        results => return Err(results.into_iter().filter_map(Result::err).flatten().collect()),
    };
    let has_same_bils = |name: &str| {
        let [left, right] =
            Side::BOTH.map(|side| Input::Rust(RustSource { text: &sources[side].text, entry: Some(name) }));
        // An error is for the comparison of that function to report.
        mapping::translate_pair(left, right, subject::ints_of(sources.ints))
            .is_ok_and(|it| it.bils.left == it.bils.right && it.boundary.samples.is_empty())
    };
    let shared = old.functions.iter().filter(|name| new.functions.contains(name));
    Ok(shared.filter(|name| old.reach(name) != new.reach(name) && !has_same_bils(name)).cloned().collect())
}

struct Version {
    functions: Vec<String>,
    pieces: Vec<Piece>,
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
        let locate =
            |errors: Vec<_>| errors.into_iter().map(|it| subject::located(side, source, it)).collect();
        let functions = front::Source::parse(&source.text).map_err::<Diagnostics, _>(locate)?.entry_names();
        let mut version = Version { functions, pieces: Vec::new() };
        match syn::parse_file(&source.text) {
            Ok(syn::File { attrs, items, .. }) => version.add_items(&quote!(#(#attrs)*), items),
            Err(_) => version.pieces.push(Piece { names: Vec::new(), text: source.text.clone() }),
        }
        Ok(version)
    }

    fn add_items(&mut self, around: &TokenStream, items: Vec<Item>) {
        for item in items {
            let names = match item {
                Item::Mod(syn::ItemMod { attrs, ident, content: Some((_, items)), .. }) => {
                    self.add_items(&quote!(#around #(#attrs)* #ident), items);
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
                Item::Type(syn::ItemType { ref ident, ref ty, .. }) => quote!(#ident #ty),
                Item::Trait(syn::ItemTrait { ref ident, ref items, .. }) => {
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
            let names = match &member {
                ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
                | ImplItem::Const(syn::ImplItemConst { ident, .. })
                | ImplItem::Type(syn::ImplItemType { ident, .. }) => quote!(#ident #implied),
                _ => TokenStream::new(),
            };
            self.add(names, quote!(#around #block #member));
        }
    }

    fn add(&mut self, names: TokenStream, tokens: TokenStream) {
        let names = words(&without_docs(names)).map(String::from).collect();
        self.pieces.push(Piece { names, text: without_docs(tokens) });
    }

    /// The text of each piece that a function may reach, in the file's order.
    fn reach(&self, function: &str) -> Vec<&str> {
        let mut mentioned: HashSet<&str> = words(function).collect();
        loop {
            let is_reached = |piece: &&Piece| {
                piece.names.is_empty() || piece.names.iter().any(|name| mentioned.contains(&**name))
            };
            let reached: Vec<_> = self.pieces.iter().filter(is_reached).map(|piece| &*piece.text).collect();
            let known = mentioned.len();
            mentioned.extend(reached.iter().flat_map(|text| words(text)));
            if mentioned.len() == known {
                return reached;
            }
        }
    }
}

/// Those inside strings too, since a format string may name a constant.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|it| !it.is_empty())
}

fn without_docs(tokens: TokenStream) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let inner = without_docs(group.stream());
                let before = text.strip_suffix("# ").or(text.strip_suffix("# ! "));
                match before
                    .filter(|_| group.delimiter() == Delimiter::Bracket && inner.starts_with("doc = "))
                {
                    Some(before) => text.truncate(before.len()),
                    None => {
                        text += &format!("{} ({inner}) ", Group::new(group.delimiter(), TokenStream::new()))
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

    fn changed(from: &str, to: &str) -> Vec<String> {
        let (left, right) = (Source::rust(OLD), Source::rust(OLD.replace(from, to)));
        let mut names = changed_functions(&Sources { left, right, ..Sources::default() }).unwrap();
        names.sort();
        names
    }

    #[test]
    fn a_change_counts_for_the_functions_that_may_reach_it() {
        assert_eq!(changed("1.0", "9.0"), ["shown"]);
        assert_eq!(changed("2.0", "9.0"), ["negated"]);
        assert_eq!(changed("3.0", "9.0"), ["Area::half", "halved"]);
        assert_eq!(changed("4.0", "9.0"), ["single"]);
        assert_eq!(changed("5.0", "9.0"), ["inner::leaf", "root"]);
        assert_eq!(changed("mod inner {", "use std::fmt; mod inner {").len(), 7);
    }

    #[test]
    fn comments_and_layout_are_no_change() {
        assert!(changed("fn half", "/// Said.\n fn /* so */ half").is_empty());
    }
}
