//! Finds the file of each `mod name;`, and walks it in its place.

use std::ops::Index;
use std::rc::Rc;

use syn::visit::Visit;

use super::attributes::Attributes;
use super::token::{Token, flatten, string_value};
use super::{Build, Edit, Expander, Origin, SourceFile, UnitId, name_of, site};
use crate::limits::{NESTING, RECURSION};
use crate::{Diagnostic, FileId, reader};

/// The files that have been read. The root is the first.
pub(super) struct Files<'a> {
    list: Vec<SourceFile>,
    read: &'a dyn Fn(&str) -> Option<Rc<str>>,
}

/// Where the files of the current module's modules are.
#[derive(Clone, Default)]
pub(super) struct Directory {
    /// What a `#[path]` is relative to.
    base: String,
    /// The name of the file, if it is `name.rs`, whose modules are in the folder `name`.
    stem: Option<String>,
    /// The files that are being walked.
    open: Vec<FileId>,
}

impl Directory {
    fn of_modules(&self) -> String {
        join(&self.base, self.stem.as_deref().unwrap_or("."))
    }
}

/// Without `.`, and without `..` after a name, so that each file has one path.
fn join(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { folder };
    let mut parts: Vec<&str> = Vec::new();
    for part in start.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    let is_absolute = path.starts_with('/') || folder.starts_with('/');
    format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/"))
}

impl Index<FileId> for Files<'_> {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.list[file.0 as usize]
    }
}

impl<'a> Files<'a> {
    pub fn new(text: &str, build: Build<'a>) -> Files<'a> {
        let root = SourceFile {
            path: build.root.into(),
            text: text.into(),
        };
        Files {
            list: vec![root],
            read: build.read,
        }
    }

    pub fn into_list(self) -> Vec<SourceFile> {
        self.list
    }

    pub fn any_contains(&self, word: &str) -> bool {
        self.list.iter().any(|file| file.text.contains(word))
    }

    fn open(&mut self, path: String) -> Option<FileId> {
        let known = self.list.iter().position(|file| file.path == path);
        if known.is_none() {
            let text = (self.read)(&path)?;
            self.list.push(SourceFile { path, text });
        }
        Some(FileId(known.unwrap_or(self.list.len() - 1) as u32))
    }

    fn folder_of(&self, file: FileId) -> String {
        join(&self[file].path, "..")
    }

    pub fn open_beside(&mut self, file: FileId, path: &str) -> Option<FileId> {
        self.open(join(&self.folder_of(file), path))
    }

    pub fn tokens(&self, file: FileId) -> Result<Vec<Token>, Diagnostic> {
        let text = reader::without_preamble(&self[file].text);
        let mut tokens = Vec::new();
        let stream = reader::parse_with(&text, file, |input| input.parse())?;
        flatten(&mut tokens, stream, file);
        Ok(tokens)
    }
}

impl Expander<'_> {
    pub(super) fn root_file(&mut self) {
        let name = self.build.root.rsplit('/').next().unwrap_or_default();
        let stem = if self.build.root_is_module {
            name.strip_suffix(".rs")
        } else {
            None
        };
        let (unit, _, items) = self.walk_file(FileId::ROOT, stem.map(String::from));
        let text = self.units[unit.0].text.clone();
        for (supplied, cause) in site::supply(&text, &items) {
            self.edit(text.len()..text.len(), Edit::Supplied(supplied, cause));
        }
    }

    /// Gives its unit, its inner attributes and what its items say of the site that it may come from.
    fn walk_file(
        &mut self,
        file: FileId,
        stem: Option<String>,
    ) -> (UnitId, Attributes, site::Survey) {
        let text: Rc<str> = reader::without_preamble(&self.files[file].text).into();
        let unit = self.add_unit(text.clone(), Origin::File(file));
        let directory = Directory {
            base: self.files.folder_of(file),
            stem,
            open: [&self.directory.open[..], &[file]].concat(),
        };
        let outer = std::mem::replace(&mut self.directory, directory);
        let (mut attributes, mut survey) = (Attributes::default(), site::Survey::default());
        let parsed = self.within(unit, |expander| {
            reader::parse_with(&text, file, |input| {
                attributes = expander.read_attributes(&input.call(syn::Attribute::parse_inner)?);
                expander.apply_file_attributes(&attributes);
                // syn's tree is large, so only one item of it is held at a time.
                while !input.is_empty() {
                    let item = input.parse()?;
                    if !attributes.is_absent {
                        survey.add(&item);
                        expander.visit_item(&item);
                    }
                }
                Ok(())
            })
        });
        if let Err(error) = parsed {
            // It is the cause of any other.
            self.fatal = Some(error);
        }
        self.directory = outer;
        (unit, attributes, survey)
    }

