//! The JSON of each version. Links and drafts outlive releases, so it has types of its own.
//!
//! A page ignores fields of version 1 that it does not know, and would answer another question than the one asked.
//! So whatever else a pair has goes in version 2, whose unknown fields are refused. Version 3 is a lesson.

use serde::{Deserialize, Serialize};

use super::{Content, Document, LinkError};
use crate::lesson::{Lesson, Step, Task};
use crate::{Conditions, Edition, Ints, Language, Side, Source, Sources};

pub const NEWEST: u32 = 3;

/// The oldest version that holds all of this, and its JSON.
pub fn write(content: &Content) -> (u32, String) {
    let (version, json) = match content {
        Content::Pair(document) => {
            let (pair, with) = (StoredV1::new(document), Additions::new(document));
            if with == Additions::default() {
                (1, serde_json::to_string(&pair))
            } else {
                (
                    2,
                    serde_json::to_string(&StoredV2 {
                        version: 2,
                        pair,
                        with,
                    }),
                )
            }
        }
        Content::Lesson(lesson) => {
            let stored = StoredV3 {
                version: 3,
                title: lesson.title.clone(),
                steps: lesson.steps.iter().map(StoredStep::new).collect(),
            };
            (3, serde_json::to_string(&stored))
        }
    };
    (version, json.expect("plain data always serialises"))
}

pub fn read(version: u32, json: &[u8]) -> Result<Content, LinkError> {
    // The page reads all else from a `str`, and a second reader would add to its size.
    let json = str::from_utf8(json).map_err(|_| LinkError::Damaged)?;
    let refusal = |error: serde_json::Error| {
        if version > 1 && error.is_data() {
            LinkError::Newer
        } else {
            LinkError::Damaged
        }
    };
    match version {
        0 => Err(LinkError::Damaged),
        1 => {
            let pair: StoredV1 = serde_json::from_str(json).map_err(refusal)?;
            pair.into_document().map(Content::Pair)
        }
        2 => {
            let StoredV2 { pair, with, .. } = serde_json::from_str(json).map_err(refusal)?;
            with.added_to(pair).map(Content::Pair)
        }
        3 => {
            let StoredV3 { title, steps, .. } = serde_json::from_str(json).map_err(refusal)?;
            if steps.is_empty() {
                return Err(LinkError::Damaged);
            }
            let steps = steps
                .into_iter()
                .map(StoredStep::into_step)
                .collect::<Result<_, _>>()?;
            Ok(Content::Lesson(Lesson { title, steps }))
        }
        _ => Err(LinkError::Newer),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredV3 {
    version: u32,
    title: String,
    steps: Vec<StoredStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStep {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    pair: StoredV1,
    with: Additions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    task: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    hint: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    solution: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    locked: Vec<Side>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forbid: Vec<String>,
}

impl StoredStep {
    fn new(step: &Step) -> StoredStep {
        StoredStep {
            name: step.name.clone(),
            pair: StoredV1::new(&step.pair),
            with: Additions::new(&step.pair),
            task: step.task.map(|task| task.name().to_owned()),
            hint: step.hint.clone(),
            solution: step.solution.clone(),
            locked: Side::BOTH
                .into_iter()
                .filter(|side| step.locked[*side])
                .collect(),
            forbid: step.forbidden.clone(),
        }
    }

    fn into_step(self) -> Result<Step, LinkError> {
        let task = self
            .task
            .map(|name| Task::named(&name).ok_or(LinkError::Newer));
        Ok(Step {
            name: self.name,
            pair: self.with.added_to(self.pair)?,
            task: task.transpose()?,
            hint: self.hint,
            solution: self.solution,
            locked: Side::BOTH.map(|side| self.locked.contains(&side)),
            forbidden: self.forbid,
        })
    }
}

/// The pair is nested so that a page that knows only version 1 cannot take a draft for one of its own.
#[derive(Serialize, Deserialize)]
struct StoredV2 {
    version: u32,
    pair: StoredV1,
    with: Additions,
}

/// What version 2 adds. It may grow, since a page refuses a field that it does not know.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Additions {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edition: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    assume: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    where_left_returns: bool,
}

impl Additions {
    fn new(Document { sources, .. }: &Document) -> Additions {
        Additions {
            edition: sources.edition.map(|it| it.name().to_owned()),
            assume: sources.conditions.assumptions.clone(),
            where_left_returns: sources.conditions.where_left_returns,
        }
    }

    fn added_to(self, pair: StoredV1) -> Result<Document, LinkError> {
        let mut document = pair.into_document()?;
        document.sources.conditions = Conditions {
            assumptions: self.assume,
            where_left_returns: self.where_left_returns,
        };
        if let Some(name) = self.edition {
            document.sources.edition = Some(Edition::named(&name).ok_or(LinkError::Newer)?);
        }
        Ok(document)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredV1 {
    left: StoredSide,
    right: StoredSide,
    ints: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
}

#[derive(Serialize, Deserialize)]
struct StoredSide {
    text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bils: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    entry: Option<String>,
}

impl StoredV1 {
    fn new(document: &Document) -> StoredV1 {
        let side = |source: &Source| StoredSide {
            text: source.text.clone(),
            bils: source.language == Language::Bils,
            entry: source.entry.clone(),
        };
        StoredV1 {
            left: side(&document.sources.left),
            right: side(&document.sources.right),
            ints: document.sources.ints.name().to_owned(),
            title: document.title.clone(),
            note: document.note.clone(),
        }
    }

    fn into_document(self) -> Result<Document, LinkError> {
        let side = |StoredSide { text, bils, entry }| Source {
            package: None,
            text,
            language: if bils { Language::Bils } else { Language::Rust },
            entry,
        };
        let sources = Sources {
            left: side(self.left),
            right: side(self.right),
            ints: Ints::named(&self.ints).ok_or(LinkError::Damaged)?,
            ..Sources::default()
        };
        Ok(Document {
            sources,
            title: self.title,
            note: self.note,
        })
    }
}
