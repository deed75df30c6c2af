//! A worker for one kind of task, with one request in flight.
//!
//! A worker cannot be interrupted, so cancelling its request ends it, and the next request starts another.

use std::rc::Rc;
use std::time::Duration;

use api::Sources;
use api::message::{Reply, Request, Task};
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use yew::Callback;

/// How long a worker may take beyond a check's own time before it counts as hung.
const GRACE: Duration = Duration::from_secs(10);
/// Each of these many bytes of source adds a second.
const BYTES_PER_SECOND: usize = 100_000;
/// How long Z3's download may stall, or its start may take.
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
    Check,
    View,
    Run,
    Interpret,
}

pub enum Event {
    Reply(Box<Reply>),
    Crashed(String),
    Hung,
}

pub struct Lane {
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
    _watchdog: Timeout,
}

impl Lane {
    pub fn new(events: Callback<Event>) -> Lane {
        Lane { events, worker: None, flight: None }
    }

    pub fn is_busy(&self) -> bool {
        self.flight.is_some()
    }

    /// Starts the worker ahead of its first request.
    pub fn warm(&mut self) {
        self.worker.get_or_insert_with(|| Worker::spawn(&self.events));
    }

    pub fn send(&mut self, sources: &Rc<Sources>, task: Task) {
        self.cancel();
        let seconds = if let Task::Check { seconds } = task { seconds } else { 0 };
        let request = serde_json::to_string(&Request { sources: sources.clone(), task });
        let worker = self.worker.get_or_insert_with(|| Worker::spawn(&self.events));
        worker.engine.send(&request.expect("plain data always serialises"));
        let reading = (sources.left.text.len() + sources.right.text.len()) / BYTES_PER_SECOND;
        let allowed = Duration::from_secs(u64::from(seconds) + reading as u64) + GRACE;
        self.flight = Some(Flight { sources: sources.clone(), allowed, _watchdog: self.watchdog(allowed) });
    }

    pub fn cancel(&mut self) {
        if self.flight.take().is_some() {
            self.worker = None;
        }
    }

    /// Takes note of an event, and gives the pair that it is about.
    pub fn receive(&mut self, event: &Event) -> Option<Rc<Sources>> {
        let flight = self.flight.take();
        let sources = flight.as_ref().map(|flight| flight.sources.clone());
        match event {
            Event::Reply(reply) => match **reply {
                Reply::Progress(_) => self.flight = flight,
                Reply::LoadingSolver { percent } => {
                    self.flight = flight.map(|flight| {
                        let time = if percent < 100 { SOLVER_GRACE } else { flight.allowed };
                        Flight { _watchdog: self.watchdog(time), ..flight }
                    });
                }
                _ => {}
            },
            Event::Crashed(_) | Event::Hung => self.worker = None,
        }
        sources
    }

    fn watchdog(&self, time: Duration) -> Timeout {
        let events = self.events.clone();
        Timeout::new(time.as_millis() as u32, move || events.emit(Event::Hung))
    }
}

impl Worker {
    fn spawn(events: &Callback<Event>) -> Worker {
        let replies = events.reform(|json: String| {
            serde_json::from_str(&json).map_or_else(|error| Event::Crashed(error.to_string()), Event::Reply)
        });
        let handlers =
            [replies, events.reform(Event::Crashed)].map(|to| Closure::new(move |text| to.emit(text)));
        Worker { engine: Engine::new(&handlers[0], &handlers[1]), _handlers: handlers }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.engine.terminate();
    }
}
