//! Tells which types are no more than their bils values, so that one helper can copy or find them.

use super::Instantiator;
use crate::Span;
use crate::lang::{LangTrait, LangType};
use crate::ty::{Head, Ty};

impl Instantiator<'_> {
    /// Whether a clone of a value is the value itself.
    pub(super) fn is_plain_data(&mut self, ty: &Ty, span: Span) -> bool {
        self.is_laid_out_in_full(ty, span) && !self.has_custom(ty, &[LangTrait::Clone], span)
    }

    /// Whether a key is equal to a borrowed one just if their bils values are.
    pub(super) fn is_plain_key(&mut self, key: &Ty, borrowed: &Ty, span: Span) -> bool {
        let traits = [LangTrait::Hash, LangTrait::PartialEq, LangTrait::Borrow];
        let is_unsized = *key.head() == Head::Array && *borrowed.head() == Head::Slice;
        !is_unsized && self.is_laid_out_in_full(key, span) && !self.has_custom(key, &traits, span)
    }

    /// Whether each value has one bils value, in which no index or location stands for a part of it.
    fn is_laid_out_in_full(&mut self, ty: &Ty, span: Span) -> bool {
        for part in self.parts_of(ty, span) {
            let is_plain = match part.head() {
                Head::Ref(true) | Head::Function(..) | Head::Dyn(..) => false,
                Head::Data(..) if self.items.is_library_type(&part) => {
                    self.is_plain_container(&part)
                }
                Head::Data(..) => !self.leads_to_itself(&part, span),
                _ => true,
            };
            if !is_plain {
                return false;
            }
        }
        true
    }

    fn is_plain_container(&self, ty: &Ty) -> bool {
        use LangType as L;
        match self.items.lang_of(ty) {
            Some(L::Rc) => !self.is_index_handle(ty),
            Some(L::Str | L::String | L::Box | L::Vec | L::VecDeque | L::LinkedList) => true,
            Some(L::Option | L::Result | L::Ordering | L::Range | L::Bound | L::PhantomData) => {
                true
            }
            Some(L::Reverse | L::Wrapping | L::Saturating | L::NonZero | L::Duration) => true,
            // The last argument of a hashed one is not plain.
            Some(L::Map | L::Set | L::Sorted) => true,
            _ => false,
        }
    }

    fn leads_to_itself(&mut self, ty: &Ty, span: Span) -> bool {
        let count = self
            .items
            .declaration(ty)
            .map_or(0, |data| data.variants.len());
        let fields = (0..count).flat_map(|variant| self.field_types(ty, variant, span));
        let fields = Ty::tuple(fields.collect());
        self.parts_of(&fields, span).contains(ty)
    }
}
