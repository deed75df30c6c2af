//! Guesses what holds in every turn of a summarised loop, alone or together with another.
//!
//! Two loops are aligned so that they read the same item. If one reads `v[k]` and pushes some items to `w`, and the other
//! reads `w[j]`, then turn `k` goes with the turn `j` that is the length of `w`. There their variables may be equal.

use bils::Int;
use rustc_hash::FxHashMap;

use crate::lockstep::relations::State;
use crate::lockstep::summary::{Series, Summary};
use crate::lockstep::universals::{Access, split, with_value};
use crate::lockstep::utf8::CONTINUATION;
use crate::symbolic::Value;
use crate::term::{BitOp, Node, Range, Sort, TRUE, Term, Terms, ZERO, bit_length, gcd};

/// Of each loop's variables and items, so many are compared.
const MOST_COMPARED: usize = 5;

/// Claims about the turn of the first loop, to be shown by induction up to its present one.
pub(in crate::lockstep) struct Conjecture {
    /// The loops whose facts it rests on, by their positions.
    pub loops: Vec<usize>,
    pub claims: Vec<Term>,
    /// Entries that the step of the induction is likely to need facts about.
    pub hints: Vec<Term>,
}

/// Where a loop is while the first is at its turn.
#[derive(Clone)]
struct Alignment {
    loops: Vec<usize>,
    turn: Term,
    /// That the others get so far.
    conditions: Vec<Term>,
}

/// How far each of its integers gets, what it keeps of its remainder, and that a flag stays once it is set.
pub(in crate::lockstep) fn of_one(
    terms: &mut Terms,
    all: &[Summary],
    own: usize,
) -> Vec<Conjecture> {
    let (summary, mut conjectures) = (&all[own], Vec::new());
    let (turn, turns) = (summary.turn, summary.turns);
    conjectures.push(Conjecture {
        loops: vec![own],
        claims: boundaries(terms, summary),
        hints: summary.accesses.clone(),
    });
    for series in &summary.series {
        let Some(next) = series.next else {
            continue;
        };
        // That it never goes back is shown backwards, from the present turn.
        let back = terms.subtract(turns, turn);
        let [earlier, present] = [back, turns].map(|at| with_value(terms, series.value, turn, at));
        let mut add = |claims, hints| {
            conjectures.push(Conjecture {
                loops: vec![own],
                claims,
                hints,
            })
        };
        if terms.sort(next) == Sort::Bool {
            add(
                vec![
                    terms.implies(earlier, present),
                    terms.implies(present, earlier),
                ],
                Vec::new(),
            );
            continue;
        }
        let steps = steps(terms, next, series.value);
        let ranges = steps.iter().map(|step| terms.range(*step).clone());
        let range = ranges.reduce(|a, b| a.hull(&b)).unwrap_or(Range::ALL);
        add(
            growth(terms, summary, series, &steps, &range),
            summary.accesses.clone(),
        );
        add(bit_counts(terms, summary, series), Vec::new());
        if range.is_natural() {
            add(vec![terms.at_most(earlier, present)], Vec::new());
        }
    }
    conjectures
}

/// That a loop which takes up a varying number of bytes is at the start of a character.
fn boundaries(terms: &mut Terms, summary: &Summary) -> Vec<Term> {
    let mut claims = Vec::new();
    for byte in &summary.accesses {
        if let Node::Entry(_, index) = *terms.node(*byte)
            && *terms.range(*byte) == Range::new(0, u8::MAX)
            && split(terms, index, summary.turn).is_none()
            && moves_steadily(terms, summary, index)
        {
            let continues = terms.within(*byte, &Range::new(CONTINUATION.0, CONTINUATION.1));
            let starts = terms.not(continues);
            claims.push(terms.implies(summary.goes_on, starts));
        }
    }
    claims
}

