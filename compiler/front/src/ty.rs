//! Types, and the predicates about them.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

pub use crate::float::FloatTy;
use crate::ids::{DataId, FunctionId, TraitId};
use crate::{CallKind, Int, Name};

#[derive(Clone)]
pub struct Ty(Rc<Node>);

struct Node {
    head: Head,
    arguments: Vec<Ty>,
    flags: u8,
    size: u32,
    hash: u64,
}

/// What a type is made with. Its arguments are kept beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
    Never,
    Tuple,
    /// The element, then the length.
    Array,
    Slice,
    /// `&mut T` if the flag is set.
    Ref(bool),
    Data(DataId, Name),
    /// The parameters, then the result. Functions and closures are pointers; other kinds are `dyn`.
    Function(CallKind, Option<ClosureId>),
    /// The trait's arguments after `Self`, then its associated types in the order declared.
    Dyn(TraitId, Name),
    /// The value of a const argument.
    Const(Int),
    Parameter(usize, Name),
    /// An associated type, with the trait's arguments.
    Projection(TraitId, Name),
    /// An `impl Trait` result, with the function's arguments.
    Opaque(FunctionId, usize),
    Variable(usize),
    /// An error was reported here, so nothing more is said about it.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClosureId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntTy {
    pub name: &'static str,
    pub signed: bool,
    pub bits: u32,
}

impl IntTy {
    pub const U8: IntTy = IntTy::new("u8", 8);
    pub const I32: IntTy = IntTy::new("i32", 32);
    pub const I64: IntTy = IntTy::new("i64", 64);
    pub const ISIZE: IntTy = IntTy::new("isize", 64);
    pub const USIZE: IntTy = IntTy::new("usize", 64);
    pub const I128: IntTy = IntTy::new("i128", 128);
    pub const U128: IntTy = IntTy::new("u128", 128);
    pub(crate) const ALL: [IntTy; 12] = [
        IntTy::new("i8", 8),
        IntTy::new("i16", 16),
        IntTy::I32,
        IntTy::new("i64", 64),
        IntTy::I128,
        IntTy::ISIZE,
        IntTy::U8,
        IntTy::new("u16", 16),
        IntTy::new("u32", 32),
        IntTy::new("u64", 64),
        IntTy::U128,
        IntTy::USIZE,
    ];

    const fn new(name: &'static str, bits: u32) -> IntTy {
        IntTy {
            name,
            signed: name.as_bytes()[0] == b'i',
            bits,
        }
    }

    pub fn named(name: &str) -> Option<IntTy> {
        IntTy::ALL.into_iter().find(|int| int.name == name)
    }

    pub fn min(self) -> Int {
        if self.signed {
            -(Int::ONE << (self.bits as usize - 1))
        } else {
            Int::ZERO
        }
    }

    pub fn max(self) -> Int {
        (Int::ONE << (self.bits as usize - usize::from(self.signed))) - 1
    }

    pub(crate) fn is_pointer_sized(self) -> bool {
        matches!(self.name, "usize" | "isize")
    }

    pub fn contains(self, value: &Int) -> bool {
        (self.min()..=self.max()).contains(value)
    }

    pub fn wrap(self, value: Int) -> Int {
        ((value - self.min()) & ((Int::ONE << self.bits as usize) - 1)) + self.min()
    }
}

pub(crate) const HAS_VARIABLE: u8 = 1;
pub(crate) const HAS_PARAMETER: u8 = 2;
pub(crate) const HAS_PROJECTION: u8 = 4;
pub(crate) const HAS_OPAQUE: u8 = 8;
pub(crate) const HAS_CLOSURE: u8 = 16;
pub(crate) const HAS_ERROR: u8 = 32;

impl Ty {
    pub(crate) const LARGEST_SHOWN: u32 = 200;

    pub fn new(head: Head, arguments: Vec<Ty>) -> Ty {
        let own = match head {
            Head::Variable(_) => HAS_VARIABLE,
            Head::Parameter(..) => HAS_PARAMETER,
            Head::Projection(..) => HAS_PROJECTION,
            Head::Opaque(..) => HAS_OPAQUE,
            Head::Function(_, Some(_)) => HAS_CLOSURE,
            Head::Error => HAS_ERROR,
            _ => 0,
        };
        let flags = arguments.iter().fold(own, |flags, ty| flags | ty.0.flags);
        let size = arguments
            .iter()
            .fold(1, |size: u32, ty| size.saturating_add(ty.0.size));
        let hash = rustc_hash::FxBuildHasher.hash_one((&head, &arguments));
        Ty(Rc::new(Node {
            head,
            arguments,
            flags,
            size,
            hash,
        }))
    }

