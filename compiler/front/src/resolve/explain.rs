//! Words the names that are not found.

use syntax::ast::Ident;

use super::{Definition, Items, LIBRARY, Missing, ModuleId, Namespace};
use crate::{Diagnostic, Name};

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
        Diagnostic {
            help: self
                .suggest_import(name, namespace, from)
                .or_else(|| near_name(name, known)),
            ..Diagnostic::new(*span, format!("cannot find {kind} `{name}` in this scope"))
                .code("E0425")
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
        let help = match self[LIBRARY].names(Namespace::Types).get(name) {
            Some(binding) if binding.reach.is_none() => format!("add `use std::{name};`"),
            _ => "only the code of `std` is known, and of no other crate".into(),
        };
        Diagnostic::new(*span, format!("cannot find module or crate `{name}`"))
            .code("E0433")
            .help(help)
    }

    fn suggest_import(&self, name: &str, namespace: Namespace, from: ModuleId) -> Option<String> {
        const MODULES: [&str; 9] = [
            "cmp",
            "collections",
            "cell",
            "rc",
            "num",
            "mem",
            "ops",
            "fmt",
            "str",
        ];
        let has = |module: &&str| {
            let found = self
                .at_path(module)
                .map(|module| self.member_of(&module, name, namespace, from));
            matches!(found, Some(Ok(found)) if !matches!(found, Definition::Lacking(_)))
        };
        MODULES
            .into_iter()
            .find(has)
            .map(|module| format!("add `use std::{module}::{name};`"))
    }
}

/// A suggestion of the known name that is nearest to a misspelt one.
pub(crate) fn near_name<'a>(name: &str, known: impl Iterator<Item = &'a Name>) -> Option<String> {
    let distances = known.map(|known| (strsim::damerau_levenshtein(name, known), known));
    let (distance, nearest) = distances.filter(|(distance, _)| *distance > 0).min()?;
    (distance <= name.len() / 3).then(|| format!("did you mean `{nearest}`?"))
}
