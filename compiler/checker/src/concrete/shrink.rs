//! Makes a witness small: fewer moves, shorter lists, and 0, 1 or a type's limit for other numbers.

mod float;

use bils::helper::Width;
use bils::{Int, Move, Value};
use dashu_int::ops::Abs;

use super::{Judgement, Referee};
use crate::Witness;
use crate::clock::Clock;
use crate::game::Game;

const FIRST_FUEL: u64 = 100_000;
const ROUNDS: usize = 4;
const SMALL: i8 = 16;

struct Shrinker<'a> {
    game: &'a Game,
    referee: Referee<'a>,
    expired: &'a dyn Fn() -> bool,
    witness: Witness,
    is_undefined: bool,
    has_floats: bool,
    fuel: u64,
}

pub(crate) fn shrink(game: &Game, witness: Witness, clock: &Clock) -> Witness {
    let expired = || clock.expired();
    let mut referee = Referee::new(game, clock);
    // A side may print forever, so the fuel grows only until the difference shows.
    let mut fuel = FIRST_FUEL;
    let is_undefined = loop {
        match referee.judge(&witness.script, fuel) {
            Judgement::Differ(_) => break false,
            Judgement::Undefined(_) => break true,
            _ if expired() || fuel == u64::MAX => return witness,
            _ => fuel = fuel.saturating_mul(16),
        }
    };
    let mut shrinker = Shrinker {
        game,
        fuel: referee.fuel_used.saturating_mul(2) + 50_000,
        referee,
        expired: &expired,
        witness,
        is_undefined,
        has_floats: !game.float_formats().is_empty(),
    };
    for _ in 0..ROUNDS {
        let before = shrinker.witness.script.clone();
        shrinker.drop_moves();
        shrinker.follow_guide();
        (0..shrinker.witness.script.len()).for_each(|index| shrinker.simplify(&mut vec![index]));
        if shrinker.witness.script == before {
            break;
        }
    }
    shrinker.follow_guide();
    shrinker.witness
}

/// A path is the index of a move, and then of a part at each level of its value.
/// The move may be gone, since a witness ends at its first difference and a smaller value may bring that forward.
fn part<'v>(script: &'v mut [Move], path: &[usize]) -> Option<&'v mut Value> {
    let (Move::Call {
        argument: value, ..
    }
    | Move::Return(value)) = script.get_mut(path[0])?;
    Some(path[1..].iter().fold(value, |value, index| match value {
        Value::Tuple(parts) | Value::List(parts) => &mut parts[*index],
        _ => unreachable!("a path goes only through tuples and lists"),
    }))
}

/// The numbers that read best, the best first.
fn plain_numbers() -> impl Iterator<Item = Int> {
    let small = (1..=SMALL).flat_map(|value| [value, -value]);
    let limits = Width::ALL
        .into_iter()
        .flat_map(|width| [width.greatest(), width.least()]);
    [0].into_iter().chain(small).map(Int::from).chain(limits)
}

impl Shrinker<'_> {
    fn attempt(&mut self, script: &[Move]) -> bool {
        if self.game.rank(script) > self.game.rank(&self.witness.script) {
            return false;
        }
        match (!(self.expired)()).then(|| self.referee.judge(script, self.fuel)) {
            Some(Judgement::Differ(witness)) if !self.is_undefined => self.witness = *witness,
            Some(Judgement::Undefined(witness)) if self.is_undefined => self.witness = *witness,
            _ => return false,
        }
        true
    }

    fn attempt_value(&mut self, path: &[usize], value: Value) -> bool {
        let mut script = self.witness.script.clone();
        let Some(place) = part(&mut script, path) else {
            return false;
        };
        *place = value;
        self.attempt(&script)
    }

    fn follow_guide(&mut self) {
        while let (Some(guide), Some(first)) = (&self.game.hints.guide, self.witness.script.first())
        {
            let mut simpler = guide.simpler(first.value()).into_iter();
            if !simpler.any(|argument| self.attempt_value(&[0], argument)) {
                return;
            }
        }
    }

    fn drop_moves(&mut self) {
        let script = self.witness.script.clone();
        (0..script.len()).any(|length| self.attempt(&script[..length]));
        for (index, count) in (0..self.witness.script.len())
            .rev()
            .flat_map(|index| [(index, 1), (index, 2)])
        {
            let script = &self.witness.script;
            if index + count < script.len() {
                self.attempt(&[&script[..index], &script[index + count..]].concat());
            }
        }
    }

    fn simplify(&mut self, path: &mut Vec<usize>) {
        let Some(value) = part(&mut self.witness.script, path).cloned() else {
            return;
        };
        match value {
            Value::Bool(true) => drop(self.attempt_value(path, Value::Bool(false))),
            Value::Int(value) => match self.format_at(path) {
                Some(format) => self.simplify_float(path, format, value),
                None => self.simplify_number(path, value),
            },
            Value::Tuple(parts) => self.simplify_parts(path, parts.len()),
            Value::List(mut items) => {
                for index in (0..items.len()).rev() {
                    let shorter = [&items[..index], &items[index + 1..]].concat();
                    if self.attempt_value(path, Value::List(shorter)) {
                        items.remove(index);
                    }
                }
                self.simplify_parts(path, items.len());
            }
            _ => {}
        }
    }

    fn simplify_parts(&mut self, path: &mut Vec<usize>, count: usize) {
        for index in 0..count {
            path.push(index);
            self.simplify(path);
            path.pop();
        }
    }

    fn simplify_number(&mut self, path: &[usize], value: Int) {
        let is_limit = |number: &Int| number.clone().abs() > SMALL.into();
        // A narrower type's limit would only mislead, so a limit must be at least as far out as the value.
        let mut plain = plain_numbers()
            .filter(|number| !is_limit(number) || number.clone().abs() >= value.clone().abs());
        let is_plain = plain.any(|number| {
            number == value
                || ((!is_limit(&number) || self.is_edge(path, &number))
                    && self.attempt_value(path, Value::Int(number)))
        });
        let (mut fails, mut shows) = (Int::ZERO, value);
        while !is_plain && (&shows - &fails).abs() > Int::ONE && !(self.expired)() {
            let middle: Int = (&fails + &shows) / 2;
            if self.attempt_value(path, Value::Int(middle.clone())) {
                shows = middle;
            } else {
                fails = middle;
            }
        }
    }

    /// Whether the next number outwards shows no difference, as at the end of the input's type.
    fn is_edge(&mut self, path: &[usize], limit: &Int) -> bool {
        let before = self.witness.clone();
        let goes_on = self.attempt_value(path, Value::Int(limit + limit.signum()));
        self.witness = before;
        !goes_on
    }
}
