//! Proofs that rest on summaries, lemmas, relations and the laws of helpers, and near misses that must not be proved.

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
