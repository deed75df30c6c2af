//! Terms as text for people.

use bils::Int;
use dashu_int::ops::Abs;
use rustc_hash::FxHashMap;

use super::{BitOp, Linear, Node, Postorder, Sort, Term, Terms, exponent_of};

/// A longer text that is used twice, or a much longer one, is given a name.
const LONGEST_REPEATED: usize = 24;
const LONGEST_INLINE: usize = 160;

const CONDITIONAL: u8 = 0;
const DISJUNCTION: u8 = 1;
const CONJUNCTION: u8 = 2;
const COMPARISON: u8 = 3;
const SUM: u8 = 4;
const PRODUCT: u8 = 5;
const ATOM: u8 = 6;

/// Text, and how tightly it binds.
type Phrase = (String, u8);

fn operand((text, level): &Phrase, least: u8) -> String {
    if *level < least {
        format!("({text})")
    } else {
        text.clone()
    }
}

fn number(value: &Int) -> String {
    let large = |value: &Int| exponent_of(&value.clone().abs()).filter(|exponent| *exponent > 16);
    match large(value) {
        Some(exponent) => format!("{}2^{exponent}", if *value < Int::ZERO { "-" } else { "" }),
        None => value.to_string(),
    }
}

struct Writer<'a> {
    terms: &'a Terms,
    /// Each term, and for a formula also its negation.
    phrases: FxHashMap<(Term, bool), Phrase>,
}

impl Terms {
    /// The text of each root, and before them the definitions, such as `t1 = a + b`, that those use.
    pub fn show(
        &self,
        roots: &[Term],
        names: &FxHashMap<Term, String>,
    ) -> (Vec<String>, Vec<String>) {
        let postorder = Postorder::new(self, roots.iter().copied());
        let mut uses = FxHashMap::<Term, usize>::default();
        let mut count = |term| *uses.entry(self.literal(term).0).or_default() += 1;
        roots.iter().copied().for_each(&mut count);
        for node in postorder
            .nodes
            .iter()
            .map(|term| self.node(*term))
            .filter(|node| !matches!(node, Node::Not(_)))
        {
            node.for_each_part(&mut count);
        }
        let mut writer = Writer {
            terms: self,
            phrases: FxHashMap::default(),
        };
        let mut definitions = Vec::new();
        for &term in &postorder.nodes {
            let mut name = names.get(&term).cloned();
            let [plain, negated] = [true, false].map(|holds| writer.phrase(term, holds, names));
            let is_shared = uses.get(&term).is_some_and(|uses| *uses > 1)
                && !matches!(self.node(term), Node::Sum(_));
            if name.is_none()
                && plain.0.len()
                    > if is_shared {
                        LONGEST_REPEATED
                    } else {
                        LONGEST_INLINE
                    }
            {
                let fresh = name.insert(format!("t{}", definitions.len() + 1));
                definitions.push(format!("{fresh} = {}", plain.0));
            }
            let phrases = name.map_or([plain, negated], |name| {
                [(name.clone(), ATOM), (format!("not {name}"), PRODUCT)]
            });
            writer
                .phrases
                .extend([(term, true), (term, false)].into_iter().zip(phrases));
        }
        (
            definitions,
            roots
                .iter()
                .map(|root| writer.phrases[&(*root, true)].0.clone())
                .collect(),
        )
    }
}

