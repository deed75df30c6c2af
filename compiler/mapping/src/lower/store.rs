//! Reads and writes the locations that all functions share.

use bils::helper::{Helper, SeqOp};
use bils::{Expr, Step, StepKind};
use front::Program;
use front::tree::{self, ExprKind as Rust, Intrinsic};
use front::ty::Ty;

use super::{Lowering, Place};
use crate::context::stores::{Static, Store, StoreKind};
use crate::term::{self, apply, var};
use crate::{Role, rules};

impl Lowering<'_, '_> {
    /// The location that the expression is a `&mut` to, if it is a store or a static.
    pub(super) fn shared_place(&mut self, pointer: &tree::Expr) -> Option<Place> {
        let Rust::Intrinsic(which, types, arguments) = &pointer.kind else {
            return None;
        };
        match which {
            Intrinsic::StaticPlace => Some(self.static_place(&arguments[0])),
            _ if arguments.is_empty() => {
                let kind = StoreKind::of(*which, types)?;
                Some(Place::Ref(self.context.store(&kind).name.clone()))
            }
            _ => None,
        }
    }

    pub(super) fn on_store(&mut self, which: Intrinsic, types: &[Ty], operands: Vec<Expr>) -> Expr {
        let kind = StoreKind::of(which, types).expect("the intrinsic is about a store");
        if operands.is_empty() {
            let place = Place::Ref(self.context.store(&kind).name.clone());
            return self.borrow_mutably(place);
        }
        self.add_to_store(&kind, term::pack(operands))
    }

    /// Calls a helper of sequences on the store and the other operands.
    pub fn in_store(&mut self, kind: &StoreKind, op: SeqOp, mut operands: Vec<Expr>) -> Expr {
        let Store { name, entry, .. } = self.context.store(kind).clone();
        operands.insert(0, term::deref(&name));
        self.context.call_for(Helper::Seq(op), entry, operands)
    }

    /// Changes the store by a helper of sequences.
    pub fn change_store(&mut self, kind: &StoreKind, op: SeqOp, operands: Vec<Expr>) {
        let changed = self.in_store(kind, op, operands);
        let name = self.context.store(kind).name.clone();
        self.perform(term::assign(&name, changed));
    }

    /// Gives the new entry's index.
    pub fn add_to_store(&mut self, kind: &StoreKind, entry: Expr) -> Expr {
        self.context.store(kind).grows = true;
        let entry = self.named("entry", entry);
        let index = self.in_store(kind, SeqOp::Len, Vec::new());
        let index = self.named("index", index);
        self.change_store(kind, SeqOp::Push, vec![entry]);
        index
    }

    /// `first` is the call that gives the static's first value.
    pub(super) fn static_place(&mut self, first: &tree::Expr) -> Place {
        let Rust::Call(instance, _) = &first.kind else {
            unreachable!("a static is a function of nothing");
        };
        let position = self.context.program.position(instance);
        self.function_value(instance);
        let statics = &self.context.statics;
        if let Some(known) = statics.iter().find(|it| it.first == position) {
            return Place::Ref(known.name.clone());
        }
        let name = self.context.functions[position].clone();
        let name = self.context.names.late(&name, "__static");
        self.context.statics.push(Static {
            name: name.clone(),
            ty: first.ty.clone(),
            first: position,
        });
        Place::Ref(name)
    }

    /// Gives the statics their first values, unless an earlier call has. Gives the steps that declare them.
    pub fn start_statics(&mut self) -> Vec<Step> {
        if self.context.statics.is_empty() {
            return Vec::new();
        }
        let is_started = self.context.names.late("started", "__static");
        let mut declarations = vec![StepKind::Ref(is_started.clone(), term::boolean(false))];
        let mut steps = vec![StepKind::Do(term::assign(&is_started, term::boolean(true))).into()];
        let program = self.context.program;
        let mut statics = std::mem::take(&mut self.context.statics);
        // One that another's first value needs has fewer of its own, unless they need each other.
        statics.sort_by_cached_key(|it| needed_by(program, it.first).len());
        for Static { name, ty, first } in statics {
            let function = &program.functions[first];
            if needed_by(program, first).contains(&first) {
                let what = "a static that can change, and whose first value leads back to it";
                self.context.refuse(function.span, what);
            } else if !program.is_main() && self.context.layouts.lives_in_a_call(&ty) {
                let what = format_args!("a static of type `{ty}` that can change, outside `main`");
                self.context.refuse(function.span, what);
            }
            let mut value = var(&self.context.functions[first]);
            if !super::function::is_literal(function) {
                value = apply(value, term::unit());
            }
            declarations.push(StepKind::Ref(name.clone(), self.filler(&ty)));
            steps.push(StepKind::Do(term::assign(&name, value)).into());
        }
        let start = Expr::block(steps, term::unit());
        self.perform(term::choose(term::deref(&is_started), term::unit(), start));
        let mut marked = Vec::new();
        for kind in declarations {
            self.context.findings.has_statics = true;
            let mark = self.context.mark(None, Role::Support, &rules::STATIC);
            marked.push(Step { kind, mark });
        }
        marked
    }
}

/// The positions of the functions that one calls, directly or not.
fn needed_by(program: &Program, function: usize) -> Vec<usize> {
    let (mut found, mut waiting) = (Vec::new(), vec![function]);
    while let Some(next) = waiting.pop() {
        program.functions[next].body.value.any(&mut |part| {
            if let Rust::Call(callee, _) = &part.kind
                && !found.contains(&program.position(callee))
            {
                found.push(program.position(callee));
                waiting.push(program.position(callee));
            }
            false
        });
    }
    found
}
