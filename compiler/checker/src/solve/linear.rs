//! Refutes formulas of linear integer arithmetic, of any range and without Z3.
//!
//! A SAT solver picks truth values for the comparisons. Those that the formula needs go to Fourier and Motzkin's
//! elimination, and if they contradict each other the solver learns which. For `x < n && !(x + 1 <= n)` it is given
//! `x - n <= -1` and `n - x <= 0`, whose sum `0 <= -1` is false. Whatever is not linear is an unknown, which is equal to
//! another of its kind where their operands are equal.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use bils::Int;
use rustc_hash::{FxHashMap, FxHashSet};

use super::eliminate::{Inequality, contradiction};
use super::{divisions, ones};
use crate::clock::{Clock, Steps};
use crate::term::{BitOp, Linear, Node, Postorder, Sort, Term, Terms};

const MAX_CONFLICTS: usize = 400;
/// Of the pairs of unknowns that may be equal, only so many are tied together.
const MAX_CONGRUENCES: usize = 200;
/// The prices of encoding a node, and of a call of the SAT solver.
const NODE: Steps = 400;
const ROUND: Steps = 10_000;

/// Whether the formula is shown never to hold.
pub(crate) fn refutes(terms: &mut Terms, formula: Term, clock: &Clock) -> bool {
    let (formula, postorder) = with_laws(terms, formula);
    clock.spend(NODE * postorder.nodes.len() as Steps);
    let mut search = Search {
        terms,
        solver: BasicSolver::default(),
        literals: FxHashMap::default(),
        bounds: FxHashMap::default(),
    };
    for term in postorder.nodes {
        if search.terms.sort(term) == Sort::Bool {
            search.encode(term);
        }
    }
    search
        .solver
        .add_clause_reuse(&mut vec![search.literals[&formula]]);
    for _ in 0..MAX_CONFLICTS {
        if clock.expired() {
            break;
        }
        clock.spend(ROUND);
        if search.solver.solve_limited(&[]) == lbool::FALSE {
            return true;
        }
        let (inequalities, reasons) = search.needed(formula);
        let Some(core) = contradiction(inequalities, clock) else {
            return false;
        };
        let mut clause = core.into_iter().map(|reason| !reasons[reason]).collect();
        search.solver.add_clause_reuse(&mut clause);
    }
    false
}

/// A formula that can hold if this one can, with what is known of its other operations, and its nodes.
fn with_laws(terms: &mut Terms, formula: Term) -> (Term, Postorder) {
    let mut postorder = Postorder::new(terms, [formula]);
    let abstracted = ones::abstracted(terms, formula, &postorder);
    if abstracted != formula {
        postorder = Postorder::new(terms, [abstracted]);
    }
    let laws = [
        congruences(terms, &postorder.nodes),
        divisions::quotient_laws(terms, &postorder.nodes),
    ];
    let whole = terms.all([abstracted].into_iter().chain(laws));
    if whole != abstracted {
        postorder = Postorder::new(terms, [whole]);
    }
    (whole, postorder)
}

