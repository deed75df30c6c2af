//! Decides predicates, and learns the types of inference variables on the way.
//!
//! For `v.iter().sum::<u32>()` on a `Vec<u32>`, inference asks for `u32: Sum<?0>` and `<Iter<u32> as Iterator>::Item = ?0`.
//! Two impls fit the first, so it waits. One fits the second, which sets `?0` to `&u32`. The pending obligations are tried
//! again whenever a variable has been set, and now one impl fits the first too. Its own bounds take its place.

mod candidates;
mod gaps;
mod memo;
mod table;

pub(crate) use self::candidates::Candidate;
pub(crate) use self::table::{Kind, Table};
use crate::lang::{LangTrait, LangType};
use crate::resolve::{Items, Owner};
use crate::ty::{HAS_ERROR, HAS_PROJECTION, HAS_VARIABLE, Head, Predicate, Ty};
use crate::{CallKind, Diagnostic, Span};

/// How deep one predicate may lean on others. rustc gives up at 128 impls.
const DEEPEST: usize = 256;

pub(crate) struct Solver<'a> {
    pub items: &'a Items,
    pub table: Table,
    /// What the generic parameters in scope are known to satisfy.
    environment: Vec<Predicate>,
    pending: Vec<Obligation>,
    pub failed: Vec<Obligation>,
    /// Closures that must be `Copy` or `Clone`, which only their captures can tell.
    pub copied_closures: Vec<(Ty, Span)>,
    /// The table's version when the pending obligations were last tried.
    tried_at: Option<u64>,
    /// The steps left, for a search that branches too much to reach its depth.
    fuel: usize,
    memo: memo::Memo,
    /// Whether it asks what the library has, and not what std has.
    ignores_gaps: bool,
}

#[derive(Clone)]
pub(crate) struct Obligation {
    pub predicate: Predicate,
    pub span: Span,
    /// The predicate that this one serves, which is the one worth reporting.
    pub root: Option<Predicate>,
    depth: usize,
}

enum Step {
    /// It holds if these do.
    Reduced(Vec<Predicate>),
    Unknown,
    Fails,
    /// It may hold in std, by an impl that the library lacks. A lookup must count on it, and a body cannot.
    Lacking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    Maybe,
    No,
}

