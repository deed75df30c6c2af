//! A Rust side with its macros, conditions and files expanded, and the way back to the user's text.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use api::{
    Diagnostic, Edition, File, Ints, Label, Language, MAX_SOURCE_BYTES, Package, Place, Side,
    Source, Sources,
};
use front::{Build, Expanded, FileId, SourceMap};
use mapping::RustSource;

use crate::repair;

/// Each side in each edition.
const MOST_REMEMBERED: usize = 4;

thread_local! {
    /// A plan translates many entries of the same two sides, and the page keeps one while the other is edited.
    static RECENT: RefCell<Vec<(Key, Rc<Expanded>)>> = const { RefCell::new(Vec::new()) };
}

/// All that an expansion depends on.
#[derive(PartialEq)]
struct Key {
    source: Source,
    debug_assertions: bool,
    is_2021: bool,
}

impl Key {
    fn new(sources: &Sources, side: Side) -> Key {
        Key {
            source: Source {
                entry: None,
                ..sources[side].clone()
            },
            debug_assertions: sources.ints != Ints::Wrapping,
            is_2021: sources.edition == Some(Edition::E2021),
        }
    }

    fn expand(
        &self,
        side: Side,
        read: &dyn Fn(&str) -> Option<Rc<str>>,
    ) -> Result<Expanded, Diagnostics> {
        check_size(side, &self.source)?;
        let alone = Package::default();
        let package = self.source.package.as_deref().unwrap_or(&alone);
        let build = Build {
            root: &package.root,
            root_is_module: package.root_is_module,
            read,
            features: &package.features,
            dependencies: &package.dependencies,
            has_script: package.has_script,
            debug_assertions: self.debug_assertions,
            is_2021: self.is_2021,
        };
        front::expand(&self.source.text, build)
            .map_err(|(error, map)| vec![located_in(side, &self.source, &map, *error)])
    }
}

/// None for a bils side.
pub fn expanded(sources: &Sources, side: Side) -> Result<Option<Rc<Expanded>>, Diagnostics> {
    if sources[side].language == Language::Bils {
        return Ok(None);
    }
    let key = Key::new(sources, side);
    let known = RECENT.with_borrow_mut(|recent| {
        let index = recent.iter().position(|(known, _)| *known == key)?;
        Some(recent.remove(index).1)
    });
    let read = |path: &str| Some(sources[side].file(path)?.into());
    let code = match known {
        Some(code) => code,
        None => Rc::new(readable(sources, side, key.expand(side, &read))?),
    };
    remember(key, code.clone());
    Ok(Some(code))
}

fn remember(key: Key, code: Rc<Expanded>) {
    RECENT.with_borrow_mut(|recent| {
        recent.truncate(MOST_REMEMBERED - 1);
        recent.insert(0, (key, code));
    });
}

/// Fails for a text that is no file of Rust, with the cause if that is a common one.
fn readable(
    sources: &Sources,
    side: Side,
    code: Result<Expanded, Diagnostics>,
) -> Result<Expanded, Diagnostics> {
    let explain = |error| repair::explain(sources, side, error);
    let code = code.map_err(|errors| Vec::from_iter(errors.into_iter().map(explain)))?;
    if let Err(error) = code.tree() {
        return Err(vec![explain(located_in(
            side,
            &sources[side],
            &code.map,
            error,
        ))]);
    }
    if code.has_bare_method()
        && let Some(error) = repair::bare_method(sources, side)
    {
        return Err(vec![error]);
    }
    Ok(code)
}

/// The files that a Rust side's root leads to. Those of a side with an error are the ones read up to it.
pub fn gather(sources: &Sources, side: Side, read: &dyn Fn(&str) -> Option<String>) -> Vec<File> {
    let files = RefCell::new(Vec::new());
    let record = |path: &str| {
        let text = read(path)?;
        let shared = Rc::from(&*text);
        files.borrow_mut().push(File {
            path: path.to_owned(),
            text,
        });
        Some(shared)
    };
    let mut key = Key::new(sources, side);
    let (code, files) = (key.expand(side, &record), files.take());
    // The side is about to be given these files, and would then expand to the same.
    if let (Ok(code), Some(package)) = (code, &mut key.source.package)
        && code.tree().is_ok()
        && !code.has_bare_method()
    {
        Arc::make_mut(package).files.clone_from(&files);
        remember(key, Rc::new(code));
    }
    files
}

