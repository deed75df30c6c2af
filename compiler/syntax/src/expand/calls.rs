//! Defines macros, and puts the expansion of a call in its place.

use std::ops::Range;
use std::rc::Rc;

use syn::parse::{Parse, ParseStream};
use syn::visit::Visit;

use super::attributes::Attributes;
use super::paths::{Query, Resolution};
use super::render::render;
use super::rules::{Call, Failure, Macro};
use super::token::{Context, Kind, Token};
use super::{Edit, Expander, Origin, UnitId, name_of, range_of};
use crate::limits::{CALL_TOKENS, EXPANDED_TOKENS};
use crate::{Diagnostic, EXTERN_ROOT, FileId, Name, Span, reader};

/// What a call costs besides its tokens.
const CALL_COST: usize = 32;

pub(super) struct Budget {
    /// How many expansions are open.
    pub depth: usize,
    pub recursion_limit: usize,
    /// The tokens left for the outermost call that is open, and for the crate.
    call: usize,
    total: usize,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            depth: 0,
            // rustc's own, unless the crate sets another.
            recursion_limit: 128,
            call: CALL_TOKENS,
            total: EXPANDED_TOKENS,
        }
    }
}

/// Where a call stands, which says what it must expand to.
#[derive(Clone, Copy)]
pub(super) enum Position {
    Expr,
    Pattern,
    Type,
    /// With whether what it ends in must be followed by a `;`.
    Statements(bool),
    Items,
    ImplItems,
    TraitItems,
    ForeignItems,
}

