//! Finds a macro by its path, through `#[macro_export]`, imports and globs.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::rules::Macro;
use crate::ast::Visibility;
use crate::{EXTERN_ROOT, Name, Span};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(usize);

const ROOT: ModuleId = ModuleId(0);

#[derive(Clone, PartialEq)]
pub(super) enum Resolution {
    Own(Rc<Macro>),
    /// What std has of this name, if it is a macro.
    Std(Name),
    /// It may be another crate's.
    Unknown,
}

pub(super) struct Query {
    pub from: ModuleId,
    pub path: Vec<Name>,
}

/// The modules, and the blocks that may have items. Each keeps its id from one pass to the next.
pub(super) struct Modules {
    list: Vec<Module>,
    /// By the parent and the place. One call of a macro may make several.
    ids: HashMap<(ModuleId, Span), Vec<ModuleId>>,
    pub current: ModuleId,
    /// The names of the constants, unit structs and variants, and of the imports that may be such. A pattern may mean those.
    pub constants: HashSet<Name>,
}

#[derive(Default)]
struct Module {
    parent: Option<ModuleId>,
    is_block: bool,
    /// Whether this pass has come to it.
    is_seen: bool,
    names: HashMap<Name, Vec<Entry>>,
    globs: Vec<Entry>,
}

struct Entry {
    target: Target,
    /// The module within which it may be used.
    reach: ModuleId,
}

pub(super) enum Target {
    Macro(Rc<Macro>),
    Module(ModuleId),
    Import(Vec<Name>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    Macro,
    Module,
}

enum Found {
    Macro(Rc<Macro>),
    Module(ModuleId),
    /// With the path's last name.
    InStd(Name),
    InOtherCrate,
}

impl Default for Modules {
    fn default() -> Modules {
        Modules {
            list: vec![Module::default()],
            ids: HashMap::new(),
            current: ROOT,
            constants: HashSet::new(),
        }
    }
}

impl Modules {
    /// The same modules with nothing in them, for the next pass.
    pub fn emptied(&self) -> Modules {
        let empty = |module: &Module| Module {
            parent: module.parent,
            is_block: module.is_block,
            ..Module::default()
        };
        Modules {
            list: self.list.iter().map(empty).collect(),
            ids: self.ids.clone(),
            ..Modules::default()
        }
    }

    /// Makes a module the current one. A block has no name.
    pub fn enter(&mut self, name: Option<Name>, place: Span) {
        let ids = self.ids.entry((self.current, place)).or_default();
        let position = ids.partition_point(|id| self.list[id.0].is_seen);
        if position == ids.len() {
            ids.push(ModuleId(self.list.len()));
            self.list.push(Module::default());
        }
        let id = ids[position];
        self.list[id.0] = Module {
            parent: Some(self.current),
            is_block: name.is_none(),
            is_seen: true,
            ..Module::default()
        };
        if let Some(name) = name {
            self.define(name, Visibility::Public, Target::Module(id));
        }
        self.current = id;
    }

    /// Whether a pattern of this name may bind nothing.
    pub fn may_be_constant(&self, name: &str) -> bool {
        let has_globs = || self.list.iter().any(|module| !module.globs.is_empty());
        name == "None"
            || self.constants.contains(name)
            || name.starts_with(char::is_uppercase) && has_globs()
    }

    pub fn leave(&mut self) {
        self.current = self.list[self.current.0].parent.unwrap_or(ROOT);
    }

    pub fn define(&mut self, name: Name, visibility: Visibility, target: Target) {
        let reach = self.reach(visibility);
        let names = &mut self.list[self.current.0].names;
        names.entry(name).or_default().push(Entry { target, reach });
    }

    pub fn add_glob(&mut self, visibility: Visibility, path: Vec<Name>) {
        let (target, reach) = (Target::Import(path), self.reach(visibility));
        self.list[self.current.0]
            .globs
            .push(Entry { target, reach });
    }

    pub fn export(&mut self, definition: Rc<Macro>) {
        let outer = std::mem::replace(&mut self.current, ROOT);
        let name = definition.name.clone();
        self.define(name, Visibility::Public, Target::Macro(definition));
        self.current = outer;
    }

    fn ancestors(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |id| self.list[id.0].parent)
    }

    /// The modules around a place, from the inside, without the blocks.
    fn named_ancestors(&self, id: ModuleId) -> Vec<ModuleId> {
        let named = self.ancestors(id).filter(|id| !self.list[id.0].is_block);
        named.collect()
    }

    fn reach(&self, visibility: Visibility) -> ModuleId {
        let around = self.named_ancestors(self.current);
        let found = match visibility {
            Visibility::Public => None,
            Visibility::Above(levels) => around.get(levels),
            Visibility::BelowRoot(levels) => around.iter().rev().nth(levels),
        };
        found.copied().unwrap_or(ROOT)
    }

