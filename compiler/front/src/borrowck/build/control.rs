//! Blocks, branches, loops and jumps, and the ends of the scopes that they leave.

use super::{Builder, RESULT, Value, end_of, holders};
use crate::Span;
use crate::borrowck::graph::{Access, Event, PointId, VariableId};
use crate::lang::LangTrait;
use crate::tree::{Arm, BinaryOp, Expr, ExprKind, Label, ScopeId, Statement, UnaryOp};
use crate::ty::{Head, Predicate};

pub(super) struct Scope {
    /// That by which its temporaries name it.
    pub id: Option<ScopeId>,
    pub variables: Vec<VariableId>,
}

/// A point that is not built yet, and to which others jump.
pub(super) struct Target {
    /// How many scopes are open there.
    depth: usize,
    sources: Vec<PointId>,
    /// It gets the value that a jump carries.
    holder: Option<VariableId>,
}

#[derive(Clone, Copy)]
pub(super) struct TargetId(usize);

/// The first target of each graph.
const EXIT: TargetId = TargetId(RESULT.0);

#[derive(Clone, Copy)]
pub(super) struct Jumps {
    leave: TargetId,
    again: TargetId,
}

impl Builder<'_, '_, '_> {
    /// Gives its position.
    pub(super) fn open_scope(&mut self, id: Option<ScopeId>) -> usize {
        self.frame.scopes.push(Scope {
            id,
            variables: Vec::new(),
        });
        self.frame.scopes.len() - 1
    }

    /// Closes the scope at this position, and those inside it.
    fn close_scope(&mut self, depth: usize, span: Span) {
        self.drop_scopes(depth, span);
        self.frame.scopes.truncate(depth);
    }

    fn drop_scopes(&mut self, depth: usize, span: Span) {
        let leaving = self.frame.scopes[depth..]
            .iter()
            .flat_map(|scope| &scope.variables);
        for variable in leaving.rev().copied().collect::<Vec<_>>() {
            let has_destructor = self.has_destructor(variable);
            if has_destructor && let Some(point) = self.point(span) {
                self.frame.destructors.push((variable, point));
            }
            if self.frame.graph[variable].is_lent {
                self.access(Event::new(&variable.into(), Access::Drop), None, span);
            }
        }
    }

    /// Whether dropping it may use what it has borrowed. std's containers promise not to.
    fn has_destructor(&mut self, id: VariableId) -> bool {
        let (items, variable) = (self.types.items, &self.frame.graph[id]);
        let ty = &variable.ty;
        let is_deferred = variable
            .local
            .is_some_and(|local| self.locals[local.0].is_deferred);
        if !ty.has_regions
            || is_deferred
            || !matches!(ty.erased.head(), Head::Data(..))
            || items.is_library_type(&ty.erased) && ty.own.is_empty()
        {
            return false;
        }
        let drop =
            Predicate::Implements(items.lang_trait(LangTrait::Drop), vec![ty.erased.clone()]);
        self.types.solver.may_hold(&[drop])
    }

    pub(super) fn open_target(&mut self, holder: Option<VariableId>) -> TargetId {
        let depth = self.frame.scopes.len();
        self.frame.targets.push(Target {
            depth,
            sources: Vec::new(),
            holder,
        });
        TargetId(self.frame.targets.len() - 1)
    }

    /// A target for the branches of an expression, and the value that they give it.
    fn open_join(&mut self, expr: &Expr) -> (TargetId, Value) {
        let ty = self.annotate(&expr.ty);
        let is_held = ty.has_regions && !self.frame.unused.contains(&expr.span);
        let holder = is_held.then(|| self.variable(None, ty.clone(), expr.span));
        (self.open_target(holder), Value { ty, holder })
    }

    /// Notes the expression, and those that give it their values.
    fn note_unused(&mut self, expr: &Expr) {
        use ExprKind as E;
        self.frame.unused.insert(expr.span);
        match &expr.kind {
            E::Scope(_, inner)
            | E::Temporary(_, inner)
            | E::Labelled(_, inner)
            | E::Block(_, inner) => self.note_unused(inner),
            E::If(_, then, otherwise) => {
                self.note_unused(then);
                self.note_unused(otherwise);
            }
            E::Match(_, arms) => arms.iter().for_each(|arm| self.note_unused(&arm.body)),
            _ => {}
        }
    }

    fn jump(&mut self, target: TargetId, span: Span) {
        self.drop_scopes(self.frame.targets[target.0].depth, span);
        self.frame.targets[target.0]
            .sources
            .append(&mut self.frame.cursor);
    }

    pub(super) fn jump_with(&mut self, target: TargetId, value: Value, span: Span) {
        if let Some(holder) = self.frame.targets[target.0].holder
            && self.is_reachable()
        {
            self.types
                .regions
                .subtype(&value.ty, &self.frame.graph[holder].ty);
            self.define(holder, &[value.holder], span);
        }
        self.jump(target, span);
    }

    /// Control may jump there, and may go on.
    fn branch(&mut self, target: TargetId, span: Span) {
        let cursor = self.frame.cursor.clone();
        self.jump(target, span);
        self.frame.cursor = cursor;
    }

    /// Goes on from the target, as well as from the cursor.
    pub(super) fn land(&mut self, target: TargetId) {
        let Target { depth, sources, .. } = &mut self.frame.targets[target.0];
        self.frame.scopes.truncate(*depth);
        self.frame.cursor.append(sources);
        self.frame.cursor.sort_by_key(|point| point.0);
        self.frame.cursor.dedup();
    }

    pub(super) fn control(&mut self, expr: &Expr) -> Value {
        use ExprKind as E;
        let (span, end) = (expr.span, end_of(expr.span));
        match &expr.kind {
            E::Block(statements, tail) => {
                let scope = self.open_scope(None);
                statements.iter().for_each(|it| self.statement(it, scope));
                let value = self.value(tail);
                self.close_scope(scope, end);
                return value;
            }
            E::Scope(id, inner) => {
                let scope = self.open_scope(Some(*id));
                let value = self.value(inner);
                self.close_scope(scope, end);
                return value;
            }
            E::If(condition, then, otherwise) => {
                let ((join, value), fails) = (self.open_join(expr), self.open_target(None));
                self.condition(condition, fails);
                self.arm(then, join);
                self.land(fails);
                self.arm(otherwise, join);
                self.land(join);
                return value;
            }
            E::Match(scrutinee, arms) => return self.match_arms(expr, scrutinee, arms),
            E::Labelled(label, body) => {
                let (leave, value) = self.open_join(expr);
                self.frame.labels.insert(
                    *label,
                    Jumps {
                        leave,
                        again: leave,
                    },
                );
                self.arm(body, leave);
                self.land(leave);
                return value;
            }
            E::Loop(label, body) => return self.repeat(expr, *label, body, |_, _| {}),
            E::While(label, test, body) => {
                return self.repeat(expr, *label, body, |this, leave| {
                    this.condition(test, leave)
                });
            }
            E::ForRange(range) => {
                self.discard(&range.start);
                self.discard(&range.end);
                return self.repeat(expr, range.label, &range.body, |this, leave| {
                    this.branch(leave, span);
                    let scope = this.open_scope(None);
                    this.declare_all(&range.pattern, scope);
                    this.fill_all(&range.pattern);
                });
            }
            E::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
                let fails = self.open_target(None);
                self.condition(expr, fails);
                self.land(fails);
            }
            E::DebugOnly(assertion) => {
                let skipped = self.open_target(None);
                self.branch(skipped, span);
                self.discard(assertion);
                self.land(skipped);
            }
            E::Break(label, value) => {
                let value = self.value(value);
                self.jump_with(self.frame.labels[label].leave, value, span);
            }
            E::Continue(label) => self.jump(self.frame.labels[label].again, span),
            E::Return(value) => {
                let value = self.value(value);
                self.jump_with(EXIT, value, span);
            }
            _ => {
                let operands = self.operands(expr);
                return self.unrelated(expr, &holders(&operands));
            }
        }
        self.unrelated(expr, &[])
    }

    fn arm(&mut self, body: &Expr, join: TargetId) {
        let value = self.value(body);
        self.jump_with(join, value, end_of(body.span));
    }

    fn statement(&mut self, statement: &Statement, block: usize) {
        let (pattern, value, otherwise, span) = match statement {
            Statement::Expr(expr) => {
                self.note_unused(expr);
                return drop(self.value(expr));
            }
            Statement::Let {
                pattern,
                value,
                otherwise,
                span,
            } => (pattern, value, otherwise, *span),
        };
        let Some(value) = value else {
            for variable in self.declare_all(pattern, block) {
                self.access(Event::new(&variable.into(), Access::Declare), None, span);
            }
            return;
        };
        let fails = self.open_target(None);
        let (id, value) = match &value.kind {
            ExprKind::Held(id, inner) => (Some(*id), &**inner),
            _ => (None, value),
        };
        let scope = self.open_scope(id);
        let place = self.place(value);
        self.test(pattern, &place);
        if otherwise.is_some() {
            self.branch(fails, span);
        }
        self.declare_all(pattern, block);
        // A variable takes the whole value, so an error in that belongs to the value.
        let whole = pattern.variable().map(|_| value.span);
        self.bind_at(pattern, &place, whole);
        self.close_scope(scope, end_of(span));
        if let Some(otherwise) = otherwise {
            let matched = std::mem::take(&mut self.frame.cursor);
            self.land(fails);
            self.discard(otherwise);
            self.frame.cursor = matched;
        }
    }

    /// Goes on where it holds. The scopes that it opens last until the next jump leaves them.
    fn condition(&mut self, condition: &Expr, fails: TargetId) {
        let span = end_of(condition.span);
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                self.condition(left, fails);
                self.condition(right, fails);
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                let (holds, second) = (self.open_target(None), self.open_target(None));
                self.condition(left, second);
                self.jump(holds, span);
                self.land(second);
                self.condition(right, fails);
                self.land(holds);
            }
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let holds = self.open_target(None);
                self.condition(operand, holds);
                self.jump(fails, span);
                self.land(holds);
            }
            ExprKind::Scope(id, inner) => {
                let scope = self.open_scope(Some(*id));
                self.condition(inner, fails);
                self.close_scope(scope, span);
            }
            ExprKind::Held(id, inner) => {
                self.open_scope(Some(*id));
                self.condition(inner, fails);
            }
            ExprKind::Let(pattern, value) => {
                let place = self.place(value);
                self.test(pattern, &place);
                self.branch(fails, span);
                let scope = self.open_scope(None);
                self.declare_all(pattern, scope);
                self.bind(pattern, &place);
            }
            _ => {
                self.discard(condition);
                self.branch(fails, span);
            }
        }
    }

    fn match_arms(&mut self, expr: &Expr, scrutinee: &Expr, arms: &[Arm]) -> Value {
        let place = self.place(scrutinee);
        let (join, value) = self.open_join(expr);
        for Arm {
            pattern,
            guard,
            body,
        } in arms
        {
            let next = self.open_target(None);
            self.test(pattern, &place);
            self.branch(next, pattern.span);
            let scope = self.open_scope(None);
            self.declare_all(pattern, scope);
            // A guard sees the variables, but nothing is moved into them until it holds.
            if let Some(guard) = guard {
                self.fill_all(pattern);
                self.condition(guard, next);
            }
            self.bind(pattern, &place);
            self.arm(body, join);
            self.land(next);
        }
        self.frame.cursor.clear();
        self.land(join);
        value
    }

    /// `head` begins each turn, and is given the way out.
    fn repeat(
        &mut self,
        expr: &Expr,
        label: Label,
        body: &Expr,
        head: impl FnOnce(&mut Self, TargetId),
    ) -> Value {
        let ((leave, value), again) = (self.open_join(expr), self.open_target(None));
        self.frame.labels.insert(label, Jumps { leave, again });
        let start = self.point(expr.span);
        head(self, leave);
        self.discard(body);
        self.jump(again, end_of(body.span));
        self.land(again);
        for (end, start) in std::mem::take(&mut self.frame.cursor)
            .into_iter()
            .zip(start.into_iter().cycle())
        {
            self.frame.graph.connect(end, start);
        }
        self.land(leave);
        value
    }
}
