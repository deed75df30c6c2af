//! Finds the lookups that std would decide otherwise: by a member that the library lacks, or for want of one that
//! only the library has.

use super::Checker;
use super::methods::Wanted;
use crate::lang::LangType;
use crate::resolve::std_index::{self, Holder, Receiver};
use crate::resolve::{Definition, FunctionId, Owner};
use crate::ty::{Head, Predicate, Ty};

impl Checker<'_> {
    /// Whether std has an inherent member that fits. It is asked only where the library has none.
    pub(super) fn std_has_inherent(&mut self, wanted: Wanted, name: &str) -> bool {
        std_index::members(name).any(|(holder, receiver)| {
            match (holder, self.self_type(wanted, receiver)) {
                (Holder::Type(head), Some(ty)) => self.items.has_std_head(&ty, head),
                _ => false,
            }
        })
    }

    /// Whether one of std's traits has a member that fits and that the library lacks.
    pub(super) fn std_has_in_trait(&mut self, wanted: Wanted, name: &str) -> bool {
        std_index::members(name).any(|(holder, receiver)| {
            match (holder, self.self_type(wanted, receiver)) {
                (Holder::Trait(path), Some(ty)) => self.lacking_member_applies(path, &ty, name),
                _ => false,
            }
        })
    }

    /// The library's type for which its member has won, if std's type may lack that member and a user's would
    /// then win. One type of the library may stand for several of std, and have the members of them all.
    pub(super) fn contested_type(
        &mut self,
        chosen: FunctionId,
        inherited: &[Ty],
        candidates: &[FunctionId],
    ) -> Option<Ty> {
        let items = self.items;
        let is_users = |id: &FunctionId| !items.in_library(items[*id].module);
        if is_users(&chosen) || !candidates.iter().any(is_users) {
            return None;
        }
        let (ty, parent) = match items[chosen].parent? {
            parent @ Owner::Impl(block) => {
                (items.impl_header(block)?[0].substitute(inherited), parent)
            }
            parent => (inherited[0].clone(), parent),
        };
        let ty = self.solver.table.resolve(&ty);
        if !items.is_library_type(&ty) {
            return None;
        }
        let is_listed = std_index::members(&items[chosen].syntax.name).any(|(holder, _)| {
            match (holder, parent) {
                (Holder::Type(head), Owner::Impl(_)) => items.has_std_head(&ty, head),
                (Holder::Trait(path), Owner::Trait(id)) => {
                    items.std_trait(path) == Definition::Trait(id)
                        && std_index::implementors(path)
                            .any(|(head, _)| items.has_std_head(&ty, head))
                }
                _ => false,
            }
        });
        let is_shared = matches!(
            items.lang_of(&ty),
            Some(LangType::VecIntoIter | LangType::MapIter)
        );
        if is_listed && !is_shared {
            return None;
        }
        let receivers = [
            ty.clone(),
            Ty::reference(false, ty.clone()),
            Ty::reference(true, ty.clone()),
        ];
        for rival in candidates.iter().filter(|id| is_users(id)) {
            let applies = if items[*rival].syntax.has_self {
                receivers
                    .iter()
                    .any(|it| self.rank(*rival, Wanted::Receiver(it)).is_some())
            } else {
                self.rank(*rival, Wanted::SelfType(&ty)).is_some()
            };
            if applies {
                return Some(ty);
            }
        }
        None
    }

    fn lacking_member_applies(&mut self, path: &str, ty: &Ty, name: &str) -> bool {
        let (items, from) = (self.items, self.scope.module);
        let definition = items.std_trait(path);
        let Definition::Trait(id) = definition else {
            return items.is_in_scope(&definition, from) && self.has_lacking_trait(path, ty);
        };
        if items.member_named(&items[id].functions, name).is_some() {
            return false;
        }
        let mut arguments = self.solver.fresh_arguments(Owner::Trait(id));
        arguments[0] = ty.clone();
        self.trait_rank(id, ty).is_some()
            && self
                .solver
                .may_hold(&[Predicate::Implements(id, arguments)])
    }

    /// The user's own types may have it too, by an impl that we leave out.
    fn has_lacking_trait(&self, path: &str, ty: &Ty) -> bool {
        let is_users = matches!(ty.head(), Head::Data(..)) && !self.items.is_library_type(ty);
        let name = path.rsplit("::").next().unwrap_or(path);
        is_users && self.items.leaves_out_impl_of(name)
            || std_index::implementors(path).any(|(head, forwards)| {
                self.items.has_std_head(ty, head)
                    && (!forwards || self.has_lacking_trait(path, ty.inner()))
            })
    }

    /// What `Self` would be, for a member with this receiver to fit.
    fn self_type(&self, wanted: Wanted, receiver: Receiver) -> Option<Ty> {
        let table = &self.solver.table;
        let ty = match wanted {
            Wanted::SelfType(ty) => return Some(table.resolve(ty)),
            Wanted::Receiver(ty) => table.resolve(ty),
        };
        match receiver {
            Receiver::Value => Some(ty),
            Receiver::Reference(mutable) if *ty.head() == Head::Ref(mutable) => {
                Some(ty.inner().clone())
            }
            Receiver::Pointer if self.solver.is_pointer(&ty) => Some(ty.inner().clone()),
            _ => None,
        }
    }
}
