//! The library's source, embedded, and parsed once for each thread.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::syntax::{self, ast};
use crate::{Diagnostic, Span};

/// The path and the text of each file.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library_files.rs"));

type Parsed = Result<Rc<ast::Module>, Diagnostic>;

thread_local! {
    static PARSED: Vec<OnceCell<Parsed>> = vec![OnceCell::new(); FILES.len()];
}

pub(crate) fn root_file() -> Option<u16> {
    file_at("lib.rs")
}

pub(crate) fn child_file(parent: u16, name: &str) -> Option<u16> {
    match FILES[usize::from(parent)].0.trim_end_matches(".rs") {
        "lib" => file_at(&format!("{name}.rs")),
        folder => file_at(&format!("{folder}/{name}.rs")),
    }
}

fn file_at(path: &str) -> Option<u16> {
    FILES.iter().position(|(name, _)| *name == path).map(|index| index as u16)
}

pub(crate) fn module(file: u16) -> Parsed {
    let parse = || syntax::parse(FILES[usize::from(file)].1, Some(file)).map(Rc::new);
    PARSED.with(|parsed| parsed[usize::from(file)].get_or_init(parse).clone())
}

pub(crate) fn text(span: Span) -> &'static str {
    span.library.map_or("", |file| &FILES[usize::from(file)].1[span.start as usize..span.end as usize])
}

/// Names a place in the library, such as `option.rs:12`.
pub(crate) fn place(span: Span) -> Option<String> {
    let (name, text) = FILES[usize::from(span.library?)];
    let line = text[..span.start as usize].matches('\n').count() + 1;
    Some(format!("{name}:{line}"))
}

#[cfg(test)]
mod tests {
    use crate::items::{FunctionId, Items};

    #[test]
    fn every_function_of_the_library_checks() {
        let (items, _) = Items::collect(&Default::default());
        (0..items.functions.len()).for_each(|id| drop(items.checked(FunctionId(id))));
        let errors = items.errors.borrow();
        let describe = |error: &crate::Diagnostic| {
            format!("{}: {}", super::place(error.span).unwrap_or_default(), error.message)
        };
        let errors: Vec<String> = items.obstacles.iter().chain(errors.iter()).map(describe).collect();
        assert!(errors.is_empty(), "{}", errors.join("\n"));
    }
}
