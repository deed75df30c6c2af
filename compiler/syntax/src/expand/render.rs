//! Writes tokens as text, with real brackets where the invisible ones around a fragment matter.

use super::token::{Fragment, Kind, Token, inside, tree_length, trees, unwrapped};

#[derive(Default)]
pub(super) struct Rendered {
    pub text: String,
    /// Where each token starts. An invisible bracket is where the token beside it is, unless it became a real one.
    pub offsets: Vec<usize>,
}

pub(super) fn render(tokens: &[Token]) -> Rendered {
    let mut out = Rendered::default();
    // For each open bracket: what closes it if it is invisible, and whether it holds a path.
    let mut open: Vec<(&str, bool)> = Vec::new();
    let mut previous: Option<&Token> = None;
    for (index, token) in tokens.iter().enumerate() {
        let text = match token.kind {
            Kind::Begin(fragment) => {
                let (tree, after) = tokens[index..].split_at(tree_length(&tokens[index..]));
                let before = tokens[..index].last();
                let (opening, closing) = brackets(fragment, before, inside(tree), after.first());
                open.push((closing, fragment == Fragment::Path));
                opening
            }
            Kind::End => open.pop().unwrap_or_default().0,
            Kind::Open => {
                open.push(("", false));
                &*token.text
            }
            Kind::Close => {
                open.pop();
                &*token.text
            }
            // A path is matched as a type's, and may be put in an expression.
            Kind::Mark
                if token.is("<")
                    && open.last().is_some_and(|(_, is_path)| *is_path)
                    && previous.is_some_and(|it| it.kind == Kind::Word) =>
            {
                "::<"
            }
            _ => &*token.text,
        };
        if !text.is_empty() {
            if previous.is_some_and(|it| needs_space(it, token, &out.text, text)) {
                out.text.push(' ');
            }
            previous = Some(token);
        }
        out.offsets.push(out.text.len());
        out.text += text;
    }
    out
}

fn needs_space(previous: &Token, token: &Token, so_far: &str, text: &str) -> bool {
    let are_written = !previous.closes() && previous.kind != Kind::End && token.kind != Kind::End;
    let is_adjacent = are_written && previous.touches(token) && previous.context == token.context;
    let is_method = text == "." && (previous.kind == Kind::Word || previous.closes());
    !(is_adjacent
        || is_method
        || so_far.ends_with(['(', '['])
        || matches!(text, "," | ";" | ")" | "]"))
}

/// What to write before and after a fragment, so that it is still one thing between its neighbours.
fn brackets(
    fragment: Fragment,
    before: Option<&Token>,
    contents: &[Token],
    after: Option<&Token>,
) -> (&'static str, &'static str) {
    let is_among = |token: Option<&Token>, texts: &[&str]| {
        token.is_some_and(|token| texts.iter().any(|text| token.is(text)))
    };
    let starts = before.is_none_or(Token::opens) || is_among(before, &[",", ";", "=", "=>"]);
    let ends = after.is_none_or(Token::closes) || is_among(after, &[",", ";"]);
    let is_alone = starts && ends;
    let contents = unwrapped(contents);
    let needs_brackets = match fragment {
        Fragment::Expr | Fragment::Expr2021 | Fragment::Literal => {
            if is_negative_literal(contents) {
                is_among(after, &[".", "?"])
            } else if is_among(before, &["<"]) && is_among(after, &[">", ">>"]) {
                return ("{", "}");
            } else {
                let starts_statement = |next: &Token| {
                    !matches!(next.kind, Kind::Mark | Kind::Open)
                        && !next.is("as")
                        && !next.is("else")
                };
                let is_statement = after.is_some_and(starts_statement) && is_block_like(contents);
                !is_alone && !is_statement && !is_operand(contents)
            }
        }
        Fragment::Pat | Fragment::PatParam => !is_alone && contents.len() > 1,
        Fragment::Ty => {
            trees(contents).any(|tree| tree[0].is("+")) || is_among(after, &["<", "<<", "+"])
        }
        Fragment::Stmt => {
            let needs_end =
                after.is_some_and(|it| !it.closes()) || is_among(contents.first(), &["let"]);
            return (
                "",
                if needs_end && !is_among(after, &[";"]) {
                    ";"
                } else {
                    ""
                },
            );
        }
        _ => false,
    };
    if needs_brackets { ("(", ")") } else { ("", "") }
}

/// Whether an expression needs no `;` to be a statement.
fn is_block_like(tokens: &[Token]) -> bool {
    let firsts: Vec<&Token> = trees(tokens).map(|tree| &tree[0]).collect();
    let starts = |first: &&Token| {
        first.kind == Kind::Lifetime
            || matches!(
                &*first.text,
                "{" | "for" | "if" | "loop" | "match" | "unsafe" | "while"
            )
    };
    firsts.first().is_some_and(starts)
        && firsts.last().is_some_and(|last| last.is("{"))
        && firsts
            .windows(2)
            .all(|pair| !pair[0].is("{") || pair[1].is("else"))
}

fn is_negative_literal(tokens: &[Token]) -> bool {
    matches!(tokens, [minus, value] if minus.is("-") && value.kind == Kind::Literal)
}

/// Whether an expression is a literal, a plain path or in brackets of its own.
fn is_operand(tokens: &[Token]) -> bool {
    let is_path = tokens.iter().enumerate().all(|(index, token)| {
        if index % 2 == 0 {
            token.kind == Kind::Word && !matches!(&*token.text, "return" | "break")
        } else {
            token.is("::")
        }
    });
    match tokens.first() {
        Some(first) if first.kind == Kind::Literal || first.is("(") || first.is("[") => {
            tree_length(tokens) == tokens.len()
        }
        _ => is_path,
    }
}
