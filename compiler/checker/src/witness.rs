//! Witnesses: scripts that the concrete interpreter has played on both sides, and what two plays show.

use bils::run::{Halt, Play};
use bils::{Meaning, Move, Pair, Program};
use run::{Executable, Machine};
use side::Side;

#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    /// The caller's moves. For two functions the first is `Call { function: 0, argument }`.
    pub script: Vec<Move>,
    /// Left, then right. Move `n + 1` of a play answers the script's move `n`.
    pub plays: [Play; 2],
}

/// Plays a script on both sides of a well-typed pair. `open_choice` answers `false`.
pub fn replay(pair: &Pair, meaning: &Meaning, script: Vec<Move>, fuel: u64) -> Witness {
    let plays = [&pair.left, &pair.right]
        .map(|side| bils::run::play(&Program::with_meaning(side, meaning), &script, &[], fuel));
    Witness { script, plays }
}

/// The same on the fast machine, whose fuel goes further. This is for looking at a run, and not for a verdict.
pub fn play(pair: &Pair, meaning: &Meaning, script: Vec<Move>, fuel: u64) -> Witness {
    let plays = [&pair.left, &pair.right].map(|side| {
        let executable = Executable::new(Program::with_meaning(side, meaning));
        Machine::new(&executable).play(&script, &[], fuel)
    });
    Witness { script, plays }
}

impl Witness {
    /// The index of the first move in which the plays differ, or that one of them does not make.
    pub fn parting(&self) -> usize {
        parting(&self.plays[0], &self.plays[1])
    }

    /// What a side does at the parting: a move, or a halt. Where the plays agree, what it does last.
    pub fn outcome(&self, side: Side) -> Result<&Move, &Halt> {
        let play = &self.plays[side];
        match (play.moves.get(self.parting()), &play.halt) {
            (Some(made), _) => Ok(made),
            (None, Some(halt)) => Err(halt),
            (None, None) => play.moves.last().ok_or(&Halt::Stuck),
        }
    }

    /// Whether this tells the sides apart, under the meaning that it was played with.
    pub fn differs(&self, meaning: &Meaning) -> bool {
        let [left, right] = &self.plays;
        if meaning.is_contextual() {
            outplays(&self.script, left, right) || outplays(&self.script, right, left)
        } else {
            traces_differ(left, right)
        }
    }

    /// Leaves out all that comes after the move with this index.
    pub(crate) fn end_at(&mut self, index: usize) {
        self.script.truncate(index);
        for play in &mut self.plays {
            if play.moves.len() > index {
                play.moves.truncate(index + 1);
                play.output.truncate(index + 1);
                play.halt = None;
            }
        }
    }
}

/// How many moves the plays share, with the text before each.
pub(crate) fn parting(left: &Play, right: &Play) -> usize {
    let common = left.moves.len().min(right.moves.len());
    (0..common)
        .find(|&index| {
            left.moves[index] != right.moves[index] || left.printed(index) != right.printed(index)
        })
        .unwrap_or(common)
}

/// Whether one side finishes the script with no call left open, and the other does not follow it there.
/// That is the only difference that a context can see.
pub(crate) fn outplays(script: &[Move], winner: &Play, other: &Play) -> bool {
    winner.finishes(script)
        && (!winner.moves.starts_with(&other.moves)
            || other.halt.as_ref().is_some_and(Halt::is_final))
}

/// What a side does after the text of a turn.
#[derive(PartialEq)]
enum Event<'a> {
    Moves(&'a Move),
    Stops,
    Diverges,
    /// One of those two, and it is not known which.
    StopsOrDiverges,
    /// It ran out of fuel, so it may print more and then do anything.
    StillRunning,
}

/// Nothing if the script is over, or the side has no meaning from here on.
fn event(play: &Play, index: usize) -> Option<Event<'_>> {
    if let Some(made) = play.moves.get(index) {
        return Some(Event::Moves(made));
    }
    match play.halt.as_ref()? {
        halt if halt.is_undefined() => None,
        Halt::Stopped { .. } => Some(Event::Stops),
        Halt::Diverges { .. } => Some(Event::Diverges),
        Halt::NeverReturns { .. } => Some(Event::StopsOrDiverges),
        Halt::Unfinished => Some(Event::StillRunning),
        Halt::Stuck => None,
    }
}

/// Whether the plays differ at their parting, however a side that is still running would go on.
pub(crate) fn traces_differ(left: &Play, right: &Play) -> bool {
    let index = parting(left, right);
    let (Some(left_event), Some(right_event)) = (event(left, index), event(right, index)) else {
        return false;
    };
    let (left, right) = (left.printed(index), right.printed(index));
    match (left_event, right_event) {
        (Event::StillRunning, Event::StillRunning) => {
            !left.starts_with(right) && !right.starts_with(left)
        }
        (Event::StillRunning, _) => !right.starts_with(left),
        (_, Event::StillRunning) => !left.starts_with(right),
        (Event::StopsOrDiverges, other) | (other, Event::StopsOrDiverges) => {
            matches!(other, Event::Moves(_)) || left != right
        }
        (left_event, right_event) => left_event != right_event || left != right,
    }
}

/// Whether the plays are known to be the same, as far as the script goes.
pub(crate) fn agree(meaning: &Meaning, left: &Play, right: &Play) -> bool {
    let is_settled = |play: &Play| match &play.halt {
        Some(Halt::NeverReturns { .. }) => meaning.is_contextual(),
        halt => halt.as_ref().is_none_or(Halt::is_final),
    };
    is_settled(left)
        && is_settled(right)
        && left.moves == right.moves
        && (meaning.is_contextual() || !traces_differ(left, right))
}
