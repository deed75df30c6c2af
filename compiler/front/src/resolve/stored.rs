//! Collects the library. Its impls and their functions get their ids at once, and are decoded when they are used.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use syntax::stored;

use super::{
    CrateId, Definition, Function, FunctionId, Impl, ImplId, Items, ModuleId, Namespace, Owner,
    TraitId,
};
use crate::library;

/// A stored impl with its place among the items.
struct Placed {
    stored: stored::Impl<'static>,
    module: ModuleId,
    of_trait: Option<TraitId>,
    first_function: usize,
}

impl Items {
    pub(super) fn of_library() -> Items {
        let (mut items, library) = (Items::default(), library::decode());
        items.add_crate(CrateId::LIBRARY, &library.items);
        let impls = items.place_impls(library.impls);
        items.defer_impls(impls.into());
        items.modules.share();
        items.data.share();
        items.traits.share();
        items.aliases.share();
        items.link_lang_items();
        items
    }

    /// Enters each impl under its trait, or its functions under their names.
    fn place_impls(&mut self, impls: Vec<stored::Impl<'static>>) -> Vec<Placed> {
        let mut placed: Vec<Placed> = Vec::with_capacity(impls.len());
        let (traits, mut first_function) = (self.traits_by_name(), self.functions.len());
        for stored in impls {
            let module = match placed.last() {
                Some(last) if last.stored.module == stored.module => last.module,
                _ => self.module_at(stored.module),
            };
            let of_trait = stored.of_trait.map(|name| match traits[name] {
                Some(id) => id,
                None => self.resolve_trait(module, &stored),
            });
            if let Some(id) = of_trait {
                self.traits[id.0].impls.push(ImplId(placed.len()));
            }
            for (id, name) in (first_function..).zip(stored.names.split_ascii_whitespace()) {
                self.add_member(CrateId::LIBRARY, name, FunctionId(id));
            }
            let count = stored.function_count;
            placed.push(Placed {
                stored,
                module,
                of_trait,
                first_function,
            });
            first_function += count;
        }
        placed
    }

    /// A name that two traits have, as `Write` is, has none.
    fn traits_by_name(&self) -> FxHashMap<crate::Name, Option<TraitId>> {
        let mut traits = FxHashMap::default();
        for id in self.traits.own_positions().map(TraitId) {
            let entry = traits.entry(self[id].syntax.ident.name.clone());
            entry.and_modify(|known| *known = None).or_insert(Some(id));
        }
        traits
    }

    fn module_at(&self, path: &str) -> ModuleId {
        let position = self.modules.own().iter().position(|it| *it.path == *path);
        ModuleId(position.expect("an impl is stored with the path of its module"))
    }

    fn resolve_trait(&self, module: ModuleId, block: &stored::Impl) -> TraitId {
        let header = library::decode_header(block);
        let names = header.of_trait.iter().flat_map(|path| path.idents());
        match self.resolve(module, names, Namespace::Types) {
            Ok((Definition::Trait(id), _)) => id,
            _ => unreachable!("the library implements its own traits"),
        }
    }

    fn defer_impls(&mut self, impls: Rc<[Placed]>) {
        let first = self.functions.len();
        let count = impls.iter().map(|it| it.stored.function_count).sum();
        let owners = impls.clone();
        self.functions.share_with(count, move |position| {
            let id = first + position;
            let owner = owners.partition_point(|it| it.first_function <= id) - 1;
            let block = &owners[owner];
            let syntax = library::decode_function(&block.stored, id - block.first_function);
            Function::new(syntax, block.module, Some(Owner::Impl(ImplId(owner))))
        });
        self.impls.share_with(impls.len(), move |position| {
            let block = &impls[position];
            let functions = (block.first_function..).take(block.stored.function_count);
            Impl {
                of_trait: block.of_trait,
                functions: functions.map(FunctionId).collect(),
                ..Impl::new(library::decode_header(&block.stored), block.module)
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::{Definition, ImplId, Items, Namespace};

    #[test]
    fn each_impl_has_the_trait_that_its_path_leads_to() {
        let items = Items::of_library();
        for id in (0..items.impls.len()).map(ImplId) {
            let block = &items[id];
            let Some(path) = &block.syntax.of_trait else {
                continue;
            };
            let found = items.resolve(block.module, path.idents(), Namespace::Types);
            let found = found.ok().map(|(definition, _)| definition);
            assert_eq!(found, block.of_trait.map(Definition::Trait), "{path}");
        }
    }
}
