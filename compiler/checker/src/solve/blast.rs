//! Terms to a circuit. It is exact, because each term gets as many bits as its range needs.

use bils::Int;

use super::circuit::{Circuit, OFF, ON, Wire, Word, bit, constant, resized};
use crate::clock::{Clock, Steps};
use crate::term::{
    BitOp, Linear, Model, Node, Postorder, Range, Sort, Term, Terms, bit_length, exponent_of,
    floor_div, floor_mod, power_of_two,
};

/// The price of making one.
const GATE: Steps = 60;
/// With the SAT solver's clauses, some 300 MB.
const MAX_GATES: usize = 800_000;
const MAX_PRODUCT_BITS: usize = 600;

pub(super) struct Blasted {
    pub circuit: Circuit,
    /// On where the formula holds and each unknown is within its range.
    pub output: Wire,
    unknowns: Vec<(Term, Word)>,
}

impl Blasted {
    pub fn model(&self, is_on: impl Fn(usize) -> bool) -> Model {
        let value = |word: &Word| {
            let digit = |wire: &Wire| {
                Int::from((wire.gate() != 0 && is_on(wire.gate())) != wire.is_negated())
            };
            word.iter()
                .rev()
                .fold(-digit(&bit(word, usize::MAX)), |value, wire| {
                    value * 2 + digit(wire)
                })
        };
        self.unknowns
            .iter()
            .map(|(unknown, word)| (*unknown, value(word)))
            .collect()
    }
}

/// Nothing if a term has no bounds, or the circuit is too large or takes too long.
pub(super) fn blast(
    terms: &Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &Clock,
) -> Option<Blasted> {
    let widths = widths(terms, postorder)?;
    let blasted = Blasted {
        circuit: Circuit::default(),
        output: ON,
        unknowns: Vec::new(),
    };
    let mut blaster = Blaster {
        terms,
        postorder,
        words: Vec::new(),
        blasted,
    };
    for (index, (&term, width)) in postorder.nodes.iter().zip(widths).enumerate() {
        if blaster.blasted.circuit.gates.len() > MAX_GATES || (index % 32 == 31 && clock.expired())
        {
            return None;
        }
        // A model needs the whole of an unknown.
        let width = if terms.node(term).is_unknown() {
            terms.range(term).bits()?
        } else {
            width
        };
        let gates_before = blaster.blasted.circuit.gates.len();
        let mut word = if width == 0 {
            vec![OFF]
        } else {
            resized(&blaster.word(term, width)?, width)
        };
        if terms.range(term).is_natural() && terms.range(term).bits() == Some(width) {
            word[width - 1] = OFF;
        }
        let gates = blaster.blasted.circuit.gates.len() - gates_before;
        clock.spend(GATE * (gates + width) as Steps);
        blaster.words.push(word);
    }
    let holds = blaster.words[postorder.position(formula)][0];
    let mut blasted = blaster.blasted;
    blasted.output = blasted.circuit.and(blasted.output, holds);
    Some(blasted)
}

/// How many low bits of each term are read. A wrapped product then never gets its upper half.
pub(super) fn widths(terms: &Terms, postorder: &Postorder) -> Option<Vec<usize>> {
    let mut widths = vec![0; postorder.nodes.len()];
    for (index, &term) in postorder.nodes.iter().enumerate().rev() {
        let node = terms.node(term);
        if terms.sort(term) == Sort::Bool {
            widths[index] = usize::MAX;
        }
        if node.is_unknown() && terms.range(term).bits().is_none() {
            return None;
        }
        let width = widths[index].min(terms.range(term).bits().unwrap_or(usize::MAX));
        if width == usize::MAX {
            return None;
        }
        widths[index] = width;
        let needed = match node {
            Node::Sum(_) | Node::Product(_) | Node::Ite(..) | Node::Bits(..) => width,
            Node::Mod(_, modulus) => {
                exponent_of(modulus).map_or(usize::MAX, |bits| bits.min(width))
            }
            Node::Div(_, divisor) => exponent_of(divisor).map_or(usize::MAX, |bits| bits + width),
            _ => usize::MAX,
        };
        // A comparison reads the parts of its sum, so it needs all of them and none of the sum.
        let mut need =
            |part| widths[postorder.position(part)] = widths[postorder.position(part)].max(needed);
        match node {
            Node::AtMost(subject, _) | Node::Equals(subject, _) => {
                terms
                    .linear(*subject)
                    .parts
                    .into_iter()
                    .for_each(|(part, _)| need(part));
            }
            _ if width > 0 => node.for_each_part(need),
            _ => {}
        }
    }
    Some(widths)
}

struct Blaster<'a> {
    terms: &'a Terms,
    postorder: &'a Postorder,
    words: Vec<Word>,
    blasted: Blasted,
}

fn whole(value: &Int) -> Word {
    constant(value, bit_length(value) + 1)
}

