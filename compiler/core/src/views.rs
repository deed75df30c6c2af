//! Other ways to look at the sides than the pair file.

use api::{Language, Side, Source, Sources, View};
use similar::TextDiff;

use crate::code;
use crate::subject::{self, Diagnostics, Subject};

pub fn view(sources: &Sources, view: View) -> String {
    let text = match view {
        View::SyntaxTree => {
            Ok(headed(Side::BOTH.map(|side| {
                tree(side, &sources[side]).unwrap_or_else(listed)
            })))
        }
        View::Diff => Subject::new(sources).map(|subject| diff(&subject)),
        View::Symbolic => Subject::new(sources).and_then(|subject| symbolic(&subject)),
    };
    text.unwrap_or_else(listed)
}

pub fn syntax_tree(source: &Source) -> Result<String, Diagnostics> {
    tree(Side::Left, source)
}

fn tree(side: Side, source: &Source) -> Result<String, Diagnostics> {
    subject::check_size(side, source)?;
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

fn diff(subject: &Subject) -> String {
    let pair = subject.pair();
    let [left, right] = [&pair.left, &pair.right]
        .map(|side| bils::print_expr(side).text.trim_end().to_owned() + "\n");
    if left == right {
        return "(* The two sides' bils is the same. *)\n".into();
    }
    TextDiff::from_lines(&left, &right)
        .unified_diff()
        .to_string()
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

fn headed([left, right]: [String; 2]) -> String {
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
