//! Which inputs a verdict is about, and how a user may narrow them next.

use serde::{Deserialize, Serialize};

use crate::{Ints, Sources};

/// The default leaves every input in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// Rust expressions of the left side's parameters.
    pub assumptions: Vec<String>,
    /// Whether inputs on which the left side panics or runs forever are set aside.
    pub where_left_returns: bool,
}

impl Conditions {
    /// What a verdict under them must say.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.assumptions.is_empty() {
            notes.push(format!("Assuming {}.", quote_all(&self.assumptions)));
        }
        if self.where_left_returns {
            notes
                .push("Inputs on which the left side panics or runs forever are set aside.".into());
        }
        notes
    }
}

/// As in "`a` and `b`".
pub fn quote_all(assumptions: &[String]) -> String {
    let quoted: Vec<_> = assumptions
        .iter()
        .map(|text| format!("`{}`", text.trim()))
        .collect();
    quoted.join(" and ")
}

/// A question that may be worth asking after a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NextStep {
    /// An imperative phrase, fit for a button.
    pub label: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Assume(String),
    WhereLeftReturns,
    /// Swaps the sides, and then does as `WhereLeftReturns` does.
    WhereRightReturns,
    Wrap,
}

impl Change {
    pub fn apply(&self, sources: &mut Sources) {
        match self {
            Change::Assume(assumption) => sources.conditions.assumptions.push(assumption.clone()),
            Change::WhereLeftReturns => sources.conditions.where_left_returns = true,
            Change::WhereRightReturns => {
                std::mem::swap(&mut sources.left, &mut sources.right);
                sources.conditions.where_left_returns = true;
            }
            Change::Wrap => sources.ints = Ints::Wrapping,
        }
    }
}
