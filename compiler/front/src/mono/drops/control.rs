//! The drops on each way out of a block, a branch or a loop.

use super::Dropper;
use crate::tree::{Expr, ExprKind, Statement};

impl Dropper<'_, '_> {
    pub(super) fn control(&mut self, expr: &mut Expr) {
        let depth = self.frame.scopes.len();
        match &mut expr.kind {
            ExprKind::Scope(id, inner) => {
                self.frame.positions.insert(*id, depth);
                let ((), drops) = self.scope(|this| this.expr(inner));
                self.follow(inner, drops);
            }
            ExprKind::Block(statements, tail) => {
                let ((), drops) = self.scope(|this| this.block(statements, tail));
                self.follow(tail, drops);
            }
            ExprKind::If(condition, then, otherwise) => {
                let drops = self.guarded(condition, then);
                self.expr(otherwise);
                **otherwise = Expr::sequence(drops, otherwise.take());
            }
            ExprKind::Match(scrutinee, arms) => self.arms(scrutinee, arms),
            ExprKind::While(label, condition, body) => {
                self.frame.depths.insert(*label, depth);
                let drops = self.guarded(condition, body);
                self.follow(expr, drops);
            }
            ExprKind::Labelled(label, _) if self.frame.exit == Some(*label) => {
                self.exit_block(expr)
            }
            ExprKind::Loop(label, body) | ExprKind::Labelled(label, body) => {
                self.frame.depths.insert(*label, depth);
                self.expr(body);
            }
            ExprKind::ForRange(range) => {
                self.frame.depths.insert(range.label, depth);
                self.operands(expr);
            }
            ExprKind::Break(label, value) => {
                self.expr(value);
                self.follow(value, self.unwind(self.frame.depths[label]));
            }
            ExprKind::Return(value) => {
                self.expr(value);
                self.follow(value, self.unwind(0));
            }
            &mut ExprKind::Continue(label) => {
                *expr = Expr::sequence(self.unwind(self.frame.depths[&label]), expr.take())
            }
            _ => self.operands(expr),
        }
    }

    pub(super) fn block(&mut self, statements: &mut Vec<Statement>, tail: &mut Expr) {
        let written = std::mem::take(statements).into_iter();
        *statements = written.flat_map(|it| self.statement(it)).collect();
        self.expr(tail);
    }

    /// A condition and the code that it guards. Gives the drops for when it fails.
    pub(super) fn guarded(&mut self, condition: &mut Expr, then: &mut Expr) -> Vec<Expr> {
        let ((), drops) = self.scope(|this| {
            this.open_held(condition);
            this.condition(condition);
            this.expr(then);
        });
        self.follow(then, drops.clone());
        drops
    }

    /// A value that waits for a later operand is in no slot. If that operand may jump away, it is given one.
    pub(super) fn operands(&mut self, expr: &mut Expr) {
        let mut operands = Vec::new();
        expr.children_mut(|operand| operands.push(operand));
        let is_owned: Vec<bool> = operands
            .iter()
            .map(|it| !it.is_place() && self.needs_drop(it))
            .collect();
        let first_waiting = is_owned.iter().position(|it| *it).unwrap_or(operands.len());
        if !operands
            .iter()
            .skip(first_waiting + 1)
            .any(|it| it.may_jump())
        {
            return operands.into_iter().for_each(|operand| self.expr(operand));
        }
        let (statements, _) = self.scope(|this| {
            let (mut statements, mut taken) = (Vec::new(), Vec::new());
            for (operand, is_owned) in operands.into_iter().zip(is_owned) {
                let span = operand.span;
                this.expr(operand);
                if is_owned {
                    let slot = this.variable("operand", &operand.ty, span);
                    this.open_slot(slot, None);
                    statements.extend(
                        this.fill(slot, operand.take())
                            .into_iter()
                            .map(Statement::Expr),
                    );
                    taken.push(Statement::Expr(this.mark(slot, false, span)));
                    *operand = this.read(slot, span);
                } else {
                    let (statement, value) = this.keep("operand", operand.take());
                    statements.push(statement);
                    *operand = value;
                }
            }
            statements.extend(taken);
            statements
        });
        *expr = Expr::block(statements, expr.take());
    }
}
