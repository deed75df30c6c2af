//! Finds what a name or a path stands for, through modules, imports and the prelude.
//!
//! It never guesses. Where text that we cannot read may define a name, the lookup ends there with that cause,
//! and does not go on to a scope further out.

use std::rc::Rc;

use syntax::ast::{Ident, Visibility};
use syntax::{EXTERN_ROOT, LIBRARY_ROOT};

use super::std_index::Kind;
use super::{AliasId, DataId, FunctionId, Items, LIBRARY, ModuleId, Namespace, TraitId};
use crate::lang::LangType;
use crate::ty::{FloatTy, Head, IntTy, Ty};
use crate::{Diagnostic, Name};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Definition {
    Module(ModuleId),
    /// What a leading `::` names.
    Crates,
    Data(DataId),
    /// A variant of an enum, or the constructor of a struct.
    Variant(DataId, usize),
    Trait(TraitId),
    Alias(AliasId),
    Function(FunctionId),
    Primitive(Ty),
    /// A macro or a derive of std, by its own name.
    Macro(Name),
    Lacking(Lacking),
    Refused(Rc<Diagnostic>),
}

#[derive(Clone, Debug)]
pub(crate) enum Missing {
    Unknown,
    Private,
    /// An import has the name and fails, or two globs have it.
    Import(Diagnostic),
    /// Text that we cannot read may define it.
    Unread(Diagnostic),
}

/// The module in which a name may be used. A public name has none.
pub(super) type Reach = Option<ModuleId>;

#[derive(Clone)]
pub(super) struct Binding {
    pub definition: Definition,
    pub reach: Reach,
}

