//! The examples by topic, and the user's drafts.

use api::link::Document;
use yew::prelude::*;

use super::Link;
use super::dialog::dialog;
use crate::drafts::Listed;
use crate::examples::LIBRARY;
use crate::model::{App, Message};
use crate::navigation::Route;

pub fn gallery(app: &App, link: &Link) -> Html {
    let drafts = app.drafts.list();
    let body = html! {
        <div class="gallery">
            for topic in LIBRARY.examples.chunk_by(|one, next| one.topic == next.topic) {
                <section>
                    <h3>{ &topic[0].topic }</h3>
                    <ul>
                        for example in topic {
                            <li><a href={format!("#example={}", example.name)}>{ &example.title }</a></li>
                        }
                    </ul>
                </section>
            }
            if !drafts.is_empty() {
                <section id="drafts">
                    <h3>{ "Your drafts" }</h3>
                    <ul>
                        for draft in &drafts {
                            { row(link, draft) }
                        }
                    </ul>
                </section>
            }
        </div>
    };
    dialog(link, "Examples", body)
}

/// A deleted draft keeps its row, so that no other moves under the pointer.
fn row(link: &Link, draft: &Listed) -> Html {
    let (id, name) = (draft.id, name(&draft.document));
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
    html! {
        <li key={id}>
            <span>
                if draft.is_deleted {
                    <del>{ name }</del>
                } else {
                    <a href={Route { step: None, draft: Some(id) }.fragment()}>{ name }</a>
                }
            </span>
            <button class="quiet" aria-label={label} {onclick}>{ words }</button>
        </li>
    }
}

fn name(document: &Document) -> String {
    let mut lines = document
        .title
        .lines()
        .chain(document.sources.left.text.lines())
        .map(str::trim);
    let line = lines
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .unwrap_or("Empty");
    line.trim_end_matches([' ', '{']).chars().take(40).collect()
}
