//! Gives every item an identity and a place in its module, and then links globs, impls and derives.

use std::rc::Rc;

use syntax::ast::{self, ItemKind};

use super::names::{Binding, Lacking};
use super::std_index::Kind;
use super::{
    Alias, AliasId, CrateId, Data, DataId, Definition, Function, FunctionId, Glob, Impl, ImplId,
    Import, Items, Module, ModuleId, Namespace, Owner, Trait, TraitId,
};
use crate::lang::LangTrait;
use crate::{Diagnostic, Edition, Form};

impl Items {
    /// The library's items and the file's, with the file's root module.
    pub fn collect(file: &ast::File, edition: Edition) -> (Items, ModuleId) {
        thread_local! {
            static LIBRARY: Items = Items::of_library();
        }
        let mut items = LIBRARY.with(Items::clone);
        items.unread_impls = file.unread_impls.clone();
        items.unread_macros = file.unread_macros.clone();
        items.is_no_std = file.is_no_std;
        items.dependencies.clone_from(&file.dependencies);
        items.macros.clone_from(&file.macros);
        items.edition = edition;
        let root = items.add_crate(CrateId::USER, &file.items);
        (items, root)
    }

    pub(super) fn add_crate(&mut self, krate: CrateId, content: &[ast::Item]) -> ModuleId {
        let (first_impl, first_data) = (self.impls.len(), self.data.len());
        let root = self.add_module(
            Module {
                krate,
                ..Module::default()
            },
            content,
        );
        self.link_globs(root);
        (first_impl..self.impls.len()).for_each(|id| self.link_impl(ImplId(id)));
        (first_data..self.data.len()).for_each(|id| self.link_derives(DataId(id)));
        root
    }

    fn add_module(&mut self, module: Module, content: &[ast::Item]) -> ModuleId {
        let id = ModuleId(self.modules.len());
        self.modules.push(module);
        content.iter().for_each(|item| self.add_item(id, item));
        id
    }

    /// A block has no name.
    fn inner_module(&self, parent: ModuleId, name: Option<&ast::Ident>) -> Module {
        let name = name.map(|ident| ident.name.clone());
        let path = match (&self[parent].path, &name) {
            (outer, None) => outer.clone(),
            (outer, Some(name)) if outer.is_empty() => name.clone(),
            (outer, Some(name)) => format!("{outer}::{name}").into(),
        };
        Module {
            name,
            path,
            parent: Some(parent),
            krate: self[parent].krate,
            ..Module::default()
        }
    }

    fn add_item(&mut self, module: ModuleId, item: &ast::Item) {
        use Namespace::{Types, Values};
        let (definition, namespaces): (_, &[Namespace]) = match &item.kind {
            ItemKind::Function(syntax) => (
                Definition::Function(self.add_function(module, None, syntax)),
                &[Values],
            ),
            ItemKind::Data(syntax) => (
                Definition::Data(self.add_data(module, item, syntax)),
                &[Types],
            ),
            ItemKind::Trait(syntax) => {
                (Definition::Trait(self.add_trait(module, syntax)), &[Types])
            }
            ItemKind::Alias(syntax) => {
                self.aliases.push(Alias {
                    name: item.ident.name.clone(),
                    syntax: syntax.clone(),
                    module,
                    ty: Default::default(),
                });
                (Definition::Alias(AliasId(self.aliases.len() - 1)), &[Types])
            }
            ItemKind::Module(content) => {
                let inner = Module {
                    is_private: item.visibility == ast::Visibility::PRIVATE,
                    ..self.inner_module(module, Some(&item.ident))
                };
                (
                    Definition::Module(self.add_module(inner, content)),
                    &[Types],
                )
            }
            ItemKind::Refused(namespaces, refusal) => {
                (Definition::Refused(Rc::new(refusal.clone())), namespaces)
            }
            ItemKind::Impl(syntax) => return self.add_impl(module, syntax),
            ItemKind::Use(path) => return self.add_import(module, item, path),
            ItemKind::Glob(path) => {
                let glob = Glob {
                    path: path.clone(),
                    span: item.ident.span,
                    reach: self.reach(item.visibility, module),
                    source: Err(None),
                };
                return self.modules[module.0].globs.push(glob);
            }
            ItemKind::Unread(unread) => return self.modules[module.0].unread.push(unread.clone()),
        };
        for namespace in namespaces {
            self.define(module, item, *namespace, definition.clone());
        }
    }

