//! Rust code that writes a value as [`super::show`] does, whether or not its type has `Debug`.

use api::Side;
use front::LangType;
use mapping::{DataShape, Link, LinkKind, Pool, Shape, StdKind};

use super::layout::is_in_prelude;
use super::shared::{DANGLING, downgraded, made};
use super::text::{
    CLOSURE, HOLE, borrowed, constructor, error_text, last_segment, maker, path_of, tuple,
};
use super::types::owner;

/// An expression of type `String` for the template with its holes filled.
pub(super) fn formatted(template: &str, mut parts: Vec<String>) -> String {
    if template == HOLE {
        return parts.remove(0);
    }
    let mut template = template.replace('{', "{{").replace('}', "}}");
    let mut arguments = String::new();
    for part in &parts {
        let debugged = part
            .strip_prefix(DEBUG)
            .and_then(|rest| rest.strip_suffix(')'));
        template = template.replacen(HOLE, if debugged.is_some() { "{:?}" } else { "{}" }, 1);
        arguments += &format!(", {}", debugged.unwrap_or(part));
    }
    format!("format!({template:?}{arguments})")
}

/// Lets a closure call itself, which spares us the name of its parameter's type.
const RECUR: &str = "fn recur<T: ?Sized>(node: &T, f: &dyn Fn(&dyn Fn(&T) -> String, &T) -> String) -> String \
    { f(&|child| recur(child, f), node) }";

const DEBUG: &str = "format!(\"{:?}\", ";

/// An expression of type `String` for the value at `place`, which may stand behind references.
pub fn printer(side: Side, shape: &Shape, place: &str) -> String {
    Printer::new(side, &[]).print(shape, place)
}

#[derive(Clone)]
pub(super) struct Printer<'a> {
    side: Side,
    pools: &'a [Pool],
    /// The pools whose entries the code around this writes. It has a function for each.
    open: Vec<usize>,
}

