//! Plays the game exactly, with symbolic values, up to bounds. If no bound is reached, that is a proof.

mod compare;
mod seen;

use bils::Type;

use crate::clock::{Clock, Exhausted, Steps};
use crate::concrete::{Judgement, Referee, callers_move, concretise};
use crate::game::{Game, Known, Lists, Threads, admit, calls_of, disclose, fresh_input, separate};
use crate::solve::{Answer, solve};
use crate::symbolic::{Action, Limits, Response, Thread, Value, World, respond};
use crate::term::{FALSE, Model, TRUE, Term};
use crate::{Verdict, Witness};
use seen::Seen;

const MAX_STEPS: u64 = 30_000_000;
/// The search recurses for each move.
const MAX_MOVES: usize = 120;

/// No search gets to lists of this length.
const LONG_LIST: usize = 64;
/// For a run that a bound cut short, which may be an endless one.
const PROBE_FUEL: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Depth {
    pub turns: u32,
    pub length: usize,
    /// An earlier search has shown that no play differs whose lists have at most this length.
    pub settled_length: Option<usize>,
    /// How many calls the caller makes.
    pub calls: u32,
    /// How many callbacks it answers.
    pub answers: u32,
}

/// What kept a search from being a proof.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gaps {
    pub turns: bool,
    pub length: bool,
    /// A list may be longer than any search will get to.
    pub long_lists: bool,
    pub calls: bool,
    pub answers: bool,
    /// A query was not decided in time.
    pub undecided: bool,
    /// A difference was seen for some answers of `open_choice` only.
    pub choice: bool,
    /// A difference could not be replayed, or a move could not be followed.
    pub lost: bool,
}

impl Gaps {
    pub fn has_bound(&self) -> bool {
        self.turns || self.length || self.calls || self.answers
    }

    pub fn is_only_length(&self) -> bool {
        let only_length = Gaps {
            length: true,
            long_lists: self.long_lists,
            ..Gaps::default()
        };
        *self == only_length
    }
}

pub(crate) enum Interruption {
    Found(Box<Verdict>),
    Exhausted(Exhausted),
}

impl From<Exhausted> for Interruption {
    fn from(exhausted: Exhausted) -> Self {
        Interruption::Exhausted(exhausted)
    }
}

type Result<T = ()> = std::result::Result<T, Interruption>;

/// A call that waits for the caller's answer.
#[derive(Clone)]
struct Open {
    threads: Threads,
    answer: Type,
    /// The type that the call which it interrupts will return.
    result: Type,
}

#[derive(Clone)]
struct Position {
    condition: Term,
    /// Whether the condition is known to hold somewhere.
    is_reachable: bool,
    threads: Threads,
    open: Vec<Open>,
    /// The functions that the caller may call.
    known: Vec<Known>,
    /// While one group of functions is played with alone: the others, and the open calls not to be answered.
    set_aside: Vec<Known>,
    floor: usize,
    /// The function called, if the move is a call, and the value.
    script: Vec<(Option<usize>, Value)>,
    calls: u32,
    disclosed: usize,
    foreigns: usize,
}

pub(crate) struct Explorer<'a, 'h> {
    game: &'a Game,
    clock: &'a mut Clock<'h>,
    world: World,
    depth: Depth,
    /// How long a query may take whose answer cannot complete a proof.
    patience: Steps,
    seen: Seen,
    pub gaps: Gaps,
}

impl<'a, 'h> Explorer<'a, 'h> {
    pub fn new(game: &'a Game, depth: Depth, clock: &'a mut Clock<'h>) -> Self {
        let (world, seen, gaps) = Default::default();
        Explorer {
            game,
            patience: clock.left() / 4,
            clock,
            world,
            depth,
            seen,
            gaps,
        }
    }

    pub fn run(&mut self) -> Result {
        let (open, known, set_aside, script) = Default::default();
        let start = Position {
            condition: TRUE,
            is_reachable: true,
            threads: Game::start(),
            open,
            known,
            set_aside,
            floor: 0,
            script,
            calls: 0,
            disclosed: 0,
            foreigns: 0,
        };
        self.programs_move(start, &self.game.ty)
    }

    fn ask(&mut self, position: &Position, condition: Term) -> Result<Answer> {
        self.world.check(self.clock)?;
        let formula = self.world.terms.and(position.condition, condition);
        let slice = if self.gaps == Gaps::default() {
            self.clock.left()
        } else {
            self.patience
        };
        Ok(self
            .clock
            .within(slice, |clock| solve(&mut self.world.terms, formula, clock)))
    }

