//! Blocks, branches and loops.

use bils::{Expr, Mark, Stop};
use front::Span;
use front::tree::{self, Arm, ExprKind as Rust};
use front::ty::Ty;

use super::variable::Style;
use super::{Lowering, Place};
use crate::flow::{Label, Statement};
use crate::{Role, Rule, rules, term};

fn has_let(condition: &tree::Expr) -> bool {
    match &condition.kind {
        Rust::Let(..) => true,
        Rust::Binary(tree::BinaryOp::And, left, right) => has_let(left) || has_let(right),
        _ => false,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn block(
        &mut self,
        statements: &[tree::Statement],
        last: &tree::Expr,
        whole: Span,
    ) -> Expr {
        let visible = self.visible.len();
        for statement in statements {
            match statement {
                tree::Statement::Expr(expr) => {
                    self.effect(expr);
                }
                tree::Statement::Let {
                    pattern,
                    value,
                    otherwise,
                    span,
                } => {
                    self.trace_statement(*span);
                    self.at(*span, |this| {
                        this.let_statement(pattern, value.as_ref(), otherwise.as_deref())
                    });
                }
            }
        }
        let value = self.value(last);
        if !self.tracer.keeps_variables(whole) {
            self.visible.truncate(visible);
        }
        value
    }

    fn let_statement(
        &mut self,
        pattern: &tree::Pattern,
        value: Option<&tree::Expr>,
        otherwise: Option<&tree::Expr>,
    ) {
        let Some(value) = value else {
            for id in pattern.variables() {
                if self.fits(&self.locals[id.0].ty) {
                    let local = &self.locals[id.0];
                    let place = self.location(&local.name, self.filler(&local.ty));
                    self.link_last_step(&rules::VARIABLE);
                    self.introduce(id, place);
                    self.trace_unassigned(id);
                }
            }
            return;
        };
        if otherwise.is_none() && !pattern.binds_in_place(tree::BindBy::Mut) {
            let term = self.value(value);
            self.destructure(pattern, term, Style::Location);
            return self.note_capture(pattern, value);
        }
        let place = self.scrutinee(value, [pattern]);
        if let Some(otherwise) = otherwise {
            let test = self.test(pattern, &place);
            let (otherwise, ()) = self.apart(|this| {
                this.effect(otherwise);
                this.statements
                    .push(Statement::Stop(term::bot(Stop::Plain)));
            });
            let mark = self.here(Role::Statement, &rules::MATCH);
            self.statements.push(Statement::If {
                condition: test,
                then: Vec::new(),
                otherwise,
                mark,
            });
        }
        self.bind(pattern, place, Style::Location);
    }

    /// Runs `then` if the term is true.
    pub(super) fn when(
        &mut self,
        condition: Expr,
        rule: &'static Rule,
        then: &mut dyn FnMut(&mut Self),
    ) {
        let condition = self.opened(condition);
        if condition.kind == bils::ExprKind::Bool(false) {
            return;
        }
        let (then, ()) = self.apart(|this| then(this));
        if condition.kind == bils::ExprKind::Bool(true) {
            return self.statements.extend(then);
        }
        let mark = self.here(Role::Expression, rule);
        self.statements.push(Statement::If {
            condition,
            then,
            otherwise: Vec::new(),
            mark,
        });
    }

    /// Runs `then`, which ends in a jump, if a condition that may hold `let` is met.
    fn when_met(
        &mut self,
        condition: &tree::Expr,
        rule: &'static Rule,
        then: &mut dyn FnMut(&mut Self),
    ) {
        match &condition.kind {
            Rust::Let(pattern, value) => {
                let place = self.scrutinee(value, [&**pattern]);
                let test = self.test(pattern, &place);
                self.when(test, &rules::MATCH, &mut |this| {
                    this.bind(pattern, place.clone(), Style::Name);
                    then(this);
                });
            }
            Rust::Binary(_, left, right) if has_let(condition) => {
                self.when_met(left, rule, &mut |this| this.when_met(right, rule, then))
            }
            _ => {
                let condition = self.value(condition);
                self.when(condition, rule, then);
            }
        }
    }

    pub(super) fn branch(
        &mut self,
        ty: &Ty,
        condition: &tree::Expr,
        then: &tree::Expr,
        otherwise: &tree::Expr,
    ) -> Expr {
        self.region(ty, |this, done| {
            this.when_met(condition, &rules::IF, &mut |this| {
                this.jump(done, then, Mark::default())
            });
            this.jump(done, otherwise, Mark::default());
        })
    }

    /// `&&` if the right operand is `needed_if` the left is true, and else `||`.
    pub(super) fn short_circuit(
        &mut self,
        first: Expr,
        right: &tree::Expr,
        needed_if: bool,
    ) -> Expr {
        if first.kind == bils::ExprKind::Bool(!needed_if) {
            return first;
        }
        let (mut statements, second) = self.apart(|this| this.value(right));
        if statements.is_empty() {
            return if needed_if {
                term::and(first, second)
            } else {
                term::or(first, second)
            };
        }
        self.region(&Ty::new(front::ty::Head::Bool, Vec::new()), |this, done| {
            statements.push(Statement::Jump(done, second, Mark::default()));
            let decided = vec![Statement::Jump(
                done,
                term::boolean(!needed_if),
                Mark::default(),
            )];
            let (then, otherwise) = if needed_if {
                (statements, decided)
            } else {
                (decided, statements)
            };
            this.statements.push(Statement::If {
                condition: first,
                then,
                otherwise,
                mark: Mark::default(),
            });
        })
    }

    pub(super) fn matching(&mut self, ty: &Ty, scrutinee: &tree::Expr, arms: &[Arm]) -> Expr {
        let place = self.scrutinee(scrutinee, arms.iter().map(|arm| &arm.pattern));
        self.region(ty, |this, done| {
            for (position, arm) in arms.iter().enumerate() {
                let Some(guard) = &arm.guard else {
                    // The arms cover every value, so the last one needs no test.
                    let test = if position + 1 == arms.len() {
                        term::boolean(true)
                    } else {
                        this.test(&arm.pattern, &place)
                    };
                    this.when(test, &rules::MATCH, &mut |this| {
                        this.bind(&arm.pattern, place.clone(), Style::Name);
                        this.jump(done, &arm.body, Mark::default());
                    });
                    continue;
                };
                for pattern in this.guarded_alternatives(&arm.pattern) {
                    this.when_guarded(&pattern, &place, guard, &mut |this| {
                        this.jump(done, &arm.body, Mark::default());
                    });
                }
            }
            this.statements
                .push(Statement::Stop(term::bot(Stop::Plain)));
        })
    }

    fn when_guarded(
        &mut self,
        pattern: &tree::Pattern,
        place: &Place,
        guard: &tree::Expr,
        then: &mut dyn FnMut(&mut Self),
    ) {
        let (test, visible) = (self.test(pattern, place), self.visible.len());
        let (mut bindings, bound) = self.apart(|this| {
            this.bind(pattern, place.clone(), Style::Name);
            this.visible[visible..].to_vec()
        });
        self.visible.extend(bound);
        let is_pure = |statement: &Statement| matches!(statement, Statement::Step(step) if term::is_pure_step(step));
        // With the variables bound first there is one test, and so one place for the arms that follow.
        if bindings.iter().all(is_pure) && !has_let(guard) {
            self.statements.extend(bindings);
            let condition = self.short_circuit(test, guard, true);
            self.when(condition, &rules::MATCH, then);
        } else {
            self.when(test, &rules::MATCH, &mut |this| {
                this.statements.append(&mut bindings);
                this.when_met(guard, &rules::MATCH, then);
            });
        }
        self.visible.truncate(visible);
    }

    pub(super) fn labelled(&mut self, ty: &Ty, label: tree::Label, body: &tree::Expr) -> Expr {
        self.region(ty, |this, done| {
            this.loops.insert(label, (done, done));
            this.jump(done, body, Mark::default());
        })
    }

    /// `pass` is given the label of the next pass, and must end in a jump.
    pub(super) fn repeat(&mut self, rule: &'static Rule, pass: impl FnOnce(&mut Self, Label)) {
        let again = self.label();
        let (body, ()) = self.apart(|this| pass(this, again));
        let mark = self.here(Role::Statement, rule);
        self.statements.push(Statement::Loop {
            label: again,
            body,
            mark,
        });
    }

    pub(super) fn looping(
        &mut self,
        ty: &Ty,
        label: tree::Label,
        condition: Option<&tree::Expr>,
        body: &tree::Expr,
    ) -> Expr {
        self.region(ty, |this, done| {
            this.repeat(&rules::LOOP, |this, again| {
                this.loops.insert(label, (done, again));
                let mut pass = |this: &mut Self| {
                    this.effect(body);
                    let mark = this.here(Role::Expression, &rules::LOOP);
                    this.go_to(again, mark);
                };
                let Some(condition) = condition else {
                    return pass(this);
                };
                this.when_met(condition, &rules::LOOP, &mut pass);
                this.go_to(done, Mark::default());
            });
        })
    }
}
