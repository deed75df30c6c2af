//! Which registers can be words. Those between which values move form a class, and any arithmetic on one of them
//! tells for all. A wrong guess only gets the machine stuck.

use bils::code::{Compute, Constant, FunctionId, Op, Operand, Register};
use bils::helper::{ArrayOp, FloatOp, Format, Helper, SeqOp};
use bils::{BinaryOp, Program, UnaryOp};
use ir::DirectCalls;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Function;

/// Where a class is used in two ways, the later one counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Sort {
    Any,
    Float(Format),
    Int,
    Bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Register(FunctionId, Register),
    /// Of a function that is called by name.
    Result(FunctionId, usize),
}

/// A union-find structure. A class' sort is kept with its root.
#[derive(Default)]
pub(super) struct Sorts {
    parents: FxHashMap<Place, Place>,
    sorts: FxHashMap<Place, Sort>,
    /// Those that are words although their class has no sort.
    words: FxHashSet<Place>,
}

/// Whether the machine has an instruction for it that takes floats, and not their ranks.
pub(super) fn is_native(op: FloatOp) -> bool {
    use FloatOp::{Add, Div, Equal, Greater, GreaterEqual, Less, LessEqual, Mul, Sqrt, Sub};
    matches!(
        op,
        Add | Sub | Mul | Div | Sqrt | Equal | Less | LessEqual | Greater | GreaterEqual
    )
}

/// The sorts of a computation's result, and of its operands. Any further operands are like the last.
pub(super) fn signature(compute: &Compute) -> (Sort, &'static [Sort]) {
    use Sort::{Any, Bool, Int};
    let test = |is_test| if is_test { Bool } else { Int };
    match compute {
        Compute::Unary(UnaryOp::Not, _)
        | Compute::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Implies, ..) => (Bool, &[Bool]),
        Compute::Binary(BinaryOp::Equal | BinaryOp::NotEqual, ..) | Compute::IsEmpty(_) => {
            (Bool, &[Any])
        }
        Compute::Binary(
            BinaryOp::Less | BinaryOp::LessEqual | BinaryOp::Greater | BinaryOp::GreaterEqual,
            ..,
        ) => (Bool, &[Int]),
        Compute::Binary(BinaryOp::Cons, ..) => (Any, &[Any]),
        Compute::Unary(..) | Compute::Binary(..) => (Int, &[Int]),
        Compute::Helper(helper, _) => match helper {
            Helper::Sized(op, _) => (test(op.is_test()), &[Int]),
            Helper::Float(FloatOp::Text(_), _) => (Any, &[Int]),
            Helper::Float(op, format) if is_native(*op) => {
                let operands: &[Sort] = match format {
                    Format::F32 => &[Sort::Float(Format::F32)],
                    Format::F64 => &[Sort::Float(Format::F64)],
                };
                (if op.is_test() { Bool } else { operands[0] }, operands)
            }
            Helper::Float(op, _) => (test(op.is_test()), &[Int]),
            Helper::Unicode(table) => (test(table.is_test()), &[Int]),
            Helper::Quotient | Helper::Remainder | Helper::Big => (Int, &[Int]),
            Helper::OpenChoice => (Bool, &[Any]),
            Helper::Seq(SeqOp::Len) | Helper::Find(_) => (Int, &[Any]),
            Helper::Seq(SeqOp::Slice | SeqOp::Remove) => (Any, &[Any, Int]),
            Helper::Seq(
                SeqOp::Get | SeqOp::Set | SeqOp::Splice | SeqOp::Insert | SeqOp::Repeat,
            )
            | Helper::Array(ArrayOp::Get | ArrayOp::Set, _) => (Any, &[Any, Int, Any]),
            _ => (Any, &[Any]),
        },
        _ => (Any, &[Any]),
    }
}

/// The parts that are read only to be tested for equality, as in generic code. They are scalars, and of which kind does not matter.
fn only_compared(function: &Function) -> FxHashSet<Register> {
    let is_equality = |op: &&Op| {
        matches!(
            op,
            Op::Let(_, Compute::Binary(BinaryOp::Equal | BinaryOp::NotEqual, ..))
        )
    };
    let ops = &function.code.ops;
    let mut compared = FxHashSet::default();
    for operand in ops.iter().filter(is_equality).flat_map(Op::operands) {
        if function
            .defined_at(operand)
            .is_some_and(|index| function.accesses[index].is_some())
        {
            compared.extend(operand.register());
        }
    }
    for operand in ops
        .iter()
        .filter(|op| !is_equality(op))
        .flat_map(Op::operands)
    {
        if let Some(register) = operand.register() {
            compared.remove(&register);
        }
    }
    compared
}

