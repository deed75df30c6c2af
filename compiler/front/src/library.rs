//! The library's tree, which `build.rs` has parsed.

use syntax::ast;

const ENCODED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

pub(crate) fn decode() -> Vec<ast::Item> {
    postcard::from_bytes(ENCODED).expect("the build encoded this type")
}

#[cfg(test)]
mod tests {
    use crate::resolve::{FunctionId, Items};

    #[test]
    fn every_function_of_the_library_checks() {
        let (items, _) = Items::collect(&Default::default());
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