/// That two applications of one function are equal where their operands are, and that `a & b` exceeds neither.
fn congruences(terms: &mut Terms, nodes: &[Term]) -> Term {
    let mut applications: Vec<(Term, Vec<Term>)> = Vec::new();
    let mut laws = Vec::new();
    for &term in nodes {
        let node = terms.node(term).clone();
        if !(node.is_costly() || matches!(node, Node::Entry(..) | Node::Float(..))) {
            continue;
        }
        let mut operands = Vec::new();
        node.for_each_part(|part| operands.push(part));
        if let Node::Bits(BitOp::And, a, b, _) = node {
            laws.extend([terms.at_most(term, a), terms.at_most(term, b)]);
        }
        for (other, others) in &applications {
            let (is_alike, commutes) = match (&node, terms.node(*other)) {
                (Node::Entry(a, _), Node::Entry(b, _)) => (a == b, false),
                (Node::Product(a), Node::Product(b)) => (a.len() == b.len(), true),
                (Node::Quotient(..), Node::Quotient(..))
                | (Node::Remainder(..), Node::Remainder(..)) => (true, false),
                (Node::Bits(a, .., m), Node::Bits(b, .., n)) => ((a, m) == (b, n), true),
                (Node::Float(a, m, _), Node::Float(b, n, _)) => ((a, m) == (b, n), false),
                _ => (false, false),
            };
            if !is_alike || laws.len() >= MAX_CONGRUENCES {
                continue;
            }
            let reversed = Vec::from_iter(others.iter().rev().copied());
            for others in [others, &reversed]
                .into_iter()
                .take(1 + usize::from(commutes))
            {
                let equations: Vec<_> = operands
                    .iter()
                    .zip(others)
                    .map(|(a, b)| terms.equal(*a, *b))
                    .collect();
                let (premise, conclusion) = (terms.all(equations), terms.equal(term, *other));
                let law = terms.implies(premise, conclusion);
                laws.extend(terms.value(law).is_none().then_some(law));
            }
        }
        applications.push((term, operands));
    }
    terms.all(laws)
}

struct Search<'a> {
    terms: &'a mut Terms,
    solver: BasicSolver,
    literals: FxHashMap<Term, Lit>,
    /// For each term, its upper bounds in ascending order, each with the literal that says that it holds.
    bounds: FxHashMap<Term, Vec<(Int, Lit)>>,
}

/// What a model of the clauses says of the integers.
#[derive(Default)]
struct Needs {
    inequalities: Vec<Inequality>,
    /// The literals that the inequalities' reasons are indices into.
    reasons: Vec<Lit>,
    pending: Vec<Term>,
}

impl Needs {
    /// Notes that the sum is at most 0.
    fn add(&mut self, sum: Linear, reason: Option<Lit>) {
        self.pending.extend(sum.parts.iter().map(|(part, _)| *part));
        let reasons = Vec::from_iter(reason.map(|_| self.reasons.len()));
        self.reasons.extend(reason);
        self.inequalities.push(Inequality { sum, reasons });
    }

    /// Notes that the sum lies between 0 and `greatest`.
    fn add_range(&mut self, mut sum: Linear, greatest: Int, reason: Option<Lit>) {
        self.add(negated(&sum), reason);
        sum.constant -= greatest;
        self.add(sum, reason);
    }
}

fn negated(sum: &Linear) -> Linear {
    let mut opposite = Linear::default();
    opposite.add(sum, &Int::NEG_ONE);
    opposite
}

fn only(term: Term) -> Linear {
    Linear {
        parts: vec![(term, Int::ONE)],
        constant: Int::ZERO,
    }
}

