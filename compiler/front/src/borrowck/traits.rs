//! Carries regions through impls: from an iterator to its items, and from those to what `collect` makes.
//!
//! The solver has chosen the impls by the erased types. Matching an impl's header again tells its regions.

use super::regions::Annotated;
use super::signatures::{Substitution, Types};
use crate::Name;
use crate::resolve::{ImplId, Owner, TraitId};
use crate::solve::Candidate;
use crate::ty::{Head, Predicate, Ty};

/// Beyond this many impls within each other, regions are not followed.
const DEEPEST: usize = 64;

impl Types<'_, '_> {
    /// An associated type, at the arguments of its trait.
    pub fn project(&mut self, id: TraitId, name: &Name, arguments: Vec<Annotated>) -> Annotated {
        let items = self.items;
        let projected = self.within_impl(id, &arguments, |this, block, substitution| {
            let (_, written) = items[block]
                .syntax
                .types
                .iter()
                .find(|(ident, _)| ident.name == *name)?;
            substitution.elided = substitution.library_region;
            Some(this.written(substitution, written, &items.impl_type(block, name)))
        });
        projected.flatten().unwrap_or_else(|| {
            let erased = arguments.iter().map(|it| it.erased.clone()).collect();
            let projection = Ty::new(Head::Projection(id, name.clone()), erased);
            let normal = self.solver.probe(|solver| solver.normal_form(&projection));
            self.regions.annotate(&normal.unwrap_or(projection))
        })
    }

    /// Adds the constraints that a bound of a function or of an impl implies.
    pub fn require(&mut self, substitution: &mut Substitution, predicate: &Predicate) {
        match predicate {
            // The bounds on one type alone were met where its value was made.
            Predicate::Implements(_, arguments) if arguments.len() < 2 => {}
            Predicate::Implements(id, arguments) => {
                let arguments: Vec<_> = arguments
                    .iter()
                    .map(|it| self.unwritten(substitution, it))
                    .collect();
                if arguments.iter().filter(|it| it.has_regions).count() > 1 {
                    self.within_impl(*id, &arguments, |this, block, inner| {
                        for predicate in this.items.impl_predicates(block) {
                            this.require(inner, predicate);
                        }
                    });
                }
            }
            Predicate::Equals(projection, ty) => {
                let ty = self.unwritten(substitution, ty);
                if ty.has_regions {
                    let projection = self.unwritten(substitution, projection);
                    self.regions.equate(&projection, &ty);
                }
            }
            Predicate::Callable(callee, signature) => {
                self.pass_arguments(substitution, callee, signature);
                self.take_result(substitution, callee, signature);
            }
        }
    }

    fn pass_arguments(&mut self, substitution: &mut Substitution, callee: &Ty, signature: &Ty) {
        let callee = self.unwritten(substitution, callee);
        if !callee.is_closure() {
            return;
        }
        for (given, parameter) in signature.signature().0.iter().zip(&callee.arguments) {
            if parameter.has_regions {
                let given = self.unwritten(substitution, given);
                self.regions.subtype(&given, parameter);
            }
        }
    }

    fn take_result(&mut self, substitution: &mut Substitution, callee: &Ty, signature: &Ty) {
        let callee = self.unwritten(substitution, callee);
        if let Some(result) = callee.arguments.last()
            && callee.is_closure()
            && result.has_regions
        {
            let wanted = self.unwritten(substitution, signature.signature().1);
            self.regions.subtype(result, &wanted);
        }
    }

    /// Runs `work` with what the names mean in the impl for these types. Nothing if they have no regions to carry.
    fn within_impl<T>(
        &mut self,
        id: TraitId,
        arguments: &[Annotated],
        work: impl FnOnce(&mut Self, ImplId, &mut Substitution) -> T,
    ) -> Option<T> {
        if self.depth == DEEPEST || !arguments.iter().any(|it| it.has_regions) {
            return None;
        }
        let erased: Vec<Ty> = arguments.iter().map(|it| it.erased.clone()).collect();
        let Candidate::Impl(block, own) = self
            .solver
            .probe(|solver| solver.implementation(id, &erased))?
        else {
            return None;
        };
        // A variable that the solver made for the question is gone with it.
        if own.iter().any(|ty| ty.has(crate::ty::HAS_VARIABLE)) {
            return None;
        }
        self.depth += 1;
        let mut substitution = self.match_header(block, &own, arguments);
        let result = work(self, block, &mut substitution);
        self.depth -= 1;
        Some(result)
    }

    fn match_header(&mut self, block: ImplId, own: &[Ty], arguments: &[Annotated]) -> Substitution {
        let items = self.items;
        let header = items.impl_header(block).unwrap_or_default();
        let mut bound = vec![None; own.len()];
        for (general, actual) in header.iter().zip(arguments) {
            bind(general, actual, &mut bound);
        }
        let types = bound.iter().zip(own);
        let types = types
            .map(|(known, ty)| known.clone().unwrap_or_else(|| self.regions.annotate(ty)))
            .collect();
        let mut substitution = Substitution::new(items.scope(Owner::Impl(block)), types);
        self.enter_impl(&mut substitution, block);

        let mut declared = Vec::from_iter(substitution.self_type.clone());
        let segments = items[block]
            .syntax
            .of_trait
            .iter()
            .flat_map(|path| path.segments.last());
        for (written, ty) in segments
            .flat_map(|it| &it.arguments)
            .zip(header.iter().skip(1))
        {
            declared.push(self.written(&mut substitution, written, ty));
        }
        for (declared, actual) in declared.iter().zip(arguments) {
            self.regions.equate(declared, actual);
        }

        // A parameter that the header lacks is told by a bound, as `B` is by `F: FnMut(I::Item) -> B`.
        let mut is_unbound =
            |ty: &Ty| matches!(ty.head(), Head::Parameter(index, _) if bound[*index].is_none());
        for predicate in items.impl_predicates(block) {
            match predicate {
                Predicate::Callable(callee, signature)
                    if signature.signature().1.any(&mut is_unbound) =>
                {
                    self.take_result(&mut substitution, callee, signature);
                }
                Predicate::Equals(_, ty) if ty.any(&mut is_unbound) => {
                    self.require(&mut substitution, predicate)
                }
                _ => {}
            }
        }
        substitution
    }
}

/// Gives each parameter in `general` the part of `actual` that it stands for.
fn bind(general: &Ty, actual: &Annotated, bound: &mut [Option<Annotated>]) {
    match general.head() {
        Head::Parameter(index, _) => {
            bound[*index].get_or_insert_with(|| actual.clone());
        }
        head if head == actual.erased.head() => {
            for (general, actual) in general.arguments().iter().zip(&actual.arguments) {
                bind(general, actual, bound);
            }
        }
        _ => {}
    }
}
