//! What was compared: one name, or a list with a verdict for each part.

use api::{Part, Report};
use yew::prelude::*;

use super::report::{badge, explanation};
use super::{Link, prose};
use crate::model::{App, Message};

pub fn parts(app: &App, link: &Link) -> Html {
    let findings = &app.findings;
    match &findings.plan.parts[..] {
        [] => Html::default(),
        [only] if only.name.is_empty() => Html::default(),
        [only] => {
            html! { <p class="compared" id="compared">{ prose(&format!("Compared: `{}`", only.name)) }</p> }
        }
        parts => html! {
            <ul class="parts" id="parts" aria-label="Parts compared">
                for (index, (part, report)) in parts.iter().zip(&findings.reports).enumerate() {
                    { row(app, link, index, part, report.as_ref()) }
                }
            </ul>
        },
    }
}

fn row(app: &App, link: &Link, index: usize, part: &Part, report: Option<&Report>) -> Html {
    let is_shown = index == app.findings.shown;
    // The verdict on the whole already tells of the part that decides it.
    let is_told = |own: &&Report| {
        app.report().is_some_and(|whole| {
            (&whole.reason, &whole.witness, &whole.diagnostics)
                == (&own.reason, &own.witness, &own.diagnostics)
        })
    };
    let detail = report.filter(|own| (is_shown || part.obstacle.is_some()) && !is_told(own));
    html! {
        <li data-verdict={report.map(|report| report.verdict.name())}>
            <button aria-pressed={is_shown.to_string()} disabled={part.obstacle.is_some()}
                onclick={link.callback(move |_| Message::ShowPart(index))}>
                <code>{ &part.name }</code>
                { report.map_or(html! { <strong class="badge">{ "Checking…" }</strong> }, |it| badge(it.verdict)) }
            </button>
            if let Some(report) = detail {
                <div class="detail">{ explanation(link, report) }</div>
            }
        </li>
    }
}
