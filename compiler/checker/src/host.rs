//! What the checker needs from the world around it.

use std::time::Duration;

pub trait Host {
    /// The time since the check began.
    fn elapsed(&self) -> Duration;

    /// The check ends soon after `elapsed` passes this.
    fn timeout(&self) -> Duration;

    /// What has been covered so far, as a phrase.
    fn progress(&mut self, _covered: &str) {}

    /// Whether Z3 answers within milliseconds of being asked first. If not, it is spared easy queries.
    fn solver_starts_quickly(&self) -> bool {
        false
    }

    /// Runs one whole SMT-LIB script in Z3 and gives what it printed, or says why Z3 cannot be had.
    ///
    /// The script leaves nothing behind, so one Z3 can run many, and a proof by induction sends many.
    /// It limits its own work with `:rlimit`. A host that can stop Z3 should also do so after `budget`,
    /// and then give what was printed so far.
    fn solve(&mut self, script: &str, budget: Duration) -> Result<String, String>;
}
