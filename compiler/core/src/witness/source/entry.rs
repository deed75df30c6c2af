//! Lets the driver name the entry function and build its arguments.
//!
//! The driver is a child of the file's root, so it sees what is private there. In deeper modules only
//! what it must name is made public, since visibility also decides what a glob or a method call finds.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenTree};

use super::outline::{Item, Kind, split_visibility};
use super::tokens::{
    Edits, find_outside_angles, inside, is_punct, is_word, range, split_at_commas, word,
};
use crate::witness::text::own_path;

/// Stands for the type of an `impl` that is written in a way that only its own module understands.
const SELF_ALIAS: &str = "WitnessSelf";

pub(super) struct Exposer<'a> {
    text: &'a str,
    items: &'a [Item],
    /// The sample chosen for each generic parameter of the entry.
    samples: &'a [(String, String)],
    edits: &'a mut Edits,
    exposed: HashSet<usize>,
}

impl<'a> Exposer<'a> {
    pub fn new(
        text: &'a str,
        items: &'a [Item],
        samples: &'a [(String, String)],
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

    /// The driver's expression for the function with this path, with its generic arguments.
    pub fn expose_entry(&mut self, path: &str, is_reached: &[bool]) -> String {
        let Some(index) = self.find_function(path, is_reached) else {
            return own_path(path);
        };
        self.expose(index);
        let function = &self.items[index];
        let owner = function
            .parent
            .filter(|parent| self.items[*parent].kind == Kind::Impl);
        let path = match owner {
            Some(owner) => format!(
                "{}::{}",
                self.self_type(owner),
                own_path(&function.name).trim_start_matches("super::")
            ),
            None => own_path(path),
        };
        path + &self.arguments(function)
    }

    /// The path of a method has the name of its type, which its `impl` may spell by an alias.
    fn find_function(&self, path: &str, is_reached: &[bool]) -> Option<usize> {
        let (prefix, name) = path.rsplit_once("::").unwrap_or(("", path));
        let (module, owner) = prefix.rsplit_once("::").unwrap_or(("", prefix));
        let mut best = None;
        for (index, item) in self.items.iter().enumerate() {
            if item.kind != Kind::Function || item.name != name || !is_reached[index] {
                continue;
            }
            let Some(block) = item
                .parent
                .map(|parent| &self.items[parent])
                .filter(|parent| parent.kind != Kind::Module)
            else {
                if self.path(index) == path {
                    return Some(index);
                }
                continue;
            };
            if block.kind != Kind::Impl
                || block.is_trait_impl()
                || self.modules(index).join("::") != module
            {
                continue;
            }
            if block
                .header
                .iter()
                .any(|token| word(token).as_deref() == Some(owner))
            {
                return Some(index);
            }
            best = best.or(Some(index));
        }
        best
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

    /// The driver's name for the type of an inherent `impl`.
    fn self_type(&mut self, index: usize) -> String {
        let block = &self.items[index];
        let (parameters, rest) = block.split_generics();
        let ty = &rest[..find_outside_angles(rest, |token| is_word(Some(token), "where"))
            .unwrap_or(rest.len())];
        if let ([name], None, []) = (ty, block.parent, &parameters[..]) {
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
                .find(|(known, _)| Some(known) == name.as_ref());
            arguments.push(match sample {
                None => "_".to_owned(),
                Some((_, value)) if is_const && is_word(parameter.last(), "bool") => {
                    (value != "0").to_string()
                }
                Some((_, sample)) => self.sample_type(sample),
            });
        }
        if arguments.iter().all(|argument| argument == "_") {
            return String::new();
        }
        format!("::<{}>", arguments.join(", "))
    }

    /// A sample of the file's own comes by its bare name.
    fn sample_type(&mut self, sample: &str) -> String {
        let is_it =
            |item: &Item| matches!(item.kind, Kind::Struct | Kind::Enum) && item.name == sample;
        let Some(index) = self.items.iter().position(is_it) else {
            return sample.to_owned();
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
