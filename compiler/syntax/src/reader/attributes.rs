//! What attributes mean for the item that bears them.

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Meta, Token};

use super::Reader;

use crate::Diagnostic;
use crate::ast::{Ident, Path, Visibility};

/// The attributes that are built in and leave the item as it is written. Any other is a macro.
const BUILT_IN: [&str; 33] = [
    "allow",
    "automatically_derived",
    "cfg",
    "cfg_attr",
    "cold",
    "collapse_debuginfo",
    "debugger_visualizer",
    "deny",
    "deprecated",
    "derive",
    "doc",
    "expect",
    "export_name",
    "forbid",
    "ignore",
    "inline",
    "link",
    "link_section",
    "macro_export",
    "macro_use",
    "must_use",
    "no_link",
    "no_mangle",
    "non_exhaustive",
    "panic_handler",
    "path",
    "repr",
    "should_panic",
    "target_feature",
    "track_caller",
    "unsafe",
    "used",
    "warn",
];
const TOOLS: [&str; 5] = ["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];

impl Reader {
    /// Why an item may not be what it seems, going by its own attributes.
    pub(super) fn refusal(&self, attributes: &[Attribute]) -> Option<Diagnostic> {
        for attribute in attributes {
            let path = attribute.path();
            let first = &path.segments[0].ident;
            let known = if path.segments.len() == 1 {
                &BUILT_IN[..]
            } else {
                &TOOLS
            };
            if !known.iter().any(|known| first == known) {
                let names: Vec<_> = path
                    .segments
                    .iter()
                    .map(|it| it.ident.to_string())
                    .collect();
                let what = format!("the attribute `{}`", names.join("::"));
                return Some(Diagnostic::unsupported(self.span_of(path), what));
            }
            if let Some(condition) = self.condition_in(first) {
                return Some(condition);
            }
        }
        None
    }

    /// The same, or a condition anywhere inside it.
    pub(super) fn deep_refusal(
        &self,
        attributes: &[Attribute],
        item: &impl Spanned,
    ) -> Option<Diagnostic> {
        self.refusal(attributes).or_else(|| self.condition_in(item))
    }

    fn condition_in(&self, node: &impl Spanned) -> Option<Diagnostic> {
        let conditions = &self.survey.conditions;
        if conditions.is_empty() {
            return None;
        }
        let span = self.span_of(node);
        let next = conditions.partition_point(|condition| condition.start < span.start);
        let condition = conditions.get(next).filter(|it| it.start < span.end)?;
        Some(Diagnostic::unsupported(
            *condition,
            "this condition, which is malformed or which a build script decides",
        ))
    }

    /// Those of a crate that change what its names mean.
    pub(super) fn crate_attributes(&mut self, attributes: &[Attribute]) -> syn::Result<()> {
        for attribute in attributes {
            let path = attribute.path();
            self.result.is_no_std |= path.is_ident("no_std");
            if path.is_ident("no_implicit_prelude") {
                return Err(syn::Error::new_spanned(
                    path,
                    "not supported: `no_implicit_prelude`",
                ));
            }
        }
        Ok(())
    }

    /// `#[macro_use]` on something whose text we lack puts its macros before std's.
    pub(super) fn note_macro_use(&mut self, attributes: &[Attribute]) {
        if let Some(attribute) = attributes.iter().find(|it| it.path().is_ident("macro_use")) {
            let what = "`macro_use`, which may replace std's macros";
            let cause = Diagnostic::unsupported(self.span_of(attribute.path()), what);
            self.result.unread_macros.get_or_insert(cause);
        }
    }

    pub(super) fn derives(&mut self, attributes: &[Attribute]) -> Vec<Path> {
        let listed = listed(attributes, "derive");
        listed
            .iter()
            .map(|meta| self.path(None, meta.path()))
            .collect()
    }

    /// `u8` and `align` for `#[repr(u8, align(4))]`.
    pub(super) fn repr(&self, attributes: &[Attribute]) -> Vec<Ident> {
        let listed = listed(attributes, "repr");
        listed
            .iter()
            .map(|meta| self.ident(&meta.path().segments[0].ident))
            .collect()
    }
}

/// What stands between the brackets of all the attributes of this name.
pub(super) fn listed(attributes: &[Attribute], name: &str) -> Vec<Meta> {
    let named = attributes.iter().filter(|it| it.path().is_ident(name));
    let lists = named
        .flat_map(|list| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    lists.flatten().collect()
}

pub(crate) fn visibility(visibility: &syn::Visibility) -> Visibility {
    let path = match visibility {
        syn::Visibility::Public(_) => return Visibility::Public,
        syn::Visibility::Inherited => return Visibility::PRIVATE,
        syn::Visibility::Restricted(restricted) => &restricted.path.segments,
    };
    let count = |word: &str| path.iter().filter(|it| it.ident == word).count();
    let names = path.len() - count("crate") - count("self") - count("super");
    if count("crate") > 0 {
        Visibility::BelowRoot(names.saturating_sub(count("super")))
    } else {
        Visibility::Above(count("super").saturating_sub(names))
    }
}

/// Whether the linker lets any code name the item.
pub(super) fn is_exported(attributes: &[Attribute]) -> bool {
    let wrapped = listed(attributes, "unsafe");
    let mut all = attributes.iter().map(|it| &it.meta).chain(&wrapped);
    all.any(|it| it.path().is_ident("no_mangle") || it.path().is_ident("export_name"))
}
