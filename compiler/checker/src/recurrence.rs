//! Fixpoint induction, for loops that no alignment matches, such as a gcd by subtraction and one by remainder.
//!
//! If the left loop's state is just the arguments, each turn is a tail call: `L(a, b) = L(a - b, b)` where `a > b`.
//! Suppose that the right side obeys the same equations. Then by induction on the number of turns it returns whatever
//! the left returns. That says nothing of inputs on which the left runs forever, so it is a proof only where those
//! are set aside.
//!
//! The right side obeys `R(x) = R(y)` if its runs from `x` and from `y` meet in one state. From `(a, b)` and from
//! `(a - b, b)` both come to `(b, a % b)` in one turn.

use bils::Type;
use bils::code::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};
use side::Side;

use crate::Proof;
use crate::clock::Clock;
use crate::game::{Game, Lists, Names, Opening, Shape, agreement, describe};
use crate::solve::{Answer, solve};
use crate::symbolic::{Action, Limits, Thread, World, respond};
use crate::term::{FALSE, TRUE, Term};

/// How many turns of the right side are looked at.
const TURNS: usize = 4;
const MAX_STATES: usize = 64;
const MAX_STEPS: u64 = 20_000;

/// Where a side may be at the head of a loop, or at its end.
#[derive(Clone)]
struct State {
    condition: Term,
    thread: Thread,
    shape: Shape,
    leaves: Vec<Term>,
}

struct Prover<'a, 'h> {
    game: &'a Game,
    world: World,
    clock: &'a mut Clock<'h>,
    loops: [FxHashSet<FunctionId>; 2],
}

pub(crate) fn prove(game: &Game, clock: &mut Clock) -> Option<Proof> {
    if !game.needs_left_return() || game.has_open_choice() || game.can_be_undefined() {
        return None;
    }
    let mut opening = Opening::new(game, clock)?;
    if opening.has_cells || !is_flat(&opening.parameter) || !is_flat(&opening.result) {
        return None;
    }
    let argument = opening.argument(&mut Lists::Tables, clock)?;
    let [left, right] = opening
        .calls
        .map(|call| Some(call?.with_payload(&argument)));
    let mut prover = Prover {
        game,
        world: opening.world,
        clock,
        loops: Default::default(),
    };
    let (starts, right) = (prover.enter(Side::Left, left?)?, prover.run_right(right?)?);
    let mut heads = starts
        .iter()
        .filter(|state| state.thread.paused_at().is_some());
    let (head, None) = (heads.next()?, heads.next()) else {
        return None;
    };
    let steps = prover.turn(Side::Left, head.condition, head.thread.clone(), false)?;

    for state in starts.iter().chain(&steps) {
        if matches!(state.thread.action, Action::Return(_)) {
            let returns_too = prover.returns_as(state, &right);
            prover.show(state.condition, returns_too)?;
        }
    }
    for next in steps
        .iter()
        .filter(|state| state.thread.paused_at().is_some())
    {
        prover.show_recurrence(&argument.scalars(), head, next, &right)?;
    }
    Some(Proof {
        method: "proved for all inputs by induction: each turn of the left loop leaves the right side's result as it is".into(),
        ..Proof::default()
    })
}

fn is_flat(ty: &Type) -> bool {
    match ty {
        Type::Tuple(parts) => parts.iter().all(is_flat),
        _ => matches!(ty, Type::Unit | Type::Bool | Type::Int),
    }
}

impl Prover<'_, '_> {
    /// Finds the side's loops, and runs it up to the first of them.
    fn enter(&mut self, side: Side, call: Thread) -> Option<Vec<State>> {
        let limits = Limits {
            turns: 2,
            steps: MAX_STEPS,
            ..Limits::default()
        };
        let turn = respond(
            &mut self.world,
            &self.game.programs[side],
            call.clone(),
            &limits,
            self.clock,
        )
        .ok()?;
        self.loops[side] = turn.cut_at;
        self.turn(side, TRUE, call, true)
    }

