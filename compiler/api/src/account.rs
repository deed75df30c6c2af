//! Why two sides are the same, or how far a proof of it came.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Place, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    /// A sentence. Code stands between backticks, here and in the invariants.
    pub text: String,
    /// The code that it is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excerpts: Vec<Excerpt>,
    /// What was proved to hold there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub invariants: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RemarkKind {
    /// The sides' texts differ here.
    Changed,
    /// No invariant was needed.
    Paths,
    Loop,
    Recursion,
    /// What relates the sides' private states.
    State,
    /// The proof came no further.
    Stuck,
}

impl RemarkKind {
    pub fn name(self) -> &'static str {
        match self {
            RemarkKind::Changed => "changed",
            RemarkKind::Paths => "paths",
            RemarkKind::Loop => "loop",
            RemarkKind::Recursion => "recursion",
            RemarkKind::State => "state",
            RemarkKind::Stuck => "stuck",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub side: Side,
    pub place: Place,
    pub last_line: u32,
}

impl fmt::Display for Excerpt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (side, first, last) = (self.side.name(), self.place.line, self.last_line);
        if first == last {
            write!(out, "{side} line {first}")
        } else {
            write!(out, "{side} lines {first}-{last}")
        }
    }
}
