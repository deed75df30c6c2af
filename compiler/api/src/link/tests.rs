//! Links and drafts of each version, as they are in people's notes and browsers.

use super::*;
use crate::lesson::{Step, Task};
use crate::{Conditions, Edition, Ints, Source, Sources};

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

fn lesson() -> Content {
    let exercise = Step {
        name: "first".into(),
        pair: document_of_2021(),
        task: Some(Task::Translate),
        hint: "Look.".into(),
        solution: "fun y -> y".into(),
        locked: [true, false],
        forbidden: vec!["ref".into()],
    };
    Content::Lesson(Lesson {
        title: "Two steps".into(),
        steps: vec![exercise, Step::default()],
    })
}

/// Drafts like these are in people's browsers. Never change them.
const DRAFT_V1: &str = r#"{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"}"#;
const DRAFT_V2: &str = r#"{"version":2,"pair":{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"},"with":{"edition":"2021"}}"#;
const DRAFT_V3: &str = r#"{"version":3,"title":"Two steps","steps":[{"name":"first","pair":{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"},"with":{"edition":"2021"},"task":"translate","hint":"Look.","solution":"fun y -> y","locked":["left"],"forbid":["ref"]},{"pair":{"left":{"text":""},"right":{"text":""},"ints":"checked"},"with":{}}]}"#;
const DRAFT_V2_CONDITIONS: &str = r#"{"version":2,"pair":{"left":{"text":"fn größe(x: u8) -> u8 { x }\n","entry":"größe"},"right":{"text":"fun x -> x","bils":true},"ints":"wrapping","title":"Same","note":"<b>Two</b>\nlines"},"with":{"assume":["x < 9","x != b'\"'"],"where_left_returns":true}}"#;

#[test]
fn a_link_opens_as_it_was_made_and_has_the_oldest_version_that_holds_it() {
    for (document, version) in [
        (Content::Pair(document()), "v1="),
        (Content::Pair(document_of_2021()), "v2="),
        (Content::Pair(document_with_conditions()), "v2="),
        (lesson(), "v3="),
    ] {
        let fragment = document.to_fragment().unwrap();
        assert!(fragment.starts_with(version), "{fragment}");
        assert_eq!(Content::from_fragment(&fragment), Ok(document));
    }
}

#[test]
fn drafts_keep_their_stored_forms() {
    for (document, json) in [
        (Content::Pair(document()), DRAFT_V1),
        (Content::Pair(document_of_2021()), DRAFT_V2),
        (
            Content::Pair(document_with_conditions()),
            DRAFT_V2_CONDITIONS,
        ),
        (lesson(), DRAFT_V3),
    ] {
        assert_eq!(document.to_json(), json);
        assert_eq!(Content::from_json(json.as_bytes()), Ok(document));
    }
}

#[test]
fn a_reader_of_version_1_refuses_a_draft_of_version_2() {
    assert_eq!(
        stored::read(1, DRAFT_V2.as_bytes()),
        Err(LinkError::Damaged)
    );
}