impl<'a> Printer<'a> {
    pub fn new(side: Side, pools: &'a [Pool]) -> Printer<'a> {
        Printer {
            side,
            pools,
            open: Vec::new(),
        }
    }

    pub fn print(&self, shape: &Shape, place: &str) -> String {
        let around = |template: String, inner: &Shape, place: &str| {
            formatted(&template, vec![self.print(inner, place)])
        };
        match shape {
            Shape::Slice(_) | Shape::Str if is_as_debug(shape) => format!("{DEBUG}&{place})"),
            _ if is_as_debug(shape) => format!("{DEBUG}{place})"),
            Shape::Tuple(parts) => {
                let part = |(index, part)| self.print(part, &format!("{place}.{index}"));
                formatted(
                    &tuple(holes(parts.len())),
                    parts.iter().enumerate().map(part).collect(),
                )
            }
            Shape::Array(item, _) | Shape::Slice(item) => {
                let item = self.print(item, "(*item)");
                format!(
                    "format!(\"[{{}}]\", {place}.iter().map(|item| {item}).collect::<Vec<_>>().join(\", \"))"
                )
            }
            Shape::Ref(inner)
                if let Shape::Std {
                    kind: StdKind::Path,
                    lang,
                    path,
                    ..
                } = &**inner =>
            {
                formatted(
                    &borrowed(inner, path_of(*lang, path, None, HOLE)),
                    vec![path_contents(place)],
                )
            }
            Shape::Ref(inner) => around(
                borrowed(inner, HOLE.to_owned()),
                inner,
                &format!("(*{place})"),
            ),
            Shape::Mut(inner) | Shape::Place(inner) => {
                around(format!("&mut {HOLE}"), inner, &format!("(*{place})"))
            }
            Shape::Std {
                kind,
                path,
                arguments,
                ..
            } if shape.is_cell() => {
                let template = format!("{}::new({HOLE})", last_segment(path));
                let cell = around(template, &arguments[0], &format!("(*{place}.as_ptr())"));
                match kind {
                    StdKind::Cell => cell,
                    _ => format!("(({cell}) + borrows(&{place}))"),
                }
            }
            Shape::Std {
                kind: StdKind::Path,
                lang,
                path,
                ..
            } => formatted(
                &path_of(*lang, path, None, HOLE),
                vec![path_contents(place)],
            ),
            Shape::Std {
                kind: StdKind::Duration,
                ..
            } => {
                format!(
                    "format!(\"Duration::new({{}}, {{}})\", {place}.as_secs(), {place}.subsec_nanos())"
                )
            }
            Shape::Std {
                kind: StdKind::ErrorText,
                ..
            } => {
                let sources = format!(
                    "{{ use ::std::error::Error as _; let (mut all, mut next) = (Vec::new(), {place}.source()); \
                     while let Some(it) = next {{ all.push((it.to_string(), format!(\"{{it:?}}\"))); next = it.source(); }} all }}"
                );
                let parts = [
                    format!("{place}.to_string()"),
                    format!("{DEBUG}{place})"),
                    sources,
                ];
                formatted(
                    &error_text([HOLE; 3].map(str::to_owned)),
                    parts.map(|part| format!("{DEBUG}{part})")).into(),
                )
            }
            Shape::Link(link) => self.link(*link, place),
            Shape::Std {
                kind,
                lang,
                path,
                inner,
                ..
            } => {
                let contents = match lang {
                    LangType::Vec
                    | LangType::VecDeque
                    | LangType::LinkedList
                    | LangType::String => place.to_owned(),
                    LangType::SampleIterator => format!("{place}.as_slice()"),
                    LangType::Map | LangType::Set => return self.keyed(*lang, path, inner, place),
                    LangType::ParseIntError | LangType::ParseFloatError | LangType::Utf8Error => {
                        return format!("{DEBUG}{place})");
                    }
                    _ if *kind == StdKind::Error => {
                        return formatted(last_segment(path), Vec::new());
                    }
                    // A `Box` or an `Rc`.
                    _ => format!("(*{place})"),
                };
                let (open, close) = maker(*lang, path, inner, None);
                around(format!("{open}{HOLE}{close}"), inner, &contents)
            }
            Shape::Data(data) => self.data(data, place),
            Shape::Nodes(data) => {
                format!(
                    "{{ {RECUR} recur(&{place}, &|child, node| {}) }}",
                    self.data(data, "(*node)")
                )
            }
            Shape::Float(format) => {
                let ty = format.name();
                format!(
                    "std::format!(\"{{:?}}\", {place}).replace(\"NaN\", \"{ty}::NAN\").replace(\"-inf\", \"{ty}::NEG_INFINITY\")\
                     .replace(\"inf\", \"{ty}::INFINITY\")"
                )
            }
            Shape::Child => format!("child(&{place})"),
            Shape::Function(_) => formatted(CLOSURE, Vec::new()),
            Shape::Opaque(name) => formatted(&format!("<{name}>"), Vec::new()),
            Shape::Int(_) | Shape::Bool | Shape::Char | Shape::Never | Shape::Str => {
                format!("{DEBUG}{place})")
            }
        }
    }

    /// A map or a set, by ascending key.
    fn keyed(&self, lang: LangType, path: &str, entries: &Shape, place: &str) -> String {
        let Shape::Slice(entry) = entries else {
            return format!("{DEBUG}{place})");
        };
        let (key, text) = match &**entry {
            Shape::Tuple(parts) if lang == LangType::Map => {
                let parts = vec![
                    self.print(&parts[0], "(*entry.0)"),
                    self.print(&parts[1], "(*entry.1)"),
                ];
                ("entry.0", formatted(&tuple(holes(2)), parts))
            }
            item => ("*entry", self.print(item, "(**entry)")),
        };
        let list = format!(
            "{{ let mut all: Vec<_> = {place}.iter().collect(); all.sort_by_key(|entry| {key}); \
         all.iter().map(|entry| {text}).collect::<Vec<_>>().join(\", \") }}"
        );
        formatted(
            &format!("{}::from([{HOLE}])", last_segment(path)),
            vec![list],
        )
    }

    fn data(&self, data: &DataShape, place: &str) -> String {
        let mut arms = String::new();
        for variant in &data.variants {
            let names: Vec<_> = (0..variant.fields.len())
                .map(|index| format!("field{index}"))
                .collect();
            let field = |((_, shape), name): (&(String, Shape), &String)| {
                self.print(shape, &format!("(*{name})"))
            };
            let template = constructor(data, variant, None, holes(names.len()));
            let text = formatted(
                &template,
                variant.fields.iter().zip(&names).map(field).collect(),
            );
            arms += &format!(
                "{} => {text}, ",
                constructor(data, variant, Some(self.side), names)
            );
        }
        if arms.is_empty() {
            "String::new()".to_owned()
        } else {
            format!("match &{place} {{ {arms}}}")
        }
    }

    /// It uses what `handles.rs` defines.
    fn link(&self, link: Link, place: &str) -> String {
        let (index, pool) = (link.pool, &self.pools[link.pool]);
        let (rc, mut inside) = (owner(pool), self.clone());
        let contents = if self.open.contains(&index) {
            format!("entry{index}(&**handle)")
        } else {
            inside.open.push(index);
            let text = inside.print(&pool.target, "(*node)");
            format!("{{ {RECUR} recur(&**handle, &|entry{index}, node| {text}) }}")
        };
        let mut new = formatted(&made(pool, link), vec![contents]);
        if pool.is_counted {
            new = format!(
                "({new}) + &match ({rc}::strong_count(handle), {rc}::weak_count(handle)) \
                 {{ (1, 0) => String::new(), (strong, weak) => counts(strong, weak) }}"
            );
        }
        let text = format!(
            "match known({index}, std::ptr::from_ref(&**handle) as *const ()) {{ Some(name) => name, None => {new} }}"
        );
        if link.kind != LinkKind::Weak {
            return format!("{{ let handle = &{place}; {text} }}");
        }
        // The handle that this makes must not be counted.
        format!(
            "match {place}.upgrade() {{ None => {DANGLING:?}.to_owned(), Some(strong) => \
             {{ let handle = &*std::mem::ManuallyDrop::new(lent(strong)); {} }} }}",
            formatted(&downgraded(pool, link), vec![text])
        )
    }
}

/// An expression for what stands inside `Path::new(..)`.
fn path_contents(place: &str) -> String {
    format!(
        "match {place}.to_str() {{ Some(text) => format!(\"{{text:?}}\"), \
         None => format!(\"OsStr::from_bytes(&{{:?}})\", {place}.as_os_str().as_encoded_bytes()) }}"
    )
}

pub(super) fn holes(count: usize) -> Vec<String> {
    vec![HOLE.to_owned(); count]
}

/// Whether `{:?}` already writes it as an expression.
fn is_as_debug(shape: &Shape) -> bool {
    match shape {
        Shape::Int(_) | Shape::Bool | Shape::Char | Shape::Never | Shape::Str => true,
        Shape::Ref(inner) => matches!(**inner, Shape::Str),
        Shape::Tuple(parts) => parts.len() <= 12 && parts.iter().all(is_as_debug),
        Shape::Array(item, _) | Shape::Slice(item) => is_as_debug(item),
        Shape::Data(data) => is_in_prelude(data) && data.arguments.iter().all(is_as_debug),
        _ => false,
    }
}
