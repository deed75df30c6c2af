//! The calls that the user makes on both sides. They outlast an edit, after which they are made again.

use api::calls::{Call, Session};
use api::message::Task;

use super::App;
use crate::lane::Kind;

pub enum Change {
    Make(Call),
    /// Keep only so many of the first.
    Keep(usize),
}

impl App {
    pub fn session(&self) -> Option<&Session> {
        self.findings.session.as_ref()?.as_ref().ok()
    }

    pub fn change_calls(&mut self, change: Change) {
        match change {
            Change::Make(call) => {
                // Those that could not be made are dropped only now, since an edit may bring them back.
                if !self.is_running() {
                    self.calls
                        .truncate(self.session().map_or(0, |it| it.rounds.len()));
                }
                self.calls.push(call);
            }
            Change::Keep(count) => self.calls.truncate(count),
        }
        self.make_calls();
    }

    pub fn make_calls(&mut self) {
        if self.listing().is_some_and(|listing| listing.takes_calls) {
            self.send(Kind::Run, Task::Call(self.calls.clone()));
        }
    }

    pub fn take_session(&mut self, mut session: Result<Session, String>) {
        if let Ok(session) = &mut session
            && !session.rounds.is_empty()
        {
            self.take_finding(session.report.take());
        }
        (
            self.findings.session,
            self.findings.run,
            self.findings.steps,
        ) = (Some(session), None, [0, 0]);
    }
}
