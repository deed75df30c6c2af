//! The forms in which the two programs are tried, and how the steps are shared among them.

use bils::Program;

use super::bounds::Bounds;
use super::entail::Effort;
use super::guess::Guesser;
use super::subject::{Subject, input_bounds, simplified};
use crate::clock::{Clock, Steps};
use crate::game::Game;
use crate::{Proof, Stuck};

/// The share of the remaining budget that one attempt may take.
const SHARE: f64 = 0.25;

pub(crate) struct Lockstep {
    /// The first has the programs as they are simplified. The others are added when its first attempt fails.
    guessers: Vec<Guesser>,
    has_all_views: bool,
    input: Option<Bounds>,
}

impl Lockstep {
    /// Nothing if a program is too large to simplify.
    pub fn new(game: &Game, clock: &Clock) -> Option<Lockstep> {
        let (programs, input) = (
            simplified(game, &game.programs, clock)?,
            input_bounds(game, clock),
        );
        let subjects = Subject::both(programs, &game.ty, input.as_ref(), &game.choices)?;
        Some(Lockstep {
            guessers: vec![Guesser::new(subjects, clock)],
            has_all_views: false,
            input,
        })
    }

    pub fn has_given_up(&self) -> bool {
        self.guessers.iter().all(|it| it.next_effort().is_none())
    }

    pub fn stuck(&self) -> Option<Stuck> {
        self.guessers[0].stuck()
    }

    /// Makes an attempt in each view, and more while they have taken less than `slice`.
    ///
    /// A search for lemmas is slow to fail, so it gets no more than that, and starts again in the next round. All solvers
    /// are used only when nothing else is left.
    pub fn round(&mut self, game: &Game, slice: Steps, clock: &mut Clock) -> Option<Proof> {
        let start = clock.now();
        let least = self
            .guessers
            .iter()
            .filter_map(Guesser::next_effort)
            .min()?;
        loop {
            // The first attempt may add views.
            let mut position = 0;
            while let Some(guesser) = self.guessers.get_mut(position) {
                let proof = match guesser.next_effort() {
                    None => None,
                    Some(Effort::Exact) if least < Effort::Exact => None,
                    Some(Effort::Quantified) => {
                        clock.within(slice, |clock| guesser.attempt(game, clock))
                    }
                    Some(_) => clock.within_share(SHARE, |clock| guesser.attempt(game, clock)),
                };
                if proof.is_some() {
                    return proof;
                }
                if !std::mem::replace(&mut self.has_all_views, true) {
                    self.add_views(game, clock);
                }
                position += 1;
            }
            let next = self
                .guessers
                .iter()
                .filter_map(Guesser::next_effort)
                .min()?;
            if next == Effort::Exact || clock.now() - start >= slice || clock.expired() {
                return None;
            }
        }
    }

    /// The programs with their loops restructured, without the library's fast paths, and with closures over private state as a loop.
    fn add_views(&mut self, game: &Game, clock: &Clock) {
        let programs = self.guessers[0].subjects.each_ref().map(|it| &it.program);
        let restructured = programs.map(|it| ir::simplify(it, &ir::RESTRUCTURING));
        let is_same = |a: &Program, b: &Program| {
            let mut functions = a.functions.iter().zip(&b.functions);
            functions.all(|(a, b)| a.ops == b.ops)
        };
        if !(is_same(programs[0], &restructured[0]) && is_same(programs[1], &restructured[1])) {
            let subjects =
                Subject::both(restructured, &game.ty, self.input.as_ref(), &game.choices);
            self.guessers
                .extend(subjects.map(|it| Guesser::new(it, clock)));
        }
        if let Some(sources) = without_fast_paths(game, &game.programs)
            && let Some(programs) = simplified(game, &sources, clock)
        {
            let subjects = Subject::both(programs, &game.ty, self.input.as_ref(), &game.choices);
            self.guessers
                .extend(subjects.map(|it| Guesser::new(it, clock)));
        }
        if let Some(session) = &game.session
            && (!session.is_of_one_call
                || self.guessers[0].subjects.iter().all(Subject::is_stateless))
            && let slow = without_fast_paths(game, &session.programs)
            && let Some(programs) =
                simplified(game, slow.as_ref().unwrap_or(&session.programs), clock)
        {
            let subjects = Subject::both(programs, &session.ty, None, &game.choices);
            self.guessers
                .extend(subjects.map(|it| Guesser::new(it, clock)));
        }
    }
}

/// A sort is then an insertion sort, and a search of a `BTreeMap` a scan. Nothing if that changes neither side, or if one is
/// written by hand, and so may do anything behind `fast_path`.
fn without_fast_paths(game: &Game, sources: &[Program; 2]) -> Option<[Program; 2]> {
    if game.is_contextual() {
        return None;
    }
    match sources.each_ref().map(ir::without_fast_paths) {
        [None, None] => None,
        [left, right] => Some([
            left.unwrap_or_else(|| sources[0].clone()),
            right.unwrap_or_else(|| sources[1].clone()),
        ]),
    }
}
