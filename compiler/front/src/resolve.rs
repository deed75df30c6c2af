//! The items of a file and of the library. All that is known of an item beyond its name is found on demand.

mod collect;
mod describe;
mod explain;
mod impl_index;
mod lacking;
mod lang_items;
mod lower;
mod names;
mod signatures;
pub(crate) mod std_impls;
pub(crate) mod std_index;
mod stored;
mod table;
mod traits;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use syntax::ast;
pub(crate) use syntax::ast::Namespace;

pub(crate) use self::explain::near_name;
pub(crate) use self::lacking::is_blanket;
use self::lang_items::LangItems;
pub(crate) use self::lower::Lower;
use self::names::{Binding, Reach};
pub(crate) use self::names::{Definition, Missing};
use self::table::Table;
pub(crate) use crate::ids::{AliasId, DataId, FunctionId, ImplId, ModuleId, TraitId};
use crate::lang::{LangFunction, LangTrait, LangType};
use crate::tree::Checked;
use crate::ty::{Head, Predicate, Ty};
use crate::{Diagnostic, Edition, Int, Name, Span};

macro_rules! tables {
    ($($id:ident => $table:ident: $entry:ident),*) => {$(
        impl std::ops::Index<$id> for Items {
            type Output = $entry;
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.0]
            }
        }
    )*};
}

tables!(
    ModuleId => modules: Module,
    FunctionId => functions: Function,
    DataId => data: Data,
    TraitId => traits: Trait,
    ImplId => impls: Impl,
    AliasId => aliases: Alias
);

#[derive(Clone, Default)]
pub(crate) struct Items {
    pub modules: Table<Module>,
    pub functions: Table<Function>,
    pub data: Table<Data>,
    pub traits: Table<Trait>,
    pub impls: Table<Impl>,
    pub aliases: Table<Alias>,
    /// The functions and constants of traits and of inherent impls, for each crate. The user's list for a name begins
    /// with the library's.
    members: [Rc<FxHashMap<Name, Vec<FunctionId>>>; 2],
    /// The names that the user's imports give to items that have others.
    renames: Vec<Name>,
    /// See [`ast::File`].
    pub unread_impls: Option<Diagnostic>,
    unread_macros: Option<Diagnostic>,
    is_no_std: bool,
    dependencies: Vec<String>,
    macros: BTreeSet<Name>,
    pub edition: Edition,
    /// Whether what has been read so far may mean something else in the other edition.
    pub depends_on_edition: Cell<bool>,
    /// Whether an error has been reported that edition 2021 would not give.
    pub needs_2021: Cell<bool>,
    /// An entry function that is not the user's, and need not keep the rules of borrowing.
    pub generated_entry: Option<FunctionId>,
    /// What the program is translated with, and what it has turned out to need.
    pub needs: crate::Needs,
    pub wanted_needs: Cell<crate::Needs>,
    /// The same for the closures that own a value that needs a drop: see `mono/drops/closures.rs`.
    pub owning_closures: Vec<Span>,
    pub wanted_closures: RefCell<Vec<Span>>,
    std: lacking::Caches,
    pub errors: RefCell<Vec<Diagnostic>>,
    /// How many queries are waiting on each other, so that a cycle among them ends.
    depth: Cell<usize>,
    imports_open: RefCell<Vec<(ModuleId, Name, Namespace)>>,
    lang: LangItems,
    pub anonymous_constants: RefCell<FxHashMap<Span, Option<Int>>>,
}

/// Crates are numbered in the order in which they are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CrateId(usize);

impl CrateId {
    pub const LIBRARY: CrateId = CrateId(0);
    pub const USER: CrateId = CrateId(1);
}

/// The library's root.
pub(crate) const LIBRARY: ModuleId = ModuleId(0);

#[derive(Clone, Default)]
pub(crate) struct Module {
    /// A block that holds items has none, and nor has a root.
    pub name: Option<Name>,
    pub parent: Option<ModuleId>,
    pub krate: CrateId,
    /// Whether it is declared with no `pub` of any kind.
    pub is_private: bool,
    /// From its crate's root, as `a::b`.
    pub path: Name,
    /// What its own items define, by namespace. The copies of the items share it.
    names: Rc<[FxHashMap<Name, Binding>; 3]>,
    imports: Rc<FxHashMap<Name, Vec<Import>>>,
    globs: Vec<Glob>,
    unread: Vec<Rc<ast::Unread>>,
}

impl Module {
    fn names(&self, namespace: Namespace) -> &FxHashMap<Name, Binding> {
        &self.names[namespace as usize]
    }
}

#[derive(Clone)]
struct Import {
    path: Rc<[ast::Ident]>,
    reach: Reach,
}

