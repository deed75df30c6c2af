//! The bodies that store values in C's memory and load them back.

use super::Instantiator;
use super::derive::Builder;
use crate::Span;
use crate::lang::{LangFunction, LangType};
use crate::tree::{BinaryOp, Body, Expr, ExprKind, Instance};
use crate::ty::{Head, IntTy, Ty};

pub(super) fn number(value: usize, span: Span) -> Expr {
    Expr::new(ExprKind::Int(value.into()), Ty::int(IntTy::USIZE), span)
}

impl Instantiator<'_> {
    /// Whether it is `store`, if it is that or `load`.
    pub(super) fn stores(&self, instance: &Instance) -> Option<bool> {
        match self.items[instance.function].lang? {
            LangFunction::Store => Some(true),
            LangFunction::Load => Some(false),
            _ => None,
        }
    }

    /// The library's own `store` or `load` for a type that is no struct.
    pub(super) fn for_memory(&self, instance: &Instance) -> Option<Instance> {
        let (stores, ty) = (self.stores(instance)?, instance.arguments.first()?);
        let paths = match (ty.head(), self.items.lang_of(ty)) {
            (Head::Int(int), _) if int.bits <= 64 => {
                [LangFunction::LoadInteger, LangFunction::StoreInteger]
            }
            (Head::Bool, _) => [LangFunction::LoadBool, LangFunction::StoreBool],
            (Head::Array, _) => [LangFunction::LoadArray, LangFunction::StoreArray],
            (_, Some(LangType::ConstPointer)) => {
                [LangFunction::LoadConst, LangFunction::StoreConst]
            }
            (_, Some(LangType::MutPointer)) => [LangFunction::LoadMut, LangFunction::StoreMut],
            (_, Some(LangType::MaybeUninit)) => {
                [LangFunction::LoadUninit, LangFunction::StoreUninit]
            }
            _ => return None,
        };
        let arguments = if ty.as_int().is_some() {
            vec![ty.clone()]
        } else {
            ty.arguments().to_vec()
        };
        Some(Instance {
            function: self.items.lang_function(paths[usize::from(stores)]),
            arguments,
        })
    }

    /// A struct's `store` or `load` goes field by field. The library's own body serves a type that holds nothing.
    pub(super) fn memory_body(&mut self, instance: &Instance) -> Option<Body> {
        let (stores, ty) = (self.stores(instance)?, instance.arguments.first()?);
        let span = self.items[instance.function].syntax.ident.span;
        let offsets = if ty.is_scalar() {
            self.not_for_c(ty, span)?
        } else {
            self.layout(ty, span)?.offsets
        };
        let parameters = (!offsets.is_empty()).then(|| self.signature(instance, span).0)?;
        let builder = Builder::named(["words", "at", "value"].into_iter().zip(&parameters), span);
        let call = |field: Ty, offset, words: Expr, part: Option<Expr>| {
            let at = builder.parameter(1);
            let at = at.wrap(parameters[1].clone(), |at| {
                ExprKind::Binary(BinaryOp::Add, at, Box::new(number(offset, span)))
            });
            let result = if stores {
                parameters[0].clone()
            } else {
                field.clone()
            };
            let instance = Instance {
                function: instance.function,
                arguments: vec![field],
            };
            Expr::new(
                ExprKind::Call(instance, [words, at].into_iter().chain(part).collect()),
                result,
                span,
            )
        };
        let fields = self.field_types(ty, 0, span).into_iter().zip(offsets);
        let value = if stores {
            fields
                .enumerate()
                .fold(builder.parameter(0), |words, (index, (field, offset))| {
                    let part = builder
                        .parameter(2)
                        .deref(ty.clone())
                        .field(index, field.clone())
                        .borrow(false);
                    call(field, offset, words, Some(part))
                })
        } else {
            let fields =
                fields.map(|(field, offset)| call(field, offset, builder.parameter(0), None));
            Expr::construct(ty.clone(), 0, fields.collect(), span)
        };
        Some(builder.finish(value))
    }

    /// The address and the offset, if the expression is `*pointer` or a field of that.
    fn raw_place<'e>(&self, expr: &'e mut Expr) -> Option<&'e mut Vec<Expr>> {
        let ExprKind::Deref(reference) = &mut expr.kind else {
            return None;
        };
        let ExprKind::Call(instance, arguments) = &mut reference.kind else {
            return None;
        };
        (self.items[instance.function].lang == Some(LangFunction::Place)).then_some(arguments)
    }

    /// `(*p).x` touches only `x`, and `&raw mut (*p).x` stays in the block of `p`. The parts have been rewritten.
    pub(super) fn narrow_raw_place(&mut self, expr: &mut Expr) -> Option<()> {
        let (ty, span) = (expr.ty.clone(), expr.span);
        match &mut expr.kind {
            ExprKind::Field(base, index) if !self.items.is_library_type(&base.ty) => {
                let whole = base.ty.clone();
                let mut arguments = std::mem::take(self.raw_place(base)?);
                let offset = self
                    .layout(&whole, span)
                    .map_or(0, |layout| layout.offsets[*index]);
                if let ExprKind::Int(outer) = &mut arguments[1].kind {
                    *outer += offset;
                }
                let reference = Ty::reference(true, ty.clone());
                *expr = self
                    .lang_call(
                        LangFunction::Place,
                        vec![ty.clone()],
                        arguments,
                        reference,
                        span,
                    )
                    .deref(ty);
            }
            // `ptr::from_mut` has been inlined.
            ExprKind::Call(instance, arguments)
                if self.items.lang_of(&ty) == Some(LangType::Address) =>
            {
                if instance.function != self.items.lang_function(LangFunction::OfPlace) {
                    return None;
                }
                let ExprKind::Borrow(_, place) = &mut arguments.first_mut()?.kind else {
                    return None;
                };
                let arguments = std::mem::take(self.raw_place(place)?);
                *expr = self.lang_call(LangFunction::Within, Vec::new(), arguments, ty, span);
            }
            _ => {}
        }
        Some(())
    }
}
