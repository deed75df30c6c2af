//! What each message does to the page's state.

use std::rc::Rc;

use api::message::{Reply, Task};
use api::race::{Job, News};
use api::{Report, Verdict};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use yew::html::Scope;

use crate::editor::Jump;
use crate::lane::{Event, Kind, Stamped};
use crate::linking::{self, Pane};
use crate::model::{App, Check, Dialog, Findings, Hobbit, Message};
use crate::navigation;
use crate::relay::{self, Host};

/// How often a server that is down is asked whether it is back, and is a relay.
const PROBE_MILLISECONDS: u32 = 4000;

impl App {
    /// Whether the page must be drawn again.
    pub fn handle(&mut self, link: &Scope<App>, message: Message) -> bool {
        match message {
            Message::Navigated => self.follow_address(),
            Message::StorageChanged => {
                self.rescue_draft();
                self.follow_progress();
            }
            Message::Edit(edit) => self.edit(edit),
            Message::OpenFile(side, file) => self.read_file(link, side, file.into()),
            Message::Point(_, pointing) if pointing.is_hover && self.findings.is_pinned => {
                return false;
            }
            Message::Point(pane, pointing) => return self.point(pane, pointing.offset),
            Message::PointAtRemark(index) => self.findings.pointed_remark = index,
            Message::TogglePin => self.findings.is_pinned ^= true,
            Message::Jump(pane, span) => {
                let count = self.jump.map_or(0, |(_, jump)| jump.count + 1);
                self.jump = Some((pane, Jump { span, count }));
            }
            Message::Lane(kind, event) => {
                if !self.receive(link, kind, event) {
                    return false;
                }
            }
            Message::Check { seconds } => self.start_checks(seconds),
            Message::Stop => self.stop_checks(),
            Message::ShowPart(index) => {
                let Some(part) = self.findings.plan.parts.get(index) else {
                    return false;
                };
                self.chosen_part = Some(part.name.clone());
                self.show_part(index);
            }
            Message::Show(view) => {
                self.view = view;
                self.request_view();
            }
            Message::ToggleHelpers => self.shows_helpers ^= true,
            Message::SetArgument(name, text) => self.type_argument(name, text),
            Message::UseWitness => {
                self.typed.clear();
                self.drop_run();
            }
            Message::SetCallArgument(key, text) => {
                self.typed.insert(key, text);
            }
            Message::Calls(change) => self.change_calls(change),
            Message::Run => self.start_run(),
            Message::StopRun => {
                self.lane(Kind::Run).cancel();
                self.fail(Kind::Run, "The run was stopped.".into());
            }
            Message::Step(side, step) => self.findings.steps[side] = step,
            Message::ProbeRelay => {
                link.send_future(async { Message::FoundHost(relay::probe_own_origin().await) });
                return false;
            }
            Message::FoundHost(host) => return self.take_host(link, host),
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
            Message::Dialog(dialog) => {
                if self.dialog == Some(Dialog::Relay) {
                    link.send_message(Message::ProbeRelay);
                }
                (self.dialog, self.renaming) = (dialog, None);
            }
            Message::StartRenaming(id) => self.renaming = id,
            Message::RenameDraft(id, title) => {
                self.renaming = None;
                self.rename_draft(id, title);
            }
            Message::DeleteDraft(id) => self.drafts.delete(id),
            Message::RestoreDraft(id) => self.drafts.restore(id),
            Message::Notice(notice) => self.notice = notice,
            Message::Study(action) => self.act(action),
            Message::Build(change) => self.build(change),
            Message::BeginLesson => self.begin_lesson(),
            Message::CopyLesson => self.copy_lesson(),
        }
        self.guard_unstored_drafts();
        true
    }

    /// Whether the page must be drawn again.
    fn take_host(&mut self, link: &Scope<App>, host: Host) -> bool {
        if host == Host::Down {
            let probe = link.callback(|()| Message::ProbeRelay);
            self.relay_probe = Some(Timeout::new(PROBE_MILLISECONDS, move || probe.emit(())));
            return false;
        }
        let has_own_relay = host == Host::Relay;
        std::mem::replace(&mut self.has_own_relay, has_own_relay) != has_own_relay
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
        let kinds = [Kind::View, Kind::Run, Kind::Interpret];
        for kind in Job::all().map(Kind::Check).chain(kinds) {
            self.lane(kind).give_notice();
        }
        // Compiling is quicker than starting a worker, so one under way is left to finish.
        if !self.lane(Kind::Compile).is_busy() {
            self.compile();
        }
        self.lane(Kind::Check(Job::Prove)).warm();
    }

