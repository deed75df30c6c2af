//! The points at which plays are cut, and the clauses that lead from one to the next.

use bils::code::FunctionId;
use bils::{Int, Type};
use rustc_hash::FxHashSet;

use super::abstraction::Guess;
use super::invariant::Invariant;
use crate::game::{Known, Label, Names, Shape, Threads};
use crate::symbolic::Thread;
use crate::term::Term;

macro_rules! ids {
    ($($id:ident => $entry:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(super) struct $id(pub usize);

        impl std::ops::Index<$id> for Vec<$entry> {
            type Output = $entry;
            fn index(&self, id: $id) -> &$entry {
                &self[id.0]
            }
        }

        impl std::ops::IndexMut<$id> for Vec<$entry> {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self[id.0]
            }
        }
    )*};
}

ids!(PointId => Point, ClauseId => Clause);

/// Where a return with no frame beneath it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    /// To the caller, who has no call open.
    Root,
    /// To the frames that made a recursive call, which began at this point.
    Recursion(PointId),
    /// To the caller, who is within a callback that began at this point.
    Callback(PointId),
}

impl Scope {
    pub fn entry(self) -> Option<PointId> {
        match self {
            Scope::Root => None,
            Scope::Recursion(entry) | Scope::Callback(entry) => Some(entry),
        }
    }
}

/// What happens next at a point. `result` is the type of the function that the caller called last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// These sides take a turn.
    Running {
        movers: [bool; 2],
        result: Type,
    },
    /// The caller answers a callback.
    Answering {
        answer: Type,
        result: Type,
    },
    /// The caller calls a function that it knows, or ends the callback that it is in.
    Calling {
        may_repeat: bool,
    },
    RecursionBegins {
        movers: [bool; 2],
    },
    RecursionEnds,
    CallbackBegins,
}

#[derive(Clone)]
pub(super) struct Position {
    pub threads: Threads,
    pub known: Vec<Known>,
}

/// Where the sides are in their text, whatever their values.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Place(Stage, [Option<Vec<(FunctionId, usize)>>; 2]);

impl Place {
    pub fn of(stage: &Stage, position: &Position) -> Place {
        let places = position.threads.each_ref().map(|thread| {
            let thread = thread.as_ref()?;
            let frames = thread
                .frames
                .iter()
                .map(|frame| (frame.closure.function, frame.next));
            Some(
                frames
                    .chain(thread.paused_at().map(|callee| (callee, 0)))
                    .collect(),
            )
        });
        Place(stage.clone(), places)
    }
}

/// All the positions of one shape. Its variables stand for their integers and booleans.
pub(super) struct Point {
    pub scope: Scope,
    pub stage: Stage,
    pub shape: Shape,
    /// The leaves are the variables. Within a call, those of its entry come first.
    pub names: Names,
    /// For the variables that are not the entry's.
    pub labels: Vec<Label>,
    /// The items that the last variables stand for.
    pub reads: Vec<Read>,
    pub position: Position,
    /// Values of the variables that the invariant must allow. With none, the point is not reached.
    pub samples: Vec<Vec<Int>>,
    pub clauses: Vec<ClauseId>,
    /// Nothing while it has to be guessed anew.
    pub invariant: Option<Invariant>,
    /// Counts the guesses.
    pub version: u32,
    /// Facts that no solver could decide.
    pub doubted: FxHashSet<Term>,
}

impl Point {
    /// Whether the call that it lies in can end here.
    pub fn is_exit(&self) -> bool {
        matches!(
            (self.scope, &self.stage),
            (Scope::Callback(_), Stage::Calling { .. }) | (_, Stage::RecursionEnds)
        )
    }

    /// Whether both sides are in the play and go on from here.
    pub fn is_shared(&self) -> bool {
        let is_lone = |movers: &[bool; 2]| movers.contains(&false);
        let is_in_play = |thread: &Option<Thread>| {
            thread
                .as_ref()
                .is_some_and(|thread| thread.ending().is_none())
        };
        self.position.threads.iter().all(is_in_play)
            && !matches!(&self.stage, Stage::Running { movers, .. } | Stage::RecursionBegins { movers } if is_lone(movers))
    }

    pub fn inherited(&self) -> usize {
        self.names.leaves.len() - self.labels.len()
    }
}

/// A point's invariant, said of other terms.
#[derive(Clone)]
pub(super) struct Premise {
    pub point: PointId,
    pub arguments: Vec<Term>,
    /// The arguments from here on are variables that no earlier premise has.
    pub first_free: usize,
}

/// A way from a point.
#[derive(Clone)]
pub(super) struct Route {
    pub scope: Scope,
    /// The point, and then the exit of each call on the way.
    pub premises: Vec<Premise>,
    pub condition: Term,
    /// Which sides have run on the way.
    pub moved: [bool; 2],
    /// Whether the caller has had control on the way, so that all text before has been compared.
    pub meets_caller: bool,
    /// The turns that one side has taken while the other waited, and the callbacks answered.
    pub lone_turns: u32,
    pub answers: u32,
}

pub(super) struct Clause {
    pub route: Route,
    /// Nothing if the route must be impossible.
    pub target: Option<Box<Target>>,
    /// The versions of the premises, and the facts shown to follow from those.
    pub proved: (Vec<u32>, FxHashSet<Term>),
}

#[derive(Default)]
pub(super) struct Target {
    pub point: PointId,
    pub names: Names,
    /// What was assumed of lists to give the position that point's shape.
    pub guesses: Vec<(Guess, Term)>,
    /// For a call: the threads with their frames, and the stage at which they go on.
    pub caller: Option<(Threads, Stage)>,
    /// For a call: what follows each of its exits.
    pub continuations: Vec<Continuation>,
}

#[derive(Clone)]
pub(super) struct Continuation {
    pub exit: PointId,
    /// New variables for what the call leaves.
    pub variables: Vec<Term>,
    pub clauses: Vec<ClauseId>,
}

impl Clause {
    pub fn target(&self) -> Option<&Target> {
        self.target.as_deref()
    }
}

/// An entry of one of a point's columns, at a sum of its variables. Both go by their numbers.
#[derive(Clone, PartialEq)]
pub(super) struct Read {
    pub column: usize,
    pub parts: Vec<(usize, Int)>,
    pub constant: Int,
    /// If it is no entry but one of the column's [spans](super::spans): the number of the property.
    pub span_of: Option<usize>,
}
