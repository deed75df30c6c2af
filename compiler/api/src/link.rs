//! Permalinks: `v1=`, then JSON, compressed by zlib and written in URL-safe base 64.
//!
//! Links and saved drafts outlive releases, so the stored form has types of its own.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{Ints, Language, Source, Sources};

/// The most that a link may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 1 << 20;

/// A pair, with what its author says about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub sources: Sources,
    pub title: String,
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    Newer,
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            LinkError::Damaged => {
                "This link is cut off or damaged. Ask for it again, and copy all of it."
            }
            LinkError::Newer => "This link was made by a newer version of rust2bils than this one.",
            LinkError::TooLarge => "A link holds at most 1 MiB of text, and this pair is larger.",
        })
    }
}

impl Document {
    /// The part of a permalink after `#`.
    pub fn to_fragment(&self) -> Result<String, LinkError> {
        let json = self.to_json();
        if json.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9);
        Ok(format!("v1={}", BASE64_URL_SAFE_NO_PAD.encode(packed)))
    }

    pub fn from_fragment(fragment: &str) -> Result<Document, LinkError> {
        let (version, payload) = fragment.split_once('=').ok_or(LinkError::Damaged)?;
        match version
            .strip_prefix('v')
            .and_then(|number| number.parse::<u32>().ok())
        {
            Some(1) => {}
            Some(2..) => return Err(LinkError::Newer),
            Some(0) | None => return Err(LinkError::Damaged),
        }
        let packed = BASE64_URL_SAFE_NO_PAD
            .decode(payload)
            .map_err(|_| LinkError::Damaged)?;
        match decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES) {
            Ok(json) => Document::from_json(&json).ok_or(LinkError::Damaged),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
            Err(_) => Err(LinkError::Damaged),
        }
    }

    /// Version 1 of the stored form.
    pub fn to_json(&self) -> String {
        let side = |source: &Source| StoredSide {
            text: source.text.clone(),
            bils: source.language == Language::Bils,
            entry: source.entry.clone(),
        };
        let stored = Stored {
            left: side(&self.sources.left),
            right: side(&self.sources.right),
            ints: self.sources.ints.name().to_owned(),
            title: self.title.clone(),
            note: self.note.clone(),
        };
        serde_json::to_string(&stored).expect("strings and booleans always serialise")
    }

    pub fn from_json(json: &[u8]) -> Option<Document> {
        let Stored {
            left,
            right,
            ints,
            title,
            note,
        } = serde_json::from_slice(json).ok()?;
        let side = |StoredSide { text, bils, entry }| Source {
            text,
            language: if bils { Language::Bils } else { Language::Rust },
            entry,
        };
        let sources = Sources {
            left: side(left),
            right: side(right),
            ints: Ints::named(&ints)?,
        };
        Some(Document {
            sources,
            title,
            note,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn document() -> Document {
        let left = Source {
            entry: Some("größe".into()),
            ..Source::rust("fn größe(x: u8) -> u8 { x }\n")
        };
        let sources = Sources {
            left,
            right: Source::bils("fun x -> x"),
            ints: Ints::Wrapping,
        };
        Document {
            sources,
            title: "Same".into(),
            note: "<b>Two</b>\nlines".into(),
        }
    }

    #[test]
    fn a_link_opens_as_it_was_made() {
        assert_eq!(
            Document::from_fragment(&document().to_fragment().unwrap()),
            Ok(document())
        );
    }

    /// Links like this one are in people's notes. Never change it.
    #[test]
    fn a_version_1_link_opens_for_ever() {
        let fragment = "v1=eNpVjEEKwjAQRa8yzEqh4lZCySV02U0D0xiI05JOaCTkLN7CC_RijuDG1ef9efMrRpoETUWhookTg\
            0_7e3_RoRjIlyOcrAZUKNAGxg6JJT3V_GnYOkzB3_9GMquuj0V9F-KKRlImNQOLAm5pXJbAXs8SJJJW1\
            _FBijzLl3pnb9vcn50dOAamFdsHjHk5XA";
        assert_eq!(Document::from_fragment(fragment), Ok(document()));
    }

    #[test]
    fn a_link_cut_anywhere_is_damaged() {
        let fragment = document().to_fragment().unwrap();
        for length in 0..fragment.len() {
            assert_eq!(
                Document::from_fragment(&fragment[..length]),
                Err(LinkError::Damaged),
                "{length}"
            );
        }
    }

    #[test]
    fn a_later_version_is_named() {
        assert_eq!(
            Document::from_fragment("v2=anything"),
            Err(LinkError::Newer)
        );
    }

    #[test]
    fn size_is_limited_both_ways() {
        let large = Document {
            note: " ".repeat(MAX_UNPACKED_BYTES),
            ..document()
        };
        assert_eq!(large.to_fragment(), Err(LinkError::TooLarge));
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(large.to_json().as_bytes(), 1);
        let fragment = format!("v1={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
        assert_eq!(Document::from_fragment(&fragment), Err(LinkError::TooLarge));
    }
}
