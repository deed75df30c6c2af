//! Chooses the function behind `value.name()` and `Type::name`, in rustc's order.
//!
//! The receiver is dereferenced step by step, and each type is tried as it is, by `&` and by `&mut`. For `v.first()`
//! on a `Vec<u8>` that is `Vec<u8>`, `&Vec<u8>`, `&mut Vec<u8>`, `[u8]`, and then `&[u8]`, which is what the slice's
//! `first` takes. So the call becomes `first(&*v)`.

use syntax::ast::{self, Ident, Segment};

use super::coerce::Unfound;
use super::{Checker, failed};
use crate::lang::{LangTrait, LangType};
use crate::resolve::{Definition, FunctionId, ImplId, Owner, TraitId, near_name, std_index};
use crate::tree::{Expr, ExprKind};
use crate::ty::{HAS_ERROR, Head, Predicate, Ty};
use crate::{Diagnostic, Edition, Span};

/// A function, with the arguments of its trait or impl.
type Member = (FunctionId, Vec<Ty>);

/// Among members that fit one type, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Inherent,
    /// Of a trait that a bound gives the type.
    Assumed,
    InScope,
}

/// What a candidate must take.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Receiver(&'a Ty),
    SelfType(&'a Ty),
}

impl Checker<'_> {
    pub(super) fn method_call(
        &mut self,
        segment: &Segment,
        arguments: &[ast::Expr],
        hint: Option<&Ty>,
        span: Span,
    ) -> Expr {
        let mut receiver = self.expr(&arguments[0], None);
        let Some((function, inherited)) = self.method(&mut receiver, &segment.ident) else {
            return failed(span);
        };
        if matches!(receiver.kind, ExprKind::Float(_))
            && self.solver.table.is_float_variable(&receiver.ty)
            && matches!(self.items[function].parent, Some(Owner::Impl(_)))
        {
            let message = format!(
                "can't call method `{}` on a float of no known type",
                segment.ident.name
            );
            let error = Diagnostic::new(segment.ident.span, message).code("E0689");
            return self.refuse(error.help("give the literal a suffix, as in `2.0_f64`"));
        }
        let instance = self.instance(function, inherited, segment);
        let (parameters, result) = self.instantiate(&instance, segment.ident.span);
        self.expect(&parameters[0], &receiver.ty, receiver.span);
        let mut values = self.arguments(&parameters[1..], &result, &arguments[1..], hint, span);
        values.insert(0, receiver);
        Expr::new(ExprKind::Call(instance, values), result, span)
    }

    /// Dereferences and borrows the receiver as the method needs.
    fn method(&mut self, receiver: &mut Expr, name: &Ident) -> Option<Member> {
        let items = self.items;
        self.solver.solve();
        let candidates = items.members(&name.name);
        // A trait that we cannot see might have a method for a type that is tried before the one that fits.
        let mut tries = 0;
        let mut pick = |checker: &mut Self, ty: &Ty| {
            // Edition 2021 passes over a boxed slice's own `into_iter`, and finds the slice's.
            if &*name.name == "into_iter" && checker.is_boxed_slice(ty) && !checker.in_library() {
                items.depends_on_edition.set(true);
                if items.edition == Edition::E2021 {
                    return None;
                }
            }
            // Only the library passes a value of no fixed size.
            let skipped = usize::from(checker.is_unsized(ty) && !checker.in_library());
            [None, Some(false), Some(true)]
                .into_iter()
                .skip(skipped)
                .find_map(|borrow| {
                    let adjusted = borrow
                        .map_or_else(|| ty.clone(), |mutable| Ty::reference(mutable, ty.clone()));
                    tries += 1;
                    let chosen = checker.choose(candidates, Wanted::Receiver(&adjusted), name)?;
                    if tries > 1 && !checker.in_library() {
                        items
                            .errors
                            .borrow_mut()
                            .extend(items.unread_trait(checker.scope.module, name));
                    }
                    Some((chosen, borrow))
                })
        };
        let mut tried = match self.autoderef(receiver, &mut pick) {
            Ok((member, borrow)) => {
                if let Some(mutable) = borrow {
                    *receiver = receiver.take().borrow(mutable);
                }
                return member;
            }
            Err(Unfound::Reported) => return None,
            Err(Unfound::Among(tried)) => tried,
        };
        if let Some(array) = tried.last().filter(|ty| *ty.head() == Head::Array) {
            let slice = Ty::slice(array.inner().clone());
            if let Some((member, Some(mutable))) = pick(self, &slice) {
                let array = tried
                    .into_iter()
                    .skip(1)
                    .fold(receiver.take(), Expr::deref)
                    .borrow(mutable);
                *receiver = array.wrap(Ty::reference(mutable, slice), ExprKind::Unsize);
                return member;
            }
            tried.push(slice);
        }
        self.no_member(&tried, name, "method")
    }

    fn is_boxed_slice(&mut self, ty: &Ty) -> bool {
        self.items.lang_of(ty) == Some(LangType::Box)
            && *self.known(ty.inner()).head() == Head::Slice
    }

    pub(super) fn associated_function(&mut self, ty: &Ty, name: &Ident) -> Option<Member> {
        let candidates = self.items.members(&name.name);
        let found = (*ty.head() != Head::Error)
            .then(|| self.choose(candidates, Wanted::SelfType(ty), name))?;
        found.unwrap_or_else(|| {
            self.no_member(
                std::slice::from_ref(ty),
                name,
                "function or associated item",
            )
        })
    }

    /// Gives nothing if no member fits, and `Some(None)` if the one that does has been refused.
    fn choose(
        &mut self,
        candidates: &[FunctionId],
        wanted: Wanted,
        name: &Ident,
    ) -> Option<Option<Member>> {
        let mut ranked: Vec<(Rank, FunctionId)> = Vec::new();
        for &candidate in candidates {
            let is_method = || self.items[candidate].syntax.has_self;
            if self.may_apply(candidate, wanted)
                && (matches!(wanted, Wanted::SelfType(_)) || is_method())
            {
                ranked.extend(self.rank(candidate, wanted).map(|rank| (rank, candidate)));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        if !self.in_library()
            && self.is_lacking(wanted, &name.name, ranked.first().map(|(rank, _)| *rank))
        {
            let (Wanted::Receiver(ty) | Wanted::SelfType(ty)) = wanted;
            let what = format!(
                "`{}` on {}, which is part of std",
                name.name,
                self.describe(ty)
            );
            self.refuse(Diagnostic::unsupported(name.span, what));
            return Some(None);
        }
        let (rank, function) = *ranked.first()?;
        if ranked.get(1).is_some_and(|(next, _)| *next == rank) && !self.in_library() {
            let message = format!(
                "multiple applicable items named `{}` are in scope",
                name.name
            );
            // Two under opposite conditions are no fault.
            let refusal = self.items[function].syntax.refused.clone();
            self.refuse(refusal.unwrap_or(Diagnostic::new(name.span, message).code("E0034")));
        }
        let (inherited, _) = self.apply(function, wanted)?;
        if !self.in_library()
            && let Some(ty) = self.contested_type(function, &inherited, candidates)
        {
            let what = format!(
                "`{}` on {}, where a trait of yours has that name too",
                name.name,
                self.describe(&ty)
            );
            self.refuse(
                Diagnostic::unsupported(name.span, what).help("name the trait in the call"),
            );
            return Some(None);
        }
        Some(Some((function, inherited)))
    }

    /// Whether a member of std would win over the best that we have. One that ties with it is an error too.
    fn is_lacking(&mut self, wanted: Wanted, name: &str, best: Option<Rank>) -> bool {
        match best {
            Some(Rank::Inherent) => false,
            Some(Rank::Assumed) => self.std_has_inherent(wanted, name),
            Some(Rank::InScope) | None => {
                self.std_has_inherent(wanted, name) || self.std_has_in_trait(wanted, name)
            }
        }
    }

    /// A quick test on the type's outermost constructor.
    fn may_apply(&self, function: FunctionId, wanted: Wanted) -> bool {
        let Some(Owner::Impl(block)) = self.items[function].parent else {
            return true;
        };
        let Some([own]) = self.items.impl_header(block) else {
            return false;
        };
        let (Wanted::Receiver(ty) | Wanted::SelfType(ty)) = wanted;
        let mut layers = std::iter::successors(Some(self.solver.table.shallow(ty)), |ty| {
            Some(self.solver.table.shallow(ty.arguments().first()?))
        });
        layers
            .by_ref()
            .take(3)
            .any(|layer| self.solver.heads_may_match(own, &layer))
    }

    pub(super) fn rank(&mut self, function: FunctionId, wanted: Wanted) -> Option<Rank> {
        let (items, from) = (self.items, self.scope.module);
        let (module, syntax) = (items[function].module, &items[function].syntax);
        // The library has members of its own making, which must not hide the user's.
        if items.in_library(module)
            && !self.in_library()
            && (std_index::members(&syntax.name).next().is_none()
                || items.is_library_only(function))
        {
            return None;
        }
        let snapshot = self.solver.table.snapshot();
        let rank = self
            .apply(function, wanted)
            .and_then(|(inherited, conditions)| {
                let rank = match items[function].parent? {
                    parent @ Owner::Trait(id) => {
                        let rank = self.trait_rank(id, &inherited[0])?;
                        items.require_whole(parent);
                        rank
                    }
                    _ if items.is_visible(syntax.visibility, module, from) => Rank::Inherent,
                    _ => return None,
                };
                self.solver.may_hold(&conditions).then_some(rank)
            });
        self.solver.table.roll_back(snapshot);
        rank
    }

    pub(super) fn trait_rank(&mut self, id: TraitId, ty: &Ty) -> Option<Rank> {
        if self.is_assumed(id, ty) {
            return Some(Rank::Assumed);
        }
        let is_in_scope = self.implements_here(id)
            || self
                .items
                .is_in_scope(&Definition::Trait(id), self.scope.module);
        is_in_scope.then_some(Rank::InScope)
    }

    fn is_assumed(&mut self, id: TraitId, ty: &Ty) -> bool {
        self.solver
            .assumptions(ty)
            .iter()
            .any(|(known, _)| matches!(known, Predicate::Implements(other, _) if *other == id))
    }

    fn implements_here(&self, id: TraitId) -> bool {
        matches!(self.scope.owner.and_then(|owner| self.items.parent(owner)), Some(Owner::Impl(block)) if self.items[block].of_trait == Some(id))
    }

    /// Gives the arguments of the function's trait or impl, and the conditions on them.
    fn apply(&mut self, function: FunctionId, wanted: Wanted) -> Option<(Vec<Ty>, Vec<Predicate>)> {
        let items = self.items;
        let parent = items[function].parent?;
        let inherited = self.solver.fresh_arguments(parent);
        let own = match parent {
            Owner::Impl(block) => items.impl_header(block)?[0].substitute(&inherited),
            _ => inherited[0].clone(),
        };
        let fits = match wanted {
            Wanted::SelfType(ty) => self.solver.table.unify(&own, ty),
            Wanted::Receiver(ty) => self
                .solver
                .table
                .unify(&items.receiver(function).substitute(&inherited), ty),
        };
        let conditions = match parent {
            _ if !fits => return None,
            Owner::Impl(block) => items
                .impl_predicates(block)
                .iter()
                .map(|predicate| predicate.substitute(&inherited))
                .collect(),
            Owner::Trait(id) => vec![Predicate::Implements(id, inherited.clone())],
            _ => Vec::new(),
        };
        Some((inherited, conditions))
    }

    fn no_member<T>(&mut self, tried: &[Ty], name: &Ident, kind: &str) -> Option<T> {
        let items = self.items;
        if self.solver.table.resolve(&tried[0]).has(HAS_ERROR) {
            return None;
        }
        let (mut known, mut out_of_scope) = (Vec::new(), None);
        for block in (0..items.impls.len())
            .map(ImplId)
            .filter(|block| items[*block].syntax.of_trait.is_none())
        {
            let Some([own]) = items.impl_header(block) else {
                continue;
            };
            let is_general = matches!(own.head(), Head::Parameter(..));
            if tried.iter().any(|ty| {
                if is_general {
                    self.solver.is_number(ty)
                } else {
                    own.head() == ty.head()
                }
            }) {
                known.extend(&items[block].functions);
            }
        }
        for id in (0..items.traits.len()).map(TraitId) {
            let mut arguments = self.solver.fresh_arguments(Owner::Trait(id));
            let mut holds = |ty: &Ty| {
                arguments[0] = ty.clone();
                self.solver
                    .may_hold(&[Predicate::Implements(id, arguments.clone())])
            };
            if tried.iter().any(&mut holds) {
                known.extend(&items[id].functions);
                let is_hidden = items
                    .member_named(&items[id].functions, &name.name)
                    .is_some_and(|function| !items.is_library_only(function))
                    && !items.is_in_scope(&Definition::Trait(id), self.scope.module);
                out_of_scope = out_of_scope.or(is_hidden.then_some(id));
            }
        }
        let unread = items.unread_trait(self.scope.module, name);
        if let Some(cause) = unread.or_else(|| items.foreign_trait(self.scope.module, name)) {
            self.refuse(cause);
            return None;
        }
        let (ty, Ident { name, span }) = (self.describe(&tried[0]), name);
        {
            let is_list = tried.iter().any(|ty| *ty.head() == Head::Slice);
            let iterators = &items[items.lang_trait(LangTrait::Iterator)].functions;
            let of_iterator = if is_list {
                items.member_named(iterators, name)
            } else {
                None
            };
            let variants = items
                .declaration(&tried[0])
                .into_iter()
                .flat_map(|data| &data.variants);
            known.retain(|id: &FunctionId| !items.is_library_only(*id));
            let known = known.iter().map(|id| &items[*id].syntax.name);
            let import = out_of_scope.and_then(|id| items.path_in_std(id, self.scope.module));
            let help = out_of_scope
                .map(|id| {
                    format!(
                        "the trait `{}` has it, and is not in scope",
                        items[id].syntax.ident.name
                    )
                })
                .or(of_iterator.map(|_| "an iterator has it: call `.iter()` first".into()))
                .or_else(|| {
                    near_name(
                        name,
                        known.chain(variants.map(|variant| &variant.ident.name)),
                    )
                });
            let message = format!("no {kind} named `{name}` found for {ty}");
            self.refuse(Diagnostic {
                help,
                import: import.map(Box::from),
                ..Diagnostic::new(*span, message).code("E0599")
            });
        }
        None
    }
}