    pub fn head(&self) -> &Head {
        &self.0.head
    }

    pub fn arguments(&self) -> &[Ty] {
        &self.0.arguments
    }

    /// The element of an array or a slice, or what a pointer points to.
    pub fn inner(&self) -> &Ty {
        &self.0.arguments[0]
    }

    pub fn unit() -> Ty {
        Head::Tuple.into()
    }

    pub fn int(int: IntTy) -> Ty {
        Head::Int(int).into()
    }

    pub fn tuple(parts: Vec<Ty>) -> Ty {
        Ty::new(Head::Tuple, parts)
    }

    pub fn reference(mutable: bool, target: Ty) -> Ty {
        Ty::new(Head::Ref(mutable), vec![target])
    }

    pub fn slice(element: Ty) -> Ty {
        Ty::new(Head::Slice, vec![element])
    }

    pub fn array(element: Ty, length: usize) -> Ty {
        Ty::new(
            Head::Array,
            vec![element, Head::Const(length.into()).into()],
        )
    }

    pub(crate) fn function(kind: CallKind, mut parameters: Vec<Ty>, result: Ty) -> Ty {
        parameters.push(result);
        Ty::new(Head::Function(kind, None), parameters)
    }

    /// The parameters and the result of a function type.
    pub fn signature(&self) -> (&[Ty], &Ty) {
        let (result, parameters) = self
            .arguments()
            .split_last()
            .expect("a function type has a result");
        (parameters, result)
    }

    /// The const argument that stands for one of the entry's lengths, by its position among those. No `usize` is negative.
    pub(crate) fn open_length(position: usize) -> Ty {
        Head::Const(-crate::Int::from(position + 1)).into()
    }

    /// The position of the open length that it is, or that it is an array of. A const must be of type `usize`.
    pub fn as_open_length(&self) -> Option<usize> {
        match self.head() {
            Head::Const(value) => usize::try_from(-value - 1).ok(),
            Head::Array => self.arguments()[1].as_open_length(),
            _ => None,
        }
    }

