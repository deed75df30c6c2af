//! What the checker needs from the world around it.

use std::time::Duration;

/// A measure of work. The prices are set so that a step takes about a nanosecond in a native release build.
pub type Steps = u64;

pub trait Host {
    /// The time since the check began. It decides nothing but when the check is cut off.
    fn elapsed(&self) -> Duration;

    /// The check ends soon after `elapsed` passes this.
    fn timeout(&self) -> Duration;

    /// Whether Z3 answers within milliseconds of being asked first. If not, it is spared easy queries.
    fn solver_starts_quickly(&self) -> bool {
        false
    }

    /// Whether Z3 is to check each obligation of a proof in lockstep again. The checker panics if it disagrees.
    fn audits(&self) -> bool {
        false
    }

    /// Runs one whole SMT-LIB script in Z3 and gives what it printed, or says why Z3 cannot be had.
    ///
    /// The script leaves nothing behind, so one Z3 can run many, and a proof by induction sends many.
    /// It limits its own work with `:rlimit`. A Z3 that has used more of the processor than `patience` is not
    /// counting, so a host that can stop it should, and then give what was printed so far.
    fn solve(&self, script: &str, patience: Duration) -> Result<String, String>;
}

/// What a job tells while it works.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// It has found no witness in fewer steps than these.
    Passed(Steps),
    /// What has been covered so far, as a phrase.
    Covered(String),
    /// From this step on it runs only the first share of the inputs, and other jobs should run the rest.
    Split(Steps),
    /// From this step on it leaves exploration to another job.
    HandedOver(Steps),
}
