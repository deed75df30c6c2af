//! Decides whether two bils programs are equivalent. It knows no Rust and does no I/O.

mod account;
mod choices;
mod clock;
mod concrete;
mod explore;
mod game;
mod hints;
mod host;
mod induction;
mod lockstep;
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

use bils::{Expr, Meaning, Pair, Program, Type, TypeError};

pub use account::{Access, Alignment, Comparison, Fact, Moment, Relation, Variable};
pub use choices::{Choices, Frame};
pub use clock::{Clock, Steps};
pub use game::Plays;
pub use hints::{Domain, Guide, Hints};
pub use host::{Host, News};
pub use search::Engines;
pub use verdict::{Cause, Doubt, Proof, Size, Stuck, Verdict};
pub use witness::{Witness, play, replay};

use clock::MILLION;
use game::{Game, Session};
use search::Search;

/// The budget for finding out whether two equivalent functions ever return, or whether a context can
/// see a difference.
const AFTERTHOUGHT: Steps = 200 * MILLION;

/// With all engines in one job.
pub fn check(pair: &Pair, meaning: &Meaning, plays: Plays, clock: &mut Clock) -> Verdict {
    check_with(
        pair,
        meaning,
        plays,
        Choices::default(),
        Hints::default(),
        Engines::All,
        clock,
    )
}

pub fn check_with(
    pair: &Pair,
    meaning: &Meaning,
    plays: Plays,
    choices: Choices,
    hints: Hints,
    engines: Engines,
    clock: &mut Clock,
) -> Verdict {
    let game = match prepare(pair, meaning) {
        Ok(game) => Game {
            plays,
            choices,
            hints,
            ..game
        },
        Err(error) => return Verdict::IllTyped(error),
    };
    let mut search = Search::new(&game, engines, clock);
    let mut verdict = if pair.left == pair.right
        && (game.choices.is_one_source || !(game.can_be_undefined() || game.has_open_choice()))
    {
        clock.within(AFTERTHOUGHT / 20, |clock| {
            search.runs.sampling.resume(60, clock)
        });
        Verdict::Equivalent(Proof {
            method: "the two sides are the same program".into(),
            matches_choices: game.has_open_choice(),
            ..Proof::default()
        })
    } else {
        search.run(clock)
    };
    if let Verdict::Equivalent(proof) = &mut verdict
        && !search.runs.has_seen_a_return()
        && !proof.never_returns
    {
        proof.never_returns = clock.within(AFTERTHOUGHT, |clock| {
            ever_returns(&pair.left, &game.ty, Hints::default(), clock)
        }) == Some(false);
    }
    verdict
}

/// Whether sides with different traces are also found, in a short time, to differ under Hobbit's meaning.
pub fn differs_contextually(pair: &Pair, witness: &Witness, clock: &mut Clock) -> bool {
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
    clock.within(AFTERTHOUGHT, |clock| {
        matches!(
            Search::new(&game, Engines::All, clock).decide(clock),
            Some(Verdict::Inequivalent(_))
        )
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
    let ty = bils::check_pair(pair)?;
    Ok(Game {
        session: Session::new(pair, &ty, meaning),
        ty,
        programs: [&pair.left, &pair.right].map(|side| Program::with_meaning(side, meaning)),
        plays: Plays::All,
        hints: Hints::default(),
        choices: Choices::default(),
        executables: Default::default(),
    })
}

/// Whether the program returns on some input, if the budget is enough to tell.
pub fn ever_returns(program: &Expr, ty: &Type, hints: Hints, clock: &mut Clock) -> Option<bool> {
    // Under the contextual meaning, all ways of not returning equal `_bot_`.
    let text = if let Type::Function(..) = ty {
        "fun _ -> _bot_"
    } else {
        "_bot_"
    };
    let silent = Program::new(&bils::parse_expr(text, 0).expect("both texts are bils").tree);
    let game = Game {
        programs: [Program::new(program), silent],
        session: None,
        ty: ty.clone(),
        plays: Plays::All,
        hints,
        choices: Choices::default(),
        executables: Default::default(),
    };
    let mut search = Search::new(&game, Engines::All, clock);
    match search.decide(clock) {
        Some(Verdict::Equivalent(_)) => Some(false),
        Some(Verdict::Inequivalent(_)) => Some(true),
        _ => None,
    }
}
