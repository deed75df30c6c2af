//! The conditions under which a side gets to a place, and what follows from them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use side::Side;

use super::universals::{Instantiation, Universals, entries};
use crate::clock::{Clock, MILLION, Steps};
use crate::solve::{Answer, refutes, solve, z3};
use crate::term::{FALSE, Node, Postorder, Range, Sort, TRUE, Term, Terms};

/// A query first gets only the assumptions nearest to its goal: so many steps away, and so many in all.
const SLICES: [(usize, usize); 2] = [(1, 16), (4, 80)];
/// Universal facts are instantiated in so many rounds, with a query after each.
const ROUNDS: usize = 3;
const LINEAR_QUERY: Steps = 30 * MILLION;
const EXACT_QUERY: Steps = 150 * MILLION;
const AUDIT: Steps = 2000 * MILLION;
/// The price of looking at an assumption.
const ASSUMPTION: Steps = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    /// Linear arithmetic, with all other operations unknown.
    Linear,
    /// The same, with instances of the universal facts.
    Quantified,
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
pub(super) struct Record {
    side: Side,
    /// The conditions without which it panics.
    pub checks: Vec<Guarded>,
    pub facts: Vec<Fact>,
    /// Whether some fact is one that the other side may lack: about the last turn of a pure loop, a helper, or both sides.
    pub has_conclusions: bool,
}

/// What holds of a loop's unknowns if a run gets to the loop.
pub(super) struct Fact {
    /// It may be used at places that have at least so many checks and events before them.
    pub checks: usize,
    pub events: usize,
    pub claim: Guarded,
}

/// What follows from all that is known at some places.
struct Lemma {
    needs: Vec<(Side, Reach)>,
    holds: Term,
}

impl Record {
    pub fn new(side: Side) -> Record {
        Record {
            side,
            checks: Vec::new(),
            facts: Vec::new(),
            has_conclusions: false,
        }
    }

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
    pub universals: Universals,
    /// Any index into a list that is an item of another. All facts hold for each value of it, so a goal that follows does too.
    pub inner: Term,
    /// Whether some fact speaks of it.
    pub has_inner_facts: bool,
    lemmas: Vec<Lemma>,
    effort: Effort,
    unknowns: FxHashMap<Term, Rc<[Term]>>,
    answers: FxHashMap<Term, bool>,
    /// Whether more effort might have proved something that was asked.
    pub wants_effort: bool,
}

impl<'a, 'h> Logic<'a, 'h> {
    pub fn new(effort: Effort, clock: &'a mut Clock<'h>) -> Self {
        let mut terms = Terms::default();
        Logic {
            inner: terms.variable(Sort::Int, Range::NATURAL),
            has_inner_facts: false,
            terms,
            clock,
            universals: Universals::default(),
            lemmas: Vec::new(),
            effort,
            unknowns: FxHashMap::default(),
            answers: FxHashMap::default(),
            wants_effort: false,
        }
    }

    pub fn uses_universals(&self) -> bool {
        self.effort >= Effort::Quantified
    }

