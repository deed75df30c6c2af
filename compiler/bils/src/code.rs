//! A program as instructions, which the interpreter and the checker both evaluate.
//!
//! Within a function, jumps only go forward and each register is written once on any path.

mod divergence;
mod lower;

use crate::helper::Helper;
use crate::{BinaryOp, Expr, Int, Meaning, Name, Origin, Stop, UnaryOp};

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// In the order in which they begin in the text. The first is the whole program, of `()`.
    pub functions: Vec<Code>,
    pub constants: Vec<Constant>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

/// The argument is in register 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Unit,
    Bool(bool),
    Int(Int),
    Nil,
    /// A function that captures nothing.
    Function(FunctionId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub name: Option<Name>,
    /// The function in whose text it stands.
    pub parent: Option<FunctionId>,
    /// The helper whose definition this is.
    pub helper: Option<Helper>,
    /// Whether a call of it is as good as a silent endless loop, under the program's meaning.
    pub diverges: bool,
    pub capture_names: Vec<Name>,
    pub register_names: Vec<Option<Name>>,
    pub ops: Vec<Op>,
    /// For each instruction, the innermost origin around it.
    pub origins: Vec<Option<Origin>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Operand {
    Register(Register),
    Capture(u32),
    Constant(u32),
    /// The running function.
    Myself,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Let(Register, Compute),
    Store {
        cell: Operand,
        value: Operand,
    },
    /// `_print_`, which is for debugging and is never compared.
    Print(Operand),
    /// Adds a list of bytes to the output of [`Meaning::Traces`].
    Write(Operand),
    /// A tail call if it has no register for its result.
    Call {
        into: Option<Register>,
        callee: Operand,
        argument: Operand,
    },
    Return(Operand),
    /// Goes on if the condition holds, and else jumps.
    Branch {
        condition: Operand,
        otherwise: usize,
    },
    /// Ends an arm of a branch.
    Join {
        into: Register,
        value: Operand,
        target: usize,
    },
    Stop(Stop),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Compute {
    /// Only `-` and `not`.
    Unary(UnaryOp, Operand),
    Binary(BinaryOp, Operand, Operand),
    Tuple(Vec<Operand>),
    Project(Operand, usize),
    Update(Operand, usize, Operand),
    IsEmpty(Operand),
    Head(Operand),
    Tail(Operand),
    NewCell(Operand),
    Load(Operand),
    Closure(FunctionId, Vec<Operand>),
    /// Any helper but `is_utf8`, those that take a function and the floats' support, which run as they are defined.
    Helper(Helper, Vec<Operand>),
}

impl Program {
    /// The expression must have passed the type check. If it has not, the program may get stuck.
    pub fn new(expr: &Expr) -> Program {
        Program::with_meaning(expr, &Meaning::Contextual)
    }

    pub fn with_meaning(expr: &Expr, meaning: &Meaning) -> Program {
        lower::lower(expr, meaning)
    }

    pub fn code(&self, function: FunctionId) -> &Code {
        &self.functions[function.0 as usize]
    }

    /// Whether `inner` is `outer`, or stands in its text.
    pub fn encloses(&self, outer: FunctionId, inner: FunctionId) -> bool {
        std::iter::successors(Some(inner), |function| self.code(*function).parent)
            .any(|function| function == outer)
    }

    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.functions.iter().flat_map(|code| &code.ops)
    }

    pub fn can_be_undefined(&self) -> bool {
        self.ops().any(|op| matches!(op, Op::Stop(Stop::Undefined)))
    }
}

impl Op {
    pub fn operands(&self) -> Vec<Operand> {
        match self {
            Op::Let(
                _,
                Compute::Tuple(all) | Compute::Closure(_, all) | Compute::Helper(_, all),
            ) => all.clone(),
            Op::Let(_, Compute::Binary(_, a, b) | Compute::Update(a, _, b))
            | Op::Store { cell: a, value: b }
            | Op::Call {
                callee: a,
                argument: b,
                ..
            } => vec![*a, *b],
            Op::Let(_, Compute::Unary(_, a) | Compute::Project(a, _) | Compute::IsEmpty(a))
            | Op::Let(
                _,
                Compute::Head(a) | Compute::Tail(a) | Compute::NewCell(a) | Compute::Load(a),
            )
            | Op::Print(a)
            | Op::Write(a)
            | Op::Return(a)
            | Op::Branch { condition: a, .. }
            | Op::Join { value: a, .. } => vec![*a],
            Op::Stop(_) => Vec::new(),
        }
    }

    /// The instructions that can follow this one, which stands at `index`.
    pub fn successors(&self, index: usize) -> Vec<usize> {
        match self {
            Op::Return(_) | Op::Stop(_) | Op::Call { into: None, .. } => Vec::new(),
            Op::Branch { otherwise, .. } => vec![index + 1, *otherwise],
            Op::Join { target, .. } => vec![*target],
            _ => vec![index + 1],
        }
    }
}
