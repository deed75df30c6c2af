//! The Share dialog: a permalink, Markdown and an iframe.

use api::link::LinkError;
use yew::prelude::*;

use super::dialog::dialog;
use super::{CopyButton, Link, value_of};
use crate::model::{App, Edit, Message};
use crate::{navigation, share};

pub fn permalink(app: &App) -> Result<String, LinkError> {
    Ok(format!(
        "{}#{}",
        navigation::base(),
        app.document().to_fragment()?
    ))
}

pub fn sharing(app: &App, link: &Link) -> Html {
    let edit = |edit: fn(String) -> Edit| {
        link.callback(move |event: InputEvent| Message::Edit(edit(value_of(event))))
    };
    let body = html! {
        <>
            <label class="field">{ "Title" }<input value={app.title.clone()} oninput={edit(Edit::Title)} /></label>
            <label class="field">
                { "Note" }<textarea rows="3" value={app.note.clone()} oninput={edit(Edit::Note)} />
            </label>
            { permalink(app).map_or_else(|error| html! { <p class="fault">{ error.to_string() }</p> }, |address| forms(app, address)) }
        </>
    };
    dialog(link, "Share", body)
}

fn forms(app: &App, address: String) -> Html {
    html! {
        <>
            <label class="field">{ "Permalink" }<input readonly=true value={address.clone()} /></label>
            <div class="actions">
                <CopyButton label="Copy link" text={address.clone()} />
                <CopyButton label="Copy as Markdown" text={share::markdown(&app.document(), &app.findings, &address)} />
                <CopyButton label="Copy as an iframe" text={share::iframe(&address)} />
            </div>
            <p class="note">{ "The link holds the pair itself. Nothing is stored on a server." }</p>
        </>
    }
}
