//! The examples by topic, and the user's drafts.

use api::link::Content;
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Link;
use super::dialog::dialog;
use super::report::badge;
use crate::drafts::Listed;
use crate::examples::GALLERY;
use crate::model::{App, Message};

pub fn gallery(app: &App, link: &Link) -> Html {
    let drafts = app.drafts.list();
    let body = html! {
        <>
        if !drafts.is_empty() {
            <section id="drafts">
                <h3>{ "Your drafts" }</h3>
                <ul>
                    for draft in &drafts {
                        { row(app, link, draft) }
                    }
                </ul>
            </section>
        }
        <div class="gallery">
            for topic in GALLERY.chunk_by(|one, next| one.topic == next.topic) {
                <section>
                    <h3>{ &topic[0].topic }</h3>
                    <ul>
                        for example in topic {
                            <li><a href={format!("#example={}", example.name)}>{ &example.title }</a></li>
                        }
                    </ul>
                </section>
            }
        </div>
        </>
    };
    dialog(link, "Examples", body)
}

/// A deleted draft keeps its row, so that no other moves under the pointer.
fn row(app: &App, link: &Link, draft: &Listed) -> Html {
    let (id, (title, gist)) = (draft.id, describe(&draft.content));
    let name = if title.is_empty() {
        gist.clone()
    } else {
        title.chars().take(80).collect()
    };
    let (words, label, message): (_, _, fn(_) -> _) = if draft.is_deleted {
        (
            "Undo",
            format!("Undo deleting {name}"),
            Message::RestoreDraft,
        )
    } else {
        ("Delete", format!("Delete {name}"), Message::DeleteDraft)
    };
    // The second click of a double click would take back the first.
    let onclick =
        link.batch_callback(move |click: MouseEvent| (click.detail() < 2).then(|| message(id)));
    let is_open = app.draft == Some(id);
    let is_renaming = app.renaming == Some(id) && !draft.is_deleted;
    html! {
        <li key={id} aria-current={is_open.then_some("true")}>
            <div class="name">
                if draft.is_deleted {
                    <del>{ &name }</del>
                } else if is_renaming {
                    <NameField name={title.to_owned()} on_done={link.callback(move |name| match name {
                        Some(name) => Message::RenameDraft(id, name),
                        None => Message::StartRenaming(None),
                    })} />
                } else {
                    <a href={format!("#draft={id}")}>{ &name }</a>
                }
                <p class="note">
                    if is_open {
                        <b>{ "Open now" }</b>{ " · " }
                    }
                    { format!("Edited {}", time(draft.edited)) }
                    if !title.is_empty() {
                        { " · " }{ gist }
                    }
                </p>
            </div>
            { draft.verdict.map(badge) }
            <button class="quiet" aria-label={format!("Rename {name}")} disabled={draft.is_deleted || is_renaming}
                onclick={link.callback(move |_| Message::StartRenaming(Some(id)))}>{ "Rename" }</button>
            <button class="quiet" aria-label={label} {onclick}>{ words }</button>
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct NameProps {
    name: String,
    /// With no name if the user has changed their mind.
    on_done: Callback<Option<String>>,
}

#[component]
fn NameField(props: &NameProps) -> Html {
    let node = use_node_ref();
    let (shown, typed, name) = (node.clone(), node.clone(), props.name.clone());
    use_effect_with((), move |()| {
        if let Some(input) = shown.cast::<HtmlInputElement>() {
            input.set_value(&name);
            let _ = input.focus();
            input.select();
        }
    });
    let onsubmit = props.on_done.reform(move |event: SubmitEvent| {
        event.prevent_default();
        typed.cast().map(|input: HtmlInputElement| input.value())
    });
    let on_done = props.on_done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            // It would close the dialog too.
            event.prevent_default();
            on_done.emit(None);
        }
    };
    html! {
        <form class="actions" {onsubmit}>
            <input ref={node} aria-label="Name of the draft" {onkeydown} />
            <button>{ "Save" }</button>
        </form>
    }
}

/// Its title, and a few words on what it holds.
fn describe(content: &Content) -> (&str, String) {
    match content {
        Content::Pair(pair) => (pair.title.trim(), first_line(&pair.sources.left.text)),
        Content::Lesson(lesson) => match lesson.steps.len() {
            1 => (lesson.title.trim(), "A lesson of 1 step".into()),
            count => (lesson.title.trim(), format!("A lesson of {count} steps")),
        },
    }
}

fn first_line(code: &str) -> String {
    let mut lines = code.lines().map(str::trim);
    let line = lines
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .unwrap_or("Empty");
    line.trim_end_matches([' ', '{']).chars().take(40).collect()
}

/// As the user's own language writes it.
fn time(milliseconds: u64) -> String {
    let language = gloo::utils::window().navigator().language();
    let date = js_sys::Date::new(&(milliseconds as f64).into());
    date.to_locale_string(language.as_deref().unwrap_or("en"), &JsValue::UNDEFINED)
        .into()
}
