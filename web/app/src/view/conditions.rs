//! The inputs that matter: the assumptions, and whether the left side must return.

use yew::prelude::*;

use super::{Link, value_of};
use crate::model::{App, Edit, Message};

pub fn conditions(app: &App, link: &Link) -> Html {
    let conditions = &app.sources.conditions;
    let is_on = conditions.where_left_returns;
    let toggle = link.callback(move |_| Message::Edit(Edit::WhereLeftReturns(!is_on)));
    let is_fixed = !app.permits(&Edit::WhereLeftReturns(true));
    if is_fixed && *conditions == Default::default() {
        return Html::default();
    }
    html! {
        <fieldset disabled={is_fixed} class="conditions" id="conditions">
            <div class="assumptions">
                for index in 0..conditions.assumptions.len().max(1) {
                    { field(app, link, index) }
                }
            </div>
            <label title="Set aside inputs on which the left side panics or runs forever">
                <input type="checkbox" checked={is_on} onchange={toggle} />
                { "Only where left returns" }
            </label>
        </fieldset>
    }
}

fn field(app: &App, link: &Link, index: usize) -> Html {
    let text = app.sources.conditions.assumptions.get(index);
    let is_faulty = text.is_some()
        && app
            .diagnostics()
            .iter()
            .any(|it| it.assumption.as_ref() == text);
    let edit = link
        .callback(move |event: InputEvent| Message::Edit(Edit::Assumption(index, value_of(event))));
    html! {
        <label>
            { if index == 0 { "Assume" } else { "and" } }
            <input type="text" value={text.cloned().unwrap_or_default()} oninput={edit}
                placeholder="a Rust condition" title="A Rust condition on the left side's parameters"
                aria-invalid={is_faulty.to_string()} spellcheck="false" autocapitalize="off" autocomplete="off" />
        </label>
    }
}

/// The button that asks the question which the verdict suggests.
pub fn next_step(app: &App, link: &Link) -> Html {
    let Some(whole) = app.report() else {
        return Html::default();
    };
    let shown = app.shown_report().and_then(|report| report.next.as_ref());
    let Some(step) = shown.or(whole.next.as_ref()) else {
        return Html::default();
    };
    let change = step.change.clone();
    if !app.permits(&Edit::Take(change.clone())) {
        return Html::default();
    }
    let take = link.callback(move |_| Message::Edit(Edit::Take(change.clone())));
    html! { <button id="next" onclick={take}>{ &step.label }</button> }
}