impl Writer<'_> {
    fn of(&self, term: Term, least: u8) -> String {
        operand(&self.phrases[&(term, true)], least)
    }

    fn phrase(&self, term: Term, holds: bool, names: &FxHashMap<Term, String>) -> Phrase {
        let call = |name: &str, a: &Term, b: &Term| {
            (
                format!("{name} ({}, {})", self.of(*a, 1), self.of(*b, 1)),
                ATOM,
            )
        };
        match self.terms.node(term) {
            Node::Constant(Sort::Bool, value) => ((value.is_one() == holds).to_string(), ATOM),
            Node::Constant(_, value) => (number(value), ATOM),
            Node::Variable(index) => (format!("{}?{index}", if holds { "" } else { "not " }), ATOM),
            Node::Entry(table, index) => {
                let table = names.get(table).map_or("?", String::as_str);
                (
                    format!(
                        "{}{table}[{}]",
                        if holds { "" } else { "not " },
                        self.of(*index, 0)
                    ),
                    ATOM,
                )
            }
            Node::Not(inner) => self.phrases[&(*inner, !holds)].clone(),
            Node::And(a, b) => {
                let (symbol, level) = if holds {
                    ("&&", CONJUNCTION)
                } else {
                    ("||", DISJUNCTION)
                };
                let [a, b] = [a, b].map(|part| operand(&self.phrases[&(*part, holds)], level));
                (format!("{a} {symbol} {b}"), level)
            }
            Node::AtMost(subject, bound) if holds => {
                self.comparison(*subject, bound, ["<=", "<"], Int::ONE)
            }
            Node::AtMost(subject, bound) => self.comparison(*subject, bound, [">", ">="], Int::ONE),
            Node::Equals(subject, value) => self.comparison(
                *subject,
                value,
                [if holds { "=" } else { "<>" }; 2],
                Int::ZERO,
            ),
            Node::Sum(sum) => self.sum(&sum.parts, &sum.constant),
            Node::Product(factors) => (
                factors
                    .iter()
                    .map(|factor| self.of(*factor, ATOM))
                    .collect::<Vec<_>>()
                    .join(" * "),
                PRODUCT,
            ),
            Node::Ite(c, a, b) => (
                format!(
                    "if {} then {} else {}",
                    self.of(*c, 1),
                    self.of(*a, 1),
                    self.of(*b, 0)
                ),
                CONDITIONAL,
            ),
            Node::Div(a, divisor) => (
                format!("floor ({} / {})", self.of(*a, ATOM), number(divisor)),
                ATOM,
            ),
            Node::Mod(a, modulus) => (
                format!("{} mod {}", self.of(*a, ATOM), number(modulus)),
                PRODUCT,
            ),
            Node::Quotient(a, b) => (
                format!("|{}| / |{}|", self.of(*a, 0), self.of(*b, 0)),
                PRODUCT,
            ),
            Node::Remainder(a, b) => (
                format!("|{}| mod |{}|", self.of(*a, 0), self.of(*b, 0)),
                PRODUCT,
            ),
            Node::Float(op, format, operands) => {
                let shown = operands.iter().enumerate().map(|(index, operand)| {
                    match self.terms.value(*operand) {
                        Some(rank) if op.takes_float(index) => format.literal(rank),
                        _ => self.of(*operand, 1),
                    }
                });
                (
                    format!(
                        "{} ({})",
                        op.name(*format),
                        shown.collect::<Vec<_>>().join(", ")
                    ),
                    ATOM,
                )
            }
            Node::Bits(BitOp::And, a, b, _) => call("and", a, b),
            Node::Bits(BitOp::Or, a, b, _) => call("or", a, b),
            Node::Bits(BitOp::Xor, a, b, _) => call("xor", a, b),
        }
    }

    /// Moves what is subtracted to the right. The second symbol serves for a bound that is `step` higher.
    fn comparison(&self, subject: Term, bound: &Int, symbols: [&str; 2], step: Int) -> Phrase {
        let Linear { parts, constant } = self.terms.linear(subject);
        let (left, right): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|(_, multiple)| *multiple > Int::ZERO);
        let right: Vec<_> = right
            .into_iter()
            .map(|(part, multiple)| (part, -multiple))
            .collect();
        let (symbol, bound) = if *bound < Int::ZERO {
            (symbols[1], bound + step)
        } else {
            (symbols[0], bound.clone())
        };
        let [left, right] =
            [self.sum(&left, &constant), self.sum(&right, &bound)].map(|side| operand(&side, SUM));
        (format!("{left} {symbol} {right}"), COMPARISON)
    }

    fn sum(&self, parts: &[(Term, Int)], constant: &Int) -> Phrase {
        let mut pieces: Vec<_> = parts
            .iter()
            .map(|(part, multiple)| {
                let size = multiple.clone().abs();
                let text = if size.is_one() {
                    self.of(*part, PRODUCT)
                } else {
                    format!("{} * {}", number(&size), self.of(*part, ATOM))
                };
                (*multiple < Int::ZERO, text)
            })
            .collect();
        if !constant.is_zero() || parts.is_empty() {
            pieces.push((*constant < Int::ZERO, number(&constant.clone().abs())));
        }
        let (subtracted, added): (Vec<_>, Vec<_>) = pieces
            .into_iter()
            .partition(|(is_subtracted, _)| *is_subtracted);
        let signs = |index| {
            if index == 0 {
                ["", "-"]
            } else {
                [" + ", " - "]
            }
        };
        let signed =
            added
                .iter()
                .chain(&subtracted)
                .enumerate()
                .map(|(index, (is_subtracted, text))| {
                    signs(index)[usize::from(*is_subtracted)].to_string() + text
                });
        (signed.collect(), SUM)
    }
}