impl Blaster<'_> {
    fn word(&mut self, term: Term, width: usize) -> Option<Word> {
        let of = |part: &Term| &self.words[self.postorder.position(*part)];
        let circuit = &mut self.blasted.circuit;
        Some(match self.terms.node(term) {
            Node::Constant(_, value) => constant(value, width),
            Node::Variable(_) | Node::Entry(..) => self.unknown(term, width)?,
            Node::Not(a) => vec![!of(a)[0]],
            Node::And(a, b) => vec![circuit.and(of(a)[0], of(b)[0])],
            Node::AtMost(subject, bound) => {
                let [left, right] = self.sides(*subject, bound)?;
                vec![self.blasted.circuit.at_most(&left, &right)]
            }
            Node::Equals(subject, value) => {
                let [left, right] = self.sides(*subject, value)?;
                vec![self.blasted.circuit.equal(&left, &right)]
            }
            Node::Sum(sum) => self.sum(sum, width),
            Node::Product(_) if width > MAX_PRODUCT_BITS => return None,
            Node::Product(factors) => {
                factors[1..]
                    .iter()
                    .fold(of(&factors[0]).clone(), |product, factor| {
                        circuit.multiply(
                            &product,
                            of(factor),
                            width.min(product.len() + of(factor).len()),
                        )
                    })
            }
            Node::Ite(condition, a, b) => {
                circuit.select_word(of(condition)[0], of(a), of(b), width)
            }
            Node::Div(a, divisor) => match exponent_of(divisor) {
                Some(shift) => (0..width).map(|index| bit(of(a), index + shift)).collect(),
                None => self.divide(*a, divisor)?.0,
            },
            Node::Mod(a, modulus) => match exponent_of(modulus) {
                Some(bits) => [resized(of(a), bits), vec![OFF]].concat(),
                None => self.divide(*a, modulus)?.1,
            },
            node @ (Node::Quotient(a, b) | Node::Remainder(a, b)) => {
                if of(a).len() > MAX_PRODUCT_BITS {
                    return None;
                }
                let (dividend, divisor) = (circuit.magnitude(of(a)), circuit.magnitude(of(b)));
                let (quotient, remainder) = circuit.divide(&dividend, &divisor);
                let by_zero = circuit.equal(of(b), &[OFF]);
                match node {
                    Node::Quotient(..) => circuit.select_word(by_zero, &[OFF], &quotient, width),
                    _ => circuit.select_word(by_zero, &dividend, &remainder, width),
                }
            }
            Node::Float(op, format, operands) => {
                let operands: Vec<_> = operands.iter().map(of).collect();
                super::float::operate(circuit, *op, *format, &operands)?
            }
            Node::Bits(op, a, b, bits) => {
                let gate = match op {
                    BitOp::And => Circuit::and,
                    BitOp::Or => Circuit::or,
                    BitOp::Xor => Circuit::xor,
                };
                let low = (0..width.min(*bits))
                    .map(|index| gate(circuit, bit(of(a), index), bit(of(b), index)));
                low.chain([OFF]).collect()
            }
        })
    }

    fn unknown(&mut self, term: Term, width: usize) -> Option<Word> {
        let (range, circuit) = (self.terms.range(term), &mut self.blasted.circuit);
        let (low, high) = range.ends()?;
        let is_fixed = |place| place == width - 1 && range.is_natural();
        let word: Word = (0..width)
            .map(|place| {
                if is_fixed(place) {
                    OFF
                } else {
                    circuit.input(place)
                }
            })
            .collect();
        for in_range in [
            circuit.at_most(&whole(low), &word),
            circuit.at_most(&word, &whole(high)),
        ] {
            self.blasted.output = circuit.and(self.blasted.output, in_range);
        }
        self.blasted.unknowns.push((term, word.clone()));
        Some(word)
    }

    /// What is added and what is subtracted, as the two sides of a comparison.
    fn sides(&mut self, subject: Term, bound: &Int) -> Option<[Word; 2]> {
        let Linear { parts, constant } = self.terms.linear(subject);
        let (added, subtracted): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|(_, multiple)| *multiple > Int::ZERO);
        let subtracted = subtracted
            .into_iter()
            .map(|(part, multiple)| (part, -multiple))
            .collect();
        let sides = [
            Linear {
                parts: added,
                constant,
            },
            Linear {
                parts: subtracted,
                constant: bound.clone(),
            },
        ];
        let [left, right] = sides.map(|side| {
            let ranges = side
                .parts
                .iter()
                .map(|(part, multiple)| self.terms.range(*part).scaled(multiple));
            let range = ranges.fold(Range::point(side.constant.clone()), |total, range| {
                total.plus(&range)
            });
            Some(self.sum(&side, range.bits()?))
        });
        Some([left?, right?])
    }

    fn sum(&mut self, sum: &Linear, width: usize) -> Word {
        let circuit = &mut self.blasted.circuit;
        let mut total = vec![OFF];
        for (part, multiple) in &sum.parts {
            let word = &self.words[self.postorder.position(*part)];
            // Signed digits: a run of ones costs one addition and one subtraction.
            let mut rest = multiple.clone();
            while let Some(place) = rest.trailing_zeros().filter(|place| *place < width) {
                let digits = &rest >> place;
                let subtracts = digits == Int::NEG_ONE
                    || (floor_mod(&digits, &4.into()) == 3.into() && digits != 3.into());
                rest += if subtracts {
                    power_of_two(place)
                } else {
                    -power_of_two(place)
                };
                total = circuit.add(
                    &total,
                    &[&vec![OFF; place], &word[..]].concat(),
                    subtracts,
                    width,
                );
            }
        }
        circuit.add(&total, &constant(&sum.constant, width), false, width)
    }

    /// Rounds down, by first adding a multiple of the divisor that makes the dividend natural.
    fn divide(&mut self, term: Term, divisor: &Int) -> Option<(Word, Word)> {
        let (word, circuit) = (
            &self.words[self.postorder.position(term)],
            &mut self.blasted.circuit,
        );
        let range = self.terms.range(term);
        let turns = floor_div(range.low.as_ref()?, divisor).min(Int::ZERO);
        let width = range
            .map(|end| end - &turns * divisor)
            .bits()
            .filter(|width| *width <= MAX_PRODUCT_BITS)?;
        let mut dividend = circuit.add(word, &whole(&(&turns * divisor)), true, width);
        dividend[width - 1] = OFF;
        let (quotient, remainder) = circuit.divide(&dividend, &whole(divisor));
        Some((
            circuit.add(&quotient, &whole(&turns), false, width + 1),
            remainder,
        ))
    }
}
