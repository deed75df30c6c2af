//! Gives each part of a plan the assumptions that speak of its parameters.

use api::{Diagnostic, Language, Place, Plan, Side, Sources};
use front::{FileId, Interface, MemberKind};

use crate::code;
use crate::code::Diagnostics;

/// It is an error if an assumption fits no function of the left side.
pub fn distribute(
    plan: &mut Plan,
    sources: &Sources,
    left: Option<&Interface>,
) -> Result<(), Diagnostics> {
    let mut checked: Vec<_> = plan
        .parts
        .iter_mut()
        .filter(|part| part.obstacle.is_none())
        .collect();
    for part in &mut checked {
        part.conditions.where_left_returns = sources.conditions.where_left_returns;
    }
    for (index, assumption) in sources.conditions.assumptions.iter().enumerate() {
        let Some(left) = left else {
            return Err(vec![needs_rust(assumption)]);
        };
        let (mut names, mut first_misfit) = (Vec::new(), None);
        for part in &mut checked {
            let entry = part.entries[0].as_deref();
            if entry.is_some_and(|name| left.named_struct(name).is_some()) {
                let message =
                    "a type has no parameters; assert this in its methods, or compare one of them";
                first_misfit.get_or_insert_with(|| vec![about(assumption, message)]);
                continue;
            }
            match misfit(sources, index, entry) {
                Some(errors) => first_misfit = first_misfit.or(Some(errors)),
                None => {
                    part.conditions.assumptions.push(assumption.clone());
                    names.push(format!("`{}`", part.name));
                }
            }
        }
        let shown = assumption.trim();
        if !names.is_empty() {
            if checked.len() > 1 {
                plan.notes
                    .push(format!("`{shown}` is assumed for {}.", names.join(", ")));
            }
            continue;
        }
        // It may be meant for a function that has not changed.
        let is_whole = sources.left.entry.is_none() && sources.right.entry.is_none();
        let others = left.members.iter().filter(|it| {
            is_whole
                && it.is_offered
                && matches!(it.kind, MemberKind::Function | MemberKind::Method)
        });
        let mut fits_another = false;
        for member in others {
            match misfit(sources, index, Some(&member.name)) {
                Some(errors) => first_misfit = first_misfit.or(Some(errors)),
                None => fits_another = true,
            }
        }
        if !fits_another {
            return Err(first_misfit.unwrap_or_else(|| {
                vec![about(assumption, "there is no function for it to speak of")]
            }));
        }
        plan.notes.push(format!(
            "`{shown}` names the parameters of no part that is compared."
        ));
    }
    Ok(())
}

/// The errors, if the assumption is no expression, or names a value that this entry does not have.
/// Any other error is for the check of that part to report.
fn misfit(sources: &Sources, index: usize, entry: Option<&str>) -> Option<Diagnostics> {
    let code = code::expanded(sources, Side::Left).ok()??;
    let source = code::rust_source(sources, Side::Left, &code);
    let file = front::Source::read(&code, source.edition).ok()?;
    let mut errors =
        match file.read_assumption(&source.assumptions[index], FileId::of_assumption(index)) {
            Ok(assumption) => {
                let mut errors = file.assumption_program(entry, &assumption).err()?;
                errors.retain(|error| {
                    error.span.file.assumption().is_some() && error.code == Some("E0425")
                });
                errors
            }
            Err(error) => vec![error],
        };
    for error in errors.iter_mut().filter(|error| error.code.is_some()) {
        error
            .help
            .get_or_insert("an assumption names the parameters as the left side does".into());
    }
    let located = errors
        .into_iter()
        .map(|error| code::locate(sources, Side::Left, error));
    Some(located.collect::<Vec<_>>()).filter(|errors| !errors.is_empty())
}

/// The error for an assumption on a side that has no parameters in Rust.
pub fn check_language(sources: &Sources) -> Result<(), Diagnostics> {
    match sources.conditions.assumptions.first() {
        Some(assumption) if sources.left.language != Language::Rust => {
            Err(vec![needs_rust(assumption)])
        }
        _ => Ok(()),
    }
}

fn needs_rust(assumption: &str) -> Diagnostic {
    about(assumption, "an assumption needs a left side that is Rust")
}

fn about(assumption: &str, message: &str) -> Diagnostic {
    let place = Place::new(assumption, 0, assumption.len() as u32);
    Diagnostic {
        assumption: Some(assumption.to_owned()),
        ..Diagnostic::new(Side::Left, place, message)
    }
}
