//! Follows the variables that are declared without a value: none is read before it has one, and only one that is
//! `mut` gets a second.

use rustc_hash::FxHashMap;

use super::Context;
use crate::tree::{BinaryOp, Expr, ExprKind, Label, LocalId, Statement, UnaryOp};
use crate::{Diagnostic, Span};

/// What is known of a variable on the ways that lead to one place.
#[derive(Clone, Copy)]
struct Knowledge {
    may_be_empty: bool,
    assigned_at: Option<Span>,
}

/// A place that control cannot reach knows of no variable.
type State = FxHashMap<LocalId, Knowledge>;

struct Flow<'c, 's, 'a> {
    context: &'c Context<'s, 'a>,
    state: State,
    breaks: FxHashMap<Label, State>,
    continues: FxHashMap<Label, State>,
}

pub(super) fn check(context: &Context, body: &Expr) {
    if context.locals.iter().any(|local| local.is_deferred) && !context.in_library {
        let (state, breaks, continues) = Default::default();
        Flow {
            context,
            state,
            breaks,
            continues,
        }
        .expr(body);
    }
}

fn merge(state: &mut State, other: State) {
    for (id, other) in other {
        let own = state.entry(id).or_insert(other);
        own.may_be_empty |= other.may_be_empty;
        own.assigned_at = own.assigned_at.or(other.assigned_at);
    }
}

impl Flow<'_, '_, '_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Local(id) if self.state.get(id).is_some_and(|known| known.may_be_empty) => {
                let name = &self.context.locals[id.0].name;
                self.context.report(
                    expr.span,
                    "E0381",
                    format!("`{name}` may have no value yet"),
                );
            }
            ExprKind::Assign(place, value) if let ExprKind::Local(id) = place.kind => {
                self.expr(value);
                let assigned = Knowledge {
                    may_be_empty: false,
                    assigned_at: Some(place.span),
                };
                let before = self
                    .state
                    .get_mut(&id)
                    .map(|known| std::mem::replace(known, assigned));
                if before.is_some_and(|before| before.assigned_at.is_some()) {
                    self.assigned_again(id, place.span);
                }
            }
            ExprKind::Block(statements, tail) => {
                statements
                    .iter()
                    .for_each(|statement| self.statement(statement));
                self.expr(tail);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
                let fails = self.condition(expr);
                merge(&mut self.state, fails);
            }
            ExprKind::If(condition, then, otherwise) => {
                let fails = self.condition(condition);
                self.expr(then);
                let after_then = std::mem::replace(&mut self.state, fails);
                self.expr(otherwise);
                merge(&mut self.state, after_then);
            }
            ExprKind::Match(scrutinee, arms) => {
                self.expr(scrutinee);
                let (before, mut after) = (self.state.clone(), State::default());
                for arm in arms {
                    self.state = before.clone();
                    arm.guard
                        .iter()
                        .for_each(|guard| drop(self.condition(guard)));
                    self.expr(&arm.body);
                    merge(&mut after, std::mem::take(&mut self.state));
                }
                self.state = after;
            }
            ExprKind::Labelled(label, body) => {
                self.expr(body);
                merge(
                    &mut self.state,
                    self.breaks.remove(label).unwrap_or_default(),
                );
            }
            ExprKind::Loop(label, body) => self.repeat(*label, body, |_| State::default()),
            ExprKind::While(label, test, body) => {
                self.repeat(*label, body, |flow| flow.condition(test))
            }
            ExprKind::ForRange(range) => {
                [&range.start, &range.end]
                    .into_iter()
                    .for_each(|end| self.expr(end));
                self.repeat(range.label, &range.body, |flow| flow.state.clone());
            }
            ExprKind::Break(label, value) => {
                self.expr(value);
                merge(
                    self.breaks.entry(*label).or_default(),
                    std::mem::take(&mut self.state),
                );
            }
            ExprKind::Continue(label) => merge(
                self.continues.entry(*label).or_default(),
                std::mem::take(&mut self.state),
            ),
            ExprKind::Closure(_) | ExprKind::DebugOnly(_) => {
                let before = self.state.clone();
                expr.children(|child| self.expr(child));
                self.state = before;
            }
            _ => expr.children(|child| self.expr(child)),
        }
        if expr.ty.is_never() {
            self.state.clear();
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Expr(expr) => self.expr(expr),
            Statement::Let {
                value: Some(value),
                otherwise,
                ..
            } => {
                self.expr(value);
                let matched = self.state.clone();
                otherwise.iter().for_each(|otherwise| self.expr(otherwise));
                self.state = matched;
            }
            Statement::Let { pattern, .. } => {
                for id in pattern.variables() {
                    self.state.insert(
                        id,
                        Knowledge {
                            may_be_empty: true,
                            assigned_at: None,
                        },
                    );
                }
            }
        }
    }

    /// Goes on where the condition holds, and gives the state where it fails.
    fn condition(&mut self, condition: &Expr) -> State {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                let mut fails = self.condition(left);
                merge(&mut fails, self.condition(right));
                fails
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                let left_fails = self.condition(left);
                let left_holds = std::mem::replace(&mut self.state, left_fails);
                let fails = self.condition(right);
                merge(&mut self.state, left_holds);
                fails
            }
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let fails = self.condition(operand);
                std::mem::replace(&mut self.state, fails)
            }
            _ => {
                self.expr(condition);
                self.state.clone()
            }
        }
    }

    /// `test` gives the state in which the loop ends without a `break`.
    fn repeat(&mut self, label: Label, body: &Expr, test: impl FnOnce(&mut Self) -> State) {
        let before = self.state.clone();
        let ended = test(self);
        self.expr(body);
        let mut again = std::mem::replace(&mut self.state, ended);
        merge(
            &mut again,
            self.continues.remove(&label).unwrap_or_default(),
        );
        for (id, known) in again {
            if let (Some(span), Some(None)) =
                (known.assigned_at, before.get(&id).map(|it| it.assigned_at))
            {
                self.assigned_again(id, span);
            }
        }
        merge(
            &mut self.state,
            self.breaks.remove(&label).unwrap_or_default(),
        );
    }

    fn assigned_again(&self, id: LocalId, span: Span) {
        if !self.context.locals[id.0].assignable {
            self.context
                .items
                .error(assigned_twice(&self.context.locals[id.0].name, span));
        }
    }
}

pub(super) fn assigned_twice(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        span,
        format!("cannot assign twice to immutable variable `{name}`"),
    )
    .code("E0384")
    .help(format!("declare it as `mut {name}`"))
}
