//! Unsizing: an array as a slice, a value as a `dyn` type, and a struct that ends in one of those.

use bils::helper::ArrayOp;
use bils::{Expr, ExprKind};
use front::tree::{self, ExprKind as Rust};
use front::ty::{Head, Ty};

use super::Lowering;
use super::place::{Path, Place};
use crate::term;

impl Lowering<'_, '_> {
    pub(super) fn unsize(&mut self, pointer: &tree::Expr, to: &Ty) -> Expr {
        let (from, target) = (pointer.ty.inner(), to.inner());
        if let (Head::Ref(_) | Head::Data(..), Head::Function(..)) = (from.head(), target.head()) {
            let value = self.value(pointer);
            let function = self.function_behind(value, &pointer.ty);
            if *to.head() != Head::Ref(true) {
                return function;
            }
            let place = self.location("function", function);
            return self.borrow_mutably(place);
        }
        if let Rust::Borrow(true, place) = &pointer.kind
            && !self.is_laid_out_as(from, target)
        {
            let place = self.place(place, true);
            return self.borrow_mutably(place.within(Path::Recast(from.clone(), target.clone())));
        }
        let value = self.value(pointer);
        self.recast(value, &pointer.ty, to)
    }

    fn is_laid_out_as(&self, from: &Ty, to: &Ty) -> bool {
        let is_list = |ty: &Ty| {
            matches!(ty.head(), Head::Array | Head::Slice)
                && self.context.layouts.tuple_length(ty).is_none()
        };
        let is_function = |ty: &Ty| matches!(ty.head(), Head::Function(..));
        from == to || is_list(from) && is_list(to) || is_function(from) && is_function(to)
    }

    /// Goes either way between a type and the same type unsized. A write through a `&mut` needs the way back.
    pub(super) fn recast(&mut self, value: Expr, from: &Ty, to: &Ty) -> Expr {
        if self.is_laid_out_as(from, to) {
            return value;
        }
        match (from.head(), to.head()) {
            (Head::Array, Head::Slice) => self.as_sequence(value, from),
            (Head::Slice, Head::Array) => self.on_array(to, ArrayOp::FromSeq, vec![value]),
            (_, Head::Dyn(..)) if let Some(variant) = self.variant_for(to, from) => {
                self.construct(to, variant, vec![value])
            }
            (Head::Dyn(..), _) if let Some(variant) = self.variant_for(from, to) => {
                self.read(self.field(Place::Value(value), from, variant, 0))
            }
            (Head::Ref(false), Head::Ref(false)) => self.recast(value, from.inner(), to.inner()),
            (Head::Ref(true), Head::Ref(true)) if self.is_laid_out_as(from.inner(), to.inner()) => {
                value
            }
            (Head::Ref(true), Head::Ref(true)) => {
                let view = Path::Recast(from.inner().clone(), to.inner().clone());
                self.borrow_mutably(Place::Behind(value).within(view))
            }
            (Head::Data(a, _), Head::Data(b, _)) if a == b => self.recast_fields(value, from, to),
            _ => {
                self.refuse(format_args!("a conversion from `{from}` to `{to}`"));
                term::unit()
            }
        }
    }

    /// An array that is written out becomes a list that is.
    fn as_sequence(&mut self, value: Expr, array: &Ty) -> Expr {
        let items = match (array.array_length(), value.kind) {
            (Some(0), ExprKind::Unit) => Vec::new(),
            (Some(1), kind) => vec![Expr { kind, ..value }],
            (_, ExprKind::Tuple(items)) => items,
            (_, kind) => return self.on_array(array, ArrayOp::ToSeq, vec![Expr { kind, ..value }]),
        };
        self.context
            .list(self.context.layouts.bils_type(array.inner()), items)
    }

    fn variant_for(&self, object: &Ty, implementor: &Ty) -> Option<usize> {
        let variants = &self.context.layouts.data(object)?.variants;
        variants
            .iter()
            .position(|variant| variant.fields[0].1 == *implementor)
    }

    fn recast_fields(&mut self, value: Expr, from: &Ty, to: &Ty) -> Expr {
        let layouts = &self.context.layouts;
        let [old, new] =
            [from, to].map(|ty| &layouts.data(ty).expect("it is a struct").variants[0].fields);
        // Such a cell is an index into a list of those of its own type.
        if old == new {
            self.refuse(format_args!(
                "a conversion from `{from}` to `{to}`, in a program that tells cells apart"
            ));
            return term::unit();
        }
        let whole = match old.len() {
            1 => Place::Value(value),
            _ => Place::Value(self.named("whole", value)),
        };
        let mut fields = Vec::new();
        for (index, ((_, old), (_, new))) in old.iter().zip(new).enumerate() {
            let field = self.read(self.field(whole.clone(), from, 0, index));
            fields.push(self.recast(field, old, new));
        }
        self.construct(to, 0, fields)
    }
}
