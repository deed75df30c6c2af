//! Whether a formula can hold. The cheapest engine that can tell is asked first.

mod bdd;
mod blast;
mod cases;
mod circuit;
mod divisions;
mod eliminate;
mod enumerate;
mod float;
mod linear;
mod ones;
mod order;
mod sat;
mod selector;
mod sweep;
#[cfg(test)]
mod tests;
mod threshold;
pub(crate) mod z3;

use bils::Int;
use rustc_hash::FxHashMap;

pub(crate) use linear::refutes;

use crate::clock::{Clock, MILLION, Steps};
use crate::sampler::Sampler;
use crate::term::{FALSE, Model, Node, Postorder, Range, Sort, Term, Terms};

/// How many node evaluations are spent on guessing a model.
const GUESSING_WORK: usize = 20_000;
const MAX_GUESSES: usize = 24;
/// With fewer integers that are only moved and compared, the exact engines are quick enough.
const MANY_ORDERED: usize = 16;
/// A query with less time is a small one, such as those of sweeping itself.
const SWEEPING_TIME: Steps = 160 * MILLION;
const MANY_GATES: usize = 3000;
const MAX_ENTRIES: usize = 64;
const WIDE_BITS: usize = 10;
/// What the linear solver may take before the circuit is made.
const ELIMINATION: Steps = 10 * MILLION;
/// Each engine first gets this long, and then four times as long in each round.
const FIRST_SLICE: Steps = 15 * MILLION;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Possible(Model),
    Impossible,
    Unknown,
}

/// A model is evaluated before it is given, so no engine's `Possible` is taken on trust.
pub(crate) fn solve(terms: &mut Terms, formula: Term, clock: &mut Clock) -> Answer {
    if formula == FALSE {
        return Answer::Impossible;
    }
    terms.settle(clock);
    let answer = solve_narrowed(terms, formula, clock);
    terms.settle(clock);
    match answer {
        Answer::Possible(model) if terms.evaluate(&[formula], &model) != Some(vec![Int::ONE]) => {
            Answer::Unknown
        }
        answer => answer,
    }
}

/// Gives each variable the range that the formula confines it to, and each table entry a variable.
fn solve_narrowed(terms: &mut Terms, formula: Term, clock: &mut Clock) -> Answer {
    let Some(bounds) = terms.bounds(formula) else {
        return Answer::Impossible;
    };
    let postorder = Postorder::new(terms, [formula]);
    let entries: Vec<_> = postorder
        .unknowns(terms)
        .filter_map(|unknown| match *terms.node(unknown) {
            Node::Entry(table, index) => Some((unknown, table, index)),
            _ => None,
        })
        .collect();
    if entries.len() > MAX_ENTRIES {
        return Answer::Unknown;
    }
    let mut formula = formula;
    for (position, &(entry, table, index)) in entries.iter().enumerate() {
        for &(other, _, other_index) in entries[..position].iter().filter(|other| other.1 == table)
        {
            let (same_index, same_value) =
                (terms.equal(index, other_index), terms.equal(entry, other));
            let consistent = terms.implies(same_index, same_value);
            formula = terms.and(formula, consistent);
        }
    }
    let entry_ranges: Vec<_> = entries
        .iter()
        .map(|(entry, ..)| (*entry, terms.range(*entry).clone()))
        .collect();
    let narrowed = bounds.into_iter().chain(entry_ranges);
    let stand_ins: FxHashMap<_, _> = narrowed
        .map(|(old, range)| (old, terms.variable(terms.sort(old), range)))
        .collect();
    let formula = if stand_ins.is_empty() {
        formula
    } else {
        terms.substitute(&[formula], &stand_ins)[0]
    };
    let mut answer = float::solve(terms, formula, clock.left() > SWEEPING_TIME, clock);
    if let Answer::Possible(model) = &mut answer {
        for (old, new) in stand_ins {
            model.insert(old, terms.value_in(model, new));
        }
    }
    answer
}

