//! Any text is parsed or refused, and what is parsed prints to text that parses to the same tree.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(parsed) = bils::parse_pair(text, 0) {
        let _ = bils::check_pair(&parsed.tree);
        let printed = bils::print_pair(&parsed.tree).text;
        assert_eq!(bils::parse_pair(&printed, 0).expect(&printed).tree, parsed.tree, "{printed}");
    }
});
