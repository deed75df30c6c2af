//! The page as a function of its state.

mod account;
mod builder;
mod calls;
mod conditions;
mod dialog;
mod gallery;
mod hobbit;
mod lesson;
mod output;
mod parts;
mod report;
mod sharing;
mod source;
mod splitter;
mod stepper;
mod verdict;
mod witness;

use api::prose::Piece;
use api::{Edition, Ints, Side};
use wasm_bindgen::JsValue;
use yew::html::Scope;
use yew::prelude::*;

use crate::model::{App, Dialog, Edit, Message, Mode};
use crate::navigation;
use splitter::{Axis, Splitter};

type Link = Scope<App>;

pub fn page(app: &App, link: &Link) -> Html {
    html! {
        <>
            { header(app, link) }
            <main>
                <div class="banners">
                    if let Some(notice) = &app.notice {
                        <div class="notice" role="alert">
                            <p>{ notice }</p>
                            <button onclick={link.callback(|_| Message::Notice(None))}>{ "Dismiss" }</button>
                        </div>
                    }
                    { match &app.mode {
                        Mode::Pair => about(app),
                        Mode::Study(study) => lesson::lesson(app, link, study),
                        Mode::Build(builder) => builder::builder(app, link, builder),
                    } }
                </div>
                if let Some(cause) = &app.bad_address {
                    { dead_end(cause) }
                } else {
                    { workspace(app, link) }
                }
            </main>
            { match app.dialog {
                Some(Dialog::Examples) => gallery::gallery(app, link),
                Some(Dialog::Share) => sharing::sharing(app, link),
                Some(Dialog::Relay) => hobbit::settings(app, link),
                None => Html::default(),
            } }
        </>
    }
}

fn about(app: &App) -> Html {
    html! {
        if !app.title.is_empty() || !app.note.is_empty() {
            <section class="lesson" id="lesson" aria-label="About this pair">
                <div class="words" tabindex="0">
                    if !app.title.is_empty() {
                        <h2>{ &app.title }</h2>
                    }
                    <p>{ authored(&app.note) }</p>
                </div>
            </section>
        }
    }
}

fn workspace(app: &App, link: &Link) -> Html {
    html! {
        <div class="workspace">
            <div class="sources">
                { source::source(app, link, Side::Left) }
                <Splitter axis={Axis::Columns} label="Width of the left side" start={50} />
                { source::source(app, link, Side::Right) }
            </div>
            <Splitter axis={Axis::Rows} label="Height of the editors" start={41} />
            <div class="answers">
                <section class="pane results" aria-label="Results" tabindex="0">
                    { conditions::conditions(app, link) }
                    { verdict::verdict(app, link) }
                    { account::account(app, link) }
                    { witness::witness(app, link) }
                    { calls::calls(app, link) }
                    { hobbit::hobbit(app, link) }
                </section>
                <Splitter axis={Axis::Columns} label="Width of the results" start={41} />
                <div class="outputs">
                    { output::output(app, link) }
                    <Splitter axis={Axis::Columns} label="Width of the output" start={64} />
                    { output::why(app, link) }
                </div>
            </div>
            { output::cue(app, link) }
        </div>
    }
}

fn dead_end(cause: &str) -> Html {
    html! {
        <section class="pane dead-end" role="alert">
            <h2>{ "This address cannot be opened" }</h2>
            <p>{ cause }</p>
            if !navigation::is_embedded() {
                <a class="button primary" href="#">{ "Go to the playground" }</a>
            }
        </section>
    }
}

