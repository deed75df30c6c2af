//! Changes one token of a proved pair at a time. No engine may prove a mutant that a run tells apart.
//!
//! A check would refute most of these by a run before any engine tried a proof, so each is asked alone.
//! An engine that runs out of time has shown nothing, so the test fails if more than a few do.

use bils::Meaning;
use fastrand::Rng;

use super::{TestHost, pairs_in, parse, parse_with_helpers, traces};
use crate::clock::{Clock, Exhausted, MILLION, Steps};
use crate::concrete::Sampling;
use crate::explore::{Depth, Explorer, Gaps, Interruption};
use crate::game::Game;
use crate::induction::Induction;
use crate::prepare;

const MUTANTS_OF_A_PAIR: usize = 6;
const SAMPLES: u64 = 300;
/// No test that passes spends as many.
const PATIENCE: Steps = 120_000 * MILLION;
/// What a check gives an alignment on its second try. A query that Z3 cannot decide takes a fixed share of it.
const ATTEMPT: Steps = 2400 * MILLION;
const DEPTH: Depth = Depth {
    settled_length: None,
    turns: 4,
    length: 2,
    calls: 2,
    answers: 6,
};
const CHANGES: [(&str, &str); 24] = [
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
    ("_bot_", "(let rec spin u = spin u in spin ())"),
    ("97 ::", "98 ::"),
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
    let folder = std::env::var("MUTATED_PAIRS").unwrap_or("pairs/equivalent".into());
    check_mutants(&folder, &Meaning::Contextual, MUTANTS_OF_A_PAIR);
}

#[test]
fn no_mutant_with_another_trace_is_proved() {
    check_mutants("pairs/same_traces", &traces(), 3 * MUTANTS_OF_A_PAIR);
}

#[test]
fn induction_proves_no_pair_that_differs() {
    for (path, text) in pairs_in("pairs/inequivalent") {
        let host = TestHost::new(3_600_000);
        let game = prepare(&parse(&text), &Meaning::Contextual).unwrap();
        let proof = Clock::new(&host).within(ATTEMPT, |clock| {
            Induction::without_runs().resume(&game, ATTEMPT, clock)
        });
        assert_eq!(proof, None, "{path:?}");
    }
}

fn check_mutants(folder: &str, meaning: &Meaning, count: usize) {
    let mut rng = Rng::with_seed(7);
    let count = std::env::var("MUTANTS").map_or(count, |count| count.parse().unwrap());
    let (pairs, mut told_apart, mut unfinished) = (pairs_in(folder), 0, 0);
    for (path, text) in &pairs {
        let host = TestHost::new(3_600_000);
        let clock = &mut Clock::new(&host);
        let original = prepare(&parse(text), meaning).unwrap();
        // The mutants meet the very strategy that proves the original, so a failure is due to the change.
        let mut induction = Induction::without_runs();
        let proof = clock.within(PATIENCE, |clock| {
            induction.resume(&original, PATIENCE, clock)
        });
        assert!(proof.is_some(), "induction does not prove {path:?}");
        let mut mutants = mutants(text);
        rng.shuffle(&mut mutants);
        let games = mutants.iter().filter_map(|text| {
            Some((
                text,
                prepare(&parse_with_helpers(text).ok()?, meaning).ok()?,
            ))
        });
        for (text, game) in games.take(count) {
            if Sampling::new(&game, clock).resume(SAMPLES, clock).is_none() {
                continue;
            }
            told_apart += 1;
            let mut induction = induction.only_the_proving_strategy(ATTEMPT);
            let explored = clock.within(PATIENCE, |clock| exploring_fails(&game, clock));
            assert_eq!(explored, Ok(()), "a mutant of {path:?}:\n{text}");
            let proof = clock.within(ATTEMPT, |clock| induction.resume(&game, ATTEMPT, clock));
            assert_eq!(proof, None, "a mutant of {path:?}:\n{text}");
            unfinished += usize::from(!induction.has_given_up());
        }
    }
    println!("{told_apart} mutants differ, and induction comes to no end on {unfinished}");
    assert!(
        unfinished * 10 <= told_apart,
        "{unfinished} of {told_apart}"
    );
    assert!(
        told_apart > 2 * pairs.len(),
        "only {told_apart} mutants differ"
    );
}

fn exploring_fails(game: &Game, clock: &mut Clock) -> Result<(), &'static str> {
    let mut explorer = Explorer::new(game, DEPTH, clock);
    match explorer.run() {
        Ok(()) if explorer.gaps == Gaps::default() => Err("exploring proves it"),
        Ok(()) if explorer.gaps.has_bound() => Ok(()),
        Err(Interruption::Found(_)) => Ok(()),
        Ok(()) | Err(Interruption::Exhausted(Exhausted::Time | Exhausted::Memory)) => {
            Err("exploring comes to no end")
        }
    }
}
