//! Each rule's example is what the compiler prints, and `docs/mapping.md` holds every rule.

use std::fmt::Write;

use mapping::{Ints, RULES, Rule, RustSource, translate_side};

const HEADING: &str = "## Rules\n";

fn expanded(text: &str) -> std::rc::Rc<front::Expanded> {
    front::expand(text, Default::default())
        .expect("good Rust")
        .into()
}

#[test]
fn each_rule_shows_what_is_printed_for_its_example() {
    for rule in RULES {
        let source = RustSource {
            code: &expanded(rule.rust),
            entry: None,
            edition: None,
            assumptions: &[],
        };
        let translation = translate_side(source, Ints::Checked).expect(rule.id);
        let printed = bils::print_expr(&translation.bils);
        let words = printed
            .text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert!(
            words.contains(rule.bils),
            "{}: no `{}` in\n{}",
            rule.id,
            rule.bils,
            printed.text
        );
        let is_shown =
            |(origin, _): &(bils::Origin, _)| translation.origins[origin.0 as usize].rule == *rule;
        assert!(
            printed.map.iter().any(is_shown),
            "{}: nothing in its example links to it",
            rule.id
        );
        assert!(
            rule.text.ends_with('.') && !rule.title.is_empty(),
            "{} has no text",
            rule.id
        );
    }
}

#[test]
fn the_manual_has_every_rule() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/mapping.md");
    let manual = std::fs::read_to_string(path).expect("the manual");
    let mut wanted =
        manual[..manual.find(HEADING).expect("the heading") + HEADING.len()].to_owned();
    for Rule {
        title,
        text,
        rust,
        bils,
        ..
    } in RULES
    {
        write!(
            wanted,
            "\n### {title}\n\n{text}\n\n```rust\n{rust}\n```\n\n```ocaml\n{bils}\n```\n"
        )
        .expect("a string");
    }
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(path, wanted).expect("the manual");
    }
    assert!(
        manual == wanted,
        "docs/mapping.md is stale: run `UPDATE=1 cargo test -p mapping`"
    );
}

#[test]
fn a_function_in_a_location_is_named_before_it_is_called() {
    let text = "fn f(n: u8) -> u8 { let mut g: fn(u8) -> u8 = h; if n > 9 { g = f; } g(n / 2) }
                fn h(n: u8) -> u8 { if n == 0 { 0 } else { f(n - 1) } }";
    let translation = translate_side(
        RustSource {
            code: &expanded(text),
            entry: None,
            edition: None,
            assumptions: &[],
        },
        Ints::Checked,
    )
    .expect("good Rust");
    let printed = bils::print_expr(&translation.bils).text;
    assert!(
        printed.contains("let function = !g in") && printed.contains("= !f__later in"),
        "{printed}"
    );
}