fn header(app: &App, link: &Link) -> Html {
    let open = |dialog| link.callback(move |_| Message::Dialog(Some(dialog)));
    let modes = Ints::ALL.map(|ints| {
        let effect = match ints {
            Ints::Checked => "overflow panics",
            Ints::Wrapping => "overflow wraps",
            Ints::Unbounded => "overflow is ignored",
        };
        (ints.name().to_owned(), format!("{}: {effect}", ints.name()))
    });
    let set_mode =
        link.batch_callback(|name: String| Ints::named(&name).map(Edit::Ints).map(Message::Edit));
    let mut editions = vec![(String::new(), "edition not given".to_owned())];
    editions
        .extend(Edition::ALL.map(|it| (it.name().to_owned(), format!("edition {}", it.name()))));
    let edition = app.sources.edition.map_or("", Edition::name);
    let set_edition =
        link.callback(|name: String| Message::Edit(Edit::Edition(Edition::named(&name))));
    let is_fixed = !app.permits(&Edit::Edition(None));
    html! {
        <header>
            <h1><img src="icon.svg" alt="" />{ "rust2bils" }</h1>
            if navigation::is_embedded() {
                <a class="button" target="_blank" rel="noopener" href={sharing::here(app)}>
                    { "Open in the playground" }
                </a>
            } else {
                <nav>
                    <a class="button" href="#tour=1">{ "Tour" }</a>
                    <button onclick={open(Dialog::Examples)}>{ "Examples" }</button>
                    <button onclick={link.callback(|_| Message::BeginLesson)}>{ "New lesson" }</button>
                </nav>
            }
            <div class="tools" hidden={app.bad_address.is_some()}>
                <Select label="Integers" options={modes.to_vec()} value={app.sources.ints.name()} on_choose={set_mode}
                    disabled={is_fixed} />
                <Select label="Edition" options={editions} value={edition} on_choose={set_edition} disabled={is_fixed} />
                <button disabled={!app.permits(&Edit::Swap)} onclick={link.callback(|_| Message::Edit(Edit::Swap))}>{ "Swap sides" }</button>
                if !navigation::is_embedded() {
                    <button class="primary" onclick={open(Dialog::Share)}>{ "Share" }</button>
                }
            </div>
        </header>
    }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: AttrValue,
    /// Each value, and the words shown for it.
    options: Vec<(String, String)>,
    value: AttrValue,
    on_choose: Callback<String>,
    #[prop_or_default]
    disabled: bool,
}

#[component]
fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let select = node.clone();
    // Once the user has chosen, the `selected` attribute no longer moves the choice.
    use_effect_with(
        (props.value.clone(), props.options.clone()),
        move |(value, _)| {
            select
                .cast::<web_sys::HtmlSelectElement>()
                .inspect(|select| select.set_value(value));
        },
    );
    html! {
        <select ref={node} aria-label={&props.label} title={&props.label} disabled={props.disabled}
            onchange={props.on_choose.reform(value_of)}>
            for (value, words) in &props.options {
                <option value={value.clone()}>{ words }</option>
            }
        </select>
    }
}

/// The contents of the field that an event came from.
fn value_of(event: impl AsRef<Event>) -> String {
    let target = event
        .as_ref()
        .target()
        .map(JsValue::from)
        .unwrap_or_default();
    js_sys::Reflect::get(&target, &"value".into())
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

/// Text in which code stands between backticks. Nothing else is markup.
fn prose(text: &str) -> Html {
    if text.contains("``") || text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let part = |(index, part)| {
        if index % 2 == 0 {
            Html::from(part)
        } else {
            html! { <code>{ part }</code> }
        }
    };
    text.split('`').enumerate().map(part).collect()
}

/// What an author wrote: text, code between backticks, and links to the web.
fn authored(text: &str) -> Html {
    let piece = |piece| match piece {
        Piece::Text(text) => Html::from(text),
        Piece::Code(code) => html! { <code>{ code }</code> },
        Piece::Link { words, address } => html! {
            <a href={address.to_owned()} title={address.to_owned()} target="_blank" rel="noopener noreferrer">
                { prose(words) }
            </a>
        },
    };
    api::prose::pieces(text).into_iter().map(piece).collect()
}

fn heading(side: Side) -> &'static str {
    match side {
        Side::Left => "Left",
        Side::Right => "Right",
    }
}

#[derive(PartialEq, Properties)]
struct CopyProps {
    label: AttrValue,
    text: AttrValue,
}

#[component]
fn CopyButton(props: &CopyProps) -> Html {
    let outcome = use_state(|| None::<&'static str>);
    let (text, report) = (props.text.clone(), outcome.clone());
    let onclick = move |_| {
        let (text, report) = (text.clone(), report.clone());
        yew::platform::spawn_local(async move {
            // Pages that are neither local nor on HTTPS have no clipboard.
            let window = gloo::utils::window();
            let is_copied = window.is_secure_context()
                && window
                    .navigator()
                    .clipboard()
                    .write_text(&text)
                    .await
                    .is_ok();
            report.set(Some(if is_copied {
                "Copied"
            } else {
                "The browser refused"
            }));
            gloo::timers::future::TimeoutFuture::new(1500).await;
            report.set(None);
        });
    };
    html! { <button {onclick} aria-live="polite">{ outcome.unwrap_or(&props.label) }</button> }
}
