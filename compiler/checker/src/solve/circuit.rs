//! Circuits of `and` and `xor` gates in which equal gates are one, and arithmetic made of them.

use std::ops::Not;

use bils::Int;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

/// The output of a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Wire(u32);

pub(super) const OFF: Wire = Wire(0);
pub(super) const ON: Wire = Wire(1);

impl Wire {
    pub fn of(gate: usize) -> Wire {
        Wire(gate as u32 * 2)
    }

    pub fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, condition: bool) -> Wire {
        Wire(self.0 ^ u32::from(condition))
    }
}

impl Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Off,
    /// With its place in the number that it is a bit of.
    Input(u32),
    And(Wire, Wire),
    Xor(Wire, Wire),
    Select(Wire, Wire, Wire),
}

impl Gate {
    pub fn inputs(self) -> impl Iterator<Item = Wire> {
        let (wires, count) = match self {
            Gate::Off | Gate::Input(_) => ([OFF; 3], 0),
            Gate::And(a, b) | Gate::Xor(a, b) => ([a, b, OFF], 2),
            Gate::Select(condition, a, b) => ([condition, a, b], 3),
        };
        wires.into_iter().take(count)
    }
}

/// Two's complement, lowest bit first. The last bit repeats for ever.
pub(super) type Word = Vec<Wire>;

pub(super) fn bit(word: &[Wire], index: usize) -> Wire {
    word[index.min(word.len() - 1)]
}

pub(super) fn resized(word: &[Wire], width: usize) -> Word {
    (0..width).map(|index| bit(word, index)).collect()
}

pub(super) fn constant(value: &Int, width: usize) -> Word {
    (0..width)
        .map(|index| OFF.negated_if(value.bit(index)))
        .collect()
}

pub(super) struct Circuit {
    pub gates: Vec<Gate>,
    known: FxHashMap<Gate, Wire>,
}

impl Default for Circuit {
    fn default() -> Circuit {
        Circuit {
            gates: vec![Gate::Off],
            known: FxHashMap::default(),
        }
    }
}

impl Circuit {
    pub fn input(&mut self, place: usize) -> Wire {
        self.gates.push(Gate::Input(place as u32));
        Wire::of(self.gates.len() - 1)
    }

    fn gate(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            Wire::of(self.gates.len() - 1)
        })
    }

    /// Which gates the wire depends on.
    pub fn cone(&self, output: Wire) -> Vec<bool> {
        let mut used = vec![false; self.gates.len()];
        used[output.gate()] = true;
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if used[index] {
                gate.inputs().for_each(|input| used[input.gate()] = true);
            }
        }
        used
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (OFF, _) => OFF,
            (ON, b) => b,
            (a, b) if a == b => a,
            (a, b) if a == !b => OFF,
            (a, b) => self.gate(Gate::And(a, b)),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let plain = match (Wire::of(a.min(b).gate()), Wire::of(a.max(b).gate())) {
            (OFF, b) => b,
            (a, b) if a == b => OFF,
            (a, b) => self.gate(Gate::Xor(a, b)),
        };
        plain.negated_if(a.is_negated() != b.is_negated())
    }

    pub fn select(&mut self, condition: Wire, a: Wire, b: Wire) -> Wire {
        match (condition, a, b) {
            _ if a == b => a,
            (OFF, ..) => b,
            _ if condition.is_negated() => self.select(!condition, b, a),
            _ if a.is_negated() => !self.select(condition, !a, !b),
            (_, OFF, _) => self.and(!condition, b),
            (_, _, OFF) => self.and(condition, a),
            (_, _, ON) => self.or(!condition, a),
            _ if a == !b => self.xor(condition, b),
            _ => self.gate(Gate::Select(condition, a, b)),
        }
    }

    pub fn select_word(&mut self, condition: Wire, a: &[Wire], b: &[Wire], width: usize) -> Word {
        (0..width)
            .map(|index| self.select(condition, bit(a, index), bit(b, index)))
            .collect()
    }

    /// `a + b`, or `a - b`, cut to the width.
    pub fn add(&mut self, a: &[Wire], b: &[Wire], subtracts: bool, width: usize) -> Word {
        let mut carry = OFF.negated_if(subtracts);
        let add_bit = |index| {
            let (a, b) = (bit(a, index), bit(b, index).negated_if(subtracts));
            let differ = self.xor(a, b);
            let sum = self.xor(differ, carry);
            carry = self.select(differ, carry, a.min(b));
            sum
        };
        (0..width).map(add_bit).collect()
    }

    pub fn multiply(&mut self, a: &[Wire], b: &[Wire], width: usize) -> Word {
        let mut product = vec![OFF];
        for (place, &digit) in b
            .iter()
            .enumerate()
            .take(width)
            .filter(|(_, digit)| **digit != OFF)
        {
            let shifted = (0..width).map(|index| {
                if index < place {
                    OFF
                } else {
                    self.and(digit, bit(a, index - place))
                }
            });
            let row: Word = shifted.collect();
            product = self.add(&product, &row, place == b.len() - 1, width);
        }
        product
    }

    pub fn at_most(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        let width = a.len().max(b.len());
        (0..width).fold(ON, |so_far, index| {
            let differ = self.xor(bit(a, index), bit(b, index));
            self.select(
                differ,
                bit(if index == width - 1 { a } else { b }, index),
                so_far,
            )
        })
    }

    pub fn equal(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        (0..a.len().max(b.len())).fold(ON, |so_far, index| {
            let differ = self.xor(bit(a, index), bit(b, index));
            self.and(so_far, !differ)
        })
    }

    pub fn magnitude(&mut self, word: &[Wire]) -> Word {
        let sign = bit(word, usize::MAX);
        if sign == OFF {
            return word.to_vec();
        }
        let negated = self.add(&[OFF], word, true, word.len());
        [
            self.select_word(sign, &negated, word, word.len()),
            vec![OFF],
        ]
        .concat()
    }

    /// Long division of natural numbers. Neither result means anything if the divisor is zero.
    pub fn divide(&mut self, dividend: &[Wire], divisor: &[Wire]) -> (Word, Word) {
        let mut quotient = vec![OFF; dividend.len()];
        let mut rest = vec![OFF];
        for place in (0..dividend.len() - 1).rev() {
            rest.insert(0, dividend[place]);
            let difference = self.add(&rest, divisor, true, rest.len().max(divisor.len()) + 1);
            quotient[place] = !bit(&difference, usize::MAX);
            rest = self.select_word(
                quotient[place],
                &difference,
                &rest,
                rest.len().min(divisor.len()) - 1,
            );
            rest.push(OFF);
        }
        (quotient, rest)
    }
}
