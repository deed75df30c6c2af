//! Decides whether two bils programs are equivalent. It knows no Rust and does no I/O.

mod clock;
mod concrete;
mod explore;
mod game;
mod host;
mod induction;
mod sampler;
mod search;
mod solve;
mod symbolic;
mod term;
#[cfg(test)]
mod tests;
mod verdict;
mod view;
mod witness;

use std::time::Duration;

use bils::{Pair, Program, Type, TypeError};

pub use host::Host;
pub use verdict::{Doubt, Proof, Verdict};
pub use witness::{Witness, replay};

use clock::Clock;
use game::Game;
use search::Search;

/// The time for finding out whether two equivalent functions ever return.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);

pub fn check(pair: &Pair, host: &mut dyn Host) -> Verdict {
    let game = match prepare(pair) {
        Ok(game) => game,
        Err(error) => return Verdict::IllTyped(error),
    };
    let clock = &mut Clock::new(host);
    let mut search = Search::new(&game, clock);
    let mut verdict =
        if pair.left == pair.right && !game.can_be_undefined() && !game.has_open_choice() {
            clock.within(AFTERTHOUGHT / 20, |clock| search.sampling.resume(60, clock));
            Verdict::Equivalent(Proof {
                method: "the two sides are the same program".into(),
                ..Proof::default()
            })
        } else {
            search.run(clock)
        };
    if let Verdict::Equivalent(proof) = &mut verdict
        && !search.has_seen_a_return()
        && !proof.never_returns
    {
        proof.never_returns = clock.within(AFTERTHOUGHT, |clock| never_returns(&game, clock));
    }
    verdict
}

/// What each side computes, as text, with its branches merged. `parameters` names the argument's parts.
pub fn symbolic_results(pair: &Pair, parameters: &[String]) -> Result<[String; 2], TypeError> {
    prepare(pair).map(|game| view::results(&game, parameters))
}

fn prepare(pair: &Pair) -> Result<Game, TypeError> {
    Ok(Game {
        ty: bils::check_pair(pair)?,
        programs: [&pair.left, &pair.right].map(Program::new),
    })
}

fn never_returns(game: &Game, clock: &mut Clock) -> bool {
    let text = if let Type::Function(..) = game.ty {
        "fun _ -> _bot_"
    } else {
        "_bot_"
    };
    let silent = Program::new(&bils::parse_expr(text, 0).expect("both texts are bils").tree);
    let game = Game {
        programs: [game.programs[0].clone(), silent],
        ty: game.ty.clone(),
    };
    matches!(Search::new(&game, clock).run(clock), Verdict::Equivalent(_))
}
