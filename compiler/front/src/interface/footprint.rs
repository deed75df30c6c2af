//! Which pieces of a file an item may depend on.
//!
//! This must hold for code that has no types, such as a function with threads or an unknown macro. So every word
//! of a piece is resolved as if it were a name, a type leads to all its trait impls, and a method's name to that method of
//! every trait and of every type that is reached. What it leaves out cannot matter.
//!
//! ```text
//! pub fn f(p: Point) -> u32 { p.norm() + LIMIT }
//! ```
//!
//! The footprint of `f` has `LIMIT`, `Point`, its `impl Drop`, `Point::norm`, and whatever those name in turn. It
//! lacks `Point::scale`, so an edit to that leaves `f` unchanged.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::ast::TypeKind;
use syntax::{Piece, PieceKind};

use crate::Span;
use crate::resolve::{Definition, ImplId, Items, Missing, ModuleId, Namespace, Owner, TraitId};

/// Indices of pieces.
pub(super) type Pieces = BTreeSet<usize>;

pub(super) struct Graph {
    pub pieces: Vec<Piece>,
    nodes: Vec<Node>,
    /// What any code may depend on without naming it: globs, macros, and all that defines nothing we know.
    everywhere: Pieces,
    /// The file's methods and associated constants, in a list for each name.
    namesakes: Vec<Namesakes>,
}

#[derive(Default)]
struct Namesakes {
    all: Vec<usize>,
    /// Those that are not of one of the file's own types.
    without_owner: Vec<usize>,
}

#[derive(Clone, Default)]
struct Node {
    /// Where its names are looked up. There are none if it defines nothing that we know.
    modules: Vec<ModuleId>,
    /// Whether it is a struct, an enum or a trait.
    is_nominal: bool,
    /// The trait that it implements.
    of_trait: Option<TraitId>,
    /// The pieces that its paths may lead to.
    names: Pieces,
    /// The lists of namesakes that its words name.
    methods: Vec<usize>,
    /// For a type, each of its inherent members: its list of namesakes, and its piece.
    members: Vec<(usize, usize)>,
    /// The imports that it may use: those of its words, and those in scope that may be of traits.
    imports: Pieces,
    /// For a type or a trait, the impls whose headers name it.
    impls: Pieces,
}

/// Those inside strings too, since a format string may name a constant.
fn words(text: &str) -> FxHashSet<&str> {
    let all = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    all.filter(|word| !word.is_empty()).collect()
}

impl Graph {
    pub fn new(items: &Items, pieces: Vec<Piece>, has_unread_impls: bool) -> Graph {
        let mut graph = Graph {
            nodes: vec![Node::default(); pieces.len()],
            pieces,
            everywhere: Pieces::new(),
            namesakes: Vec::new(),
        };
        graph.place_definitions(items);
        let lists = graph.list_members(items);
        let modules: Vec<ModuleId> = items.modules.own_positions().map(ModuleId).collect();
        let mut namesakes: FxHashMap<String, Pieces> = FxHashMap::default();
        for (index, piece) in graph.pieces.iter().enumerate() {
            if piece.kind != PieceKind::Import {
                namesakes
                    .entry(piece.label.clone())
                    .or_default()
                    .insert(index);
            }
        }
        let linked_imports = graph.link_imports(items);
        for index in 0..graph.pieces.len() {
            let (piece, own) = (&graph.pieces[index], &graph.nodes[index].modules);
            if own.is_empty() && !linked_imports.contains(&index) || has_unread_impls {
                graph.everywhere.insert(index);
            }
            if piece.kind == PieceKind::Import {
                continue;
            }
            // A macro's names are resolved where it is called.
            let from = if own.is_empty() { &modules } else { own };
            let names = graph.resolve(items, &namesakes, from, &piece.text);
            let methods = words(&piece.text)
                .into_iter()
                .filter_map(|word| lists.get(word));
            let methods = methods.copied().collect();
            if matches!(piece.kind, PieceKind::TraitImpl | PieceKind::Derive) {
                let header = graph.resolve(items, &namesakes, from, &piece.label);
                graph.attach(index, header);
            }
            (graph.nodes[index].names, graph.nodes[index].methods) = (names, methods);
        }
        graph.everywhere = graph.close(graph.everywhere.clone());
        graph
    }

    /// Ties each import by name to the pieces that may use it, and gives those imports.
    fn link_imports(&mut self, items: &Items) -> Pieces {
        let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let mut of_traits: FxHashMap<ModuleId, Vec<usize>> = FxHashMap::default();
        for (module, span, may_be_trait) in items.named_imports() {
            if let Some(index) = self
                .piece_at(span)
                .filter(|it| self.pieces[*it].kind == PieceKind::Import)
            {
                let name = self.pieces[index].label.trim_start_matches("r#");
                by_name.entry(name).or_default().push(index);
                of_traits
                    .entry(module)
                    .or_default()
                    .extend(may_be_trait.then_some(index));
            }
        }
        for (piece, node) in self.pieces.iter().zip(&mut self.nodes) {
            let named = words(&piece.text)
                .into_iter()
                .filter_map(|word| by_name.get(word));
            node.imports.extend(named.flatten());
            // What defines nothing that we know, such as a macro, may be anywhere.
            let is_anywhere = node.modules.is_empty() && piece.kind != PieceKind::Import;
            for (home, imports) in of_traits.iter().filter(|(_, imports)| !imports.is_empty()) {
                if is_anywhere
                    || node
                        .modules
                        .iter()
                        .any(|it| items.may_see_imports(*it, *home))
                {
                    node.imports.extend(imports);
                }
            }
        }
        by_name.into_values().flatten().collect()
    }

