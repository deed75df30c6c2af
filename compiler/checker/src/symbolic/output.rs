//! The text that a side has printed, and that has not yet been compared with the other side's.

use std::rc::Rc;

use super::{Sequence, Value};
use crate::term::{Term, Terms};

/// Nothing if no execution has printed, so that programs which never print pay nothing for it.
#[derive(Clone, Default)]
pub(crate) struct Output(pub Option<Rc<Sequence>>);

impl Output {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// As [`Value::depth`].
    pub fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |text| text.depth)
    }

    /// As a list of bytes.
    pub fn text(&self, terms: &mut Terms) -> Value {
        Value::Sequence(self.0.clone().unwrap_or_else(|| terms.list(Vec::new())))
    }

    pub fn append(&mut self, terms: &mut Terms, text: &Rc<Sequence>) {
        self.0 = Some(match &self.0 {
            Some(earlier) => terms.append(earlier, text),
            None => text.clone(),
        });
    }

    /// The output that is `a` where the condition holds, and `b` elsewhere.
    pub fn merge(terms: &mut Terms, condition: Term, a: &Output, b: &Output) -> Output {
        if a.is_empty() && b.is_empty() {
            return Output::default();
        }
        let (a, b) = (a.text(terms), b.text(terms));
        Output(terms.merge(condition, &a, &b).sequence().cloned())
    }
}
