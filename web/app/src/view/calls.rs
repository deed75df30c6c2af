//! The calls made so far, with what each side gave and held after each, and those that can be made next.

use api::Side;
use api::calls::{Call, Offer, Session};
use yew::prelude::*;

use super::{Link, heading, prose, stepper, value_of, witness};
use crate::model::calling::Change;
use crate::model::{App, Message};

pub fn calls(app: &App, link: &Link) -> Html {
    if !app.listing().is_some_and(|listing| listing.takes_calls) {
        return Html::default();
    }
    let session = app.session();
    let made = session.map_or(app.calls.len(), |it| it.rounds.len());
    let keep = |count| link.callback(move |_| Message::Calls(Change::Keep(count)));
    let fault = match &app.findings.session {
        Some(Ok(session)) => session.fault.as_ref(),
        Some(Err(fault)) => Some(fault),
        None => None,
    };
    html! {
        <section class="calls" id="calls" aria-label="Calls">
            <div class="actions">
                <h3>{ "Call both sides" }</h3>
                <button class="quiet" disabled={made == 0} onclick={keep(made.saturating_sub(1))}>{ "Take back" }</button>
                <button class="quiet" disabled={made == 0 && fault.is_none()} onclick={keep(0)}>{ "Start again" }</button>
            </div>
            <div class="offers">
                for offer in session.iter().flat_map(|it| &it.offers) {
                    { form(app, link, offer) }
                }
            </div>
            // Above the buttons it would move them from under a second click.
            if app.is_running() {
                { witness::busy_sign(link) }
            }
            <div role="status">
                if let Some(fault) = fault {
                    <p class="fault">{ prose(fault) }</p>
                } else if let Some(remark) = session.and_then(|it| it.remark.as_ref()) {
                    <p>{ prose(remark) }</p>
                }
            </div>
            if let Some(session) = session.filter(|it| !it.rounds.is_empty()) {
                { table(app, link, session) }
            }
        </section>
    }
}

fn form(app: &App, link: &Link, offer: &Offer) -> Html {
    let (mut fields, mut arguments) = (Vec::new(), Vec::new());
    for parameter in &offer.parameters {
        let key = format!("{} {}", offer.label, parameter.name);
        let value = app.typed.get(&key).cloned().unwrap_or_default();
        let oninput = link.callback(move |event: InputEvent| {
            Message::SetCallArgument(key.clone(), value_of(event))
        });
        fields.push(witness::argument(
            &parameter.name,
            &parameter.example,
            &value,
            Some(oninput),
        ));
        arguments.push(value);
    }
    let call = Call {
        callee: offer.label.clone(),
        arguments,
    };
    let onsubmit = link.callback(move |event: SubmitEvent| {
        event.prevent_default();
        Message::Calls(Change::Make(call.clone()))
    });
    html! {
        <form key={offer.label.as_str()} {onsubmit}>
            <button aria-label={format!("Call {}", offer.label)}><code>{ &offer.label }</code></button>
            { for fields }
        </form>
    }
}

/// The latest call comes first, so that it stays beside the buttons.
fn table(app: &App, link: &Link, session: &Session) -> Html {
    let cell = |index: usize, side: Side| {
        let (round, own) = (&session.rounds[index], side as usize);
        let before = index
            .checked_sub(1)
            .map(|index| &session.rounds[index].states[own][..]);
        html! {
            <td>
                <p>{ witness::marked(&round.outcomes[own], &round.outcomes[side.other()]) }</p>
                { stepper::variables(&round.states[own], before) }
            </td>
        }
    };
    html! {
        <>
            <table>
                <thead>
                    <tr><th>{ "Call" }</th>{ for Side::BOTH.map(|side| html! { <th>{ heading(side) }</th> }) }</tr>
                </thead>
                <tbody>
                    for (index, round) in session.rounds.iter().enumerate().rev() {
                        <tr>
                            <th scope="row">{ format!("{}. {}", index + 1, round.call) }</th>
                            { for Side::BOTH.map(|side| cell(index, side)) }
                        </tr>
                    }
                </tbody>
            </table>
            if app.run().is_none() {
                <div class="witness">
                    for side in Side::BOTH.into_iter().filter(|side| stepper::current(app, *side).is_some()) {
                        <div class="outcome">
                            <h3>{ heading(side) }{ ", in the last call" }</h3>
                            { stepper::stepper(app, link, side) }
                        </div>
                    }
                </div>
            }
        </>
    }
}
