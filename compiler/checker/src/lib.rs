//! Decides whether two bils programs are equivalent. It knows no Rust and does no I/O.

mod clock;
mod concrete;
mod explore;
mod game;
mod hints;
mod host;
mod induction;
mod recurrence;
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

use bils::{Expr, Meaning, Pair, Program, Type, TypeError};

pub use game::Plays;
pub use hints::{Domain, Guide, Hints};
pub use host::Host;
pub use verdict::{Doubt, Proof, Size, Verdict};
pub use witness::{Witness, replay};

use clock::Clock;
use game::Game;
use search::Search;

/// The time for finding out whether two equivalent functions ever return, or whether a context can
/// see a difference.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);

pub fn check(pair: &Pair, meaning: &Meaning, plays: Plays, host: &mut dyn Host) -> Verdict {
    check_with(pair, meaning, plays, Hints::default(), host)
}

pub fn check_with(
    pair: &Pair,
    meaning: &Meaning,
    plays: Plays,
    hints: Hints,
    host: &mut dyn Host,
) -> Verdict {
    let game = match prepare(pair, meaning) {
        Ok(game) => Game {
            plays,
            hints,
            ..game
        },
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
        proof.never_returns = clock.within(AFTERTHOUGHT, |clock| {
            returns(&pair.left, &game.ty, Hints::default(), clock)
        }) == Some(false);
    }
    verdict
}

/// Whether sides with different traces are also found, in a short time, to differ under Hobbit's meaning.
pub fn differs_contextually(pair: &Pair, witness: &Witness, host: &mut dyn Host) -> bool {
    // The other side does not follow a finished play, be it only in its text.
    if witness
        .plays
        .iter()
        .any(|play| play.finishes(&witness.script))
    {
        return true;
    }
    let Ok(game) = prepare(pair, &Meaning::Contextual) else {
        return false;
    };
    Clock::new(host).within(AFTERTHOUGHT, |clock| {
        matches!(
            Search::new(&game, clock).run(clock),
            Verdict::Inequivalent(_)
        )
    })
}

/// Whether the program returns on some input, if a share of the time that is left tells.
pub fn ever_returns(
    program: &Expr,
    ty: &Type,
    hints: Hints,
    share: f64,
    host: &mut dyn Host,
) -> Option<bool> {
    let mut clock = Clock::new(host);
    clock.within(clock.left().mul_f64(share), |clock| {
        returns(program, ty, hints, clock)
    })
}

/// What each side computes, as text, with its branches merged. `parameters` names the argument's parts.
pub fn symbolic_results(
    pair: &Pair,
    meaning: &Meaning,
    parameters: &[String],
) -> Result<[String; 2], TypeError> {
    prepare(pair, meaning).map(|game| view::results(&game, parameters))
}

fn prepare(pair: &Pair, meaning: &Meaning) -> Result<Game, TypeError> {
    Ok(Game {
        ty: bils::check_pair(pair)?,
        programs: [&pair.left, &pair.right].map(|side| Program::with_meaning(side, meaning)),
        plays: Plays::All,
        hints: Hints::default(),
    })
}

/// Under the contextual meaning, all ways of not returning equal `_bot_`.
fn returns(program: &Expr, ty: &Type, hints: Hints, clock: &mut Clock) -> Option<bool> {
    let text = if let Type::Function(..) = ty {
        "fun _ -> _bot_"
    } else {
        "_bot_"
    };
    let silent = Program::new(&bils::parse_expr(text, 0).expect("both texts are bils").tree);
    let game = Game {
        programs: [Program::new(program), silent],
        ty: ty.clone(),
        plays: Plays::All,
        hints,
    };
    let mut search = Search::new(&game, clock);
    match search.decide(clock) {
        Some(Verdict::Equivalent(_)) => Some(false),
        Some(Verdict::Inequivalent(_)) => Some(true),
        _ => None,
    }
}
