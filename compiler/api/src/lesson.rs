//! A lesson: a sequence of pairs, each with words and perhaps a task. [`crate::link`] stores it.

mod file;

use crate::sources::Document;
use crate::{Language, Side, Sources};

pub use file::LessonFile;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// There is at least one.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// What an address may call it, in place of its number. It may be empty.
    pub name: String,
    /// Its note is the step's text.
    pub pair: Document,
    pub task: Option<Task>,
    pub hint: String,
    /// The right side's text if the task is to write that, and otherwise words.
    pub solution: String,
    /// The sides that stay as they are, besides those that the task locks.
    pub locked: [bool; 2],
    /// Names that the student's right side may not use.
    pub forbidden: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Say whether the sides are equivalent.
    Predict,
    /// Find an input that tells them apart.
    Distinguish,
    /// Make the right side equivalent to the left.
    Repair,
    /// Write the bils for the Rust on the left.
    Translate,
}

impl Task {
    pub const ALL: [Task; 4] = [
        Task::Predict,
        Task::Distinguish,
        Task::Repair,
        Task::Translate,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Task::Predict => "predict",
            Task::Distinguish => "distinguish",
            Task::Repair => "repair",
            Task::Translate => "translate",
        }
    }

    pub fn named(name: &str) -> Option<Task> {
        Task::ALL.into_iter().find(|task| task.name() == name)
    }
}

impl Lesson {
    /// The position of the step with this name, or this number counted from 1.
    pub fn find(&self, key: &str) -> Option<usize> {
        match key.parse::<usize>() {
            Ok(number) => number
                .checked_sub(1)
                .filter(|index| *index < self.steps.len()),
            Err(_) if key.is_empty() => None,
            Err(_) => self.steps.iter().position(|step| step.name == key),
        }
    }

    /// What [`Lesson::find`] takes to find this step.
    pub fn key(&self, index: usize) -> String {
        let name = &self.steps[index].name;
        if is_name(name) && self.find(name) == Some(index) {
            name.clone()
        } else {
            (index + 1).to_string()
        }
    }
}

/// Whether it stays as it is in an address, and is no number.
fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_')
}

impl Step {
    /// Whether the task is to write the right side.
    pub fn asks_for_code(&self) -> bool {
        matches!(self.task, Some(Task::Repair | Task::Translate))
    }

    pub fn is_locked(&self, side: Side) -> bool {
        match (self.task, side) {
            (None, _) => self.locked[side],
            (Some(_), Side::Left) => true,
            (Some(_), Side::Right) => !self.asks_for_code(),
        }
    }

    /// Whether a verdict on this pair answers the task: nothing has changed but what the student is to write.
    pub fn is_as_set(&self, sources: &Sources) -> bool {
        let mut set = self.pair.sources.clone();
        if self.asks_for_code() {
            set.right.text.clone_from(&sources.right.text);
        }
        set == *sources
    }

    /// A forbidden name that the code has outside its comments, or that is among the types of its values.
    pub fn broken_ban(&self, code: &str, language: Language, types: &[String]) -> Option<&str> {
        let words = words(code, language);
        let is_used = |name: &&String| words.contains(&name.as_str()) || types.contains(name);
        self.forbidden.iter().find(is_used).map(String::as_str)
    }

    /// Whether the right side as it is set defines this function, so that deleting it is no repair.
    pub fn starts_with_function(&self, path: &str) -> bool {
        let (right, name) = (
            &self.pair.sources.right,
            path.rsplit("::").next().unwrap_or(path),
        );
        words(&right.text, right.language)
            .windows(2)
            .any(|pair| pair == ["fn", name])
    }

