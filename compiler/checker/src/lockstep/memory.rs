//! What the cells hold that exist at run time.
//!
//! Twin events make and write twin cells alike, so after each the sides have the same memory. A load is then a function of
//! its cell and of the latest event, and either side may make it as often as it likes.

use ir::Type;
use side::Side;

use super::entail::Logic;
use super::values::fresh;
use super::walk::{Event, Kind, Walk};
use crate::symbolic::Value;
use crate::term::{FALSE, TRUE, Term};

#[derive(Default)]
pub(super) struct Memory(Vec<Content>);

struct Content {
    cell: Term,
    /// The number of the event after which it holds this.
    latest: Term,
    ty: Type,
    value: Value,
}

impl Memory {
    /// Notes what an event writes.
    pub fn note(&mut self, event: &Event, number: Term, outputs: &[Value]) {
        let (cell, content) = match (event.kind, &event.inputs[..]) {
            (Kind::NewCell, [content]) => (&outputs[0], content),
            (Kind::Store, [cell, content]) => (&cell.value, content),
            _ => return,
        };
        if let Some(cell) = cell.scalar() {
            self.0.push(Content {
                cell,
                latest: number,
                ty: content.ty.clone(),
                value: content.value.clone(),
            });
        }
    }

    /// Resumes a walk that has come to a load.
    pub fn load(&mut self, logic: &mut Logic, walk: &mut Walk, event: &Event) {
        let (output, latest) = (&event.outputs[0], event.reach.latest);
        let Some(cell) = event.inputs[0].value.scalar() else {
            return walk.resume(event, latest, vec![Value::Void]);
        };
        let mut candidates = Vec::new();
        for content in self.0.iter().filter(|it| it.ty == *output.ty) {
            let terms = &mut logic.terms;
            let same = [
                terms.equal(content.cell, cell),
                terms.equal(content.latest, latest),
            ];
            candidates.push((terms.all(same), &content.value));
        }
        let mut known = candidates.iter().find(|(same, _)| *same == TRUE);
        // The left side's loads are the ones that the right side's must come to.
        if known.is_none() && walk.subject.side == Side::Right {
            let place = [(&walk.record, &event.reach)];
            known = candidates
                .iter()
                .find(|(same, _)| *same != FALSE && logic.proves(&place, *same));
        }
        let value = match known {
            Some((_, value)) => (*value).clone(),
            None => {
                let value = fresh(&mut logic.terms, output.ty, output.bounds);
                self.0.push(Content {
                    cell,
                    latest,
                    ty: output.ty.clone(),
                    value: value.clone(),
                });
                value
            }
        };
        walk.resume(event, latest, vec![value]);
    }
}
