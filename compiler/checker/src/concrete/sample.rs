//! Searches for a witness by running scripts, and learns from each run which to try next.
//!
//! It is a coverage-guided fuzzer over typed values. Scripts come from several *sources*, each of which gets a fixed
//! share of the work. Work is counted in steps and the generator is seeded, so the scripts are the same in every search.
//!
//! | Source | What it gives |
//! |---|---|
//! | `Draw` | a new script, see [`draw`] |
//! | `Mutate` | a small change to a script of the [`corpus`], see [`mutate`] |
//! | `Stretch` | such a script with one thing made large, see [`stretch`] |
//! | `Retry` | a script that ran out of fuel, with more |
//!
//! The examples among the hints come first. A script that is turned away gets another chance: see [`facts`].

mod argument;
mod corpus;
mod draw;
mod facts;
mod mutate;
mod phrases;
mod repair;
mod script;
mod space;
mod stretch;
mod trace;

use std::rc::Rc;

use bils::Type;

use super::{FUEL, Judgement, Referee, affordable, pay_for_play};
use crate::Verdict;
use crate::clock::{Clock, Steps};
use crate::game::{Game, Lists, Opening};
pub(super) use argument::Argument;
use corpus::{Corpus, Entry, Outcome};
use draw::Generator;
use facts::Rigour;
use script::{Rules, Script, Sketch};
pub(super) use space::size;
use space::{Builder, Kind, Node};
use stretch::Class;
pub(super) use trace::Trace;

/// The fuel for a small script, and for each scalar of a larger one.
const BASE_FUEL: u64 = 10_000;
const FUEL_PER_ITEM: u64 = 300;
/// Each retry has so many times the fuel of the one before.
const PATIENCE: u64 = 8;
const RETRIES: usize = 6;
/// A run with more fuel is not observed. That would double its cost, and it is too slow to mutate.
const MOST_OBSERVED: u64 = 4_000_000;
/// The prices of what happens outside the machines: for a script, for each scalar, and for each move.
const DRAWING: Steps = 1500;
pub(super) const ITEM: Steps = 100;
const MOVE: Steps = 500;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Draw,
    Mutate,
    /// To a size of this class.
    Stretch(usize),
    /// With at most this power of [`PATIENCE`] times the base fuel.
    Retry(usize),
}

struct Account {
    source: Source,
    share: u64,
    /// It starts at the cost of one script, so that a costly source waits until the others have had as much.
    steps: Steps,
}

struct Attempt {
    sketch: Sketch,
    /// The index of the account that pays for it.
    account: usize,
    parent: Option<Rc<Entry>>,
    fuel: u64,
    is_example: bool,
    /// How it is changed if it is turned away.
    fallback: Option<Rigour>,
}

/// A script that ran out of fuel.
struct Unfinished {
    script: Script,
    fuel: u64,
    /// The lower, the better the hope that more fuel shows something.
    rank: (bool, usize),
}

pub(crate) struct Sampling<'a> {
    game: &'a Game,
    rules: Rules,
    /// That of the program, if it is a function.
    parameter: Option<Rc<Node>>,
    /// Whether a script may be more than one call.
    has_turns: bool,
    generator: Generator,
    corpus: Corpus,
    /// That of the latest script.
    trace: Trace,
    classes: Vec<Class>,
    accounts: Vec<Account>,
    /// What is played before any source is asked, the next one last.
    queue: Vec<Attempt>,
    /// The best for each retry.
    unfinished: [Option<Unfinished>; RETRIES],
    /// The least fuel that an accepted script has needed.
    cheapest: Option<u64>,
    pub played: u64,
    /// The rank that a guide is asked for, if it is not to vary.
    pub rank: Option<u32>,
    /// Whether a first call was seen to return.
    pub returned: bool,
    /// Whether the sides were seen to differ for some answers of `open_choice`.
    pub has_met_a_choice: bool,
}

