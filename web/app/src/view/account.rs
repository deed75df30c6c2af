//! Why the sides are the same, or where the proof stuck, with each remark tied to its code.

use api::{Excerpt, Remark, RemarkKind, Side, Verdict};
use yew::prelude::*;

use super::{Link, prose};
use crate::editor::{Range, line_mark};
use crate::linking::{Pane, line_starts};
use crate::model::{App, Message};

fn remarks(app: &App) -> &[Remark] {
    app.shown_report().map_or(&[], |report| &report.account)
}

pub fn account(app: &App, link: &Link) -> Html {
    let title = match app.shown_report() {
        _ if remarks(app).is_empty() => return Html::default(),
        Some(report) if report.verdict == Verdict::Equivalent => "Why they are the same",
        _ => "How far the proof came",
    };
    let all = remarks(app).iter().enumerate();
    let (changes, reasons): (Vec<_>, Vec<_>) =
        all.partition(|(_, it)| it.kind == RemarkKind::Changed);
    let list = |remarks: &[(usize, &Remark)]| {
        html! { <ul class="remarks">{ for remarks.iter().map(|(index, it)| remark(link, *index, it)) }</ul> }
    };
    // The editors mark the changes anyway, and a long list would push the controls out of sight.
    let is_folded = changes.len() > 1;
    html! {
        <section class="account" id="account">
            <h3>{ title }</h3>
            if !reasons.is_empty() {
                { list(&reasons) }
            }
            if is_folded {
                <details>
                    <summary>{ "What changed" }</summary>
                    { list(&changes) }
                </details>
            } else if !changes.is_empty() {
                { list(&changes) }
            }
        </section>
    }
}

fn remark(link: &Link, index: usize, remark: &Remark) -> Html {
    let button = |excerpt: &Excerpt| {
        let (pane, span) = (Pane::Source(excerpt.side), excerpt.place.span());
        let onclick = link.callback(move |_| Message::Jump(pane, span));
        html! { <button class="place" title="Go to this place" {onclick}>{ excerpt.to_string() }</button> }
    };
    html! {
        <li class={remark.kind.name()}
            onmouseenter={link.callback(move |_| Message::PointAtRemark(Some(index)))}
            onmouseleave={link.callback(|_| Message::PointAtRemark(None))}
            onfocusin={link.callback(move |_| Message::PointAtRemark(Some(index)))}
            onfocusout={link.callback(|_| Message::PointAtRemark(None))}>
            <p>{ prose(&remark.text) }</p>
            if !remark.invariants.is_empty() {
                <ul class="invariants" aria-label="Invariants">
                    for invariant in &remark.invariants {
                        <li>{ prose(invariant) }</li>
                    }
                </ul>
            }
            <p class="places">{ for remark.excerpts.iter().map(button) }</p>
        </li>
    }
}

/// The marks in a side's editor, and where to scroll for the remark that is pointed at.
pub fn marks(app: &App, side: Side) -> (Vec<Range>, Option<u32>) {
    let (mut marks, mut reveal) = (Vec::new(), None);
    for (index, remark) in remarks(app).iter().enumerate() {
        for excerpt in remark.excerpts.iter().filter(|it| it.side == side) {
            let span = excerpt.place.span();
            match remark.kind {
                RemarkKind::Changed => {
                    let text = app.sources[side].text.get(span.range()).unwrap_or_default();
                    let starts = line_starts(text).into_iter();
                    marks.extend(starts.map(|start| line_mark(span.start + start, "changed")));
                }
                RemarkKind::Stuck => marks.push((span, "stuck".into())),
                _ => marks.push((span, "matched".into())),
            }
            if app.findings.pointed_remark == Some(index) {
                marks.push((span, "linked".into()));
                reveal.get_or_insert(span.start);
            }
        }
    }
    (marks, reveal)
}
