//! Permalinks: `v1=` or `v2=`, then JSON, compressed by zlib and written in URL-safe base 64.
//!
//! Links and saved drafts outlive releases, so the stored form has types of its own. A page ignores fields
//! of version 1 that it does not know, and would answer another question than the one asked. So anything
//! new goes in version 2, which is written only when it is needed.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{Conditions, Edition, Ints, Language, Source, Sources};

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
        let (version, json) = self.store();
        if json.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9);
        let payload = BASE64_URL_SAFE_NO_PAD.encode(packed);
        Ok(format!("v{version}={payload}"))
    }

    pub fn from_fragment(fragment: &str) -> Result<Document, LinkError> {
        let (version, payload) = fragment.split_once('=').ok_or(LinkError::Damaged)?;
        let version = version.strip_prefix('v').ok_or(LinkError::Damaged)?;
        let read = reader(version.parse().map_err(|_| LinkError::Damaged)?)?;
        let packed = BASE64_URL_SAFE_NO_PAD
            .decode(payload)
            .map_err(|_| LinkError::Damaged)?;
        match decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES) {
            Ok(json) => read(&json),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
            Err(_) => Err(LinkError::Damaged),
        }
    }

    /// The stored form of a draft.
    pub fn to_json(&self) -> String {
        self.store().1
    }

    pub fn from_json(json: &[u8]) -> Result<Document, LinkError> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let Header { version } = serde_json::from_slice(json).map_err(|_| LinkError::Damaged)?;
        reader(version.unwrap_or(1))?(json)
    }

    /// The oldest version that holds all of this, and its JSON.
    fn store(&self) -> (u32, String) {
        let pair = StoredV1::new(self);
        let additions = Additions {
            edition: self.sources.edition.map(|it| it.name().to_owned()),
            assume: self.sources.conditions.assumptions.clone(),
            where_left_returns: self.sources.conditions.where_left_returns,
        };
        let (version, json) = if additions == Additions::default() {
            (1, serde_json::to_string(&pair))
        } else {
            let version = 2;
            let stored = StoredV2 {
                version,
                pair,
                with: additions,
            };
            (version, serde_json::to_string(&stored))
        };
        (version, json.expect("plain data always serialises"))
    }
}

type Reader = fn(&[u8]) -> Result<Document, LinkError>;

fn reader(version: u32) -> Result<Reader, LinkError> {
    match version {
        0 => Err(LinkError::Damaged),
        1 => Ok(read_v1),
        2 => Ok(read_v2),
        3.. => Err(LinkError::Newer),
    }
}

fn read_v1(json: &[u8]) -> Result<Document, LinkError> {
    let stored: StoredV1 = serde_json::from_slice(json).map_err(|_| LinkError::Damaged)?;
    stored.into_document()
}