fn solve_plain(terms: &mut Terms, formula: Term, mut may_sweep: bool, clock: &mut Clock) -> Answer {
    if terms.bounds(formula).is_none() {
        return Answer::Impossible;
    }
    let postorder = Postorder::new(terms, [formula]);
    if let Some(model) = guess(terms, &postorder, formula) {
        return Answer::Possible(model);
    }
    terms.settle(clock);
    if let Some(answer) = selector::solve_by_arms(terms, &postorder, formula, clock) {
        return answer;
    }
    // Much holds whatever the products, quotients and bit operations give, and those are slow to reason about.
    let is_costly = |term: &&Term| terms.node(**term).is_costly();
    let costly: Vec<_> = postorder.nodes.iter().filter(is_costly).copied().collect();
    let is_nonlinear = costly
        .iter()
        .any(|term| !matches!(terms.node(*term), Node::Bits(..)));
    if !costly.is_empty() {
        let opaque = costly
            .into_iter()
            .map(|term| (term, terms.variable(Sort::Int, terms.range(term).clone())))
            .collect();
        let laws = divisions::remainder_laws(terms, &postorder);
        let lawful = terms.and(formula, laws);
        let weaker = terms.substitute(&[lawful], &opaque)[0];
        if clock.within(clock.left() / 3, |clock| solve(terms, weaker, clock)) == Answer::Impossible
        {
            return Answer::Impossible;
        }
    }
    let ordered = order::ordered_terms(terms, &postorder);
    if ordered.len() >= MANY_ORDERED {
        let weaker = threshold::weaken(terms, &postorder, &ordered, formula);
        let blasted = blast::blast(terms, &Postorder::new(terms, [weaker]), weaker, clock);
        let answer = blasted
            .map(|blasted| clock.within(clock.left() * 3 / 4, |clock| sat::solve(&blasted, clock)));
        if answer == Some(Answer::Impossible) {
            return Answer::Impossible;
        }
    }
    let reduced = order::reduce(terms, &postorder, &ordered, formula);
    // Values that are only compared have just got few bits, and elimination is slow on their many orders.
    if reduced.is_none()
        && is_wide_and_linear(terms, &postorder)
        && clock.within(ELIMINATION, |clock| refutes(terms, formula, clock))
    {
        return Answer::Impossible;
    }

    let small = reduced.as_ref().map_or(formula, |reduced| reduced.formula);
    let blasted = blast::blast(terms, &Postorder::new(terms, [small]), small, clock);
    let Some(blasted) = blasted else {
        return match z3::solve(terms, &postorder, formula, clock) {
            Answer::Unknown if clock.z3_fault.is_some() => {
                search_in_a_box(terms, &postorder, formula, clock)
            }
            answer => answer,
        };
    };
    let restore = |terms: &Terms, answer| match (answer, &reduced) {
        (Answer::Possible(model), Some(reduced)) => Answer::Possible(reduced.restore(terms, model)),
        (answer, _) => answer,
    };
    let mut slice = FIRST_SLICE + 1000 * blasted.circuit.gates.len() as Steps;
    // A SAT solver seldom gets through wide multipliers.
    let z3_share = if is_nonlinear && blasted.circuit.gates.len() > MANY_GATES {
        16
    } else {
        2
    };
    let mut diagram_may_fit = true;
    let mut may_split = may_sweep && is_nonlinear;
    while !clock.expired() {
        let sat_slice = if clock.z3_leads { slice / 10 } else { slice };
        let mut answer = restore(
            terms,
            clock.within(sat_slice, |clock| sat::solve(&blasted, clock)),
        );
        if answer == Answer::Unknown {
            answer = restore(
                terms,
                clock.within(slice * 4, |clock| enumerate::solve(terms, small, clock)),
            );
        }
        if answer == Answer::Unknown && !clock.expired() && std::mem::take(&mut may_split) {
            answer = clock.within(clock.left() * 2 / 3, |clock| {
                cases::solve_by_cases(terms, &postorder, formula, clock)
            });
        }
        if answer == Answer::Unknown && clock.z3_is_at_hand() {
            answer = clock.within(slice * z3_share, |clock| {
                z3::solve(terms, &postorder, formula, clock)
            });
            clock.z3_leads = answer != Answer::Unknown;
        }
        if answer == Answer::Unknown && !clock.expired() && std::mem::take(&mut may_sweep) {
            let swept = clock.within(clock.left() / 3, |clock| {
                sweep::sweep(terms, &postorder, formula, clock)
            });
            if swept != formula {
                return solve_plain(terms, swept, false, clock);
            }
        }
        if answer == Answer::Unknown && diagram_may_fit {
            (answer, diagram_may_fit) = clock.within(slice, |clock| {
                (restore(terms, bdd::solve(&blasted, clock)), clock.expired())
            });
        }
        if answer != Answer::Unknown {
            return answer;
        }
        slice *= 4;
    }
    Answer::Unknown
}

