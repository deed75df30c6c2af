//! Walks a unit's tree in the order in which names come into scope.

use syn::visit::{self, Visit};
use syn::{Expr, ForeignItem, ImplItem, Item, Pat, Stmt, TraitItem, UseTree};

use super::attributes::{Attributes, of_expr};
use super::calls::Position;
use super::hygiene::BindingId;
use super::paths::Target;
use super::{Edit, Expander, name_of, range_of};
use crate::ast::Visibility;
use crate::{EXTERN_ROOT, Name, reader};

/// Writes the method that visits a node if this build has it.
macro_rules! if_kept {
    ($($method:ident: $node:ty,)*) => {$(
        fn $method(&mut self, node: &$node) {
            if self.keeps(&node.attrs, node) {
                visit::$method(self, node);
            }
        }
    )*};
}

/// Writes the method for the members of an `impl`, a trait or an `extern` block.
macro_rules! members {
    ($method:ident: $node:ident { $($variant:ident)* } in $position:ident) => {
        fn $method(&mut self, member: &$node) {
            let attributes = match member {
                $($node::$variant(it) => &it.attrs,)*
                $node::Macro(it) => &it.attrs,
                _ => return,
            };
            let Some(attributes) = self.configure(attributes, member) else {
                return;
            };
            if let $node::Macro(call) = member {
                return self.call(&call.mac, Position::$position, &attributes, || range_of(member));
            }
            self.rewrite(&attributes);
            self.in_item(|expander| visit::$method(expander, member));
        }
    };
}

impl Visit<'_> for Expander<'_> {
    if_kept! {
        visit_field: syn::Field,
        visit_named_arg: syn::NamedArg,
        visit_receiver: syn::Receiver,
        visit_pat_type: syn::PatType,
        visit_const_param: syn::ConstParam,
        visit_lifetime_param: syn::LifetimeParam,
        visit_type_param: syn::TypeParam,
    }
    members!(visit_impl_item: ImplItem { Const Fn Type } in ImplItems);
    members!(visit_trait_item: TraitItem { Const Fn Type } in TraitItems);
    members!(visit_foreign_item: ForeignItem { Fn Static Type } in ForeignItems);

    /// What an attribute holds is never run.
    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_item(&mut self, item: &Item) {
        let Some(attributes) = self.configure(reader::attributes_of(item), item) else {
            return;
        };
        match item {
            Item::Macro(item) => {
                return match &item.ident {
                    Some(name) => self.define(name_of(name), item, &attributes),
                    None => self.call(&item.mac, Position::Items, &attributes, || range_of(item)),
                };
            }
            Item::Mod(module) => return self.walk_module(module, &attributes),
            Item::Use(import) => {
                // An import that may not be there is as unknown as one from another crate.
                let is_global = import.leading_colon.is_some() || attributes.is_in_doubt;
                let mut prefix = Vec::from_iter(is_global.then(|| EXTERN_ROOT.into()));
                self.add_imports(&import.tree, &mut prefix, reader::visibility(&import.vis));
            }
            Item::ExternCrate(it) => {
                let is_std = ["std", "core", "alloc"].iter().any(|name| it.ident == name);
                self.has_unread_macros |= !is_std && attributes.get("macro_use").is_some();
            }
            _ => self.modules.constants.extend(constant_name(item)),
        }
        self.rewrite(&attributes);
        self.in_item(|expander| visit::visit_item(expander, item));
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        if self.keeps(&variant.attrs, variant) {
            self.modules.constants.insert(name_of(&variant.ident));
            visit::visit_variant(self, variant);
        }
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.scopes.start_pattern();
        visit::visit_signature(self, signature);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let scope = self.scopes.enter();
        let may_have_items = block
            .stmts
            .iter()
            .any(|it| matches!(it, Stmt::Item(_) | Stmt::Macro(_)));
        if may_have_items {
            self.modules
                .enter(None, self.blame(block.brace_token.span.open().byte_range()));
        }
        self.walk_statements(&block.stmts, false);
        if may_have_items {
            self.modules.leave();
        }
        self.scopes.leave(scope);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if let Some(attributes) = self.configure(of_expr(expr), expr) {
            self.walk_expr(expr, &attributes);
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        if self.keeps(&arm.attrs, arm) {
            let scope = self.scopes.enter();
            self.walk_pattern(&arm.pat);
            self.visit_expr(&arm.body);
            self.scopes.leave(scope);
        }
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if !self.keeps(&field.attrs, field) {
            return;
        }
        match (&field.member, field.colon_token) {
            (syn::Member::Named(name), None) => {
                let start = name.span().byte_range().start;
                if let Some(binding) = self.use_name(name_of(name), name.span().byte_range()) {
                    self.edit(start..start, Edit::Shorthand(binding));
                }
            }
            _ => self.visit_expr(&field.expr),
        }
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        if !self.keeps(&field.attrs, field) {
            return;
        }
        match (&*field.pat, field.colon_token) {
            (Pat::Ident(pattern), None) => {
                let start = range_of(pattern).start;
                let binding = self.bind(name_of(&pattern.ident), pattern.ident.span().byte_range());
                self.edit(start..start, Edit::Shorthand(binding));
            }
            _ => self.visit_pat(&field.pat),
        }
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Macro(call) => {
                self.call(&call.mac, Position::Pattern, &Attributes::default(), || {
                    range_of(call)
                });
            }
            Pat::Ident(binding) => {
                self.bind(name_of(&binding.ident), binding.ident.span().byte_range());
                binding
                    .subpat
                    .iter()
                    .for_each(|(_, inner)| self.visit_pat(inner));
            }
            _ => visit::visit_pat(self, pattern),
        }
    }

