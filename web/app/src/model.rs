//! The page's state, and the messages that change it.

pub(crate) mod study;

pub(crate) mod editing;

pub(crate) mod calling;

pub(crate) mod building;

use std::collections::BTreeMap;
use std::rc::Rc;

use api::calls::{Call, Session};
use api::hobbit::Answer;
use api::link::Document;
use api::race::Race;
use api::{
    Change, Diagnostic, Edition, Ints, Language, Link, Listing, Plan, Report, Run, Side, Source,
    Sources, Span, View,
};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::drafts::{DraftId, Drafts};
use crate::editor::{Jump, Pointing, Range};
use crate::history::Direction;
use crate::lane::{self, Kind, Lane};
use crate::linking::Pane;
use crate::relay;
use building::Builder;
use editing::Editing;
use study::{Progress, Study};

pub struct App {
    pub mode: Mode,
    /// The one that edits are saved in, once there is one.
    pub draft: Option<DraftId>,
    pub sources: Rc<Sources>,
    pub title: String,
    pub note: String,
    pub editing: Editing,
    pub drafts: Drafts,
    pub leave_guard: Option<EventListener>,
    pub notice: Option<String>,
    /// Why the address cannot be opened. It is shown in place of a pair.
    pub bad_address: Option<String>,
    /// The draft whose name is being changed in the list.
    pub renaming: Option<DraftId>,
    /// The last place that the user asked to be taken to.
    pub jump: Option<(Pane, Jump)>,
    pub dialog: Option<Dialog>,
    /// The view that stands in for the pair file, if any.
    pub view: Option<View>,
    pub shows_helpers: bool,
    /// The last pair file, which stays on screen, dimmed, while the text has errors.
    pub output: Option<Output>,
    pub functions: [Vec<String>; 2],
    /// The name of the part that the user has asked to see.
    pub chosen_part: Option<String>,
    /// The latest arguments that the user has run. They outlast an edit, since each check tries them first.
    pub examples: Vec<Vec<String>>,
    /// The arguments that the user has typed, by the names of their parameters. They outlast an edit too.
    pub typed: BTreeMap<String, String>,
    pub calls: Vec<Call>,
    /// That of lessons, where the browser would not store it.
    pub unstored_progress: BTreeMap<String, Progress>,
    pub findings: Findings,
    pub relay_address: String,
    pub has_own_relay: bool,
    /// The next look for one, while the page's own server is down.
    pub relay_probe: Option<Timeout>,
    pub lanes: Vec<(Kind, Lane)>,
    pub _listeners: [EventListener; 4],
}

/// What the pair on screen is a part of.
pub enum Mode {
    Pair,
    Study(Study),
    Build(Builder),
}

pub struct Output {
    pub listing: Listing,
    pub text: AttrValue,
    /// Of the left, the right and the bils pane.
    pub tints: [Rc<[Range]>; 3],
}

/// All that is known of the text on screen. An edit drops it whole, so nothing stale is shown.
#[derive(Default)]
pub struct Findings {
    /// It has no parts until the text is compiled.
    pub plan: Plan,
    /// One for each part, once it is known.
    pub reports: Vec<Option<Report>>,
    /// The position of the part whose bils and witness are on show.
    pub shown: usize,
    /// Whether the output is that part's.
    pub is_compiled: bool,
    pub check: Check,
    /// Where the pointer or the cursor was last, and the construct there.
    pub pointed: Option<(Pane, Link)>,
    /// Whether the pointer leaves that as it is.
    pub is_pinned: bool,
    /// The remark of the account that the pointer or the focus is on.
    pub pointed_remark: Option<usize>,
    /// The cursor's place, if it moved before the text was compiled.
    pub cursor: Option<(Pane, Option<u32>)>,
    /// Why Z3 could not be loaded.
    pub solver_fault: Option<String>,
    pub view_text: Option<AttrValue>,
    pub run: Option<Result<Run, String>>,
    pub session: Option<Result<Session, String>>,
    pub steps: [usize; 2],
    pub hobbit: Hobbit,
}

#[derive(Default)]
pub enum Check {
    #[default]
    Compiling,
    /// Waiting for a pause in typing.
    Due {
        _pause: Timeout,
    },
    /// Waiting for a student's answer.
    Held,
    Running {
        part: usize,
        seconds: u32,
        race: Race,
        /// In milliseconds, by the browser's clock.
        started_at: f64,
        /// The share of Z3 that has arrived, while it is loading.
        download: Option<u8>,
    },
    Done(Box<Report>),
}

