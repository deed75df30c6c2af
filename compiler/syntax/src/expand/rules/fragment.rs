//! The kinds of metavariable: with which token each may start, and how far it then reaches.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;

use super::{Call, Failure};
use crate::expand::render::render;
use crate::expand::token::{Fragment, Kind, Token, tree_length, trees, unwrapped};
use crate::{Diagnostic, FileId, reader};

/// The words that cannot be names.
const RESERVED: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return self Self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";
const PATH_WORDS: &str = "crate self Self super";
const EXPRESSION_STARTS: &str = "async box break continue do false for if loop match move return static true try \
    unsafe while yield ( [ { ! - * | || & && .. ... ..= < << :: #";
const TYPE_STARTS: &str = "_ dyn extern fn for impl typeof unsafe ( [ ! * & && ? < << ::";
const PATTERN_STARTS: &str = "( [ & && - .. ... ..= :: < <<";

/// A number of tokens, and how many characters at the end of the last one are left over.
type Extent = (usize, usize);

fn is_listed(list: &str, token: &Token) -> bool {
    list.split(' ').any(|text| token.is(text))
}

impl Fragment {
    pub(super) fn named(name: &str) -> Option<Fragment> {
        Some(match name {
            "block" => Fragment::Block,
            "expr" => Fragment::Expr,
            "expr_2021" => Fragment::Expr2021,
            "ident" => Fragment::Ident,
            "item" => Fragment::Item,
            "lifetime" => Fragment::Lifetime,
            "literal" => Fragment::Literal,
            "meta" => Fragment::Meta,
            "pat" => Fragment::Pat,
            "pat_param" => Fragment::PatParam,
            "path" => Fragment::Path,
            "stmt" => Fragment::Stmt,
            "tt" => Fragment::Tt,
            "ty" => Fragment::Ty,
            "vis" => Fragment::Vis,
            _ => return None,
        })
    }

    /// Whether another macro can match what it holds token by token.
    pub(super) fn is_transparent(self) -> bool {
        matches!(self, Fragment::Ident | Fragment::Lifetime | Fragment::Tt)
    }

    /// The first token decides whether a rule is taken. If the rest then does not parse, no other rule is tried.
    pub(super) fn may_start(self, call: &mut Call, input: &[Token]) -> bool {
        let Some(token) = input.first().filter(|token| !token.closes()) else {
            return false;
        };
        if let Kind::Begin(held) = token.kind {
            return self.takes(held, unwrapped(&input[..tree_length(input)]));
        }
        let is_word = token.kind == Kind::Word;
        let is_name = is_word && (!is_listed(RESERVED, token) || is_listed(PATH_WORDS, token));
        let starts_type = is_name || token.kind == Kind::Lifetime || is_listed(TYPE_STARTS, token);
        match self {
            Fragment::Expr if token.is("_") || token.is("const") => {
                call.depends_on_edition = !call.is_2021;
                !call.is_2021
            }
            Fragment::Expr | Fragment::Expr2021 => {
                is_name
                    || matches!(token.kind, Kind::Literal | Kind::Lifetime)
                    || is_listed(EXPRESSION_STARTS, token)
            }
            Fragment::Block => token.is("{"),
            Fragment::Ident => is_word && !token.is("_"),
            Fragment::Lifetime => token.kind == Kind::Lifetime,
            Fragment::Literal => token.kind == Kind::Literal || is_listed("- true false", token),
            Fragment::Meta | Fragment::Path => is_word || token.is("::"),
            Fragment::Pat if token.is("|") => true,
            Fragment::Pat | Fragment::PatParam => {
                is_word || token.kind == Kind::Literal || is_listed(PATTERN_STARTS, token)
            }
            Fragment::Ty => starts_type,
            Fragment::Vis => is_word || starts_type || token.is(","),
            Fragment::Item | Fragment::Stmt | Fragment::Tt => true,
        }
    }

    /// Whether it may start with what another macro has matched.
    fn takes(self, held: Fragment, contents: &[Token]) -> bool {
        use Fragment as F;
        let is_value = matches!(held, F::Expr | F::Expr2021 | F::Literal);
        let is_pattern = matches!(held, F::Pat | F::PatParam);
        match self {
            F::Expr | F::Expr2021 => is_value || matches!(held, F::Block | F::Path),
            F::Block => is_value || matches!(held, F::Block | F::Stmt),
            F::Literal => is_value && literal_length(contents) == Some(contents.len()),
            F::Meta | F::Path => !matches!(held, F::Item | F::Block | F::Vis),
            F::Pat | F::PatParam => {
                is_value || is_pattern || matches!(held, F::Meta | F::Path | F::Ty)
            }
            F::Ty => matches!(held, F::Ty | F::Path),
            F::Ident | F::Lifetime => false,
            F::Item | F::Stmt | F::Tt | F::Vis => true,
        }
    }

