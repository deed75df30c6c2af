//! The kernel against certificates that are wrong. In these tests Z3 checks each obligation again.

use std::rc::Rc;

use bils::code::{Operand, Register};
use side::Side;

use super::certificate::{Certificate, Motion, Order, Part, Quantity, Rank, Relation, View};
use super::entail::Effort;
use super::guess::Guesser;
use super::subject::{Subject, simplified};
use crate::clock::Clock;
use crate::tests::{TestHost, parse, traces};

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
    let programs = simplified(&game, &game.programs, clock).unwrap();
    let subjects = Subject::both(programs, &game.ty, None, &game.choices).unwrap();
    let mut guesser = Guesser::new(subjects, clock);
    while guesser.next_effort().is_some() {
        guesser.attempt(&game, clock);
    }
    let mut certificate = guesser.certificate().clone();
    change(&mut certificate);
    let findings = guesser.check(&game, &certificate, Effort::Quantified, clock);
    findings.rejected.is_empty() && findings.obstacles.is_empty()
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
            for (place, orders) in &mut certificate.orders {
                let [a, b] = [(); 2].map(|()| Quantity::Current(rng.usize(..4)));
                orders.extend(rng.bool().then_some(Order(a, b)));
                let motion = [
                    Motion::Fixed,
                    Motion::Flips,
                    Motion::Step(rng.i8(-1..=1).into()),
                    Motion::Delayed {
                        first: rng.i8(-1..=1).into(),
                        step: rng.i8(-1..=1).into(),
                    },
                ][rng.usize(..4)]
                .clone();
                if rng.bool() {
                    certificate
                        .pure
                        .insert(*place, vec![Rank::Falls(rng.usize(..3))]);
                }
                if rng.bool() {
                    certificate.motions.insert((*place, rng.usize(..3)), motion);
                }
            }
        };
        assert!(!accepts(&text, corrupt), "seed {seed}");
    }
}

#[test]
fn an_order_is_believed_only_if_it_holds() {
    let search = |step: &str, test: &str| {
        format!(
            "fun n -> if n < 0 then 0 else
               let rec loop i = if {test} then i else loop (if i mod 3 = 0 then i + {step} else i + (n - i + 1) / 2) in loop 0"
        )
    };
    let pair = |step| format!("{} ||| {}", search(step, "i >= n"), search(step, "i = n"));
    assert!(accepts(&pair("1"), |_| {}));
    assert!(!accepts(&pair("1"), |certificate| certificate
        .orders
        .clear()));
    assert!(!accepts(&pair("2"), |_| {}));
    // The claim that `i` stays at most `n` would prove it.
    let claim_all = |certificate: &mut Certificate| {
        for orders in certificate.orders.values_mut() {
            *orders = vec![Order(
                Quantity::Current(0),
                Quantity::Outer(Operand::Register(Register(0))),
            )];
        }
    };
    assert!(accepts(&pair("1"), claim_all));
    assert!(!accepts(&pair("2"), claim_all));
}

#[test]
fn a_relation_is_believed_only_if_it_holds() {
    // One side counts the numbers that it is given up from 0, and the other down from 0.
    let pair = |step: &str| {
        format!(
            "fun ask -> let rec loop n = let x = ask () in if x = 0 then n else loop (if x > 9 then n + 1 else n) in loop 0
             |||_ (unit -> int) -> int
             fun ask -> let rec loop n = let x = ask () in if x = 0 then 0 - n else loop (if x > 9 then n - {step} else n) in loop 0"
        )
    };
    let (right, wrong) = (pair("1"), pair("(if x = 1000 then 2 else 1)"));
    assert!(accepts(&right, |_| {}));
    assert!(!accepts(&right, |certificate| certificate
        .relations
        .clear()));
    let claim = |relation: Relation| {
        let relation = Rc::new(relation);
        move |certificate: &mut Certificate| {
            assert!(!certificate.relations.is_empty());
            certificate
                .relations
                .values_mut()
                .for_each(|all| all.push(relation.clone()));
        }
    };
    let gains = |ratio: i8| Relation::Gains {
        leaves: [0, 0],
        ratio: ratio.into(),
    };
    assert!(accepts(&right, claim(gains(-1))));
    assert!(!accepts(&right, claim(gains(1))));
    assert!(!accepts(&wrong, claim(gains(-1))));
    let parts = vec![Part {
        leaf: 0,
        is_reversed: false,
    }];
    let no_list = View {
        side: Side::Left,
        whole: 0,
        column: 0,
        parts,
    };
    assert!(!accepts(&wrong, claim(Relation::View(no_list))));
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