    /// Replays a model's script, and ends the search if that shows something.
    fn replay(&mut self, position: &Position, model: &Model, fuel: u64) -> Result<Judgement> {
        let script = position.script.iter().map(|(function, value)| {
            let value = concretise(&self.world.terms, value, &mut |unknown| {
                self.world.terms.value_in(model, unknown)
            });
            callers_move(*function, value)
        });
        let found = |make: fn(Witness) -> Verdict, witness| {
            Err(Interruption::Found(Box::new(make(witness))))
        };
        match Referee::new(self.game, self.clock).judge(&script.collect::<Vec<_>>(), fuel) {
            Judgement::Differ(witness) => found(Verdict::Inequivalent, *witness),
            Judgement::Undefined(witness) => found(Verdict::Undefined, *witness),
            judgement => Ok(judgement),
        }
    }

    /// The caller wins wherever the condition holds.
    fn refute(&mut self, position: &Position, condition: Term) -> Result {
        match self.ask(position, condition)? {
            Answer::Impossible => {}
            Answer::Unknown => self.gaps.undecided = true,
            Answer::Possible(model) => match self.replay(position, &model, u64::MAX)? {
                Judgement::DependsOnChoice => self.gaps.choice = true,
                Judgement::Unfinished => self.gaps.undecided = true,
                _ => self.gaps.lost = true,
            },
        }
        Ok(())
    }

    fn programs_move(&mut self, position: Position, result: &Type) -> Result {
        let limits = Limits {
            turns: self.depth.turns,
            steps: MAX_STEPS,
            ..Limits::default()
        };
        let mut responses = Vec::new();
        for (program, thread) in self.game.programs.iter().zip(position.threads.clone()) {
            responses.push(match thread {
                Some(thread) => respond(&mut self.world, program, thread, &limits, self.clock)?,
                None => Response::stopped(TRUE),
            });
        }
        if self.game.needs_left_return() {
            self.set_aside_where_left_ends(&mut responses);
        }
        for response in &responses {
            self.refute(&position, response.undefined)?;
            let answer = if self.gaps.turns && !position.open.is_empty() {
                Answer::Unknown
            } else {
                self.ask(&position, response.cut)?
            };
            if answer != Answer::Impossible {
                *(if response.is_overgrown {
                    &mut self.gaps.lost
                } else {
                    &mut self.gaps.turns
                }) = true;
            }
            if let Answer::Possible(model) = answer {
                self.replay(&position, &model, PROBE_FUEL)?;
            }
        }

        if self.game.is_contextual() || self.game.needs_left_return() {
            self.compare_contextually(&position, &responses, result)
        } else {
            self.compare_traces(&position, &responses, result)
        }
    }

    /// Goes on from a move that the threads make together.
    fn advance(
        &mut self,
        from: &Position,
        condition: Term,
        threads: Threads,
        result: &Type,
    ) -> Result {
        if condition == FALSE {
            return Ok(());
        }
        let Some(mover) = threads.iter().flatten().next().cloned() else {
            return Ok(());
        };
        let is_alone = threads.iter().any(Option::is_none);
        if is_alone && from.ends_with(&mover) {
            return self.refute(from, condition);
        }
        let mut position = from.clone();
        let foreign = mover.callback();
        let ty = foreign.map_or(result, |foreign| &foreign.parameter);
        let Some(disclosed) =
            disclose(&mut self.world.terms, &threads, ty, &mut position.disclosed)
        else {
            self.gaps.lost = true;
            return Ok(());
        };
        position.known.extend(disclosed);
        position.threads = threads.map(|thread| thread.map(Thread::waiting));
        if let Some(foreign) = foreign {
            position.open.push(Open {
                threads: position.threads.clone(),
                answer: foreign.result.clone(),
                result: result.clone(),
            });
        }
        if is_alone {
            position.floor = 0;
            position.known.append(&mut position.set_aside);
        }
        if position.known.is_empty() && position.open.len() == position.floor {
            return Ok(());
        }
        position.condition = self.world.terms.and(from.condition, condition);
        if position.condition != from.condition {
            match self.clock.within(self.patience, |clock| {
                solve(&mut self.world.terms, position.condition, clock)
            }) {
                Answer::Impossible => return Ok(()),
                answer => position.is_reachable = answer != Answer::Unknown,
            }
        }
        self.caller_moves(position, is_alone)
    }