impl Expander<'_> {
    fn input_of(&self, call: &syn::Macro) -> Vec<Token> {
        let brackets = call.delimiter.span().join().byte_range();
        self.tokens_within(brackets, || call.tokens.clone())
    }

    pub(super) fn define(&mut self, name: Name, item: &syn::ItemMacro, attributes: &Attributes) {
        let mut definition = Macro::new(name, self.macros.len(), self.input_of(&item.mac));
        if let Some(options) = attributes.get("macro_export") {
            definition.is_exported = true;
            definition.has_local_inner_macros =
                options.iter().any(|it| it.is("local_inner_macros"));
        }
        if attributes.is_in_doubt || self.is_in_doubt {
            let what = "a macro under a condition that a build script decides";
            definition.refuse(Diagnostic::unsupported(
                self.blame(range_of(&item.ident)),
                what,
            ));
        }
        let definition = Rc::new(definition);
        if definition.is_exported {
            self.modules.export(definition.clone());
        }
        self.scopes.define_macro(definition.clone());
        self.macros.push(definition.clone());
        self.edit(range_of(item), Edit::Definition(definition));
    }

    pub(super) fn resolve_macro(&mut self, mut path: Vec<Name>, context: Context) -> Resolution {
        if let [name] = &path[..] {
            let writer = self
                .scopes
                .writer(context)
                .and_then(|it| self.macros.get(it));
            if writer.is_some_and(|it| it.has_local_inner_macros) {
                path.insert(0, "crate".into());
            } else if let Some(definition) = self.scopes.find_macro(name) {
                return Resolution::Own(definition);
            }
        }
        let from = self.modules.known_to(&self.earlier);
        let mut query = Query { from, path };
        let answer = self.earlier.resolve(&query);
        query.from = self.modules.current;
        self.queries.push((query, answer.clone()));
        answer
    }

    /// Opens one more expansion, unless that is too many.
    pub(super) fn descend(&mut self, call: Span) -> bool {
        let limit = self.budget.recursion_limit;
        if self.budget.depth >= limit {
            let message =
                format!("this call expands to calls that nest deeper than the limit of {limit}");
            let help = "a macro that calls itself needs a rule that ends the recursion";
            self.stop(Diagnostic::new(call, message).help(help));
        }
        if self.fatal.is_some() {
            return false;
        }
        if self.budget.depth == 0 {
            self.budget.call = CALL_TOKENS;
        }
        self.budget.depth += 1;
        true
    }

    /// None if the macro is not one that is expanded here.
    pub(super) fn expand_once(
        &mut self,
        resolution: &Resolution,
        input: &[Token],
        span: Span,
    ) -> Result<Option<Vec<Token>>, Diagnostic> {
        let definition = match resolution {
            Resolution::Own(definition) => definition,
            Resolution::Std(name) if !self.has_unread_macros => {
                return self.builtin(name, input, span);
            }
            _ => return Ok(None),
        };
        let fuel = self.budget.call.min(self.budget.total);
        let mut marker = self.scopes.marker(definition);
        let mut call = Call {
            span,
            is_2021: self.build.is_2021,
            depends_on_edition: false,
            fuel: fuel.saturating_sub(CALL_COST),
            mark: &mut marker,
        };
        let output = definition.expand(&mut call, input);
        let spent = fuel - call.fuel;
        self.result.depends_on_edition |= call.depends_on_edition;
        drop(marker);
        let is_crate_spent = self.budget.total < self.budget.call;
        self.budget.call -= spent;
        self.budget.total -= spent;
        match output {
            Ok(tokens) => Ok(Some(tokens)),
            Err(Failure::Error(error)) => Err(error),
            Err(Failure::OutOfFuel) => {
                let message = if is_crate_spent {
                    format!(
                        "the macros up to here take more than the limit of {EXPANDED_TOKENS} tokens to expand"
                    )
                } else {
                    format!("this call takes more than the limit of {CALL_TOKENS} tokens to expand")
                };
                self.stop(Diagnostic::new(span, message));
                Ok(None)
            }
        }
    }

    /// Replaces `whole`, which is the call with its attributes and its `;`, unless the call has to stay.
    pub(super) fn call(
        &mut self,
        call: &syn::Macro,
        position: Position,
        attributes: &Attributes,
        whole: impl FnOnce() -> Range<usize>,
    ) {
        let start = call.path.segments[0].ident.span().byte_range().start;
        let span = self.blame(start..call.delimiter.span().close().byte_range().end);
        let root = call.path.leading_colon.map(|_| EXTERN_ROOT.into());
        let names = call.path.segments.iter().map(|it| name_of(&it.ident));
        let path = root.into_iter().chain(names).collect();
        let resolution = self.resolve_macro(path, self.context_at(start));
        if let Resolution::Std(name) = &resolution
            && self.walk_std_call(name, call)
        {
            return self.rewrite(attributes);
        }
        let input = self.input_of(call);
        if !attributes.is_in_doubt && self.descend(span) {
            let edit = match self.expand_once(&resolution, &input, span) {
                Ok(Some(tokens)) => self.walk_expansion(tokens, position, span).map(Some),
                other => other.map(|_| None),
            };
            self.budget.depth -= 1;
            match edit {
                Ok(Some(edit)) => return self.edit(whole(), edit),
                Ok(None) => {}
                Err(error) => self.edit(start..start, Edit::Failure(error)),
            }
        }
        self.rewrite(attributes);
        let words = input.into_iter().filter(|it| it.kind == Kind::Word);
        self.unread_words.extend(words.map(|word| word.text));
        let names = call.path.segments.iter().map(|it| name_of(&it.ident));
        self.unread_words.extend(names);
        if let Resolution::Own(definition) = resolution {
            self.unread_words.insert(definition.name.clone());
        }
    }

    fn walk_expansion(
        &mut self,
        mut tokens: Vec<Token>,
        position: Position,
        call: Span,
    ) -> Result<Edit, Diagnostic> {
        if matches!(position, Position::Expr) {
            tokens.pop_if(|last| last.is(";"));
        }
        let rendered = render(&tokens);
        let origin = Origin::Expansion {
            call,
            tokens,
            offsets: rendered.offsets,
        };
        let unit = self.add_unit(rendered.text.into(), origin);
        let brackets = self.within(unit, |expander| expander.walk_unit(unit, position));
        let (before, after) = brackets.map_err(|error| {
            let message = format!("{}, in what this macro expands to", error.message);
            Diagnostic::new(call, message)
        })?;
        Ok(Edit::Unit(before, unit, after))
    }

    /// Gives what must stand before and after the unit's text.
    fn walk_unit(
        &mut self,
        unit: UnitId,
        position: Position,
    ) -> Result<(&'static str, &'static str), Diagnostic> {
        let text = self.units[unit.0].text.clone();
        let needs_brackets = match position {
            Position::Expr => {
                let expr = parse(&text, syn::Expr::parse)?;
                self.visit_expr(&expr);
                !matches!(
                    expr,
                    syn::Expr::Lit(_)
                        | syn::Expr::Path(_)
                        | syn::Expr::Macro(_)
                        | syn::Expr::Paren(_)
                        | syn::Expr::Tuple(_)
                        | syn::Expr::Array(_)
                )
            }
            Position::Pattern => {
                let pattern = parse(&text, syn::Pat::parse_multi_with_leading_vert)?;
                self.visit_pat(&pattern);
                matches!(
                    pattern,
                    syn::Pat::Or(_) | syn::Pat::Range(_) | syn::Pat::Ident(_)
                )
            }
            Position::Type => {
                self.visit_type(&parse(&text, syn::Type::parse)?);
                true
            }
            Position::Statements(needs_end) => {
                let statements = parse(&text, syn::Block::parse_within)?;
                self.walk_statements(&statements, true);
                let is_open = matches!(
                    statements.last(),
                    Some(
                        syn::Stmt::Expr(_, None)
                            | syn::Stmt::Macro(syn::StmtMacro {
                                semi_token: None,
                                ..
                            })
                    )
                );
                return Ok(("", if needs_end && is_open { ";" } else { "" }));
            }
            Position::Items => self.walk_all(&text, |it, item| it.visit_item(item))?,
            Position::ImplItems => self.walk_all(&text, |it, item| it.visit_impl_item(item))?,
            Position::TraitItems => self.walk_all(&text, |it, item| it.visit_trait_item(item))?,
            Position::ForeignItems => {
                self.walk_all(&text, |it, item| it.visit_foreign_item(item))?
            }
        };
        Ok(if needs_brackets { ("(", ")") } else { ("", "") })
    }

    /// Items need no brackets.
    fn walk_all<T: Parse>(
        &mut self,
        text: &str,
        visit: impl Fn(&mut Self, &T),
    ) -> Result<bool, Diagnostic> {
        let items = parse(text, |input| {
            let mut items = Vec::new();
            while !input.is_empty() {
                items.push(input.parse()?);
            }
            Ok(items)
        })?;
        items.iter().for_each(|item| visit(self, item));
        Ok(false)
    }
}

fn parse<T>(
    text: &str,
    parser: impl FnOnce(ParseStream) -> syn::Result<T>,
) -> Result<T, Diagnostic> {
    reader::parse_with(text, FileId::EXPANDED, parser)
}
