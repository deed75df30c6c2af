//! Budgets in steps, the host's deadline, and access to Z3.
//!
//! Every engine pays for its work in steps, and every choice of what to try next is made on steps alone. So a
//! check takes the same course on any machine and under any load, until the deadline cuts it off.

use std::cell::Cell;
use std::time::Duration;

pub use crate::host::Steps;
use crate::{Host, News};

pub(crate) const MILLION: Steps = 1_000_000;

/// Z3 is slow to start in a page, so the other engines get this long to themselves.
const HEAD_START: Steps = 250 * MILLION;
const Z3_START: Steps = 20 * MILLION;
/// Z3 counts as hung once it has taken this many times as long as its steps should, and this much more.
const Z3_SLACK: (u32, Duration) = (5, Duration::from_millis(150));
/// The host's clock is read once in this many steps, and in this many looks at the budget.
const STEPS_PER_READING: Steps = MILLION;
const LOOKS_PER_READING: u32 = 16;
/// The price of a look at the budget. It makes sure that every loop which looks comes to an end.
const LOOK: Steps = 20;

/// Why a piece of work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exhausted {
    /// Its steps ran out, or the deadline passed.
    Time,
    Memory,
}

/// One job's count of steps, which runs on from one question to the next.
pub struct Clock<'a> {
    host: &'a dyn Host,
    pub(crate) tell: &'a dyn Fn(News),
    /// Whether the deadline has passed. A machine polls it during a long run.
    pub(crate) is_late: Box<dyn Fn() -> bool + 'a>,
    spent: Cell<Steps>,
    limit: Steps,
    /// The step at which the host's clock is read next, and the looks since it was read.
    next_reading: Cell<(Steps, u32)>,
    was_late: Cell<bool>,
    found_at: Option<Steps>,
    /// Why Z3 cannot be had, once it has been asked for.
    pub(crate) z3_fault: Option<String>,
    z3_started: bool,
    /// Whether Z3 decided the latest query that the SAT solver could not.
    pub(crate) z3_leads: bool,
}

impl<'a> Clock<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Clock {
            host,
            tell: &|_| {},
            is_late: Box::new(|| host.elapsed() >= host.timeout()),
            spent: Cell::new(0),
            limit: Steps::MAX,
            next_reading: Cell::new((0, 0)),
            was_late: Cell::new(false),
            found_at: None,
            z3_fault: None,
            z3_started: false,
            z3_leads: false,
        }
    }

    pub fn with_listener(self, tell: &'a dyn Fn(News)) -> Self {
        Clock { tell, ..self }
    }

    /// Runs `work` with at most this share of the steps that the timeout should still hold.
    pub fn within_share<T>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let steps = self.foreseen().max(self.allowance() / 10);
        self.within((steps as f64 * share) as Steps, work)
    }

    /// The step at which the job found its witness.
    pub fn found_at(&self) -> Option<Steps> {
        self.found_at
    }

    /// The steps that go into shrinking and telling the witness are no part of the race for it.
    pub(crate) fn mark_finding(&mut self) {
        self.found_at = Some(self.now());
    }

    pub(crate) fn now(&self) -> Steps {
        self.spent.get()
    }

    pub(crate) fn spend(&self, steps: Steps) {
        self.spent.set(self.now().saturating_add(steps));
    }

    /// The steps that the whole timeout should hold. It is for planning: only the deadline ends a check.
    pub(crate) fn allowance(&self) -> Steps {
        self.host.timeout().as_nanos().min(1 << 56) as Steps
    }

    /// The steps that should still fit, within both the budget and the timeout.
    pub(crate) fn foreseen(&self) -> Steps {
        self.limit.min(self.allowance()).saturating_sub(self.now())
    }

    /// What remains of the budget.
    pub(crate) fn left(&self) -> Steps {
        self.limit.saturating_sub(self.now()).min(1 << 56)
    }

    pub(crate) fn expired(&self) -> bool {
        self.spend(LOOK);
        let (due, looks) = self.next_reading.get();
        if self.now() >= due {
            self.next_reading.set((self.now() + STEPS_PER_READING, 0));
            self.was_late.set((self.is_late)());
            if self.found_at.is_none() {
                (self.tell)(News::Passed(self.now()));
            }
        } else if looks == LOOKS_PER_READING {
            self.next_reading.set((due, 0));
            self.was_late.set((self.is_late)());
        } else {
            self.next_reading.set((due, looks + 1));
        }
        self.was_late.get() || self.now() >= self.limit
    }

    pub(crate) fn check(&self) -> Result<(), Exhausted> {
        if self.expired() {
            Err(Exhausted::Time)
        } else {
            Ok(())
        }
    }

    /// Runs `work` with a budget of at most `slice`.
    pub(crate) fn within<T>(&mut self, slice: Steps, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.now().saturating_add(slice));
        let result = work(self);
        self.limit = outer;
        result
    }

    /// A clock that takes nothing from this one's budget, if the host wants proofs audited.
    pub(crate) fn for_audit(&self) -> Option<Clock<'a>> {
        self.host.audits().then(|| Clock::new(self.host))
    }

    /// Whether Z3 may be asked something that another engine could decide too.
    pub(crate) fn z3_is_at_hand(&self) -> bool {
        self.z3_fault.is_none()
            && (self.z3_started || self.host.solver_starts_quickly() || self.now() > HEAD_START)
    }

    /// Runs a script that limits itself to `steps`. The caller pays for what it used.
    pub(crate) fn z3(&mut self, script: &str, steps: Steps) -> Option<String> {
        if self.z3_fault.is_some() || self.expired() {
            return None;
        }
        if !std::mem::replace(&mut self.z3_started, true) {
            // The slice that happens to start Z3 should not be the shorter for it.
            self.spend(Z3_START);
            self.limit = self.limit.saturating_add(Z3_START);
            self.expired();
        }
        let patience = Duration::from_nanos(steps) * Z3_SLACK.0 + Z3_SLACK.1;
        self.host
            .solve(script, patience)
            .map_err(|fault| self.z3_fault = Some(fault))
            .ok()
    }
}
