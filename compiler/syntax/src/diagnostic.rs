//! Places in a source text, and the problems found there.

use serde::{Deserialize, Serialize};

/// Tells apart the files of one side. The default is its root file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

impl FileId {
    pub const ROOT: FileId = FileId(0);

    /// The one text that the files expand to, where that is not the root file's own.
    pub const EXPANDED: FileId = FileId(FileId::FIRST_ASSUMPTION - 1);

    /// The library's files count as one, laid end to end, since no message shows a place in them.
    pub const LIBRARY: FileId = FileId(u32::MAX);

    const FIRST_ASSUMPTION: u32 = 1 << 31;

    /// Each assumption is a text of its own.
    pub fn of_assumption(index: usize) -> FileId {
        FileId(FileId::FIRST_ASSUMPTION + index as u32)
    }

    /// The position of the assumption that this is, if it is one.
    pub fn assumption(self) -> Option<usize> {
        let index = self.0.checked_sub(FileId::FIRST_ASSUMPTION)?;
        (self != FileId::LIBRARY).then_some(index as usize)
    }
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub file: FileId,
}

impl Span {
    pub fn of(file: FileId, range: std::ops::Range<usize>) -> Span {
        Span {
            start: range.start as u32,
            end: range.end as u32,
            file,
        }
    }

    pub(crate) fn somewhere_in_library() -> Span {
        Span {
            file: FileId::LIBRARY,
            ..Span::default()
        }
    }

    pub fn in_library(self) -> bool {
        self.file == FileId::LIBRARY
    }

    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end.max(self.end),
            ..self
        }
    }
}

const UNSUPPORTED: &str = "not supported: ";

/// An error. Those that leave the front end always point into the user's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// rustc's code for the same fault, such as `E0308`.
    pub code: Option<&'static str>,
    pub message: String,
    pub span: Span,
    /// The other places that have a part in it, each with what happens there.
    pub labels: Vec<(Span, String)>,
    pub help: Option<String>,
    /// The path whose `use` would remove the error.
    pub import: Option<Box<str>>,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: None,
            message: message.into(),
            span,
            labels: Vec::new(),
            help: None,
            import: None,
        }
    }

    /// Refuses a construct that may be good Rust but has no exact translation.
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(span, format!("{UNSUPPORTED}{what}"))
    }

    pub fn is_refusal(&self) -> bool {
        self.message.starts_with(UNSUPPORTED)
    }

    /// Moves an error that arose in the library to the user's code that led there.
    pub fn relocate(&mut self, cause: Span) {
        if self.span.in_library() {
            self.message += " (in the library)";
            self.span = cause;
        }
    }

    pub fn code(self, code: &'static str) -> Diagnostic {
        Diagnostic {
            code: Some(code),
            ..self
        }
    }

    pub fn label(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.labels.push((span, message.into()));
        self
    }

    pub fn suggest_import(self, path: &str) -> Diagnostic {
        Diagnostic {
            import: Some(path.into()),
            ..self.help(format!("add `use {path};`"))
        }
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic {
            help: Some(help.into()),
            ..self
        }
    }
}
