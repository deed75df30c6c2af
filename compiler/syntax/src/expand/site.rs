//! Supplies what LeetCode and its like put around a solution: the struct `Solution`, the types that the problem
//! defines in a comment, and the commonest parts of std.

use std::collections::HashSet;

use syn::{Item, UseTree};

use super::name_of;
use crate::{FileId, Name, Span, reader};

/// How the comment above a solution starts.
const DEFINITION: &str = "// Definition for";

/// They are globs, so that the file's own names win.
const GLOBS: &str = "use std::{cell::*, cmp::*, collections::*, rc::*};";
const MODULES: [&str; 3] = ["cmp", "iter", "mem"];

/// For a solution that was copied without its comment.
const TYPES: [(&str, &str); 2] = [
    (
        "ListNode",
        "#[derive(PartialEq, Eq, Clone, Debug)] pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> } \
         impl ListNode { fn new(val: i32) -> Self { ListNode { val, next: None } } }",
    ),
    (
        "TreeNode",
        "#[derive(Debug, PartialEq, Eq)] pub struct TreeNode { pub val: i32, \
         pub left: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>, \
         pub right: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>> } \
         impl TreeNode { pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } } }",
    ),
];

/// What the items of a file declare.
#[derive(Default)]
pub(super) struct Survey {
    names: HashSet<Name>,
    /// Where `impl Solution` names the type.
    solution: Option<Span>,
    /// Whether a glob or a macro may declare any name.
    is_open: bool,
}

impl Survey {
    pub fn add(&mut self, item: &Item) {
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Mod(syn::ItemMod { ident, .. }) => {
                self.names.insert(name_of(ident));
            }
            Item::Use(import) => self.add_imports(&import.tree, false),
            Item::Macro(call) => self.is_open |= call.ident.is_none(),
            Item::Impl(block) => {
                if let syn::Type::Path(ty) = &*block.self_ty
                    && let Some(name) = ty.path.get_ident().filter(|it| *it == "Solution")
                {
                    self.solution = Some(Span::of(FileId::ROOT, name.span().byte_range()));
                }
            }
            _ => {}
        }
    }

    fn add_imports(&mut self, tree: &UseTree, is_in_std: bool) {
        match tree {
            UseTree::Path(path) => {
                let has_self = matches!(&*path.tree, UseTree::Group(group)
                    if group.items.iter().any(|it| matches!(it, UseTree::Name(it) if it.ident == "self")));
                if has_self {
                    self.names.insert(name_of(&path.ident));
                }
                self.add_imports(
                    &path.tree,
                    is_in_std || path.ident == "std" || path.ident == "core",
                );
            }
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|it| self.add_imports(it, is_in_std)),
            UseTree::Name(syn::UseName { ident: name })
            | UseTree::Rename(syn::UseRename { rename: name, .. }) => {
                self.names.insert(name_of(name));
            }
            UseTree::Glob(_) => self.is_open |= !is_in_std,
        }
    }
}

pub(super) fn defines_types(text: &str) -> bool {
    text.contains(DEFINITION)
}

/// The items to add to the file, each with the place that calls for it.
pub(super) fn supply(text: &str, survey: &Survey) -> Vec<(String, Span)> {
    let solution = if survey.names.contains("Solution") {
        None
    } else {
        survey.solution
    };
    if survey.is_open || solution.is_none() && !defines_types(text) {
        return Vec::new();
    }
    let mut names = survey.names.clone();
    let mut supplied = Vec::new();
    for (code, span) in comments(text) {
        let Some((code, declared)) = declarations_in(&code) else {
            continue;
        };
        if !declared.is_empty() && declared.is_disjoint(&names) {
            names.extend(declared);
            supplied.push((code.to_owned(), span));
        }
    }
    let Some(cause) = solution.or(supplied.first().map(|(_, span)| *span)) else {
        return supplied;
    };
    let mut more = vec![GLOBS.to_owned()];
    if solution.is_some() && !names.contains("Solution") {
        more.push("pub struct Solution;".into());
    }
    for module in MODULES {
        if !names.contains(module) && text.contains(&format!("{module}::")) {
            more.push(format!("use std::{module};"));
        }
    }
    for (name, definition) in TYPES {
        if !names.contains(name) && text.contains(name) {
            more.push(definition.into());
        }
    }
    supplied.extend(more.into_iter().map(|code| (code, cause)));
    supplied
}

/// Each run of lines that start with `//`, without those marks.
fn comments(text: &str) -> Vec<(String, Span)> {
    let mut runs: Vec<(String, Span)> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let span = Span::of(FileId::ROOT, start..start + line.len());
        start += line.len();
        match (line.strip_prefix("//"), runs.last_mut()) {
            (Some(code), Some((run, whole))) if whole.end == span.start => {
                *run += code;
                *whole = whole.to(span);
            }
            (Some(code), _) => runs.push((code.to_owned(), span)),
            (None, _) => {}
        }
    }
    runs
}

/// The code that follows a comment's prose, and the types that it declares, if it is only types and impls.
fn declarations_in(comment: &str) -> Option<(&str, HashSet<Name>)> {
    let starts = ["#[derive", "pub struct", "pub enum"].map(|start| comment.find(start));
    let code = &comment[starts.into_iter().flatten().min()?..];
    let file: syn::File = reader::parse_with(code, FileId::EXPANDED, |input| input.parse()).ok()?;
    let mut survey = Survey::default();
    for item in &file.items {
        survey.add(item);
        if !matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Impl(_)) {
            return None;
        }
    }
    survey.solution.is_none().then_some((code, survey.names))
}
