//! Checks the parts of a plan side by side, and gives their reports in order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, RwLock};
use std::thread;
use std::time::Duration;

use api::{Part, Report, Sources};
use indicatif::{ProgressBar, ProgressStyle};

use crate::jobs::Crew;
use crate::supervise::{self, Failure};

const TICK: Duration = Duration::from_millis(100);

pub struct Batch {
    events: Receiver<(usize, Event)>,
    /// The latest event of each part that is not yet given.
    latest: HashMap<usize, Event>,
    next: usize,
}

enum Event {
    Covered(String),
    Checked(Box<Report>),
}

struct Queue {
    parts: Vec<Part>,
    whole: Sources,
    timeout: Duration,
    taken: AtomicUsize,
    /// Each check holds this to read. One that must have all the memory to itself holds it to write.
    memory: RwLock<()>,
}

impl Batch {
    /// Starts on the parts that are not settled without a check.
    pub fn start(parts: &[Part], whole: &Sources, timeout: Duration) -> Batch {
        let parts: Vec<_> = parts
            .iter()
            .filter(|it| it.settled().is_none())
            .cloned()
            .collect();
        // Counting the cores reads several files.
        let width = match parts.len() {
            few @ 0..2 => few,
            many => many.min(thread::available_parallelism().map_or(1, usize::from)),
        };
        let queue = Arc::new(Queue {
            parts,
            whole: whole.clone(),
            timeout,
            taken: AtomicUsize::new(0),
            memory: RwLock::default(),
        });
        let (sender, events) = mpsc::channel();
        for _ in 0..width {
            let (queue, sender) = (queue.clone(), sender.clone());
            thread::spawn(move || queue.serve(&sender));
        }
        Batch {
            events,
            latest: HashMap::new(),
            next: 0,
        }
    }

    /// Waits for the report on the next of those parts, with a spinner if that takes a while.
    pub fn next_report(&mut self) -> Report {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        loop {
            match self.latest.remove(&self.next) {
                Some(Event::Checked(report)) => {
                    bar.finish_and_clear();
                    self.next += 1;
                    return *report;
                }
                Some(Event::Covered(phrase)) => bar.set_message(phrase),
                None => {}
            }
            match self.events.recv_timeout(TICK) {
                Ok((index, event)) => _ = self.latest.insert(index, event),
                Err(RecvTimeoutError::Timeout) => bar.tick(),
                Err(RecvTimeoutError::Disconnected) => panic!("each part gets a report"),
            }
        }
    }
}

impl Queue {
    fn serve(&self, events: &Sender<(usize, Event)>) {
        let mut crew = Crew::default();
        loop {
            let index = self.taken.fetch_add(1, Ordering::Relaxed);
            let Some(part) = self.parts.get(index) else {
                return;
            };
            let show = |phrase: &str| drop(events.send((index, Event::Covered(phrase.into()))));
            let mut check = || crew.check(part, &self.whole, self.timeout, show);
            let shared = self.memory.read();
            let (mut report, failure) = check();
            drop(shared);
            if failure == Some(Failure::Memory) && self.parts.len() > 1 {
                // The limit is on the whole process, so another part may have been the cause.
                let _alone = self.memory.write();
                supervise::await_free_memory();
                report = check().0;
                supervise::await_free_memory();
            }
            if events
                .send((index, Event::Checked(Box::new(report))))
                .is_err()
            {
                return;
            }
        }
    }
}
