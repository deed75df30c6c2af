//! Expands the macros of std that we know.

use syn::Token;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;

use super::expressions::refused;
use super::{Reader, format};
use crate::ast::{Arm, Expr, ExprKind, Literal, Path, Pattern, PatternKind};
use crate::{LIBRARY_ROOT, Span};

/// The macros that `expand` knows. None of them defines an item.
pub(crate) const EXPANDED: [&str; 25] = [
    "addr_of",
    "addr_of_mut",
    "assert",
    "assert_eq",
    "assert_matches",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_matches",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

type Arguments = Punctuated<syn::Expr, Token![,]>;

/// `value, pattern if guard`, as `matches!` and `assert_matches!` take it.
pub(crate) struct PatternTest {
    pub value: syn::Expr,
    pub pattern: syn::Pat,
    pub guard: Option<syn::Expr>,
}

impl Reader {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Expr {
        let path = self.path(None, &call.path);
        let close = self.span(call.delimiter.span().close());
        let span = path.span.to(close);
        if let Some(failure) = self.hints.failures.get(&span.start) {
            let kind = ExprKind::Refused(Box::new(failure.clone()));
            return Expr { kind, span };
        }
        let name = self.std_macro(&call.path).unwrap_or_default();
        match self.expand(&name, call, span) {
            Ok(Some(kind)) if span.in_library() => Expr { kind, span },
            Ok(Some(kind)) => {
                let expansion = Box::new(Expr { kind, span });
                Expr {
                    kind: ExprKind::Expansion(Box::new(path), name.into(), expansion),
                    span,
                }
            }
            Ok(None) => refused(span, format!("the macro `{path}!`")),
            Err(error) => Expr {
                kind: ExprKind::Refused(Box::new(self.syntax_error(&error, close))),
                span,
            },
        }
    }

    /// The macro of std that a path would name. Resolution checks that it does, once it knows the scopes.
    pub(super) fn std_macro(&self, path: &syn::Path) -> Option<String> {
        let written = path.segments.last()?.ident.unraw().to_string();
        if path.get_ident().is_some() && self.survey.macros.contains_key(&written) {
            return None;
        }
        let name = self
            .survey
            .renames
            .get(&written)
            .cloned()
            .unwrap_or(written);
        EXPANDED.contains(&&*name).then_some(name)
    }

    fn expand(
        &mut self,
        name: &str,
        call: &syn::Macro,
        span: Span,
    ) -> syn::Result<Option<ExprKind>> {
        let node = |kind| Box::new(Expr { kind, span });
        Ok(Some(match name {
            "panic" => format::panic(self.format_arguments(call)?, "explicit panic", span),
            "unreachable" => format::panic(
                self.format_arguments(call)?,
                "internal error: entered unreachable code",
                span,
            ),
            "todo" => format::panic(self.format_arguments(call)?, "not yet implemented", span),
            "unimplemented" => format::panic(self.format_arguments(call)?, "not implemented", span),
            "assert" | "assert_eq" | "assert_ne" => {
                let mut arguments = self.format_arguments(call)?.into_iter();
                let mut operand = || match arguments.next() {
                    Some(argument) => Ok(argument.value),
                    None => Err(syn::Error::new(
                        call.delimiter.span().close(),
                        "this assertion lacks an operand",
                    )),
                };
                if name == "assert" {
                    let condition = Box::new(operand()?);
                    let failure = format::panic(arguments.collect(), "assertion failed", span);
                    ExprKind::If(
                        condition,
                        node(ExprKind::Tuple(Vec::new())),
                        Some(node(failure)),
                    )
                } else {
                    let operands = [operand()?, operand()?];
                    format::assert_equal(name == "assert_eq", operands, arguments.collect(), span)
                }
            }
            "assert_matches" => {
                let (test, message) = call.parse_body_with(assert_matches_arguments)?;
                let success = self.matching_arm(&test, *node(ExprKind::Tuple(Vec::new())));
                let value = self.expr(&test.value);
                format::assert_matches(value, success, self.named_arguments(&message), span)
            }
            "debug_assert" | "debug_assert_eq" | "debug_assert_matches" | "debug_assert_ne" => {
                let Some(assertion) = self.expand(&name["debug_".len()..], call, span)? else {
                    return Ok(None);
                };
                ExprKind::DebugOnly(node(format::statement(*node(assertion))))
            }
            "dbg" => {
                let mut values: Vec<Expr> = self
                    .arguments(call)?
                    .into_iter()
                    .map(|value| format::dbg(value, span))
                    .collect();
                match values.len() {
                    1 => values.remove(0).kind,
                    _ => ExprKind::Tuple(values),
                }
            }
            "addr_of" | "addr_of_mut" => ExprKind::RawBorrow(
                name == "addr_of_mut",
                Box::new(self.expr(&call.parse_body()?)),
            ),
            "matches" => {
                let test = call.parse_body_with(pattern_test)?;
                let answer = |answer| *node(ExprKind::Literal(Literal::Bool(answer)));
                let yes = self.matching_arm(&test, answer(true));
                let no = Arm {
                    pattern: Pattern {
                        kind: PatternKind::Any,
                        span,
                    },
                    guard: None,
                    body: answer(false),
                };
                ExprKind::Match(Box::new(self.expr(&test.value)), vec![yes, no])
            }
            "vec" => {
                let function = |name| {
                    node(ExprKind::Path(Path::new(
                        &[LIBRARY_ROOT, "vec", name],
                        span,
                    )))
                };
                match call.parse_body_with(repetition) {
                    Ok(parts) => ExprKind::Call(function("from_elem"), self.exprs(&parts)),
                    Err(_) => ExprKind::Call(
                        function("from_array"),
                        vec![*node(ExprKind::Array(self.arguments(call)?))],
                    ),
                }
            }
            // A `let` may keep the temporaries of its arguments alive, which the expansion would not.
            "format_args" if self.open_lets > 0 && has_brackets(call) => {
                refused(span, "`format_args!` of a call, within a `let`").kind
            }
            "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "write"
            | "writeln" => format::expand(name, self.format_arguments(call)?, span),
            _ => return Ok(None),
        }))
    }

    fn matching_arm(&mut self, test: &PatternTest, body: Expr) -> Arm {
        let guard = test.guard.as_ref().map(|guard| self.expr(guard));
        Arm {
            pattern: self.pattern(&test.pattern),
            guard,
            body,
        }
    }

    fn arguments(&mut self, call: &syn::Macro) -> syn::Result<Vec<Expr>> {
        Ok(self.exprs(&call.parse_body_with(Arguments::parse_terminated)?))
    }

    fn format_arguments(&mut self, call: &syn::Macro) -> syn::Result<Vec<format::Argument>> {
        Ok(self.named_arguments(&call.parse_body_with(Arguments::parse_terminated)?))
    }

    /// Only the tokens tell `name = value` from an assignment in brackets.
    fn named_arguments(&mut self, written: &Arguments) -> Vec<format::Argument> {
        let mut arguments = Vec::new();
        for argument in written {
            let (name, value) = if let syn::Expr::Assign(assign) = argument
                && let syn::Expr::Path(left) = &*assign.left
                && left.path.get_ident().is_some()
            {
                let name = self.path(None, &left.path).segments[0].ident.name.clone();
                (Some(name), &*assign.right)
            } else {
                (None, argument)
            };
            arguments.push(format::Argument {
                name,
                value: self.expr(value),
            });
        }
        arguments
    }
}

fn has_brackets(call: &syn::Macro) -> bool {
    let mut tokens = call.tokens.clone().into_iter();
    tokens.any(|token| matches!(token, proc_macro2::TokenTree::Group(_)))
}

/// The test, and the format of the message with its arguments.
pub(crate) fn assert_matches_arguments(
    input: ParseStream,
) -> syn::Result<(PatternTest, Arguments)> {
    Ok((pattern_test(input)?, Arguments::parse_terminated(input)?))
}

fn pattern_test(input: ParseStream) -> syn::Result<PatternTest> {
    let value = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
    let guard = input
        .parse::<Option<Token![if]>>()?
        .map(|_| input.parse())
        .transpose()?;
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    Ok(PatternTest {
        value,
        pattern,
        guard,
    })
}

fn repetition(input: ParseStream) -> syn::Result<[syn::Expr; 2]> {
    let value = input.parse()?;
    input.parse::<Token![;]>()?;
    Ok([value, input.parse()?])
}
