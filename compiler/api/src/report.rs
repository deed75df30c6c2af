//! The answer to a comparison. `check --json` prints a [`Report`], so its fields may only grow.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{NextStep, Place, Remark, Side, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Equivalent,
    Inequivalent,
    Error,
    Inconclusive,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Equivalent => "equivalent",
            Verdict::Inequivalent => "inequivalent",
            Verdict::Error => "error",
            Verdict::Inconclusive => "inconclusive",
        }
    }

    pub fn is_decided(self) -> bool {
        matches!(self, Verdict::Equivalent | Verdict::Inequivalent)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    /// How it was proved, what stopped the search, or what went wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What a reader must know to take the verdict rightly, such as that overflow was ignored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why the sides are the same, or how far a proof came.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub account: Vec<Remark>,
    /// All those of the account.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub invariants: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<NextStep>,
}

impl Report {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Report {
        Report {
            verdict,
            reason: Some(reason.into()),
            notes: Vec::new(),
            account: Vec::new(),
            invariants: Vec::new(),
            witness: None,
            diagnostics: Vec::new(),
            next: None,
        }
    }

    /// With these remarks added to its account, each once.
    pub fn explained(mut self, remarks: Vec<Remark>) -> Report {
        for remark in remarks {
            if !self.account.contains(&remark) {
                self.invariants.extend(remark.invariants.iter().cloned());
                self.account.push(remark);
            }
        }
        self
    }

    /// Whether all that stands in the way is Rust that is not supported.
    pub fn is_refusal(&self) -> bool {
        !self.diagnostics.is_empty() && self.diagnostics.iter().all(|it| it.is_refusal)
    }

    /// An error whose reason is its first diagnostic.
    pub fn rejected(diagnostics: Vec<Diagnostic>) -> Report {
        let reason = diagnostics
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        Report {
            diagnostics,
            ..Report::new(Verdict::Error, reason)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub side: Side,
    /// The text of the assumption that `place` is in, if it is not in the side's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assumption: Option<String>,
    /// The path of the file that `place` is in, if the side has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,

    pub place: Place,
    /// rustc's code for the same fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub message: String,
    /// Whether the code may be good Rust that is not supported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_refusal: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The other places that have a part in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
}

/// An edit to the error's file that removes an error's cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// What it does, as a button says it.
    pub label: String,
    pub span: Span,
    /// What takes the place of the span.
    pub text: String,
}

impl Repair {
    /// A text that it does not fit stays as it is.
    pub fn applied_to(&self, text: &str) -> String {
        match (
            text.get(..self.span.start as usize),
            text.get(self.span.end as usize..),
        ) {
            (Some(before), Some(after)) => format!("{before}{}{after}", self.text),
            _ => text.to_owned(),
        }
    }
}

impl Diagnostic {
    pub fn new(side: Side, place: Place, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            side,
            assumption: None,
            file: None,
            place,
            code: None,
            message: message.into(),
            is_refusal: false,
            help: None,
            labels: Vec::new(),
            repair: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The path of the file that `place` is in, if the side has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,

    pub place: Place,
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(assumption) = &self.assumption {
            return write!(
                out,
                "the assumption `{assumption}`, column {}: {}",
                self.place.column, self.message
            );
        }
        write!(out, "{}, line {}", self.side.name(), self.place.line)?;
        if let Some(file) = &self.file {
            write!(out, " of {file}")?;
        }
        write!(out, ": {}", self.message)
    }
}

/// One input, and what each side does on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// The name of each argument.
    pub parameters: Vec<String>,
    /// Rust expressions, or bils ones if neither side is Rust.
    pub arguments: Vec<String>,
    /// What the caller and its callbacks do after that, one move each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<String>,
    pub left: Outcome,
    pub right: Outcome,
    /// A Rust file that prints both outcomes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
}

impl Witness {
    pub fn outcome(&self, side: Side) -> &Outcome {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bindings = self.parameters.iter().zip(&self.arguments);
        let bindings: Vec<_> = bindings
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        let mut input = self.script.clone();
        if !bindings.is_empty() {
            input.insert(0, bindings.join(", "));
        }
        if !input.is_empty() {
            write!(out, "{}: ", input.join("; "))?;
        }
        write!(out, "left {}; right {}", self.left.text, self.right.text)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub kind: OutcomeKind,
    /// Follows the side's name: "returns (1, 2)", "panics at line 2 (attempt to add with overflow)".
    pub text: String,
    /// Where it stopped, in that side's text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// The path of the file that `place` is in, if the side has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutcomeKind {
    Returns,
    /// It calls a callback or a foreign function.
    Calls,
    Panics,
    /// It provably never returns.
    Diverges,
    /// It reaches undefined behaviour.
    Undefined,
    /// It was still running when its fuel ran out, which shows nothing.
    Unfinished,
}

/// Both sides run on one input, statement by statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub witness: Witness,
    /// What the outcomes show, unless that is plainly a difference.
    pub remark: Option<String>,
    /// The verdict on the pair, if this run is enough to refute it.
    pub report: Option<Box<Report>>,
    /// Left, then right. A hand-written bils side has no steps.
    pub traces: [Trace; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Whether later steps were left out.
    pub truncated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    BeforeStatement,
    StartOfTurn,
    EndOfFunction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub moment: Moment,
    pub place: Place,
    /// The variables that have a value: each name, and its value as Rust text.
    pub variables: Vec<(String, String)>,
}