    /// The innermost piece around a place.
    pub fn piece_at(&self, span: Span) -> Option<usize> {
        if span.in_library() {
            return None;
        }
        let after = self
            .pieces
            .partition_point(|piece| piece.span.start <= span.start);
        (0..after).rfind(|index| span.start < self.pieces[*index].span.end)
    }

    fn place_definitions(&mut self, items: &Items) {
        for function in items.functions.own() {
            if let Some(node) = self.place(function.syntax.ident.span, function.module) {
                node.modules.extend(&function.blocks);
            }
        }
        let data = items
            .data
            .own()
            .iter()
            .map(|it| (it.syntax.ident.span, it.module));
        let traits = items
            .traits
            .own()
            .iter()
            .map(|it| (it.syntax.ident.span, it.module));
        for (span, module) in data.chain(traits) {
            if let Some(node) = self.place(span, module) {
                node.is_nominal = true;
            }
        }
        for alias in items.aliases.own() {
            self.place(alias.syntax.ty.span, alias.module);
        }
        for data in items.data.own() {
            for path in &data.syntax.derives {
                self.place(path.span, data.module);
            }
        }
        for block in items.impls.own() {
            let span = block.syntax.self_type.span;
            // One inside a body holds for the whole file.
            if items[block.module].name.is_none() && items[block.module].parent.is_some() {
                self.everywhere.extend(self.piece_at(span));
            }
            if let Some(node) = self.place(span, block.module) {
                node.of_trait = block.of_trait;
            }
        }
    }

    fn place(&mut self, span: Span, module: ModuleId) -> Option<&mut Node> {
        let index = self.piece_at(span)?;
        let node = &mut self.nodes[index];
        if !node.modules.contains(&module) {
            node.modules.push(module);
        }
        Some(node)
    }

    /// A word that names a module makes that one more place to look the others up in.
    fn resolve(
        &self,
        items: &Items,
        namesakes: &FxHashMap<String, Pieces>,
        from: &[ModuleId],
        text: &str,
    ) -> Pieces {
        let (words, mut modules, mut found) = (words(text), from.to_vec(), Pieces::new());
        let mut next = 0;
        while let Some(&module) = modules.get(next) {
            next += 1;
            for (word, namespace) in words
                .iter()
                .flat_map(|word| [Namespace::Types, Namespace::Values].map(|it| (*word, it)))
            {
                let span = match items.lookup(module, word, namespace) {
                    Ok(Definition::Module(inner)) => {
                        if !items.in_library(inner) && !modules.contains(&inner) {
                            modules.push(inner);
                        }
                        continue;
                    }
                    Ok(Definition::Function(id)) if !items.is_library_function(id) => {
                        items[id].syntax.ident.span
                    }
                    Ok(Definition::Data(id) | Definition::Variant(id, _)) => {
                        items[id].syntax.ident.span
                    }
                    Ok(Definition::Trait(id)) => items[id].syntax.ident.span,
                    Ok(Definition::Alias(id)) => items[id].syntax.ty.span,
                    // The name is in doubt, as between two items under opposite conditions.
                    Ok(Definition::Refused(_)) | Err(Missing::Import(_) | Missing::Unread(_)) => {
                        found.extend(namesakes.get(word).into_iter().flatten());
                        continue;
                    }
                    _ => continue,
                };
                found.extend(self.piece_at(span));
            }
        }
        found
    }

