//! The kernel against certificates that are wrong. In these tests Z3 checks each obligation again.

use bils::code::FunctionId;

use super::certificate::{Certificate, Motion};
use super::subject::Side;
use super::{Effort, Lockstep};
use crate::clock::Clock;
use crate::solve::{Answer, z3};
use crate::term::{FALSE, Plan, Term, Terms};
use crate::tests::{TestHost, parse, traces};

pub(super) fn hold_to_z3(terms: &mut Terms, refuted: Term) {
    thread_local!(static HOST: TestHost = TestHost::new(3_600_000));
    if refuted != FALSE {
        let plan = Plan::new(terms, [refuted]);
        let answer = HOST.with(|host| {
            Clock::new(host).within(1 << 30, |clock| z3::solve(terms, &plan, refuted, clock))
        });
        assert!(
            !matches!(answer, Answer::Possible(_)),
            "Z3 has a model of what was refuted"
        );
    }
}

/// One side counts up to `n` and adds `step`, and the other counts down from it.
fn sums(step: &str) -> String {
    format!(
        "fun n -> ref i = 0 in ref sum = 0 in ref steps = 0 in
           let rec loop () = if !i < n then (sum := 2 * !sum + !i; steps := !steps + !sum; i := !i + 1; loop ()) in
           loop (); (!sum, !steps)
         |||
         fun n -> let rec loop p = let (left, total, all) = p in
             if left <= 0 then (total, all) else let next = total + total + {step} in loop (left - 1, next, all + next) in
           loop (n, 0, 0)"
    )
}

/// Whether the kernel accepts the certificate that the search ends with, after a change.
fn accepts(text: &str, change: impl FnOnce(&mut Certificate)) -> bool {
    let game = crate::prepare(&parse(text), &traces()).unwrap();
    let host = TestHost::new(60_000);
    let clock = &mut Clock::new(&host);
    let lockstep = Lockstep::new(&game, clock).unwrap();
    let (mut certificate, _) = lockstep.search(&game, Effort::Linear, clock).unwrap();
    change(&mut certificate);
    let findings = lockstep.check(&game, &certificate, Effort::Linear, clock);
    findings.splits.is_empty() && findings.obstacles.is_empty()
}

#[test]
fn a_changed_certificate_is_refused() {
    let text = sums("n - left");
    assert!(accepts(&text, |_| {}));
    assert!(!accepts(&text, |certificate| certificate.colours.clear()));
    assert!(!accepts(&text, |certificate| certificate
        .motions
        .values_mut()
        .for_each(|motion| *motion = Motion::Step(2.into()))));
    assert!(!accepts(&text, |certificate| certificate
        .motions
        .values_mut()
        .for_each(|motion| *motion = Motion::Fixed)));
}

#[test]
fn no_certificate_proves_sides_that_differ() {
    let text = sums("(if left = 1000 then 0 else n - left)");
    assert!(!accepts(&text, |_| {}));
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let corrupt = |certificate: &mut Certificate| {
            certificate
                .colours
                .values_mut()
                .for_each(|colour| *colour = rng.u32(..2));
            let header = certificate
                .motions
                .keys()
                .map(|key| (key.0, key.2))
                .collect::<Vec<(Side, usize)>>();
            for (side, header) in header {
                let motion =
                    [Motion::Fixed, Motion::Step(rng.i8(-1..=1).into())][rng.usize(..2)].clone();
                certificate.motions.extend(
                    rng.bool()
                        .then(|| ((side, FunctionId(1), header, rng.usize(..3)), motion)),
                );
            }
        };
        assert!(!accepts(&text, corrupt), "seed {seed}");
    }
}

#[test]
fn the_order_of_events_counts() {
    let calls = |first, second| {
        format!("fun p -> let (f, g) = p in let a = {first} 0 in let b = {second} 0 in a + b")
    };
    let pair = |right: String| {
        format!(
            "{} |||_ (int -> int) * (int -> int) -> int {right}",
            calls("f", "g")
        )
    };
    assert!(accepts(&pair(calls("f", "g")), |_| {}));
    assert!(!accepts(&pair(calls("g", "f")), |_| {}));

    // One panics where the other runs forever.
    let spin = "let rec spin k = if k <> 0 then spin (k - 1) in spin n";
    let pair = |right: &str| format!("fun n -> (if n < 0 then _bot_); {spin} ||| fun n -> {right}");
    assert!(accepts(
        &pair(&format!("if n > -1 then ({spin}) else _bot_")),
        |_| {}
    ));
    assert!(!accepts(
        &pair(&format!("{spin}; if n < 0 then _bot_")),
        |_| {}
    ));
}
