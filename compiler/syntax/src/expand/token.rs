//! Tokens as macros see them: in a flat list, with operators whole, and each with its place and its hygiene.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::{FileId, Name, Span};

/// The operators that are one token to a macro. Each is a shorter one and one more character.
const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=",
    "&=", "|=", "<<", ">>", "<<=", ">>=", "..", "...", "..=",
];

/// The expansions that wrote a token. See [`super::hygiene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Context(pub usize);

impl Context {
    /// That of what stands in a file.
    pub const ROOT: Context = Context(0);
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: Name,
    pub written: Span,
    pub context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Word,
    Lifetime,
    Literal,
    Mark,
    Open,
    Close,
    /// The invisible brackets around what a metavariable matched, which no other macro can look into.
    Begin(Fragment),
    End,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn opens(&self) -> bool {
        matches!(self.kind, Kind::Open | Kind::Begin(_))
    }

    pub fn closes(&self) -> bool {
        matches!(self.kind, Kind::Close | Kind::End)
    }

    /// Another token at the same place.
    pub fn with(&self, kind: Kind, text: &str) -> Token {
        Token {
            kind,
            text: text.into(),
            ..*self
        }
    }

    /// An operator as two, of which the second has this many characters.
    pub fn split(&self, surplus: usize) -> [Token; 2] {
        let (first, second) = self.text.split_at(self.text.len() - surplus);
        let (mut first, mut second) = (self.with(Kind::Mark, first), self.with(Kind::Mark, second));
        first.written.end -= surplus as u32;
        second.written.start = first.written.end;
        [first, second]
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.written.file == next.written.file && self.written.end == next.written.start
    }
}

/// The number of tokens in the tree at the start: one, or a pair of brackets with their contents.
pub(super) fn tree_length(tokens: &[Token]) -> usize {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        depth = (depth + usize::from(token.opens())).saturating_sub(usize::from(token.closes()));
        if depth == 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// The trees up to the end, or to a bracket that closes.
pub(super) fn trees(mut tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    std::iter::from_fn(move || {
        if tokens.first()?.closes() {
            return None;
        }
        tokens.split_off(..tree_length(tokens))
    })
}

/// What the brackets of a tree hold.
pub(super) fn inside(tree: &[Token]) -> &[Token] {
    tree.get(1..tree.len().saturating_sub(1))
        .unwrap_or_default()
}

/// Without any invisible brackets around the whole.
pub(super) fn unwrapped(mut tokens: &[Token]) -> &[Token] {
    while matches!(tokens.first(), Some(first) if matches!(first.kind, Kind::Begin(_)))
        && tree_length(tokens) == tokens.len()
    {
        tokens = inside(tokens);
    }
    tokens
}

/// The parts of a list, which may end in a comma.
pub(super) fn split_at_commas(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for tree in trees(tokens) {
        if tree[0].is(",") {
            parts.push(&tokens[start..end]);
            start = end + 1;
        }
        end += tree.len();
    }
    if start < end {
        parts.push(&tokens[start..end]);
    }
    parts
}

/// Adds the tokens of a stream that was read from a file.
pub(super) fn flatten(tokens: &mut Vec<Token>, stream: TokenStream, file: FileId) {
    let token = |kind, text: &str, span: proc_macro2::Span| Token {
        kind,
        text: text.into(),
        written: Span::of(file, span.byte_range()),
        context: Context::ROOT,
    };
    let mut is_joint = false;
    for tree in stream {
        let follows_mark = std::mem::take(&mut is_joint);
        let next = match &tree {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
                };
                tokens.push(token(Kind::Open, open, group.span_open()));
                flatten(tokens, group.stream(), file);
                token(Kind::Close, close, group.span_close())
            }
            TokenTree::Ident(word) => token(Kind::Word, &word.to_string(), word.span()),
            TokenTree::Literal(value) => token(Kind::Literal, &value.to_string(), value.span()),
            TokenTree::Punct(mark) => {
                is_joint = mark.spacing() == Spacing::Joint;
                token(Kind::Mark, &mark.to_string(), mark.span())
            }
        };
        if follows_mark && let Some(last) = tokens.last_mut() {
            let glued = format!("{}{}", last.text, next.text);
            if last.is("'") || OPERATORS.contains(&&*glued) {
                if last.is("'") {
                    last.kind = Kind::Lifetime;
                }
                (last.text, last.written) = (glued.into(), last.written.to(next.written));
                continue;
            }
        }
        tokens.push(next);
    }
}

pub(super) fn string_value(tokens: &[Token]) -> Option<String> {
    let [literal] = unwrapped(tokens) else {
        return None;
    };
    Some(syn::parse_str::<syn::LitStr>(&literal.text).ok()?.value())
}

#[derive(Clone, Copy, Debug, PartialEq)]
/// The kind of a metavariable.
pub(super) enum Fragment {
    Block,
    Expr,
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tt,
    Ty,
    Vis,
}
