//! The conditions under which a side gets to a place, and what follows from them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::clock::{Clock, MILLION, Steps};
use crate::solve::{Answer, refutes, solve};
use crate::term::{FALSE, Node, Plan, TRUE, Term, Terms};

/// A query first gets only the assumptions nearest to its goal: so many steps away, and so many in all.
const SLICES: [(usize, usize); 2] = [(1, 16), (4, 80)];
const LINEAR_QUERY: Steps = 30 * MILLION;
const EXACT_QUERY: Steps = 150 * MILLION;
/// The price of looking at an assumption.
const ASSUMPTION: Steps = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Linear arithmetic, with all other operations unknown.
    Linear,
    /// All the solvers.
    Exact,
}

/// A formula that holds wherever a path is taken.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Guarded {
    pub path: Vec<Term>,
    pub holds: Term,
}

/// What a side has met on its walk through a function, in order.
#[derive(Default)]
pub(super) struct Record {
    /// The conditions without which it panics.
    pub checks: Vec<Guarded>,
    pub facts: Vec<Fact>,
    /// Whether some fact is about the last turn of a pure loop.
    pub has_conclusions: bool,
}

/// What holds of a loop's unknowns if a run gets to the loop.
pub(super) struct Fact {
    /// It may be used at places that have at least so many checks and events before them.
    pub checks: usize,
    pub events: usize,
    pub claim: Guarded,
}

impl Record {
    /// When a run that is at one place gets to a later one.
    pub fn condition(&self, terms: &mut Terms, from: &Reach, to: &Reach) -> Term {
        let mut conditions = to.path.clone();
        for Guarded { path, holds } in &self.checks[from.checks..to.checks] {
            let guard = terms.all(path.iter().copied().filter(|test| !to.path.contains(test)));
            conditions.push(terms.implies(guard, *holds));
        }
        conditions.retain(|condition| !from.path.contains(condition));
        terms.all(conditions)
    }
}

/// A place in a walk. A run gets there just if it takes the path and passes the checks so far.
#[derive(Clone)]
pub(super) struct Reach {
    pub path: Vec<Term>,
    pub checks: usize,
    pub events: usize,
    /// The number of the latest event that has happened.
    pub latest: Term,
}

/// A place, with the record that its counts refer to.
pub(super) type Position<'a> = (&'a Record, &'a Reach);

pub(super) struct Logic<'a, 'h> {
    pub terms: Terms,
    pub clock: &'a mut Clock<'h>,
    effort: Effort,
    unknowns: FxHashMap<Term, Rc<[Term]>>,
    answers: FxHashMap<Term, bool>,
    /// Whether more effort might have proved something that was asked.
    pub wants_effort: bool,
}

impl<'a, 'h> Logic<'a, 'h> {
    pub fn new(effort: Effort, clock: &'a mut Clock<'h>) -> Self {
        Logic {
            terms: Terms::default(),
            clock,
            effort,
            unknowns: FxHashMap::default(),
            answers: FxHashMap::default(),
            wants_effort: false,
        }
    }

    /// Whether a run gets to one place just if it gets to the other, and by the same events.
    pub fn coincide(&mut self, left: Position, right: Position) -> bool {
        self.coincide_from(None, left, right)
    }

    /// With `starts` it is asked only of runs that get to both of these, and whatever their earlier events.
    pub fn coincide_from(
        &mut self,
        starts: Option<[&Reach; 2]>,
        left: Position,
        right: Position,
    ) -> bool {
        let same_past = match starts {
            Some(_) => TRUE,
            None => self.terms.equal(left.1.latest, right.1.latest),
        };
        same_past != FALSE
            && self.leads_to(right, left, starts.map(|it| it[0]))
            && self.leads_to(left, right, starts.map(|it| it[1]))
            && self.proves(&[left, right], same_past)
    }

    /// Whether a run that gets to one place gets to one of the others.
    pub fn leads_to_one(&mut self, from: Position, record: &Record, reaches: &[&Reach]) -> bool {
        let mut takes_a_path = FALSE;
        for reach in reaches {
            let mut narrowed = from.1.clone();
            narrowed.path.extend(&reach.path);
            if !self.leads_to((from.0, &narrowed), (record, reach), None) {
                return false;
            }
            let path = self.terms.all(reach.path.iter().copied());
            takes_a_path = self.terms.or(takes_a_path, path);
        }
        self.proves(&[from], takes_a_path)
    }

    /// The checks are shown in order, so each may rest on the facts of the loops before it.
    fn leads_to(
        &mut self,
        from: Position,
        (record, reach): Position,
        start: Option<&Reach>,
    ) -> bool {
        let passed: FxHashSet<_> = from.0.checks[..from.1.checks].iter().collect();
        self.clock
            .spend(ASSUMPTION * (reach.checks + passed.len()) as Steps);
        let mut shown = Reach {
            path: start.map_or(Vec::new(), |it| it.path.clone()),
            checks: start.map_or(0, |it| it.checks),
            ..*reach
        };
        let count = if record.has_conclusions { 2 } else { 1 };
        for check in &record.checks[shown.checks..reach.checks] {
            if !passed.contains(check)
                && !self.proves_on(&[from, (record, &shown)][..count], &check.path, check.holds)
            {
                return false;
            }
            shown.checks += 1;
        }
        for test in &reach.path {
            if !from.1.path.contains(test)
                && !self.proves(&[from, (record, &shown)][..count], *test)
            {
                return false;
            }
            shown.path.push(*test);
        }
        true
    }

