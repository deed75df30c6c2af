//! The files that a command was given.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use api::{Language, MAX_SOURCE_BYTES, Side, Source, Sources};

use crate::arguments::Translation;
use crate::edition::{self, Version};

pub struct Files {
    pub sources: Sources,
    /// Left, then right. A lone file has no second name.
    pub names: Vec<String>,
}

impl Files {
    pub fn read(left: &Path, right: Option<&Path>, translation: &Translation) -> Result<Files> {
        let mut files = Files::as_they_are(left, right)?;
        let mut versions = Vec::new();
        for (side, file) in Side::BOTH.into_iter().zip([left].into_iter().chain(right)) {
            let source = &mut files.sources[side];
            if source.language == Language::Rust {
                source.entry = translation.entry.clone();
                versions.push(Version {
                    file,
                    revision: None,
                });
            }
        }
        files.sources.ints = translation.mode.ints;
        files.sources.conditions = translation.mode.conditions();
        files.sources.edition = edition::choose(translation.mode.edition, &versions)?;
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
        Ok(Files { sources, names })
    }

    pub fn is_one_rust_file(&self) -> bool {
        self.names.len() == 1 && self.sources.left.language == Language::Rust
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = File::open(path)
        .map_err(anyhow::Error::from)
        .and_then(decode);
    text.with_context(|| format!("cannot read {}", path.display()))
}

pub fn decode(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream
        .take(MAX_SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= MAX_SOURCE_BYTES,
        "it is larger than the limit of {} MiB",
        MAX_SOURCE_BYTES >> 20
    );
    api::decode_source(bytes).map_err(|cause| anyhow!(cause))
}
