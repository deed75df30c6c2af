//! Moves out of a part of a slot. Each such part gets a flag that says whether it is gone.
//!
//! Which parts move is known only at the end of the body. So drops are first written for the whole, and then split:
//!
//! ```text
//! take(pair.0); ... drop(pair)      pair__gone = true; take(pair.0); ...
//!                                   if !pair__gone { drop(pair.0) } drop(pair.1); pair__gone = false
//! ```

use super::{Dropper, assign, truth};
use crate::Span;
use crate::lang::LangType;
use crate::tree::{Arm, BindBy, Expr, ExprKind, LocalId, Pattern, PatternKind};
use crate::ty::{Head, Ty};

/// A slot, and the variant and the field at each step down from it.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub slot: LocalId,
    pub path: Vec<(usize, usize)>,
}

impl Part {
    pub fn whole(slot: LocalId) -> Part {
        Part {
            slot,
            path: Vec::new(),
        }
    }

    pub fn field(&self, variant: usize, field: usize) -> Part {
        let mut part = self.clone();
        part.path.push((variant, field));
        part
    }

    pub fn is_within(&self, whole: &Part) -> bool {
        self.slot == whole.slot && self.path.starts_with(&whole.path)
    }
}

impl Dropper<'_, '_> {
    /// The field of its base that a place is. A box has its contents as a field.
    fn step(&self, place: &Expr) -> Option<usize> {
        match &place.kind {
            ExprKind::Field(_, field) => Some(*field),
            ExprKind::Deref(base) => {
                (self.instantiator.items.lang_of(&base.ty) == Some(LangType::Box)).then_some(0)
            }
            _ => None,
        }
    }

    /// The part that a place is, if a variable owns it.
    pub(super) fn part_at(&self, place: &Expr) -> Option<Part> {
        match &place.kind {
            ExprKind::Local(slot) => Some(Part::whole(*slot)),
            ExprKind::Field(base, _) | ExprKind::Deref(base) => {
                Some(self.part_at(base)?.field(0, self.step(place)?))
            }
            _ => None,
        }
    }

    /// Writes out the drops within a place, and gives the part that it is if something may move out of it.
    pub(super) fn source(&mut self, place: &mut Expr) -> Option<Part> {
        let step = self.step(place);
        match (&mut place.kind, step) {
            (ExprKind::Local(slot), _) => Some(Part::whole(*slot)),
            (ExprKind::Temporary(..), _) => self.temporary(place).map(Part::whole),
            (ExprKind::Field(base, _) | ExprKind::Deref(base), Some(field)) => {
                Some(self.source(base)?.field(0, field))
            }
            _ => {
                self.expr(place);
                None
            }
        }
    }

    /// The step that notes a move.
    pub(super) fn give_up(&mut self, part: Part, span: Span) -> Expr {
        if part.path.is_empty() {
            return self.mark(part.slot, false, span);
        }
        // The flag would not be in scope where a captured variable is dropped, unless the closure is to be written again.
        let is_wanted = !self.instantiator.items.wanted_closures.borrow().is_empty();
        if self.frame.captured.contains(&part.slot) && !is_wanted {
            self.refuse_move(span);
        }
        let known = self.moved_parts.iter().find(|(own, _)| *own == part);
        let flag = match known {
            Some((_, flag)) => *flag,
            None => {
                let name = format!("{}__gone", self.locals[part.slot.0].name);
                let flag = self.flag(&name, span);
                self.moved_parts.push((part, flag));
                flag
            }
        };
        assign(self.read(flag, span), truth(true, span))
    }

    /// Makes each drop leave out the parts that are gone. What it dropped is whole again when it is next filled.
    pub(super) fn split_drops(&mut self, expr: &mut Expr) {
        expr.children_mut(|child| self.split_drops(child));
        if let ExprKind::Call(callee, arguments) = &mut expr.kind
            && self.instantiator.is_glue(callee)
            && let ExprKind::Borrow(_, place) = &mut arguments[0].kind
            && let Some(part) = self.part_at(place)
            && let flags = self.flags_within(&part)
            && !flags.is_empty()
        {
            let span = place.span;
            let mut steps = vec![self.drop_rest(place.take(), &part)];
            for flag in flags {
                steps.push(assign(self.read(flag, span), truth(false, span)));
            }
            *expr = Expr::sequence(steps, Expr::unit(span));
        }
    }

    fn flags_within(&self, whole: &Part) -> Vec<LocalId> {
        let parts = self.moved_parts.iter();
        parts
            .filter(|(part, _)| part.is_within(whole))
            .map(|(_, flag)| *flag)
            .collect()
    }

    fn drop_rest(&mut self, place: Expr, part: &Part) -> Expr {
        let span = place.span;
        let own = self.moved_parts.iter().find(|(own, _)| own == part);
        let own = own.map(|(_, flag)| *flag);
        let rest = if self.flags_within(part).len() > usize::from(own.is_some()) {
            self.drop_fields(place, part)
        } else {
            self.instantiator.drop_call(place.borrow(true))
        };
        let Some(flag) = own else {
            return rest;
        };
        self.read(flag, span).wrap(Ty::unit(), |is_gone| {
            ExprKind::If(is_gone, Box::new(Expr::unit(span)), Box::new(rest))
        })
    }

    fn drop_fields(&mut self, place: Expr, part: &Part) -> Expr {
        let (ty, span, mut arms) = (place.ty.clone(), place.span, Vec::new());
        let variants = self.instantiator.variants_of(&ty, span);
        for (variant, fields) in variants.into_iter().enumerate() {
            let (mut patterns, mut drops) = (Vec::new(), Vec::new());
            for (index, field) in fields.into_iter().enumerate() {
                if !self.instantiator.needs_drop(&field, span) {
                    continue;
                }
                let pointer = Ty::new(Head::Ref(true), vec![field.clone()]);
                let id = self.variable("part", &pointer, span);
                let binding = PatternKind::Bind(id, BindBy::Mut, None);
                patterns.push((index, Pattern::new(binding, field.clone(), span)));
                let inner = self.read(id, span).deref(field);
                drops.push(self.drop_rest(inner, &part.field(variant, index)));
            }
            arms.push(Arm {
                pattern: Pattern::new(PatternKind::Variant(variant, patterns), ty.clone(), span),
                guard: None,
                body: Expr::sequence(drops, Expr::unit(span)),
            });
        }
        place.wrap(Ty::unit(), |value| ExprKind::Match(value, arms))
    }
}
