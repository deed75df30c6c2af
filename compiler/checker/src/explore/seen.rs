//! The positions that a search has been at, so that none is searched twice.

use rustc_hash::FxHashMap;

use super::{Open, Position};
use crate::clock::{Clock, Steps};
use crate::game::{Description, Game, Known, Names, Shape, describe};
use crate::symbolic::{Action, Frame, Value};
use crate::term::{TRUE, Term, Terms};

/// The size of all the positions remembered, some 200 MB.
const MAX_SIZE: usize = 3_000_000;
/// The prices of describing a position, and of each part of it.
const POSITION: Steps = 3000;
const POSITION_PART: Steps = 200;

#[derive(Default)]
pub(super) struct Seen {
    /// By a position's shape and its terms.
    visits: FxHashMap<(Shape, Vec<Term>), Vec<Visit>>,
    size: usize,
}

struct Visit {
    condition: Term,
    /// How many calls, and how many moves of any kind, the caller had made.
    calls: u32,
    moves: usize,
}

impl Seen {
    pub fn is_full(&self) -> bool {
        self.size > MAX_SIZE
    }

    /// Notes a visit. It is new unless there was one under a condition no stronger, and with no fewer calls left.
    /// The moves left count only once their bound has been reached.
    pub fn is_new(
        &mut self,
        game: &Game,
        terms: &mut Terms,
        position: &Position,
        moves_count: bool,
        clock: &Clock,
    ) -> bool {
        let Some(Description { shape, names, .. }) = description(game, terms, position) else {
            return true;
        };
        let is_closed = names.leaves.iter().all(|leaf| terms.value(*leaf).is_some());
        self.size += shape.size();
        clock.spend(POSITION + POSITION_PART * shape.size() as Steps);
        let visits = self.visits.entry((shape, names.leaves)).or_default();
        let (calls, moves) = (position.calls, position.script.len());
        let covers = |earlier: &Visit| {
            earlier.calls <= calls
                && (earlier.moves <= moves || !moves_count)
                && terms.is_conjunct(earlier.condition, position.condition)
        };
        if visits.iter().any(covers) {
            return false;
        }
        let condition = if is_closed && position.is_reachable {
            TRUE
        } else {
            position.condition
        };
        visits.push(Visit {
            condition,
            calls,
            moves,
        });
        true
    }
}

/// Calls beneath the floor decide whether a difference can be shown, so they are a part of it too.
fn description(game: &Game, terms: &mut Terms, position: &Position) -> Option<Description> {
    let mut threads = position.threads.clone();
    for (side, thread) in threads.iter_mut().enumerate() {
        let Some(thread) = thread else { continue };
        let frames = |open: &Open| -> Vec<Frame> {
            open.threads[side]
                .iter()
                .flat_map(|waiting| waiting.frames.clone())
                .collect()
        };
        thread.frames = position.open.iter().flat_map(frames).collect();
        let counts = position
            .open
            .iter()
            .map(|open| frames(open).len())
            .chain([position.floor, position.known.len()]);
        thread.action = Action::Return(Value::Tuple(
            counts
                .map(|count| Value::Scalar(terms.int(count)))
                .collect(),
        ));
    }
    let mut known = position.known.clone();
    if !position.open.is_empty() {
        known.extend_from_slice(&position.set_aside);
    }
    known.extend(position.open.iter().map(|open| Known {
        functions: Default::default(),
        parameter: open.answer.clone(),
        result: open.result.clone(),
        number: 0,
    }));
    describe(game, &threads, &known, Names::default(), &mut |list| {
        Some(list.clone())
    })
}