impl<'a> Solver<'a> {
    pub fn new(items: &'a Items, assumed: Vec<Predicate>) -> Solver<'a> {
        let (table, pending, failed, copied_closures) = Default::default();
        let environment = items.with_supertraits(assumed);
        let mut solver = Solver {
            items,
            table,
            environment,
            pending,
            failed,
            copied_closures,
            tried_at: None,
            fuel: 0,
            memo: memo::Memo::default(),
            ignores_gaps: false,
        };
        // `I::Item: Ord` must be known as `T: Ord` where `I::Item = T`.
        for index in 0..solver.environment.len() {
            let raw = solver.environment[index].clone();
            let normal = raw.map(|ty| solver.normalize(ty, Span::default()));
            solver.solve();
            let normal = normal.map(|ty| solver.table.resolve(ty));
            if solver.pending.is_empty() && solver.failed.is_empty() {
                solver.environment[index] = normal;
            }
            solver.pending.clear();
            solver.failed.clear();
            solver.memo = memo::Memo::default();
        }
        solver
    }

    pub fn fresh_arguments(&mut self, owner: Owner) -> Vec<Ty> {
        (0..self.items.parameter_count(owner))
            .map(|_| self.table.variable())
            .collect()
    }

    pub fn require(&mut self, predicate: &Predicate, span: Span) {
        let mut all = Vec::new();
        let predicate = predicate.map(|ty| self.replace_projections(ty, &mut all));
        all.push(predicate);
        self.add(all, span);
    }

    fn add(&mut self, predicates: Vec<Predicate>, span: Span) {
        self.tried_at = None;
        self.pending
            .extend(predicates.into_iter().map(|predicate| Obligation {
                predicate,
                span,
                root: None,
                depth: 0,
            }));
    }

    /// The type with a variable for each projection, to be filled in once its impl is known.
    pub fn normalize(&mut self, ty: &Ty, span: Span) -> Ty {
        if !ty.has(HAS_PROJECTION) {
            return ty.clone();
        }
        let mut equations = Vec::new();
        let ty = self.replace_projections(ty, &mut equations);
        self.add(equations, span);
        ty
    }

    /// The type without projections, if all of them can be told now.
    pub fn normal_form(&mut self, ty: &Ty) -> Option<Ty> {
        self.fuel = 100_000;
        let mut equations = Vec::new();
        let ty = self.replace_projections(ty, &mut equations);
        self.none_fails(equations, 0)
            .then(|| self.table.resolve(&ty))
            .filter(|ty| !ty.has(HAS_VARIABLE | HAS_PROJECTION))
    }

    fn replace_projections(&mut self, ty: &Ty, equations: &mut Vec<Predicate>) -> Ty {
        if !ty.has(HAS_PROJECTION) {
            return ty.clone();
        }
        let ty = ty.map(|argument| self.replace_projections(argument, equations));
        if !matches!(ty.head(), Head::Projection(..)) {
            return ty;
        }
        let variable = self.table.variable();
        equations.push(Predicate::Equals(ty, variable.clone()));
        variable
    }

    /// Makes all the progress that the types known so far allow.
    pub fn solve(&mut self) {
        while self.tried_at != Some(self.table.version()) {
            self.tried_at = Some(self.table.version());
            let mut queue = std::mem::take(&mut self.pending);
            queue.reverse();
            self.fuel = 100_000 + 1000 * queue.len();
            while let Some(obligation) = queue.pop() {
                match self.step(&obligation.predicate, obligation.span, obligation.depth) {
                    Step::Unknown => self.pending.push(obligation),
                    Step::Fails | Step::Lacking => self.failed.push(obligation),
                    Step::Reduced(rest) => {
                        let Obligation {
                            predicate,
                            span,
                            root,
                            depth,
                        } = obligation;
                        let root = root.or(Some(predicate));
                        let rest = rest.into_iter().rev();
                        queue.extend(rest.map(|predicate| Obligation {
                            predicate,
                            span,
                            root: root.clone(),
                            depth: depth + 1,
                        }));
                    }
                }
            }
        }
    }

    pub fn pending(&self) -> &[Obligation] {
        &self.pending
    }

    /// Whether the predicates could hold, for some choice of what is not known yet.
    pub fn may_hold(&mut self, predicates: &[Predicate]) -> bool {
        self.fuel = 100_000;
        self.probe(|solver| {
            let mut all = Vec::new();
            solver.add_normalized(predicates.iter().cloned(), &mut all);
            solver.none_fails(all, 0)
        })
    }

    fn add_normalized(
        &mut self,
        predicates: impl Iterator<Item = Predicate>,
        all: &mut Vec<Predicate>,
    ) {
        for predicate in predicates {
            let predicate = predicate.map(|ty| self.replace_projections(ty, all));
            all.push(predicate);
        }
    }

    fn none_fails(&mut self, predicates: Vec<Predicate>, depth: usize) -> bool {
        self.decide(predicates, depth) != Answer::No
    }

    fn decide(&mut self, predicates: Vec<Predicate>, depth: usize) -> Answer {
        let mut answer = Answer::Yes;
        let mut waiting: Vec<_> = predicates
            .into_iter()
            .map(|predicate| (predicate, depth))
            .collect();
        loop {
            let version = self.table.version();
            let mut queue = std::mem::take(&mut waiting);
            queue.reverse();
            while let Some((predicate, depth)) = queue.pop() {
                match self.step(&predicate, Span::default(), depth) {
                    Step::Fails => return Answer::No,
                    Step::Lacking => answer = Answer::Maybe,
                    Step::Unknown => waiting.push((predicate, depth)),
                    Step::Reduced(rest) => queue.extend(
                        rest.into_iter()
                            .rev()
                            .map(|predicate| (predicate, depth + 1)),
                    ),
                }
            }
            if waiting.is_empty() {
                return answer;
            }
            if version == self.table.version() {
                return Answer::Maybe;
            }
        }
    }

    /// Tries something and then takes back all that it learnt.
    pub fn probe<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let (snapshot, copies) = (self.table.snapshot(), self.copied_closures.len());
        let result = attempt(self);
        self.table.roll_back(snapshot);
        self.copied_closures.truncate(copies);
        result
    }

