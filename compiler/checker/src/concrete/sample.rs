//! Plays seeded random scripts. This finds differences that lie deeper than any bound.

use bils::{Move, Type, Value};
use run::Machine;
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::phrases::Phrases;
use super::{Judgement, Referee, affordable, callers_move, concretise, pay_for_play};
use crate::Verdict;
use crate::clock::{Clock, MILLION, Steps};
use crate::game::{Game, Lists, Opening};
use crate::sampler::Sampler;
use crate::symbolic;
use crate::term::{Range, Sort};

/// How many lists in one argument get a length of their own.
const LISTS: usize = 6;
const MAX_MOVES: usize = 1000;
const MAX_TEMPLATES: usize = 300;
/// Beyond this, templates may take a third of the steps.
const SHAPING_CREDIT: Steps = 10 * MILLION;
/// The price of drawing a script.
const DRAWING: Steps = 1500;

pub(crate) struct Sampling<'a> {
    game: &'a Game,
    opening: Option<Opening<'a>>,
    /// The first argument, with its ranges, for each choice of lengths.
    templates: FxHashMap<Vec<usize>, Option<symbolic::Value>>,
    /// The steps spent in all, and the part of it that went on templates.
    time: Steps,
    shaping_time: Steps,
    sampler: Sampler,
    phrases: Phrases,
    pub played: u64,
    /// The rank that a guide is asked for, if it is not to vary.
    pub rank: Option<u32>,
    was_unfinished: bool,
    /// Whether a first call was seen to return.
    pub returned: bool,
    /// Whether the sides were seen to differ for some answers of `open_choice`.
    pub has_met_a_choice: bool,
}

impl<'a> Sampling<'a> {
    pub fn new(game: &'a Game, clock: &Clock) -> Self {
        let mut sampler = Sampler::new(game.literals());
        sampler.formats = game.float_formats();
        Sampling {
            game,
            opening: Opening::new(game, clock),
            templates: FxHashMap::default(),
            time: 0,
            shaping_time: 0,
            sampler,
            phrases: Phrases::new(game),
            played: 0,
            rank: None,
            was_unfinished: false,
            returned: false,
            has_met_a_choice: false,
        }
    }

    pub fn resume(&mut self, scripts: u64, clock: &Clock) -> Option<Verdict> {
        let (start, earlier) = (clock.now(), self.time);
        let expired = || clock.expired();
        let mut referee = Referee::new(self.game, clock);
        for _ in (0..scripts).take_while(|_| !expired()) {
            self.played += 1;
            clock.spend(DRAWING);
            // Most runs get little fuel, so that the few long ones do not starve the rest.
            let mut fuel = 10_000 << self.played.trailing_zeros().min(14);
            self.sampler.begin();
            // Large values were too much for the last run, so this one is given a better chance.
            if std::mem::take(&mut self.was_unfinished) {
                self.sampler.keep_small();
                fuel *= 8;
            }
            let leaders = if self.game.needs_return_of(0) { 1 } else { 2 };
            let leader = &mut referee.machines[self.sampler.rng.usize(..leaders)];
            let Some(script) = self.script(leader, fuel, clock) else {
                continue;
            };
            match referee.judge(&script, fuel) {
                Judgement::Differ(witness) => return Some(Verdict::Inequivalent(*witness)),
                Judgement::Undefined(witness) => return Some(Verdict::Undefined(*witness)),
                Judgement::Agree { finishes } => self.returned |= finishes && !script.is_empty(),
                Judgement::Unfinished => self.was_unfinished = !self.sampler.is_small(),
                Judgement::DependsOnChoice => self.has_met_a_choice = true,
            }
            self.time = earlier + (clock.now() - start);
        }
        None
    }

