//! The Share dialog: a permalink, Markdown and an iframe.

use api::link::LinkError;
use yew::prelude::*;

use super::dialog::dialog;
use super::{CopyButton, Link, value_of};
use crate::model::{App, Edit, Message, Mode};
use crate::{navigation, share};

/// That of a lesson opens its first step.
pub fn permalink(app: &App) -> Result<String, LinkError> {
    let fragment = match app.study() {
        Some(study) => study.fragment(0),
        None => format!("#{}", app.content().to_fragment()?),
    };
    Ok(navigation::base() + &fragment)
}

/// An address that shows others what is on screen, at the same step if it is a lesson.
pub fn here(app: &App) -> Option<String> {
    match &app.mode {
        _ if app.bad_address.is_some() => Some(navigation::base()),
        Mode::Pair => permalink(app).ok(),
        Mode::Study(study) => Some(navigation::base() + &study.fragment(study.index)),
        Mode::Build(builder) => Some(format!(
            "{}&step={}",
            permalink(app).ok()?,
            builder.index + 1
        )),
    }
}

pub fn sharing(app: &App, link: &Link) -> Html {
    let edit = |edit: fn(String) -> Edit| {
        link.callback(move |event: InputEvent| Message::Edit(edit(value_of(event))))
    };
    let body = html! {
        <>
            if matches!(app.mode, Mode::Pair) {
                <label class="field">{ "Title" }<input value={app.title.clone()} oninput={edit(Edit::Title)} /></label>
                <label class="field">
                    { "Note" }<textarea rows="3" value={app.note.clone()} oninput={edit(Edit::Note)} />
                </label>
            }
            { match permalink(app) {
                Ok(address) => forms(app, link, address),
                Err(error) => html! { <p class="fault">{ error.to_string() }</p> },
            } }
        </>
    };
    dialog(link, "Share", body)
}

fn forms(app: &App, link: &Link, address: String) -> Html {
    let is_pair = matches!(app.mode, Mode::Pair);
    let held = if is_pair {
        "the pair itself"
    } else {
        "the whole lesson with its solutions, and no one's answers"
    };
    html! {
        <>
            <label class="field">{ "Permalink" }<input readonly=true value={address.clone()} /></label>
            <div class="actions">
                <CopyButton label="Copy link" text={address.clone()} />
                if is_pair {
                    <CopyButton label="Copy as Markdown" text={share::markdown(&app.document(), &app.findings, &address)} />
                }
                <CopyButton label="Copy as an iframe" text={share::iframe(&address)} />
                if app.study().is_some() {
                    <button class="quiet" onclick={link.callback(|_| Message::CopyLesson)}>{ "Edit a copy" }</button>
                }
            </div>
            <p class="note">{ format!("The link holds {held}. Nothing is stored on a server.") }</p>
        </>
    }
}
