//! The syntax tree. Chains of `let` and `;` are flat, so long programs do not make deep trees.

use std::fmt;
use std::rc::Rc;

/// An exact integer of any size.
pub type Int = dashu_int::IBig;

pub type Name = Rc<str>;

/// One binder of a tree. Its namesakes are other bindings: a name is shared, and never copied, by the instructions and
/// by each pass over them, so its address tells which binder it came from.
#[derive(Clone, Debug)]
pub struct Binding(pub Name);

impl PartialEq for Binding {
    fn eq(&self, other: &Binding) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Two programs to compare: `left |||_ty right`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub left: Expr,
    pub right: Expr,
    pub ty: Option<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Unit,
    Bool,
    Int,
    Tuple(Vec<Type>),
    List(Box<Type>),
    Function(Box<Type>, Box<Type>),
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let part = |ty: &Type| match ty {
            Type::Tuple(_) | Type::Function(..) => format!("({ty})"),
            _ => ty.to_string(),
        };
        match self {
            Type::Unit => out.write_str("unit"),
            Type::Bool => out.write_str("bool"),
            Type::Int => out.write_str("int"),
            Type::Tuple(parts) => {
                out.write_str(&parts.iter().map(part).collect::<Vec<_>>().join(" * "))
            }
            Type::List(element) => write!(out, "{} list", part(element)),
            Type::Function(from, to) => write!(out, "{} -> {}", part(from), part(to)),
        }
    }
}

/// An index into a table that the maker of the tree keeps. This crate only passes it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(pub u32);

/// What a node carries besides its meaning. Trees that differ only in marks are equal.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub origin: Option<Origin>,
    /// Printed on a line above a step or a top-level function, and inline after anything else.
    pub comment: Option<Rc<str>>,
}

impl PartialEq for Mark {
    fn eq(&self, _: &Mark) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub mark: Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Unit,
    Bool(bool),
    /// Never negative: the minus sign is an operator.
    Int(Int),
    Nil,
    Bot(Stop),
    Var(Name),
    /// `!name`
    Deref(Name),
    /// `name := value`
    Assign(Name, Box<Expr>),
    Tuple(Vec<Expr>),
    /// `tuple[index/arity]`
    Project {
        tuple: Box<Expr>,
        index: usize,
        arity: usize,
    },
    /// `tuple[index/arity := value]`
    Update {
        tuple: Box<Expr>,
        index: usize,
        arity: usize,
        value: Box<Expr>,
    },
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// A missing `else` is `()`.
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `match list with [] -> empty | head :: tail -> cons`
    Match {
        list: Box<Expr>,
        empty: Box<Expr>,
        head: Binder,
        tail: Binder,
        cons: Box<Expr>,
    },
    /// `fun x -> body`, or `fun name x -> body`, which may call itself by that name.
    Fun(Option<Name>, Box<Function>),
    Apply(Box<Expr>, Box<Expr>),
    /// `_sync_ {invariant}`, a function of `()` that does nothing.
    Sync(Option<Box<Invariant>>),
    /// At least one step, then a result that is not itself a block. Made by [`Expr::block`].
    Block(Vec<Step>, Box<Expr>),
}

/// Why a `_bot_` never returns. The text of a program does not record it, and no [`crate::Meaning`]
/// tells the first three apart.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub enum Stop {
    #[default]
    Plain,
    Panic,
    /// The caller gave a value, or made a call, that the types rule out.
    Rejected,
    /// Undefined behaviour, which no verdict may hide.
    Undefined,
}

impl PartialEq for Stop {
    fn eq(&self, _: &Stop) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub kind: StepKind,
    pub mark: Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    /// `let x = value in`
    Let(Binder, Expr),
    /// `let (a, b) = value in`
    LetTuple(Vec<Binder>, Expr),
    /// `let name x = body in`, or `let rec`
    LetFun {
        name: Name,
        recursive: bool,
        function: Function,
    },
    /// `ref x = value in`
    Ref(Name, Expr),
    /// `effect;`
    Do(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Binder {
    Name(Name),
    /// `_`
    Ignore,
    /// `()`, as a parameter or a part of a tuple.
    Unit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub parameter: Binder,
    pub invariant: Option<Box<Invariant>>,
    pub body: Expr,
}

/// A hint for a proof: `{names | location as pattern; ... | condition}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Invariant {
    pub names: Vec<Name>,
    pub locations: Vec<(Name, Expr)>,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    Not,
    First,
    Second,
    Print,
}

/// Both operands are always evaluated, left first, even for `&&` and `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    And,
    Or,
    Implies,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Cons,
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Expr {
        Expr {
            kind,
            mark: Mark::default(),
        }
    }
}

impl From<StepKind> for Step {
    fn from(kind: StepKind) -> Step {
        Step {
            kind,
            mark: Mark::default(),
        }
    }
}

impl Expr {
    /// Joins steps and a result, keeping the chain flat.
    pub fn block(mut steps: Vec<Step>, result: Expr) -> Expr {
        if steps.is_empty() {
            return result;
        }
        match result.kind {
            ExprKind::Block(more, last) => {
                steps.extend(more);
                ExprKind::Block(steps, last).into()
            }
            _ => ExprKind::Block(steps, Box::new(result)).into(),
        }
    }
}

impl Type {
    /// Whether it is made of tuples, integers, booleans and `()` alone.
    pub fn is_flat(&self) -> bool {
        match self {
            Type::Tuple(parts) => parts.iter().all(Type::is_flat),
            _ => matches!(self, Type::Unit | Type::Bool | Type::Int),
        }
    }

    pub fn holds_list(&self) -> bool {
        match self {
            Type::Tuple(parts) => parts.iter().any(Type::holds_list),
            _ => matches!(self, Type::List(_)),
        }
    }

    pub fn holds_function(&self) -> bool {
        match self {
            Type::Tuple(parts) => parts.iter().any(Type::holds_function),
            Type::List(item) => item.holds_function(),
            _ => matches!(self, Type::Function(..)),
        }
    }
}
