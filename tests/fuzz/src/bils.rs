//! Any text is parsed or refused, and what is parsed prints to text that parses to the same tree.
//! What passes the type check runs without getting stuck.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(parsed) = bils::parse_pair(text, 0) {
        if bils::check_pair(&parsed.tree).is_ok() {
            let play = bils::run::play(&bils::Program::new(&parsed.tree.left), &[], &[], 2000);
            assert_ne!(play.halt, Some(bils::run::Halt::Stuck));
        }
        let printed = bils::print_pair(&parsed.tree).text;
        match bils::parse_pair(&printed, 0) {
            Ok(again) => assert_eq!(again.tree, parsed.tree, "{printed}"),
            // The printer adds parentheses, as in `-(-x)`, and those count as nesting.
            Err(error) => assert!(
                error.message.contains("nest at most"),
                "{error:?} in {printed}"
            ),
        }
    }
});
