//! One look over a file's tokens, for what syn's tree hides or makes hard to find.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::Reader;
use super::macros::EXPANDED;
use crate::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct Survey {
    /// Every `cfg` and `cfg_attr` attribute that the expander could not decide, in order.
    pub conditions: Vec<Span>,
    /// The rules of every `macro_rules`, whatever its scope.
    pub macros: HashMap<String, Vec<TokenStream>>,
    /// Every call of a macro outside those rules.
    pub calls: Vec<(String, Span)>,
    /// For each `name as other` where `name` is a macro of std: `other`, and `name`.
    pub renames: HashMap<String, String>,
    /// Every `impl` that may start a block, outside those rules.
    pub impls: Vec<Span>,
    /// The names by which the file's own functions may be called from an `extern` block.
    pub symbols: Vec<String>,
    pub only_2021: Option<Diagnostic>,
}

/// What a run of tokens stands in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// A file or braces.
    Items,
    /// Parentheses or square brackets.
    List,
    /// Any brackets within a macro's call, where anything may be an item.
    Macro,
}

impl Reader {
    pub(super) fn survey(&self, tokens: TokenStream) -> Survey {
        let mut survey = Survey::default();
        if self.unread.is_none() {
            self.survey_group(&mut survey, tokens, Setting::Items);
        }
        survey
    }

    fn survey_group(&self, survey: &mut Survey, tokens: TokenStream, setting: Setting) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut is_exported = false;
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            match token {
                TokenTree::Ident(word) if word == "impl" => {
                    if setting != Setting::List && may_start_item(before.last()) {
                        survey.impls.push(self.span(word.span()));
                    }
                }
                TokenTree::Ident(word) if word == "gen" && setting != Setting::Macro => {
                    self.only_2021(survey, token, "`gen` is a keyword");
                }
                TokenTree::Ident(word) => match before {
                    [.., TokenTree::Ident(name), TokenTree::Ident(last)] if last == "as" => {
                        if EXPANDED.iter().any(|known| name == known) {
                            survey.renames.insert(word.to_string(), name.to_string());
                        }
                    }
                    [.., TokenTree::Ident(last)] if is_exported && last == "fn" => {
                        survey.symbols.push(word.to_string());
                        is_exported = false;
                    }
                    _ => {}
                },
                TokenTree::Group(group) if is_attribute(before, group) => {
                    is_exported |= self.survey_attribute(survey, group.stream(), false);
                }
                TokenTree::Group(group) => self.survey_brackets(survey, before, group, setting),
                _ => {}
            }
        }
    }

    fn survey_brackets(
        &self,
        survey: &mut Survey,
        before: &[TokenTree],
        group: &Group,
        setting: Setting,
    ) {
        let is_braces = group.delimiter() == Delimiter::Brace;
        let mut inner = match setting {
            Setting::Macro => Setting::Macro,
            _ if is_braces => Setting::Items,
            _ => Setting::List,
        };
        match before {
            [.., TokenTree::Ident(word), mark, TokenTree::Ident(name)]
                if is_mark(mark, '!') && word == "macro_rules" =>
            {
                let name = name.to_string().trim_start_matches("r#").into();
                return survey.macros.entry(name).or_default().push(group.stream());
            }
            [.., TokenTree::Ident(name), mark] if is_mark(mark, '!') => {
                survey
                    .calls
                    .push((name.to_string(), self.span(name.span())));
                inner = Setting::Macro;
            }
            [earlier @ .., TokenTree::Ident(word), TokenTree::Literal(_)]
            | [earlier @ .., TokenTree::Ident(word)]
                if is_braces
                    && word == "extern"
                    && !matches!(earlier.last(), Some(TokenTree::Ident(word)) if word == "unsafe") =>
            {
                self.only_2021(
                    survey,
                    &before[earlier.len()],
                    "an `extern` block must be `unsafe`",
                );
            }
            _ => {}
        }
        self.survey_group(survey, group.stream(), inner);
    }

    /// Says whether it gives the next function to the linker under its own name.
    fn survey_attribute(&self, survey: &mut Survey, tokens: TokenStream, is_unsafe: bool) -> bool {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let Some(first @ TokenTree::Ident(name)) = tokens.first() else {
            return false;
        };
        let name = name.to_string();
        match (&*name, &tokens[1..]) {
            ("unsafe", [TokenTree::Group(inner)]) => {
                return self.survey_attribute(survey, inner.stream(), true);
            }

            ("cfg" | "cfg_attr", _) => survey.conditions.push(self.span(first.span())),
            ("export_name", [_, symbol]) => survey
                .symbols
                .push(symbol.to_string().trim_matches('"').into()),
            _ => {}
        }
        if !is_unsafe && matches!(&*name, "no_mangle" | "export_name" | "link_section") {
            self.only_2021(survey, first, "this attribute must be inside `unsafe(…)`");
        }
        name == "no_mangle"
    }

    fn only_2021(&self, survey: &mut Survey, token: &TokenTree, rule: &str) {
        let error = || Diagnostic::new(self.span(token.span()), format!("in edition 2024 {rule}"));
        survey.only_2021.get_or_insert_with(error);
    }
}

pub(super) fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn is_attribute(before: &[TokenTree], group: &Group) -> bool {
    let is_after_hash = match before {
        [.., hash, last] if is_mark(last, '!') => is_mark(hash, '#'),
        [.., last] => is_mark(last, '#'),
        [] => false,
    };
    is_after_hash && group.delimiter() == Delimiter::Bracket
}

/// Tells `impl Trait for Type` from the type `impl Trait`, and `const N` from `*const T`, by the token before.
pub(super) fn may_start_item(previous: Option<&TokenTree>) -> bool {
    match previous {
        // `$(…)*` and `$(…)+` may end in one.
        Some(TokenTree::Punct(punct)) => matches!(punct.as_char(), ';' | '*' | '+' | '?'),
        Some(TokenTree::Ident(word)) => word != "mut",
        _ => true,
    }
}
