//! Terms to SMT-LIB over the integers, and Z3's reply to an answer.

use std::fmt::Write;

use bils::Int;

use super::Answer;
use crate::clock::Clock;
use crate::term::*;

/// Z3's own measure of work, by which it stops in a host that cannot interrupt it.
const WORK_PER_MILLISECOND: u128 = 2_000;
const MAX_TERMS: usize = 60_000;

pub(super) fn solve(terms: &Terms, plan: &Plan, formula: Term, clock: &mut Clock) -> Answer {
    // Z3 is asked about floats only while their operations are unknowns.
    let is_on_floats = |term: &Term| matches!(terms.node(*term), Node::Float(..));
    if plan.order.len() > MAX_TERMS || plan.order.iter().any(is_on_floats) {
        return Answer::Unknown;
    }
    let work = (clock.left().as_millis() * WORK_PER_MILLISECOND).clamp(50_000, u32::MAX.into());
    let script = format!(
        "(set-option :rlimit {work})\n(push)\n{}(pop)\n",
        script(terms, plan, formula)
    );
    let Some(reply) = clock.z3(&script) else {
        return Answer::Unknown;
    };
    let mut words = reply
        .split(|c: char| c.is_whitespace() || c == '(' || c == ')')
        .filter(|word| !word.is_empty());
    // An error in the script would come first, so it is never taken for an answer.
    match words.next() {
        Some("unsat") => Answer::Impossible,
        Some("sat") => {
            read_model(plan.unknowns(terms), words).map_or(Answer::Unknown, Answer::Possible)
        }
        _ => Answer::Unknown,
    }
}

fn read_model<'a>(
    unknowns: impl Iterator<Item = Term>,
    mut words: impl Iterator<Item = &'a str>,
) -> Option<Model> {
    let entries = unknowns.map(|unknown| {
        let value = match words.nth(1)? {
            "true" => Int::ONE,
            "false" => Int::ZERO,
            "-" => -words.next()?.parse::<Int>().ok()?,
            digits => digits.parse().ok()?,
        };
        Some((unknown, value))
    });
    entries.collect()
}

fn number(value: &Int) -> String {
    if *value < Int::ZERO {
        format!("(- {})", -value)
    } else {
        value.to_string()
    }
}

fn script(terms: &Terms, plan: &Plan, formula: Term) -> String {
    let name = |term: &Term| format!("t{}", plan.position(*term));
    let magnitude = |term: &Term| {
        if terms.range(*term).is_natural() {
            name(term)
        } else {
            format!("(abs {})", name(term))
        }
    };
    let (mut declarations, mut bindings, mut facts) =
        (String::new(), String::new(), name(&formula));
    let mut depth = 0;
    for term in &plan.order {
        let (node, range, own) = (terms.node(*term), terms.range(*term), name(term));
        let is_integer = terms.sort(*term) == Sort::Int;
        if is_integer
            && (node.is_unknown()
                || matches!(
                    node,
                    Node::Bits(..) | Node::Quotient(..) | Node::Remainder(..)
                ))
        {
            facts.extend(
                range
                    .low
                    .iter()
                    .map(|low| format!(" (<= {} {own})", number(low))),
            );
            facts.extend(
                range
                    .high
                    .iter()
                    .map(|high| format!(" (<= {own} {})", number(high))),
            );
        }
        let definition = match node {
            Node::Variable(_) | Node::Entry(..) | Node::Float(..) => {
                _ = writeln!(
                    declarations,
                    "(declare-const {own} {})",
                    if is_integer { "Int" } else { "Bool" }
                );
                continue;
            }
            Node::Constant(Sort::Bool, value) => value.is_one().to_string(),
            Node::Constant(_, value) => number(value),
            Node::Not(a) => format!("(not {})", name(a)),
            Node::And(a, b) => format!("(and {} {})", name(a), name(b)),
            Node::AtMost(a, bound) => format!("(<= {} {})", name(a), number(bound)),
            Node::Equals(a, value) => format!("(= {} {})", name(a), number(value)),
            Node::Sum(sum) => {
                let parts = sum
                    .parts
                    .iter()
                    .map(|(part, multiple)| format!(" (* {} {})", number(multiple), name(part)));
                format!("(+ {}{})", number(&sum.constant), parts.collect::<String>())
            }
            Node::Product(factors) => {
                format!(
                    "(* {})",
                    factors.iter().map(name).collect::<Vec<_>>().join(" ")
                )
            }
            Node::Ite(condition, a, b) => {
                format!("(ite {} {} {})", name(condition), name(a), name(b))
            }
            Node::Div(a, divisor) => format!("(div {} {divisor})", name(a)),
            Node::Mod(a, modulus) => format!("(mod {} {modulus})", name(a)),
            Node::Quotient(a, b) => {
                format!(
                    "(ite (= {} 0) 0 (div {} {}))",
                    name(b),
                    magnitude(a),
                    magnitude(b)
                )
            }
            Node::Remainder(a, b) => {
                format!(
                    "(ite (= {} 0) {1} (mod {1} {2}))",
                    name(b),
                    magnitude(a),
                    magnitude(b)
                )
            }
            Node::Bits(op, a, b, bits) => {
                let op = match op {
                    BitOp::And => "bvand",
                    BitOp::Or => "bvor",
                    BitOp::Xor => "bvxor",
                };
                format!(
                    "(bv2nat ({op} ((_ int2bv {bits}) {}) ((_ int2bv {bits}) {})))",
                    name(a),
                    name(b)
                )
            }
        };
        _ = writeln!(bindings, "(let (({own} {definition}))");
        depth += 1;
    }
    let unknowns: Vec<_> = plan.unknowns(terms).map(|unknown| name(&unknown)).collect();
    format!(
        "{declarations}(assert {bindings}(and {facts}){})\n(check-sat-using (then simplify smt))\n(get-value ({}))\n",
        ")".repeat(depth),
        unknowns.join(" ")
    )
}
