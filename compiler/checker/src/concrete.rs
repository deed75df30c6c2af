//! Concrete runs: the referee of every witness, and the engines that only run the programs.

mod exhaust;
mod ledger;
mod sample;
mod shrink;

use bils::run::{Halt, Play};
use bils::{Int, Move};
use run::{Machine, Observer};
use side::Side;

pub(crate) use exhaust::{Exhaustion, Tally};
pub(crate) use sample::Sampling;
pub(crate) use shrink::shrink;

use sample::Trace;

use crate::Witness;
use crate::clock::{Clock, Steps};
use crate::game::Game;
use crate::symbolic::Value;
use crate::term::{Sort, Term, Terms};
use crate::witness::{agree, outplays, parting, traces_differ};

/// How many ways of answering `open_choice` are played for one side.
const MAX_PLAYS: usize = 256;
/// The prices of a unit of a machine's fuel, and of starting a play.
const FUEL: Steps = 1;
const PLAY: Steps = 300;

pub(crate) enum Judgement {
    /// The sides make the same moves, and then both go on or both end alike.
    Agree {
        finishes: bool,
    },
    Differ(Box<Witness>),
    Undefined(Box<Witness>),
    DependsOnChoice,
    /// The script, or the fuel, ends before anything is shown.
    Unfinished,
}

pub(crate) struct Referee<'a> {
    game: &'a Game,
    clock: &'a Clock<'a>,
    machines: [Machine<'a>; 2],
    /// The most fuel that one play has used in the latest judgement.
    pub fuel_used: u64,
    /// Whether a play has called a function such as `sin`, so that its outcome may be another elsewhere.
    pub was_inexact: bool,
    /// Which sides ran out of fuel in the latest judgement.
    pub ran_out: [bool; 2],
    /// Gathers the comparisons of the plays, for a search that learns from them.
    trace: Option<Trace>,
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a Game, clock: &'a Clock<'a>) -> Self {
        Referee::with(game.executables().each_ref().map(Machine::new), game, clock)
    }

    fn with(mut machines: [Machine<'a>; 2], game: &'a Game, clock: &'a Clock<'a>) -> Self {
        machines
            .iter_mut()
            .for_each(|machine| machine.interrupt = &*clock.is_late);
        Referee {
            game,
            clock,
            machines,
            fuel_used: 0,
            was_inexact: false,
            ran_out: [false; 2],
            trace: None,
        }
    }

    /// The side's play for each way of answering `open_choice`, and whether those are all.
    fn plays(&mut self, side: Side, script: &[Move], fuel: u64) -> (Vec<Play>, bool) {
        let mut plays = Vec::new();
        let mut choices = Vec::new();
        while plays.len() < MAX_PLAYS {
            let fuel = affordable(fuel, self.clock);
            let observer = self.trace.as_mut().map(|trace| {
                trace.side = side;
                trace as &mut dyn Observer
            });
            let play = self.machines[side].play_observed(script, &choices, fuel, observer);
            let used = fuel - self.machines[side].fuel();
            pay_for_play(used, self.clock);
            self.fuel_used = self.fuel_used.max(used);
            self.was_inexact |= !play.inexact.is_empty();
            choices.resize(play.choices_made, false);
            let is_unfinished = play.halt == Some(Halt::Unfinished);
            self.ran_out[side] |=
                is_unfinished || matches!(play.halt, Some(Halt::NeverReturns { .. }));
            plays.push(play);
            let Some(last) = choices.iter().rposition(|choice| !choice) else {
                return (plays, true);
            };
            // Each choice takes a play of its own, so these are too many to try. One other answer is still worth a look.
            if is_unfinished || (choices.len() >= MAX_PLAYS && plays.len() > 1) {
                break;
            }
            choices.truncate(last);
            choices.push(true);
        }
        (plays, false)
    }

    pub fn judge(&mut self, script: &[Move], fuel: u64) -> Judgement {
        (self.fuel_used, self.ran_out) = (0, [false; 2]);
        let needs_return = self.game.needs_left_return();
        let is_set_aside =
            |left: &Play| needs_return && left.halt.as_ref().is_some_and(Halt::is_final);
        let (left, all_left) = self.plays(Side::Left, script, fuel);
        if all_left && left.iter().all(is_set_aside) {
            return Judgement::Agree { finishes: false };
        }
        let (right, all_right) = self.plays(Side::Right, script, fuel);
        let witness = || {
            Box::new(Witness {
                script: script.to_vec(),
                plays: [left[0].clone(), right[0].clone()],
            })
        };
        let is_undefined = |play: &Play| play.halt.as_ref().is_some_and(Halt::is_undefined);
        let pairs = || {
            left.iter()
                .flat_map(|left| right.iter().map(move |right| (left, right)))
        };
        let meaning = &self.game.programs[0].meaning;
        let differ = |(left, right)| self.differ(script, left, right);
        let is_faulty = |plays: &[Play]| {
            plays
                .iter()
                .all(|play| is_undefined(play) && ledger::is_fair(&self.game.ty, script, play))
        };
        let has_all_plays = all_left && all_right;
        let right_counts = !needs_return || left.iter().all(|play| play.halt.is_none());
        if is_faulty(&left) || (right_counts && is_faulty(&right)) {
            Judgement::Undefined(witness())
        } else if has_all_plays && pairs().all(differ) {
            let mut witness = witness();
            // The rest of the script is what shows that the left side returns.
            if !meaning.is_contextual() && !needs_return {
                let partings = pairs().map(|(left, right)| parting(left, right));
                witness.end_at(partings.max().unwrap_or(0));
            }
            Judgement::Differ(witness)
        } else if has_all_plays
            && pairs().all(|(left, right)| is_set_aside(left) || agree(meaning, left, right))
        {
            Judgement::Agree {
                finishes: left[0].finishes(script),
            }
        } else if left.len() + right.len() > 2
            && (pairs().any(differ) || left.iter().chain(&right).any(is_undefined))
        {
            Judgement::DependsOnChoice
        } else {
            Judgement::Unfinished
        }
    }

    /// Once a side has gone its own way the script is not meant for it, so its later moves need not be fair.
    fn differ(&self, script: &[Move], left: &Play, right: &Play) -> bool {
        let is_fair = |script, play| ledger::is_fair(&self.game.ty, script, play);
        if self.game.is_contextual() {
            let wins = |winner, other| outplays(script, winner, other) && is_fair(script, winner);
            wins(left, right) || (!self.game.needs_left_return() && wins(right, left))
        } else if self.game.needs_left_return() {
            left.finishes(script) && traces_differ(left, right) && is_fair(script, left)
        } else {
            traces_differ(left, right) && is_fair(&script[..parting(left, right)], left)
        }
    }
}