    /// Why the step cannot be taken as it is written.
    pub fn fault(&self) -> Option<String> {
        let Sources { left, right, .. } = &self.pair.sources;
        let languages = (left.language, right.language);
        if self.task == Some(Task::Translate) && languages != (Language::Rust, Language::Bils) {
            return Some("writing the bils needs Rust on the left and bils on the right".into());
        }
        if self.task == Some(Task::Distinguish) && languages == (Language::Bils, Language::Bils) {
            return Some(
                "finding an input needs Rust on one side, which names the parameters".into(),
            );
        }
        let odd = self
            .forbidden
            .iter()
            .find(|name| !name.chars().all(is_in_word));
        odd.map(|name| format!("`{name}` is not one name, so it cannot be forbidden"))
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The names and keywords outside comments and strings. A number's suffix counts, as `u16` does in `1u16`.
fn words(mut code: &str, language: Language) -> Vec<&str> {
    let skipped: &[(&str, &str)] = match language {
        Language::Rust => &[
            ("//", "\n"),
            ("/*", "*/"),
            ("'\"", "'"),
            ("'\\\"", "'"),
            ("\"", "\""),
        ],
        Language::Bils => &[("#", "\n"), ("(*", "*)")],
    };
    let mut words = Vec::new();
    while let Some(first) = code.chars().next() {
        if let Some((open, close)) = skipped.iter().find(|(open, _)| code.starts_with(open)) {
            code = &code[open.len()..];
            while !code.is_empty() && !code.starts_with(close) {
                let is_escape =
                    *open == "\"" && (code.starts_with("\\\"") || code.starts_with("\\\\"));
                code = &code[code.ceil_char_boundary(if is_escape { 2 } else { 1 })..];
            }
            code = code.strip_prefix(close).unwrap_or_default();
        } else if is_in_word(first) {
            let (word, rest) = code.split_at(code.find(|it| !is_in_word(it)).unwrap_or(code.len()));
            words.push(word);
            if first.is_ascii_digit() {
                words.extend(word.rfind(['i', 'u', 'f']).map(|suffix| &word[suffix..]));
            }
            code = rest;
        } else {
            code = &code[first.len_utf8()..];
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ints, Source};

    #[test]
    fn a_forbidden_name_counts_in_code_and_types_and_not_in_comments() {
        let step = Step {
            forbidden: vec!["u16".into()],
            ..Step::default()
        };
        for (code, is_broken) in [
            ("a as u16", true),
            ("0xff_u16 + 1", true),
            (r#"f("//", '"', '\"', "\\", "\"", u16::MAX)"#, true),
            ("/* é */ u16", true),
            ("a // no u16", false),
            ("/* u16 */ not_u16 + u160", false),
            (r#"panic!("u16")"#, false),
        ] {
            let ban = step.broken_ban(code, Language::Rust, &[]);
            assert_eq!(ban.is_some(), is_broken, "{code}");
        }
        assert_eq!(
            step.broken_ban("(* u16 *) 1 # u16", Language::Bils, &[]),
            None
        );
        assert_eq!(
            step.broken_ban("a as _", Language::Rust, &["u16".into()]),
            Some("u16")
        );
    }

    #[test]
    fn only_the_right_text_may_differ_from_a_repair_as_it_is_set() {
        let step = Step {
            task: Some(Task::Repair),
            ..Step::default()
        };
        let is_as_set = |change: fn(&mut Sources)| {
            let mut sources = Sources::default();
            change(&mut sources);
            step.is_as_set(&sources)
        };
        assert!(is_as_set(|it| it.right.text = "a".into()));
        assert!(!is_as_set(|it| it.left.text = "a".into()));
        assert!(!is_as_set(|it| it.right = Source::bils("a")));
        assert!(!is_as_set(|it| it.ints = Ints::Unbounded));
        assert!(!is_as_set(|it| it.conditions.where_left_returns = true));
    }

    #[test]
    fn each_step_is_found_by_its_key() {
        let steps = ["a", "", "a", "1", "x&y"].map(|name| Step {
            name: name.into(),
            ..Step::default()
        });
        let lesson = Lesson {
            title: String::new(),
            steps: steps.into(),
        };
        let keys = [0, 1, 2, 3, 4].map(|index| lesson.key(index));
        assert_eq!(keys, ["a", "2", "3", "4", "5"]);
        for (index, key) in keys.iter().enumerate() {
            assert_eq!(lesson.find(key), Some(index));
        }
        assert_eq!(["0", "6", "", "b"].map(|key| lesson.find(key)), [None; 4]);
    }
}