    /// All the ways in which one turn can end, or nothing if some is not known.
    fn turn(
        &mut self,
        side: Side,
        given: Term,
        thread: Thread,
        pauses_at_entry: bool,
    ) -> Option<Vec<State>> {
        let limits = Limits {
            turns: 2,
            steps: MAX_STEPS,
            pauses: self.loops[side].clone(),
            pauses_at_entry,
            skipped_pauses: 0,
        };
        let turn = respond(
            &mut self.world,
            &self.game.programs[side],
            thread,
            &limits,
            self.clock,
        )
        .ok()?;
        if turn.cut != FALSE {
            return None;
        }
        let mut states = Vec::new();
        for (condition, thread) in turn.threads {
            let mut threads = [None, None];
            threads[side] = Some(thread.clone());
            let described = describe(self.game, &threads, &[], Names::default(), &mut |_| None)?;
            let described = described.with_sorts(&self.world.terms);
            let condition = self.world.terms.and(given, condition);
            states.push(State {
                condition,
                thread,
                shape: described.shape,
                leaves: described.names.leaves,
            });
        }
        Some(states)
    }

    /// The states of the right side's first few turns.
    fn run_right(&mut self, call: Thread) -> Option<Vec<State>> {
        let (mut states, mut first_new) = (self.enter(Side::Right, call)?, 0);
        for _ in 0..TURNS {
            let latest = states[first_new..].to_vec();
            first_new = states.len();
            for state in latest
                .into_iter()
                .filter(|state| state.thread.paused_at().is_some())
            {
                states.extend(self.turn(Side::Right, state.condition, state.thread, false)?);
            }
        }
        (states.len() <= MAX_STATES).then_some(states)
    }

    fn returns_as(&mut self, left: &State, right: &[State]) -> Term {
        let (terms, mut returns) = (&mut self.world.terms, FALSE);
        for state in right
            .iter()
            .filter(|it| matches!(it.thread.action, Action::Return(_)))
        {
            let agrees = agreement(terms, &left.thread, &state.thread);
            let way = terms.and(state.condition, agrees);
            returns = terms.or(returns, way);
        }
        returns
    }

    /// Shows that `next` is where the left side starts on some other arguments, and that the right side's runs from
    /// those and from the first meet.
    fn show_recurrence(
        &mut self,
        arguments: &[Term],
        head: &State,
        next: &State,
        right: &[State],
    ) -> Option<()> {
        if next.shape != head.shape {
            return None;
        }
        let terms = &mut self.world.terms;
        let (mut later, mut in_range) = (FxHashMap::default(), TRUE);
        for (&leaf, &value) in head.leaves.iter().zip(&next.leaves) {
            if arguments.contains(&leaf)
                && terms.value(leaf).is_none()
                && !later.contains_key(&leaf)
            {
                let fits = terms.within(value, &terms.range(leaf).clone());
                in_range = terms.and(in_range, fits);
                later.insert(leaf, value);
            }
        }
        // The terms were simplified by the arguments' ranges, so they mean nothing outside those.
        self.show(next.condition, in_range)?;
        let restarted = self.at(head, &later);
        let restarts = self.meet(next, &restarted);
        self.show(next.condition, restarts)?;

        let mut meets = FALSE;
        for state in right {
            let other = self.at(state, &later);
            for own in right {
                let here = self.meet(own, &other);
                meets = self.world.terms.or(meets, here);
            }
        }
        self.show(next.condition, meets)
    }

    /// The state's condition and leaves, for other arguments.
    fn at(&mut self, state: &State, arguments: &FxHashMap<Term, Term>) -> State {
        let terms = &mut self.world.terms;
        State {
            condition: terms.substitute(&[state.condition], arguments)[0],
            leaves: terms.substitute(&state.leaves, arguments),
            ..state.clone()
        }
    }

    /// Whether both states are reached, and are the same.
    fn meet(&mut self, first: &State, second: &State) -> Term {
        if first.shape != second.shape {
            return FALSE;
        }
        let terms = &mut self.world.terms;
        let mut all = vec![first.condition, second.condition];
        all.extend(
            first
                .leaves
                .iter()
                .zip(&second.leaves)
                .map(|(a, b)| terms.equal(*a, *b)),
        );
        terms.all(all)
    }

    fn show(&mut self, given: Term, goal: Term) -> Option<()> {
        let fails = self.world.terms.unless(given, goal);
        (solve(&mut self.world.terms, fails, self.clock) == Answer::Impossible).then_some(())
    }
}
