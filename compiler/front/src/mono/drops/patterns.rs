//! The drops around patterns.

use super::parts::Part;
use super::{Dropper, truth};
use crate::tree::{
    Arm, BinaryOp, BindBy, Expr, ExprKind, LocalId, Pattern, PatternKind, Statement,
};
use crate::ty::Head;

impl Dropper<'_, '_> {
    /// A parameter outlives the variables of its pattern.
    pub(super) fn parameter(&mut self, pattern: &mut Pattern) -> Vec<Statement> {
        let (ty, span) = (pattern.ty.clone(), pattern.span);
        if !self.instantiator.needs_drop(&ty, span) {
            return Vec::new();
        }
        let name = pattern
            .variable()
            .map_or("argument".into(), |id| self.locals[id.0].name.clone());
        let given = self.variable(&name, &ty, span);
        let pattern = std::mem::replace(pattern, Pattern::bind(given, ty.clone(), span));
        let slot = pattern
            .variable()
            .unwrap_or_else(|| self.variable(&name, &ty, span));
        self.open_slot(slot, None);
        let mut statements: Vec<_> = self
            .fill(slot, self.read(given, span))
            .into_iter()
            .map(Statement::Expr)
            .collect();
        if pattern.variable().is_none() {
            let value = Some(self.read(slot, span));
            statements.extend(self.statement(Statement::Let {
                pattern,
                value,
                otherwise: None,
                span,
            }));
        }
        statements
    }

    pub(super) fn statement(&mut self, statement: Statement) -> Vec<Statement> {
        let (mut pattern, mut value, mut otherwise, span) = match statement {
            Statement::Let {
                pattern,
                value: Some(value),
                otherwise,
                span,
            } => (pattern, value, otherwise, span),
            Statement::Let {
                ref pattern, span, ..
            } => {
                match (
                    self.instantiator.needs_drop(&pattern.ty, span),
                    pattern.variable(),
                ) {
                    (false, _) => return vec![statement],
                    (true, Some(slot)) => self.open_slot(slot, None),
                    (true, None) => self.refuse(span, "a pattern with no value, of a type"),
                }
                return Vec::new();
            }
            Statement::Expr(mut expr) => {
                self.expr(&mut expr);
                return vec![Statement::Expr(expr)];
            }
        };
        let (source, drops) = self.scope(|this| {
            this.open_held(&mut value);
            this.source(&mut value)
        });
        if let Some(otherwise) = &mut otherwise {
            self.expr(otherwise);
            **otherwise = Expr::sequence(drops.clone(), otherwise.take());
        }
        let moves = match pattern.variable() {
            Some(_) => self.rebind(&mut pattern),
            None => self.moves(&mut pattern, source),
        };
        let binding = Statement::Let {
            pattern,
            value: Some(value),
            otherwise,
            span,
        };
        [binding]
            .into_iter()
            .chain(moves.into_iter().chain(drops).map(Statement::Expr))
            .collect()
    }

    /// What a `let` in it binds or borrows lives on in the scope around it.
    pub(super) fn condition(&mut self, condition: &mut Expr) {
        let span = condition.span;
        match &mut condition.kind {
            ExprKind::Binary(BinaryOp::And, ..) => {
                condition.children_mut(|part| self.condition(part))
            }
            ExprKind::Let(pattern, value) => {
                let source = self.source(value);
                let moves = self.moves(pattern, source);
                if !moves.is_empty() {
                    let rest = Box::new(Expr::sequence(moves, truth(true, span)));
                    *condition = condition.take().wrap(Head::Bool.into(), |test| {
                        ExprKind::Binary(BinaryOp::And, test, rest)
                    });
                }
            }
            _ => self.expr(condition),
        }
    }

    pub(super) fn arms(&mut self, scrutinee: &mut Expr, arms: &mut [Arm]) {
        let source = self.source(scrutinee);
        for Arm {
            pattern,
            guard,
            body,
        } in arms
        {
            let (moves, drops) = self.scope(|this| {
                let moves = this.moves(pattern, source.clone());
                if let Some(guard) = guard {
                    this.guard(guard, &moves);
                }
                this.expr(body);
                moves
            });
            self.follow(body, drops);
            *body = Expr::sequence(moves, body.take());
        }
    }