    /// Gives the number of each name's list.
    fn list_members<'a>(&mut self, items: &'a Items) -> FxHashMap<&'a str, usize> {
        let mut lists = FxHashMap::default();
        for function in items.functions.own() {
            let owner = match function.parent {
                Some(Owner::Impl(block)) if items[block].syntax.of_trait.is_none() => {
                    self.subject(items, block)
                }
                Some(Owner::Trait(_)) => None,
                _ => continue,
            };
            let Some(piece) = self.piece_at(function.syntax.ident.span) else {
                continue;
            };
            let list = *lists
                .entry(&*function.syntax.name)
                .or_insert(self.namesakes.len());
            self.namesakes.resize_with(lists.len(), Namesakes::default);
            self.namesakes[list].all.push(piece);
            match owner {
                Some(owner) => self.nodes[owner].members.push((list, piece)),
                None => self.namesakes[list].without_owner.push(piece),
            }
        }
        lists
    }

    /// The piece of the file's type that an inherent `impl` names outright.
    fn subject(&self, items: &Items, block: ImplId) -> Option<usize> {
        let TypeKind::Path(path) = &items[block].syntax.self_type.kind else {
            return None;
        };
        match items.lookup(
            items[block].module,
            &path.segments.first()?.ident.name,
            Namespace::Types,
        ) {
            Ok(Definition::Data(id)) if path.segments.len() == 1 && path.qualifier.is_none() => {
                self.piece_at(items[id].syntax.ident.span)
            }
            _ => None,
        }
    }

    /// Operators, `for`, `?` and the end of a scope call a trait's methods without naming them.
    fn attach(&mut self, block: usize, header: Pieces) {
        // An alias may hide which type this is.
        if header.is_empty() || header.iter().any(|index| !self.nodes[*index].is_nominal) {
            self.everywhere.insert(block);
        }
        for index in header {
            self.nodes[index].impls.insert(block);
        }
    }

    fn follow(&self, mut reached: Pieces, edges: impl Fn(&Node) -> Vec<usize>) -> Pieces {
        let mut waiting: Vec<usize> = reached.iter().copied().collect();
        while let Some(index) = waiting.pop() {
            waiting.extend(
                edges(&self.nodes[index])
                    .into_iter()
                    .filter(|next| reached.insert(*next)),
            );
        }
        reached
    }

    /// All that running the code of these pieces may depend on, apart from what any code may.
    ///
    /// A type's member counts once both its type and its name are reached. Many types have a `new` or a `len`, and
    /// the name alone would tie each of them to all.
    pub fn close(&self, mut reached: Pieces) -> Pieces {
        let mut waiting = Vec::from_iter(reached.iter().copied());
        let mut named = FxHashSet::default();
        let mut unnamed: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        while let Some(index) = waiting.pop() {
            let node = &self.nodes[index];
            let mut next = Vec::from_iter(
                node.names
                    .iter()
                    .chain(&node.imports)
                    .chain(&node.impls)
                    .copied(),
            );
            for &(list, member) in &node.members {
                if named.contains(&list) {
                    next.push(member);
                } else {
                    unnamed.entry(list).or_default().push(member);
                }
            }
            for &list in &node.methods {
                if named.insert(list) {
                    next.extend(&self.namesakes[list].without_owner);
                    next.extend(unnamed.remove(&list).unwrap_or_default());
                }
            }
            waiting.extend(next.into_iter().filter(|it| reached.insert(*it)));
        }
        reached
    }

    /// All that running the code of these pieces may depend on.
    pub fn behaviour(&self, start: Pieces) -> Pieces {
        self.close(&start | &self.everywhere)
    }

    /// Whether any code may depend on one of these without naming it.
    pub fn is_everywhere(&self, pieces: &Pieces) -> bool {
        !pieces.is_disjoint(&self.everywhere)
    }

    /// The definitions that these pieces name, all the way down, and the imports that they use.
    pub fn declarations(&self, start: Pieces) -> Pieces {
        let mut reached = self.follow(start, |node| node.names.iter().copied().collect());
        let used: FxHashSet<&str> = reached
            .iter()
            .flat_map(|index| words(&self.pieces[*index].text))
            .collect();
        let is_used = |index: &&usize| used.contains(&*self.pieces[**index].label);
        let imports = reached.iter().flat_map(|index| &self.nodes[*index].imports);
        let imports: Pieces = imports
            .chain(&self.everywhere)
            .filter(is_used)
            .copied()
            .collect();
        // An import may lead through another.
        reached.extend(self.follow(imports, |node| {
            let is_import = node.modules.is_empty();
            if is_import {
                node.imports.iter().copied().collect()
            } else {
                Vec::new()
            }
        }));
        reached
    }

    /// The hand-written impls of a trait for any of these types.
    pub fn impls_among(&self, types: &Pieces, of_trait: TraitId) -> Pieces {
        let impls = types.iter().flat_map(|index| &self.nodes[*index].impls);
        impls
            .copied()
            .filter(|block| self.nodes[*block].of_trait == Some(of_trait))
            .collect()
    }

    /// The pieces that its words may name.
    pub fn names(&self, index: usize) -> impl Iterator<Item = usize> {
        let node = &self.nodes[index];
        let methods = node
            .methods
            .iter()
            .flat_map(|list| &self.namesakes[*list].all);
        node.names.iter().chain(methods).copied()
    }

    pub fn module_of(&self, index: usize) -> Option<ModuleId> {
        self.nodes[index].modules.first().copied()
    }

    pub fn defines_nothing(&self, index: usize) -> bool {
        self.nodes[index].modules.is_empty()
    }

    /// The order of items means nothing, but that of macros does.
    pub fn texts(&self, pieces: &Pieces, ignores_field_order: bool) -> Vec<&str> {
        let (mut macros, mut items) = (Vec::new(), Vec::new());
        for &index in pieces {
            let piece = &self.pieces[index];
            match &piece.unordered {
                Some(text) if ignores_field_order => items.push(&**text),
                _ if self.defines_nothing(index) && piece.kind != PieceKind::Import => {
                    macros.push(&*piece.text)
                }
                _ => items.push(&*piece.text),
            }
        }
        items.sort_unstable();
        [macros, items].concat()
    }
}
