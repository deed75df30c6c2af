//! The next step after a verdict that may not be the answer that the user came for.

use api::{Change, Ints, Language, NextStep, OutcomeKind, Sources, Witness};
use checker::Size;
use mapping::{Boundary, Shape};

fn step(label: impl Into<String>, change: Change) -> Option<NextStep> {
    Some(NextStep {
        label: label.into(),
        change,
    })
}

/// A side that does not return may hide a difference in the results.
pub fn after_difference(sources: &Sources, witness: &Witness) -> Option<NextStep> {
    let conditions = &sources.conditions;
    match (witness.left.kind, witness.right.kind) {
        (OutcomeKind::Panics, _) if !conditions.where_left_returns => step(
            "Set aside inputs on which the left side panics, and compare the results",
            Change::WhereLeftReturns,
        ),
        (OutcomeKind::Diverges, _) if !conditions.where_left_returns => step(
            "Set aside inputs on which the left side does not return, and compare the results",
            Change::WhereLeftReturns,
        ),
        // Conditions speak of the left side, so the sides can change places only if there are none.
        (_, OutcomeKind::Panics | OutcomeKind::Diverges) if *conditions == Default::default() => {
            step(
                "Look for a difference in the results, where the right side returns",
                Change::WhereRightReturns,
            )
        }
        (_, OutcomeKind::Panics)
            if sources.ints == Ints::Checked && witness.right.text.contains("with overflow") =>
        {
            step(
                "Look for a difference in the results, with overflow wrapping",
                Change::Wrap,
            )
        }
        _ => None,
    }
}

/// An assumption that keeps the input within what a search has covered.
pub fn after_doubt(sources: &Sources, boundary: &Boundary, size: Size) -> Option<NextStep> {
    let has_cell = |it: &mapping::Parameter| it.shape.any(&Shape::is_cell);
    let has_cells = !boundary.pools.is_empty() || boundary.parameters.iter().any(has_cell);
    if sources.left.language != Language::Rust || has_cells {
        return None;
    }
    let (measure, limit) = match (size.length, size.turns) {
        // A longer list was followed only as far as the turns allowed.
        (Some(length), Some(turns)) => (Measure::Length, length.min(turns as usize)),
        (Some(length), None) => (Measure::Length, length),
        (None, Some(turns)) => (Measure::Magnitude, turns as usize),
        (None, None) => return None,
    };
    let mut bounds = Bounds {
        measure,
        limit,
        tests: Vec::new(),
    };
    for (index, parameter) in boundary.parameters.iter().enumerate() {
        // A parameter that is a pattern has no name to write.
        if parameter.name == format!("arg{}", index + 1) {
            return None;
        }
        bounds.add(&parameter.name, &parameter.shape, 0)?;
    }
    let assumption = bounds.tests.join(" && ");
    if assumption.is_empty() || sources.conditions.assumptions.contains(&assumption) {
        return None;
    }
    let label = match bounds.measure {
        Measure::Length => format!("Prove it up to length {limit}"),
        Measure::Magnitude => format!("Prove it for numbers up to {limit}"),
    };
    step(label, Change::Assume(assumption))
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// Of each sequence.
    Length,
    /// Of each integer, since any may count a loop's turns.
    Magnitude,
}

struct Bounds {
    measure: Measure,
    limit: usize,
    tests: Vec<String>,
}

impl Bounds {
    /// Bounds what the place holds behind this many references. Fails if no simple test can.
    fn add(&mut self, place: &str, shape: &Shape, references: usize) -> Option<()> {
        let limit = self.limit;
        match shape {
            Shape::Ref(inner) | Shape::Mut(inner) => self.add(place, inner, references + 1)?,
            Shape::Int(width)
                if self.measure == Measure::Magnitude && width.greatest() > limit.into() =>
            {
                let value = format!("{}{place}", "*".repeat(references));
                if width.least() < 0.into() {
                    self.tests.push(format!("{value} >= -{limit}"));
                }
                self.tests.push(format!("{value} <= {limit}"));
            }
            Shape::Tuple(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    self.add(&format!("{place}.{index}"), part, 0)?;
                }
            }
            Shape::Data(data) if !data.is_enum => {
                for (field, part) in &data.variants[0].fields {
                    self.add(&format!("{place}.{field}"), part, 0)?;
                }
            }
            _ if self.measure == Measure::Magnitude || !holds_sequence(shape) => {}
            _ if is_flat_sequence(shape) => self.tests.push(format!("{place}.len() <= {limit}")),
            _ => return None,
        }
        Some(())
    }
}

fn holds_sequence(shape: &Shape) -> bool {
    matches!(shape, Shape::Slice(_) | Shape::Str | Shape::Nodes(_))
        || shape.parts().into_iter().any(holds_sequence)
}

fn is_flat_sequence(shape: &Shape) -> bool {
    match shape {
        Shape::Std { inner, .. } => is_flat_sequence(inner),
        Shape::Slice(item) => !holds_sequence(item),
        _ => matches!(shape, Shape::Str),
    }
}
