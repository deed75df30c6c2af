//! Which types may cross the boundary, and their shapes there.

pub(super) mod sharing;

use std::rc::Rc;

use front::ty::{Head, Ty};
use front::{Data, LangType};

use crate::context::width;
use crate::layout::{Layouts, ascending};
use crate::{DataShape, FunctionShape, Shape, StdKind, VariantShape};
use sharing::{FoundPool, Position, owner_path};

/// Where a value crosses.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossing {
    /// Of the entry function, or of a closure that it returned.
    Argument,
    Result,
    CallbackArgument,
    CallbackAnswer,
    /// A traced variable.
    Shown,
}

pub struct Shaper<'l, 'p> {
    pub(super) layouts: &'l Layouts<'p>,
    pub(super) crossing: Crossing,
    /// Whether a list, a `&mut` or a node holds the type in hand.
    pub(super) is_held: bool,
    /// The enclosing types that contain themselves.
    pub(super) open: Vec<Ty>,
    pub(super) position: Position,
    pub(super) pools: Vec<FoundPool>,
    /// A shape repeats its type's arguments, so it may be far larger than the type.
    parts_left: usize,
}

/// The shape of a value as it is inside the function. Any part that has none there is opaque.
pub fn traced_shape(layouts: &Layouts, ty: &Ty) -> Shape {
    let shape = Shaper::new(layouts).whole(ty, Crossing::Shown);
    shape.unwrap_or_else(|_| Shape::Opaque(ty.to_string()))
}

impl<'l, 'p> Shaper<'l, 'p> {
    pub fn new(layouts: &'l Layouts<'p>) -> Self {
        Shaper {
            layouts,
            crossing: Crossing::Shown,
            is_held: false,
            open: Vec::new(),
            position: Position::default(),
            pools: Vec::new(),
            parts_left: 0,
        }
    }

    /// Of a parameter or the result. The error is what cannot cross.
    pub fn whole(&mut self, ty: &Ty, crossing: Crossing) -> Result<Shape, String> {
        self.parts_left = 4 * front::limits::VALUE_SIZE;
        self.open.clear();
        self.position = Position::default();
        self.across(ty, crossing)
    }

    fn held(&mut self, ty: &Ty) -> Result<Box<Shape>, String> {
        let outer = std::mem::replace(&mut self.is_held, true);
        let shape = self.shape(ty);
        self.is_held = outer;
        shape.map(Box::new)
    }

