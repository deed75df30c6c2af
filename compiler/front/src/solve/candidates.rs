//! Chooses the reason why a type implements a trait.

use super::{Solver, Step};
use crate::lang::LangTrait;
use crate::resolve::std_impls::Gap;
use crate::resolve::{ImplId, Owner, TraitId, is_blanket};
use crate::ty::{FloatTy, HAS_VARIABLE, Head, Predicate, Ty};
use crate::{CallKind, Span};

#[derive(Clone, Debug)]
pub(crate) enum Candidate {
    /// With the impl's own generic arguments.
    Impl(ImplId, Vec<Ty>),
    /// A `derive`, or what the language gives tuples and functions.
    Derived,
    /// A bound in scope, or the trait of a `dyn` type.
    Assumed,
}

type Selected = Result<(Candidate, Vec<Predicate>), Step>;

impl Solver<'_> {
    /// The implementation for types that are wholly known.
    pub fn implementation(&mut self, id: TraitId, arguments: &[Ty]) -> Option<Candidate> {
        self.fuel = 100_000;
        let (candidate, conditions) = self.select(id, arguments, Span::default(), 0).ok()?;
        if !self.none_fails(conditions, 1) {
            return None;
        }
        Some(match candidate {
            Candidate::Impl(block, own) => {
                Candidate::Impl(block, own.iter().map(|ty| self.table.resolve(ty)).collect())
            }
            other => other,
        })
    }

    /// Commits to the only candidate that may apply, and gives its conditions.
    pub(super) fn select(
        &mut self,
        id: TraitId,
        arguments: &[Ty],
        span: Span,
        depth: usize,
    ) -> Selected {
        let subject = self.table.shallow(&arguments[0]);
        if let Some(selected) = self.assumed(id, &subject, arguments) {
            return selected;
        }
        if let Some(selected) = self.built_in(id, &subject, arguments, span) {
            return selected;
        }
        let items = self.items;
        let mut options: Vec<Option<ImplId>> = Vec::new();
        let (shallow, mut unconditional) = (
            Vec::from_iter(arguments.iter().map(|ty| self.table.shallow(ty))),
            0,
        );
        for block in items.candidate_impls(id, &shallow) {
            let Some(header) = items.impl_header(block) else {
                continue;
            };
            let may_match = header
                .iter()
                .zip(arguments)
                .all(|(general, ty)| self.heads_may_match(general, ty));
            if may_match
                && let Some((_, conditions)) =
                    self.probe(|solver| solver.apply_impl(block, arguments))
            {
                options.push(Some(block));
                unconditional += usize::from(conditions.is_empty());
            }
            if unconditional > 1 {
                return Err(Step::Unknown);
            }
        }
        if self.probe(|solver| solver.apply_derive(id, &subject, arguments).is_some()) {
            options.push(None);
        }
        // A blanket impl matches any type, so it may be the only option and still not hold.
        let is_general = |option: &Option<ImplId>| {
            option
                .and_then(|block| items.impl_header(block))
                .is_some_and(|header| is_blanket(&header[0]))
        };
        let gap = self.gap(id, arguments);
        let is_lacking =
            gap.is_some() || options.iter().all(is_general) && self.is_lacking(id, &subject);
        let apply = |solver: &mut Self, option| match option {
            Some(block) => solver.apply_impl(block, arguments),
            None => solver.apply_derive(id, &subject, arguments),
        };
        if options.len() > 1 || is_lacking {
            options.retain(|option| {
                self.probe(|solver| {
                    apply(solver, *option)
                        .is_some_and(|(_, rest)| solver.none_fails(rest, depth + 1))
                })
            });
        }
        match options[..] {
            [] if is_lacking => Err(Step::Lacking),
            [] => Err(Step::Fails),
            [_] if gap == Some(Gap::Rival)
                && arguments
                    .iter()
                    .any(|ty| self.table.resolve(ty).has(HAS_VARIABLE)) =>
            {
                Err(Step::Unknown)
            }
            [only] => apply(self, only).ok_or(Step::Fails),
            _ => Err(Step::Unknown),
        }
    }

    /// Whether std has an impl that may apply, of a kind that the library lacks.
    pub fn is_lacking(&mut self, id: TraitId, subject: &Ty) -> bool {
        if self.table.is_integer_variable(subject) || self.table.is_float_variable(subject) {
            return false;
        }
        let subject = self.table.resolve(subject);
        match self.items.lacking_impl(id, &subject) {
            Some(true) if !subject.arguments().is_empty() => {
                let mut arguments = self.fresh_arguments(Owner::Trait(id));
                arguments[0] = subject.inner().clone();
                self.probe(|solver| {
                    solver.none_fails(vec![Predicate::Implements(id, arguments)], 1)
                })
            }
            lacking => lacking.is_some(),
        }
    }

    /// A quick test that spares most impls a unification.
    pub fn heads_may_match(&self, general: &Ty, ty: &Ty) -> bool {
        let ty = self.table.shallow(ty);
        match (general.head(), ty.head()) {
            (Head::Parameter(..) | Head::Projection(..), _)
            | (_, Head::Variable(_) | Head::Error) => true,
            (Head::Function(..), Head::Function(..)) => true,
            (general, head) => general == head,
        }
    }

    fn assumed(&mut self, id: TraitId, subject: &Ty, arguments: &[Ty]) -> Option<Selected> {
        let mut matching: Vec<(Vec<Ty>, Vec<Predicate>)> = Vec::new();
        let mut seen = Vec::new();
        for (assumption, is_normal) in self.assumptions(subject) {
            let Predicate::Implements(known, known_arguments) = assumption else {
                continue;
            };
            if known != id || seen.contains(&known_arguments) {
                continue;
            }
            let mut rest = Vec::new();
            let normal = known_arguments.iter().map(|ty| {
                if is_normal || *ty == known_arguments[0] {
                    ty.clone()
                } else {
                    self.replace_projections(ty, &mut rest)
                }
            });
            let normal: Vec<Ty> = normal.collect();
            if self.probe(|solver| solver.table.unify_all(&normal, arguments)) {
                matching.push((normal, rest));
            }
            seen.push(known_arguments);
        }
        if matching.len() > 1 {
            return Some(Err(Step::Unknown));
        }
        let (known, rest) = matching.pop()?;
        self.table.unify_all(&known, arguments);
        Some(Ok((Candidate::Assumed, rest)))
    }

    fn built_in(
        &mut self,
        id: TraitId,
        subject: &Ty,
        arguments: &[Ty],
        span: Span,
    ) -> Option<Selected> {
        let holds = |holds: bool| {
            Some(if holds {
                Ok((Candidate::Derived, Vec::new()))
            } else {
                Err(Step::Fails)
            })
        };
        match (self.items[id].lang?, subject.head()) {
            (LangTrait::Integer, Head::Variable(_)) => {
                holds(!self.table.is_float_variable(subject))
            }
            (LangTrait::Float, Head::Variable(_)) => {
                holds(!self.table.is_integer_variable(subject))
            }
            (LangTrait::Number, Head::Int(_) | Head::Float(_) | Head::Variable(_))
            | (LangTrait::Copy | LangTrait::Clone, Head::Never) => holds(true),
            (LangTrait::Copy | LangTrait::Clone, Head::Function(kind, closure)) => {
                self.copied_closures
                    .extend(closure.map(|_| (subject.clone(), span)));
                holds(*kind == CallKind::Pointer)
            }
            (LangTrait::Concrete, Head::Variable(_)) => Some(Err(Step::Unknown)),
            (LangTrait::Concrete, head) => holds(!matches!(head, Head::Dyn(..))),
            (LangTrait::Fieldless, _) => {
                holds(self.items.declaration(subject).is_some_and(|data| {
                    data.is_enum && data.variants.iter().all(|it| it.fields.is_empty())
                }))
            }
            (LangTrait::Widens, _) => {
                let target = self.table.shallow(&arguments[1]);
                match (subject.head(), target.head()) {
                    _ if *subject == target => holds(false),
                    (Head::Int(from), Head::Int(to)) => {
                        // std allows for targets whose pointers have 16 bits, and for any wider ones.
                        let is_portable = !from.is_pointer_sized()
                            && (!to.is_pointer_sized()
                                || from.bits + u32::from(from.signed != to.signed) <= 16);
                        holds(is_portable && to.contains(&from.min()) && to.contains(&from.max()))
                    }
                    (Head::Int(from), Head::Float(to)) => holds(from.bits < to.bits()),
                    (Head::Float(FloatTy::F32), Head::Float(FloatTy::F64)) => holds(true),
                    (Head::Variable(_), Head::Int(_) | Head::Float(FloatTy::F32))
                        if self.table.is_float_variable(subject) =>
                    {
                        holds(false)
                    }
                    (
                        Head::Int(_) | Head::Float(FloatTy::F32) | Head::Variable(_),
                        Head::Variable(_),
                    )
                    | (Head::Variable(_), Head::Int(_) | Head::Float(_)) => {
                        Some(Err(Step::Unknown))
                    }
                    _ => holds(false),
                }
            }
            _ => None,
        }
    }

    fn apply_impl(
        &mut self,
        block: ImplId,
        arguments: &[Ty],
    ) -> Option<(Candidate, Vec<Predicate>)> {
        let items = self.items;
        let own = self.fresh_arguments(Owner::Impl(block));
        let mut rest = Vec::new();
        let header = items
            .impl_header(block)?
            .iter()
            .map(|ty| self.replace_projections(&ty.substitute(&own), &mut rest));
        let header: Vec<Ty> = header.collect();
        if !self.table.unify_all(&header, arguments) {
            return None;
        }
        self.add_normalized(
            items
                .impl_predicates(block)
                .iter()
                .map(|predicate| predicate.substitute(&own)),
            &mut rest,
        );
        Some((Candidate::Impl(block, own), rest))
    }

    /// The conditions that tell an impl's parameters where its header does not, as `F: FnMut(I::Item) -> B` tells `B`.
    ///
    /// A projection needs only these, since the trait is required beside it. To prove them all again would double
    /// the work at each adapter of a chain.
    pub(super) fn determining_conditions(&mut self, block: ImplId, own: &[Ty]) -> Vec<Predicate> {
        let header = self.items.impl_header(block).unwrap_or_default();
        let mut is_undetermined = |ty: &Ty| {
            matches!(ty.head(), Head::Parameter(..))
                && !header.iter().any(|it| it.any(&mut |part| part == ty))
        };
        let determining = self
            .items
            .impl_predicates(block)
            .iter()
            .filter(|it| match it {
                Predicate::Equals(_, ty) | Predicate::Callable(_, ty) => {
                    ty.any(&mut is_undetermined)
                }
                Predicate::Implements(..) => false,
            });
        let mut conditions = Vec::new();
        self.add_normalized(determining.map(|it| it.substitute(own)), &mut conditions);
        conditions
    }

    fn apply_derive(
        &mut self,
        id: TraitId,
        subject: &Ty,
        arguments: &[Ty],
    ) -> Option<(Candidate, Vec<Predicate>)> {
        let items = self.items;
        let lang = items[id].lang.filter(|lang| lang.is_derivable())?;

        let parts: Vec<&Ty> = match subject.head() {
            Head::Tuple => subject.arguments().iter().collect(),
            // Nearly all of std's types have it. One whose text we lack is refused where it is written.
            Head::Data(..) if lang == LangTrait::Debug && items.is_library_type(subject) => {
                let mut headers = items[id]
                    .impls
                    .iter()
                    .filter_map(|block| items.impl_header(*block));
                headers
                    .all(|header| header[0].head() != subject.head())
                    .then(Vec::new)?
            }
            Head::Data(data, _) if items[*data].derives.contains(&lang) => {
                let parameters = items[*data]
                    .syntax
                    .generics
                    .parameters
                    .iter()
                    .zip(subject.arguments());
                parameters
                    .filter(|(parameter, _)| parameter.const_type.is_none())
                    .map(|(_, ty)| ty)
                    .collect()
            }
            _ => return None,
        };
        if !arguments[1..]
            .iter()
            .all(|other| self.table.unify(other, subject))
        {
            return None;
        }
        let conditions = parts
            .into_iter()
            .map(|part| Predicate::Implements(id, vec![part.clone(); arguments.len()]));
        Some((Candidate::Derived, conditions.collect()))
    }
}
