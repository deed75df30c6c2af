//! The Rust file that reproduces a witness: each side in a module with its driver, and a harness.

use api::{Edition, Ints, Side};

use super::Context;
use super::source::SideModule;
use super::story::Story;

const HARNESS: &str = include_str!("harness.rs.in");
/// The definition of the sample for a parameter that is compared, for the root of a program. The library's
/// `sample.rs` models it, as the rest of the library models std, and the tests hold the model to it.
pub const KEYED: &str = include_str!("keyed.rs.in");

/// The harness shows at least this much of a text that goes on.
const LEAST_SHOWN: usize = 80;

/// Gives the statements that act out a side's story.
type Drive<'a> = &'a dyn Fn(Side, &SideModule, &Story) -> Vec<String>;

/// There is none unless both sides are Rust.
pub(super) fn program(context: &Context, stories: &[Story; 2], drive: Drive) -> Option<String> {
    let sources = context.sources;
    let [left, right] = Side::BOTH.map(|side| SideModule::new(context, side, side.name()));
    let modules = [left?, right?];
    let edition = if modules[0].edition == Edition::E2021 {
        modules[0].edition
    } else {
        modules[1].edition
    };
    let flags = if sources.ints == Ints::Wrapping {
        " -C debug-assertions=off"
    } else {
        ""
    };
    let mut text = format!(
        "// Prints what each side does on the witness.\n\
         // rustc --edition {}{flags} witness.rs && ./witness\n\
         #![allow(warnings, arithmetic_overflow, dangerous_implicit_autorefs, unconditional_panic)]\n",
        edition.name(),
    );
    // Only the root can put a crate in scope for every module.
    if modules
        .iter()
        .any(|module| module.closing().contains("alloc"))
    {
        text += "extern crate alloc;\n";
    }
    let told = stories.iter().map(|story| story.last_text().len() + 1);
    let shown = told.fold(LEAST_SHOWN, usize::max);
    let mut tables = String::new();
    let harness = HARNESS.replace("SHOWN_BYTES", &shown.to_string());
    for (side, story) in Side::BOTH.into_iter().zip(stories) {
        let module = &modules[side];
        text += "\n";
        text += &module.opening(&drive(side, module, story).join("\n"));
        let lines = line_table(context.codes[side].as_ref()?, text.lines().count());
        tables += &format!(
            "const {}_LINES: Lines = &[{lines}];\n",
            side.name().to_uppercase()
        );
        text += &module.closing();
    }
    if context
        .boundary
        .samples
        .iter()
        .any(|sample| sample.is_keyed)
    {
        text += &format!("\n{KEYED}");
    }
    Some(format!("{text}\n{harness}\n{tables}"))
}

/// The harness' `Lines` for a side whose text follows this many lines of the program.
fn line_table(code: &front::Expanded, offset: usize) -> String {
    let (mut entries, mut expected) = (Vec::new(), None);
    for (index, (file, line)) in code.map.lines(&code.text).into_iter().enumerate() {
        if expected != Some((file, line)) {
            let name = crate::code::file_name(&code.map, file);
            let of_file = name.map(|name| format!(" of {name}")).unwrap_or_default();
            entries.push(format!("({}, {line}, {of_file:?})", offset + index + 1));
        }
        expected = Some((file, line + 1));
    }
    entries.join(", ")
}