/// As much of the fuel as the budget pays for. A run that uses it up leaves the budget expired.
fn affordable(fuel: u64, clock: &Clock) -> u64 {
    fuel.min(clock.left() / FUEL + 1)
}

fn pay_for_play(fuel: u64, clock: &Clock) {
    clock.spend(PLAY + fuel * FUEL);
}

/// The witness as the plain interpreter plays it. Nothing if that does not get to the same judgement in time.
pub(crate) fn confirm(
    game: &Game,
    witness: &Witness,
    is_undefined: bool,
    clock: &Clock,
) -> Option<Witness> {
    let mut referee = Referee::with(game.programs.each_ref().map(Machine::plain), game, clock);
    // A side may print forever, so the fuel grows only until the difference shows.
    let runs_on = |play: &Play| {
        matches!(
            play.halt,
            Some(Halt::Unfinished | Halt::NeverReturns { .. })
        )
    };
    let mut fuel = if witness.plays.iter().any(runs_on) || game.has_open_choice() {
        1 << 18
    } else {
        1 << 40
    };
    loop {
        match referee.judge(&witness.script, fuel) {
            Judgement::Differ(witness) if !is_undefined => return Some(*witness),
            Judgement::Undefined(witness) if is_undefined => return Some(*witness),
            _ if referee.fuel_used < fuel || clock.expired() => return None,
            _ => fuel = fuel.checked_mul(16)?,
        }
    }
}

/// A call of the function, or with none the answer to a callback.
pub(crate) fn callers_move(function: Option<usize>, value: bils::Value) -> Move {
    match function {
        Some(function) => Move::Call {
            function,
            argument: value,
        },
        None => Move::Return(value),
    }
}

/// An input, with a value for each of its unknowns.
pub(crate) fn concretise(
    terms: &Terms,
    input: &Value,
    value_of: &mut impl FnMut(Term) -> Int,
) -> bils::Value {
    let mut all = |items: &[Value]| {
        items
            .iter()
            .map(|item| concretise(terms, item, value_of))
            .collect()
    };
    match input {
        Value::Tuple(parts) => bils::Value::Tuple(all(parts)),
        Value::Sequence(list) => bils::Value::List(all(list.items().unwrap_or_default())),
        Value::Scalar(term) if terms.sort(*term) == Sort::Bool => {
            bils::Value::Bool(value_of(*term).is_one())
        }
        Value::Scalar(term) => bils::Value::Int(value_of(*term)),
        Value::Foreign(foreign) => bils::Value::Function(foreign.number),
        _ => bils::Value::Unit,
    }
}
