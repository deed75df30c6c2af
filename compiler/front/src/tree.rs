//! The typed core. Every dereference, borrow and conversion that Rust leaves implicit is written out.
//!
//! Some nodes belong to one stage only. `validate.rs` has the rules for each.

use std::rc::Rc;

pub use syntax::ast::{BinaryOp, UnaryOp};

pub use crate::float::Float;
use crate::ids::FunctionId;
pub use crate::intrinsic::{FloatFunction, Intrinsic, UnicodeTable};
use crate::ty::{Head, Ty};
use crate::{Int, Name, Span};

/// A function at its generic arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub(crate) function: FunctionId,
    pub(crate) arguments: Vec<Ty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(pub(crate) usize);

/// When a temporary is dropped.
#[derive(Clone, Copy, Debug)]
pub enum Lifetime {
    /// At the end of this scope.
    Until(ScopeId),
    /// With the variables of the `let` whose scope this is.
    After(ScopeId),
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Ty,
    pub span: Span,
    /// Declared `mut`.
    pub assignable: bool,
    /// Declared without a value.
    pub is_deferred: bool,
    /// Whether its own storage is assigned or mutably borrowed anywhere.
    pub changes: bool,
    /// Whether the compiler made it up.
    pub hidden: bool,
    /// For a drop flag, the variable of which it says whether it holds a value.
    pub(crate) flag_of: Option<LocalId>,
}

impl Local {
    pub fn is_drop_flag(&self) -> bool {
        self.flag_of.is_some()
    }