/// A SAT solver is slow to see through sums of many bits, which elimination takes at once.
fn is_wide_and_linear(terms: &Terms, postorder: &Postorder) -> bool {
    let is_wide_sum = |term: &Term| {
        matches!(terms.node(*term), Node::Sum(_))
            && terms
                .range(*term)
                .bits()
                .is_none_or(|bits| bits > WIDE_BITS)
    };
    let is_linear = |term: &Term| {
        !terms.node(*term).is_costly() && !matches!(terms.node(*term), Node::Float(..))
    };
    postorder.nodes.iter().all(is_linear) && postorder.nodes.iter().any(is_wide_sum)
}

fn guess(terms: &Terms, postorder: &Postorder, formula: Term) -> Option<Model> {
    let literals = postorder
        .nodes
        .iter()
        .filter_map(|term| match terms.node(*term) {
            Node::AtMost(_, value) | Node::Equals(_, value) => Some(value.clone()),
            _ => None,
        });
    let mut sampler = Sampler::new(literals.collect());
    for term in &postorder.nodes {
        if let Node::Float(_, format, _) = terms.node(*term)
            && !sampler.formats.contains(format)
        {
            sampler.formats.push(*format);
        }
    }
    (0..(GUESSING_WORK / postorder.nodes.len()).clamp(2, MAX_GUESSES)).find_map(|_| {
        sampler.begin();
        let values = postorder.evaluate(terms, |unknown| sampler.draw(terms.range(unknown)))?;
        let model = postorder
            .unknowns(terms)
            .map(|unknown| (unknown, values[postorder.position(unknown)].clone()));
        values[postorder.position(formula)]
            .is_one()
            .then(|| model.collect())
    })
}

/// Looks for a model among integers of moderate size. That there is none shows nothing.
fn search_in_a_box(
    terms: &mut Terms,
    postorder: &Postorder,
    formula: Term,
    clock: &mut Clock,
) -> Answer {
    let mut boxed = formula;
    for unknown in postorder.unknowns(terms).collect::<Vec<_>>() {
        let range = terms.range(unknown);
        if range.ends().is_none() {
            let centre = range.nearest(Int::ZERO);
            let inside = terms.within(unknown, &Range::new(&centre - i16::MAX, &centre + i16::MAX));
            boxed = terms.and(boxed, inside);
        }
    }
    let is_boxed = boxed != formula
        && terms.bounds(boxed).is_some_and(|bounds| {
            postorder.unknowns(terms).all(|unknown| {
                bounds
                    .get(&unknown)
                    .unwrap_or(terms.range(unknown))
                    .ends()
                    .is_some()
            })
        });
    match is_boxed.then(|| solve_narrowed(terms, boxed, clock)) {
        Some(Answer::Possible(model)) => Answer::Possible(model),
        _ => Answer::Unknown,
    }
}
