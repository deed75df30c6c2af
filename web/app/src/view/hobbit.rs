//! Hobbit's verdict, and the address of the relay that runs it.

use api::hobbit::{Answer, HIDDEN_FROM_HOBBIT};
use api::{Listing, Report, Verdict};
use yew::prelude::*;

use super::dialog::dialog;
use super::report::{badge, explanation};
use super::{Link, prose, value_of};
use crate::model::study::Study;
use crate::model::{App, Dialog, Hobbit, Message};

pub fn hobbit(app: &App, link: &Link) -> Html {
    if app.study().is_some_and(Study::hides_verdict) {
        return Html::default();
    }
    let has_relay = app.has_own_relay || !app.relay_address.trim().is_empty();
    let told = match &app.findings.hobbit {
        Hobbit::Answered(answer, Some(told)) => Some((answer, told)),
        _ => None,
    };
    let is_asked = matches!(
        app.findings.hobbit,
        Hobbit::Asked { .. } | Hobbit::Answered(_, None)
    );
    let limit = app
        .listing()
        .and_then(|listing: &Listing| listing.hobbit_limits.first());
    html! {
        <div class="hobbit">
            <div id="hobbit" class="verdict" role="status" data-hobbit={told.map(|(_, told)| told.verdict.name())}>
                if let Some((answer, told)) = told {
                    { answered(app, link, answer, told) }
                } else if !has_relay {
                    <p class="note">{ "A relay would add the Hobbit checker's verdict." }</p>
                } else if let Some(limit) = limit {
                    <p class="note">{ "Hobbit cannot check this pair exactly: " }{ prose(limit) }</p>
                } else if is_asked {
                    <p class="note">{ "Hobbit is working…" }</p>
                }
            </div>
            <div class="actions">
                if is_asked {
                    <button onclick={link.callback(|_| Message::CancelHobbit)}>{ "Cancel" }</button>
                } else if has_relay && limit.is_none() {
                    <button disabled={app.listing().is_none()} title="Sends the pair file to the relay"
                        onclick={link.callback(|_| Message::AskHobbit)}>{ "Ask Hobbit" }</button>
                }
                <button class="quiet" onclick={link.callback(|_| Message::Dialog(Some(Dialog::Relay)))}>
                    { "Relay…" }
                </button>
            </div>
        </div>
    }
}

fn answered(app: &App, link: &Link, answer: &Answer, told: &Report) -> Html {
    let ours = app.shown_report().map(|report| report.verdict);
    let disagrees = told.verdict.is_decided()
        && ours.is_some_and(|ours| ours.is_decided() && ours != told.verdict);
    let is_hidden = |ours: &Report| ours.notes.iter().any(|note| note == HIDDEN_FROM_HOBBIT);
    let is_coarser =
        told.verdict == Verdict::Equivalent && app.shown_report().is_some_and(is_hidden);
    html! {
        <>
            <div class="actions"><b>{ "Hobbit:" }</b>{ badge(told.verdict) }</div>
            if is_coarser {
                <p class="disagreement">
                    { "Both verdicts hold: the sides differ only in what Hobbit does not compare." }
                </p>
            } else if disagrees {
                <p class="disagreement">
                    { "Hobbit and the built-in checker disagree, so one of them is wrong. \
                       Trust an input that you can run." }
                </p>
            }
            { explanation(link, told) }
            if let Some(trace) = &answer.trace {
                <details><summary>{ "Hobbit's trace" }</summary><pre>{ trace }</pre></details>
            }
        </>
    }
}

pub fn settings(app: &App, link: &Link) -> Html {
    let onsubmit = link.callback(|event: SubmitEvent| {
        event.prevent_default();
        Message::Dialog(None)
    });
    let body = html! {
        <form class="fields" novalidate=true {onsubmit}>
            <p>
                { prose("Hobbit is a separate program, which a relay runs for this page. To start one, run \
                    `rust2bils serve --hobbit PATH --allow-origin ORIGIN` with this page's origin. \
                    Your code is sent only when you press Ask Hobbit.") }
            </p>
            <label class="field">
                { "Relay address, kept in this browser" }
                <input type="url" autofocus=true value={app.relay_address.clone()}
                    placeholder={if app.has_own_relay { "This page's own server" } else { "http://127.0.0.1:8080" }}
                    oninput={link.callback(|event: InputEvent| Message::SetRelay(value_of(event)))} />
            </label>
            <div class="actions"><button class="primary">{ "Done" }</button></div>
        </form>
    };
    dialog(link, "Relay", body)
}
