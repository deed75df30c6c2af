//! Terms to SMT-LIB over the integers, and Z3's reply to an answer.

use std::fmt::Write;

use bils::Int;

use super::Answer;
use crate::clock::{Clock, Steps};
use crate::term::{BitOp, Model, Node, Postorder, Sort, Term, Terms};

const FEWEST_UNITS: u64 = 50_000;
/// The prices of a script, and of each of its bytes.
const SCRIPT: Steps = 300_000;
const BYTE: Steps = 50;
const MAX_TERMS: usize = 60_000;

pub(crate) fn solve(
    terms: &Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &mut Clock,
) -> Answer {
    // Z3 is asked about floats only while their operations are unknowns.
    let is_on_floats = |term: &Term| matches!(terms.node(*term), Node::Float(..));
    if postorder.nodes.len() > MAX_TERMS || postorder.nodes.iter().any(is_on_floats) {
        return Answer::Unknown;
    }
    let price = Price::of(terms, postorder);
    let units = price
        .units_for(clock.left())
        .clamp(FEWEST_UNITS, u32::MAX.into());
    let script = format!(
        "(set-option :rlimit {units})\n(get-info :rlimit)\n(push)\n{}(pop)\n(get-info :rlimit)\n",
        script(terms, postorder, formula)
    );
    let Some(reply) = clock.z3(&script, price.steps_for(units)) else {
        return Answer::Unknown;
    };
    let (counts, lines): (Vec<_>, Vec<_>) =
        reply.lines().partition(|it| it.starts_with("(:rlimit"));
    let used = units_between(&counts).unwrap_or(units).min(units);
    clock.spend(SCRIPT + BYTE * script.len() as Steps + price.steps_for(used));
    let mut words = lines
        .iter()
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || c == '(' || c == ')'))
        .filter(|word| !word.is_empty());
    // An error in the script would come first, so it is never taken for an answer.
    match words.next() {
        Some("unsat") => Answer::Impossible,
        Some("sat") => {
            read_model(postorder.unknowns(terms), words).map_or(Answer::Unknown, Answer::Possible)
        }
        _ => Answer::Unknown,
    }
}

/// Of a unit of Z3's own measure of work, the `rlimit` by which it stops. Beyond linear arithmetic, the units of
/// a query take ever longer.
struct Price {
    first: f64,
    rise: f64,
}

impl Price {
    fn of(terms: &Terms, postorder: &Postorder) -> Price {
        let is_linear = !postorder.nodes.iter().any(|it| terms.node(*it).is_costly());
        Price {
            first: 300.0,
            rise: if is_linear { 0.00002 } else { 0.001 },
        }
    }

    fn steps_for(&self, units: u64) -> Steps {
        (units as f64 * (self.first + self.rise * units as f64)) as Steps
    }

    fn units_for(&self, steps: Steps) -> u64 {
        let root = (self.first * self.first + 4.0 * self.rise * steps as f64).sqrt();
        ((root - self.first) / (2.0 * self.rise)) as u64
    }
}

/// From the two lines like `(:rlimit 88)` that Z3 prints before and after a script.
fn units_between(lines: &[&str]) -> Option<u64> {
    let count = |line: &str| -> Option<u64> {
        let digits = line.trim_matches(|c: char| !c.is_ascii_digit());
        digits.parse().ok()
    };
    let [before, after] = lines else { return None };
    count(after)?.checked_sub(count(before)?)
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

fn script(terms: &Terms, postorder: &Postorder, formula: Term) -> String {
    let name = |term: &Term| format!("t{}", postorder.position(*term));
    let magnitude = |term: &Term| {
        if terms.range(*term).is_natural() {
            name(term)
        } else {
            format!("(abs {})", name(term))
        }
    };
    let (mut declarations, mut bindings, mut facts) =
        (String::new(), String::new(), name(&formula));
    let (mut depth, mut tables) = (0, Vec::new());
    for term in &postorder.nodes {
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
                let sort = if is_integer { "Int" } else { "Bool" };
                _ = writeln!(declarations, "(declare-const {own} {sort})");
                if let Node::Entry(table, index) = node {
                    let number = tables
                        .iter()
                        .position(|it| it == table)
                        .unwrap_or(tables.len());
                    if number == tables.len() {
                        tables.push(*table);
                        _ = writeln!(declarations, "(declare-fun table{number} (Int) {sort})");
                    }
                    _ = write!(facts, " (= {own} (table{number} {}))", name(index));
                }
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
    let unknowns: Vec<_> = postorder
        .unknowns(terms)
        .map(|unknown| name(&unknown))
        .collect();
    format!(
        "{declarations}(assert {bindings}(and {facts}){})\n(check-sat-using (then simplify smt))\n(get-value ({}))\n",
        ")".repeat(depth),
        unknowns.join(" ")
    )
}
