//! The built-in checker's verdict.

use api::{Repair, Side, Verdict};
use yew::prelude::*;

use super::report::{badge, explanation};
use super::{Link, conditions, heading, parts, prose};
use crate::model::study::Study;
use crate::model::{App, Check, Edit, LONG_SECONDS, Message};

pub fn verdict(app: &App, link: &Link) -> Html {
    let is_hidden = app.study().is_some_and(Study::hides_verdict);
    html! {
            <div class="ours">
                <div id="verdict" class="verdict" role="status" data-verdict={app.report().map(|report| report.verdict.name())}>
                    if let Some(report) = app.report() {
                        { badge(report.verdict) }
                        { explanation(link, report) }
                    } else if is_hidden {
                        <p class="note">{ "The verdict is hidden until you answer." }</p>
                    } else {
                        <strong class="badge">{ "Checking…" }</strong>
                    }
                </div>
                if let Some(cause) = &app.findings.solver_fault {
                    <p class="fault" role="alert">{ format!("{cause}. The check goes on without it.") }</p>
                }
                if !is_hidden {
                    { parts::parts(app, link) }
                }
                <div class="controls">
                    { repairs(app, link) }
                    { conditions::next_step(app, link) }
                    { controls(app, link) }
                </div>
            </div>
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
