//! String literals. bils has none, so each is a list of bytes that is named for its words and defined among the helpers.
//!
//! ```text
//! let Hello__str = 72 :: 101 :: 108 :: 108 :: 111 :: 44 :: 32 :: [] in
//! ```

use bils::helper::{Helper, SeqOp};
use bils::{Expr, Name, Step, StepKind, Type};
use rustc_hash::FxHashMap;

use super::{Context, LONGEST_CHAIN};
use crate::{Role, rules, term};

const LONGEST_NAME: usize = 24;

#[derive(Default)]
pub struct Texts {
    names: FxHashMap<Vec<u8>, Name>,
    in_order: Vec<(Name, Vec<u8>)>,
}

impl Texts {
    pub fn has(&self, name: &Name) -> bool {
        self.in_order.iter().rev().any(|(own, _)| own == name)
    }
}

/// The words that it begins with, or else what it is made of.
fn stem(text: &str) -> String {
    let mut stem = String::new();
    let words = text.split(|it: char| !it.is_ascii_alphanumeric());
    for word in words.filter(|word| !word.is_empty()) {
        if stem.is_empty() {
            stem = word[..word.len().min(LONGEST_NAME)].to_owned();
        } else if stem.len() + word.len() < LONGEST_NAME {
            stem = format!("{stem}_{word}");
        } else {
            break;
        }
    }
    match text {
        _ if !stem.is_empty() => stem,
        "\n" => "newline".into(),
        " " => "space".into(),
        _ => "signs".into(),
    }
}

/// As Rust would write it, but for what could end a comment or upset Hobbit's lexer.
fn comment(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '*' | '"' | '\'' | '\\' => shown += &format!("\\x{:02x}", character as u8),
            _ => shown.extend(character.escape_default()),
        }
    }
    format!("\"{shown}\"")
}

impl Context<'_> {
    pub fn text(&mut self, bytes: &[u8]) -> Expr {
        if bytes.is_empty() {
            return term::nil();
        }
        if bytes.len() > LONGEST_CHAIN {
            let (front, back) = bytes.split_at(bytes.len() / 2);
            let halves = vec![self.text(front), self.text(back)];
            return self.call_for(Helper::Seq(SeqOp::Append), Type::Int, halves);
        }
        let text = String::from_utf8_lossy(bytes);
        let stem = stem(&text);
        let name = match self.texts.names.get(bytes) {
            Some(name) => name.clone(),
            None => {
                let name = self.names.late(&stem, "__str");
                self.texts.names.insert(bytes.to_vec(), name.clone());
                self.texts.in_order.push((name.clone(), bytes.to_vec()));
                name
            }
        };
        let says_all =
            stem.replace('_', " ") == text && !text.contains('_') || text == "\n" || text == " ";
        let comment = (!says_all).then(|| comment(&text));
        term::commented(term::var(&name), comment.as_deref())
    }

    pub fn text_steps(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (name, bytes) in std::mem::take(&mut self.texts.in_order) {
            let list = self.list(Type::Int, bytes.into_iter().map(term::int).collect());
            steps.push(Step {
                kind: StepKind::Let(term::binder(&name), list),
                mark: self.mark(None, Role::Support, &rules::TEXT),
            });
        }
        steps
    }
}