/// Where each turn shifts a bit out of a number or clears one: that the bits which are gone have been counted.
fn bit_counts(terms: &mut Terms, summary: &Summary, series: &Series) -> Vec<Term> {
    let takes_bits = series.next.is_some_and(|next| match terms.node(next) {
        Node::Div(dividend, _) => *dividend == series.value,
        node => matches!(node, Node::Bits(BitOp::And, ..)),
    });
    let range = terms.range(series.value);
    let bits = match &range.high {
        Some(high) if takes_bits && range.is_natural() => bit_length(high),
        _ => return Vec::new(),
    };
    let [first, now] = [series.first, series.value].map(|value| terms.count_ones(value, bits));
    let gone = terms.subtract(first, now);
    let mut counts = vec![summary.turn];
    for other in summary.series.iter().filter(|it| it.leaf != series.leaf) {
        if terms.sort(other.value) == Sort::Int {
            counts.push(terms.subtract(other.value, other.first));
        }
    }
    counts
        .into_iter()
        .map(|count| terms.equal(count, gone))
        .collect()
}

/// What a turn adds, on each of its paths.
fn steps(terms: &mut Terms, next: Term, current: Term) -> Vec<Term> {
    let (mut pending, mut steps) = (vec![next], Vec::new());
    while let Some(next) = pending.pop() {
        match *terms.node(next) {
            Node::Ite(_, a, b) if steps.len() + pending.len() < 16 => pending.extend([a, b]),
            _ => steps.push(terms.subtract(next, current)),
        }
    }
    steps
}

fn growth(
    terms: &mut Terms,
    summary: &Summary,
    series: &Series,
    steps: &[Term],
    range: &Range,
) -> Vec<Term> {
    let change = terms.subtract(series.value, series.first);
    let mut claims = Vec::new();
    let is_modest = |end: &&Int| Range::new(i32::MIN, u32::MAX).contains(end);
    if let Some(low) = range.low.as_ref().filter(is_modest) {
        let least = terms.scale(summary.turn, low.clone());
        claims.push(terms.at_most(least, change));
    }
    // An assumption may leave only the least step, as it does for the characters of an ASCII text.
    for high in [&range.high, &range.low]
        .into_iter()
        .flatten()
        .filter(is_modest)
    {
        let most = terms.scale(summary.turn, high.clone());
        claims.push(terms.at_most(change, most));
    }
    let constants: Option<Vec<&Int>> = steps.iter().map(|step| terms.value(*step)).collect();
    let divisor = constants
        .into_iter()
        .flatten()
        .fold(Int::ZERO, |divisor, step| gcd(&divisor, step));
    if divisor > Int::ONE {
        let remainder = terms.modulo(change, &divisor);
        claims.push(terms.equal(remainder, ZERO));
    }
    claims
}

/// That in each turn a variable is what a history holds at that length.
pub(in crate::lockstep) fn of_histories(
    terms: &mut Terms,
    all: &[Summary],
    own: usize,
    state: &State,
) -> Conjecture {
    let (summary, mut claims) = (&all[own], Vec::new());
    for (history, entries) in &state.histories {
        let (Some(list), Value::Scalar(entry)) =
            (state.list(history.list), terms.item(entries, summary.turn))
        else {
            continue;
        };
        let is_held = terms.at_most(summary.turn, list.length);
        for series in &summary.series {
            if terms.sort(series.value) == terms.sort(entry) {
                let is_same = terms.equal(series.value, entry);
                claims.push(terms.implies(is_held, is_same));
            }
        }
    }
    Conjecture {
        loops: vec![own],
        claims,
        hints: summary.accesses.clone(),
    }
}

