//! Operators and helpers on symbolic values. Each gives a total result, and says when it panics.

use std::rc::Rc;

use bils::code::Compute;
use bils::helper::{ArrayOp, FloatOp, Format, Helper, Notation, SeqOp, SizedOp, Width};
use bils::{BinaryOp, Int, UnaryOp};

use super::{Content, Sequence, Value};
use crate::term::{BitOp, ONE, Range, Sort, TRUE, Term, Terms, ZERO, power_of_two};

pub(crate) struct Operation<'a> {
    pub terms: &'a mut Terms,
    /// The conditions without which it panics.
    pub requirements: Vec<Term>,
}

/// Each gives nothing if an operand is `Void`.
impl Operation<'_> {
    /// Any computation but those on cells, closures and boxes, given its operands' values.
    pub fn pure(&mut self, compute: &Compute, values: &[Value]) -> Option<Value> {
        let [a, b, c] = [0, 1, 2].map(|index| &values[index.min(values.len() - 1)]);
        let terms = &mut *self.terms;
        Some(match compute {
            Compute::Unary(UnaryOp::Not, _) => Value::Scalar(terms.not(a.scalar()?)),
            Compute::Unary(..) => Value::Scalar(terms.scale(a.scalar()?, -1)),
            Compute::Binary(op, ..) => self.binary(*op, a, b)?,
            Compute::Tuple(_) => Value::Tuple(values.into()),
            Compute::Project(_, index) => a.parts()?[*index].clone(),
            Compute::Update(_, index, _) => {
                let mut parts = a.parts()?.to_vec();
                parts[*index] = b.clone();
                Value::Tuple(parts.into())
            }
            Compute::IsEmpty(_) if a.sequence()?.items().is_some_and(<[_]>::is_empty) => {
                Value::Scalar(TRUE)
            }
            Compute::IsEmpty(_) => Value::Scalar(terms.at_most(a.sequence()?.length, ZERO)),
            Compute::Head(_) => terms.item(a.sequence()?, ZERO),
            Compute::Tail(_) => {
                let length = terms.offset(a.sequence()?.length, -1);
                Value::Sequence(terms.window(a.sequence()?, ONE, length))
            }
            Compute::Helper(helper, _) => self.helper(*helper, [a, b, c])?,
            Compute::NewCell(_)
            | Compute::Load(_)
            | Compute::Closure(..)
            | Compute::Box(_)
            | Compute::Unbox(_) => {
                unreachable!("it is not pure, or is made only for the machine")
            }
        })
    }

    fn binary(&mut self, op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
        if op == BinaryOp::Cons {
            let head = self.terms.list(vec![a.clone()]);
            return Some(Value::Sequence(self.terms.append(&head, b.sequence()?)));
        }
        let (a, b) = if let Value::Unit = a {
            (ZERO, ZERO)
        } else {
            (a.scalar()?, b.scalar()?)
        };
        let terms = &mut *self.terms;
        Some(Value::Scalar(match op {
            BinaryOp::Add => terms.add(a, b),
            BinaryOp::Subtract => terms.subtract(a, b),
            BinaryOp::Multiply => terms.multiply(a, b),
            BinaryOp::Divide => self.divide(a, b).0,
            BinaryOp::Modulo => self.divide(a, b).1,
            BinaryOp::And => terms.and(a, b),
            BinaryOp::Or => terms.or(a, b),
            BinaryOp::Implies => terms.implies(a, b),
            BinaryOp::Equal => terms.equal(a, b),
            BinaryOp::NotEqual => terms.differ(a, b),
            BinaryOp::Less => terms.less(a, b),
            BinaryOp::LessEqual => terms.at_most(a, b),
            BinaryOp::Greater => terms.less(b, a),
            BinaryOp::GreaterEqual => terms.at_most(b, a),
            BinaryOp::Cons => return None,
        }))
    }

    fn divide(&mut self, a: Term, b: Term) -> (Term, Term) {
        self.requirements.push(self.terms.differ(b, ZERO));
        self.terms.truncating_division(a, b)
    }

    fn require_index(&mut self, index: &Value, length: Term) -> Option<Term> {
        self.requirements
            .push(self.terms.is_index(index.scalar()?, length));
        index.scalar()
    }

    fn require_ascending(&mut self, terms: [Term; 4]) {
        self.requirements.extend(
            terms
                .windows(2)
                .map(|pair| self.terms.at_most(pair[0], pair[1])),
        );
    }

    /// Operands that the helper lacks repeat its last one.
    pub fn helper(&mut self, helper: Helper, [a, b, c]: [&Value; 3]) -> Option<Value> {
        Some(Value::Scalar(match helper {
            Helper::Sized(op, width) => self.sized(op, width, a.scalar()?, b.scalar()?),
            Helper::Float(FloatOp::Text(notation), format) => {
                return Some(self.float_text(notation, format, a.scalar()?, b.scalar()?));
            }
            Helper::Float(op, format) => {
                self.terms
                    .float(op, format, &[a.scalar()?, b.scalar()?, c.scalar()?])
            }
            Helper::Unicode(table) => self.terms.unicode(table, a.scalar()?),
            Helper::Quotient => self.divide(a.scalar()?, b.scalar()?).0,
            Helper::Remainder => self.divide(a.scalar()?, b.scalar()?).1,
            Helper::Big => self.terms.combine(
                [(a.scalar()?, power_of_two(32)), (b.scalar()?, Int::ONE)],
                Int::ZERO,
            ),
            Helper::Find(_)
            | Helper::Alike(_)
            | Helper::HashSeed
            | Helper::FastPath
            | Helper::IsUtf8 => return None,
            Helper::OpenChoice => self.terms.unknown(Sort::Bool),
            Helper::Array(op, length) => return self.array(op, length, [a, b, c]),
            Helper::Seq(op) => return self.sequence(op, [a, b, c]),
        }))
    }

    fn float_text(
        &mut self,
        notation: Notation,
        format: Format,
        rank: Term,
        precision: Term,
    ) -> Value {
        let terms = &mut *self.terms;
        if let (Some(rank), Some(precision)) = (terms.value(rank), terms.value(precision)) {
            let text = notation.text(format, rank, precision);
            let bytes = text
                .bytes()
                .map(|byte| Value::Scalar(terms.int(byte)))
                .collect();
            return Value::Sequence(terms.list(bytes));
        }
        let length = terms.float(FloatOp::Text(notation), format, &[rank, precision]);
        let (table, start) = terms.place_of_text(notation, format, rank, precision);
        Value::Sequence(Sequence::new(
            length,
            Content::Table(Value::Scalar(table), start),
        ))
    }

    fn array(&mut self, op: ArrayOp, count: usize, [a, b, c]: [&Value; 3]) -> Option<Value> {
        let length = self.terms.int(count);
        Some(match op {
            ArrayOp::Get => {
                let index = self.require_index(b, length)?;
                self.terms.pick(a.array(count)?, index)
            }
            ArrayOp::Set => {
                let index = self.require_index(b, length)?;
                Value::pack(self.terms.replace(a.array(count)?, index, c))
            }
            ArrayOp::Repeat => Value::pack(vec![a.clone(); count]),
            ArrayOp::ToSeq => Value::Sequence(self.terms.list(a.array(count)?.to_vec())),
            ArrayOp::FromSeq => {
                let sequence = a.sequence()?;
                self.requirements
                    .push(self.terms.equal(sequence.length, length));
                let item = |place| {
                    let place = self.terms.int(place);
                    self.terms.item(sequence, place)
                };
                Value::pack((0..count).map(item).collect())
            }
            ArrayOp::All => return None,
        })
    }

    fn sequence(&mut self, op: SeqOp, [a, b, c]: [&Value; 3]) -> Option<Value> {
        if op == SeqOp::Repeat {
            return Some(Value::Sequence(self.terms.repeat(a, b.scalar()?)));
        }
        let whole = a.sequence()?;
        Some(Value::Sequence(match op {
            SeqOp::Len => return Some(Value::Scalar(whole.length)),
            SeqOp::Get => {
                let index = self.require_index(b, whole.length)?;
                return Some(self.terms.item(whole, index));
            }
            SeqOp::Set => {
                let (index, part) = (
                    self.require_index(b, whole.length)?,
                    self.terms.list(vec![c.clone()]),
                );
                self.terms.splice(whole, index, &part)
            }
            SeqOp::Slice => {
                let (start, end) = (b.scalar()?, c.scalar()?);
                self.require_ascending([ZERO, start, end, whole.length]);
                let length = self.terms.subtract(end, start);
                self.terms.window(whole, start, length)
            }
            SeqOp::Splice => {
                let (start, part) = (b.scalar()?, c.sequence()?);
                let end = self.terms.add(start, part.length);
                self.require_ascending([ZERO, start, end, whole.length]);
                self.terms.splice(whole, start, part)
            }
            SeqOp::Append => self.terms.append(whole, b.sequence()?),
            SeqOp::Push => {
                let last = self.terms.list(vec![b.clone()]);
                self.terms.append(whole, &last)
            }
            SeqOp::Insert => {
                let (at, item) = (b.scalar()?, self.terms.list(vec![c.clone()]));
                let (front, back) = self.outside(whole, at, at);
                let front = self.terms.append(&front, &item);
                self.terms.append(&front, &back)
            }
            SeqOp::Remove => {
                let (front, back) = self.outside(whole, b.scalar()?, c.scalar()?);
                self.terms.append(&front, &back)
            }
            SeqOp::Copy => whole.clone(),
            SeqOp::Repeat | SeqOp::All | SeqOp::Map => return None,
        }))
    }

    /// What comes before a slice, and what comes after it.
    fn outside(
        &mut self,
        whole: &Rc<Sequence>,
        start: Term,
        end: Term,
    ) -> (Rc<Sequence>, Rc<Sequence>) {
        self.require_ascending([ZERO, start, end, whole.length]);
        let rest = self.terms.subtract(whole.length, end);
        (
            self.terms.window(whole, ZERO, start),
            self.terms.window(whole, end, rest),
        )
    }

    fn fits(&mut self, exact: Term, width: Width) -> Term {
        self.terms
            .within(exact, &Range::new(width.least(), width.greatest()))
    }

    /// Where it does not panic, the exact result is also the wrapped one. The exact term suits algebra,
    /// and the wrapped one keeps ranges, and so circuits, from growing without end.
    fn checked(&mut self, exact: Term, width: Width) -> Term {
        let fits = self.fits(exact, width);
        self.requirements.push(fits);
        let is_too_wide = self
            .terms
            .range(exact)
            .bits()
            .is_some_and(|bits| bits > 2 * width.bits as usize + 4);
        if is_too_wide {
            self.terms.wrap(exact, width)
        } else {
            exact
        }
    }

    fn sized(&mut self, op: SizedOp, width: Width, a: Term, b: Term) -> Term {
        use SizedOp::*;
        let (terms, bits) = (&mut *self.terms, width.bits as usize);
        let exact = match op {
            Is | Wrap => a,
            Add | WrappingAdd | AddFits => terms.add(a, b),
            Sub | WrappingSub | SubFits => terms.subtract(a, b),
            Mul | WrappingMul | MulFits => terms.multiply(a, b),
            Neg => terms.scale(a, -1),
            Not => terms.combine([(a, Int::NEG_ONE)], Int::NEG_ONE),
            And => terms.bitwise(BitOp::And, a, b, bits),
            Or => terms.bitwise(BitOp::Or, a, b, bits),
            Xor => terms.bitwise(BitOp::Xor, a, b, bits),
            Div | Rem => self.divide(a, b).0,
            Shl | Shr | WrappingShl | WrappingShr => self.shift(op, width, a, b),
            CountOnes | LeadingZeros | TrailingZeros => return self.count(op, bits, a),
        };
        match op {
            Is | AddFits | SubFits | MulFits => self.fits(exact, width),
            Add | Sub | Mul | Neg | Div => self.checked(exact, width),
            Rem => {
                self.checked(exact, width);
                self.terms.truncating_division(a, b).1
            }
            _ => self.terms.wrap(exact, width),
        }
    }

    fn shift(&mut self, op: SizedOp, width: Width, value: Term, amount: Term) -> Term {
        let terms = &mut *self.terms;
        if matches!(op, SizedOp::Shl | SizedOp::Shr) {
            self.requirements
                .push(terms.within(amount, &Range::new(0, width.bits - 1)));
        }
        let mut value = terms.wrap(value, width);
        let amount = terms.modulo(amount, &width.bits.into());
        let stages: Vec<_> = match terms.small(amount) {
            Some(places) => vec![(TRUE, places)],
            None => (0..width.bits.ilog2() as usize)
                .map(|place| (terms.has_bit(amount, place), 1 << place))
                .collect(),
        };
        for (is_taken, places) in stages {
            let shifted = match op {
                SizedOp::Shl | SizedOp::WrappingShl => terms.scale(value, power_of_two(places)),
                _ => terms.div(value, &power_of_two(places)),
            };
            let shifted = terms.wrap(shifted, width);
            value = terms.ite(is_taken, shifted, value);
        }
        value
    }

    fn count(&mut self, op: SizedOp, bits: usize, value: Term) -> Term {
        let terms = &mut *self.terms;
        let value = terms.modulo(value, &power_of_two(bits));
        if op == SizedOp::CountOnes {
            return terms.count_ones(value, bits);
        }
        (0..bits).rev().fold(terms.int(bits), |further, zeros| {
            let is_set = terms.has_bit(
                value,
                if op == SizedOp::TrailingZeros {
                    zeros
                } else {
                    bits - 1 - zeros
                },
            );
            let zeros = terms.int(zeros);
            terms.ite(is_set, zeros, further)
        })
    }
}
