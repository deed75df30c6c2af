//! Calling the methods of a type, or the closures that a function returns, on both sides and a call at a time.

use serde::{Deserialize, Serialize};

use crate::{Parameter, Report, Trace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// The label of an [`Offer`].
    pub callee: String,
    pub arguments: Vec<String>,
}

/// A call that can be made next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// With the names of its parameters, as in `c.add(n)`.
    pub label: String,
    pub parameters: Vec<Parameter>,
}

/// What came of a list of calls. It ends where the sides part, or one of them does not return.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub rounds: Vec<Round>,
    /// Why the next call of the list could not be made.
    pub fault: Option<String>,
    pub offers: Vec<Offer>,
    pub remark: Option<String>,
    /// The verdict on the pair, if these calls are enough to refute it.
    pub report: Option<Box<Report>>,
    /// Of the last call.
    pub traces: [Trace; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// With its arguments, as in `c.add(3)`.
    pub call: String,
    pub outcomes: [String; 2],
    /// Each side's private state afterwards, as names and values, as far as it is known.
    pub states: [Vec<(String, String)>; 2],
}
