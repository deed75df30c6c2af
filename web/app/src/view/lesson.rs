//! The words above the editors: a step of the tour, or a pair's title and note.

use api::{Side, Verdict};
use yew::prelude::*;

use super::{Link, authored, prose};
use crate::examples::{Example, LIBRARY};
use crate::model::{App, Dialog, Edit, Message};
use crate::navigation::Route;

pub fn lesson(app: &App, link: &Link) -> Html {
    html! {
        if !app.title.is_empty() || !app.note.is_empty() {
            <section class="lesson" id="lesson" aria-label="About this pair">
                <div class="words" tabindex="0">
                    if !app.title.is_empty() {
                        <h2>{ &app.title }</h2>
                    }
                    <p>{ authored(&app.note) }</p>
                    if let Some(step) = app.route.step {
                        { exercise(app, link, &LIBRARY.tour[step]) }
                    }
                </div>
                if let Some(step) = app.route.step {
                    { tour_links(link, step) }
                }
            </section>
        }
    }
}

fn tour_links(link: &Link, step: usize) -> Html {
    let to = |step| {
        Route {
            step: Some(step),
            draft: None,
        }
        .fragment()
    };
    html! {
        <nav aria-label="Tour">
            <span>{ format!("Step {} of {}", step + 1, LIBRARY.tour.len()) }</span>
            if step > 0 {
                <a class="button" href={to(step - 1)}>{ "Previous" }</a>
            }
            if step + 1 < LIBRARY.tour.len() {
                <a class="button primary" href={to(step + 1)}>{ "Next" }</a>
            } else {
                <button class="primary" onclick={link.callback(|_| Message::Dialog(Some(Dialog::Examples)))}>
                    { "More examples" }
                </button>
            }
        </nav>
    }
}

fn exercise(app: &App, link: &Link, step: &'static Example) -> Html {
    let Some(hint) = &step.hint else {
        return Html::default();
    };
    let given = step.document().sources;
    let is_as_set = app.sources.left.text == given.left.text
        && app.sources.ints == given.ints
        && app.sources.conditions == given.conditions;
    let is_equivalent = app
        .report()
        .is_some_and(|report| report.verdict == Verdict::Equivalent);
    let solve =
        link.callback(|_| Message::Edit(Edit::Replace(Side::Right, step.source("solution"))));
    html! {
        if is_as_set && is_equivalent {
            <p class="solved">{ "✓ Solved. The two sides now agree on every input." }</p>
        } else if !is_as_set {
            <p class="note">{ "The exercise is to change only the right side." }</p>
        } else {
            <details key={step.name.as_str()}>
                <summary>{ "Hint" }</summary>
                { prose(hint) }{ " " }
                <button class="quiet" onclick={solve}>{ "Show a solution" }</button>
            </details>
        }
    }
}
