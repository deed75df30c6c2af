//! A value as a Rust expression.

use std::rc::Rc;

use api::Side;
use bils::Value;
use front::{Form, LangType};
use mapping::{DataShape, Shape, StdKind, VariantShape};

use super::brief;
use super::layout::{is_in_prelude, items, text_of, unpack, variant};

/// Stands in a text for a part that is known only when the program runs. No literal holds it unescaped.
pub(super) const HOLE: &str = "\0";

/// The value as a person would write it.
pub fn show(shape: &Shape, value: &Value) -> String {
    show_with(shape, value, Length::Full, &mut |_, _| None)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    /// Item by item, as a witness' program prints it.
    Full,
    /// With [`super::brief`] forms for long runs.
    Brief,
}

pub(super) const CLOSURE: &str = "<closure>";

/// Gives the text of any part that is to be written otherwise.
type Special<'a> = &'a mut dyn FnMut(&Shape, &Value) -> Option<String>;

pub(super) fn show_with(shape: &Shape, value: &Value, length: Length, special: Special) -> String {
    Writer::new(None, length, special).write(shape, value)
}

pub(super) struct Writer<'a> {
    /// The side in whose file the text must compile. Without one, std's paths are cut short.
    side: Option<Side>,
    length: Length,
    special: Special<'a>,
    /// The type of the node being written, its list and its index.
    enclosing: Option<(Rc<DataShape>, Rc<[Value]>, usize)>,
}