    /// How many tokens it takes from the start of the input.
    pub(super) fn length(self, call: &mut Call, input: &[Token]) -> Result<Extent, Failure> {
        let first = tree_length(input);
        let is_held = matches!(input[0].kind, Kind::Begin(_));
        let is_alone = input.get(first).is_none_or(ends_fragment);
        let length = match self {
            Fragment::Block | Fragment::Ident | Fragment::Lifetime | Fragment::Tt => Some(first),
            _ if input[0].kind == Kind::Begin(self)
                && !matches!(self, Fragment::Expr | Fragment::Expr2021 | Fragment::Pat) =>
            {
                Some(first)
            }
            Fragment::Literal if is_held => Some(first),
            Fragment::Literal => literal_length(input),
            Fragment::Vis => Some(visibility_length(input)),
            // Most arguments are one token, and need no parser.
            Fragment::Expr | Fragment::Expr2021 | Fragment::Pat | Fragment::Ty
                if is_alone && (is_held || input[0].kind == Kind::Literal) =>
            {
                Some(first)
            }
            Fragment::Stmt if input[0].is(";") => Some(1),
            _ => {
                return self
                    .parsed_length(call, input)?
                    .ok_or_else(|| self.absence(call));
            }
        };
        Ok((length.ok_or_else(|| self.absence(call))?, 0))
    }

    fn absence(self, call: &Call) -> Failure {
        let message = format!("expected {} in this macro's call", self.description());
        Diagnostic::new(call.span, message).into()
    }

    /// syn is given the tokens up to the next separator, and more only if those are not enough, as for `|a, b| a`.
    /// So a long list takes linear time.
    fn parsed_length(self, call: &mut Call, input: &[Token]) -> Result<Option<Extent>, Failure> {
        let (mut end, mut separators, mut wanted) = (0, 0, 1);
        for tree in trees(input) {
            if ends_fragment(&tree[0]) {
                separators += 1;
                if separators == wanted {
                    let has_end = self == Fragment::Item && tree[0].is(";");
                    let window = &input[..end + usize::from(has_end)];
                    if let Some(length) = self.parse(call, window)? {
                        return Ok(Some(length));
                    }
                    wanted *= 2;
                }
            }
            end += tree.len();
        }
        self.parse(call, &input[..end])
    }

    fn parse(self, call: &mut Call, window: &[Token]) -> Result<Option<Extent>, Failure> {
        call.spend(window.len())?;
        let rendered = render(window);
        // syn wants the `;` of a `let`, which is no part of the fragment.
        let text = format!("{} ;", rendered.text);
        let end = reader::parse_with(&text, FileId::EXPANDED, |input| {
            self.skip(input)?;
            let end = (!input.is_empty()).then(|| input.span().byte_range().start);
            input.parse::<TokenStream>()?;
            Ok(end)
        });
        let end = match end {
            Ok(Some(end)) => end,
            Ok(None) if self == Fragment::Stmt => text.len(),
            _ => return Ok(None),
        };
        let mut length = 0;
        for tree in trees(window) {
            // An invisible bracket lies before the space, so the tree's last token tells.
            if rendered.offsets[length + tree.len() - 1] >= end {
                break;
            }
            length += tree.len();
        }
        if self == Fragment::Stmt && length > 0 && window[length - 1].is(";") {
            length -= 1;
        }
        let last = length
            .checked_sub(1)
            .filter(|last| window[*last].kind == Kind::Mark);
        let last_end = last.map_or(0, |last| rendered.offsets[last] + window[last].text.len());
        Ok(Some((length, last_end.saturating_sub(end))))
    }

    fn skip(self, input: ParseStream) -> syn::Result<()> {
        match self {
            Fragment::Item => input.parse::<syn::Item>().map(drop),
            Fragment::Meta => input.parse::<syn::Meta>().map(drop),
            Fragment::Pat => syn::Pat::parse_multi_with_leading_vert(input).map(drop),
            Fragment::PatParam => syn::Pat::parse_single(input).map(drop),
            Fragment::Path | Fragment::Ty => input.parse::<syn::Type>().map(drop),
            Fragment::Stmt => input.parse::<syn::Stmt>().map(drop),
            _ => input.parse::<syn::Expr>().map(drop),
        }
    }

    fn description(self) -> &'static str {
        match self {
            Fragment::Item => "an item",
            Fragment::Literal => "a literal",
            Fragment::Meta => "the contents of an attribute",
            Fragment::Pat | Fragment::PatParam => "a pattern",
            Fragment::Path => "a path",
            Fragment::Stmt => "a statement",
            Fragment::Ty => "a type",
            _ => "an expression",
        }
    }
}

fn ends_fragment(token: &Token) -> bool {
    token.closes() || matches!(&*token.text, "," | ";" | "=>")
}

fn literal_length(tokens: &[Token]) -> Option<usize> {
    let sign = usize::from(tokens.first()?.is("-"));
    let length = tree_length(&tokens[sign..]);
    match unwrapped(&tokens[sign..sign + length]) {
        [value] if value.kind == Kind::Literal || is_listed("true false", value) => {
            Some(sign + length)
        }
        _ => None,
    }
}

/// The brackets after `pub` may also be a field's type.
fn visibility_length(tokens: &[Token]) -> usize {
    match tokens {
        [first, ..] if !first.is("pub") => 0,
        [_, open, word, next, ..]
            if open.is("(") && (word.is("in") || is_listed(PATH_WORDS, word) && next.is(")")) =>
        {
            1 + tree_length(&tokens[1..])
        }
        _ => 1,
    }
}