impl<'a> Sampling<'a> {
    pub fn new(game: &'a Game, clock: &Clock) -> Self {
        let mut opening = Opening::new(game, clock);
        let template = opening
            .as_mut()
            .and_then(|it| it.argument(&mut Lists::Tables, clock));
        let mut builder = Builder {
            slots: 0,
            terms: opening.as_ref().map(|it| &it.world.terms),
        };
        let program = Rc::new(builder.node(&game.ty, &game.hints.domain, template.as_ref()));
        let is_stateless = opening.as_ref().is_some_and(|it| !it.has_cells);
        let (parameter, is_first_order) = match &program.kind {
            Kind::Function(it) => (
                Some(it.parameter.clone()),
                !it.parameter.holds_function && !it.result.holds_function,
            ),
            _ => (None, false),
        };
        let classes = stretch::classes(game);
        let mut sampling = Sampling {
            game,
            rules: Rules {
                program,
                is_stateless,
                must_finish: game.is_contextual() || game.needs_left_return(),
            },
            parameter,
            has_turns: !(is_stateless && is_first_order),
            generator: Generator::new(game, builder.slots),
            corpus: Corpus::default(),
            trace: Trace::default(),
            accounts: accounts(&classes),
            classes,
            queue: Vec::new(),
            unfinished: Default::default(),
            cheapest: None,
            played: 0,
            rank: None,
            returned: false,
            has_met_a_choice: false,
        };
        sampling.queue_examples();
        sampling
    }

    fn queue_examples(&mut self) {
        let (Some(parameter), Type::Function(ty, _)) = (&self.parameter, &self.game.ty) else {
            return;
        };
        for example in self
            .game
            .hints
            .examples
            .iter()
            .rev()
            .filter(|it| it.has_type(ty))
        {
            let script = Script::call(parameter, example.clone());
            self.queue.push(Attempt {
                fuel: PATIENCE * self.fuel_for(script.size()),
                sketch: script.into(),
                account: 0,
                parent: None,
                is_example: true,
                fallback: None,
            });
        }
    }

    /// It grows whenever a script takes a branch that none has, or does so a new number of times.
    pub fn progress(&self) -> usize {
        self.corpus.size
    }

    /// Plays up to so many more scripts.
    pub fn resume(&mut self, scripts: u64, clock: &Clock) -> Option<Verdict> {
        let mut referee = Referee::new(self.game, clock);
        for _ in (0..scripts).take_while(|_| !clock.expired()) {
            let start = clock.now();
            let attempt = self.queue.pop().unwrap_or_else(|| self.next_attempt());
            let (account, parent) = (attempt.account, attempt.parent.clone());
            if let Some(verdict) = self.play(attempt, &mut referee) {
                return Some(verdict);
            }
            let (account, steps) = (&mut self.accounts[account], clock.now() - start);
            account.steps += steps;
            if let (Source::Mutate, Some(parent)) = (account.source, parent) {
                parent.charge(steps);
            }
        }
        None
    }

    fn play(&mut self, mut attempt: Attempt, referee: &mut Referee) -> Option<Verdict> {
        let clock = referee.clock;
        clock.spend(DRAWING);
        let script = self.script(&mut attempt, referee)?;
        let size = script.size();
        clock.spend(ITEM * size as Steps + MOVE * script.len() as Steps);
        self.trace.clear();
        if attempt.fuel <= MOST_OBSERVED {
            referee.trace = Some(std::mem::take(&mut self.trace));
        }
        let judgement = referee.judge(&script.moves, attempt.fuel);
        if let Some(trace) = referee.trace.take() {
            self.trace = trace;
        }
        let is_accepted = match judgement {
            Judgement::Differ(witness) => return Some(Verdict::Inequivalent(*witness)),
            Judgement::Undefined(witness) => return Some(Verdict::Undefined(*witness)),
            Judgement::Unfinished if clock.expired() => {
                self.queue.push(Attempt {
                    sketch: script.into(),
                    ..attempt
                });
                return None;
            }
            Judgement::Unfinished => false,
            Judgement::Agree { finishes } => finishes && script.len() > 0,
            Judgement::DependsOnChoice => {
                self.has_met_a_choice = true;
                false
            }
        };
        self.played += 1;
        self.returned |= is_accepted;
        if referee.ran_out == [false; 2] {
            let outcome = Outcome {
                is_accepted,
                fuel: referee.fuel_used,
                size,
            };
            self.learn(attempt, script, outcome);
        } else {
            self.postpone(attempt, script, referee.ran_out == [true; 2]);
        }
        None
    }