    /// Whether the goal holds for each run that gets to all the places.
    pub fn proves(&mut self, places: &[Position], goal: Term) -> bool {
        self.proves_on(places, &[], goal)
    }

    /// The same, for those that pass these tests too.
    pub fn proves_on(&mut self, places: &[Position], path: &[Term], goal: Term) -> bool {
        if goal == TRUE {
            return true;
        }
        let Some(assumptions) = self.assumptions(places, path) else {
            return true;
        };
        let goals = self.terms.conjuncts(goal);
        goals
            .into_iter()
            .all(|goal| assumptions.contains(&goal) || self.follows(&assumptions, goal))
    }

    /// The nearest last. Nothing if the paths are seen to exclude each other.
    fn assumptions(&mut self, places: &[Position], path: &[Term]) -> Option<Vec<Term>> {
        let tests: Vec<Term> = places
            .iter()
            .flat_map(|(_, reach)| &reach.path)
            .chain(path)
            .copied()
            .collect();
        let taken: FxHashSet<_> = tests.iter().map(|test| self.terms.literal(*test)).collect();
        let is_ruled_out = |terms: &Terms, test: &Term| {
            let (atom, holds) = terms.literal(*test);
            taken.contains(&(atom, !holds))
        };
        if tests.iter().any(|test| is_ruled_out(&self.terms, test)) {
            return None;
        }
        let (mut assumptions, mut invariants) = (Vec::new(), Vec::new());
        for (record, reach) in places {
            let known = record
                .facts
                .iter()
                .filter(|it| it.checks <= reach.checks && it.events <= reach.events);
            let checks = record.checks[..reach.checks]
                .iter()
                .map(|check| (check, false));
            for (Guarded { path, holds }, is_invariant) in
                checks.chain(known.map(|fact| (&fact.claim, true)))
            {
                self.clock.spend(ASSUMPTION);
                if !path.iter().any(|test| is_ruled_out(&self.terms, test)) {
                    let open: Vec<_> = path
                        .iter()
                        .copied()
                        .filter(|test| !taken.contains(&self.terms.literal(*test)))
                        .collect();
                    let guard = self.terms.all(open);
                    let list = if is_invariant {
                        &mut invariants
                    } else {
                        &mut assumptions
                    };
                    list.push(self.terms.implies(guard, *holds));
                }
            }
        }
        let mut seen = FxHashSet::default();
        assumptions.extend(invariants.into_iter().chain(tests));
        assumptions.retain(|assumption| seen.insert(*assumption));
        Some(assumptions)
    }

    fn follows(&mut self, assumptions: &[Term], goal: Term) -> bool {
        let mut query = FALSE;
        for (steps, most) in SLICES {
            let mut slice = self.slice(assumptions, goal, steps, most);
            slice.sort_unstable();
            let given = self.terms.all(slice);
            query = self.terms.unless(given, goal);
            if !self.answers.contains_key(&query) {
                let answer = query == FALSE
                    || self
                        .clock
                        .within(LINEAR_QUERY, |clock| refutes(&mut self.terms, query, clock));
                self.answers.insert(query, answer);
            }
            if self.answers[&query] {
                #[cfg(test)]
                super::tests::hold_to_z3(&mut self.terms, query);
                return true;
            }
        }
        let plan = Plan::new(&self.terms, [goal]);
        let is_hard = |term: &Term| matches!(self.terms.node(*term), node if node.is_costly() || matches!(node, Node::Float(..) | Node::Mod(..) | Node::Div(..)));
        if !plan.order.iter().any(is_hard) {
            return false;
        }
        self.wants_effort = true;
        let is_proved = self.effort == Effort::Exact
            && self
                .clock
                .within(EXACT_QUERY, |clock| solve(&mut self.terms, query, clock))
                == Answer::Impossible;
        self.answers.insert(query, is_proved);
        is_proved
    }

    /// The assumptions that share unknowns with the goal, or with others that do. Leaving one out is always sound.
    fn slice(&mut self, assumptions: &[Term], goal: Term, steps: usize, most: usize) -> Vec<Term> {
        let mut reached: FxHashSet<Term> = self.unknowns(goal).iter().copied().collect();
        let mut rest: Vec<_> = assumptions
            .iter()
            .rev()
            .map(|assumption| (*assumption, self.unknowns(*assumption)))
            .collect();
        let mut slice = Vec::new();
        for _ in 0..steps {
            self.clock.spend(ASSUMPTION * rest.len() as Steps);
            let new = |unknowns: &[Term]| {
                unknowns
                    .iter()
                    .filter(|unknown| !reached.contains(unknown))
                    .count()
            };
            let mut near: Vec<_> = rest
                .extract_if(.., |(_, unknowns)| {
                    goal == FALSE || new(unknowns) < unknowns.len()
                })
                .collect();
            near.sort_by_key(|(_, unknowns)| new(unknowns));
            for (assumption, unknowns) in near.into_iter().take(most - slice.len()) {
                slice.push(assumption);
                reached.extend(unknowns.iter());
            }
        }
        slice
    }

    /// Its variables, and the tables that it reads.
    fn unknowns(&mut self, formula: Term) -> Rc<[Term]> {
        let terms = &self.terms;
        let found = self.unknowns.entry(formula).or_insert_with(|| {
            let plan = Plan::new(terms, [formula]);
            let name = |unknown| {
                if let Node::Entry(table, _) = terms.node(unknown) {
                    *table
                } else {
                    unknown
                }
            };
            plan.unknowns(terms).map(name).collect()
        });
        found.clone()
    }
}
