//! Says what names resolve to, as text.

use super::{Definition, Items, ModuleId, Namespace};

impl Items {
    /// A definition by its whole path, which is the same in every version of a file that keeps it there.
    pub fn describe(&self, definition: &Definition) -> String {
        let (module, name) = match definition {
            Definition::Module(id) => return self.describe_module(*id),
            Definition::Data(id) => (self[*id].module, &self[*id].syntax.ident.name),
            Definition::Trait(id) => (self[*id].module, &self[*id].syntax.ident.name),
            Definition::Alias(id) => (self[*id].module, &self[*id].name),
            Definition::Function(id) => (self[*id].module, &self[*id].syntax.name),
            Definition::Variant(id, variant) => {
                let variant = &self[*id].syntax.variants[*variant].ident.name;
                return format!("{}::{variant}", self.describe(&Definition::Data(*id)));
            }
            Definition::Crates => return "::".into(),
            Definition::Primitive(ty) => return ty.to_string(),
            Definition::Macro(name) => return format!("std::{name}!"),
            Definition::Lacking(item) => {
                return format!("std::{}, which the library lacks", item.path);
            }
            Definition::Refused(refusal) => return refusal.message.clone(),
        };
        format!("{}::{name}", self.describe_module(module))
    }

    fn describe_module(&self, id: ModuleId) -> String {
        let root = if self.in_library(id) { "std" } else { "crate" };
        match (&self[id].name, self[id].parent) {
            (None, Some(parent)) => format!("{}::{{block}}", self.describe_module(parent)),
            (Some(name), Some(parent)) => format!("{}::{name}", self.describe_module(parent)),
            (_, None) => root.into(),
        }
    }

    /// Each of the user's imports, with what it brings in.
    pub fn imports_text(&self) -> String {
        let mut lines = Vec::new();
        for id in self.modules.own_positions().map(ModuleId) {
            let module = self.describe_module(id);
            for (name, namespace) in self[id]
                .imports
                .keys()
                .flat_map(|name| Namespace::ALL.map(|it| (name, it)))
            {
                if let Ok(binding) = self.binding(id, name, namespace) {
                    lines.push(format!(
                        "{module}::{name} in {namespace:?} = {}\n",
                        self.describe(&binding.definition)
                    ));
                }
            }
            for glob in &self[id].globs {
                let source = glob
                    .source
                    .as_ref()
                    .map_or("unknown".into(), |source| self.describe(source));
                lines.push(format!("{module}::* = {source}\n"));
            }
        }
        lines.sort();
        lines.concat()
    }
}
