//! The syntax that the type checker reads: syn's, with byte spans and the built-in macros expanded.
//!
//! Whatever has no translation becomes a `Refused` node, which is an error only if it is reached.
//! The library's tree is stored without the spans of its names and types, which no message shows.
//! A variant that is not stored must come last in its enum, or serde numbers the others wrongly.

mod lazy;

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use crate::operator::{BinaryOp, UnaryOp};
use crate::{Diagnostic, Int, Name, Span};
pub use lazy::LazyFunction;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ident {
    pub name: Name,
    #[serde(skip, default = "Span::somewhere_in_library")]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Path {
    /// The `T` of `<T>::x` or `<T as Trait>::x`.
    pub qualifier: Option<Box<(Type, Option<Path>)>>,
    pub segments: Vec<Segment>,
    #[serde(skip, default = "Span::somewhere_in_library")]
    pub span: Span,
}

/// `Fn(A, B) -> R` has the argument `(A, B)` and the binding `Output = R`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Segment {
    pub ident: Ident,
    pub lifetimes: Vec<Lifetime>,
    pub arguments: Vec<Type>,
    pub bindings: Vec<(Ident, Type)>,
    pub constraints: Vec<(Ident, Vec<Path>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lifetime {
    Named(Name),
    Static,
    /// `'_`, or none where one is needed.
    Elided,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Type {
    pub kind: TypeKind,
    #[serde(skip, default = "Span::somewhere_in_library")]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeKind {
    Path(Path),
    Ref(Lifetime, bool, Box<Type>),
    Tuple(Vec<Type>),
    Array(Box<Type>, Box<Expr>),
    Slice(Box<Type>),
    Function(Vec<Type>, Box<Type>),
    /// `impl Trait` in a parameter: the function's generic parameter of this position.
    Anonymous(usize),
    /// `impl Trait` in a result: the function's opaque type of this position, and what it outlives.
    Opaque(usize, Option<Lifetime>),
    Dyn(Vec<Path>, Option<Lifetime>),
    Const(Box<Expr>),
    Never,
    Infer,
    #[serde(skip)]
    Refused(Box<Diagnostic>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Generics {
    pub lifetimes: Vec<Name>,
    pub parameters: Vec<GenericParameter>,
    pub bounds: Vec<(Type, Vec<Path>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GenericParameter {
    pub ident: Ident,
    /// The type of a const parameter.
    pub const_type: Option<Type>,
    pub default: Option<Type>,
    /// The `'a` of `T: 'a`.
    pub outlives: Option<Lifetime>,
}

#[derive(Debug, Default)]
pub struct File {
    pub items: Vec<Item>,
    /// Why the file may hold an `impl` that is not among its items.
    pub unread_impls: Option<Diagnostic>,
    /// Why any macro's name may mean another macro than std's.
    pub unread_macros: Option<Diagnostic>,
    /// The first construct that only edition 2021 accepts, as the error that 2024 gives.
    pub only_2021: Option<Diagnostic>,
    /// The first construct that only edition 2024 accepts, as the error that 2021 gives.
    pub only_2024: Option<Diagnostic>,
    pub is_no_std: bool,
    /// The crates that it may name besides std. Their code is not read.
    pub dependencies: Vec<String>,
    /// The names of its own macros, which imports may still name though their calls are expanded.
    pub macros: BTreeSet<Name>,
}

/// Where an item may be named. The modules that `pub(in …)` may give are its ancestors, so a count tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Public,
    /// In the module this many levels above the item's own: 1 for `pub(super)`.
    Above(usize),
    /// In the module this many levels below the root: 0 for `pub(crate)`.
    BelowRoot(usize),
}

impl Visibility {
    pub const PRIVATE: Visibility = Visibility::Above(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Types,
    Values,
    Macros,
}

impl Namespace {
    pub const ALL: [Namespace; 3] = [Namespace::Types, Namespace::Values, Namespace::Macros];
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Item {
    pub ident: Ident,
    pub visibility: Visibility,
    pub kind: ItemKind,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ItemKind {
    Function(Rc<LazyFunction>),
    Data(Rc<Data>),
    Trait(Rc<Trait>),
    Impl(Rc<Impl>),
    Alias(Rc<Alias>),
    Module(Vec<Item>),
    /// A path that ends in `self` imports only from the namespace of types.
    Use(Vec<Ident>),
    Glob(Vec<Ident>),
    /// A name that is an error to use.
    #[serde(skip)]
    Refused(&'static [Namespace], Diagnostic),
    #[serde(skip)]
    Unread(Rc<Unread>),
}

/// Text that may define items, and that we cannot read: a macro's call, or a glob under a `cfg`.
#[derive(Debug)]
pub struct Unread {
    pub cause: Diagnostic,
    /// All that it may define, if that can be told.
    pub names: Option<Vec<(Namespace, Name)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FunctionKind {
    Plain,
    /// A `const`: a function of nothing.
    Const,
    /// An immutable `static`, which is a function of nothing too.
    Static,
    /// A `static mut`, as the function that gives its first value.
    StaticMut,
    Intrinsic,
    Foreign,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Function {
    pub ident: Ident,
    pub visibility: Visibility,
    pub kind: FunctionKind,
    pub generics: Generics,
    pub has_self: bool,
    pub parameters: Vec<(Pattern, Type)>,
    pub result: Type,
    /// The bounds of each `impl Trait` in the result.
    pub opaques: Vec<Vec<Path>>,
    pub body: Option<Expr>,
    /// The items of each block that has some, and the nearest such block around it.
    pub scopes: Vec<(Option<usize>, Vec<Item>)>,
    /// Why it may not mean what it says. It is an error to use.
    #[serde(skip)]
    pub refused: Option<Diagnostic>,
    pub span: Span,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Data {
    pub ident: Ident,
    pub generics: Generics,
    pub is_enum: bool,
    pub variants: Vec<Variant>,
    pub derives: Vec<Path>,
    /// The words of its `#[repr]`, one of which may name the type of its discriminants.
    pub repr: Vec<Ident>,
    /// Whether it is a struct whose fields lie in order, each at its natural alignment.
    pub has_c_layout: bool,
    #[serde(skip)]
    pub refused: Option<Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Variant {
    pub ident: Ident,
    pub form: Form,
    pub fields: Vec<Field>,
    pub discriminant: Option<Expr>,
    pub is_default: bool,
}

/// How a struct or a variant writes its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Unit,
    Tuple,
    Named,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub visibility: Visibility,
    pub ty: Type,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Trait {
    pub ident: Ident,
    /// Supertraits are bounds on `Self`.
    pub generics: Generics,
    pub types: Vec<(Ident, Vec<Path>)>,
    pub functions: Vec<Rc<LazyFunction>>,

    #[serde(skip)]
    pub refused: Option<Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Impl {
    pub generics: Generics,
    pub of_trait: Option<Path>,
    pub self_type: Type,
    pub types: Vec<(Ident, Type)>,
    pub functions: Vec<Rc<LazyFunction>>,

    #[serde(skip)]
    pub refused: Option<Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Alias {
    pub generics: Generics,
    pub ty: Type,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Literal {
    /// With its suffix, which may be empty.
    Int(Int, Name),
    /// Its digits, and its suffix.
    Float(Name, Name),
    Bool(bool),
    Char(char),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ExprKind {
    Literal(Literal),
    Path(Path),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, Box<Expr>),
    Struct(Path, Vec<(Ident, Expr)>, Option<Box<Expr>>),
    Field(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    Deref(Box<Expr>),
    Borrow(bool, Box<Expr>),
    RawBorrow(bool, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Cast(Box<Expr>, Type),
    Assign(Box<Expr>, Box<Expr>),
    AssignOp(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    /// The receiver is the first argument.
    Method(Box<Segment>, Vec<Expr>),
    Closure(Box<Closure>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Block(Box<Block>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Let(Box<Pattern>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Loop(Option<Name>, Box<Expr>),
    While(Option<Name>, Box<Expr>, Box<Expr>),
    For(Option<Name>, Box<Pattern>, Box<Expr>, Box<Expr>),
    Break(Option<Name>, Option<Box<Expr>>),
    Continue(Option<Name>),
    Return(Option<Box<Expr>>),
    Try(Box<Expr>),
    /// With its message, whose holes are left as they are.
    Panic(Rc<str>),
    /// Runs only in a debug build.
    DebugOnly(Box<Expr>),
    /// What one of std's macros, of this name, expands to. It holds if the path names that macro.
    Expansion(Box<Path>, Name, Box<Expr>),
    /// `_`, on the left of an assignment.
    Ignore,
    #[serde(skip)]
    Refused(Box<Diagnostic>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Closure {
    pub is_move: bool,
    pub parameters: Vec<(Pattern, Option<Type>)>,
    pub result: Option<Type>,
    pub body: Expr,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Block {
    pub label: Option<Name>,
    /// An index into the function's `scopes`.
    pub scope: Option<usize>,
    pub statements: Vec<Statement>,
    pub tail: Option<Expr>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Statement {
    Let(Box<Let>),
    Expr { expr: Expr, has_semicolon: bool },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Let {
    pub pattern: Pattern,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
    pub otherwise: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PatternKind {
    Any,
    Rest,
    Name {
        ident: Ident,
        by_ref: bool,
        mutable: bool,
        inner: Option<Box<Pattern>>,
    },
    /// A literal, perhaps negated.
    Literal(Box<Expr>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Path(Path),
    Tuple(Vec<Pattern>),
    TupleStruct(Path, Vec<Pattern>),
    Struct {
        path: Path,
        fields: Vec<(Ident, Pattern)>,
        has_rest: bool,
    },
    Ref(bool, Box<Pattern>),
    Slice(Vec<Pattern>),
    Or(Vec<Pattern>),
    #[serde(skip)]
    Refused(Box<Diagnostic>),
}

impl Type {
    /// The first `&` that has no lifetime, apart from those in the signatures of function types.
    pub fn elided_reference(&self) -> Option<Span> {
        match &self.kind {
            TypeKind::Ref(Lifetime::Elided, ..) => Some(self.span),
            TypeKind::Ref(_, _, inner) | TypeKind::Array(inner, _) | TypeKind::Slice(inner) => {
                inner.elided_reference()
            }
            TypeKind::Tuple(parts) => parts.iter().find_map(Type::elided_reference),
            TypeKind::Path(path) => path
                .segments
                .last()?
                .arguments
                .iter()
                .find_map(Type::elided_reference),
            _ => None,
        }
    }
}

impl Segment {
    pub fn new(name: &str, span: Span) -> Segment {
        Segment::from(Ident {
            name: name.into(),
            span,
        })
    }
}

impl From<Ident> for Segment {
    fn from(ident: Ident) -> Segment {
        Segment {
            ident,
            lifetimes: Vec::new(),
            arguments: Vec::new(),
            bindings: Vec::new(),
            constraints: Vec::new(),
        }
    }
}

impl Path {
    pub fn new(names: &[&str], span: Span) -> Path {
        Path {
            qualifier: None,
            segments: names.iter().map(|name| Segment::new(name, span)).collect(),
            span,
        }
    }

    pub fn idents(&self) -> impl Iterator<Item = &Ident> {
        self.segments.iter().map(|segment| &segment.ident)
    }

    pub fn as_ident(&self) -> Option<&Ident> {
        match (&self.qualifier, &self.segments[..]) {
            (None, [segment]) if segment.arguments.is_empty() => Some(&segment.ident),
            _ => None,
        }
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let names: Vec<&str> = self
            .segments
            .iter()
            .map(|segment| &*segment.ident.name)
            .collect();
        f.write_str(&names.join("::"))
    }
}
