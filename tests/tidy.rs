//! The rules of this repository's layout that a program can check. `docs/architecture.md` lists them.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// Past 500 a file should be split if it does two jobs. Past this it always does.
const MOST_LINES: usize = 550;
const FOLDERS: [&str; 5] = [
    "compiler",
    "web",
    "tests/checks",
    "tests/fuzz/src",
    "tests/src",
];
/// It mirrors std, whose modules import each other and whose `Iterator` is one trait.
const LIBRARY: &str = "compiler/front/library";

#[test]
fn each_file_opens_with_a_doc_comment() {
    let files = Vec::from_iter(files().filter(|file| !file.text.starts_with("//! ")));
    expect_none(files.iter().map(|file| file.path.display().to_string()));
}

#[test]
fn no_file_is_long() {
    let long = our_files().filter(|file| file.text.lines().count() > MOST_LINES);
    expect_none(long.map(|file| file.path.display().to_string()));
}

/// A framework's prelude and an enum's variants inside one function may come by a glob.
#[test]
fn imports_say_where_each_name_is_from() {
    let mut faults = Vec::new();
    for file in our_files().filter(|file| !file.is_test()) {
        for glob in Imports::of(&file).globs {
            if glob.last().is_none_or(|last| last != "prelude") {
                faults.push(format!("{}: {}::*", file.path.display(), glob.join("::")));
            }
        }
    }
    expect_none(faults);
}

#[test]
fn no_two_files_import_each_other() {
    let modules = Modules(
        our_files()
            .map(|it| (it.module(), Imports::of(&it)))
            .collect(),
    );
    let mut edges: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, imports) in &modules.0 {
        for path in &imports.paths {
            if let Some(target) = modules.resolve(module, path) {
                edges
                    .entry((module.clone(), target))
                    .or_default()
                    .insert(path.join("::"));
            }
        }
    }
    assert!(!edges.is_empty());
    let mut faults = Vec::new();
    for ((first, second), there) in &edges {
        // A module sorts before its children, and may share names with them.
        if first < second
            && !second.starts_with(first)
            && let Some(back) = edges.get(&(second.clone(), first.clone()))
        {
            faults.push(format!(
                "{} takes {there:?}, and {} takes {back:?}",
                first.display(),
                second.display()
            ));
        }
    }
    expect_none(faults);
}

/// A filter that ignores its item is an `if` in disguise.
#[test]
fn no_filter_ignores_its_item() {
    let mut faults = Vec::new();
    for file in our_files() {
        let mut lines = Vec::new();
        blind_filters(file.text.parse().unwrap(), &mut lines);
        faults.extend(
            lines
                .iter()
                .map(|line| format!("{}:{line}", file.path.display())),
        );
    }
    expect_none(faults);
}

fn blind_filters(tokens: TokenStream, lines: &mut Vec<usize>) {
    let mut follows_filter = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let start = group.stream().into_iter().take(3).map(|it| it.to_string());
            if follows_filter && start.eq(["|", "_", "|"]) {
                lines.push(group.span().start().line);
            }
            blind_filters(group.stream(), lines);
        }
        follows_filter = matches!(&token, TokenTree::Ident(name) if name == "filter");
    }
}

fn expect_none(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

struct File {
    /// From the root of the repository.
    path: PathBuf,
    text: String,
}

impl File {
    fn is_test(&self) -> bool {
        let stem = self.path.with_extension("");
        stem.iter().any(|part| part == "tests")
    }

    /// The folder in which its children lie, which names it in `Modules`.
    fn module(&self) -> PathBuf {
        let mut module = self.path.with_extension("");
        if ["lib", "main", "mod"].iter().any(|it| module.ends_with(it)) {
            module.pop();
        }
        module
    }
}

fn files() -> impl Iterator<Item = File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pending = Vec::from(FOLDERS.map(PathBuf::from));
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if root.join(&path).is_dir() {
            let entries = fs::read_dir(root.join(&path)).unwrap();
            pending.extend(entries.map(|entry| path.join(entry.unwrap().file_name())));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(root.join(&path)).unwrap();
            files.push(File { path, text });
        }
    }
    assert!(!files.is_empty());
    files.into_iter()
}

fn our_files() -> impl Iterator<Item = File> {
    files().filter(|file| !file.path.starts_with(LIBRARY))
}

/// What a file names from elsewhere, outside its inline `tests`.
#[derive(Default)]
struct Imports {
    /// The paths in `use`, and others that start with `crate` or `super`.
    paths: Vec<Vec<String>>,
    /// The path behind each name that a `use` binds.
    names: BTreeMap<String, Vec<String>>,
    /// The paths before `::*`, outside functions.
    globs: Vec<Vec<String>>,
    /// How many blocks lie around the item that is being read.
    depth: usize,
}

impl Imports {
    fn of(file: &File) -> Imports {
        let mut imports = Imports::default();
        imports.visit_file(&syn::parse_file(&file.text).unwrap());
        imports
    }

    fn add(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            syn::UseTree::Name(it) => (&it.ident, with(&it.ident)),
            syn::UseTree::Rename(it) => (&it.rename, with(&it.ident)),
            syn::UseTree::Path(it) => return self.add(&with(&it.ident), &it.tree),
            syn::UseTree::Group(it) => return it.items.iter().for_each(|it| self.add(prefix, it)),
            syn::UseTree::Glob(_) if self.depth > 0 => return,
            syn::UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
        };
        self.names.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Imports {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.depth += 1;
        visit::visit_block(self, block);
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = Vec::from_iter(path.segments.iter().map(|it| it.ident.to_string()));
        if names.len() > 1 && matches!(&*names[0], "crate" | "super") {
            self.paths.push(names);
        }
        visit::visit_path(self, path);
    }
}

struct Modules(BTreeMap<PathBuf, Imports>);

impl Modules {
    /// The module that defines what a path names, through any re-exports. There is none for another crate's.
    fn resolve(&self, from: &Path, path: &[String]) -> Option<PathBuf> {
        let mut module = from.to_owned();
        for (index, name) in path.iter().enumerate() {
            match &**name {
                "self" => {}
                "super" => module = module.parent()?.to_owned(),
                "crate" => {
                    while self.0.contains_key(module.parent()?) {
                        module.pop();
                    }
                }
                _ if self.0.contains_key(&module.join(name)) => module.push(name),
                _ if index == 0 => return None,
                _ => {
                    return match self.0.get(&module)?.names.get(name) {
                        Some(origin) => self.resolve(&module, origin),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }
}
