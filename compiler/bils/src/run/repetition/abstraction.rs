//! Values that stand for many, and what the operators and helpers do to them.

use std::rc::Rc;

use super::numbers::Numbers;
use crate::code::{Compute, FunctionId};
use crate::helper::{Helper, SeqOp, SizedOp, Width};
use crate::run::datum::Datum;
use crate::run::{Halt, compute};
use crate::{BinaryOp, Int, UnaryOp};

/// Values that nest more deeply, and longer lists that are compared, count as unknown.
const MAX_DEPTH: usize = 24;
const MAX_COMPARED: usize = 4096;

#[derive(Clone, Default)]
pub(super) enum Abstract {
    /// Any value of its type. It cannot be called or assigned to, so no location is reached through it.
    #[default]
    Unknown,
    /// No tuple, closure or location.
    Exact(Datum),
    Numbers(Rc<Numbers>),
    Tuple(Rc<[Abstract]>),
    Closure(FunctionId, Rc<[Abstract]>),
    /// An index into the heap.
    Cell(usize),
}

/// What an operation gives where it does not panic, if it ever does not.
pub(super) struct Effect {
    pub result: Option<Abstract>,
    pub may_panic: bool,
}

impl Effect {
    fn new(result: impl Into<Abstract>, may_panic: bool) -> Effect {
        Effect {
            result: Some(result.into()),
            may_panic,
        }
    }
}

impl From<Numbers> for Abstract {
    fn from(numbers: Numbers) -> Abstract {
        match numbers.single() {
            Some(only) => Abstract::Exact(Datum::Int(only.clone())),
            None => Abstract::Numbers(Rc::new(numbers)),
        }
    }
}

/// A boolean, if it is known.
impl From<Option<bool>> for Abstract {
    fn from(truth: Option<bool>) -> Abstract {
        truth.map_or(Abstract::Unknown, |truth| {
            Abstract::Exact(Datum::Bool(truth))
        })
    }
}

impl Abstract {
    /// `cell` gives the value for each location, and `allowance` counts the parts.
    pub fn of(
        datum: &Datum,
        allowance: &mut u64,
        cell: &mut dyn FnMut(&Datum) -> Abstract,
    ) -> Abstract {
        Abstract::at_depth(datum, 0, allowance, cell)
    }

    fn at_depth(
        datum: &Datum,
        depth: usize,
        allowance: &mut u64,
        cell: &mut dyn FnMut(&Datum) -> Abstract,
    ) -> Abstract {
        if depth > MAX_DEPTH || *allowance == 0 {
            return Abstract::Unknown;
        }
        *allowance -= 1;
        let mut all = |parts: &[Datum]| {
            parts
                .iter()
                .map(|it| Abstract::at_depth(it, depth + 1, allowance, cell))
                .collect()
        };
        match datum {
            Datum::Tuple(parts) => Abstract::Tuple(all(parts)),
            Datum::Closure(closure) => Abstract::Closure(closure.function, all(&closure.captures)),
            Datum::Cell(_) => cell(datum),
            _ => Abstract::Exact(datum.clone()),
        }
    }

    /// The only value that it stands for, if that holds no closure of its own.
    fn exact(&self, allowance: &mut u64) -> Option<Datum> {
        *allowance = allowance.checked_sub(1)?;
        match self {
            Abstract::Exact(datum) => Some(datum.clone()),
            Abstract::Tuple(parts) => Some(Datum::Tuple(
                parts
                    .iter()
                    .map(|it| it.exact(allowance))
                    .collect::<Option<_>>()?,
            )),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Abstract::Exact(Datum::Bool(truth)) => Some(*truth),
            _ => None,
        }
    }

    /// Nothing if it is unknown, or no integer.
    fn numbers(&self) -> Option<Numbers> {
        match self {
            Abstract::Exact(Datum::Int(number)) => Some(Numbers::only(number.clone())),
            Abstract::Numbers(numbers) => Some((**numbers).clone()),
            _ => None,
        }
    }

