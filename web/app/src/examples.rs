//! The gallery and the tour, which are built into the page from `static/examples`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use api::link::Document;
use api::{Ints, Source, Sources};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Library {
    pub examples: Vec<Example>,
    pub tour: Vec<Example>,
}

#[derive(Deserialize)]
pub struct Example {
    pub name: String,
    #[serde(default)]
    pub topic: String,
    pub title: String,
    pub note: String,
    /// What to try, if this is an exercise.
    pub hint: Option<String>,
    ints: Option<String>,
    files: BTreeMap<String, String>,
}

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/examples.json")))
        .expect("build.rs wrote it")
});

impl Example {
    pub fn document(&self) -> Document {
        let ints = self
            .ints
            .as_deref()
            .and_then(Ints::named)
            .unwrap_or_default();
        let sources = Sources {
            left: self.source("left"),
            right: self.source("right"),
            ints,
            ..Sources::default()
        };
        Document {
            sources,
            title: self.title.clone(),
            note: self.note.clone(),
        }
    }

    pub fn source(&self, stem: &str) -> Source {
        let file = self.files.iter().find(|(name, _)| name.starts_with(stem));
        file.map(|(name, text)| Source::from_file(name, text))
            .unwrap_or_default()
    }
}
