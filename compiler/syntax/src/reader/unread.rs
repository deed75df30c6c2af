//! Bounds what a macro that could not be expanded may define, so that only code that it could affect is refused.
//!
//! A `macro_rules` cannot make up a word. So it defines only names that stand in its rules or in its call, and
//! an `impl` only if that word does. Any other macro may define anything.

use std::rc::Rc;

use proc_macro2::{TokenStream, TokenTree};

use super::Reader;
use super::items::nameless;
use super::macros::EXPANDED;
use super::survey::{is_mark, may_start_item};
use crate::ast::{Item, ItemKind, Namespace, Unread};
use crate::{Diagnostic, Name, Span};

/// Macros of std that we do not expand, and that define only what their own tokens spell out.
const TRANSPARENT: [&str; 9] = [
    "cfg",
    "column",
    "compile_error",
    "concat",
    "file",
    "line",
    "module_path",
    "stringify",
    "thread_local",
];
/// Words that may stand before a `!` without naming a macro.
const KEYWORDS: [&str; 8] = [
    "break",
    "else",
    "if",
    "in",
    "macro_rules",
    "match",
    "return",
    "while",
];

/// What the tokens of a call, and the rules that it may reach, give away.
#[derive(Default)]
struct Bound {
    /// The macros whose rules have been gone through.
    seen: Vec<String>,
    names: Vec<(Namespace, Name)>,
    /// The namespaces in which a name comes from a metavariable or a `use`, and so may be any of `words`.
    open: Vec<Namespace>,
    words: Vec<Name>,
    has_impl: bool,
    /// It may reach a macro whose rules we lack, or import by a glob.
    is_unbounded: bool,
}

impl Reader {
    /// Stands for whatever a macro's call defines in its module or block.
    pub(super) fn unread_items(&mut self, call: &syn::Macro) -> Option<Item> {
        let path = self.path(None, &call.path);
        let cause = self.unexpanded(call);
        let mut bound = Bound::default();
        self.bound_call(&mut bound, &path.segments.last()?.ident.name);
        self.bound_tokens(&mut bound, call.tokens.clone());
        // Within a function, a macro from elsewhere is taken to leave the rest of the file alone.
        if bound.is_unbounded && !self.function.is_open {
            self.may_hold_impls(path.span, &format!("the macro `{path}!`"));
        }
        for namespace in bound.open {
            bound
                .names
                .extend(bound.words.iter().map(|word| (namespace, word.clone())));
        }
        let names = (!bound.is_unbounded).then_some(bound.names);
        Some(nameless(
            path.span,
            ItemKind::Unread(Rc::new(Unread { cause, names })),
        ))
    }

    /// Why a call is still there.
    pub(super) fn unexpanded(&mut self, call: &syn::Macro) -> Diagnostic {
        let path = self.path(None, &call.path);
        match self.hints.failures.get(&path.span.start) {
            Some(failure) => failure.clone(),
            None => Diagnostic::unsupported(path.span, format!("the macro `{path}!`")),
        }
    }

    pub(super) fn may_hold_impls(&mut self, span: Span, what: &str) {
        let cause = match self.hints.failures.get(&span.start) {
            Some(failure) => failure.clone(),
            None => Diagnostic::unsupported(
                span,
                format!("{what}, which may hold an `impl` for the file's types and traits"),
            ),
        };
        self.result.unread_impls.get_or_insert(cause);
    }

    /// An `impl` holds for the whole crate wherever it stands, so each one must be in the tree.
    pub(super) fn find_unread_impls(&mut self) {
        self.impls.sort_unstable();

        let mut impls = self.survey.impls.iter().copied();
        if let Some(span) = impls.find(|span| self.impls.binary_search(&span.start).is_err()) {
            let cause = Diagnostic::unsupported(span, "an `impl` in this place");
            self.result.unread_impls.get_or_insert(cause);
            return;
        }
        let mut bound = Bound::default();
        let mut calls = self.survey.calls.iter();
        let writes_impl = calls.find(|(name, _)| {
            self.bound_call(&mut bound, name);
            bound.has_impl
        });
        if let Some((name, span)) = writes_impl.cloned() {
            self.may_hold_impls(span, &format!("the macro `{name}!`"));
        }
    }

    fn bound_call(&self, bound: &mut Bound, name: &str) {
        if bound.seen.iter().any(|seen| seen == name) {
            return;
        }
        bound.seen.push(name.into());
        match self.survey.macros.get(name) {
            Some(definitions) => definitions
                .iter()
                .for_each(|rules| self.bound_tokens(bound, rules.clone())),
            None => {
                bound.is_unbounded |= ![&EXPANDED[..], &TRANSPARENT, &KEYWORDS]
                    .concat()
                    .contains(&name)
            }
        }
    }

    fn bound_tokens(&self, bound: &mut Bound, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let word = match token {
                TokenTree::Ident(word) => word.to_string(),
                TokenTree::Group(group) => {
                    self.bound_tokens(bound, group.stream());
                    continue;
                }
                _ => continue,
            };
            let (previous, rest) = (tokens[..index].last(), &tokens[index + 1..]);
            let namespaces: &[Namespace] = match &*word {
                "fn" | "const" | "static" => &[Namespace::Values],
                "enum" | "mod" | "trait" | "type" | "union" => &[Namespace::Types],
                "struct" => &[Namespace::Types, Namespace::Values],
                _ => &[],
            };
            match rest {
                _ if word == "use" || word == "extern" => {
                    let statement = rest
                        .split(|token| is_mark(token, ';'))
                        .next()
                        .unwrap_or(rest);
                    bound.is_unbounded |= word == "use"
                        && statement
                            .iter()
                            .any(|token| token.to_string().contains('*'));
                    bound.open.extend(Namespace::ALL);
                }
                _ if word == "impl" => bound.has_impl |= may_start_item(previous),
                [mark, TokenTree::Group(_), ..] if is_mark(mark, '!') => {
                    self.bound_call(bound, &word)
                }
                [TokenTree::Ident(name), ..] if name != "mut" => {
                    let name = Name::from(name.to_string().trim_start_matches("r#"));
                    bound.names.extend(
                        namespaces
                            .iter()
                            .map(|namespace| (*namespace, name.clone())),
                    );
                }
                // `fn(u8)` is a type, and `const { … }` a block.
                [TokenTree::Group(_), ..] => {}
                // `'static` is no item.
                _ if previous.is_some_and(|token| is_mark(token, '\'')) => {}
                _ => bound.open.extend(namespaces),
            }
            bound.words.push(word.trim_start_matches("r#").into());
        }
    }
}
