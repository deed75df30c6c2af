//! What an order between two quantities says at the start of a turn.

use bils::code::{Constant, Operand};

use super::certificate::{Order, Quantity};
use super::values::{Leaf, measure};
use super::walk::Walk;
use crate::symbolic::Value;
use crate::term::{Term, Terms};

pub(super) struct Claim {
    pub order: Order,
    ends: [End; 2],
}

#[derive(Clone, Copy)]
enum End {
    Leaf(usize),
    Fixed(Term),
}

impl Claim {
    /// For the loop that the walk is entering, with these leaves. Nothing if it names what is no quantity.
    pub fn new(terms: &mut Terms, walk: &Walk, first: &[Leaf], order: Order) -> Option<Claim> {
        let mut end = |quantity| {
            let value = match quantity {
                Quantity::Current(number) => return Some(End::Leaf(number)),
                Quantity::First(number) => &first.get(number)?.value,
                Quantity::Outer(Operand::Register(register)) => {
                    walk.registers.get(register.0 as usize)?
                }
                Quantity::Outer(operand) => {
                    let constants = &walk.subject.program.constants;
                    let Constant::Int(value) = constants.get(operand.constant()? as usize)? else {
                        return None;
                    };
                    return Some(End::Fixed(terms.int(value.clone())));
                }
            };
            measure(terms, value).map(End::Fixed)
        };
        Some(Claim {
            order,
            ends: [end(order.0)?, end(order.1)?],
        })
    }

    /// What it says where the leaves have these values.
    pub fn at(&self, terms: &mut Terms, leaves: &[Value]) -> Option<Term> {
        let [low, high] = self.ends.map(|end| match end {
            End::Leaf(number) => measure(terms, leaves.get(number)?),
            End::Fixed(term) => Some(term),
        });
        Some(terms.at_most(low?, high?))
    }
}
