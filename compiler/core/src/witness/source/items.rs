//! The items of a file, found from its tokens. Nothing in them has to resolve.
//!
//! A witness edits the text in place, so it needs the bytes of each header and visibility, also inside functions.
//! `syntax`'s outline answers another question: whether an item is the same in two versions.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenTree};

use super::tokens::{
    find_outside_angles, inside, is_punct, is_word, range, split_at_commas, without_attributes,
    word,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Module,
    Function,
    /// A `const` or a `static`.
    Value,
    /// A struct or a union.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    ExternBlock,
    ExternCrate,
    /// A whole `use`, whose members are its imports.
    Use,
    /// One path of a `use`. Its header is that path, from the root.
    Import,
    MacroRules,
    MacroCall,
}

pub(super) struct Item {
    pub kind: Kind,
    /// Empty if it has none.
    pub name: String,
    /// The index of the item that holds it.
    pub parent: Option<usize>,
    /// With its attributes.
    pub range: Range<usize>,
    /// Whether it has a `cfg`, so that the build may not have it.
    pub is_conditional: bool,
    /// Whether it starts with `const`.
    pub is_const: bool,
    /// Empty, and where one would stand, if it has none.
    pub visibility: Range<usize>,
    /// From after its keyword and name up to its braces or its `;`.
    pub header: Vec<TokenTree>,
    /// Its braces.
    pub body: Option<TokenTree>,
}

impl Item {
    pub fn contents(&self) -> Vec<TokenTree> {
        inside(self.body.as_ref(), Delimiter::Brace).unwrap_or_default()
    }

    /// The generic parameters, and the rest of the header.
    pub fn split_generics(&self) -> (Vec<&[TokenTree]>, &[TokenTree]) {
        let end = find_outside_angles(&self.header, |token| is_punct(Some(token), '>'));
        match end {
            Some(end) if is_punct(self.header.first(), '<') => (
                split_at_commas(&self.header[1..end]),
                &self.header[end + 1..],
            ),
            _ => (Vec::new(), &self.header),
        }
    }

    pub fn is_trait_impl(&self) -> bool {
        let header = self.split_generics().1;
        let keyword = find_outside_angles(header, |token| {
            is_word(Some(token), "for") || is_word(Some(token), "where")
        });
        self.kind == Kind::Impl && keyword.is_some_and(|index| is_word(header.get(index), "for"))
    }
}

/// Each item comes before its members, which for a function are the items in its blocks.
pub(super) fn items_of(tokens: &[TokenTree]) -> Vec<Item> {
    let mut items = Vec::new();
    read_items(&mut items, None, tokens);
    items
}

fn read_items(items: &mut Vec<Item>, parent: Option<usize>, mut tokens: &[TokenTree]) {
    let is_in_function = parent.is_some_and(|parent| items[parent].kind == Kind::Function);
    while !tokens.is_empty() {
        if is_punct(tokens.first(), '#') && is_punct(tokens.get(1), '!') {
            tokens = tokens.get(3..).unwrap_or_default();
            continue;
        }
        let item = read_item(tokens, parent)
            .filter(|(item, _)| !is_in_function || item.kind != Kind::MacroCall);
        let Some((item, length)) = item else {
            let statement;
            (statement, tokens) = tokens.split_at(statement_length(tokens));
            read_blocks(items, parent, statement);
            continue;
        };
        tokens = &tokens[length..];
        let (index, kind, contents) = (items.len(), item.kind, item.contents());
        let header = item.header.clone();
        items.push(item);
        match kind {
            Kind::Use => read_imports(items, index, &[], &header),
            Kind::Module | Kind::Function | Kind::Trait | Kind::Impl | Kind::ExternBlock => {
                read_items(items, Some(index), &contents);
            }
            _ => {}
        }
    }
}

