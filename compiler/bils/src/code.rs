//! A program as instructions, which the interpreter and the checker both evaluate.
//!
//! Each register has one definition: an instruction, or the joins that meet at one place. As a program
//! is lowered, jumps only go forward, a loop is a function that calls itself, and each call has one
//! argument and one result. The simplifier's passes say how they change that.

mod divergence;
mod lower;

pub use divergence::diverges;

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::helper::Helper;
use crate::{BinaryOp, Binding, Expr, Int, Meaning, Name, Origin, Stop, UnaryOp};

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// In the order in which they begin in the text. The first is the whole program, of `()`.
    pub functions: Vec<Code>,
    pub constants: Vec<Constant>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

/// The arguments are in the first registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Unit,
    Bool(bool),
    Int(Int),
    /// Its parts are earlier constants, as are a list's items.
    Tuple(Vec<u32>),
    List(Vec<u32>),
    /// A function that captures nothing.
    Function(FunctionId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    pub name: Option<Name>,
    /// The innermost origin around its text.
    pub origin: Option<Origin>,
    /// The function in whose text it stands.
    pub parent: Option<FunctionId>,
    /// The helper whose definition this is.
    pub helper: Option<Helper>,
    /// Whether a call of it is as good as a silent endless loop, under the program's meaning.
    pub diverges: bool,
    pub parameters: u32,
    pub capture_names: Vec<Name>,
    pub register_names: Vec<Option<Name>>,
    pub ops: Vec<Op>,
    /// For each instruction.
    pub sites: Vec<Site>,
    /// The registers that go round a loop which the simplifier has made.
    pub carried: BTreeMap<Register, Carried>,
}

/// What a register stands for at the start of each turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    /// Of the loop.
    pub site: Site,
    /// The variable, and the indices that lead to this part of it.
    pub part: Option<(Binding, Vec<usize>)>,
}

/// Where an instruction stands in the source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    /// The innermost origin around it.
    pub origin: Option<Origin>,
    /// The call that it was inlined at.
    pub caller: Option<Rc<Site>>,
}

impl Site {
    /// The innermost first.
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        std::iter::successors(Some(self), |site| site.caller.as_deref())
            .filter_map(|site| site.origin)
    }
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
    /// A tail call if it has no registers for its results.
    Call {
        into: Option<Vec<Register>>,
        callee: Operand,
        arguments: Vec<Operand>,
    },
    Return(Vec<Operand>),
    /// Goes on if the condition holds, and else jumps.
    Branch {
        condition: Operand,
        otherwise: usize,
    },
    /// Sets the registers all at once, and jumps to where several paths meet.
    Join {
        moves: Vec<(Register, Operand)>,
        target: usize,
    },
    Stop(Stop),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// A pointer to a value that never changes. It takes the place of an index into a list of nodes, but is no integer.
    Box(Operand),
    Unbox(Operand),
    /// Any helper but those that stay calls: `is_utf8`, the floats' support, and those that take a function or
    /// are named for a type.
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

impl Operand {
    pub fn register(self) -> Option<Register> {
        match self {
            Operand::Register(register) => Some(register),
            _ => None,
        }
    }

    pub fn constant(self) -> Option<u32> {
        match self {
            Operand::Constant(index) => Some(index),
            _ => None,
        }
    }
}

impl Code {
    /// Whether it, or a function in its text, may call it by its own name.
    pub fn names_itself(&self) -> bool {
        self.ops
            .iter()
            .any(|op| op.operands().contains(&Operand::Myself))
    }

    /// The name that a function of the source gives to a part of its argument.
    pub fn parameter_name(&self, position: usize) -> Option<&Name> {
        let part = Compute::Project(Operand::Register(Register(0)), position);
        self.ops.iter().find_map(|op| match op {
            Op::Let(into, own) if *own == part => self.register_names[into.0 as usize].as_ref(),
            _ => None,
        })
    }

    pub fn new_register(&mut self, name: Option<Name>) -> Register {
        self.register_names.push(name);
        Register(self.register_names.len() as u32 - 1)
    }
}

impl Compute {
    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Compute::Tuple(all) | Compute::Closure(_, all) | Compute::Helper(_, all) => {
                all.iter_mut().collect()
            }
            Compute::Binary(_, a, b) | Compute::Update(a, _, b) => vec![a, b],
            Compute::Unary(_, a)
            | Compute::Project(a, _)
            | Compute::IsEmpty(a)
            | Compute::Head(a)
            | Compute::Tail(a)
            | Compute::NewCell(a)
            | Compute::Load(a)
            | Compute::Box(a)
            | Compute::Unbox(a) => vec![a],
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        self.clone()
            .operands_mut()
            .into_iter()
            .map(|operand| *operand)
            .collect()
    }

    /// Whether it gives a value for all operands of the right types.
    pub fn is_total(&self) -> bool {
        match self {
            Compute::Binary(op, ..) => !matches!(op, BinaryOp::Divide | BinaryOp::Modulo),
            Compute::Helper(helper, _) => helper.is_total(),
            Compute::Unbox(_) => false,
            _ => true,
        }
    }
}

impl Op {
    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Op::Let(_, compute) => compute.operands_mut(),
            Op::Store { cell, value } => vec![cell, value],
            Op::Call {
                callee, arguments, ..
            } => std::iter::once(callee).chain(arguments).collect(),
            Op::Return(values) => values.iter_mut().collect(),
            Op::Join { moves, .. } => moves.iter_mut().map(|(_, value)| value).collect(),
            Op::Print(a) | Op::Write(a) | Op::Branch { condition: a, .. } => vec![a],
            Op::Stop(_) => Vec::new(),
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        self.clone()
            .operands_mut()
            .into_iter()
            .map(|operand| *operand)
            .collect()
    }

    /// The registers that it sets.
    pub fn results_mut(&mut self) -> Vec<&mut Register> {
        match self {
            Op::Let(into, _) => vec![into],
            Op::Call { into, .. } => into.iter_mut().flatten().collect(),
            Op::Join { moves, .. } => moves.iter_mut().map(|(into, _)| into).collect(),
            _ => Vec::new(),
        }
    }

    pub fn results(&self) -> Vec<Register> {
        self.clone()
            .results_mut()
            .into_iter()
            .map(|register| *register)
            .collect()
    }

    /// Where it may jump.
    pub fn target_mut(&mut self) -> Option<&mut usize> {
        match self {
            Op::Branch {
                otherwise: target, ..
            }
            | Op::Join { target, .. } => Some(target),
            _ => None,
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
