//! What each message does to the page's state.

use std::rc::Rc;

use api::message::{Reply, Task};
use api::{Compiled, Report, Side, Verdict};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use yew::html::Scope;

use crate::lane::{Event, Kind, Stamped};
use crate::linking::{self, Pane};
use crate::model::{App, Check, Findings, Hobbit, Message, Output, USUAL_SECONDS};
use crate::{navigation, relay};

/// A check waits this long for the next keystroke, since cancelling a long one costs a worker.
const PAUSE_MILLISECONDS: u32 = 120;

impl App {
    /// Whether the page must be drawn again.
    pub fn handle(&mut self, link: &Scope<App>, message: Message) -> bool {
        match message {
            Message::Navigated => {
                self.dialog = None;
                self.notice = navigation::open(&self.drafts)
                    .map(|opened| self.open(opened))
                    .err();
            }
            Message::DraftsChanged => self.rescue_draft(),
            Message::Edit(edit) => self.edit(edit),
            Message::OpenFile(side, file) => self.read_file(link, side, file.into()),
            Message::Point(pane, offset) => return self.point(pane, offset),
            Message::Lane(kind, event) => self.receive(link, kind, event),
            Message::Check { seconds } if self.findings.is_compiled => {
                self.findings.check = Check::Running {
                    seconds,
                    progress: String::new(),
                    download: None,
                };
                self.send(Kind::Check, Task::Check { seconds });
            }
            Message::Check { .. } => {}
            Message::Stop => self.abandon_check("The check was stopped."),
            Message::Show(view) => {
                self.view = view;
                self.request_view();
            }
            Message::ToggleHelpers => self.shows_helpers ^= true,
            Message::SetArgument(index, text) => {
                self.findings.arguments[index] = text;
                self.findings.run = None;
                self.lane(Kind::Run).cancel();
            }
            Message::Run => self.send(
                Kind::Run,
                Task::Run {
                    arguments: self.findings.arguments.clone(),
                },
            ),
            Message::Step(side, step) => self.findings.steps[side as usize] = step,
            Message::FoundRelay(found) => self.has_own_relay = found,
            Message::SetRelay(address) => {
                relay::store_address(&address);
                self.relay_address = address;
            }
            Message::AskHobbit => {
                let Some(pair) = self.listing().map(|listing| listing.text.clone()) else {
                    return false;
                };
                let call = relay::Call::start(
                    &self.relay_address,
                    pair,
                    link.callback(Message::HobbitAnswered),
                );
                self.lane(Kind::Interpret).cancel();
                self.findings.hobbit = Hobbit::Asked { _call: call };
            }
            Message::CancelHobbit => self.findings.hobbit = Hobbit::Unasked,
            Message::HobbitAnswered(answer) => {
                self.send(Kind::Interpret, Task::Interpret(answer.clone()));
                self.findings.hobbit = Hobbit::Answered(answer, None);
            }
            Message::Dialog(dialog) => self.dialog = dialog,
            Message::DeleteDraft(id) => self.drafts.delete(id),
            Message::RestoreDraft(id) => self.drafts.restore(id),
            Message::Notice(notice) => self.notice = notice,
        }
        self.guard_unstored_drafts();
        true
    }

    /// Has the browser ask before it leaves a page that holds the only copy of a draft.
    fn guard_unstored_drafts(&mut self) {
        if self.drafts.are_all_stored() || navigation::is_embedded() {
            self.leave_guard = None;
        } else if self.leave_guard.is_none() {
            self.leave_guard = Some(EventListener::new_with_options(
                &gloo::utils::window(),
                "beforeunload",
                EventListenerOptions::enable_prevent_default(),
                web_sys::Event::prevent_default,
            ));
        }
    }

    pub fn start_over(&mut self) {
        self.findings = Findings::default();
        for kind in [Kind::Check, Kind::View, Kind::Run, Kind::Interpret] {
            self.lane(kind).give_notice();
        }
        // Compiling is quicker than starting a worker, so one under way is left to finish.
        if !self.lane(Kind::Compile).is_busy() {
            self.send(Kind::Compile, Task::Compile);
        }
        self.lane(Kind::Check).warm();
    }

    fn send(&mut self, kind: Kind, task: Task) {
        let sources = self.sources.clone();
        self.lane(kind).send(&sources, task);
    }

    fn request_view(&mut self) {
        self.findings.view_text = None;
        match self.view {
            Some(view) => self.send(Kind::View, Task::View(view)),
            None => self.lane(Kind::View).cancel(),
        }
    }