    pub(crate) fn hidden(name: impl Into<Name>, ty: Ty, span: Span) -> Local {
        Local {
            name: name.into(),
            ty,
            span,
            assignable: false,
            is_deferred: false,
            changes: false,
            hidden: true,
            flag_of: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    pub locals: Vec<Local>,
    pub parameters: Vec<Pattern>,
    pub result: Ty,
    pub value: Expr,
    /// Where a stepper stops in it. Later stages add statements, so these are noted while it is as it was written.
    pub breakpoints: Vec<Breakpoint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breakpoint {
    /// Before a statement, a block's last expression, or the body of an arm or a closure.
    Statement(Span),
    /// At the start of each turn of the `for` at `whole`.
    Turn { whole: Span, body: Span },
}

/// An expression of type `!` may stand where any type is wanted.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
    /// Whether the compiler put it there, as it does a coercion.
    pub(crate) is_implicit: bool,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer, or the code point of a `char`.
    Int(Int),
    Float(Float),
    Bool(bool),
    Str(Rc<str>),
    /// The value of a const parameter. Instances have none.
    ConstParameter(Ty),
    Local(LocalId),
    /// Of a tuple or a struct.
    Field(Box<Expr>, usize),
    /// Of a reference or a box.
    Deref(Box<Expr>),
    /// Of an array or a slice, by a `usize`.
    Index(Box<Expr>, Box<Expr>),
    /// A value as a place of its own.
    Temporary(Lifetime, Box<Expr>),
    /// Takes a value that is not `Copy` out of a place.
    Move(Box<Expr>),
    Borrow(bool, Box<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>),
    /// The fields are in the order written, which is the order of evaluation.
    Construct {
        variant: usize,
        fields: Vec<(usize, Expr)>,
        base: Option<Box<Expr>>,
    },
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// Between numbers, `bool` and `char`, or from an enum to its discriminant.
    Cast(Box<Expr>),
    /// Behind a pointer: an array to a slice, or a value to a `dyn` type.
    Unsize(Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    /// As in an assignment, the value is evaluated before the place.
    AssignOp(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Instance, Vec<Expr>),
    /// The callee is read where it is, and is not moved.
    CallValue(Box<Expr>, Vec<Expr>),
    Intrinsic(Intrinsic, Vec<Ty>, Vec<Expr>),
    Function(Instance),
    Closure(Box<Closure>),
    Block(Vec<Statement>, Box<Expr>),
    /// Its temporaries die once it has its value.
    Scope(ScopeId, Box<Expr>),
    /// The value of a `let`, or a condition. Its temporaries die once the pattern has failed, or else after
    /// the `let` or the code that the condition guards.
    Held(ScopeId, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Only in a condition or a guard.
    Let(Box<Pattern>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Labelled(Label, Box<Expr>),
    Loop(Label, Box<Expr>),
    While(Label, Box<Expr>, Box<Expr>),
    For(Box<For>),
    ForRange(Box<ForRange>),
    Break(Label, Box<Expr>),
    Continue(Label),
    Return(Box<Expr>),
    Panic(Rc<str>),
    DebugOnly(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Closure {
    pub is_move: bool,
    /// The types of what it captures by value.
    pub owned: Vec<Ty>,
    pub parameters: Vec<Pattern>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct For {
    pub label: Label,
    pub pattern: Pattern,
    pub items: Expr,
    /// What `into_iter` makes of the items.
    pub iterator: Ty,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct ForRange {
    pub label: Label,
    pub pattern: Pattern,
    pub start: Expr,
    pub end: Expr,
    pub inclusive: bool,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Let {
        pattern: Pattern,
        value: Option<Expr>,
        otherwise: Option<Box<Expr>>,
        span: Span,
    },
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    /// Of the value matched.
    pub ty: Ty,
    pub span: Span,
    /// Whether its `&` or its `ref` comes from a default binding mode.
    pub(crate) is_implicit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindBy {
    Value,
    Ref,
    Mut,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Any,
    Bind(LocalId, BindBy, Option<Box<Pattern>>),
    /// Both ends are included.
    Range(Int, Int),
    Float(FloatRange),
    Bool(bool),
    Str(Rc<str>),
    /// Some fields of a variant. A tuple or a struct is variant 0.
    Variant(usize, Vec<(usize, Pattern)>),
    Deref(Box<Pattern>),
    Slice {
        front: Vec<Pattern>,
        rest: Option<Box<Pattern>>,
        back: Vec<Pattern>,
    },
    Or(Vec<Pattern>),
    /// A constant that is not evaluated yet. Checked bodies have none.
    Constant(Box<Expr>),
    /// A range whose ends are not evaluated yet. Checked bodies have none.
    Between {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
}

/// It matches by `<=` and `<`, so `0.0` also matches `-0.0`, and nothing matches NaN.
#[derive(Clone, Copy, Debug)]
pub struct FloatRange {
    pub start: f64,
    pub end: f64,
    pub inclusive: bool,
}

impl FloatRange {
    pub(crate) fn contains(self, value: f64) -> bool {
        self.start <= value && (value < self.end || self.inclusive && value == self.end)
    }
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Ty, span: Span) -> Expr {
        Expr {
            kind,
            ty,
            span,
            is_implicit: true,
        }
    }

    pub fn unit(span: Span) -> Expr {
        Expr::new(ExprKind::Tuple(Vec::new()), Ty::unit(), span)
    }

    /// A variant from all its fields, in order.
    pub(crate) fn construct(ty: Ty, variant: usize, fields: Vec<Expr>, span: Span) -> Expr {
        Expr::new(
            ExprKind::Construct {
                variant,
                fields: fields.into_iter().enumerate().collect(),
                base: None,
            },
            ty,
            span,
        )
    }

    /// Takes the expression, and leaves `()` in its place.
    pub(crate) fn take(&mut self) -> Expr {
        std::mem::replace(self, Expr::unit(self.span))
    }

    pub(crate) fn wrap(self, ty: Ty, kind: impl FnOnce(Box<Expr>) -> ExprKind) -> Expr {
        let span = self.span;
        Expr::new(kind(Box::new(self)), ty, span)
    }

    /// Puts a node of the same type around it.
    pub(crate) fn enclose(&mut self, kind: impl FnOnce(Box<Expr>) -> ExprKind) {
        let ty = self.ty.clone();
        *self = self.take().wrap(ty, kind);
    }

    /// Takes off the marks that elaboration has put around it.
    pub(crate) fn unmark(&mut self) {
        while let ExprKind::Scope(_, inner)
        | ExprKind::Held(_, inner)
        | ExprKind::Temporary(_, inner)
        | ExprKind::Move(inner) = &mut self.kind
        {
            *self = inner.take();
        }
    }

    /// A copy with no marks anywhere in it.
    pub(crate) fn without_marks(&self) -> Expr {
        fn strip(expr: &mut Expr) {
            expr.unmark();
            expr.children_mut(strip);
        }
        let mut copy = self.clone();
        strip(&mut copy);
        copy
    }

    /// The tail alone, if there are no statements.
    pub(crate) fn block(statements: Vec<Statement>, mut tail: Expr) -> Expr {
        if !statements.is_empty() {
            tail.enclose(|tail| ExprKind::Block(statements, tail));
        }
        tail
    }

    /// Runs the steps, and then gives the value.
    pub(crate) fn sequence(steps: Vec<Expr>, value: Expr) -> Expr {
        Expr::block(steps.into_iter().map(Statement::Expr).collect(), value)
    }

    pub(crate) fn borrow(self, mutable: bool) -> Expr {
        let ty = Ty::reference(mutable, self.ty.clone());
        self.wrap(ty, |place| ExprKind::Borrow(mutable, place))
    }

    pub(crate) fn deref(self, ty: Ty) -> Expr {
        self.wrap(ty, ExprKind::Deref)
    }

    pub(crate) fn field(self, index: usize, ty: Ty) -> Expr {
        self.wrap(ty, |base| ExprKind::Field(base, index))
    }

    pub fn is_place(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Local(_)
                | ExprKind::Field(..)
                | ExprKind::Deref(_)
                | ExprKind::Index(..)
                | ExprKind::Temporary(..)
        )
    }
}

/// How a closure takes a place, from the weakest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CaptureMode {
    Shared,
    Mutable,
    ByValue,
}

impl Closure {
    /// A closure of type `fn()`.
    pub(crate) fn of_nothing(body: Expr) -> Expr {
        let ty = Ty::function(crate::CallKind::Pointer, Vec::new(), Ty::unit());
        body.wrap(ty, |body| {
            ExprKind::Closure(Box::new(Closure {
                is_move: false,
                owned: Vec::new(),
                parameters: Vec::new(),
                body: *body,
            }))
        })
    }
}

impl Statement {
    pub(crate) fn binding(pattern: Pattern, value: Expr) -> Statement {
        Statement::Let {
            span: pattern.span,
            pattern,
            value: Some(value),
            otherwise: None,
        }
    }
}

impl Pattern {
    pub fn new(kind: PatternKind, ty: Ty, span: Span) -> Pattern {
        Pattern {
            kind,
            ty,
            span,
            is_implicit: false,
        }
    }

    /// Whether its form alone shows that it matches every value.
    pub fn is_plain(&self) -> bool {
        !self.any(&mut |part| match &part.kind {
            PatternKind::Any | PatternKind::Bind(..) | PatternKind::Deref(_) => false,
            PatternKind::Variant(..) => *part.ty.head() != Head::Tuple,
            _ => true,
        })
    }

    /// Whether it binds a part of the matched value itself, not of what that refers to, in this way.
    pub fn binds_in_place(&self, way: BindBy) -> bool {
        let mut found = matches!(self.kind, PatternKind::Bind(_, by, _) if by == way);
        self.children(|child| {
            found |= !matches!(self.kind, PatternKind::Deref(_)) && child.binds_in_place(way)
        });
        found
    }

    pub fn variables(&self) -> Vec<LocalId> {
        let mut variables = Vec::new();
        self.any(&mut |part| {
            if let PatternKind::Bind(id, ..) = part.kind {
                variables.push(id);
            }
            false
        });
        variables
    }

    /// The variable, if the pattern is nothing more.
    pub fn variable(&self) -> Option<LocalId> {
        if let PatternKind::Bind(id, BindBy::Value, None) = self.kind {
            Some(id)
        } else {
            None
        }
    }

    pub(crate) fn bind(local: LocalId, ty: Ty, span: Span) -> Pattern {
        Pattern::new(PatternKind::Bind(local, BindBy::Value, None), ty, span)
    }

    /// A variant with all its fields, in order.
    pub(crate) fn variant(ty: Ty, variant: usize, fields: Vec<Pattern>, span: Span) -> Pattern {
        Pattern::new(
            PatternKind::Variant(variant, fields.into_iter().enumerate().collect()),
            ty,
            span,
        )
    }
}

/// A generic body that is ready for `mono`.
pub(crate) struct Checked {
    pub body: Body,
    /// The type behind each `impl Trait` of the result.
    pub hidden: Vec<Ty>,
}
