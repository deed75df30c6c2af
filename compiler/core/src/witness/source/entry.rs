//! Lets the driver name the entry function and build its arguments.
//!
//! The driver is a child of the file's root, so it sees what is private there. In deeper modules only
//! what it must name is made public, since visibility also decides what a glob or a method call finds.

use std::collections::HashSet;

use front::{EntryName, Route, Sample};
use proc_macro2::{Delimiter, TokenTree};

use super::items::{Item, Kind, split_visibility};
use super::tokens::{
    Edits, find_outside_angles, inside, is_punct, is_word, range, split_at_commas, word,
};
use crate::witness::flags;
use crate::witness::text::{field_name, own_path};

/// Stands for the type of an `impl` that is written in a way that only its own module understands.
const SELF_ALIAS: &str = "WitnessSelf";
const TRAIT_ALIAS: &str = "WitnessTrait";

pub(super) struct Exposer<'a> {
    text: &'a str,
    items: &'a [Item],
    /// The sample chosen for each generic parameter of the entry.
    samples: &'a [Sample],
    edits: &'a mut Edits,
    exposed: HashSet<usize>,
}

impl<'a> Exposer<'a> {
    pub fn new(
        text: &'a str,
        items: &'a [Item],
        samples: &'a [Sample],
        edits: &'a mut Edits,
    ) -> Self {
        Exposer {
            text,
            items,
            samples,
            edits,
            exposed: HashSet::new(),
        }
    }

    /// The struct or enum with this path.
    pub fn expose_type(&mut self, path: &str) {
        for index in 0..self.items.len() {
            if matches!(self.items[index].kind, Kind::Struct | Kind::Enum)
                && path.ends_with(&self.items[index].name)
                && self.path(index) == path
            {
                self.expose(index);
            }
        }
    }

    /// The driver's expression for the entry, with its generic arguments.
    pub fn expose_entry(&mut self, entry: &EntryName) -> Option<String> {
        let at = entry.span.start as usize;
        let index = self
            .items
            .iter()
            .rposition(|item| item.range.contains(&at))?;
        let item = &self.items[index];
        let block = [Some(index), item.parent]
            .into_iter()
            .flatten()
            .find(|it| self.items[*it].kind == Kind::Impl);
        let in_trait_impl = block.filter(|block| self.items[*block].is_trait_impl());
        self.expose(in_trait_impl.unwrap_or(index));
        let ty = match block {
            Some(block) => self.self_type(block),
            None => own_path(&self.path(index)) + &self.arguments(item),
        };
        let arguments = if item.kind == Kind::Function {
            self.arguments(item)
        } else {
            String::new()
        };
        let formatter = |spec| format!("(|value: &{ty}| ::std::format!(\"{spec}\", value))");
        let (path, is_constant) = match &entry.route {
            Route::Display if entry.takes_flags => (flags::entry(&ty, "Display"), false),
            Route::Debug { .. } if entry.takes_flags => (flags::entry(&ty, "Debug"), false),
            Route::Display => (formatter("{}"), false),
            Route::Debug { .. } => (formatter("{:?}"), false),
            Route::Derive {
                of_trait, method, ..
            } => (format!("<{ty} as ::std::{of_trait}>::{method}"), false),
            Route::Impl {
                method,
                is_constant,
            } => {
                let of_trait = self.trait_of(in_trait_impl?);
                (
                    format!("<{ty} as {of_trait}>::{}{arguments}", field_name(method)),
                    *is_constant,
                )
            }
            Route::Name { is_constant } if block.is_some() => (
                format!("{ty}::{}{arguments}", field_name(&item.name)),
                *is_constant,
            ),
            Route::Name { is_constant } => (ty, *is_constant),
            Route::None => return None,
        };
        Some(if is_constant {
            format!("(|| {path})")
        } else {
            path
        })
    }

    /// The driver's name for the trait of an `impl`. Its arguments are left to inference.
    fn trait_of(&mut self, index: usize) -> String {
        let block = &self.items[index];
        let rest = block.split_generics().1;
        let of_trait = &rest[..find_outside_angles(rest, |token| is_word(Some(token), "for"))
            .unwrap_or(rest.len())];
        let open = of_trait.iter().position(|token| is_punct(Some(token), '<'));
        let (path, arguments) = of_trait.split_at(open.unwrap_or(of_trait.len()));
        let arguments = split_at_commas(
            arguments
                .get(1..arguments.len().saturating_sub(1))
                .unwrap_or_default(),
        );
        let holes: Vec<_> = arguments
            .iter()
            .filter(|it| !is_punct(it.first(), '\''))
            .map(|_| "_")
            .collect();
        let name = path.last().and_then(word);
        if let Some(own) = self
            .items
            .iter()
            .position(|it| it.kind == Kind::Trait && Some(&it.name) == name.as_ref())
        {
            self.expose(own);
        }
        let import = format!(
            " pub(crate) use {} as {TRAIT_ALIAS};",
            &self.text[range(path)]
        );
        let import = if block.parent.is_some() {
            import
        } else {
            import.replace("pub(crate) ", "")
        };
        self.edits.insert(block.range.end, import);
        format!(
            "{}<{}>",
            own_path(&self.path_beside(index, TRAIT_ALIAS)),
            holes.join(", ")
        )
    }