    pub fn add_lemmas(&mut self, needs: &[(Side, Reach)], lemmas: &[Term]) {
        for holds in lemmas.iter().copied().filter(|it| *it != TRUE) {
            let needs = needs.to_vec();
            self.lemmas.push(Lemma { needs, holds });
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
        self.entails(places, path, None, goal)
    }

    /// The same for the step of an induction, where what else is known calls for no instances.
    pub fn proves_step(
        &mut self,
        places: &[Position],
        hypotheses: &[Term],
        hints: &[Term],
        goal: Term,
    ) -> bool {
        self.entails(
            places,
            hypotheses,
            Some(&[hints, hypotheses, &[goal]].concat()),
            goal,
        )
    }

    fn entails(
        &mut self,
        places: &[Position],
        path: &[Term],
        seeds: Option<&[Term]>,
        goal: Term,
    ) -> bool {
        if goal == TRUE {
            return true;
        }
        let Some(assumptions) = self.assumptions(places, path) else {
            return true;
        };
        let goals = self.terms.conjuncts(goal);
        goals
            .into_iter()
            .all(|goal| assumptions.contains(&goal) || self.follows(&assumptions, seeds, goal))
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
        let mut known = Vec::new();
        for (record, reach) in places {
            let checks = record.checks[..reach.checks].iter();
            known.extend(checks.map(|check| (check.path.as_slice(), check.holds)));
        }
        for (record, reach) in places {
            let facts = record
                .facts
                .iter()
                .filter(|it| it.checks <= reach.checks && it.events <= reach.events);
            known.extend(facts.map(|it| (it.claim.path.as_slice(), it.claim.holds)));
        }
        let is_known = |(side, need): &(Side, Reach)| {
            places.iter().any(|(record, reach)| {
                record.side == *side && need.checks <= reach.checks && need.events <= reach.events
            })
        };
        let lemmas = self
            .lemmas
            .iter()
            .filter(|it| it.needs.iter().all(is_known));
        let lemmas = Vec::from_iter(lemmas.map(|it| {
            let paths = it.needs.iter().flat_map(|(_, need)| &need.path);
            (Vec::from_iter(paths.copied()), it.holds)
        }));
        known.extend(lemmas.iter().map(|(path, holds)| (path.as_slice(), *holds)));

        let mut assumptions = Vec::new();
        for (path, holds) in known {
            self.clock.spend(ASSUMPTION);
            if !path.iter().any(|test| is_ruled_out(&self.terms, test)) {
                let mut open = path.to_vec();
                open.retain(|test| !taken.contains(&self.terms.literal(*test)));
                let guard = self.terms.all(open);
                assumptions.push(self.terms.implies(guard, holds));
            }
        }
        let mut seen = FxHashSet::default();
        assumptions.extend(tests);
        assumptions.retain(|assumption| seen.insert(*assumption));
        // `a || b` adds nothing to `a`.
        let terms = &mut self.terms;
        assumptions.retain(|assumption| match terms.literal(*assumption) {
            (atom, false) if let Node::And(a, b) = *terms.node(atom) => {
                !seen.contains(&terms.not(a)) && !seen.contains(&terms.not(b))
            }
            _ => true,
        });
        Some(assumptions)
    }

    fn follows(&mut self, assumptions: &[Term], seeds: Option<&[Term]>, goal: Term) -> bool {
        let (mut ground, mut universal) = (Vec::new(), Vec::new());
        for assumption in assumptions {
            let unknowns = self.unknowns(*assumption);
            match unknowns.iter().find(|it| self.universals.is_bound(**it)) {
                Some(bound) => universal.push((*bound, *assumption)),
                None => ground.push(*assumption),
            }
        }
        let (mut query, mut near) = (FALSE, Vec::new());
        for (steps, most) in SLICES {
            near = self.slice(&ground, goal, steps, most);
            query = self.query(near.clone(), goal);
            if self.refutes(query) {
                return true;
            }
        }
        if self.uses_universals() {
            // A universal fact may tie the goal to a test that shares no unknown with it.
            let mut around = [&[goal], &near[..]].concat();
            around.extend(ground.iter().rev().take(SLICES[0].1));
            let tries = seeds.map_or(vec![vec![goal], around], |seeds| vec![seeds.to_vec()]);
            for seeds in tries {
                let instantiation = Instantiation::new(&self.terms, &universal, &seeds);
                query = self
                    .with_instances(&ground, instantiation, goal)
                    .unwrap_or(query);
                if self.refutes(query) {
                    return true;
                }
            }
        }
        let postorder = Postorder::new(&self.terms, [goal]);
        let is_hard = |term: &Term| matches!(self.terms.node(*term), node if node.is_costly() || matches!(node, Node::Float(..) | Node::Mod(..) | Node::Div(..)));
        if !postorder.nodes.iter().any(is_hard) {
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

    /// The first query that is refuted as instances are added, or else the last. Nothing if there are no instances.
    fn with_instances(
        &mut self,
        ground: &[Term],
        mut instantiation: Instantiation,
        goal: Term,
    ) -> Option<Term> {
        let (mut instances, mut query) = (Vec::new(), None);
        for _ in 0..ROUNDS {
            let new = instantiation.round(&mut self.terms, &self.universals);
            if new.is_empty() {
                break;
            }
            // Those that bring no new entry are the likeliest to matter, and much the cheapest.
            let known = entries(&self.terms, &[ground, &instances, &[goal]].concat());
            let (plain, others): (Vec<_>, Vec<_>) = new.into_iter().partition(|instance| {
                entries(&self.terms, &[*instance])
                    .iter()
                    .all(|it| known.contains(it))
            });
            for batch in [plain, others].into_iter().filter(|it| !it.is_empty()) {
                instances.extend(batch);
                let subject = self.terms.all(instances.iter().copied().chain([goal]));
                let near = self.slice(ground, subject, SLICES[1].0, SLICES[1].1);
                let latest = self.query([&near[..], &instances].concat(), goal);
                query = Some(latest);
                if self.refutes(latest) {
                    return query;
                }
            }
        }
        query
    }

    /// That the assumptions hold and the goal does not.
    fn query(&mut self, mut assumptions: Vec<Term>, goal: Term) -> Term {
        assumptions.sort_unstable();
        let given = self.terms.all(assumptions);
        self.terms.unless(given, goal)
    }

    fn refutes(&mut self, query: Term) -> bool {
        if let Some(answer) = self.answers.get(&query) {
            return *answer;
        }
        let is_refuted = query == FALSE
            || self
                .clock
                .within(LINEAR_QUERY, |clock| refutes(&mut self.terms, query, clock));

        self.answers.insert(query, is_refuted);
        is_refuted
    }

    /// Has Z3 look for a model of any query that was refuted, if the host asks for that.
    pub fn audit(&mut self) {
        let Some(mut clock) = self.clock.for_audit() else {
            return;
        };
        let refuted = self.answers.iter().filter(|(_, is_refuted)| **is_refuted);
        let any = refuted.fold(FALSE, |any, (query, _)| self.terms.or(any, *query));
        if any != FALSE {
            let postorder = Postorder::new(&self.terms, [any]);
            let answer = clock.within(AUDIT, |clock| {
                z3::solve(&self.terms, &postorder, any, clock)
            });
            assert!(
                !matches!(answer, Answer::Possible(_)),
                "Z3 has a model of what was refuted"
            );
        }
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
            let postorder = Postorder::new(terms, [formula]);
            let name = |unknown| {
                if let Node::Entry(table, _) = terms.node(unknown) {
                    *table
                } else {
                    unknown
                }
            };
            postorder.unknowns(terms).map(name).collect()
        });
        found.clone()
    }
}
