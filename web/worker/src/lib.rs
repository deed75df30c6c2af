//! The core behind messages. `web/js/worker.ts` calls it.

use std::time::Duration;

use api::message::{Reply, Request, Task};
use js_sys::Function;
use rust2bils_core::{self as core, Host};
use wasm_bindgen::prelude::*;
use web_time::Instant;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
/// How long the other engines may try to spare the user Z3's download.
const TIME_WITHOUT_SOLVER: Duration = Duration::from_millis(1500);

/// Answers a request through `reply`. Gives false, and no answer, if it needs `solve` and that is absent.
#[wasm_bindgen]
pub fn answer(request: &str, reply: &Function, solve: Option<Function>) -> Result<bool, JsError> {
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
        Task::Interpret(answer) => Reply::Interpreted(core::interpret(&sources, &answer)),
        Task::Check { seconds } => {
            let (start, timeout) = (Instant::now(), Duration::from_secs(seconds.into()));
            let mut host = Browser {
                start,
                timeout,
                reported: start,
                reply,
                solve,
                wants_solver: false,
            };
            let report = core::compare(&sources, &mut host);
            if host.wants_solver && !report.verdict.is_decided() {
                return Ok(false);
            }
            Reply::Checked(report)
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

struct Browser<'a> {
    start: Instant,
    timeout: Duration,
    reported: Instant,
    reply: &'a Function,
    solve: Option<Function>,
    wants_solver: bool,
}

impl Host for Browser<'_> {
    /// Z3 can load only once this check has returned, so a check that wants it runs out of time early.
    fn elapsed(&self) -> Duration {
        let elapsed = self.start.elapsed();
        if self.wants_solver && elapsed > TIME_WITHOUT_SOLVER {
            elapsed + self.timeout
        } else {
            elapsed
        }
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn progress(&mut self, covered: &str) {
        if self.reported.elapsed() > PROGRESS_INTERVAL {
            self.reported = Instant::now();
            send(self.reply, &Reply::Progress(covered.into()));
        }
    }

    fn solver_starts_quickly(&self) -> bool {
        self.solve.is_some()
    }

    fn solve(&mut self, script: &str, _: Duration) -> Result<String, String> {
        self.wants_solver = self.solve.is_none();
        let solve = self.solve.as_ref().ok_or("Z3 is not loaded")?;
        match solve.call1(&JsValue::NULL, &script.into()) {
            Ok(output) => Ok(output.as_string().unwrap_or_default()),
            Err(error) => Err(error.as_string().unwrap_or_else(|| "Z3 crashed".into())),
        }
    }
}
