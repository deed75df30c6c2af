//! Tells what the users of a file may call from what only serves the rest of it.

use rustc_hash::FxHashSet;
use syntax::ast::{FunctionKind, Visibility};

use super::footprint::{Graph, Pieces};
use crate::entry::{self, Entry, Implementation, Target};
use crate::lang::LangTrait;
use crate::resolve::{DataId, FunctionId, ImplId, Items, ModuleId, Owner};
use crate::ty::{Head, Ty};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exposure {
    /// It is compared only through what uses it.
    Hidden,
    /// It is private, but nothing else in the file accounts for it.
    Loose,
    Public,
}

pub(super) struct Usage<'a> {
    items: &'a Items,
    graph: &'a Graph,
    has_reexports: bool,
    /// The functions that no other accounts for, apart from those that work on a private type.
    roots: FxHashSet<FunctionId>,
    /// The functions that the roots or any type's methods call.
    used: FxHashSet<FunctionId>,
    /// The types in the roots' signatures.
    exposed: FxHashSet<DataId>,
    /// What the roots may depend on.
    reached: Pieces,
    /// The types that some function makes from other things.
    made: FxHashSet<DataId>,
}

impl<'a> Usage<'a> {
    pub fn new(items: &'a Items, graph: &'a Graph, functions: &[Entry]) -> Usage<'a> {
        let is_reexport =
            |piece: &syntax::Piece| piece.is_public && piece.kind == syntax::PieceKind::Import;
        let mut usage = Usage {
            items,
            graph,
            has_reexports: graph.pieces.iter().any(is_reexport),
            roots: FxHashSet::default(),
            used: FxHashSet::default(),
            exposed: FxHashSet::default(),
            reached: Pieces::new(),
            made: FxHashSet::default(),
        };
        usage.find_roots(functions);
        usage.find_made_types();
        for root in usage.roots.clone() {
            let types = usage.types_through(signature_of(items, root), |id| !usage.is_sealed(id));
            usage.exposed.extend(types);
        }
        let starts = usage
            .roots
            .iter()
            .filter_map(|id| graph.piece_at(items[*id].syntax.ident.span));
        usage.reached = graph.close(starts.collect());
        usage
    }

    fn own_functions(&self) -> impl Iterator<Item = FunctionId> + use<'a> {
        self.items.functions.own_positions().map(FunctionId)
    }

    fn find_roots(&mut self, functions: &[Entry]) {
        let items = self.items;
        let mut private = Vec::new();
        let mut private_pieces = Pieces::new();
        for entry in functions {
            let function = entry.function();
            if entry.name == "main" {
                continue;
            }
            if self.is_public(function) {
                self.roots.insert(function);
            } else {
                private_pieces.extend(self.graph.piece_at(entry.span));
                if items[function].syntax.kind == FunctionKind::Plain {
                    private.push(function);
                }
            }
        }
        // A word may be a variable that only looks like a function, so inference says which are calls.
        let callees = |function: FunctionId| {
            let piece = self.graph.piece_at(items[function].syntax.ident.span);
            if piece.is_some_and(|own| {
                self.graph
                    .names(own)
                    .any(|it| it != own && private_pieces.contains(&it))
            }) {
                items.checked(function);
            }
            items[function].mentions.borrow().clone()
        };
        let main = functions
            .iter()
            .find(|entry| entry.name == "main")
            .map(Entry::function);
        let mut called = FxHashSet::default();
        for caller in self.own_functions().filter(|id| Some(*id) != main) {
            called.extend(
                callees(caller)
                    .into_iter()
                    .filter(|callee| *callee != caller),
            );
        }
        // Those that nothing calls come first, and then one from each cycle that is left.
        private.sort_by_key(|function| called.contains(function));
        let is_of_trait = |id: &FunctionId| match items[*id].parent {
            Some(Owner::Impl(block)) => items[block].syntax.of_trait.is_some(),
            parent => parent.is_some(),
        };
        let callers: Vec<_> = self
            .own_functions()
            .filter(|id| self.roots.contains(id) || is_of_trait(id))
            .collect();
        callers
            .into_iter()
            .for_each(|caller| self.use_callees(caller));
        for function in private {
            if !self.used.contains(&function) {
                self.use_callees(function);
                self.used.remove(&function);
                if self.private_subject(function).is_none() {
                    self.roots.insert(function);
                }
            }
        }
    }

    fn use_callees(&mut self, caller: FunctionId) {
        let mut waiting = vec![caller];
        while let Some(function) = waiting.pop() {
            let callees = self.items[function].mentions.borrow();
            waiting.extend(callees.iter().filter(|callee| self.used.insert(**callee)));
        }
    }

    /// Whether code in another file may name an item that is declared so.
    fn is_nameable(&self, visibility: Visibility, module: ModuleId) -> bool {
        let items = self.items;

        let mut modules = std::iter::successors(Some(module), |module| items[*module].parent);
        visibility != Visibility::PRIVATE
            && (self.has_reexports || modules.all(|id| !items[id].is_private))
    }

    /// Whether the piece is a type or a trait in a module that other files cannot look into.
    pub fn is_out_of_sight(&self, piece: usize) -> bool {
        self.graph
            .module_of(piece)
            .is_some_and(|module| !self.is_nameable(Visibility::Public, module))
    }

    fn is_public(&self, function: FunctionId) -> bool {
        let own = &self.items[function];
        let piece = self.graph.piece_at(own.syntax.ident.span);
        piece.is_some_and(|it| self.graph.pieces[it].is_symbol)
            || self.is_nameable(own.syntax.visibility, own.module)
                && self.private_subject(function).is_none()
    }

    pub fn is_public_type(&self, id: DataId) -> bool {
        let piece = self.graph.piece_at(self.items[id].syntax.ident.span);
        piece
            .is_some_and(|piece| self.graph.pieces[piece].is_public && !self.is_out_of_sight(piece))
    }

    /// Whether an `impl` is for a public type, or of a public trait for a type that the file does not hide.
    pub fn extends_public_item(&self, block: ImplId) -> bool {
        let items = self.items;
        match (self.subject(block), items[block].of_trait) {
            (Some(id), _) => entry::is_open(items, items[id].module) && self.is_public_type(id),
            (None, Some(id)) if !items.in_library(items[id].module) => {
                let piece = self.graph.piece_at(items[id].syntax.ident.span);
                entry::is_open(items, items[id].module)
                    && piece.is_some_and(|it| self.graph.pieces[it].is_public)
            }
            _ => true,
        }
    }

    /// The private type whose values a method takes or makes. An `impl` may also be a mere namespace.
    fn private_subject(&self, function: FunctionId) -> Option<DataId> {
        let Some(Owner::Impl(block)) = self.items[function].parent else {
            return None;
        };
        let id = self.subject(block).filter(|id| !self.is_public_type(*id))?;
        signature_of(self.items, function)
            .iter()
            .any(|ty| mentions(ty, id))
            .then_some(id)
    }

    /// The first of the file's own types in the header of an `impl`.
    fn subject(&self, block: ImplId) -> Option<DataId> {
        let mut found = None;
        for ty in self.items.impl_header(block)? {
            ty.any(&mut |part| {
                if let Head::Data(id, _) = part.head()
                    && !self.items.is_library_type(part)
                {
                    found.get_or_insert(*id);
                }
                false
            });
        }
        found
    }

    /// The file's own types among these, their arguments and their fields.
    fn types_within(&self, types: Vec<Ty>) -> Vec<DataId> {
        self.types_through(types, |_| true)
    }

    /// The same, with the private fields of only the types that are open.
    fn types_through(&self, mut waiting: Vec<Ty>, is_open: impl Fn(DataId) -> bool) -> Vec<DataId> {
        let (items, mut found) = (self.items, Vec::new());
        while let Some(ty) = waiting.pop() {
            waiting.extend_from_slice(ty.arguments());
            if let Head::Data(id, _) = ty.head()
                && !items.is_library_type(&ty)
                && !found.contains(id)
            {
                found.push(*id);
                for (index, variant) in items[*id].syntax.variants.iter().enumerate() {
                    for (field, ty) in variant.fields.iter().zip(items.field_types(&ty, index)) {
                        if field.visibility != Visibility::PRIVATE || is_open(*id) {
                            waiting.push(ty);
                        }
                    }
                }
            }
        }
        found
    }

    fn is_reached(&self, id: DataId) -> bool {
        let piece = self.graph.piece_at(self.items[id].syntax.ident.span);
        piece.is_some_and(|piece| self.reached.contains(&piece))
    }

    /// Whether its values stay inside the functions that use it.
    fn is_helper_type(&self, id: DataId) -> bool {
        !self.is_public_type(id) && self.is_reached(id) && !self.exposed.contains(&id)
    }

    pub fn of_function(&self, function: FunctionId) -> Exposure {
        if self.is_public(function) {
            return Exposure::Public;
        }
        let syntax = &self.items[function].syntax;
        let is_loose = match self.private_subject(function) {
            Some(id) if self.is_helper_type(id) => false,
            Some(_) => syntax.visibility != Visibility::PRIVATE || !self.used.contains(&function),
            None => self.roots.contains(&function),
        };
        if is_loose {
            Exposure::Loose
        } else {
            Exposure::Hidden
        }
    }

    pub fn of_implementation(&self, implementation: &Implementation) -> Exposure {
        let items = self.items;
        let block = match implementation.owner {
            Owner::Impl(block) => block,
            Owner::Data(id) if self.is_public_type(id) => return Exposure::Public,
            _ => return Exposure::Hidden,
        };
        let is_drop = implementation.of_trait == Some(items.lang_trait(LangTrait::Drop));
        let own_trait = implementation
            .of_trait
            .and_then(|id| self.graph.piece_at(items[id].syntax.ident.span));
        let is_helper_trait = own_trait.is_some_and(|piece| {
            !self.graph.pieces[piece].is_public && self.reached.contains(&piece)
        });
        match self.subject(block) {
            Some(id) if self.is_helper_type(id) => Exposure::Hidden,
            Some(id) if !self.is_public_type(id) && self.is_reached(id) && !is_drop => {
                Exposure::Loose
            }
            Some(_) if is_helper_trait => Exposure::Loose,
            None if is_helper_trait => Exposure::Hidden,
            _ => Exposure::Public,
        }
    }

    fn find_made_types(&mut self) {
        let items = self.items;
        for function in self
            .own_functions()
            .filter(|id| entry::is_open(items, items[*id].module))
        {
            let syntax = &items[function].syntax;
            // No client can name a private constant.
            if syntax.kind != FunctionKind::Plain && syntax.visibility == Visibility::PRIVATE {
                continue;
            }
            let signature = items.signature(function);
            let taken = self.types_within(signature.parameters.clone());
            let given = self.types_within(vec![signature.result.clone()]);
            self.made
                .extend(given.into_iter().filter(|id| !taken.contains(id)));
        }
    }

    pub fn has_constructor(&self, id: DataId) -> bool {
        self.made.contains(&id) || self.items[id].derives.contains(&LangTrait::Default)
    }

    /// Whether it is a struct whose values clients get only from the interface.
    pub fn is_sealed(&self, id: DataId) -> bool {
        let syntax = &self.items[id].syntax;
        let mut fields = syntax.variants.iter().flat_map(|it| &it.fields);
        !syntax.is_enum
            && self.has_constructor(id)
            && self.is_public_type(id)
            && fields.any(|field| field.visibility == Visibility::PRIVATE)
    }

    /// The file's types in the entry's signature, as far as a client can see into them.
    pub fn types_of(&self, entry: &Entry) -> Vec<DataId> {
        let items = self.items;
        let types = match entry.target {
            Target::Function(function) => signature_of(items, function),
            Target::Method {
                owner: Owner::Impl(block),
                ..
            } => items.impl_header(block).unwrap_or_default().to_vec(),
            Target::Method {
                owner: Owner::Data(id),
                ..
            } => vec![items.data_type(id, items.parameters(Owner::Data(id)))],
            Target::Method { .. } => Vec::new(),
        };
        self.types_through(types, |id| !self.is_sealed(id))
    }
}

fn signature_of(items: &Items, function: FunctionId) -> Vec<Ty> {
    let signature = items.signature(function);
    signature
        .parameters
        .iter()
        .chain([&signature.result])
        .cloned()
        .collect()
}

fn mentions(ty: &Ty, id: DataId) -> bool {
    ty.any(&mut |part| matches!(part.head(), Head::Data(own, _) if *own == id))
}