impl Items {
    /// Follows a path for as long as it goes through modules and enums, and says how many names that took.
    pub fn resolve<'a>(
        &self,
        from: ModuleId,
        names: impl IntoIterator<Item = &'a Ident>,
        namespace: Namespace,
    ) -> Result<(Definition, usize), Diagnostic> {
        let names: Vec<&Ident> = names.into_iter().collect();
        match self.follow(from, &names, namespace)? {
            (Definition::Lacking(item), used) => Err(item.refusal(names[used - 1].span)),
            found => Ok(found),
        }
    }

    /// As `resolve`, but an item that the library lacks is not an error yet.
    fn follow(
        &self,
        mut from: ModuleId,
        names: &[&Ident],
        namespace: Namespace,
    ) -> Result<(Definition, usize), Diagnostic> {
        let namespace_of = |index: usize| {
            if index + 1 == names.len() {
                namespace
            } else {
                Namespace::Types
            }
        };
        let first = names[0];
        let mut found = if &*first.name == LIBRARY_ROOT {
            // A macro's expansion may use what only the library sees.
            from = LIBRARY;
            Definition::Module(LIBRARY)
        } else {
            let found = self.lookup(from, &first.name, namespace_of(0));
            found.map_err(|missing| {
                self.explain_first(from, first, namespace_of(0), missing, names.len() > 1)
            })?
        };
        for (index, ident) in names.iter().enumerate().skip(1) {
            let missing = match self.member_of(&found, &ident.name, namespace_of(index), from) {
                Ok(next) => {
                    found = next;
                    continue;
                }
                Err(missing) => missing,
            };
            // `u8::from` finds the type's function even where `std::u8` is imported.
            if let (Definition::Module(_), 1, Some(ty)) =
                (&found, index, self.primitive(&first.name))
            {
                return Ok((Definition::Primitive(ty), 1));
            }
            return match found {
                Definition::Refused(refusal) => Err((*refusal).clone()),
                Definition::Module(module) => {
                    Err(self.explain_member(module, ident, namespace_of(index), missing))
                }
                Definition::Crates => Err(self.no_module(ident)),
                outer => Ok((outer, index)),
            };
        }
        match found {
            Definition::Refused(refusal) => Err((*refusal).clone()),
            found => Ok((found, names.len())),
        }
    }

    pub fn primitive(&self, name: &str) -> Option<Ty> {
        match name {
            "bool" => Some(Head::Bool.into()),
            "char" => Some(Head::Char.into()),
            "str" => Some(self.lang_type(LangType::Str, Vec::new())),
            _ if let Some(float) = FloatTy::named(name) => Some(Head::Float(float).into()),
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
        let own = Definition::Module(self.named_module(from));
        match name {
            EXTERN_ROOT => return Ok(Definition::Crates),
            "crate" => {
                return Ok(Definition::Module(
                    self.ancestors(from).last().unwrap_or(from),
                ));
            }
            "self" if namespace == Namespace::Types => return Ok(own),
            "super" => return self.member_of(&own, name, namespace, from),
            _ => {}
        }
        let built_in = || match namespace {
            Namespace::Types => self
                .crate_named(name)
                .or_else(|| self.primitive(name).map(Definition::Primitive)),
            _ => None,
        };
        for module in self.lexical_modules(from) {
            match self.binding(module, name, namespace) {
                Ok(binding) => return Ok(binding.definition),
                Err(Missing::Unknown) => {}
                // Other files are taken not to redefine `u8` or `std`, or no function beside a glob had a meaning.
                Err(Missing::Unread(_))
                    if !self.is_named_by_macro(module, name) && built_in().is_some() => {}
                Err(missing) => return Err(missing),
            }
        }
        if let (Namespace::Macros, Some(cause)) = (namespace, &self.unread_macros) {
            return Err(Missing::Unread(cause.clone()));
        }
        built_in().map_or_else(|| self.in_prelude(name, namespace, from), Ok)
    }

    fn crate_named(&self, name: &str) -> Option<Definition> {
        matches!(name, "std" | "core" | "alloc").then_some(Definition::Module(LIBRARY))
    }

    pub(super) fn in_prelude(
        &self,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Result<Definition, Missing> {
        match self.binding(self.prelude(), name, namespace) {
            Ok(binding) => Ok(binding.definition),
            Err(missing) if self.in_library(from) => Err(missing),
            Err(missing) => self
                .lacking_item(&"prelude::v1".into(), name, namespace)
                .ok_or(missing),
        }
    }

    pub(super) fn prelude(&self) -> ModuleId {
        match self[LIBRARY].names(Namespace::Types).get("prelude") {
            Some(Binding {
                definition: Definition::Module(prelude),
                ..
            }) => *prelude,
            _ => unreachable!("the library has a prelude"),
        }
    }

    /// Whether a block that lies around `from`, but not around `outer`, may declare the name.
    pub fn is_hidden_by_block(
        &self,
        from: ModuleId,
        outer: ModuleId,
        name: &str,
        namespace: Namespace,
    ) -> bool {
        let mut blocks = self
            .lexical_modules(from)
            .take_while(|module| *module != outer);
        blocks.any(|block| !matches!(self.binding(block, name, namespace), Err(Missing::Unknown)))
    }

    pub(super) fn member_of(
        &self,
        outer: &Definition,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Result<Definition, Missing> {
        let binding = self.visible_binding(outer, name, namespace, from)?;
        Ok(binding.definition)
    }

    fn visible_binding(
        &self,
        outer: &Definition,
        name: &str,
        namespace: Namespace,
        from: ModuleId,
    ) -> Result<Binding, Missing> {
        let definition = match outer {
            // The `self` of `use a::{self}`.
            _ if name == "self" => (namespace == Namespace::Types).then(|| outer.clone()),
            Definition::Module(module) if name == "super" => self[*module]
                .parent
                .map(|parent| Definition::Module(self.named_module(parent))),
            Definition::Module(module) if self[*module].krate != self[from].krate => {
                self.in_std(*module, name, namespace)
            }
            Definition::Module(module) => {
                let binding = self.binding(*module, name, namespace)?;
                return if self.reaches(binding.reach, from) {
                    Ok(binding)
                } else {
                    Err(Missing::Private)
                };
            }
            Definition::Crates if namespace == Namespace::Types => self.crate_named(name),
            Definition::Data(id) if namespace != Namespace::Macros => self
                .variant_named(*id, name)
                .map(|index| Definition::Variant(*id, index)),
            Definition::Lacking(Lacking {
                kind: Kind::Module,
                path,
            }) => self.lacking_item(path, name, namespace),
            _ => None,
        };
        let definition = definition.ok_or(Missing::Unknown)?;
        Ok(Binding {
            definition,
            reach: None,
        })
    }

    /// One of the library's modules as users see it: with the names of std's module, no more and no fewer.
    fn in_std(&self, module: ModuleId, name: &str, namespace: Namespace) -> Option<Definition> {
        let path = &self[module].path;
        if &**path == "primitive" && namespace == Namespace::Types {
            return self.primitive(name).map(Definition::Primitive);
        }
        if self
            .listing(path)
            .is_some_and(|listing| listing.get(name, namespace).is_none())
        {
            return None;
        }
        match self.binding(module, name, namespace) {
            Ok(Binding {
                definition,
                reach: None,
            }) => Some(definition),
            _ => self.lacking_item(path, name, namespace),
        }
    }

    pub fn variant_named(&self, id: DataId, name: &str) -> Option<usize> {
        let data = &self[id].syntax;
        data.variants
            .iter()
            .position(|variant| data.is_enum && *variant.ident.name == *name)
    }

    /// What a module has under a name, whoever may see it.
    pub(super) fn binding(
        &self,
        id: ModuleId,
        name: &str,
        namespace: Namespace,
    ) -> Result<Binding, Missing> {
        let module = &self[id];
        if let Some(binding) = module.names(namespace).get(name) {
            return Ok(binding.clone());
        }
        if !module.imports.contains_key(name) && module.globs.is_empty() && module.unread.is_empty()
        {
            return Err(Missing::Unknown);
        }
        let query = (id, Name::from(name), namespace);
        if self.imports_open.borrow().contains(&query) {
            return Err(Missing::Unknown);
        }
        self.imports_open.borrow_mut().push(query);
        let found = match self.imported(id, name, namespace) {
            Err(Missing::Unknown) => self
                .made_by_macro(id, name, namespace)
                .map_or_else(|| self.globbed(id, name, namespace), Err),
            found => found,
        };
        self.imports_open.borrow_mut().pop();
        found
    }

    fn imported(&self, id: ModuleId, name: &str, namespace: Namespace) -> Result<Binding, Missing> {
        let mut missing = Missing::Unknown;
        for import in self[id].imports.get(name).into_iter().flatten() {
            let error = match self.import(id, &import.path, namespace) {
                Ok(definition) => {
                    return Ok(Binding {
                        definition,
                        reach: import.reach,
                    });
                }
                Err(error) => error,
            };
            let names_macro = import
                .path
                .last()
                .is_some_and(|it| self.macros.contains(&it.name));
            if names_macro && error.code == Some("E0425") {
                continue;
            }
            // If we see the item in another namespace then it is just not in this one.
            let mut others = Namespace::ALL.into_iter();
            if others
                .all(|other| other == namespace || self.import(id, &import.path, other).is_err())
            {
                missing = Missing::Import(error);
            }
        }
        Err(missing)
    }

    pub(super) fn import(
        &self,
        module: ModuleId,
        path: &[Ident],
        namespace: Namespace,
    ) -> Result<Definition, Diagnostic> {
        if path.is_empty() {
            return Ok(Definition::Module(self.named_module(module)));
        }
        let (definition, used) =
            self.follow(module, &path.iter().collect::<Vec<_>>(), namespace)?;
        match (path.get(used), definition) {
            (None, definition) => Ok(definition),
            (Some(rest), Definition::Lacking(item)) => Err(item.refusal(rest.span)),
            (Some(rest), _) => Err(Diagnostic::new(
                rest.span,
                format!("unresolved import `{}`", rest.name),
            )
            .code("E0432")),
        }
    }

    fn globbed(&self, id: ModuleId, name: &str, namespace: Namespace) -> Result<Binding, Missing> {
        let mut found: Result<Binding, Missing> = Err(Missing::Unknown);
        for glob in &self[id].globs {
            let offered = match &glob.source {
                Ok(source) => self.visible_binding(source, name, namespace, id),
                // rustc calls a macro from a glob ambiguous if the prelude has the name too.
                Err(Some(cause)) if namespace != Namespace::Macros => {
                    Err(Missing::Unread(cause.clone()))
                }
                Err(_) => continue,
            };
            found = match (found, offered) {
                (Ok(first), Ok(second)) if first.definition != second.definition => {
                    let error = Diagnostic::new(
                        glob.span,
                        format!("`{name}` is ambiguous: two globs import it"),
                    );
                    return Err(Missing::Import(error.code("E0659")));
                }
                (Ok(first), Ok(second)) => {
                    let second = self.narrower(second.reach, glob.reach);
                    let is_wider = self.narrower(first.reach, second) == first.reach;
                    Ok(Binding {
                        reach: if is_wider { second } else { first.reach },
                        ..first
                    })
                }
                // A second item of the name would make it ambiguous, so the one that we see is it.
                (Err(_), Ok(binding)) => Ok(Binding {
                    reach: self.narrower(binding.reach, glob.reach),
                    ..binding
                }),
                (
                    Err(Missing::Unknown),
                    Err(missing @ (Missing::Import(_) | Missing::Unread(_))),
                ) => Err(missing),
                (found, Err(_)) => found,
            };
        }
        found
    }

    fn made_by_macro(&self, id: ModuleId, name: &str, namespace: Namespace) -> Option<Missing> {
        let unread = self[id].unread.iter().find(|unread| match &unread.names {
            Some(names) => names
                .iter()
                .any(|(own, word)| *own == namespace && **word == *name),
            None => namespace != Namespace::Macros,
        })?;
        Some(Missing::Unread(unread.cause.clone()))
    }

    fn is_named_by_macro(&self, id: ModuleId, name: &str) -> bool {
        let mut names = self[id]
            .unread
            .iter()
            .flat_map(|unread| unread.names.iter().flatten());
        names.any(|(namespace, word)| *namespace == Namespace::Types && **word == *name)
    }

    fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |module| self[*module].parent)
    }

    /// The blocks around a place, from the inside, and then their module.
    pub(super) fn lexical_modules(&self, from: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(from), |module| {
            let is_block = self[*module].name.is_none();
            if is_block { self[*module].parent } else { None }
        })
    }

    fn named_module(&self, from: ModuleId) -> ModuleId {
        self.lexical_modules(from).last().unwrap_or(from)
    }

    /// The module that a visibility names, when it is written in `home`.
    pub(super) fn reach(&self, visibility: Visibility, home: ModuleId) -> Reach {
        let is_module = |id: &ModuleId| self[*id].name.is_some() || self[*id].parent.is_none();
        let mut outwards = self.ancestors(home).filter(is_module);
        let above = match visibility {
            Visibility::Public => return None,
            Visibility::Above(levels) => levels,
            Visibility::BelowRoot(levels) => self
                .ancestors(home)
                .filter(is_module)
                .count()
                .saturating_sub(levels + 1),
        };
        outwards.nth(above).or(self.ancestors(home).last())
    }

    fn reaches(&self, reach: Reach, from: ModuleId) -> bool {
        reach.is_none_or(|reach| self.ancestors(from).any(|module| module == reach))
    }

    /// Both lie around one place, so one holds the other.
    pub(super) fn narrower(&self, first: Reach, second: Reach) -> Reach {
        match first {
            Some(module) if self.reaches(second, module) => first,
            _ => second,
        }
    }

    pub fn is_visible(&self, visibility: Visibility, home: ModuleId, from: ModuleId) -> bool {
        self.reaches(self.reach(visibility, home), from)
    }
}

/// An item of std that the library lacks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lacking {
    pub kind: Kind,
    /// From std's root.
    pub path: Name,
}
