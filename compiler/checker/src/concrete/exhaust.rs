//! Runs every input, when two functions without state have few enough.
//!
//! The referee takes far too long for 2^32 inputs. So both sides are first evaluated symbolically, to one formula
//! that holds wherever they are not seen to agree. That formula is a *sieve*: it is computed on batches of machine
//! integers, and only an input for which it holds goes to the referee.

use bils::Move;

use super::{Judgement, Referee, concretise};
use crate::clock::{Clock, Exhausted, Steps};
use crate::game::{Game, Lists, Opening, agreement};
use crate::symbolic::{Limits, Value, respond};
use crate::term::{FALSE, Lanes, Numbering, Term};
use crate::{Proof, Verdict};

const MAX_INPUTS: u64 = 1 << 40;
/// The referee runs this many inputs before a sieve is made, which tells whether that pays.
const FIRST_INPUTS: u64 = 256;
/// The shares take blocks of inputs in turn, so that each gets as many of the slow ones.
const BLOCKS: u64 = 256;
const LONGEST_BLOCK: u64 = 1 << 16;
/// The sieve is compiled anew for each region of this many inputs, which is a whole number of blocks.
const REGION: u64 = 1 << 23;
/// Enough for a loop over the bits of a word. An input on which a loop goes further is left to the referee.
const SIEVE_TURNS: u32 = 66;
const SIEVE_STEPS: u64 = 200_000;

/// What the inputs so far have shown, none of them being a witness.
#[derive(Default)]
pub(crate) struct Tally {
    pub returned: bool,
    pub depends_on_choice: bool,
    is_inexact: bool,
}

impl Tally {
    pub fn rules_out_proof(&self) -> bool {
        self.depends_on_choice || self.is_inexact
    }
}

enum Sieve {
    NotMade,
    Made {
        formula: Term,
        /// They compute the formula for the numbers of one region.
        lanes: Box<Lanes>,
        region: u64,
    },
    Useless,
}

pub(crate) struct Exhaustion<'a> {
    opening: Opening<'a>,
    argument: Value,
    numbering: Numbering,
    sieve: Sieve,
    /// Whether any input may have been passed without a run.
    has_sieved: bool,
    pub count: u64,
    /// The number of the next input.
    next: u64,
    /// Which share of the inputs is this job's, and how many there are.
    share: (u64, u64),
    /// The inputs run and the steps spent on them, since the sieve came into use if it has.
    pace: (u64, Steps),
    pub tally: Tally,
}

impl<'a> Exhaustion<'a> {
    pub fn new(game: &'a Game, clock: &Clock) -> Option<Self> {
        let mut opening = Opening::new(game, clock)?;
        if opening.has_cells || !opening.parameter.is_flat() || opening.result.holds_function() {
            return None;
        }
        let argument = opening.argument(&mut Lists::Tables, clock)?;
        let terms = &opening.world.terms;
        let unknowns = argument.scalars().into_iter();
        let numbering = Numbering::new(unknowns.map(|it| (it, terms.range(it).clone())))?;
        if numbering.count > MAX_INPUTS {
            return None;
        }
        Some(Exhaustion {
            opening,
            argument,
            count: numbering.count,
            numbering,
            sieve: Sieve::NotMade,
            has_sieved: false,
            next: 0,
            share: (0, 1),
            pace: (0, 0),
            tally: Tally::default(),
        })
    }

    /// Leaves the other shares of the remaining inputs to other jobs.
    pub fn keep_share(&mut self, index: u8, shares: u8) {
        self.share = (index.into(), shares.into());
        self.go_to(self.next);
    }

    pub fn is_split(&self) -> bool {
        self.share.1 > 1
    }

    pub fn is_done(&self) -> bool {
        self.next >= self.count
    }

    /// The steps that the remaining inputs of all shares would take, at the pace so far.
    pub fn forecast(&self) -> Steps {
        self.cost_of(self.count.saturating_sub(self.next))
    }

    pub fn whole_cost(&self) -> Steps {
        self.cost_of(self.count)
    }

    fn cost_of(&self, inputs: u64) -> Steps {
        let (done, steps) = self.pace;
        (steps as f64 * inputs as f64 / done.max(1) as f64) as Steps
    }

    fn block_length(&self) -> u64 {
        (self.count / BLOCKS).next_power_of_two().min(LONGEST_BLOCK)
    }

    /// Goes to the first input of this job's from `number` on.
    fn go_to(&mut self, number: u64) {
        let ((index, shares), length) = (self.share, self.block_length());
        let block = number / length;
        self.next = match (index + shares - block % shares) % shares {
            0 => number,
            ahead => (block + ahead) * length,
        };
    }