    /// One that stands for all that either does. Sets `has_grown` unless that is this one.
    pub fn widened(&self, other: &Abstract, has_grown: &mut bool) -> Abstract {
        let mut all = |a: &[Abstract], b: &[Abstract]| {
            a.iter()
                .zip(b)
                .map(|(a, b)| a.widened(b, has_grown))
                .collect()
        };
        match (self, other) {
            (Abstract::Unknown, _) => Abstract::Unknown,
            (Abstract::Exact(a), Abstract::Exact(b)) if is_same(a, b, &mut { MAX_COMPARED }) => {
                self.clone()
            }
            (Abstract::Cell(a), Abstract::Cell(b)) if a == b => self.clone(),
            (Abstract::Tuple(a), Abstract::Tuple(b)) if a.len() == b.len() => {
                Abstract::Tuple(all(a, b))
            }
            (Abstract::Closure(f, a), Abstract::Closure(g, b)) if f == g => {
                Abstract::Closure(*f, all(a, b))
            }
            _ if let (Some(a), Some(b)) = (self.numbers(), other.numbers()) => {
                let wider = a.widened(&b);
                *has_grown |= wider != a;
                wider.into()
            }
            _ => {
                *has_grown = true;
                Abstract::Unknown
            }
        }
    }
}

/// False if it is not seen at a glance.
fn is_same(a: &Datum, b: &Datum, allowance: &mut usize) -> bool {
    *allowance = allowance.saturating_sub(1);
    match (a, b) {
        _ if *allowance == 0 => false,
        (Datum::Unit, Datum::Unit) => true,
        (Datum::Bool(a), Datum::Bool(b)) => a == b,
        (Datum::Int(a), Datum::Int(b)) => a == b,
        (Datum::Foreign(a), Datum::Foreign(b)) => a == b,
        (Datum::Tuple(a), Datum::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(&b[..]).all(|(a, b)| is_same(a, b, allowance))
        }
        (Datum::List(a), Datum::List(b)) => {
            a.len() == b.len()
                && a.iter()
                    .zip(b.iter())
                    .all(|(a, b)| is_same(a, b, allowance))
        }
        _ => false,
    }
}

/// For an operator, a helper or a part of a list. Nothing if the interpreter would give up.
pub(super) fn operate(
    operation: &Compute,
    operands: &[Abstract],
    allowance: &mut u64,
) -> Option<Effect> {
    let exact: Option<Vec<_>> = operands.iter().map(|it| it.exact(allowance)).collect();
    let operand = |index: usize| index.min(operands.len() - 1);
    let is_choice = matches!(operation, Compute::Helper(Helper::OpenChoice, _));
    let exact = match exact {
        Some(exact) if !is_choice => exact,
        _ => return Some(approximate(operation, &operands[0], &operands[operand(1)])),
    };
    let [a, b, c] = [0, 1, 2].map(|index| &exact[operand(index)]);
    let result = match (operation, a) {
        (Compute::Unary(op, _), _) => compute::unary(*op, a),
        (Compute::Binary(op, ..), _) => compute::binary(*op, a, b),
        (Compute::Helper(helper, _), _) => compute::helper(*helper, [a, b, c]),
        (Compute::IsEmpty(_), Datum::List(list)) => Ok(Datum::Bool(list.len() == 0)),
        (Compute::Head(_), Datum::List(list)) => Ok(list.get(0)?.clone()),
        (Compute::Tail(_), Datum::List(list)) if list.len() > 0 => {
            Ok(Datum::List(list.slice(1..list.len())))
        }
        _ => return None,
    };
    match result {
        Ok(result) => Some(Effect::new(
            Abstract::of(&result, allowance, &mut |_| Abstract::Unknown),
            false,
        )),
        Err(halt) if matches!(*halt, Halt::Stopped { .. }) => Some(Effect {
            result: None,
            may_panic: true,
        }),
        Err(_) => None,
    }
}

