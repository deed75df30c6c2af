//! One side's editor, with its language, its entry function and its file.

use api::{Diagnostic, Language, OutcomeKind, Side};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Link, Select, account, heading, output, stepper};
use crate::editor::{Editor, Range, line_mark};
use crate::linking::Pane;
use crate::model::{App, Edit, Message};

/// A longer menu is of no use, and slows every redraw.
const MAX_ENTRIES: usize = 500;

pub fn source(app: &App, link: &Link, side: Side) -> Html {
    let source = &app.sources[side];
    let language = source.language.name();
    let is_locked = app
        .study()
        .is_some_and(|study| study.step().is_locked(side));
    let is_fixed = !app.permits(&Edit::Language(side, source.language));
    let on_edit = link.callback(move |(text, continues)| {
        Message::Edit(Edit::Text {
            side,
            text,
            continues,
        })
    });
    let languages =
        [("rust", "Rust"), ("bils", "bils")].map(|(value, words)| (value.into(), words.into()));
    let set_language = link.callback(move |name: String| {
        Message::Edit(Edit::Language(
            side,
            if name == "rust" {
                Language::Rust
            } else {
                Language::Bils
            },
        ))
    });
    let ondrop = link.batch_callback(move |event: DragEvent| {
        let file = event.data_transfer()?.files()?.get(0)?;
        event.prevent_default();
        Some(Message::OpenFile(side, file))
    });
    let onchange = link.batch_callback(move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let file = input.files()?.get(0);
        // Otherwise choosing the same file again is no change.
        input.set_value("");
        Some(Message::OpenFile(side, file?))
    });

    let (linked, counterpart) = output::highlight(app, Pane::Source(side));
    let step = stepper::current(app, side).map(|step| step.place.start);
    let (mut marks, excerpt) = account::marks(app, side);
    marks.extend(step.map(|start| line_mark(start, "step")));
    marks.extend(stop_mark(app, side));
    let errors = app
        .diagnostics()
        .iter()
        .filter(|diagnostic| diagnostic.side == side && diagnostic.assumption.is_none());
    let errors: Vec<Range> = errors.flat_map(error_marks).collect();
    let tints = app
        .listing()
        .and(app.output.as_ref())
        .map(|output| output.tints[side as usize].clone());
    let tints = tints.or_else(|| app.report().map(|_| [].into()));
    html! {
        <section class="pane" aria-label={format!("{} side", heading(side))} {ondrop}
            ondragover={|event: DragEvent| event.prevent_default()}>
            <div class="bar">
                <h2>{ heading(side) }</h2>
                if is_locked {
                    <span class="note">{ "Locked" }</span>
                }
                { entry(app, link, side, is_fixed) }
                <Select label={format!("{} language", heading(side))} options={languages.to_vec()}
                    value={language} on_choose={set_language} disabled={is_fixed} />
                if !is_fixed {
                    <label class="button">
                        { "Open" }
                        <input class="unseen" type="file" accept=".rs,.bils" {onchange}
                            aria-label={format!("Open a file on the {}", side.name())} />
                    </label>
                }
            </div>
            <Editor
                key={is_locked.to_string()}
                id={side.name()}
                label={format!("{} source. Press Escape, then Tab, to leave", heading(side))}
                {language}
                text={source.text.clone()}
                on_edit={(!is_locked).then_some(on_edit)}
                on_travel={link.callback(move |direction| Message::Edit(Edit::Travel(direction, Some(side))))}
                on_point={link.callback(move |pointing| Message::Point(Pane::Source(side), pointing))}
                jump={app.jump_in(Pane::Source(side))}
                reveal={excerpt.or(step).or(counterpart)}
                {tints} {linked} {marks} {errors}
            />
        </section>
    }
}

/// The error's own place, and the others that have a part in it.
fn error_marks(error: &Diagnostic) -> Vec<Range> {
    let mut marks = vec![(error.place.span(), error.message.clone().into())];
    for label in &error.labels {
        marks.push((label.place.span(), label.message.clone().into()));
    }
    marks
}

/// Shown when there is a choice, or when a choice was made that may need undoing.
fn entry(app: &App, link: &Link, side: Side, disabled: bool) -> Html {
    let functions = &app.functions[side];
    let is_shown =
        functions.len() > 1 || app.sources[side].entry.is_some() && !functions.is_empty();
    let are_both_rust = Side::BOTH
        .iter()
        .all(|side| app.sources[*side].language == Language::Rust);
    let is_whole = are_both_rust
        && Side::BOTH
            .iter()
            .all(|side| app.sources[*side].entry.is_none());
    let used = match &app.findings.plan.parts[..] {
        _ if is_whole => None,
        [only] => only.entries[side].as_ref(),
        [] => app.sources[side].entry.as_ref(),
        _ => None,
    };
    let mut names: Vec<_> = functions.iter().take(MAX_ENTRIES).collect();
    names.extend(used.filter(|name| !names.contains(name)));
    let whole = are_both_rust.then(|| (String::new(), "Whole file".to_owned()));
    let named = names
        .into_iter()
        .map(|name| (name.clone(), format!("fn {name}")));
    let options: Vec<_> = whole.into_iter().chain(named).collect();
    let choose = move |name: String| {
        Message::Edit(Edit::Entry(side, Some(name).filter(|it| !it.is_empty())))
    };
    html! {
        if is_shown {
            <Select label={format!("{} entry function", heading(side))} {options} {disabled}
                value={used.cloned().unwrap_or_default()} on_choose={link.callback(choose)} />
        }
    }
}

/// Flags the line on which the input on show stops this side.
fn stop_mark(app: &App, side: Side) -> Option<Range> {
    let outcome = super::witness::shown(app)?.outcome(side);
    let class = match outcome.kind {
        OutcomeKind::Panics => "stop panics",
        OutcomeKind::Undefined => "stop undefined",
        _ => return None,
    };
    Some(line_mark(outcome.place?.start, class))
}