    fn caller_moves(&mut self, mut position: Position, is_alone: bool) -> Result {
        self.world.check(self.clock)?;
        position
            .threads
            .iter_mut()
            .flatten()
            .for_each(|thread| thread.frames.clear());
        let waiting: Vec<_> = position.open[position.floor..]
            .iter()
            .map(|open| &open.threads)
            .collect();
        let groups = separate(
            std::mem::take(&mut position.known),
            &position.threads,
            &waiting,
            &[],
        );
        position.known = groups.attached;
        if position.script.len() >= MAX_MOVES {
            self.gaps.lost = true;
            return Ok(());
        } else if position.script.len() > (position.calls + self.depth.answers) as usize {
            self.gaps.answers = true;
            return Ok(());
        } else if self.seen.is_full() {
            return Err(Exhausted::Memory.into());
        }
        if position.open.len() > position.floor && self.is_new(&position) {
            let mut answered = position.clone();
            let Some(open) = answered.open.pop() else {
                return Ok(());
            };
            for (thread, waiting) in answered.threads.iter_mut().zip(open.threads) {
                *thread = thread.take().zip(waiting).map(|(now, waiting)| Thread {
                    heap: now.heap,
                    ..waiting
                });
            }
            self.give(answered, None, &open.answer, &open.result)?;
            self.call_each(&position, true)?;
        }
        // A side that is alone only has to finish, and functions apart from its open calls cannot help.
        let mut apart = groups.apart;
        if is_alone && !self.game.can_be_undefined() {
            apart.clear();
        }
        for group in apart {
            let mut alone = Position {
                known: group.known,
                floor: position.open.len(),
                ..position.clone()
            };
            alone.set_aside.extend_from_slice(&position.known);
            if self.is_new(&alone) {
                self.call_each(&alone, group.has_cells)?;
            }
        }
        Ok(())
    }

    fn is_new(&mut self, position: &Position) -> bool {
        let terms = &mut self.world.terms;
        self.seen
            .is_new(self.game, terms, position, self.gaps.answers, self.clock)
    }

    fn call_each(&mut self, position: &Position, may_call_again: bool) -> Result {
        if position.calls >= self.depth.calls {
            self.gaps.calls |= !position.known.is_empty();
            return Ok(());
        }
        for known in &position.known {
            let mut called = Position {
                threads: calls_of(known, &position.threads),
                calls: position.calls + 1,
                ..position.clone()
            };
            called.known.retain(|_| may_call_again);
            self.give(called, Some(known.number), &known.parameter, &known.result)?;
        }
        Ok(())
    }

    /// Tries each input of the type as what the threads lack.
    fn give(
        &mut self,
        from: Position,
        function: Option<usize>,
        ty: &Type,
        result: &Type,
    ) -> Result {
        if !self.gaps.length && ty.holds_list() {
            let longest = self.longest_list(&from, ty)?;
            self.gaps.length = longest > self.depth.length;
            self.gaps.long_lists = self.gaps.length && longest >= LONG_LIST;
        }
        // If this is a play's only move, the inputs that an earlier search has settled need not be tried again.
        let is_whole_play =
            from.is_before_only_move() && !ty.holds_function() && !result.holds_function();
        let settled = if is_whole_play {
            self.depth.settled_length
        } else {
            None
        };
        let mut next = Some(Lists::sized(Vec::new()));
        while let Some(mut lists) = next {
            let mut position = from.clone();
            let input = fresh_input(
                &mut self.world.terms,
                ty,
                &mut lists,
                &mut position.foreigns,
            )
            .unwrap_or_default();
            let is_settled = settled.is_some_and(|length| lists.longest() <= length);
            if !is_settled
                && let Some(input) = admit(
                    &mut self.world,
                    self.game,
                    &position.threads,
                    input,
                    self.clock,
                )?
            {
                position.threads = position
                    .threads
                    .map(|thread| thread.map(|thread| thread.with_payload(&input)));
                position.script.push((function, input));
                self.programs_move(position, result)?;
            }
            self.world.check(self.clock)?;
            next = lists.next(self.depth.length);
        }
        Ok(())
    }

    /// A bound on the lists of the inputs from which a side may go on.
    fn longest_list(&mut self, position: &Position, ty: &Type) -> Result<usize> {
        let input = fresh_input(
            &mut self.world.terms,
            ty,
            &mut Lists::Tables,
            &mut position.foreigns.clone(),
        );
        let Some(input) = input else {
            return Ok(usize::MAX);
        };
        let mut pending = Vec::from_iter(admit(
            &mut self.world,
            self.game,
            &position.threads,
            input,
            self.clock,
        )?);
        let mut longest = 0;
        while let Some(value) = pending.pop() {
            pending.extend_from_slice(value.parts().unwrap_or_default());
            let Some(list) = value.sequence() else {
                continue;
            };
            if list.table().is_some_and(|(row, _)| !row.is_flat()) {
                return Ok(usize::MAX);
            }
            let high = self.world.terms.range(list.length).high.as_ref();
            longest = longest.max(high.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX));
        }
        Ok(longest)
    }
}

impl Position {
    /// Whether the caller has made no move yet, and has no function to call after its first.
    fn is_before_only_move(&self) -> bool {
        self.script.is_empty()
            && self.open.is_empty()
            && self.known.is_empty()
            && self.set_aside.is_empty()
    }

    /// Whether this move of a side leaves no call open.
    fn ends_with(&self, thread: &Thread) -> bool {
        self.open.is_empty() && matches!(thread.action, Action::Return(_))
    }
}
