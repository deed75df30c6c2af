//! Permalinks: `v1=`, `v2=` or `v3=`, then JSON, compressed by zlib and written in URL-safe base 64.
//!
//! A draft is the same JSON. Each is written in the oldest version that holds it.

mod stored;
#[cfg(test)]
mod tests;

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Deserialize;

use crate::lesson::Lesson;
pub use crate::sources::Document;

/// The most that a link may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 1 << 20;

/// What a link or a draft holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Pair(Document),
    Lesson(Lesson),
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
            LinkError::TooLarge => "A link holds at most 1 MiB of text, and this is more.",
        })
    }
}

impl Content {
    /// The part of a permalink after `#`.
    pub fn to_fragment(&self) -> Result<String, LinkError> {
        let (version, json) = stored::write(self);
        if json.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9);
        let payload = BASE64_URL_SAFE_NO_PAD.encode(packed);
        Ok(format!("v{version}={payload}"))
    }

    pub fn from_fragment(fragment: &str) -> Result<Content, LinkError> {
        let (version, payload) = fragment.split_once('=').ok_or(LinkError::Damaged)?;
        let version = version.strip_prefix('v').ok_or(LinkError::Damaged)?;
        let version = version.parse().map_err(|_| LinkError::Damaged)?;
        if version > stored::NEWEST {
            return Err(LinkError::Newer);
        }
        let packed = BASE64_URL_SAFE_NO_PAD
            .decode(payload)
            .map_err(|_| LinkError::Damaged)?;
        match decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES) {
            Ok(json) => stored::read(version, &json),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
            Err(_) => Err(LinkError::Damaged),
        }
    }

    /// The stored form of a draft.
    pub fn to_json(&self) -> String {
        stored::write(self).1
    }

    pub fn from_json(json: &[u8]) -> Result<Content, LinkError> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let text = str::from_utf8(json).map_err(|_| LinkError::Damaged)?;
        let Header { version } = serde_json::from_str(text).map_err(|_| LinkError::Damaged)?;
        stored::read(version.unwrap_or(1), json)
    }

    pub fn title_mut(&mut self) -> &mut String {
        match self {
            Content::Pair(pair) => &mut pair.title,
            Content::Lesson(lesson) => &mut lesson.title,
        }
    }
}
