//! A `for` over an array, a slice or a vector counts through its indexes, which reads better than an iterator.

use super::uses::route;
use super::{Checker, Target};
use crate::Span;
use crate::intrinsic::Intrinsic;
use crate::lang::{LangFunction, LangType};
use crate::tree::{Expr, ExprKind, ForRange, Pattern, PatternKind, Statement};
use crate::ty::{Head, IntTy, Ty};

/// What a loop goes through, and how it takes each element.
pub(super) struct Elements {
    /// A list, or a reference to one.
    source: Expr,
    /// Whether it is borrowed mutably, if it is borrowed.
    borrow: Option<bool>,
    is_enumerated: bool,
}

impl Checker<'_> {
    /// The receiver, if the expression calls one of the library's methods of this name.
    fn receiver<'e>(&self, expr: &'e Expr, methods: &[LangFunction]) -> Option<&'e Expr> {
        let ExprKind::Call(instance, arguments) = &expr.kind else {
            return None;
        };
        let lang = self.items[instance.function].lang?;
        arguments.first().filter(|_| methods.contains(&lang))
    }

    pub(super) fn elements(&mut self, items: &Expr) -> Option<Elements> {
        let enumerated = self.receiver(items, &[LangFunction::Enumerate]);
        let inner = enumerated.unwrap_or(items);
        let copied = self.receiver(inner, &[LangFunction::Copied]);
        let lent = self.receiver(
            copied.unwrap_or(inner),
            &[LangFunction::SliceIter, LangFunction::SliceIterMut],
        );
        let mut source = lent.or(enumerated.or(copied).is_none().then_some(items))?;
        if let (ExprKind::Unsize(array), Some(_)) = (&source.kind, lent) {
            source = array;
        }
        let ty = self.known(&source.ty);
        let borrow = if let Head::Ref(mutable) = ty.head() {
            Some(*mutable)
        } else {
            None
        };
        let list = if borrow.is_some() {
            self.known(ty.inner())
        } else {
            ty
        };
        let is_list = matches!(list.head(), Head::Array | Head::Slice)
            || self.items.lang_of(&list) == Some(LangType::Vec);
        let borrow = borrow.filter(|_| copied.is_none());
        (is_list && !self.in_library()).then(|| Elements {
            source: source.clone(),
            borrow,
            is_enumerated: enumerated.is_some(),
        })
    }

    /// The list as a place, and the `let` that keeps it, unless it stays where it is for the whole loop.
    fn list_place(&mut self, source: Expr) -> (Expr, Option<Statement>) {
        let (ty, span) = (self.known(&source.ty), source.span);
        let target = matches!(ty.head(), Head::Ref(_)).then(|| self.known(ty.inner()));
        let lent = match (&source.kind, &target) {
            (ExprKind::Borrow(_, place), _) => Some((**place).clone()),
            (ExprKind::Local(_), Some(target)) => Some(source.clone().deref(target.clone())),
            _ => None,
        };
        let stays = |place: &Expr| {
            let is_fixed = route(place)
                .local
                .is_some_and(|id| !self.locals[id.0].assignable);
            !place.any(&mut |part| match &part.kind {
                ExprKind::Local(_) | ExprKind::Field(..) => false,
                ExprKind::Deref(base) => {
                    let base = self.solver.table.shallow(&base.ty);
                    !(is_fixed && matches!(base.head(), Head::Ref(_))
                        || self.items.lang_of(&base) == Some(LangType::Vec))
                }
                _ => true,
            })
        };
        if let Some(place) = lent.filter(stays) {
            return (place, None);
        }
        let id = self.new_local("items#", &ty, false, span);
        let keep = Statement::Let {
            pattern: Pattern::bind(id, ty, span),
            value: Some(source),
            otherwise: None,
            span,
        };
        (
            target.into_iter().fold(self.local(id, span), Expr::deref),
            Some(keep),
        )
    }

    pub(super) fn counted_loop(
        &mut self,
        Elements {
            source,
            borrow,
            is_enumerated,
        }: Elements,
        check_body: impl FnOnce(&mut Self, &Ty) -> ((Pattern, Expr), Target),
        span: Span,
    ) -> Expr {
        let (head, usize) = (source.span, Ty::int(IntTy::USIZE));
        let (mut list, keep) = self.list_place(source);
        let list_type = self.known(&list.ty);
        let (element, slice) = (
            list_type.inner().clone(),
            Ty::slice(list_type.inner().clone()),
        );
        if self.items.is_library_type(&list_type) {
            list = list.deref(slice.clone());
        }
        let mut whole = list.clone().borrow(false);
        if *list_type.head() == Head::Array {
            whole = whole.wrap(Ty::reference(false, slice), ExprKind::Unsize);
        }

        let item = borrow
            .into_iter()
            .fold(element.clone(), |ty, mutable| Ty::reference(mutable, ty));
        let pair = Ty::tuple(vec![usize.clone(), item.clone()]);
        let ((mut pattern, body), Target { label, .. }) =
            check_body(self, if is_enumerated { &pair } else { &item });

        // In `(i, x)` the user has named the counter.
        let named = match &mut pattern.kind {
            PatternKind::Variant(_, parts) if is_enumerated && parts.len() == 2 => {
                parts[0].1.variable().map(|id| (id, parts.remove(1).1))
            }
            _ => None,
        };
        let is_paired = is_enumerated && named.is_none();
        let (index, pattern) =
            named.unwrap_or_else(|| (self.new_local("index#", &usize, false, head), pattern));
        let value = list.wrap(element, |list| {
            ExprKind::Index(list, Box::new(self.local(index, head)))
        });
        let mut value = borrow.into_iter().fold(value, Expr::borrow);
        if is_paired {
            value = Expr::new(
                ExprKind::Tuple(vec![self.local(index, head), value]),
                pair,
                head,
            );
        } else if borrow.is_none() && pattern.variable().is_none() {
            // A `ref` in the pattern borrows a copy.
            value = value.wrap(item, |value| ExprKind::Block(Vec::new(), value));
        }
        let take = Statement::Let {
            span: pattern.span,
            pattern,
            value: Some(value),
            otherwise: None,
        };
        let range = ForRange {
            label,
            pattern: Pattern::bind(index, usize.clone(), head),
            start: Expr::new(ExprKind::Int(0.into()), usize.clone(), head),
            end: Expr::new(
                ExprKind::Intrinsic(
                    Intrinsic::SeqLen,
                    vec![list_type.inner().clone()],
                    vec![whole],
                ),
                usize,
                head,
            ),
            inclusive: false,
            body: body.wrap(Ty::unit(), |body| ExprKind::Block(vec![take], body)),
        };
        let repeat = Expr::new(ExprKind::ForRange(Box::new(range)), Ty::unit(), span);
        keep.into_iter().fold(repeat, |repeat, keep| {
            repeat.wrap(Ty::unit(), |repeat| ExprKind::Block(vec![keep], repeat))
        })
    }
}
