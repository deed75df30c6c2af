//! Keeps a `&mut` that goes ever deeper into a value from wrapping its getter and setter at each level.
//!
//! In `insert(&mut node.left, key)` the getter and the setter of the argument call those of `node`, so at
//! depth `n` each access would pass through `n` of them. The callee is given a new location instead, which
//! is written back when it returns. That is exact if the borrow has ended by then, since nothing else may
//! look at the target while it lasts, and nothing looks at it after a panic.
//!
//! In a loop, as with `cursor = &mut node.left`, nothing tells when the borrow ends. So there the copy only answers
//! reads, and each write still goes all the way up.

use bils::{Binder, Expr, Name, Step, StepKind};
use front::tree::{self, ExprKind as Rust, Instance, Intrinsic};
use front::ty::{Head, Ty};
use front::{LangType, Program};
use rustc_hash::FxHashSet;

use super::{Lowering, Place};
use crate::layout::Layouts;
use crate::{Role, rules, term};

impl Lowering<'_, '_> {
    pub(super) fn call_with(
        &mut self,
        callee: &Instance,
        arguments: &[tree::Expr],
        call: &tree::Expr,
    ) -> Expr {
        let mut operands = self.operands(arguments);
        let lent: Vec<usize> = (0..arguments.len())
            .filter(|index| {
                !call.span.in_library() && self.is_worth_copying(callee, &arguments[*index])
            })
            .collect();
        if lent.is_empty() || self.may_keep_borrow(arguments, &call.ty) || self.has_other_ways_in()
        {
            return self.call(callee, term::pack(operands));
        }
        for (index, operand) in operands.iter_mut().enumerate() {
            let value = std::mem::replace(operand, term::unit());
            *operand = if lent.contains(&index) {
                self.unpacked("part", value)
            } else {
                self.named("operand", value)
            };
        }
        let mut copies = Vec::new();
        for index in lent {
            let target = Place::Behind(operands[index].clone());
            let name = self.copy_of(target.clone());
            operands[index] = self.borrow_mutably(Place::Ref(name.clone()));
            copies.push((target, name));
        }
        let result = self.call(callee, term::pack(operands));
        let result = self.marked(result, &rules::CALL);
        let result = if call.ty.is_unit() {
            self.perform(result);
            term::unit()
        } else {
            self.named("result", result)
        };
        for (target, name) in copies {
            let write = self.write(target, term::deref(&name));
            self.perform(write);
        }
        result
    }

    /// Whether an assignment points a variable at a part of a tree.
    pub(super) fn is_cursor(&self, target: &tree::Expr, assignment: &tree::Expr) -> bool {
        matches!(target.kind, Rust::Local(_))
            && !assignment.span.in_library()
            && *target.ty.head() == Head::Ref(true)
            && self.context.layouts.holds_node(target.ty.inner())
            && !self.has_other_ways_in()
    }

    /// The same `&mut`, which keeps a copy of its target.
    pub(super) fn remembering(&mut self, pair: Expr) -> Expr {
        let target = Place::Behind(self.unpacked("part", pair));
        let (copy, new) = (self.copy_of(target.clone()), self.names.reusable("new"));
        let keep = StepKind::Do(term::assign(&copy, term::var(&new)));
        let set = Expr::block(vec![keep.into()], self.write(target, term::var(&new)));
        term::pack(vec![
            term::fun(Binder::Unit, term::deref(&copy)),
            term::fun(term::binder(&new), set),
        ])
    }

    /// A new location with the target's value.
    fn copy_of(&mut self, target: Place) -> Name {
        let (name, value) = (self.names.fresh("lent"), self.read(target));
        let mark = self.here(Role::Expression, &rules::LENDING);
        let kind = StepKind::Ref(name.clone(), value);
        self.step(Step { kind, mark });
        name
    }

