//! Gives each temporary its scope, by the Reference's chapter on destructors.
//!
//! A value that is used as a place lives in a temporary until the end of the nearest temporary scope, such as its
//! statement. A `let` *extends* the temporaries that its value borrows directly, to the end of the block:
//!
//! ```text
//! let x = (&a(), b().len());    // as written
//! let x = held s1 (&temporary(after s1) a(), len(&temporary(s1) b()));
//! ```
//!
//! Only a value that may need a drop gets a `Temporary`, and only a scope that has one gets a node.

use super::Context;
use super::uses::{Access, each_operand};
use crate::Edition;
use crate::lang::LangType;
use crate::tree::{
    BinaryOp, BindBy, Expr, ExprKind, Lifetime, Pattern, PatternKind, ScopeId, Statement,
};
use crate::ty::{Head, Ty};

/// How an expression stands to the `let` around it, which is named by its scope.
#[derive(Clone, Copy, Default)]
struct Extension {
    /// It is an extending expression: what it borrows is extended.
    extending: Option<ScopeId>,
    /// Its own temporary is extended.
    extended: Option<ScopeId>,
}

struct Scopes<'c, 's, 'a> {
    context: &'c mut Context<'s, 'a>,
    edition: Edition,
    /// The open scopes, innermost last, and whether a temporary names each.
    open: Vec<(ScopeId, bool)>,
}

pub(super) fn assign_scopes(context: &mut Context, body: &mut Expr) {
    let edition = if context.in_library {
        Edition::E2024
    } else {
        context.items.edition
    };
    Scopes {
        context,
        edition,
        open: Vec::new(),
    }
    .scoped(body, None);
}

