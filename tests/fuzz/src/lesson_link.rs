//! Any link of the newest version is opened or refused, and its lesson can be taken and shared again.
//!
//! The text is what the link packs, since a change to packed bytes seldom gets past their checksum.
#![no_main]

mod mutator;
mod taking;

use api::link::Content;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json, 0);
    let fragment = format!("v3={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    if let Ok(Content::Lesson(lesson)) = Content::from_fragment(&fragment) {
        taking::take_and_share(lesson);
    }
});
