//! Variables.

use bils::{Binding, Expr, ExprKind, Name, StepKind};
use front::tree::{self, ExprKind as Rust, Local, LocalId};
use front::ty::{Head, Ty};

use super::Lowering;
use super::place::{Place, is_unpacked};
use crate::flow::Statement;
use crate::{Holder, Role, Variable, rules, term};

/// How a variable that never changes is bound.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// With `ref`, as a parameter or a `let` statement of the user's is.
    Location,
    /// With `let`.
    Name,
}

/// Whether the user wrote it.
fn is_users(local: &Local) -> bool {
    !local.hidden && !local.span.in_library()
}

/// The variable that is the expression's value.
fn returned(body: &tree::Expr) -> Option<LocalId> {
    match &body.kind {
        Rust::Local(id) => Some(*id),
        Rust::Block(_, last) | Rust::Move(last) => returned(last),
        _ => None,
    }
}

impl Lowering<'_, '_> {
    pub(super) fn is_location(&self, id: LocalId, style: Style) -> bool {
        let local = &self.locals[id.0];
        let is_callable = matches!(local.ty.head(), Head::Ref(true) | Head::Function(..));
        local.changes || style == Style::Location && is_users(local) && !is_callable
    }

    pub(super) fn declare(&mut self, id: LocalId, mut value: Expr, style: Style) {
        let local = &self.locals[id.0];
        value.mark.comment.take_if(|field| *field == local.name);
        let place = if self.is_location(id, style) {
            self.location(&local.name, value)
        } else if *local.ty.head() == Head::Ref(true) {
            Place::Value(if is_unpacked(&value) && !is_users(local) {
                value
            } else {
                self.unpacked(&local.name, value)
            })
        } else if !is_users(local) && term::is_atomic(&value) {
            Place::Value(value)
        } else {
            let (value, name) = (self.opened(value), self.names.fresh(&local.name));
            self.step(match value.kind {
                ExprKind::Fun(None, function) => StepKind::LetFun {
                    name: name.clone(),
                    recursive: false,
                    function: *function,
                },
                _ => StepKind::Let(term::binder(&name), value),
            });
            Place::Value(term::var(&name))
        };
        self.link_last_step(match (local.ty.head(), &place) {
            (Head::Ref(true), Place::Value(_)) => &rules::MUTABLE_REFERENCE,
            (Head::Function(..), _) => &rules::CLOSURE,
            _ => &rules::VARIABLE,
        });
        self.introduce(id, place);
    }

    pub(super) fn introduce(&mut self, id: LocalId, place: Place) {
        if is_users(&self.locals[id.0]) {
            self.visible.push(id);
        }
        match &place {
            Place::Ref(name)
            | Place::Value(Expr {
                kind: ExprKind::Var(name),
                ..
            }) => self.note_local(id, name),
            _ => {}
        }
        self.places.insert(id, place);
    }

    /// Records that the binding holds the variable, if a proof can be told by that.
    pub(super) fn note_local(&mut self, id: LocalId, name: &Name) {
        let local = &self.locals[id.0];
        if is_users(local) {
            self.note_variable(
                name,
                Holder::User(local.name.clone(), local.span),
                &local.ty,
            );
        } else if local.changes
            && let Some(position) = self.position
        {
            let function = &self.context.program.functions[position];
            if let Some(own) = function.path.last()
                && returned(&function.body.value) == Some(id)
            {
                self.note_variable(name, Holder::Result(own.clone()), &local.ty);
            }
        }
    }

    /// A `move` closure gets a copy of a variable, under its name, and the user takes it for the same one.
    pub(super) fn note_capture(&mut self, pattern: &tree::Pattern, value: &tree::Expr) {
        let (Some(copy), Some(original)) = (pattern.variable(), returned(value)) else {
            return;
        };
        let (own, original) = (&self.locals[copy.0], &self.locals[original.0]);
        if own.hidden
            && own.name == original.name
            && is_users(original)
            && let Some(Place::Ref(name)) = self.places.get(&copy).cloned()
        {
            self.note_variable(
                &name,
                Holder::User(own.name.clone(), original.span),
                &own.ty,
            );
        }
    }

    pub fn note_variable(&mut self, name: &Name, holder: Holder, ty: &Ty) {
        self.context.findings.variables.push(Variable {
            side: self.context.side,
            binding: Binding(name.clone()),
            holder,
            fields: self.context.layouts.fields(ty),
        });
    }

    /// Links the step that was just made to the statement in hand.
    pub(super) fn link_last_step(&mut self, rule: &'static crate::Rule) {
        if matches!(self.statements.last(), Some(Statement::Step(step)) if step.mark.origin.is_none())
        {
            let mark = self.here(Role::Statement, rule);
            if let Some(Statement::Step(step)) = self.statements.last_mut() {
                step.mark.origin = mark.origin;
            }
        }
    }
}
