//! Which jobs a check has, when each starts, and whose report counts.
//!
//! Each job compiles the pair by itself and shares nothing, so it may be a thread or a worker. A shell starts the
//! jobs that a [`Race`] names, passes on their news, and stops them once the race has a report.
//!
//! Two jobs may find different witnesses. The one that counts is that found after fewer *steps*, the checker's measure
//! of work, and not the first to arrive. If the search finds one at step 70 while the prover has passed only step 60,
//! the race waits until the prover has passed step 70 too, or has found its own. The jobs pass steps at about the same
//! rate, so the wait is short.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Part, Report, Verdict};

/// How many jobs share the inputs when all are run. It is fixed, so that a witness does not depend on the machine.
pub const SHARES: u8 = 4;
/// Most pairs are decided in fewer steps, and need no second job.
const SEARCH_STARTS: u64 = 20_000_000;
/// The search's steps count from here, which leaves it time to compile before anyone waits for it.
const SEARCH_HANDICAP: u64 = 45_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Job {
    /// A few runs, and then the symbolic engines. In the page, only this one has Z3.
    Prove,
    /// Samples, and the first share of the inputs if all can be run.
    Search,
    /// Explores ever longer lists, once the prover has handed that over.
    Explore,
    /// One of the other shares, counted from 1.
    Share(u8),
}

impl Job {
    pub fn all() -> impl Iterator<Item = Job> {
        let shares = (1..SHARES).map(Job::Share);
        [Job::Prove, Job::Search, Job::Explore]
            .into_iter()
            .chain(shares)
    }
}

/// What a job tells of itself. Steps are its own, counted from its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// It has found no witness in fewer steps than these.
    Passed(u64),
    /// What has been covered so far, as a phrase.
    Covered(String),
    /// From this step on, it leaves the other shares to other jobs.
    Split(u64),
    /// From this step on, it leaves exploration to another job.
    HandedOver(u64),
    Ended(Box<Report>, Standing),
}

/// What one job's report means for the whole check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// No other job can find anything else, as after a proof or an error.
    Final,
    /// It rests on a witness, found at this step.
    Witness(u64),
    /// It holds once each share has given it.
    OneShare,
    /// It only says what was covered.
    Open,
}

#[derive(Debug)]
pub struct Race {
    entrants: BTreeMap<Job, Entrant>,
    covered: String,
}

#[derive(Debug, Default)]
struct Entrant {
    /// The race's step at which its own count begins.
    handicap: u64,
    passed: u64,
    ending: Option<(Report, Standing)>,
}

impl Race {
    /// A race, and the jobs that start at once. A program with no input may run for long, and that is the search's work.
    pub fn start(part: &Part) -> (Race, Vec<Job>) {
        let mut race = Race {
            entrants: BTreeMap::new(),
            covered: String::new(),
        };
        let mut wanted = vec![(Job::Prove, 0)];
        if part.is_closed {
            wanted.insert(0, (Job::Search, SEARCH_HANDICAP));
        }
        let jobs = race.enter(wanted);
        (race, jobs)
    }

    /// Takes note of a job's news, and gives the jobs to start.
    pub fn hear(&mut self, job: Job, news: News) -> Vec<Job> {
        let Some(entrant) = self.entrants.get_mut(&job) else {
            return Vec::new();
        };
        let mut wanted = Vec::new();
        match news {
            News::Passed(steps) => entrant.passed = steps,
            News::Covered(phrase) => self.covered = phrase,
            News::Split(steps) => {
                let handicap = entrant.handicap + steps;
                wanted.extend((1..SHARES).map(|index| (Job::Share(index), handicap)));
            }
            News::HandedOver(steps) => wanted.push((Job::Explore, steps + SEARCH_HANDICAP)),
            News::Ended(report, standing) => entrant.ending = Some((*report, standing)),
        }
        let prover = &self.entrants[&Job::Prove];
        if (prover.passed >= SEARCH_STARTS || prover.ending.is_some()) && self.winner().is_none() {
            wanted.push((Job::Search, SEARCH_HANDICAP));
        }
        self.enter(wanted)
    }

    /// Takes jobs with their handicaps, and gives those that are new.
    fn enter(&mut self, mut wanted: Vec<(Job, u64)>) -> Vec<Job> {
        wanted.retain(|(job, _)| !self.entrants.contains_key(job));
        for &(job, handicap) in &wanted {
            let entrant = Entrant {
                handicap,
                ..Entrant::default()
            };
            self.entrants.insert(job, entrant);
        }
        wanted.into_iter().map(|(job, _)| job).collect()
    }

    /// The latest phrase on what has been covered.
    pub fn covered(&self) -> &str {
        &self.covered
    }

    /// The check's report, once no job that is still at work can change it.
    pub fn report(&self) -> Option<Report> {
        if let Some(report) = self.winner() {
            return Some(report.clone());
        }
        if self.entrants.values().any(|it| it.ending.is_none()) {
            return None;
        }
        self.doubt()
    }

    /// The check's report if its jobs are stopped now, for this cause.
    pub fn cut_short(&self, cause: &str) -> Report {
        if let Some((_, report)) = self.earliest_witness() {
            return report.clone();
        }
        let mut report = Report::new(Verdict::Inconclusive, cause);
        if !self.covered.is_empty() {
            let note = format!("Last progress: {}.", self.covered);
            report.notes.push(note);
        }
        report
    }

    fn endings(&self, standing: Standing) -> impl Iterator<Item = &Report> {
        let endings = self.entrants.values().filter_map(|it| it.ending.as_ref());
        endings.filter(move |it| it.1 == standing).map(|it| &it.0)
    }