    fn fuel_for(&self, size: usize) -> u64 {
        BASE_FUEL + 4 * self.cheapest.unwrap_or(0) + FUEL_PER_ITEM * size as u64
    }

    /// From the source that is furthest behind its share.
    fn next_attempt(&mut self) -> Attempt {
        let is_ready = |account: &Account| match account.source {
            Source::Draw => true,
            Source::Mutate | Source::Stretch(_) => !self.corpus.is_empty(),
            Source::Retry(level) => self.unfinished[level].is_some(),
        };
        let ready = self
            .accounts
            .iter()
            .enumerate()
            .filter(|(_, it)| is_ready(it));
        let behind = ready.min_by_key(|(_, it)| it.steps / it.share);
        let account = behind.map_or(0, |(index, _)| index);
        self.generator.begin(self.played);
        let (mut parent, mut least_size) = (None, 0);
        let mut sketch = match self.accounts[account].source {
            Source::Retry(level)
                if let Some(Unfinished { script, fuel, .. }) = self.unfinished[level].take() =>
            {
                return Attempt {
                    sketch: script.into(),
                    account,
                    parent,
                    fuel,
                    is_example: false,
                    fallback: None,
                };
            }
            Source::Draw | Source::Retry(_) => self.new_plan(),
            Source::Mutate => {
                let donor = self.corpus.any(self.generator.rng());
                let parent = parent.insert(self.corpus.next(self.generator.rng()));
                self.generator.mutant(parent, &donor.script, self.has_turns)
            }
            Source::Stretch(class) => {
                let parent = parent.insert(self.small_parent());
                let mut script = parent.script.clone();
                least_size = self.generator.size_in(&self.classes[class], parent);
                self.generator
                    .stretch(&mut script, least_size, self.has_turns);
                script.into()
            }
        };
        self.repair(&mut sketch.script);
        let inherited = parent.as_ref().map_or(0, |it| 3 * it.outcome.fuel);
        let size = least_size.max(sketch.script.size() + sketch.new_calls);
        Attempt {
            sketch,
            account,
            parent,
            fuel: self.fuel_for(size) + inherited,
            is_example: false,
            fallback: Some(Rigour::Loose),
        }
    }

    fn new_plan(&mut self) -> Sketch {
        let mut sketch = Sketch::default();
        if let Some(parameter) = &self.parameter {
            let mut argument = self.generator.value(parameter);
            if self.generator.one_in(6) {
                parameter.visit(&mut argument, &mut |node, value| {
                    if let Some(item) = node.item() {
                        self.generator.arrange(item, space::parts(value));
                    }
                });
            }
            sketch.script = Script::call(parameter, argument);
        }
        if self.has_turns {
            sketch.place = sketch.script.len();
            let most = self.played.min(127) as usize;
            sketch.new_calls = self.generator.up_to(most)
                + usize::from(sketch.place == 0 || most.is_multiple_of(2));
        }
        sketch
    }

    /// The better of two: one that is accepted, or else the smaller.
    fn small_parent(&mut self) -> Rc<Entry> {
        let [first, second] = [(); 2].map(|()| self.corpus.any(self.generator.rng()));
        let rank = |it: &Entry| (!it.outcome.is_accepted, it.outcome.size / 16);
        if rank(&second) < rank(&first) {
            second
        } else {
            first
        }
    }

    fn repair(&mut self, script: &mut Script) {
        for (node, value) in script.values() {
            self.generator.repair(node, value);
        }
        let Some((guide, parameter)) = self.game.hints.guide.as_ref().zip(self.parameter.as_ref())
        else {
            return;
        };
        let rng = self.generator.rng();
        for (_, argument) in script
            .values()
            .filter(|(node, _)| node.slot == parameter.slot)
        {
            let rank = self.rank.unwrap_or(rng.u32(..=guide.highest_rank()));
            *argument = guide.repair(
                std::mem::replace(argument, bils::Value::Unit),
                rank,
                rng.u64(..),
            );
        }
    }

