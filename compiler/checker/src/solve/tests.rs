//! Holds the normaliser and each engine to Z3's answers on seeded random formulas.

use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::Host;
use crate::term::{BitOp, Numbering, TRUE, ZERO, power_of_two};
use crate::tests::TestHost;

const FORMULAS: u64 = 400;
const VARIABLES: usize = 3;

/// A term, and the same as SMT-LIB that the normaliser has never seen.
type Twin = (Term, String);

struct Maker {
    rng: Rng,
    terms: Terms,
    variables: Vec<Term>,
    /// Whether the integers are only moved and compared, as the small domains need.
    is_ordered: bool,
}

fn literal(value: i32) -> String {
    if value < 0 {
        format!("(- {})", -value)
    } else {
        value.to_string()
    }
}

impl Maker {
    fn integer(&mut self, depth: u32) -> Twin {
        if depth == 0 || self.rng.u8(..6) == 0 {
            let (index, value) = (self.rng.usize(..=VARIABLES), self.rng.i32(-9..=17));
            let variable = self
                .variables
                .get(index)
                .map(|variable| (*variable, format!("x{index}")));
            return variable.unwrap_or_else(|| (self.terms.int(value), literal(value)));
        }
        let ((a, x), (b, y), (c, z)) = (
            self.integer(depth - 1),
            self.integer(depth - 1),
            self.formula(depth - 1),
        );
        let (terms, number) = (&mut self.terms, [2, 3, 4, 8, 10, 16][self.rng.usize(..6)]);
        let (op, name) = [
            (BitOp::And, "bvand"),
            (BitOp::Or, "bvor"),
            (BitOp::Xor, "bvxor"),
        ][self.rng.usize(..3)];
        match if self.is_ordered { 0 } else { self.rng.u8(..9) } {
            0 => (terms.ite(c, a, b), format!("(ite {z} {x} {y})")),
            1 => (terms.add(a, b), format!("(+ {x} {y})")),
            2 => (terms.subtract(a, b), format!("(- {x} {y})")),
            3 => (terms.multiply(a, b), format!("(* {x} {y})")),
            4 => (terms.div(a, &number.into()), format!("(div {x} {number})")),
            5 => (
                terms.modulo(a, &number.into()),
                format!("(mod {x} {number})"),
            ),
            6 => (terms.scale(a, number), format!("(* {x} {number})")),
            7 => (
                terms.bitwise(op, a, b, 4),
                format!("(bv2nat ({name} ((_ int2bv 4) {x}) ((_ int2bv 4) {y})))"),
            ),
            _ => {
                let (is_zero, remainder) =
                    (terms.equal(b, ZERO), terms.truncating_division(a, b).1);
                let text = format!(
                    "(ite (= {y} 0) 0 (* (ite (< {x} 0) (- 1) 1) (mod (abs {x}) (abs {y}))))"
                );
                (terms.ite(is_zero, ZERO, remainder), text)
            }
        }
    }

    fn formula(&mut self, depth: u32) -> Twin {
        let kind = self.rng.usize(..if depth == 0 { 3 } else { 6 });
        let [(a, x), (b, y)] = [(); 2].map(|()| {
            if kind < 3 {
                self.integer(depth)
            } else {
                self.formula(depth - 1)
            }
        });
        let build = [
            Terms::at_most,
            Terms::less,
            Terms::equal,
            Terms::and,
            Terms::or,
            Terms::differ,
        ][kind];
        (
            build(&mut self.terms, a, b),
            format!("({} {x} {y})", ["<=", "<", "=", "and", "or", "xor"][kind]),
        )
    }
}