/// How `follower` may go with `leader`. `index` is a variable for any index.
pub(in crate::lockstep) fn of_two(
    terms: &mut Terms,
    all: &[Summary],
    [leader, follower]: [usize; 2],
    index: Term,
) -> Vec<Conjecture> {
    let start = Alignment {
        loops: vec![leader],
        turn: all[leader].turn,
        conditions: Vec::new(),
    };
    let mut alignments = Vec::from_iter(by_accesses(terms, all, &start, follower));
    let in_step = joined(terms, all, &start, follower, start.turn);
    // Loops that read different items turn for turn are likely to be alike only if they have as many variables.
    let is_alike = all[leader].series.len() == all[follower].series.len();
    if alignments.is_empty() && (is_alike || all[leader].side != all[follower].side)
        || is_alike && alignments[0].turn != in_step.turn
    {
        alignments.push(in_step);
    }
    // The two are also tried the other way round, and if they go the same way, one is enough. The follower is then the one that is ahead.
    alignments.retain(|it| match split(terms, it.turn, start.turn) {
        Some((_, step)) if step < Int::ZERO => true,
        Some((ZERO, _)) => leader > follower,
        Some((lead, _)) => terms.value(lead).is_none_or(|lead| *lead > Int::ZERO),
        None => true,
    });
    let conjecture = |alignment: Alignment| Conjecture {
        claims: relations(
            terms,
            all,
            [&all[leader], &all[follower]],
            &alignment,
            index,
        ),
        loops: alignment.loops,
        hints: all[leader].accesses.clone(),
    };
    alignments.into_iter().map(conjecture).collect()
}

/// The turn of `follower` that takes up the same item, be it by way of lists that other loops of its side have made.
fn by_accesses(
    terms: &mut Terms,
    all: &[Summary],
    start: &Alignment,
    follower: usize,
) -> Option<Alignment> {
    let mut known = vec![start.clone()];
    let is_between = |it: &usize| all[*it].side == all[follower].side && *it != start.loops[0];
    for next in (0..=follower).filter(is_between) {
        let mut latest_first = known.iter().rev();
        let found = latest_first.find_map(|earlier| {
            let turn = meeting(terms, all, earlier, &all[next])?;
            Some(joined(terms, all, earlier, next, turn))
        });
        if next == follower {
            return found;
        }
        known.extend(found);
    }
    None
}

fn meeting(
    terms: &mut Terms,
    all: &[Summary],
    earlier: &Alignment,
    summary: &Summary,
) -> Option<Term> {
    let other = &all[*earlier.loops.last()?];
    for entry in &summary.accesses {
        let Some(access) = Access::new(terms, *entry, summary.turn) else {
            continue;
        };
        for known in &other.accesses {
            if let Node::Entry(table, index) = *terms.node(*known)
                && table == access.table
                && moves_steadily(terms, other, index)
            {
                let index = with_value(terms, index, other.turn, earlier.turn);
                let turn = access.solve(terms, index);
                // A loop that runs the other way has taken the item up already.
                let leader = all[earlier.loops[0]].turn;
                let falls = split(terms, turn, leader).is_some_and(|(_, step)| step < Int::ZERO);
                return Some(terms.offset(turn, u8::from(falls)));
            }
        }
    }
    None
}

/// Whether an index goes by the turn or by a variable, and is not computed as the middle of a range is.
fn moves_steadily(terms: &Terms, summary: &Summary, index: Term) -> bool {
    let is_steady = |part: Term| {
        matches!(terms.node(part), Node::Variable(_))
            || summary.series.iter().any(|it| it.value == part)
    };
    terms
        .linear(index)
        .parts
        .iter()
        .all(|(part, _)| is_steady(*part))
}

fn joined(
    terms: &mut Terms,
    all: &[Summary],
    earlier: &Alignment,
    next: usize,
    turn: Term,
) -> Alignment {
    let mut conditions = earlier.conditions.clone();
    conditions.extend([
        terms.at_most(ZERO, turn),
        terms.at_most(turn, all[next].turns),
    ]);
    conditions.retain(|it| *it != TRUE);
    Alignment {
        loops: [&earlier.loops[..], &[next]].concat(),
        turn,
        conditions,
    }
}

