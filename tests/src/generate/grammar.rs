//! Random text from a grammar.
//!
//! A rule is a line `name:`. Its productions follow, each indented by two spaces, and going on over any
//! lines that are indented further. A line that starts with `#` is a comment. A production may hold:
//!
//! | Hole | Stands for |
//! |---|---|
//! | `«name»` | a production of that rule |
//! | `«one¦two»` | one of these, which may be empty or hold holes |
//! | `«NAME=text»` | nothing, but from here on `«NAME»` stands for what this text became |
//! | `«#»` | a string literal with a number that no other has |
//!
//! A rule within itself soon takes its first production, which therefore must not lead back to it.

use std::collections::HashMap;

use fastrand::Rng;

/// How many of the rules around a hole may be within themselves.
const MAX_RECURSION: usize = 2;

pub struct Grammar<'a> {
    rules: HashMap<&'a str, Vec<String>>,
}

impl<'a> Grammar<'a> {
    pub fn parse(text: &'a str) -> Grammar<'a> {
        let mut rules: Vec<(&str, Vec<String>)> = Vec::new();
        for line in text.lines() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let Some(line) = line.strip_prefix("  ") else {
                let name = line.strip_suffix(':').expect("a rule's name ends in `:`");
                rules.push((name, Vec::new()));
                continue;
            };
            let (_, productions) = rules.last_mut().expect("a rule comes first");
            match (line.strip_prefix("  "), productions.last_mut()) {
                (Some(rest), Some(production)) => *production += &format!("\n{rest}"),
                _ => productions.push(line.to_owned()),
            }
        }
        Grammar {
            rules: rules.into_iter().collect(),
        }
    }

    pub fn generate(&self, start: &str, rng: Rng) -> String {
        let mut expansion = Expansion {
            grammar: self,
            rng,
            open: Vec::new(),
            recursion: 0,
            variables: HashMap::new(),
            marks: 0,
        };
        expansion.rule(start)
    }
}

struct Expansion<'a> {
    grammar: &'a Grammar<'a>,
    rng: Rng,
    /// The rules that are being expanded, and how many of them are within themselves.
    open: Vec<&'a str>,
    recursion: usize,
    variables: HashMap<&'a str, String>,
    marks: usize,
}

impl<'a> Expansion<'a> {
    fn rule(&mut self, name: &'a str) -> String {
        let Some(productions) = self.grammar.rules.get(name) else {
            panic!("the grammar has no rule or variable `{name}`");
        };
        let is_recursive = self.open.contains(&name);
        let stops = is_recursive && (self.recursion >= MAX_RECURSION || self.rng.bool());
        let production = if stops {
            &productions[0]
        } else {
            &productions[self.below(productions.len())]
        };
        self.open.push(name);
        self.recursion += usize::from(is_recursive);
        let text = self.text(production);
        self.recursion -= usize::from(is_recursive);
        self.open.pop();
        text
    }

    fn text(&mut self, mut rest: &'a str) -> String {
        let mut text = String::new();
        while let Some((before, inside)) = rest.split_once('«') {
            let (parts, after) = split_hole(inside);
            text += before;
            text += &self.hole(&parts);
            rest = after;
        }
        text + rest
    }

    fn hole(&mut self, parts: &[&'a str]) -> String {
        let &[only] = parts else {
            let part = parts[self.below(parts.len())];
            return self.text(part);
        };
        if only == "#" {
            self.marks += 1;
            return format!("\"{}\"", self.marks);
        }
        if let Some((name, value)) = only.split_once('=') {
            let value = self.text(value);
            self.variables.insert(name, value);
            return String::new();
        }
        match self.variables.get(only) {
            Some(value) => value.clone(),
            None => self.rule(only),
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }
}

/// From the text after a `«`: the hole's alternatives, and the text after its `»`.
fn split_hole(text: &str) -> (Vec<&str>, &str) {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, character) in text.char_indices() {
        match character {
            '«' => depth += 1,
            '»' if depth > 0 => depth -= 1,
            '¦' | '»' if depth == 0 => {
                parts.push(&text[start..index]);
                start = index + character.len_utf8();
                if character == '»' {
                    return (parts, &text[start..]);
                }
            }
            _ => {}
        }
    }
    panic!("a hole is never closed: «{text}");
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_grammar_gives_all_of_its_texts_and_no_other() {
        let grammar = Grammar::parse(
            "# A comment.\n\
             start:\n  «X=«a¦b«¦c»»»«X»«X»\n  «#»\n    «#»\n  «nest»\n\
             nest:\n  .\n  («nest»)",
        );
        let texts: BTreeSet<_> = (0..1000)
            .map(|seed| grammar.generate("start", Rng::with_seed(seed)))
            .collect();
        let expected = [
            "aa",
            "bb",
            "bcbc",
            "\"1\"\n\"2\"",
            ".",
            "(.)",
            "((.))",
            "(((.)))",
        ];
        assert_eq!(texts, expected.map(String::from).into());
    }
}
