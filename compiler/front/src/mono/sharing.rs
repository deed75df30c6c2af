//! Finds what a program [`Needs`] to know of sharing, and lays out cells and `Rc`s by that.

use rustc_hash::FxHashSet;

use super::Instantiator;
use crate::lang::{LangFunction, LangType, Operator};
use crate::tree::{BinaryOp, Expr, ExprKind, Instance, Intrinsic};
use crate::ty::{Head, IntTy, Ty};
use crate::{Bounds, Needs, Span, Tracking};

impl Instantiator<'_> {
    pub fn want(&self, change: impl FnOnce(&mut Needs)) {
        let mut more = Needs::default();
        change(&mut more);
        let wanted = &self.items.wanted_needs;
        wanted.set(wanted.get().join(more));
    }

    fn holds_keyed(&mut self, ty: &Ty, span: Span) -> bool {
        let parts = self.parts_of(ty, span);
        parts
            .iter()
            .any(|part| self.items.lang_of(part) == Some(LangType::Keyed))
    }

    /// The caller may share what the entry's signature holds, and sees how its result does.
    pub fn want_for_signature(&mut self, ty: &Ty, span: Span) {
        for part in self.parts_of(ty, span) {
            match self.items.lang_of(&part) {
                Some(LangType::Cell | LangType::RefCell) => self.want(|it| it.numbers_cells = true),
                // The boundary orders and compares keys by all of their parts.
                Some(LangType::Map | LangType::Set)
                    if self.holds_keyed(&part.arguments()[0], span) =>
                {
                    self.want(|it| it.bounds = Bounds::PLAIN);
                }
                Some(LangType::Rc)
                    if !self.is_cell(part.inner()) && self.holds_cell(part.inner(), span) =>
                {
                    self.want(|it| it.tracking = Tracking::Identity);
                }
                _ => {}
            }
        }
    }

    /// For each type that the program has.
    pub fn want_for_type(&mut self, ty: &Ty, span: Span) {
        let is_counted = match self.items.lang_of(ty) {
            Some(LangType::Weak) => true,
            Some(LangType::Rc) => self.needs_drop(ty.inner(), span),
            _ => false,
        };
        if is_counted {
            self.want(|it| it.tracking = Tracking::Counts);
        }
    }

    pub(super) fn is_cell(&self, ty: &Ty) -> bool {
        matches!(
            self.items.lang_of(ty),
            Some(LangType::Cell | LangType::RefCell)
        )
    }

    /// Whether it has a cell with no shared pointer on the way there.
    fn holds_cell(&mut self, ty: &Ty, span: Span) -> bool {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![ty.clone()]);
        while let Some(part) = waiting.pop()
            && self.items.errors.borrow().is_empty()
        {
            if self.is_cell(&part) {
                return true;
            }
            let is_pointer = matches!(part.head(), Head::Ref(_) | Head::Function(..))
                || matches!(
                    self.items.lang_of(&part),
                    Some(LangType::Rc | LangType::Weak)
                );
            if !is_pointer && seen.insert(part.clone()) {
                waiting.extend(self.owned_types(&part, span));
            }
        }
        false
    }

    /// Whether an `Rc` of the type is an index.
    pub(super) fn is_allocated(&self, target: &Ty) -> bool {
        self.items.needs.allocates(self.is_cell(target))
    }

    /// The one field that stands for those declared, if a value of the type is an index.
    pub(super) fn index_field(&self, ty: &Ty) -> Option<Ty> {
        let is_index = match self.items.lang_of(ty)? {
            LangType::Cell | LangType::RefCell => self.items.needs.numbers_cells,
            LangType::Rc => self.is_allocated(ty.inner()),
            _ => false,
        };
        is_index.then(|| Ty::int(IntTy::USIZE))
    }

    /// Whether it is an `Rc` or a `Weak` that does not have the value in it.
    pub(super) fn is_index_handle(&self, ty: &Ty) -> bool {
        match self.items.lang_of(ty) {
            Some(LangType::Rc) => self.is_allocated(ty.inner()),
            lang => lang == Some(LangType::Weak),
        }
    }

    /// A cell's index stands for its address only while it cannot move, as in `ptr::eq(a, b)` of two references.
    pub(super) fn compare_live_cells(&self, call: &Instance, operands: &mut [Expr]) {
        let Some(lang) = self.items[call.function].lang else {
            return;
        };
        let is_equality = matches!(
            Operator::of_method(lang),
            Some(Operator::Binary(BinaryOp::Eq | BinaryOp::Ne))
        );
        let [first, second] = operands else {
            return;
        };
        let may_move_first = &mut |part: &Expr| {
            matches!(
                part.kind,
                ExprKind::Move(_) | ExprKind::Assign(..) | ExprKind::Borrow(true, _)
            )
        };
        if lang != LangFunction::AreSame && !is_equality || second.any(may_move_first) {
            return;
        }
        if let (Some(first), Some(second)) = (self.cell_address(first), self.cell_address(second)) {
            first.function = self.items.lang_function(LangFunction::OfLiveCell);
            second.function = first.function;
        }
    }

    /// The call that takes a cell's address, if the operand is that and no more.
    fn cell_address<'e>(&self, operand: &'e mut Expr) -> Option<&'e mut Instance> {
        match &mut operand.kind {
            ExprKind::Scope(_, inner)
            | ExprKind::Held(_, inner)
            | ExprKind::Temporary(_, inner)
            | ExprKind::Cast(inner)
            | ExprKind::Borrow(false, inner) => self.cell_address(inner),
            ExprKind::Call(instance, _)
                if self.items[instance.function].lang == Some(LangFunction::FromRef)
                    && self.is_cell(&instance.arguments[0]) =>
            {
                Some(instance)
            }
            _ => None,
        }
    }

    /// What the unsizing of such a handle becomes.
    pub(super) fn unsized_handle(&self, handle: Expr, to: &Ty) -> ExprKind {
        let (index, span) = (Ty::int(IntTy::ISIZE), handle.span);
        let types = vec![handle.ty.inner().clone(), to.inner().clone()];
        let old = handle.wrap(index.clone(), |handle| {
            ExprKind::Intrinsic(Intrinsic::Retype, Vec::new(), vec![*handle])
        });
        let function = match self.items.lang_of(to) {
            Some(LangType::Weak) => LangFunction::UnsizedWeak,
            _ => LangFunction::Unsized,
        };
        let new = self.lang_call(function, types, vec![old], index, span);
        ExprKind::Intrinsic(Intrinsic::Retype, Vec::new(), vec![new])
    }
}