fn relations(
    terms: &mut Terms,
    all: &[Summary],
    [leader, follower]: [&Summary; 2],
    alignment: &Alignment,
    index: Term,
) -> Vec<Term> {
    let quantities = |summary: &Summary| {
        let values = summary.series.iter().map(|it| it.value);
        Vec::from_iter(
            values
                .chain(summary.items.iter().copied())
                .take(MOST_COMPARED),
        )
    };
    let aligned = |terms: &mut Terms, term| with_value(terms, term, follower.turn, alignment.turn);
    let falls = split(terms, alignment.turn, leader.turn).is_some_and(|(_, step)| step < Int::ZERO);
    let mut claims = Vec::new();
    for own in quantities(leader) {
        for other in quantities(follower) {
            // An item stands for a variable of the other loop, as one of a table does for a rolling one.
            let items = [leader.items.contains(&own), follower.items.contains(&other)];
            let is_item = items.contains(&true);
            if items == [true; 2] || is_item && falls {
                continue;
            }
            let other = aligned(terms, other);
            match (terms.sort(own), terms.sort(other)) {
                (a, b) if a != b => {}
                (sort, _) if sort == Sort::Bool || is_item => claims.push(terms.equal(own, other)),
                _ if falls => claims.extend(conserved(terms, all, leader.turn, [own, other])),
                _ => {
                    let difference = terms.subtract(own, other);
                    let first = at_first(terms, all, leader.turn, difference);
                    claims.push(terms.equal(difference, first));
                }
            }
        }
    }
    // While a search goes on, a count or a flag of the other loop may not have changed. Or it may count every turn.
    for (summary, other) in [(leader, follower), (follower, leader)] {
        if !other.series.is_empty() || other.side == summary.side {
            continue;
        }
        for series in &summary.series {
            let value = aligned(terms, series.value);
            claims.push(terms.equal(value, series.first));
            if terms.sort(value) == Sort::Int {
                let counted = terms.add(series.first, leader.turn);
                claims.push(terms.equal(value, counted));
            }
        }
    }
    for (own, length) in &leader.outputs {
        for (other, _) in follower.outputs.iter().filter(|it| it.0.len() == own.len()) {
            for (a, b) in own.iter().zip(other) {
                let (a, b) = (terms.entry(*a, index), terms.entry(*b, index));
                if terms.sort(a) == terms.sort(b) {
                    let (is_inside, is_same) = (terms.less(index, *length), terms.equal(a, b));
                    claims.push(terms.implies(is_inside, is_same));
                }
            }
        }
    }
    let gets_there = terms.all(alignment.conditions.iter().copied());
    let starts_there = if falls {
        with_value(terms, gets_there, leader.turn, ZERO)
    } else {
        TRUE
    };
    let gets_there = terms.and(starts_there, gets_there);
    let claims = claims
        .into_iter()
        .map(|claim| terms.implies(gets_there, claim));
    claims.chain(alignment.conditions.iter().copied()).collect()
}

/// What one has gained the other has yet to gain: exactly, as far as the first one's type holds it, or as an extreme.
fn conserved(terms: &mut Terms, all: &[Summary], turn: Term, [own, other]: [Term; 2]) -> Vec<Term> {
    let is_less = terms.less(own, other);
    let wholes = [
        terms.add(own, other),
        terms.ite(is_less, own, other),
        terms.ite(is_less, other, own),
    ];
    let mut changes = Vec::from_iter(wholes.map(|whole| {
        let first = at_first(terms, all, turn, whole);
        terms.subtract(whole, first)
    }));
    if let Some(size) = terms.range(own).count().filter(|size| *size > Int::ONE) {
        changes.push(terms.modulo(changes[0], &size));
    }
    changes
        .into_iter()
        .map(|change| terms.equal(change, ZERO))
        .collect()
}

/// A term's value before the first turn.
fn at_first(terms: &mut Terms, all: &[Summary], turn: Term, term: Term) -> Term {
    let mut firsts = FxHashMap::default();
    for summary in all {
        for series in &summary.series {
            firsts.insert(
                with_value(terms, series.value, summary.turn, ZERO),
                series.first,
            );
        }
    }
    let term = with_value(terms, term, turn, ZERO);
    // One first value may be the turn at which another is taken.
    let inner = terms.substitute(&[term], &firsts);
    terms.substitute(&inner, &firsts)[0]
}
