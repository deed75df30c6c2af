//! The range of each integer in a program, by abstract interpretation. It does not look at conditions.

use bils::code::{Compute, Constant, FunctionId, Op, Operand, Register};
use bils::helper::{ArrayOp, Helper, SeqOp, SizedOp, Width};
use bils::{BinaryOp, Int, Program};
use ir::DirectCalls;
use rustc_hash::FxHashMap;

use crate::symbolic::Value;
use crate::term::{Range, Sort, Terms};

/// A range that has grown so often loses the end that grows.
const MAX_GROWTHS: u32 = 4;

/// The ranges of the integers in a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Bounds {
    /// No run makes such a value.
    #[default]
    Unreached,
    /// Also of a boolean that comes from constants, as 0 or 1.
    Int(Range),
    Tuple(Vec<Bounds>),
    /// A list or an array, by its items.
    Items(Box<Bounds>),
    Any,
}

impl Bounds {
    /// Of an input with unknowns.
    pub fn of(terms: &Terms, value: &Value) -> Bounds {
        match value {
            Value::Scalar(term) if terms.sort(*term) == Sort::Int => {
                Bounds::Int(terms.range(*term).clone())
            }
            Value::Tuple(parts) => {
                Bounds::Tuple(parts.iter().map(|part| Bounds::of(terms, part)).collect())
            }
            Value::Sequence(list) if let Some((row, _)) = list.table() => {
                Bounds::of(terms, row).listed()
            }
            _ => Bounds::Any,
        }
    }

    pub fn range(&self) -> Range {
        match self {
            Bounds::Int(range) => range.clone(),
            _ => Range::ALL,
        }
    }

    pub fn part(&self, index: usize) -> Bounds {
        match self {
            Bounds::Tuple(parts) => parts.get(index).cloned().unwrap_or(Bounds::Any),
            _ => self.item(),
        }
    }

    pub fn item(&self) -> Bounds {
        match self {
            Bounds::Items(item) => (**item).clone(),
            Bounds::Tuple(parts) => parts
                .iter()
                .fold(Bounds::Unreached, |all, part| all.join(part)),
            Bounds::Unreached => Bounds::Unreached,
            Bounds::Int(_) | Bounds::Any => Bounds::Any,
        }
    }

    pub fn covers(&self, other: &Bounds) -> bool {
        self.join(other) == *self
    }

    /// With the range added to that of each integer.
    pub fn widened(&self, range: &Range) -> Bounds {
        self.combine(self, &|own, _| own.hull(range))
    }

    fn listed(self) -> Bounds {
        Bounds::Items(Box::new(self))
    }

    fn join(&self, other: &Bounds) -> Bounds {
        self.combine(other, &Range::hull)
    }

