//! Lowers `for` to a loop that calls `next`, or to one that counts where that is exact, since it reads better.

use super::Context;
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::{Expr, ExprKind, For, ForRange, Intrinsic, Pattern, PatternKind, Statement};
use crate::ty::{Head, IntTy, Ty};
use crate::{Span, Tracking};

/// A list that a loop goes through, and how it takes each element.
struct Elements {
    /// The list, or a reference to it.
    source: Expr,
    /// Whether each is borrowed mutably, if it is borrowed.
    borrow: Option<bool>,
    is_enumerated: bool,
}

/// How a loop goes through a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lists {
    Counted,
    /// By an iterator, which keeps the list borrowed.
    Iterated,
}

pub(super) fn lower(context: &mut Context, expr: &mut Expr, lists: Lists) {
    expr.children_mut(|child| lower(context, child, lists));
    if !matches!(expr.kind, ExprKind::For(_)) {
        return;
    }
    let Expr {
        kind: ExprKind::For(each),
        span,
        ..
    } = expr.take()
    else {
        unreachable!("it was just matched");
    };
    *expr = if context.is_integer_range(&each.items) {
        over_range(*each, span)
    } else if lists == Lists::Counted
        && let Some(elements) = context.elements(&each.items)
    {
        context.over_list(*each, elements, span)
    } else {
        context.over_iterator(*each, span)
    };
    // The temporaries of its head live until it ends.
    let scope = context.new_scope();
    expr.enclose(|lowered| ExprKind::Scope(scope, lowered));
}

fn over_range(
    For {
        label,
        pattern,
        items,
        body,
        ..
    }: For,
    span: Span,
) -> Expr {
    let ExprKind::Construct { fields, .. } = items.kind else {
        unreachable!("the caller has seen a range");
    };
    let mut fields = fields.into_iter().map(|(_, field)| field);
    let [start, end] = [(); 2].map(|()| fields.next().expect("a range has two ends"));
    // Only `..=` has a third field.
    let inclusive = fields.next().is_some();
    let range = ForRange {
        label,
        pattern,
        start,
        end,
        inclusive,
        body,
    };
    Expr::new(ExprKind::ForRange(Box::new(range)), Ty::unit(), span)
}

impl Context<'_, '_> {
    /// Whether it is `a..b` or `a..=b`, written in place. Nothing else can then see the iterator.
    fn is_integer_range(&mut self, items: &Expr) -> bool {
        let ExprKind::Construct {
            fields, base: None, ..
        } = &items.kind
        else {
            return false;
        };
        matches!(
            self.items.lang_of(&items.ty),
            Some(LangType::Range | LangType::RangeInclusive)
        ) && fields[0].0 == 0
            && self.solver.is_integer(items.ty.inner())
    }

    fn over_iterator(
        &mut self,
        For {
            label,
            mut pattern,
            items,
            iterator,
            mut body,
        }: For,
        span: Span,
    ) -> Expr {
        let head = items.span;
        // A `let` takes a tuple apart in one step, where a test would go field by field.
        if pattern.any(&mut |part| matches!(part.kind, PatternKind::Variant(..))) {
            let item = self.new_local("item", &pattern.ty, pattern.span);
            let whole = Pattern::bind(item, pattern.ty.clone(), pattern.span);
            let value = self.read(item, pattern.span);
            body = Expr::block(
                vec![Statement::binding(
                    std::mem::replace(&mut pattern, whole),
                    value,
                )],
                body,
            );
        }
        let made = self.call(
            LangFunction::IntoIter,
            vec![items.ty.clone()],
            vec![items],
            iterator.clone(),
            head,
        );
        let (start, state) = self.keep("iter", made);
        self.locals[state.0].assignable = true;
        let option = self
            .items
            .lang_type(LangType::Option, vec![pattern.ty.clone()]);
        let arguments = vec![self.read(state, head).borrow(true)];
        let next = self.call(
            LangFunction::Next,
            vec![iterator],
            arguments,
            option.clone(),
            head,
        );
        let some = self.items.library_variant(&option, "Some");
        let some = Box::new(Pattern::variant(option, some, vec![pattern], head));
        let condition = next.wrap(Head::Bool.into(), |next| ExprKind::Let(some, next));
        let repeat = ExprKind::While(label, Box::new(condition), Box::new(body));
        Expr::block(vec![start], Expr::new(repeat, Ty::unit(), span))
    }

