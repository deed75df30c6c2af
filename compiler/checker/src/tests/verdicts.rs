//! Whole checks: the pairs in `pairs/`, and what a verdict says.

use bils::{Meaning, Move, Value};

use super::{TestHost, pairs_in, parse};
use crate::{Clock, Doubt, Host, Plays, Proof, Verdict, check, replay, symbolic_results};

/// Enough for a slow and busy machine. No test that passes waits for it.
const PATIENCE: u64 = 60_000;

fn verdict(text: &str) -> Verdict {
    check(
        &parse(text),
        &Meaning::Contextual,
        Plays::All,
        &mut Clock::new(&TestHost::new(PATIENCE)),
    )
}

fn proof(text: &str) -> Proof {
    match verdict(text) {
        Verdict::Equivalent(proof) => proof,
        other => panic!("{other:?} for {text}"),
    }
}

fn doubt(text: &str, host: &TestHost) -> Doubt {
    match check(
        &parse(text),
        &Meaning::Contextual,
        Plays::All,
        &mut Clock::new(host),
    ) {
        Verdict::Inconclusive(doubt) => doubt,
        other => panic!("{other:?} for {text}"),
    }
}

#[test]
fn equivalent_pairs_are_proved() {
    for (_, text) in pairs_in("pairs/equivalent") {
        proof(&text);
    }
}

#[test]
fn inequivalent_pairs_have_a_witness_that_replays() {
    for (path, text) in pairs_in("pairs/inequivalent") {
        let Verdict::Inequivalent(witness) = verdict(&text) else {
            panic!("{path:?} is not refuted")
        };
        assert!(
            replay(
                &parse(&text),
                &Meaning::Contextual,
                witness.script,
                100_000_000
            )
            .differs(&Meaning::Contextual),
            "{path:?}"
        );
    }
}

#[test]
fn a_witness_is_small() {
    let text = "fun p -> let (a, b) = p in a > 1000 || b = b + 1 ||| fun p -> let (a, b) = p in a + b - b > 5000";
    let Verdict::Inequivalent(witness) = verdict(text) else {
        panic!("it is not refuted")
    };
    let argument = Value::Tuple(vec![Value::Int(1001.into()), Value::Int(0.into())]);
    assert_eq!(
        witness.script,
        [Move::Call {
            function: 0,
            argument
        }]
    );
}

#[test]
fn a_proof_by_induction_shows_its_invariant() {
    let text = "ref up = 0 in fun () -> up := !up + 1; !up ||| ref down = 0 in fun () -> down := !down - 1; -(!down)";
    let alignments = proof(text).alignments;
    let [crate::Fact::Implication(comparisons)] = &alignments[0].facts[..] else {
        panic!("{alignments:?}");
    };
    let [(up, _), (down, _)] = &comparisons[0].monomials[..] else {
        panic!("{alignments:?}");
    };
    assert_eq!(up, down);
}

#[test]
fn a_proof_says_if_neither_side_ever_returns() {
    assert!(
        proof("fun x -> x / (x - x) ||| fun x -> let rec spin n = spin (n + 1) in spin x")
            .never_returns
    );
    assert!(
        !proof(
            "fun x -> if x = 987654 then x else _bot_ ||| fun x -> if x <> 987654 then _bot_ else x"
        )
        .never_returns
    );
}

#[test]
fn agreeing_wherever_both_finish_is_no_proof() {
    // For a negative `n` the left runs for ever, since no square leaves 3.
    let text = "fun n -> let rec down i = if i = 0 || i < 0 && i * i mod 4 = 3 then 0 else down (i - 1) in down n
                ||| fun n -> n * 0";
    assert!(
        doubt(text, &TestHost::new(1500))
            .covered
            .concat()
            .contains("turns")
    );
}

#[test]
fn what_a_guard_assumes_of_one_list_is_not_believed_of_another() {
    let function = |otherwise| {
        format!(
            "(fun l -> if seq_len l <> 5000000000 then _bot_ else if seq_all ((fun _ -> false), l) then 0 else {otherwise})"
        )
    };
    let [guarded, one, two] = ["_bot_", "1", "2"].map(function);
    let ty = "(unit list -> int) * (unit list -> int)";
    doubt(
        &format!("({one}, {guarded}) |||_{ty} ({two}, {guarded})"),
        &TestHost::new(1500),
    );
    doubt(
        &format!("({guarded}, {one}) |||_{ty} ({guarded}, {two})"),
        &TestHost::new(1500),
    );
    proof(&format!("{guarded} |||_unit list -> int fun _ -> _bot_"));
}

#[test]
fn an_open_choice_is_not_taken_for_its_definition() {
    let text =
        "let open_choice () = false in fun x -> if open_choice () then x else 0 ||| fun x -> x * 0";
    assert!(doubt(text, &TestHost::new(1000)).depends_on_choice);
    let same = "fun x -> if open_choice () then x else 0";
    assert!(doubt(&format!("{same} ||| {same}"), &TestHost::new(1000)).depends_on_choice);
    proof(
        "let open_choice () = false in fun x -> if open_choice () then x + x else 2 * x ||| fun x -> 2 * x",
    );
}

#[test]
fn without_z3_the_verdict_says_that_it_would_help() {
    let text = "fun p -> let (a, b) = p in 0 < a && a < b && b * b < a * a ||| fun p -> false";
    let mut host = TestHost::new(1500);
    host.has_z3 = false;
    assert!(
        doubt(text, &host)
            .stopped_by
            .contains("Z3 might help, but it is switched off")
    );
    assert!(host.elapsed().as_secs() < 10);
    proof(text);
}

#[test]
fn symbolic_results_merge_the_branches() {
    let pair = parse("fun x -> ref r = x in (if x < 0 then r := -x); !r ||| fun x -> x + x");
    let results = symbolic_results(&pair, &Meaning::Contextual, &["x".into()]).unwrap();
    assert_eq!(
        results,
        ["returns if x < 0 then -x else x\n", "returns 2 * x\n"]
    );
}

#[test]
fn a_smaller_number_may_shorten_the_script_that_is_being_shrunk() {
    use crate::concrete::{Judgement, Referee, shrink};

    let text = "fun n -> ref left = n in fun () -> (left := !left - 1; !left = 0)
        ||| fun n -> fun () -> false";
    let meaning = Meaning::Traces {
        output: "printed".into(),
    };
    let game = crate::prepare(&parse(text), &meaning).unwrap();
    let call = |function, argument| Move::Call { function, argument };
    let mut script = vec![call(0, Value::Int(5.into()))];
    script.extend(vec![call(1, Value::Unit); 5]);
    let host = TestHost::new(PATIENCE);
    let clock = Clock::new(&host);
    let Judgement::Differ(witness) = Referee::new(&game, &clock).judge(&script, 10_000) else {
        panic!("the fifth call differs");
    };
    let small = shrink(&game, *witness, &clock);
    assert_eq!(small.script.len(), 2);
}
