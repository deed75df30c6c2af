//! Refuses Rust sides until the front end is part of the build.

use front::{Diagnostic, Span};
use mapping::*;

fn refusal() -> Diagnostic {
    Diagnostic::unsupported(Span::default(), "Rust sides, in this build")
}
fn refuse<T>() -> Result<T, Vec<Problem>> {
    Err(vec![Problem { side: Side::Left, diagnostic: refusal() }])
}
pub fn syntax_tree(_: &str) -> Result<String, Vec<Diagnostic>> {
    Err(vec![refusal()])
}
pub fn entry_names(_: &str) -> Vec<String> {
    Vec::new()
}
pub fn translate_side(_: RustSource, _: Ints) -> Result<Translation<bils::Expr>, Vec<Problem>> {
    refuse()
}
pub fn translate_pair(_: Input, _: Input, _: Ints) -> Result<Translation<bils::Pair>, Vec<Problem>> {
    refuse()
}
pub fn trace_pair(_: Input, _: Input, _: Ints) -> Result<Translation<bils::Pair>, Vec<Problem>> {
    refuse()
}
pub fn changed_functions(_: &str, _: &str) -> Result<Vec<String>, Vec<Problem>> {
    refuse()
}