    fn step(&mut self, predicate: &Predicate, span: Span, depth: usize) -> Step {
        if depth > DEEPEST || self.fuel == 0 {
            return Step::Fails;
        }
        self.fuel -= 1;
        if self.fuel == 0 {
            // To say that it fails could blame the user, or choose another method.
            let what = "bounds that take this many steps to decide";
            self.items.error(Diagnostic::unsupported(span, what));
        }
        let subject = self.table.shallow(predicate.subject());
        if subject.has(HAS_ERROR) {
            if let Predicate::Equals(_, ty) | Predicate::Callable(_, ty) = predicate {
                self.table.unify(ty, &subject);
            }
            return Step::Reduced(Vec::new());
        }
        if self.table.is_unknown(&subject) {
            return Step::Unknown;
        }
        if let Some(step) = self.recall(predicate, depth) {
            return step;
        }
        match predicate {
            Predicate::Implements(id, arguments) => {
                match self.select(*id, arguments, span, depth) {
                    Ok((_, rest)) => Step::Reduced(rest),
                    Err(step) => step,
                }
            }
            Predicate::Equals(projection, ty) => self.project(projection, ty, span, depth),
            Predicate::Callable(_, wanted) => {
                let mut rest = Vec::new();
                match self.signature_of(&subject, &mut rest) {
                    Some(found) if self.table.unify_all(found.arguments(), wanted.arguments()) => {
                        Step::Reduced(rest)
                    }
                    None if self.is_pointer(&subject) => Step::Reduced(vec![Predicate::Callable(
                        subject.inner().clone(),
                        wanted.clone(),
                    )]),
                    _ => Step::Fails,
                }
            }
        }
    }

    /// Whether taking a value of the type leaves its place empty. A `&mut` is reborrowed instead.
    pub fn is_moved(&mut self, ty: &Ty) -> bool {
        if ty.is_scalar() || matches!(ty.head(), Head::Never | Head::Ref(_)) {
            return false;
        }
        let copy = self.items.lang_trait(LangTrait::Copy);
        !self.may_hold(&[Predicate::Implements(copy, vec![ty.clone()])])
    }

    pub fn is_pointer(&self, ty: &Ty) -> bool {
        matches!(ty.head(), Head::Ref(_))
            || matches!(
                self.items.lang_of(ty),
                Some(LangType::Box | LangType::Owning)
            )
    }

    /// The function type by which a value of this type is called.
    pub fn call_signature(&mut self, ty: &Ty, span: Span) -> Option<Ty> {
        let mut rest = Vec::new();
        let signature = self.signature_of(ty, &mut rest);
        self.add(rest, span);
        signature
    }

    fn signature_of(&mut self, ty: &Ty, rest: &mut Vec<Predicate>) -> Option<Ty> {
        if matches!(ty.head(), Head::Function(..)) {
            return Some(ty.clone());
        }
        let assumed = self
            .assumptions(ty)
            .into_iter()
            .filter_map(|assumption| match assumption {
                (Predicate::Callable(_, signature), is_normal) => Some((signature, is_normal)),
                _ => None,
            });
        let kind = |signature: &Ty| {
            if let Head::Function(kind, _) = signature.head() {
                *kind
            } else {
                CallKind::FnOnce
            }
        };
        let (signature, is_normal) = assumed.min_by_key(|(signature, _)| kind(signature))?;
        Some(if is_normal {
            signature
        } else {
            self.replace_projections(&signature, rest)
        })
    }