    /// Only a slice or a tree has ever smaller parts of its own type. To copy anything else could cost more.
    fn is_worth_copying(&self, callee: &Instance, argument: &tree::Expr) -> bool {
        let (program, layouts) = (self.context.program, &self.context.layouts);
        if *argument.ty.head() != Head::Ref(true) {
            return false;
        }
        let is_slice = is_slice(layouts, argument.ty.inner());
        if !is_slice && !layouts.holds_node(argument.ty.inner()) {
            return false;
        }
        let callee = program.position(callee);
        let is_recursion = || {
            self.position
                .is_some_and(|caller| leads_to(program, callee, caller))
        };
        match &reborrowed(argument).kind {
            Rust::Local(id) if self.parameters.contains(id) && !self.locals[id.0].changes => false,
            Rust::Borrow(_, place) if is_in_variable(place) => false,
            // Each write through a part of a slice copies that part, so it pays from the first call on.
            Rust::Call(..) if is_slice => leads_to(program, callee, callee),
            _ => is_recursion(),
        }
    }

    /// Whether the callee has somewhere to leave a borrow.
    fn may_keep_borrow(&self, arguments: &[tree::Expr], result: &Ty) -> bool {
        let layouts = &self.context.layouts;
        let mut targets = arguments.iter().map(|argument| match argument.ty.head() {
            Head::Ref(_) => argument.ty.inner(),
            _ => &argument.ty,
        });
        can_hold_borrow(layouts, result) || targets.any(|ty| can_hold_borrow(layouts, ty))
    }

    /// Whether a raw pointer or a static may lead to what is borrowed.
    fn has_other_ways_in(&self) -> bool {
        let (program, layouts) = (self.context.program, &self.context.layouts);
        let is_raw = |ty: &Ty| {
            matches!(
                layouts.lang(ty),
                Some(LangType::ConstPointer | LangType::MutPointer)
            )
        };
        let may_be_lent =
            |ty: &Ty| matches!(ty.head(), Head::Array | Head::Slice) || layouts.is_recursive(ty);
        let mut is_way_in = |expr: &tree::Expr| match &expr.kind {
            Rust::Intrinsic(Intrinsic::StaticPlace, types, _) => {
                can_hold_borrow(layouts, &types[0]) || layouts.mentions(&types[0], may_be_lent)
            }
            _ => false,
        };
        *self.context.has_other_ways_in.get_or_init(|| {
            let mut bodies = program
                .functions
                .iter()
                .map(|function| &function.body.value);
            program.data.keys().any(is_raw) || bodies.any(|body| body.any(&mut is_way_in))
        })
    }
}

fn can_hold_borrow(layouts: &Layouts, ty: &Ty) -> bool {
    layouts.mentions(ty, |part| {
        matches!(part.head(), Head::Ref(true) | Head::Function(..))
    })
}

fn is_slice(layouts: &Layouts, ty: &Ty) -> bool {
    *ty.head() == Head::Slice || layouts.lang(ty) == Some(LangType::Str)
}

/// Without any `&mut *` before it.
fn reborrowed(mut pointer: &tree::Expr) -> &tree::Expr {
    while let Rust::Borrow(true, place) = &pointer.kind
        && let Rust::Deref(inner) = &place.kind
        && *inner.ty.head() == Head::Ref(true)
    {
        pointer = inner;
    }
    pointer
}

/// Whether the place lies in a variable itself, and not behind a `&mut`.
fn is_in_variable(place: &tree::Expr) -> bool {
    match &place.kind {
        Rust::Local(_) => true,
        Rust::Field(base, _) | Rust::Index(base, _) => is_in_variable(base),
        Rust::Deref(pointer) => match &pointer.kind {
            Rust::Borrow(_, base) => is_in_variable(base),
            _ => *pointer.ty.head() != Head::Ref(true) && is_in_variable(pointer),
        },
        _ => false,
    }
}

/// Whether the first function names the second, directly or through others.
fn leads_to(program: &Program, first: usize, second: usize) -> bool {
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![first]);
    while let Some(caller) = waiting.pop() {
        program.functions[caller].body.value.any(&mut |expr| {
            if let Rust::Call(callee, _) | Rust::Function(callee) = &expr.kind
                && seen.insert(program.position(callee))
            {
                waiting.push(program.position(callee));
            }
            false
        });
    }
    seen.contains(&second)
}
