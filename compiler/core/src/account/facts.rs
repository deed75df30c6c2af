//! A proof's facts as sentences. One that needs a value which the user has no name for is left out.

use bils::Int;
use checker::{Access, Comparison, Fact, Relation, Variable};
use mapping::Fields;

use super::cases::{self, Case, by_cases};
use super::names::{Named, Names};

const MOST_FACTS: usize = 200;
const IF_ANY: &str = ", where there is one";

pub(super) fn sentences(names: &Names, facts: &[Fact]) -> Vec<String> {
    let facts = &facts[..facts.len().min(MOST_FACTS)];
    // What has no name may equal something that has one.
    let name = |variable: &Variable| {
        let mut twins = facts.iter().filter_map(|fact| match fact {
            Fact::Equal([own, twin] | [twin, own]) if own == variable => Some(twin),
            _ => None,
        });
        names
            .of(variable)
            .or_else(|| twins.find_map(|twin| names.of(twin)))
    };
    let mut equal = Vec::new();
    for fact in facts {
        if let Fact::Equal([a, b]) = fact
            && let (Some(a), Some(b)) = (name(a), name(b))
            && a.variable != b.variable
        {
            let mut pair = [a.variable, b.variable];
            pair.sort_by_key(|it| it.side);
            equal.push(pair);
        }
    }
    let (mut told, mut cases) = (Vec::new(), Vec::new());
    for pair in &gathered(names, equal.clone()) {
        equality(names, pair, &mut told, &mut cases);
    }
    let is_within = |part: &Variable, whole: &Variable| {
        part.binding == whole.binding && part.path.starts_with(&whole.path)
    };
    for fact in facts {
        match fact {
            Fact::Equal(_) => {}
            Fact::Step(variable, _) if equal.iter().flatten().any(|it| is_within(variable, it)) => {
            }
            Fact::Step(variable, step) => {
                told.extend(names.of(variable).and_then(|it| stepping(&it, step)))
            }
            Fact::Gains([a, b], ratio) => {
                if let (Some(a), Some(b)) = (names.of(a), names.of(b))
                    && [&a, &b]
                        .iter()
                        .all(|it| it.is_number() && it.variant.is_none())
                {
                    let [a, b] = phrases([&a, &b]);
                    told.push(if *ratio == Int::ONE {
                        format!("{a} and {b} have changed by the same amount")
                    } else {
                        format!("{a} has changed by {ratio} times as much as {b}")
                    });
                }
            }
            Fact::Concatenation(whole, parts) => told.extend(concatenation(names, whole, parts)),
            Fact::Implication(comparisons) => {
                cases.extend(by_cases(&name, comparisons).unwrap_or_default())
            }
        }
    }
    // An equation that is told already need not be told again for a case.
    cases.retain(|case| {
        let conclusion = case
            .conclusion
            .as_ref()
            .map(|it| it.replace(" = ", " equals "));
        !conclusion.is_some_and(|own| {
            told.iter()
                .any(|it| *it == own || *it == own.clone() + IF_ANY)
        })
    });
    told.extend(cases::sentences(&cases));
    let mut distinct = Vec::new();
    for sentence in told {
        if !distinct.contains(&sentence) {
            distinct.push(sentence);
        }
    }
    distinct
}

fn phrases(pair: [&Named; 2]) -> [String; 2] {
    let names_sides = pair.iter().any(|it| it.is_ambiguous);
    pair.map(|it| it.phrase(names_sides))
}

fn part_count(fields: &Fields) -> usize {
    match fields {
        Fields::Record(fields) => fields.len(),
        Fields::Array(_, length) => *length,
        Fields::Enum { slots, .. } if !slots.is_empty() => 1 + slots.len(),
        _ => 0,
    }
}

