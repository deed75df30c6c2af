//! How Rust values look in bils at the boundary, where the caller meets the entry function.
//!
//! To *pack* parts is to make `()` of none, the part itself of one, and a tuple of more.

use std::rc::Rc;

use bils::helper::{Format, Width};
use front::{LangType, Sample};

/// The entry wrapper's interface.
///
/// Its argument packs the parameters, the list of each pool, and then one spare integer if `spare_input` is set.
/// Its result packs the returned value, the final value of each parameter that is `written`,
/// the final list of each pool, and the bytes printed if `prints` is set.
#[derive(Clone, Debug)]
pub struct Boundary {
    pub parameters: Vec<Parameter>,
    pub result: Shape,
    pub pools: Vec<Pool>,
    pub spare_input: bool,
    pub prints: bool,

    pub samples: Vec<Sample>,
    /// The parameters that are raw pointers in this side, by position. Each has the shape of an optional
    /// reference, which is not all that it can be, so here too agreement proves nothing.
    pub pointers: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// The left side's name for it, or `argN` for a pattern.
    pub name: String,
    pub shape: Shape,
    /// Whether it holds a `&mut`, so that its final value is part of the result.
    pub written: bool,
}

impl Boundary {
    /// How many values its argument packs.
    pub fn input_count(&self) -> usize {
        self.parameters.len() + self.pools.len() + usize::from(self.spare_input)
    }
}

/// The values of one type that pointers in the signature may share, as a list. A pointer to one is its index.
///
/// In the result, the input's entries keep their places. New ones follow in the order in which they are reached, so
/// results that differ only in where they were allocated are equal.
#[derive(Clone, Debug)]
pub struct Pool {
    pub target: Shape,
    /// `std::rc::Rc` or `std::sync::Arc`, unless only references lead here.
    pub owner: Option<String>,
    /// Whether an entry also has a strong and a weak count. Going in, they count the handles that the caller keeps.
    /// Coming out they count all. An entry of which the caller has kept no handle, or that has been dropped, then has
    /// fillers in its place, and is a new one if it is reached.
    pub is_counted: bool,
    /// How many entries the parameters can lead to, if that is few. An input has no more.
    pub most_entries: Option<usize>,
}

impl Pool {
    pub fn entry(&self) -> Shape {
        if !self.is_counted {
            return self.target.clone();
        }
        let count = Shape::Int(Width::named("u32").expect("`u32` is a width"));
        Shape::Tuple(vec![self.target.clone(), count.clone(), count])
    }

    pub fn list(&self) -> Shape {
        Shape::Slice(Box::new(self.entry()))
    }
}

