//! Witnesses: scripts that the concrete interpreter has played on both sides.

use bils::run::{Halt, Play};
use bils::{Move, Pair, Program};

#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    /// The caller's moves. For two functions the first is `Call { function: 0, argument }`.
    pub script: Vec<Move>,
    /// Left, then right. Move `n + 1` of a play answers the script's move `n`.
    pub plays: [Play; 2],
}

/// Plays a script on both sides of a well-typed pair. `open_choice` answers `false`.
pub fn replay(pair: &Pair, script: Vec<Move>, fuel: u64) -> Witness {
    let plays = [&pair.left, &pair.right]
        .map(|side| bils::run::play(&Program::new(side), &script, &[], fuel));
    Witness { script, plays }
}

impl Witness {
    /// The index of the first move in which the plays differ, or that one of them does not make.
    pub fn parting(&self) -> usize {
        let [left, right] = &self.plays;
        left.moves
            .iter()
            .zip(&right.moves)
            .take_while(|(left, right)| left == right)
            .count()
    }

    /// What a side does at the parting: a move, or a halt. Where the plays agree, what it does last.
    pub fn outcome(&self, side: usize) -> Result<&Move, &Halt> {
        let play = &self.plays[side];
        match (play.moves.get(self.parting()), &play.halt) {
            (Some(made), _) => Ok(made),
            (None, Some(halt)) => Err(halt),
            (None, None) => play.moves.last().ok_or(&Halt::Stuck),
        }
    }

    /// Whether this tells the sides apart.
    pub fn differs(&self) -> bool {
        let [left, right] = &self.plays;
        outplays(&self.script, left, right) || outplays(&self.script, right, left)
    }
}

/// Whether one side finishes the script with no call left open, and the other does not follow it there.
/// What a side does before it stops for good is not observable, so without that nothing is shown.
pub(crate) fn outplays(script: &[Move], winner: &Play, other: &Play) -> bool {
    let returns = script
        .iter()
        .chain(&winner.moves)
        .filter(|made| matches!(made, Move::Return(_)))
        .count();
    let finishes = winner.halt.is_none() && returns == script.len() + 1;
    finishes
        && (!winner.moves.starts_with(&other.moves)
            || other.halt.as_ref().is_some_and(Halt::is_final))
}
