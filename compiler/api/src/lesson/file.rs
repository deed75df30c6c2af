//! A lesson as a teacher writes it in TOML. `docs/lessons.md` lists the keys.

use serde::Deserialize;

use super::{Lesson, Step, Task, is_name};
use crate::link::Document;
use crate::{Conditions, Edition, Ints, Language, Side, Source, Sources};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonFile {
    #[serde(default)]
    title: String,
    #[serde(default)]
    step: Vec<StepTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StepTable {
    name: String,
    title: String,
    text: String,
    left: Option<String>,
    left_file: Option<String>,
    left_language: Option<String>,
    right: Option<String>,
    right_file: Option<String>,
    right_language: Option<String>,
    entry: Option<String>,
    ints: Option<String>,
    edition: Option<String>,
    assume: Vec<String>,
    where_left_returns: bool,
    task: Option<String>,
    hint: String,
    solution: Option<String>,
    solution_file: Option<String>,
    locked: Vec<Side>,
    forbid: Vec<String>,
}

/// Gives the text of a file that the lesson names, or why it cannot.
type Read<'a> = &'a dyn Fn(&str) -> Result<String, String>;

impl LessonFile {
    /// The error names the step and the cause.
    pub fn into_lesson(self, read: Read) -> Result<Lesson, String> {
        let mut steps: Vec<Step> = Vec::new();
        for table in self.step {
            let place = format!("step {}", steps.len() + 1);
            let step = table
                .into_step(read)
                .map_err(|cause| format!("{place}: {cause}"))?;
            if !step.name.is_empty() && steps.iter().any(|it| it.name == step.name) {
                return Err(format!(
                    "{place}: an earlier step is named `{}` too",
                    step.name
                ));
            }
            steps.push(step);
        }
        if steps.is_empty() {
            return Err("a lesson needs at least one `[[step]]`".into());
        }
        let title = self.title;
        Ok(Lesson { title, steps })
    }
}

impl StepTable {
    fn into_step(self, read: Read) -> Result<Step, String> {
        if !self.name.is_empty() && !is_name(&self.name) {
            return Err(
                "`name` must start with a letter, and hold only letters, digits, `-` and `_`"
                    .into(),
            );
        }
        let task = choose("task", &self.task, &Task::ALL, Task::name)?;
        let sources = Sources {
            left: self.source(Side::Left, task, read)?,
            right: self.source(Side::Right, task, read)?,
            ints: choose("ints", &self.ints, &Ints::ALL, Ints::name)?.unwrap_or_default(),
            edition: choose("edition", &self.edition, &Edition::ALL, Edition::name)?,
            conditions: Conditions {
                assumptions: self.assume,
                where_left_returns: self.where_left_returns,
            },
            ..Sources::default()
        };
        let step = Step {
            name: self.name,
            pair: Document {
                sources,
                title: self.title,
                note: self.text.trim().into(),
            },
            task,
            hint: self.hint.trim().into(),
            solution: text("solution", &self.solution, &self.solution_file, read)?
                .unwrap_or_default(),
            locked: Side::BOTH.map(|side| self.locked.contains(&side)),
            forbidden: self.forbid,
        };
        if step.asks_for_code() && step.locked[Side::Right] {
            return Err("the task is to write the right side, so that cannot be locked".into());
        }
        if !step.asks_for_code() && !step.forbidden.is_empty() {
            return Err("`forbid` needs the task `repair` or `translate`".into());
        }
        step.fault().map_or(Ok(step), Err)
    }

    fn source(&self, side: Side, task: Option<Task>, read: Read) -> Result<Source, String> {
        let (inline, file, language) = match side {
            Side::Left => (&self.left, &self.left_file, &self.left_language),
            Side::Right => (&self.right, &self.right_file, &self.right_language),
        };
        let key = side.name();
        let is_students_bils = side == Side::Right && task == Some(Task::Translate);
        let mut source = match (text(key, inline, file, read)?, file) {
            (Some(text), Some(name)) => Source::from_file(name, text),
            (text, _) if is_students_bils => Source::bils(text.unwrap_or_default()),
            (Some(text), None) => Source::rust(text),
            (None, _) => return Err(format!("it needs `{key}` or `{key}_file`")),
        };
        let language = choose(
            &format!("{key}_language"),
            language,
            &Language::ALL,
            Language::name,
        )?;
        source.language = language.unwrap_or(source.language);
        if source.language == Language::Rust {
            source.entry.clone_from(&self.entry);
        }
        Ok(source)
    }
}

/// What is given under `key`, or in the file that `key_file` names.
fn text(
    key: &str,
    inline: &Option<String>,
    file: &Option<String>,
    read: Read,
) -> Result<Option<String>, String> {
    match (inline, file) {
        (Some(_), Some(_)) => Err(format!("it has both `{key}` and `{key}_file`")),
        (None, Some(name)) => read(name).map(Some),
        (_, None) => Ok(inline.clone()),
    }
}

fn choose<T: Copy>(
    key: &str,
    given: &Option<String>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<Option<T>, String> {
    let Some(given) = given else {
        return Ok(None);
    };
    if let Some(found) = all.iter().find(|it| name(**it) == given) {
        return Ok(Some(*found));
    }
    let names: Vec<_> = all.iter().map(|it| name(*it)).collect();
    Err(format!(
        "`{key}` is `{given}`, and must be one of {}",
        names.join(", ")
    ))
}
