//! The headers of std's impls of the traits that take an argument, as types of the library.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Definition, Items, TraitId, std_index};
use crate::ty::{FloatTy, Head, IntTy, Ty};

pub(crate) struct StdImpl {
    /// `Self` and the trait's argument. The impl's bounds are not known.
    pub header: Vec<Ty>,
    /// For each parameter, whether it stands for an integer type.
    pub is_integer: Vec<bool>,
    /// The solver fills this in when it first needs it.
    pub gap: OnceCell<Option<Gap>>,
}

/// How the library falls short of one of std's impls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// The impl may be what is wanted, but only where the library has none that fits.
    Fallback,
    /// The library has nothing like it, so inference must not pick another while this may apply.
    Rival,
}

impl Items {
    /// Those that mention only types of the library, since a program can hold no other.
    pub fn std_impls(&self, id: TraitId) -> Rc<[StdImpl]> {
        if let Some(known) = self.std.headers.borrow().get(&id) {
            return known.clone();
        }
        let mut impls = Vec::new();
        for path in std_index::traits_named(&self[id].syntax.ident.name) {
            if self.at_path(path) == Some(Definition::Trait(id)) {
                let entries = std_index::entries(&format!("impl {path}"));
                impls.extend(entries.filter_map(|entry| self.std_impl(entry)));
            }
        }
        let impls: Rc<[StdImpl]> = impls.into();
        self.std.headers.borrow_mut().insert(id, impls.clone());
        impls
    }

    fn std_impl(&self, entry: &'static str) -> Option<StdImpl> {
        let mut reader = Reader {
            items: self,
            rest: entry,
            parameters: Vec::new(),
        };
        let subject = reader.ty()?;
        reader.eat('|');
        let header = vec![subject, reader.ty()?];
        let is_integer = reader.parameters.iter().map(|name| name.starts_with('#'));
        Some(StdImpl {
            header,
            is_integer: is_integer.collect(),
            gap: OnceCell::new(),
        })
    }
}

struct Reader<'a> {
    items: &'a Items,
    rest: &'static str,
    parameters: Vec<&'static str>,
}

impl Reader<'_> {
    fn ty(&mut self) -> Option<Ty> {
        let end = self.rest.find(['<', '>', ',', '|']);
        let name;
        (name, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let mut arguments = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                arguments.push(self.ty()?);
                self.eat(',');
            }
        }
        let head = match name {
            "&" => Head::Ref(false),
            "&mut" => Head::Ref(true),
            "tuple" => Head::Tuple,
            "slice" => Head::Slice,
            "array" => Head::Array,
            "bool" => Head::Bool,
            "char" => Head::Char,
            "f32" => Head::Float(FloatTy::F32),
            "f64" => Head::Float(FloatTy::F64),
            _ if let Some(int) = IntTy::named(name) => Head::Int(int),
            _ if let Ok(length) = name.parse::<u64>() => Head::Const(length.into()),
            _ if let Some(path) = name.strip_prefix("dyn:") => {
                let Definition::Trait(id) = self.items.at_path(path)? else {
                    return None;
                };
                Head::Dyn(id, self.items[id].syntax.ident.name.clone())
            }
            _ if name.contains("::") => return self.named(name, arguments),
            _ if name.starts_with(char::is_lowercase) => return None,
            _ => return Some(self.parameter(name)),
        };
        Some(Ty::new(head, arguments))
    }

    /// std's type may have more arguments, such as an allocator, or leave out one that has a default.
    fn named(&mut self, path: &'static str, mut arguments: Vec<Ty>) -> Option<Ty> {
        let general = self.items.type_at_path(path)?;
        let mut count = 0;
        general.any(&mut |part| {
            if let Head::Parameter(index, _) = part.head() {
                count = count.max(index + 1);
            }
            false
        });
        while arguments.len() < count {
            arguments.push(self.parameter("_"));
        }
        Some(general.substitute(&arguments))
    }

    fn parameter(&mut self, name: &'static str) -> Ty {
        if name == "_" || !self.parameters.contains(&name) {
            self.parameters.push(name);
        }
        let index = self.parameters.iter().rposition(|it| *it == name);
        Head::Parameter(index.expect("the name is listed"), name.into()).into()
    }

    fn eat(&mut self, token: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else {
            return false;
        };
        self.rest = rest;
        true
    }
}
