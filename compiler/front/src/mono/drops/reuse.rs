//! Finds a value that a function of the library may move twice.
//!
//! The library is not held to Rust's rules on moves, which does no harm until a value needs a drop. This follows the
//! parts that may be gone, and goes round each loop twice.

use super::Dropper;
use super::parts::Part;
use crate::tree::{Expr, ExprKind, Pattern, PatternKind, Statement};

#[derive(Default)]
pub(super) struct Flow {
    gone: Vec<Part>,
    /// What may be gone at a `break` or a `continue` that has not landed.
    at_jumps: Vec<Part>,
    pub has_reuse: bool,
}

impl Flow {
    fn take(&mut self, part: Part) {
        let overlaps = |other: &Part| other.is_within(&part) || part.is_within(other);
        self.has_reuse |= self.gone.iter().any(overlaps);
        self.gone.push(part);
    }

    fn fill(&mut self, whole: &Part) {
        self.gone.retain(|part| !part.is_within(whole));
    }

    fn merge(&mut self, other: Vec<Part>) {
        for part in other {
            if !self.gone.contains(&part) {
                self.gone.push(part);
            }
        }
    }
}

impl Dropper<'_, '_> {
    pub(super) fn follow_moves(&mut self, flow: &mut Flow, expr: &Expr) {
        match &expr.kind {
            ExprKind::Move(place) if let Some(part) = self.part_at(place) => {
                if self.needs_drop(place) {
                    flow.take(part);
                }
            }
            ExprKind::Assign(place, value) if let Some(part) = self.part_at(place) => {
                self.follow_moves(flow, value);
                flow.fill(&part);
            }
            ExprKind::Block(statements, tail) => {
                for statement in statements {
                    self.follow_statement(flow, statement);
                }
                self.follow_moves(flow, tail);
            }
            ExprKind::Let(pattern, value) => {
                self.follow_moves(flow, value);
                self.follow_pattern(flow, pattern, self.part_at(value));
            }
            ExprKind::If(condition, then, otherwise) => {
                // A pattern that fails takes nothing.
                let before = flow.gone.clone();
                let is_pattern = condition.any(&mut |it| matches!(it.kind, ExprKind::Let(..)))
                    && !condition.any(&mut |it| matches!(it.kind, ExprKind::Move(_)));
                self.follow_moves(flow, condition);
                let failed = if is_pattern {
                    before
                } else {
                    flow.gone.clone()
                };
                self.follow_moves(flow, then);
                let after_then = std::mem::replace(&mut flow.gone, failed);
                self.follow_moves(flow, otherwise);
                flow.merge(after_then);
            }
            ExprKind::Match(scrutinee, arms) => {
                self.follow_moves(flow, scrutinee);
                let (before, mut after) = (flow.gone.clone(), Vec::new());
                for arm in arms {
                    flow.gone = before.clone();
                    self.follow_pattern(flow, &arm.pattern, self.part_at(scrutinee));
                    self.follow_moves(flow, &arm.body);
                    after.append(&mut flow.gone);
                }
                flow.merge(after);
            }
            ExprKind::Loop(..)
            | ExprKind::While(..)
            | ExprKind::ForRange(_)
            | ExprKind::Labelled(..) => {
                let rounds = 2 - usize::from(matches!(expr.kind, ExprKind::Labelled(..)));
                for _ in 0..rounds {
                    let before = flow.gone.clone();
                    expr.children(|child| self.follow_moves(flow, child));
                    flow.merge(before);
                    flow.merge(flow.at_jumps.clone());
                }
            }
            ExprKind::Break(..) | ExprKind::Continue(_) => {
                expr.children(|child| self.follow_moves(flow, child));
                flow.at_jumps.append(&mut flow.gone);
            }
            ExprKind::Closure(closure) => {
                let before = flow.gone.clone();
                for parameter in &closure.parameters {
                    self.follow_pattern(flow, parameter, None);
                }
                self.follow_moves(flow, &closure.body);
                flow.gone = before;
            }
            _ => expr.children(|child| self.follow_moves(flow, child)),
        }
        if expr.ty.is_never() {
            flow.gone.clear();
        }
    }

    fn follow_statement(&mut self, flow: &mut Flow, statement: &Statement) {
        match statement {
            Statement::Expr(expr) => self.follow_moves(flow, expr),
            Statement::Let {
                pattern,
                value,
                otherwise,
                ..
            } => {
                let mut source = None;
                if let Some(value) = value {
                    self.follow_moves(flow, value);
                    source = match &value.kind {
                        ExprKind::Held(_, inner) => self.part_at(inner),
                        _ => self.part_at(value),
                    };
                }
                if let Some(otherwise) = otherwise {
                    let before = flow.gone.clone();
                    self.follow_moves(flow, otherwise);
                    flow.gone = before;
                }
                self.follow_pattern(flow, pattern, source);
            }
        }
    }

    fn follow_pattern(&mut self, flow: &mut Flow, pattern: &Pattern, source: Option<Part>) {
        if let Some(part) = source.clone()
            && self.is_move(pattern)
        {
            flow.take(part);
        }
        if let PatternKind::Variant(variant, fields) = &pattern.kind {
            for (index, field) in fields {
                let part = source.as_ref().map(|it| it.field(*variant, *index));
                self.follow_pattern(flow, field, part);
            }
        }
        for variable in pattern.variables() {
            flow.fill(&Part::whole(variable));
        }
    }
}
