//! Shows two lists equal piece by piece, where each is a concatenation, as a formatted text is.
//!
//! For `(if c then a ++ b else b) ++ d` against `(if c then a else []) ++ b ++ d`, the first pieces differ. Under `c` the
//! lists come apart into `a`, `b` and `d`, and otherwise into `b` and `d`. One query about any index would have to try each
//! piece of one list against each of the other.

use std::rc::Rc;

use super::entail::{Logic, Position};
use super::values::equality;
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{Node, Term, ZERO};

/// Each doubles the work that follows it.
const MOST_SPLITS: usize = 5;
/// A longer literal stays one piece.
const LONGEST_LITERAL: usize = 64;

/// The pieces of a list that are left to compare, the next last.
type Pieces = Vec<Rc<Sequence>>;

pub(super) fn are_equal(logic: &mut Logic, places: &[Position], lists: [&Rc<Sequence>; 2]) -> bool {
    let mut comparison = Comparison {
        logic,
        places,
        cases: Vec::new(),
    };
    comparison.run(lists.map(|list| vec![list.clone()]))
}

struct Comparison<'a, 'c, 'h> {
    logic: &'a mut Logic<'c, 'h>,
    places: &'a [Position<'a>],
    /// The conditions that it has split on, as they are in this case.
    cases: Vec<Term>,
}

impl Comparison<'_, '_, '_> {
    fn run(&mut self, mut sides: [Pieces; 2]) -> bool {
        while !self.logic.clock.expired() {
            let [a, b] = sides.each_mut().map(|pieces| self.next_piece(pieces));
            match (&a, &b) {
                (None, None) => return true,
                (Some(a), Some(b)) if self.are_same(a, b) => {
                    sides.iter_mut().for_each(|pieces| _ = pieces.pop())
                }
                _ => return self.split(sides, [a, b]),
            }
        }
        false
    }

    fn split(&mut self, sides: [Pieces; 2], heads: [Option<Rc<Sequence>>; 2]) -> bool {
        let terms = &mut self.logic.terms;
        let condition = heads.iter().flatten().find_map(|piece| {
            match (&piece.content, terms.node(piece.length)) {
                (Content::Either(condition, ..), _) | (_, Node::Ite(condition, ..)) => {
                    Some(*condition)
                }
                _ => None,
            }
        });
        let Some(condition) = condition else {
            return false;
        };
        if self.cases.len() >= MOST_SPLITS {
            return false;
        }
        [condition, terms.not(condition)].into_iter().all(|case| {
            self.cases.push(case);
            let holds = self.run(sides.clone());
            self.cases.pop();
            holds
        })
    }

    /// Takes the first piece apart for as long as that can be done, and gives it.
    fn next_piece(&mut self, pieces: &mut Pieces) -> Option<Rc<Sequence>> {
        while let Some(parts) = self.parts(pieces.last()?) {
            pieces.pop();
            pieces.extend(parts.into_iter().rev());
        }
        pieces.last().cloned()
    }

    /// Lists that make up this one in the present case.
    fn parts(&mut self, list: &Sequence) -> Option<Pieces> {
        let parts = match &list.content {
            Content::Items(items) if (2..=LONGEST_LITERAL).contains(&items.len()) => Some(
                items
                    .iter()
                    .map(|item| self.logic.terms.list(vec![item.clone()]))
                    .collect(),
            ),
            Content::Either(condition, then, otherwise) => {
                let opposite = self.logic.terms.not(*condition);
                let arms = [(*condition, then), (opposite, otherwise)];
                arms.into_iter()
                    .find(|(test, _)| self.proves(*test))
                    .map(|(_, arm)| vec![arm.clone()])
            }
            _ => list
                .as_appended()
                .map(|(front, back)| vec![front.clone(), back.clone()]),
        };
        // A list that was merged with an empty one keeps its content, and may be shorter than that.
        parts
            .into_iter()
            .chain([Vec::new()])
            .find(|parts: &Pieces| {
                let terms = &mut self.logic.terms;
                let length = parts
                    .iter()
                    .fold(ZERO, |sum, part| terms.add(sum, part.length));
                let mut conditions =
                    Vec::from_iter(parts.iter().map(|part| terms.at_most(ZERO, part.length)));
                conditions.push(terms.equal(length, list.length));
                let is_whole = terms.all(conditions);
                self.proves(is_whole)
            })
    }

    fn are_same(&mut self, a: &Rc<Sequence>, b: &Rc<Sequence>) -> bool {
        let same_length = self.logic.terms.equal(a.length, b.length);
        let [a, b] = [a, b].map(|list| Value::Sequence(list.clone()));
        a.is(&b)
            || self.proves(same_length) && {
                let same = equality(&mut self.logic.terms, &a, &b);
                self.proves(same)
            }
    }

    fn proves(&mut self, goal: Term) -> bool {
        self.logic.proves_on(self.places, &self.cases, goal)
    }
}
