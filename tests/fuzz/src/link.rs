//! Any link or stored draft is opened or refused, and what is opened can be shared unchanged.
#![no_main]

use api::link::Content;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for content in Content::from_fragment(text)
        .into_iter()
        .chain(Content::from_json(text.as_bytes()))
    {
        assert_eq!(
            content
                .to_fragment()
                .and_then(|link| Content::from_fragment(&link)),
            Ok(content)
        );
    }
});