#[test]
fn every_engine_agrees_with_z3() {
    let (oracle, host) = (TestHost::new(3_600_000), TestHost::new(3_600_000));
    let clock = &mut Clock::new(&host);
    let mut counts = [0; 2];
    for seed in 0..FORMULAS {
        let mut maker = Maker {
            rng: Rng::with_seed(seed),
            terms: Terms::default(),
            variables: Vec::new(),
            is_ordered: seed % 4 == 0,
        };
        let mut script = String::from("(push)");
        for index in 0..VARIABLES {
            let reach = if maker.is_ordered { 5000 } else { 12 };
            let (low, high) = (maker.rng.i32(-reach..=2), maker.rng.i32(2..=reach));
            maker
                .variables
                .push(maker.terms.variable(Sort::Int, Range::new(low, high)));
            script += &format!(
                "(declare-const x{index} Int) (assert (<= {} x{index} {high}))",
                literal(low)
            );
        }
        let (parts, texts): (Vec<_>, Vec<_>) = (0..3).map(|_| maker.formula(2)).unzip();
        let (terms, text) = (&mut maker.terms, texts.join(" "));
        let formula = terms.all(parts);
        let reply = oracle.solve(
            &format!("{script} (assert (and {text})) (check-sat) (pop)"),
            Duration::from_secs(1),
        );
        let Some(kind) = ["unsat\n", "sat\n"]
            .iter()
            .position(|answer| reply.as_deref() == Ok(answer))
        else {
            continue;
        };
        counts[kind] += 1;

        let postorder = Postorder::new(terms, [formula]);
        let blasted = blast::blast(terms, &postorder, formula, clock).unwrap();
        let mut answers = vec![sat::solve(&blasted, clock), solve(terms, formula, clock)];
        assert!(!answers.contains(&Answer::Unknown), "seed {seed}: {text}");
        answers.extend(refutes(terms, formula, clock).then_some(Answer::Impossible));
        answers.push(bdd::solve(&blasted, clock));
        answers.push(clock.within(1000 * MILLION, |clock| {
            enumerate::solve(terms, formula, clock)
        }));
        assert!(
            maker.is_ordered || answers.last() != Some(&Answer::Unknown),
            "seed {seed}: {text}"
        );
        answers.push(clock.within(1000 * MILLION, |clock| {
            z3::solve(terms, &postorder, formula, clock)
        }));
        let swept = sweep::sweep(terms, &postorder, formula, clock);
        let changes = terms.differ(swept, formula);
        assert_eq!(
            solve(terms, changes, clock),
            Answer::Impossible,
            "seed {seed}: {text}"
        );
        let ordered = order::ordered_terms(terms, &postorder);
        let weaker = threshold::weaken(terms, &postorder, &ordered, formula);
        answers.extend(
            Some(solve(terms, weaker, clock)).filter(|answer| *answer == Answer::Impossible),
        );
        if let Some(reduced) = order::reduce(terms, &postorder, &ordered, formula) {
            answers.push(match solve(terms, reduced.formula, clock) {
                Answer::Possible(model) => Answer::Possible(reduced.restore(terms, model)),
                answer => answer,
            });
        }
        for (engine, answer) in answers.into_iter().enumerate() {
            let is_right = match answer {
                Answer::Possible(model) => {
                    kind == 1 && terms.evaluate(&[formula], &model) == Some(vec![Int::ONE])
                }
                Answer::Impossible => kind == 0,
                Answer::Unknown => true,
            };
            assert!(is_right, "seed {seed}, engine {engine}: {text}");
        }
    }
    assert!(
        counts.iter().all(|count| *count > FORMULAS / 5),
        "{counts:?}"
    );
}

/// A law that is false for some integers would refute a formula that only fixes them.
#[test]
fn no_law_of_quotients_or_of_ones_refutes_what_is_true() {
    let host = TestHost::new(3_600_000);
    let clock = &Clock::new(&host);
    for seed in 0..FORMULAS {
        let (mut rng, terms) = (Rng::with_seed(seed), &mut Terms::default());
        let (bits, first) = ([8, 64][rng.usize(..2)], rng.u8(..));
        let divisor = rng.u8(..12);
        let near = [
            first / 2,
            first.wrapping_sub(1),
            first.wrapping_add(rng.u8(..=divisor)),
        ];
        let (mut model, range) = (Model::default(), Range::new(0, power_of_two(bits) - 1));
        let [a, b, d] = [first, near[rng.usize(..3)], divisor].map(|value| {
            let variable = terms.variable(Sort::Int, range.clone());
            model.insert(variable, value.into());
            variable
        });
        let (both, negative) = (terms.bitwise(BitOp::And, a, b, bits), terms.scale(b, -1));
        let mut subjects = vec![a, b, d];
        subjects.extend([a, b, both].map(|it| terms.count_ones(it, bits)));
        if divisor > 0 {
            subjects.extend([a, b, negative].map(|it| terms.truncating_division(it, d).0));
        }
        let mut formula = TRUE;
        for (subject, value) in subjects
            .iter()
            .zip(terms.evaluate(&subjects, &model).unwrap())
        {
            let value = terms.int(value);
            let holds = terms.equal(*subject, value);
            formula = terms.and(formula, holds);
        }
        assert!(!refutes(terms, formula, clock), "seed {seed}");
    }
}

