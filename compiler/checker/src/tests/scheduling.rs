//! A check takes the same course whatever the time, ends once it is stuck, and loses no input between shares.

use std::cell::RefCell;
use std::time::Duration;

use bils::{Meaning, Value};
use fastrand::Rng;

use super::{TestHost, pairs_in, parse};
use crate::{Clock, Engines, Hints, Host, Plays, Steps, Verdict, check_with};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Its time jumps about, but never reaches the timeout. So a check that does not end by itself never does.
struct Jumpy {
    rng: RefCell<Rng>,
    z3: TestHost,
}

impl Host for Jumpy {
    fn elapsed(&self) -> Duration {
        TIMEOUT.mul_f64(self.rng.borrow_mut().f64() * 0.999)
    }

    fn timeout(&self) -> Duration {
        TIMEOUT
    }

    fn solve(&self, script: &str, _: Duration) -> Result<String, String> {
        self.z3.solve(script, TIMEOUT)
    }
}

/// The verdict, and the steps that it took.
fn job(text: &str, engines: Engines, seed: u64) -> (Verdict, Steps) {
    let host = Jumpy {
        rng: RefCell::new(Rng::with_seed(seed)),
        z3: TestHost::new(3_600_000),
    };
    let (pair, hints, clock) = (parse(text), Hints::default(), &mut Clock::new(&host));
    let verdict = check_with(
        &pair,
        &Meaning::Contextual,
        Plays::All,
        Default::default(),
        hints,
        engines,
        clock,
    );
    (verdict, clock.now())
}

#[test]
fn the_time_changes_neither_the_verdict_nor_the_steps() {
    for (path, text) in ["pairs/inequivalent", "pairs/equivalent"]
        .into_iter()
        .flat_map(pairs_in)
    {
        let [first, second] = [1, 2].map(|seed| job(&text, Engines::All, seed));
        assert!(!matches!(first.0, Verdict::Inconclusive(_)), "{path:?}");
        // Each job parses the text again, and the bindings of two trees are never equal.
        assert_eq!(format!("{first:?}"), format!("{second:?}"), "{path:?}");
    }
}

#[test]
fn an_open_choice_among_few_inputs_ends_the_check_at_once() {
    let text = "fun x -> if is_u8 x then (if open_choice () then x else 0) else _bot_
        ||| fun x -> if is_u8 x then 0 else _bot_";
    let (Verdict::Inconclusive(doubt), steps) = job(text, Engines::All, 0) else {
        panic!("it is decided");
    };
    assert!(doubt.depends_on_choice && doubt.is_final && steps < 100_000_000);
}

#[test]
fn an_open_choice_ends_each_job_long_before_the_timeout() {
    let text = "fun x -> if open_choice () then x else 0 ||| fun x -> x * 0";
    for engines in [Engines::Proofs, Engines::Runs { shares: 4 }] {
        let (verdict, steps) = job(text, engines, 0);
        assert!(matches!(verdict, Verdict::Inconclusive(_)));
        assert!(steps < TIMEOUT.as_nanos() as Steps / 10, "{steps}");
    }
}

#[test]
fn exactly_one_share_holds_the_only_witness() {
    let shares = 4;
    for needle in [0, 255, 256, 4095, 4096, 77_777, 999_999] {
        let side = |body: &str| format!("fun x -> if 0 <= x && x < 1000000 then {body} else _bot_");
        let text = format!(
            "{} ||| {}",
            side("false"),
            side(&format!("x * x = {needle} * {needle}"))
        );
        let mut witnesses = Vec::new();
        for index in 0..shares {
            match job(&text, Engines::Share { index, shares }, 0).0 {
                Verdict::Equivalent(proof) => assert!(proof.is_of_one_share),
                Verdict::Inequivalent(witness) => witnesses.push(witness.script[0].value().clone()),
                other => panic!("{other:?}"),
            }
        }
        assert_eq!(witnesses, [Value::Int(needle.into())]);
    }
}

/// A function of up to `longest` bytes, each of them a digit.
fn on_digits(longest: usize, body: &str) -> String {
    format!(
        "fun v -> let rec digits i = if i >= seq_len v then true else if 0 <= seq_get (v, i) && seq_get (v, i) <= 9 then digits (i + 1) else false in
        let rec sum i = if i >= seq_len v then 0 else seq_get (v, i) + sum (i + 1) in
        if seq_len v > {longest} then _bot_; if not (digits 0) then _bot_; {body}"
    )
}

#[test]
fn deepening_passes_over_no_length() {
    let left = on_digits(16, "sum 0");
    for length in 0..=16 {
        let right = on_digits(
            16,
            &format!(
                "if seq_len v = {length} && sum 0 = {} then -1 else sum 0",
                7 * length
            ),
        );
        let verdict = job(&format!("{left} ||| {right}"), Engines::Exploration, 0).0;
        assert!(
            matches!(verdict, Verdict::Inequivalent(_)),
            "{length}: {verdict:?}"
        );
    }
    let right = on_digits(16, "if sum 0 > 9 * 16 then -1 else sum 0");
    let verdict = job(&format!("{left} ||| {right}"), Engines::Exploration, 0).0;
    assert!(matches!(verdict, Verdict::Equivalent(_)), "{verdict:?}");
}
