//! The core behind messages. `web/js/worker.ts` calls it.

use std::cell::Cell;
use std::time::Duration;

use api::Sources;
use api::message::{Reply, Request, Task};
use api::race::{Job, News, Standing};
use js_sys::Function;
use rust2bils_core::{self as core, Host};
use wasm_bindgen::prelude::*;
use web_time::Instant;

const NEWS_INTERVAL: Duration = Duration::from_millis(8);
/// How often a job asks whether it is still wanted, which takes a millisecond or two.
const ASKING_INTERVAL: Duration = Duration::from_millis(80);
/// How long the other engines may try to spare the user Z3's download.
const MOST_STEPS_WITHOUT_SOLVER: u64 = 1_000_000_000;

thread_local! {
    /// Those of the job that is waiting for Z3 to load.
    static STEPS_WITHOUT_SOLVER: Cell<u64> = const { Cell::new(0) };
}

/// Answers a request through `reply`. Gives false, and no answer, if it needs `solve` and that is absent.
/// A check ends early once `is_wanted` gives false.
#[wasm_bindgen]
pub fn answer(
    request: &str,
    reply: &Function,
    is_wanted: Function,
    solve: Option<Function>,
) -> Result<bool, JsError> {
    console_error_panic_hook::set_once();
    let Request {
        mut sources,
        part,
        task,
    } = serde_json::from_str(request)?;
    if let Some(part) = part {
        sources = part.sources(&sources).into();
    }
    let answer = match task {
        Task::Compile { shown } => Reply::Compiled(core::compile(&sources, shown.as_deref())),
        Task::View(view) => Reply::Viewed(core::view(&sources, view)),
        Task::Run { arguments } => Reply::Ran(core::run(&sources, &arguments)),
        Task::Call(calls) => Reply::Called(core::call(&sources, &calls)),
        Task::Interpret(answer) => Reply::Interpreted(core::interpret(&sources, &answer)),
        Task::Check {
            job,
            seconds,
            milliseconds_gone,
        } => {
            let host = Browser {
                start: Instant::now(),
                gone: Duration::from_millis(milliseconds_gone.into()),
                timeout: Duration::from_secs(seconds.into()),
                job,
                solve,
                is_wanted,
                asked_at: Cell::new(None),
                is_cancelled: Cell::new(false),
                wants_solver: Cell::new(false),
                steps: Cell::new(0),
            };
            return Ok(work(&sources, &host, reply));
        }
    };
    send(reply, &answer);
    Ok(true)
}

fn send(reply: &Function, message: &Reply) {
    let json = serde_json::to_string(message).expect("plain data always serialises");
    reply
        .call1(&JsValue::NULL, &json.into())
        .expect("posting a string cannot fail");
}

/// Whether the job has ended. If not, it must be done again with Z3, and its steps then count on.
fn work(sources: &Sources, host: &Browser, reply: &Function) -> bool {
    let before = STEPS_WITHOUT_SOLVER.take();
    let (told, has_ended) = (Cell::new(Duration::ZERO), Cell::new(false));
    let tell = |mut news| {
        match &mut news {
            News::Passed(steps) => {
                host.steps.set(*steps);
                *steps += before;
                if host.start.elapsed() < told.get() + NEWS_INTERVAL {
                    return;
                }
                told.set(host.start.elapsed());
            }
            News::Ended(_, Standing::Witness(steps)) => {
                *steps += before;
                has_ended.set(true);
            }
            News::Ended(report, _) if host.wants_solver.get() && !report.verdict.is_decided() => {
                return STEPS_WITHOUT_SOLVER.set(host.steps.get());
            }
            News::Ended(..) => has_ended.set(true),
            News::HandedOver(steps) => *steps += before,
            News::Covered(_) | News::Split(_) => {}
        }
        send(reply, &Reply::News(news));
    };
    core::work(sources, host.job, host, &tell);
    has_ended.get()
}

struct Browser {
    start: Instant,
    gone: Duration,
    timeout: Duration,
    job: Job,
    solve: Option<Function>,
    wants_solver: Cell<bool>,
    steps: Cell<u64>,
    is_wanted: Function,
    asked_at: Cell<Option<Duration>>,
    is_cancelled: Cell<bool>,
}

impl Browser {
    fn is_cancelled(&self, now: Duration) -> bool {
        if !self.is_cancelled.get()
            && self
                .asked_at
                .get()
                .is_none_or(|then| now >= then + ASKING_INTERVAL)
        {
            self.asked_at.set(Some(now));
            let answer = self.is_wanted.call0(&JsValue::NULL);
            self.is_cancelled.set(answer.is_ok_and(|it| it.is_falsy()));
        }
        self.is_cancelled.get()
    }
}

impl Host for Browser {
    /// Z3 can load only once this job has returned, so a job that wants it runs out of time early.
    fn elapsed(&self) -> Duration {
        let now = self.start.elapsed();
        let awaits_solver = self.wants_solver.get() && self.steps.get() > MOST_STEPS_WITHOUT_SOLVER;
        if awaits_solver || self.is_cancelled(now) {
            self.timeout
        } else {
            self.gone + now
        }
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn solver_starts_quickly(&self) -> bool {
        self.solve.is_some()
    }

    fn solve(&self, script: &str, _: Duration) -> Result<String, String> {
        // A second Z3 would reserve gigabytes more.
        self.wants_solver
            .set(self.solve.is_none() && self.job == Job::Prove);
        let solve = self.solve.as_ref().ok_or("Z3 is not loaded")?;
        match solve.call1(&JsValue::NULL, &script.into()) {
            Ok(output) => Ok(output.as_string().unwrap_or_default()),
            Err(error) => Err(error.as_string().unwrap_or_else(|| "Z3 crashed".into())),
        }
    }
}
