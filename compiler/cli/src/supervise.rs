//! Runs the core on a thread with a large stack, and gives up on it past a limit of time or memory.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rust2bils_core::STACK_BYTES;

/// A little under 1 GiB, since memory is only sampled.
const MAX_MEMORY_BYTES: usize = 896 << 20;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
const COMPILER_TIME: Duration = Duration::from_secs(60);

pub enum Failure {
    Time,
    Memory,
    Crash,
}

impl Failure {
    pub fn cause(&self) -> &'static str {
        match self {
            Failure::Time => "The time ran out.",
            Failure::Memory => "It would need more than the limit of 1 GiB of memory.",
            Failure::Crash => "rust2bils failed on this input. This is a bug; please report it.",
        }
    }
}

/// After a failure the thread may still be running, so the process should end soon.
pub fn supervise<T: Send + 'static>(
    time: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let (start, (sender, receiver)) = (Instant::now(), mpsc::channel());
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    thread
        .spawn(move || drop(sender.send(work())))
        .map_err(|_| Failure::Memory)?;
    loop {
        match receiver.recv_timeout(SAMPLE_INTERVAL) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(Failure::Crash),
            Err(RecvTimeoutError::Timeout) if start.elapsed() > time => return Err(Failure::Time),
            Err(RecvTimeoutError::Timeout) if memory_in_use() > MAX_MEMORY_BYTES => {
                return Err(Failure::Memory);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

pub fn supervise_compiler<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    supervise(COMPILER_TIME, work).map_err(|failure| anyhow::anyhow!(failure.cause()))
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