impl<'a> Writer<'a> {
    pub fn new(side: Option<Side>, length: Length, special: Special<'a>) -> Writer<'a> {
        Writer {
            side,
            length,
            special,
            enclosing: None,
        }
    }

    fn node(&mut self, data: Rc<DataShape>, nodes: Rc<[Value]>, index: usize) -> String {
        let outer = self.enclosing.replace((data.clone(), nodes.clone(), index));
        let text = self.write(&Shape::Data(data), &nodes[index]);
        self.enclosing = outer;
        text
    }

    /// A value that does not fit its shape, as a hand-written side may give, is written in bils.
    pub fn write(&mut self, shape: &Shape, value: &Value) -> String {
        (self.special)(shape, value)
            .or_else(|| self.briefly(shape, value))
            .or_else(|| self.fitting(shape, value))
            .unwrap_or_else(|| value.to_string())
    }

    /// Nothing unless it is a long sequence with runs.
    fn briefly(&mut self, shape: &Shape, value: &Value) -> Option<String> {
        match shape {
            Shape::Array(item, _) => brief::array(item, &self.long_items(shape, value)?),
            Shape::Ref(inner) | Shape::Mut(inner)
                if matches!(**inner, Shape::Slice(_) | Shape::Str) =>
            {
                let borrow = if matches!(shape, Shape::Mut(_)) {
                    "&mut "
                } else {
                    "&"
                };
                let array = match &**inner {
                    Shape::Slice(item) => brief::array(item, &self.long_items(inner, value)?),
                    _ => None,
                };
                let owned = array.or_else(|| self.owned(inner, value))?;
                Some(format!("{borrow}{owned}"))
            }
            Shape::Std {
                kind:
                    StdKind::Container | StdKind::Deque | StdKind::Set { .. } | StdKind::Map { .. },
                lang,
                path,
                inner,
                ..
            } => {
                let (owned, ty) = (self.owned(inner, value)?, type_path(path, self.side));
                Some(match (lang, &**inner) {
                    (LangType::Vec | LangType::String, _) => owned,
                    (LangType::SampleIterator, _) => format!("{owned}.into_iter()"),
                    (_, Shape::Str) => format!("{ty}::from({owned})"),
                    _ if let Some(rest) = owned.strip_prefix("Vec::from_iter") => {
                        format!("{ty}::from_iter{rest}")
                    }
                    _ => format!("{ty}::from_iter({owned})"),
                })
            }
            _ => None,
        }
    }

    /// A brief `Vec` for a slice, or `String` for a `str`.
    pub fn owned(&mut self, shape: &Shape, value: &Value) -> Option<String> {
        match shape {
            Shape::Str if self.length == Length::Brief => brief::string(&text_of(value)),
            Shape::Slice(item) => brief::vector(item, &self.long_items(shape, value)?),
            _ => None,
        }
    }

    /// The text of each item, if there are many and writing one twice does no harm.
    fn long_items(&mut self, shape: &Shape, value: &Value) -> Option<Vec<String>> {
        let (Shape::Array(item, _) | Shape::Slice(item)) = shape else {
            return None;
        };
        let values = items(shape, value);
        let is_unique =
            |it: &Shape| matches!(it, Shape::Function(_) | Shape::Mut(_) | Shape::Link(_));
        let is_long =
            self.length == Length::Brief && values.len() > brief::SHORT && !item.any(&is_unique);
        is_long.then(|| self.each(std::iter::repeat(&**item), values))
    }

    fn fitting(&mut self, shape: &Shape, value: &Value) -> Option<String> {
        Some(match (shape, value) {
            (Shape::Char, Value::Int(code)) => {
                format!("{:?}", char::from_u32(code.try_into().ok()?)?)
            }
            (Shape::Float(format), Value::Int(rank)) => format.literal(rank),
            (
                Shape::Int(_)
                | Shape::Float(_)
                | Shape::Bool
                | Shape::Char
                | Shape::Never
                | Shape::Link(_),
                _,
            ) => {
                return None;
            }
            (Shape::Tuple(parts), _) => tuple(self.each(parts.iter(), unpack(value, parts.len()))),
            (Shape::Array(item, _) | Shape::Slice(item), _) => {
                format!(
                    "[{}]",
                    self.each(std::iter::repeat(&**item), items(shape, value))
                        .join(", ")
                )
            }
            (Shape::Str, _) => format!("{:?}", text_of(value)),
            (Shape::Ref(inner), _) => borrowed(inner, self.write(inner, value)),
            (Shape::Mut(inner), _) => format!("&mut {}", self.write(inner, value)),
            (Shape::Place(inner), _) => {
                format!("&mut {}", self.write(inner, unpack(value, 2).first()?))
            }
            (
                Shape::Std {
                    kind: StdKind::Error,
                    lang,
                    path,
                    inner,
                    ..
                },
                _,
            ) => {
                let Shape::Tuple(fields) = &**inner else {
                    return None;
                };
                let name = last_segment(path);
                match (
                    lang,
                    &self.each(fields.iter(), unpack(value, fields.len()))[..],
                ) {
                    (LangType::ParseIntError | LangType::ParseFloatError, [kind]) => {
                        format!("{name} {{ kind: {} }}", last_segment(kind))
                    }
                    (LangType::Utf8Error, [end, length]) => {
                        format!("{name} {{ valid_up_to: {end}, error_len: {length} }}")
                    }
                    _ => name.to_owned(),
                }
            }
            (
                Shape::Std {
                    kind: StdKind::RefCell { .. },
                    path,
                    arguments,
                    ..
                },
                _,
            ) => {
                let [contents, Value::Int(borrows)] = unpack(value, 2) else {
                    return None;
                };
                let contents = self.write(&arguments[0], contents);
                let cell = format!("{}::new({contents})", type_path(path, self.side));
                match (i8::try_from(borrows).ok()?, self.side) {
                    (0, _) => cell,
                    (state, Some(_)) => format!("borrowed({cell}, {})", state < 0),
                    (1.., None) => cell + ".borrowed()",
                    (_, None) => cell + ".borrowed_mut()",
                }
            }
            (
                Shape::Std {
                    kind: StdKind::Duration,
                    path,
                    inner,
                    ..
                },
                _,
            ) => {
                format!(
                    "{}::new{}",
                    type_path(path, self.side),
                    self.write(inner, value)
                )
            }
            (
                Shape::Std {
                    kind: StdKind::Path,
                    lang,
                    path,
                    inner,
                    ..
                },
                _,
            ) => {
                let byte = |item: &Value| match item {
                    Value::Int(byte) => u8::try_from(byte).ok(),
                    _ => None,
                };
                let bytes: Option<Vec<u8>> = items(inner, value).iter().map(byte).collect();
                let contents = match (String::from_utf8(bytes?), self.side) {
                    (Ok(text), _) => format!("{text:?}"),
                    (Err(error), None) => format!("OsStr::from_bytes(&{:?})", error.as_bytes()),
                    (Err(error), Some(_)) => format!(
                        "<::std::ffi::OsStr as ::std::os::unix::ffi::OsStrExt>::from_bytes(&{:?})",
                        error.as_bytes()
                    ),
                };
                path_of(*lang, path, self.side, &contents)
            }
            (
                Shape::Std {
                    kind: StdKind::FormatFlags,
                    ..
                },
                _,
            ) => super::flags::text(value, self.side)?,
            (
                Shape::Std {
                    kind: StdKind::ErrorText,
                    inner,
                    ..
                },
                _,
            ) => {
                let Shape::Tuple(fields) = &**inner else {
                    return None;
                };
                error_text(self.each(fields.iter(), unpack(value, 3)).try_into().ok()?)
            }
            (
                Shape::Std {
                    lang, path, inner, ..
                },
                _,
            ) => {
                let (open, close) = maker(*lang, path, inner, self.side);
                format!("{open}{}{close}", self.write(inner, value))
            }
            (Shape::Data(data), _) => {
                let (variant, values) = variant(data, value)?;
                let fields = self.each(variant.fields.iter().map(|(_, shape)| shape), values);
                constructor(data, variant, self.side, fields)
            }
            (Shape::Nodes(data), _) => {
                let nodes = items(shape, value);
                self.node(data.clone(), nodes.into(), nodes.len().checked_sub(1)?)
            }
            (Shape::Child, _) => {
                let ((data, nodes, own), Value::Int(index)) = (self.enclosing.clone()?, value)
                else {
                    return None;
                };
                self.node(
                    data,
                    nodes,
                    usize::try_from(index).ok().filter(|index| *index < own)?,
                )
            }
            (Shape::Function(_), _) => CLOSURE.to_owned(),
            (Shape::Opaque(name), _) => format!("<{name}>"),
        })
    }

    fn each<'s>(
        &mut self,
        shapes: impl Iterator<Item = &'s Shape>,
        values: &[Value],
    ) -> Vec<String> {
        shapes
            .zip(values)
            .map(|(shape, value)| self.write(shape, value))
            .collect()
    }
}