    fn visit_type(&mut self, ty: &syn::Type) {
        match ty {
            syn::Type::Macro(call) => {
                self.call(&call.mac, Position::Type, &Attributes::default(), || {
                    range_of(call)
                });
            }
            _ => visit::visit_type(self, ty),
        }
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.scopes.start_pattern();
        self.bind(label.name.to_string().into(), range_of(&label.name));
    }
}

impl Expander<'_> {
    fn in_item(&mut self, walk: impl FnOnce(&mut Self)) {
        let scope = self.scopes.enter();
        self.scopes.start_item();
        walk(self);
        self.scopes.leave(scope);
    }

    pub(super) fn walk_pattern(&mut self, pattern: &Pat) {
        self.scopes.start_pattern();
        self.visit_pat(pattern);
    }

    fn bind(&mut self, name: Name, range: std::ops::Range<usize>) -> BindingId {
        let binding = self.scopes.bind(name, self.context_at(range.start));
        self.edit(range, Edit::Name(binding));
        binding
    }

    fn use_name(&mut self, name: Name, range: std::ops::Range<usize>) -> Option<BindingId> {
        let binding = self.scopes.resolve(&name, self.context_at(range.start))?;
        self.edit(range, Edit::Name(binding));
        Some(binding)
    }

    /// A call with no `;` that ends a block is an expression, but at the end of an expansion it is a statement.
    pub(super) fn walk_statements(&mut self, statements: &[Stmt], is_expansion: bool) {
        for statement in statements {
            if let Stmt::Item(item) = statement
                && !self.read_attributes(reader::attributes_of(item)).is_absent
            {
                value_names(item)
                    .into_iter()
                    .for_each(|name| self.scopes.define_item(name));
            }
        }
        for (index, statement) in statements.iter().enumerate() {
            let attributes = match statement {
                Stmt::Item(item) => {
                    self.visit_item(item);
                    continue;
                }
                Stmt::Local(local) => &local.attrs,
                Stmt::Macro(call) => &call.attrs,
                Stmt::Expr(expr, _) => of_expr(expr),
            };
            let Some(attributes) = self.configure(attributes, statement) else {
                continue;
            };
            let (call, has_semicolon) = match statement {
                Stmt::Macro(call) => (&call.mac, call.semi_token.is_some()),
                Stmt::Expr(Expr::Macro(call), end) if is_expansion || end.is_some() => {
                    (&call.mac, end.is_some())
                }
                Stmt::Expr(expr, _) => {
                    self.walk_expr(expr, &attributes);
                    continue;
                }
                Stmt::Local(local) => {
                    self.rewrite(&attributes);
                    local
                        .init
                        .iter()
                        .for_each(|init| self.visit_local_init(init));
                    self.walk_pattern(&local.pat);
                    continue;
                }
                Stmt::Item(_) => continue,
            };
            let position =
                Position::Statements(has_semicolon || self.has_any(&statements[index + 1..]));
            self.call(call, position, &attributes, || range_of(statement));
        }
    }

    /// Whether this build has one of the statements.
    fn has_any(&mut self, statements: &[Stmt]) -> bool {
        statements.iter().any(|statement| {
            let attributes = match statement {
                Stmt::Item(item) => reader::attributes_of(item),
                Stmt::Local(local) => &local.attrs,
                Stmt::Macro(call) => &call.attrs,
                Stmt::Expr(expr, _) => of_expr(expr),
            };
            !self.read_attributes(attributes).is_absent
        })
    }

    fn walk_expr(&mut self, expr: &Expr, attributes: &Attributes) {
        if let Expr::Macro(call) = expr {
            return self.call(&call.mac, Position::Expr, attributes, || range_of(call));
        }
        self.rewrite(attributes);
        let scope = self.scopes.enter();
        match expr {
            Expr::Path(it) if it.qself.is_none() && it.path.get_ident().is_some() => {
                let name = &it.path.segments[0].ident;
                self.use_name(name_of(name), name.span().byte_range());
            }
            // What it binds is in scope for the rest of the condition, and for the body.
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                return self.walk_pattern(&test.pat);
            }
            Expr::Binary(binary) => return visit::visit_expr_binary(self, binary),
            Expr::If(branch) => {
                self.visit_expr(&branch.cond);
                self.visit_block(&branch.then_branch);
                self.scopes.leave(scope);
                branch
                    .else_branch
                    .iter()
                    .for_each(|(_, it)| self.visit_expr(it));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                each.label.iter().for_each(|label| self.visit_label(label));
                self.walk_pattern(&each.pat);
                self.visit_block(&each.body);
            }
            // One element that a `cfg` has left alone needs a comma to be a tuple still.
            Expr::Tuple(tuple)
                if !tuple.elems.trailing_punct()
                    && let Some(last) = tuple.elems.last()
                    && tuple.elems.iter().any(|it| !of_expr(it).is_empty())
                    && !self.read_attributes(of_expr(last)).is_absent =>
            {
                visit::visit_expr(self, expr);
                let end = tuple.paren_token.span.close().byte_range().start;
                self.edit(end..end, Edit::Text(",".into()));
            }
            Expr::Closure(closure) => {
                self.scopes.start_pattern();
                visit::visit_expr_closure(self, closure);
            }
            Expr::Break(syn::ExprBreak {
                label: Some(label), ..
            })
            | Expr::Continue(syn::ExprContinue {
                label: Some(label), ..
            }) => {
                self.use_name(label.to_string().into(), range_of(label));
                visit::visit_expr(self, expr);
            }
            _ => visit::visit_expr(self, expr),
        }
        self.scopes.leave(scope);
    }

    fn add_imports(&mut self, tree: &UseTree, prefix: &mut Vec<Name>, visibility: Visibility) {
        let (last, rename) = match tree {
            UseTree::Path(path) => {
                prefix.push(name_of(&path.ident));
                self.add_imports(&path.tree, prefix, visibility);
                prefix.pop();
                return;
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.add_imports(it, prefix, visibility));
            }
            UseTree::Glob(_) => return self.modules.add_glob(visibility, prefix.clone()),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(name_of(&it.rename))),
        };
        let mut path = prefix.clone();
        if last != "self" {
            path.push(name_of(last));
        }
        let Some(name) = rename.or(path.last().cloned()) else {
            return;
        };
        if let [only] = &path[..]
            && let Some(definition) = self.scopes.find_macro(only)
        {
            self.modules
                .define(name.clone(), visibility, Target::Macro(definition));
        }
        if name.starts_with(char::is_uppercase) {
            self.modules.constants.insert(name.clone());
        }
        self.modules.define(name, visibility, Target::Import(path));
    }
}

/// The item's name, if a pattern may mean the item by it.
fn constant_name(item: &Item) -> Option<Name> {
    match item {
        Item::Const(it) => Some(name_of(&it.ident)),
        Item::Struct(it) if matches!(it.fields, syn::Fields::Unit) => Some(name_of(&it.ident)),
        _ => None,
    }
}

/// The names that the item may give to values.
fn value_names(item: &Item) -> Vec<Name> {
    fn add_imported(names: &mut Vec<Name>, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => add_imported(names, &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| add_imported(names, it)),
            UseTree::Name(it) => names.push(name_of(&it.ident)),
            UseTree::Rename(it) => names.push(name_of(&it.rename)),
            UseTree::Glob(_) => {}
        }
    }
    let mut names = Vec::from_iter(constant_name(item));
    match item {
        Item::Fn(it) => names.push(name_of(&it.sig.ident)),
        Item::Static(it) => names.push(name_of(&it.ident)),
        Item::Use(import) => add_imported(&mut names, &import.tree),
        _ => {}
    }
    names
}
