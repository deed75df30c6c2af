//! One job of a check. [`api::race`] says which there are.

use api::race::{Job, News, SHARES};
use api::{Report, Sources};
use checker::Clock;

use crate::compare::with_engines;

pub use checker::{Engines, Host};

/// Does the job. Its news goes to `tell`, and the last of it is [`News::Ended`].
pub fn work(sources: &Sources, job: Job, host: &dyn Host, tell: &dyn Fn(News)) {
    let shares = SHARES;
    let engines = match job {
        Job::Prove => Engines::Proofs,
        Job::Search => Engines::Runs { shares },
        Job::Explore => Engines::Exploration,
        Job::Share(index) => Engines::Share { index, shares },
    };
    let listener = |news| {
        tell(match news {
            checker::News::Passed(steps) => News::Passed(steps),
            checker::News::Covered(phrase) => News::Covered(phrase),
            checker::News::Split(steps) => News::Split(steps),
            checker::News::HandedOver(steps) => News::HandedOver(steps),
        })
    };
    let mut clock = Clock::new(host).with_listener(&listener);
    let (report, standing) = with_engines(sources, engines, &mut clock);
    tell(News::Ended(Box::new(report), standing));
}

/// A whole check on the caller's thread, with the engines taking turns.
pub fn compare(sources: &Sources, host: &dyn Host) -> Report {
    compare_with(sources, Engines::All, host)
}

pub fn compare_with(sources: &Sources, engines: Engines, host: &dyn Host) -> Report {
    with_engines(sources, engines, &mut Clock::new(host)).0
}
