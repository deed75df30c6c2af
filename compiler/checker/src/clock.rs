//! Deadlines within the host's timeout, and access to Z3.

use std::time::Duration;

use crate::Host;

/// Z3 is slow to start in a page, so the other engines get this long to themselves.
const HEAD_START: Duration = Duration::from_millis(250);

/// A host may end a Z3 that overruns, and starting another takes longer than most queries.
const LEAST_BUDGET: Duration = Duration::from_millis(40);

/// Why a piece of work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exhausted {
    Time,
    Memory,
}

pub(crate) struct Clock<'a> {
    pub host: &'a mut dyn Host,
    deadline: Duration,
    /// Why Z3 cannot be had, once it has been asked for.
    pub z3_fault: Option<String>,
    z3_started: bool,
    /// Whether Z3 decided the latest query that the SAT solver could not.
    pub z3_leads: bool,
}

impl<'a> Clock<'a> {
    pub fn new(host: &'a mut dyn Host) -> Self {
        Clock {
            deadline: host.timeout(),
            host,
            z3_fault: None,
            z3_started: false,
            z3_leads: false,
        }
    }

    pub fn now(&self) -> Duration {
        self.host.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.deadline.saturating_sub(self.now())
    }

    pub fn expired(&self) -> bool {
        self.left().is_zero()
    }

    pub fn check(&self) -> Result<(), Exhausted> {
        if self.expired() {
            Err(Exhausted::Time)
        } else {
            Ok(())
        }
    }

    /// Runs `work` with the deadline at most `slice` away.
    pub fn within<T>(&mut self, slice: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.deadline;
        self.deadline = outer.min(self.now() + slice);
        let result = work(self);
        self.deadline = outer;
        result
    }

    /// Whether Z3 may be asked something that another engine could decide too.
    pub fn z3_is_at_hand(&self) -> bool {
        self.z3_fault.is_none()
            && (self.z3_started || self.host.solver_starts_quickly() || self.now() > HEAD_START)
    }

    pub fn z3(&mut self, script: &str) -> Option<String> {
        if self.z3_fault.is_some() || self.expired() {
            return None;
        }
        self.z3_started = true;
        self.host
            .solve(script, self.left().max(LEAST_BUDGET))
            .map_err(|fault| self.z3_fault = Some(fault))
            .ok()
    }
}
