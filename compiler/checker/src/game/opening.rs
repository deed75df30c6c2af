//! The first call of two programs that are functions.

use bils::Type;

use super::{Game, Lists, Threads, admit, calls_of, disclose, fresh_input, separate};
use crate::clock::Clock;
use crate::symbolic::{Limits, Value, World, respond};
use crate::term::TRUE;

pub(crate) struct Opening<'a> {
    game: &'a Game,
    pub world: World,
    /// They lack only the argument.
    pub calls: Threads,
    pub parameter: Type,
    pub result: Type,
    /// Whether the functions keep cells, so that a later call may differ from the first.
    pub has_cells: bool,
}

impl<'a> Opening<'a> {
    pub fn new(game: &'a Game, clock: &Clock) -> Option<Self> {
        let Type::Function(..) = game.ty else {
            return None;
        };
        let mut world = World::default();
        let limits = Limits {
            turns: 64,
            steps: 100_000,
            ..Limits::default()
        };
        let mut threads = Game::start();
        for (program, thread) in game.programs.iter().zip(&mut threads) {
            let response = respond(&mut world, program, thread.take()?, &limits, clock).ok()?;
            *thread = Some(
                response
                    .threads
                    .into_iter()
                    .find(|(condition, _)| *condition == TRUE)?
                    .1,
            );
        }
        let known = disclose(&mut world.terms, &threads, &game.ty, &mut 0)?;
        let group = separate(known, &threads, &[], &[]).apart.pop()?;
        let known = group.known.into_iter().next()?;
        let calls = calls_of(&known, &threads);
        Some(Opening {
            game,
            world,
            calls,
            parameter: known.parameter,
            result: known.result,
            has_cells: group.has_cells,
        })
    }

    /// Any argument with lists of these lengths, narrowed to where a side may return.
    pub fn argument(&mut self, lists: &mut Lists, clock: &Clock) -> Option<Value> {
        let input = fresh_input(&mut self.world.terms, &self.parameter, lists, &mut 0)?;
        admit(&mut self.world, self.game, &self.calls, input, clock).ok()?
    }
}
