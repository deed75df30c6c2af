//! Leaves out of a file what the witness does not need, since that may name other crates and files.
//!
//! All that the compiler reached stays as it is. But rustc also builds code that our std never calls,
//! such as the `Debug` in a panic's message, so the rest is judged by its names, in two steps:
//!
//! 1. An item is *broken* if it needs a name that no sound item declares. A function whose body alone
//!    is broken keeps its signature, and gets a body that panics. A broken type that reached code
//!    names, as by a static method of it, keeps its name and loses its fields.
//! 2. A sound item stays if something that stays mentions it. Impls, imports and aliases stay if
//!    all that they need does, since they take effect without being mentioned.

use std::collections::{HashMap, HashSet};

use super::items::{Item, Kind};
use super::names::{Need, STD_CRATES, Scanner, add_mentions};
use super::tokens::{Edits, find_outside_angles, is_punct, is_word, range, split_at_commas, word};

const STUB: &str = "{ panic!(\"this body needs more than its own file\") }";

/// `is_reached` tells of each item whether the compiler translated a part of it.
pub(super) fn prune(
    edits: &mut Edits,
    items: &[Item],
    is_reached: &[bool],
    roots: HashSet<String>,
) {
    let mut pruner = Pruner::new(items, is_reached);
    pruner.find_needed();
    pruner.find_broken();
    pruner.find_suspects();
    let is_kept = pruner.find_kept(roots);
    for (index, item) in items.iter().enumerate() {
        if item.kind == Kind::Use {
            prune_imports(edits, items, &is_kept, index);
        } else if item.kind == Kind::Import {
            continue;
        } else if pruner.is_hollow(index) {
            edits.replace(item.range.clone(), hollow_type(item));
        } else if !is_kept[index] {
            edits.replace(item.range.clone(), "");
        } else if let Some(body) = &item.body
            && pruner.has_broken_body(index)
        {
            edits.replace(body.span().byte_range(), STUB);
        }
    }
}

fn hollow_type(item: &Item) -> String {
    let (mut parameters, mut markers) = (Vec::new(), String::new());
    for parameter in item.split_generics().0 {
        let words: Vec<_> = parameter.iter().filter_map(word).collect();
        let has_default = parameter.iter().any(|token| is_punct(Some(token), '='));
        match &words[..] {
            [name, ..] if is_punct(parameter.first(), '\'') => {
                parameters.push(format!("'{name}"));
                markers += &format!("&'{name} (), ");
            }
            [keyword, name, ty, ..] if keyword == "const" => {
                parameters.push(format!("const {name}: {ty}"))
            }
            [name, ..] => {
                parameters.push(format!(
                    "{name}: ?Sized{}",
                    if has_default { " = ()" } else { "" }
                ));
                markers += &format!("*const {name}, ");
            }
            [] => {}
        }
    }
    format!(
        "pub struct {}<{}>({markers});",
        item.name,
        parameters.join(", ")
    )
}

fn prune_imports(edits: &mut Edits, items: &[Item], is_kept: &[bool], index: usize) {
    let imports =
        (index + 1..items.len()).take_while(|import| items[*import].parent == Some(index));
    let (kept, dropped): (Vec<_>, Vec<_>) = imports.partition(|import| is_kept[*import]);
    if kept.is_empty() {
        edits.replace(items[index].range.clone(), "");
    } else if !dropped.is_empty() {
        let paths: Vec<_> = kept
            .iter()
            .map(|import| import_text(&items[*import]))
            .collect();
        edits.replace(
            range(&items[index].header),
            format!("{{{}}}", paths.join(", ")),
        );
    }
}

fn import_text(import: &Item) -> String {
    let pieces = import.header.iter().map(ToString::to_string);
    let text: String = pieces
        .map(|piece| {
            if piece == "as" {
                " as ".to_owned()
            } else {
                piece
            }
        })
        .collect();
    // `self` may end a path only within braces.
    match text.rsplit_once("::") {
        Some((prefix, last)) if last == "self" || last.starts_with("self as ") => {
            format!("{prefix}::{{{last}}}")
        }
        _ => text,
    }
}