    fn receive(&mut self, link: &Scope<App>, kind: Kind, event: Stamped) {
        let Some((event, sources)) = self.lane(kind).receive(event) else {
            return;
        };
        if !Rc::ptr_eq(&sources, &self.sources) {
            return match kind {
                Kind::Compile => self.send(Kind::Compile, Task::Compile),
                _ => self.lane(Kind::Check).warm(),
            };
        }
        match event {
            Event::Reply(reply) => self.show_reply(link, *reply),
            Event::Hung => self.fail(kind, "The work ran past its time and was stopped.".into()),
            Event::Crashed(cause) => self.fail(
                kind,
                format!("The worker failed ({cause}). Your text is safe."),
            ),
        }
    }

    fn show_reply(&mut self, link: &Scope<App>, reply: Reply) {
        let findings = &mut self.findings;
        match reply {
            Reply::Compiled(compiled) => self.show_compiled(link, compiled),
            Reply::Progress(text) => {
                if let Check::Running {
                    progress, download, ..
                } = &mut findings.check
                {
                    (*progress, *download) = (text, None);
                }
            }
            Reply::LoadingSolver { percent } => {
                if let Check::Running { download, .. } = &mut findings.check {
                    *download = Some(percent).filter(|&percent| percent < 100);
                }
            }
            Reply::Checked(report) => {
                let arguments = report
                    .witness
                    .as_ref()
                    .map(|witness| witness.arguments.clone());
                findings.check = Check::Done(Box::new(report));
                if let Some(arguments) = arguments {
                    (findings.arguments, findings.run) = (arguments, None);
                    self.lane(Kind::Run).cancel();
                }
            }
            Reply::Viewed(text) => findings.view_text = Some(text.into()),
            Reply::Ran(run) => (findings.run, findings.steps) = (Some(run), [0, 0]),
            Reply::Interpreted(report) => {
                if let Hobbit::Answered(_, told) = &mut findings.hobbit {
                    *told = Some(Box::new(report));
                }
            }
        }
    }

    fn fail(&mut self, kind: Kind, reason: String) {
        match kind {
            Kind::Compile => {
                self.findings.check = Check::Done(Box::new(Report::new(Verdict::Error, reason)))
            }
            Kind::Check => self.abandon_check(&reason),
            Kind::View => self.findings.view_text = Some(reason.into()),
            Kind::Run => self.findings.run = Some(Err(reason)),
            // Hobbit's own answer is already shown.
            Kind::Interpret => {}
        }
    }

    fn abandon_check(&mut self, cause: &str) {
        self.lane(Kind::Check).cancel();
        if let Check::Running { progress, .. } = &self.findings.check {
            let notes = Some(progress)
                .filter(|text| !text.is_empty())
                .map(|text| format!("Last progress: {text}"));
            let report = Report {
                notes: notes.into_iter().collect(),
                ..Report::new(Verdict::Inconclusive, cause)
            };
            self.findings.check = Check::Done(Box::new(report));
        }
    }

    fn show_compiled(&mut self, link: &Scope<App>, Compiled { functions, listing }: Compiled) {
        self.functions = functions;
        self.request_view();
        match listing {
            Err(diagnostics) => {
                self.findings.check = Check::Done(Box::new(Report::rejected(diagnostics)))
            }
            Ok(listing) => {
                let panes = [
                    Pane::Source(Side::Left),
                    Pane::Source(Side::Right),
                    Pane::Bils,
                ];
                let tints = panes.map(|pane| linking::tints(&self.sources, &listing, pane));
                self.findings.arguments = vec![String::new(); listing.parameters.len()];
                self.output = Some(Output {
                    text: listing.text.clone().into(),
                    tints,
                    listing,
                });
                let check = link.callback(|()| Message::Check {
                    seconds: USUAL_SECONDS,
                });
                self.findings.check = Check::Due {
                    _pause: Timeout::new(PAUSE_MILLISECONDS, move || check.emit(())),
                };
                self.findings.is_compiled = true;
                if let Some((pane, offset)) = self.findings.cursor {
                    self.point(pane, offset);
                }
            }
        }
    }

    fn point(&mut self, pane: Pane, offset: u32) -> bool {
        self.findings.cursor = Some((pane, offset));
        let found = self
            .listing()
            .and_then(|listing| linking::link_at(listing, pane, offset));
        let pointed = found.map(|link| (pane, link)).or(self.findings.pointed);
        std::mem::replace(&mut self.findings.pointed, pointed) != pointed
    }
}
