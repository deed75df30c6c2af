//! Splits a fact by the values of its booleans and enums.
//!
//! An enum is its tag and all its variants' fields, and the fields of the other variants are 0. So a fact about one is
//! told variant by variant. With `next: Option<u16>`, the equation `start = next.0 + next.1 + given - 1` becomes
//!
//! ```text
//! if `next` is None, `start` = `given` - 1
//! if `next` is Some, `start` = the value in `next` + `given`
//! ```

use checker::{Comparison, Variable};

use super::formula::Formula;
use super::names::Named;

/// A fact that falls into more is not told.
const MOST_CASES: usize = 6;

pub(super) struct Case {
    conditions: Vec<String>,
    /// None if the conditions never hold together.
    pub conclusion: Option<String>,
}

/// One for each way that the booleans and the tags in an implication can be.
pub(super) fn by_cases(
    name: &impl Fn(&Variable) -> Option<Named>,
    comparisons: &[Comparison],
) -> Option<Vec<Case>> {
    let (mut selectors, mut names_sides): (Vec<Named>, bool) = Default::default();
    for variable in comparisons
        .iter()
        .flat_map(|it| &it.monomials)
        .flat_map(|it| &it.1)
    {
        let named = name(variable)?;
        names_sides |= named.is_ambiguous;
        let selector = match (&named.variant, named.cases()) {
            (None, Some(_)) => named,
            (None, None) if named.is_number() => continue,
            (Some((tag, _)), None) if named.is_number() => name(tag)?,
            _ => return None,
        };
        if !selectors.iter().any(|it| it.is_at(&selector.variable)) {
            selectors.push(selector);
        }
    }
    let mut choices = vec![Vec::new()];
    for selector in &selectors {
        // The second variant of an `Option` has the value.
        let values = usize::from(selector.is_slot)..selector.cases()?.len();
        choices = Vec::from_iter(
            choices
                .iter()
                .flat_map(|it| values.clone().map(|value| [it, &[value][..]].concat())),
        );
        if choices.len() > MOST_CASES {
            return None;
        }
    }
    let mut told = Vec::new();
    for choice in choices {
        let chosen =
            |variable: &Variable| Some(choice[selectors.iter().position(|it| it.is_at(variable))?]);
        let value = |variable: &Variable| {
            let named = name(variable).expect("each was named above");
            match (chosen(&named.variable), &named.variant) {
                (Some(value), _) => Ok(value),
                (_, Some((tag, variant))) if chosen(tag) != Some(*variant) => Ok(0),
                _ => Err((named.variable.side, named.phrase(names_sides))),
            }
        };
        let mut conditions = Vec::new();
        for (selector, value) in selectors.iter().zip(&choice).filter(|it| !it.0.is_slot) {
            conditions.push(format!(
                "{} is {}",
                selector.phrase(names_sides),
                selector.cases()?[*value]
            ));
        }
        let formulas = Vec::from_iter(comparisons.iter().map(|it| Formula::new(it, &value)));
        let (last, others) = formulas.split_last()?;
        if last.truth() == Some(true) || others.iter().any(|it| it.truth() == Some(false)) {
            continue;
        }
        conditions.extend(
            others
                .iter()
                .filter(|it| it.truth().is_none())
                .map(Formula::to_string),
        );
        if last.truth().is_none() || !conditions.is_empty() {
            let conclusion = last.truth().is_none().then(|| last.to_string());
            told.push(Case {
                conditions,
                conclusion,
            });
        }
    }
    Some(told)
}

/// Those that are about what never happens are left out.
pub(super) fn sentences(cases: &[Case]) -> Vec<String> {
    let mut told = Vec::new();
    for case in cases {
        let rules_out = |other: &Case| {
            other.conclusion.is_none()
                && other
                    .conditions
                    .iter()
                    .all(|it| case.conditions.contains(it))
        };
        let conditions = case.conditions.join(" and ");
        told.push(match (&case.conclusion, &case.conditions[..]) {
            (Some(_), _) if cases.iter().any(rules_out) => continue,
            (Some(conclusion), []) => conclusion.clone(),
            (Some(conclusion), _) => format!("if {conditions}, {conclusion}"),
            (None, _) => format!("it never happens that {conditions}"),
        });
    }
    told
}