/// Puts two values of one type in place of their parts, if those are all equal, and drops what then follows.
fn gathered(names: &Names, mut equal: Vec<[Variable; 2]>) -> Vec<[Variable; 2]> {
    let is_same =
        |a: &Variable, b: &Variable| (a.side, &a.binding, &a.path) == (b.side, &b.binding, &b.path);
    let has = |all: &[[Variable; 2]], [a, b]: &[Variable; 2]| {
        all.iter()
            .any(|it| is_same(&it[0], a) && is_same(&it[1], b))
    };
    let wholes = |pair: &[Variable; 2]| {
        pair.clone().map(|mut it| {
            it.path.pop();
            it
        })
    };
    let mut next = 0;
    while let Some(pair) = equal.get(next) {
        let whole = wholes(pair);
        if let [Some(a), Some(b)] = whole.each_ref().map(|it| names.of(it))
            && a.fields == b.fields
            && !has(&equal, &whole)
            && part_count(&a.fields) > 0
            && (0..part_count(&a.fields)).all(|index| {
                has(
                    &equal,
                    &whole.each_ref().map(|it| it.then(Access::Part(index))),
                )
            })
        {
            equal.push(whole);
        }
        next += 1;
    }
    let follows = |pair: &[Variable; 2]| {
        let last = pair[0].path.last();
        last.is_some() && last == pair[1].path.last() && has(&equal, &wholes(pair))
    };
    equal
        .iter()
        .filter(|pair| !follows(pair))
        .cloned()
        .collect()
}

/// Values that have the same parts in bils are told field by field, unless they are of one type.
fn equality(names: &Names, pair: &[Variable; 2], told: &mut Vec<String>, cases: &mut Vec<Case>) {
    let [Some(a), Some(b)] = pair.each_ref().map(|it| names.of(it)) else {
        return;
    };
    let parts = |index| pair.each_ref().map(|it| it.then(Access::Part(index)));
    let [left, right] = phrases([&a, &b]);
    match (&*a.fields, &*b.fields) {
        _ if a.is_slot && b.is_slot && !a.is_tag && !b.is_tag => {
            equality(names, &parts(1), told, cases)
        }
        _ if a.is_slot || b.is_slot => {}
        (Fields::Record(own), Fields::Record(other)) if own.len() == other.len() => {
            (0..own.len()).for_each(|index| equality(names, &parts(index), told, cases));
        }
        _ if (a.is_tag || b.is_tag) && a.cases() == b.cases() => {
            told.push(format!("{left} and {right} are the same variant"))
        }
        _ if a.cases().is_some() && (a.is_tag || b.is_tag || a.fields != b.fields) || b.is_tag => {
            let difference = Comparison {
                monomials: vec![
                    (Int::ONE, vec![pair[0].clone()]),
                    (Int::NEG_ONE, vec![pair[1].clone()]),
                ],
                relation: Relation::Equal,
                is_negated: false,
            };
            cases.extend(by_cases(&|it| names.of(it), &[difference]).unwrap_or_default());
        }
        (Fields::Cell(_), _) => {}
        _ if a.fields != b.fields => {}
        _ if a.variant.is_some() || b.variant.is_some() => {
            told.push(format!("{left} equals {right}{IF_ANY}"))
        }
        _ => told.push(format!("{left} equals {right}")),
    }
}

fn concatenation(names: &Names, whole: &Variable, parts: &[(Variable, bool)]) -> Option<String> {
    let list = |variable| {
        let named = names
            .of(variable)
            .filter(|it| *it.fields == Fields::List && it.variant.is_none())?;
        Some(named.phrase(true))
    };
    let mut words = Vec::new();
    for (part, is_reversed) in parts {
        words.push(list(part)? + if *is_reversed { " in reverse" } else { "" });
    }
    if words.is_empty() {
        return None;
    }
    let whole = list(whole)?;
    Some(format!("{whole} holds {}", words.join(", and then ")))
}

fn stepping(named: &Named, step: &Int) -> Option<String> {
    if !named.is_number() || named.variant.is_some() {
        return None;
    }
    let [phrase, _] = phrases([named; 2]);
    Some(if *step < Int::ZERO {
        format!("{phrase} has fallen by {} with each turn", -step)
    } else {
        format!("{phrase} has risen by {step} with each turn")
    })
}
