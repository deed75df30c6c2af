//! Runs the core on a thread with a large stack, and gives up on it past a limit of time or memory.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rust2bils_core::STACK_BYTES;

/// A little under 1 GiB, since memory is only sampled.
const MAX_MEMORY_BYTES: usize = 896 << 20;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
const FREEING_TIME: Duration = Duration::from_secs(2);
const COMPILER_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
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

/// Limits of time and memory on work that other threads do.
pub struct Watch {
    start: Instant,
    time: Duration,
    sampled: Instant,
}

impl Watch {
    pub fn new(time: Duration) -> Watch {
        let start = Instant::now();
        Watch {
            start,
            time,
            sampled: start,
        }
    }

    /// The next message, unless a limit is passed first.
    pub fn receive<T>(&mut self, receiver: &Receiver<T>) -> Result<T, Failure> {
        loop {
            if self.sampled.elapsed() >= SAMPLE_INTERVAL {
                self.sampled = Instant::now();
                if memory_in_use() > MAX_MEMORY_BYTES {
                    return Err(Failure::Memory);
                }
            }
            match receiver.recv_timeout(SAMPLE_INTERVAL) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Crash),
                Err(RecvTimeoutError::Timeout) if self.start.elapsed() > self.time => {
                    return Err(Failure::Time);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

type Task = Box<dyn FnOnce() + Send>;

/// Threads whose work is done. Each keeps what it has read of the library and of the files, so the first job of a
/// check goes on where its plan left off.
static IDLE: Mutex<Vec<Sender<Task>>> = Mutex::new(Vec::new());

pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    let sent = free_thread()?.send(Box::new(work));
    sent.map_err(|_| Failure::Crash)
}

/// It ends once nothing can send it another task.
fn free_thread() -> Result<Sender<Task>, Failure> {
    if let Some(thread) = IDLE.lock().ok().and_then(|mut idle| idle.pop()) {
        return Ok(thread);
    }
    let (sender, tasks) = mpsc::channel::<Task>();
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    match thread.spawn(move || tasks.into_iter().for_each(|task| task())) {
        Ok(_) => Ok(sender),
        Err(_) => Err(Failure::Memory),
    }
}

/// After a failure the thread may still be running, so the process should end soon.
pub fn supervise_compiler<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let run = || {
        let (thread, (sender, receiver)) = (free_thread()?, mpsc::channel());
        let task = Box::new(move || drop(sender.send(work())));
        thread.send(task).map_err(|_| Failure::Crash)?;
        let result = Watch::new(COMPILER_TIME).receive(&receiver)?;
        if let Ok(mut idle) = IDLE.lock() {
            idle.push(thread);
        }
        Ok(result)
    };
    run().map_err(|failure: Failure| anyhow::anyhow!(failure.cause()))
}

/// Gives the threads of a check that took too much memory a moment to end, and to hand it back.
pub fn await_free_memory() {
    let start = Instant::now();
    while memory_in_use() > MAX_MEMORY_BYTES / 2 && start.elapsed() < FREEING_TIME {
        thread::sleep(SAMPLE_INTERVAL);
    }
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
