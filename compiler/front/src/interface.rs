//! What a file offers to its users: its public items, its trait impls, and the functions that nothing in it uses.

mod footprint;
pub(crate) mod operations;
mod structs;
mod usage;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::ast::{FunctionKind, Visibility};
use syntax::{Piece, PieceKind};

use self::footprint::{Graph, Pieces};
pub use self::structs::Struct;
use self::usage::{Exposure, Usage};
use crate::Span;
use crate::entry::{self, Entry, Implementation, Target};
use crate::lang::LangTrait;
use crate::resolve::{DataId, ImplId, Items, ModuleId, Owner};

pub struct Interface {
    /// Functions come first, in the file's order.
    pub members: Vec<Member>,
    /// The function to compare if only one can be, as opposite bils.
    pub default_entry: Option<String>,
    pub structs: Vec<Struct>,
    graph: Graph,
    /// The positions of the members that have each name.
    by_name: FxHashMap<String, Vec<usize>>,
}

pub struct Member {
    pub name: String,
    pub kind: MemberKind,
    /// Whether it is in the interface. Any other is compared only with a namesake that is.
    pub is_offered: bool,
    /// Whether users of the file would miss it.
    pub is_public: bool,
    /// Whether it is a function with no parameters.
    pub is_closed: bool,
    /// The file's types that its signature holds at any depth, or the one that it declares.
    types: Vec<DataId>,
    /// Whether it is an inherent function that is declared `pub`, as it may be on a private type.
    says_pub: bool,
    /// Whether it is a method that one of std's traits provides.
    is_provided: bool,
    /// The pieces whose code it runs.
    code: Pieces,
    /// The pieces that only declare what it is.
    declarations: Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    /// A free function or an inherent method.
    Function,
    Main,
    Constant,
    /// A method that an `impl` of a trait writes out.
    Method,
    /// A trait's method that is derived, or that the trait provides.
    Implied,
    /// The `drop` of an `impl Drop`.
    Destructor,
    /// A type, a macro or anything else that is no entry.
    Declaration,
}

impl Interface {
    pub(crate) fn new(
        items: &Items,
        root: ModuleId,
        pieces: Vec<Piece>,
        has_unread_impls: bool,
    ) -> Interface {
        let graph = Graph::new(items, pieces, has_unread_impls);
        let functions = entry::functions(items);
        let usage = Usage::new(items, &graph, &functions);
        let mut builder = Builder {
            items,
            graph: &graph,
            usage: &usage,
            members: Vec::new(),
            listed: Pieces::new(),
        };
        functions
            .iter()
            .for_each(|entry| builder.add_function(entry));
        for implementation in entry::implementations(items) {
            builder.add_implementation(&implementation);
        }
        builder.add_declarations();
        builder.add_inner_impls();
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, member) in builder.members.iter().enumerate() {
            by_name.entry(member.name.clone()).or_default().push(index);
        }
        Interface {
            by_name,
            members: builder.members,
            structs: structs::all(items, &usage),
            default_entry: entry::find(items, root, None).ok().map(|entry| entry.name),
            graph,
        }
    }

    /// The text that the members of this name depend on. Where it is the same, they do the same.
    pub fn footprint(&self, name: &str) -> Vec<&str> {
        let mut pieces = Pieces::new();
        for member in self.named(name) {
            pieces.extend(&member.declarations);
            if !member.code.is_empty() {
                pieces.extend(self.graph.behaviour(member.code.clone()));
            }
        }
        let is_declared_only =
            |it: &Member| it.kind == MemberKind::Declaration && it.code.is_empty();
        self.graph
            .texts(&pieces, self.named(name).all(is_declared_only))
    }

    /// The functions whose bodies differ in the other file, if that is all that differs of what the member depends on, and
    /// the member is not among them.
    pub fn changed_helpers(&self, other: &Interface, name: &str) -> Option<Vec<&str>> {
        let [mut old, mut new] = [self, other].map(|it| it.footprint(name));
        let (own, others) = (
            self.graph.behaviour(self.only(name)?.code.clone()),
            FxHashSet::from_iter(new.clone()),
        );
        let mut helpers = Vec::new();
        for member in self
            .members
            .iter()
            .filter(|it| it.kind == MemberKind::Function)
        {
            let &[text] = &self.own_text(member)[..] else {
                continue;
            };
            if !member.code.is_subset(&own) || others.contains(&text) {
                continue;
            }
            let namesake = other.only(&member.name)?;
            let &[new_text] = &other.own_text(namesake)[..] else {
                return None;
            };
            let is_local = |interface: &Interface, member: &Member| {
                !interface.graph.is_everywhere(&member.code)
            };
            if member.name == name
                || text.split('{').next() != new_text.split('{').next()
                || !(is_local(self, self.only(&member.name)?) && is_local(other, namesake))
            {
                return None;
            }
            old.retain(|it| *it != text);
            new.retain(|it| *it != new_text);
            helpers.push(&*member.name);
        }
        (old == new).then_some(helpers)
    }

    fn only(&self, name: &str) -> Option<&Member> {
        let [position] = self.by_name.get(name)?[..] else {
            return None;
        };
        Some(&self.members[position])
    }

    /// Where the member's item stands, which for a trait's method is the whole `impl`.
    pub fn span_of(&self, member: &Member) -> Option<Span> {
        member
            .code
            .first()
            .map(|index| self.graph.pieces[*index].span)
    }

    /// The text of the member itself.
    pub fn own_text(&self, member: &Member) -> Vec<&str> {
        self.graph.texts(&member.code, false)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Member> {
        let positions = self.by_name.get(name).into_iter().flatten();
        positions.map(|index| &self.members[*index])
    }
}

