//! Holds the library against the list of what std has, to tell what it lacks and what it has over.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use syntax::ast::FunctionKind;

use super::names::Lacking;
use super::std_impls::StdImpl;
use super::std_index::{self, Holder, Kind, Listing};
use super::{Definition, FunctionId, ImplId, Items, Namespace, Owner, TraitId};
use crate::ty::{Head, Ty};
use crate::{Diagnostic, Name, Span};

impl Lacking {
    pub fn refusal(&self, span: Span) -> Diagnostic {
        let path = self
            .path
            .strip_prefix("prelude::v1::")
            .unwrap_or(&self.path);
        Diagnostic::unsupported(span, format!("`{path}`, which is part of std"))
    }
}

#[derive(Clone, Default)]
pub(super) struct Caches {
    listings: RefCell<FxHashMap<Name, Option<Rc<Listing>>>>,
    types: RefCell<FxHashMap<&'static str, Option<Ty>>>,
    impls: RefCell<FxHashMap<(TraitId, Ty), Option<bool>>>,
    pub headers: RefCell<FxHashMap<TraitId, Rc<[StdImpl]>>>,
}

impl Items {
    pub(super) fn listing(&self, module: &Name) -> Option<Rc<Listing>> {
        let mut listings = self.std.listings.borrow_mut();
        listings
            .entry(module.clone())
            .or_insert_with(|| Listing::of(module).map(Rc::new))
            .clone()
    }

    /// What std has under a name in one of its modules, where the library has nothing.
    pub(super) fn lacking_item(
        &self,
        module: &Name,
        name: &str,
        namespace: Namespace,
    ) -> Option<Definition> {
        let item = self.listing(module)?.get(name, namespace)?;
        let path: Name = match item.home {
            Some(home) => home.into(),
            None if module.is_empty() => name.into(),
            None => format!("{module}::{name}").into(),
        };
        Some(match item.kind {
            Kind::Macro => Definition::Macro(name.into()),
            Kind::Trait | Kind::Module
                if item.home.is_some()
                    && let Some(own) = self.at_path(&path) =>
            {
                own
            }
            kind => Definition::Lacking(Lacking { kind, path }),
        })
    }

    pub fn is_std_trait(&self, id: TraitId) -> bool {
        let mut paths = std_index::traits_named(&self[id].syntax.ident.name);
        paths.any(|path| self.at_path(path) == Some(Definition::Trait(id)))
    }

    /// Whether it is a member of one of the library's traits that std's trait does not have. Users cannot see it.
    pub fn is_library_only(&self, function: FunctionId) -> bool {
        let Some(Owner::Trait(id)) = self[function].parent else {
            return false;
        };
        let is_own = |(holder, _)| matches!(holder, Holder::Trait(path) if self.at_path(path) == Some(Definition::Trait(id)));
        self.in_library(self[id].module)
            && !std_index::members(&self[function].syntax.name).any(is_own)
    }

    /// A user's impl must not define a member that only the library's trait has, since the library would call it.
    pub(super) fn check_members(&self, block: ImplId) {
        let Some(id) = self[block].of_trait else {
            return;
        };
        if self.in_library(self[block].module) {
            return;
        }
        for function in &self[block].functions {
            let syntax = &self[*function].syntax;
            let declared = self.member_named(&self[id].functions, &syntax.name);
            if declared.is_some_and(|declared| self.is_library_only(declared)) {
                let (kind, code) = match syntax.kind {
                    FunctionKind::Const => ("const", "E0438"),
                    _ => ("method", "E0407"),
                };
                let message = format!(
                    "{kind} `{}` is not a member of trait `{}`",
                    syntax.name, self[id].syntax.ident.name
                );
                self.error(Diagnostic::new(syntax.ident.span, message).code(code));
            }
        }
    }

    pub fn std_trait(&self, path: &str) -> Definition {
        self.at_path(path).unwrap_or_else(|| {
            Definition::Lacking(Lacking {
                kind: Kind::Trait,
                path: path.into(),
            })
        })
    }

