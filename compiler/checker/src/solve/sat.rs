//! A circuit to clauses, for the SAT solver.

use std::cell::Cell;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Answer;
use super::blast::Blasted;
use super::circuit::{Gate, Wire};
use crate::clock::Clock;

/// Some 300 MB.
const MAX_LEARNT_LITERALS: usize = 50_000_000;

struct Limits<'a, 'h> {
    clock: &'a Clock<'h>,
    asked: Cell<u32>,
    stopped: Cell<bool>,
    literals: usize,
}

impl Callbacks for Limits<'_, '_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: batsat::ClauseKind) {
        self.literals += clause.len();
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.literals = self.literals.saturating_sub(clause.len());
    }

    fn stop(&self) -> bool {
        if self
            .asked
            .replace(self.asked.get().wrapping_add(1))
            .is_multiple_of(32)
        {
            self.stopped
                .set(self.clock.expired() || self.literals > MAX_LEARNT_LITERALS);
        }
        self.stopped.get()
    }
}

pub(super) fn solve(blasted: &Blasted, clock: &Clock) -> Answer {
    let limits = Limits {
        clock,
        asked: Cell::new(1),
        stopped: Cell::new(false),
        literals: 0,
    };
    let mut solver = Solver::new(SolverOpts::default(), limits);
    let used = blasted.circuit.cone(blasted.output);
    let literals: Vec<_> = used
        .iter()
        .map(|used| used.then(|| Lit::new(solver.new_var_default(), true)))
        .collect();
    let literal = |wire: Wire| {
        literals[wire.gate()].expect("the cone holds its own inputs") ^ wire.is_negated()
    };
    let mut clause = Vec::new();
    let mut add = |wires: &[Wire]| {
        clause.clear();
        clause.extend(wires.iter().copied().map(literal));
        solver.add_clause_reuse(&mut clause);
    };
    for (index, gate) in blasted
        .circuit
        .gates
        .iter()
        .enumerate()
        .filter(|(index, _)| used[*index])
    {
        let out = Wire::of(index);
        match *gate {
            Gate::Off => add(&[!out]),
            Gate::Input(_) => {}
            Gate::And(a, b) => [&[!out, a][..], &[!out, b], &[out, !a, !b]]
                .into_iter()
                .for_each(&mut add),
            Gate::Xor(a, b) => [[!out, a, b], [!out, !a, !b], [out, !a, b], [out, a, !b]]
                .iter()
                .for_each(|c| add(c)),
            Gate::Select(c, a, b) => {
                let clauses = [
                    [!c, !a, out],
                    [!c, a, !out],
                    [c, !b, out],
                    [c, b, !out],
                    [!a, !b, out],
                    [a, b, !out],
                ];
                clauses.iter().for_each(|clause| add(clause));
            }
        }
    }
    add(&[blasted.output]);
    match solver.solve_limited(&[]) {
        answer if answer == lbool::TRUE => {
            Answer::Possible(blasted.model(|gate| {
                literals[gate].is_some_and(|lit| solver.value_lit(lit) == lbool::TRUE)
            }))
        }
        answer if answer == lbool::FALSE => Answer::Impossible,
        _ => Answer::Unknown,
    }
}
