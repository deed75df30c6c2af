//! Runs the Hobbit program on a pair file, directly or behind `POST /api/hobbit`.

mod http;
mod output;
mod process;

use std::path::PathBuf;
use std::time::Duration;

use api::Verdict;
use api::hobbit::{Answer, Question};
use tokio::time::{Instant, timeout_at};

pub use http::{Admission, router};

/// Hobbit runs every path before it compares any, so a large bound delays even an easy difference.
const BOUNDS: [u32; 9] = [8, 16, 32, 64, 128, 256, 1024, 4096, MAX_BOUND];

/// Hobbit's own stack overflows not far past this.
pub const MAX_BOUND: u32 = 20_000;

/// The program, and what one question may cost.
#[derive(Clone, Debug)]
pub struct Hobbit {
    pub program: PathBuf,
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

impl Hobbit {
    pub fn new(program: PathBuf, time: Duration) -> Hobbit {
        Hobbit {
            program,
            time,
            memory_bytes: 1 << 30,
            output_bytes: 1 << 20,
        }
    }

    /// Raises the bound until there is a verdict or the time is up. Dropping the future ends the run.
    pub async fn ask(&self, question: &Question) -> Result<Answer, Failure> {
        let deadline = Instant::now() + self.time;
        let bounds = if question.bound.is_some() {
            question.bound.as_slice()
        } else {
            &BOUNDS
        };
        let mut finished = None;
        for &bound in bounds {
            let Ok(output) = timeout_at(deadline, process::run(self, &question.pair, bound)).await
            else {
                let seconds = self.time.as_secs_f32();
                return Ok(inconclusive(
                    finished,
                    format!("Hobbit's {seconds} s ran out at bound {bound}."),
                ));
            };
            let (verdict, trace) = output::read(&output?)?;
            if verdict.is_decided() {
                return Ok(Answer {
                    verdict,
                    bound: Some(bound),
                    trace,
                    reason: None,
                });
            }
            finished = Some(bound);
        }
        Ok(inconclusive(
            finished,
            "Some runs go past that bound.".into(),
        ))
    }
}

fn inconclusive(bound: Option<u32>, cause: String) -> Answer {
    let reason = match bound {
        Some(bound) => format!("No difference up to bound {bound}. {cause}"),
        None => cause,
    };
    Answer {
        verdict: Verdict::Inconclusive,
        bound,
        trace: None,
        reason: Some(reason),
    }
}

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Hobbit found fault with the pair.
    Refused(String),
    /// Hobbit did not start, crashed, or said something that is not a verdict.
    Broken(String),
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Answer {
        match failure {
            Failure::Refused(message) => {
                Answer::error(format!("Hobbit refused the pair: {message}"))
            }
            Failure::Broken(message) => Answer::error(format!("Hobbit failed: {message}")),
        }
    }
}
