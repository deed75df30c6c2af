//! Words the names that are not found.

use syntax::ast::Ident;

use super::{Definition, Items, LIBRARY, Missing, ModuleId, Namespace, TraitId};
use crate::{Diagnostic, Name};

/// The modules of std in which a missing name is looked for, the likeliest first.
const COMMON_MODULES: [&str; 25] = [
    "cmp",
    "collections",
    "cell",
    "rc",
    "num",
    "mem",
    "ops",
    "fmt",
    "str",
    "iter",
    "collections::hash_map",
    "hash",
    "borrow",
    "marker",
    "error",
    "convert",
    "sync",
    "time",
    "io",
    "path",
    "slice",
    "array",
    "hint",
    "ffi",
    "any",
];

impl Missing {
    /// The error for a use of the name, if the reason is more than its absence.
    pub fn cause(self, ident: &Ident) -> Option<Diagnostic> {
        match self {
            Missing::Unknown | Missing::Private => None,
            Missing::Import(error) => Some(error),
            Missing::Unread(error) if !error.is_refusal() => Some(error),
            Missing::Unread(cause) => Some(Diagnostic {
                message: format!("{}, which may define `{}`", cause.message, ident.name),
                ..cause
            }),
        }
    }
}

impl Items {
    /// For the first name of a path.
    pub(super) fn explain_first(
        &self,
        from: ModuleId,
        ident: &Ident,
        namespace: Namespace,
        missing: Missing,
        has_more: bool,
    ) -> Diagnostic {
        let Ident { name, span } = ident;
        if let Some(cause) = missing.cause(ident) {
            return cause;
        }
        if has_more && name.starts_with(char::is_lowercase) || self.is_dependency(name, namespace) {
            return self.no_module(ident);
        }
        let kind = match namespace {
            Namespace::Types => "type",
            Namespace::Values => "value",
            Namespace::Macros => "macro",
        };
        let searched = self.lexical_modules(from).chain([self.prelude()]);
        let known = searched.flat_map(|module| self.known_names(module, namespace));
        let error = Diagnostic::new(*span, format!("cannot find {kind} `{name}` in this scope"))
            .code("E0425");
        match self.home_in_std(name, namespace, from) {
            Some(module) => error.suggest_import(&format!("std::{module}::{name}")),
            None => Diagnostic {
                help: near_name(name, known),
                ..error
            },
        }
    }

    /// For a name that follows a module's.
    pub(super) fn explain_member(
        &self,
        module: ModuleId,
        ident: &Ident,
        namespace: Namespace,
        missing: Missing,
    ) -> Diagnostic {
        let Ident { name, span } = ident;
        if matches!(missing, Missing::Private) {
            return Diagnostic::new(*span, format!("`{name}` is private")).code("E0603");
        }
        if let Some(cause) = missing.cause(ident) {
            return cause;
        }
        let message = match &self[module].name {
            _ if self.in_library(module) && self.listing(&self[module].path).is_none() => {
                return Diagnostic::unsupported(*span, format!("`{name}` in this part of std"));
            }
            Some(module) => format!("cannot find `{name}` in module `{module}`"),
            None => format!("cannot find `{name}` in the crate root"),
        };
        Diagnostic {
            help: near_name(name, self.known_names(module, namespace)),
            ..Diagnostic::new(*span, message).code("E0425")
        }
    }

    fn known_names(&self, module: ModuleId, namespace: Namespace) -> impl Iterator<Item = &Name> {
        self[module]
            .names(namespace)
            .keys()
            .chain(self[module].imports.keys())
    }

    fn is_dependency(&self, name: &str, namespace: Namespace) -> bool {
        namespace == Namespace::Types && self.dependencies.iter().any(|it| it == name)
    }

    pub(super) fn no_module(&self, Ident { name, span }: &Ident) -> Diagnostic {
        if self.is_dependency(name, Namespace::Types) {
            return Diagnostic::unsupported(*span, format!("code of another crate, `{name}`"));
        }
        let error =
            Diagnostic::new(*span, format!("cannot find module or crate `{name}`")).code("E0433");
        match self[LIBRARY].names(Namespace::Types).get(name) {
            Some(binding) if binding.reach.is_none() => {
                error.suggest_import(&format!("std::{name}"))
            }
            _ => error.help("only the code of `std` is known, and of no other crate"),
        }
    }

    /// The path by which a `use` names one of the library's traits.
    pub fn path_in_std(&self, id: TraitId, from: ModuleId) -> Option<String> {
        let name = &self[id].syntax.ident.name;
        let is_it = |module: &&str| {
            self.in_std_module(module, name, Namespace::Types, from) == Some(Definition::Trait(id))
        };
        let module = COMMON_MODULES.into_iter().find(is_it)?;
        Some(format!("std::{module}::{name}"))
    }

    fn in_std_module(
        &self,
        module: &str,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Option<Definition> {
        self.member_of(&self.at_path(module)?, name, namespace, from)
            .ok()
    }

    fn home_in_std(
        &self,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Option<&'static str> {
        COMMON_MODULES.into_iter().find(|module| {
            let found = self.in_std_module(module, name, namespace, from);
            found.is_some_and(|it| !matches!(it, Definition::Lacking(_)))
        })
    }
}

/// A suggestion of the known name that is nearest to a misspelt one.
pub(crate) fn near_name<'a>(name: &str, known: impl Iterator<Item = &'a Name>) -> Option<String> {
    let distances = known.map(|known| (strsim::damerau_levenshtein(name, known), known));
    let (distance, nearest) = distances.filter(|(distance, _)| *distance > 0).min()?;
    (distance <= name.len() / 3).then(|| format!("did you mean `{nearest}`?"))
}
