//! A function that stands before the entry, and calls it.
//!
//! The caller cannot give a raw pointer, so it gives the stand-in an `Option<&T>` for a `*const T`, and an
//! `Option<&mut T>` for a `*mut T`. That leaves out pointers that alias or that lead to several values.

use super::Instantiator;
use super::derive::Builder;
use crate::Span;
use crate::lang::{LangFunction, LangType};
use crate::tree::{Body, Expr, ExprKind, Instance};
use crate::ty::{Head, Ty};

impl Instantiator<'_> {
    /// The positions of the entry's parameters that are raw pointers to plain data.
    pub fn pointer_parameters(&mut self, entry: &Instance, span: Span) -> Vec<usize> {
        let types = self.signature(entry, span).0;
        (0..types.len())
            .filter(|index| self.as_option(&types[*index]).is_some())
            .collect()
    }

    /// What the caller gives in place of such a pointer, and the function that makes the pointer from it.
    fn as_option(&self, pointer: &Ty) -> Option<(Ty, LangFunction)> {
        let items = self.items;
        let (is_mutable, convert) = match items.lang_of(pointer)? {
            LangType::ConstPointer => (false, LangFunction::GivenConst),
            LangType::MutPointer => (true, LangFunction::GivenMut),
            _ => return None,
        };
        let target = pointer.inner();
        let is_plain = match target.head() {
            Head::Int(_) | Head::Bool | Head::Array => true,
            Head::Data(..) => {
                !items.is_library_type(target)
                    && items.declaration(target).is_some_and(|it| it.has_c_layout)
            }
            _ => false,
        };
        let reference = Ty::reference(is_mutable, target.clone());
        is_plain.then(|| (items.lang_type(LangType::Option, vec![reference]), convert))
    }

    /// A body with the entry's parameters and the given one, and the call of the entry in it.
    pub(super) fn call_of_entry(
        &mut self,
        more: Option<(&str, &Ty)>,
        span: Span,
    ) -> Option<(Builder, Expr)> {
        let entry = self.entry.clone()?;
        let own = self.items[entry.function].syntax.span;
        let (types, result) = self.signature(&entry, own);
        let given: Vec<Ty> = types
            .iter()
            .map(|ty| self.as_option(ty).map_or(ty.clone(), |(option, _)| option))
            .collect();
        let (builder, mut values) = self.like(&entry, &given, more);
        for (value, ty) in values.iter_mut().zip(types) {
            if let Some((_, convert)) = self.as_option(&ty) {
                let target = vec![ty.inner().clone()];
                *value = self.lang_call(convert, target, vec![value.take()], ty, span);
            }
        }
        let call = Expr::new(ExprKind::Call(entry, values), result, span);
        Some((builder, call))
    }

    /// The stand-in that has nothing to do but make the pointers.
    pub(super) fn pointers_body(&mut self, instance: &Instance) -> Option<Body> {
        let function = &self.items[instance.function];
        if function.lang != Some(LangFunction::EntryWithPointers) {
            return None;
        }
        let (builder, call) = self.call_of_entry(None, function.syntax.span)?;
        Some(builder.finish(call))
    }
}
