//! Reads blocks, with their statements and the items among those.

use super::Reader;
use super::expressions::refused;
use crate::Name;
use crate::ast::{Block, Expr, ExprKind, Let, Statement};

impl Reader {
    pub(super) fn block(&mut self, source: &syn::Block, label: Option<Name>) -> Expr {
        let mut block = Block {
            label,
            ..Block::default()
        };
        let outer = self.function.scope;
        let (mut items, impl_count) = (Vec::new(), self.impls.len());
        for statement in &source.stmts {
            match statement {
                syn::Stmt::Item(item) => self.item(item, &mut items),
                syn::Stmt::Macro(call) if self.std_macro(&call.mac.path).is_none() => {
                    self.macro_items(&call.mac, &mut items);
                }
                _ => {}
            }
        }
        if !items.is_empty() {
            if !self.function.is_open {
                self.impls.truncate(impl_count);
                return refused(
                    self.span(source.brace_token.span.join()),
                    "an item inside this constant",
                );
            }
            block.scope = Some(self.function.scopes.len());
            self.function.scopes.push((outer, items));
            self.function.scope = block.scope;
        }
        for statement in &source.stmts {
            block.statements.push(match statement {
                syn::Stmt::Item(_) => continue,
                syn::Stmt::Macro(call) if self.as_thread_locals(&call.mac).is_some() => continue,
                syn::Stmt::Expr(syn::Expr::Verbatim(nothing), _) if nothing.is_empty() => continue,
                syn::Stmt::Local(local) => Statement::Let(Box::new(self.local(local))),
                syn::Stmt::Expr(expr, end) => Statement::Expr {
                    expr: self.expr(expr),
                    has_semicolon: end.is_some(),
                },
                syn::Stmt::Macro(call) => Statement::Expr {
                    expr: self.macro_call(&call.mac),
                    has_semicolon: call.semi_token.is_some(),
                },
            });
        }
        let is_tail = |last: &mut Statement| {
            matches!(
                last,
                Statement::Expr {
                    has_semicolon: false,
                    ..
                }
            )
        };
        if let Some(Statement::Expr { expr, .. }) = block.statements.pop_if(is_tail) {
            block.tail = Some(expr);
        }
        self.function.scope = outer;
        Expr {
            kind: ExprKind::Block(Box::new(block)),
            span: self.span(source.brace_token.span.join()),
        }
    }

    fn local(&mut self, local: &syn::Local) -> Let {
        let (pattern, ty) = self.typed_pattern(&local.pat);
        self.open_lets += 1;
        let value = local.init.as_ref().map(|init| self.expr(&init.expr));
        self.open_lets -= 1;
        let otherwise = local.init.as_ref().and_then(|init| init.diverge.as_ref());
        let otherwise = otherwise.map(|(_, otherwise)| self.expr(otherwise));
        let span = self
            .span(local.let_token.span)
            .to(self.span(local.semi_token.span));
        Let {
            pattern,
            ty,
            value,
            otherwise,
            span,
        }
    }
}