    /// Nothing for an array of an open length.
    pub fn array_length(&self) -> Option<usize> {
        match (self.head(), self.arguments().last()?.head()) {
            (Head::Array, Head::Const(length)) => length.try_into().ok(),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<IntTy> {
        if let Head::Int(int) = self.head() {
            Some(*int)
        } else {
            None
        }
    }

    pub fn as_float(&self) -> Option<FloatTy> {
        if let Head::Float(float) = self.head() {
            Some(*float)
        } else {
            None
        }
    }

    pub fn is_unit(&self) -> bool {
        *self.head() == Head::Tuple && self.arguments().is_empty()
    }

    pub fn is_never(&self) -> bool {
        *self.head() == Head::Never
    }

    pub fn is_scalar(&self) -> bool {
        matches!(
            self.head(),
            Head::Int(_) | Head::Float(_) | Head::Bool | Head::Char
        )
    }

    /// The least and the greatest value of an integer type or of `char`.
    pub fn scalar_range(&self) -> Option<(Int, Int)> {
        match self.head() {
            Head::Int(int) => Some((int.min(), int.max())),
            Head::Char => Some((Int::ZERO, u32::from(char::MAX).into())),
            _ => None,
        }
    }

    /// One word for the type, fit for a part of a name.
    pub fn short_name(&self) -> Name {
        match self.head() {
            Head::Data(_, name) | Head::Dyn(_, name) | Head::Parameter(_, name) => name.clone(),
            Head::Tuple => "tuple".into(),
            Head::Array => "array".into(),
            Head::Slice => "slice".into(),
            Head::Ref(_) => self.inner().short_name(),
            _ if self.is_scalar() => self.to_string().into(),
            _ => "value".into(),
        }
    }

    pub(crate) fn has(&self, flags: u8) -> bool {
        self.0.flags & flags != 0
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.size
    }

    pub(crate) fn map(&self, change: impl FnMut(&Ty) -> Ty) -> Ty {
        Ty::new(
            self.head().clone(),
            self.arguments().iter().map(change).collect(),
        )
    }

    pub(crate) fn substitute(&self, arguments: &[Ty]) -> Ty {
        match self.head() {
            _ if !self.has(HAS_PARAMETER) => self.clone(),
            Head::Parameter(index, _) => arguments
                .get(*index)
                .cloned()
                .unwrap_or_else(|| Head::Error.into()),
            _ => self.map(|ty| ty.substitute(arguments)),
        }
    }

    pub(crate) fn any(&self, test: &mut impl FnMut(&Ty) -> bool) -> bool {
        test(self) || self.arguments().iter().any(|ty| ty.any(test))
    }
}

impl From<Head> for Ty {
    fn from(head: Head) -> Ty {
        Ty::new(head, Vec::new())
    }
}

impl PartialEq for Ty {
    fn eq(&self, other: &Ty) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || self.0.hash == other.0.hash
                && self.head() == other.head()
                && self.arguments() == other.arguments()
    }
}

impl Eq for Ty {}

impl Hash for Ty {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |types: &[Ty]| {
            types
                .iter()
                .map(Ty::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let arguments = self.arguments();
        match self.head() {
            _ if self.size() > Ty::LARGEST_SHOWN => f.write_str("..."),
            Head::Bool => f.write_str("bool"),
            Head::Char => f.write_str("char"),
            Head::Int(int) => f.write_str(int.name),
            Head::Float(float) => f.write_str(float.name()),
            Head::Never => f.write_str("!"),
            Head::Tuple if arguments.len() == 1 => write!(f, "({},)", self.inner()),
            Head::Tuple => write!(f, "({})", list(arguments)),
            Head::Array => write!(f, "[{}; {}]", arguments[0], arguments[1]),
            Head::Slice => write!(f, "[{}]", self.inner()),
            Head::Ref(mutable) => {
                write!(f, "&{}{}", if *mutable { "mut " } else { "" }, self.inner())
            }
            Head::Data(_, name) if &**name == "ConstPointer" => {
                write!(f, "*const {}", list(arguments))
            }
            Head::Data(_, name) if &**name == "MutPointer" => write!(f, "*mut {}", list(arguments)),
            Head::Data(_, name) if !arguments.is_empty() => {
                write!(f, "{name}<{}>", list(arguments))
            }
            Head::Data(_, name) | Head::Parameter(_, name) => f.write_str(name),
            Head::Function(kind, _) => {
                let (parameters, result) = self.signature();
                match kind {
                    CallKind::Pointer => write!(f, "fn({})", list(parameters))?,
                    kind => write!(f, "dyn {kind:?}({})", list(parameters))?,
                }
                if result.is_unit() {
                    Ok(())
                } else {
                    write!(f, " -> {result}")
                }
            }
            Head::Dyn(_, name) => write!(f, "dyn {name}"),
            Head::Const(value) => write!(f, "{value}"),
            Head::Projection(_, name) => write!(f, "{}::{name}", self.inner()),
            Head::Opaque(..) => f.write_str("impl Trait"),
            Head::Variable(_) | Head::Error => f.write_str("_"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    /// The first argument is `Self`.
    Implements(TraitId, Vec<Ty>),
    /// A projection, and the type that it stands for.
    Equals(Ty, Ty),
    /// A type, and the `dyn` function type whose calls it answers.
    Callable(Ty, Ty),
}

impl Predicate {
    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Predicate {
        match self {
            Predicate::Implements(id, arguments) => {
                Predicate::Implements(*id, arguments.iter().map(change).collect())
            }
            Predicate::Equals(projection, ty) => {
                Predicate::Equals(projection.map(&mut change), change(ty))
            }
            Predicate::Callable(ty, signature) => {
                Predicate::Callable(change(ty), change(signature))
            }
        }
    }

    pub fn substitute(&self, arguments: &[Ty]) -> Predicate {
        self.map(|ty| ty.substitute(arguments))
    }

    pub fn subject(&self) -> &Ty {
        match self {
            Predicate::Implements(_, arguments) => &arguments[0],
            Predicate::Equals(projection, _) => projection.inner(),
            Predicate::Callable(ty, _) => ty,
        }
    }
}

/// `as`, to an integer.
pub(crate) fn saturate(value: f64, to: IntTy) -> Int {
    let whole = if value < 0.0 {
        Int::from(value as i128)
    } else {
        Int::from(value as u128)
    };
    whole.clamp(to.min(), to.max())
}
