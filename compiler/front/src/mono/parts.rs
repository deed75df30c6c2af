//! A pointer to a field or an element gives access to the whole that holds it, as far as that has a layout.
//! `&mut a[i].x` as a pointer becomes the address of `a`, moved by one step for each projection.

use super::Instantiator;
use super::memory::number;
use crate::lang::{LangFunction, LangType};
use crate::tree::{Expr, ExprKind};
use crate::ty::{Head, IntTy, Ty};
use crate::{Diagnostic, Span};

impl Instantiator<'_> {
    /// The place that the expression makes a raw pointer to, and whether it borrows that mutably.
    pub(super) fn addressed<'e>(&self, expr: &'e Expr) -> Option<(bool, &'e Expr)> {
        let ExprKind::Call(instance, arguments) = &expr.kind else {
            return None;
        };
        let is_cast = matches!(
            self.items[instance.function].lang,
            Some(
                LangFunction::FromRef
                    | LangFunction::FromMut
                    | LangFunction::OfItemsMut
                    | LangFunction::AsPtr
                    | LangFunction::AsMutPtr
                    | LangFunction::UninitAsPtr
                    | LangFunction::UninitAsMutPtr
                    | LangFunction::CStrAsPtr
            )
        );
        if !is_cast {
            return None;
        }
        let (mut argument, mut found) = (arguments.first()?, None);
        loop {
            match &argument.kind {
                ExprKind::Unsize(inner) => argument = inner,
                ExprKind::Borrow(mutable, place) => {
                    found = Some((found.map_or(*mutable, |(outer, _)| outer), &**place));
                    let ExprKind::Deref(inner) = &place.kind else {
                        return found;
                    };
                    argument = inner;
                }
                _ => return found,
            }
        }
    }

    pub(super) fn widen_pointers(&mut self, expr: &mut Expr) {
        expr.children_mut(|child| self.widen_pointers(child));
        if let Some((mutable, place)) = self.addressed(expr)
            // A vector's pointer is to its items, which lie elsewhere.
&& self.items.lang_of(&place.ty) != Some(LangType::Vec) && self.is_part(place)
        {
            let address = self.address(mutable, place.clone());
            *expr = Expr::construct(expr.ty.clone(), 0, vec![address], expr.span);
        }
    }

    /// The list and the key, whether the indexing is built in or a call.
    pub(super) fn as_index<'e>(&self, place: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
        if let ExprKind::Index(list, key) = &place.kind {
            return Some((list, key));
        }
        let (list, rest) = self.overloaded_base(place)?;
        Some((list, rest.first()?))
    }

    /// What `Deref` or `Index` was called on to give this place, and the call's other arguments.
    pub(super) fn overloaded_base<'e>(&self, place: &'e Expr) -> Option<(&'e Expr, &'e [Expr])> {
        use LangFunction::{Deref, DerefMut, Index, IndexMut};
        let ExprKind::Deref(call) = &place.kind else {
            return None;
        };
        let ExprKind::Call(instance, arguments) = &call.kind else {
            return None;
        };
        match (
            self.items[instance.function].lang?,
            &arguments.first()?.kind,
        ) {
            (Deref | DerefMut | Index | IndexMut, ExprKind::Borrow(_, base)) => {
                Some((base, &arguments[1..]))
            }
            _ => None,
        }
    }

    /// C cannot know where the other fields of a tuple or of an ordinary struct lie.
    fn is_part(&mut self, place: &Expr) -> bool {
        match &place.kind {
            _ if let Some((list, _)) = self.as_index(place) => {
                matches!(list.ty.head(), Head::Array | Head::Slice)
                    || matches!(
                        self.items.lang_of(&list.ty),
                        Some(LangType::Vec | LangType::Str | LangType::String)
                    )
            }
            ExprKind::Field(whole, _) => self.items.declaration(&whole.ty).is_some_and(|data| {
                let is_wrapper = data.variants[0].fields.len() == 1;
                data.has_c_layout
                    && !self.items.is_library_type(&whole.ty)
                    && (!is_wrapper || self.is_part(whole))
            }),
            _ => false,
        }
    }

    fn address(&mut self, mutable: bool, place: Expr) -> Expr {
        let (items, span) = (self.items, place.span);
        let (ty, is_part) = (
            items.lang_type(LangType::Address, Vec::new()),
            self.is_part(&place),
        );
        if is_part && let Some((list, key)) = self.as_index(&place) {
            return self.address_in_list(mutable, list.clone(), key.clone(), ty, span);
        }
        match place.kind {
            ExprKind::Field(whole, index) if is_part => {
                let offset = self
                    .layout(&whole.ty, span)
                    .map_or(0, |layout| layout.offsets[index]);
                let arguments = vec![self.address(mutable, *whole), number(offset, span)];
                self.lang_call(LangFunction::Within, Vec::new(), arguments, ty, span)
            }

            _ => {
                let is_slice = *place.ty.head() == Head::Slice;
                let (path, pointer) = match (mutable, is_slice) {
                    (true, true) => (LangFunction::OfItemsMut, LangType::MutPointer),
                    (true, false) => (LangFunction::FromMut, LangType::MutPointer),
                    (false, true) => (LangFunction::OfItems, LangType::ConstPointer),
                    (false, false) => (LangFunction::FromRef, LangType::ConstPointer),
                };
                let target = vec![
                    if is_slice {
                        place.ty.inner()
                    } else {
                        &place.ty
                    }
                    .clone(),
                ];
                let pointer = items.lang_type(pointer, target.clone());
                self.lang_call(path, target, vec![place.borrow(mutable)], pointer, span)
                    .field(0, ty)
            }
        }
    }

    fn address_in_list(
        &mut self,
        mutable: bool,
        mut list: Expr,
        key: Expr,
        ty: Ty,
        span: Span,
    ) -> Expr {
        let items = self.items;
        let element = list.ty.arguments().first().cloned();
        let has_size = element
            .as_ref()
            .and_then(|it| self.layout(it, span))
            .is_some_and(|it| it.size > 0);
        let is_supported = has_size && (*list.ty.head() != Head::Slice || !self.is_part(&list));
        let (Some(element), true) = (element, is_supported) else {
            items.error(
                Diagnostic::unsupported(span, "a pointer to this part")
                    .help("take one to the whole, and use `add`"),
            );
            return Expr::new(ExprKind::Panic("".into()), Head::Never.into(), span);
        };
        if items.is_library_type(&list.ty) {
            list = list.field(0, Ty::slice(element.clone()));
        }
        let optional = items.lang_type(LangType::Option, vec![Ty::int(IntTy::USIZE)]);
        let length = Vec::from_iter(list.ty.array_length().map(|length| number(length, span)));
        let variant =
            items.library_variant(&optional, if length.is_empty() { "None" } else { "Some" });
        let length = Expr::construct(optional, variant, length, span);
        let (path, types) = match key.ty.as_int() {
            Some(IntTy::USIZE) => (LangFunction::Element, vec![element]),
            _ => (LangFunction::Elements, vec![element, key.ty.clone()]),
        };
        let arguments = vec![self.address(mutable, list), length, key];
        self.lang_call(path, types, arguments, ty, span)
    }
}
