//! Ties each lang item to the library's item at its path, both ways.

use super::{DataId, Definition, FunctionId, Items, LIBRARY, Namespace, Owner, TraitId};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::ty::{Head, Ty};

/// Each list is in the order of its enum.
#[derive(Clone, Default)]
pub(super) struct LangItems {
    types: Vec<DataId>,
    traits: Vec<TraitId>,
    functions: Vec<FunctionId>,
}

impl Items {
    pub(super) fn link_lang_items(&mut self) {
        for &lang in LangType::ALL {
            let Some(Definition::Data(id)) = self.at_path(lang.path()) else {
                unreachable!("the library defines the type {}", lang.path());
            };
            self.data[id.0].lang = Some(lang);
            self.lang.types.push(id);
        }
        // These are made from the same text, and the compiler treats them alike.
        for (path, lang) in [("sync::Arc", LangType::Rc), ("sync::Weak", LangType::Weak)] {
            if let Some(Definition::Data(id)) = self.at_path(path) {
                self.data[id.0].lang = Some(lang);
            }
        }
        for &lang in LangTrait::ALL {
            let Some(Definition::Trait(id)) = self.at_path(lang.path()) else {
                unreachable!("the library defines the trait {}", lang.path());
            };
            self.traits[id.0].lang = Some(lang);
            self.lang.traits.push(id);
        }
        for &lang in LangFunction::ALL {
            let all = self.functions_at_path(lang.path()).unwrap_or_default();
            let Some(&first) = all.first() else {
                unreachable!("the library defines the function {}", lang.path());
            };
            for id in all {
                self.functions[id.0].lang = Some(lang);
            }
            self.lang.functions.push(first);
        }
    }

    /// The library's module, type or trait at a path such as `ops::Add`, even if it is private.
    pub(super) fn at_path(&self, path: &str) -> Option<Definition> {
        let mut found = Definition::Module(LIBRARY);
        for name in path.split("::") {
            let Definition::Module(module) = found else {
                return None;
            };
            found = self
                .member_of(&found, name, Namespace::Types, module)
                .ok()?;
        }
        Some(found)
    }

    fn functions_at_path(&self, path: &str) -> Option<Vec<FunctionId>> {
        let (outer, name) = path.rsplit_once("::")?;
        let outer = self.at_path(outer)?;
        let module = match outer {
            Definition::Trait(id) => {
                return Some(vec![self.member_named(&self[id].functions, name)?]);
            }
            Definition::Module(module) => module,
            _ => return None,
        };
        if let Ok(Definition::Function(id)) =
            self.member_of(&outer, name, Namespace::Values, module)
        {
            return Some(vec![id]);
        }
        let methods = self.members(name).iter().copied();
        Some(methods.filter(|id| self[*id].module == module).collect())
    }

    pub fn lang_trait(&self, lang: LangTrait) -> TraitId {
        self.lang.traits[lang as usize]
    }

    pub fn lang_function(&self, lang: LangFunction) -> FunctionId {
        self.lang.functions[lang as usize]
    }

    pub fn lang_type(&self, lang: LangType, arguments: Vec<Ty>) -> Ty {
        self.data_type(self.lang.types[lang as usize], arguments)
    }

    /// The trait that declares a method.
    pub fn trait_of(&self, method: LangFunction) -> TraitId {
        match self[self.lang_function(method)].parent {
            Some(Owner::Trait(id)) => id,
            _ => unreachable!("{method:?} is a method of a trait"),
        }
    }

    /// Which lang item the type is, if any.
    pub fn lang_of(&self, ty: &Ty) -> Option<LangType> {
        match ty.head() {
            Head::Data(id, _) => self[*id].lang,
            _ => None,
        }
    }

    /// Whether it is one of the library's structs or enums.
    pub fn is_library_type(&self, ty: &Ty) -> bool {
        matches!(ty.head(), Head::Data(id, _) if self.in_library(self[*id].module))
    }

    /// Whether it is a `Cell`, a `RefCell`, or a type that the library builds on one.
    pub fn is_cell_or_lock(&self, ty: &Ty) -> bool {
        match (self.lang_of(ty), self.declaration(ty)) {
            (Some(lang), _) => matches!(lang, LangType::Cell | LangType::RefCell),
            (None, Some(data)) if self.is_library_type(ty) && !data.is_enum => {
                let fields = self.field_types(ty, 0);
                fields.iter().any(|field| self.is_cell_or_lock(field))
            }
            _ => false,
        }
    }

    pub fn library_variant(&self, ty: &Ty, name: &str) -> usize {
        let Head::Data(id, _) = ty.head() else {
            unreachable!("`{ty}` is an enum");
        };
        self.variant_named(*id, name)
            .expect("the library's enum has the variant")
    }
}
