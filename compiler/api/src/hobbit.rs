//! The bodies of `POST /api/hobbit`. Their fields may only grow.

use serde::{Deserialize, Serialize};

use crate::Verdict;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub pair: String,
    /// The one bound to try. Without it the bound is raised in steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub verdict: Verdict,
    /// The bound of the last run that finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<u32>,
    /// Hobbit's account of a difference: its moves, and its model if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Answer {
    pub fn error(reason: impl Into<String>) -> Answer {
        Answer {
            verdict: Verdict::Error,
            bound: None,
            trace: None,
            reason: Some(reason.into()),
        }
    }
}

/// The note on a difference that Hobbit's coarser meaning may not see.
pub const HIDDEN_FROM_HOBBIT: &str = "Hobbit may call this pair equivalent: it takes a panic, an exit and an \
    endless loop for the same, and ignores the calls and the text before them.";
