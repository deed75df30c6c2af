//! The pair file and the other views, and the rule behind what is pointed at.

use std::rc::Rc;

use api::View;
use gloo::file::{Blob, ObjectUrl};
use yew::prelude::*;

use super::{CopyButton, Link, prose};
use crate::editor::{Editor, Pointing, Range, line_mark};
use crate::linking::{self, Pane};
use crate::model::study::Study;
use crate::model::{App, Check, Message};

const TABS: [(Option<View>, &str); 4] = [
    (None, "bils"),
    (Some(View::Diff), "Diff"),
    (Some(View::Symbolic), "Symbolic"),
    (Some(View::SyntaxTree), "Syntax tree"),
];

pub fn output(app: &App, link: &Link) -> Html {
    if app.study().is_some_and(Study::hides_bils) {
        return html! {
            <section class="pane withheld" aria-label="Output">
                <p class="note">{ "The translation is hidden until you have written yours." }</p>
            </section>
        };
    }
    html! {
        <section class="pane" aria-label="Output">
            <div class="bar tabs" role="group" aria-label="View">
                for (view, name) in TABS {
                    <button aria-pressed={(app.view == view).to_string()}
                        onclick={link.callback(move |_| Message::Show(view))}>{ name }</button>
                }
            </div>
            { app.view.map_or_else(|| pair_file(app, link), |view| other_view(app, view)) }
        </section>
    }
}

