//! Leads from a place in the expanded text back to the user's files.

use std::rc::Rc;

use crate::{Diagnostic, FileId, Span};

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: Rc<str>,
}

impl SourceFile {
    /// Both count from 1, and the column in characters.
    pub(super) fn line_and_column(&self, offset: u32) -> (usize, usize) {
        let before = self.text[..offset as usize].trim_start_matches('\u{feff}');
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// By their ids.
    files: Vec<SourceFile>,
    /// In order. There are none if the text is the root file's.
    pub(super) runs: Vec<Run>,
}

/// A stretch of the expanded text, which lasts until the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: u32,
    pub source: Span,
    /// Whether it is the text of `source`, byte for byte.
    pub is_copy: bool,
    /// Where a macro's body has it, if `source` is the call.
    pub in_macro: Option<Span>,
}

impl SourceMap {
    pub(super) fn of(files: Vec<SourceFile>) -> SourceMap {
        SourceMap {
            files,
            runs: Vec::new(),
        }
    }

    /// None for the library and for an assumption.
    pub fn file(&self, file: FileId) -> Option<&SourceFile> {
        self.files.get(file.0 as usize)
    }

    /// What the spans of the expanded text have as their file.
    pub(crate) fn text_id(&self) -> FileId {
        if self.runs.is_empty() {
            FileId::ROOT
        } else {
            FileId::EXPANDED
        }
    }

    fn runs_of(&self, span: Span) -> &[Run] {
        if span.file != FileId::EXPANDED || self.runs.is_empty() {
            return &[];
        }
        let index = |offset| self.runs.partition_point(|run| run.start <= offset).max(1) - 1;
        &self.runs[index(span.start)..=index(span.end.saturating_sub(1).max(span.start))]
    }

    /// The least range of one file that holds all that the span came from. What a macro's body wrote comes from
    /// the outermost call. A span that is not in the expanded text stays as it is.
    pub fn locate(&self, span: Span) -> Span {
        let part = |run: &Run| {
            if !run.is_copy {
                return run.source;
            }
            let at = |offset: u32| {
                (run.source.start + offset.saturating_sub(run.start)).min(run.source.end)
            };
            Span {
                start: at(span.start),
                end: at(span.end),
                file: run.source.file,
            }
        };
        let mut parts = self.runs_of(span).iter().map(part);
        let Some(mut whole) = parts.next() else {
            return span;
        };
        let file = whole.file;
        for part in parts.filter(|part| part.file == file) {
            (whole.start, whole.end) = (whole.start.min(part.start), whole.end.max(part.end));
        }
        whole
    }

    /// Whether the span holds something that a macro's body wrote, and lies within that macro's call.
    pub fn is_from_macro(&self, span: Span) -> bool {
        self.in_macro(span).is_some()
    }

    /// Moves an error to the user's files. If a macro wrote the code, it marks the call and that part of the macro.
    pub fn locate_error(&self, mut error: Diagnostic) -> Diagnostic {
        let in_macro = self.in_macro(error.span);
        error
            .labels
            .extend(in_macro.map(|span| (span, "the macro writes it here".into())));
        error.span = self.locate(error.span);
        for (span, _) in &mut error.labels {
            *span = self.locate(*span);
        }
        error
    }

    /// The part of a macro's body that wrote the span, if one did.
    fn in_macro(&self, span: Span) -> Option<Span> {
        let runs = self.runs_of(span);
        let mut places = runs.iter().filter_map(|run| run.in_macro);
        let first = places.next()?;
        let call = self.locate(span);
        if !runs
            .iter()
            .any(|run| run.in_macro.is_some() && run.source == call)
        {
            return None;
        }
        // Nested calls may lead to other macros.
        let text = &self.file(first.file)?.text;
        let is_on_its_line = |place: &Span| {
            let between = text.get(first.start as usize..place.end as usize);
            place.file == first.file && between.is_some_and(|it| !it.contains('\n'))
        };
        Some(places.take_while(is_on_its_line).fold(first, Span::to))
    }

    /// For each line of the expanded text, the file and the line, from 1, that its first token came from.
    pub fn lines(&self, expanded: &str) -> Vec<(FileId, usize)> {
        let ends =
            |file: &SourceFile| Vec::from_iter(file.text.match_indices('\n').map(|(at, _)| at));
        let line_ends: Vec<Vec<usize>> = self.files.iter().map(ends).collect();
        let (mut lines, mut start) = (Vec::new(), 0);
        for line in expanded.split_inclusive('\n') {
            let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
            let place = self.locate(Span::of(self.text_id(), start + indent..start + indent));
            let ends = &line_ends[place.file.0 as usize];
            lines.push((
                place.file,
                ends.partition_point(|end| *end < place.start as usize) + 1,
            ));
            start += line.len();
        }
        lines
    }
}
