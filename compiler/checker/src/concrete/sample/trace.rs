//! What the comparisons of one run came to.

use std::cmp::Ordering;

use run::Observer;
use side::Side;

/// So many of a side's last comparisons are kept. They tell why it turned an input away.
const TAIL: usize = 8;

/// The two integers that a branch compared.
pub(super) type Comparison = (i128, i128);

/// A branch of one side together with how its operands compared: less, equal or greater. So the boundary of a `<` is an
/// edge of its own.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub hits: u32,
    /// Between the operands of `closest`.
    pub distance: u128,
    pub closest: Comparison,
}

#[derive(Default)]
pub(crate) struct Trace {
    /// The one that is running.
    pub side: Side,
    edges: Vec<Edge>,
    /// The indices of those with hits.
    taken: Vec<u32>,
    tails: [[Comparison; TAIL]; 2],
    counts: [usize; 2],
}

impl Observer for Trace {
    fn compare(&mut self, site: u32, a: i128, b: i128) {
        let side = self.side;
        let outcome = match a.cmp(&b) {
            Ordering::Less => 0,
            Ordering::Equal => 1,
            Ordering::Greater => 2,
        };
        let index = (site as usize * 2 + side as usize) * 3 + outcome;
        if index >= self.edges.len() {
            self.edges.resize(index + 1, Edge::default());
        }
        let (edge, distance) = (&mut self.edges[index], a.abs_diff(b));
        if edge.hits == 0 {
            self.taken.push(index as u32);
        }
        if edge.hits == 0 || distance <= edge.distance {
            (edge.distance, edge.closest) = (distance, (a, b));
        }
        edge.hits = edge.hits.saturating_add(1);
        self.tails[side][self.counts[side] % TAIL] = (a, b);
        self.counts[side] = self.counts[side].wrapping_add(1);
    }
}

impl Trace {
    pub(super) fn clear(&mut self) {
        for index in self.taken.drain(..) {
            self.edges[index as usize].hits = 0;
        }
        self.counts = [0; 2];
    }

    /// Those that were taken, each with its index.
    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.taken
            .iter()
            .map(|index| (*index as usize, &self.edges[*index as usize]))
    }

    pub(super) fn last_comparisons(&self) -> impl Iterator<Item = Comparison> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.tails[side].into_iter().take(self.counts[side]))
    }
}
