//! What the real std holds. A name that it has and the library lacks must still win a lookup, and then be refused.
//!
//! `examples/index_std` writes `std.txt` from std's documentation. A line is a key, a tab and its entries:
//!
//! | Key | Entries |
//! |---|---|
//! | `cmp::*` | the module's items, as `fn:max`, or `trait:Read=io::Read` where the item's home is elsewhere |
//! | `.len` | the stable members of that name, as `vec::Vec/&` or `<iter::ExactSizeIterator>/&`: owner, then receiver |
//! | `<clone::Clone>` | the heads of the trait's impls, as `cell::OnceCell+` or `&mut:slice` |
//! | `impl convert::From` | for a trait with an argument, `Self` and that argument of each impl, as `vec::Vec<T>\|&mut<slice<T>>` |
//!
//! A `+` says that the impl needs the type's first argument to have the same trait. `#0` and `#1` are integer types.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Namespace;

static LINES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../std.txt").lines();
    lines.filter_map(|line| line.split_once('\t')).collect()
});

pub(crate) fn entries(key: &str) -> impl Iterator<Item = &'static str> + use<> {
    LINES
        .get(key)
        .copied()
        .into_iter()
        .flat_map(|line| line.split(' '))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Module,
    Type,
    Trait,
    Function,
    Constant,
    Macro,
}

#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub kind: Kind,
    /// Its own path, if this is a re-export.
    pub home: Option<&'static str>,
}

impl Item {
    fn is_in(self, namespace: Namespace) -> bool {
        match self.kind {
            Kind::Module | Kind::Trait => namespace == Namespace::Types,
            // A struct may be its own constructor.
            Kind::Type => namespace != Namespace::Macros,
            Kind::Function | Kind::Constant => namespace == Namespace::Values,
            Kind::Macro => namespace == Namespace::Macros,
        }
    }
}

/// The items of one module.
#[derive(Clone)]
pub(crate) struct Listing(FxHashMap<(&'static str, Namespace), Item>);

impl Listing {
    /// There is none for a module that is unstable, or that differs by target.
    pub fn of(module: &str) -> Option<Listing> {
        let key = if module.is_empty() {
            "*".into()
        } else {
            format!("{module}::*")
        };
        let mut items = FxHashMap::default();
        for entry in LINES.get(&*key)?.split(' ') {
            let (kind, rest) = entry.split_once(':')?;
            let (name, home) = match rest.split_once('=') {
                Some((name, home)) => (name, Some(home)),
                None => (rest, None),
            };
            let kind = match kind {
                "mod" => Kind::Module,
                "type" => Kind::Type,
                "trait" => Kind::Trait,
                "fn" => Kind::Function,
                "const" => Kind::Constant,
                _ => Kind::Macro,
            };
            let item = Item { kind, home };
            for namespace in Namespace::ALL {
                if item.is_in(namespace) {
                    items.insert((name, namespace), item);
                }
            }
        }
        Some(Listing(items))
    }

    pub fn get(&self, name: &str, namespace: Namespace) -> Option<Item> {
        let items: &FxHashMap<(&str, Namespace), Item> = &self.0;
        items.get(&(name, namespace)).copied()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    /// A head, as [`implementors`] gives them.
    Type(&'static str),
    Trait(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Receiver {
    None,
    Value,
    /// `&mut self` if the flag is set.
    Reference(bool),
    /// `self: Box<Self>` and the like.
    Pointer,
}

/// The methods, associated functions and associated constants of this name.
pub(crate) fn members(name: &str) -> impl Iterator<Item = (Holder, Receiver)> + use<> {
    entries(&format!(".{name}")).map(|entry| {
        let (holder, receiver) = entry.split_once('/').unwrap_or((entry, ""));
        let receiver = match receiver {
            "" => Receiver::None,
            "self" => Receiver::Value,
            "&" => Receiver::Reference(false),
            "&mut" => Receiver::Reference(true),
            _ => Receiver::Pointer,
        };
        match holder.strip_prefix('<') {
            Some(path) => (Holder::Trait(path.trim_end_matches('>')), receiver),
            None => (Holder::Type(holder), receiver),
        }
    })
}

/// The paths of the traits of this name.
pub(crate) fn traits_named(name: &str) -> impl Iterator<Item = &'static str> {
    let paths = LINES
        .keys()
        .filter_map(|key| key.strip_prefix('<')?.strip_suffix('>'));
    paths.filter(move |path| path.rsplit("::").next() == Some(name))
}

/// The head of each of a trait's impls, and whether it needs the trait of the type's first argument.
pub(crate) fn implementors(path: &str) -> impl Iterator<Item = (&'static str, bool)> + use<> {
    entries(&format!("<{path}>")).map(|entry| (entry.trim_end_matches('+'), entry.ends_with('+')))
}
