//! Plays the game from a point to the next points.

use bils::Type;
use side::Side;

use super::graph::{Position, Route, Scope, Stage};
use super::{Attempt, Failure, Interleaving, Result};
use crate::game::{
    Lists, admit, agreement, calls_of, disclose, fresh_input, same_output, separate,
    with_one_observer,
};
use crate::symbolic::{Action, Ending, Frame, Limits, Output, Thread, Value, respond};
use crate::term::{FALSE, TRUE, Term};

const MAX_STEPS: u64 = 200_000;
/// A point forgets what its invariant cannot say, so a route runs on a little before it is cut.
const MAX_LONE_TURNS: u32 = 2;
const MAX_ANSWERS: u32 = 2;

impl Attempt<'_, '_> {
    fn given(&mut self, route: &Route, condition: Term) -> Route {
        Route {
            condition: self.world.terms.and(route.condition, condition),
            ..route.clone()
        }
    }

    pub fn play(&mut self, route: Route, stage: &Stage, position: Position) -> Result {
        self.world.check(self.clock)?;
        match stage {
            Stage::Running { movers, result } => self.run(route, position, *movers, result),
            Stage::RecursionBegins { movers } => self.run(route, position, *movers, &Type::Unit),
            Stage::Answering { answer, result } => self.give(route, position, answer, result),
            Stage::Calling { may_repeat } => position.known.iter().try_for_each(|called| {
                let known = if *may_repeat {
                    position.known.clone()
                } else {
                    Vec::new()
                };
                let position = Position {
                    threads: calls_of(called, &position.threads),
                    known,
                };
                self.give(route.clone(), position, &called.parameter, &called.result)
            }),
            Stage::CallbackBegins => {
                let route = Route {
                    moved: [true; 2],
                    meets_caller: true,
                    ..route
                };
                self.go(
                    route.clone(),
                    route.scope,
                    Stage::Calling { may_repeat: true },
                    position,
                )
            }
            Stage::RecursionEnds => Ok(()),
        }
    }

    /// The caller gives any value of the type to the threads, which lack only that.
    fn give(&mut self, route: Route, mut position: Position, ty: &Type, result: &Type) -> Result {
        let Some(input) = fresh_input(
            &mut self.world.terms,
            ty,
            &mut Lists::Tables,
            &mut self.foreigns,
        ) else {
            self.forbid(route);
            return Ok(());
        };
        let Some(input) = admit(
            &mut self.world,
            self.game,
            &position.threads,
            input,
            self.clock,
        )?
        else {
            return Ok(());
        };
        position.threads = position
            .threads
            .map(|thread| thread.map(|thread| thread.with_payload(&input)));
        self.run(route, position, [true; 2], result)
    }

    pub fn await_answer(
        &mut self,
        mut route: Route,
        position: Position,
        answer: Type,
        result: Type,
    ) -> Result {
        route.answers += 1;
        if route.answers > MAX_ANSWERS {
            return self.go(
                route.clone(),
                route.scope,
                Stage::Answering { answer, result },
                position,
            );
        }
        self.give(route, position, &answer, &result)
    }

