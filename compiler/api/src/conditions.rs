//! Which inputs a verdict is about, and how a user may narrow them next.

use serde::{Deserialize, Serialize};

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
