//! Tells the checker where each open choice comes from, so that it can match those of the two sides.

use bils::Origin;
use checker::{Choices, Frame};
use mapping::{Chooser, Role};

use crate::subject::Subject;

pub(crate) fn of(subject: &Subject) -> Choices {
    let Some(translation) = subject.translation() else {
        return Choices::default();
    };
    if translation.open_choices.is_empty() {
        return Choices::default();
    }
    let mut choices = Choices {
        is_one_source: subject.is_unchanged() && !translation.may_be_undefined,
        ..Choices::default()
    };
    for (origin, info) in (0..).map(Origin).zip(&translation.origins) {
        let frame = match &info.role {
            Role::OpenChoice(_, Chooser::History) | Role::Library(None) => Frame::Unique,
            Role::OpenChoice(what, chooser) => Frame::Choice {
                what: what.clone(),
                is_local: *chooser == Chooser::Local,
            },
            Role::Library(Some(name)) => Frame::Library(name.clone()),
            _ if info.span.is_some() => Frame::User,
            _ => continue,
        };
        choices.frames.insert(origin, frame);
    }
    choices
}
