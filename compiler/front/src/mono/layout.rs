//! How values lie in memory, where Rust promises that.

use super::Instantiator;
use crate::intrinsic::Intrinsic;
use crate::lang::LangType;
use crate::tree::{Expr, ExprKind};
use crate::ty::{Head, IntTy, Ty};
use crate::{CallKind, Diagnostic, Span};

pub(super) struct Layout {
    pub size: usize,
    pub align: usize,
    /// Of each field of a struct.
    pub offsets: Vec<usize>,
}

impl Layout {
    fn scalar(size: usize) -> Layout {
        Layout {
            size,
            align: size.max(1),
            offsets: Vec::new(),
        }
    }
}

/// What a layout is wanted for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The value is to be stored in C's memory, which holds only some types.
    Storing,
    Measuring,
}

impl Instantiator<'_> {
    /// Refuses a type that has no place in C's memory.
    pub(super) fn layout(&mut self, ty: &Ty, span: Span) -> Option<Layout> {
        self.layout_for(Purpose::Storing, ty, span)
    }

    /// The layout of the type, or of one item of a slice or a `str`.
    pub(super) fn item_layout(&mut self, ty: &Ty, span: Span) -> Option<Layout> {
        let item = self.item_type(ty).unwrap_or_else(|| ty.clone());
        self.layout_for(Purpose::Measuring, &item, span)
    }

    fn item_type(&self, ty: &Ty) -> Option<Ty> {
        match (ty.head(), self.items.lang_of(ty)) {
            (Head::Slice, _) => Some(ty.inner().clone()),
            (_, Some(LangType::Str)) => Some(Ty::int(IntTy::U8)),
            _ => None,
        }
    }

    fn layout_for(&mut self, purpose: Purpose, ty: &Ty, span: Span) -> Option<Layout> {
        self.inspects_types = true;
        let items = self.items;
        let data = items.declaration(ty);
        let is_empty = data.is_some_and(|data| data.variants.is_empty() && data.repr.is_empty());
        match (ty.head(), items.lang_of(ty)) {
            (Head::Int(int), _) => Some(Layout::scalar(int.bits as usize / 8)),
            (Head::Bool, _) | (_, Some(LangType::CVoid)) => Some(Layout::scalar(1)),
            (Head::Float(float), _) => Some(Layout::scalar(float.bits() as usize / 8)),
            (Head::Char, _) => Some(Layout::scalar(4)),
            (_, Some(LangType::ConstPointer | LangType::MutPointer)) => {
                Some(self.pointer(ty.inner(), span))
            }
            (_, Some(LangType::MaybeUninit)) => self.layout_for(purpose, ty.inner(), span),
            (Head::Array, _) => {
                let item = self.layout_for(purpose, ty.inner(), span)?;
                Some(Layout {
                    size: item.size.saturating_mul(ty.array_length()?),
                    offsets: Vec::new(),
                    ..item
                })
            }
            _ if ty.is_unit() || ty.is_never() || is_empty => Some(Layout::scalar(0)),
            (_, Some(LangType::Keyed)) => self.struct_layout(purpose, ty, span),
            _ if !items.is_library_type(ty) && data.is_some_and(|data| data.has_c_layout) => {
                self.struct_layout(purpose, ty, span)
            }
            _ if purpose == Purpose::Measuring => self.measure(ty, span),
            _ => self.not_for_c(ty, span),
        }
    }

    fn struct_layout(&mut self, purpose: Purpose, ty: &Ty, span: Span) -> Option<Layout> {
        let items = self.items;
        let mut whole = Layout::scalar(0);
        for field in self.field_types(ty, 0, span) {
            let field = items.nested(span, || self.layout_for(purpose, &field, span))??;
            let offset = whole.size.checked_next_multiple_of(field.align)?;
            whole.size = offset.checked_add(field.size)?;
            whole.align = whole.align.max(field.align);
            whole.offsets.push(offset);
        }
        whole.size = whole.size.checked_next_multiple_of(whole.align)?;
        Some(whole)
    }

    /// The types that have a layout, but that C's memory does not hold.
    fn measure(&mut self, ty: &Ty, span: Span) -> Option<Layout> {
        use LangType as L;
        match (ty.head(), self.items.lang_of(ty)) {
            (Head::Ref(_), _) | (_, Some(L::Box)) => Some(self.pointer(ty.inner(), span)),
            (_, Some(L::PhantomData)) => Some(Layout::scalar(0)),
            (_, Some(L::Ordering)) => Some(Layout::scalar(1)),
            (
                _,
                Some(
                    L::Cell
                    | L::ManuallyDrop
                    | L::NonZero
                    | L::Reverse
                    | L::Saturating
                    | L::Wrapping,
                ),
            ) => self.layout_for(Purpose::Measuring, ty.inner(), span),
            (_, Some(L::Option)) if self.is_never_zero(ty.inner()) => {
                self.measure(ty.inner(), span)
            }
            _ if let Some(int) = self.tag_type(ty) => Some(Layout::scalar(int.bits as usize / 8)),
            _ => {
                let what =
                    format!("the size or the alignment of `{ty}`, which Rust does not promise");
                self.items.error(Diagnostic::unsupported(span, what));
                None
            }
        }
    }

    /// A pointer to an unsized value has a length or a table of methods beside the address.
    fn pointer(&mut self, target: &Ty, span: Span) -> Layout {
        let size = if self.is_unsized(target, span) { 16 } else { 8 };
        Layout {
            size,
            ..Layout::scalar(8)
        }
    }

    /// A struct or a tuple is unsized if its last field is. Of the library's structs only wrappers can be.
    fn is_unsized(&mut self, ty: &Ty, span: Span) -> bool {
        use LangType as L;
        let items = self.items;
        let last = match (ty.head(), items.lang_of(ty)) {
            (Head::Slice | Head::Dyn(..), _) | (_, Some(L::Str | L::Owning)) => return true,
            (Head::Function(kind, _), _) => return *kind != CallKind::Pointer,
            (Head::Data(_, name), _) if items.is_library_type(ty) && ty.arguments().is_empty() => {
                return matches!(&**name, "CStr" | "OsStr" | "Path");
            }
            (_, Some(L::ManuallyDrop)) => ty.arguments().last().cloned(),
            _ if items.is_cell_or_lock(ty) => ty.arguments().first().cloned(),
            _ if items.is_library_type(ty) => None,
            _ if items.declaration(ty).is_some_and(|data| !data.is_enum) => {
                self.field_types(ty, 0, span).pop()
            }
            _ => None,
        };
        last.is_some_and(|last| items.nested(span, || self.is_unsized(&last, span)) == Some(true))
    }

    /// Whether `None` takes the place of zero.
    fn is_never_zero(&self, ty: &Ty) -> bool {
        matches!(ty.head(), Head::Ref(_))
            || matches!(
                self.items.lang_of(ty),
                Some(LangType::Box | LangType::NonZero)
            )
    }

    /// The integer that an enum without fields is declared to be.
    fn tag_type(&self, ty: &Ty) -> Option<IntTy> {
        let data = self.items.declaration(ty)?;
        if !data.is_enum || data.variants.iter().any(|it| !it.fields.is_empty()) {
            return None;
        }
        match &data.repr[..] {
            [word] if &*word.name == "C" => Some(IntTy::I32),
            [word] => IntTy::named(&word.name),
            _ => None,
        }
    }

    pub(super) fn not_for_c<T>(&self, ty: &Ty, span: Span) -> Option<T> {
        let help =
            "integers, `bool`, raw pointers, arrays and `#[repr(C)]` structs of those have one";
        self.items.error(
            Diagnostic::unsupported(span, format!("`{ty}`, which has no layout in memory"))
                .help(help),
        );
        None
    }

    /// The length of the slice or the `str` behind the reference, or else 1.
    pub(super) fn item_count(&self, reference: Expr) -> ExprKind {
        let Some(item) = self.item_type(reference.ty.inner()) else {
            return ExprKind::Int(1.into());
        };
        let (whole, span) = (reference.ty.clone(), reference.span);
        let slice = Ty::reference(false, Ty::slice(item.clone()));
        let retyped = ExprKind::Intrinsic(
            Intrinsic::Retype,
            vec![whole, slice.clone()],
            vec![reference],
        );
        ExprKind::Intrinsic(
            Intrinsic::SeqLen,
            vec![item],
            vec![Expr::new(retyped, slice, span)],
        )
    }

    pub(super) fn check_same_size(&mut self, from: &Ty, to: &Ty, span: Span) -> Option<()> {
        if self.item_layout(from, span)?.size == self.item_layout(to, span)?.size {
            return Some(());
        }
        let message = format!("cannot transmute `{from}` to `{to}`, which has another size");
        self.items
            .error(Diagnostic::new(span, message).code("E0512"));
        None
    }

    pub(super) fn all_variants(&self, ty: &Ty, span: Span) -> Option<ExprKind> {
        let list = |intrinsic, operands| {
            let kind = ExprKind::Intrinsic(intrinsic, vec![ty.clone()], operands);
            Expr::new(kind, Ty::slice(ty.clone()), span)
        };
        let mut all = list(Intrinsic::SeqEmpty, Vec::new());
        for variant in 0..self.items.declaration(ty)?.variants.len() {
            let value = Expr::construct(ty.clone(), variant, Vec::new(), span);
            all = list(Intrinsic::SeqPush, vec![all, value]);
        }
        Some(all.kind)
    }
}
