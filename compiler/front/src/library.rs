//! The library's tree, which `build.rs` has parsed.

use std::collections::BTreeSet;
use std::rc::Rc;

use syntax::{ast, stored};

use crate::resolve::{FunctionId, Items, Owner};

const ENCODED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

const WELL_FORMED: &str = "the build encoded this type";

pub(crate) fn decode() -> stored::Library<'static> {
    postcard::from_bytes(ENCODED).expect(WELL_FORMED)
}

pub(crate) fn decode_header(block: &stored::Impl) -> Rc<ast::Impl> {
    postcard::from_bytes(block.header).expect(WELL_FORMED)
}

pub(crate) fn decode_function(block: &stored::Impl, position: usize) -> Rc<ast::LazyFunction> {
    let functions: Vec<&[u8]> = postcard::from_bytes(block.functions).expect(WELL_FORMED);
    postcard::from_bytes(functions[position]).expect(WELL_FORMED)
}

/// The functions that a user can call, and whose bodies nothing has asked for yet.
pub(crate) fn unreached(items: &Items) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for id in (0..items.functions.len()).map(FunctionId) {
        let function = &items[id];
        if !items.in_library(function.module) || function.body.get().is_some() {
            continue;
        }
        let owner = match function.parent {
            Some(Owner::Impl(block)) if items[block].of_trait.is_some() => continue,
            Some(Owner::Impl(block)) => {
                items.impl_header(block).map(|header| header[0].to_string())
            }
            // A trait that std does not have is the library's own business.
            Some(Owner::Trait(id)) if !items.is_std_trait(id) => continue,
            Some(Owner::Trait(id)) => Some(items[id].syntax.ident.name.to_string()),
            _ => None,
        };
        let syntax = &function.syntax;
        if syntax.visibility == ast::Visibility::Public && syntax.body.is_some() {
            let module = items.module_path(function.module).join("::");
            names.insert(format!(
                "{module}: {} {}",
                owner.unwrap_or_default(),
                syntax.name
            ));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use crate::resolve::{FunctionId, Items};

    #[test]
    fn every_function_of_the_library_checks() {
        let (items, _) = Items::collect(&Default::default(), Default::default());
        let mut errors: Vec<String> = items
            .errors
            .take()
            .iter()
            .map(|error| error.message.clone())
            .collect();
        for id in (0..items.functions.len()).map(FunctionId) {
            items.checked(id);
            let path = format!(
                "{}::{}",
                items.module_path(items[id].module).join("::"),
                items[id].syntax.name
            );
            errors.extend(
                items
                    .errors
                    .take()
                    .iter()
                    .map(|error| format!("{path}: {}", error.message)),
            );
        }
        assert!(errors.is_empty(), "{}", errors.join("\n"));
    }
}