    /// Whether a type may be one that the list means by a head. An integer variable may be of any integer type.
    pub fn has_std_head(&self, ty: &Ty, head: &'static str) -> bool {
        for (prefix, mutable) in [("&:", false), ("&mut:", true)] {
            if let Some(target) = head.strip_prefix(prefix) {
                return *ty.head() == Head::Ref(mutable) && self.has_std_head(ty.inner(), target);
            }
        }
        match ty.head() {
            _ if head == "_" => true,
            Head::Int(int) => {
                head == int.name || head == if int.signed { "signed" } else { "unsigned" }
            }
            Head::Variable(_) => matches!(head, "signed" | "unsigned"),
            Head::Float(float) => head == float.name(),
            Head::Bool => head == "bool",
            Head::Char => head == "char",
            Head::Never => head == "never",
            Head::Tuple => head == "tuple",
            Head::Array => head == "array",
            Head::Slice => head == "slice",
            Head::Data(..) if self.is_library_type(ty) => self
                .type_at_path(head)
                .is_some_and(|own| is_instance(ty, &own)),
            _ => false,
        }
    }

    pub(super) fn type_at_path(&self, path: &'static str) -> Option<Ty> {
        if let Some(known) = self.std.types.borrow().get(path) {
            return known.clone();
        }
        let ty = match self.at_path(path) {
            Some(Definition::Data(id)) => {
                Some(self.data_type(id, self.parameters(Owner::Data(id))))
            }
            Some(Definition::Alias(id)) => Some(self.alias(id)),
            _ => None,
        };
        self.std.types.borrow_mut().insert(path, ty.clone());
        ty
    }

    /// Whether std has an impl of one of the library's traits for a type, where the library has none for its
    /// outermost constructor. If so, says whether that impl needs the trait of the type's first argument.
    pub fn lacking_impl(&self, id: TraitId, ty: &Ty) -> Option<bool> {
        if let Some(known) = self.std.impls.borrow().get(&(id, ty.clone())) {
            return *known;
        }
        let lacking = self.find_lacking_impl(id, ty);
        self.std
            .impls
            .borrow_mut()
            .insert((id, ty.clone()), lacking);
        lacking
    }

    fn find_lacking_impl(&self, id: TraitId, ty: &Ty) -> Option<bool> {
        let own: Vec<&Ty> = self[id]
            .impls
            .iter()
            .filter_map(|block| Some(&self.impl_header(*block)?[0]))
            .collect();
        if !self.in_library(self[id].module)
            || own.iter().any(|general| has_constructor(ty, general))
        {
            return None;
        }
        let mut paths = std_index::traits_named(&self[id].syntax.ident.name);
        let path = paths.find(|path| self.at_path(path) == Some(Definition::Trait(id)))?;
        let mut implementors = std_index::implementors(path);
        // The library has the blanket impls of its traits, and those for any reference if it has one at all.
        let has_references = own
            .iter()
            .any(|general| is_blanket(general) && general.head() == ty.head());
        let is_covered = |head: &str| head == "_" || head.ends_with(":_") && has_references;
        let (_, forwards) =
            implementors.find(|(head, _)| !is_covered(head) && self.has_std_head(ty, head))?;
        Some(forwards)
    }
}

/// Whether an impl is for any `T` or any reference, so that only its bounds say where it applies.
pub(crate) fn is_blanket(general: &Ty) -> bool {
    match general.head() {
        Head::Parameter(..) => true,
        Head::Ref(_) => is_blanket(general.inner()),
        _ => false,
    }
}

/// Whether an impl's type has the same constructor, under the same reference if there is one.
fn has_constructor(ty: &Ty, general: &Ty) -> bool {
    match general.head() {
        // The library writes one impl for all numbers, or for all integers where floats have none.
        Head::Parameter(..) => {
            matches!(ty.head(), Head::Int(_) | Head::Float(_) | Head::Variable(_))
        }
        Head::Ref(_) if ty.head() == general.head() => has_constructor(ty.inner(), general.inner()),
        _ => is_instance(ty, general),
    }
}

/// Looks no deeper than the arguments, which is where the library's `Map` says which of std's maps it is.
fn is_instance(ty: &Ty, general: &Ty) -> bool {
    let may_match = |(own, general): (&Ty, &Ty)| match (own.head(), general.head()) {
        (Head::Variable(_), _) | (_, Head::Parameter(..)) => true,
        (own, general) => own == general,
    };
    ty.head() == general.head()
        && ty
            .arguments()
            .iter()
            .zip(general.arguments())
            .all(may_match)
}