#[derive(Clone)]
struct Glob {
    path: Vec<ast::Ident>,
    span: Span,
    reach: Reach,
    /// The module or the enum, or why its names are not known. Until globs are linked there is neither.
    source: Result<Definition, Option<Diagnostic>>,
}

/// An item that may have generic parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Function(FunctionId),
    Data(DataId),
    Trait(TraitId),
    Impl(ImplId),
    Alias(AliasId),
}

/// Where names are looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub module: ModuleId,
    pub owner: Option<Owner>,
}

#[derive(Clone)]
pub(crate) struct Function {
    pub syntax: Rc<ast::LazyFunction>,
    pub module: ModuleId,
    pub parent: Option<Owner>,
    pub lang: Option<LangFunction>,
    /// One for each of the syntax's `scopes`.
    pub blocks: Vec<ModuleId>,
    signature: OnceCell<Box<Signature>>,
    receiver: OnceCell<Ty>,
    pub body: OnceCell<Option<Rc<Checked>>>,
    pub being_checked: Cell<bool>,
    /// The user's functions that its body names.
    pub mentions: RefCell<Vec<FunctionId>>,
}

impl Function {
    fn new(syntax: Rc<ast::LazyFunction>, module: ModuleId, parent: Option<Owner>) -> Function {
        Function {
            syntax,
            module,
            parent,
            lang: None,
            blocks: Vec::new(),
            signature: OnceCell::new(),
            receiver: OnceCell::new(),
            body: OnceCell::new(),
            being_checked: Cell::new(false),
            mentions: RefCell::default(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Signature {
    pub parameters: Vec<Ty>,
    pub result: Ty,
    /// Those of its trait or impl too.
    pub predicates: Vec<Predicate>,
    /// What is promised of each opaque type.
    pub opaques: Vec<Vec<Predicate>>,
}

#[derive(Clone)]
pub(crate) struct Data {
    pub syntax: Rc<ast::Data>,
    pub module: ModuleId,
    pub lang: Option<LangType>,
    pub derives: Vec<LangTrait>,
    /// Why it is an error to use.
    refused: Option<Diagnostic>,
    fields: OnceCell<Vec<Vec<Ty>>>,
}

#[derive(Clone)]
pub(crate) struct Trait {
    pub syntax: Rc<ast::Trait>,
    pub module: ModuleId,
    pub functions: Vec<FunctionId>,
    pub impls: Vec<ImplId>,
    pub lang: Option<LangTrait>,
    promises: OnceCell<Vec<Predicate>>,
    index: OnceCell<Vec<impl_index::Column>>,
}

#[derive(Clone)]
pub(crate) struct Impl {
    pub syntax: Rc<ast::Impl>,
    pub module: ModuleId,
    pub of_trait: Option<TraitId>,
    pub functions: Vec<FunctionId>,
    header: OnceCell<Option<Vec<Ty>>>,
    predicates: OnceCell<Vec<Predicate>>,
    types: OnceCell<Vec<Ty>>,
}

impl Impl {
    fn new(syntax: Rc<ast::Impl>, module: ModuleId) -> Impl {
        Impl {
            syntax,
            module,
            of_trait: None,
            functions: Vec::new(),
            header: OnceCell::new(),
            predicates: OnceCell::new(),
            types: OnceCell::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Alias {
    pub name: Name,
    pub syntax: Rc<ast::Alias>,
    pub module: ModuleId,
    ty: OnceCell<Ty>,
}

impl Items {
    /// The user's imports by name: the module of each, where its path ends, and whether it may be of a trait.
    pub fn named_imports(&self) -> Vec<(ModuleId, Span, bool)> {
        let mut found = Vec::new();
        for id in self.modules.own_positions().map(ModuleId) {
            for import in self[id].imports.values().flatten() {
                let may_be_trait = match self.import(id, &import.path, Namespace::Types) {
                    Ok(Definition::Trait(_) | Definition::Refused(_)) => true,
                    Ok(Definition::Lacking(item)) => item.kind == std_index::Kind::Trait,
                    Ok(_) => false,
                    Err(_) => self.import(id, &import.path, Namespace::Values).is_err(),
                };
                found.extend(import.path.last().map(|last| (id, last.span, may_be_trait)));
            }
        }
        found
    }

    /// Whether the traits that `home` imports may be in scope at `place`, directly or through globs.
    pub fn may_see_imports(&self, place: ModuleId, home: ModuleId) -> bool {
        let mut seen: Vec<ModuleId> = self.lexical_modules(place).collect();
        let mut next = 0;
        while let Some(&module) = seen.get(next) {
            next += 1;
            for glob in &self[module].globs {
                if let Ok(Definition::Module(source)) = glob.source
                    && !seen.contains(&source)
                {
                    seen.push(source);
                }
            }
        }
        seen.contains(&home)
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Ty {
        self.errors.borrow_mut().push(diagnostic);
        Head::Error.into()
    }

    /// Runs a query that may ask for itself, as `type A = Vec<A>` does.
    pub fn nested<T>(&self, span: Span, query: impl FnOnce() -> T) -> Option<T> {
        const DEEPEST: usize = 100;
        if self.depth.get() > DEEPEST {
            // The depth stays high until the outermost query ends, so that its other branches end too.
            self.depth.set(usize::MAX / 2);
            self.error(
                Diagnostic::new(
                    span,
                    "this definition depends on itself, or on too long a chain of others",
                )
                .code("E0391"),
            );
            return None;
        }
        let outer = self.depth.get();
        self.depth.set(outer + 1);
        let result = query();
        if outer == 0 || self.depth.get() <= DEEPEST + 1 {
            self.depth.set(outer);
        }
        Some(result)
    }

    pub fn scope(&self, owner: Owner) -> Scope {
        let module = match owner {
            Owner::Function(id) => self[id].module,
            Owner::Data(id) => self[id].module,
            Owner::Trait(id) => self[id].module,
            Owner::Impl(id) => self[id].module,
            Owner::Alias(id) => self[id].module,
        };
        Scope {
            module,
            owner: Some(owner),
        }
    }

    pub fn generics(&self, owner: Owner) -> &ast::Generics {
        match owner {
            Owner::Function(id) => &self[id].syntax.generics,
            Owner::Data(id) => &self[id].syntax.generics,
            Owner::Trait(id) => &self[id].syntax.generics,
            Owner::Impl(id) => &self[id].syntax.generics,
            Owner::Alias(id) => &self[id].syntax.generics,
        }
    }

    pub fn parent(&self, owner: Owner) -> Option<Owner> {
        if let Owner::Function(id) = owner {
            self[id].parent
        } else {
            None
        }
    }

    /// How many generic parameters come before the owner's own: its parent's, or a trait's `Self`.
    pub fn inherited_count(&self, owner: Owner) -> usize {
        match owner {
            Owner::Trait(_) => 1,
            _ => self
                .parent(owner)
                .map_or(0, |parent| self.parameter_count(parent)),
        }
    }

    pub fn parameter_count(&self, owner: Owner) -> usize {
        self.inherited_count(owner) + self.generics(owner).parameters.len()
    }

    /// The owner's generic parameters, each standing for itself.
    pub fn parameters(&self, owner: Owner) -> Vec<Ty> {
        let mut all = match owner {
            Owner::Trait(_) => vec![Head::Parameter(0, "Self".into()).into()],
            _ => self
                .parent(owner)
                .map_or_else(Vec::new, |parent| self.parameters(parent)),
        };
        for parameter in &self.generics(owner).parameters {
            all.push(Head::Parameter(all.len(), parameter.ident.name.clone()).into());
        }
        all
    }

    pub fn data_type(&self, id: DataId, arguments: Vec<Ty>) -> Ty {
        Ty::new(
            Head::Data(id, self[id].syntax.ident.name.clone()),
            arguments,
        )
    }

    /// The functions and constants of this name in traits and in inherent impls.
    pub fn members(&self, name: &str) -> &[FunctionId] {
        let [library, user] = &self.members;
        user.get(name)
            .or_else(|| library.get(name))
            .map_or(&[], Vec::as_slice)
    }

    pub fn is_library_function(&self, id: FunctionId) -> bool {
        !self.functions.own_positions().contains(&id.0)
    }

    pub fn member_named(&self, functions: &[FunctionId], name: &str) -> Option<FunctionId> {
        functions
            .iter()
            .copied()
            .find(|id| *self[*id].syntax.name == *name)
    }

    pub fn in_library(&self, module: ModuleId) -> bool {
        self[module].krate == CrateId::LIBRARY
    }

    /// The names of the modules from the root down to this one.
    pub fn module_path(&self, module: ModuleId) -> Vec<Name> {
        let mut path = self[module]
            .parent
            .map_or_else(Vec::new, |parent| self.module_path(parent));
        path.extend(self[module].name.clone());
        path
    }
}

/// `OnceCell::get_or_init`, for a query that may come back to the same cell.
pub(crate) fn cached<T>(cell: &OnceCell<T>, query: impl FnOnce() -> T) -> &T {
    if let Some(value) = cell.get() {
        return value;
    }
    let value = query();
    cell.get_or_init(|| value)
}
