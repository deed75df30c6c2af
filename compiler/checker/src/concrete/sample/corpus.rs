//! The scripts that are worth mutating.
//!
//! A script stays for good if it takes an edge a new number of times, counted in AFL's buckets, or if it is tiny and
//! makes two operands meet at a new value, as `day <= days` does at 28, 29, 30 and 31. It stays until it is
//! beaten if it holds a record: the least distance between the operands at an edge, or the most hits there. The first
//! record leads to `sum == 1000` step by step, and the second through a text that is checked letter by letter.

use std::cell::Cell;
use std::rc::Rc;

use fastrand::Rng;

use super::script::Script;
use super::trace::{Comparison, Trace};

/// More hits than this are no record, or scripts would only grow.
const MOST_HITS: u32 = 128;
/// A larger script is kept only for an edge that no other takes.
const LARGE: usize = 600;
const TINY: usize = 32;
const MAX_SIZE: usize = 1 << 20;
/// So many scripts at most compete for each mutation.
const RIVALS: usize = 24;
const MAX_COMPARISONS: usize = 96;

/// What a run of a script came to.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub is_accepted: bool,
    pub fuel: u64,
    pub size: usize,
}

pub(super) struct Entry {
    pub script: Script,
    pub outcome: Outcome,
    /// Those for which it was kept and those that ended its run, and then some of the others.
    comparisons: [Vec<Comparison>; 2],
    stays: bool,
    /// The edges that the fewest runs had taken when it was kept.
    rarest: Vec<usize>,
    /// The work that has gone into its mutants.
    spent: Cell<u64>,
}

impl Entry {
    pub fn comparison(&self, rng: &mut Rng) -> Option<Comparison> {
        let kind = rng.usize(..2);
        rng.choice(&self.comparisons[kind]).copied()
    }

    /// Most mutants of a rejected script are rejected too, so they count for more.
    pub fn charge(&self, work: u64) {
        let factor = if self.outcome.is_accepted { 1 } else { 4 };
        self.spent.set(self.spent.get() + work * factor);
    }
}

#[derive(Default)]
struct Records {
    /// How many have taken the edge.
    runs: u64,
    buckets: u64,
    /// A bit for the low bits of each value at which the operands have been equal.
    meetings: u64,
    closest: Option<(u128, Rc<Entry>)>,
    busiest: Option<(u32, Rc<Entry>)>,
}

impl Records {
    fn is_closer(&self, distance: u128) -> bool {
        self.closest
            .as_ref()
            .is_none_or(|(least, _)| distance < *least)
    }

    /// Of two scripts with as many hits, a far smaller one is better.
    fn is_busier(&self, hits: u32, size: usize) -> bool {
        match &self.busiest {
            Some((most, holder)) if hits == *most => size * 2 < holder.outcome.size,
            Some((most, _)) => hits > *most && hits <= MOST_HITS,
            None => hits <= MOST_HITS,
        }
    }
}

/// One bit each for 1, 2 and 3 hits, and for each power of two from there.
fn bucket(hits: u32) -> u64 {
    1 << if hits < 4 { hits } else { hits.ilog2() + 2 }
}

#[derive(Default)]
pub(super) struct Corpus {
    entries: Vec<Rc<Entry>>,
    /// For each edge.
    records: Vec<Records>,
    /// Of all scripts that stay for good.
    pub size: usize,
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Keeps the script if its trace shows something new, or if it `is_example`.
    pub fn offer(
        &mut self,
        script: Script,
        outcome: Outcome,
        trace: &Trace,
        is_example: bool,
        rng: &mut Rng,
    ) {
        let is_small = outcome.size <= LARGE;
        let (mut stays, mut reasons) = (is_example || self.entries.is_empty(), Vec::new());
        for (index, edge) in trace.edges() {
            if index >= self.records.len() {
                self.records.resize_with(index + 1, Records::default);
            }
            let records = &mut self.records[index];
            records.runs += 1;
            let meeting =
                u64::from(edge.distance == 0 && outcome.size <= TINY) << (edge.closest.0 & 63);
            let is_new = records.buckets == 0
                || meeting & !records.meetings != 0
                || (is_small && self.size < MAX_SIZE && records.buckets & bucket(edge.hits) == 0);
            if is_new {
                records.buckets |= bucket(edge.hits);
                records.meetings |= meeting;
                stays = true;
            }
            if is_new
                || (is_small
                    && (records.is_closer(edge.distance)
                        || records.is_busier(edge.hits, outcome.size)))
            {
                reasons.push(edge.closest);
            }
        }
        if (reasons.is_empty() && !stays) || self.size > 4 * MAX_SIZE {
            return;
        }
        let others = trace.edges().map(|(_, edge)| edge.closest).collect();
        let mut comparisons = [reasons, others].map(|all| some_of(all, rng));
        comparisons[0].extend(trace.last_comparisons());
        let mut rarest: Vec<_> = trace.edges().map(|(index, _)| index).collect();
        rarest.sort_unstable_by_key(|edge| (self.records[*edge].runs, *edge));
        rarest.truncate(8);
        let entry = Rc::new(Entry {
            rarest,
            script,
            outcome,
            comparisons,
            stays,
            spent: Cell::new(0),
        });
        if is_small {
            for (index, edge) in trace.edges() {
                let records = &mut self.records[index];
                if records.is_closer(edge.distance) {
                    records.closest = Some((edge.distance, entry.clone()));
                }
                if records.is_busier(edge.hits, outcome.size) {
                    records.busiest = Some((edge.hits, entry.clone()));
                }
            }
        }
        self.size += if stays { outcome.size } else { 0 };
        self.entries.push(entry);
    }

    /// The most promising of a few. The corpus must not be empty.
    pub fn next(&mut self, rng: &mut Rng) -> Rc<Entry> {
        let mut best = self.any(rng);
        let latest = if rng.bool() {
            self.entries.last().cloned()
        } else {
            None
        };
        let others: Vec<_> = (0..rng.usize(..RIVALS)).map(|_| self.any(rng)).collect();
        for other in others.into_iter().chain(latest) {
            if self.staleness(&other) < self.staleness(&best) {
                best = other;
            }
        }
        best
    }

    /// It is low for a script that has had little work, and that takes an edge which few runs take. Such a script has got
    /// past most of a parser's tests.
    fn staleness(&self, entry: &Entry) -> u64 {
        let runs = entry.rarest.iter().map(|edge| self.records[*edge].runs);
        entry.spent.get().saturating_mul(runs.min().unwrap_or(1))
    }

    /// A script whose records have all been beaten is dropped when it is met. The first stays, so one is always left.
    pub fn any(&mut self, rng: &mut Rng) -> Rc<Entry> {
        loop {
            let index = rng.usize(..self.entries.len());
            let entry = &self.entries[index];
            if entry.stays || Rc::strong_count(entry) > 1 {
                return entry.clone();
            }
            self.entries.remove(index);
        }
    }
}

/// Leaves out the tests of booleans, and repeats.
fn some_of(mut comparisons: Vec<Comparison>, rng: &mut Rng) -> Vec<Comparison> {
    let mut met = rustc_hash::FxHashSet::default();
    comparisons.retain(|it| !matches!(it, (0 | 1, 0)) && met.insert(*it));
    rng.shuffle(&mut comparisons);
    comparisons.truncate(MAX_COMPARISONS);
    comparisons
}
