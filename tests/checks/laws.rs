//! Proofs that rest on summaries, lemmas, relations and the laws of helpers, and near misses that must not be proved.

use std::time::Duration;

use api::{Source, Sources, Verdict};
use rust2bils_core::Engines;
use trust::verdict::check_with;

use crate::lockstep::proved;

#[test]
fn each_case_is_proved_just_if_it_should_be() {
    let lines = include_str!("laws.txt").lines();
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with("# ")));
    let mut faults = Vec::new();
    for [head, left, right] in lines.as_chunks().0 {
        let (verdict, signature) = head.split_once(' ').unwrap();
        let found = proved(&[[signature, left, right], [signature, right, left]]);
        if found != [verdict == "proved"; 2] {
            faults.push(format!("{left} against {right}: {found:?}"));
        }
    }
    assert!(lines.len() > 100 && faults.is_empty(), "{faults:#?}");
}

/// A proof may take a sort for an insertion sort, and a search of a `BTreeMap` for a scan. Here the fast paths are run.
#[test]
fn the_fast_paths_give_what_the_slow_ones_do() {
    let side = |body: &str| {
        Source::rust(format!(
            "fn f(seed: u8) -> Vec<(u8, u8)> {{
                 let mut state = seed as u32;
                 let mut item = |tag| {{ state = state.wrapping_mul(69069).wrapping_add(1); ((state >> 26) as u8, tag) }};
                 let mut v: Vec<(u8, u8)> = (0..seed / 3).map(|tag| item(tag)).collect();
                 {body}
             }}"
        ))
    };
    let cases = [
        [
            "v.sort_by_key(|p| p.0); v",
            "for i in 1..v.len() { let mut j = i; while j > 0 && v[j].0 < v[j - 1].0 { v.swap(j - 1, j); j -= 1 } } v",
        ],
        [
            "let mut m = std::collections::BTreeMap::new(); for (k, x) in v { m.insert(k, x); } m.into_iter().collect()",
            "let mut m: Vec<(u8, u8)> = vec![];
             for p in v {
                 let i = m.iter().position(|q| q.0 >= p.0).unwrap_or(m.len());
                 if i < m.len() && m[i].0 == p.0 { m[i] = p } else { m.insert(i, p) }
             }
             m",
        ],
    ];
    for [fast, slow] in cases {
        let sources = Sources {
            left: side(fast),
            right: side(slow),
            ..Sources::default()
        };
        let report = check_with(
            &sources,
            Engines::Runs { shares: 1 },
            Duration::from_secs(20),
        );
        assert_eq!(report.verdict, Verdict::Equivalent, "{report:?}");
    }
}
