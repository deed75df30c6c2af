//! The form in which a teacher writes a step. Its pair is the one in the editors.

use api::lesson::{Step, Task};
use api::link::Document;
use api::{Side, Verdict};
use yew::prelude::*;

use super::{Link, Select, prose, sharing, value_of};
use crate::examples::GALLERY;
use crate::model::building::{Builder, Change};
use crate::model::{App, Edit, Message};

pub fn builder(app: &App, link: &Link, builder: &Builder) -> Html {
    let step = builder.step();
    let change = |change: fn(String) -> Change| {
        link.callback(move |event: InputEvent| Message::Build(change(value_of(event))))
    };
    let edit = |edit: fn(String) -> Edit| {
        link.callback(move |event: InputEvent| Message::Edit(edit(value_of(event))))
    };
    let sources = app.sources.clone();
    let take = link.callback(move |_| Message::Build(Change::Solution(sources.right.text.clone())));
    html! {
        <section class="lesson builder" id="builder" aria-label="Lesson builder">
            <nav aria-label="Steps">
                <input aria-label="Lesson title" placeholder="Lesson title" value={builder.lesson.title.clone()}
                    oninput={change(Change::Title)} />
                { steps(app, link, builder) }
            </nav>
            <div class="fields">
                <label class="captioned">
                    <span>{ "Step title" }</span>
                    <input placeholder="Step title" value={app.title.clone()} oninput={edit(Edit::Title)} />
                </label>
                <label class="captioned">
                    <span>{ "Text" }</span>
                    <textarea placeholder="Text, with `code` and [links](https://…)" rows="3"
                        value={app.note.clone()} oninput={edit(Edit::Note)} />
                </label>
            </div>
            <div class="fields">
                { task(link, builder) }
                <label class="captioned">
                    <span>{ "Hint" }</span>
                    <textarea placeholder="Hint" rows="2" value={step.hint.clone()} oninput={change(Change::Hint)} />
                </label>
            </div>
            <div class="fields">
                <label class="captioned">
                    <span>{ "Solution" }</span>
                    <textarea rows="3" class={classes!(step.asks_for_code().then_some("code"))}
                        placeholder={if step.asks_for_code() { "Solution: the right side" } else { "Solution, in words" }}
                        spellcheck={(!step.asks_for_code()).to_string()} value={step.solution.clone()} oninput={change(Change::Solution)} />
                </label>
                if step.asks_for_code() {
                    <button onclick={take}>{ "Take from the right side" }</button>
                }
            </div>
            <div class="warning" role="status">
                if let Some(warning) = warning(app, step) {
                    <p>{ prose(&format!("This step is not ready: {warning}.")) }</p>
                }
            </div>
        </section>
    }
}

fn steps(app: &App, link: &Link, builder: &Builder) -> Html {
    let (index, count) = (builder.index, builder.lesson.steps.len());
    let to = |change: fn(usize) -> Change, position| {
        link.callback(move |_| Message::Build(change(position)))
    };
    let sources = app.sources.clone();
    let add = link.callback(move |_| {
        let pair = Document {
            sources: (*sources).clone(),
            ..Document::default()
        };
        Message::Build(Change::Add(Box::new(pair)))
    });
    let mut examples = vec![(String::new(), "Add an example…".to_owned())];
    examples.extend(GALLERY.iter().map(|it| (it.name.clone(), it.title.clone())));
    let add_example = link.batch_callback(|name: String| {
        let example = GALLERY.iter().find(|it| it.name == name)?;
        Some(Message::Build(Change::Add(Box::new(example.document()))))
    });
    // Packing the lesson at each redraw would slow typing.
    let page = link.clone();
    let preview = move |_| {
        if let Some(address) = page.get_component().and_then(|app| sharing::here(&app)) {
            let _ = gloo::utils::window().open_with_url_and_target(&address, "_blank");
        }
    };
    html! {
        <>
            <div class="steps">
                for position in 0..count {
                    <button aria-label={format!("Step {}", position + 1)} aria-current={(position == index).then_some("step")}
                        onclick={to(Change::Go, position)}>{ position + 1 }</button>
                }
            </div>
            <div class="actions">
                <button title="With a copy of this pair" onclick={add}>{ "Add a step" }</button>
                <Select key={count} label="Add an example" options={examples} value="" on_choose={add_example} />
                <div class="actions">
                    <button aria-label="Move earlier" title="Move earlier" disabled={index == 0}
                        onclick={to(Change::MoveTo, index.saturating_sub(1))}>{ "◂" }</button>
                    <button aria-label="Move later" title="Move later" disabled={index + 1 == count}
                        onclick={to(Change::MoveTo, index + 1)}>{ "▸" }</button>
                </div>
                <button disabled={count == 1} onclick={link.callback(|_| Message::Build(Change::Delete))}>{ "Delete step" }</button>
                if !builder.deleted.is_empty() {
                    <button onclick={link.callback(|_| Message::Build(Change::Restore))}>{ "Undo delete" }</button>
                }
                <button onclick={preview}>{ "Preview" }</button>
            </div>
        </>
    }
}

fn task(link: &Link, builder: &Builder) -> Html {
    let step = builder.step();
    let mut tasks = vec![(String::new(), "No task".to_owned())];
    tasks.extend(Task::ALL.map(|task| {
        let words = match task {
            Task::Predict => "Predict the verdict",
            Task::Distinguish => "Find an input that tells them apart",
            Task::Repair => "Repair the right side",
            Task::Translate => "Write the bils",
        };
        (task.name().to_owned(), words.to_owned())
    }));
    let choose = link.callback(|name: String| Message::Build(Change::Task(Task::named(&name))));
    let lock = |side| {
        let is_locked = step.is_locked(side);
        html! {
            <label>
                <input type="checkbox" checked={is_locked} disabled={step.task.is_some()}
                    onchange={link.callback(move |_| Message::Build(Change::Lock(side, !is_locked)))} />
                { format!("Lock {}", side.name()) }
            </label>
        }
    };
    html! {
        <>
            <Select label="Task" options={tasks} value={step.task.map_or("", Task::name)} on_choose={choose} />
            if step.asks_for_code() {
                <label class="captioned">
                    <span>{ "Forbidden names" }</span>
                    <input placeholder="Forbidden names, such as u16, sort" spellcheck="false"
                        value={builder.forbidden.clone()}
                        oninput={link.callback(|event: InputEvent| Message::Build(Change::Forbid(value_of(event))))} />
                </label>
            } else {
                <div class="actions">{ lock(Side::Left) }{ lock(Side::Right) }</div>
            }
        </>
    }
}

/// Why a student could not do the task, or would have nothing to do.
fn warning(app: &App, step: &Step) -> Option<String> {
    let step = Step {
        pair: app.document(),
        ..step.clone()
    };
    if let Some(fault) = step.fault() {
        return Some(fault);
    }
    let is_typable = app
        .listing()
        .is_none_or(|it| it.takes_calls || !it.parameters.is_empty());
    let warning = match (step.task?, app.report()?.verdict) {
        (Task::Predict | Task::Distinguish, Verdict::Error) => "the pair has an error",
        (Task::Predict, Verdict::Inconclusive) => "the checker cannot decide the pair",
        (Task::Distinguish, Verdict::Equivalent) => "no input tells the sides apart",
        (Task::Distinguish, _) if !is_typable => "the pair has no arguments that can be typed",
        (Task::Repair | Task::Translate, Verdict::Equivalent) if step.forbidden.is_empty() => {
            "the sides are already equivalent"
        }
        _ => return None,
    };
    Some(warning.into())
}
