//! Changes one token of a proved pair at a time. No engine may prove a mutant that a run tells apart.
//!
//! A check would refute most of these by a run before any engine tried a proof, so each is asked alone.

use std::time::Duration;

use fastrand::Rng;

use super::{TestHost, pairs_in, parse_with_helpers};
use crate::clock::Clock;
use crate::concrete::Sampling;
use crate::explore::{Depth, Explorer, Gaps};
use crate::induction::Induction;
use crate::prepare;

const MUTANTS_OF_A_PAIR: usize = 6;
const DEPTH: Depth = Depth {
    turns: 4,
    length: 2,
    calls: 2,
    answers: 6,
};
const CHANGES: [(&str, &str); 22] = [
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " + "),
    (" < ", " <= "),
    (" <= ", " < "),
    (" > ", " >= "),
    (" >= ", " > "),
    (" = 0", " <= 0"),
    (" <> ", " = "),
    (" && ", " || "),
    (" || ", " && "),
    (" 0", " 1"),
    (" 1", " 0"),
    (" 1", " 2"),
    (" 2", " 3"),
    ("true", "false"),
    ("false", "true"),
    ("not ", ""),
    (" add_", " wrapping_add_"),
    (" wrapping_add_", " add_"),
    (" sub_", " add_"),
    ("_bot_", "()"),
];

fn mutants(text: &str) -> Vec<String> {
    let places = CHANGES
        .iter()
        .flat_map(|(old, new)| text.match_indices(old).map(move |(at, _)| (at, old, new)));
    places
        .map(|(at, old, new)| [&text[..at], new, &text[at + old.len()..]].concat())
        .collect()
}

/// `MUTATED_PAIRS` names another folder of equivalent pairs, and `MUTANTS` how many of each are tried.
#[test]
fn no_mutant_that_runs_tell_apart_is_proved() {
    let mut rng = Rng::with_seed(7);
    let count = std::env::var("MUTANTS").map_or(MUTANTS_OF_A_PAIR, |count| count.parse().unwrap());
    let mut told_apart = 0;
    for (path, text) in
        pairs_in(std::env::var("MUTATED_PAIRS").unwrap_or("pairs/equivalent".into()))
    {
        let mut mutants = mutants(&text);
        rng.shuffle(&mut mutants);
        let games = mutants
            .iter()
            .filter_map(|text| Some((text, prepare(&parse_with_helpers(text).ok()?).ok()?)));
        let mut host = TestHost::new(3_600_000);
        let clock = &mut Clock::new(&mut host);
        let moment = Duration::from_millis(100);
        for (text, game) in games.take(count) {
            if clock
                .within(moment, |clock| {
                    Sampling::new(&game, clock).resume(2000, clock)
                })
                .is_none()
            {
                continue;
            }
            told_apart += 1;
            let is_proved = clock.within(moment, |clock| {
                let mut explorer = Explorer::new(&game, DEPTH, clock);
                explorer.run().is_ok() && explorer.gaps == Gaps::default()
            });
            assert!(!is_proved, "exploring proves a mutant of {path:?}:\n{text}");
            let proof = clock.within(moment * 4, |clock| {
                Induction::without_runs().resume(&game, Duration::MAX / 2, clock)
            });
            assert_eq!(
                proof, None,
                "induction proves a mutant of {path:?}:\n{text}"
            );
        }
    }
    println!("{told_apart} mutants differ");
    assert!(told_apart > 40, "only {told_apart} mutants differ");
}