    /// Takes the attempt's sketch, and makes it a script that one side can follow.
    fn script(&mut self, attempt: &mut Attempt, referee: &mut Referee) -> Option<Script> {
        let sketch = std::mem::take(&mut attempt.sketch);
        if !self.has_turns {
            return Some(sketch.script);
        }
        let leaders = if self.game.needs_left_return() { 1 } else { 2 };
        let leader = &mut referee.machines[self.generator.rng().usize(..leaders)];
        let fuel = affordable(attempt.fuel, referee.clock);
        let script = self.generator.lead(&self.rules, sketch, leader, fuel);
        pay_for_play(fuel - leader.fuel(), referee.clock);
        script
    }

    fn learn(&mut self, attempt: Attempt, mut script: Script, outcome: Outcome) {
        self.generator.facts.count(outcome.is_accepted);
        if outcome.is_accepted {
            self.cheapest = Some(
                self.cheapest
                    .map_or(outcome.fuel, |it| it.min(outcome.fuel)),
            );
            for (node, value) in script.values() {
                self.generator.facts.learn(node, value);
            }
        }
        let is_example = attempt.is_example;
        if !outcome.is_accepted {
            self.fall_back(attempt, &script);
        }
        self.corpus.offer(
            script,
            outcome,
            &self.trace,
            is_example,
            self.generator.rng(),
        );
    }

    /// Queues a script that is like a rejected one, and more like those that were accepted.
    fn fall_back(&mut self, attempt: Attempt, rejected: &Script) {
        let (Some(rigour), true) = (attempt.fallback, self.returned) else {
            return;
        };
        let mut script = rejected.clone();
        for (node, value) in script.values() {
            self.generator.conform(node, value, rigour);
        }
        self.repair(&mut script);
        let fallback = (rigour == Rigour::Loose).then_some(Rigour::Strict);
        if script.moves == rejected.moves {
            return self.fall_back(
                Attempt {
                    fallback,
                    ..attempt
                },
                rejected,
            );
        }
        let fuel = attempt.fuel.max(self.fuel_for(script.size()));
        self.queue.push(Attempt {
            sketch: script.into(),
            fuel,
            fallback,
            ..attempt
        });
    }

    /// Keeps the script for a retry, unless a better one waits. It is best if one side has ended.
    fn postpone(&mut self, attempt: Attempt, mut script: Script, both_ran_out: bool) {
        self.generator.facts.count(false);
        let fuel = attempt.fuel * PATIENCE;
        let level = (fuel / BASE_FUEL).ilog(PATIENCE) as usize - 1;
        let mut bits = 0;
        for (node, value) in script.values() {
            node.visit(value, &mut |_, value| {
                bits += space::measure(value)
                    .map_or(0, |it| 129 - it.unsigned_abs().leading_zeros() as usize);
            });
        }
        let rank = (both_ran_out && !attempt.is_example, bits);
        if let Some(waiting) = self.unfinished.get_mut(level)
            && waiting.as_ref().is_none_or(|it| rank < it.rank)
        {
            *waiting = Some(Unfinished { script, fuel, rank });
        }
    }
}

fn accounts(classes: &[Class]) -> Vec<Account> {
    let account = |source, share, steps| Account {
        source,
        share,
        steps,
    };
    // The first scripts are all drawn, since most differences show at once.
    let mut accounts = vec![
        account(Source::Draw, 8, 0),
        account(Source::Mutate, 12, 300 * DRAWING),
    ];
    for (index, class) in classes.iter().enumerate() {
        let steps = 100 * DRAWING + ITEM * *class.sizes.start() as Steps;
        accounts.push(account(Source::Stretch(index), 2, steps));
    }
    for level in 0..RETRIES {
        let steps = BASE_FUEL * PATIENCE.pow(level as u32 + 1) * FUEL / 8;
        accounts.push(account(Source::Retry(level), 2, steps));
    }
    accounts
}