/// The errors for the modules of both sides whose files are not there.
pub fn missing_modules(sources: &Sources) -> Diagnostics {
    let mut errors = Vec::new();
    for side in Side::BOTH {
        if let Ok(Some(code)) = expanded(sources, side) {
            errors.extend(
                code.missing_modules
                    .iter()
                    .map(|it| locate(sources, side, it.clone())),
            );
        }
    }
    errors
}

/// With the expanded text for each side whose own would mean something else without its package.
pub fn self_contained(mut sources: Sources) -> Sources {
    for side in Side::BOTH {
        let code = expanded(&sources, side).ok().flatten();
        sources[side].package = None;
        let alone = expanded(&sources, side).ok().flatten();
        if let Some(code) = code
            && alone.is_none_or(|alone| alone.text != code.text)
        {
            sources[side].text = code.text.to_string();
        }
    }
    sources
}

pub fn rust_source<'a>(sources: &'a Sources, side: Side, code: &'a Rc<Expanded>) -> RustSource<'a> {
    let edition = sources.edition.map(|edition| match edition {
        Edition::E2021 => front::Edition::E2021,
        Edition::E2024 => front::Edition::E2024,
    });
    RustSource {
        code,
        entry: sources[side].entry.as_deref(),
        edition,
        assumptions: match side {
            Side::Left => &sources.conditions.assumptions,
            Side::Right => &[],
        },
    }
}

/// The file's path, if the side has more than one.
pub fn file_name(map: &SourceMap, file: FileId) -> Option<String> {
    map.file(FileId(1))?;
    Some(map.file(file)?.path.clone())
}

/// The file and the place of a span that is in the user's files.
fn place_in(source: &Source, map: &SourceMap, span: front::Span) -> (Option<String>, Place) {
    let text = map.file(span.file).map_or(&*source.text, |file| &file.text);
    (
        file_name(map, span.file),
        Place::new(text, span.start, span.end),
    )
}

/// Where code that stops at a span is said to be. That is the line of its first token, as in a witness' program.
pub fn stop_at(source: &Source, code: &Expanded, span: front::Span) -> (Option<String>, Place) {
    let first = code.map.locate(front::Span {
        end: span.start,
        ..span
    });
    let whole = code.map.locate(span);
    let start = front::Span {
        start: first.start,
        ..whole
    };
    place_in(source, &code.map, start)
}

/// `line 3`, or `line 3 of src/lib.rs`.
pub fn line_text(file: Option<&str>, place: Place) -> String {
    match file {
        Some(file) => format!("line {} of {file}", place.line),
        None => format!("line {}", place.line),
    }
}

/// The error is in the side's expanded text, or in an assumption.
pub fn locate(sources: &Sources, side: Side, error: front::Diagnostic) -> Diagnostic {
    if let Some(index) = error.span.file.assumption() {
        let assumption = &sources.conditions.assumptions[index];
        return Diagnostic {
            assumption: Some(assumption.clone()),
            ..located_in(
                side,
                &Source::rust(assumption),
                &SourceMap::default(),
                error,
            )
        };
    }
    let code = expanded(sources, side).ok().flatten().unwrap_or_default();
    located_in(side, &sources[side], &code.map, error)
}

pub fn located_in(
    side: Side,
    source: &Source,
    map: &SourceMap,
    error: front::Diagnostic,
) -> Diagnostic {
    let error = map.locate_error(error);
    let (file, place) = place_in(source, map, error.span);
    let (is_refusal, mut labels) = (error.is_refusal(), Vec::new());
    for (span, message) in error.labels {
        let are_both_in_files =
            map.file(span.file).is_some() && map.file(error.span.file).is_some();
        if span.file == error.span.file || are_both_in_files {
            let (file, place) = place_in(source, map, span);
            labels.push(Label {
                file,
                place,
                message,
            });
        }
    }
    let repair = error.import.as_ref().zip(map.file(error.span.file));
    let repair =
        repair.and_then(|(path, file)| repair::import(&file.text, place.start as usize, path));
    Diagnostic {
        file,
        repair,
        code: error.code.map(String::from),
        is_refusal,
        help: error.help,
        labels,
        ..Diagnostic::new(side, place, error.message)
    }
}

pub type Diagnostics = Vec<Diagnostic>;

pub fn check_size(side: Side, source: &Source) -> Result<(), Diagnostics> {
    if source.text.len() <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = format!(
        "the text is larger than the limit of {} MiB",
        MAX_SOURCE_BYTES >> 20
    );
    Err(vec![Diagnostic::new(side, Place::new("", 0, 0), message)])
}
