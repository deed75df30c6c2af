//! Other ways to look at the sides than the pair file.

use api::{Language, Side, Source, Sources, View};
use similar::TextDiff;

use crate::code::Diagnostics;
use crate::outline::outline;
use crate::subject::Subject;
use crate::{code, own_code};

pub fn view(sources: &Sources, view: View) -> String {
    let text = match view {
        View::SyntaxTree => Ok(headed(Side::BOTH.map(|side| {
            match tree(side, &sources[side]) {
                Ok(dump) if sources[side].language == Language::Rust => outline(&dump),
                Ok(text) => text,
                Err(errors) => listed(errors),
            }
        }))),
        View::Diff => Subject::new(sources).map(|subject| diff(&subject)),
        View::Symbolic => Subject::new(sources).and_then(|subject| symbolic(&subject)),
    };
    text.unwrap_or_else(listed)
}

pub fn syntax_tree(source: &Source) -> Result<String, Diagnostics> {
    tree(Side::Left, source)
}

fn tree(side: Side, source: &Source) -> Result<String, Diagnostics> {
    code::check_size(side, source)?;
    match source.language {
        Language::Rust => front::syntax_tree(&source.text).map_err(|errors| {
            errors
                .into_iter()
                .map(|error| code::located_in(side, source, &Default::default(), error))
                .collect()
        }),
        Language::Bils => Ok("This side is bils. Only Rust has a syntax tree to show.\n".into()),
    }
}

/// The user's functions come first, and whole.
fn diff(subject: &Subject) -> String {
    let pair = subject.pair();
    let printed = [&pair.left, &pair.right].map(bils::print_expr);
    if printed[0].text == printed[1].text {
        return "(* The two sides' bils is the same. *)\n".into();
    }
    let [own, rest] = match subject.translation() {
        Some(_) => [own_code::functions, own_code::rest]
            .map(|part| Side::BOTH.map(|side| part(subject, &printed[side], side))),
        None => [
            printed.map(|it| format!("{}\n", it.text.trim_end())),
            Default::default(),
        ],
    };
    let mut text = String::new();
    for change in TextDiff::from_lines(&own[0], &own[1]).iter_all_changes() {
        text += &format!("{}{change}", change.tag());
    }
    if rest[0] != rest[1] {
        text += "\n(* The helpers, the library and the entry wrapper *)\n";
        text += &TextDiff::from_lines(&rest[0], &rest[1])
            .unified_diff()
            .to_string();
    }
    text
}

fn symbolic(subject: &Subject) -> Result<String, Diagnostics> {
    let parameters = subject
        .translation()
        .iter()
        .flat_map(|translation| &translation.boundary.parameters)
        .map(|parameter| parameter.name.clone())
        .collect::<Vec<_>>();
    let results = checker::symbolic_results(subject.pair(), subject.meaning(), &parameters);
    results
        .map(headed)
        .map_err(|error| vec![subject.type_error(error)])
}

pub(crate) fn headed([left, right]: [String; 2]) -> String {
    format!(
        "(* left *)\n{}\n\n(* right *)\n{}\n",
        left.trim_end(),
        right.trim_end()
    )
}

fn listed(diagnostics: Diagnostics) -> String {
    diagnostics
        .iter()
        .map(|diagnostic| format!("{diagnostic}\n"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symbolic_view_writes_floats_as_numbers() {
        let sources = Sources {
            left: Source::rust("fn f(x: f64) -> f64 { x / 4.0 }"),
            right: Source::rust("fn f(x: f64) -> f64 { format!(\"{x}\").len() as f64 }"),
            ..Sources::default()
        };
        let thread = std::thread::Builder::new().stack_size(crate::STACK_BYTES);
        let text = thread.spawn(move || view(&sources, View::Symbolic));
        let text = text.unwrap().join().unwrap();
        assert!(
            text.contains("mul_f64 (0.25, x)") || text.contains("mul_f64 (x, 0.25)"),
            "{text}"
        );
    }
}