    fn all<'t>(&mut self, types: impl IntoIterator<Item = &'t Ty>) -> Result<Vec<Shape>, String> {
        types.into_iter().map(|ty| self.shape(ty)).collect()
    }

    /// A part of a function's signature.
    fn across(&mut self, ty: &Ty, crossing: Crossing) -> Result<Shape, String> {
        if self.layouts.size(ty) > front::limits::VALUE_SIZE {
            return Err(format!(
                "`{ty}`, which holds more than {} scalars,",
                front::limits::VALUE_SIZE
            ));
        }
        let outer = (
            std::mem::replace(&mut self.crossing, crossing),
            std::mem::take(&mut self.is_held),
        );
        let shape = self.shape(ty);
        (self.crossing, self.is_held) = outer;
        shape
    }

    /// Even a long one crosses as a tuple, so that its type says its length.
    fn array(&mut self, ty: &Ty) -> Result<Shape, String> {
        let item = Box::new(self.shape(ty.inner())?);
        let array = Shape::Array(item, ty.array_length().unwrap_or(0));
        let count = array
            .array_lengths()
            .into_iter()
            .fold(1, usize::saturating_mul);
        if count > front::limits::VALUE_SIZE {
            return Err(format!(
                "`{ty}`, which has more than {} elements,",
                front::limits::VALUE_SIZE
            ));
        }
        Ok(array)
    }

    pub(super) fn shape(&mut self, ty: &Ty) -> Result<Shape, String> {
        match self.exact_shape(ty) {
            Err(_) if self.crossing == Crossing::Shown && self.parts_left > 0 => {
                Ok(Shape::Opaque(ty.to_string()))
            }
            shape => shape,
        }
    }

    fn exact_shape(&mut self, ty: &Ty) -> Result<Shape, String> {
        self.parts_left = self
            .parts_left
            .checked_sub(1)
            .ok_or("a type that is nested this deeply")?;
        Ok(match ty.head() {
            Head::Bool => Shape::Bool,
            Head::Float(float) => Shape::Float(crate::context::format(*float)),
            Head::Char => Shape::Char,
            Head::Int(int) => Shape::Int(width(*int)),
            Head::Never => Shape::Never,
            Head::Tuple => Shape::Tuple(self.all(ty.arguments())?),
            Head::Array if ty.as_open_length().is_none() => self.array(ty)?,
            Head::Array | Head::Slice => Shape::Slice(self.held(ty.inner())?),
            Head::Ref(false) => self.shared(ty)?,
            Head::Ref(true) => self.mutable(ty)?,
            Head::Function(kind, _) => {
                let (taken, given) = match self.crossing {
                    Crossing::Argument | Crossing::CallbackAnswer => {
                        (Crossing::CallbackArgument, Crossing::CallbackAnswer)
                    }
                    Crossing::Result => (Crossing::Argument, Crossing::Result),
                    Crossing::CallbackArgument | Crossing::Shown => {
                        return Err(
                            "a function that is passed to a callback, other than as `&dyn Fn`,"
                                .into(),
                        );
                    }
                };
                if !self.open.is_empty() {
                    return Err("a function inside a type that contains itself".into());
                }
                let (parameters, result) = ty.signature();
                let parameters = parameters
                    .iter()
                    .map(|ty| self.parameter(ty, taken))
                    .collect::<Result<Vec<_>, _>>()?;
                let result = self.across(result, given)?;
                super::check_signature(&parameters, &result, taken)?;
                Shape::Function(Rc::new(FunctionShape {
                    kind: *kind,
                    parameters,
                    result,
                }))
            }
            Head::Data(..) if let Some(data) = self.layouts.data(ty) => self.named(ty, data)?,
            _ => return Err(format!("`{ty}`")),
        })
    }

    fn parameter(&mut self, ty: &Ty, crossing: Crossing) -> Result<Shape, String> {
        if crossing != Crossing::CallbackArgument || !super::lent::is_lent(ty) {
            return self.across(ty, crossing);
        }
        let closure = self.across(ty.inner(), Crossing::Result)?;
        if let Shape::Function(function) = &closure
            && function
                .parameters
                .iter()
                .chain([&function.result])
                .any(Shape::holds_function)
        {
            return Err(format!(
                "`{ty}`, which is lent and passes a function itself,"
            ));
        }
        Ok(match ty.head() {
            Head::Ref(true) => Shape::Mut(Box::new(closure)),
            _ => Shape::Ref(Box::new(closure)),
        })
    }

    fn mutable(&mut self, ty: &Ty) -> Result<Shape, String> {
        if self.is_held {
            return Err(format!("`{ty}` inside a collection or another `&mut`"));
        }
        let target = self.held(ty.inner())?;
        let is_callback = matches!(*target, Shape::Function(_));
        match self.crossing {
            Crossing::Argument if is_callback => Ok(Shape::Mut(target)),
            _ if target.holds_function() => Err(format!(
                "`{ty}`, through which a function could be replaced,"
            )),
            Crossing::Argument | Crossing::CallbackArgument => Ok(Shape::Mut(target)),
            Crossing::Result
                if !target.any(&|part| {
                    matches!(part, Shape::Nodes(_) | Shape::Link(_))
                        || part.keyed().is_some()
                        || part.is_cell()
                }) =>
            {
                Ok(Shape::Place(target))
            }
            _ => Err(format!("`{ty}` as a result")),
        }
    }

    fn named(&mut self, ty: &Ty, data: &Data) -> Result<Shape, String> {
        if !data.in_library {
            let path = data.path.join("::");
            if !self.layouts.is_recursive(ty) {
                return Ok(Shape::Data(self.data(ty, data, path)?));
            }
            if self.open.last() == Some(ty) {
                return Ok(Shape::Child);
            }
            if self.open.contains(ty) || self.crossing == Crossing::Shown {
                return Err(format!(
                    "`{ty}`, which contains itself by way of another such type,"
                ));
            }
            self.open.push(ty.clone());
            let outer = std::mem::replace(&mut self.is_held, true);
            let nodes = self.data(ty, data, path)?;
            self.is_held = outer;
            self.open.pop();
            return Ok(Shape::Nodes(nodes));
        }
        match data.lang {
            Some(lang) => self.of_std(ty, data, lang),
            None => Err(format!("`{ty}`")),
        }
    }

    fn of_std(&mut self, ty: &Ty, data: &Data, lang: LangType) -> Result<Shape, String> {
        use LangType as L;
        let path = match lang {
            L::Rc => owner_path(data),
            L::SampleIterator => format!("std::{}", L::VecIntoIter.path()),
            _ => format!("std::{}", lang.path()),
        };
        let fields = data
            .variants
            .iter()
            .flat_map(|variant| &variant.fields)
            .map(|(_, field)| field);
        let is_taken = matches!(self.crossing, Crossing::Argument | Crossing::CallbackAnswer);
        match lang {
            L::Str => Ok(Shape::Str),
            L::Cell | L::RefCell => self.cell(ty, lang),
            L::Rc | L::Weak if self.is_link(ty) => self.handle(ty, data),
            // A caller can build these and take them apart.
            L::Option
            | L::Result
            | L::Ordering
            | L::Reverse
            | L::Keyed
            | L::Infallible
            | L::PhantomData
            | L::IntErrorKind
            | L::FloatErrorKind
            | L::FpCategory
            | L::Saturating
            | L::Wrapping
            | L::Bound
            | L::Cow
            | L::ControlFlow
            | L::Range
            | L::RangeFrom
            | L::RangeFull
            | L::RangeTo
            | L::RangeToInclusive => Ok(Shape::Data(self.data(ty, data, path)?)),
            // These are laid out as their one field, and any value of it makes one.
            L::Vec
            | L::VecDeque
            | L::LinkedList
            | L::SampleIterator
            | L::String
            | L::Box
            | L::Rc => {
                let (kind, inner) = match self.all(fields)?.remove(0) {
                    Shape::Std { inner, .. }
                        if matches!(lang, L::VecDeque | L::LinkedList | L::SampleIterator) =>
                    {
                        (StdKind::Deque, inner)
                    }
                    inner => (StdKind::Container, Box::new(inner)),
                };
                Ok(Shape::Std {
                    lang,
                    kind,
                    path,
                    arguments: self.arguments(ty),
                    inner,
                })
            }
            // Only std makes these, so a function may give them but not take them.
            L::TryFromSliceError
            | L::CharTryFromError
            | L::FmtError
            | L::ParseFloatError
            | L::ParseIntError
            | L::TryFromIntError
            | L::ParseBoolError
            | L::Utf8Error
                if !is_taken =>
            {
                Ok(Shape::Std {
                    lang,
                    kind: StdKind::Error,
                    path,
                    arguments: Vec::new(),
                    inner: Box::new(Shape::Tuple(self.all(fields)?)),
                })
            }
            L::Duration | L::ErrorText | L::FormatFlags => Ok(Shape::Std {
                lang,
                kind: match lang {
                    L::Duration => StdKind::Duration,
                    L::ErrorText => StdKind::ErrorText,
                    _ => StdKind::FormatFlags,
                },
                path,
                arguments: Vec::new(),
                inner: Box::new(Shape::Tuple(self.all(fields)?)),
            }),
            L::Path | L::PathBuf => Ok(Shape::Std {
                lang,
                kind: StdKind::Path,
                path,
                arguments: Vec::new(),
                inner: match self.all(fields)?.remove(0) {
                    Shape::Std { inner, .. } => inner,
                    bytes => Box::new(bytes),
                },
            }),
            L::Map | L::Set => self.keyed(ty, lang),
            _ => Err(format!("`{ty}`")),
        }
    }

    /// The last argument of the library's `Map` or `Set` tells the hashed one from the sorted one.
    fn keyed(&mut self, ty: &Ty, lang: LangType) -> Result<Shape, String> {
        let (order, held) = ty.arguments().split_last().expect("a map has an order");
        let lang_of = |ty: &Ty| self.layouts.data(ty).and_then(|data| data.lang);
        let is_hashed = lang_of(order) == Some(LangType::Hashed);
        let is_shown = self.crossing == Crossing::Shown;
        if is_hashed && !is_shown && lang_of(order.inner()) != Some(LangType::RandomState) {
            return Err(format!(
                "a map or a set with the hasher `{}`",
                order.inner()
            ));
        }
        let (kind, name) = match (lang, is_hashed) {
            (LangType::Map, true) => (StdKind::Map { is_hashed }, "HashMap"),
            (LangType::Map, false) => (StdKind::Map { is_hashed }, "BTreeMap"),
            (_, true) => (StdKind::Set { is_hashed }, "HashSet"),
            (_, false) => (StdKind::Set { is_hashed }, "BTreeSet"),
        };
        let arguments = held
            .iter()
            .map(|ty| self.held(ty).map(|shape| *shape))
            .collect::<Result<Vec<_>, _>>()?;
        if !is_shown && !arguments[0].has_plain_order() {
            return Err(format!("a `{name}` with keys of type `{}`", held[0]));
        }
        let item = if let [item] = &arguments[..] {
            item.clone()
        } else {
            Shape::Tuple(arguments.clone())
        };
        Ok(Shape::Std {
            lang,
            kind,
            path: format!("std::collections::{name}"),
            arguments,
            inner: Box::new(Shape::Slice(Box::new(item))),
        })
    }

    /// Only for naming the type, so one that cannot cross is no error here.
    fn arguments(&mut self, ty: &Ty) -> Vec<Shape> {
        let (depth, is_held) = (self.open.len(), self.is_held);
        let (position, pools) = (self.position.clone(), self.pools.clone());
        let shapes = ty
            .arguments()
            .iter()
            .map(|argument| {
                self.shape(argument)
                    .unwrap_or_else(|_| Shape::Opaque(argument.to_string()))
            })
            .collect();
        self.open.truncate(depth);
        (self.is_held, self.position, self.pools) = (is_held, position, pools);
        shapes
    }

    fn data(&mut self, ty: &Ty, data: &Data, path: String) -> Result<Rc<DataShape>, String> {
        let packing = self.layouts.packing(ty);
        let mut variants = Vec::new();
        for index in ascending(&packing.tags) {
            let (variant, mut fields) = (&data.variants[index], Vec::new());
            for (name, ty) in ascending(&packing.slots[index])
                .into_iter()
                .map(|field| &variant.fields[field])
            {
                fields.push((name.to_string(), self.shape(ty)?));
            }
            variants.push(VariantShape {
                name: variant.name.to_string(),
                form: variant.form,
                fields,
            });
        }
        Ok(Rc::new(DataShape {
            paths: [path.clone(), path],
            arguments: self.arguments(ty),
            lang: data.lang,
            is_enum: data.is_enum,
            variants,
        }))
    }
}