    fn first_argument(&mut self, clock: &Clock) -> Option<Value> {
        let opening = self.opening.as_mut()?;
        let rng = &mut self.sampler.rng;
        let longest = 2 + self.played.ilog2() as usize * rng.usize(1..3);
        let common = rng.usize(..=longest);
        let mut lengths: Vec<_> = (0..LISTS)
            .map(|_| {
                if rng.u8(..4) == 0 {
                    rng.usize(..=longest)
                } else {
                    common
                }
            })
            .collect();
        lengths.truncate(count_lists(&opening.parameter));
        let start = clock.now();
        let is_costly = self.templates.len() >= MAX_TEMPLATES
            || self.shaping_time > self.time / 3 + SHAPING_CREDIT
            || opening.world.check(clock).is_err();
        if is_costly && !self.templates.is_empty() {
            lengths = self
                .templates
                .keys()
                .nth(rng.usize(..self.templates.len()))?
                .clone();
        }
        if !self.templates.contains_key(&lengths) {
            let template = opening.argument(&mut Lists::sized(lengths.clone()), clock);
            self.shaping_time += clock.now() - start;
            // One that the deadline cut short must be made again, or no input would ever be drawn.
            if template.is_none() && clock.expired() {
                return None;
            }
            self.templates.insert(lengths.clone(), template);
        }
        let terms = &opening.world.terms;
        let template = self.templates[&lengths].as_ref()?;
        let mut argument = concretise(terms, template, &mut |scalar| {
            self.sampler.draw(terms.range(scalar))
        });
        let mut pending =
            Vec::from_iter(self.sampler.rng.bool().then_some((template, &mut argument)));
        while let Some((template, Value::Tuple(parts) | Value::List(parts))) = pending.pop() {
            let templates = template
                .parts()
                .or_else(|| template.sequence()?.items())
                .unwrap_or_default();
            match templates.first().and_then(symbolic::Value::scalar) {
                Some(item) if template.sequence().is_some() && terms.sort(item) == Sort::Int => {
                    *parts = self
                        .phrases
                        .draw(&mut self.sampler, terms.range(item))
                        .into_iter()
                        .map(Value::Int)
                        .collect();
                }
                _ => pending.extend(
                    templates
                        .iter()
                        .zip(parts)
                        .filter(|(template, _)| !template.is_flat()),
                ),
            }
        }
        let Some(guide) = &self.game.hints.guide else {
            return Some(argument);
        };
        let rng = &mut self.sampler.rng;
        let rank = self.rank.unwrap_or(rng.u32(..=guide.highest_rank()));
        Some(guide.repair(argument, rank, rng.u64(..)))
    }

    fn any(&mut self, ty: &Type, foreigns: &mut usize) -> Value {
        match ty {
            Type::Unit => Value::Unit,
            Type::Bool => Value::Bool(self.sampler.rng.bool()),
            Type::Int => Value::Int(self.sampler.draw(&Range::ALL)),
            Type::Tuple(parts) => {
                Value::Tuple(parts.iter().map(|part| self.any(part, foreigns)).collect())
            }
            Type::List(item) => Value::List(
                (0..self.sampler.rng.u8(..4))
                    .map(|_| self.any(item, foreigns))
                    .collect(),
            ),
            Type::Function(..) => Value::Function(std::mem::replace(foreigns, *foreigns + 1)),
        }
    }

    /// Plays at random with one side, and gives as much of the script as can show a difference.
    fn script(&mut self, leader: &mut Machine, fuel: u64, clock: &Clock) -> Option<Vec<Move>> {
        if let Some(opening) = self.opening.as_ref().filter(|opening| !opening.has_cells)
            && !opening.parameter.holds_function()
            && !opening.result.holds_function()
        {
            return Some(vec![Move::Call {
                function: 0,
                argument: self.first_argument(clock)?,
            }]);
        }
        let most_calls = 1 << self.sampler.rng.u32(..=self.played.ilog2().min(7));
        let mut calls_left: u32 = self.sampler.rng.u32(1..=most_calls);
        // Some differences show only when many calls are open at once.
        let always_nests = self.sampler.rng.u8(..4) == 0;
        // A second call of a function without cells shows nothing that a first could not.
        let is_stateless = self
            .opening
            .as_ref()
            .is_some_and(|opening| !opening.has_cells);
        let mut ledger = Ledger::new(&self.game.ty);
        let (mut script, mut finished) = (Vec::new(), 0);
        let fuel = affordable(fuel, clock);
        let mut reply = leader.start(&[], fuel);
        while let Ok(made) = &reply {
            ledger.note(made, false)?;
            finished = if ledger.open.is_empty() {
                script.len()
            } else {
                finished
            };
            let first = usize::from(is_stateless && !script.is_empty());
            let (rng, known) = (&mut self.sampler.rng, first..ledger.programs.len());
            let calls = calls_left > 0
                && !known.is_empty()
                && (ledger.open.is_empty() || always_nests || rng.bool());
            let function = calls.then(|| rng.usize(known.clone()).max(rng.usize(known)));
            calls_left -= u32::from(calls);
            let ty = function
                .map(|function| ledger.programs[function].0)
                .or(ledger.open.last().copied());
            let Some(ty) = ty.filter(|_| script.len() < MAX_MOVES) else {
                break;
            };
            let first = if script.is_empty() {
                self.first_argument(clock)
            } else {
                None
            };
            let value = first.unwrap_or_else(|| self.any(ty, &mut ledger.callers.len()));
            script.push(callers_move(function, value));
            ledger.note(script.last()?, true)?;
            reply = leader.answer(script.last()?);
        }
        pay_for_play(fuel - leader.fuel(), clock);
        let must_finish = self.game.is_contextual() || self.game.needs_return_of(0);
        if must_finish && !reply.is_err_and(|halt| halt.is_undefined()) {
            script.truncate(finished);
        }
        Some(script)
    }
}

fn count_lists(ty: &Type) -> usize {
    match ty {
        Type::Tuple(parts) => parts.iter().map(count_lists).sum(),
        Type::List(item) if count_lists(item) == 0 => 1,
        Type::List(_) => LISTS,
        _ => 0,
    }
}
