//! The examples by topic, and the user's drafts.

use api::link::Document;
use yew::prelude::*;

use super::Link;
use super::dialog::dialog;
use crate::drafts;
use crate::examples::LIBRARY;
use crate::model::Message;
use crate::navigation::Route;

pub fn gallery(link: &Link) -> Html {
    let drafts = drafts::all();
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
                        for (id, document) in drafts {
                            <li>
                                <a href={Route { step: None, draft: Some(id) }.fragment()}>{ name(&document) }</a>
                                <button class="quiet" aria-label={format!("Delete {}", name(&document))}
                                    onclick={link.callback(move |_| Message::DeleteDraft(id))}>{ "Delete" }</button>
                            </li>
                        }
                    </ul>
                </section>
            }
        </div>
    };
    dialog(link, "Examples", body)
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