impl Scopes<'_, '_, '_> {
    /// Runs `work` in a new temporary scope, and puts `node` around the expression if a temporary lives there.
    fn within(
        &mut self,
        expr: &mut Expr,
        node: fn(ScopeId, Box<Expr>) -> ExprKind,
        work: impl FnOnce(&mut Self, &mut Expr, ScopeId),
    ) {
        let id = self.context.new_scope();
        self.open.push((id, false));
        work(self, expr, id);
        if let Some((_, true)) = self.open.pop() {
            expr.enclose(|inner| node(id, inner));
        }
    }

    /// A value at whose end its temporaries die.
    fn scoped(&mut self, expr: &mut Expr, extending: Option<ScopeId>) {
        self.within(expr, ExprKind::Scope, |this, expr, _| {
            this.value(
                expr,
                Extension {
                    extending,
                    extended: None,
                },
            )
        });
    }

    fn operand(&mut self, expr: &mut Expr, access: Access, extension: Extension) {
        self.value(expr, extension);
        if !matches!(access, Access::Take) && !expr.is_place() {
            self.hold(expr, extension.extended);
        }
    }

    fn hold(&mut self, value: &mut Expr, extended: Option<ScopeId>) {
        if !may_need_drop(&value.ty) {
            return;
        }
        let mut open = self.open.iter_mut().rev();
        let (id, is_used) = open
            .find(|(id, _)| extended.is_none_or(|own| own == *id))
            .expect("the scope is open");
        *is_used = true;
        let lifetime = if extended.is_some() {
            Lifetime::After(*id)
        } else {
            Lifetime::Until(*id)
        };
        value.enclose(|value| ExprKind::Temporary(lifetime, value));
    }

    fn value(&mut self, expr: &mut Expr, extension: Extension) {
        let Extension {
            extending,
            extended,
        } = extension;
        let passed_on = Extension {
            extending,
            extended: None,
        };
        let is_inclusive_range =
            self.context.items.lang_of(&expr.ty) == Some(LangType::RangeInclusive);
        match &mut expr.kind {
            // What the compiler adds, such as a coercion, neither extends nor hides what is written under it.
            ExprKind::Borrow(_, place) | ExprKind::Deref(place) | ExprKind::Field(place, _)
                if expr.is_implicit =>
            {
                self.operand(place, Access::Read, extension)
            }
            ExprKind::Unsize(_) | ExprKind::Call(..) | ExprKind::Construct { .. }
                if expr.is_implicit =>
            {
                expr.children_mut(|operand| self.value(operand, passed_on))
            }
            ExprKind::Borrow(_, place) => self.operand(
                place,
                Access::Read,
                Extension {
                    extending,
                    extended: extending.or(extended),
                },
            ),
            ExprKind::Field(base, _) | ExprKind::Deref(base) => self.operand(
                base,
                Access::Read,
                Extension {
                    extending: None,
                    extended,
                },
            ),
            ExprKind::Index(base, index) => {
                self.operand(
                    base,
                    Access::Read,
                    Extension {
                        extending: None,
                        extended,
                    },
                );
                self.value(index, Extension::default());
            }
            // `a..b` is a struct expression, and `a..=b` a call.
            ExprKind::Construct { .. } if is_inclusive_range => {
                self.operands(expr, Extension::default())
            }
            ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Cast(_)
            | ExprKind::Construct { .. } => self.operands(expr, passed_on),
            ExprKind::Binary(op, ..) if op.is_lazy() => {
                expr.children_mut(|side| self.scoped(side, None))
            }
            _ => self.control(expr, extending),
        }
    }

    fn operands(&mut self, expr: &mut Expr, extension: Extension) {
        each_operand(expr, Access::Take, &mut |operand, access| match access {
            Access::Take => self.value(operand, extension),
            _ => self.operand(operand, access, Extension::default()),
        });
    }

    fn control(&mut self, expr: &mut Expr, extending: Option<ScopeId>) {
        match &mut expr.kind {
            ExprKind::Block(statements, tail) if !expr.is_implicit => {
                statements
                    .iter_mut()
                    .for_each(|statement| self.statement(statement));
                match self.edition {
                    Edition::E2021 => self.value(
                        tail,
                        Extension {
                            extending,
                            extended: None,
                        },
                    ),
                    Edition::E2024 => self.scoped(tail, extending),
                }
            }
            ExprKind::If(condition, then, otherwise) => {
                match self.edition {
                    Edition::E2021 => self.condition(condition),
                    Edition::E2024 => self.held_condition(condition),
                }
                self.scoped(then, extending);
                self.scoped(otherwise, extending);
            }
            ExprKind::Match(scrutinee, arms) => {
                self.operand(scrutinee, Access::Read, Extension::default());
                for arm in arms {
                    arm.guard
                        .iter_mut()
                        .for_each(|guard| self.held_condition(guard));
                    self.scoped(&mut arm.body, extending);
                }
            }
            ExprKind::While(_, condition, body) => {
                self.held_condition(condition);
                self.scoped(body, None);
            }
            ExprKind::ForRange(range) => {
                self.value(&mut range.start, Extension::default());
                self.value(&mut range.end, Extension::default());
                self.scoped(&mut range.body, None);
            }
            ExprKind::Labelled(_, body) => self.value(
                body,
                Extension {
                    extending,
                    extended: None,
                },
            ),
            ExprKind::Loop(_, body) | ExprKind::DebugOnly(body) => self.scoped(body, None),
            ExprKind::Closure(closure) => self.scoped(&mut closure.body, None),
            // A `for` has asked for one.
            ExprKind::Scope(_, inner) => {
                *expr = inner.take();
                self.scoped(expr, None);
            }
            _ => self.operands(expr, Extension::default()),
        }
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Expr(expr) => self.within(expr, ExprKind::Scope, |this, expr, _| {
                this.value(expr, Extension::default());
                this.hold(expr, None);
            }),
            Statement::Let { value: None, .. } => {}
            Statement::Let {
                pattern,
                value: Some(value),
                otherwise,
                ..
            } => {
                let access = if pattern.variable().is_some() {
                    Access::Take
                } else {
                    Access::Read
                };
                self.within(value, ExprKind::Held, |this, value, id| {
                    let extension = Extension {
                        extending: Some(id),
                        extended: is_extending(pattern).then_some(id),
                    };
                    this.operand(value, access, extension);
                });
                otherwise
                    .iter_mut()
                    .for_each(|block| self.scoped(block, None));
            }
        }
    }

    fn held_condition(&mut self, condition: &mut Expr) {
        self.within(condition, ExprKind::Held, |this, condition, _| {
            this.condition(condition)
        });
    }

    /// What a `let` in it matches lives on in the scope around it.
    fn condition(&mut self, condition: &mut Expr) {
        match &mut condition.kind {
            ExprKind::Binary(BinaryOp::And, ..) => {
                condition.children_mut(|part| self.condition(part))
            }
            ExprKind::Let(_, value) => self.operand(value, Access::Read, Extension::default()),
            _ => self.scoped(condition, None),
        }
    }
}

/// Whether a written `ref` stands in it, and not under a written `&`.
fn is_extending(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Bind(_, by, _) => *by != BindBy::Value && !pattern.is_implicit,
        PatternKind::Deref(_) if !pattern.is_implicit => false,
        _ => {
            let mut found = false;
            pattern.children(|part| found |= is_extending(part));
            found
        }
    }
}

fn may_need_drop(ty: &Ty) -> bool {
    match ty.head() {
        Head::Data(..) | Head::Parameter(..) | Head::Projection(..) | Head::Opaque(..) => true,
        Head::Tuple | Head::Array => ty.arguments().iter().any(may_need_drop),
        _ => false,
    }
}