    fn project(&mut self, projection: &Ty, wanted: &Ty, span: Span, depth: usize) -> Step {
        let Head::Projection(id, name) = projection.head() else {
            return Step::Fails;
        };
        let mut rest = Vec::new();
        let mut assumed = None;
        for (assumption, is_normal) in self.assumptions(projection.inner()) {
            let Predicate::Equals(known, ty) = assumption else {
                continue;
            };
            if known.head() == projection.head() && self.table.unify(&known, projection) {
                assumed = Some(if is_normal {
                    ty
                } else {
                    self.replace_projections(&ty, &mut rest)
                });
                break;
            }
        }
        let found = match assumed {
            Some(ty) => ty,
            None => match self.select(*id, projection.arguments(), span, depth) {
                Ok((Candidate::Impl(block, arguments), _)) => {
                    rest = self.determining_conditions(block, &arguments);
                    self.replace_projections(
                        &self.items.impl_type(block, name).substitute(&arguments),
                        &mut rest,
                    )
                }
                Ok(_)
                    if matches!(
                        self.table.shallow(projection.inner()).head(),
                        Head::Variable(_)
                    ) =>
                {
                    return Step::Unknown;
                }
                Ok((_, conditions)) => {
                    rest = conditions;
                    self.table.resolve(projection)
                }
                Err(step) => return step,
            },
        };
        if self.table.unify(&found, wanted) {
            Step::Reduced(rest)
        } else {
            Step::Fails
        }
    }

    /// Whether the type is an integer, or stands for one.
    pub fn is_integer(&mut self, ty: &Ty) -> bool {
        let ty = self.table.shallow(ty);
        match ty.head() {
            Head::Int(_) => true,
            Head::Variable(_) => self.table.is_integer_variable(&ty),
            Head::Parameter(..) | Head::Projection(..) => self.is_bound_by(&ty, LangTrait::Integer),
            _ => false,
        }
    }

    /// Whether the type is an integer or a float, or stands for one.
    pub fn is_number(&mut self, ty: &Ty) -> bool {
        let ty = self.table.shallow(ty);
        match ty.head() {
            Head::Int(_) | Head::Float(_) => true,
            Head::Variable(_) => !self.table.is_unknown(&ty),
            Head::Parameter(..) | Head::Projection(..) => self.is_bound_by(&ty, LangTrait::Number),
            _ => false,
        }
    }

    fn is_bound_by(&mut self, ty: &Ty, bound: LangTrait) -> bool {
        let bound = self.items.lang_trait(bound);
        self.assumptions(ty)
            .iter()
            .any(|(known, _)| matches!(known, Predicate::Implements(id, _) if *id == bound))
    }

    /// What is known of a type without looking at impls, and whether its projections are normal.
    pub fn assumptions(&mut self, ty: &Ty) -> Vec<(Predicate, bool)> {
        let ty = self.table.resolve(ty);
        let items = self.items;
        let declared = match ty.head() {
            Head::Projection(id, _) => items
                .promises(*id)
                .iter()
                .map(|promise| promise.substitute(ty.arguments()))
                .collect(),
            Head::Opaque(id, index) => items.signature(*id).opaques[*index]
                .iter()
                .map(|promise| promise.substitute(ty.arguments()))
                .collect(),
            Head::Dyn(..) => items.dyn_promises(&ty, &ty),
            _ => Vec::new(),
        };
        let given = self.environment.iter().map(|predicate| (predicate, true));
        let declared = items.with_supertraits(declared);
        let all = given.chain(declared.iter().map(|predicate| (predicate, false)));
        all.filter(|(predicate, _)| *predicate.subject() == ty)
            .map(|(predicate, is_normal)| (predicate.clone(), is_normal))
            .collect()
    }
}