fn pair_file(app: &App, link: &Link) -> Html {
    let output = app.output.as_ref();
    let text = output.map(|output| output.text.clone()).unwrap_or_default();
    let folds = match output {
        Some(output) if !app.shows_helpers => &output.listing.folds[..],
        _ => &[],
    };
    let folds: Vec<Range> = folds
        .iter()
        .map(|fold| (fold.bils, fold.label.clone().into()))
        .collect();
    let (linked, counterpart) = highlight(app, Pane::Bils);
    let first_statement = app
        .listing()
        .and_then(|listing| listing.links.iter().find(|link| link.is_statement));
    let opening = match first_statement {
        Some(link) if app.findings.cursor.is_none() => Some(link.bils.start),
        _ => None,
    };
    let is_outdated = app.listing().is_none() && app.report().is_some();
    html! {
        <div key="pair" class={classes!("listing", is_outdated.then_some("outdated"))}>
            <Editor id="bils" label="The pair file" language="bils" text={&text} {folds} {linked}
                tints={output.map(|output| output.tints[2].clone())}
                reveal={counterpart.or(opening)}
                on_point={link.callback(|pointing| Message::Point(Pane::Bils, pointing))} />
            <div class="bar foot">
                if is_outdated {
                    <p>{ "The pair file follows once the errors are fixed." }</p>
                } else {
                    <label>
                        <input type="checkbox" checked={app.shows_helpers}
                            onchange={link.callback(|_| Message::ToggleHelpers)} />
                        { "Show helpers" }
                    </label>
                    <CopyButton label="Copy my functions" text={output.map(|it| it.listing.own_functions.clone()).unwrap_or_default()} />
                    <CopyButton label="Copy" text={&text} />
                    <Download {text} />
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct DownloadProps {
    text: AttrValue,
}

#[component]
fn Download(props: &DownloadProps) -> Html {
    // The file is made on demand, since making one holds up the page for a round trip to the browser.
    let (url, text) = (use_mut_ref(|| None), props.text.clone());
    let onclick = move |event: MouseEvent| {
        let file = ObjectUrl::from(Blob::new(text.as_str()));
        let _ = event
            .target_unchecked_into::<web_sys::Element>()
            .set_attribute("href", &file);
        *url.borrow_mut() = Some(file);
    };
    html! { <a class="button" download="pair.bils" href="pair.bils" {onclick}>{ "Download" }</a> }
}

fn other_view(app: &App, view: View) -> Html {
    let text = app.findings.view_text.clone().unwrap_or("Working…".into());
    let (language, about) = match view {
        View::Diff => (
            "bils",
            "Lines with − are only on the left, and lines with + only on the right.",
        ),
        View::Symbolic => (
            "bils",
            "Each result as one expression over the inputs, with its branches merged.",
        ),
        View::SyntaxTree => (
            "plain",
            "Each side as it is parsed, without punctuation or empty fields.",
        ),
    };
    let marks = if view == View::Diff {
        diff_marks(&text)
    } else {
        Vec::new()
    };
    html! {
        <div key="view" class="listing">
            <Editor id="view" label="The chosen view" {language} {text} {marks} />
            <div class="bar foot"><p>{ about }</p></div>
        </div>
    }
}

fn diff_marks(diff: &str) -> Vec<Range> {
    let mark = |start: u32| match diff.as_bytes().get(start as usize)? {
        b'-' => Some(line_mark(start, "removed")),
        b'+' => Some(line_mark(start, "added")),
        _ => None,
    };
    linking::line_starts(diff)
        .into_iter()
        .filter_map(mark)
        .collect()
}

/// The marks for the construct pointed at, and where to scroll if it was pointed at in another pane.
pub fn highlight(app: &App, pane: Pane) -> (Option<Rc<[Range]>>, Option<u32>) {
    let Some((listing, (origin, chosen))) = app.listing().zip(app.findings.pointed) else {
        let is_compiling = matches!(app.findings.check, Check::Compiling);
        return ((!is_compiling).then(Rc::default), None);
    };
    let spans = linking::counterparts(listing, &chosen, pane);
    let reveal = match spans.first() {
        Some(span) if origin != pane => Some(span.start),
        _ => None,
    };
    (
        Some(
            spans
                .into_iter()
                .map(|span| (span, "linked".into()))
                .collect(),
        ),
        reveal,
    )
}

pub fn why(app: &App, link: &Link) -> Html {
    let pointed = app.listing().zip(app.findings.pointed);
    let rule = pointed.and_then(|(listing, (_, link))| listing.rules.get(usize::from(link.rule?)));
    html! {
        <section class="pane why" id="why" aria-label="Why" tabindex="0">
            if let Some(rule) = rule {
                <div class="actions">
                    <h2><span>{ "Why" }</span>{ &rule.title }</h2>
                    <button aria-pressed={app.findings.is_pinned.to_string()}
                        title="While it is pinned, only a click or the cursor changes it"
                        onclick={link.callback(|_| Message::TogglePin)}>{ "Pin" }</button>
                </div>
                <p>{ prose(&rule.text) }</p>
                <dl>
                    <dt>{ "Rust" }</dt><dd><pre>{ &rule.rust }</pre></dd>
                    <dt>{ "bils" }</dt><dd><pre>{ &rule.bils }</pre></dd>
                </dl>
            } else {
                <h2><span>{ "Why" }</span>{ "Point at any code" }</h2>
                <p>
                    { "Each side is translated to bils, the small ML-like language of the Hobbit checker. \
                       A Rust statement and its bils share a tint. Move the pointer or the cursor over either \
                       to see its counterpart, and the rule that made it." }
                </p>
            }
        </section>
    }
}

/// On a narrow screen the other panes are out of sight, so this floats over the page and leads to them.
pub fn cue(app: &App, link: &Link) -> Html {
    let Some((listing, (origin, chosen))) = app.listing().zip(app.findings.pointed) else {
        return Html::default();
    };
    if app.study().is_some_and(Study::hides_bils) {
        return Html::default();
    }
    let (id, language, text) = match (origin, chosen.rust) {
        (Pane::Bils, Some(span)) => (
            chosen.side.name(),
            "Rust",
            app.sources[chosen.side].text.get(span.range()),
        ),
        _ => ("bils", "bils", listing.text.get(chosen.bils.range())),
    };
    let rule = chosen
        .rule
        .and_then(|index| listing.rules.get(usize::from(index)));
    let show = |id: &'static str| {
        Callback::from(move |_| {
            if let Some(pane) = gloo::utils::document().get_element_by_id(id) {
                pane.scroll_into_view();
            }
        })
    };
    let nothing = Pointing {
        offset: None,
        is_hover: false,
    };
    html! {
        <aside class="cue" id="cue" aria-label="Counterpart">
            <code>{ text.unwrap_or_default().lines().next() }</code>
            <div class="actions">
                <button onclick={show(id)}>{ format!("Show the {language}") }</button>
                if let Some(rule) = rule {
                    <button class="rule" onclick={show("why")}>{ format!("Why: {}", rule.title) }</button>
                }
                <button aria-label="Hide the counterpart"
                    onclick={link.callback(move |_| Message::Point(origin, nothing))}>{ "✕" }</button>
            </div>
        </aside>
    }
}