#[test]
fn what_a_later_release_adds_is_refused() {
    for (known, unknown) in [
        (r#""edition":"2021""#, r#""edition":"2021","other":1"#),
        ("2021", "2027"),
        (r#""version":2"#, r#""version":4"#),
    ] {
        let json = DRAFT_V2.replace(known, unknown);
        assert_eq!(Content::from_json(json.as_bytes()), Err(LinkError::Newer));
    }
}

/// Links like this one are in people's notes. Never change it.
#[test]
fn a_version_2_link_opens_for_ever() {
    let fragment = "v2=eNpVj0EKwkAMRa8yZKVQUbuSofQSuuymxbQGxrRMUztS5izewgv0YmbEjavPT17y-Qs80I_U\
        M9g8g6EmD3YBh60kFQyq0LLp_PpeX7gJ1kynrdmVKmYxwcSKIQNk8U8lfxjEDDx1t78nEyuuh0H\
        5htwIVvyEShKLGph9PQzEna6FxKGOzvUd1XIvyRVNeZn7Yt-UFTtiHFPMTHJLKXgl-daA_JAfIc\
        YPZq9IMQ";
    assert_eq!(
        Content::from_fragment(fragment),
        Ok(Content::Pair(document_of_2021()))
    );
}

/// Links like this one are in people's notes. Never change it.
#[test]
fn a_version_1_link_opens_for_ever() {
    let fragment = "v1=eNpVjEEKwjAQRa8yzEqh4lZCySV02U0D0xiI05JOaCTkLN7CC_RijuDG1ef9efMrRpoETUWhookTg\
        0_7e3_RoRjIlyOcrAZUKNAGxg6JJT3V_GnYOkzB3_9GMquuj0V9F-KKRlImNQOLAm5pXJbAXs8SJJJW1\
        _FBijzLl3pnb9vcn50dOAamFdsHjHk5XA";
    assert_eq!(
        Content::from_fragment(fragment),
        Ok(Content::Pair(document()))
    );
}

/// Links like this one are in people's notes. Never change it.
#[test]
fn a_link_with_conditions_opens_for_ever() {
    let fragment = "v2=eNpVj1FKxFAMRbcS8zMKlQG_9FG7Cf2bytBCpg3UtOTl2Sela3EXbmA2Zh7oh1-Xm5ybSzb8I\
        I08C4aHCpeOFcOGE12sqFF2xYvAoNfv6xfd5gDp8Q7uGxfYIMPeClZIYvrp5C-Ge4XKw_jvSBLHP\
        Zid73mKGEwTOclibnDVbllYBl8b20Q-euneya3MVlzdN6_rXB_7ppWJhWKpWdnG0tLFmBwOJ8xQw\
        5OnMtw8Q39o8YBvzo2kdC6PnZUsqfz17z_krlWo";
    assert_eq!(
        Content::from_fragment(fragment),
        Ok(Content::Pair(document_with_conditions()))
    );
}

#[test]
fn a_link_cut_anywhere_is_damaged() {
    let fragment = Content::Pair(document()).to_fragment().unwrap();
    for length in 0..fragment.len() {
        assert_eq!(
            Content::from_fragment(&fragment[..length]),
            Err(LinkError::Damaged),
            "{length}"
        );
    }
}

#[test]
fn a_later_version_is_named() {
    assert_eq!(Content::from_fragment("v4=anything"), Err(LinkError::Newer));
}

#[test]
fn size_is_limited_both_ways() {
    let large = Content::Pair(Document {
        note: " ".repeat(MAX_UNPACKED_BYTES),
        ..document()
    });
    assert_eq!(large.to_fragment(), Err(LinkError::TooLarge));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(large.to_json().as_bytes(), 1);
    let fragment = format!("v1={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    assert_eq!(Content::from_fragment(&fragment), Err(LinkError::TooLarge));
}

/// Links like this one are in people's notes. Never change it.
#[test]
fn a_lesson_opens_for_ever() {
    let fragment = "v3=eNp1UEtqw0AMvcqgVQvTX7opJvgE3bW7xgs7kePBE42ZkWsbM2fpLXqBXKwaJ2AK7UpI70l67\
        83wiT4YR5A9a2DDFiGD98GpwNgF0HCp2ccMVJ4SWBsfWICuNB6yGSzWnCrjyAkmdfTn7_MX3oyZ6\
        l9u1V0uRc1qVHFHsojEfhLmlQZRgzfH5teRnoQui6PwK2NFAPsehWmIpYHBl11n6Air6LckTwM5T\
        t22ysXF9qHKd2QNYUhvBsNN-oIHw4tn2DxunhLCZWilZV9SsCWnQ428ktGrc-19ysHZ_rqU1E1J3\
        SRz6_YtHiSgSxCFhtr5yiwTjzUUUc__ZfWXdVhN7htcbq_KYyziD0IsjkU";
    assert_eq!(Content::from_fragment(fragment), Ok(lesson()));
}

#[test]
fn a_lesson_with_no_step_or_with_something_new_is_refused() {
    for (json, error) in [
        (
            r#"{"version":3,"title":"","steps":[]}"#.to_owned(),
            LinkError::Damaged,
        ),
        (DRAFT_V3.replace("translate", "prove"), LinkError::Newer),
        (DRAFT_V3.replace("forbid", "require"), LinkError::Newer),
    ] {
        assert_eq!(Content::from_json(json.as_bytes()), Err(error));
    }
}