    fn winner(&self) -> Option<&Report> {
        if let Some(report) = self.endings(Standing::Final).next() {
            return Some(report);
        }
        if self.endings(Standing::OneShare).count() == usize::from(SHARES) {
            return self.endings(Standing::OneShare).next();
        }
        let (step, report) = self.earliest_witness()?;
        let is_past = |it: &Entrant| it.ending.is_some() || it.handicap + it.passed > step;
        let search_may_win = !self.entrants.contains_key(&Job::Search) && step > SEARCH_HANDICAP;
        (self.entrants.values().all(is_past) && !search_may_win).then_some(report)
    }

    fn earliest_witness(&self) -> Option<(u64, &Report)> {
        let witnesses = self.entrants.values().filter_map(|it| match &it.ending {
            Some((report, Standing::Witness(steps))) => Some((it.handicap + steps, report)),
            _ => None,
        });
        witnesses.min_by_key(|(step, _)| *step)
    }

    /// The prover's report, after what the other jobs have covered.
    fn doubt(&self) -> Option<Report> {
        let ending = |job| self.entrants.get(&job)?.ending.as_ref();
        let mut report = ending(Job::Prove)?.0.clone();
        for job in [Job::Explore, Job::Search] {
            if let Some((other, Standing::Open)) = ending(job) {
                let reasons = [other.reason.clone(), report.reason.take()];
                let reasons: Vec<_> = reasons.into_iter().flatten().collect();
                report.reason = Some(reasons.join(" ").trim().to_owned());
                report.next = report.next.or(other.next.clone());
            }
        }
        Some(report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ended(reason: &str, standing: Standing) -> News {
        let report = Report::new(Verdict::Inconclusive, reason);
        News::Ended(Box::new(report), standing)
    }

    fn reason(race: &Race) -> Option<String> {
        race.report()?.reason
    }

    fn started() -> Race {
        Race::start(&Part::default()).0
    }

    fn with_search() -> Race {
        let mut race = started();
        let started = race.hear(Job::Prove, News::Passed(SEARCH_STARTS));
        assert_eq!(started, [Job::Search]);
        race
    }

    #[test]
    fn a_quick_witness_needs_no_second_job() {
        let mut race = started();
        assert_eq!(race.hear(Job::Prove, News::Passed(1000)), []);
        assert_eq!(
            race.hear(Job::Prove, ended("a", Standing::Witness(2000))),
            []
        );
        assert_eq!(reason(&race).unwrap(), "a");
    }

    #[test]
    fn the_witness_of_fewer_steps_wins_in_either_order() {
        let late = (
            Job::Prove,
            ended("late", Standing::Witness(SEARCH_HANDICAP + 9)),
        );
        let early = (Job::Search, ended("early", Standing::Witness(8)));
        for [first, second] in [[late.clone(), early.clone()], [early, late]] {
            let mut race = with_search();
            race.hear(first.0, first.1);
            assert_eq!(reason(&race), None);
            race.hear(second.0, second.1);
            assert_eq!(reason(&race).unwrap(), "early");
        }
    }

    #[test]
    fn a_witness_waits_only_until_the_others_have_passed_it() {
        let mut race = with_search();
        race.hear(Job::Search, ended("a", Standing::Witness(8)));
        race.hear(Job::Prove, News::Passed(SEARCH_HANDICAP + 8));
        assert_eq!(reason(&race), None);
        assert_eq!(race.cut_short("stopped").reason.unwrap(), "a");
        race.hear(Job::Prove, News::Passed(SEARCH_HANDICAP + 9));
        assert_eq!(reason(&race).unwrap(), "a");
    }

    #[test]
    fn a_proof_by_shares_needs_every_share() {
        for (last, expected) in [(Standing::OneShare, "all"), (Standing::Open, "open")] {
            let mut race = with_search();
            let shares = race.hear(Job::Search, News::Split(5));
            race.hear(Job::Prove, ended("open", Standing::Open));
            for job in [Job::Search].iter().chain(&shares[1..]) {
                race.hear(*job, ended("all", Standing::OneShare));
                assert_eq!(reason(&race), None);
            }
            race.hear(shares[0], ended("all", last));
            assert_eq!(reason(&race).unwrap(), expected);
        }
    }

    #[test]
    fn a_program_with_no_input_is_run_at_once() {
        let part = Part {
            is_closed: true,
            ..Part::default()
        };
        let (mut race, jobs) = Race::start(&part);
        assert_eq!(jobs, [Job::Search, Job::Prove]);
        assert_eq!(race.hear(Job::Prove, News::Passed(SEARCH_STARTS)), []);
    }

    #[test]
    fn a_doubt_waits_for_the_explorer_and_tells_what_it_covered() {
        let mut race = with_search();
        assert_eq!(race.hear(Job::Prove, News::HandedOver(5)), [Job::Explore]);
        race.hear(Job::Prove, ended("No proof.", Standing::Open));
        race.hear(Job::Search, ended("No witness.", Standing::Open));
        assert_eq!(reason(&race), None);
        race.hear(Job::Explore, ended("None up to 9.", Standing::Open));
        assert_eq!(
            reason(&race).unwrap(),
            "No witness. None up to 9. No proof."
        );
    }

    #[test]
    fn a_prover_that_gives_up_early_leaves_the_search_its_turn() {
        let mut race = started();
        let started = race.hear(Job::Prove, ended("No proof.", Standing::Open));
        assert_eq!((started, reason(&race)), (vec![Job::Search], None));
        race.hear(Job::Search, ended("No witness.", Standing::Open));
        assert_eq!(reason(&race).unwrap(), "No witness. No proof.");
    }
}
