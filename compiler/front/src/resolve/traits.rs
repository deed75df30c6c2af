//! Which traits are in scope, and whether text that we cannot read may add to them or to their impls.

use syntax::ast::Ident;

use super::{Definition, Items, Missing, ModuleId, Namespace, Owner};
use crate::Diagnostic;

impl Items {
    /// Whether the trait's methods may be called from here without naming it.
    pub fn is_in_scope(&self, wanted: &Definition, from: ModuleId) -> bool {
        let name = match wanted {
            Definition::Trait(id) if self.in_library(from) => {
                return self.in_library(self[*id].module);
            }
            Definition::Trait(id) => &*self[*id].syntax.ident.name,
            Definition::Lacking(item) => item.path.rsplit("::").next().unwrap_or_default(),
            _ => return false,
        };
        let needs_alloc = matches!(name, "ToOwned" | "ToString");
        if self
            .in_prelude(name, Namespace::Types, from)
            .is_ok_and(|found| found == *wanted)
            && !(needs_alloc && self.is_no_std)
        {
            return true;
        }
        let has = |module, name: &str| match self
            .binding(module, name, Namespace::Types)
            .map(|binding| binding.definition)
        {
            // An import under a `cfg` may bring it or not.
            Ok(Definition::Refused(refusal)) if !self.renames.iter().any(|it| **it == *name) => {
                self.error((*refusal).clone());
                true
            }
            found => found.is_ok_and(|found| found == *wanted),
        };
        self.lexical_modules(from)
            .any(|module| has(module, name) || self.renames.iter().any(|name| has(module, name)))
    }

    /// Whether the user has an impl of a trait that the library lacks, and that may have this name.
    pub fn leaves_out_impl_of(&self, name: &str) -> bool {
        let left_out = self
            .impls
            .own()
            .iter()
            .filter(|block| block.of_trait.is_none());
        let mut written =
            left_out.filter_map(|block| block.syntax.of_trait.as_ref()?.idents().last());
        written.any(|ident| *ident.name == *name || self.renames.contains(&ident.name))
    }

    /// Why a trait that we cannot see may be in scope, and have a method of this name.
    pub fn unread_trait(&self, from: ModuleId, method: &Ident) -> Option<Diagnostic> {
        // Only text that may define any name at all may define this one.
        let cause = match self.lookup(from, "?", Namespace::Types) {
            Err(Missing::Unread(cause)) => cause,
            _ if self.unread_impls.is_none() => return None,
            _ => {
                let mut unread = self.modules.own().iter().flat_map(|module| &module.unread);
                let named = (Namespace::Values, method.name.clone());
                unread
                    .find(|it| it.names.iter().any(|names| names.contains(&named)))?
                    .cause
                    .clone()
            }
        };
        let message = format!(
            "{}, which may define a method `{}`",
            cause.message, method.name
        );
        Some(Diagnostic { message, ..cause })
    }

    /// Why a method that is not found may still be there: an import in scope may be of another crate's trait.
    pub fn foreign_trait(&self, from: ModuleId, method: &Ident) -> Option<Diagnostic> {
        for home in self.modules.own_positions().map(ModuleId) {
            if !self.may_see_imports(from, home) {
                continue;
            }
            let paths = self[home]
                .imports
                .values()
                .flatten()
                .map(|import| &import.path);
            let errors = paths.filter_map(|path| self.import(home, path, Namespace::Types).err());
            if let Some(cause) = errors
                .filter(Diagnostic::is_refusal)
                .min_by_key(|it| it.span.start)
            {
                let message = format!(
                    "{}, which may define a method `{}`",
                    cause.message, method.name
                );
                return Some(Diagnostic { message, ..cause });
            }
        }
        None
    }

    /// Refuses a use of one of the user's types or traits, unless we see all of it and all of its impls.
    /// The orphan rule keeps other impls from mattering.
    pub fn require_whole(&self, owner: Owner) {
        let own = match owner {
            Owner::Data(id) => self[id].refused.as_ref(),
            Owner::Trait(id) => self[id].syntax.refused.as_ref(),
            _ => return,
        };
        let is_users = !self.in_library(self.scope(owner).module);
        if is_users && let Some(cause) = own.or(self.unread_impls.as_ref()) {
            self.error(cause.clone());
        }
    }
}
