//! The built-in checker's verdict, beside Hobbit's.

use api::{Diagnostic, Repair, Report, Side, Verdict};
use yew::prelude::*;

use super::{Link, conditions, heading, hobbit, parts, prose};
use crate::model::{App, Check, Edit, LONG_SECONDS, Message};

pub fn verdicts(app: &App, link: &Link) -> Html {
    html! {
        <div class="verdicts">
            <div class="ours">
                <div id="verdict" class="verdict" role="status" data-verdict={app.report().map(|report| report.verdict.name())}>
                    if let Some(report) = app.report() {
                        { badge(report.verdict) }
                        { explanation(report) }
                    } else {
                        <strong class="badge">{ "Checking…" }</strong>
                    }
                </div>
                { parts::parts(app, link) }
                <div class="controls">
                    { repairs(app, link) }
                    { conditions::next_step(app, link) }
                    { controls(app, link) }
                </div>
            </div>
            { hobbit::hobbit(app, link) }
        </div>
    }
}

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

pub fn explanation(report: &Report) -> Html {
    html! {
        <>
            if !report.diagnostics.is_empty() {
                <ul class="diagnostics">{ for report.diagnostics.iter().map(diagnostic) }</ul>
            } else if let Some(witness) = &report.witness {
                <p class="sentence">{ witness.to_string() }</p>
            }
            if let Some(reason) = report.reason.as_ref().filter(|_| report.diagnostics.is_empty()) {
                <p>{ prose(reason) }</p>
            }
            if !report.invariants.is_empty() {
                <ul class="invariants" aria-label="Invariants">
                    for invariant in &report.invariants {
                        <li><code>{ invariant }</code></li>
                    }
                </ul>
            }
            for note in &report.notes {
                <p class="note">{ prose(note) }</p>
            }
        </>
    }
}

fn diagnostic(
    Diagnostic {
        side,
        assumption,
        place,
        code,
        message,
        help,
        labels,
        ..
    }: &Diagnostic,
) -> Html {
    let code = code
        .as_ref()
        .map(|code| format!(" [{code}]"))
        .unwrap_or_default();
    let at = match assumption {
        Some(text) => {
            html! { <>{ "Assumption " }<code>{ text }</code>{ format!(", column {}", place.column) }</> }
        }
        None => format!("{} {}:{}", heading(*side), place.line, place.column).into(),
    };
    html! {
        <li>
            <b>{ at }{ format!("{code} ") }</b>
            { prose(message) }
            for label in labels {
                <p class="note">
                    { format!("{}:{} ", label.place.line, label.place.column) }
                    { prose(&label.message) }
                </p>
            }
            if let Some(help) = help {
                <p class="note">{ "Help: " }{ prose(help) }</p>
            }
        </li>
    }
}

/// A button for each edit that would remove an error.
fn repairs(app: &App, link: &Link) -> Html {
    let mut offered: Vec<(Side, &Repair)> = Vec::new();
    for error in app.diagnostics() {
        if let Some(repair) = &error.repair
            && !offered.contains(&(error.side, repair))
        {
            offered.push((error.side, repair));
        }
    }
    let button = |(side, repair): (Side, &Repair)| {
        let text = repair.applied_to(&app.sources[side].text);
        let onclick = link.callback(move |_| {
            Message::Edit(Edit::Text {
                side,
                text: text.clone(),
                continues: false,
            })
        });
        html! { <button class="repair" {onclick}>{ heading(side) }{ ": " }{ prose(&repair.label) }</button> }
    };
    offered.into_iter().map(button).collect()
}

/// Outside the live region, so that progress is not read aloud at every change.
fn controls(app: &App, link: &Link) -> Html {
    match &app.findings.check {
        Check::Running {
            seconds,
            race,
            download,
            ..
        } => html! {
            <div class="progress" id="progress">
                if let Some(percent) = download {
                    <progress aria-label="Download" max="100" value={percent.to_string()} />
                    <p>{ "This pair needs the Z3 solver, which is downloaded once." }</p>
                } else {
                    <progress aria-label="Check" />
                    <p>{ format!("For up to {seconds} s. {}", race.covered()) }</p>
                }
                <button onclick={link.callback(|_| Message::Stop)}>{ "Stop" }</button>
            </div>
        },
        Check::Done(report) if report.verdict == Verdict::Inconclusive => html! {
            <button onclick={link.callback(|_| Message::Check { seconds: LONG_SECONDS })}>
                { "Check for longer " }<kbd>{ "Ctrl+Enter" }</kbd>
            </button>
        },
        _ => Html::default(),
    }
}