    /// The receiver, if the expression calls one of these methods.
    fn receiver<'e>(&self, expr: &'e Expr, methods: &[LangFunction]) -> Option<&'e Expr> {
        let ExprKind::Call(instance, arguments) = &expr.kind else {
            return None;
        };
        let lang = self.items[instance.function].lang?;
        methods.contains(&lang).then(|| &arguments[0])
    }

    /// Recognises `list`, `&list`, `&mut list`, and `iter()` or `iter_mut()` with `copied()` and `enumerate()` after.
    /// These run none of the user's code, and the borrow keeps the length as it is.
    fn elements(&mut self, items: &Expr) -> Option<Elements> {
        let enumerated = self.receiver(items, &[LangFunction::Enumerate]);
        let inner = enumerated.unwrap_or(items);
        let copied = self.receiver(inner, &[LangFunction::Copied]);
        let lent = self.receiver(
            copied.unwrap_or(inner),
            &[LangFunction::SliceIter, LangFunction::SliceIterMut],
        );
        let source = match lent {
            Some(Expr {
                kind: ExprKind::Unsize(array),
                ..
            }) => array,
            Some(slice) => slice,
            None if enumerated.is_none() && copied.is_none() => items,
            None => return None,
        };
        let (borrow, list) = match source.ty.head() {
            Head::Ref(mutable) => (Some(*mutable), source.ty.inner()),
            _ => (None, &source.ty),
        };
        let is_list = matches!(list.head(), Head::Array | Head::Slice)
            || self.items.lang_of(list) == Some(LangType::Vec);
        // The library's own loops may change what they go through.
        if !is_list || self.in_library {
            return None;
        }
        // The iterator owns the items that are left, and drops them.
        if borrow.is_none() && self.may_have_drops() && self.solver.is_moved(list.inner()) {
            return None;
        }
        let borrow = if copied.is_some() { None } else { borrow };
        Some(Elements {
            source: source.clone(),
            borrow,
            is_enumerated: enumerated.is_some(),
        })
    }

    /// Whether the file has a `Drop` of its own, or the program counts its `Rc`s.
    fn may_have_drops(&self) -> bool {
        let items = self.items;
        let mut impls = items[items.lang_trait(LangTrait::Drop)].impls.iter();
        items.needs.tracking == Tracking::Counts
            || impls.any(|block| !items.in_library(items[*block].module))
    }

    /// Whether evaluating a place again, while it is borrowed, has no effect and leads to the same memory.
    fn stays(&self, place: &Expr) -> bool {
        let is_plain = |part: &Expr| match &part.kind {
            ExprKind::Local(_) | ExprKind::Field(..) => true,
            ExprKind::Deref(base) => {
                self.solver.is_pointer(&base.ty)
                    || self.items.lang_of(&base.ty) == Some(LangType::Vec)
            }
            _ => false,
        };
        !place.any(&mut |part| !is_plain(part)) && !self.may_be_repointed(place)
    }

    /// The list as a place, and the `let` that keeps it, unless it stays where it is.
    fn list_place(&mut self, source: Expr) -> (Expr, Option<Statement>) {
        let span = source.span;
        let list_behind = |source: Expr| match source.ty.head() {
            Head::Ref(_) => source.clone().deref(source.ty.inner().clone()),
            _ => source,
        };
        let lent = match &source.kind {
            ExprKind::Borrow(_, place) => Some((**place).clone()),
            ExprKind::Local(_) if matches!(source.ty.head(), Head::Ref(_)) => {
                Some(list_behind(source.clone()))
            }
            _ => None,
        };
        if let Some(place) = lent.filter(|place| self.stays(place)) {
            return (place, None);
        }
        let (statement, id) = self.keep("items", source);
        // A `&mut` among its elements is taken by borrowing through the list.
        let local = &mut self.locals[id.0];
        local.assignable = *local.ty.inner().head() == Head::Ref(true);
        (list_behind(self.read(id, span)), Some(statement))
    }

    fn over_list(
        &mut self,
        For {
            label,
            mut pattern,
            body,
            ..
        }: For,
        elements: Elements,
        span: Span,
    ) -> Expr {
        let (head, usize) = (elements.source.span, Ty::int(IntTy::USIZE));
        let (mut list, keep) = self.list_place(elements.source);
        let element = list.ty.inner().clone();
        let slice = Ty::slice(element.clone());
        if self.items.is_library_type(&list.ty) {
            list = list.deref(slice.clone());
        }
        let mut whole = list.clone().borrow(false);
        if *list.ty.head() == Head::Array {
            whole = whole.wrap(Ty::reference(false, slice), ExprKind::Unsize);
        }
        let length = ExprKind::Intrinsic(Intrinsic::SeqLen, vec![element.clone()], vec![whole]);

        // In `(i, x)` the user has named the counter.
        let mut counter = None;
        if let PatternKind::Variant(_, parts) = &mut pattern.kind
            && elements.is_enumerated
            && parts.len() == 2
            && let Some(id) = parts[0].1.variable()
        {
            (counter, pattern) = (Some(id), parts.remove(1).1);
        }
        let index = counter.unwrap_or_else(|| self.new_local("index", &usize, head));
        let mut item = list.wrap(element, |list| {
            ExprKind::Index(list, Box::new(self.read(index, head)))
        });
        match elements.borrow {
            Some(mutable) => item = item.borrow(mutable),
            // A `ref` in the pattern borrows a copy.
            None if pattern.variable().is_none() => {
                item.enclose(|item| ExprKind::Block(Vec::new(), item))
            }
            None => {}
        }
        if elements.is_enumerated && counter.is_none() {
            item = Expr::new(
                ExprKind::Tuple(vec![self.read(index, head), item]),
                pattern.ty.clone(),
                head,
            );
        }
        let range = ForRange {
            label,
            pattern: Pattern::bind(index, usize.clone(), head),
            start: Expr::new(ExprKind::Int(0.into()), usize.clone(), head),
            end: Expr::new(length, usize, head),
            inclusive: false,
            body: Expr::block(vec![Statement::binding(pattern, item)], body),
        };
        let repeat = Expr::new(ExprKind::ForRange(Box::new(range)), Ty::unit(), span);
        Expr::block(keep.into_iter().collect(), repeat)
    }
}
