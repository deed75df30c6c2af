//! Gets each side's typed program from the front end, with all that either side needs.

use front::{Diagnostic, Edition, FileId, Generality, Needs, Program, Source, Tracking};

use super::{Outcome, on};
use crate::{RustSource, Side};

pub(super) fn program(source: RustSource, side: Side, needs: Needs) -> Outcome<Program> {
    Source::read(source.code, source.edition)
        .and_then(|parsed| parsed.with_needs(needs).program(source.entry))
        .map_err(on(side))
}

/// What the program or an assumption about it needs. Their errors are reported later.
pub(super) fn needs_of(source: RustSource, program: &Program) -> Needs {
    let mut needs = program.needs;
    for (index, text) in source.assumptions.iter().enumerate() {
        if let Ok(file) = Source::read(source.code, Some(program.edition))
            && let Ok(assumption) = file.read_assumption(text, FileId::of_assumption(index))
            && let Ok(own) = file
                .with_needs(program.needs)
                .assumption_program(source.entry, &assumption)
        {
            needs = needs.join(own.needs);
        }
    }
    needs
}

pub(super) fn generality(programs: [Option<&Program>; 2]) -> Generality {
    let [Some(left), Some(right)] = programs else {
        return Generality::Sample;
    };
    if left.needs.has_open_lengths && !left.has_the_lengths_of(right) {
        return Generality::Sample;
    }
    match (left.samples.is_empty(), right.samples.is_empty()) {
        (true, _) => right.generality,
        (_, true) => left.generality,
        _ if [left, right]
            .iter()
            .all(|it| it.generality == Generality::Universal) =>
        {
            Generality::Universal
        }
        _ => Generality::Sample,
    }
}

/// The same entry's program, translated again if it must take C or has greater needs.
pub(super) fn widened(
    source: RustSource,
    program: Program,
    calls_c: bool,
    needs: Needs,
) -> Result<Program, Vec<Diagnostic>> {
    if program.calls_c == calls_c && program.needs == needs {
        return Ok(program);
    }
    let parsed = Source::read(source.code, Some(program.edition))?.with_needs(needs);
    let wider = if calls_c {
        parsed.program_with_c(source.entry)
    } else {
        parsed.program(source.entry)
    };
    let mut wider = wider?;
    // Drops that it did not have before may depend on the edition.
    wider.depends_on_edition = program.depends_on_edition
        || source.edition.is_none()
            && wider.edition == Edition::E2024
            && needs.tracking == Tracking::Counts;
    Ok(wider)
}
