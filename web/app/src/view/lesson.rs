//! A step of a lesson, as a student sees it above the editors.

use api::Verdict;
use api::lesson::Task;
use yew::prelude::*;

use super::{Link, authored, prose};
use crate::model::study::{Action, Standing, Study};
use crate::model::{App, Message};

pub fn lesson(app: &App, link: &Link, study: &Study) -> Html {
    let (step, index, count) = (study.step(), study.index, study.lesson.steps.len());
    let go = |index| link.callback(move |_| Message::Study(Action::Go(index)));
    html! {
        <section class="lesson study" id="lesson" aria-label="Lesson">
            <nav aria-label="Steps">
                <b>{ &study.lesson.title }</b>
                <span class="note">{ format!("Step {} of {count}", index + 1) }{ score(study) }</span>
                <div class="steps">
                    for position in 0..count {
                        { marker(study, position, go(position)) }
                    }
                </div>
                <div class="actions">
                    <button class="quiet" title="Forget your answer, and start this step afresh"
                        onclick={link.callback(|_| Message::Study(Action::Reset))}>{ "Reset" }</button>
                    <button disabled={index == 0} onclick={go(index.saturating_sub(1))}>{ "Previous" }</button>
                    <button class="primary" disabled={index + 1 == count} onclick={go(index + 1)}>{ "Next" }</button>
                </div>
            </nav>
            <div class="words" tabindex="0">
                if !step.pair.title.is_empty() {
                    <h2>{ &step.pair.title }</h2>
                }
                <p>{ authored(&step.pair.note) }</p>
            </div>
            if step.task.is_some() || !step.hint.is_empty() || !step.solution.is_empty() {
                <div class="task" id="task">
                    <div role="status">{ task(app, link, study) }</div>
                    { help(app, link, study) }
                </div>
            }
        </section>
    }
}

fn score(study: &Study) -> Option<String> {
    let tasks = study
        .lesson
        .steps
        .iter()
        .filter(|step| step.task.is_some())
        .count();
    let solved = study
        .progress
        .iter()
        .filter(|(_, it)| it.standing == Standing::Solved)
        .count();
    (tasks > 0).then(|| format!(" · {solved} of {tasks} solved"))
}

/// A sign and a word go with each colour.
fn marker(study: &Study, index: usize, onclick: Callback<MouseEvent>) -> Html {
    let step = &study.lesson.steps[index];
    let (sign, standing) = match (study.progress[index].1.standing, step.task) {
        (Standing::Unseen, _) => ("", "new"),
        (_, None) => ("", "read"),
        (Standing::Open, _) => ("", "unsolved"),
        (Standing::Solved, _) => ("✓", "solved"),
        (Standing::Missed, _) => ("✗", "missed"),
        (Standing::Shown, _) => ("–", "shown"),
    };
    html! {
        <button class={standing} title={step.pair.title.clone()} aria-label={format!("Step {}, {standing}", index + 1)}
            aria-current={(index == study.index).then_some("step")} {onclick}>{ index + 1 }{ sign }</button>
    }
}

/// What is asked, or how it went.
fn task(app: &App, link: &Link, study: &Study) -> Html {
    let (step, progress) = (study.step(), study.current());
    let Some(task) = step.task else {
        return Html::default();
    };
    let say = |class: &'static str, words: &str| html! { <p {class}>{ prose(words) }</p> };
    if !step.is_as_set(&app.sources) {
        return say(
            "fault",
            "This is not the pair as it was set, so it does not count. Reset the step.",
        );
    }
    let is_equivalent = app
        .report()
        .is_some_and(|it| it.verdict == Verdict::Equivalent);
    if is_equivalent && let Some(objection) = app.objection() {
        return say(
            "fault",
            &format!("The sides agree, but the right one {objection}."),
        );
    }
    let said = match progress.prediction {
        Some(Verdict::Equivalent) => "You said that they are equivalent",
        _ => "You said that they are not equivalent",
    };
    match (task, progress.standing) {
        (_, Standing::Shown) => say(
            "note",
            "The solution was shown, so this step does not count as solved.",
        ),
        (_, Standing::Missed) => say("fault", &format!("✗ {said}, and that is wrong.")),
        (Task::Predict, Standing::Solved) => {
            say("solved", &format!("✓ Solved. {said}, and that is right."))
        }
        (Task::Distinguish, Standing::Solved) => say(
            "solved",
            "✓ Solved. You found an input that tells them apart.",
        ),
        (_, Standing::Solved) => say(
            "solved",
            "✓ Solved. You made the sides agree on every input.",
        ),
        (Task::Predict, _) if progress.prediction.is_some() => {
            say("note", &format!("{said}. The checker has not decided yet."))
        }
        (Task::Predict, _) => {
            let predict =
                |verdict| link.callback(move |_| Message::Study(Action::Predict(verdict)));
            html! {
                <div class="actions">
                    <b>{ "Are the two sides equivalent?" }</b>
                    <button onclick={predict(Verdict::Equivalent)}>{ "Equivalent" }</button>
                    <button onclick={predict(Verdict::Inequivalent)}>{ "Not equivalent" }</button>
                </div>
            }
        }
        (Task::Distinguish, _) => say(
            "asked",
            "Find an input that tells the sides apart, and run it below.",
        ),
        (Task::Repair, _) => say(
            "asked",
            "Change the right side until it is equivalent to the left.",
        ),
        (Task::Translate, _) => say(
            "asked",
            "On the right, write bils that is equivalent to the Rust.",
        ),
    }
}

/// The hint, and the solution or the way to it.
fn help(app: &App, link: &Link, study: &Study) -> Html {
    let (step, progress) = (study.step(), study.current());
    let has_solution = !step.solution.trim().is_empty();
    let is_open = progress.standing == Standing::Open && progress.prediction.is_none();
    let has_tried = !progress.arguments.is_empty() || !app.calls.is_empty();
    let can_try = app
        .listing()
        .is_none_or(|it| it.takes_calls || !it.parameters.is_empty());
    let can_show = match step.task {
        None => is_open && has_solution,
        Some(Task::Predict) => false,
        Some(Task::Distinguish) => is_open && (has_tried || !can_try),
        Some(Task::Repair) => has_solution,
        Some(Task::Translate) => is_open || has_solution,
    };
    let forbidden: Vec<_> = step
        .forbidden
        .iter()
        .map(|name| format!("`{name}`"))
        .collect();
    html! {
        <>
            if is_open && step.asks_for_code() && !forbidden.is_empty() {
                <p class="note">{ prose(&format!("Do not use {}.", forbidden.join(", "))) }</p>
            }
            if has_solution && !is_open && !step.asks_for_code() {
                <p id="solution"><b>{ "Solution: " }</b>{ authored(step.solution.trim()) }</p>
            }
            <div class="help">
                if is_open && !step.hint.is_empty() {
                    <details key={study.progress[study.index].0.as_str()}>
                        <summary>{ "Hint" }</summary>
                        <p>{ authored(&step.hint) }</p>
                    </details>
                }
                if can_show {
                    <button class="quiet" onclick={link.callback(|_| Message::Study(Action::ShowSolution))}>
                        { "Show the solution" }
                    </button>
                }
            </div>
        </>
    }
}
