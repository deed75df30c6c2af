//! `for` over a range. The front end writes a `for` over a list as one too.

use bils::{BinaryOp, Binder, Expr, Mark};
use front::tree::{self, ExprKind as Rust, ForRange};
use front::ty::{Head, Ty};

use super::variable::Style;
use super::{Lowering, Place};
use crate::flow::{self, Label, Statement};
use crate::{Role, rules, term};

/// Whether it only reads a variable that never changes, a part of one, or the length of one.
fn is_fixed(expr: &tree::Expr, locals: &[tree::Local]) -> bool {
    match &expr.kind {
        Rust::Local(id) => !locals[id.0].changes,
        Rust::Borrow(false, whole) | Rust::Field(whole, _) => is_fixed(whole, locals),
        Rust::Deref(pointer) => *pointer.ty.head() == Head::Ref(false) && is_fixed(pointer, locals),
        Rust::Intrinsic(name, _, operands) => {
            *name == tree::Intrinsic::SeqLen && is_fixed(&operands[0], locals)
        }
        _ => false,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn for_range(&mut self, range: &ForRange) -> Expr {
        let variable = range.pattern.variable();
        let stem = variable.map_or("count".into(), |id| self.locals[id.0].name.clone());
        // A closure that is made in the body may outlive its pass, so each pass then has its own variable.
        let has_closure = range
            .body
            .any(&mut |part| matches!(part.kind, Rust::Closure(_)));
        let counts_itself = variable
            .filter(|id| !self.locals[id.0].changes && (self.locals[id.0].hidden || !has_closure));
        let name = if counts_itself == variable {
            stem.to_string()
        } else {
            format!("{stem}__next")
        };
        let start = self.value(&range.start);
        let Place::Ref(counter) = self.location(&name, start) else {
            unreachable!("a location is a `ref`")
        };
        self.link_last_step(&rules::FOR);
        let mut end = self.value(&range.end);
        if !is_fixed(&range.end, self.locals) {
            end = self.named(&format!("{stem}__end"), end);
        }
        let op = if range.inclusive {
            BinaryOp::LessEqual
        } else {
            BinaryOp::Less
        };
        self.region(&Ty::unit(), |this, done| {
            this.repeat(&rules::FOR, |this, again| {
                this.when(
                    term::binary(op, term::deref(&counter), end),
                    &rules::FOR,
                    &mut |this| {
                        match counts_itself {
                            Some(id) => this.introduce(id, Place::Ref(counter.clone())),
                            None => this.destructure(
                                &range.pattern,
                                term::deref(&counter),
                                Style::Location,
                            ),
                        }
                        this.pass(range, done);
                        this.perform(term::assign(
                            &counter,
                            term::binary(BinaryOp::Add, term::deref(&counter), term::int(1)),
                        ));
                        let mark = this.here(Role::Expression, &rules::FOR);
                        this.go_to(again, mark);
                    },
                );
                this.go_to(done, Mark::default());
            });
        })
    }

    /// The body, from which `continue` leads to the step of the counter.
    fn pass(&mut self, range: &ForRange, done: Label) {
        let advance = self.label();
        self.loops.insert(range.label, (done, advance));
        let (body, ()) = self.apart(|this| this.effect(&range.body));
        if flow::exits(&body).jumps.contains(&advance) {
            self.statements.push(Statement::Block {
                label: advance,
                result: Binder::Unit,
                body,
            });
        } else {
            self.statements.extend(body);
        }
    }
}
