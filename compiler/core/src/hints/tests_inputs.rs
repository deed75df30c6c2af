//! Finds inputs for a function in the `#[test]`s of its own files.
//!
//! A test may call the function directly, name the arguments first, or loop over a table. So it is not run, but cut
//! into expressions, and those that fit the parameters in turn make an input. For `fn f(v: &[u8], k: usize)`,
//!
//! ```text
//! for ((v, k), expected) in [((&[1, 2], 3), true), ((&[], 4), false)] { … }
//! ```
//!
//! gives `&[1, 2]` with `3`, and `&[]` with `4`. A wrong guess costs the search one run.

use std::collections::HashMap;

use api::Source;
use mapping::Boundary;

use crate::{scan, witness};

const MAX_INPUTS: usize = 200;
/// How many bytes of expressions are read for one side.
const MAX_BYTES: usize = 100_000;
const MAX_DEPTH: usize = 12;

/// Each input is the text of its arguments.
pub(super) fn find(source: &Source, entry: &str, boundary: &Boundary) -> Vec<Vec<String>> {
    let name = entry.rsplit("::").next().unwrap_or(entry);
    let files = source.package.iter().flat_map(|package| &package.files);
    let mut finder = Finder {
        boundary,
        bytes: 0,
        variables: HashMap::new(),
        pieces: Vec::new(),
    };
    let mut inputs = Vec::new();
    for text in [&source.text]
        .into_iter()
        .chain(files.map(|file| &file.text))
    {
        let start = ["#[cfg(test)]", "#[test]"]
            .iter()
            .filter_map(|mark| text.find(mark))
            .min();
        let tests = start.map_or("", |start| &text[start..]);
        if boundary.parameters.is_empty() || !names(tests, name) {
            continue;
        }
        // A test that does not name the function may leave the call to a helper.
        let all = tests.split("#[test]").skip(1);
        let direct: Vec<_> = all.clone().filter(|test| names(test, name)).collect();
        for test in if direct.is_empty() {
            all.collect()
        } else {
            direct
        } {
            let Some((open, _)) = scan::code(test).find(|(_, byte)| *byte == b'{') else {
                continue;
            };
            finder.cut(&test[open + 1..], 0);
            inputs.extend(finder.take_inputs());
        }
    }
    inputs.truncate(MAX_INPUTS);
    inputs
}

fn names(text: &str, name: &str) -> bool {
    let is_in_word = |next: char| next.is_alphanumeric() || next == '_';
    text.match_indices(name).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + name.len()..].starts_with(is_in_word)
    })
}

struct Finder<'a> {
    boundary: &'a Boundary,
    bytes: usize,
    variables: HashMap<&'a str, &'a str>,
    /// The expressions that fit some parameter, each with those that it fits.
    pieces: Vec<(&'a str, Vec<bool>)>,
}

impl<'a> Finder<'a> {
    /// Goes through the statements or the items of a list, up to the bracket that closes it.
    fn cut(&mut self, text: &'a str, depth: usize) {
        let (mut start, mut open, mut groups) = (0, 0, Vec::new());
        for (offset, byte) in scan::code(text) {
            match (byte, open) {
                (b'(' | b'[' | b'{', _) => {
                    groups.extend((open == 0).then_some(offset + 1));
                    open += 1;
                }
                (b')' | b']' | b'}', 1..) => open -= 1,
                (b',' | b';' | b')' | b']' | b'}', 0) => {
                    if self.bytes > MAX_BYTES {
                        return;
                    }
                    if !self.note(text[start..offset].trim()) && depth < MAX_DEPTH {
                        for group in &groups {
                            self.cut(&text[*group..], depth + 1);
                        }
                    }
                    if !matches!(byte, b',' | b';') {
                        return;
                    }
                    (start, groups) = (offset + 1, Vec::new());
                }
                _ => {}
            }
        }
    }

    /// Whether the expression, or the value in a `let`, fits a parameter.
    fn note(&mut self, mut text: &'a str) -> bool {
        if let Some((pattern, value)) = text.strip_prefix("let ").and_then(|it| it.split_once('='))
        {
            let name = pattern.split(':').next().unwrap_or(pattern);
            text = value.trim();
            self.variables
                .insert(name.trim().trim_start_matches("mut "), text);
        }
        let variable = text.trim_start_matches('&').trim_start_matches("mut ");
        if let Some(value) = self.variables.get(variable.trim_end_matches(".clone()")) {
            text = value;
        }
        self.bytes += text.len();
        let fits = witness::fits(self.boundary, text);
        let is_useful = fits.contains(&true);
        if is_useful {
            self.pieces.push((text, fits));
        }
        is_useful
    }

    /// One for each expression that fits the first parameter, and is followed by some that fit the others.
    fn take_inputs(&mut self) -> Vec<Vec<String>> {
        let pieces = std::mem::take(&mut self.pieces);
        let starts = (0..pieces.len()).filter(|start| pieces[*start].1[0]);
        let input = |start: usize| {
            let mut rest = pieces[start..].iter();
            (0..self.boundary.parameters.len())
                .map(|index| Some(rest.find(|(_, fits)| fits[index])?.0.to_owned()))
                .collect()
        };
        starts.take(MAX_INPUTS).filter_map(input).collect()
    }
}
