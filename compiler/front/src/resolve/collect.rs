//! Gives every item an identity and a place in its module.

use std::rc::Rc;

use syntax::ast::{self, ItemKind};

use super::CrateId;
use super::{
    Alias, AliasId, Data, DataId, Definition, Function, FunctionId, Impl, ImplId, Items, Module,
    ModuleId, Namespace, Owner, Trait, TraitId,
};
use crate::{Diagnostic, Form, library};

impl Items {
    /// The library's items and the file's, with the file's root module.
    pub fn collect(file: &ast::Module) -> (Items, ModuleId) {
        thread_local! {
                    static LIBRARY: Items = {
                        let (mut items, root) = (Items::default(), library::decode());
                        items.add_file(Module { unsupported: root.unsupported, ..Module::default() }, &root.items);
        items.link_lang_items();
                        items
                    };
                }
        let mut items = LIBRARY.with(Items::clone);
        let root = items.add_file(
            Module {
                krate: CrateId::USER,
                ..Module::default()
            },
            &file.items,
        );
        (items, root)
    }

    fn add_file(&mut self, root: Module, content: &[ast::Item]) -> ModuleId {
        let linked = self.impls.len();
        let root = self.add_module(root, content);
        (linked..self.impls.len()).for_each(|id| self.link_impl(ImplId(id)));
        root
    }

    fn add_module(&mut self, module: Module, content: &[ast::Item]) -> ModuleId {
        let id = ModuleId(self.modules.len());
        self.modules.push(module);
        content.iter().for_each(|item| self.add_item(id, item));
        id
    }

    fn inner_module(&self, parent: ModuleId) -> Module {
        Module {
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
            ItemKind::Data(syntax) => {
                let id = DataId(self.data.len());
                self.data.push(Data {
                    syntax: syntax.clone(),
                    module,
                    lang: None,
                    fields: Default::default(),
                });
                if !syntax.is_enum && syntax.variants[0].form != Form::Named {
                    self.define(module, item, Values, Definition::Variant(id, 0));
                }
                (Definition::Data(id), &[Types])
            }
            ItemKind::Trait(syntax) => {
                (Definition::Trait(self.add_trait(module, syntax)), &[Types])
            }
            ItemKind::Alias(syntax) => {
                self.aliases.push(Alias {
                    syntax: syntax.clone(),
                    module,
                    ty: Default::default(),
                });
                (Definition::Alias(AliasId(self.aliases.len() - 1)), &[Types])
            }
            ItemKind::Module(content) => {
                let (name, unsupported) =
                    (Some(item.ident.name.clone()), content.unsupported.clone());
                let inner = Module {
                    name,
                    unsupported,
                    ..self.inner_module(module)
                };
                (
                    Definition::Module(self.add_module(inner, &content.items)),
                    &[Types],
                )
            }
            ItemKind::Refused(refusal) => (
                Definition::Refused(Rc::new(refusal.clone())),
                &[Types, Values],
            ),
            ItemKind::Impl(syntax) => return self.add_impl(module, syntax),
            ItemKind::Use(path) => {
                return self.modules[module.0].imports.push((
                    item.ident.clone(),
                    path[..].into(),
                    item.visibility,
                ));
            }
            ItemKind::Glob(path) => {
                return self.modules[module.0]
                    .globs
                    .push((path.clone(), item.visibility));
            }
            ItemKind::Opaque(refusal) => return self.obstacles.push(refusal.clone()),
        };
        for namespace in namespaces {
            self.define(module, item, *namespace, definition.clone());
        }
    }

    fn define(
        &mut self,
        module: ModuleId,
        item: &ast::Item,
        namespace: Namespace,
        definition: Definition,
    ) {
        let module = &mut self.modules[module.0];
        let names = if namespace == Namespace::Types {
            &mut module.types
        } else {
            &mut module.values
        };
        let name = &item.ident.name;
        let earlier = names.insert(name.clone(), (definition, item.visibility));
        if let Some((earlier, _)) = earlier.filter(|_| &**name != "_") {
            let message = format!("the name `{name}` is defined multiple times");
            let clash = Definition::Refused(Rc::new(
                Diagnostic::new(item.ident.span, message).code("E0428"),
            ));
            match earlier {
                Definition::Refused(_) => {
                    drop(names.insert(name.clone(), (earlier, item.visibility)))
                }
                _ => drop(names.insert(name.clone(), (clash, item.visibility))),
            }
        }
    }

    fn add_function(
        &mut self,
        module: ModuleId,
        parent: Option<Owner>,
        syntax: &Rc<ast::LazyFunction>,
    ) -> FunctionId {
        let id = FunctionId(self.functions.len());
        self.functions.push(Function {
            syntax: syntax.clone(),
            module,
            parent,
            lang: None,
            blocks: Vec::new(),
            signature: Default::default(),
            receiver: Default::default(),
            body: Default::default(),
            being_checked: Default::default(),
            mentions: Default::default(),
        });
        // The library declares no item inside a function, and to look would be to read them all.
        if self.in_library(module) {
            return id;
        }
        for (outer, content) in &syntax.scopes {
            let outer = outer.map_or(module, |outer| self[id].blocks[outer]);
            let block = self.add_module(self.inner_module(outer), content);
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
                self.members
                    .entry(syntax.name.clone())
                    .or_default()
                    .push(id);
            }
            id
        };
        members.iter().map(add).collect()
    }

    fn add_trait(&mut self, module: ModuleId, syntax: &Rc<ast::Trait>) -> TraitId {
        let id = TraitId(self.traits.len());
        let (functions, impls, promises) = Default::default();
        self.traits.push(Trait {
            syntax: syntax.clone(),
            module,
            functions,
            impls,
            lang: None,
            promises,
        });
        self.traits[id.0].functions =
            self.add_members(module, Owner::Trait(id), &syntax.functions, true);
        id
    }

    fn add_impl(&mut self, module: ModuleId, syntax: &Rc<ast::Impl>) {
        let id = ImplId(self.impls.len());
        let (functions, header, predicates, types) = Default::default();
        self.impls.push(Impl {
            syntax: syntax.clone(),
            module,
            of_trait: None,
            functions,
            header,
            predicates,
            types,
        });
        self.impls[id.0].functions = self.add_members(
            module,
            Owner::Impl(id),
            &syntax.functions,
            syntax.of_trait.is_none(),
        );
        if syntax.of_trait.is_none() && !self.in_library(module) {
            // A method that we cannot see would win over a trait's.
            self.obstacles.extend(syntax.refused.clone());
        }
    }

    /// An impl of a trait that we do not know is left out, since nothing that we accept can use it.
    fn link_impl(&mut self, id: ImplId) {
        let Some(path) = &self[id].syntax.of_trait else {
            return;
        };
        let names = path.segments.iter().map(|segment| &segment.ident);
        match self.resolve(self[id].module, names, Namespace::Types) {
            Ok((Definition::Trait(of_trait), _)) => {
                self.impls[id.0].of_trait = Some(of_trait);
                self.traits[of_trait.0].impls.push(id);
            }
            Err(error) if self.in_library(self[id].module) => self.obstacles.push(error),
            _ => {}
        }
    }
}