struct Builder<'a> {
    items: &'a Items,
    graph: &'a Graph,
    usage: &'a Usage<'a>,
    members: Vec<Member>,
    /// The pieces that some member stands for.
    listed: Pieces,
}

impl Builder<'_> {
    fn add(&mut self, name: &str, kind: MemberKind, exposure: Exposure) -> &mut Member {
        self.members.push(Member {
            name: name.to_owned(),
            kind,
            is_offered: exposure != Exposure::Hidden,
            is_public: exposure == Exposure::Public,
            is_closed: false,
            types: Vec::new(),
            says_pub: false,
            is_provided: false,
            code: Pieces::new(),
            declarations: Pieces::new(),
        });
        self.members.last_mut().expect("it was just added")
    }

    fn add_function(&mut self, entry: &Entry) {
        let function = entry.function();
        let kind = match self.items[function].syntax.kind {
            FunctionKind::Plain if entry.name == "main" => MemberKind::Main,
            FunctionKind::Plain => MemberKind::Function,
            _ => MemberKind::Constant,
        };
        let code = Pieces::from_iter(self.graph.piece_at(entry.span));
        self.listed.extend(&code);
        let (exposure, types) = (self.usage.of_function(function), self.usage.types_of(entry));
        let says_pub = self.items[function].syntax.visibility != Visibility::PRIVATE;
        let is_closed =
            kind != MemberKind::Constant && self.items[function].syntax.parameters.is_empty();
        let member = self.add(&entry.name, kind, exposure);
        (member.code, member.types, member.says_pub) = (code, types, says_pub);
        member.is_closed = is_closed;
    }

    fn add_implementation(&mut self, implementation: &Implementation) {
        let (items, graph) = (self.items, self.graph);
        let own = Pieces::from_iter(graph.piece_at(implementation.span));
        let exposure = self.usage.of_implementation(implementation);
        let (code, declarations) = match (implementation.owner, implementation.of_trait) {
            (Owner::Data(_), Some(of_trait)) => {
                let types = graph.declarations(own);
                (graph.impls_among(&types, of_trait), types)
            }
            _ => {
                self.listed.extend(&own);
                (own, Pieces::new())
            }
        };
        let of_trait = implementation.of_trait.map(|id| &items[id]);
        let is_drop = of_trait.is_some_and(|it| it.lang == Some(LangTrait::Drop));
        let is_of_file = of_trait.is_some_and(|it| !items.in_library(it.module));
        let mut has_methods = false;
        for entry in &implementation.entries {
            let (kind, exposure) = match entry.target {
                Target::Function(_) if is_drop => (MemberKind::Destructor, exposure),
                Target::Function(_) => (MemberKind::Method, exposure),
                // What std provides follows from the other methods.
                Target::Method { method, .. }
                    if !is_of_file && items[method].syntax.body.is_some() =>
                {
                    (MemberKind::Implied, Exposure::Hidden)
                }
                Target::Method { .. } => (MemberKind::Implied, exposure),
            };
            has_methods |= exposure != Exposure::Hidden;
            let types = self.usage.types_of(entry);
            let is_provided = kind == MemberKind::Implied
                && !is_of_file
                && items[entry.function()].syntax.body.is_some();
            let member = self.add(&entry.name, kind, exposure);
            (member.code, member.declarations) = (code.clone(), declarations.clone());
            (member.types, member.is_provided) = (types, is_provided);
        }
        let has_types = matches!(implementation.owner, Owner::Impl(block) if !items[block].syntax.types.is_empty());
        if !has_methods {
            let member = self.add(&implementation.name, MemberKind::Declaration, exposure);
            if has_types {
                member.declarations = graph.declarations(code);
            }
        }
    }

    /// Any other derive leaves its type with fewer traits than paths.
    fn derives_of_std(&self) -> Pieces {
        let mut pieces = Pieces::new();
        for data in self.items.data.own() {
            let paths = &data.syntax.derives;
            if paths.len() == data.derives.len() {
                pieces.extend(
                    paths
                        .iter()
                        .filter_map(|path| self.graph.piece_at(path.span)),
                );
            }
        }
        pieces
    }

    /// An `impl` inside a body may add to a public type. It has no path, so it is no entry.
    fn add_inner_impls(&mut self) {
        let (items, graph) = (self.items, self.graph);
        for block in items.impls.own_positions().map(ImplId) {
            let module = items[block].module;
            if entry::is_open(items, module) || !self.usage.extends_public_item(block) {
                continue;
            }
            if let Some(piece) = graph.piece_at(items[block].syntax.self_type.span) {
                let name = format!("an impl inside {}", graph.pieces[piece].label);
                self.add(&name, MemberKind::Declaration, Exposure::Public)
                    .code = Pieces::from([piece]);
            }
        }
    }

    /// The public pieces that are no entry.
    fn add_declarations(&mut self) {
        let (items, graph, derives_of_std) = (self.items, self.graph, self.derives_of_std());
        let mut types: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for id in items.data.own_positions().map(DataId) {
            types
                .entry(graph.piece_at(items[id].syntax.ident.span))
                .or_default()
                .push(id);
        }
        for (index, piece) in graph.pieces.iter().enumerate() {
            if !piece.is_public || self.listed.contains(&index) || self.usage.is_out_of_sight(index)
            {
                continue;
            }
            let own = Pieces::from([index]);
            match piece.kind {
                PieceKind::Derive if derives_of_std.contains(&index) => {}
                PieceKind::Derive => {
                    self.add(
                        &format!("<{}>", piece.label),
                        MemberKind::Declaration,
                        Exposure::Public,
                    )
                    .declarations = own;
                }
                PieceKind::TraitImpl => {
                    self.add(
                        &format!("<{}>", piece.label),
                        MemberKind::Declaration,
                        Exposure::Public,
                    )
                    .code = own;
                }
                PieceKind::Other if graph.defines_nothing(index) => {
                    self.add(&piece.label, MemberKind::Declaration, Exposure::Public)
                        .code = own;
                }
                _ => {
                    let declarations = graph.declarations(own);
                    let member = self.add(&piece.label, MemberKind::Declaration, Exposure::Public);
                    member.declarations = declarations;
                    member.types = types.remove(&Some(index)).unwrap_or_default();
                }
            }
        }
    }
}