pub(super) fn tuple(parts: Vec<String>) -> String {
    format!(
        "({}{})",
        parts.join(", "),
        if parts.len() == 1 { "," } else { "" }
    )
}

/// Whether it is a `Path`, which has no size.
pub(super) fn is_bare_path(shape: &Shape) -> bool {
    matches!(
        shape,
        Shape::Std {
            lang: LangType::Path,
            ..
        }
    )
}

/// A `Path` is a place, as in `*Path::new("a")`.
pub(super) fn path_of(lang: LangType, path: &str, side: Option<Side>, contents: &str) -> String {
    let ty = type_path(path, side);
    if lang == LangType::PathBuf {
        format!("{ty}::from({contents})")
    } else {
        format!("*{ty}::new({contents})")
    }
}

pub(super) fn error_text([display, debug, sources]: [String; 3]) -> String {
    format!("Error {{ display: {display}, debug: {debug}, sources: {sources} }}")
}

pub(super) fn borrowed(inner: &Shape, text: String) -> String {
    match inner {
        Shape::Str => text,
        _ if is_bare_path(inner) && text.starts_with('*') => text[1..].to_owned(),
        Shape::Data(data) if is_range(data) => format!("&({text})"),
        _ => format!("&{text}"),
    }
}

/// A keyword is a name only with `r#` before it.
pub(super) fn field_name(name: &str) -> String {
    let is_keyword = !name.starts_with(|first: char| first.is_ascii_digit())
        && (name == "gen" || syn::parse_str::<syn::Ident>(name).is_err());
    format!("{}{name}", if is_keyword { "r#" } else { "" })
}

pub(super) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

pub(super) fn is_range(data: &DataShape) -> bool {
    data.lang == Some(LangType::Range)
}

/// A path from the root of a side's file, as its driver writes it.
pub(super) fn own_path(path: &str) -> String {
    let segments: Vec<_> = path.split("::").map(field_name).collect();
    format!("super::{}", segments.join("::"))
}

const PRELUDE: [LangType; 5] = [
    LangType::Box,
    LangType::Option,
    LangType::Result,
    LangType::String,
    LangType::Vec,
];

/// The path of a type, for the given side's driver or else for a reader.
pub(super) fn type_path(path: &str, side: Option<Side>) -> String {
    let Some(in_std) = path.strip_prefix("std::") else {
        return if side.is_some() {
            own_path(path)
        } else {
            path.to_owned()
        };
    };
    let name = last_segment(path);
    if side.is_none() || PRELUDE.iter().any(|lang| lang.path() == in_std) {
        name.to_owned()
    } else if in_std == LangType::Keyed.path() {
        format!("crate::{name}")
    } else {
        // The library's inner modules are not std's.
        let module = in_std.split("::").next().unwrap_or_default();
        format!("::std::{module}::{name}")
    }
}

/// What stands before and after the contents of one of std's types to make it.
pub(super) fn maker(
    lang: LangType,
    path: &str,
    inner: &Shape,
    side: Option<Side>,
) -> (String, &'static str) {
    let ty = type_path(path, side);
    match (lang, inner) {
        (LangType::Vec, _) => ("vec!".to_owned(), ""),
        (LangType::SampleIterator, _) => ("vec!".to_owned(), ".into_iter()"),
        _ if is_bare_path(inner) => (format!("{ty}::from(&"), ")"),
        (_, Shape::Slice(_) | Shape::Str) => (format!("{ty}::from("), ")"),
        _ => (format!("{ty}::new("), ")"),
    }
}

/// An expression or a pattern that has these fields.
pub(super) fn constructor(
    data: &DataShape,
    variant: &VariantShape,
    side: Option<Side>,
    fields: Vec<String>,
) -> String {
    if is_range(data) && side.is_none() {
        return fields.join("..");
    }
    let ty = type_path(&data.paths[side.unwrap_or(Side::Left)], side);
    let name = match data.is_enum {
        true if is_in_prelude(data) => variant.name.clone(),
        true => format!("{ty}::{}", field_name(&variant.name)),
        false => ty,
    };
    match variant.form {
        Form::Unit => name,
        Form::Tuple => format!("{name}({})", fields.join(", ")),
        Form::Named => {
            let named = variant
                .fields
                .iter()
                .zip(fields)
                .map(|((name, _), text)| format!("{}: {text}", field_name(name)));
            format!("{name} {{ {} }}", named.collect::<Vec<_>>().join(", "))
        }
    }
}
