//! Reads patterns.

use super::Reader;
use crate::Diagnostic;
use crate::ast::{Expr, ExprKind, Ident, Path, Pattern, PatternKind};

impl Reader {
    pub(super) fn pattern(&mut self, pattern: &syn::Pat) -> Pattern {
        let (kind, span) = match pattern {
            syn::Pat::Wild(wild) => (PatternKind::Any, self.span(wild.underscore_token.span)),
            syn::Pat::Rest(_) => (PatternKind::Rest, self.span_of(pattern)),
            syn::Pat::Macro(call) => {
                let cause = Box::new(self.unexpanded(&call.mac));
                (PatternKind::Refused(cause), self.span_of(pattern))
            }
            syn::Pat::Ident(binding) if self.is_taken_for_constant(&binding.ident) => {
                let ident = self.ident(&binding.ident);
                let kind = if self.span_of(pattern) == ident.span {
                    PatternKind::Path(Path::new(&[&ident.name], ident.span))
                } else {
                    let what =
                        "a variable that only hygiene tells from another, named as a constant is";
                    PatternKind::Refused(Box::new(Diagnostic::unsupported(ident.span, what)))
                };
                (kind, ident.span)
            }
            syn::Pat::Ident(binding) => {
                let ident = self.ident(&binding.ident);
                let inner = binding
                    .subpat
                    .as_ref()
                    .map(|(_, inner)| Box::new(self.pattern(inner)));
                let span = inner
                    .as_ref()
                    .map_or(ident.span, |inner| ident.span.to(inner.span));
                let (by_ref, mutable) = (binding.by_ref.is_some(), binding.mutability.is_some());
                (
                    PatternKind::Name {
                        ident,
                        by_ref,
                        mutable,
                        inner,
                    },
                    span,
                )
            }
            syn::Pat::Lit(literal) => {
                let value = self.literal(&literal.lit);
                let span = value.span;
                (PatternKind::Literal(Box::new(value)), span)
            }
            syn::Pat::Range(range) => {
                let Expr {
                    kind:
                        ExprKind::Range {
                            start,
                            end,
                            inclusive,
                        },
                    span,
                } = self.range(range)
                else {
                    unreachable!("a range is read as a range")
                };
                (
                    PatternKind::Range {
                        start,
                        end,
                        inclusive,
                    },
                    span,
                )
            }
            syn::Pat::Path(path) => {
                let path = self.path(path.qself.as_ref(), &path.path);
                let span = path.span;
                (PatternKind::Path(path), span)
            }
            syn::Pat::Tuple(tuple) => (
                PatternKind::Tuple(self.patterns(&tuple.elems)),
                self.span(tuple.paren_token.span.join()),
            ),
            syn::Pat::TupleStruct(tuple) => {
                let path = self.path(tuple.qself.as_ref(), &tuple.path);
                let span = path.span.to(self.span(tuple.paren_token.span.close()));
                (
                    PatternKind::TupleStruct(path, self.patterns(&tuple.elems)),
                    span,
                )
            }
            syn::Pat::Struct(record) => {
                let path = self.path(record.qself.as_ref(), &record.path);
                let span = path.span.to(self.span(record.brace_token.span.close()));
                let fields = record
                    .fields
                    .iter()
                    .map(|field| (self.member(&field.member), self.pattern(&field.pat)));
                (
                    PatternKind::Struct {
                        path,
                        fields: fields.collect(),
                        has_rest: record.rest.is_some(),
                    },
                    span,
                )
            }
            syn::Pat::Reference(reference) => {
                let inner = self.pattern(&reference.pat);
                let span = self.span(reference.and_token.span).to(inner.span);
                (
                    PatternKind::Ref(reference.mutability.is_some(), Box::new(inner)),
                    span,
                )
            }
            syn::Pat::Slice(slice) => (
                PatternKind::Slice(self.patterns(&slice.elems)),
                self.span(slice.bracket_token.span.join()),
            ),
            syn::Pat::Or(or) => {
                let cases = self.patterns(&or.cases);
                let span = cases[0].span.to(cases[cases.len() - 1].span);
                (PatternKind::Or(cases), span)
            }
            syn::Pat::Paren(inner) => return self.pattern(&inner.pat),
            _ => {
                let span = self.span_of(pattern);
                (
                    PatternKind::Refused(Box::new(Diagnostic::unsupported(
                        span,
                        "this kind of pattern",
                    ))),
                    span,
                )
            }
        };
        Pattern { kind, span }
    }

    fn is_taken_for_constant(&self, name: &syn::Ident) -> bool {
        let constants = &self.hints.constants;
        !constants.is_empty() && constants.contains(&self.span(name.span()).start)
    }

    fn patterns<'a>(&mut self, patterns: impl IntoIterator<Item = &'a syn::Pat>) -> Vec<Pattern> {
        patterns
            .into_iter()
            .map(|pattern| self.pattern(pattern))
            .collect()
    }
}

pub(super) fn binding(ident: Ident, mutable: bool) -> Pattern {
    Pattern {
        span: ident.span,
        kind: PatternKind::Name {
            ident,
            by_ref: false,
            mutable,
            inner: None,
        },
    }
}
