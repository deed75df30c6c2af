//! What the user asks about: two texts, how they are read, and the inputs that matter.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Conditions, Side};

/// The most that one side may hold.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    Rust,
    Bils,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Rust, Language::Bils];

    pub fn name(self) -> &'static str {
        match self {
            Language::Rust => "rust",
            Language::Bils => "bils",
        }
    }
}

/// What arithmetic that overflows does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ints {
    #[default]
    Checked,
    Wrapping,
    Unbounded,
}

impl Ints {
    pub const ALL: [Ints; 3] = [Ints::Checked, Ints::Wrapping, Ints::Unbounded];

    pub fn name(self) -> &'static str {
        match self {
            Ints::Checked => "checked",
            Ints::Wrapping => "wrapping",
            Ints::Unbounded => "unbounded",
        }
    }

    pub fn named(name: &str) -> Option<Ints> {
        Ints::ALL.into_iter().find(|ints| ints.name() == name)
    }
}

/// The edition of Rust in which both sides are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    E2021,
    E2024,
}

impl Edition {
    pub const ALL: [Edition; 2] = [Edition::E2021, Edition::E2024];

    pub fn name(self) -> &'static str {
        match self {
            Edition::E2021 => "2021",
            Edition::E2024 => "2024",
        }
    }

    pub fn named(name: &str) -> Option<Edition> {
        Edition::ALL
            .into_iter()
            .find(|edition| edition.name() == name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub text: String,
    pub language: Language,
    /// The function to compare, if not the first.
    pub entry: Option<String>,
    /// What lies around a Rust file on disk.
    pub package: Option<Arc<Package>>,
}

/// The other files of a crate, and what its `Cargo.toml` says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Package {
    /// The path of the side's own text.
    pub root: String,
    /// Whether that is no crate's root but a module `name.rs`, whose own modules are in the folder `name`.
    pub root_is_module: bool,
    pub files: Vec<File>,
    pub features: Vec<String>,
    pub dependencies: Vec<String>,
    /// Whether a build script may set options for `cfg`.
    pub has_script: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    pub text: String,
}

impl Source {
    pub fn rust(text: impl Into<String>) -> Source {
        Source {
            text: text.into(),
            language: Language::Rust,
            entry: None,
            package: None,
        }
    }

    pub fn bils(text: impl Into<String>) -> Source {
        Source {
            language: Language::Bils,
            ..Source::rust(text)
        }
    }

    /// Whether it has more files, or a `Cargo.toml`.
    pub fn is_in_crate(&self) -> bool {
        let package = self.package.as_ref();
        package.is_some_and(|it| !it.files.is_empty() || !it.dependencies.is_empty())
    }

    /// The text of one of the side's files.
    pub fn file(&self, path: &str) -> Option<&str> {
        let package = self.package.as_ref()?;
        if package.root == path {
            return Some(&self.text);
        }
        let file = package.files.iter().find(|file| file.path == path)?;
        Some(&file.text)
    }

    /// The contents of a file, whose name tells the language.
    pub fn from_file(name: &str, text: impl Into<String>) -> Source {
        if name.to_ascii_lowercase().ends_with(".bils") {
            Source::bils(text)
        } else {
            Source::rust(text)
        }
    }
}

/// A file's text, or why it has none.
pub fn decode_source(bytes: Vec<u8>) -> Result<String, String> {
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Err("the file is UTF-16; save it as UTF-8".into());
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        format!("line {line} has bytes that are not UTF-8; save the file as UTF-8")
    })
}

/// A pair to compare. A whole pair file is bils on the left with blank bils on the right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub left: Source,
    pub right: Source,
    pub ints: Ints,
    /// If none is given, the sides are read as 2024, and a verdict must hold in 2021 too.
    pub edition: Option<Edition>,
    pub conditions: Conditions,
    /// Lists of arguments that the user has run, with which the search for a witness begins.
    pub examples: Vec<Vec<String>>,
}

impl Index<Side> for Sources {
    type Output = Source;

    fn index(&self, side: Side) -> &Source {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }
}

impl IndexMut<Side> for Sources {
    fn index_mut(&mut self, side: Side) -> &mut Source {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A span, with the line and the column in characters at which it starts, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub column: u32,
}

impl Place {
    /// Locates a range of bytes, after fitting it to the text and to whole characters.
    pub fn new(text: &str, start: u32, end: u32) -> Place {
        let start = text.floor_char_boundary(start as usize);
        let end = text.ceil_char_boundary(end as usize).max(start);
        let before = text[..start].trim_start_matches('\u{feff}');
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Place {
            start: start as u32,
            end: end as u32,
            line: before.bytes().filter(|&byte| byte == b'\n').count() as u32 + 1,
            column: before[line_start..].chars().count() as u32 + 1,
        }
    }

    pub fn span(self) -> Span {
        Span {
            start: self.start,
            end: self.end,
        }
    }
}

/// A pair, with what its author says about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub sources: Sources,
    pub title: String,
    pub note: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_a_byte_order_mark() {
        let text = "\u{feff}é x\r\n\ty";
        let at = |needle| {
            let start = text.find(needle).unwrap() as u32;
            let place = Place::new(text, start, start + 1);
            (place.line, place.column)
        };
        assert_eq!((at('x'), at('y')), ((1, 3), (2, 2)));
        assert_eq!(Place::new("é", 1, 99).span(), Span { start: 0, end: 2 });
    }
}
