//! A worker for one kind of task, with one request in flight.
//!
//! A worker cannot be interrupted, so cancelling its request ends it, and the next request starts another.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use api::message::{Reply, Request, Task};
use api::race::{Job, News};
use api::{Part, Sources};
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use yew::Callback;

/// How long a worker may take beyond a check's own time before it counts as hung.
const GRACE: Duration = Duration::from_secs(10);
/// The user can stop a run sooner.
const RUN_SECONDS: u32 = 110;
/// Each of these many bytes of source adds a second.
const BYTES_PER_SECOND: usize = 100_000;
/// How long a request that is no longer wanted may go on, since its worker is dearer to replace.
const NOTICE: Duration = Duration::from_millis(100);
/// How long Z3's start may take. A download that stalls fails sooner.
const SOLVER_GRACE: Duration = Duration::from_secs(60);

#[wasm_bindgen(raw_module = "bridge")]
extern "C" {
    type Engine;
    #[wasm_bindgen(constructor)]
    fn new(on_reply: &Closure<dyn Fn(String)>, on_failure: &Closure<dyn Fn(String)>) -> Engine;
    #[wasm_bindgen(method)]
    fn send(this: &Engine, request: &str);
    #[wasm_bindgen(method)]
    fn terminate(this: &Engine);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Compile,
    Check(Job),
    View,
    Run,
    Interpret,
}

pub enum Event {
    Reply(Box<Reply>),
    Crashed(String),
    Hung,
}

/// An event may wait in Yew's queue until after the next request is sent, so it names its own.
pub struct Stamped {
    request: u64,
    event: Event,
}

pub struct Lane {
    /// Counts the requests sent.
    request: Rc<Cell<u64>>,
    events: Callback<Event>,
    worker: Option<Worker>,
    flight: Option<Flight>,
}

struct Worker {
    engine: Engine,
    _handlers: [Closure<dyn Fn(String)>; 2],
}

struct Flight {
    sources: Rc<Sources>,
    allowed: Duration,
    has_notice: bool,
    _watchdog: Timeout,
}

impl Lane {
    pub fn new(events: Callback<Stamped>) -> Lane {
        let request = Rc::new(Cell::new(0));
        let current = request.clone();
        let events = events.reform(move |event| Stamped {
            request: current.get(),
            event,
        });
        Lane {
            request,
            events,
            worker: None,
            flight: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.flight.is_some()
    }

    /// Whether a request is under way, and its reply still wanted.
    pub fn is_awaited(&self) -> bool {
        self.flight.as_ref().is_some_and(|it| !it.has_notice)
    }

    /// Starts the worker ahead of its first request.
    pub fn warm(&mut self) {
        self.worker
            .get_or_insert_with(|| Worker::spawn(&self.events));
    }

    pub fn send(&mut self, sources: &Rc<Sources>, part: Option<Part>, task: Task) {
        self.cancel();
        self.request.update(|count| count + 1);
        let seconds = match task {
            Task::Check { seconds, .. } => seconds,
            Task::Run { .. } | Task::Call(_) => RUN_SECONDS,
            _ => 0,
        };
        let request = serde_json::to_string(&Request {
            sources: sources.clone(),
            part,
            task,
        });
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::spawn(&self.events));
        worker
            .engine
            .send(&request.expect("plain data always serialises"));
        let reading = (sources.left.text.len() + sources.right.text.len()) / BYTES_PER_SECOND;
        let allowed = Duration::from_secs(u64::from(seconds) + reading as u64) + GRACE;
        let (sources, _watchdog) = (sources.clone(), self.watchdog(allowed));
        self.flight = Some(Flight {
            sources,
            allowed,
            has_notice: false,
            _watchdog,
        });
    }

    pub fn cancel(&mut self) {
        if self.flight.take().is_some() {
            self.worker = None;
        }
    }

    /// Like `cancel`, but it keeps the worker if the request ends soon. The caller must ignore the reply.
    pub fn give_notice(&mut self) {
        self.flight = self.flight.take().map(|flight| match flight.has_notice {
            true => flight,
            false => Flight {
                has_notice: true,
                _watchdog: self.watchdog(NOTICE),
                ..flight
            },
        });
    }

    /// Takes note of an event, and gives it with the pair that it is about, unless its request was cancelled.
    pub fn receive(&mut self, Stamped { request, event }: Stamped) -> Option<(Event, Rc<Sources>)> {
        if request != self.request.get() {
            return None;
        }
        let flight = self.flight.take();
        let sources = flight.as_ref().map(|flight| flight.sources.clone());
        match &event {
            Event::Reply(reply) => match **reply {
                Reply::News(News::Ended(..)) => {}
                Reply::News(_) => self.flight = flight,
                Reply::LoadingSolver { percent: ..100 } => {
                    self.flight = flight.map(|flight| self.prolong(flight, SOLVER_GRACE));
                }
                Reply::LoadingSolver { .. } | Reply::SolverFailed(_) => {
                    self.flight = flight.map(|flight| {
                        let allowed = flight.allowed;
                        self.prolong(flight, allowed)
                    });
                }
                _ => {}
            },
            Event::Crashed(_) | Event::Hung => self.worker = None,
        }
        Some((event, sources?))
    }

    /// Gives a request this long from now, if it is still wanted.
    fn prolong(&self, mut flight: Flight, time: Duration) -> Flight {
        if !flight.has_notice {
            flight._watchdog = self.watchdog(time);
        }
        flight
    }

    fn watchdog(&self, time: Duration) -> Timeout {
        let events = self.events.clone();
        Timeout::new(time.as_millis() as u32, move || events.emit(Event::Hung))
    }
}

impl Worker {
    fn spawn(events: &Callback<Event>) -> Worker {
        let replies = events.reform(|json: String| {
            serde_json::from_str(&json)
                .map_or_else(|error| Event::Crashed(error.to_string()), Event::Reply)
        });
        let handlers = [replies, events.reform(Event::Crashed)]
            .map(|to| Closure::new(move |text| to.emit(text)));
        Worker {
            engine: Engine::new(&handlers[0], &handlers[1]),
            _handlers: handlers,
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.engine.terminate();
    }
}
