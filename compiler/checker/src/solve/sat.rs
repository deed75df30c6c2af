//! A circuit to clauses, for the SAT solver.

use std::cell::Cell;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Answer;
use super::blast::Blasted;
use super::circuit::{Gate, Wire};
use crate::clock::{Clock, Steps};

/// Some 300 MB.
const MAX_LEARNT_LITERALS: usize = 50_000_000;
/// The prices of a gate's clauses, of a decision, and of a propagation.
const GATE: Steps = 250;
const DECISION: Steps = 300;
const PROPAGATION: Steps = 65;
const FIRST_DECISIONS: u64 = 500;

struct Limits<'a, 'h> {
    clock: &'a Clock<'h>,
    /// How many more decisions this stint may make.
    decisions: Cell<u64>,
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
        let left = self.decisions.get().saturating_sub(1);
        let is_over = left.is_multiple_of(32)
            && ((self.clock.is_late)() || self.literals > MAX_LEARNT_LITERALS);
        self.decisions.set(if is_over { 0 } else { left });
        self.decisions.get() == 0
    }
}

/// The solver tells its propagations only when it stops. So it runs in stints that grow, and the pace so far
/// says how long a stint the budget still pays for.
fn in_stints(solver: &mut Solver<Limits>, clock: &Clock) -> lbool {
    let (mut stint, mut paid) = (FIRST_DECISIONS, 0);
    loop {
        solver.cb().decisions.set(stint);
        let answer = solver.solve_limited(&[]);
        let cost = DECISION * solver.num_decisions() + PROPAGATION * solver.num_propagations();
        let pace = ((cost - paid) / stint).max(DECISION);
        clock.spend(cost - paid);
        paid = cost;
        if answer != lbool::UNDEF || clock.expired() || solver.cb().literals > MAX_LEARNT_LITERALS {
            return answer;
        }
        stint = (stint * 3).min(clock.left() / pace + FIRST_DECISIONS / 4);
    }
}

pub(super) fn solve(blasted: &Blasted, clock: &Clock) -> Answer {
    let limits = Limits {
        clock,
        decisions: Cell::new(0),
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
    clock.spend(GATE * solver.num_vars() as Steps);
    match in_stints(&mut solver, clock) {
        answer if answer == lbool::TRUE => {
            Answer::Possible(blasted.model(|gate| {
                literals[gate].is_some_and(|lit| solver.value_lit(lit) == lbool::TRUE)
            }))
        }
        answer if answer == lbool::FALSE => Answer::Impossible,
        _ => Answer::Unknown,
    }
}
