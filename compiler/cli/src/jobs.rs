//! Runs the jobs of one check on threads, as [`Race`] directs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use api::race::{Job, News, Race};
use api::{Part, Report, Sources, Verdict};
use rust2bils_core::{self as core, Host};

use crate::supervise::{self, Failure, Watch};
use crate::z3::Z3;

/// The share of the time after which the jobs are asked to stop. The rest is for them to do so.
const SEARCH_SHARE: f64 = 0.97;

/// A thread for each job. It is kept from one check to the next, and with it what it has read of the files.
#[derive(Default)]
pub struct Crew {
    threads: BTreeMap<Job, Sender<Order>>,
}

#[derive(Clone)]
struct Order {
    sources: Arc<Sources>,
    start: Instant,
    timeout: Duration,
    is_over: Arc<AtomicBool>,
    /// Nothing stands for a crash.
    news: Sender<Option<(Job, News)>>,
}

impl Crew {
    /// The report, and the failure that cut the check short, if one did. `show` is told what has been covered.
    pub fn check(
        &mut self,
        part: &Part,
        whole: &Sources,
        timeout: Duration,
        show: impl Fn(&str),
    ) -> (Report, Option<Failure>) {
        let (news, inbox) = mpsc::channel();
        let (mut race, first_jobs) = Race::start(part);
        let order = Order {
            sources: Arc::new(part.sources(whole)),
            start: Instant::now(),
            timeout: timeout.mul_f64(SEARCH_SHARE),
            is_over: Arc::default(),
            news,
        };
        let mut watch = Watch::new(timeout);
        let mut run = || {
            for job in &first_jobs {
                self.start(*job, &order)?;
            }
            loop {
                let (job, news) = watch.receive(&inbox)?.ok_or(Failure::Crash)?;
                if let News::Covered(phrase) = &news {
                    show(phrase);
                }
                for job in race.hear(job, news) {
                    self.start(job, &order)?;
                }
                if let Some(report) = race.report() {
                    return Ok(report);
                }
            }
        };
        let outcome: Result<_, Failure> = run();
        order.is_over.store(true, Ordering::Relaxed);
        let failure = match outcome {
            Ok(report) => return (report, None),
            Err(failure) => failure,
        };
        // A thread may be stuck, or dead.
        self.threads.clear();
        let report = match failure {
            Failure::Crash => Report::new(Verdict::Error, failure.cause()),
            Failure::Time | Failure::Memory => race.cut_short(failure.cause()),
        };
        (report, Some(failure))
    }

    fn start(&mut self, job: Job, order: &Order) -> Result<(), Failure> {
        // A thread is gone if it crashed after its last check was over.
        if let Some(thread) = self.threads.get(&job)
            && thread.send(order.clone()).is_ok()
        {
            return Ok(());
        }
        let ((thread, orders), first) = (mpsc::channel(), order.clone());
        supervise::spawn(move || {
            for order in [first].into_iter().chain(orders) {
                work(job, order);
            }
        })?;
        self.threads.insert(job, thread);
        Ok(())
    }
}

fn work(job: Job, order: Order) {
    let host = Terminal {
        z3: RefCell::new(Z3::new(order.timeout)),
        order,
    };
    let tell = |news| drop(host.order.news.send(Some((job, news))));
    core::work(&host.order.sources, job, &host, &tell);
}

struct Terminal {
    order: Order,
    z3: RefCell<Z3>,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.order.news.send(None);
        }
    }
}

impl Host for Terminal {
    fn elapsed(&self) -> Duration {
        if self.order.is_over.load(Ordering::Relaxed) {
            self.order.timeout
        } else {
            self.order.start.elapsed()
        }
    }

    fn timeout(&self) -> Duration {
        self.order.timeout
    }

    fn solver_starts_quickly(&self) -> bool {
        true
    }

    fn solve(&self, script: &str, patience: Duration) -> Result<String, String> {
        let is_late = || self.elapsed() >= self.timeout();
        self.z3.borrow_mut().solve(script, patience, is_late)
    }
}
