//! Finds what a name or a path stands for, through modules, imports and the prelude.

use std::rc::Rc;

use syntax::LIBRARY_ROOT;
use syntax::ast::{Ident, Visibility};

use super::{AliasId, DataId, FunctionId, Items, LIBRARY, ModuleId, TraitId};
use crate::lang::LangType;
use crate::ty::{Head, IntTy, Ty};
use crate::{Diagnostic, Name};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Definition {
    Module(ModuleId),
    Data(DataId),
    /// A variant of an enum, or the constructor of a struct.
    Variant(DataId, usize),
    Trait(TraitId),
    Alias(AliasId),
    Function(FunctionId),
    Primitive(Ty),
    Refused(Rc<Diagnostic>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Types,
    Values,
}

pub(crate) enum Missing {
    Unknown,
    Private,
    /// An import has the name, and fails.
    Import(Diagnostic),
}

impl Items {
    /// Follows a path for as long as it goes through modules and enums, and says how many names that took.
    pub fn resolve<'a>(
        &self,
        mut from: ModuleId,
        names: impl ExactSizeIterator<Item = &'a Ident>,
        namespace: Namespace,
    ) -> Result<(Definition, usize), Diagnostic> {
        let count = names.len();
        let mut found: Option<Definition> = None;
        let mut primitive = None;
        for (index, ident) in names.enumerate() {
            let namespace = if index + 1 == count {
                namespace
            } else {
                Namespace::Types
            };
            let next = match &found {
                None if &*ident.name == LIBRARY_ROOT => {
                    // A macro's expansion may use what only the library sees.
                    from = LIBRARY;
                    Ok(Definition::Module(LIBRARY))
                }
                None => {
                    primitive = self
                        .primitive(&ident.name)
                        .filter(|_| namespace == Namespace::Types);
                    self.lookup(from, &ident.name, namespace)
                }
                Some(outer) => self.member_of(outer, &ident.name, namespace, from),
            };
            found = Some(match (next, found, &primitive) {
                (Ok(Definition::Refused(refusal)), ..) => return Err((*refusal).clone()),
                (Ok(next), ..) => next,
                // `u8::from` finds the type's function even where `std::u8` is imported.
                (Err(_), Some(Definition::Module(_)), Some(ty)) if index == 1 => {
                    return Ok((Definition::Primitive(ty.clone()), 1));
                }
                (Err(missing), outer @ (None | Some(Definition::Module(_))), _) => {
                    let is_outside =
                        index == 0 && count > 1 && ident.name.starts_with(char::is_lowercase);
                    return Err(match missing {
                        Missing::Unknown if is_outside && !is_float(&ident.name) => {
                            self.no_module(ident)
                        }
                        _ => self.explain(from, outer, ident, namespace, missing),
                    });
                }
                (Err(_), Some(outer), _) => return Ok((outer, index)),
            });
        }
        Ok((found.expect("a path has a name"), count))
    }

    pub fn primitive(&self, name: &str) -> Option<Ty> {
        match name {
            "bool" => Some(Head::Bool.into()),
            "char" => Some(Head::Char.into()),
            "str" => Some(self.lang_type(LangType::Str, Vec::new())),
            _ => IntTy::named(name).map(Ty::int),
        }
    }

    /// Looks for the first name of a path.
    pub fn lookup(
        &self,
        from: ModuleId,
        name: &str,
        namespace: Namespace,
    ) -> Result<Definition, Missing> {
        match name {
            "crate" => {
                return Ok(Definition::Module(
                    self.ancestors(from).last().unwrap_or(from),
                ));
            }
            "self" if namespace == Namespace::Types => {
                return Ok(Definition::Module(self.named_module(from)));
            }
            "super" => {
                return self.member_of(
                    &Definition::Module(self.named_module(from)),
                    name,
                    namespace,
                    from,
                );
            }
            _ => {}
        }
        for module in self.lexical_modules(from) {
            match self.in_module(module, name, namespace, from) {
                Err(Missing::Unknown) => {}
                found => return found,
            }
        }
        if namespace == Namespace::Types {
            if matches!(name, "std" | "core" | "alloc") {
                return Ok(Definition::Module(LIBRARY));
            }
            if let Some(ty) = self.primitive(name) {
                return Ok(Definition::Primitive(ty));
            }
        }
        self.in_module(self.prelude(), name, namespace, from)
    }

    fn prelude(&self) -> ModuleId {
        match self[LIBRARY].types.get("prelude") {
            Some((Definition::Module(prelude), _)) => *prelude,
            _ => LIBRARY,
        }
    }

    pub(super) fn member_of(
        &self,
        outer: &Definition,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Result<Definition, Missing> {
        match outer {
            Definition::Module(module) if name == "super" => {
                let parent = self[*module].parent.ok_or(Missing::Unknown)?;
                Ok(Definition::Module(self.named_module(parent)))
            }
            Definition::Module(module) => self.in_module(*module, name, namespace, from),
            Definition::Data(id) => self
                .variant_named(*id, name)
                .map(|index| Definition::Variant(*id, index))
                .ok_or(Missing::Unknown),
            _ => Err(Missing::Unknown),
        }
    }

    pub fn variant_named(&self, id: DataId, name: &str) -> Option<usize> {
        let data = &self[id].syntax;
        data.variants
            .iter()
            .position(|variant| data.is_enum && *variant.ident.name == *name)
    }

    fn in_module(
        &self,
        id: ModuleId,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Result<Definition, Missing> {
        let module = &self[id];
        let seen = |definition: Definition, visibility| {
            if self.is_visible(visibility, id, from) {
                Ok(definition)
            } else {
                Err(Missing::Private)
            }
        };
        let own = if namespace == Namespace::Types {
            &module.types
        } else {
            &module.values
        };
        if let Some((definition, visibility)) = own.get(name) {
            return seen(definition.clone(), *visibility);
        }
        let mut imports = module
            .imports
            .iter()
            .filter(|(ident, ..)| *ident.name == *name)
            .peekable();
        if imports.peek().is_none() && module.globs.is_empty() {
            return Err(Missing::Unknown);
        }
        let open = (id, Name::from(name));
        if self.imports_open.borrow().contains(&open) {
            return Err(Missing::Unknown);
        }
        self.imports_open.borrow_mut().push(open);
        let other = if namespace == Namespace::Types {
            Namespace::Values
        } else {
            Namespace::Types
        };
        let by_name =
            imports.find_map(
                |(_, path, visibility)| match self.import(id, path, namespace) {
                    Ok(definition) => Some(seen(definition, *visibility)),
                    Err(error) => self
                        .import(id, path, other)
                        .is_err()
                        .then_some(Err(Missing::Import(error))),
                },
            );
        let found = by_name.or_else(|| {
            let mut visible = module
                .globs
                .iter()
                .filter(|(_, visibility)| self.is_visible(*visibility, id, from));
            visible.find_map(|(path, _)| {
                let source = self.import(id, path, Namespace::Types).ok()?;
                self.member_of(&source, name, namespace, id).ok().map(Ok)
            })
        });
        self.imports_open.borrow_mut().pop();
        found.unwrap_or(Err(Missing::Unknown))
    }

    fn import(
        &self,
        module: ModuleId,
        path: &[Ident],
        namespace: Namespace,
    ) -> Result<Definition, Diagnostic> {
        let unresolved = |ident: &Ident| {
            Diagnostic::new(ident.span, format!("unresolved import `{}`", ident.name)).code("E0432")
        };
        if path.is_empty() {
            return Ok(Definition::Module(self.named_module(module)));
        }
        let (definition, used) = self.resolve(module, path.iter(), namespace)?;
        path.get(used)
            .map_or(Ok(definition), |rest| Err(unresolved(rest)))
    }

    fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |module| self[*module].parent)
    }

    /// The blocks around a place, from the inside, and then their module.
    fn lexical_modules(&self, from: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(from), |module| {
            self[*module]
                .parent
                .filter(|_| self[*module].name.is_none())
        })
    }

    fn named_module(&self, from: ModuleId) -> ModuleId {
        self.lexical_modules(from).last().unwrap_or(from)
    }

    pub fn is_visible(&self, visibility: Visibility, home: ModuleId, from: ModuleId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Crate => self[home].krate == self[from].krate,
            Visibility::Private => {
                let home = self.named_module(home);
                self.ancestors(from).any(|module| module == home)
            }
        }
    }

    /// Whether the trait's methods may be called from here without naming it.
    pub fn is_in_scope(&self, id: TraitId, from: ModuleId) -> bool {
        let wanted = Definition::Trait(id);
        let name = &self[id].syntax.ident.name;
        let has = |module| {
            self.in_module(module, name, Namespace::Types, from)
                .is_ok_and(|found| found == wanted)
        };
        let renames = |module: ModuleId| {
            let mut imports = self[module].imports.iter();
            imports.any(|(_, path, _)| {
                self.import(module, path, Namespace::Types)
                    .is_ok_and(|found| found == wanted)
            })
        };
        if self.in_library(from) {
            return self.in_library(self[id].module);
        }
        has(self.prelude())
            || self
                .lexical_modules(from)
                .any(|module| has(module) || renames(module))
    }

    fn explain(
        &self,
        from: ModuleId,
        outer: Option<Definition>,
        ident: &Ident,
        namespace: Namespace,
        missing: Missing,
    ) -> Diagnostic {
        let Ident { name, span } = ident;
        let searched: Vec<ModuleId> = match outer {
            Some(Definition::Module(module)) => vec![module],
            _ => self.lexical_modules(from).chain([self.prelude()]).collect(),
        };
        let module = &self[searched[0]];
        match missing {
            Missing::Import(error) => return error,
            Missing::Private if !self.in_library(searched[0]) => {
                return Diagnostic::new(*span, format!("`{name}` is private")).code("E0603");
            }
            _ if is_float(name) => {
                return Diagnostic::unsupported(*span, "floating-point numbers");
            }
            _ if searched
                .iter()
                .any(|module| self[*module].unsupported.contains(name)) =>
            {
                return Diagnostic::unsupported(*span, format!("`{name}`, which is part of std"));
            }
            _ => {}
        }
        let kind = if namespace == Namespace::Types {
            "type"
        } else {
            "value"
        };
        let message = match (&outer, &module.name) {
            (None, _) => format!("cannot find {kind} `{name}` in this scope"),
            (_, Some(module_name)) if !self.in_library(searched[0]) => {
                format!("cannot find `{name}` in module `{module_name}`")
            }
            _ if self.in_library(searched[0]) => {
                format!("cannot find `{name}` in the supported part of std")
            }
            _ => format!("cannot find `{name}` in the crate root"),
        };
        let known = searched.iter().flat_map(|module| {
            let module = &self[*module];
            let own = if namespace == Namespace::Types {
                &module.types
            } else {
                &module.values
            };
            own.keys()
                .chain(module.imports.iter().map(|(ident, ..)| &ident.name))
        });
        let import = outer
            .is_none()
            .then(|| self.suggest_import(name, namespace, from))
            .flatten();
        Diagnostic {
            help: import.or_else(|| near_name(name, known)),
            ..Diagnostic::new(*span, message).code("E0425")
        }
    }

    fn no_module(&self, Ident { name, span }: &Ident) -> Diagnostic {
        let help = match self[LIBRARY].types.get(name) {
            Some((_, Visibility::Public)) => format!("add `use std::{name};`"),
            _ => "each side is one file, which may use `std` and no other crate".into(),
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
            let module = self.in_module(LIBRARY, module, Namespace::Types, from);
            module.is_ok_and(|module| self.member_of(&module, name, namespace, from).is_ok())
        };
        MODULES
            .into_iter()
            .find(has)
            .map(|module| format!("add `use std::{module}::{name};`"))
    }
}

fn is_float(name: &str) -> bool {
    matches!(name, "f32" | "f64")
}

/// A suggestion of the known name that is nearest to a misspelt one.
pub(crate) fn near_name<'a>(name: &str, known: impl Iterator<Item = &'a Name>) -> Option<String> {
    let distances = known.map(|known| (strsim::damerau_levenshtein(name, known), known));
    let (distance, nearest) = distances.filter(|(distance, _)| *distance > 0).min()?;
    (distance <= name.len() / 3).then(|| format!("did you mean `{nearest}`?"))
}