fn read_v2(json: &[u8]) -> Result<Document, LinkError> {
    let stored: StoredV2 = serde_json::from_slice(json).map_err(|error| {
        if error.is_data() {
            LinkError::Newer
        } else {
            LinkError::Damaged
        }
    })?;
    let Additions {
        edition,
        assume,
        where_left_returns,
    } = stored.with;
    let mut document = stored.pair.into_document()?;
    document.sources.conditions = Conditions {
        assumptions: assume,
        where_left_returns,
    };
    if let Some(name) = edition {
        document.sources.edition = Some(Edition::named(&name).ok_or(LinkError::Newer)?);
    }
    Ok(document)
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
            ..Sources::default()
        };
        Document {
            sources,
            title: "Same".into(),
            note: "<b>Two</b>\nlines".into(),
        }
    }

    fn document_of_2021() -> Document {
        let mut document = document();
        document.sources.edition = Some(Edition::E2021);
        document
    }

    fn document_with_conditions() -> Document {
        let mut document = document();
        document.sources.conditions = Conditions {
            assumptions: vec!["x < 9".into(), "x != b'\"'".into()],
            where_left_returns: true,
        };
        document
    }

    /// Drafts like these are in people's browsers. Never change them.
    const DRAFT_V1: &str = r#"{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"}"#;
    const DRAFT_V2: &str = r#"{"version":2,"pair":{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"},"with":{"edition":"2021"}}"#;
    const DRAFT_V2_CONDITIONS: &str = r#"{"version":2,"pair":{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"},"with":{"assume":["x < 9","x != b'\"'"],"where_left_returns":true}}"#;

    #[test]
    fn a_link_opens_as_it_was_made_and_has_the_oldest_version_that_holds_it() {
        for (document, version) in [
            (document(), "v1="),
            (document_of_2021(), "v2="),
            (document_with_conditions(), "v2="),
        ] {
            let fragment = document.to_fragment().unwrap();
            assert!(fragment.starts_with(version), "{fragment}");
            assert_eq!(Document::from_fragment(&fragment), Ok(document));
        }
    }

    #[test]
    fn drafts_keep_their_stored_forms() {
        for (document, json) in [
            (document(), DRAFT_V1),
            (document_of_2021(), DRAFT_V2),
            (document_with_conditions(), DRAFT_V2_CONDITIONS),
        ] {
            assert_eq!(document.to_json(), json);
            assert_eq!(Document::from_json(json.as_bytes()), Ok(document));
        }
    }

    #[test]
    fn a_reader_of_version_1_refuses_a_draft_of_version_2() {
        assert_eq!(read_v1(DRAFT_V2.as_bytes()), Err(LinkError::Damaged));
    }

    #[test]
    fn what_a_later_release_adds_is_refused() {
        for (known, unknown) in [
            (r#""edition":"2021""#, r#""edition":"2021","other":1"#),
            ("2021", "2027"),
            (r#""version":2"#, r#""version":3"#),
        ] {
            let json = DRAFT_V2.replace(known, unknown);
            assert_eq!(Document::from_json(json.as_bytes()), Err(LinkError::Newer));
        }
    }

    /// Links like this one are in people's notes. Never change it.
    #[test]
    fn a_version_2_link_opens_for_ever() {
        let fragment = "v2=eNpVj0EKwkAMRa8yZKVQUbuSofQSuuymxbQGxrRMUztS5izewgv0YmbEjavPT17y-Qs80I_U\
            M9g8g6EmD3YBh60kFQyq0LLp_PpeX7gJ1kynrdmVKmYxwcSKIQNk8U8lfxjEDDx1t78nEyuuh0H\
            5htwIVvyEShKLGph9PQzEna6FxKGOzvUd1XIvyRVNeZn7Yt-UFTtiHFPMTHJLKXgl-daA_JAfIc\
            YPZq9IMQ";
        assert_eq!(Document::from_fragment(fragment), Ok(document_of_2021()));
    }

    /// Links like this one are in people's notes. Never change it.
    #[test]
    fn a_version_1_link_opens_for_ever() {
        let fragment = "v1=eNpVjEEKwjAQRa8yzEqh4lZCySV02U0D0xiI05JOaCTkLN7CC_RijuDG1ef9efMrRpoETUWhookTg\
            0_7e3_RoRjIlyOcrAZUKNAGxg6JJT3V_GnYOkzB3_9GMquuj0V9F-KKRlImNQOLAm5pXJbAXs8SJJJW1\
            _FBijzLl3pnb9vcn50dOAamFdsHjHk5XA";
        assert_eq!(Document::from_fragment(fragment), Ok(document()));
    }

    /// Links like this one are in people's notes. Never change it.
    #[test]
    fn a_link_with_conditions_opens_for_ever() {
        let fragment = "v2=eNpVj1FKxFAMRbcS8zMKlQG_9FG7Cf2bytBCpg3UtOTl2Sela3EXbmA2Zh7oh1-Xm5ybSzb8I\
            I08C4aHCpeOFcOGE12sqFF2xYvAoNfv6xfd5gDp8Q7uGxfYIMPeClZIYvrp5C-Ge4XKw_jvSBLHP\
            Zid73mKGEwTOclibnDVbllYBl8b20Q-euneya3MVlzdN6_rXB_7ppWJhWKpWdnG0tLFmBwOJ8xQw\
            5OnMtw8Q39o8YBvzo2kdC6PnZUsqfz17z_krlWo";
        assert_eq!(
            Document::from_fragment(fragment),
            Ok(document_with_conditions())
        );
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
            Document::from_fragment("v3=anything"),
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
