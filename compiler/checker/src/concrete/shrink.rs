//! Makes a witness small: fewer moves, shorter and more regular lists, plain letters, and 0, 1 or a type's limit for other numbers.

mod float;
mod list;
mod sequence;

use std::hash::Hash;

use bils::helper::Width;
use bils::{Int, Move, Value};
use dashu_int::ops::Abs;

use super::sample::{Argument, ITEM, size};
use super::{Judgement, Referee};
use crate::Witness;
use crate::clock::Clock;
use crate::game::Game;
use sequence::SHORT;

const FIRST_FUEL: u64 = 100_000;
const ROUNDS: usize = 4;
const SMALL: i8 = 16;
/// Of a long sequence, so many groups of equal items are simplified.
const MAX_GROUPS: usize = 64;

struct Shrinker<'a> {
    game: &'a Game,
    referee: Referee<'a>,
    expired: &'a dyn Fn() -> bool,
    witness: Witness,
    is_undefined: bool,
    has_floats: bool,
    argument: Argument,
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
        argument: Argument::new(game),
        has_floats: !game.float_formats().is_empty(),
    };
    for _ in 0..ROUNDS {
        let before = shrinker.witness.script.clone();
        shrinker.drop_moves();
        shrinker.follow_guide();
        if !shrinker.count_moves() {
            let moves = parts_to_simplify(&shrinker.witness.script);
            shrinker.simplify_parts(&mut Vec::new(), moves);
        }
        if shrinker.witness.script == before {
            break;
        }
    }
    shrinker.follow_guide();
    shrinker.witness
}

/// The indices of some moves, and then of some parts at each level of their values. All that it leads to are equal, and
/// are changed together.
type Path = [Vec<usize>];

/// The move may be gone, since a witness ends at its first difference and a smaller value may bring that forward.
fn part<'v>(script: &'v [Move], path: &Path) -> Option<&'v Value> {
    let mut value = script.get(path[0][0])?.value();
    for indices in &path[1..] {
        let (Value::Tuple(parts) | Value::List(parts)) = value else {
            return None;
        };
        value = parts.get(indices[0])?;
    }
    Some(value)
}

fn replaced(script: &[Move], path: &Path, new: &Value) -> Vec<Move> {
    let mut script = script.to_vec();
    for index in &path[0] {
        if let Some(
            Move::Call {
                argument: value, ..
            }
            | Move::Return(value),
        ) = script.get_mut(*index)
        {
            replace(value, &path[1..], new);
        }
    }
    script
}

fn replace(value: &mut Value, path: &Path, new: &Value) {
    match (path.split_first(), value) {
        (None, value) => value.clone_from(new),
        (Some((indices, rest)), Value::Tuple(parts) | Value::List(parts)) => {
            for index in indices {
                replace(&mut parts[*index], rest, new);
            }
        }
        _ => unreachable!("a path goes only through tuples and lists"),
    }
}

/// Those of a short sequence are simplified one by one, and those of a long one by groups.
fn parts_to_simplify<T: Eq + Hash>(items: &[T]) -> Vec<Vec<usize>> {
    if items.len() <= SHORT {
        return (0..items.len()).map(|index| vec![index]).collect();
    }
    let mut groups = sequence::groups(items);
    groups.truncate(MAX_GROUPS);
    groups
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
        if (self.expired)() || self.game.rank(script) > self.game.rank(&self.witness.script) {
            return false;
        }
        let items: usize = script.iter().map(|made| size(made.value())).sum();
        self.referee.clock.spend(ITEM * items as u64);
        match self.referee.judge(script, self.fuel) {
            Judgement::Differ(witness) if !self.is_undefined => self.witness = *witness,
            Judgement::Undefined(witness) if self.is_undefined => self.witness = *witness,
            _ => return false,
        }
        true
    }

    fn attempt_value(&mut self, path: &Path, value: Value) -> bool {
        let script = &self.witness.script;
        !(self.expired)()
            && part(script, path).is_some()
            && self.attempt(&replaced(script, path, &value))
    }

    fn follow_guide(&mut self) {
        while let (Some(guide), Some(first)) = (&self.game.hints.guide, self.witness.script.first())
        {
            let mut simpler = guide.simpler(first.value()).into_iter();
            if !simpler.any(|argument| self.attempt_value(&[vec![0]], argument)) {
                return;
            }
        }
    }

    fn drop_moves(&mut self) {
        let script = self.witness.script.clone();
        if script.len() <= SHORT {
            (0..script.len()).any(|length| self.attempt(&script[..length]));
        }
        let script = self.witness.script.clone();
        let Some((first, rest)) = script.split_first() else {
            return;
        };
        sequence::shrink(rest.to_vec(), &[], &mut |mut moves| {
            moves.insert(0, first.clone());
            let shows = self.attempt(&moves);
            shows.then(|| self.witness.script.iter().skip(1).cloned().collect())
        });
        // A call and its answer go together, wherever they start.
        let length = self.witness.script.len();
        for index in (0..length.min(4 * SHORT)).rev() {
            for count in [1, 2] {
                let script = &self.witness.script;
                if index + count < script.len() && (length <= 4 * SHORT || index == 0) {
                    self.attempt(&[&script[..index], &script[index + count..]].concat());
                }
            }
        }
    }

    /// Tries to number the moves after the first, if many of them differ. Says whether that shows a difference.
    fn count_moves(&mut self) -> bool {
        let mut script = self.witness.script.clone();
        if sequence::groups(&script).len() <= SHORT {
            return false;
        }
        let mut count = 0;
        for made in &mut script[1..] {
            let (Move::Call {
                argument: value, ..
            }
            | Move::Return(value)) = made;
            if let Some(numbered) = list::numbered(value, count) {
                (*value, count) = (numbered, count + 1);
            }
        }
        count > SHORT && self.attempt(&script)
    }

    fn simplify(&mut self, path: &mut Vec<Vec<usize>>) {
        let Some(value) = part(&self.witness.script, path).cloned() else {
            return;
        };
        if (self.expired)() {
            return;
        }
        match value {
            Value::Bool(true) => {
                self.attempt_value(path, Value::Bool(false));
            }
            Value::Int(value) => match self.format_at(path) {
                Some(format) => self.simplify_float(path, format, value),
                None => self.simplify_number(path, value),
            },
            Value::Tuple(parts) => {
                self.shorten_together(path, &parts);
                self.simplify_parts(path, (0..parts.len()).map(|index| vec![index]).collect())
            }
            Value::List(items) => match self.text_at(path, &items) {
                Some(text) => self.simplify_text(path, &text),
                None => self.simplify_list(path, items),
            },
            _ => {}
        }
    }

    fn simplify_parts(&mut self, path: &mut Vec<Vec<usize>>, groups: Vec<Vec<usize>>) {
        for group in groups {
            path.push(group);
            self.simplify(path);
            path.pop();
        }
    }

    fn simplify_number(&mut self, path: &Path, value: Int) {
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
    fn is_edge(&mut self, path: &Path, limit: &Int) -> bool {
        let before = self.witness.clone();
        let goes_on = self.attempt_value(path, Value::Int(limit + limit.signum()));
        self.witness = before;
        !goes_on
    }
}