    /// Goes on until the budget ends. It is an error if an input has no clear outcome, however long it runs.
    pub fn resume(&mut self, game: &Game, clock: &Clock) -> Result<Option<Verdict>, ()> {
        let mut referee = Referee::new(game, clock);
        while !self.is_done() {
            if clock.expired() {
                return Ok(None);
            }
            match self.sieve {
                Sieve::NotMade if self.pace.0 >= FIRST_INPUTS => {
                    self.make_sieve(game, clock);
                    continue;
                }
                Sieve::Made {
                    formula, region, ..
                } if region != self.next / REGION => {
                    self.sieve = self.sieve_for_region(formula, clock);
                }
                _ => {}
            }
            let start = clock.now();
            let end = (self.next + 1).next_multiple_of(self.block_length());
            let end = end.min(self.count);
            let suspect = match &mut self.sieve {
                Sieve::Made { lanes, .. } => lanes.find(self.next..end, clock),
                Sieve::NotMade | Sieve::Useless => Some(self.next),
            };
            let judgement = suspect.map(|number| referee.judge(&[self.input(number)], u64::MAX));
            self.pace.1 += clock.now() - start;
            match judgement {
                None => {}
                Some(Judgement::Agree { finishes }) => self.tally.returned |= finishes,
                Some(Judgement::DependsOnChoice) => self.tally.depends_on_choice = true,
                Some(Judgement::Differ(witness)) => {
                    return Ok(Some(Verdict::Inequivalent(*witness)));
                }
                Some(Judgement::Undefined(witness)) => {
                    return Ok(Some(Verdict::Undefined(*witness)));
                }
                Some(Judgement::Unfinished) if clock.expired() || (clock.is_late)() => {
                    return Ok(None);
                }
                Some(Judgement::Unfinished) => return Err(()),
            }
            self.tally.is_inexact |= referee.was_inexact;
            let next = suspect.map_or(end, |number| number + 1);
            self.pace.0 += next - self.next;
            self.go_to(next);
        }
        Ok(self.proof().map(Verdict::Equivalent))
    }

    fn proof(&self) -> Option<Proof> {
        if self.tally.rules_out_proof() {
            return None;
        }
        let method = match self.count {
            1 => "proved by running both sides on the only input".into(),
            count => format!("proved by running both sides on all {count} inputs"),
        };
        let has_seen_all = !self.is_split() && !self.has_sieved;
        Some(Proof {
            method,
            never_returns: has_seen_all && !self.tally.returned,
            is_of_one_share: self.is_split(),
            ..Proof::default()
        })
    }

    fn input(&self, number: u64) -> Move {
        let (terms, model) = (&self.opening.world.terms, self.numbering.model(number));
        Move::Call {
            function: 0,
            argument: concretise(terms, &self.argument, &mut |it| terms.value_in(&model, it)),
        }
    }

    fn make_sieve(&mut self, game: &Game, clock: &Clock) {
        self.sieve = match self.suspicion(game, clock) {
            Ok(formula) => self.sieve_for_region(formula, clock),
            Err(Exhausted::Time) => return,
            Err(Exhausted::Memory) => Sieve::Useless,
        };
        match &self.sieve {
            Sieve::Made { lanes, .. }
                if lanes.cost_of(FIRST_INPUTS) < self.cost_of(FIRST_INPUTS) =>
            {
                (self.has_sieved, self.pace) = (true, (0, 0))
            }
            _ => self.sieve = Sieve::Useless,
        }
    }

    /// For the region of the next input.
    fn sieve_for_region(&mut self, formula: Term, clock: &Clock) -> Sieve {
        let (terms, region) = (&mut self.opening.world.terms, self.next / REGION);
        let numbers = region * REGION..self.count.min((region + 1) * REGION);
        let (narrowed, numbering) = self.numbering.within(terms, formula, numbers);
        terms.settle(clock);
        match Lanes::new(terms, narrowed, &numbering) {
            Some(lanes) if !terms.is_full() => Sieve::Made {
                formula,
                lanes: Box::new(lanes),
                region,
            },
            _ => Sieve::Useless,
        }
    }

    /// A formula that is false only for inputs on which the sides agree.
    fn suspicion(&mut self, game: &Game, clock: &Clock) -> Result<Term, Exhausted> {
        let limits = Limits {
            turns: SIEVE_TURNS,
            steps: SIEVE_STEPS,
            ..Limits::default()
        };
        let world = &mut self.opening.world;
        let mut turns = Vec::new();
        for (program, call) in game.programs.iter().zip(&self.opening.calls) {
            let call = call.as_ref().expect("an opening has both sides");
            let call = call.with_payload(&self.argument);
            turns.push(respond(world, program, call, &limits, clock)?);
        }
        let (terms, left, right) = (&mut world.terms, &turns[0], &turns[1]);
        let mut agree = terms.and(left.dead, right.dead);
        for (left_when, left) in &left.threads {
            for (right_when, right) in &right.threads {
                let same = agreement(terms, left, right);
                let both = terms.all([*left_when, *right_when, same]);
                agree = terms.or(agree, both);
            }
        }
        if game.needs_left_return() {
            let endings = left.threads.iter().filter(|it| it.1.ending().is_some());
            for when in endings.map(|it| it.0).chain([left.dead]) {
                agree = terms.or(agree, when);
            }
        }
        let mut suspect = FALSE;
        for doubt in [left.undefined, left.cut, right.undefined, right.cut] {
            suspect = terms.or(suspect, doubt);
        }
        let differ = terms.not(agree);
        Ok(terms.or(suspect, differ))
    }
}