#[test]
fn a_long_match_equals_its_arms_in_any_order_and_no_others() {
    let host = TestHost::new(3_600_000);
    let clock = &mut Clock::new(&host);
    for seed in 0..40 {
        let (mut rng, terms) = (Rng::with_seed(seed), &mut Terms::default());
        let [x, y] = [(); 2].map(|()| terms.variable(Sort::Int, Range::new(-50, 250)));
        // Each arm is for one value or for a range, and none overlap.
        let mut arms = Vec::from_iter((-10..40).map(|it| (5 * it, 5 * it + rng.i32(0..4), it)));
        let mut sides = Vec::new();
        let changed = (seed % 2 == 1).then(|| arms[rng.usize(..arms.len())].0);
        for is_right in [false, true] {
            let mut result = ZERO;
            for &(low, high, factor) in &arms {
                let [start, product] = [terms.int(low), terms.scale(y, factor + 20)];
                let mut test = terms.within(x, &Range::new(low, high));
                if is_right && changed == Some(low) {
                    let is_start = terms.equal(x, start);
                    test = terms.unless(test, is_start);
                } else if low == high {
                    test = terms.equal(x, start);
                }
                result = terms.ite(test, product, result);
            }
            sides.push(result);
            rng.shuffle(&mut arms);
        }
        let formula = terms.differ(sides[0], sides[1]);
        let postorder = Postorder::new(terms, [formula]);
        match (
            selector::solve_by_arms(terms, &postorder, formula, clock),
            changed,
        ) {
            (Some(Answer::Impossible), None) => {}
            (Some(Answer::Possible(model)), Some(low)) => {
                assert_eq!(terms.value_in(&model, x), low.into())
            }
            (answer, _) => panic!("seed {seed}: {answer:?}"),
        }
    }
}

#[test]
fn the_bounds_of_a_formula_hold_in_each_of_its_models() {
    let mut narrowed = 0;
    for seed in 0..FORMULAS {
        let mut maker = Maker {
            rng: Rng::with_seed(seed),
            terms: Terms::default(),
            variables: Vec::new(),
            is_ordered: true,
        };
        maker.variables = (0..VARIABLES)
            .map(|_| maker.terms.variable(Sort::Int, Range::new(-3, 6)))
            .collect();
        // As a loop leaves them, each test counts only if the earlier ones have passed.
        let (mut passed, mut formula) = (TRUE, TRUE);
        for _ in 0..3 {
            let (test, terms) = (maker.formula(seed as u32 % 2).0, &mut maker.terms);
            let clause = terms.implies(passed, test);
            passed = terms.and(passed, test);
            if maker.rng.u8(..4) > 0 {
                formula = terms.and(formula, clause);
            }
        }
        let terms = &maker.terms;
        let bounds = terms.bounds(formula);
        narrowed += bounds.as_ref().map_or(0, |it| it.len());
        let numbering = Numbering::new(
            maker
                .variables
                .iter()
                .map(|it| (*it, terms.range(*it).clone())),
        )
        .unwrap();
        for model in (0..numbering.count).map(|it| numbering.model(it)) {
            if terms.evaluate(&[formula], &model) == Some(vec![Int::ONE]) {
                for (variable, range) in bounds.as_ref().expect("it has a model") {
                    assert!(
                        range.contains(&terms.value_in(&model, *variable)),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!(narrowed > FORMULAS as usize / 10, "{narrowed}");
}
