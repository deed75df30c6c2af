//! The pair file, with what ties it to the Rust that it came from.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Plan, Side, Span};

/// What the page shows after each edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compiled {
    /// The functions that each side offers as its entry.
    pub functions: [Vec<String>; 2],
    pub plan: Plan,
    /// The position of the part that the listing is of.
    pub shown: usize,
    pub listing: Result<Listing, Vec<Diagnostic>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub text: String,
    /// Just the bils of the user's own functions, of one side and then the other.
    pub own_functions: String,
    /// The function compared on each Rust side.
    pub entries: [Option<String>; 2],
    /// Its parameters, if a user can type an argument for each, and one call is all that there is to try.
    pub parameters: Vec<Parameter>,
    /// Whether it is a type or returns closures, and so is tried by [calls](crate::calls).
    pub takes_calls: bool,
    /// The types of the numbers that each side's own code computes, which it may never name.
    pub number_types: [Vec<String>; 2],
    pub links: Vec<Link>,
    /// The rules that the links name.
    pub rules: Vec<Rule>,
    /// Runs of helpers and of the entry wrapper, which a reader can skip at first.
    pub folds: Vec<Fold>,
    /// Why Hobbit's verdict on this text might not be about the Rust.
    pub hobbit_limits: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// An argument that shows the form of one. It may be empty.
    pub example: String,
}

/// A piece of the pair file, and where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub bils: Span,
    pub side: Side,
    /// Helpers and the entry wrapper come from nowhere in the user's text.
    pub rust: Option<Span>,
    pub is_statement: bool,
    /// An index into the listing's rules. Hand-written bils has none.
    pub rule: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    pub bils: Span,
    pub label: String,
}

/// A rule of the mapping, as it is taught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub title: String,
    /// Code stands between backticks.
    pub text: String,
    pub rust: String,
    pub bils: String,
}

/// A way to look at the two sides besides the pair file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    SyntaxTree,
    /// The lines in which their bils differs, as a unified diff.
    Diff,
    /// Each side's result as one expression over its inputs, with all branches merged.
    Symbolic,
}