struct Pruner<'a> {
    items: &'a [Item],
    is_reached: &'a [bool],
    /// For each name, the items that declare it. An enum also declares its variants, for a glob's sake.
    declarations: HashMap<String, Vec<usize>>,
    /// Those of each item, apart from the body of a function.
    needs: Vec<Vec<Need>>,
    body_needs: Vec<Vec<Need>>,
    /// The modules and functions that hold a glob of std. The file itself is `None`.
    std_glob_scopes: Vec<Option<usize>>,
    /// Whether reached code surely names it.
    is_needed: Vec<bool>,
    is_broken: Vec<bool>,
    /// Whether it is a function that is not trusted to build, though no name in it is known to be missing.
    is_suspect: Vec<bool>,
}

impl<'a> Pruner<'a> {
    fn new(items: &'a [Item], is_reached: &'a [bool]) -> Self {
        let modules = items.iter().filter(|item| item.kind == Kind::Module);
        let modules = modules.map(|module| module.name.clone()).collect();
        let mut declarations: HashMap<_, Vec<_>> = HashMap::new();
        let (mut needs, mut body_needs) = (Vec::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            for name in declared_names(item) {
                declarations.entry(name).or_default().push(index);
            }
            let (own, in_body) = needs_of(items, item, Scanner::new(&modules));
            needs.push(own);
            body_needs.push(in_body);
        }
        let is_std_glob = |item: &Item| {
            let root = item.header.iter().find_map(word).unwrap_or_default();
            item.kind == Kind::Import
                && is_punct(item.header.last(), '*')
                && STD_CRATES.contains(&root.as_str())
        };
        let uses = items
            .iter()
            .filter(|item| is_std_glob(item))
            .filter_map(|glob| glob.parent);
        Pruner {
            items,
            is_reached,
            declarations,
            needs,
            body_needs,
            std_glob_scopes: uses.map(|index| items[index].parent).collect(),
            is_needed: vec![false; items.len()],
            is_broken: vec![false; items.len()],
            is_suspect: vec![false; items.len()],
        }
    }

    fn find_needed(&mut self) {
        for index in (0..self.items.len()).filter(|index| self.is_reached[*index]) {
            for need in self.needs[index].iter().chain(&self.body_needs[index]) {
                if let [only] = self.candidates(need).collect::<Vec<_>>()[..] {
                    self.is_needed[only] = !matches!(
                        self.items[only].kind,
                        Kind::Import | Kind::Module | Kind::ExternCrate
                    );
                }
            }
        }
    }