    /// A guard sees the arm's variables, but nothing has moved until it holds. `moves` are the steps for then.
    fn guard(&mut self, guard: &mut Expr, moves: &[Expr]) {
        let (count, span) = (self.frame.scopes.last().map(Vec::len), guard.span);
        self.open_held(guard);
        self.condition(guard);
        if self.frame.scopes.last().map(Vec::len) != count {
            self.refuse(span, "a guard that keeps a value");
        }
        let is_flag = |step: &Expr| matches!(&step.kind, ExprKind::Assign(_, value) if *value.ty.head() == Head::Bool);
        let copies: Vec<_> = moves.iter().filter(|it| !is_flag(it)).cloned().collect();
        if !copies.is_empty() {
            let first = Box::new(Expr::sequence(copies, truth(true, span)));
            *guard = guard.take().wrap(Head::Bool.into(), |test| {
                ExprKind::Binary(BinaryOp::And, first, test)
            });
        }
    }

    /// The steps that move what the pattern has matched from `source` into slots.
    fn moves(&mut self, pattern: &mut Pattern, source: Option<Part>) -> Vec<Expr> {
        let mut notes = Vec::new();
        match source {
            _ if !pattern.any(&mut |part| self.is_move(part)) => {}
            // No field of it is assigned later, so the one flag says all.
            Some(part) if self.fixed.contains(&part.slot) && self.takes_all(pattern) => {
                notes.push(self.give_up(part, pattern.span));
            }
            Some(part) => self.give_up_parts(pattern, part, &mut notes),
            None => self.refuse_move(pattern.span),
        }
        let mut steps = self.rebind(pattern);
        steps.extend(notes);
        steps
    }

    fn give_up_parts(&mut self, pattern: &Pattern, part: Part, notes: &mut Vec<Expr>) {
        match &pattern.kind {
            _ if self.is_move(pattern) => notes.push(self.give_up(part, pattern.span)),
            PatternKind::Variant(variant, fields) => {
                for (index, field) in fields {
                    self.give_up_parts(field, part.field(*variant, *index), notes);
                }
            }
            _ if pattern.any(&mut |inner| self.is_move(inner)) => self.refuse_move(pattern.span),
            _ => {}
        }
    }

    fn takes_all(&mut self, pattern: &Pattern) -> bool {
        let span = pattern.span;
        match &pattern.kind {
            _ if !self.instantiator.needs_drop(&pattern.ty, span) => {
                !pattern.any(&mut |part| self.is_move(part))
            }
            PatternKind::Bind(_, by, inner) => *by == BindBy::Value && inner.is_none(),
            PatternKind::Variant(variant, fields) => {
                let types = self.instantiator.field_types(&pattern.ty, *variant, span);
                types.iter().enumerate().all(|(index, ty)| {
                    match fields.iter().find(|(own, _)| *own == index) {
                        Some((_, field)) => self.takes_all(field),
                        None => !self.instantiator.needs_drop(ty, span),
                    }
                })
            }
            PatternKind::Or(cases) => cases.iter().all(|case| self.takes_all(case)),
            PatternKind::Slice {
                front, rest, back, ..
            } => {
                let mut parts = front.iter().chain(rest.as_deref()).chain(back);
                parts.all(|part| self.takes_all(part))
            }
            _ => false,
        }
    }

    pub(super) fn is_move(&mut self, pattern: &Pattern) -> bool {
        matches!(pattern.kind, PatternKind::Bind(_, BindBy::Value, _))
            && self.instantiator.needs_drop(&pattern.ty, pattern.span)
    }

    /// Binds a new variable in place of each one that becomes a slot, and gives the steps that fill them.
    fn rebind(&mut self, pattern: &mut Pattern) -> Vec<Expr> {
        let (mut renamed, mut steps) = (Vec::new(), Vec::new());
        self.rename(pattern, &mut renamed);
        for (slot, bound) in renamed {
            self.open_slot(slot, None);
            steps.extend(self.fill(slot, self.read(bound, self.locals[bound.0].span)));
        }
        steps
    }

    /// Each case of an `|` binds the same variables.
    fn rename(&mut self, pattern: &mut Pattern, renamed: &mut Vec<(LocalId, LocalId)>) {
        let is_move = self.is_move(pattern);
        if let (PatternKind::Bind(id, ..), true) = (&mut pattern.kind, is_move) {
            if let Some((_, bound)) = renamed.iter().find(|(slot, _)| slot == id) {
                *id = *bound;
            } else {
                let name = format!("{}__new", self.locals[id.0].name);
                let bound = self.variable(&name, &pattern.ty, pattern.span);
                renamed.push((std::mem::replace(id, bound), bound));
            }
        }
        pattern.children_mut(|part| self.rename(part, renamed));
    }
}
