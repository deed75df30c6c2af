//! One report: its badge, and its errors, witness, reason and notes.

use api::{Diagnostic, Label, Place, Report, Verdict};
use yew::prelude::*;

use super::{Link, heading, prose};
use crate::linking::Pane;
use crate::model::Message;

/// A sign and a word, so that colour is never the only signal.
pub fn badge(verdict: Verdict) -> Html {
    let (sign, word) = match verdict {
        Verdict::Equivalent => ("=", "Equivalent"),
        Verdict::Inequivalent => ("≠", "Not equivalent"),
        Verdict::Error => ("!", "Error"),
        Verdict::Inconclusive => ("?", "Inconclusive"),
    };
    html! { <strong class={classes!("badge", verdict.name())}><span aria-hidden="true">{ sign }</span>{ word }</strong> }
}

pub fn explanation(link: &Link, report: &Report) -> Html {
    html! {
        <>
            if !report.diagnostics.is_empty() {
                <ul class="diagnostics">{ for report.diagnostics.iter().map(|error| diagnostic(link, error)) }</ul>
            } else if let Some(witness) = &report.witness {
                <p class="sentence">{ witness.to_string() }</p>
            }
            if let (Some(reason), []) = (&report.reason, &report.diagnostics[..]) {
                <p>{ prose(reason) }</p>
            }
            for note in &report.notes {
                <p class="note">{ prose(note) }</p>
            }
        </>
    }
}

fn diagnostic(link: &Link, error: &Diagnostic) -> Html {
    let (pane, place) = (Pane::Source(error.side), error.place);
    let button = |words: String, place: Place| {
        let onclick = link.callback(move |_| Message::Jump(pane, place.span()));
        html! { <button class="place" title="Go to this place" {onclick}>{ words }</button> }
    };
    let at = match &error.assumption {
        Some(text) => {
            html! { <>{ "Assumption " }<code>{ text }</code>{ format!(", column {}", place.column) }</> }
        }
        None => button(
            format!("{} {}:{}", heading(error.side), place.line, place.column),
            place,
        ),
    };
    let code = error.code.as_ref().map(|code| format!(" [{code}]"));
    html! {
        <li>
            <b>{ at }{ code }{ " " }</b>
            { prose(&error.message) }
            for Label { place, message, .. } in &error.labels {
                <p class="note">
                    if error.assumption.is_none() {
                        { button(format!("{}:{}", place.line, place.column), *place) }{ " " }
                    }
                    { prose(message) }
                </p>
            }
            if let Some(help) = &error.help {
                <p class="note">{ "Help: " }{ prose(help) }</p>
            }
        </li>
    }
}