#[derive(Default)]
pub enum Hobbit {
    #[default]
    Unasked,
    Asked {
        _call: relay::Call,
    },
    /// With the answer in Rust terms, once that is known.
    Answered(Answer, Option<Box<Report>>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Examples,
    Share,
    Relay,
}

pub enum Message {
    Navigated,
    /// Another tab has changed the drafts, or the progress in a lesson.
    StorageChanged,
    Edit(Edit),
    OpenFile(Side, web_sys::File),
    Point(Pane, Pointing),
    PointAtRemark(Option<usize>),
    TogglePin,
    Jump(Pane, Span),
    Lane(Kind, lane::Stamped),
    Check {
        seconds: u32,
    },
    Stop,
    ShowPart(usize),
    Show(Option<View>),
    ToggleHelpers,
    /// For the parameter of this name.
    SetArgument(String, String),
    UseWitness,
    /// For the field of a call that has this key.
    SetCallArgument(String, String),
    Calls(calling::Change),
    Run,
    StopRun,
    Step(Side, usize),
    ProbeRelay,
    FoundHost(relay::Host),
    SetRelay(String),
    AskHobbit,
    CancelHobbit,
    HobbitAnswered(Answer),
    Dialog(Option<Dialog>),
    DeleteDraft(DraftId),
    RestoreDraft(DraftId),
    StartRenaming(Option<DraftId>),
    RenameDraft(DraftId, String),
    Notice(Option<String>),
    Study(study::Action),
    Build(building::Change),
    BeginLesson,
    CopyLesson,
}

pub enum Edit {
    Text {
        side: Side,
        text: String,
        /// Whether the user is typing on from the last edit.
        continues: bool,
    },
    Replace(Side, Source),
    Language(Side, Language),
    /// With no name, the whole files are compared.
    Entry(Side, Option<String>),
    Ints(Ints),
    Edition(Option<Edition>),
    /// The text of the assumption at this position, or of a new one. An empty one is removed.
    Assumption(usize, String),
    WhereLeftReturns(bool),
    /// The next step that a verdict offers.
    Take(Change),
    Swap,
    /// Undo or redo, in one side's editor or outside both.
    Travel(Direction, Option<Side>),
    Title(String),
    Note(String),
}

/// How long a check runs by itself, and on Ctrl+Enter.
pub const USUAL_SECONDS: u32 = 10;
pub const LONG_SECONDS: u32 = 120;

impl App {
    pub fn document(&self) -> Document {
        Document {
            sources: (*self.sources).clone(),
            title: self.title.clone(),
            note: self.note.clone(),
        }
    }

    pub fn lane(&mut self, kind: Kind) -> &mut Lane {
        let found = self.lanes.iter_mut().find(|(own, _)| *own == kind);
        &mut found.expect("each kind has a lane").1
    }

    /// Whether Run and step through is at work.
    pub fn is_running(&self) -> bool {
        let mut lanes = self.lanes.iter();
        lanes.any(|(kind, lane)| *kind == Kind::Run && lane.is_awaited())
    }

    /// The pair file, if it is that of the text on screen.
    pub fn listing(&self) -> Option<&Listing> {
        match &self.output {
            Some(output) if self.findings.is_compiled => Some(&output.listing),
            _ => None,
        }
    }

    pub fn report(&self) -> Option<&Report> {
        if let Check::Done(report) = &self.findings.check {
            Some(report)
        } else {
            None
        }
    }

    pub fn shown_report(&self) -> Option<&Report> {
        self.findings.reports.get(self.findings.shown)?.as_ref()
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        let reports = self.shown_report().into_iter().chain(self.report());
        let mut errors = reports.map(|report| &report.diagnostics[..]);
        errors.find(|errors| !errors.is_empty()).unwrap_or_default()
    }

    pub fn jump_in(&self, pane: Pane) -> Option<Jump> {
        let (target, jump) = self.jump?;
        (target == pane).then_some(jump)
    }

    pub fn run(&self) -> Option<&Run> {
        self.findings.run.as_ref()?.as_ref().ok()
    }
}