/// A pointer to an entry of a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: LinkKind,
    pub pool: usize,
    /// Whether handles are counted, and the caller only lends this one. It is then one of the handles that the caller
    /// keeps, or that an entry holds. Several may be the same one, so the guard lets in inputs that Rust cannot make.
    pub is_lent: bool,
    /// Whether it is a strong handle in an entry of the same pool, and in no cell. Rust cannot close a cycle of those,
    /// so in an input it leads to a later entry.
    pub leads_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Ref,
    Strong,
    /// It is -1 if it leads nowhere.
    Weak,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Int(Width),
    /// Its rank.
    Float(Format),
    Bool,
    /// Its code point.
    Char,
    /// `!`, as `()`.
    Never,
    /// The parts, packed.
    Tuple(Vec<Shape>),
    /// The elements, packed.
    Array(Box<Shape>, usize),
    /// `[T]`, as a list.
    Slice(Box<Shape>),
    /// `str`, as a list of UTF-8 bytes.
    Str,
    /// `&T`, as the `T`.
    Ref(Box<Shape>),
    /// `&mut T`, as the `T`.
    Mut(Box<Shape>),
    /// A returned `&mut T`: a pair of the `T` and a value that is equal only for the same place.
    Place(Box<Shape>),
    /// A type of std whose fields are private, such as `std::vec::Vec`, with its type arguments.
    /// It is laid out as `inner`: a `Slice` for a vector, `Str` for a string, the `T` for a box.
    Std {
        kind: StdKind,
        lang: LangType,
        /// As std names it, which tells `Arc` from `Rc` and `HashMap` from `BTreeMap`.
        path: String,
        arguments: Vec<Shape>,
        inner: Box<Shape>,
    },
    /// A struct or an enum.
    Data(Rc<DataShape>),
    /// A struct or an enum that contains itself, as a list of packed nodes with the root last.
    /// An input's nodes may be shared. An output has each node once for each use, in post-order.
    Nodes(Rc<DataShape>),
    /// Where the nearest enclosing `Nodes` contains itself: the index of an earlier node.
    Child,
    Link(Link),
    /// A callback or a returned closure, as a function of its packed parameters.
    Function(Rc<FunctionShape>),
    /// A value with no Rust text, named by its type. Only a traced variable or a type argument has it.
    Opaque(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StdKind {
    /// A vector, a string, a box or an `Rc`.
    Container,
    /// A `VecDeque` or a `LinkedList`, whose one field is a vector.
    Deque,
    Cell,
    /// It is laid out as its contents and a number: 1 if it is borrowed, -1 if mutably, and else 0.
    RefCell {
        may_be_borrowed: bool,
    },
    Map {
        is_hashed: bool,
    },
    Set {
        is_hashed: bool,
    },
    /// An error, which only std can make.
    Error,
    /// A `Box<dyn Error>` or an `io::Error`: its `Display` text, its `Debug` text, and a list of the two for its sources.
    ErrorText,
    /// Seconds, and nanoseconds below a billion.
    Duration,
    /// A `Path` or a `PathBuf`, which is any bytes.
    Path,
    /// The flags for a `fmt` that is the entry, with the fields of `Flags` in the library's `fmt/entry.rs`.
    FormatFlags,
}

/// A struct packs its fields. An enum packs the index of its variant, then the fields of every
/// variant in turn; those of the other variants hold fillers (0, `false`, `[]`).
#[derive(Clone, Debug)]
pub struct DataShape {
    /// From the root of the left and of the right file (`Point`), or from `std`.
    pub paths: [String; 2],
    pub arguments: Vec<Shape>,
    /// Which of std's types it is, if any.
    pub lang: Option<LangType>,
    pub is_enum: bool,
    /// A struct has one, with the struct's name.
    pub variants: Vec<VariantShape>,
}

impl DataShape {
    pub fn is_std(&self) -> bool {
        self.lang.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct VariantShape {
    pub name: String,
    pub form: front::Form,
    /// Fields without names are named by position.
    pub fields: Vec<(String, Shape)>,
}

#[derive(Clone, Debug)]
pub struct FunctionShape {
    pub kind: front::CallKind,
    pub parameters: Vec<Shape>,
    pub result: Shape,
}

impl Shape {
    /// The shapes of its parts. Those in a function's signature are not among them.
    pub fn parts(&self) -> Vec<&Shape> {
        match self {
            Shape::Tuple(parts) => parts.iter().collect(),
            Shape::Array(inner, _)
            | Shape::Slice(inner)
            | Shape::Ref(inner)
            | Shape::Mut(inner)
            | Shape::Place(inner)
            | Shape::Std { inner, .. } => vec![inner],
            Shape::Data(data) | Shape::Nodes(data) => data
                .variants
                .iter()
                .flat_map(|variant| &variant.fields)
                .map(|(_, field)| field)
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn any(&self, test: &impl Fn(&Shape) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    /// The lengths of an array and of those that it is made of. Other shapes have none.
    pub(crate) fn array_lengths(&self) -> Vec<usize> {
        match self {
            Shape::Array(item, length) => [vec![*length], item.array_lengths()].concat(),
            _ => Vec::new(),
        }
    }

    /// Whether it is an array that is a tuple at the boundary, and a list inside the function.
    pub(crate) fn is_long_array(&self) -> bool {
        is_list(&self.array_lengths())
    }

    pub fn holds_function(&self) -> bool {
        self.any(&|part| matches!(part, Shape::Function(_)))
    }

    pub fn is_cell(&self) -> bool {
        matches!(
            self,
            Shape::Std {
                kind: StdKind::Cell | StdKind::RefCell { .. },
                ..
            }
        )
    }

    /// Whether a call may change it.
    pub fn is_written(&self) -> bool {
        self.any(&|part| matches!(part, Shape::Mut(target) if !target.holds_function()))
    }
}

/// Whether an array is too long for a tuple. Its own length comes first, then those of the arrays that it is made of.
pub fn is_list(lengths: &[usize]) -> bool {
    const LONGEST: usize = 256;
    const MOST_ELEMENTS: usize = 1024;
    let (mut is_list, mut elements) = (false, 1);
    for &length in lengths.iter().rev() {
        is_list = length > LONGEST || length * elements > MOST_ELEMENTS;
        elements = if is_list { 1 } else { length * elements };
    }
    is_list
}
