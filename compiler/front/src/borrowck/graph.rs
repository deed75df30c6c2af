//! A body as a control-flow graph, in which each point makes at most one access to a place.

use rustc_hash::FxHashSet;

use super::regions::{Annotated, Region};
use crate::Span;
use crate::tree::LocalId;
use crate::ty::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PointId(pub usize);

pub(super) struct Variable {
    /// None for a temporary.
    pub local: Option<LocalId>,
    pub ty: Annotated,
    pub span: Span,
    /// Whether it stands for a variable of the function around this closure.
    pub is_captured: bool,
    /// Whether its own storage is borrowed at some point that has been built.
    pub is_lent: bool,
    /// The points that need its value.
    pub uses: Vec<PointId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Field {
        variant: usize,
        index: usize,
    },
    Unbox,
    Deref {
        mutable: bool,
    },
    /// Any element.
    Index,
    /// The part of a list at this position in a slice pattern. Those after a `..` count from the end.
    Element(isize),
    /// What `..` matches, after and before so many elements.
    Rest(usize, usize),
}

impl From<bool> for BorrowKind {
    fn from(mutable: bool) -> BorrowKind {
        if mutable {
            BorrowKind::Mutable
        } else {
            BorrowKind::Shared
        }
    }
}

impl Step {
    /// Whether it leaves the storage that the variable owns.
    pub fn is_reference(self) -> bool {
        matches!(self, Step::Deref { .. })
    }

    pub fn is_pointer(self) -> bool {
        self.is_reference() || self == Step::Unbox
    }

    pub fn is_in_list(self) -> bool {
        matches!(self, Step::Index | Step::Element(_) | Step::Rest(..))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub root: VariableId,
    /// Each with the type that it leads to.
    pub path: Vec<(Step, Ty)>,
}

impl From<VariableId> for Place {
    fn from(root: VariableId) -> Place {
        Place {
            root,
            path: Vec::new(),
        }
    }
}

impl Place {
    pub fn then(&self, step: Step, ty: &Ty) -> Place {
        let mut place = self.clone();
        place.path.push((step, ty.clone()));
        place
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.path.iter().map(|(step, _)| *step)
    }

    /// The steps by which it goes on from a shorter place.
    pub fn steps_beyond(&self, prefix: &Place) -> impl Iterator<Item = Step> {
        self.steps().skip(prefix.path.len())
    }

    /// Cuts it off before the first such step.
    pub fn truncate(&mut self, ends: impl Fn(Step) -> bool) {
        let length = self.steps().take_while(|step| !ends(*step)).count();
        self.path.truncate(length);
    }

    /// Whether one of the two may be a part of the other.
    pub fn may_overlap(&self, other: &Place) -> bool {
        let mut pairs = self.steps().zip(other.steps());
        self.root == other.root
            && pairs.all(|(a, b)| a == b || a == Step::Index || b == Step::Index)
    }

    /// Whether the other is surely this place, or is reached from it.
    pub fn is_prefix_of(&self, other: &Place) -> bool {
        let mut pairs = self.steps().zip(other.steps());
        self.root == other.root
            && self.path.len() <= other.path.len()
            && pairs.all(|(a, b)| a == b && a != Step::Index)
    }

    pub fn is_behind_reference(&self) -> bool {
        self.steps().any(Step::is_reference)
    }

    pub fn is_behind_shared(&self) -> bool {
        self.steps()
            .any(|step| step == Step::Deref { mutable: false })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BorrowKind {
    Shared,
    /// The first phase of the borrow of `v` in `v.push(v.len())`, during which `v` may still be read.
    Reserved,
    Mutable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    /// A `let` without a value.
    Declare,
    /// A pattern's test, which looks at nothing that the value points to.
    Inspect,
    Copy,
    Move,
    Borrow(BorrowKind, Region),
    Assign,
    /// The end of the variable's scope.
    Drop,
}

#[derive(Clone, Debug)]
pub(super) struct Event {
    pub place: Place,
    pub access: Access,
    /// Whether rustc may take this copy or reborrow for a move.
    pub may_move: bool,
    /// The closure that is being made, if this is one of its captures.
    pub closure: Option<Span>,
}

pub(super) struct Point {
    pub event: Option<Event>,
    /// The variable that has a new value afterwards.
    pub defines: Option<VariableId>,
    pub span: Span,
    pub predecessors: Vec<PointId>,
    pub successors: Vec<PointId>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub variables: Vec<Variable>,
    pub points: Vec<Point>,
}

/// What a search does after it has looked at a point.
pub(super) enum Search {
    GoOn,
    EndPath,
    Found,
}

impl std::ops::Index<VariableId> for Graph {
    type Output = Variable;
    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}

impl std::ops::Index<PointId> for Graph {
    type Output = Point;
    fn index(&self, id: PointId) -> &Point {
        &self.points[id.0]
    }
}

impl Graph {
    pub fn connect(&mut self, from: PointId, to: PointId) {
        self.points[from.0].successors.push(to);
        self.points[to.0].predecessors.push(from);
    }

    pub fn events(&self) -> impl Iterator<Item = (PointId, &Event)> {
        let points = self.points.iter().enumerate();
        points.filter_map(|(index, point)| Some((PointId(index), point.event.as_ref()?)))
    }

    /// Looks at the points that can come after `start`, the nearest first.
    pub fn search(
        &self,
        start: PointId,
        mut look: impl FnMut(PointId) -> Search,
    ) -> Option<PointId> {
        let mut seen = FxHashSet::default();
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(point) = queue.pop_front() {
            for &next in &self[point].successors {
                if !seen.insert(next) {
                    continue;
                }
                match look(next) {
                    Search::GoOn => queue.push_back(next),
                    Search::EndPath => {}
                    Search::Found => return Some(next),
                }
            }
        }
        None
    }

    /// The points at whose start the variable's value may still be needed.
    pub fn live_range(&self, variable: VariableId) -> FxHashSet<PointId> {
        let mut pending = self[variable].uses.clone();
        let mut live: FxHashSet<PointId> = pending.iter().copied().collect();
        while let Some(point) = pending.pop() {
            for &before in &self[point].predecessors {
                if self[before].defines != Some(variable) && live.insert(before) {
                    pending.push(before);
                }
            }
        }
        live
    }

    /// Whether the place, or one on the way to it, has a new value after the point.
    pub fn overwrites(&self, point: PointId, place: &Place) -> bool {
        let assigns =
            |event: &Event| event.access == Access::Assign && event.place.is_prefix_of(place);
        self[point].defines == Some(place.root) || self[point].event.as_ref().is_some_and(assigns)
    }
}