    fn apply_file_attributes(&mut self, attributes: &Attributes) {
        if attributes.is_absent {
            return self.leave_out(attributes, 0..self.current().text.len());
        }
        self.rewrite(attributes);
        if let Some([_, value @ ..]) = attributes.get("recursion_limit")
            && let Some(Ok(limit)) = string_value(value).map(|it| it.parse())
        {
            self.budget.recursion_limit = RECURSION.min(limit);
        }
    }

    pub(super) fn walk_module(&mut self, module: &syn::ItemMod, attributes: &Attributes) {
        self.rewrite(attributes);
        let name = name_of(&module.ident);
        let path = attributes
            .get("path")
            .and_then(|it| string_value(it.get(1..)?));
        let path = path.map(|path| join(&self.directory.base, &path));
        let plain = join(&self.directory.of_modules(), &name);
        let mut keeps_macros = attributes.get("macro_use").is_some();
        let scope = self.scopes.enter();
        self.modules
            .enter(Some(name), self.blame(module.ident.span().byte_range()));
        let was_in_doubt = self.is_in_doubt;
        self.is_in_doubt |= attributes.is_in_doubt;
        if let Some((_, items)) = &module.content {
            let outer = self.directory.clone();
            (self.directory.base, self.directory.stem) = (path.unwrap_or(plain), None);
            items.iter().for_each(|item| self.visit_item(item));
            self.directory = outer;
        } else if let Some((file, stem)) = self.find_file(module, path, &plain)
            && let Some(end) = module.semi
        {
            let (unit, inner, _) = self.walk_file(file, stem);
            keeps_macros |= inner.get("macro_use").is_some();
            self.edit(end.span.byte_range(), Edit::Unit(" {\n", unit, "\n}"));
        } else {
            self.has_unread_macros |= keeps_macros;
        }
        self.is_in_doubt = was_in_doubt;
        self.modules.leave();
        if !keeps_macros {
            self.scopes.leave(scope);
        }
    }

    /// With its stem, if its own modules are in a folder of that name.
    fn find_file(
        &mut self,
        module: &syn::ItemMod,
        given: Option<String>,
        plain: &str,
    ) -> Option<(FileId, Option<String>)> {
        let (name, span) = (
            name_of(&module.ident),
            self.blame(module.ident.span().byte_range()),
        );
        let candidates = match given {
            Some(path) => vec![(path, None)],
            None => vec![
                (format!("{plain}.rs"), Some(name.to_string())),
                (format!("{plain}/mod.rs"), None),
            ],
        };
        let mut found = Vec::new();
        for (path, stem) in &candidates {
            found.extend(
                self.files
                    .open(path.clone())
                    .map(|file| (file, stem.clone())),
            );
        }
        let paths: Vec<&str> = candidates.iter().map(|(path, _)| &**path).collect();
        let open = &self.directory.open;
        match &found[..] {
            [] if self.is_in_doubt => {}
            [] => {
                let message = format!("file not found for module `{name}`");
                let error = Diagnostic::new(span, message).code("E0583");
                let help = format!("looked for {}", paths.join(" and "));
                self.result.missing_modules.push(error.help(help));
            }
            [(file, _)] if open.contains(file) || open.len() > NESTING => {
                self.stop(Diagnostic::new(
                    span,
                    format!("the module `{name}` contains itself"),
                ));
            }
            [_] if self.fatal.is_none() => return found.pop(),
            [_] => {}
            _ => {
                let message = format!("the module `{name}` has two files, {}", paths.join(" and "));
                self.stop(Diagnostic::new(span, message).code("E0761"));
            }
        }
        None
    }
}
