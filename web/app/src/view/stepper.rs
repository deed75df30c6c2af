//! Walks one side through a run, a statement at a time.

use api::{Side, Step};
use yew::prelude::*;

use super::{Link, heading, value_of};
use crate::model::{App, Message};

pub fn current(app: &App, side: Side) -> Option<&Step> {
    app.run()?.traces[side as usize]
        .steps
        .get(app.findings.steps[side as usize])
}

pub fn stepper(app: &App, link: &Link, side: Side) -> Html {
    let Some((run, step)) = app.run().zip(current(app, side)) else {
        return Html::default();
    };
    let (trace, index) = (
        &run.traces[side as usize],
        app.findings.steps[side as usize],
    );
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
                <p class="note">{ format!("Step {} of {count}, before line {}", index + 1, step.place.line) }</p>
                <code class="line">{ line.map(str::trim) }</code>
                <ul class="variables">
                    for variable @ (name, value) in &step.variables {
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
            </div>
        </div>
    }
}