    fn find_broken(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, item) in self.items.iter().enumerate() {
                if self.is_broken[index] || self.is_reached[index] || !self.lacks_something(index) {
                    continue;
                }
                self.is_broken[index] = true;
                has_changed = true;
                // A trait's impl cannot do without a member.
                if let Some(parent) = item.parent
                    && self.items[parent].is_trait_impl()
                {
                    self.is_broken[parent] = !self.is_reached[parent];
                }
            }
        }
    }

    /// A file that draws on others may call their methods, which no path gives away. So it loses each
    /// body that cannot run: one that is not reached, and that neither std nor a constant may call.
    fn find_suspects(&mut self) {
        let mut items = self.items.iter().zip(&self.is_broken);
        if !items
            .any(|(item, is_broken)| *is_broken && matches!(item.kind, Kind::Import | Kind::Module))
        {
            return;
        }
        let may_be_called_by_std = |item: &Item| {
            let parent = item.parent.map(|parent| &self.items[parent]);
            item.name != "drop" && parent.is_some_and(Item::is_trait_impl)
        };
        let mut callees = HashSet::new();
        for (item, is_reached) in self.items.iter().zip(self.is_reached) {
            if may_be_called_by_std(item) && !is_reached {
                add_mentions(&mut callees, &item.contents());
            }
        }
        let is_suspect = |item: &Item| {
            !item.is_const && !may_be_called_by_std(item) && !callees.contains(&item.name)
        };
        self.is_suspect = self.items.iter().map(is_suspect).collect();
    }

    fn lacks_something(&self, index: usize) -> bool {
        let item = &self.items[index];
        let lies_elsewhere = match item.kind {
            Kind::Module => item.body.is_none(),
            Kind::ExternCrate => !STD_CRATES.contains(&item.name.as_str()) && item.name != "self",
            Kind::Import => self.leaves_the_file(item),
            Kind::MacroCall => true,
            _ => false,
        };
        // Needs are only guessed from tokens, so it takes more than an unknown word to break what is needed.
        let is_sure = |need: &Need| need.is_module() || self.candidates(need).next().is_some();
        let is_lacking =
            |need| !self.is_met(need, index) && (is_sure(need) || !self.is_needed[index]);
        lies_elsewhere
            || item.parent.is_some_and(|parent| self.is_broken[parent])
            || self.needs[index].iter().any(is_lacking)
    }

    fn is_hollow(&self, index: usize) -> bool {
        self.is_broken[index]
            && self.is_needed[index]
            && matches!(self.items[index].kind, Kind::Struct | Kind::Enum)
    }

    /// Whether an import climbs out of the file by `super`.
    fn leaves_the_file(&self, import: &Item) -> bool {
        let outer = std::iter::successors(import.parent, |index| self.items[*index].parent);
        let depth = outer
            .filter(|index| self.items[*index].kind == Kind::Module)
            .count();
        import
            .header
            .iter()
            .filter(|token| is_word(Some(token), "super"))
            .count()
            > depth
    }

    fn is_met(&self, need: &Need, by: usize) -> bool {
        // An import that only passes the name on declares nothing, as when it was of a macro that is gone.
        let is_import = |index: usize| self.items[index].kind == Kind::Import;
        let passes_on = |index: usize| self.needs[index].iter().any(|it| it.name == need.name);
        let is_other = |index: &usize| !(is_import(by) && is_import(*index) && passes_on(*index));
        let mut candidates = self.candidates(need).filter(is_other).peekable();
        if candidates.peek().is_none() {
            let sees = |scope: &Option<usize>| {
                scope.is_none_or(|scope| {
                    self.items[scope]
                        .range
                        .contains(&self.items[by].range.start)
                })
            };
            return self.std_glob_scopes.iter().any(sees) && need.may_come_from_a_glob_of_std();
        }
        let is_surely_there =
            |index: usize| !self.items[index].is_conditional || self.is_needed[by];
        candidates.any(|index| !self.is_broken[index] && is_surely_there(index))
    }

    /// The items that a need may refer to.
    fn candidates(&self, need: &Need) -> impl Iterator<Item = usize> {
        let declaring = self
            .declarations
            .get(&need.name)
            .into_iter()
            .flatten()
            .copied();
        declaring.filter(|index| {
            let item = &self.items[*index];
            let is_value = matches!(item.kind, Kind::Function | Kind::Value);
            let is_associated = item
                .parent
                .is_some_and(|parent| matches!(self.items[parent].kind, Kind::Impl | Kind::Trait));
            !(is_associated || need.is_prefix && is_value)
        })
    }

    fn has_broken_body(&self, index: usize) -> bool {
        let item = &self.items[index];
        if item.kind != Kind::Function || self.is_reached[index] {
            return false;
        }
        // It may use the fields that its type has lost.
        let needs_of_impl = item.parent.iter().flat_map(|parent| &self.needs[*parent]);
        let mut types = needs_of_impl.flat_map(|need| self.candidates(need));
        self.is_suspect[index]
            || types.any(|ty| self.is_hollow(ty))
            || !self.body_needs[index]
                .iter()
                .all(|need| self.is_met(need, index))
    }

    fn find_kept(&self, mut mentions: HashSet<String>) -> Vec<bool> {
        let mut is_kept = vec![false; self.items.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, item) in self.items.iter().enumerate() {
                if is_kept[index] || !self.is_wanted(index, &is_kept, &mentions) {
                    continue;
                }
                is_kept[index] = true;
                has_changed = true;
                if item.kind != Kind::Use {
                    add_mentions(&mut mentions, &item.header);
                }
                let has_own_contents = matches!(
                    item.kind,
                    Kind::Function | Kind::Struct | Kind::Enum | Kind::MacroRules | Kind::MacroCall
                );
                if has_own_contents && !self.has_broken_body(index) {
                    add_mentions(&mut mentions, &item.contents());
                }
            }
        }
        is_kept
    }

    fn is_wanted(&self, index: usize, is_kept: &[bool], mentions: &HashSet<String>) -> bool {
        let item = &self.items[index];
        if self.is_broken[index] || item.parent.is_some_and(|parent| !is_kept[parent]) {
            return false;
        }
        let parent = item.parent.map(|parent| &self.items[parent]);
        let is_required =
            parent.is_some_and(|parent| parent.kind == Kind::Trait || parent.is_trait_impl());
        if self.is_reached[index]
            || is_required
            || declared_names(item)
                .iter()
                .any(|name| mentions.contains(name))
        {
            return true;
        }
        let has_what_it_needs = || {
            self.needs[index].iter().all(|need| {
                let mut others = self
                    .candidates(need)
                    .filter(|other| *other != index)
                    .peekable();
                others.peek().is_none() || others.any(|other| is_kept[other])
            })
        };
        match item.kind {
            Kind::Module | Kind::Use | Kind::ExternBlock | Kind::ExternCrate => true,
            Kind::Impl | Kind::Import | Kind::Alias => has_what_it_needs(),
            Kind::Value => item.name == "_" && has_what_it_needs(),
            Kind::Trait => {
                let mut members = self.items[index + 1..]
                    .iter()
                    .take_while(|member| member.range.end <= item.range.end);
                members.any(|member| mentions.contains(&member.name))
            }
            _ => false,
        }
    }
}

