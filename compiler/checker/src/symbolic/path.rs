//! Path conditions, as a tree of the tests passed, so that two paths show where they parted.

use rustc_hash::FxHashMap;

use crate::term::{FALSE, Node, TRUE, Term, Terms};

/// How many of the latest tests are glanced at before a branch is taken both ways.
const RECENT_TESTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path(usize);

pub(super) const ROOT: Path = Path(0);

struct Link {
    parent: Path,
    test: Term,
    /// The conjunction of the tests from the root to here.
    condition: Term,
}

pub(super) struct Paths {
    links: Vec<Link>,
    /// The tests that go one way in every execution that is still running.
    settled: FxHashMap<Term, bool>,
}

impl Default for Paths {
    fn default() -> Paths {
        Paths {
            links: vec![Link {
                parent: ROOT,
                test: TRUE,
                condition: TRUE,
            }],
            settled: FxHashMap::default(),
        }
    }
}

impl Paths {
    pub fn condition(&self, path: Path) -> Term {
        self.links[path.0].condition
    }

    /// Notes that every execution in which the test holds has stopped.
    pub fn rule_out(&mut self, terms: &Terms, test: Term) {
        let mut pending = vec![(test, false)];
        while let Some((formula, holds)) = pending.pop() {
            match *terms.node(formula) {
                Node::Not(inner) => pending.push((inner, !holds)),
                _ if self.settled.insert(formula, holds).is_some() => {}
                Node::And(a, b) if holds => pending.extend([(a, true), (b, true)]),
                _ => {}
            }
        }
    }

    /// The test, or a constant if the path is seen to settle it.
    pub fn simplify(&self, terms: &Terms, path: Path, test: Term) -> Term {
        if terms.value(test).is_some() {
            return test;
        }
        let links = std::iter::successors(Some(path), |path| Some(self.links[path.0].parent));
        let mut recent = links.take_while(|path| *path != ROOT).take(RECENT_TESTS);
        let (atom, is_plain) = terms.literal(test);
        let known = self
            .settled
            .get(&atom)
            .map(|holds| *holds == is_plain)
            .or_else(|| recent.find_map(|path| terms.glance(self.links[path.0].test, test)));
        known.map_or(test, |holds| if holds { TRUE } else { FALSE })
    }

    pub fn extend(&mut self, terms: &mut Terms, parent: Path, test: Term) -> Path {
        if test == TRUE {
            return parent;
        }
        self.links.push(Link {
            parent,
            test,
            condition: terms.and(self.condition(parent), test),
        });
        Path(self.links.len() - 1)
    }

    /// The path that covers two which exclude each other, and a test that on it picks out the first.
    pub fn join(&mut self, terms: &mut Terms, first: Path, second: Path) -> (Path, Term) {
        let mut ends = [first, second];
        let mut tests = [Vec::new(), Vec::new()];
        while ends[0] != ends[1] {
            let younger = usize::from(ends[1] > ends[0]);
            tests[younger].push(self.links[ends[younger].0].test);
            ends[younger] = self.links[ends[younger].0].parent;
        }
        let second_is_shorter = tests[1].len() < tests[0].len();
        let [first, second] = tests.map(|tests| terms.all(tests.into_iter().rev()));
        let either = terms.or(first, second);
        let selector = if second_is_shorter {
            terms.not(second)
        } else {
            first
        };
        (self.extend(terms, ends[0], either), selector)
    }
}