/// Reads the items in the blocks of a statement.
fn read_blocks(items: &mut Vec<Item>, parent: Option<usize>, tokens: &[TokenTree]) {
    for token in tokens {
        if let TokenTree::Group(group) = token {
            let contents = Vec::from_iter(group.stream());
            if is_braces(token) {
                read_items(items, parent, &contents);
            } else {
                read_blocks(items, parent, &contents);
            }
        }
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn ends_item(token: &TokenTree) -> bool {
    is_braces(token) || is_punct(Some(token), ';')
}

/// Up to the next place at which an item could start.
fn statement_length(tokens: &[TokenTree]) -> usize {
    tokens
        .iter()
        .position(ends_item)
        .map_or(tokens.len(), |end| end + 1)
}

/// The bytes of the visibility at the start of the tokens, and what follows it.
pub(super) fn split_visibility(tokens: &[TokenTree]) -> (Range<usize>, &[TokenTree]) {
    if !is_word(tokens.first(), "pub") {
        let start = range(tokens).start;
        return (start..start, tokens);
    }
    // The brackets after `pub` may also be the type of a field.
    let scope = inside(tokens.get(1), Delimiter::Parenthesis).unwrap_or_default();
    let is_scope = is_word(scope.first(), "in")
        || scope.len() == 1
            && ["crate", "self", "super"]
                .iter()
                .any(|root| is_word(scope.first(), root));
    let (visibility, rest) = tokens.split_at(1 + usize::from(is_scope));
    (range(visibility), rest)
}

/// The kind of the item, and the tokens after its keyword.
fn split_keyword(tokens: &[TokenTree]) -> Option<(Kind, &[TokenTree])> {
    let (first, rest) = tokens.split_first()?;
    let next = rest.first().and_then(word).unwrap_or_default();
    let kind = match (word(first)?.as_str(), next.as_str()) {
        ("extern", "crate") => return Some((Kind::ExternCrate, &rest[1..])),
        ("extern", _) => {
            let rest = &rest[usize::from(matches!(rest.first()?, TokenTree::Literal(_)))..];
            if is_braces(rest.first()?) {
                return Some((Kind::ExternBlock, rest));
            }
            return split_keyword(rest);
        }
        ("const", "fn" | "unsafe" | "async" | "extern")
        | ("unsafe" | "safe" | "async", "fn" | "unsafe" | "extern" | "static" | "impl" | "trait") =>
        {
            return split_keyword(rest);
        }
        ("static", "mut") => return Some((Kind::Value, &rest[1..])),
        ("macro_rules", "") => return Some((Kind::MacroRules, rest.get(1..)?)),
        ("impl", _) => Kind::Impl,
        ("use", _) => Kind::Use,
        (_, "") if is_macro_call(tokens) => return Some((Kind::MacroCall, tokens)),
        (_, "") => return None,
        ("mod", _) => Kind::Module,
        ("fn", _) => Kind::Function,
        ("const" | "static", _) => Kind::Value,
        ("struct" | "union", _) => Kind::Struct,
        ("enum", _) => Kind::Enum,
        ("type", _) => Kind::Alias,
        ("trait", _) => Kind::Trait,
        _ => return None,
    };
    Some((kind, rest))
}

fn is_condition(attribute: &TokenTree) -> bool {
    let contents = inside(Some(attribute), Delimiter::Bracket).unwrap_or_default();
    is_word(contents.first(), "cfg")
}

fn is_macro_call(tokens: &[TokenTree]) -> bool {
    let after_path = tokens
        .iter()
        .find(|token| word(token).is_none() && !is_punct(Some(token), ':'));
    is_punct(after_path, '!')
}

/// The item at the start of the tokens, and how many of them it takes.
fn read_item(tokens: &[TokenTree], parent: Option<usize>) -> Option<(Item, usize)> {
    let (attributes, rest) = tokens.split_at(tokens.len() - without_attributes(tokens).len());
    let (visibility, rest) = split_visibility(rest);
    let is_const = is_word(rest.first(), "const");
    let (kind, mut rest) = split_keyword(rest)?;
    let mut name = String::new();
    if !matches!(
        kind,
        Kind::Impl | Kind::Use | Kind::ExternBlock | Kind::MacroCall
    ) {
        name = word(rest.first()?)?;
        rest = &rest[1..];
    }
    let end = match kind {
        Kind::Value | Kind::Alias | Kind::Use => {
            rest.iter().position(|token| is_punct(Some(token), ';'))
        }
        _ => find_outside_angles(rest, ends_item),
    }?;
    let length = tokens.len() - rest.len() + end + 1;
    let item = Item {
        kind,
        name,
        parent,
        range: range(&tokens[..length]),
        is_conditional: attributes.iter().any(is_condition),
        is_const,
        visibility,
        header: rest[..end].to_vec(),
        body: is_braces(&rest[end]).then(|| rest[end].clone()),
    };
    Some((item, length))
}

/// Flattens the tree of a `use`, which comes after `prefix`.
fn read_imports(items: &mut Vec<Item>, parent: usize, prefix: &[TokenTree], tree: &[TokenTree]) {
    if let Some(branches) = inside(tree.last(), Delimiter::Brace) {
        let prefix = [prefix, &tree[..tree.len() - 1]].concat();
        for branch in split_at_commas(&branches) {
            read_imports(items, parent, &prefix, branch);
        }
        return;
    }
    let header = [prefix, tree].concat();
    let last_word = header
        .iter()
        .rev()
        .filter_map(word)
        .find(|word| word != "self");
    let is_glob = is_punct(header.last(), '*');
    items.push(Item {
        kind: Kind::Import,
        name: if is_glob {
            String::new()
        } else {
            last_word.unwrap_or_default()
        },
        parent: Some(parent),
        range: range(tree),
        is_conditional: items[parent].is_conditional,
        is_const: false,
        visibility: 0..0,
        header,
        body: None,
    });
}
