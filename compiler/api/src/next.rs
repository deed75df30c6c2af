//! How a user may narrow the inputs after a verdict, to learn more.

use serde::{Deserialize, Serialize};

use crate::{Ints, Sources};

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
