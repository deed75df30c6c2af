//! What a type may hold that clients could notice: cells, aliases, loans and destructors.

use super::Describer;
use crate::abstract_type::Contents;
use crate::lang::{LangTrait, LangType};
use crate::ty::{Head, Ty};

impl Describer<'_> {
    /// Whether the test holds of the type, of its arguments, or of the fields of the file's own types among them.
    pub(super) fn any_within(&self, ty: &Ty, test: impl Fn(&Ty) -> bool) -> bool {
        let (mut waiting, mut seen) = (vec![ty.clone()], Vec::new());
        while let Some(ty) = waiting.pop() {
            if test(&ty) {
                return true;
            }
            waiting.extend_from_slice(ty.arguments());
            if let Head::Data(id, _) = *ty.head()
                && !self.items.is_library_type(&ty)
                && !seen.contains(&id)
            {
                seen.push(id);
                waiting.extend(self.items.fields(id).iter().flatten().cloned());
            }
        }
        false
    }

    /// A hidden type may hold whatever the file speaks of.
    pub(super) fn contents(&self) -> Contents {
        let items = self.items;
        let holds = |test: &dyn Fn(&Ty) -> bool| self.any_within(&self.subject, test);
        let is_of =
            |ty: &Ty, kinds: &[LangType]| items.lang_of(ty).is_some_and(|it| kinds.contains(&it));
        let is_raw = |ty: &Ty| is_of(ty, &[LangType::ConstPointer, LangType::MutPointer]);
        let hides = holds(&|ty| {
            matches!(
                ty.head(),
                Head::Function(..) | Head::Dyn(..) | Head::Opaque(..) | Head::Projection(..)
            )
        });
        let droppers = items[items.lang_trait(LangTrait::Drop)].impls.iter();
        let droppers = droppers.filter(|id| !items.in_library(items[**id].module));
        let dropped: Vec<_> = droppers
            .filter_map(|id| items.impl_header(*id)?.first())
            .collect();
        Contents {
            cells: holds(&|ty| items.is_cell_or_lock(ty))
                || hides
                    && ["Cell", "Mutex", "Lock", "Atomic"]
                        .iter()
                        .any(|it| self.text.contains(it)),
            aliases: hides
                || holds(&|ty| {
                    is_of(ty, &[LangType::Rc, LangType::Weak]) || *ty.head() == Head::Ref(false)
                }),
            loans: holds(&|ty| is_raw(ty) || *ty.head() == Head::Ref(true)),
            destructors: holds(&|ty| dropped.iter().any(|it| it.head() == ty.head()))
                || hides && !dropped.is_empty(),
        }
    }
}
