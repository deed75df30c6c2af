//! An input and both outcomes, side by side. The user may change the input and run it.

use api::{Side, Witness};
use yew::prelude::*;

use super::{CopyButton, Link, heading, prose, stepper, value_of};
use crate::model::{App, Message};

/// The outcomes for the arguments now in the fields, if they are known.
pub fn shown(app: &App) -> Option<&Witness> {
    found(app).or(app.run().map(|run| &run.witness))
}

/// The checker's witness, while its arguments are in the fields.
fn found(app: &App) -> Option<&Witness> {
    app.found()
        .filter(|witness| witness.arguments == app.arguments())
}

pub fn witness(app: &App, link: &Link) -> Html {
    let fields = app.fields();
    let is_rejected = app.listing().is_none() && app.report().is_some();
    if app.found().is_none() && (fields.is_empty() || is_rejected) {
        return Html::default();
    }
    let script = app.found().map_or(&[][..], |found| &found.script);
    let onsubmit = link.callback(|event: SubmitEvent| {
        event.prevent_default();
        Message::Run
    });
    let shown = shown(app);
    html! {
        <div class="witness" id="witness">
            <form {onsubmit}>
                for (name, value) in fields {
                    { field(app, link, name, value, !script.is_empty()) }
                }
                if script.is_empty() {
                    <button disabled={app.listing().is_none()}>{ "Run and step through" }</button>
                }
                if app.found().is_some() && found(app).is_none() {
                    <button type="button" class="quiet" onclick={link.callback(|_| Message::UseWitness)}>
                        { "Use the verdict's input" }
                    </button>
                }
                if app.is_running() && !app.listing().is_some_and(|it| it.takes_calls) {
                    { busy_sign(link) }
                }
            </form>
            if !script.is_empty() {
                <ol class="script">{ for script.iter().map(|line| html! { <li>{ prose(line) }</li> }) }</ol>
            }
            <div class="remark" role="status">
                if let Some(Err(message)) = &app.findings.run {
                    <p class="fault">{ prose(message) }</p>
                } else if let Some(remark) = remark(app) {
                    <p>{ prose(remark) }</p>
                }
            </div>
            if let Some(witness) = shown {
                for (side, other) in [(Side::Left, Side::Right), (Side::Right, Side::Left)] {
                    <div class="outcome" id={format!("{}-outcome", side.name())}>
                        <h3>{ heading(side) }</h3>
                        <p class="text">{ marked(&witness.outcome(side).text, &witness.outcome(other).text) }</p>
                        if app.run().is_some() {
                            { stepper::stepper(app, link, side) }
                        }
                    </div>
                }
            }
            if let Some(program) = shown.and_then(|witness| witness.program.clone()) {
                <CopyButton label="Copy the reproducing program" text={program} />
            }
        </div>
    }
}

fn field(app: &App, link: &Link, name: &str, value: &str, readonly: bool) -> Html {
    let parameter = name.to_owned();
    let oninput = link.callback(move |event: InputEvent| {
        Message::SetArgument(parameter.clone(), value_of(event))
    });
    let mut parameters = app
        .output
        .iter()
        .flat_map(|output| &output.listing.parameters);
    let example = parameters
        .find(|it| it.name == name)
        .map_or("", |it| &it.example);
    argument(name, example, value, (!readonly).then_some(oninput))
}

/// A field that is as wide as its text, or else as the example in it.
pub fn argument(
    name: &str,
    example: &str,
    value: &str,
    oninput: Option<Callback<InputEvent>>,
) -> Html {
    let width = if value.is_empty() {
        example.len()
    } else {
        value.len()
    };
    html! {
        <label class="argument">
            <code>{ name }{ " =" }</code>
            <input aria-label={format!("Argument {name}")} value={value.to_owned()} placeholder={example.to_owned()}
                spellcheck="false" required=true autocapitalize="off" autocomplete="off"
                size={(width + 1).clamp(4, 60).to_string()} readonly={oninput.is_none()} {oninput} />
        </label>
    }
}

pub fn busy_sign(link: &Link) -> Html {
    html! {
        <span class="running">
            <progress aria-label="Run" />
            <button type="button" onclick={link.callback(|_| Message::StopRun)}>{ "Stop the run" }</button>
        </span>
    }
}

/// The checker's own witness needs none: its verdict already says what it shows.
fn remark(app: &App) -> Option<&str> {
    if found(app).is_some() {
        return None;
    }
    app.run()?.remark.as_deref()
}

pub fn marked(text: &str, other: &str) -> Html {
    let part = |(part, differs)| {
        if differs {
            html! { <mark>{ part }</mark> }
        } else {
            Html::from(part)
        }
    };
    differences(text, other).into_iter().map(part).collect()
}

/// The text in parts, each with whether it differs: word by word if the two have the same shape,
/// and otherwise all that lies between their common start and end.
fn differences(text: &str, other: &str) -> Vec<(String, bool)> {
    let (ours, theirs) = (words(text), words(other));
    let common = |(ours, theirs): &(&&str, &&str)| ours == theirs;
    let start = ours.iter().zip(&theirs).take_while(common).count();
    let end = ours[start..]
        .iter()
        .rev()
        .zip(theirs[start..].iter().rev())
        .take_while(common)
        .count();
    let is_aligned = start > 0 && ours.len() == theirs.len();
    let end = if start == 0 { 0 } else { end };
    let mut parts: Vec<(String, bool)> = Vec::new();
    for (index, word) in ours.iter().enumerate() {
        let differs = if is_aligned {
            *word != theirs[index]
        } else {
            (start..ours.len() - end).contains(&index)
        };
        match parts.last_mut() {
            Some((part, last)) if *last == differs => part.push_str(word),
            _ => parts.push(((*word).to_owned(), differs)),
        }
    }
    parts
}

/// Names and numbers whole, and every other character alone.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = text.find(|next: char| !next.is_alphanumeric() && next != '-' && next != '_');
        let (word, rest) = text.split_at(length.unwrap_or(text.len()).max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_marked() {
        for (text, other, expected) in [
            (
                "returns [1, -20, 3, 4]",
                "returns [1, 20, 3, 5]",
                "returns [1, «-20», 3, «4»]",
            ),
            (
                "returns Some(1), a = 2",
                "returns None, a = 2",
                "returns «Some(1)», a = 2",
            ),
            (
                "returns (1, 2)",
                "panics at line 2 (overflow)",
                "«returns (1, 2)»",
            ),
            ("returns 1", "returns 1", "returns 1"),
        ] {
            let part = |(part, differs)| if differs { format!("«{part}»") } else { part };
            assert_eq!(
                differences(text, other)
                    .into_iter()
                    .map(part)
                    .collect::<String>(),
                expected
            );
        }
    }
}