    fn add_import(&mut self, module: ModuleId, item: &ast::Item, path: &[ast::Ident]) {
        let mut name = item.ident.name.clone();
        if &*name == "_" {
            name = format!("_#{}", self.renames.len()).into();
        }
        if !self.in_library(module) && path.iter().all(|ident| ident.name != name) {
            self.renames.push(name.clone());
        }
        let import = Import {
            path: path.into(),
            reach: self.reach(item.visibility, module),
        };
        Rc::make_mut(&mut self.modules[module.0].imports)
            .entry(name)
            .or_default()
            .push(import);
    }

    fn define(
        &mut self,
        module: ModuleId,
        item: &ast::Item,
        namespace: Namespace,
        mut definition: Definition,
    ) {
        let ast::Ident { name, span } = &item.ident;
        if let Some(earlier) = self[module].names(namespace).get(name)
            && &**name != "_"
        {
            // Two items under opposite conditions are no fault.
            let refusal = self
                .refusal_of(&earlier.definition)
                .or(self.refusal_of(&definition))
                .cloned();
            let clash = || {
                Diagnostic::new(
                    *span,
                    format!("the name `{name}` is defined multiple times"),
                )
                .code("E0428")
            };
            definition = Definition::Refused(Rc::new(refusal.unwrap_or_else(clash)));
        }
        let binding = Binding {
            definition,
            reach: self.reach(item.visibility, module),
        };
        Rc::make_mut(&mut self.modules[module.0].names)[namespace as usize]
            .insert(name.clone(), binding);
    }

    fn refusal_of<'a>(&'a self, definition: &'a Definition) -> Option<&'a Diagnostic> {
        match definition {
            Definition::Refused(refusal) => Some(refusal),
            Definition::Function(id) => self[*id].syntax.refused.as_ref(),
            Definition::Data(id) | Definition::Variant(id, _) => self[*id].refused.as_ref(),
            Definition::Trait(id) => self[*id].syntax.refused.as_ref(),
            _ => None,
        }
    }

    fn add_data(&mut self, module: ModuleId, item: &ast::Item, syntax: &Rc<ast::Data>) -> DataId {
        let id = DataId(self.data.len());
        self.data.push(Data {
            syntax: syntax.clone(),
            module,
            lang: None,
            derives: Vec::new(),
            refused: syntax.refused.clone(),
            fields: Default::default(),
        });
        if !syntax.is_enum
            && let Some(variant) = syntax.variants.first()
            && variant.form != Form::Named
        {
            self.define(module, item, Namespace::Values, Definition::Variant(id, 0));
            // A constructor is as private as its fields, so a glob may leave it behind.
            let mut reach = self.reach(item.visibility, module);
            for field in &variant.fields {
                reach = self.narrower(reach, self.reach(field.visibility, module));
            }
            let values =
                &mut Rc::make_mut(&mut self.modules[module.0].names)[Namespace::Values as usize];
            values
                .entry(item.ident.name.clone())
                .and_modify(|binding| binding.reach = reach);
        }
        id
    }

    pub(crate) fn add_function(
        &mut self,
        module: ModuleId,
        parent: Option<Owner>,
        syntax: &Rc<ast::LazyFunction>,
    ) -> FunctionId {
        let id = FunctionId(self.functions.len());
        self.functions
            .push(Function::new(syntax.clone(), module, parent));
        // The library declares no item inside a function, and to look would be to read them all.
        if self.in_library(module) {
            return id;
        }
        for (outer, content) in &syntax.scopes {
            let outer = outer.map_or(module, |outer| self[id].blocks[outer]);
            let block = self.add_module(self.inner_module(outer, None), content);
            self.functions[id.0].blocks.push(block);
        }
        id
    }

    fn add_members(
        &mut self,
        module: ModuleId,
        parent: Owner,
        members: &[Rc<ast::LazyFunction>],
        by_name: bool,
    ) -> Vec<FunctionId> {
        let add = |syntax: &Rc<ast::LazyFunction>| {
            let id = self.add_function(module, Some(parent), syntax);
            if by_name {
                self.add_member(self[module].krate, &syntax.name, id);
            }
            id
        };
        members.iter().map(add).collect()
    }

    pub(super) fn add_member(&mut self, krate: CrateId, name: &str, id: FunctionId) {
        if let Some(known) = Rc::make_mut(&mut self.members[krate.0]).get_mut(name) {
            return known.push(id);
        }
        let all = [self.members(name), &[id]].concat();
        Rc::make_mut(&mut self.members[krate.0]).insert(name.into(), all);
    }