impl Sorts {
    pub fn new(program: &Program, functions: &[Function], calls: &DirectCalls) -> Sorts {
        let mut sorts = Sorts::default();

        for (id, function) in (0..).map(FunctionId).zip(functions) {
            let own = |operand: Operand| {
                operand
                    .register()
                    .map(|register| Place::Register(id, register))
            };
            for op in &function.code.ops {
                match op {
                    Op::Let(into, compute) => sorts.compute(program, id, *into, compute),
                    Op::Branch { condition, .. } => sorts.learn(own(*condition), Sort::Bool),
                    Op::Join { moves, .. } => {
                        for (into, value) in moves {
                            sorts.unite(Place::Register(id, *into), own(*value));
                        }
                    }
                    Op::Return(values) if calls.is_direct(id) => {
                        for (position, value) in values.iter().enumerate() {
                            sorts.unite(Place::Result(id, position), own(*value));
                        }
                    }
                    Op::Call {
                        into,
                        callee,
                        arguments,
                    } if let Some(callee) = calls.callee(*callee) => {
                        for (parameter, argument) in (0..).map(Register).zip(arguments) {
                            sorts.unite(Place::Register(callee, parameter), own(*argument));
                        }
                        for (position, result) in into.iter().flatten().enumerate() {
                            sorts.unite(
                                Place::Result(callee, position),
                                Some(Place::Register(id, *result)),
                            );
                        }
                        // A tail call needs no code after it, if both functions leave their results in the same registers.
                        if into.is_none() && calls.is_direct(id) {
                            for position in 0..calls.results(id) {
                                sorts.unite(
                                    Place::Result(id, position),
                                    Some(Place::Result(callee, position)),
                                );
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        for (id, function) in (0..).map(FunctionId).zip(functions) {
            for register in only_compared(function) {
                sorts.make_word(Place::Register(id, register));
            }
        }
        sorts
    }

    /// Apart from its class, of which other members may be moved to where a boolean is not an integer.
    fn make_word(&mut self, place: Place) {
        if self.sort(place) == Sort::Any {
            self.words.insert(place);
        }
    }

    fn compute(
        &mut self,
        program: &Program,
        function: FunctionId,
        into: Register,
        compute: &Compute,
    ) {
        let own = |operand: Operand| {
            operand
                .register()
                .map(|register| Place::Register(function, register))
        };
        let (result, operands) = signature(compute);
        // The rarer operations on floats take ranks, which is no reason to keep a float as one.
        if let Compute::Helper(Helper::Float(op, _), _) = compute
            && !is_native(*op)
        {
            let place = op.is_test().then_some(Place::Register(function, into));
            return self.learn(place, Sort::Bool);
        }
        self.learn(Some(Place::Register(function, into)), result);
        for (position, operand) in compute.operands().into_iter().enumerate() {
            self.learn(own(operand), operands[position.min(operands.len() - 1)]);
        }
        if let Compute::Binary(BinaryOp::Equal | BinaryOp::NotEqual, a, b) = *compute {
            for (one, other) in [(a, b), (b, a)] {
                match other
                    .constant()
                    .map(|index| &program.constants[index as usize])
                {
                    Some(Constant::Int(_)) => self.learn(own(one), Sort::Int),
                    Some(Constant::Bool(_)) => self.learn(own(one), Sort::Bool),
                    _ if let Some(one) = own(one) => self.unite(one, own(other)),
                    _ => {}
                }
            }
        }
    }

    fn root(&mut self, mut place: Place) -> Place {
        while let Some(&parent) = self.parents.get(&place) {
            if let Some(&grandparent) = self.parents.get(&parent) {
                self.parents.insert(place, grandparent);
            }
            place = parent;
        }
        place
    }

    fn learn(&mut self, place: Option<Place>, sort: Sort) {
        if let Some(place) = place {
            let (root, known) = (self.root(place), self.sort(place));
            self.sorts.insert(root, sort.max(known));
        }
    }

    fn unite(&mut self, one: Place, other: Option<Place>) {
        let Some(other) = other else { return };
        let (one, other) = (self.root(one), self.root(other));
        if one != other {
            self.parents.insert(other, one);
            let sort = self.sorts.remove(&other);
            self.learn(Some(one), sort.unwrap_or(Sort::Any));
        }
    }

    fn sort(&mut self, place: Place) -> Sort {
        let root = self.root(place);
        self.sorts.get(&root).copied().unwrap_or(Sort::Any)
    }

    pub fn of(&mut self, function: FunctionId, register: Register) -> Sort {
        let place = Place::Register(function, register);
        if self.words.contains(&place) {
            Sort::Int
        } else {
            self.sort(place)
        }
    }

    pub fn of_result(&mut self, function: FunctionId, position: usize) -> Sort {
        self.sort(Place::Result(function, position))
    }
}