fn declared_names(item: &Item) -> Vec<String> {
    let mut names = vec![item.name.clone()];
    match item.kind {
        Kind::Enum => names.extend(variant_names(item)),
        // The name after `as`.
        Kind::ExternCrate => names.extend(item.header.last().and_then(word)),
        _ => {}
    }
    names.retain(|name| !name.is_empty() && name != "_");
    names
}

fn variant_names(item: &Item) -> Vec<String> {
    // A discriminant may hold a `<` that opens nothing, so each comma counts.
    let contents = item.contents();
    let variants = contents
        .split(|token| is_punct(Some(token), ','))
        .flat_map(split_at_commas);
    variants.filter_map(|variant| word(&variant[0])).collect()
}

/// What the item needs, and apart from that what its body does if it is a function.
fn needs_of(items: &[Item], item: &Item, mut scanner: Scanner) -> (Vec<Need>, Vec<Need>) {
    for owner in [item]
        .into_iter()
        .chain(item.parent.map(|parent| &items[parent]))
    {
        for parameter in owner.split_generics().0 {
            scanner.locals.extend(
                parameter
                    .iter()
                    .filter_map(word)
                    .find(|name| name != "const"),
            );
        }
    }
    match item.kind {
        Kind::Import => (scanner.needs_of_import(&item.header), Vec::new()),
        Kind::Function => (
            scanner.needs_of_types(&item.header),
            scanner.needs_of_code(&item.contents()),
        ),
        Kind::Struct | Kind::Enum => {
            if item.kind == Kind::Enum {
                scanner.locals.extend(variant_names(item));
            }
            (
                scanner.needs_of_types(&[item.header.clone(), item.contents()].concat()),
                Vec::new(),
            )
        }
        Kind::Value => {
            let equals = find_outside_angles(&item.header, |token| is_punct(Some(token), '='));
            let (ty, value) = item.header.split_at(equals.unwrap_or(item.header.len()));
            let mut needs = scanner.needs_of_types(ty);
            needs.extend(scanner.needs_of_code(value));
            (needs, Vec::new())
        }
        Kind::Alias | Kind::Trait | Kind::Impl => {
            (scanner.needs_of_types(&item.header), Vec::new())
        }
        Kind::Module
        | Kind::Use
        | Kind::ExternBlock
        | Kind::ExternCrate
        | Kind::MacroRules
        | Kind::MacroCall => (Vec::new(), Vec::new()),
    }
}