fn approximate(operation: &Compute, a: &Abstract, b: &Abstract) -> Effect {
    let [x, y] = [a, b].map(|it| it.numbers().unwrap_or(Numbers::ALL));
    let is_positive = y.single().filter(|it| **it > Int::ZERO);
    let result: Abstract = match operation {
        Compute::Unary(UnaryOp::Negate, _) => Numbers::only(Int::ZERO).minus(&x).into(),
        Compute::Binary(BinaryOp::Add, ..) => x.plus(&y).into(),
        Compute::Binary(BinaryOp::Subtract, ..) => x.minus(&y).into(),
        Compute::Binary(BinaryOp::Multiply, ..) => x.times(&y).into(),
        Compute::Binary(BinaryOp::And, ..) => [a, b]
            .iter()
            .any(|it| it.truth() == Some(false))
            .then_some(false)
            .into(),
        Compute::Binary(BinaryOp::Or, ..) => [a, b]
            .iter()
            .any(|it| it.truth() == Some(true))
            .then_some(true)
            .into(),
        Compute::Binary(BinaryOp::Modulo, ..) | Compute::Helper(Helper::Remainder, _)
            if let Some(divisor) = is_positive =>
        {
            x.remainders(divisor).into()
        }
        Compute::Binary(BinaryOp::Divide | BinaryOp::Modulo, ..)
        | Compute::Helper(Helper::Quotient | Helper::Remainder, _) => {
            return Effect::new(Abstract::Unknown, !y.lacks_zero());
        }
        Compute::Binary(op, ..) => compared(*op, &x.minus(&y)).into(),
        Compute::Helper(Helper::Sized(op, width), _) => return sized(*op, *width, &x, &y),
        Compute::Helper(Helper::Seq(SeqOp::Len), _) => Numbers::between(Int::ZERO, None).into(),
        Compute::Helper(helper, _) => return Effect::new(Abstract::Unknown, !helper.is_total()),
        _ => Abstract::Unknown,
    };
    Effect::new(result, false)
}

/// What a comparison always gives for operands that differ by this. Of other operands nothing is known.
fn compared(op: BinaryOp, difference: &Numbers) -> Option<bool> {
    let is_below = |bound: i8| {
        if difference.is_at_most(&(bound - 1).into()) {
            Some(true)
        } else {
            difference.is_at_least(&bound.into()).then_some(false)
        }
    };
    match op {
        BinaryOp::Equal => difference.lacks_zero().then_some(false),
        BinaryOp::NotEqual => difference.lacks_zero().then_some(true),
        BinaryOp::Less => is_below(0),
        BinaryOp::LessEqual => is_below(1),
        BinaryOp::Greater => is_below(1).map(|it| !it),
        BinaryOp::GreaterEqual => is_below(0).map(|it| !it),
        _ => None,
    }
}

fn sized(op: SizedOp, width: Width, x: &Numbers, y: &Numbers) -> Effect {
    let exact = match op {
        SizedOp::Add | SizedOp::WrappingAdd | SizedOp::AddFits => x.plus(y),
        SizedOp::Sub | SizedOp::WrappingSub | SizedOp::SubFits => x.minus(y),
        SizedOp::Mul | SizedOp::WrappingMul | SizedOp::MulFits => x.times(y),
        SizedOp::Is | SizedOp::Wrap => x.clone(),
        _ => Numbers::ALL,
    };
    let is_natural = |it: &&Int| width.contains(it) && **it >= Int::ZERO;
    let constant = y.single().filter(is_natural);
    let can_divide = constant.filter(|it| !it.is_zero() && x.is_within(width));
    match op {
        _ if op.is_test() => Effect::new(exact.is_within(width).then_some(true), false),
        SizedOp::Add | SizedOp::Sub | SizedOp::Mul => {
            Effect::new(exact.clipped(width), !exact.is_within(width))
        }
        SizedOp::Rem => match can_divide {
            Some(divisor) => Effect::new(x.remainders(divisor), false),
            None => Effect::new(Abstract::Unknown, true),
        },
        SizedOp::Div => Effect::new(exact.clipped(width), can_divide.is_none()),
        SizedOp::Shl | SizedOp::Shr => Effect::new(
            exact.clipped(width),
            constant.is_none_or(|it| *it >= width.bits.into()),
        ),
        SizedOp::And if let Some(mask) = constant => {
            Effect::new(Numbers::between(Int::ZERO, Some(mask.clone())), false)
        }
        _ => Effect::new(exact.wrapped(width), !Helper::Sized(op, width).is_total()),
    }
}
