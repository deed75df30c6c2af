//! The gallery and the tour, which are built into the page from `static/examples`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use api::link::{Content, Document};
use api::{Ints, Source, Sources};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Example {
    pub name: String,
    pub topic: String,
    pub title: String,
    pub note: String,
    ints: Option<String>,
    files: BTreeMap<String, String>,
}

pub static GALLERY: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/gallery.json")))
        .expect("build.rs wrote it")
});

pub fn tour() -> Content {
    Content::from_json(include_bytes!(concat!(env!("OUT_DIR"), "/tour.json")))
        .expect("build.rs wrote it")
}

/// An example's note is about its very text, and its title about its function. Above others they would mislead.
pub fn drop_outdated_words(sources: &Sources, title: &mut String, note: &mut String) {
    let Some(example) = GALLERY.iter().find(|it| it.title == *title) else {
        return;
    };
    let given = example.document().sources;
    let texts = [&sources.left.text, &sources.right.text];
    let is_unchanged = texts.contains(&&given.left.text) && texts.contains(&&given.right.text);
    if !is_unchanged && *note == example.note {
        note.clear();
    }
    let mut heads = given.left.text.split("fn ").skip(1);
    let shares_function = heads.any(|rest| {
        let head = format!("fn {}(", rest.split('(').next().unwrap_or_default());
        texts.iter().any(|text| text.contains(&head))
    });
    if !shares_function {
        title.clear();
    }
}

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

    fn source(&self, stem: &str) -> Source {
        let file = self.files.iter().find(|(name, _)| name.starts_with(stem));
        file.map(|(name, text)| Source::from_file(name, text))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_keeps_its_words_while_they_are_true() {
        for example in &*GALLERY {
            let kept = |left: &Source, right: &Source| {
                let mut pair = example.document();
                (pair.sources.left, pair.sources.right) = (left.clone(), right.clone());
                drop_outdated_words(&pair.sources, &mut pair.title, &mut pair.note);
                (!pair.title.is_empty(), !pair.note.is_empty())
            };
            let Sources { left, right, .. } = example.document().sources;
            let other = Source::rust("fn mine() {}");
            assert_eq!(kept(&right, &left), (true, true), "{}", example.name);
            assert_eq!(kept(&left, &other), (true, false), "{}", example.name);
            assert_eq!(kept(&other, &other), (false, false), "{}", example.name);
        }
    }
}