    fn compile(&mut self) {
        let shown = self.chosen_part.clone();
        self.send(Kind::Compile, Task::Compile { shown });
    }

    /// Any task but compiling is about the part on show.
    pub fn send(&mut self, kind: Kind, task: Task) {
        let part = match kind {
            Kind::Compile => None,
            _ => self.findings.plan.parts.get(self.findings.shown).cloned(),
        };
        let sources = self.sources.clone();
        self.lane(kind).send(&sources, part, task);
    }

    pub fn request_view(&mut self) {
        self.findings.view_text = None;
        match self.view {
            Some(view) => self.send(Kind::View, Task::View(view)),
            None => self.lane(Kind::View).cancel(),
        }
    }

    /// Whether the page must be drawn again. A job's count of steps comes too often for that.
    fn receive(&mut self, link: &Scope<App>, kind: Kind, event: Stamped) -> bool {
        let Some((event, sources)) = self.lane(kind).receive(event) else {
            return false;
        };
        if !Rc::ptr_eq(&sources, &self.sources) {
            match kind {
                Kind::Compile => self.compile(),
                _ => self.lane(Kind::Check(Job::Prove)).warm(),
            }
            return false;
        }
        if let (Kind::Check(job), Event::Reply(reply)) = (kind, &event)
            && let Reply::News(news @ News::Passed(_)) = &**reply
        {
            return self.take_news(job, news.clone());
        }
        match event {
            Event::Reply(reply) => self.show_reply(link, kind, *reply),
            Event::Hung => self.fail(kind, "The work ran past its time and was stopped.".into()),
            Event::Crashed(cause) => self.fail(
                kind,
                format!("The worker failed ({cause}). Your text is safe."),
            ),
        }
        true
    }

    fn show_reply(&mut self, link: &Scope<App>, kind: Kind, reply: Reply) {
        let findings = &mut self.findings;
        match reply {
            Reply::Compiled(compiled) => self.show_compiled(link, compiled),
            Reply::News(news) => {
                if let Kind::Check(job) = kind {
                    self.take_news(job, news);
                }
            }
            Reply::LoadingSolver { percent } => {
                if let Check::Running { download, .. } = &mut findings.check {
                    *download = Some(percent).filter(|&percent| percent < 100);
                }
            }
            Reply::SolverFailed(cause) => {
                findings.solver_fault = Some(cause);
                if let Check::Running { download, .. } = &mut findings.check {
                    *download = None;
                }
            }
            Reply::Viewed(text) => findings.view_text = Some(text.into()),
            Reply::Ran(run) => self.take_run(run),
            Reply::Called(session) => self.take_session(session),
            Reply::Interpreted(report) => {
                if let Hobbit::Answered(_, told) = &mut findings.hobbit {
                    let report = match findings.plan.parts.get(findings.shown) {
                        Some(part) => part.qualify(report),
                        None => report,
                    };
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
            Kind::Check(_) => self.abandon_part(&reason),
            Kind::View => self.findings.view_text = Some(reason.into()),
            Kind::Run if self.listing().is_some_and(|it| it.takes_calls) => {
                self.findings.session = Some(Err(reason))
            }
            Kind::Run => self.findings.run = Some(Err(reason)),
            // Hobbit's own answer is already shown.
            Kind::Interpret => {}
        }
    }

    /// Whether the page must be drawn again. With no offset, it is a comment that is pointed at.
    pub fn point(&mut self, pane: Pane, offset: Option<u32>) -> bool {
        self.findings.cursor = Some((pane, offset));
        let found = match (self.listing(), offset) {
            (Some(listing), Some(offset)) => linking::link_at(listing, pane, offset),
            _ => None,
        };
        let pointed = found.map(|link| (pane, link));
        self.findings.is_pinned &= pointed.is_some();
        std::mem::replace(&mut self.findings.pointed, pointed) != pointed
    }
}
