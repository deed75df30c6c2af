//! Takes the parts of a plan through the checker one by one, and keeps track of the one on show.

use api::message::Task;
use api::race::{Job, News, Race};
use api::{Compiled, Listing, Part, Plan, Report, Side, Verdict};
use gloo::timers::callback::Timeout;
use yew::html::Scope;

use crate::lane::Kind;
use crate::linking::{self, Pane};
use crate::model::study::Study;
use crate::model::{App, Check, Hobbit, Message, Output, USUAL_SECONDS};

/// While the last check is still at work, the next waits this long for another keystroke, since cancelling costs a worker.
const PAUSE_MILLISECONDS: u32 = 120;

impl App {
    pub fn show_compiled(&mut self, link: &Scope<App>, compiled: Compiled) {
        let Compiled {
            functions,
            plan,
            shown,
            listing,
        } = compiled;
        // Otherwise only another part has been chosen, and the checks go on.
        let is_new = self.findings.plan.parts.is_empty();
        self.functions = functions;
        if is_new {
            self.findings.reports = plan.parts.iter().map(Part::settled).collect();
        }
        (self.findings.plan, self.findings.shown) = (plan, shown);
        self.findings.is_compiled = listing.is_ok();
        self.request_view();
        match listing {
            Ok(listing) => self.show_listing(listing),
            Err(diagnostics) if self.findings.plan.parts.len() < 2 => {
                self.finish(Report::rejected(diagnostics));
                self.findings.plan = Plan::default();
                return;
            }
            // The part's own check reports them.
            Err(_) => {}
        }
        let is_idle = Job::all().all(|job| !self.lane(Kind::Check(job)).is_busy());
        if is_new && is_idle {
            self.start_checks(USUAL_SECONDS);
        } else if is_new {
            let check = link.callback(|()| Message::Check {
                seconds: USUAL_SECONDS,
            });
            self.findings.check = Check::Due {
                _pause: Timeout::new(PAUSE_MILLISECONDS, move || check.emit(())),
            };
        }
    }

    fn show_listing(&mut self, listing: Listing) {
        let panes = [
            Pane::Source(Side::Left),
            Pane::Source(Side::Right),
            Pane::Bils,
        ];
        let tints = panes.map(|pane| linking::tints(&self.sources, &listing, pane));
        self.output = Some(Output {
            text: listing.text.clone().into(),
            tints,
            listing,
        });
        self.make_calls();
        if let Some((pane, offset)) = self.findings.cursor {
            self.point(pane, offset);
        }
    }

    /// Drops all that is about the part on show, and asks for the bils of another.
    pub fn show_part(&mut self, index: usize) {
        let findings = &mut self.findings;
        if index == findings.shown {
            return;
        }
        (findings.is_compiled, findings.run, findings.pointed) = (false, None, None);
        (
            findings.is_pinned,
            findings.session,
            findings.pointed_remark,
        ) = (false, None, None);
        (findings.shown, findings.hobbit) = (index, Hobbit::Unasked);
        let shown = Some(findings.plan.parts[index].name.clone());
        for kind in [Kind::View, Kind::Run, Kind::Interpret] {
            self.lane(kind).cancel();
        }
        self.send(Kind::Compile, Task::Compile { shown });
    }

    /// Checks each part that more time may decide.
    pub fn start_checks(&mut self, seconds: u32) {
        let is_held = self.study().is_some_and(Study::hides_verdict);
        let findings = &mut self.findings;
        if findings.plan.parts.is_empty() {
            return;
        }
        if is_held {
            findings.check = Check::Held;
            return;
        }
        for (part, report) in findings.plan.parts.iter().zip(&mut findings.reports) {
            if !report.as_ref().is_some_and(|it| it.verdict.is_decided()) {
                *report = part.settled();
            }
        }
        findings.solver_fault = None;
        self.stop_jobs();
        self.check_next(seconds);
    }

    fn check_next(&mut self, seconds: u32) {
        let Some(part) = self.findings.reports.iter().position(Option::is_none) else {
            return self.conclude();
        };
        let (race, jobs) = Race::start(&self.findings.plan.parts[part]);
        self.findings.check = Check::Running {
            part,
            seconds,
            race,
            started_at: js_sys::Date::now(),
            download: None,
        };
        jobs.into_iter().for_each(|job| self.start_job(job));
    }

    fn start_job(&mut self, job: Job) {
        let Check::Running {
            part,
            seconds,
            started_at,
            ..
        } = self.findings.check
        else {
            return;
        };
        let (sources, mut part) = (self.sources.clone(), self.findings.plan.parts[part].clone());
        part.examples = self.examples.clone();
        let task = Task::Check {
            job,
            seconds,
            milliseconds_gone: (js_sys::Date::now() - started_at) as u32,
        };
        self.lane(Kind::Check(job)).send(&sources, Some(part), task);
    }

    /// Whether it ends the check of the part.
    pub fn take_news(&mut self, job: Job, news: News) -> bool {
        let Check::Running { race, download, .. } = &mut self.findings.check else {
            return false;
        };
        if job == Job::Prove {
            *download = None;
        }
        let (jobs, report) = (race.hear(job, news), race.report());
        let Some(report) = report else {
            jobs.into_iter().for_each(|job| self.start_job(job));
            return false;
        };
        self.take_report(report);
        true
    }

    fn stop_jobs(&mut self) {
        for job in Job::all() {
            self.lane(Kind::Check(job)).cancel();
        }
    }

    fn take_report(&mut self, report: Report) {
        self.stop_jobs();
        let findings = &mut self.findings;
        let Check::Running { part, seconds, .. } = findings.check else {
            return;
        };
        findings.reports[part] = Some(findings.plan.parts[part].qualify(report));
        self.check_next(seconds);
    }

    /// Takes a report that no check has made.
    pub fn settle_shown_part(&mut self, report: Report) {
        if self.study().is_some_and(Study::hides_verdict) {
            return;
        }
        let shown = self.findings.shown;
        self.findings.reports[shown] = Some(report);
        match self.findings.check {
            Check::Running { part, .. } if part != shown => {}
            Check::Running { seconds, .. } => {
                self.stop_jobs();
                self.check_next(seconds);
            }
            _ => self.check_next(USUAL_SECONDS),
        }
    }

    /// Gives up on the part that is being checked.
    pub fn abandon_part(&mut self, cause: &str) {
        if let Check::Running { race, .. } = &self.findings.check {
            self.take_report(race.cut_short(cause));
        }
    }

    pub fn stop_checks(&mut self) {
        const CAUSE: &str = "The check was stopped.";
        if let Check::Running { part, .. } = self.findings.check {
            for later in &mut self.findings.reports[part + 1..] {
                later.get_or_insert_with(|| Report::new(Verdict::Inconclusive, CAUSE));
            }
            self.abandon_part(CAUSE);
        }
    }

    fn finish(&mut self, report: Report) {
        if let Some(id) = self.draft {
            self.drafts
                .record_verdict(id, &self.sources, report.verdict);
        }
        self.judge_verdict(report.verdict);
        self.findings.check = Check::Done(Box::new(report));
    }

    /// Shows the part that decides the verdict, unless the user has chosen one.
    fn conclude(&mut self) {
        let reports: Vec<Report> = self.findings.reports.iter().flatten().cloned().collect();
        self.finish(self.findings.plan.conclude(&reports));
        if let Some(gravest) = Plan::gravest(&reports)
            && self.chosen_part.is_none()
            && self.findings.plan.parts[gravest].obstacle.is_none()
        {
            self.show_part(gravest);
        }
    }
}
