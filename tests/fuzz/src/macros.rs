//! Any text is expanded or refused, and each place in the result leads back to a place in the text.
#![no_main]

mod mutator;

use syntax::{Build, FileId, Span};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let thread = std::thread::Builder::new().stack_size(rust2bils_core::STACK_BYTES);
    std::thread::scope(|scope| drop(thread.spawn_scoped(scope, || expand(text))));
});

fn expand(text: &str) {
    let assert_is_in_text = |span: Span| {
        if span.file == FileId::ROOT {
            assert!(
                text.get(span.start as usize..span.end as usize).is_some(),
                "{span:?}"
            );
        }
    };
    let code = match syntax::expand(text, Build::default()) {
        Ok(code) => code,
        Err((error, map)) => return assert_is_in_text(map.locate_error(*error).span),
    };
    code.map.lines(&code.text);
    if let Err(error) = code.tree() {
        return assert_is_in_text(code.map.locate_error(error).span);
    }
    for piece in syntax::outline(&code).unwrap_or_default() {
        assert_is_in_text(code.map.locate(piece.span));
    }
}