    fn combine(&self, other: &Bounds, ranges: &impl Fn(&Range, &Range) -> Range) -> Bounds {
        match (self, other) {
            (Bounds::Unreached, only) | (only, Bounds::Unreached) => only.clone(),
            (Bounds::Int(a), Bounds::Int(b)) => Bounds::Int(ranges(a, b)),
            (Bounds::Tuple(a), Bounds::Tuple(b)) => {
                Bounds::Tuple(a.iter().zip(b).map(|(a, b)| a.combine(b, ranges)).collect())
            }
            (Bounds::Items(_) | Bounds::Tuple(_), Bounds::Items(_) | Bounds::Tuple(_)) => {
                self.item().combine(&other.item(), ranges).listed()
            }
            _ => Bounds::Any,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Register(FunctionId, Register),
    Result(FunctionId, usize),
}

pub(super) struct Analysis {
    constants: Vec<Bounds>,
    /// With how often each has grown.
    places: FxHashMap<Place, (Bounds, u32)>,
    has_changed: bool,
}

impl Analysis {
    /// `entry` is a closure whose argument matters only within these bounds.
    pub fn new(
        program: &Program,
        calls: &DirectCalls,
        entry: Option<(FunctionId, &Bounds)>,
    ) -> Analysis {
        let mut analysis = Analysis {
            constants: Vec::new(),
            places: FxHashMap::default(),
            has_changed: true,
        };
        for constant in &program.constants {
            let parts = |parts: &[u32]| {
                Bounds::Tuple(
                    parts
                        .iter()
                        .map(|part| analysis.constants[*part as usize].clone())
                        .collect(),
                )
            };
            let bounds = match constant {
                Constant::Int(value) => Bounds::Int(Range::point(value.clone())),
                Constant::Tuple(all) => parts(all),
                Constant::List(all) => parts(all).item().listed(),
                Constant::Bool(value) => Bounds::Int(Range::point((*value).into())),
                Constant::Unit | Constant::Function(_) => Bounds::Any,
            };
            analysis.constants.push(bounds);
        }
        let functions = || (0..).map(FunctionId).zip(&program.functions);
        for (function, _) in functions().filter(|(function, _)| !calls.is_direct(*function)) {
            let argument = entry
                .filter(|(entry, _)| *entry == function)
                .map_or(&Bounds::Any, |(_, bounds)| bounds);
            analysis.add(Place::Register(function, Register(0)), argument);
        }

        while std::mem::take(&mut analysis.has_changed) {
            for (function, code) in functions() {
                for op in &code.ops {
                    analysis.op(calls, function, op);
                }
            }
        }
        analysis
    }

    fn at(&self, place: Place) -> &Bounds {
        self.places
            .get(&place)
            .map_or(&Bounds::Unreached, |(bounds, _)| bounds)
    }

    pub fn of(&self, function: FunctionId, operand: Operand) -> &Bounds {
        match operand {
            Operand::Register(register) => self.at(Place::Register(function, register)),
            Operand::Constant(index) => &self.constants[index as usize],
            Operand::Capture(_) | Operand::Myself => &Bounds::Any,
        }
    }

    pub fn of_result(&self, function: FunctionId, position: usize) -> &Bounds {
        self.at(Place::Result(function, position))
    }

    fn add(&mut self, place: Place, more: &Bounds) {
        let (bounds, growths) = self.places.entry(place).or_default();
        let wider = bounds.combine(more, &|old, new| {
            let Range { low, high } = old.hull(new);
            let keeps = |end: &Int, before: &Option<Int>| {
                *growths < MAX_GROWTHS || before.as_ref() == Some(end) || is_limit(end)
            };
            Range {
                low: low.filter(|end| keeps(end, &old.low)),
                high: high.filter(|end| keeps(end, &old.high)),
            }
        });
        if wider != *bounds {
            (*bounds, *growths, self.has_changed) = (wider, *growths + 1, true);
        }
    }

    fn op(&mut self, calls: &DirectCalls, function: FunctionId, op: &Op) {
        let operands: Vec<_> = op
            .operands()
            .into_iter()
            .map(|operand| self.of(function, operand).clone())
            .collect();
        let mut places: Vec<_> = op
            .results()
            .into_iter()
            .map(|register| Place::Register(function, register))
            .collect();
        if let Op::Return(_) | Op::Call { into: None, .. } = op {
            places = (0..calls.results(function))
                .map(|position| Place::Result(function, position))
                .collect();
        }
        let results = match op {
            Op::Let(..) if operands.contains(&Bounds::Unreached) => return,
            Op::Let(_, compute) => vec![result(compute, &operands)],
            Op::Join { .. } | Op::Return(_) => operands,
            Op::Call { callee, .. } if let Some(callee) = calls.callee(*callee) => {
                for (parameter, argument) in (0..).map(Register).zip(&operands[1..]) {
                    self.add(Place::Register(callee, parameter), argument);
                }
                (0..places.len())
                    .map(|position| self.of_result(callee, position).clone())
                    .collect()
            }
            _ => vec![Bounds::Any],
        };
        for (place, result) in places.into_iter().zip(results) {
            self.add(place, &result);
        }
    }
}

/// There are only a few such ends, so a range may keep one however often it has grown.
fn is_limit(end: &Int) -> bool {
    Width::ALL
        .iter()
        .any(|width| *end == width.least() || *end == width.greatest())
}

fn result(compute: &Compute, operands: &[Bounds]) -> Bounds {
    let [a, b, c] = [0, 1, 2].map(|position| operands.get(position).unwrap_or(&Bounds::Any));
    match compute {
        Compute::Tuple(_) => Bounds::Tuple(operands.to_vec()),
        Compute::Project(_, index) => a.part(*index),
        Compute::Update(_, index, _) => match a.clone() {
            Bounds::Tuple(mut parts) => {
                parts[*index] = b.clone();
                Bounds::Tuple(parts)
            }
            _ => a.join(&b.clone().listed()),
        },
        Compute::Binary(BinaryOp::Cons, ..) => b.join(&a.clone().listed()),
        Compute::Binary(op, ..) => {
            exact(*op, &a.range(), &b.range()).map_or(Bounds::Any, Bounds::Int)
        }
        Compute::Head(_)
        | Compute::Helper(Helper::Seq(SeqOp::Get) | Helper::Array(ArrayOp::Get, 2..), _) => {
            a.item()
        }
        // A new seed must stay unknown.
        Compute::Helper(Helper::HashSeed, _) if matches!(a, Bounds::Tuple(_)) => a.clone(),
        Compute::Tail(_)
        | Compute::Helper(Helper::Seq(SeqOp::Slice | SeqOp::Remove | SeqOp::Copy), _) => a.clone(),
        Compute::Helper(Helper::Array(ArrayOp::ToSeq | ArrayOp::FromSeq, 2..), _) => {
            a.item().listed()
        }
        Compute::Helper(
            Helper::Seq(SeqOp::Set | SeqOp::Insert) | Helper::Array(ArrayOp::Set, 2..),
            _,
        ) => a.join(&c.clone().listed()),
        Compute::Helper(Helper::Seq(SeqOp::Push), _) => a.join(&b.clone().listed()),
        Compute::Helper(Helper::Seq(SeqOp::Append), _) => a.join(b),
        Compute::Helper(Helper::Seq(SeqOp::Splice), _) => a.join(c),
        Compute::Helper(
            Helper::Seq(SeqOp::Repeat)
            | Helper::Array(ArrayOp::Repeat, 2..)
            | Helper::Array(ArrayOp::ToSeq, 1),
            _,
        ) => a.clone().listed(),
        Compute::Helper(Helper::Seq(SeqOp::Len) | Helper::Find(_), _) => {
            Bounds::Int(Range::new(0, u64::MAX))
        }
        Compute::Helper(Helper::Sized(op, width), _) if !op.is_test() => {
            Bounds::Int(sized(*op, *width, &a.range(), &b.range()))
        }
        _ => Bounds::Any,
    }
}

fn exact(op: BinaryOp, a: &Range, b: &Range) -> Option<Range> {
    let are_natural = a.is_natural() && b.is_natural();
    let up_to = |range: &Range| Range {
        low: Some(Int::ZERO),
        high: range.high.clone(),
    };
    match op {
        BinaryOp::Add => Some(a.plus(b)),
        BinaryOp::Subtract => Some(a.plus(&b.scaled(&Int::NEG_ONE))),
        BinaryOp::Divide if are_natural => Some(up_to(a)),
        BinaryOp::Modulo if are_natural => Some(up_to(b)),
        _ => None,
    }
}

fn sized(op: SizedOp, width: Width, a: &Range, b: &Range) -> Range {
    let all = Range::new(width.least(), width.greatest());
    let narrower = match op {
        SizedOp::Wrap if a.meet(&all) == *a => Some(a.clone()),
        SizedOp::Add | SizedOp::Mul if a.is_natural() && b.is_natural() => Some(Range::NATURAL),
        SizedOp::Div => exact(BinaryOp::Divide, a, b),
        SizedOp::Rem => exact(BinaryOp::Modulo, a, b),
        SizedOp::CountOnes | SizedOp::LeadingZeros | SizedOp::TrailingZeros => {
            return Range::new(0, width.bits);
        }
        _ => None,
    };
    match narrower {
        Some(narrower) if op == SizedOp::Rem => narrower,
        Some(narrower) => narrower.meet(&all),
        // It is a remainder's quotient that must fit.
        None if op == SizedOp::Rem => a.hull(&Range::point(Int::ZERO)),
        None => all,
    }
}