    /// The names of the modules around an item, outermost first.
    fn modules(&self, index: usize) -> Vec<&str> {
        let outer =
            std::iter::successors(self.items[index].parent, |index| self.items[*index].parent);
        let modules = outer
            .map(|index| &self.items[index])
            .filter(|item| item.kind == Kind::Module);
        let mut names: Vec<_> = modules.map(|module| module.name.as_str()).collect();
        names.reverse();
        names
    }

    fn path_beside(&self, index: usize, name: &str) -> String {
        [self.modules(index), vec![name]].concat().join("::")
    }

    fn path(&self, index: usize) -> String {
        self.path_beside(index, &self.items[index].name)
    }

    fn expose(&mut self, index: usize) {
        let item = &self.items[index];
        if self.modules(index).is_empty() || !self.exposed.insert(index) {
            return;
        }
        if item.kind != Kind::Impl {
            self.make_public(item.visibility.clone());
        }
        if item.kind == Kind::Struct {
            let positional = inside(item.split_generics().1.first(), Delimiter::Parenthesis);
            for field in split_at_commas(&positional.unwrap_or_else(|| item.contents())) {
                self.make_public(split_visibility(field).0);
            }
        }
        if let Some(parent) = item.parent {
            self.expose(parent);
        }
    }

    fn make_public(&mut self, visibility: std::ops::Range<usize>) {
        match &self.text[visibility.clone()] {
            "pub" | "pub(crate)" => {}
            "" => self.edits.replace(visibility, "pub "),
            _ => self.edits.replace(visibility, "pub"),
        }
    }

    /// The driver's name for the type of an `impl`.
    fn self_type(&mut self, index: usize) -> String {
        let block = &self.items[index];
        let (parameters, mut rest) = block.split_generics();
        if block.is_trait_impl()
            && let Some(keyword) = find_outside_angles(rest, |token| is_word(Some(token), "for"))
        {
            rest = &rest[keyword + 1..];
        }
        let ty = &rest[..find_outside_angles(rest, |token| is_word(Some(token), "where"))
            .unwrap_or(rest.len())];
        if let ([name], None, [], false) =
            (ty, block.parent, &parameters[..], block.is_trait_impl())
        {
            return format!("super::{name}");
        }
        let parameters: Vec<_> = parameters
            .iter()
            .map(|parameter| &self.text[range(without_bounds(parameter))])
            .collect();
        let alias = format!(
            " pub type {SELF_ALIAS}<{}> = {};",
            parameters.join(", "),
            self.text[range(ty)].replace("'_", "'static")
        );
        self.edits.insert(block.range.end, alias);
        own_path(&self.path_beside(index, SELF_ALIAS)) + &self.arguments(block)
    }

    /// `::<..>` with the samples for an item's generic parameters. The others are left to inference.
    fn arguments(&mut self, item: &Item) -> String {
        let mut arguments = Vec::new();
        for parameter in item.split_generics().0 {
            if is_punct(parameter.first(), '\'') {
                continue;
            }
            let is_const = is_word(parameter.first(), "const");
            let name = parameter.get(usize::from(is_const)).and_then(word);
            let sample = self
                .samples
                .iter()
                .find(|it| Some(&it.parameter) == name.as_ref());
            arguments.push(match sample {
                None => "_".to_owned(),
                Some(sample) if is_const && is_word(parameter.last(), "bool") => {
                    (sample.text != "0").to_string()
                }
                Some(sample) => self.sample_type(sample),
            });
        }
        if arguments.iter().all(|argument| argument == "_") {
            return String::new();
        }
        format!("::<{}>", arguments.join(", "))
    }

    /// A sample of the file's own comes by its bare name.
    fn sample_type(&mut self, sample: &Sample) -> String {
        if sample.is_keyed {
            return format!("crate::{}", sample.text);
        }
        let is_it = |item: &Item| {
            matches!(item.kind, Kind::Struct | Kind::Enum) && item.name == sample.text
        };
        let Some(index) = self.items.iter().position(is_it) else {
            return sample.text.clone();
        };
        self.expose(index);
        own_path(&self.path(index))
    }
}

/// A generic parameter as an alias declares it.
fn without_bounds(parameter: &[TokenTree]) -> &[TokenTree] {
    match parameter
        .iter()
        .position(|token| is_punct(Some(token), ':'))
    {
        Some(colon) if !is_word(parameter.first(), "const") => &parameter[..colon],
        _ => parameter,
    }
}