    fn add_trait(&mut self, module: ModuleId, syntax: &Rc<ast::Trait>) -> TraitId {
        let id = TraitId(self.traits.len());
        let (functions, impls, promises, index) = Default::default();
        self.traits.push(Trait {
            syntax: syntax.clone(),
            module,
            functions,
            impls,
            lang: None,
            promises,
            index,
        });
        self.traits[id.0].functions =
            self.add_members(module, Owner::Trait(id), &syntax.functions, true);
        id
    }

    fn add_impl(&mut self, module: ModuleId, syntax: &Rc<ast::Impl>) {
        let id = ImplId(self.impls.len());
        self.impls.push(Impl::new(syntax.clone(), module));
        self.impls[id.0].functions = self.add_members(
            module,
            Owner::Impl(id),
            &syntax.functions,
            syntax.of_trait.is_none(),
        );
    }

    /// A glob's path may start at a name from another, so they are tried until no more resolve.
    fn link_globs(&mut self, root: ModuleId) {
        let modules = root.0..self.modules.len();
        let mut waiting: Vec<(ModuleId, usize)> = modules
            .flat_map(|id| {
                (0..self.modules[id].globs.len()).map(move |index| (ModuleId(id), index))
            })
            .collect();
        loop {
            let count = waiting.len();
            waiting.retain(|&(module, index)| {
                let Some(source) = self.glob_source(module, &self[module].globs[index].path) else {
                    return true;
                };
                self.modules[module.0].globs[index].source = Ok(source);
                false
            });
            if waiting.len() == count {
                break;
            }
        }
        for (module, index) in waiting {
            let glob = &mut self.modules[module.0].globs[index];
            let names: Vec<&str> = glob.path.iter().map(|ident| &*ident.name).collect();
            let span = glob
                .path
                .first()
                .map_or(glob.span, |first| first.span.to(glob.span));
            let cause =
                Diagnostic::unsupported(span, format!("the import of `{}::*`", names.join("::")));
            glob.source = Err(Some(
                cause.help("paste the items that this file needs from there in its place"),
            ));
        }
    }

    /// What a glob imports from, if all the names in that are known.
    fn glob_source(&self, module: ModuleId, path: &[ast::Ident]) -> Option<Definition> {
        let source = self.import(module, path, Namespace::Types).ok()?;
        let is_known = match &source {
            Definition::Module(_) | Definition::Data(_) => true,
            Definition::Lacking(Lacking {
                kind: Kind::Module,
                path,
            }) => self.listing(path).is_some(),
            _ => false,
        };
        is_known.then_some(source)
    }

    fn link_impl(&mut self, id: ImplId) {
        let (module, syntax) = (self[id].module, self[id].syntax.clone());
        let Some(path) = &syntax.of_trait else {
            return;
        };
        match self.resolve(module, path.idents(), Namespace::Types) {
            Ok((Definition::Trait(of_trait), _)) => {
                self.impls[id.0].of_trait = Some(of_trait);
                self.traits[of_trait.0].impls.push(id);
            }
            // Its name is in doubt, and may well be that of a trait whose impls matter, such as `Drop`.
            Err(error) if self.may_be_known_trait(path) => {
                self.unread_impls.get_or_insert(error);
            }
            // Nothing that we accept can use a trait from elsewhere.
            _ => {}
        }
    }

    fn may_be_known_trait(&self, path: &ast::Path) -> bool {
        let Some(last) = path.segments.last() else {
            return false;
        };
        let mut traits = (0..self.traits.len()).map(TraitId);
        path.segments.len() == 1 && traits.any(|id| self[id].syntax.ident.name == last.ident.name)
    }

    /// A derive from elsewhere may write any impl for its type, `Drop` and methods of its own included.
    fn link_derives(&mut self, id: DataId) {
        let (module, syntax) = (self[id].module, self[id].syntax.clone());
        for path in &syntax.derives {
            let derived = if self.in_library(module) {
                LangTrait::derivable(&path.to_string())
            } else if let Ok((Definition::Macro(name), _)) =
                self.resolve(module, path.idents(), Namespace::Macros)
            {
                LangTrait::derivable(&name)
            } else {
                None
            };
            let data = &mut self.data[id.0];
            match derived {
                Some(derived) => data.derives.push(derived),
                None => {
                    data.refused = Some(Diagnostic::unsupported(
                        path.span,
                        format!("`derive({path})`, which is not std's"),
                    ))
                }
            }
        }
    }
}