    fn run(
        &mut self,
        mut route: Route,
        position: Position,
        movers: [bool; 2],
        result: &Type,
    ) -> Result {
        let mut outcomes = Vec::new();
        for (side, thread) in Side::BOTH.into_iter().zip(position.threads) {
            outcomes.push(match thread {
                Some(thread) if movers[side] && thread.ending().is_none() => {
                    route.moved[side] = true;
                    self.turn(&route, side, thread)?
                }
                thread => vec![(TRUE, thread)],
            });
        }
        if self.game.needs_left_return() {
            outcomes[0].retain(|(_, left)| left.as_ref().is_some_and(|it| it.ending().is_none()));
        }
        for (left_when, left) in &outcomes[0] {
            for (right_when, right) in &outcomes[1] {
                let both = self.world.terms.and(*left_when, *right_when);
                let route = self.given(&route, both);
                if route.condition != FALSE && (left.is_some() || right.is_some()) {
                    let threads = [left.clone(), right.clone()];
                    self.settle(
                        route,
                        Position {
                            threads,
                            known: position.known.clone(),
                        },
                        result,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The ways in which a side's turn can end. It has no thread where it is dead.
    fn turn(
        &mut self,
        route: &Route,
        side: Side,
        thread: Thread,
    ) -> Result<Vec<(Term, Option<Thread>)>> {
        let limits = Limits {
            turns: self.alignment.unrolled,
            steps: MAX_STEPS,
            pauses: self.loops[side].clone(),
            pauses_at_entry: [
                Interleaving::Behind(side),
                Interleaving::Unwinding {
                    looping: side,
                    is_ahead: false,
                },
            ]
            .contains(&self.alignment.interleaving),
            skipped_pauses: u32::from(self.alignment.interleaving == Interleaving::Double(side)),
        };
        let turn = respond(
            &mut self.world,
            &self.game.programs[side],
            thread,
            &limits,
            self.clock,
        )?;
        if turn.cut != FALSE && !turn.cut_at.is_subset(&self.loops[side]) {
            self.loops[side].extend(turn.cut_at);
            return Err(Failure::NewLoop);
        }
        let unknown = self.world.terms.or(turn.cut, turn.undefined);
        let unknown = self.given(route, unknown);
        self.forbid(unknown);
        let threads = turn
            .threads
            .into_iter()
            .map(|(condition, thread)| (condition, Some(thread)));
        Ok(threads.chain([(turn.dead, None)]).collect())
    }

    /// Goes on from the end of a turn.
    fn settle(&mut self, mut route: Route, mut position: Position, result: &Type) -> Result {
        self.world.check(self.clock)?;
        let callees = position
            .threads
            .each_ref()
            .map(|thread| thread.as_ref()?.paused_at());
        if let (Scope::Recursion(_), Some(looping)) =
            (route.scope, self.alignment.interleaving.carried())
        {
            match position.threads[looping.other()]
                .as_ref()
                .map(|thread| &thread.action)
            {
                Some(Action::Call(Value::Closure(_), _)) => {}
                Some(Action::Call(..)) => return Err(Failure::Misaligned),
                _ => return self.go(route.clone(), route.scope, Stage::RecursionEnds, position),
            }
        }
        let mut movers = callees.map(|callee| callee.is_some());
        if movers == [false; 2] {
            return self.compare(route, position, result);
        }
        if movers[Side::Left] && self.alignment.interleaving == Interleaving::LeftFirst {
            movers[Side::Right] = false;
        }
        self.compare_text_so_far(&route, &mut position, movers);
        let recurs = Side::BOTH.map(|side| {
            let mut frames = position.threads[side]
                .iter()
                .flat_map(|thread| &thread.frames);
            let is_inside = |frame: &Frame, callee| {
                self.game.programs[side].encloses(callee, frame.closure.function)
            };
            movers[side]
                && callees[side].is_some_and(|callee| frames.any(|frame| is_inside(frame, callee)))
        });
        if recurs != [false; 2] {
            self.observed.has_recurred =
                Side::BOTH.map(|side| self.observed.has_recurred[side] || recurs[side]);
            if self
                .alignment
                .interleaving
                .carried()
                .is_some_and(|looping| recurs[looping])
            {
                return Err(Failure::Misaligned);
            }
            let movers = if self.alignment.interleaving == Interleaving::LoopsAsCalls {
                movers
            } else {
                recurs
            };
            let continuation = Stage::Running {
                movers,
                result: result.clone(),
            };
            return self.call(
                route,
                Stage::RecursionBegins { movers },
                position,
                continuation,
            );
        }
        if callees.contains(&None)
            && route.lone_turns < MAX_LONE_TURNS
            && self.points[route.premises[0].point].is_shared()
        {
            route.lone_turns += 1;
            return self.run(route, position, movers, result);
        }
        self.go(
            route.clone(),
            route.scope,
            Stage::Running {
                movers,
                result: result.clone(),
            },
            position,
        )
    }

    /// Where both sides may go on forever, no later move is sure to compare their text, so it must be
    /// the same by now. While one side waits for the other, it is carried along.
    fn compare_text_so_far(&mut self, route: &Route, position: &mut Position, movers: [bool; 2]) {
        let [Some(left), Some(right)] = &mut position.threads else {
            return;
        };
        let goes_on =
            |side: Side, thread: &Thread| movers[side] || thread.ending() == Some(Ending::Diverges);
        if self.alignment.carries_text || !goes_on(Side::Left, left) || !goes_on(Side::Right, right)
        {
            return;
        }
        self.observed.has_compared_text |= !left.output.is_empty() || !right.output.is_empty();
        let same = same_output(&mut self.world.terms, left, right);
        let differ = self.world.terms.not(same);
        let differing = self.given(route, differ);
        self.forbid(differing);
        left.output = Output::default();
        right.output = Output::default();
    }

    /// Each side that is in the play returns, calls a function of the caller's, or has ended.
    fn compare(&mut self, route: Route, position: Position, result: &Type) -> Result {
        let returns = |thread: &Thread| matches!(thread.action, Action::Return(_));
        if matches!(route.scope, Scope::Recursion(_))
            && position.threads.iter().flatten().any(returns)
        {
            let is_done = |thread: &Thread| returns(thread) || thread.ending().is_some();
            if position.threads.iter().flatten().all(is_done) {
                return self.go(route.clone(), route.scope, Stage::RecursionEnds, position);
            }
            self.forbid(route);
            return Ok(());
        }
        let [Some(left), Some(right)] = &position.threads else {
            return self.hand_over(route, position, result);
        };
        let agree = agreement(&mut self.world.terms, left, right);
        let differ = self.world.terms.not(agree);
        let differing = self.given(&route, differ);
        if self.game.is_contextual() {
            let winners: &[Side] = if self.game.needs_left_return() {
                &[Side::Left]
            } else {
                &Side::BOTH
            };
            for side in winners {
                let mut alone = position.clone();
                alone.threads[side.other()] = None;
                self.hand_over(differing.clone(), alone, result)?;
            }
        } else {
            self.forbid(differing);
        }
        if left.ending().is_some() {
            return Ok(());
        }
        let route = self.given(&route, agree);
        self.hand_over(route, position, result)
    }

    /// The sides that are in the play make the same move, and the caller gets control.
    fn hand_over(&mut self, mut route: Route, position: Position, result: &Type) -> Result {
        let Position { threads, mut known } = position;
        if route.condition == FALSE {
            return Ok(());
        }
        let Some(mover) = threads.iter().flatten().next() else {
            return Ok(());
        };
        let callback = mover.callback().cloned();
        let is_alone = threads.iter().any(Option::is_none);
        let ty = callback
            .as_ref()
            .map_or(result, |callback| &callback.parameter);
        let wins = is_alone && callback.is_none() && route.scope == Scope::Root;
        match disclose(&mut self.world.terms, &threads, ty, &mut 0) {
            Some(disclosed) if !wins => known.extend(disclosed),
            _ => {
                self.forbid(route);
                return Ok(());
            }
        }
        route.moved = [true; 2];
        route.meets_caller = true;
        let threads = threads.map(|thread| thread.map(Thread::waiting));
        let answer = callback.map(|callback| callback.result.clone());
        for known in with_one_observer(self.game, known) {
            let position = Position {
                threads: threads.clone(),
                known,
            };
            self.caller_moves(route.clone(), position, answer.clone(), result)?;
        }
        Ok(())
    }

    /// `answer` is the type that the caller must give, if it has been called back.
    fn caller_moves(
        &mut self,
        route: Route,
        position: Position,
        answer: Option<Type>,
        result: &Type,
    ) -> Result {
        let Position { threads, known } = position;
        let is_alone = threads.iter().any(Option::is_none);
        let held = route
            .scope
            .entry()
            .map_or(&[][..], |entry| &self.points[entry].names.cells);
        let groups = separate(known, &threads, &[&threads], held);
        // A side that is alone only has to finish, and functions apart from its open calls cannot help.
        let mut apart = groups.apart;
        if is_alone && !self.game.can_be_undefined() {
            apart.clear();
        }
        for group in apart {
            let threads = threads.clone().map(|thread| {
                thread.map(|thread| Thread {
                    frames: Vec::new(),
                    ..thread
                })
            });
            let stage = Stage::Calling {
                may_repeat: group.has_cells,
            };
            self.go(
                route.clone(),
                Scope::Root,
                stage,
                Position {
                    threads,
                    known: group.known,
                },
            )?;
        }
        let position = Position {
            threads,
            known: groups.attached,
        };
        match answer {
            Some(answer) if position.known.is_empty() => {
                self.await_answer(route, position, answer, result.clone())
            }
            Some(answer) => self.call(
                route,
                Stage::CallbackBegins,
                position,
                Stage::Answering {
                    answer,
                    result: result.clone(),
                },
            ),
            None if route.scope == Scope::Root => Ok(()),
            None => self.go(
                route.clone(),
                route.scope,
                Stage::Calling { may_repeat: true },
                position,
            ),
        }
    }
}
