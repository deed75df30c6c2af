//! Places, their types, and the values that are taken or borrowed from them.

use syntax::ast::FunctionKind;

use super::{Builder, Value};
use crate::Span;
use crate::borrowck::faults::Immovable;
use crate::borrowck::graph::{Access, BorrowKind, Event, Place, Step};
use crate::borrowck::regions::{Annotated, AnnotatedType, Region};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Expr, ExprKind, Lifetime};
use crate::ty::{HAS_CLOSURE, Head, Predicate, Ty};

impl Builder<'_, '_, '_> {
    /// Evaluates what the place is computed from. A value gets a temporary.
    pub(super) fn place(&mut self, expr: &Expr) -> Place {
        match &expr.kind {
            ExprKind::Local(id) => self.local(*id).into(),
            ExprKind::Field(base, index) => self.place(base).then(
                Step::Field {
                    variant: 0,
                    index: *index,
                },
                &expr.ty,
            ),
            ExprKind::Deref(pointer) => self.place(pointer).then(deref_step(&pointer.ty), &expr.ty),
            ExprKind::Index(list, index) => {
                let place = self.place(list);
                self.discard(index);
                // A vector's own indexing gives a reference to the element, where ours gives one to the slice.
                if self.is_overloaded(list) {
                    return self.element_of_vector(&place, expr);
                }
                place.then(Step::Index, &expr.ty)
            }
            ExprKind::Temporary(lifetime, value) => {
                let (Lifetime::Until(id) | Lifetime::After(id)) = lifetime;
                let own = self
                    .frame
                    .scopes
                    .iter()
                    .rposition(|scope| scope.id == Some(*id));
                let is_extended = matches!(lifetime, Lifetime::After(_));
                self.temporary(value, own.map_or(0, |own| own - usize::from(is_extended)))
            }
            // Elaboration gives no scope to one that has nothing to drop, so it gets the longest.
            _ => self.temporary(expr, 0),
        }
    }

    fn is_overloaded(&self, place: &Expr) -> bool {
        let ExprKind::Deref(pointer) = &place.kind else {
            return false;
        };
        let ExprKind::Call(instance, _) = &pointer.kind else {
            return false;
        };
        matches!(
            self.types.items[instance.function].lang,
            Some(LangFunction::Deref | LangFunction::DerefMut)
        )
    }

    fn element_of_vector(&mut self, slice: &Place, element: &Expr) -> Place {
        let is_mutable = !slice.is_behind_shared();
        let reference = self.borrow(
            &slice.then(Step::Index, &element.ty),
            is_mutable.into(),
            element.span,
        );
        let holder = reference.holder.expect("a reference has a region");
        Place::from(holder).then(
            Step::Deref {
                mutable: is_mutable,
            },
            &element.ty,
        )
    }

    fn temporary(&mut self, expr: &Expr, scope: usize) -> Place {
        let is_static = self.is_constant || self.may_be_promoted(expr);
        let value = self.value(expr);
        let variable = self.variable(None, value.ty, expr.span);
        self.define(variable, &[value.holder], expr.span);

        if !is_static {
            self.frame.scopes[scope].variables.push(variable);
        }
        variable.into()
    }

    /// Whether rustc may put the value in static memory, so that a reference to it lives for ever.
    fn may_be_promoted(&self, expr: &Expr) -> bool {
        let items = self.types.items;
        let is_constant = match &expr.kind {
            ExprKind::Local(_) => false,
            // It may be a `const` block.
            ExprKind::Block(..) => {
                let mut is_outer =
                    |part: &Expr| matches!(part.kind, ExprKind::Local(id) if self.is_declared(id));
                return !expr.any(&mut is_outer);
            }
            ExprKind::Call(instance, arguments) => {
                let function = &items[instance.function];
                let allocates = matches!(
                    items.lang_of(&expr.ty),
                    Some(LangType::Vec | LangType::String)
                );
                !matches!(function.syntax.kind, FunctionKind::Plain)
                    || items.in_library(function.module)
                        && (arguments.is_empty() || expr.is_implicit)
                        && !allocates
            }
            _ => true,
        };
        let mut are_parts_constant = is_constant;
        expr.children(|part| are_parts_constant = are_parts_constant && self.may_be_promoted(part));
        are_parts_constant
    }

    /// Its type, and the regions of the references that must outlive a borrow of it.
    pub(super) fn type_of(&mut self, place: &Place) -> (Annotated, Vec<Region>) {
        let (mut ty, mut supports) = (self.frame.graph[place.root].ty.clone(), Vec::new());
        for (step, erased) in &place.path {
            // What a `&` refers to does not depend on the way to that `&`.
            if *step == (Step::Deref { mutable: false }) {
                supports.clear();
            }
            if step.is_reference() {
                supports.extend(ty.own.first());
            }
            let part = match *step {
                _ if !ty.has_regions => None,
                Step::Field { variant, index } => self.types.field(&ty, variant, index),
                Step::Rest(..) if *erased.head() == Head::Slice => Some(ty.clone()),
                _ => ty.arguments.first().cloned(),
            };
            ty = match part {
                Some(part) if part.erased == *erased => part,
                _ => self.annotate(erased),
            };
        }
        (ty, supports)
    }

    pub(super) fn borrow(&mut self, place: &Place, kind: BorrowKind, span: Span) -> Value {
        let (event, ty) = self.loan(place, kind);
        self.read(event, ty, span)
    }

    /// The access that borrows the place, and the reference's type.
    pub(super) fn loan(&mut self, place: &Place, kind: BorrowKind) -> (Event, Annotated) {
        let ((target, supports), region) = (self.type_of(place), self.types.regions.fresh());
        for support in supports {
            self.types.regions.outlive(support, region);
        }
        let ty = AnnotatedType::of(
            &Head::Ref(kind != BorrowKind::Shared),
            vec![region],
            vec![target],
        );
        (Event::new(place, Access::Borrow(kind, region)), ty)
    }

    pub(super) fn read(&mut self, event: Event, ty: Annotated, span: Span) -> Value {
        let holder = ty
            .has_regions
            .then(|| self.variable(None, ty.clone(), span));
        self.access(event, holder, span);
        Value { ty, holder }
    }

    /// Copies or moves the value that is in the place.
    pub(super) fn take(&mut self, place: &Place, span: Span) -> Value {
        let (mut event, ty) = self.taking(place);
        if event.access == Access::Move
            && self.is_reachable()
            && let Some(obstacle) = self.obstacle_to_move(place)
        {
            self.errors
                .push(self.describer().immovable(place, obstacle, span));
            // So that no later use is blamed as well.
            (event.access, event.may_move) = (Access::Copy, true);
        }
        self.read(event, ty, span)
    }

    /// The access that takes the place's value, and the value's type.
    pub(super) fn taking(&mut self, place: &Place) -> (Event, Annotated) {
        let erased = self.erased_type(place);
        // The tree does not show where rustc reborrows a reference, which allows more than a move or a copy does.
        if let Head::Ref(mutable) = *erased.head() {
            let target = place.then(Step::Deref { mutable }, erased.inner());
            let (event, ty) = self.loan(&target, mutable.into());
            return (
                Event {
                    may_move: mutable,
                    ..event
                },
                ty,
            );
        }
        let access = if self.is_moved(&erased) {
            Access::Move
        } else {
            Access::Copy
        };
        let may_move = access == Access::Copy && erased.has(HAS_CLOSURE);
        let (own, _) = self.type_of(place);
        let ty = self.annotate(&erased);
        self.types.regions.subtype(&own, &ty);
        (
            Event {
                may_move,
                ..Event::new(place, access)
            },
            ty,
        )
    }

    pub(super) fn erased_type(&self, place: &Place) -> Ty {
        match place.path.last() {
            Some((_, ty)) => ty.clone(),
            None => self.frame.graph[place.root].ty.erased.clone(),
        }
    }

    fn is_moved(&mut self, ty: &Ty) -> bool {
        match ty.head() {
            Head::Function(_, Some(id)) => {
                self.closures.get(id).is_some_and(|facts| facts.is_unique)
            }
            _ => self.types.solver.is_moved(ty),
        }
    }

    fn obstacle_to_move(&mut self, place: &Place) -> Option<Immovable> {
        let items = self.types.items;
        let (mut whole, mut obstacle) = (self.frame.graph[place.root].ty.erased.clone(), None);
        for (step, part) in &place.path {
            match *step {
                Step::Index => return Some(Immovable::InList(whole)),
                Step::Element(_) if *whole.head() == Head::Slice => {
                    return Some(Immovable::InList(whole));
                }
                Step::Deref { mutable } => {
                    obstacle = obstacle.or(Some(Immovable::Borrowed { mutable }))
                }
                Step::Field { .. }
                    if matches!(whole.head(), Head::Data(..)) && !items.is_library_type(&whole) =>
                {
                    let drop = Predicate::Implements(
                        items.lang_trait(LangTrait::Drop),
                        vec![whole.clone()],
                    );
                    if self.types.solver.may_hold(&[drop]) {
                        obstacle = obstacle.or(Some(Immovable::HasDestructor(whole)));
                    }
                }
                _ => {}
            }
            whole = part.clone();
        }
        obstacle
    }
}

pub(super) fn deref_step(pointer: &Ty) -> Step {
    match *pointer.head() {
        Head::Ref(mutable) => Step::Deref { mutable },
        _ => Step::Unbox,
    }
}