impl Search<'_> {
    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn conjunction(&mut self, a: Lit, b: Lit) -> Lit {
        let both = self.fresh();
        for mut clause in [vec![!both, a], vec![!both, b], vec![both, !a, !b]] {
            self.solver.add_clause_reuse(&mut clause);
        }
        both
    }

    /// A tighter bound implies a looser one.
    fn at_most(&mut self, term: Term, bound: Int) -> Lit {
        let known = self.bounds.get(&term).map_or(&[][..], Vec::as_slice);
        let place = match known.binary_search_by(|(other, _)| other.cmp(&bound)) {
            Ok(place) => return known[place].1,
            Err(place) => place,
        };
        let (tighter, looser) = (
            known[..place].last().map(|it| it.1),
            known.get(place).map(|it| it.1),
        );
        let literal = self.fresh();
        for (from, to) in tighter
            .map(|it| (it, literal))
            .into_iter()
            .chain(looser.map(|it| (literal, it)))
        {
            self.solver.add_clause_reuse(&mut vec![!from, to]);
        }
        self.bounds
            .entry(term)
            .or_default()
            .insert(place, (bound, literal));
        literal
    }

    /// Its parts must have been encoded.
    fn encode(&mut self, formula: Term) {
        let literal = match self.terms.node(formula).clone() {
            Node::Not(inner) => !self.literals[&inner],
            Node::And(a, b) => self.conjunction(self.literals[&a], self.literals[&b]),
            Node::AtMost(term, bound) => self.at_most(term, bound),
            Node::Equals(term, value) => {
                let (below, within) = (self.at_most(term, &value - 1), self.at_most(term, value));
                self.conjunction(!below, within)
            }
            Node::Constant(_, value) => {
                let literal = self.fresh();
                self.solver
                    .add_clause_reuse(&mut vec![literal ^ value.is_zero()]);
                literal
            }
            _ => self.fresh(),
        };
        self.literals.insert(formula, literal);
    }

    fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// The inequalities that make the formula true in the solver's model, with the definitions of their unknowns.
    fn needed(&mut self, formula: Term) -> (Vec<Inequality>, Vec<Lit>) {
        let mut needs = Needs {
            pending: vec![formula],
            ..Needs::default()
        };
        let mut seen = FxHashSet::default();
        while let Some(term) = needs.pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            match self.terms.node(term).clone() {
                Node::Not(inner) => needs.pending.push(inner),
                Node::And(a, b) if self.holds(self.literals[&term]) => needs.pending.extend([a, b]),
                Node::And(a, b) => {
                    let fails = |part: Term| !self.holds(self.literals[&part]);
                    let is_settled = fails(b) && seen.contains(&b);
                    needs
                        .pending
                        .push(if fails(a) && !is_settled { a } else { b });
                }
                Node::AtMost(subject, bound) => self.need_bound(&mut needs, subject, bound),
                Node::Equals(subject, value) => {
                    self.need_bound(&mut needs, subject, &value - 1);
                    self.need_bound(&mut needs, subject, value);
                }
                _ if self.terms.sort(term) == Sort::Bool => {}
                node => self.define(&mut needs, term, node),
            }
        }
        (needs.inequalities, needs.reasons)
    }

    fn need_bound(&mut self, needs: &mut Needs, subject: Term, bound: Int) {
        let literal = self.at_most(subject, bound.clone());
        let mut excess = self.terms.linear(subject);
        excess.constant -= bound;
        if self.holds(literal) {
            needs.add(excess, Some(literal));
        } else {
            excess.constant -= 1;
            needs.add(negated(&excess), Some(!literal));
        }
    }

    fn define(&mut self, needs: &mut Needs, term: Term, node: Node) {
        let range = self.terms.range(term).clone();
        if let Some(low) = range.low {
            needs.add(
                Linear {
                    constant: low,
                    ..negated(&only(term))
                },
                None,
            );
        }
        if let Some(high) = range.high {
            needs.add(
                Linear {
                    constant: -high,
                    ..only(term)
                },
                None,
            );
        }
        // `value` less a multiple of the term.
        let rest = |mut value: Linear, multiple: &Int| {
            value.add(&only(term), &-multiple);
            value
        };
        match node {
            Node::Ite(condition, then, otherwise) => {
                let literal = self.literals[&condition];
                let (arm, reason) = if self.holds(literal) {
                    (then, literal)
                } else {
                    (otherwise, !literal)
                };
                needs.add_range(
                    rest(self.terms.linear(arm), &Int::ONE).tidied(),
                    Int::ZERO,
                    Some(reason),
                );
                needs.pending.push(condition);
            }
            Node::Sum(sum) => needs.add_range(rest(sum, &Int::ONE).tidied(), Int::ZERO, None),
            Node::Div(dividend, divisor) => needs.add_range(
                rest(self.terms.linear(dividend), &divisor).tidied(),
                divisor - 1,
                None,
            ),
            Node::Mod(dividend, divisor) => {
                let quotient = self.terms.div(dividend, &divisor);
                let mut sum = rest(self.terms.linear(dividend), &Int::ONE);
                sum.add(&self.terms.linear(quotient), &-divisor);
                needs.add_range(sum.tidied(), Int::ZERO, None);
            }
            _ => {}
        }
    }
}
