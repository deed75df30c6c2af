//! A side's expanded text as a module of a program that rustc can build with nothing else.

mod entry;
mod items;
mod names;
mod prune;
mod relocate;
mod tokens;

use std::collections::{BTreeSet, HashSet};

use api::{Edition, Side};
use front::Route;
use mapping::Shape;
use proc_macro2::{TokenStream, TokenTree};

use super::Context;
use super::text::last_segment;
use entry::Exposer;
use items::{Item, items_of};
use relocate::{Relocated, relocate};
use tokens::Edits;

/// The module, within a side's, that holds `unsafe fn act_out()`.
pub const DRIVER: &str = "witness_driver";

pub struct SideModule {
    name: String,
    relocated: Relocated,
    /// The driver's expression for the entry function.
    pub entry: String,
    pub edition: Edition,
}

impl SideModule {
    /// Nothing if the side is not Rust, or if no Rust code can call its entry.
    pub fn new(context: &Context, side: Side, name: &str) -> Option<SideModule> {
        let entry = context.entries[side].as_ref()?;
        let samples = &context.samples[side];
        let text = front::without_preamble(&context.codes[side].as_ref()?.text);
        let items = items_of(&tokenise(&text));
        let is_reached = reached_items(context, side, &items);

        let mut types = BTreeSet::new();
        for shape in context
            .boundary
            .parameters
            .iter()
            .map(|it| &it.shape)
            .chain([&context.boundary.result])
            .chain(context.boundary.pools.iter().map(|pool| &pool.target))
        {
            add_own_types(&mut types, shape, side);
        }
        if let Route::Derive { ty, .. }
        | Route::Debug {
            derived_by: Some(ty),
        } = &entry.route
        {
            types.insert(ty.clone());
        }
        let named = types
            .iter()
            .chain([&entry.name])
            .chain(samples.iter().map(|sample| &sample.text));
        let roots: HashSet<_> = named.map(|path| last_segment(path).to_owned()).collect();

        let mut edits = Edits::default();
        prune::prune(&mut edits, &items, &is_reached, roots);
        let mut exposer = Exposer::new(&text, &items, samples, &mut edits);
        types.iter().for_each(|path| exposer.expose_type(path));
        let entry = exposer.expose_entry(entry)?;
        let edition = match context.editions[side]? {
            front::Edition::E2021 => Edition::E2021,
            front::Edition::E2024 => Edition::E2024,
        };
        Some(SideModule {
            name: name.to_owned(),
            relocated: relocate(&edits.apply(&text), name),
            entry,
            edition,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The symbols that the file expects C to define.
    pub(super) fn foreign_functions(&self) -> &[String] {
        &self.relocated.foreign_functions
    }

    /// The module up to the file's first line. The driver comes first and has a module of its own, so
    /// that neither the file's macros nor its other names can shadow what it uses.
    pub fn opening(&self, statements: &str) -> String {
        let mut text: String = self
            .relocated
            .attributes
            .iter()
            .map(|it| format!("{it}\n"))
            .collect();
        text += &format!(
            "mod {} {{\npub mod {DRIVER} {{\n    pub unsafe fn act_out() {{\n",
            self.name
        );
        for line in statements.lines() {
            text += &format!("        {line}\n");
        }
        text + "    }\n}\n\n"
    }

    /// The rest of the module: the file, line for line.
    pub fn closing(&self) -> String {
        format!("{}\n}}\n", self.relocated.text.trim_end())
    }
}

fn tokenise(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>()
        .unwrap_or_default()
        .into_iter()
        .collect()
}

/// For each item, whether some of the side's bils comes from it.
fn reached_items(context: &Context, side: Side, items: &[Item]) -> Vec<bool> {
    let own = context.origins.iter().filter(|info| info.side == side);
    let entry = context.entries[side].as_ref().map(|it| it.span);
    let starts: BTreeSet<_> = own
        .filter_map(|info| info.span)
        .chain(entry)
        .map(|span| span.start as usize)
        .collect();
    items
        .iter()
        .map(|item| starts.range(item.range.clone()).next().is_some())
        .collect()
}

/// Adds the paths of the file's structs and enums that a shape holds.
fn add_own_types(paths: &mut BTreeSet<String>, shape: &Shape, side: Side) {
    let mut parts = shape.parts();
    match shape {
        Shape::Data(data) | Shape::Nodes(data) => {
            if !data.is_std() {
                paths.insert(data.paths[side].clone());
            }
            parts.extend(&data.arguments);
        }
        Shape::Function(function) => {
            parts.extend(function.parameters.iter().chain([&function.result]))
        }
        _ => {}
    }
    for part in parts {
        add_own_types(paths, part, side);
    }
}
