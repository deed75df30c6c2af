//! The files that a command was given.

use std::path::Path;

use anyhow::Result;
use api::{Language, Side, Source, Sources};

use crate::arguments::Translation;
use crate::disk::read_text;
use crate::version::Version;
use crate::{edition, package};

#[derive(Default)]
pub struct Files {
    pub sources: Sources,
    /// Left, then right. A lone file has no second name.
    pub names: Vec<String>,
    /// What messages put before each side's paths: the revision, if it has one.
    pub prefixes: [String; 2],
}

impl Files {
    pub fn read(left: &Path, right: Option<&Path>, translation: &Translation) -> Result<Files> {
        let mut files = Files::as_they_are(left, right)?;
        let mut rust = Vec::new();
        for (side, file) in Side::BOTH.into_iter().zip([left].into_iter().chain(right)) {
            let source = &mut files.sources[side];
            if source.language == Language::Rust {
                source.entry = translation.entry.clone();
                rust.push((side, file));
            }
        }
        files.sources.ints = translation.mode.ints;
        files.sources.conditions = translation.mode.conditions();
        let on_disk: Vec<_> = rust
            .iter()
            .map(|(_, file)| (&Version::Disk, *file))
            .collect();
        files.sources.edition = edition::choose(translation.mode.edition, &on_disk)?;
        for (side, file) in rust {
            package::attach(&mut files.sources, side, &Version::Disk, file)?;
        }
        Ok(files)
    }

    /// Only the texts and their languages.
    pub fn as_they_are(left: &Path, right: Option<&Path>) -> Result<Files> {
        let source = |path: &Path| -> Result<Source> {
            Ok(Source::from_file(&path.to_string_lossy(), read_text(path)?))
        };
        let sources = Sources {
            left: source(left)?,
            right: right.map_or(Ok(Source::bils("")), source)?,
            ..Sources::default()
        };
        let names = [left]
            .into_iter()
            .chain(right)
            .map(|path| path.display().to_string())
            .collect();
        Ok(Files {
            sources,
            names,
            ..Files::default()
        })
    }

    /// The name and the text of one of a side's files, or of its own.
    pub fn find(&self, side: Side, file: Option<&str>) -> (String, &str) {
        let (source, prefix) = (&self.sources[side], &self.prefixes[side]);
        let name = file.unwrap_or_else(|| &self.names[side as usize]);
        let text = file
            .and_then(|path| source.file(path))
            .unwrap_or(&source.text);
        (format!("{prefix}{name}"), text)
    }

    pub fn is_one_rust_file(&self) -> bool {
        self.names.len() == 1 && self.sources.left.language == Language::Rust
    }
}
