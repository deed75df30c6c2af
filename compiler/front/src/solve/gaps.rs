//! Counts on the impls that std has and the library lacks, where the two differ only in the trait's argument.
//!
//! Say that the library had only `impl<T> From<T> for Rc<T>`. For `Rc<_>: From<&str>` it would pick that, infer
//! `Rc<&str>`, and blame the user for wanting an `Rc<str>`. With std's `From<&str> for Rc<str>` as a rival, the
//! choice waits until the type is known, as it does in rustc, and then ends in a refusal.

use super::{Kind, Solver};
use crate::lang::LangTrait;
use crate::resolve::TraitId;
use crate::resolve::std_impls::{Gap, StdImpl};
use crate::ty::{Head, Predicate, Ty};

impl Solver<'_> {
    /// The widest gap among std's impls that may apply.
    pub fn gap(&mut self, id: TraitId, arguments: &[Ty]) -> Option<Gap> {
        let items = self.items;
        if arguments.len() != 2 || self.ignores_gaps || !items.in_library(items[id].module) {
            return None;
        }
        let mut widest = None;
        for listed in items.std_impls(id).iter() {
            let mut pairs = listed.header.iter().zip(arguments);
            if listed.gap.get() == Some(&None)
                || !pairs.all(|(general, ty)| self.heads_may_match(general, ty))
            {
                continue;
            }
            let applies = self.probe(|solver| {
                let (header, _) = solver.instantiate(listed);
                solver.table.unify_all(&header, arguments)
            });
            if applies {
                widest = widest.max(self.gap_of(id, listed));
            }
        }
        // std's blanket impl makes a `TryFrom` of each `From`.
        if widest.is_none() && items[id].lang == Some(LangTrait::TryFrom) {
            let from = Predicate::Implements(items.lang_trait(LangTrait::From), arguments.to_vec());
            if self.probe(|solver| solver.none_fails(vec![from], 1)) {
                return Some(Gap::Fallback);
            }
        }
        widest
    }

    fn gap_of(&self, id: TraitId, listed: &StdImpl) -> Option<Gap> {
        *listed.gap.get_or_init(|| {
            let mut solver = Solver::new(self.items, Vec::new());
            (solver.ignores_gaps, solver.fuel) = (true, 100_000);
            let (header, variables) = solver.instantiate(listed);
            if !solver.none_fails(vec![Predicate::Implements(id, header)], 0) {
                // Only its bounds, which are not known, say where an impl for any argument applies.
                let is_for_any = matches!(listed.header[1].head(), Head::Parameter(index, _) if !listed.is_integer[*index]);
                return Some(if is_for_any { Gap::Fallback } else { Gap::Rival });
            }
            // The library's impl is narrower if it has fixed a parameter, or made two the same.
            let found = Vec::from_iter(variables.iter().map(|ty| solver.table.resolve(ty)));
            let is_free = |(index, ty): (usize, &Ty)| {
                matches!(ty.head(), Head::Variable(_)) && !found[..index].contains(ty)
            };
            if found.iter().enumerate().all(is_free) { None } else { Some(Gap::Fallback) }
        })
    }

    /// The header with a new variable for each parameter, and those variables.
    fn instantiate(&mut self, listed: &StdImpl) -> (Vec<Ty>, Vec<Ty>) {
        let mut variables = Vec::new();
        for is_integer in &listed.is_integer {
            let kind = if *is_integer {
                Kind::Integer
            } else {
                Kind::General
            };
            variables.push(self.table.variable_of(kind));
        }
        let header = listed.header.iter().map(|ty| ty.substitute(&variables));
        (header.collect(), variables)
    }
}

#[cfg(test)]
mod tests {
    use crate::resolve::{Items, TraitId};
    use crate::solve::Solver;
    use crate::ty::{Head, IntTy, Predicate, Ty};

    /// With `--nocapture` it lists them.
    #[test]
    fn no_impl_that_the_library_lacks_is_the_users_mistake() {
        let (items, _) = Items::collect(&Default::default(), Default::default());
        let mut count = 0;
        for id in (0..items.traits.len()).map(TraitId) {
            for listed in items.std_impls(id).iter() {
                let mut solver = Solver::new(&items, Vec::new());
                let Some(gap) = solver.gap_of(id, listed) else {
                    continue;
                };
                let name = &items[id].syntax.ident.name;
                let text = format!("{name}<{}> for {}", listed.header[1], listed.header[0]);
                println!("{gap:?}: {text}");
                count += 1;

                let (header, variables) = solver.instantiate(listed);
                for ty in &header {
                    ty.any(&mut |part| {
                        if *part.head() == Head::Array {
                            solver
                                .table
                                .unify(&part.arguments()[1], &Head::Const(2.into()).into());
                        }
                        false
                    });
                }
                for variable in &variables {
                    solver.table.unify(variable, &Ty::int(IntTy::U8));
                }
                assert!(
                    solver.may_hold(&[Predicate::Implements(id, header)]),
                    "{text}"
                );
            }
        }
        assert!(count > 0, "`std.txt` lists no impls");
    }
}