    pub fn answers_alike(&self, queries: &[(Query, Resolution)]) -> bool {
        let mut queries = queries.iter();
        queries.all(|(query, answer)| self.resolve(query) == *answer)
    }

    /// The module itself, or the nearest around it that the earlier pass has come to as well.
    pub fn known_to(&self, earlier: &Modules) -> ModuleId {
        let mut around = self.ancestors(self.current);
        around.find(|id| id.0 < earlier.list.len()).unwrap_or(ROOT)
    }

    pub fn resolve(&self, query: &Query) -> Resolution {
        let mut search = Search {
            modules: self,
            open: HashSet::new(),
        };
        let from = query.from;
        match (
            search.path(from, &query.path, Wanted::Macro),
            &query.path[..],
        ) {
            (Some(Found::Macro(definition)), _) => Resolution::Own(definition),
            (Some(Found::InStd(name)), _) => Resolution::Std(name),
            (None, [name]) => Resolution::Std(name.clone()),
            _ => Resolution::Unknown,
        }
    }
}

struct Search<'a> {
    modules: &'a Modules,
    /// The lookups that are under way or have failed, since imports may form cycles.
    open: HashSet<(ModuleId, Name, Wanted, ModuleId)>,
}

impl Search<'_> {
    fn path(&mut self, from: ModuleId, path: &[Name], wanted: Wanted) -> Option<Found> {
        let (last, prefix) = path.split_last()?;
        if prefix.is_empty() {
            return self.first_name(from, last, wanted);
        }
        match self.path(from, prefix, Wanted::Module)? {
            Found::Module(module) if &**last == "super" => self.first_name(module, last, wanted),
            Found::Module(module) => self.member(module, last, wanted, from),
            Found::InOtherCrate if prefix == [EXTERN_ROOT.into()] => Some(other_crate(last)),
            Found::InStd(_) => Some(Found::InStd(last.clone())),
            _ => Some(Found::InOtherCrate),
        }
    }

    fn first_name(&mut self, from: ModuleId, name: &Name, wanted: Wanted) -> Option<Found> {
        let modules = self.modules;
        match &**name {
            "crate" => return Some(Found::Module(ROOT)),
            "self" => return Some(Found::Module(modules.named_ancestors(from)[0])),
            "super" => return Some(Found::Module(*modules.named_ancestors(from).get(1)?)),
            _ => {}
        }
        for module in modules.ancestors(from) {
            if let Some(found) = self.member(module, name, wanted, from) {
                return Some(found);
            }
            if !modules.list[module.0].is_block {
                break;
            }
        }
        (wanted == Wanted::Module).then(|| other_crate(name))
    }

    fn member(
        &mut self,
        id: ModuleId,
        name: &Name,
        wanted: Wanted,
        from: ModuleId,
    ) -> Option<Found> {
        let key = (id, name.clone(), wanted, from);
        if !self.open.insert(key.clone()) {
            return None;
        }
        let found = self.look_in(id, name, wanted, from)?;
        self.open.remove(&key);
        Some(found)
    }

    fn look_in(
        &mut self,
        id: ModuleId,
        name: &Name,
        wanted: Wanted,
        from: ModuleId,
    ) -> Option<Found> {
        let modules = self.modules;
        let module = &modules.list[id.0];
        let is_visible = |entry: &&Entry| modules.ancestors(from).any(|it| it == entry.reach);
        // What comes from another crate may be of another namespace, so the crate's own goes first.
        let mut foreign = None;
        for entry in module
            .names
            .get(name)
            .into_iter()
            .flatten()
            .filter(is_visible)
        {
            let found = match (&entry.target, wanted) {
                (Target::Macro(definition), Wanted::Macro) => {
                    Some(Found::Macro(definition.clone()))
                }
                (Target::Module(inner), Wanted::Module) => Some(Found::Module(*inner)),
                (Target::Import(path), _) => self.path(id, path, wanted),
                _ => None,
            };
            match found {
                Some(Found::Macro(_) | Found::Module(_)) => return found,
                _ => foreign = foreign.or(found),
            }
        }
        for glob in module.globs.iter().filter(is_visible) {
            if foreign.is_none()
                && let Target::Import(path) = &glob.target
                && let Some(Found::Module(source)) = self.path(id, path, Wanted::Module)
                && let Some(found) = self.member(source, name, wanted, id)
            {
                return Some(found);
            }
        }
        foreign
    }
}

fn other_crate(name: &Name) -> Found {
    if matches!(&**name, "std" | "core" | "alloc") {
        Found::InStd(name.clone())
    } else {
        Found::InOtherCrate
    }
}
