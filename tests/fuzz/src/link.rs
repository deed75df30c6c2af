//! Any link or stored draft is opened or refused, and what is opened can be shared unchanged.
#![no_main]

use api::link::Document;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for document in Document::from_fragment(text)
        .into_iter()
        .chain(Document::from_json(text.as_bytes()))
    {
        assert_eq!(
            document
                .to_fragment()
                .and_then(|link| Document::from_fragment(&link)),
            Ok(document)
        );
    }
});
