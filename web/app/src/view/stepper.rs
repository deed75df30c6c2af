//! Walks one side through a run, a statement at a time.

use api::{Moment, Side, Step, Trace};
use yew::prelude::*;

use super::{Link, heading, value_of};
use crate::model::{App, Message};

/// That of the run, or else of the last call.
fn trace(app: &App, side: Side) -> Option<&Trace> {
    let traces = app
        .run()
        .map(|run| &run.traces)
        .or(app.session().map(|it| &it.traces))?;
    Some(&traces[side])
}

pub fn current(app: &App, side: Side) -> Option<&Step> {
    trace(app, side)?.steps.get(app.findings.steps[side])
}

pub fn stepper(app: &App, link: &Link, side: Side) -> Html {
    let Some((trace, step)) = trace(app, side).zip(current(app, side)) else {
        return Html::default();
    };
    let index = app.findings.steps[side];
    let moment = match step.moment {
        Moment::BeforeStatement => "before line",
        Moment::StartOfTurn => "a turn of the loop at line",
        Moment::EndOfFunction => "at the end, line",
    };
    let last = trace.steps.len() - 1;
    let go = |index| link.callback(move |_| Message::Step(side, index));
    let slide = link.batch_callback(move |event: InputEvent| {
        Some(Message::Step(side, value_of(event).parse().ok()?))
    });
    let before = index
        .checked_sub(1)
        .map(|index| &trace.steps[index].variables);
    let line = app.sources[side]
        .text
        .lines()
        .nth(step.place.line as usize - 1);
    let count = format!("{}{}", last + 1, if trace.truncated { " kept" } else { "" });
    html! {
        <div class="stepper">
            <div class="actions">
                <button aria-label={format!("{}: step back", heading(side))} onclick={go(index.saturating_sub(1))}>{ "◂" }</button>
                <button aria-label={format!("{}: step on", heading(side))} onclick={go(last.min(index + 1))}>{ "▸" }</button>
                <input type="range" aria-label={format!("{}: step", heading(side))} min="0" max={last.to_string()}
                    value={index.to_string()} oninput={slide} />
            </div>
            <div aria-live="polite">
                <p class="note">{ format!("Step {} of {count}, {moment} {}", index + 1, step.place.line) }</p>
                <code class="line">{ line.map(str::trim) }</code>
                { variables(&step.variables, before.map(Vec::as_slice)) }
            </div>
        </div>
    }
}

/// Each name and value, marked if it is not among those before.
pub fn variables(now: &[(String, String)], before: Option<&[(String, String)]>) -> Html {
    html! {
        <ul class="variables">
            for variable @ (name, value) in now {
                <li>
                    { name }{ " = " }
                    if before.is_some_and(|before| !before.contains(variable)) {
                        <mark>{ value }</mark>
                    } else {
                        { value }
                    }
                </li>
            }
        </ul>
    }
}
