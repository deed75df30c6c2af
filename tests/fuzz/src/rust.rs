//! Any text is refused with a cause, or becomes well-typed bils that parses again.
//!
//! Build it with `--no-cfg-fuzzing`: under that `cfg` proc-macro2 has no spans, and the front end needs them.
#![no_main]

mod mutator;

use api::{Ints, Source, Sources};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sources = Sources {
        left: Source::rust(text),
        right: Source::rust(text),
        ints: Ints::Checked,
        ..Sources::default()
    };
    match rust2bils_core::pair_file(&sources) {
        Ok(pair) => drop(bils::parse_pair(&pair, 0).expect(&pair)),
        Err(errors) => assert!(
            !errors[0].message.starts_with("internal error"),
            "{errors:?}"
        ),
    }
});
